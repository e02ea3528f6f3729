//! Turns lane columns into sprite instances at the speed of memory.
//!
//! Instances are stored in blocks of eight, as the columns are, so nothing is transposed: a block
//! is seven loads, a few masks and six stores. Translucent and unused lanes stay in their block
//! with no size, which keeps every block in its place whatever thread writes it.

use std::ops::Range;

use linefill_base::lanes::{F32x8, LANES, Mask8, Simd, U32x8, Words};
use linefill_base::{Tier, dispatch, stream};

use super::instance::{Block, Instance, KEY, TURN_ROUNDER, TURNS_PER_RADIAN};
use super::value::{IMAGE_HIGH, IMAGE_LOW, LAYER, TRANSLUCENT};
use crate::DrawError;

/// Runs of this many blocks (6 MiB) and more are written past the cache.
const STREAM_BLOCKS: usize = 1 << 15;
/// How far ahead such a run asks for its input: about one trip to memory.
const PREFETCH_BLOCKS: usize = 14;
/// A thread's share is no smaller than this, about 10 µs of work, the price of waking it.
const TASK_BLOCKS: usize = 1 << 11;

/// A run of sprites as columns of blocks of eight rows, the way a table stores lane components.
///
/// Lanes and blocks past the last key may hold anything.
#[derive(Clone, Copy, Debug, Default)]
pub struct SpriteColumns<'a> {
    /// One number for each row that belongs to its sprite, such as its entity's index. Within a
    /// layer the higher key is on top, whatever the order of the rows. The low 23 bits count.
    pub keys: &'a [u32],
    /// The centres: eight x, then eight y.
    pub positions: &'a [[[f32; 8]; 2]],
    /// The centres one tick ago, and how far to go from them to `positions`, from 0 to 1.
    pub previous: Option<(&'a [[[f32; 8]; 2]], f32)>,
    /// Anticlockwise angles in radians, drawn to a 65,536th of a turn.
    pub angles: Option<&'a [[f32; 8]]>,
    /// [`Sprite`](crate::Sprite)s, as their `LaneValue` stores them.
    pub sprites: &'a [[Words; 3]],
}

