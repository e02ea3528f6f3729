//! Makes flat-shaded solids by stretching a skin over a stack of level rings.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};
use linefill_base::maths::sin_cos;

use super::rig::{Bone, Pose};

/// Linear red, green and blue.
pub type Color = [f32; 3];

/// A solid's part of a texture: left, top, width and height, in quarters of the texture.
pub type Patch = [u8; 4];
/// The share of a texture that is left unused inside each edge of a patch, for filtering.
const GUTTER: f32 = 1.0 / 128.0;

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
    pub uv: Vec2,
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
    ///
    /// It is unrolled over its patch, upright, with its front in the middle.
    pub fn loft(&mut self, sides: usize, patch: Patch, rings: &[Ring]) {
        let [bottom, .., top] = rings else { return };
        let [left, upper, width, height] = patch.map(|quarters| f32::from(quarters) / 4.0);
        let corner = |ring: &Ring, index: usize, across: f32| {
            let down = (top.centre.y - ring.centre.y) / (top.centre.y - bottom.centre.y);
            let inside = Vec2::new(across, down) * (Vec2::new(width, height) - 2.0 * GUTTER);
            let (x, z) = sin_cos(((index % sides) as f32 + 0.5) * TAU / sides as f32);
            let reach = Vec2::new(x, z) * ring.half / sin_cos(PI / sides as f32).1;
            (
                ring.centre + Vec3::new(reach.x, 0.0, reach.y),
                Vec2::new(left, upper) + GUTTER + inside,
                ring.bones,
            )
        };
        for [low, high] in rings.array_windows() {
            for side in 0..sides {
                // The back comes first. One column is spare, so that the front is the middle one.
                let column = (side + 1 + sides / 2) % sides;
                let corners = [(low, 0), (low, 1), (high, 1), (high, 0)].map(|(ring, next)| {
                    corner(ring, side + next, (column + next) as f32 / (sides + 1) as f32)
                });
                self.face(low.color, corners);
            }
        }
        self.face(bottom.color, (0..sides).rev().map(|index| corner(bottom, index, 0.5)));
        self.face(top.color, (0..sides).map(|index| corner(top, index, 0.5)));
    }

    /// The height of the lowest vertex in a pose.
    pub fn lowest(&self, pose: &Pose) -> f32 {
        let height = |vertex: &Vertex| {
            let by = |joint: u8| pose.carry(Bone::ALL[usize::from(joint)], vertex.position).y;
            by(vertex.joints[0]) * vertex.weights[0] + by(vertex.joints[1]) * vertex.weights[1]
        };
        self.vertices.iter().map(height).fold(f32::INFINITY, f32::min)
    }

    /// Adds a convex polygon whose corners run counter-clockwise.
    fn face(&mut self, color: Color, corners: impl IntoIterator<Item = (Vec3, Vec2, [Bone; 2])>) {
        let corners: Vec<_> = corners.into_iter().collect();
        let first = self.vertices.len();
        let mut normal = Vec3::ZERO;
        for at in 1..corners.len() - 1 {
            let [a, b, c] = [0, at, at + 1].map(|corner| corners[corner].0);
            normal += (b - a).cross(c - a);
            self.indices.extend([0, at, at + 1].map(|corner| (first + corner) as u16));
        }
        self.vertices.extend(corners.into_iter().map(|(position, uv, bones)| {
            let (joints, weights) = match bones.map(|bone| bone.index() as u8) {
                [a, b] if a == b => ([a, 0, 0, 0], [1.0, 0.0, 0.0, 0.0]),
                [a, b] => ([a, b, 0, 0], [0.5, 0.5, 0.0, 0.0]),
            };
            Vertex { position, normal: normal.normalize(), color, uv, joints, weights }
        }));
    }
}
