//! Lines and triangles in the world, gathered while the panels are laid out and drawn under them.

use linefill::client::workbench::{Form, Frame, Piece, outline};
use linefill::glam::{Vec4, Vec4Swizzles};
use linefill::maths::sin_cos;
use linefill::prelude::{Vec2, Vec3};

pub type Color = [u8; 4];

/// Any more are left out, so that no level makes a frame slow.
const MOST_LINES: usize = 12_000;

#[derive(Default)]
pub struct Marks {
    lines: Vec<([Vec3; 2], f32, Color)>,
    /// These show through everything, as lines do.
    veils: Vec<([Vec3; 3], Color)>,
    /// These are opaque, and hidden by what is in front.
    pub solids: Vec<(Vec<[Vec3; 3]>, Color)>,
}

/// The points round a circle, from one radius towards another, with the first again at the end.
pub fn circle(middle: Vec3, [from, towards]: [Vec3; 2], radians: f32) -> [Vec3; 33] {
    std::array::from_fn(|step| {
        let (sin, cos) = sin_cos(radians * step as f32 / 32.0);
        middle + from * cos + towards * sin
    })
}

impl Marks {
    pub fn clear(&mut self) {
        self.lines.clear();
        self.veils.clear();
        self.solids.clear();
    }

    pub fn line(&mut self, ends: [Vec3; 2], width: f32, color: Color) {
        if self.lines.len() < MOST_LINES {
            self.lines.push((ends, width, color));
        }
    }

    pub fn path(&mut self, points: &[Vec3], width: f32, color: Color) {
        points.windows(2).for_each(|pair| self.line([pair[0], pair[1]], width, color));
    }

    /// A line with a head past its middle, which lies flat.
    pub fn arrow(&mut self, [from, to]: [Vec3; 2], color: Color) {
        let back = (from - to).clamp_length_max(3.0) / 8.0;
        let (tip, side) = (from.lerp(to, 0.6), back.cross(Vec3::Y) / 2.0);
        self.line([from, to], 2.0, color);
        self.path(&[tip + back + side, tip, tip + back - side], 2.0, color);
    }

    pub fn outline(&mut self, piece: &Piece, width: f32, color: Color) {
        if self.lines.len() < MOST_LINES {
            outline(piece, |ends| self.line(ends, width, color));
        }
    }

    pub fn veil(&mut self, corners: [Vec3; 3], color: Color) {
        if self.veils.len() < MOST_LINES {
            self.veils.push((corners, color));
        }
    }

    /// Fills a piece so that it is seen through. What is round is filled as three discs.
    pub fn fill(&mut self, piece: &Piece, color: Color) {
        let mut fan = |rim: &[Vec3]| {
            for pair in rim.windows(2).skip(1) {
                self.veil(
                    [rim[0], pair[0], pair[1]].map(|it| piece.place.transform_point3(it)),
                    color,
                );
            }
        };
        for [normal, u, v] in
            [[2, 0, 1], [0, 1, 2], [1, 2, 0]].into_iter().take(if piece.is_flat { 1 } else { 3 })
        {
            match piece.form {
                Form::Block(half) => {
                    let [normal, u, v] = [normal, u, v].map(|axis| Vec3::AXES[axis] * half);
                    [normal, -normal]
                        .into_iter()
                        .for_each(|at| fan(&[at - u - v, at + u - v, at + u + v, at - u + v]));
                }
                Form::Capsule { radius, half_length } => {
                    let radii =
                        [u, v].map(|axis| Vec3::AXES[axis] * (radius + Vec3::Y * half_length));
                    fan(&circle(Vec3::ZERO, radii, std::f32::consts::TAU));
                }
                _ => {}
            }
        }
        piece.triangles().for_each(|corners| self.veil(corners, color));
    }

    pub fn paint(&self, scale: f32, frame: &mut Frame) {
        for (triangles, color) in &self.solids {
            frame.solids().triangles(triangles.iter().copied(), false, *color);
        }
        let (to_clip, half) =
            (frame.view().world_to_clip, Vec2::from(frame.size().map(|side| side as f32 / 2.0)));
        let pixel = |at: Vec4| half + at.xy() / at.w * half * Vec2::new(1.0, -1.0);
        let mut rim = Vec::new();
        for (corners, color) in &self.veils {
            // What is behind the near plane is cut away.
            let [a, b, c] = corners.map(|corner| to_clip * corner.extend(1.0));
            rim.clear();
            for [from, to] in [[a, b], [b, c], [c, a]] {
                rim.extend((from.z >= 0.0).then(|| pixel(from)));
                rim.extend(
                    ((from.z < 0.0) != (to.z < 0.0))
                        .then(|| pixel(from.lerp(to, from.z / (from.z - to.z)))),
                );
            }
            rim.windows(2).skip(1).for_each(|pair| {
                frame.whole_overlay().triangle([rim[0], pair[0], pair[1]], *color)
            });
        }
        self.lines.iter().for_each(|&(ends, width, color)| frame.line(ends, width * scale, color));
    }
}
