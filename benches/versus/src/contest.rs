//! Interleaved rounds, and their medians.
//!
//! Each side does the job once in every round, so a slow spell of the machine falls on all alike. A
//! peer may enter several ways of doing the job, and its fastest counts.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::{Duration, Instant};

use serde::Serialize;

pub const OURS: &str = "linefill";

#[derive(Default)]
pub struct Contest {
    /// Nanoseconds, by side and way.
    times: BTreeMap<(&'static str, String), Vec<f64>>,
}

#[derive(Serialize)]
pub struct Outcome {
    case: &'static str,
    ours_ns: f64,
    others_ns: BTreeMap<&'static str, f64>,
}

impl Contest {
    /// Runs untimed rounds that fill caches and buffers, then timed ones.
    pub fn rounds(&mut self, warm: usize, timed: usize, mut round: impl FnMut(&mut Self)) {
        (0..warm).for_each(|_| round(&mut Self::default()));
        (0..timed).for_each(|_| round(self));
    }

    pub fn ours<R>(&mut self, job: impl FnOnce() -> R) -> R {
        self.peer(OURS, "", job)
    }

    pub fn peer<R>(&mut self, side: &'static str, way: &str, job: impl FnOnce() -> R) -> R {
        let started = Instant::now();
        let result = black_box(job());
        self.record(side, way, started.elapsed());
        result
    }

    /// Enters a time that the caller measured.
    pub fn record(&mut self, side: &'static str, way: &str, time: Duration) {
        self.times.entry((side, way.into())).or_default().push(time.as_nanos() as f64);
    }

    /// The fastest peer's median over ours.
    pub fn ratio(&self) -> f64 {
        let fastest = |ours: bool| {
            let sides = self.times.iter().filter(|((side, _), _)| (*side == OURS) == ours);
            sides.map(|(_, times)| median(times.clone())).fold(f64::INFINITY, f64::min)
        };
        fastest(false) / fastest(true)
    }

    /// Prints every way's median and its ratio to ours.
    pub fn finish(self, case: &'static str) -> Outcome {
        let medians = self.times.into_iter().map(|(who, times)| (who, median(times)));
        let (ours, mut others): (Vec<_>, Vec<_>) =
            medians.partition(|((side, _), _)| *side == OURS);
        let mut outcome = Outcome { case, ours_ns: ours[0].1, others_ns: BTreeMap::new() };
        println!("{case}\n  {OURS:48} {:12.1} µs", outcome.ours_ns / 1000.0);
        others.sort_by(|a, b| a.1.total_cmp(&b.1));
        for ((side, way), nanos) in others {
            let who = format!("{side}: {way}");
            println!("  {who:48} {:12.1} µs {:8.2} x", nanos / 1000.0, nanos / outcome.ours_ns);
            outcome.others_ns.entry(side).or_insert(nanos);
        }
        outcome
    }
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

pub fn pool(threads: usize) -> rayon::ThreadPool {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads can start")
}

/// Compiles a peer's loop for the widest vectors that the CPU has, as ours are.
macro_rules! wide {
    ($body:expr) => {
        linefill_base::dispatch!(linefill::Tier::best(), _simd => $body)
    };
}
pub(crate) use wide;
