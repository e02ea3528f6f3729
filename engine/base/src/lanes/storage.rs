//! How a value is laid out in a block of eight: field by field, one 32-bit word at a time.
//!
//! Eight `Vec2` are stored as `xxxxxxxx yyyyyyyy`, so each coordinate is one aligned load.

use bytemuck::cast;
use glam::{Quat, Vec2, Vec3, Vec4};

use super::{F32x8, I32x8, Quatx8, Simd, U32x8, Vec2x8, Vec3x8, Vec4x8};

/// One word of each of eight values.
pub type Words = [u32; 8];

/// A value that can be stored in lanes. A block of eight is [`WORDS`](Self::WORDS) × [`Words`].
///
/// Every method panics if `block` is shorter than that, or `lane` is 8 or more.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be stored in lanes",
    label = "not made of 32-bit numbers",
    note = "a lane field is f32, u32, i32, Vec2, Vec3, Vec4, Quat or another lanes component"
)]
pub trait LaneValue: Copy + 'static {
    /// How many 32-bit words one value takes.
    const WORDS: usize;
    /// Eight of these values in registers.
    type Lanes<S: Simd>: Copy;

    /// The value in one lane of a block.
    fn read(block: &[Words], lane: usize) -> Self;
    /// Puts the value in one lane of a block.
    fn write(self, block: &mut [Words], lane: usize);
    /// All eight values of a block.
    fn load<S: Simd>(simd: S, block: &[Words]) -> Self::Lanes<S>;
    /// Puts eight values in a block.
    fn store<S: Simd>(lanes: Self::Lanes<S>, block: &mut [Words]);
}

macro_rules! one_word {
    ($($type:ident $lanes:ident),*) => {$(
        impl LaneValue for $type {
            const WORDS: usize = 1;
            type Lanes<S: Simd> = $lanes<S>;

            #[inline(always)]
            fn read(block: &[Words], lane: usize) -> Self {
                cast(block[0][lane])
            }

            #[inline(always)]
            fn write(self, block: &mut [Words], lane: usize) {
                block[0][lane] = cast(self);
            }

            #[inline(always)]
            fn load<S: Simd>(simd: S, block: &[Words]) -> $lanes<S> {
                $lanes::new(simd, cast(block[0]))
            }

            #[inline(always)]
            fn store<S: Simd>(lanes: $lanes<S>, block: &mut [Words]) {
                block[0] = cast(lanes.to_array());
            }
        }
    )*};
}
one_word!(f32 F32x8, u32 U32x8, i32 I32x8);

macro_rules! float_words {
    ($type:ident, $lanes:ident, $($axis:ident $word:literal)*) => {
        impl LaneValue for $type {
            const WORDS: usize = [$($word),*].len();
            type Lanes<S: Simd> = $lanes<S>;

            #[inline(always)]
            fn read(block: &[Words], lane: usize) -> Self {
                Self::from_array([$(f32::from_bits(block[$word][lane])),*])
            }

            #[inline(always)]
            fn write(self, block: &mut [Words], lane: usize) {
                $(block[$word][lane] = self.$axis.to_bits();)*
            }

            #[inline(always)]
            fn load<S: Simd>(simd: S, block: &[Words]) -> $lanes<S> {
                $lanes { $($axis: F32x8::new(simd, cast(block[$word]))),* }
            }

            #[inline(always)]
            fn store<S: Simd>(lanes: $lanes<S>, block: &mut [Words]) {
                $(block[$word] = cast(lanes.$axis.to_array());)*
            }
        }
    };
}
float_words!(Vec2, Vec2x8, x 0 y 1);
float_words!(Vec3, Vec3x8, x 0 y 1 z 2);
float_words!(Vec4, Vec4x8, x 0 y 1 z 2 w 3);
float_words!(Quat, Quatx8, x 0 y 1 z 2 w 3);
