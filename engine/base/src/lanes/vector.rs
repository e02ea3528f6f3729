//! Eight vectors or quaternions, one register for each coordinate.

use glam::{Quat, Vec2, Vec3, Vec4};

use super::{F32x8, Mask8, Operand, Selectable, Simd, arithmetic, operators};

/// Defines a struct of float lanes that mirrors a glam type.
macro_rules! coordinates {
    ($(#[$doc:meta])* $type:ident, $scalar:ident, $first:ident $($axis:ident)*) => {
        coordinates!(@all $(#[$doc])* $type, $scalar, $first $($axis)*);

        impl<S: Simd> $type<S> {
            /// The tier's token, for making other lane values.
            #[inline(always)]
            pub fn simd(self) -> S {
                self.$first.simd()
            }

            /// The dot products, summed in the order of the coordinates.
            #[inline(always)]
            pub fn dot(self, other: impl Operand<S, Self>) -> F32x8<S> {
                let other = other.widen(self.simd());
                self.$first * other.$first $(+ self.$axis * other.$axis)*
            }
        }
    };
    (@all $(#[$doc:meta])* $type:ident, $scalar:ident, $($axis:ident)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $type<S: Simd> {$(
            #[doc = concat!("The eight ", stringify!($axis), " coordinates.")]
            pub $axis: F32x8<S>,
        )*}

        impl<S: Simd> $type<S> {
            /// The same value in every lane.
            #[inline(always)]
            pub fn splat(simd: S, value: $scalar) -> Self {
                Self { $($axis: F32x8::splat(simd, value.$axis)),* }
            }
        }

        impl<S: Simd> Operand<S, $type<S>> for $type<S> {
            #[inline(always)]
            fn widen(self, _: S) -> Self {
                self
            }
        }

        impl<S: Simd> Operand<S, $type<S>> for $scalar {
            #[inline(always)]
            fn widen(self, simd: S) -> $type<S> {
                $type::splat(simd, self)
            }
        }

        impl<S: Simd> Selectable<S> for $type<S> {
            #[inline(always)]
            fn select(mask: Mask8<S>, chosen: Self, otherwise: Self) -> Self {
                Self { $($axis: mask.select(chosen.$axis, otherwise.$axis)),* }
            }
        }

        impl<S: Simd> std::ops::Neg for $type<S> {
            type Output = Self;

            #[inline(always)]
            fn neg(self) -> Self {
                Self { $($axis: -self.$axis),* }
            }
        }
    };
}

macro_rules! vector {
    ($(#[$doc:meta])* $type:ident, $scalar:ident, $($axis:ident)*) => {
        coordinates!($(#[$doc])* $type, $scalar, $($axis)*);
        arithmetic!($type, Self, |a, b, apply| Self { $($axis: apply!(a.$axis, b.$axis)),* });
        arithmetic!($type, $scalar, |a, b, apply| Self { $($axis: apply!(a.$axis, b.$axis)),* });
        arithmetic!($type, F32x8<S>, |a, b, apply| Self { $($axis: apply!(a.$axis, b)),* });
        arithmetic!($type, f32, |a, b, apply| Self { $($axis: apply!(a.$axis, b)),* });

        impl<S: Simd> $type<S> {
            /// The squared lengths.
            #[inline(always)]
            pub fn length_squared(self) -> F32x8<S> {
                self.dot(self)
            }

            /// The lengths.
            #[inline(always)]
            pub fn length(self) -> F32x8<S> {
                self.dot(self).sqrt()
            }

            /// Unit vectors, or zero where the length is zero or not finite.
            #[inline(always)]
            pub fn normalize_or_zero(self) -> Self {
                let scale = 1.0 / self.length();
                let zero = Self::splat(self.simd(), $scalar::ZERO);
                (scale.is_finite() & scale.gt(0.0)).select(self * scale, zero)
            }

            /// Shortens the vectors that are longer than `limit`.
            #[inline(always)]
            pub fn clamp_length_max(self, limit: impl Operand<S, F32x8<S>>) -> Self {
                self * (limit.widen(self.simd()) / self.length()).min(1.0)
            }

            /// `self + (other - self) * share`.
            #[inline(always)]
            pub fn lerp(self, other: Self, share: impl Operand<S, F32x8<S>>) -> Self {
                self + (other - self) * share.widen(self.simd())
            }

            /// [`F32x8::min`] of each coordinate.
            #[inline(always)]
            pub fn min(self, other: impl Operand<S, Self>) -> Self {
                let other = other.widen(self.simd());
                Self { $($axis: self.$axis.min(other.$axis)),* }
            }

            /// [`F32x8::max`] of each coordinate.
            #[inline(always)]
            pub fn max(self, other: impl Operand<S, Self>) -> Self {
                let other = other.widen(self.simd());
                Self { $($axis: self.$axis.max(other.$axis)),* }
            }
        }
    };
}

vector!(
    /// Eight [`Vec2`].
    Vec2x8, Vec2, x y
);
vector!(
    /// Eight [`Vec3`].
    Vec3x8, Vec3, x y z
);
vector!(
    /// Eight [`Vec4`].
    Vec4x8, Vec4, x y z w
);
coordinates!(
    /// Eight [`Quat`].
    Quatx8, Quat, x y z w
);

impl<S: Simd> Vec2x8<S> {
    /// The vectors turned a quarter turn anticlockwise.
    #[inline(always)]
    pub fn perp(self) -> Self {
        Self { x: -self.y, y: self.x }
    }
}

impl<S: Simd> Vec3x8<S> {
    /// The cross products.
    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
    }
}

impl<S: Simd> Quatx8<S> {
    /// The quaternions at unit length. Zero gives NaN.
    #[inline(always)]
    pub fn normalize(self) -> Self {
        let scale = 1.0 / self.dot(self).sqrt();
        Self { x: self.x * scale, y: self.y * scale, z: self.z * scale, w: self.w * scale }
    }

    #[inline(always)]
    fn axis(self) -> Vec3x8<S> {
        Vec3x8 { x: self.x, y: self.y, z: self.z }
    }
}

impl<S: Simd> std::ops::Mul for Quatx8<S> {
    type Output = Self;

    /// The rotation by `first`, then by `self`.
    #[inline(always)]
    fn mul(self, first: Self) -> Self {
        let (a, b) = (self.axis(), first.axis());
        let Vec3x8 { x, y, z } = b * self.w + a * first.w + a.cross(b);
        Self { x, y, z, w: self.w * first.w - a.dot(b) }
    }
}

impl<S: Simd> std::ops::Mul<Vec3x8<S>> for Quatx8<S> {
    type Output = Vec3x8<S>;

    /// Rotates vectors by unit quaternions.
    #[inline(always)]
    fn mul(self, vector: Vec3x8<S>) -> Vec3x8<S> {
        let twice = self.axis().cross(vector) * 2.0;
        vector + twice * self.w + self.axis().cross(twice)
    }
}
