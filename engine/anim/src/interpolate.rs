//! Interpolation of eight values at once, shared by sampling and blending.
//!
//! Slerp needs no trigonometry. With x = cos θ, the weight sin(tθ) / sin θ is a power series in
//! x − 1 whose first term is t and whose term n is the one before times (t² − n²) / (n (2n + 1)).
//! All lanes share t, so the terms are worked out once and each lane runs one polynomial.

use linefill_base::lanes::{F32x8, Simd};

use crate::Row;

/// Enough for an error of a few millionths when the rotations are half a turn apart.
const TERMS: usize = 12;
/// Far apart, each term is nearly half of the one before: the last also stands for those left out.
const TAIL: f32 = 1.87;

/// Spherical interpolation at one share of the way.
pub(crate) struct Slerp {
    /// Each power's factor for the first rotation and for the second.
    terms: [[f32; 2]; TERMS],
}

impl Slerp {
    #[inline(always)]
    pub(crate) fn new(share: f32) -> Self {
        let shares = [1.0 - share, share];
        let mut terms = [shares; TERMS];
        for power in 1..TERMS {
            let n = power as f32;
            let scale = if power == TERMS - 1 { TAIL } else { 1.0 } / (n * (2.0 * n + 1.0));
            for (side, t) in shares.into_iter().enumerate() {
                terms[power][side] = terms[power - 1][side] * ((t * t - n * n) * scale);
            }
        }
        Self { terms }
    }

    /// Turns unit quaternions towards others, the short way round.
    #[inline(always)]
    pub(crate) fn apply<S: Simd>(&self, from: [F32x8<S>; 4], to: [F32x8<S>; 4]) -> [F32x8<S>; 4] {
        let cosine = dot(from, to);
        let distance = cosine.abs() - 1.0;
        let mut from_weight = F32x8::splat(cosine.simd(), self.terms[TERMS - 1][0]);
        let mut to_weight = F32x8::splat(cosine.simd(), self.terms[TERMS - 1][1]);
        for power in (0..TERMS - 1).rev() {
            from_weight = from_weight.fast_mul_add(distance, self.terms[power][0]);
            to_weight = to_weight.fast_mul_add(distance, self.terms[power][1]);
        }
        let to_weight = to_weight.copysign(cosine);
        let mut turned = from;
        for axis in 0..4 {
            turned[axis] = to[axis].fast_mul_add(to_weight, from[axis] * from_weight);
        }
        turned
    }
}

#[inline(always)]
pub(crate) fn dot<S: Simd>(a: [F32x8<S>; 4], b: [F32x8<S>; 4]) -> F32x8<S> {
    a[0].fast_mul_add(b[0], a[1] * b[1]) + a[2].fast_mul_add(b[2], a[3] * b[3])
}

#[inline(always)]
pub(crate) fn lerp<S: Simd, const N: usize>(
    mut from: [F32x8<S>; N],
    to: [F32x8<S>; N],
    share: F32x8<S>,
) -> [F32x8<S>; N] {
    for axis in 0..N {
        from[axis] = (to[axis] - from[axis]).fast_mul_add(share, from[axis]);
    }
    from
}

/// The factors of a cubic segment's first value, its out-tangent, the second's in-tangent and the
/// second value, in the order that keys store them. Tangents are per second.
#[inline(always)]
pub(crate) fn hermite(share: f32, seconds: f32) -> [f32; 4] {
    let rest = 1.0 - share;
    let second = share * share * (3.0 - 2.0 * share);
    [1.0 - second, seconds * share * rest * rest, -seconds * share * share * rest, second]
}

/// The first `N` rows.
#[inline(always)]
pub(crate) fn load<S: Simd, const N: usize>(simd: S, rows: &[Row]) -> [F32x8<S>; N] {
    let rows = &rows[..N];
    let mut values = [F32x8::splat(simd, 0.0); N];
    for axis in 0..N {
        values[axis] = F32x8::new(simd, rows[axis]);
    }
    values
}

/// Overwrites the first `N` rows, in order.
#[inline(always)]
pub(crate) fn store<S: Simd, const N: usize>(values: [F32x8<S>; N], rows: &mut [Row]) {
    let rows = &mut rows[..N];
    for axis in 0..N {
        rows[axis] = values[axis].to_array();
    }
}
