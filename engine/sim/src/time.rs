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

    /// The seconds that have passed.
    pub fn seconds(&self) -> f32 {
        self.tick as f32 * self.step
    }

    /// The nearest whole number of ticks to a time, or 0 for one that makes no sense.
    #[inline]
    pub(crate) fn ticks_in(seconds: f32) -> u32 {
        (seconds * Self::TICKS_PER_SECOND as f32 + 0.5) as u32
    }
}

impl Default for Time {
    fn default() -> Self {
        Self { tick: 0, step: 1.0 / Self::TICKS_PER_SECOND as f32 }
    }
}
