//! Eight floats, with the corner cases that instruction sets disagree on pinned down.

use std::f32::consts::{FRAC_2_PI, FRAC_PI_2, PI};

use fearless_simd::{f32x8, prelude::*};

use super::{I32x8, Mask8, Operand, Selectable, U32x8, arithmetic, number, operators};
use crate::maths::{ATAN, COS, QUARTER_TURN, ROUNDER, SIN};

number!(
    /// Eight `f32`.
    F32x8, f32x8, f32
);
arithmetic!(F32x8, Self, |a, b, apply| Self(apply!(a.0, b.0)));
arithmetic!(F32x8, f32, |a, b, apply| Self(apply!(a.0, b)));

macro_rules! scalar_on_the_left {
    ($($trait:ident $method:ident),*) => {$(
        impl<S: Simd> std::ops::$trait<F32x8<S>> for f32 {
            type Output = F32x8<S>;

            #[inline(always)]
            fn $method(self, right: F32x8<S>) -> F32x8<S> {
                F32x8::splat(right.simd(), self).$method(right)
            }
        }
    )*};
}
scalar_on_the_left!(Add add, Sub sub, Mul mul, Div div);

impl<S: Simd> std::ops::Neg for F32x8<S> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl<S: Simd> F32x8<S> {
    /// Reads each lane's bits as a float.
    #[inline(always)]
    pub fn from_bits(bits: U32x8<S>) -> Self {
        Self(bits.0.bitcast())
    }

    /// Each lane's bits.
    #[inline(always)]
    pub fn to_bits(self) -> U32x8<S> {
        U32x8(self.0.bitcast())
    }

    /// As `as i32`: towards zero, saturating, and 0 for NaN.
    #[inline(always)]
    pub fn to_i32(self) -> I32x8<S> {
        I32x8(self.0.to_int_precise())
    }

    /// As [`maths::min`](crate::maths::min): `other` when either is NaN or both are zero.
    #[inline(always)]
    pub fn min(self, other: impl Operand<S, Self>) -> Self {
        let other = other.widen(self.simd());
        self.lt(other).select(self, other)
    }

    /// As [`maths::max`](crate::maths::max): `other` when either is NaN or both are zero.
    #[inline(always)]
    pub fn max(self, other: impl Operand<S, Self>) -> Self {
        let other = other.widen(self.simd());
        self.gt(other).select(self, other)
    }

    /// Keeps each lane from `low` to `high`. NaN becomes `low`.
    #[inline(always)]
    pub fn clamp(self, low: impl Operand<S, Self>, high: impl Operand<S, Self>) -> Self {
        self.max(low).min(high)
    }

    /// Each lane without its sign.
    #[inline(always)]
    pub fn abs(self) -> Self {
        Self(self.0.abs())
    }

    /// Each lane's size with the sign of `sign`.
    #[inline(always)]
    pub fn copysign(self, sign: Self) -> Self {
        Self(self.0.copysign(sign.0))
    }

    /// The correctly rounded square root.
    #[inline(always)]
    pub fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }

    /// Rounds down to a whole number.
    #[inline(always)]
    pub fn floor(self) -> Self {
        Self(self.0.floor())
    }

    /// Where a lane is neither infinite nor NaN.
    #[inline(always)]
    pub fn is_finite(self) -> Mask8<S> {
        self.abs().lt(f32::INFINITY)
    }

    /// `self * factor + addend`, fused on tiers that can. **The last bit differs between tiers**, so
    /// this is for presentation and never for the simulation.
    #[inline(always)]
    pub fn fast_mul_add(
        self,
        factor: impl Operand<S, Self>,
        addend: impl Operand<S, Self>,
    ) -> Self {
        Self(self.0.mul_add(factor.widen(self.simd()).0, addend.widen(self.simd()).0))
    }

    /// As [`maths::sin_cos`](crate::maths::sin_cos).
    #[inline(always)]
    pub fn sin_cos(self) -> (Self, Self) {
        let rounded = self * FRAC_2_PI + ROUNDER;
        let quarters = rounded - ROUNDER;
        let [high, middle, low] = QUARTER_TURN;
        let x = self - quarters * high - quarters * middle - quarters * low;
        let sin = x + x * (x * x).series(SIN);
        let cos = 1.0 + (x * x).series(COS);
        let quadrant = rounded.to_bits();
        let even = (quadrant & 1).eq(0);
        (
            Self::from_bits(even.select(sin, cos).to_bits() ^ ((quadrant & 2) << 30)),
            Self::from_bits(even.select(cos, sin).to_bits() ^ (((quadrant + 1) & 2) << 30)),
        )
    }

    /// As [`maths::atan2`](crate::maths::atan2), with `self` as y.
    #[inline(always)]
    pub fn atan2(self, x: Self) -> Self {
        let (across, up) = (x.abs(), self.abs());
        let ratio = across.min(up) / across.max(up).max(f32::MIN_POSITIVE);
        let angle = ratio + ratio * (ratio * ratio).series(ATAN);
        let angle = up.gt(across).select(FRAC_PI_2 - angle, angle);
        x.lt(0.0).select(PI - angle, angle).copysign(self)
    }

    #[inline(always)]
    fn series<const N: usize>(self, terms: [f32; N]) -> Self {
        let mut sum = self * terms[0];
        for &term in &terms[1..] {
            sum = (sum + term) * self;
        }
        sum
    }
}
