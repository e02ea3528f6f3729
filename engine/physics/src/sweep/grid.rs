//! Chooses the axis to sweep and where to cut space into strips, from a sample of the boxes.
//!
//! Everything is measured in ranks rather than distances, so a far stray or an infinite box counts
//! for one box and no more. The choices decide only the speed and the order of the pairs.

use linefill_base::{Random, maths, probe};

use super::{Bounded, Proxy};
use crate::buffers::emptied;

/// A strip is at least this many boxes wide, or too many would lie in two.
const STRIP_WIDTH: f32 = 5.0;
/// Narrower strips gain nothing once a box has only this many others to test.
const FEW_CANDIDATES: f32 = 5.0;
/// Longer strips are cut across the sweep axis too, to stay in cache and to share between threads.
const STRIP_BOXES: f32 = 2048.0;
/// A strip costs about as much to start as this many boxes do to sweep.
const FEW_BOXES: f32 = 64.0;
/// A crowded scene in fewer strips than this is cut in another way, into up to this many slabs an axis.
const FEW_STRIPS: f32 = 8.0;
const UNEVEN_SLABS: f32 = 20.0;
/// Look-up steps for each cut, so that most hold no cut.
const STEPS_PER_CUT: usize = 64;

/// Maps coordinates evenly onto steps, and those outside onto the first and the last.
#[derive(Clone, Copy, Default)]
pub(super) struct Steps {
    low: f32,
    scale: f32,
    last: f32,
}

impl Steps {
    /// From here to twice this, floats are whole numbers, and their low bits count them.
    const WHOLE: u32 = 1 << 23;

    pub fn new([low, high]: [f32; 2], count: usize) -> Self {
        let last = (count.min(Self::WHOLE as usize) - 1) as f32;
        Self { low, scale: last / (high - low), last }
    }

    /// It never falls as the coordinate rises, provided that the range was not inverted.
    #[inline(always)]
    pub fn of(self, coordinate: f32) -> usize {
        let step = maths::min(maths::max((coordinate - self.low) * self.scale, 0.0), self.last);
        ((step + Self::WHOLE as f32).to_bits() % Self::WHOLE) as usize
    }
}

/// The cuts across one axis.
#[derive(Default)]
pub(super) struct Axis {
    /// Where each slab ends and the next begins. The last is NaN, which no coordinate reaches.
    pub ends: Vec<f32>,
    /// What the next slab adds to a strip's number.
    pub stride: u32,
    /// Where all but the outermost boxes start.
    bulk: [f32; 2],
    steps: Steps,
    /// The lowest slab that reaches into each step.
    slabs: Vec<u16>,
    /// The sample's lowest corners, sorted.
    starts: Vec<f32>,
}

impl Axis {
    /// Finds the slab that holds a coordinate, and where that ends.
    #[inline(always)]
    pub fn slabs(&self) -> impl Fn(f32) -> (usize, f32) {
        let (steps, slabs, ends) = (self.steps, &self.slabs[..], &self.ends[..]);
        #[inline(always)]
        move |coordinate| {
            let mut slab = slabs[steps.of(coordinate)] as usize;
            while coordinate >= ends[slab] {
                slab += 1;
            }
            (slab, ends[slab])
        }
    }

    /// The share of all boxes that start within an average box, along this axis.
    fn crowding(&mut self, sample: impl Iterator<Item = (f32, f32)> + Clone) -> f32 {
        self.starts.clear();
        self.starts.extend(sample.clone().map(|(min, _)| min));
        self.starts.sort_unstable_by(f32::total_cmp);
        let count = self.starts.len();
        // The boxes' ranks by start sum to a known number, so only their ends need looking up. Ties
        // count as they would in a sweep: once for each two boxes.
        let ends = sample.map(|(_, max)| self.starts.partition_point(|&start| start <= max));
        let inside = ends.sum::<usize>() - count * (count + 1) / 2;
        (inside as f32 + 0.5) / (count * count).max(1) as f32
    }

    /// Cuts at quantiles, but only where `is_worth` a slab of that many of the sample's boxes.
    fn cut(&mut self, slabs: usize, is_worth: impl Fn(f32, usize) -> bool) {
        let count = self.starts.len();
        emptied(&mut self.ends, slabs);
        let mut last = 0;
        for rank in (1..slabs).map(|slab| slab * count / slabs) {
            let end = self.starts[rank];
            if self.ends.last() != Some(&end) && is_worth(end, rank - last) {
                self.ends.push(end);
                last = rank;
            }
        }

        let quantile = |rank: usize| self.starts.get(rank).copied().unwrap_or(0.0);
        let (low, high) = (quantile(count / 32), quantile((count - count / 32).saturating_sub(1)));
        let margin = (high - low) / 16.0;
        self.bulk = [low - margin, high + margin];

        let steps = (self.ends.len() * STEPS_PER_CUT).max(1);
        self.steps = Steps::new(self.bulk, steps);
        emptied(&mut self.slabs, steps);
        for (slab, &end) in self.ends.iter().enumerate() {
            self.slabs.resize(self.steps.of(end) + 1, slab as u16);
        }
        self.slabs.resize(steps, self.ends.len() as u16);
        self.ends.push(f32::NAN);
    }
}

