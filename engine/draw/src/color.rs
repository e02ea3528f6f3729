//! Converts between sRGB bytes and linear light, by table in both directions.

use std::sync::LazyLock;

/// Five steps to the narrowest sRGB code, so that every code survives a round trip.
const STEPS: usize = 1 << 14;

pub(crate) struct Srgb {
    linear: [f32; 256],
    codes: Vec<u8>,
}

pub(crate) static SRGB: LazyLock<Srgb> = LazyLock::new(|| {
    let decode = |code: f64| match code / 255.0 {
        value if value <= 0.04045 => value / 12.92,
        value => ((value + 0.055) / 1.055).powf(2.4),
    };
    let edges: Vec<f64> = (0..255).map(|code| decode(f64::from(code) + 0.5)).collect();
    let code = |step| edges.partition_point(|&edge| edge < step as f64 / STEPS as f64) as u8;
    Srgb {
        linear: std::array::from_fn(|code| decode(code as f64) as f32),
        codes: (0..=STEPS).map(code).collect(),
    }
});

impl Srgb {
    /// Linear colour, and alpha from 0 to 1.
    pub fn decode(&self, [red, green, blue, alpha]: [u8; 4]) -> [f32; 4] {
        let linear = |code: u8| self.linear[usize::from(code)];
        [linear(red), linear(green), linear(blue), f32::from(alpha) / 255.0]
    }

    pub fn encode(&self, [red, green, blue, alpha]: [f32; 4]) -> [u8; 4] {
        let code = |value: f32| self.codes[((value * STEPS as f32 + 0.5) as usize).min(STEPS)];
        [code(red), code(green), code(blue), (alpha * 255.0 + 0.5) as u8]
    }
}

/// An sRGB colour with straight alpha, as linear light times alpha.
pub fn premultiplied_linear(color: [u8; 4]) -> [f32; 4] {
    let [red, green, blue, alpha] = SRGB.decode(color);
    [red * alpha, green * alpha, blue * alpha, alpha]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_code_survives_a_round_trip() {
        for code in 0..=255 {
            assert_eq!(SRGB.encode(SRGB.decode([code; 4])), [code; 4]);
        }
        assert_eq!(SRGB.encode([0.5; 4]), [188, 188, 188, 128]);
    }
}
