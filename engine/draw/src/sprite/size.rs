//! Arithmetic in lanes on a sprite's size, which is two half floats whose signs are its flips.

use linefill_base::lanes::{F32x8, Simd, U32x8};

const SIDE: u32 = 0x7fff;
/// A float has this many more bits of mantissa than a half, and this much more in its exponent.
const WIDER: u32 = 13;
const BIAS: u32 = 112 << 23;
const LEAST_NORMAL: f32 = 1.0 / 16_384.0;
const GREATEST: f32 = 65_504.0;

/// No less than the longer side: one too small for a normal half is rounded up.
#[inline(always)]
pub(super) fn longer_side(size: u32) -> f32 {
    f32::from_bits(((size & SIDE).max(size >> 16 & SIDE) << WIDER) + BIAS)
}

#[inline(always)]
pub(super) fn longer_sides<S: Simd>(size: U32x8<S>) -> F32x8<S> {
    F32x8::from_bits(((size & SIDE).max(size >> 16 & SIDE) << WIDER) + BIAS)
}

/// [`Sprite::with_size`](crate::Sprite::with_size) of each size times its scale.
#[inline(always)]
pub(super) fn scaled<S: Simd>(size: U32x8<S>, scale: F32x8<S>) -> U32x8<S> {
    let (width, height) = (widened(size & SIDE) * scale, widened(size >> 16 & SIDE) * scale);
    size & !(SIDE | SIDE << 16) | narrowed(width) | narrowed(height) << 16
}

#[inline(always)]
fn widened<S: Simd>(half: U32x8<S>) -> F32x8<S> {
    let value = F32x8::from_bits((half << WIDER) + BIAS);
    // A subnormal half has been given a leading one, and half the scale that it should have.
    value.lt(LEAST_NORMAL).select(value * 2.0 - LEAST_NORMAL, value)
}

/// The nearest half from zero to the greatest, and of two as near the even one.
#[inline(always)]
fn narrowed<S: Simd>(value: F32x8<S>) -> U32x8<S> {
    let value = value.clamp(0.0, GREATEST);
    let bits = value.to_bits();
    let normal = (bits - BIAS + ((1 << (WIDER - 1)) - 1) + (bits >> WIDER & 1)) >> WIDER;
    // Floats from a half to one are as far apart as subnormal halves.
    value.lt(LEAST_NORMAL).select((value + 0.5).to_bits() - 0.5f32.to_bits(), normal)
}

#[cfg(test)]
mod tests {
    use linefill_base::{Tier, dispatch};

    use super::*;
    use crate::Sprite;

    #[test]
    fn every_finite_half_scales_as_the_half_crate_has_it() {
        let scales = [1.0, 0.5, 1.5, 0.3, 1e-3, 900.0, -1.0, f32::NAN];
        for (tier, side) in Tier::available().flat_map(|tier| (0..0x7c00).map(move |it| (tier, it)))
        {
            let sprite = Sprite { size: side | (0xfbff - side) << 16, ..Sprite::default() };
            let got = dispatch!(tier, simd => {
                scaled(U32x8::splat(simd, sprite.size), F32x8::new(simd, scales)).to_array()
            });
            assert_eq!(got, scales.map(|scale| sprite.with_size(sprite.size() * scale).size));
            assert!(longer_side(sprite.size) >= sprite.size().max_element());
        }
    }
}
