//! Eight values at a time, with one result on every SIMD tier.
//!
//! The logical width is always eight: SSE and NEON use two registers for it. Each type is generic
//! over a [`Simd`] token, which [`dispatch!`](crate::dispatch) supplies. Every operation gives the
//! bits of its scalar twin in [`maths`](crate::maths) or the standard library, except
//! [`F32x8::fast_mul_add`].

mod float;
mod integer;
mod mask;
mod permute;
mod storage;
mod vector;

/// A token for one SIMD tier. Lane code is generic over it.
pub use fearless_simd::Simd;
pub use float::F32x8;
pub use integer::{I32x8, U32x8};
pub use mask::{Mask8, Selectable};
pub use storage::{LaneValue, Words};
pub use vector::{Quatx8, Vec2x8, Vec3x8, Vec4x8};

/// How many values a lane type holds.
pub const LANES: usize = 8;

/// Implements binary operators and their assigning forms from one expression over `a` and `b`.
macro_rules! operators {
    ($type:ident, $right:ty, |$a:ident, $b:ident, $call:ident| $body:expr;) => {};
    ($type:ident, $right:ty, |$a:ident, $b:ident, $call:ident| $body:expr;
     $trait:ident $method:ident $assign_trait:ident $assign:ident $(, $($rest:tt)*)?) => {
        impl<S: Simd> std::ops::$trait<$right> for $type<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $b: $right) -> Self {
                macro_rules! $call {
                    ($left:expr, $other:expr) => { std::ops::$trait::$method($left, $other) };
                }
                let $a = self;
                $body
            }
        }

        impl<S: Simd> std::ops::$assign_trait<$right> for $type<S> {
            #[inline(always)]
            fn $assign(&mut self, right: $right) {
                *self = std::ops::$trait::$method(*self, right);
            }
        }

        operators!($type, $right, |$a, $b, $call| $body; $($($rest)*)?);
    };
}

/// Implements add, subtract, multiply and divide through [`operators`].
macro_rules! arithmetic {
    ($type:ident, $right:ty, |$a:ident, $b:ident, $call:ident| $body:expr) => {
        operators!($type, $right, |$a, $b, $call| $body;
            Add add AddAssign add_assign, Sub sub SubAssign sub_assign,
            Mul mul MulAssign mul_assign, Div div DivAssign div_assign);
    };
}

/// Defines what every eight-wide number has: construction, comparison and selection.
macro_rules! number {
    ($(#[$doc:meta])* $type:ident, $raw:ident, $element:ty) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $type<S: Simd>(#[doc(hidden)] pub $raw<S>);

        impl<S: Simd> $type<S> {
            /// One value for each lane.
            #[inline(always)]
            pub fn new(simd: S, values: [$element; 8]) -> Self {
                Self($raw::load_array(simd, values))
            }

            /// The same value in every lane.
            #[inline(always)]
            pub fn splat(simd: S, value: $element) -> Self {
                Self($raw::splat(simd, value))
            }

            /// The lanes in order.
            #[inline(always)]
            pub fn to_array(self) -> [$element; 8] {
                self.0.into()
            }

            /// The tier's token, for making other lane values.
            #[inline(always)]
            pub fn simd(self) -> S {
                self.0.simd
            }

            number!(@compare lt simd_lt "<", le simd_le "<=", gt simd_gt ">", ge simd_ge ">=",
                eq simd_eq "==");
        }

        impl<S: Simd> Operand<S, $type<S>> for $type<S> {
            #[inline(always)]
            fn widen(self, _: S) -> Self {
                self
            }
        }

        impl<S: Simd> Operand<S, $type<S>> for $element {
            #[inline(always)]
            fn widen(self, simd: S) -> $type<S> {
                $type::splat(simd, self)
            }
        }

        impl<S: Simd> Selectable<S> for $type<S> {
            #[inline(always)]
            fn select(mask: Mask8<S>, chosen: Self, otherwise: Self) -> Self {
                Self(mask.0.select(chosen.0, otherwise.0))
            }
        }
    };
    (@compare $($name:ident $raw:ident $sign:literal),*) => {$(
        #[doc = concat!("Where `self ", $sign, " other`.")]
        #[inline(always)]
        pub fn $name(self, other: impl Operand<S, Self>) -> Mask8<S> {
            Mask8(self.0.$raw(other.widen(self.simd()).0))
        }
    )*};
}

use {arithmetic, number, operators};

/// A lane value `T`, or one scalar that stands for it in every lane.
pub trait Operand<S: Simd, T> {
    /// The value in eight lanes.
    fn widen(self, simd: S) -> T;
}
