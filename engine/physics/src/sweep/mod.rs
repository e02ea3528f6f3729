//! Finds overlapping boxes by sweeping narrow strips.
//!
//! Sweeping one axis tests every box against all that share its stretch of that axis, which grows
//! faster than the number of boxes. So [`grid`] cuts space into strips a few boxes wide, [`bins`]
//! lists each box in every strip that it touches, and [`strip`] sorts and sweeps one strip inside
//! the cache. Only the strip that holds an overlap's lowest corner reports the pair, so no pass has
//! to remove duplicates.

mod bins;
mod grid;
mod order;
mod strip;

use linefill_base::Tier;
use rayon::prelude::*;

use crate::buffers::{emptied, first};
use crate::{Layer, LayerMatrix};
use bins::{Bins, Sorter};
use grid::Grid;
use strip::Strip;

/// The most boxes that one task sorts into strips. With their copies they fit the second-level cache.
const CHUNK: usize = 8192;
/// Every strip reads a piece of every chunk, so past this many the chunks grow instead.
const MAX_CHUNKS: usize = 64;
/// Tasks for each thread, so that one that gets easy strips can take more.
const TASKS_PER_THREAD: usize = 8;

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

impl<const D: usize> Default for Proxy<D> {
    fn default() -> Self {
        Self { min: [0.0; D], max: [0.0; D], layer: Layer::DEFAULT }
    }
}

/// The buffers of a sweep in two or three dimensions, and its latest results.
///
/// One run never depends on an earlier one, so boxes may move, come and go as they like.
#[derive(Default)]
pub struct Sweep<const D: usize> {
    grid: Grid<D>,
    chunks: Vec<Bins<D>>,
    sorters: Vec<Sorter>,
    tasks: Vec<Strip<D>>,
    invalid: Vec<u32>,
}

impl<const D: usize> Sweep<D> {
    /// The most boxes that one run takes.
    pub const MAX_BOXES: usize = 1 << bins::INDEX_BITS;

    /// Finds every two boxes that overlap or touch and whose layers collide. Large inputs are split
    /// across the current rayon pool.
    ///
    /// Panics if there are more than [`MAX_BOXES`](Self::MAX_BOXES).
    pub fn run(&mut self, tier: Tier, boxes: &[Proxy<D>], layers: &LayerMatrix) {
        const { assert!(D == 2 || D == 3, "a sweep has two or three dimensions") };
        assert!(boxes.len() <= Self::MAX_BOXES, "a sweep takes at most 2^29 boxes");
        self.grid.fit(boxes);
        let grid = &self.grid;
        // Chunks and strips are cut by the data and joined in order, so threads change nothing.
        let threads = if boxes.len() <= CHUNK { 1 } else { rayon::current_num_threads() };
        let count = if threads == 1 { 1 } else { threads * TASKS_PER_THREAD };

        // A power of two of equal chunks is shared out evenly on most machines.
        let chunk = boxes.len().div_ceil(CHUNK).next_power_of_two().min(MAX_CHUNKS);
        let chunk = boxes.len().div_ceil(chunk).max(1);
        let chunks = first(&mut self.chunks, boxes.len().div_ceil(chunk));
        let share = chunks.len().div_ceil(threads).max(1);
        let sort = |(task, (chunks, sorter)): (usize, (&mut [Bins<D>], &mut Sorter))| {
            for (start, bins) in (task * share * chunk..).step_by(chunk).zip(chunks) {
                sorter.fill(
                    grid,
                    &boxes[start..boxes.len().min(start + chunk)],
                    start as u32,
                    bins,
                );
            }
        };
        match first(&mut self.sorters, threads) {
            [only] => sort((0, (chunks, only))),
            sorters => chunks.par_chunks_mut(share).zip(sorters).enumerate().for_each(sort),
        }
        self.invalid.clear();
        self.invalid.extend(chunks.iter().flat_map(|bins| &bins.invalid));

        // As the cuts shift, the longest strip may fall to any task.
        let length = |strip| chunks.iter().map(|bins| bins.strip(strip).len()).sum();
        let longest = (0..grid.strips()).map(length).max().unwrap_or(0);
        let sweep = |(number, task): (usize, &mut Strip<D>)| {
            task.reserve(longest);
            // Room for a pair a box, in the first task for all of them. Most scenes have fewer.
            emptied(&mut task.pairs, boxes.len() / if number == 0 { 1 } else { count });
            for strip in grid.strips() * number / count..grid.strips() * (number + 1) / count {
                task.sweep(tier, grid, strip, chunks, layers);
            }
        };
        let tasks = first(&mut self.tasks, count);
        match tasks {
            [only] => sweep((0, only)),
            _ => tasks.par_iter_mut().enumerate().with_max_len(1).for_each(sweep),
        }
        let (all, others) = tasks.split_first_mut().expect("there is a task");
        others.iter().for_each(|task| all.pairs.extend_from_slice(&task.pairs));
    }

    /// The latest run's pairs, each once, in an order that depends only on its boxes.
    pub fn pairs(&self) -> &[Pair] {
        self.tasks.first().map_or(&[], |task| &task.pairs)
    }

    /// The boxes that the latest run left out because they were not [valid](Proxy::is_valid).
    pub fn invalid(&self) -> &[u32] {
        &self.invalid
    }
}
