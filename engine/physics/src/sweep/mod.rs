//! Finds overlapping boxes by sweeping narrow strips.
//!
//! Sweeping one axis tests every box against all that share its stretch of that axis, which grows
//! faster than the number of boxes. So [`grid`] cuts space into strips a few boxes wide, [`bins`]
//! lists each box in every strip that it touches, and [`strip`] sorts and sweeps one strip inside
//! the cache. Only the strip that holds an overlap's lowest corner reports the pair, so no pass has
//! to remove duplicates. A strip that the cuts did not suit goes to [`crowded`].

mod bins;
mod crowded;
mod grid;
mod meter;
mod order;
mod strip;
mod traced;

use std::sync::Mutex;

use linefill_base::Tier;
use linefill_base::probe::{self, Visit};
use rayon::prelude::*;

use crate::buffers::{emptied, first};
use crate::{Layer, LayerMatrix};
use bins::{Bins, Sorter};
use grid::Grid;
use meter::Budget;
use strip::Strip;

/// The most boxes that one task sorts into strips. With their copies they fit the second-level cache.
const CHUNK: usize = 8192;
/// Every strip reads a piece of every chunk, so past this many the chunks grow instead.
const MAX_CHUNKS: usize = 64;
/// Tasks for each thread, so that one that gets easy strips can take more.
const TASKS_PER_THREAD: usize = 16;

/// The indices of two boxes, lower first.
pub type Pair = [u32; 2];

/// A box along the axes, in `D` dimensions, that stands for a body. Its sides may be infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Proxy<const D: usize> {
    /// The lowest corner.
    pub min: [f32; D],
    /// The highest corner.
    pub max: [f32; D],
    /// What it can collide with.
    pub layer: Layer,
}

impl<const D: usize> Proxy<D> {
    /// Whether `min <= max` on every axis, which no NaN passes.
    #[inline]
    pub fn is_valid(&self) -> bool {
        (0..D).fold(true, |valid, axis| valid & (self.min[axis] <= self.max[axis]))
    }

    /// Whether two valid boxes overlap or touch, whatever their layers.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        (0..D).all(|axis| self.min[axis] <= other.max[axis] && other.min[axis] <= self.max[axis])
    }
}

/// What has a box, so that a [`Sweep`] can read it where it lies.
pub trait Bounded<const D: usize>: Sync {
    /// Its box, which must be the same each time. This is called often, and should be inlined.
    fn proxy(&self) -> Proxy<D>;
}

impl<const D: usize> Bounded<D> for Proxy<D> {
    #[inline(always)]
    fn proxy(&self) -> Self {
        *self
    }
}

impl<const D: usize> Default for Proxy<D> {
    fn default() -> Self {
        Self { min: [0.0; D], max: [0.0; D], layer: Layer::DEFAULT }
    }
}

/// What all the strips of one sweep share.
#[derive(Clone, Copy)]
struct Run<'a> {
    tier: Tier,
    layers: &'a LayerMatrix,
    boxes: usize,
    /// How many sweeps this one is inside.
    depth: u32,
    budget: &'a Budget,
}

/// The buffers of a sweep in two or three dimensions, and its latest results.
///
/// One run never depends on an earlier one, so boxes may move, come and go as they like.
#[derive(Default)]
pub struct Sweep<const D: usize> {
    search: Search<D>,
    pairs: Vec<Pair>,
}

#[derive(Default)]
struct Search<const D: usize> {
    grid: Grid<D>,
    chunks: Vec<Bins<D>>,
    sorters: Vec<Sorter>,
    sweepers: Vec<Strip<D>>,
    /// The pairs of each task but the first.
    lists: Vec<Vec<Pair>>,
    invalid: Vec<u32>,
}

impl<const D: usize> Sweep<D> {
    /// The most boxes that one run takes.
    pub const MOST_BOXES: usize = 1 << bins::INDEX_BITS;

    /// Finds every two boxes that overlap or touch and whose layers collide. Large inputs are split
    /// across the current rayon pool.
    ///
    /// Panics if there are more than [`MOST_BOXES`](Self::MOST_BOXES).
    pub fn run(&mut self, tier: Tier, boxes: &[impl Bounded<D>], layers: &LayerMatrix) {
        self.run_within(tier, boxes, layers, usize::MAX);
    }

