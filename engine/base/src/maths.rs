//! Scalar maths that repeats to the bit, and the twin of the same functions in [`lanes`].
//!
//! Only add, multiply, divide and square root are used, which IEEE 754 defines exactly.
//!
//! [`lanes`]: crate::lanes

use std::f32::consts::{FRAC_2_PI, FRAC_PI_2, PI};

use glam::Vec2;

/// Adding this rounds a float below 2²² to a whole number, left in the low bits of the sum.
pub(crate) const ROUNDER: f32 = 12_582_912.0;
/// π/2 in three parts. The first two are short enough that multiples of them are exact.
pub(crate) const QUARTER_TURN: [f32; 3] = [1.570_312_5, 4.837_513e-4, 7.549_79e-8];
/// Taylor series in x², highest power first, after the leading x or 1.
pub(crate) const SIN: [f32; 4] = [1.0 / 362_880.0, -1.0 / 5040.0, 1.0 / 120.0, -1.0 / 6.0];
pub(crate) const COS: [f32; 4] = [1.0 / 40_320.0, -1.0 / 720.0, 1.0 / 24.0, -0.5];
/// atan(x) / x − 1 on 0 to 1, in x², highest power first (Abramowitz and Stegun, 4.4.49).
pub(crate) const ATAN: [f32; 8] = [
    0.002_866_225_7,
    -0.016_165_737,
    0.042_909_615,
    -0.075_289_64,
    0.106_562_64,
    -0.142_089,
    0.199_935_51,
    -0.333_331_47,
];

/// `a` if it is below `b`, otherwise `b`: so `b` when either is NaN or both are zero.
#[inline(always)]
pub fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// `a` if it is above `b`, otherwise `b`: so `b` when either is NaN or both are zero.
#[inline(always)]
pub fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// Sine and cosine of an angle in radians, within 2e-7 up to ±10,000 and less exact beyond.
#[inline]
pub fn sin_cos(angle: f32) -> (f32, f32) {
    let rounded = angle * FRAC_2_PI + ROUNDER;
    let quarters = rounded - ROUNDER;
    let x = QUARTER_TURN.iter().fold(angle, |rest, part| rest - quarters * part);
    let sin = x + x * series(x * x, &SIN);
    let cos = 1.0 + series(x * x, &COS);
    match rounded.to_bits() & 3 {
        0 => (sin, cos),
        1 => (cos, -sin),
        2 => (-sin, -cos),
        _ => (-cos, sin),
    }
}

/// The angle of the finite point (x, y) from the x axis, from −π to π, within 4e-7; 0 at the origin.
#[inline]
pub fn atan2(y: f32, x: f32) -> f32 {
    let ratio = min(x.abs(), y.abs()) / max(max(x.abs(), y.abs()), f32::MIN_POSITIVE);
    let mut angle = ratio + ratio * series(ratio * ratio, &ATAN);
    if y.abs() > x.abs() {
        angle = FRAC_PI_2 - angle;
    }
    if x < 0.0 {
        angle = PI - angle;
    }
    angle.copysign(y)
}

/// The unit vector at an angle from the x axis, anticlockwise.
#[inline]
pub fn direction(angle: f32) -> Vec2 {
    let (sin, cos) = sin_cos(angle);
    Vec2::new(cos, sin)
}

/// The reverse of [`direction`], for a vector of any length.
#[inline]
pub fn angle_of(way: Vec2) -> f32 {
    atan2(way.y, way.x)
}

#[inline(always)]
fn series(square: f32, terms: &[f32]) -> f32 {
    terms[1..].iter().fold(square * terms[0], |sum, term| (sum + term) * square)
}
