//! Collects a series of times for each system.

use std::time::{Duration, Instant};

use linefill_ecs::Schedule;
use serde::Serialize;

use crate::{Cost, Costs, Series};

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

struct Entry {
    stage: Stage,
    name: String,
    /// Tells apart systems of one name, such as two closures written in one function.
    place: usize,
    series: Series,
}

/// Times by system. It allocates only on meeting a new one.
#[derive(Default)]
pub struct Profiler {
    /// By stage, then in the order first met.
    entries: Vec<Entry>,
}

impl Profiler {
    /// Adds one time.
    pub fn record(&mut self, stage: Stage, name: &str, time: Duration) {
        self.series(stage, name, usize::MAX).push(time);
    }

    /// Runs `work`, and adds its time.
    pub fn time<R>(&mut self, stage: Stage, name: &str, work: impl FnOnce() -> R) -> R {
        let started = Instant::now();
        let result = work();
        self.record(stage, name, started.elapsed());
        result
    }

    /// Adds the latest run of a schedule that [times every run](Schedule::time_every_run).
    pub fn record_schedule(&mut self, stage: Stage, schedule: &Schedule) {
        for (place, (name, time)) in schedule.timings().enumerate() {
            self.series(stage, name, place).push(time);
        }
    }

    /// Each system's stage, name and times.
    pub fn systems(&self) -> impl Iterator<Item = (Stage, &str, &Series)> + Clone {
        self.entries.iter().map(|entry| (entry.stage, entry.name.as_str(), &entry.series))
    }

    /// A summary of each system.
    pub fn costs(&self) -> Costs {
        let cost = |(stage, name, series): (Stage, &str, &Series)| Cost {
            name: name.into(),
            stage,
            median_us: series.median_us(),
            worst_us: series.worst_us(),
        };
        Costs(self.systems().map(cost).collect())
    }

    fn series(&mut self, stage: Stage, name: &str, place: usize) -> &mut Series {
        let is_it =
            |entry: &Entry| (entry.place, entry.stage) == (place, stage) && entry.name == name;
        let at = self.entries.iter().position(is_it).unwrap_or_else(|| {
            let at = self.entries.partition_point(|entry| entry.stage <= stage);
            self.entries
                .insert(at, Entry { stage, name: name.into(), place, series: Series::default() });
            at
        });
        &mut self.entries[at].series
    }
}
