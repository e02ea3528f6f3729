//! Sweeps one strip, eight boxes at a time.
//!
//! Eight neighbours are tested against the eight that lie one further on, then two further on, and
//! so on until none can reach a later box. That is one unpredictable branch for eight boxes, where
//! testing each box against eight others has one for every box.

use linefill_base::lanes::{F32x8, LANES, Simd, U32x8};
use linefill_base::{Tier, dispatch, maths};

use super::Pair;
use super::bins::{Bins, Entry, INDEX};
use super::grid::Grid;
use super::order::Order;
use crate::LayerMatrix;
use crate::buffers::{emptied, first, make_room};

/// Hits wait in a list of this many before they are turned into pairs.
const HITS: usize = 256;

/// The `lanes` in which the eight boxes from `first` may overlap the eight from `second`.
#[derive(Clone, Copy, Default)]
struct Hit {
    first: u32,
    second: u32,
    lanes: u8,
}

/// One task's buffers, and the pairs of the strips that it has swept.
#[derive(Default)]
pub(super) struct Strip<const D: usize> {
    pub pairs: Vec<Pair>,
    entries: Vec<Entry<D>>,
    order: Order,
    bounds: Vec<f32>,
    layers: Vec<u32>,
    hits: Vec<Hit>,
    found: Vec<Pair>,
}

