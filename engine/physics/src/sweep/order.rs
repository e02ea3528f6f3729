//! Puts a strip's boxes nearly in order along the sweep axis.
//!
//! One counting pass into about as many steps as boxes is enough, because the sweep is right in any
//! order and only slower in a poor one. Where boxes bunch into one step, that step is sorted fully.

use linefill_base::probe::{self, read, write};
use linefill_base::scatter::{in_steps, take};

use super::bins::Entry;
use super::grid::Steps;
use super::traced;
use crate::buffers::{first, make_room, zeroed};

/// A step with more boxes than this is sorted.
const BUNCH: u32 = 16;
/// One box in this many stands for the rest, in judging how crowded a strip is.
const SAMPLED: usize = 13;

/// Replaces each count with the sum up to and including it, and returns the largest count.
#[inline]
pub(super) fn running_sum(counts: &mut [u32]) -> u32 {
    let (mut sum, mut most) = (0, 0);
    for count in counts {
        (sum, most) = (sum + *count, most.max(*count));
        *count = sum;
    }
    most
}

#[derive(Default)]
pub(super) struct Order {
    steps: Vec<u32>,
    cursors: Vec<u32>,
    order: Vec<u32>,
    /// The most entries in one step.
    most: u32,
}

impl Order {
    pub fn reserve(&mut self, count: usize) {
        [&mut self.steps, &mut self.cursors, &mut self.order]
            .into_iter()
            .for_each(|list| make_room(list, count + 1));
    }

    /// Counts entries into steps by where they start on `axis`, which is mostly in `stretch`. Returns
    /// about how many others start in the steps that an average one covers.
    #[inline(always)]
    pub fn count<const D: usize>(
        &mut self,
        entries: &[Entry<D>],
        axis: usize,
        stretch: [f32; 2],
    ) -> usize {
        let count = entries.len();
        let (scale, steps) = (Steps::new(stretch, count), first(&mut self.steps, count));
        let counts = &mut zeroed(&mut self.cursors, count + 1)[1..];
        for (step, entry) in steps.iter_mut().zip(entries) {
            *step = scale.of(entry.min[axis]) as u32;
        }
        in_steps(steps, |&step| step as usize, |step| counts[step] += 1, |()| {});
        self.most = running_sum(counts);
        let sample = entries.iter().zip(&*steps).step_by(SAMPLED);
        let covered = |(entry, &step): (&Entry<D>, &u32)| {
            self.cursors[scale.of(entry.max[axis]) + 1].saturating_sub(self.cursors[step as usize])
                as usize
        };
        sample.map(covered).sum::<usize>() / count.div_ceil(SAMPLED)
    }

    /// The positions of the entries that were just counted, roughly by where they start.
    #[inline(always)]
    pub fn of<const D: usize>(&mut self, entries: &[Entry<D>], axis: usize) -> &[u32] {
        let (count, steps) = (entries.len(), &self.steps[..entries.len()]);
        let (cursors, order) = (&mut self.cursors[..count], first(&mut self.order, count));
        let mut position = 0;
        let slot = |step: usize| take(&mut cursors[step]) as usize;
        in_steps(steps, |&step| step as usize, slot, |slot| order[slot] = take(&mut position));
        if self.most > BUNCH {
            sort_bunches(entries, axis, cursors, order);
        }
        probe::trace(|trace| {
            trace.walk(&[read(entries), write(steps)]);
            traced::counting_sort(trace, read(steps), steps.iter().copied(), cursors, order);
        });
        order
    }
}

fn sort_bunches<const D: usize>(
    entries: &[Entry<D>],
    axis: usize,
    ends: &[u32],
    order: &mut [u32],
) {
    let start_of = |position: u32| entries[position as usize].min[axis];
    let mut start = 0;
    for &end in ends {
        if end - start > BUNCH {
            // Ties go by position, so the order does not depend on the library's algorithm.
            order[start as usize..end as usize]
                .sort_unstable_by(|&a, &b| start_of(a).total_cmp(&start_of(b)).then(a.cmp(&b)));
        }
        start = end;
    }
}
