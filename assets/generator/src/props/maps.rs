//! Tiling patterns and pictures, and the maps that are made from them.

use glam::{Vec2, Vec3, vec2};
use image::RgbImage;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use linefill_base::Random;

use super::shapes::round;
use super::workshop::rgb;
use crate::ease;

pub struct Texel {
    pub color: Vec3,
    /// From 0 in a joint to 1.
    pub height: f32,
    pub roughness: f32,
}

pub struct Pattern {
    pub side: u32,
    /// The metres that a height of 1 stands for.
    pub relief: f32,
    pub texel: fn(Vec2) -> Texel,
}

impl Pattern {
    pub fn colors(&self) -> Vec<u8> {
        self.png(2.0, |at| (self.texel)(at).color)
    }

    pub fn normals(&self, metres: f32) -> Vec<u8> {
        let step = 0.5 / self.side as f32;
        self.png(2.0, |at| {
            let height = |at: Vec2| (self.texel)(at.rem_euclid(Vec2::ONE)).height * self.relief;
            let slope = |way: Vec2| {
                (height(at + way * step) - height(at - way * step)) / (2.0 * step * metres)
            };
            // Green points up the picture, which is against v.
            Vec3::new(-slope(Vec2::X), slope(Vec2::Y), 1.0).normalize() * 0.5 + 0.5
        })
    }

    pub fn occlusion_and_roughness(&self) -> Vec<u8> {
        self.png(8.0, |at| {
            let texel = (self.texel)(at);
            Vec3::new(0.5 + 0.5 * ease(0.0, 0.7, texel.height), texel.roughness, 0.0)
        })
    }

    /// Levels are multiples of `coarseness`, which makes the file much smaller.
    fn png(&self, coarseness: f32, value: impl Fn(Vec2) -> Vec3) -> Vec<u8> {
        let picture = RgbImage::from_fn(self.side, self.side, |x, y| {
            let value = value((vec2(x as f32, y as f32) + 0.5) / self.side as f32);
            ((value * 255.0 / coarseness).round() * coarseness).to_array().map(|it| it as u8).into()
        });
        let mut png = Vec::new();
        let encoder =
            PngEncoder::new_with_quality(&mut png, CompressionType::Best, FilterType::Adaptive);
        picture.write_with_encoder(encoder).expect("memory takes any write");
        png
    }
}

pub fn chance(cell: Vec2) -> f32 {
    Random::new((cell.x as i64 * 7919 + cell.y as i64 * 104_729) as u64).unit()
}

/// Smooth noise from 0 to 1, which repeats after a whole number of cells each way.
pub fn noise(at: Vec2, cells: [f32; 2]) -> f32 {
    let (cells, at) = (Vec2::from(cells), at * Vec2::from(cells));
    let share = (at - at.floor()).map(|it| ease(0.0, 1.0, it));
    let corner = |x, y| chance((at.floor() + vec2(x, y)).rem_euclid(cells) + cells);
    let row = |y| corner(0.0, y) + (corner(1.0, y) - corner(0.0, y)) * share.x;
    row(0.0) + (row(1.0) - row(0.0)) * share.y
}

pub fn grey(level: f32, height: f32) -> Texel {
    Texel { color: Vec3::splat(level), height, roughness: 1.0 }
}

pub fn flat(color: Vec3) -> Texel {
    Texel { color, ..grey(0.0, 1.0) }
}

pub fn wood(at: Vec2) -> Texel {
    let bent = at + Vec2::Y * noise(at, [2.0, 3.0]) * 0.06;
    let grain = 0.6 * noise(bent, [2.0, 28.0]) + 0.4 * noise(bent, [1.0, 7.0]);
    grey(0.76 + 0.24 * grain, grain)
}

pub fn weave(at: Vec2) -> Texel {
    let height = 0.5 + 0.5 * round(at.x * 8.0).x * round(at.y * 8.0).x;
    grey(0.86 + 0.06 * height + 0.08 * noise(at, [16.0, 16.0]), height)
}

pub fn plaster(at: Vec2) -> Texel {
    grey(1.0, 0.6 * noise(at, [12.0, 12.0]) + 0.4 * noise(at, [27.0, 27.0]))
}