/// A strip's boxes in order, a column for each number. Each ends in padding that overlaps nothing.
struct Columns<'a, const D: usize> {
    /// The sweep axis is first. There, each value is the lowest start of this box and all later.
    min: [&'a [f32]; D],
    max: [&'a [f32]; D],
    /// A bit for the box's layer.
    layer: &'a [u32],
    /// A bit for each layer that the box collides with.
    meets: &'a [u32],
}

impl<const D: usize> Strip<D> {
    /// Makes room for a strip of this many boxes.
    pub fn reserve(&mut self, count: usize) {
        make_room(&mut self.entries, count);
        self.order.reserve(count);
        make_room(&mut self.bounds, 2 * D * (count + 2 * LANES));
        make_room(&mut self.layers, 2 * (count + 2 * LANES));
    }

    /// Adds the pairs that a strip owns.
    pub fn sweep(
        &mut self,
        tier: Tier,
        grid: &Grid<D>,
        strip: usize,
        chunks: &[Bins<D>],
        matrix: &LayerMatrix,
    ) {
        let pieces = chunks.iter().map(|bins| bins.strip(strip));
        emptied(&mut self.entries, pieces.clone().map(<[_]>::len).sum());
        pieces.for_each(|piece| self.entries.extend_from_slice(piece));
        let (entries, along) = (&self.entries[..], grid.order[0]);
        if entries.len() < 2 {
            return;
        }
        dispatch!(tier, simd => {
            let order = self.order.of(entries, along, grid.stretch(strip));
            let columns = Columns::new(entries, order, grid.order, matrix, (&mut self.bounds, &mut self.layers));
            let found = first(&mut self.found, HITS * LANES);
            columns.scan(simd, order.len(), first(&mut self.hits, HITS), |hits| {
                let count = confirm(hits, entries, order, along, found);
                self.pairs.extend_from_slice(&found[..count]);
            });
        });
    }
}

impl<'a, const D: usize> Columns<'a, D> {
    #[inline(always)]
    fn new(
        entries: &[Entry<D>],
        order: &[u32],
        axes: [usize; D],
        matrix: &LayerMatrix,
        (bounds, layers): (&'a mut Vec<f32>, &'a mut Vec<u32>),
    ) -> Self {
        let (count, padded) = (order.len(), order.len() + 2 * LANES);
        let mut bounds = first(bounds, 2 * D * padded).chunks_exact_mut(padded);
        let mut column = |_| {
            let column = &mut bounds.next().expect("two columns for each axis")[..padded];
            column[count..].fill(f32::NAN);
            column
        };
        let (min, max): ([_; D], [_; D]) =
            (std::array::from_fn(&mut column), std::array::from_fn(column));
        let (layer, meets) = first(layers, 2 * padded).split_at_mut(padded);
        for (row, &position) in order.iter().enumerate() {
            let entry = &entries[position as usize];
            for axis in 0..D {
                (min[axis][row], max[axis][row]) = (entry.min[axis], entry.max[axis]);
            }
            (layer[row], meets[row]) = (entry.layer.bit(), matrix.row(entry.layer));
        }
        let mut lowest = f32::INFINITY;
        for start in min[axes[0]][..count].iter_mut().rev() {
            lowest = maths::min(*start, lowest);
            *start = lowest;
        }
        let (min, max) = (min.map(|column| &*column), max.map(|column| &*column));
        Self {
            min: axes.map(|axis| &min[axis][..padded]),
            max: axes.map(|axis| &max[axis][..padded]),
            layer,
            meets,
        }
    }

    /// Hands `flush` every two boxes that overlap across the strip, whose layers collide, and that
    /// are near enough in the order to overlap along it.
    #[inline(always)]
    fn scan<S: Simd>(
        &self,
        simd: S,
        count: usize,
        hits: &mut [Hit],
        mut flush: impl FnMut(&[Hit]),
    ) {
        // With one length for every column, one bounds check serves them all.
        let padded = self.layer.len();
        let (mins, maxes) =
            (self.min.map(|min| &min[..padded]), self.max.map(|max| &max[..padded]));
        let (hits, mut waiting) = (&mut hits[..HITS], 0);
        for first in (0..count).step_by(LANES) {
            let (mut min, mut max) = ([F32x8::splat(simd, 0.0); D], [F32x8::splat(simd, 0.0); D]);
            for axis in 0..D {
                min[axis] = F32x8::new(simd, eight(mins[axis], first));
                max[axis] = F32x8::new(simd, eight(maxes[axis], first));
            }
            let meets = U32x8::new(simd, eight(self.meets, first));
            for second in first + 1..padded.saturating_sub(LANES) {
                let mut hit = max[0].ge(F32x8::new(simd, eight(mins[0], second)));
                if !hit.any() {
                    break;
                }
                for axis in 1..D {
                    hit &= max[axis].ge(F32x8::new(simd, eight(mins[axis], second)));
                    hit &= min[axis].le(F32x8::new(simd, eight(maxes[axis], second)));
                }
                hit &= !(meets & U32x8::new(simd, eight(self.layer, second))).eq(0);
                let lanes = hit.bits();
                hits[waiting % HITS] = Hit { first: first as u32, second: second as u32, lanes };
                waiting += usize::from(lanes != 0);
                if waiting == HITS {
                    flush(hits);
                    waiting = 0;
                }
            }
        }
        flush(&hits[..waiting]);
    }
}

#[inline(always)]
fn eight<T: Copy>(column: &[T], start: usize) -> [T; LANES] {
    column[start..start + LANES].try_into().expect("eight values")
}

/// Writes the hits that do overlap on the sweep axis, and that this strip owns. Returns how many.
#[inline(never)]
fn confirm<const D: usize>(
    hits: &[Hit],
    entries: &[Entry<D>],
    order: &[u32],
    along: usize,
    found: &mut [Pair],
) -> usize {
    let mut count = 0;
    for hit in hits {
        let mut lanes = hit.lanes;
        while lanes != 0 {
            let entry =
                |start: u32| &entries[order[(start + lanes.trailing_zeros()) as usize] as usize];
            let (a, b) = (entry(hit.first), entry(hit.second));
            let overlap = (a.min[along] <= b.max[along]) & (b.min[along] <= a.max[along]);
            let (one, other) = (a.tag & INDEX, b.tag & INDEX);
            found[count] = [one.min(other), one.max(other)];
            count += usize::from(overlap & (a.tag & b.tag <= INDEX));
            lanes &= lanes - 1;
        }
    }
    count
}
