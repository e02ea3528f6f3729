//! Runs one tick of a recording over and over, to time it.

use std::time::{Duration, Instant};

use linefill_profile::Profiler;

use crate::Error;
use crate::core::Core;
use crate::files::in_file;

const REPEATS: std::ops::Range<u32> = 5..1000;
/// Once the fewest repeats are done, it stops after this long.
const PATIENCE: Duration = Duration::from_secs(2);

impl Core {
    /// Leaves only that tick's times in the profiler, and returns what was done.
    pub fn bench_tick(&mut self, tick: u64) -> Result<String, Error> {
        let (path, first) = (self.options.replay.clone().unwrap_or_default(), self.time().tick);
        let ticks = first..first.saturating_add(self.ticks_left());
        if !ticks.contains(&tick) {
            return Err(in_file(&path)(super::lacks(tick, &ticks)));
        }
        (first..tick).try_for_each(|_| self.tick())?;
        let before = self.checkpoint();
        self.tick()?;
        let (hash, started, mut repeats) = (self.simulation.world.hash(), Instant::now(), 0);
        self.profiler = Profiler::default();
        while repeats < REPEATS.start || repeats < REPEATS.end && started.elapsed() < PATIENCE {
            self.roll_back(&before);
            self.simulate()?;
            repeats += 1;
        }
        if self.simulation.world.hash() != hash {
            return Err(in_file(&path)(format!(
                "tick {tick} gives another state when it is run again, so a system keeps state outside the world"
            )));
        }
        Ok(format!("the times are of tick {tick}, run {repeats} times from one snapshot"))
    }
}
