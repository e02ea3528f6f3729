//! The simulation's only clock.

use linefill_ecs::Resource;

/// How far the simulation has run.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Time {
    /// How many ticks have ended.
    pub tick: u64,
    /// The seconds that one tick stands for.
    pub step: f32,
}

impl Time {
    /// How many ticks make a second.
    pub const TICKS_PER_SECOND: u32 = 60;
}

impl Default for Time {
    fn default() -> Self {
        Self { tick: 0, step: 1.0 / Self::TICKS_PER_SECOND as f32 }
    }
}
