//! How a sprite looks, in three words.
//!
//! The words are already in the shader's layout, so that writing an instance is mostly copying.

use std::fmt;
use std::ops::RangeInclusive;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use half::f16;
use linefill_base::lanes::{LaneValue, Simd, U32x8, Words};
use serde::{Deserialize, Serialize};

use crate::ImageId;

pub(super) const IMAGE_LOW: u32 = 0xffff;
pub(super) const TRANSLUCENT: u32 = 1 << 16;
pub(super) const LAYER: u32 = 0x7f << 23;
pub(super) const IMAGE_HIGH: u32 = 3 << 30;
/// Makes a layer the exponent of a normal float below 1.
const LAYER_BIAS: i8 = 64;
const FLIP_X: u32 = 1 << 15;
const FLIP_Y: u32 = 1 << 31;

/// An image, its size and its tint: all of a sprite but where it is.
///
/// It is centred on its position, with the image's top row towards +y. A new sprite is untinted,
/// on layer 0, and cut out: texels are either there or not, which needs no sorting.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub struct Sprite {
    /// Two half floats, whose signs are the flips.
    pub(super) size: u32,
    pub(super) tint: u32,
    /// The image, the layer and the translucent bit.
    pub(super) look: u32,
}

const _: () = assert!(size_of::<Sprite>() == 12);

impl Sprite {
    /// The layers that there are. Higher ones cover lower ones.
    pub const LAYERS: RangeInclusive<i8> = -62..=62;

    /// A sprite of `size` world units.
    pub fn new(image: ImageId, size: Vec2) -> Self {
        Self { size: 0, tint: u32::MAX, look: 0 }.with_image(image).with_size(size).with_layer(0)
    }

    /// Shows another image.
    #[must_use]
    pub fn with_image(self, image: ImageId) -> Self {
        self.with_look(IMAGE_LOW | IMAGE_HIGH, image.0 & IMAGE_LOW | image.0 >> 16 << 30)
    }

    /// Sets the width and height, which keep 11 significant bits and stop at 65,504. A side that is
    /// negative or NaN becomes zero.
    #[must_use]
    pub fn with_size(self, size: Vec2) -> Self {
        let half = |side: f32| match side > 0.0 {
            true => u32::from(f16::from_f32(side.min(f16::MAX.to_f32())).to_bits()),
            false => 0,
        };
        Self { size: self.size & (FLIP_X | FLIP_Y) | half(size.x) | half(size.y) << 16, ..self }
    }

    /// Multiplies the image by an sRGB colour with straight alpha.
    #[must_use]
    pub fn with_tint(self, tint: [u8; 4]) -> Self {
        Self { tint: u32::from_le_bytes(tint), ..self }
    }

    /// Moves to the nearest of [`LAYERS`](Self::LAYERS).
    #[must_use]
    pub fn with_layer(self, layer: i8) -> Self {
        let layer = layer.clamp(*Self::LAYERS.start(), *Self::LAYERS.end());
        self.with_look(LAYER, ((layer + LAYER_BIAS) as u32) << 23)
    }

    /// Mirrors the image left to right (`x`) and top to bottom (`y`), before it is rotated.
    #[must_use]
    pub fn with_flip(self, x: bool, y: bool) -> Self {
        let flips = (u32::from(x) * FLIP_X) | (u32::from(y) * FLIP_Y);
        Self { size: self.size & !(FLIP_X | FLIP_Y) | flips, ..self }
    }

    /// Blends by alpha instead of cutting out. Translucent sprites are sorted every frame.
    #[must_use]
    pub fn with_translucent(self, translucent: bool) -> Self {
        self.with_look(TRANSLUCENT, u32::from(translucent) * TRANSLUCENT)
    }

    fn with_look(self, mask: u32, bits: u32) -> Self {
        Self { look: self.look & !mask | bits, ..self }
    }

    /// The image.
    pub fn image(self) -> ImageId {
        ImageId(self.look & IMAGE_LOW | self.look >> 30 << 16)
    }

    /// The width and height in world units.
    pub fn size(self) -> Vec2 {
        let side = |bits: u32| f16::from_bits(bits as u16).to_f32().abs();
        Vec2::new(side(self.size), side(self.size >> 16))
    }

    /// The tint: sRGB with straight alpha.
    pub fn tint(self) -> [u8; 4] {
        self.tint.to_le_bytes()
    }

    /// The layer.
    pub fn layer(self) -> i8 {
        ((self.look & LAYER) >> 23) as i8 - LAYER_BIAS
    }

    /// Whether it is mirrored in x and in y.
    pub fn flip(self) -> (bool, bool) {
        (self.size & FLIP_X != 0, self.size & FLIP_Y != 0)
    }

    /// Whether it is blended rather than cut out.
    pub fn is_translucent(self) -> bool {
        self.look & TRANSLUCENT != 0
    }
}

impl Default for Sprite {
    /// A white square of side 1.
    fn default() -> Self {
        Self::new(ImageId::WHITE, Vec2::ONE)
    }
}

impl fmt::Debug for Sprite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sprite")
            .field("image", &self.image())
            .field("size", &self.size())
            .field("tint", &self.tint())
            .field("layer", &self.layer())
            .field("flip", &self.flip())
            .field("translucent", &self.is_translucent())
            .finish()
    }
}

impl LaneValue for Sprite {
    const WORDS: usize = 3;
    /// The packed words, whose layout is private.
    type Lanes<S: Simd> = [U32x8<S>; 3];

    #[inline(always)]
    fn read(block: &[Words], lane: usize) -> Self {
        Self { size: block[0][lane], tint: block[1][lane], look: block[2][lane] }
    }

    #[inline(always)]
    fn write(self, block: &mut [Words], lane: usize) {
        (block[0][lane], block[1][lane], block[2][lane]) = (self.size, self.tint, self.look);
    }

    #[inline(always)]
    fn load<S: Simd>(simd: S, block: &[Words]) -> [U32x8<S>; 3] {
        [U32x8::new(simd, block[0]), U32x8::new(simd, block[1]), U32x8::new(simd, block[2])]
    }

    #[inline(always)]
    fn store<S: Simd>([size, tint, look]: [U32x8<S>; 3], block: &mut [Words]) {
        (block[0], block[1], block[2]) = (size.to_array(), tint.to_array(), look.to_array());
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn setters_change_their_own_field_whatever_was_there(
            before: [u32; 3], image in 0..1u32 << 18, size in [0.001..60_000f32, 0.001..60_000f32],
            tint: [u8; 4], layer: i8, flip: (bool, bool), translucent: bool,
        ) {
            let sprite = bytemuck::cast::<_, Sprite>(before)
                .with_flip(flip.0, flip.1)
                .with_translucent(translucent)
                .with_layer(layer)
                .with_tint(tint)
                .with_size(size.into())
                .with_image(ImageId(image));
            prop_assert_eq!((sprite.image(), sprite.tint()), (ImageId(image), tint));
            prop_assert_eq!((sprite.flip(), sprite.is_translucent()), (flip, translucent));
            prop_assert_eq!(sprite.layer(), layer.clamp(-62, 62));
            prop_assert!((sprite.size() / Vec2::from(size)).abs_diff_eq(Vec2::ONE, 0.0005));
        }
    }

    #[test]
    fn sizes_beyond_a_half_float_are_clamped() {
        let size = |x, y| Sprite::new(ImageId::WHITE, Vec2::new(x, y)).size();
        assert_eq!(size(f32::NAN, f32::INFINITY), Vec2::new(0.0, 65_504.0));
        assert_eq!(size(-1.0, 1e9), Vec2::new(0.0, 65_504.0));
    }
}
