//! Measures one way of working at one step of a trial.
//!
//! The same closure is timed and then run under the cache model, which hears of whatever it
//! describes to [`trace`](linefill_profile::trace). So a time and its misses are of the same work.

use std::hint::black_box;
use std::time::{Duration, Instant};

use linefill_profile::CacheModel;
use linefill_profile::machine::{Counters, Counts};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::Error;
use crate::curves::{Basis, Point, Spread};
use crate::setup::Setup;

/// Quick work is repeated until one sample takes this long, so that reading the clock is lost in it.
const SHORTEST_SAMPLE: Duration = Duration::from_micros(400);
const FEWEST_SAMPLES: usize = 5;

type Work<'a> = &'a mut (dyn FnMut() + Send);

/// Takes the measurements of one step.
pub struct Step<'a> {
    pub setup: &'a Setup,
    at: usize,
    item: &'static str,
    /// How long to go on sampling each way.
    sampling: Duration,
    counters: Option<&'a mut Counters>,
    points: Vec<Point>,
    failure: Option<Error>,
}

pub fn pool(threads: usize) -> Result<ThreadPool, Error> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|cause| Error::Thread(cause.to_string()))
}

impl<'a> Step<'a> {
    pub fn new(
        setup: &'a Setup,
        (at, item): (usize, &'static str),
        sampling: Duration,
        counters: Option<&'a mut Counters>,
    ) -> Self {
        Self { setup, at, item, sampling, counters, points: Vec::new(), failure: None }
    }

    /// Times `work`, which handles `items` items each time that it is called, and counts its misses.
    /// What it returns counts as used, so the optimiser must keep it.
    pub fn measure<T>(
        &mut self,
        way: &str,
        items: usize,
        mut work: impl FnMut() -> T + Send,
    ) -> &mut Point {
        let work = &mut || _ = black_box(work());
        let timing = time(work, self.sampling, self.counters.as_deref_mut());
        self.record(way, items, timing, work)
    }

    /// The same, inside a rayon pool of so many threads. Counters see one thread, so none is read,
    /// and the model runs all the work on one core.
    pub fn measure_on<T>(
        &mut self,
        threads: usize,
        way: &str,
        items: usize,
        mut work: impl FnMut() -> T + Send,
    ) -> &mut Point {
        let (work, sampling) = (&mut || _ = black_box(work()), self.sampling);
        let timing = match pool(threads) {
            Ok(pool) => pool.install(|| time(work, sampling, None)),
            Err(failure) => {
                // `finish` returns the failure in place of this point.
                self.failure = Some(failure);
                time(work, Duration::ZERO, None)
            }
        };
        self.record(way, items, timing, work)
    }

    pub fn finish(self) -> Result<Vec<Point>, Error> {
        self.failure.map_or(Ok(self.points), Err)
    }

    fn record(&mut self, way: &str, items: usize, timing: Timing, work: Work) -> &mut Point {
        let (items, unit) = (items.max(1) as f64, format!("per {}", self.item));
        let mut point = Point::new(way, self.at, timing.nanoseconds(items));
        let traffic = CacheModel::new(self.setup.caches.as_ref()).warm_run(work);
        // Work that describes nothing has unknown misses, not none.
        if traffic.footprint > 0 {
            point.modelled_footprint = Some(traffic.footprint);
            for (level, &misses) in (1..).zip(&traffic.misses) {
                point.add(
                    Basis::Modelled,
                    &format!("L{level} misses"),
                    &unit,
                    misses as f64 / items,
                );
            }
        }
        let Counts { l1_misses, last_misses, branch_misses, .. } = timing.counts;
        let counted = [
            ("L1 load misses", l1_misses),
            ("last-level misses", last_misses),
            ("branch misses", branch_misses),
        ];
        let counted_items = items * timing.runs as f64 * timing.samples.len() as f64;
        for (name, count) in counted {
            if let Some(count) = count {
                point.add(Basis::Measured, name, &unit, count as f64 / counted_items);
            }
        }
        self.points.push_mut(point)
    }
}

struct Timing {
    samples: Vec<Duration>,
    /// How often the work ran in each sample.
    runs: u32,
    /// Over all the samples.
    counts: Counts,
}

impl Timing {
    fn nanoseconds(&self, items: f64) -> Spread {
        let each = |sample: &Duration| sample.as_secs_f64() * 1e9 / f64::from(self.runs) / items;
        Spread::of(self.samples.iter().map(each).collect())
    }
}

fn time(work: Work, sampling: Duration, mut counters: Option<&mut Counters>) -> Timing {
    let mut sample = |runs: u32| {
        let started = Instant::now();
        (0..runs).for_each(|_| work());
        started.elapsed()
    };
    // This also warms the caches, and has the system supply any pages that were never touched.
    let mut runs = 1;
    if sample(1) < 10 * SHORTEST_SAMPLE {
        while sample(runs) < SHORTEST_SAMPLE {
            runs *= 2;
        }
    }
    let mut count = || counters.as_mut().map(|counters| counters.read()).unwrap_or_default();
    let (mut samples, started, before) = (Vec::new(), Instant::now(), count());
    while samples.len() < FEWEST_SAMPLES || started.elapsed() < sampling {
        samples.push(sample(runs));
    }
    Timing { samples, runs, counts: count() - before }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_and_counts_are_for_one_item_and_a_missing_count_is_left_out() {
        let mut counts = Counts::default();
        counts.branch_misses = Some(600);
        let samples = [30, 10, 50, 20, 40].map(Duration::from_micros).into();
        let setup = Setup::small();
        let mut step = Step::new(&setup, (1, "value"), Duration::ZERO, None);
        let point = step.record("way", 100, Timing { samples, runs: 2, counts }, &mut || {});
        let Spread { low, median, high, samples } = point.ns;
        assert_eq!(([low, median, high].map(f64::round), samples), ([100.0, 150.0, 200.0], 5));
        let [figure] = &point.figures[..] else { panic!("{:?}", point.figures) };
        assert_eq!((&*figure.name, figure.basis), ("branch misses", Basis::Measured));
        assert_eq!((figure.value, point.modelled_footprint), (0.6, None));
    }
}
