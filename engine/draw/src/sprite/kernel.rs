//! Turns lane columns into sprite instances at the speed of memory.
//!
//! Instances are stored in blocks of eight, as the columns are, so nothing is transposed. Lanes that
//! are translucent or out of sight are squeezed out in the registers, and the rest keep their order.

use linefill_base::lanes::{LANES, Mask8, Simd, U32x8, Words};
use linefill_base::stream::{self, Writer};
use linefill_base::{Tier, dispatch, probe};

use super::columns::SpriteColumns;
use super::instance::Block;
use super::sight::Sight;
use super::sort::Sorter;

/// How far ahead a run that is far larger than the cache asks for its input: about one trip to memory.
const PREFETCH_BLOCKS: usize = 14;

/// For each set of lanes, their numbers in order.
static SQUEEZED: [Words; 256] = {
    let (mut table, mut at) = ([[0; LANES]; 256], 0);
    while at < 256 * LANES {
        let (lanes, lane) = (at / LANES, at % LANES);
        table[lanes][(lanes % (1 << lane)).count_ones() as usize] = lane as u32;
        at += 1;
    }
    table
};

/// What became of a run of sprites.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Written {
    /// How many cut-out ones are at the start of the output. Those that fill its last block have no size.
    pub rows: usize,
    pub any_translucent: bool,
}

/// Writes the cut-out sprites of checked columns that are in sight. If `far`, it goes past the cache.
pub(super) fn write(
    tier: Tier,
    columns: &SpriteColumns,
    sight: &Sight,
    out: &mut [Block],
    far: bool,
) -> Written {
    let written = dispatch!(tier, simd => stream::write(simd, out, far, #[inline(always)] |out| {
        let (keys, _) = columns.keys.as_chunks();
        let body = columns.slice(0..keys.len());
        let mut queue = Queue { waiting: [U32x8::splat(simd, 0); 6], rows: 0 };
        let mut translucent = 0;
        for (block, &keys) in keys.iter().enumerate() {
            if far {
                body.prefetch(block + PREFETCH_BLOCKS);
            }
            translucent |= queue.take(&body, block, (keys, u8::MAX), sight, out);
        }
        if keys.len() < columns.blocks() {
            translucent |= queue.take(columns, keys.len(), columns.keys_of(keys.len()), sight, out);
        }
        Written { rows: queue.finish(out), any_translucent: translucent != 0 }
    }));
    probe::trace(|trace| {
        let out = probe::stream(out, far).items(0..written.rows.div_ceil(LANES));
        trace.walk(&[columns.reads(), vec![out]].concat());
    });
    written
}

/// The instances that do not fill a block yet.
struct Queue<S: Simd> {
    waiting: [U32x8<S>; 6],
    /// How many have come, with those that were written.
    rows: usize,
}

impl<S: Simd> Queue<S> {
    /// Adds a block's `live` lanes, and returns those that are translucent instead.
    #[inline(always)]
    fn take(
        &mut self,
        columns: &SpriteColumns,
        block: usize,
        (keys, live): (Words, u8),
        sight: &Sight,
        out: &mut Writer<S, 6>,
    ) -> u8 {
        let simd = self.waiting[0].simd();
        let translucent = columns.translucent(simd, block).bits();
        if translucent != u8::MAX {
            let (words, seen) = columns.instances(simd, block, keys, sight);
            self.push(words, seen & live & !translucent, out);
        }
        translucent & live
    }

    #[inline(always)]
    fn push(&mut self, mut words: [U32x8<S>; 6], lanes: u8, out: &mut Writer<S, 6>) {
        let (simd, block, waiting) = (words[0].simd(), self.rows / LANES, self.rows % LANES);
        self.rows += lanes.count_ones() as usize;
        match (lanes, waiting) {
            (0, _) => return,
            (u8::MAX, 0) => return out.put(block, words),
            _ => {}
        }
        // The newcomers go after those that wait, and wrap round to the start of the next block.
        let places = U32x8::new(simd, SQUEEZED[255]) - waiting as u32;
        let picks = U32x8::new(simd, SQUEEZED[usize::from(lanes)]).permute(places);
        let earlier = places.cast_signed().lt(0);
        for (words, waiting) in words.iter_mut().zip(&mut self.waiting) {
            *words = words.permute(picks);
            *waiting = earlier.select(*waiting, *words);
        }
        if self.rows / LANES > block {
            out.put(block, std::mem::replace(&mut self.waiting, words));
        }
    }

    #[inline(always)]
    fn finish(mut self, out: &mut Writer<S, 6>) -> usize {
        if !self.rows.is_multiple_of(LANES) {
            let simd = self.waiting[0].simd();
            let live = Mask8::from_bits(simd, (1 << (self.rows % LANES)) - 1);
            for words in &mut self.waiting {
                *words = live.select(*words, U32x8::splat(simd, 0));
            }
            out.put(self.rows / LANES, self.waiting);
        }
        self.rows
    }
}

