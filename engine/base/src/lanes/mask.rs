//! Eight truth values: how lane code chooses without branching.

use fearless_simd::{mask32x8, prelude::*};

use super::operators;

/// The result of comparing eight lanes.
#[derive(Clone, Copy)]
pub struct Mask8<S: Simd>(#[doc(hidden)] pub mask32x8<S>);

/// A lane value that [`Mask8::select`] can choose between.
pub trait Selectable<S: Simd> {
    /// `chosen` in the lanes where the mask is set, `otherwise` in the rest.
    fn select(mask: Mask8<S>, chosen: Self, otherwise: Self) -> Self;
}

impl<S: Simd> Mask8<S> {
    /// Lane `n` is set if bit `n` is.
    #[inline(always)]
    pub fn from_bits(simd: S, bits: u8) -> Self {
        Self(mask32x8::from_bitmask(simd, bits.into()))
    }

    /// Bit `n` is set if lane `n` is.
    #[inline(always)]
    pub fn bits(self) -> u8 {
        self.0.to_bitmask() as u8
    }

    /// Whether any lane is set.
    #[inline(always)]
    pub fn any(self) -> bool {
        self.0.any_true()
    }

    /// Whether every lane is set.
    #[inline(always)]
    pub fn all(self) -> bool {
        self.0.all_true()
    }

    /// `chosen` in the lanes that are set, `otherwise` in the rest.
    #[inline(always)]
    pub fn select<T: Selectable<S>>(self, chosen: T, otherwise: T) -> T {
        T::select(self, chosen, otherwise)
    }
}

operators!(Mask8, Self, |a, b, apply| Self(apply!(a.0, b.0));
    BitAnd bitand BitAndAssign bitand_assign, BitOr bitor BitOrAssign bitor_assign,
    BitXor bitxor BitXorAssign bitxor_assign);

impl<S: Simd> std::ops::Not for Mask8<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}
