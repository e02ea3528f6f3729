//! Eight 32-bit integers. Arithmetic wraps.

use fearless_simd::{i32x8, prelude::*, u32x8};

use super::{F32x8, Mask8, Operand, Selectable, number, operators};

macro_rules! integer {
    ($(#[$doc:meta])* $type:ident, $raw:ident, $element:ty) => {
        number!($(#[$doc])* $type, $raw, $element);
        integer!(@operators $type, Self, |a, b, apply| Self(apply!(a.0, b.0)));
        integer!(@operators $type, $element, |a, b, apply| Self(apply!(a.0, b)));
        // Tiers disagree on shifts of 32 or more, so the count wraps as `wrapping_shl` does.
        operators!($type, u32, |a, b, apply| Self(apply!(a.0, b.rem_euclid(32)));
            Shl shl ShlAssign shl_assign, Shr shr ShrAssign shr_assign);

        impl<S: Simd> $type<S> {
            /// The lower of each pair of lanes.
            #[inline(always)]
            pub fn min(self, other: impl Operand<S, Self>) -> Self {
                Self(self.0.min(other.widen(self.simd()).0))
            }

            /// The higher of each pair of lanes.
            #[inline(always)]
            pub fn max(self, other: impl Operand<S, Self>) -> Self {
                Self(self.0.max(other.widen(self.simd()).0))
            }

            /// The nearest floats, as `as f32` gives.
            #[inline(always)]
            pub fn to_f32(self) -> F32x8<S> {
                F32x8(self.0.to_float())
            }
        }
    };
    (@operators $type:ident, $right:ty, |$a:ident, $b:ident, $call:ident| $body:expr) => {
        operators!($type, $right, |$a, $b, $call| $body;
            Add add AddAssign add_assign, Sub sub SubAssign sub_assign,
            Mul mul MulAssign mul_assign, BitAnd bitand BitAndAssign bitand_assign,
            BitOr bitor BitOrAssign bitor_assign, BitXor bitxor BitXorAssign bitxor_assign);
    };
}

integer!(
    /// Eight `u32`.
    U32x8, u32x8, u32
);
integer!(
    /// Eight `i32`.
    I32x8, i32x8, i32
);

impl<S: Simd> U32x8<S> {
    /// The same bits, signed.
    #[inline(always)]
    pub fn cast_signed(self) -> I32x8<S> {
        I32x8(self.0.bitcast())
    }
}

impl<S: Simd> I32x8<S> {
    /// The same bits, unsigned.
    #[inline(always)]
    pub fn cast_unsigned(self) -> U32x8<S> {
        U32x8(self.0.bitcast())
    }
}
