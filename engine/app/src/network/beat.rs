//! Keeps a loop that has no window to sixty turns a second.

use std::time::{Duration, Instant};

use linefill_sim::Time;

/// A loop that is further behind than this does not catch up.
const STALL: Duration = Duration::from_millis(250);

pub(crate) struct Beat {
    due: Instant,
    last: Instant,
}

impl Beat {
    pub const TICK: Duration =
        Duration::from_nanos(1_000_000_000 / Time::TICKS_PER_SECOND as u64 + 1);

    pub fn new() -> Self {
        Self { due: Instant::now(), last: Instant::now() }
    }

    /// Sleeps until the next turn, and returns the time since the last.
    pub fn wait(&mut self) -> Duration {
        let now = Instant::now();
        self.due = if now > self.due + STALL { now } else { self.due + Self::TICK };
        std::thread::sleep(self.due.saturating_duration_since(now));
        let before = std::mem::replace(&mut self.last, Instant::now());
        self.last - before
    }
}
