//! Turns the wall clock into fixed ticks, and says where between two of them a frame falls.

use std::time::{Duration, Instant};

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
        let (delta, blend) = (delta as f32, self.owed as f32);
        let played = if paused { 0.0 } else { delta.min((MOST_TICKS * TICK) as f32) };
        (ticks, FrameTime { delta, played, blend, ..FrameTime::default() })
    }
}

/// Spaces frames evenly, by saying how long to sleep before each.
pub(super) struct FrameCap {
    /// When the last frame was due. Counting from there makes up for sleeps that overrun.
    due: Instant,
}

impl FrameCap {
    pub fn new() -> Self {
        Self { due: Instant::now() }
    }

    pub fn wait(&mut self, frames_a_second: Option<u32>, now: Instant) -> Duration {
        let gap = frames_a_second.and_then(|rate| Duration::from_secs(1).checked_div(rate));
        self.due = (self.due + gap.unwrap_or_default()).max(now);
        self.due - now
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
    fn a_cap_keeps_its_rate_though_sleeps_overrun_and_owes_nothing_after_a_stall() {
        let mut cap = FrameCap::new();
        let (start, millis) = (cap.due, Duration::from_millis);
        let mut now = start;
        for _ in 0..100 {
            now += cap.wait(Some(50), now) + millis(3);
        }
        assert_eq!(now - start, millis(2003));
        now += millis(5000);
        assert_eq!([cap.wait(Some(50), now), cap.wait(Some(50), now)], [millis(0), millis(20)]);
        assert_eq!(cap.wait(Some(0), now + millis(20)), millis(0));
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
