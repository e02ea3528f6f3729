//! A texture for the humanoid in each seat. Each has its own pattern, for those who cannot tell the colours apart.

use glam::Vec3;
use image::RgbaImage;

use crate::props::workshop::rgb;

const SIDE: u32 = 64;
const COLORS: [u32; 8] =
    [0xf0524c, 0x4c9af0, 0x7fd858, 0xffd15c, 0xc078f0, 0x52e0d0, 0xf2923a, 0xf590c0];

/// Whether a texel is of the pattern.
fn is_marked(seat: usize, x: u32, y: u32) -> bool {
    match seat {
        0 => y / 4 % 3 == 1,
        1 => (x / 2).is_multiple_of(3),
        2 => (x / 4 + y / 6).is_multiple_of(2),
        3 => ((x + y) / 3).is_multiple_of(3),
        4 => x % 8 / 4 + y % 10 / 5 == 0,
        5 => ((y + (x % 8).abs_diff(4)) / 3).is_multiple_of(3),
        6 => x % 8 < 2 || y % 10 < 2,
        _ => y % 16 >= 10,
    }
}

pub fn all() -> impl Iterator<Item = RgbaImage> {
    COLORS.into_iter().enumerate().map(|(seat, color)| {
        let (color, mark) = (rgb(color), rgb(if seat % 2 == 0 { 0xffffff } else { 0x2a2440 }));
        RgbaImage::from_fn(SIDE, SIDE, |x, y| {
            // The cells are those of the humanoid's layout.
            let texel = match [x, y].map(|at| at * 4 / SIDE) {
                [0 | 1, 0 | 1] | [2 | 3, 2] if is_marked(seat, x, y) => mark,
                [0 | 1, 0..=2] | [2, 1..=3] | [3, 2] => color,
                [0 | 1, 3] => color.lerp(Vec3::ONE, 0.4),
                _ => Vec3::ONE,
            };
            texel.extend(1.0).to_array().map(|it| (it * 255.0).round() as u8).into()
        })
    })
}
