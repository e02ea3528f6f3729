//! Makes flat-shaded solids by stretching a skin over a stack of level rings.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};
use linefill_base::maths::sin_cos;

use super::rig::Bone;

/// Linear red, green and blue.
pub type Color = [f32; 3];

#[derive(Clone, Copy)]
pub struct Ring {
    pub centre: Vec3,
    /// Half the width along x and half the depth along z, to the middle of a side.
    pub half: Vec2,
    /// The ring follows the average of these, which may be one bone twice.
    pub bones: [Bone; 2],
    /// The colour from this ring up to the next, or of the top.
    pub color: Color,
}

pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub color: Color,
    pub joints: [u8; 4],
    pub weights: [f32; 4],
}

#[derive(Default)]
pub struct Surface {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u16>,
}

impl Surface {
    /// Adds a closed solid with an even number of sides, one of which faces +z. Rings go upwards.
    pub fn loft(&mut self, sides: usize, rings: &[Ring]) {
        let corner = |ring: &Ring, index: usize| {
            let (x, z) = sin_cos(((index % sides) as f32 + 0.5) * TAU / sides as f32);
            let reach = Vec2::new(x, z) * ring.half / sin_cos(PI / sides as f32).1;
            (ring.centre + Vec3::new(reach.x, 0.0, reach.y), ring.bones)
        };
        for [low, high] in rings.array_windows() {
            for side in 0..sides {
                let corners = [(low, side), (low, side + 1), (high, side + 1), (high, side)];
                self.face(low.color, corners.map(|(ring, index)| corner(ring, index)));
            }
        }
        if let [bottom, .., top] = rings {
            self.face(bottom.color, (0..sides).rev().map(|index| corner(bottom, index)));
            self.face(top.color, (0..sides).map(|index| corner(top, index)));
        }
    }

    /// Adds a convex polygon whose corners run counter-clockwise.
    fn face(&mut self, color: Color, corners: impl IntoIterator<Item = (Vec3, [Bone; 2])>) {
        let corners: Vec<_> = corners.into_iter().collect();
        let first = self.vertices.len();
        let mut normal = Vec3::ZERO;
        for at in 1..corners.len() - 1 {
            let [a, b, c] = [0, at, at + 1].map(|corner| corners[corner].0);
            normal += (b - a).cross(c - a);
            self.indices.extend([0, at, at + 1].map(|corner| (first + corner) as u16));
        }
        self.vertices.extend(corners.into_iter().map(|(position, bones)| {
            let (joints, weights) = match bones.map(|bone| bone.index() as u8) {
                [a, b] if a == b => ([a, 0, 0, 0], [1.0, 0.0, 0.0, 0.0]),
                [a, b] => ([a, b, 0, 0], [0.5, 0.5, 0.0, 0.0]),
            };
            Vertex { position, normal: normal.normalize(), color, joints, weights }
        }));
    }
}
