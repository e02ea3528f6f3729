//! What an app has whether or not it can draw, and the steps of its tick.

use std::path::Path;
use std::time::{Duration, Instant};

use linefill_base::probe::{self, tracy};
use linefill_profile::{Profiler, Stage};
use linefill_sim::internal::Remark;
use linefill_sim::{Contacts, Levels, Refused, Simulation, Time};

use crate::files::{FileKind, check_size, in_file, paths};
use crate::level::Present;
use crate::network::Network;
use crate::players::Players;
use crate::replay::{Recorder, Replay, Tracer};
use crate::studies::Studies;
use crate::switch::Switch;
use crate::{
    Assets, Error, Lamp, Look, ModelInstance, Options, Origin, Painted, Scenery, Sprite, Standing,
};

pub(crate) struct Core {
    pub origin: Origin,
    pub options: Options,
    pub simulation: Simulation,
    pub assets: Assets,
    pub profiler: Profiler,
    pub studies: Studies,
    /// What the latest tick took, unless a study slowed it.
    pub tick_time: Option<Duration>,
    pub level: Present,
    /// The next level, while it is being read. No tick runs meanwhile.
    pub switch: Option<Switch>,
    /// Whether a window shows it, whose frames must not wait for files.
    pub is_live: bool,
    /// With one, what ticks say goes there and not to standard error, and traces are left out.
    pub heard: Option<Vec<String>>,
    pub players: Players,
    /// There is one if the app is a match.
    pub network: Option<Network>,
    pub recorder: Option<Recorder>,
    pub replay: Option<Replay>,
    pub tracer: Option<Tracer>,
    /// How many ticks it has run, once it has begun. Resuming sets the clock, but not this.
    pub ran: Option<u64>,
}

impl Core {
    pub fn new(title: &str, mut options: Options) -> Result<Self, Error> {
        let replay = options.replay.as_deref().map(Replay::open).transpose()?;
        if let Some(replay) = &replay {
            (options.seed, options.resume) = (replay.origin.seed, replay.resumed());
        } else if let Some(save) = &options.resume {
            options.seed = Origin::read(save, FileKind::Save)?.seed;
        }
        if options.trace.is_some() || options.against.is_some() || options.bench_tick.is_some() {
            options.no_render |= options.wants_window() && options.screenshot.is_none();
            options.headless = true;
        }
        check_outputs(&options)?;
        let mut simulation = Simulation::new();
        simulation.world.register::<Sprite>().register::<Scenery>().register::<ModelInstance>();
        simulation.world.register::<Painted>().register::<Lamp>().register::<Look>();
        simulation.world.register_resource::<crate::LevelCard>();
        crate::map::register(&mut simulation.world);
        crate::flipbook::add_to_simulation(&mut simulation.schedule);
        simulation.world.set_tier(options.simd);
        simulation.set_seed(options.seed);
        simulation.schedule.time_every_run(true);
        let origin = Origin { name: title.into(), seed: options.seed, ..Origin::default() };
        let (profiler, level, players, recorder, tracer, ran) = Default::default();
        let mut assets = Assets::default();
        assets.stand_in(&options.unsaved);
        Ok(Self {
            origin,
            options,
            simulation,
            assets,
            profiler,
            studies: Studies::default(),
            tick_time: None,
            level,
            switch: None,
            is_live: false,
            heard: None,
            players,
            network: None,
            recorder,
            replay,
            tracer,
            ran,
        })
    }

    pub fn time(&self) -> Time {
        *self.simulation.world.resource()
    }

    /// What a save or a recording that starts now says of this run.
    pub fn origin(&self) -> Origin {
        Origin { tick: self.time().tick, ..self.origin.clone() }
    }

    /// Does what the options ask for once the app is set up. Only the first call does anything.
    pub fn begin(&mut self) -> Result<(), Error> {
        if self.ran.is_some() {
            return Ok(());
        }
        for (output, _) in outputs(&self.options) {
            if self.assets.files_read.contains(&paths::absolute(output)) {
                return Err(in_file(output)(
                    "this run reads that file, so choose another to write",
                ));
            }
        }
        match (self.options.resume.clone(), self.replay.as_mut().and_then(Replay::take_save)) {
            (Some(recording), Some(saved)) => self.take_up(&recording, saved)?,
            (Some(save), None) => self.resume(&save)?,
            (None, _) => {}
        }
        if let Some(path) = &self.options.save {
            check_size(path, self.simulation.world.len())?;
        }
        if let Some(path) = self.options.record.clone() {
            self.recorder = Some(Recorder::start(path, self)?);
        }
        if let Some(replay) = &mut self.replay {
            self.tracer = Tracer::open(&self.options, replay.ticks(), self.simulation.world.len())?;
            replay.start(&self.origin, &mut self.simulation, self.tracer.is_some())?;
        }
        self.ran = Some(0);
        Ok(())
    }

    /// How many more ticks to run. With no number given, a window has no end, nor has a game until
    /// it is over.
    pub fn ticks_left(&self) -> u64 {
        let is_open = self.options.wants_window() || self.replay.is_some() || self.is_server();
        let asked = match self.simulation.world.get_resource::<Standing>() {
            _ if self.has_served() => 0,
            Some(standing) if standing.is_over() && !is_open => 0,
            None if !is_open => self.options.ticks.unwrap_or(600),
            _ => self.options.ticks.unwrap_or(u64::MAX),
        };
        let ends = [
            self.replay.as_ref().map(|replay| replay.ticks().end),
            self.tracer.as_ref().map(Tracer::end),
        ];
        let until_ends = ends.into_iter().flatten().map(|end| end.saturating_sub(self.time().tick));
        until_ends.fold(asked.saturating_sub(self.ran.unwrap_or(0)), u64::min)
    }

