//! Turns the wall clock into fixed ticks, and says where between two of them a frame falls.

use std::time::Duration;

use linefill_sim::Time;

use super::FrameTime;

const TICK: f64 = 1.0 / Time::TICKS_PER_SECOND as f64;
/// The most ticks for one frame. A machine that cannot keep up then plays slower instead of
/// spending ever longer on catching up.
const MOST_TICKS: f64 = 4.0;
/// A longer gap is a stall, such as a dragged window or a laptop's sleep, and counts as one tick.
const STALL: Duration = Duration::from_millis(500);

#[derive(Default)]
pub(super) struct Pacer {
    /// The share of a tick that has passed and not been simulated.
    owed: f64,
}

impl Pacer {
    /// How many ticks to run for a frame that comes `elapsed` after the last.
    pub fn frame(&mut self, elapsed: Duration, paused: bool) -> (u64, FrameTime) {
        let delta = if elapsed > STALL { TICK } else { elapsed.as_secs_f64() };
        if !paused {
            self.owed += (delta / TICK).min(MOST_TICKS);
        }
        let ticks = self.owed as u64;
        self.owed = self.owed.fract();
        (ticks, FrameTime { delta: delta as f32, blend: self.owed as f32, ..FrameTime::default() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn motion_is_even_on_a_144_hz_display() {
        let (mut pacer, mut total) = (Pacer::default(), 0);
        for frame in 1..=1440 {
            let (ticks, time) = pacer.frame(Duration::from_secs(1) / 144, false);
            total += ticks;
            let shown = total as f64 + f64::from(time.blend);
            assert!((shown - f64::from(frame) * 60.0 / 144.0).abs() < 1e-3, "frame {frame}");
        }
    }

    #[test]
    fn stalls_slow_frames_and_pauses_cause_no_burst() {
        let mut pacer = Pacer::default();
        let mut ticks = |millis, paused| pacer.frame(Duration::from_millis(millis), paused).0;
        assert_eq!([ticks(5000, false), ticks(1, false)], [1, 0]);
        assert_eq!([ticks(400, false), ticks(1, false)], [4, 0]);
        assert_eq!([ticks(400, true), ticks(1, false)], [0, 0]);
    }
}