/// Adds the translucent sprites of checked columns that are in sight, in row order.
pub(super) fn collect_translucent(
    tier: Tier,
    columns: &SpriteColumns,
    sight: &Sight,
    out: &mut Sorter,
) {
    let _zone = probe::zone("sprites::collect_translucent");
    probe::trace(|trace| _ = trace.walk(&columns.reads()));
    dispatch!(tier, simd => for block in 0..columns.blocks() {
        columns.prefetch(block + PREFETCH_BLOCKS);
        let translucent = columns.translucent(simd, block).bits();
        if translucent == 0 {
            continue;
        }
        let (keys, live) = columns.keys_of(block);
        let (words, seen) = columns.instances(simd, block, keys, sight);
        let mut stored = Block::default();
        for (stored, words) in stored.iter_mut().zip(words) {
            *stored = words.to_array();
        }
        out.push_lanes(&stored, translucent & seen & live);
    });
}

#[cfg(test)]
mod tests {
    use glam::{Mat4, Vec2, Vec3};
    use linefill_base::lanes::LaneValue;
    use linefill_base::{AlignedVec, Random};
    use proptest::prelude::*;

    use super::super::instance::{Instance, pack};
    use super::*;
    use crate::{Sprite, View};

    /// The scalar twin of [`write`] and [`collect_translucent`].
    fn one_at_a_time(columns: &SpriteColumns, sight: &Sight) -> [Vec<Instance>; 2] {
        let mut kinds = [Vec::new(), Vec::new()];
        for (row, &key) in columns.keys.iter().enumerate() {
            let (block, lane) = (row / 8, row % 8);
            let point = |[x, y]: [[f32; 8]; 2]| Vec2::new(x[lane], y[lane]);
            let mut position = point(columns.positions[block]);
            if let Some((previous, share)) = columns.previous {
                position = point(previous[block]) + (position - point(previous[block])) * share;
            }
            let angle = columns.angles.map_or(0.0, |angles| angles[block][lane]);
            let mut sprite = Sprite::read(&columns.sprites[block], lane);
            if let Some(scales) = columns.scales {
                sprite = sprite.with_size(sprite.size() * scales[block][lane]);
            }
            if sight.sees(position, sprite.size) {
                kinds[usize::from(sprite.is_translucent())]
                    .push(Instance::new(sprite, position, angle, key));
            }
        }
        kinds
    }

    fn assert_twins(
        seed: u64,
        rows: usize,
        [interpolated, rotated, scaled, mixed, far]: [bool; 5],
    ) {
        let mut random = Random::new(seed);
        let blocks = rows.div_ceil(8) + random.below(2);
        // No side is infinite, and unless they are mixed no sprite is translucent.
        let mask = if mixed { 0xfbff_fbff } else { 0xfbfe_fbff };
        let words: Vec<u32> = (0..blocks * 40).map(|_| random.bits() as u32 & mask).collect();
        let points: Vec<f32> = (0..blocks * 32).map(|_| random.range(-1e4..1e4)).collect();
        let odd = [f32::NAN, f32::INFINITY, -0.0, -1e-9, 1e30];
        let angles: Vec<f32> = (0..blocks * 8)
            .map(|_| *odd.get(random.below(20)).unwrap_or(&random.range(-2e3..2e3)))
            .collect();
        let (positions, previous) = bytemuck::cast_slice(&points).split_at(blocks);
        let columns = SpriteColumns {
            keys: &words[blocks * 24..][..rows],
            positions,
            previous: interpolated.then_some((previous, random.unit())),
            angles: rotated.then_some(bytemuck::cast_slice(&angles)),
            scales: scaled.then_some(bytemuck::cast_slice(&angles)),
            sprites: bytemuck::cast_slice(&words[..blocks * 24]),
        };
        let zoom = Mat4::from_scale(Vec3::splat(1.0 / random.range(1e3..12e3)));
        let sight = Sight::new(&View { sprites_to_clip: zoom, ..View::default() });
        let [cut_out, translucent] = one_at_a_time(&columns, &sight);
        let mut expected = vec![[[7; 8]; 6]; columns.blocks()];
        let untouched = AlignedVec::from(&expected[..]);
        pack(&cut_out, &mut expected[..cut_out.len().div_ceil(8)]);
        let mut twin = Sorter::default();
        translucent.iter().for_each(|&instance| twin.push(instance));
        for tier in Tier::available() {
            let (mut out, mut sorter) = (untouched.clone(), Sorter::default());
            let written = write(tier, &columns, &sight, &mut out, far);
            assert!(written.rows == cut_out.len() && out[..] == expected, "{rows} rows on {tier}");
            if written.any_translucent {
                collect_translucent(tier, &columns, &sight, &mut sorter);
            }
            assert!(sorter == twin, "{rows} rows on {tier}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(64))]
        #[test]
        fn every_tier_equals_the_twin(seed: u64, long in 18..900usize, options: [bool; 5]) {
            for rows in (0..=17).chain([long]) {
                assert_twins(seed, rows, options);
            }
        }
    }

    #[test]
    fn angles_become_fractions_of_a_turn() {
        let turn = |angle| Instance::new(Sprite::default(), Vec2::ZERO, angle, 0).0[4] >> 16;
        let quarter = std::f32::consts::FRAC_PI_2;
        let angles = [0.0, quarter, -quarter, 402.0 * quarter, -1e-9, f32::NAN];
        assert_eq!(angles.map(turn), [0, 16_384, 49_152, 32_768, 0, 0]);
    }
}
