//! Turns the whole mix down while it is too loud, which keeps each wave's shape where clipping would not.

use kira::Frame;
use kira::effect::Effect;
use kira::info::Info;

/// Longer than half a period of the lowest note, so that the gain does not follow the wave.
const HOLD_SECONDS: f32 = 0.03;
const RELEASE_SECONDS: f32 = 0.15;

#[derive(Default)]
pub(crate) struct Limiter {
    /// By how much the recent peak is over full scale.
    excess: f32,
    held: f32,
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], step: f64, _: &Info) {
        let step = step as f32;
        for frame in frames {
            self.held -= step;
            if self.held < 0.0 {
                // The small constant takes it to zero rather than to slow subnormal numbers.
                let released = (self.excess + 1e-3) * step / RELEASE_SECONDS;
                (self.excess, self.held) = ((self.excess - released).max(0.0), 0.0);
            }
            let excess = frame.left.abs().max(frame.right.abs()) - 1.0;
            if excess > self.excess {
                (self.excess, self.held) = (excess, HOLD_SECONDS);
            }
            *frame /= 1.0 + self.excess;
        }
    }
}
