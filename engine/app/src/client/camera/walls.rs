//! How far an eye can go among the simulation's colliders.

use glam::{Quat, Vec3};
use linefill_sim::{Filter, Physics3, Shape3};

/// The radius of the ball that stands for a point.
const SPECK: f32 = 1e-3;
/// The most of the room round its start that a cast's ball fills. One that touched a wall there would
/// be stopped by it, even on its way out.
const SNUG: f32 = 0.8;

pub(super) struct Walls<'a> {
    pub physics: &'a Physics3,
    pub filter: Filter<'a>,
}

impl Walls<'_> {
    /// The distance from a point to the nearest wall, up to `most`.
    pub fn gap(&self, at: Vec3, most: f32) -> f32 {
        let speck = Shape3::Sphere { radius: SPECK };
        let nearest = self.physics.nearest(&speck, (at, Quat::IDENTITY), most, self.filter);
        nearest.map_or(most, |hit| hit.distance)
    }

    /// The share of a path that a ball can travel. It is smaller than `radius` if its start is tight.
    pub fn free_share(&self, from: Vec3, path: Vec3, radius: f32) -> f32 {
        let (radius, length) = (self.gap(from, radius / SNUG) * SNUG, path.length());
        let (ball, start) = (Shape3::Sphere { radius: radius.max(SPECK) }, (from, Quat::IDENTITY));
        let hit = self.physics.cast_shape(&ball, start, path, length, self.filter);
        hit.map_or(1.0, |hit| hit.distance / length)
    }

    /// Where a head is, stopping under a ceiling with room for a ball of `radius` to set out.
    pub fn rise(&self, body: Vec3, to_head: Vec3, radius: f32) -> Vec3 {
        // A position at the feet touches the floor, so the path starts a little way up.
        let is_grounded = self.gap(body, radius) < SPECK;
        let start = if is_grounded { body + to_head.clamp_length_max(2.0 * radius) } else { body };
        let path = body + to_head - start;
        start + path * self.free_share(start, path, radius / SNUG)
    }
}
