//! Moves time through a clip, and finds the events that it passes.
//!
//! A step takes the events from where it starts up to, but not at, where it stops. The stop is
//! compared as it is stored, so rounding cannot give an event to two steps or to none.

use super::AnimationState;
use crate::Symbol;

/// One step goes round a loop no more often than this.
const MOST_LAPS: f32 = 256.0;

/// A step through a clip.
pub(super) struct Step {
    from: f32,
    pub to: f32,
    /// The seconds of the clip that it covers, which are below 0 if it goes back.
    pub moved: f32,
    /// How often it passes the end of a loop, likewise.
    laps: i32,
}

impl Step {
    pub fn new(state: &AnimationState, from: f32, seconds: f32) -> Self {
        let duration = state.duration;
        if seconds == 0.0 || seconds.is_nan() || duration == 0.0 {
            return Self { from, to: from, moved: 0.0, laps: 0 };
        }
        if !state.looping {
            let to = (from + seconds).clamp(0.0, duration);
            return Self { from, to, moved: to - from, laps: 0 };
        }
        let most = (MOST_LAPS * duration).min(f32::MAX);
        let moved = seconds.clamp(-most, most);
        let unwrapped = f64::from(from) + f64::from(moved);
        let laps = (unwrapped / f64::from(duration)).floor();
        match (unwrapped - laps * f64::from(duration)) as f32 {
            to if to >= duration => Self { from, to: 0.0, moved, laps: laps as i32 + 1 },
            to => Self { from, to: to.max(0.0), moved, laps: laps as i32 },
        }
    }

    /// Gives each event that it passes, in order.
    pub fn events(&self, state: &AnimationState, mut pass: impl FnMut(&Symbol)) {
        let (from, to) = ((0, self.from), (self.laps, self.to));
        // Time goes no further than an end, so it takes what is there too.
        let stops_at = |end: f32| !state.looping && self.to == end;
        if self.moved > 0.0 {
            for lap in 0..=self.laps {
                for (time, name) in &state.events {
                    if from <= (lap, *time) && ((lap, *time) < to || stops_at(state.duration)) {
                        pass(name);
                    }
                }
            }
        } else if self.moved < 0.0 {
            for lap in (self.laps..=0).rev() {
                for (time, name) in state.events.iter().rev() {
                    if from >= (lap, *time) && ((lap, *time) > to || stops_at(0.0)) {
                        pass(name);
                    }
                }
            }
        }
    }
}
