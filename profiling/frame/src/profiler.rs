//! Collects a series of times for each system.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use linefill_base::probe::Site;
use linefill_ecs::{Schedule, World};
use serde::Serialize;

use crate::{Costs, Series, Study};

/// The part of a frame that a system belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Stage {
    /// The simulation, once for each tick.
    Tick,
    /// The CPU's work on a picture: view systems, posing, skinning, writing instances.
    View,
    /// Handing the picture to the driver, the GPU's work on it, and each side's wait for the other.
    Driver,
}

pub(crate) struct Entry {
    pub stage: Stage,
    pub site: Site,
    pub series: Series,
    latest_tick: u64,
    /// Whether it has run at all, if only while a study kept it from being timed.
    pub has_run: bool,
    /// What it can reach that no query describes.
    pub untraced: Vec<String>,
}

/// Times by system. It allocates only on meeting a new one.
pub struct Profiler {
    /// By stage, then in the order first met.
    pub(crate) entries: Vec<Entry>,
    /// Where the next search starts, since systems come in the same order every time.
    next: usize,
    tick: u64,
    /// The whole time of each tick, and the latest of those with their numbers.
    pub(crate) ticks: Series,
    pub(crate) history: VecDeque<(u64, f32)>,
    /// Set while a study slows frames down.
    pub(crate) is_paused: bool,
}

impl Default for Profiler {
    fn default() -> Self {
        let (entries, next, tick, ticks, is_paused) = Default::default();
        Self {
            entries,
            next,
            tick,
            ticks,
            history: VecDeque::with_capacity(Series::KEPT),
            is_paused,
        }
    }
}

impl Profiler {
    /// Adds the whole time of a tick. Times that are added until the next are put down to it.
    pub fn record_tick(&mut self, tick: u64, time: Duration) {
        self.tick = tick;
        if !self.is_paused {
            self.ticks.push(tick, time);
            if self.history.len() == Series::KEPT {
                self.history.pop_front();
            }
            self.history.push_back((tick, time.as_secs_f32() * 1e6));
        }
    }

    /// Adds one time of a step that is no system.
    pub fn record(&mut self, stage: Stage, name: &'static str, time: Duration) {
        self.add(stage, Site::step(name), &[], Some(time));
    }

    /// Runs such a step in a zone, and adds its time.
    #[track_caller]
    pub fn time<R>(&mut self, stage: Stage, name: &'static str, work: impl FnOnce() -> R) -> R {
        let (_zone, started) = (Site::step(name).zone(), Instant::now());
        let result = work();
        self.record(stage, name, started.elapsed());
        result
    }

    /// Adds the latest run of a schedule that [times every run](Schedule::time_every_run).
    pub fn record_schedule(&mut self, stage: Stage, schedule: &Schedule) {
        for timing in schedule.timings() {
            self.add(stage, timing.site, timing.untraced, timing.time);
        }
    }

    /// How many ticks have been timed.
    pub fn ticks(&self) -> usize {
        self.ticks.count()
    }

    /// Whether times are being left out, because a [`Study`] is slowing the frame.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// The stage, name and times of each system that has run in the last 60 ticks.
    pub fn systems(&self) -> impl Iterator<Item = (Stage, &str, &Series)> + Clone {
        let ran = self.entries.iter().filter(|entry| entry.series.count() > 0);
        let ran = ran.filter(|entry| entry.latest_tick.abs_diff(self.tick) < 60);
        ran.map(|entry| (entry.stage, entry.site.name(), &entry.series))
    }

    /// The report of these times, of the world's tables, and of what a finished study found.
    pub fn costs(&self, world: &World, study: Option<&Study>) -> Costs {
        Costs::new(self, world, study.and_then(Study::findings))
    }

    fn add(&mut self, stage: Stage, site: Site, untraced: &[String], time: Option<Duration>) {
        let mut order = (self.next..self.entries.len()).chain(0..self.next);
        let at = order.find(|&at| self.entries[at].site == site).unwrap_or_else(|| {
            let at = self.entries.partition_point(|entry| entry.stage <= stage);
            let (series, untraced) = (Series::default(), untraced.into());
            self.entries.insert(
                at,
                Entry { stage, site, series, latest_tick: 0, has_run: false, untraced },
            );
            at
        });
        self.next = at + 1;
        self.entries[at].has_run |= time.is_some();
        if let Some(time) = time.filter(|_| !self.is_paused) {
            self.entries[at].series.push(self.tick, time);
            self.entries[at].latest_tick = self.tick;
        }
    }
}