    pub fn tick(&mut self) -> Result<(), Error> {
        if self.switch.is_some() {
            return Ok(());
        }
        match &mut self.replay {
            Some(replay) => replay.next_tick(&mut self.players),
            None if self.network.is_some() => self.gather_for_match(),
            None => self.players.gather(&self.simulation.world),
        }
        // Before the tick, so that a recording holds the one that crashed.
        if let Some(recorder) = &mut self.recorder {
            recorder.before_tick(&self.players)?;
        }
        self.simulate()?;
        self.send_tick();
        if self.switch.is_some() { Ok(()) } else { self.end_tick() }
    }

    pub fn end_tick(&mut self) -> Result<(), Error> {
        let tick = self.time().tick.wrapping_sub(1);
        let (world, wants_traces) = (&self.simulation.world, self.heard.is_none());
        let refusals = world.events::<Refused>().filter(|it| it.tick == tick);
        let remarks = world.events::<Remark>().filter(|it| it.tick == tick);
        let lines = refusals
            .map(|refused| {
                let deed = if refused.entity.is_some() { "leaves out" } else { "refuses" };
                format!("warning: in tick {tick}, physics {deed} {refused}")
            })
            .chain(remarks.filter(|it| wants_traces || !it.is_trace).map(Remark::to_string));
        match &mut self.heard {
            Some(heard) => heard.extend(lines),
            None => lines.for_each(|line| crate::say!("{line}")),
        }
        self.ran = self.ran.map(|ran| ran + 1);
        let files = std::mem::take(&mut self.assets.files_read);
        match (&mut self.recorder, &mut self.replay) {
            (Some(recorder), _) => recorder.after_tick(&self.simulation.world, &files),
            (_, Some(replay)) => replay.check(&self.simulation.world),
            _ => Ok(()),
        }
    }

    /// Runs the rules with the players' present actions, and switches level if they ask.
    pub fn simulate(&mut self) -> Result<(), Error> {
        let tick = self.time().tick;
        self.players.post_notices(&mut self.simulation.world);
        match self.tracer.as_mut().filter(|tracer| tracer.covers(tick)) {
            Some(tracer) => tracer.tick(&mut self.simulation, &self.players.actions)?,
            None => {
                let (_zone, started) = (probe::zone("tick"), Instant::now());
                self.simulation.tick(&self.players.actions);
                let time = started.elapsed();
                self.profiler.record_tick(tick, time);
                self.tick_time = (!self.profiler.is_paused()).then_some(time);
                self.profiler.record_schedule(Stage::Tick, &self.simulation.schedule);
            }
        }
        if tracy::ON {
            let world = &self.simulation.world;
            tracy::plot("entities", world.len() as f64);
            tracy::plot(
                "pairs",
                world.get_resource::<Contacts>().map_or(0.0, |it| it.pairs as f64),
            );
        }
        if let Some(next) = self.simulation.world.get_resource_mut().and_then(Levels::take_request)
        {
            self.begin_switch(tick, &next)?;
        }
        match self.tracer.as_mut().filter(|tracer| tracer.covers(tick)) {
            Some(tracer) => tracer.end_tick(tick, &self.simulation.world),
            None => Ok(()),
        }
    }

    /// Closes the recording, since the world is no longer where its inputs lead.
    pub fn end_recording(&mut self) -> Result<(), Error> {
        self.recorder.take().map_or(Ok(()), |recorder| recorder.finish(None))
    }

    /// Completes the files that the options name, and returns what there is to say of a replay.
    pub fn finish(&mut self) -> Result<Vec<String>, Error> {
        let recorded = self.recorder.take().map(|it| it.finish(Some(&self.simulation.world)));
        // It may be bound for a disk that has room.
        if let Some(path) = self.options.save.clone() {
            self.save(&path)?;
        }
        recorded.transpose()?;
        let tick = self.time().tick;
        let traced = self.tracer.take().map(|tracer| tracer.finish(tick)).transpose()?;
        let verdict =
            self.replay.as_ref().map(|replay| replay.verdict(traced.as_deref())).transpose()?;
        Ok(verdict.into_iter().chain(traced).collect())
    }
}

/// The files that the options ask for, and the kind of each.
fn outputs(options: &Options) -> impl Iterator<Item = (&Path, Option<FileKind>)> {
    let all = [
        (&options.screenshot, None),
        (&options.report, None),
        (&options.html, None),
        (&options.save, Some(FileKind::Save)),
        (&options.record, Some(FileKind::Recording)),
        (&options.trace_file, Some(FileKind::Trace)),
    ];
    all.into_iter().filter_map(|(path, kind)| Some((path.as_deref()?, kind)))
}

/// Refuses now what would fail, or do harm, after a long run.
fn check_outputs(options: &Options) -> Result<(), Error> {
    for (at, (path, kind)) in outputs(options).enumerate() {
        linefill_import::check_writable(path)?;
        FileKind::protect(path, kind)?;
        if outputs(options)
            .take(at)
            .any(|(other, _)| paths::absolute(other) == paths::absolute(path))
        {
            return Err(in_file(path)("two flags name that file, so choose another for one"));
        }
    }
    Ok(())
}
