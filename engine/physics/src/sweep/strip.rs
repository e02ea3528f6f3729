//! Sweeps one strip, eight boxes at a time.
//!
//! Eight neighbours are tested against the eight that lie one further on, then two further on, and
//! so on until none can reach a later box. That is one unpredictable branch for eight boxes, where
//! testing each box against eight others has one for every box.

use linefill_base::lanes::{F32x8, LANES, Simd, U32x8};
use linefill_base::probe::{self, read, write};
use linefill_base::{dispatch, maths};

use super::bins::{Bins, Entry, INDEX, pair};
use super::crowded::Crowded;
use super::grid::Grid;
use super::meter::Meter;
use super::order::Order;
use super::{Pair, Run, traced};
use crate::LayerMatrix;
use crate::buffers::{emptied, first, make_room};

/// The results of this many tests of eight against eight wait to be turned into pairs.
const TESTS: usize = 512;

/// Where the two eights of each test start, and the lanes in which it found a pair.
struct Tests {
    starts: [[u32; 2]; TESTS],
    lanes: [u8; TESTS],
}

/// One thread's buffers.
#[derive(Default)]
pub(super) struct Strip<const D: usize> {
    entries: Vec<Entry<D>>,
    order: Order,
    bounds: Vec<f32>,
    words: Vec<u32>,
    crowded: Option<Box<Crowded<D>>>,
}