pub(super) struct Grid<const D: usize> {
    pub axes: [Axis; D],
    /// The sweep axis, then the others.
    pub order: [usize; D],
    sample: Vec<Proxy<D>>,
}

impl<const D: usize> Default for Grid<D> {
    fn default() -> Self {
        Self { axes: std::array::from_fn(|_| Axis::default()), order: [0; D], sample: Vec::new() }
    }
}

impl<const D: usize> Grid<D> {
    pub fn fit(&mut self, boxes: &[impl Bounded<D>]) {
        let _zone = probe::zone("Sweep::cut");
        self.take_sample(boxes);
        let crowding: [f32; D] = std::array::from_fn(|axis| {
            self.axes[axis]
                .crowding(self.sample.iter().map(|proxy| (proxy.min[axis], proxy.max[axis])))
        });
        self.order = std::array::from_fn(|axis| axis);
        self.order.sort_unstable_by_key(|&axis| (crowding[axis].to_bits(), axis));

        let (count, along) = (boxes.len() as f32, self.order[0]);
        let most_slabs = (self.sample.len() / 4).max(1) as f32;
        let limit =
            |axis: usize, width: f32| (1.0 / (crowding[axis] * width)).clamp(1.0, most_slabs);
        let mut slabs = [1.0; D];
        // The most crowded axis goes first, and leaves the cuts that it cannot take to the next.
        let mut wanted = (count * crowding[along] / FEW_CANDIDATES).min(count / FEW_BOXES);
        for (left, &axis) in self.order.iter().enumerate().skip(1).rev() {
            let share = if left == 2 { wanted.sqrt() } else { wanted };
            slabs[axis] = share.clamp(1.0, limit(axis, STRIP_WIDTH)).floor();
            wanted /= slabs[axis];
        }
        let lengths = count / slabs.iter().product::<f32>() / STRIP_BOXES;
        slabs[along] = lengths.min(limit(along, 8.0 * STRIP_WIDTH)).max(1.0);

        // Heaps and crossing lines make every axis look crowded, though most of each could be cut.
        let strips = slabs.iter().product::<f32>();
        let is_uneven = strips < FEW_STRIPS && count * crowding[along] > FEW_BOXES * strips;
        if is_uneven {
            slabs = [(count / FEW_BOXES).sqrt().min(most_slabs).min(UNEVEN_SLABS); D];
        }
        let mut stride = 1;
        for (number, (axis, slabs)) in self.axes.iter_mut().zip(slabs).enumerate() {
            let across = |end: f32| {
                self.sample
                    .iter()
                    .filter(|proxy| proxy.min[number] < end && end <= proxy.max[number])
                    .count()
            };
            axis.cut((slabs as usize).max(1), |end, boxes| {
                !is_uneven || boxes as f32 >= across(end) as f32 * STRIP_WIDTH
            });
            axis.stride = stride;
            stride *= axis.ends.len() as u32;
        }
    }

    /// One box at random from each of some equal runs, so that no pattern in their order shows.
    fn take_sample(&mut self, boxes: &[impl Bounded<D>]) {
        let mut random = Random::new(0);
        let runs = boxes.chunks((boxes.len() / (3 * boxes.len().isqrt() / 2).max(1)).max(8));
        self.sample.clear();
        self.sample
            .extend(runs.map(|run| run[random.below(run.len())].proxy()).filter(Proxy::is_valid));
    }

    pub fn strips(&self) -> usize {
        self.axes.iter().map(|axis| axis.ends.len()).product()
    }

    /// The stretch of the sweep axis in which most of a strip's boxes start.
    pub fn stretch(&self, strip: usize) -> [f32; 2] {
        let Axis { ends, stride, bulk, .. } = &self.axes[self.order[0]];
        let slab = strip / *stride as usize % ends.len();
        let low = if slab == 0 { bulk[0] } else { ends[slab - 1] };
        [low, if slab + 1 == ends.len() { bulk[1] } else { ends[slab] }]
    }
}
