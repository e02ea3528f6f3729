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

    pub(super) fn depth(&self) -> u32 {
        self.0[5] & (LAYER | KEY)
    }

    pub(super) fn image(&self) -> ImageId {
        ImageId(self.0[4] & IMAGE_LOW | self.0[5] >> 30 << 16)
    }
}

/// Fills `blocks` from `instances`, then with instances of no size.
pub(super) fn pack<'a>(mut instances: impl Iterator<Item = &'a Instance>, blocks: &mut [Block]) {
    for target in blocks {
        // Mapped memory wants whole lines written in order, so the transpose happens on the stack.
        let mut block = Block::default();
        for (lane, instance) in instances.by_ref().take(8).enumerate() {
            for (words, &word) in block.iter_mut().zip(&instance.0) {
                words[lane] = word;
            }
        }
        *target = block;
    }
}
