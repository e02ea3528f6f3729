//! An app from set-up to report.

use std::path::Path;

use linefill_base::probe::tracy;
use linefill_ecs::{IntoSystem, World};
use linefill_net::Match;
use linefill_sim::Actions;
use rayon::{ThreadPool, ThreadPoolBuilder};

#[cfg(feature = "client")]
use crate::client::{Client, Window};
use crate::core::Core;
#[cfg(not(feature = "client"))]
use crate::no_client::{Client, Window};
use crate::{Assets, Error, Options, Report};

/// A simulation, its assets and its view. See the [crate's example](crate).
pub struct App {
    pub(crate) pool: ThreadPool,
    pub(crate) core: Core,
    pub(crate) client: Client,
}

impl App {
    /// An empty app. Its world has the engine's resources, and its tick the engine's systems.
    ///
    /// If the options name a recording to replay or a save to resume, its seed replaces theirs.
    pub fn new(title: &str, options: Options) -> Result<Self, Error> {
        let pool = ThreadPoolBuilder::new().thread_name(|number| format!("worker {number}"));
        let pool = pool.start_handler(|_| tracy::name_thread());
        let pool = pool.num_threads(options.threads.map_or(0, usize::from)).build();
        let core = Core::new(title, options)?;
        Ok(Self {
            pool: pool.map_err(|error| Error::Threads(error.to_string()))?,
            client: Client::new(&core.options),
            core,
        })
    }

    /// As [`new`](Self::new), with options from the command line, which may begin with the command
    /// `run` or `replay FILE`. On wrong usage it says what is wrong and exits with status 2.
    pub fn from_args(title: &str) -> Result<Self, Error> {
        Self::new(title, Options::from_args())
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

    /// Has a function choose a player's actions before each tick, as keys would. A replay does not
    /// call it. Panics unless the player is below [`Actions::MOST_PLAYERS`].
    pub fn add_bot(
        &mut self,
        player: usize,
        bot: impl FnMut(&World, &mut Actions) + Send + 'static,
    ) -> &mut Self {
        self.core.players.add_bot(player, Box::new(bot));
        self
    }

    /// Notes something about its set-up, such as a mode or a version, in its saves and recordings:
    /// see [`Origin`](crate::Origin). A replay under other notes says that the rules differ.
    pub fn note(&mut self, key: &str, text: impl ToString) -> &mut Self {
        self.core.origin.notes.insert(key.into(), text.to_string());
        self
    }

    /// As [`note`](Self::note), for a path, which is kept as the way there from the file.
    pub fn note_path(&mut self, key: &str, path: impl AsRef<Path>) -> &mut Self {
        self.core.origin.paths.insert(key.into(), path.as_ref().into());
        self
    }

    /// Runs some ticks at once, each with all the CPU's work on a frame but nothing drawn. This is
    /// for tests, benchmarks and skipping ahead. A server has no frames. For a client it is that many
    /// ticks' time that passes, however long the call takes.
    pub fn advance(&mut self, ticks: u64) -> Result<(), Error> {
        self.core.begin()?;
        self.pool.install(|| match self.core.is_server() {
            true => (0..ticks).try_for_each(|_| self.core.tick()),
            false => self.client.advance(&mut self.core, ticks),
        })
    }

    /// Runs until the window closes or the ticks are done, then writes the files that the
    /// options name. A message from the validation layer is an error.
    ///
    /// To open a window, it must be called on the main thread.
    pub fn run(self) -> Result<Report, Error> {
        self.run_with(&mut Window::default())
    }

    pub(crate) fn run_with(self, window: &mut Window) -> Result<Report, Error> {
        let Self { pool, mut core, client } = self;
        let mut report = Report::default();
        core.begin()?;
        core.studies.is_owed = core.options.wants_study() && core.tracer.is_none();
        let (verdict, timed) = match core.options.bench_tick {
            Some(tick) => (None, Some(pool.install(|| core.bench_tick(tick))?)),
            None if core.is_server() => pool.install(|| core.serve()).map(|()| (None, None))?,
            None => match client.run(&pool, &mut core, &mut report, window) {
                // The world is whole, so what was played can still be kept.
                Err(error @ (Error::Switch(_) | Error::Network(_))) => {
                    return core.finish().and(Err(error));
                }
                verdict => (verdict?, None),
            },
        };
        let notes = core.finish()?.into_iter().chain(timed).collect();
        let world = &core.simulation.world;
        let report = Report {
            ticks: core.time().tick,
            entities: world.len(),
            threads: pool.current_num_threads(),
            simd: world.tier().name(),
            hash: world.hash(),
            standing: world.get_resource().copied().filter(|_| !core.is_server()),
            results: world.get_resource().map_or(&[][..], Match::results).into(),
            traffic: core.traffic(),
            costs: core.costs(),
            name: std::mem::take(&mut core.origin.name),
            hashes_checked: core.replay.map(|replay| replay.hashes_checked),
            notes,
            ..report
        };
        if let Some(path) = &core.options.report {
            save_json(path, &report)?;
        }
        if let Some(path) = &core.options.html {
            linefill_import::save(path, |file| file.write_all(report.page().as_bytes()))?;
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