    /// Returns false, and leaves only some of the pairs, if it meets over `most`. In a crowded place it
    /// may meet one in each strip that both boxes touch. Threads do not change the answer.
    pub(crate) fn run_within(
        &mut self,
        tier: Tier,
        boxes: &[impl Bounded<D>],
        layers: &LayerMatrix,
        most: usize,
    ) -> bool {
        const { assert!(D == 2 || D == 3, "a sweep has two or three dimensions") };
        assert!(boxes.len() <= Self::MOST_BOXES, "a sweep takes at most 2^29 boxes");
        let _zone = probe::zone("Sweep::run");
        probe::trace(|trace| _ = trace.visit(Visit::Items(boxes.len())));
        // Room for a pair a box. Most scenes have fewer.
        let pairs = emptied(&mut self.pairs, boxes.len());
        let budget = &Budget::new(most);
        let run = Run { tier, layers, boxes: boxes.len(), depth: 0, budget };
        self.search.add_pairs(run, boxes, pairs);
        !budget.is_spent()
    }

    /// The latest run's pairs, each once, in an order that depends only on its boxes.
    pub fn pairs(&self) -> &[Pair] {
        &self.pairs
    }

    /// The boxes that the latest run left out because they were not [valid](Proxy::is_valid).
    pub fn invalid(&self) -> &[u32] {
        &self.search.invalid
    }

    /// Where the latest run cut each axis into strips.
    pub(crate) fn cuts(&self) -> [Vec<f32>; D] {
        let axes = self.search.grid.axes.each_ref();
        axes.map(|axis| axis.ends.iter().copied().filter(|end| end.is_finite()).collect())
    }
}

impl<const D: usize> Search<D> {
    fn add_pairs(&mut self, run: Run, boxes: &[impl Bounded<D>], all: &mut Vec<Pair>) {
        self.grid.fit(boxes);
        let grid = &self.grid;
        // Chunks and strips are cut by the data and joined in order, so threads change nothing.
        let threads = if boxes.len() <= CHUNK { 1 } else { rayon::current_num_threads() };
        let count = if threads == 1 { 1 } else { threads * TASKS_PER_THREAD };

        // A power of two of equal chunks is shared out evenly on most machines.
        let chunk = boxes.len().div_ceil(CHUNK).next_power_of_two().min(MAX_CHUNKS);
        let chunk = boxes.len().div_ceil(chunk).max(1);
        let chunks = first(&mut self.chunks, boxes.len().div_ceil(chunk));
        let jobs = boxes.chunks(chunk).zip(&mut *chunks).enumerate();
        share_out(first(&mut self.sorters, threads), jobs, |sorter, (number, (boxes, bins))| {
            sorter.fill(grid, boxes, (number * chunk) as u32, bins);
        });
        self.invalid.clear();
        self.invalid.extend(chunks.iter().flat_map(|bins| &bins.invalid));

        // As the cuts shift, the longest ordinary strip may fall to any thread.
        let length = |strip| chunks.iter().map(|bins| bins.strip(strip).len()).sum();
        let longest = (0..grid.strips()).map(length).max().unwrap_or(0).min(CHUNK);
        let (sweepers, lists) =
            (first(&mut self.sweepers, threads), first(&mut self.lists, count - 1));
        sweepers.iter_mut().for_each(|sweeper| sweeper.reserve(longest));
        // A task's strips may be several times as crowded as the rest.
        lists.iter_mut().for_each(|pairs| _ = emptied(pairs, 3 * boxes.len() / count));
        let jobs = (1..count).zip(&mut *lists);
        share_out(
            sweepers,
            [(0, &mut *all)].into_iter().chain(jobs),
            |sweeper, (number, pairs)| {
                for strip in grid.strips() * number / count..grid.strips() * (number + 1) / count {
                    sweeper.sweep(run, grid, strip, chunks, pairs);
                }
            },
        );
        let _zone = probe::zone("Sweep::join");
        lists.iter().for_each(|pairs| all.extend_from_slice(pairs));
    }
}

/// Does jobs on a thread for each of `scratch`, which thus stays in that thread's cache. A thread takes
/// one job at a time, so a slow one takes fewer. They work from both ends, so that two of them get much
/// the same halves as from rayon, and as on the last run.
fn share_out<S: Send, J>(
    scratch: &mut [S],
    jobs: impl DoubleEndedIterator<Item = J> + Send,
    work: impl Fn(&mut S, J) + Sync,
) {
    if let [only] = scratch {
        return jobs.for_each(|job| work(only, job));
    }
    let chunks = probe::chunks();
    let jobs = Mutex::new(jobs);
    scratch.par_iter_mut().with_max_len(1).enumerate().for_each(|(thread, scratch)| {
        let take = || {
            jobs.lock()
                .ok()
                .and_then(|mut jobs| if thread % 2 == 0 { jobs.next() } else { jobs.next_back() })
        };
        for job in std::iter::from_fn(take) {
            let _zone = chunks.zone();
            work(scratch, job);
        }
    });
}