pub fn boards(at: Vec2) -> Texel {
    let row = (at.y * 12.0).floor();
    let within = vec2((at.x + row * 5.0 / 12.0).fract(), (at.y * 12.0).fract());
    let (own, edge) = (chance(vec2(row, 3.0)), (0.5 - (within - 0.5).abs()) * vec2(384.0, 32.0));
    let height = ease(0.0, 1.6, edge.min_element());
    let bent = vec2(within.x, at.y + own + 0.012 * noise(within + own, [3.0, 1.0]));
    let grain = 0.5 * noise(bent, [3.0, 130.0]) + 0.5 * noise(bent, [2.0, 31.0]);
    let shade = (0.72 + 0.14 * own + 0.16 * grain) * (0.66 + 0.34 * height);
    Texel { color: Vec3::splat(shade), height, roughness: 0.34 + 0.12 * own + 0.4 * (1.0 - height) }
}

pub fn stone(at: Vec2) -> Texel {
    let height = 0.6 * noise(at, [5.0, 5.0]) + 0.4 * noise(at, [17.0, 17.0]);
    grey(0.8 + 0.2 * height, height)
}

pub fn tiles(at: Vec2) -> Texel {
    let (cell, within) = ((at * 2.0).floor(), (at * 2.0).fract());
    let (face, worn) =
        (ease(0.004, 0.035, 0.5 - (within - 0.5).abs().max_element()), noise(at, [9.0, 9.0]));
    let shade = (0.78 + 0.16 * ((cell.x + cell.y) % 2.0) + 0.06 * worn) * (0.5 + 0.5 * face);
    let roughness = 0.24 + 0.22 * noise(at, [5.0, 5.0]) + 0.5 * (1.0 - face);
    Texel { color: Vec3::splat(shade), height: face * (0.8 + 0.2 * worn), roughness }
}

pub fn dents(at: Vec2) -> Texel {
    grey(1.0, noise(at, [14.0, 14.0]))
}

pub fn rug(at: Vec2) -> Texel {
    let [red, navy, cream, gold] = [0x9a3a32, 0x27374f, 0xe2d3b0, 0xc9954a].map(rgb);
    let from_middle = (at - 0.5).abs() * vec2(3.0, 2.2);
    let diamond = |size: f32| ((from_middle / size).fract() - 0.5).abs().element_sum();
    let color = match (vec2(1.5, 1.1) - from_middle).min_element() {
        ..0.05 => navy,
        ..0.08 | 0.3..0.33 => cream,
        ..0.3 if diamond(0.2) < 0.16 => red,
        ..0.3 if diamond(0.2) < 0.34 => gold,
        ..0.3 => navy,
        _ => match from_middle.dot(vec2(0.68, 1.0)) {
            ..0.1 | 0.3..0.36 => gold,
            ..0.2 | 0.52..0.56 => cream,
            ..0.3 | 0.36..0.52 => navy,
            _ if diamond(0.19) < 0.17 => gold,
            _ => red,
        },
    };
    flat(color)
}

pub fn landscape(at: Vec2) -> Texel {
    let mut color = rgb(0x6f9fb5).lerp(rgb(0xf6cf94), ease(0.0, 0.5, at.y));
    let from_sun = ((at - vec2(0.68, 0.33)) * vec2(1.65, 1.0)).length();
    color = color.lerp(rgb(0xfff3d0), ease(0.115, 0.105, from_sun));
    for (hill, hex) in (0u8..).zip([0xc9977f, 0x8f7a86, 0x4f6672, 0x2b454b]) {
        let across = vec2(at.x, f32::from(hill) / 4.0);
        let ridge = 0.3
            + 0.14 * f32::from(hill)
            + 0.2 * noise(across, [4.0, 4.0])
            + 0.03 * noise(across, [17.0, 4.0]);
        color = color.lerp(rgb(hex), ease(-0.004, 0.004, at.y - ridge));
    }
    flat(color)
}

pub fn print(at: Vec2) -> Texel {
    let at = at * vec2(0.75, 1.0);
    let disc = |x, y, radius: f32| radius - at.distance(vec2(x, y));
    let shapes = [
        (disc(0.3, 0.36, 0.19), 0xc8553a),
        (disc(0.45, 0.82, 0.21).min(0.82 - at.y), 0x27475f),
        (disc(0.52, 0.48, 0.1), 0xe0aa48),
        ((0.008 - (at.x - 0.17).abs()).min(0.2 - (at.y - 0.66).abs()), 0x222222),
    ];
    let over = |under: Vec3, (inside, hex)| under.lerp(rgb(hex), ease(-0.004, 0.004, inside));
    flat(shapes.into_iter().fold(rgb(0xefe6d2), over))
}
