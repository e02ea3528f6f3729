//! Orders translucent sprites from back to front, by a radix sort that crosses memory only twice.
//!
//! Each sprite goes straight to the bucket of its key's high digit, which for entities' indices
//! holds at most 4,096 and fits the cache. Then each bucket in turn is counted into the order of the
//! low digit and dealt out by layer, which is the last digit, to its final place in the frame.

use std::ops::Range;

use linefill_base::lanes::{LANES, Simd, U32x8};
use linefill_base::probe::{self, read, write};
use linefill_base::scatter::{in_steps, take};
use linefill_base::{Tier, dispatch, stream};

use super::instance::{Block, Instance, LAYERS};

/// The values of a key's low digit.
const KEYS: usize = 1 << 12;
/// Below this, clearing the counters costs more than comparing.
const FEW: usize = 128;
/// A bucket asks for its memory this many instances ahead. There are too many of them for the
/// CPU to follow by itself.
const AHEAD: usize = 5;

/// Rows that lie in order and share a texture array.
pub(super) type Piece = (Range<usize>, usize);

#[derive(PartialEq)]
pub(super) struct Sorter {
    buckets: Vec<Vec<Instance>>,
    layer_counts: [u32; LAYERS],
    order: Vec<u32>,
    /// For each layer, the block that is being filled.
    staged: Box<[Block; LAYERS]>,
}

impl Default for Sorter {
    fn default() -> Self {
        let staged = Box::new([Block::default(); LAYERS]);
        Self { buckets: Vec::new(), layer_counts: [0; LAYERS], order: Vec::new(), staged }
    }
}

impl Sorter {
    pub fn clear(&mut self) {
        self.buckets.iter_mut().for_each(Vec::clear);
        self.layer_counts.fill(0);
    }

    #[inline(always)]
    pub fn push(&mut self, instance: Instance) {
        self.push_to(instance.key() / KEYS, instance);
    }

    /// Adds the lanes of a block whose bits are set.
    #[inline(always)]
    pub fn push_lanes(&mut self, block: &Block, mut lanes: u8) {
        if lanes == u8::MAX {
            let bucket = |&lane: &usize| (Instance::in_lane(block, lane).key() / KEYS, lane);
            return in_steps(
                &[0, 1, 2, 3, 4, 5, 6, 7],
                bucket,
                |both| both,
                #[inline(always)]
                |(number, lane)| {
                    self.push_to(number, Instance::in_lane(block, lane % LANES));
                },
            );
        }
        while lanes != 0 {
            self.push(Instance::in_lane(block, lanes.trailing_zeros() as usize % LANES));
            lanes &= lanes - 1;
        }
    }

    #[inline(always)]
    fn push_to(&mut self, number: usize, instance: Instance) {
        if number >= self.buckets.len() {
            self.buckets.resize_with(number + 1, || Vec::with_capacity(FEW));
        }
        let bucket = &mut self.buckets[number];
        stream::prefetch(bucket, bucket.len() + AHEAD);
        bucket.push(instance);
        self.layer_counts[instance.layer()] += 1;
    }

    pub fn len(&self) -> usize {
        self.layer_counts.iter().map(|&count| count as usize).sum()
    }

    /// How many blocks the sorted sprites take. Each layer starts one.
    pub fn blocks(&self) -> usize {
        self.layer_counts.iter().map(|&count| (count as usize).div_ceil(LANES)).sum()
    }

