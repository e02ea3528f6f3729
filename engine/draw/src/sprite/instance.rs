//! One sprite as the shader reads it. [`Instance::new`] is the scalar twin of the lane kernel.
//!
//! The low 30 bits of `order` are the sprite's depth as a float: its layer is the exponent and its
//! key the mantissa. So the depth test and the sort compare the same exact number.

use std::f32::consts::TAU;

use glam::Vec2;
use linefill_base::lanes::Words;
use linefill_base::maths;

use super::value::{IMAGE_HIGH, IMAGE_LOW, LAYER};
use crate::{ImageId, Sprite};

pub(super) const KEY: u32 = (1 << 23) - 1;
pub(super) const LAYERS: usize = 128;
pub(super) const TURNS_PER_RADIAN: f32 = 1.0 / TAU;
/// Floats from 128 to 256 are 2⁻¹⁶ apart, so adding this leaves a 16-bit angle in the low bits.
pub(super) const TURN_ROUNDER: f32 = 128.0;

/// Eight instances, word by word: three whole cache lines.
pub(super) type Block = [Words; 6];

/// x, y, size, tint, then the angle over the image's low bits, then `order`: the image's high
/// bits, the layer and the key.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Instance(pub(super) [u32; 6]);

// The sprite shader reads the same layout.
const _: () = assert!(size_of::<Instance>() == 24 && size_of::<Block>() == 192);

impl Instance {
    pub fn new(sprite: Sprite, position: Vec2, angle: f32, key: u32) -> Self {
        let turns = angle * TURNS_PER_RADIAN;
        let turn = maths::max(turns - turns.floor(), 0.0) + TURN_ROUNDER;
        Self([
            position.x.to_bits(),
            position.y.to_bits(),
            sprite.size,
            sprite.tint,
            turn.to_bits() << 16 | sprite.look & IMAGE_LOW,
            sprite.look & (IMAGE_HIGH | LAYER) | key & KEY,
        ])
    }

    #[inline(always)]
    pub(super) fn in_lane([x, y, size, tint, turn, order]: &Block, lane: usize) -> Self {
        Self([x[lane], y[lane], size[lane], tint[lane], turn[lane], order[lane]])
    }

    #[inline(always)]
    pub(super) fn put_in(&self, block: &mut Block, lane: usize) {
        for (words, &word) in block.iter_mut().zip(&self.0) {
            words[lane] = word;
        }
    }

    pub(super) fn centre(&self) -> Vec2 {
        Vec2::new(f32::from_bits(self.0[0]), f32::from_bits(self.0[1]))
    }

    pub(super) fn size(&self) -> u32 {
        self.0[2]
    }

    /// From 0 for the lowest to under [`LAYERS`].
    #[inline(always)]
    pub(super) fn layer(&self) -> usize {
        ((self.0[5] & LAYER) >> 23) as usize
    }

    #[inline(always)]
    pub(super) fn key(&self) -> usize {
        (self.0[5] & KEY) as usize
    }

    pub(super) fn image(&self) -> ImageId {
        ImageId(self.0[4] & IMAGE_LOW | self.0[5] >> 30 << 16)
    }
}

/// Puts instances in as many blocks as they need. The last is filled up with ones of no size.
pub(super) fn pack(instances: &[Instance], blocks: &mut [Block]) {
    for (target, instances) in blocks.iter_mut().zip(instances.chunks(8)) {
        // Mapped memory wants whole lines written in order, so the transpose happens on the stack.
        let mut block = Block::default();
        instances.iter().zip(0..8).for_each(|(instance, lane)| instance.put_in(&mut block, lane));
        *target = block;
    }
}