/// A strip's boxes in order, a column for each number. Each ends in padding that overlaps nothing.
struct Columns<'a, const D: usize, const LAYERED: bool> {
    /// The lowest start on the sweep axis of this box and all later.
    lowest: &'a [f32],
    /// The sweep axis is first.
    min: [&'a [f32]; D],
    max: [&'a [f32]; D],
    tags: &'a [u32],
    /// A bit for the box's layer. This and the next are left unset if all layers collide.
    layer: &'a [u32],
    /// A bit for each layer that the box collides with.
    meets: &'a [u32],
}

impl<const D: usize> Strip<D> {
    /// Makes room for a strip of this many boxes.
    pub fn reserve(&mut self, count: usize) {
        make_room(&mut self.entries, count);
        self.order.reserve(count);
        make_room(&mut self.bounds, (2 * D + 1) * (count + 2 * LANES));
        make_room(&mut self.words, 3 * (count + 2 * LANES));
    }

    /// Adds the pairs that a strip owns.
    pub fn sweep(
        &mut self,
        run: Run,
        grid: &Grid<D>,
        strip: usize,
        chunks: &[Bins<D>],
        pairs: &mut Vec<Pair>,
    ) {
        let pieces = chunks.iter().map(|bins| bins.strip(strip));
        emptied(&mut self.entries, pieces.clone().map(<[_]>::len).sum());
        pieces.clone().for_each(|piece| self.entries.extend_from_slice(piece));
        probe::trace(|trace| {
            pieces.fold(0, |start, piece| {
                trace.walk(&[read(piece), write(&self.entries).items(start..start + piece.len())]);
                start + piece.len()
            });
        });
        let (entries, along) = (&self.entries[..], grid.order[0]);
        if entries.len() < 2 || run.budget.is_spent() {
            return;
        }
        let candidates =
            dispatch!(run.tier, _simd => self.order.count(entries, along, grid.stretch(strip)));
        if Crowded::search(&mut self.crowded, run, entries, candidates, pairs) {
            return;
        }
        let order = self.order.of(entries, along);
        let (buffers, known) = ((&mut self.bounds, &mut self.words), pairs.len());
        let meter = &mut run.budget.meter(known);
        if *run.layers == LayerMatrix::ALL {
            dispatch!(run.tier, simd => Columns::<D, false>::new(entries, order, grid.order, run.layers, buffers).scan(simd, pairs, meter));
        } else {
            dispatch!(run.tier, simd => Columns::<D, true>::new(entries, order, grid.order, run.layers, buffers).scan(simd, pairs, meter));
        }
        meter.count_to(pairs.len());
        probe::trace(|trace| {
            let padded = order.len() + 2 * LANES;
            let words = if *run.layers == LayerMatrix::ALL { 1 } else { 3 };
            let columns = |bounds: probe::Reach, count, all_words: probe::Reach| {
                let column =
                    |all: probe::Reach, at: usize| all.items(at * padded..(at + 1) * padded);
                let bounds = (0..count).map(|at| column(bounds, at));
                Vec::from_iter(bounds.chain((0..words).map(|at| column(all_words, at))))
            };
            let (bounds, all_words) = (&self.bounds[..], &self.words[..]);
            let targets = columns(write(bounds), 2 * D, write(all_words));
            traced::gather(trace, order, |position| position, entries, &targets);
            trace.touch(write(bounds).items(2 * D * padded..(2 * D + 1) * padded));
            let mut scanned = columns(read(bounds), 2 * D + 1, read(all_words));
            scanned.push(write(pairs).items(known..pairs.len()));
            trace.walk(&scanned);
        });
    }
}

impl<'a, const D: usize, const LAYERED: bool> Columns<'a, D, LAYERED> {
    #[inline(always)]
    fn new(
        entries: &[Entry<D>],
        order: &[u32],
        axes: [usize; D],
        matrix: &LayerMatrix,
        (bounds, words): (&'a mut Vec<f32>, &'a mut Vec<u32>),
    ) -> Self {
        let (count, padded) = (order.len(), order.len() + 2 * LANES);
        let mut bounds = first(bounds, (2 * D + 1) * padded).chunks_exact_mut(padded);
        let mut column = |_| {
            let column = &mut bounds.next().expect("two columns for each axis, and one")[..padded];
            column[count..].fill(f32::NAN);
            column
        };
        let (min, max): ([_; D], [_; D]) =
            (std::array::from_fn(&mut column), std::array::from_fn(&mut column));
        let (lowest, (tags, layers)) = (column(0), first(words, 3 * padded).split_at_mut(padded));
        let (layer, meets) = layers.split_at_mut(padded);
        for (row, &position) in order.iter().enumerate() {
            let entry = entries[position as usize];
            for axis in 0..D {
                (min[axis][row], max[axis][row]) = (entry.min[axis], entry.max[axis]);
            }
            tags[row] = entry.tag;
            if LAYERED {
                (layer[row], meets[row]) = (entry.layer.bit(), matrix.row(entry.layer));
            }
        }
        let mut so_far = f32::INFINITY;
        for (lowest, &start) in lowest[..count].iter_mut().zip(&min[axes[0]][..count]).rev() {
            so_far = maths::min(so_far, start);
            *lowest = so_far;
        }
        let (min, max) = (min.map(|column| &*column), max.map(|column| &*column));
        Self {
            lowest,
            min: axes.map(|axis| min[axis]),
            max: axes.map(|axis| max[axis]),
            tags,
            layer,
            meets,
        }
    }

    /// Adds every two boxes that overlap, whose layers collide, and that the strip owns.
    #[inline(always)]
    fn scan<S: Simd>(&self, simd: S, pairs: &mut Vec<Pair>, meter: &mut Meter) {
        // With one length for every column, one bounds check serves them all.
        let (padded, mut mins, mut maxes) = (self.tags.len(), self.min, self.max);
        for axis in 0..D {
            (mins[axis], maxes[axis]) = (&mins[axis][..padded], &maxes[axis][..padded]);
        }
        let (lowest, layer) = (&self.lowest[..padded], &self.layer[..padded]);
        let (mut tests, mut waiting) = (Tests { starts: [[0; 2]; TESTS], lanes: [0; TESTS] }, 0);
        for first in (0..padded - 2 * LANES).step_by(LANES) {
            let (mut min, mut max) = ([F32x8::splat(simd, 0.0); D], [F32x8::splat(simd, 0.0); D]);
            for axis in 0..D {
                min[axis] = F32x8::new(simd, eight(mins[axis], first));
                max[axis] = F32x8::new(simd, eight(maxes[axis], first));
            }
            let meets = U32x8::new(simd, eight(self.meets, first));
            let late = U32x8::new(simd, eight(self.tags, first)) & !INDEX;
            for second in first + 1..padded - LANES {
                if !max[0].ge(F32x8::new(simd, eight(lowest, second))).any() {
                    break;
                }
                let mut hit = (late & U32x8::new(simd, eight(self.tags, second))).eq(0);
                for axis in 0..D {
                    hit &= max[axis].ge(F32x8::new(simd, eight(mins[axis], second)));
                    hit &= min[axis].le(F32x8::new(simd, eight(maxes[axis], second)));
                }
                if LAYERED {
                    hit &= !(meets & U32x8::new(simd, eight(layer, second))).eq(0);
                }
                // Misses are noted too, so that no store's address waits for a test.
                tests.starts[waiting % TESTS] = [first as u32, second as u32];
                tests.lanes[waiting % TESTS] = hit.bits();
                waiting += 1;
                if waiting == TESTS {
                    tests.flush(std::mem::take(&mut waiting), self.tags, pairs);
                    if meter.stops_at(pairs.len()) {
                        return;
                    }
                }
            }
        }
        tests.flush(waiting, self.tags, pairs);
    }
}

#[inline(always)]
fn eight<T: Copy>(column: &[T], start: usize) -> [T; LANES] {
    column[start..start + LANES].try_into().expect("eight values")
}

impl Tests {
    /// Adds the pairs of the first `count`. Eight tests make one word, and so one unpredictable branch.
    #[inline(always)]
    fn flush(&mut self, count: usize, tags: &[u32], pairs: &mut Vec<Pair>) {
        let end = count.next_multiple_of(8);
        self.lanes[count..end].fill(0);
        for (&lanes, starts) in
            self.lanes[..end].as_chunks().0.iter().zip(self.starts.as_chunks::<8>().0)
        {
            let mut hits = u64::from_le_bytes(lanes);
            while hits != 0 {
                let bit = hits.trailing_zeros() as usize;
                let [first, second] = starts[bit / LANES];
                pairs.push(pair(
                    tags[first as usize + bit % LANES],
                    tags[second as usize + bit % LANES],
                ));
                hits &= hits - 1;
            }
        }
    }
}
