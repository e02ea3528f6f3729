//! Orders translucent sprites from back to front.
//!
//! A radix sort moves eight-byte entries, depth over index, rather than the instances. A digit that
//! all depths share, as the layer's often is, costs no pass.

use linefill_base::AlignedVec;

const DIGIT_BITS: usize = 10;
const BUCKETS: usize = 1 << DIGIT_BITS;
/// Below this, clearing the counters costs more than comparing.
const FEW: usize = 256;

#[derive(Default)]
pub(super) struct Sorter {
    entries: AlignedVec<u64>,
    spare: AlignedVec<u64>,
}

impl Sorter {
    /// The indices of 30-bit `depths`, lowest depth first, and equal ones in their given order.
    pub fn sort(
        &mut self,
        depths: impl ExactSizeIterator<Item = u32>,
    ) -> impl Iterator<Item = usize> + Clone {
        self.entries.reuse(depths.len());
        self.spare.reuse(depths.len());
        for ((entry, depth), index) in self.entries.iter_mut().zip(depths).zip(0..) {
            *entry = u64::from(depth) << 32 | index;
        }
        if self.entries.len() < FEW {
            self.entries.sort_unstable();
        } else {
            self.radix();
        }
        self.entries.iter().map(|&entry| entry as u32 as usize)
    }

    fn radix(&mut self) {
        let digit =
            |entry: u64, pass: usize| (entry >> (32 + pass * DIGIT_BITS)) as usize % BUCKETS;
        let mut counts = [[0u32; BUCKETS]; 3];
        for &entry in self.entries.iter() {
            for (pass, counts) in counts.iter_mut().enumerate() {
                counts[digit(entry, pass)] += 1;
            }
        }
        for (pass, next) in counts.iter_mut().enumerate() {
            if next[digit(self.entries[0], pass)] as usize == self.entries.len() {
                continue;
            }
            next.iter_mut().fold(0, |start, slot| start + std::mem::replace(slot, start));
            let spare = &mut *self.spare;
            for &entry in self.entries.iter() {
                let slot = &mut next[digit(entry, pass)];
                spare[*slot as usize] = entry;
                *slot += 1;
            }
            std::mem::swap(&mut self.entries, &mut self.spare);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn equals_the_standard_stable_sort(
            depths in prop::collection::vec(any::<u32>(), 0..4 * FEW),
            mask in prop::sample::select(vec![0x3fff_ffff, 0x3ff0_000f, 0xc00, 0]),
        ) {
            let mut expected: Vec<usize> = (0..depths.len()).collect();
            expected.sort_by_key(|&index| depths[index] & mask);
            let mut sorter = Sorter::default();
            let sorted: Vec<_> = sorter.sort(depths.iter().map(|depth| depth & mask)).collect();
            prop_assert_eq!(sorted, expected);
        }
    }
}
