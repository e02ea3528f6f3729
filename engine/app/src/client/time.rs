//! A frame's place between two ticks.

use glam::{Vec2, Vec3};
use linefill_ecs::Resource;
use linefill_sim::{Position2, Position3, PreviousPosition2, PreviousPosition3};

/// Where a frame falls in time. Without a window, a frame is exactly one tick.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FrameTime {
    /// The seconds since the last frame, with stalls left out.
    pub delta: f32,
    /// The same, but 0 while the simulation is paused.
    pub played: f32,
    /// How far the frame is from the previous tick's state to the latest, from 0 to 1.
    pub blend: f32,
    /// The seconds that the machine took over the latest tick, unless a study slowed it.
    pub simulating: Option<f32>,
}

impl Default for FrameTime {
    fn default() -> Self {
        Self { delta: 0.0, played: 0.0, blend: 1.0, simulating: None }
    }
}

impl FrameTime {
    /// Where this frame draws an entity of the plane. The previous position may be an `Option`.
    pub fn position2(&self, now: Position2, before: impl Into<Option<PreviousPosition2>>) -> Vec2 {
        before.into().map_or(now.0, |before| before.0.lerp(now.0, self.blend))
    }

    /// Where this frame draws an entity in space. The previous position may be an `Option`.
    pub fn position3(&self, now: Position3, before: impl Into<Option<PreviousPosition3>>) -> Vec3 {
        before.into().map_or(now.0, |before| before.0.lerp(now.0, self.blend))
    }
}
