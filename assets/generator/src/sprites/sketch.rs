//! Paints with tapered strokes, in inks that get their colours only at the end.
//!
//! A sketch is sampled once into a plate, which holds the share of each ink in each pixel. Printing
//! the plate in another hue is then only a weighted sum.

use glam::{Vec2, Vec3};
use image::{Rgba, RgbaImage};

use crate::ease;

/// Samples along each side of a pixel.
const SAMPLES: u32 = 3;
const INKS: usize = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Ink {
    Body,
    Deep,
    Pale,
    /// A neighbouring hue.
    Accent,
    White,
    Black,
}

/// The x, y and radius of a brush, in pixels from the middle of the picture.
pub type Dab = [f32; 3];

pub struct Sketch {
    size: [u32; 2],
    /// Later strokes cover earlier ones.
    strokes: Vec<(Ink, Vec<Vec3>)>,
}

pub struct Plate {
    size: [u32; 2],
    /// `None` where the strokes cover less than half of the pixel.
    shares: Vec<Option<[f32; INKS]>>,
}

impl Sketch {
    pub fn new(width: u32, height: u32) -> Self {
        Self { size: [width, height], strokes: Vec::new() }
    }

    /// Draws from the first dab to the last, rounding the corners between. One dab is a disc.
    pub fn stroke(mut self, ink: Ink, dabs: &[Dab]) -> Self {
        let mut path: Vec<Vec3> = dabs.iter().copied().map(Vec3::from).collect();
        for _ in 0..2 {
            let cuts = path.array_windows().flat_map(|&[a, b]| [a.lerp(b, 0.25), a.lerp(b, 0.75)]);
            path =
                path.first().copied().into_iter().chain(cuts).chain(path.last().copied()).collect();
        }
        self.strokes.push((ink, path));
        self
    }

    /// Draws a stroke and its reflection in the x axis.
    pub fn pair(self, ink: Ink, dabs: &[Dab]) -> Self {
        let reflected: Vec<Dab> = dabs.iter().map(|&[x, y, radius]| [x, -y, radius]).collect();
        self.stroke(ink, dabs).stroke(ink, &reflected)
    }

    pub fn eyes(self, [x, y, radius]: Dab) -> Self {
        let pupil = [x + radius * 0.25, y, radius * 0.6];
        self.pair(Ink::White, &[[x, y, radius]]).pair(Ink::Black, &[pupil])
    }

    pub fn plate(&self) -> Plate {
        let [width, height] = self.size;
        let corner = |at: u32| Vec2::new((at % width) as f32, (at / width) as f32);
        let middle = Vec2::new(width as f32, height as f32) / 2.0;
        let shares = (0..width * height).map(|at| self.pixel(corner(at) - middle)).collect();
        Plate { size: self.size, shares }
    }

    fn pixel(&self, corner: Vec2) -> Option<[f32; INKS]> {
        let (mut shares, mut covered) = ([0.0; INKS], 0);
        for sample in 0..SAMPLES * SAMPLES {
            let within = Vec2::new((sample % SAMPLES) as f32, (sample / SAMPLES) as f32) + 0.5;
            let point = corner + within / SAMPLES as f32;
            let depths = self.strokes.iter().map(|(ink, path)| (*ink, depth(path, point)));
            let Some((ink, depth)) = depths.rev().find(|&(_, depth)| depth >= 0.0) else {
                continue;
            };
            // A pale rim makes a shape glow, and parts it from others of its colour.
            let rimmed = matches!(ink, Ink::Body | Ink::Accent);
            let rim = if rimmed { 0.75 * ease(2.4, 0.0, depth) } else { 0.0 };
            shares[ink as usize] += 1.0 - rim;
            shares[Ink::Pale as usize] += rim;
            covered += 1;
        }
        (2 * covered >= SAMPLES * SAMPLES).then(|| shares.map(|share| share / covered as f32))
    }
}

/// How far inside a stroke a point is; negative outside.
fn depth(path: &[Vec3], point: Vec2) -> f32 {
    let depths = path.array_windows().map(|&[from, to]| {
        let along = (to - from).truncate();
        let share = (point - from.truncate()).dot(along) / along.length_squared().max(1e-6);
        let brush = from.lerp(to, share.clamp(0.0, 1.0));
        brush.z - brush.truncate().distance(point)
    });
    depths.fold(f32::NEG_INFINITY, f32::max)
}

impl Plate {
    /// `hue` goes once round the wheel from 0, which is red, to 1.
    pub fn print(&self, hue: f32) -> RgbaImage {
        let inks: [Vec3; INKS] = [
            color(hue, 0.72, 1.0),
            color(hue - 0.02, 0.85, 0.74),
            color(hue + 0.02, 0.28, 1.0),
            color(hue + 0.09, 0.62, 1.0),
            Vec3::ONE,
            color(hue, 0.6, 0.16),
        ];
        let [width, height] = self.size;
        RgbaImage::from_fn(width, height, |x, y| {
            let Some(shares) = self.shares[(y * width + x) as usize] else { return Rgba([0; 4]) };
            let mixed: Vec3 = inks.into_iter().zip(shares).map(|(ink, share)| ink * share).sum();
            Rgba(mixed.extend(1.0).to_array().map(|value| (value * 255.0 + 0.5) as u8))
        })
    }
}

/// sRGB from hue, saturation and value.
fn color(hue: f32, saturation: f32, value: f32) -> Vec3 {
    let sixths = (Vec3::new(0.0, 2.0, 1.0) / 3.0 + hue).fract_gl() * 6.0;
    let pure = ((sixths - 3.0).abs() - 1.0).clamp(Vec3::ZERO, Vec3::ONE);
    Vec3::ONE.lerp(pure, saturation) * value
}