impl SpriteColumns<'_> {
    pub(super) fn blocks(&self) -> usize {
        self.keys.len().div_ceil(LANES)
    }

    pub(super) fn check(&self) -> Result<(), DrawError> {
        let lengths = [
            ("positions", Some(self.positions.len())),
            ("previous", self.previous.map(|(previous, _)| previous.len())),
            ("angles", self.angles.map(<[_]>::len)),
            ("sprites", Some(self.sprites.len())),
        ];
        for (column, length) in lengths {
            if let Some(blocks) = length.filter(|&blocks| blocks < self.blocks()) {
                return Err(DrawError::ShortColumn { column, blocks, rows: self.keys.len() });
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn slice(&self, blocks: Range<usize>) -> Self {
        let row = |block: usize| (block * LANES).min(self.keys.len());
        Self {
            keys: &self.keys[row(blocks.start)..row(blocks.end)],
            positions: &self.positions[blocks.clone()],
            previous: self.previous.map(|(previous, share)| (&previous[blocks.clone()], share)),
            angles: self.angles.map(|angles| &angles[blocks.clone()]),
            sprites: &self.sprites[blocks],
        }
    }

    #[inline(always)]
    fn prefetch(&self, block: usize) {
        stream::prefetch(self.keys, block * LANES);
        stream::prefetch(self.positions, block);
        stream::prefetch(self.sprites, block);
        if let Some((previous, _)) = self.previous {
            stream::prefetch(previous, block);
        }
        if let Some(angles) = self.angles {
            stream::prefetch(angles, block);
        }
    }

    /// The keys of a block, and a bit for each lane that has one.
    #[inline(always)]
    fn keys_of(&self, block: usize) -> (Words, u8) {
        let (whole, rest) = self.keys.as_chunks();
        if let Some(keys) = whole.get(block) {
            return (*keys, u8::MAX);
        }
        let mut keys = [0; LANES];
        keys[..rest.len()].copy_from_slice(rest);
        (keys, (1 << rest.len()) - 1)
    }

    #[inline(always)]
    fn translucent<S: Simd>(&self, simd: S, block: usize) -> Mask8<S> {
        (U32x8::new(simd, self.sprites[block][2]) & TRANSLUCENT).eq(TRANSLUCENT)
    }

    /// [`Instance::new`] for a block.
    #[inline(always)]
    fn instances<S: Simd>(&self, simd: S, block: usize, keys: Words) -> [U32x8<S>; 6] {
        let [x, y] = self.positions[block];
        let (mut x, mut y) = (F32x8::new(simd, x), F32x8::new(simd, y));
        if let Some((previous, share)) = self.previous {
            let [old_x, old_y] = previous[block];
            let (old_x, old_y) = (F32x8::new(simd, old_x), F32x8::new(simd, old_y));
            (x, y) = (old_x + (x - old_x) * share, old_y + (y - old_y) * share);
        }
        let [size, tint, look] = self.sprites[block];
        let look = U32x8::new(simd, look);
        let mut turn_and_image = look & IMAGE_LOW;
        if let Some(angles) = self.angles {
            let turns = F32x8::new(simd, angles[block]) * TURNS_PER_RADIAN;
            turn_and_image |= ((turns - turns.floor()).max(0.0) + TURN_ROUNDER).to_bits() << 16;
        }
        let order = look & (IMAGE_HIGH | LAYER) | U32x8::new(simd, keys) & KEY;
        let (size, tint) = (U32x8::new(simd, size), U32x8::new(simd, tint));
        [x.to_bits(), y.to_bits(), size, tint, turn_and_image, order]
    }
}

/// Writes the cut-out sprites of checked columns, and returns how many are translucent instead.
pub(super) fn write(tier: Tier, columns: &SpriteColumns, out: &mut [Block]) -> usize {
    write_part(tier, columns, out, out.len() >= STREAM_BLOCKS)
}

/// As [`write()`], on the current rayon pool.
pub(super) fn par_write(tier: Tier, columns: &SpriteColumns, out: &mut [Block]) -> usize {
    // Long parts keep the prefetchers busy; four to a thread still even out a slow one.
    let part = (out.len() / (4 * rayon::current_num_threads())).max(TASK_BLOCKS);
    split(tier, columns, out, part, out.len() >= STREAM_BLOCKS)
}

fn split(tier: Tier, columns: &SpriteColumns, out: &mut [Block], part: usize, far: bool) -> usize {
    if out.len() < 2 * part {
        return write_part(tier, columns, out, far);
    }
    let (middle, end) = (out.len() / 2, out.len());
    let (left, right) = out.split_at_mut(middle);
    let (left, right) = rayon::join(
        || split(tier, &columns.slice(0..middle), left, part, far),
        || split(tier, &columns.slice(middle..end), right, part, far),
    );
    left + right
}

fn write_part(tier: Tier, columns: &SpriteColumns, out: &mut [Block], far: bool) -> usize {
    dispatch!(tier, simd => write_lanes(simd, columns, out, far))
}

#[inline(always)]
fn write_lanes<S: Simd>(simd: S, columns: &SpriteColumns, out: &mut [Block], far: bool) -> usize {
    let (keys, _) = columns.keys.as_chunks();
    let (whole, last) = out.split_at_mut(keys.len());
    let body = columns.slice(0..keys.len());
    let mut counts = U32x8::splat(simd, 0);
    let every = Mask8::from_bits(simd, u8::MAX);
    if far {
        stream::fill(
            simd,
            whole,
            #[inline(always)]
            |block| {
                body.prefetch(block + PREFETCH_BLOCKS);
                cut_outs(&body, block, keys[block], every, &mut counts)
            },
        );
    } else {
        for (block, target) in whole.iter_mut().enumerate() {
            store(cut_outs(&body, block, keys[block], every, &mut counts), target);
        }
    }
    if let Some(target) = last.first_mut() {
        let (last_keys, live) = columns.keys_of(keys.len());
        let live = Mask8::from_bits(simd, live);
        let mut words = cut_outs(columns, keys.len(), last_keys, live, &mut counts);
        for word in &mut words {
            *word = live.select(*word, U32x8::splat(simd, 0));
        }
        store(words, target);
    }
    counts.to_array().iter().sum::<u32>() as usize
}

/// A block in which translucent sprites have no size. Adds the live ones to `counts`.
#[inline(always)]
fn cut_outs<S: Simd>(
    columns: &SpriteColumns,
    block: usize,
    keys: Words,
    live: Mask8<S>,
    counts: &mut U32x8<S>,
) -> [U32x8<S>; 6] {
    let simd = counts.simd();
    let mut words = columns.instances(simd, block, keys);
    let translucent = columns.translucent(simd, block) & live;
    words[2] = translucent.select(U32x8::splat(simd, 0), words[2]);
    *counts = translucent.select(*counts + 1, *counts);
    words
}

#[inline(always)]
fn store<S: Simd>(words: [U32x8<S>; 6], target: &mut Block) {
    for (target, words) in target.iter_mut().zip(words) {
        *target = words.to_array();
    }
}

/// Appends the translucent sprites of checked columns, in row order.
pub(super) fn collect_translucent(tier: Tier, columns: &SpriteColumns, out: &mut Vec<Instance>) {
    dispatch!(tier, simd => for block in 0..columns.blocks() {
        let mut lanes = columns.translucent(simd, block).bits();
        if lanes == 0 {
            continue;
        }
        let (keys, live) = columns.keys_of(block);
        let mut words = Block::default();
        store(columns.instances(simd, block, keys), &mut words);
        lanes &= live;
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize;
            out.push(Instance(std::array::from_fn(|word| words[word][lane])));
            lanes &= lanes - 1;
        }
    });
}

#[cfg(test)]
mod tests {
    use glam::Vec2;
    use linefill_base::lanes::LaneValue;
    use linefill_base::{AlignedVec, Random};
    use proptest::prelude::*;

    use super::super::instance::pack;
    use super::*;
    use crate::Sprite;

    /// The scalar twin of [`write`] and [`collect_translucent`].
    fn one_at_a_time(columns: &SpriteColumns) -> (Vec<Block>, Vec<Instance>) {
        let (mut cut_out, mut translucent) = (Vec::new(), Vec::new());
        for (row, &key) in columns.keys.iter().enumerate() {
            let (block, lane) = (row / 8, row % 8);
            let point = |[x, y]: [[f32; 8]; 2]| Vec2::new(x[lane], y[lane]);
            let mut position = point(columns.positions[block]);
            if let Some((previous, share)) = columns.previous {
                position = point(previous[block]) + (position - point(previous[block])) * share;
            }
            let angle = columns.angles.map_or(0.0, |angles| angles[block][lane]);
            let sprite = Sprite::read(&columns.sprites[block], lane);
            let mut instance = Instance::new(sprite, position, angle, key);
            if sprite.is_translucent() {
                translucent.push(instance);
                instance.0[2] = 0;
            }
            cut_out.push(instance);
        }
        let mut blocks = vec![Block::default(); columns.blocks()];
        pack(cut_out.iter(), &mut blocks);
        (blocks, translucent)
    }

    fn assert_twins(seed: u64, rows: usize, interpolated: bool, rotated: bool) {
        let mut random = Random::new(seed);
        let blocks = rows.div_ceil(8) + random.below(2);
        let words: Vec<u32> = (0..blocks * 40).map(|_| random.bits() as u32).collect();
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
            sprites: bytemuck::cast_slice(&words[..blocks * 24]),
        };
        let (expected, expected_translucent) = one_at_a_time(&columns);
        for tier in Tier::available() {
            for writer in [write, par_write] {
                let mut out = AlignedVec::from(&vec![[[7; 8]; 6]; columns.blocks()][..]);
                assert_eq!(writer(tier, &columns, &mut out), expected_translucent.len());
                assert!(out[..] == expected, "{rows} rows on {tier}");
            }
            let mut translucent = Vec::new();
            collect_translucent(tier, &columns, &mut translucent);
            assert!(translucent == expected_translucent, "{rows} rows on {tier}");
        }
    }

    proptest! {
        #[test]
        fn every_tier_equals_the_twin(seed: u64, long in 18..300usize, options: [bool; 2]) {
            for rows in (0..=17).chain([long]) {
                assert_twins(seed, rows, options[0], options[1]);
            }
        }
    }

    #[test]
    fn runs_that_are_split_and_streamed_equal_the_twin() {
        assert_twins(1, TASK_BLOCKS * 16 + 3, true, false);
        assert_twins(2, STREAM_BLOCKS * 8 + 13, true, true);
    }

    #[test]
    fn angles_become_fractions_of_a_turn() {
        let turn = |angle| Instance::new(Sprite::default(), Vec2::ZERO, angle, 0).0[4] >> 16;
        let quarter = std::f32::consts::FRAC_PI_2;
        let angles = [0.0, quarter, -quarter, 402.0 * quarter, -1e-9, f32::NAN];
        assert_eq!(angles.map(turn), [0, 16_384, 49_152, 32_768, 0, 0]);
    }
}
