//! The cost report, as data.

mod advice;
mod archetypes;
pub(crate) mod tables;
mod text;

use linefill_base::probe::{Claim, Site};
use linefill_ecs::World;
use serde::Serialize;

pub use archetypes::{Archetype, Column};

use crate::machine::{Counts, cpu_name};
use crate::profiler::Entry;
use crate::study::{Findings, Reached};
use crate::{Caches, MemoryTraffic, Profiler, Stage, Timeline};

/// Past this range of the middle half of the ticks' times, the report warns of them.
const NOISY: f32 = 0.25;

/// How much of a system's memory traffic the model saw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Traced {
    /// All, apart from the stack and small resources.
    Yes,
    /// Some: its figures are lower bounds.
    Partly,
    /// None: it has no figures.
    No,
}

/// What the cache model says of one system.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Memory {
    /// Its bytes and misses.
    #[serde(flatten)]
    pub traffic: MemoryTraffic,
    /// The first level that could hold its footprint, if the caches are known.
    pub fits: Option<&'static str>,
    /// Its bytes read and written over its median time in the 31 runs before, in GB/s, unless it
    /// was never timed or its work changes much from frame to frame.
    pub gb_per_s: Option<f32>,
    /// That over the machine's. It passes 1 where data comes from a cache.
    pub share_of_bandwidth: Option<f32>,
}

/// What one system cost. All is measured but [`modelled`](Self::modelled).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Cost {
    /// The system's name.
    pub name: String,
    /// Where in the frame it runs.
    pub stage: Stage,
    /// How many of its runs were timed. Those that a run condition stopped do not count.
    pub runs: usize,
    /// The median of its latest [`Series::KEPT`](crate::Series::KEPT) runs, in microseconds.
    pub median_us: f32,
    /// Its longest run, in microseconds.
    pub worst_us: f32,
    /// The tick of that run.
    pub worst_tick: u64,
    /// The rows that it went through, if it was studied and traced.
    pub rows: Option<u64>,
    /// The hardware's counts for one run on one thread, where the machine has counters.
    pub counters: Option<Counts>,
    /// How much of it was traced, if it ran in a study.
    pub traced: Option<Traced>,
    /// What was not.
    pub untraced: Vec<String>,
    /// The model's figures for one run on one core.
    pub modelled: Option<Memory>,
}

/// What a [`Study`](crate::Study) found that is not of one system. All of it is measured.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Studied {
    /// The tick that was traced.
    pub tick: u64,
    /// The CPU's name.
    pub cpu: Option<String>,
    /// The caches that were modelled.
    pub caches: Option<Caches>,
    /// What all the threads moved in a streaming copy, reads and writes both, in GB/s.
    pub bandwidth_gb_per_s: f32,
    /// A frame of median length from just before that tick.
    pub timeline: Timeline,
}

/// What a run cost. It displays as tables, and [`page`](Self::page) draws it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Costs {
    /// Each system that ran, in the order of the frame.
    pub systems: Vec<Cost>,
    /// The median time of a whole tick, in microseconds.
    pub tick_median_us: f32,
    /// The tables of the simulation's world that hold memory, largest first.
    pub archetypes: Vec<Archetype>,
    /// The rest of a study, if there was one.
    pub study: Option<Studied>,
    /// What the figures suggest.
    pub advice: Vec<String>,
    /// What could not be found out, or should not be trusted, and why.
    pub caveats: Vec<String>,
    /// The latest ticks, with their microseconds.
    #[serde(skip)]
    pub(crate) history: Vec<(u64, f32)>,
}

fn of_site<T>(entries: &[(Site, T)], site: Site) -> Option<&T> {
    entries.iter().find(|(known, _)| *known == site).map(|(_, value)| value)
}

impl Costs {
    pub(crate) fn new(profiler: &Profiler, world: &World, found: Option<&Findings>) -> Self {
        let ran: Vec<_> =
            profiler.entries.iter().filter(|entry| entry.series.count() > 0).collect();
        let mut costs = Self {
            systems: ran.iter().map(|entry| cost(entry, found)).collect(),
            tick_median_us: profiler.ticks.median_us(),
            archetypes: Archetype::all_of(world),
            study: found.map(|found| Studied {
                tick: found.tick,
                cpu: cpu_name(),
                caches: found.caches.clone(),
                bandwidth_gb_per_s: (found.bandwidth / 1e9) as f32,
                timeline: found.timeline.clone(),
            }),
            advice: Vec::new(),
            caveats: found.map(|found| caveats(profiler, found)).unwrap_or_default(),
            history: profiler.history.iter().copied().collect(),
        };
        costs.advice = advice::all(&costs, &ran, found);
        costs
    }
}

