//! The sprites: each pond creature in each colour, a disc and a ring.

mod pond;
mod sketch;

use glam::Vec2;
use image::{Rgba, RgbaImage};

use crate::ease;

const COLORS: usize = 20;

/// Each picture, with its path under `sprites` less the extension.
pub fn all() -> Vec<(String, RgbaImage)> {
    let ring = |radius| ease(0.66, 0.88, radius) * ease(0.98, 0.88, radius);
    let mut sprites = vec![
        ("disc".to_owned(), round(64, |radius| ease(0.98, 0.25, radius))),
        ("ring".to_owned(), round(128, ring)),
    ];
    for (kind, sketch) in pond::all() {
        let plate = sketch.plate();
        for color in 0..COLORS {
            let picture = plate.print(color as f32 / COLORS as f32);
            sprites.push((format!("pond/{color:02}-{kind}"), picture));
        }
    }
    sprites
}

/// White, with an alpha for each distance from the middle. The edges are at 1.
fn round(side: u32, alpha: impl Fn(f32) -> f32) -> RgbaImage {
    RgbaImage::from_fn(side, side, |x, y| {
        let place = (Vec2::new(x as f32, y as f32) + 0.5) / side as f32 * 2.0 - 1.0;
        Rgba([255, 255, 255, (alpha(place.length()) * 255.0 + 0.5) as u8])
    })
}
