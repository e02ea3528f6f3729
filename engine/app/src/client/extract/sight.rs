//! What a camera can see: the space between the four planes through the picture's edges.

use glam::{Mat4, Vec3, Vec4};
use linefill_anim::Bounds;

#[derive(Clone, Copy)]
pub(super) struct Sight([Vec4; 4]);

impl Sight {
    pub fn new(world_to_clip: Mat4) -> Self {
        let [x, y, w] = [0, 1, 3].map(|row| world_to_clip.row(row));
        Self([w + x, w - x, w + y, w - y])
    }

    /// Whether a box lies wholly beyond one plane. One with a NaN does not.
    pub fn misses(&self, Bounds { min, max }: Bounds) -> bool {
        self.0.iter().any(|plane| {
            plane.dot(Vec3::select(plane.truncate().cmpge(Vec3::ZERO), max, min).extend(1.0)) < 0.0
        })
    }
}
