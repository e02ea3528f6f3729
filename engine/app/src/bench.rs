//! Runs one tick over and over from one snapshot, to time it.

use std::time::{Duration, Instant};

use linefill_ecs::system::Step;
use linefill_profile::machine::Evictor;
use linefill_profile::{Profiler, Study};

use crate::core::Core;
use crate::files::in_file;
use crate::{App, AppSnapshot, Error};

/// How often `--bench-tick` repeats. Once the fewest are done, it stops after `PATIENCE`.
const REPEATS: std::ops::Range<u32> = 5..1000;
const PATIENCE: Duration = Duration::from_secs(2);

/// What the caches hold when timing starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warmth {
    /// What restoring the world, and any earlier systems of the tick, left in them.
    Warm,
    /// None of the game's data: every thread has just read twice as much as the largest holds.
    Cold,
}

/// One tick of an app, to be timed by criterion or the like: see [`App::bench`].
pub struct TickBench {
    app: App,
    rerun: Rerun,
}

struct Rerun {
    before: AppSnapshot,
    evictor: Option<Evictor>,
}

impl App {
    /// Runs up to a tick, by the recording that the options name if they name one, and keeps the
    /// state before it. It fails if the tick does not repeat.
    ///
    /// ```
    /// use linefill::{App, Options, Warmth};
    ///
    /// fn think() {}
    ///
    /// let mut app = App::new("ants", Options::default())?;
    /// app.add_system(think);
    /// let mut bench = app.bench(30)?;
    /// // Under criterion: `bencher.iter_custom(|runs| bench.time_system("think", runs, warmth))`.
    /// let ten_runs = bench.time_system("think", 10, Warmth::Warm);
    /// # Ok::<(), linefill::Error>(())
    /// ```
    pub fn bench(mut self, tick: u64) -> Result<TickBench, Error> {
        self.core.begin()?;
        let rerun = self.pool.install(|| Rerun::of(&mut self.core, tick))?;
        Ok(TickBench { app: self, rerun })
    }
}

impl TickBench {
    /// The time of that many runs of the tick. Restoring the world and emptying the caches between
    /// them do not count. Panics if the tick switches to a level that can no longer be read.
    pub fn time(&mut self, runs: u64, warmth: Warmth) -> Duration {
        let Self { app: App { pool, core, .. }, rerun } = self;
        let mut once = || {
            rerun.restore(core, warmth);
            let started = Instant::now();
            core.simulate().expect("the tick ran before");
            started.elapsed()
        };
        pool.install(|| (0..runs).map(|_| once()).sum())
    }

    /// The time of the first system of this name in that many runs of the tick.
    ///
    /// Panics, naming those that there are, if no such system runs in the tick.
    #[track_caller]
    pub fn time_system(&mut self, name: &str, runs: u64, warmth: Warmth) -> Duration {
        let Self { app: App { pool, core, .. }, rerun } = self;
        let systems = core.simulation.schedule.timings().enumerate();
        let ran: Vec<_> = systems
            .filter(|(_, it)| it.time.is_some())
            .map(|(at, it)| (it.site.name(), at))
            .collect();
        let Some(&(_, place)) = ran.iter().find(|(known, _)| *known == name) else {
            let names: Vec<_> = ran.iter().map(|(name, _)| name).collect();
            panic!("no system {name:?} runs in that tick; those that do are {names:?}")
        };
        let mut once = || {
            rerun.restore(core, Warmth::Warm);
            // Commands may come between two systems, so each step that could be the last evicts.
            let mut done = 0;
            core.players.post_notices(&mut core.simulation.world);
            core.simulation.tick_watched(&core.players.actions, |step, _| {
                done += usize::from(matches!(step, Some(Step::System(_))));
                if done == place {
                    rerun.prepare_caches(warmth);
                }
            });
            core.simulation.schedule.timings().nth(place).and_then(|it| it.time).unwrap_or_default()
        };
        pool.install(|| (0..runs).map(|_| once()).sum())
    }
}

impl Rerun {
    fn of(core: &mut Core, tick: u64) -> Result<Self, Error> {
        let (path, first) = (core.options.replay.clone(), core.time().tick);
        let failure = |cause: String| match &path {
            Some(path) => in_file(path)(cause),
            None => Error::Bench(cause),
        };
        let ticks = first..first.saturating_add(core.ticks_left());
        if path.is_some() && !ticks.contains(&tick) {
            return Err(failure(crate::replay::lacks(tick, &ticks)));
        } else if tick < first {
            return Err(failure(format!("tick {tick} is past: the next is {first}")));
        }
        (first..tick).try_for_each(|_| core.tick())?;
        let mut rerun = Self { before: core.snapshot(), evictor: None };
        core.tick()?;
        let hash = core.simulation.world.hash();
        rerun.restore(core, Warmth::Warm);
        core.simulate()?;
        match core.simulation.world.hash() == hash {
            true => Ok(rerun),
            false => Err(failure(format!(
                "tick {tick} gives another state when it is run again, so a system keeps state outside the world"
            ))),
        }
    }

    fn restore(&mut self, core: &mut Core, warmth: Warmth) {
        core.restore(&self.before);
        self.prepare_caches(warmth);
    }

    fn prepare_caches(&mut self, warmth: Warmth) {
        if warmth == Warmth::Cold {
            let evictor = &*self.evictor.get_or_insert_default();
            rayon::broadcast(|_| evictor.evict());
        }
    }
}

impl Core {
    /// Leaves only that tick's times in the profiler, studies it, and returns what was done.
    pub fn bench_tick(&mut self, tick: u64) -> Result<String, Error> {
        let (mut rerun, mut repeats) = (Rerun::of(self, tick)?, 0);
        let (warmth, word) =
            if self.options.cold { (Warmth::Cold, "cold") } else { (Warmth::Warm, "warm") };
        let started = Instant::now();
        self.profiler = Profiler::default();
        while repeats < REPEATS.start || repeats < REPEATS.end && started.elapsed() < PATIENCE {
            rerun.restore(self, warmth);
            self.simulate()?;
            repeats += 1;
        }
        self.studies.start(&self.options)?;
        self.studies.current.iter_mut().for_each(|study| study.of_one_tick(self.options.cold));
        for _ in 0..Study::FRAMES {
            rerun.restore(self, warmth);
            self.studied(&mut (), |core, ()| core.simulate(), |()| None)?;
        }
        let runs = self.profiler.ticks();
        Ok(format!(
            "the times are of tick {tick}, run {runs} times from one snapshot with {word} caches"
        ))
    }
}
