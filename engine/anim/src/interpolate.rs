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
/// These first terms are as exact down to this cosine: 63° between the rotations.
const NEAR_TERMS: usize = 4;
const NEAR: f32 = 0.85;

/// Spherical interpolation at one share of the way.
pub(crate) struct Slerp<S: Simd> {
    share: f32,
    /// Each power's factor for the first rotation and for the second.
    near_terms: [[F32x8<S>; 2]; NEAR_TERMS],
}

#[inline(always)]
fn both<S: Simd>(simd: S, share: f32) -> [F32x8<S>; 2] {
    [F32x8::splat(simd, 1.0 - share), F32x8::splat(simd, share)]
}

/// The first terms of both weights, with the last multiplied by `tail`.
#[inline(always)]
fn terms<S: Simd, const N: usize>(shares: [F32x8<S>; 2], tail: f32) -> [[F32x8<S>; 2]; N] {
    let mut terms = [shares; N];
    for power in 1..N {
        let n = power as f32;
        let scale = if power == N - 1 { tail } else { 1.0 } / (n * (2.0 * n + 1.0));
        for (side, t) in shares.into_iter().enumerate() {
            terms[power][side] =
                terms[power - 1][side] * (t * t).fast_mul_add(scale, -n * n * scale);
        }
    }
    terms
}

#[inline(always)]
fn weights<S: Simd, const N: usize>(
    terms: &[[F32x8<S>; 2]; N],
    distance: F32x8<S>,
) -> [F32x8<S>; 2] {
    let [mut from, mut to] = terms[N - 1];
    for power in (0..N - 1).rev() {
        from = from.fast_mul_add(distance, terms[power][0]);
        to = to.fast_mul_add(distance, terms[power][1]);
    }
    [from, to]
}

impl<S: Simd> Slerp<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S, share: f32) -> Self {
        Self { share, near_terms: terms(both(simd, share), 1.05) }
    }

    /// Turns unit quaternions towards others, the short way round.
    #[inline(always)]
    pub(crate) fn apply(&self, from: [F32x8<S>; 4], to: [F32x8<S>; 4]) -> [F32x8<S>; 4] {
        let cosine = dot(from, to);
        let distance = cosine.abs() - 1.0;
        let weights = if distance.lt(NEAR - 1.0).any() {
            std::hint::cold_path();
            // Hidden from the compiler, which would work these out ahead of every loop.
            let share = std::hint::black_box(self.share);
            weights(&terms::<S, TERMS>(both(cosine.simd(), share), TAIL), distance)
        } else {
            weights(&self.near_terms, distance)
        };
        combine([from, to], weights, cosine)
    }
}

/// As [`Slerp::apply`], with a share for each lane.
#[inline(always)]
pub(crate) fn slerp_each<S: Simd>(
    from: [F32x8<S>; 4],
    to: [F32x8<S>; 4],
    shares: F32x8<S>,
) -> [F32x8<S>; 4] {
    let cosine = dot(from, to);
    let terms = terms::<S, TERMS>([-shares + 1.0, shares], TAIL);
    combine([from, to], weights(&terms, cosine.abs() - 1.0), cosine)
}

#[inline(always)]
fn combine<S: Simd>(
    [from, to]: [[F32x8<S>; 4]; 2],
    [from_weight, to_weight]: [F32x8<S>; 2],
    cosine: F32x8<S>,
) -> [F32x8<S>; 4] {
    let to_weight = to_weight.copysign(cosine);
    let mut turned = from;
    for axis in 0..4 {
        turned[axis] = to[axis].fast_mul_add(to_weight, from[axis] * from_weight);
    }
    turned
}

#[inline(always)]
pub(crate) fn dot<S: Simd>(a: [F32x8<S>; 4], b: [F32x8<S>; 4]) -> F32x8<S> {
    a[3].fast_mul_add(b[3], a[2].fast_mul_add(b[2], a[1].fast_mul_add(b[1], a[0] * b[0])))
}

#[inline(always)]
pub(crate) fn lerp<S: Simd>(from: F32x8<S>, to: F32x8<S>, share: f32) -> F32x8<S> {
    (to - from).fast_mul_add(share, from)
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
