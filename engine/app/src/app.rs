//! An app from set-up to report.

use std::path::Path;

use clap::Parser;
use linefill_ecs::{IntoSystem, World};
use linefill_profile::{Profiler, Stage};
use linefill_sim::{Simulation, Time};
use rayon::{ThreadPool, ThreadPoolBuilder};

#[cfg(feature = "client")]
use crate::client::Client;
#[cfg(not(feature = "client"))]
use crate::no_client::Client;
use crate::{Assets, Error, Options, Report};

/// A simulation, its assets and its view. See the [crate's example](crate).
pub struct App {
    pool: ThreadPool,
    core: Core,
    pub(crate) client: Client,
}

/// What an app has whether or not it can draw.
pub(crate) struct Core {
    pub title: String,
    pub options: Options,
    pub simulation: Simulation,
    pub assets: Assets,
    pub profiler: Profiler,
}

impl Core {
    pub fn tick(&mut self) {
        self.simulation.tick(&[]);
        self.profiler.record_schedule(Stage::Tick, &self.simulation.schedule);
    }

    pub fn time(&self) -> Time {
        *self.simulation.world.resource()
    }

    /// How many more ticks the options ask for. With no number given, a window has no end.
    pub fn ticks_left(&self) -> u64 {
        let end = if self.options.wants_window() { u64::MAX } else { 600 };
        self.options.ticks.unwrap_or(end).saturating_sub(self.time().tick)
    }
}

impl App {
    /// An empty app. Its world has a [`Time`] and the engine's systems.
    pub fn new(title: &str, options: Options) -> Result<Self, Error> {
        // Refused now rather than after a long run.
        for path in [&options.screenshot, &options.report].into_iter().flatten() {
            linefill_import::check_writable(path)?;
        }
        let pool = ThreadPoolBuilder::new().thread_name(|number| format!("worker {number}"));
        let pool = pool.num_threads(options.threads.map_or(0, usize::from)).build();
        let mut simulation = Simulation::new();
        simulation.world.set_tier(options.simd);
        simulation.schedule.time_every_run(true);
        let (assets, profiler) = Default::default();
        Ok(Self {
            pool: pool.map_err(|error| Error::Threads(error.to_string()))?,
            client: Client::new(&options),
            core: Core { title: title.into(), options, simulation, assets, profiler },
        })
    }

    /// As [`new`](Self::new), with options from the command line. On wrong usage it says what is
    /// wrong and exits with status 2.
    pub fn from_args(title: &str) -> Result<Self, Error> {
        Self::new(title, Options::parse())
    }

    /// The options that it was made with.
    pub fn options(&self) -> &Options {
        &self.core.options
    }

    /// The simulation's world.
    pub fn world(&mut self) -> &mut World {
        &mut self.core.simulation.world
    }

    /// Its images and models.
    pub fn assets(&mut self) -> &mut Assets {
        &mut self.core.assets
    }

    /// Adds a system to every tick. Panics as [`Schedule::add`](linefill_ecs::Schedule::add) does.
    #[track_caller]
    pub fn add_system<Params>(&mut self, system: impl IntoSystem<Params>) -> &mut Self {
        self.core.simulation.schedule.add(system);
        self
    }

    /// Runs some ticks at once, each with all the CPU's work on a frame but nothing drawn. This is
    /// for tests, benchmarks and skipping ahead.
    pub fn advance(&mut self, ticks: u64) -> Result<(), Error> {
        self.pool.install(|| self.client.advance(&mut self.core, ticks))
    }

    /// Runs until the window closes or the ticks are done, then saves the screenshot and the report
    /// if the options name them. A message from the validation layer is an error.
    ///
    /// To open a window, it must be called on the main thread.
    pub fn run(self) -> Result<Report, Error> {
        let Self { pool, mut core, client } = self;
        let mut report = Report::default();
        let verdict = client.run(&pool, &mut core, &mut report)?;
        let world = &core.simulation.world;
        let report = Report {
            ticks: core.time().tick,
            entities: world.len(),
            threads: pool.current_num_threads(),
            simd: world.tier().name(),
            hash: world.hash(),
            systems: core.profiler.costs(),
            name: core.title,
            ..report
        };
        if let Some(path) = &core.options.report {
            save_json(path, &report)?;
        }
        verdict.map_or(Ok(report), Err)
    }
}

fn save_json(path: &Path, report: &Report) -> Result<(), Error> {
    Ok(linefill_import::save(path, |file| {
        serde_json::to_writer_pretty(&mut *file, report)?;
        writeln!(file)
    })?)
}