    /// Writes them by layer, then key, then the order in which they came, and lists their rows.
    pub fn write(
        &mut self,
        tier: Tier,
        (out, far): (&mut [Block], bool),
        array_of: Option<impl Fn(&Instance) -> usize>,
        pieces: &mut Vec<Piece>,
    ) {
        let _zone = probe::zone("sprites::sort");
        probe::trace(|trace| self.describe(trace, probe::stream(out, far)));
        let Self { buckets, layer_counts, order, staged } = self;
        // Each layer's next row, and the first row and the array of the piece that it is adding to.
        let (mut next, mut open, mut row) = ([0; LAYERS], [(0, 0); LAYERS], 0);
        for (layer, &count) in layer_counts.iter().enumerate() {
            (next[layer], open[layer].0) = (row as u32, row);
            row += (count as usize).next_multiple_of(LANES);
        }
        dispatch!(tier, simd => stream::write(simd, out, far, #[inline(always)] |out| {
            for (number, bucket) in buckets.iter().enumerate() {
                let following = buckets.get(number + 1).map_or(&[][..], Vec::as_slice);
                let mut ahead = 0;
                in_steps(
                    by_low_digit(bucket, order),
                    #[inline(always)]
                    |&index| (&bucket[index as usize], bucket[index as usize].layer()),
                    #[inline(always)]
                    |(instance, layer)| (instance, layer, take(&mut next[layer]) as usize),
                    #[inline(always)]
                    |(instance, layer, row)| {
                        stream::prefetch(following, take(&mut ahead) as usize);
                        if let Some(array_of) = &array_of && array_of(instance) != open[layer].1 {
                            let (start, array) = std::mem::replace(&mut open[layer], (row, array_of(instance)));
                            pieces.push((start..row, array));
                        }
                        instance.put_in(&mut staged[layer], row % LANES);
                        if row % LANES == LANES - 1 {
                            out.put(row / LANES, loaded(simd, &staged[layer]));
                        }
                    },
                );
            }
            for ((row, (start, array)), block) in next.map(|row| row as usize).into_iter().zip(open).zip(&mut **staged) {
                if row % LANES > 0 {
                    block.iter_mut().for_each(|words| words[row % LANES..].fill(0));
                    out.put(row / LANES, loaded(simd, block));
                }
                pieces.extend((start < row).then_some((start..row, array)));
            }
        }));
        pieces.sort_unstable_by_key(|(rows, _)| rows.start);
    }

    /// Filling the buckets is put down to the sort too, since sprites reach them one at a time.
    fn describe(&mut self, trace: &mut probe::Trace, out: probe::Reach) {
        self.buckets.iter().for_each(|bucket| _ = trace.touch(write(bucket)));
        let mut row = 0;
        for bucket in &self.buckets {
            let order = by_low_digit(bucket, &mut self.order);
            trace.touch(read(bucket)).walk(&[read(bucket), write(order)]);
            for (at, &index) in order.iter().enumerate() {
                trace.touch(read(order).at(at)).touch(read(bucket).at(index as usize));
                row += 1;
                if row % LANES == 0 {
                    trace.touch(out.at(row / LANES - 1));
                }
            }
        }
    }
}

#[inline(always)]
fn loaded<S: Simd>(simd: S, block: &Block) -> [U32x8<S>; 6] {
    let mut words = [U32x8::splat(simd, 0); 6];
    for (words, &stored) in words.iter_mut().zip(block) {
        *words = U32x8::new(simd, stored);
    }
    words
}

/// A bucket's indices by key, and equal ones in their given order.
fn by_low_digit<'a>(bucket: &[Instance], order: &'a mut Vec<u32>) -> &'a [u32] {
    order.resize(order.len().max(bucket.len()).max(KEYS), 0);
    let (order, digit) = (&mut order[..bucket.len()], |instance: &Instance| instance.key() % KEYS);
    if bucket.len() < FEW {
        for ((entry, instance), index) in order.iter_mut().zip(bucket).zip(0..) {
            *entry = (digit(instance) * FEW + index) as u32;
        }
        order.sort_unstable();
        order.iter_mut().for_each(|entry| *entry %= FEW as u32);
        return order;
    }
    let mut next = [0u32; KEYS];
    in_steps(bucket, digit, |digit| next[digit] += 1, |()| {});
    next.iter_mut().fold(0, |start, slot| start + std::mem::replace(slot, start));
    let mut index = 0;
    in_steps(
        bucket,
        digit,
        |digit| take(&mut next[digit]),
        |slot| order[slot as usize] = take(&mut index),
    );
    order
}

#[cfg(test)]
mod tests {
    use linefill_base::AlignedVec;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(48))]
        #[test]
        fn equals_the_standard_stable_sort(
            orders in prop::collection::vec(any::<u32>(), 18..8 * FEW),
            mask in prop::sample::select(vec![!0, 0x3f80_100f, 0xc080_1fff, 0xc00, 0]),
            far: bool,
        ) {
            let array_of = |instance: &Instance| instance.0[0] as usize / 3 % 2;
            let mut sorter = Sorter::default();
            for (count, tier) in (0..=17).chain([orders.len()]).flat_map(|count| Tier::available().map(move |tier| (count, tier))) {
                let instance = |(order, at)| Instance([at, 1, 2, 3, 4, order & mask]);
                let mut expected: Vec<_> = orders[..count].iter().zip(0..).map(instance).collect();
                sorter.clear();
                expected.iter().for_each(|&instance| sorter.push(instance));
                expected.sort_by_key(|instance| instance.0[5] << 2);
                let (mut out, mut pieces) = (AlignedVec::zeroed(sorter.blocks()), Vec::new());
                sorter.write(tier, (&mut out, far), Some(array_of), &mut pieces);
                let rows = pieces.into_iter().flat_map(|(rows, array)| rows.map(move |row| (row, array)));
                let got = rows.map(|(row, array)| (Instance::in_lane(&out[row / 8], row % 8), array));
                prop_assert!(got.eq(expected.iter().map(|instance| (*instance, array_of(instance)))));
            }
        }
    }
}
