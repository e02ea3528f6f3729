//! Sprites as a table stores them, and the instances of one block of them.

use std::ops::Range;

use linefill_base::lanes::{F32x8, LANES, Mask8, Simd, U32x8, Words};
use linefill_base::probe::{Reach, read};
use linefill_base::stream;

use super::instance::{KEY, TURN_ROUNDER, TURNS_PER_RADIAN};
use super::sight::Sight;
use super::size::scaled;
use super::value::{IMAGE_HIGH, IMAGE_LOW, LAYER, TRANSLUCENT};
use crate::DrawError;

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
    /// What multiplies each size.
    pub scales: Option<&'a [[f32; 8]]>,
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
            ("scales", self.scales.map(<[_]>::len)),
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
    pub(super) fn slice(&self, blocks: Range<usize>) -> Self {
        let row = |block: usize| (block * LANES).min(self.keys.len());
        Self {
            keys: &self.keys[row(blocks.start)..row(blocks.end)],
            positions: &self.positions[blocks.clone()],
            previous: self.previous.map(|(previous, share)| (&previous[blocks.clone()], share)),
            angles: self.angles.map(|angles| &angles[blocks.clone()]),
            scales: self.scales.map(|scales| &scales[blocks.clone()]),
            sprites: &self.sprites[blocks],
        }
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, block: usize) {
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

    /// What one pass over them reads, for a trace.
    pub(super) fn reads(&self) -> Vec<Reach> {
        let Self { keys, positions, previous, angles, scales, sprites } =
            self.slice(0..self.blocks());
        let optional =
            [previous.map(|(previous, _)| read(previous)), angles.map(read), scales.map(read)];
        [read(keys), read(positions), read(sprites)]
            .into_iter()
            .chain(optional.into_iter().flatten())
            .collect()
    }

    /// The keys of a block, and a bit for each lane that has one.
    #[inline(always)]
    pub(super) fn keys_of(&self, block: usize) -> (Words, u8) {
        let (whole, rest) = self.keys.as_chunks();
        if let Some(keys) = whole.get(block) {
            return (*keys, u8::MAX);
        }
        let mut keys = [0; LANES];
        keys[..rest.len()].copy_from_slice(rest);
        (keys, (1 << rest.len()) - 1)
    }

    #[inline(always)]
    pub(super) fn translucent<S: Simd>(&self, simd: S, block: usize) -> Mask8<S> {
        (U32x8::new(simd, self.sprites[block][2]) & TRANSLUCENT).eq(TRANSLUCENT)
    }

    /// [`Instance::new`](super::Instance::new) for a block, and a bit for each lane that is in sight.
    #[inline(always)]
    pub(super) fn instances<S: Simd>(
        &self,
        simd: S,
        block: usize,
        keys: Words,
        sight: &Sight,
    ) -> ([U32x8<S>; 6], u8) {
        let [x, y] = self.positions[block];
        let (mut x, mut y) = (F32x8::new(simd, x), F32x8::new(simd, y));
        if let Some((previous, share)) = self.previous {
            let [old_x, old_y] = previous[block];
            let (old_x, old_y) = (F32x8::new(simd, old_x), F32x8::new(simd, old_y));
            (x, y) = (old_x + (x - old_x) * share, old_y + (y - old_y) * share);
        }
        let [size, tint, look] = self.sprites[block];
        let (mut size, look) = (U32x8::new(simd, size), U32x8::new(simd, look));
        if let Some(scales) = self.scales {
            size = scaled(size, F32x8::new(simd, scales[block]));
        }
        let seen = sight.sees_lanes([x, y], size).bits();
        let mut turn_and_image = look & IMAGE_LOW;
        if let Some(angles) = self.angles {
            let turns = F32x8::new(simd, angles[block]) * TURNS_PER_RADIAN;
            turn_and_image |= ((turns - turns.floor()).max(0.0) + TURN_ROUNDER).to_bits() << 16;
        }
        let order = look & (IMAGE_HIGH | LAYER) | U32x8::new(simd, keys) & KEY;
        ([x.to_bits(), y.to_bits(), size, U32x8::new(simd, tint), turn_and_image, order], seen)
    }
}