fn cost(entry: &Entry, found: Option<&Findings>) -> Cost {
    let (Entry { stage, site, series, .. }, (worst_us, worst_tick)) = (entry, entry.series.worst());
    let mut cost = Cost {
        name: site.name().into(),
        stage: *stage,
        runs: series.count(),
        median_us: series.median_us(),
        worst_us,
        worst_tick,
        rows: None,
        counters: None,
        traced: None,
        untraced: Vec::new(),
        modelled: None,
    };
    let Some(found) =
        found.filter(|found| !found.skipped.contains(site) && *stage != Stage::Driver)
    else {
        return cost;
    };
    cost.counters = of_site(&found.counts, *site).copied();
    let Some(reached) = of_site(&found.reached, *site) else { return cost };
    if !reached.claims.contains(&Claim::Complete) {
        cost.untraced.clone_from(&entry.untraced);
    }
    cost.untraced.extend(reached.claims.iter().filter_map(|claim| match *claim {
        Claim::Untraced(what) => Some(what.into()),
        Claim::StopsEarly => Some("where its loop stops".into()),
        Claim::Complete => None,
    }));
    let traced = match (cost.untraced.is_empty(), reached.traffic.footprint) {
        (true, _) => Traced::Yes,
        (false, 1..) if !reached.claims.contains(&Claim::StopsEarly) => Traced::Partly,
        (false, _) => Traced::No,
    };
    if traced != Traced::No {
        (cost.rows, cost.modelled) = (Some(reached.rows), Some(memory(*site, reached, found)));
    }
    Cost { traced: Some(traced), ..cost }
}

fn memory(site: Site, Reached { traffic, is_unsteady, .. }: &Reached, found: &Findings) -> Memory {
    let micros = of_site(&found.times, site).filter(|&&micros| micros > 0.0 && !is_unsteady);
    let gb_per_s =
        micros.map(|micros| (traffic.bytes_read + traffic.bytes_written) as f32 / micros / 1e3);
    Memory {
        traffic: traffic.clone(),
        fits: found.caches.as_ref().map(|caches| caches.fits(traffic.footprint)),
        gb_per_s,
        share_of_bandwidth: gb_per_s.map(|speed| speed / (found.bandwidth / 1e9) as f32),
    }
}

fn caveats(profiler: &Profiler, found: &Findings) -> Vec<String> {
    let spread = profiler.ticks.spread();
    let untimed = profiler.entries.iter().filter(|it| it.has_run && it.series.count() == 0);
    let untimed: String =
        untimed.map(|it| format!(" `{}` ran only then.", it.site.name())).collect();
    let in_tick = || profiler.entries.iter().filter(|entry| entry.stage == Stage::Tick);
    let is_paused =
        in_tick().count() > 0 && in_tick().all(|it| of_site(&found.reached, it.site).is_none());
    let [first, last] = found.untimed;
    let all = [
        (first < last).then(|| format!("The study slowed ticks {first} to {last}, so they are not in the times.{untimed}")),
        is_paused.then(|| "No tick ran, as in a pause, so only the view was studied.".into()),
        found.why_no_counts.as_ref().map(|reason| format!("No misses were measured: {reason}.")),
        found.caches.is_none().then(|| {
            "The CPU does not give its caches' sizes, so no misses are modelled. Give them as in `--cache 32K:8,1M:16,36M:12`.".into()
        }),
        found.caches_were_given.then(|| "The modelled caches are those of `--cache`, and the times this machine's.".into()),
        (found.threads == 1).then(|| "There is one thread, so nothing overlaps and no thread waits for another.".into()),
        (spread > NOISY).then(|| format!(
            "The middle half of the ticks' times spans {:.0}% of their median. The machine is noisy or the work changes, so trust only larger differences.",
            spread * 100.0
        )),
    ];
    all.into_iter().flatten().collect()
}
