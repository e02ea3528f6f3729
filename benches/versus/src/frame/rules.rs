//! The demo's rules for the peer. Each also remembers and integrates the position, and makes the
//! box, in the same pass.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bevy_ecs::prelude::*;
use linefill::glam::Vec2;
use rayon::prelude::*;

use super::bounce::{Collisions, describe};
use super::scene::{Angle, Band, Body, Pond, Position, Previous, Velocity, Walker};
use crate::contest::wide;

pub const CHUNK: usize = 4096;
const WAVES: [(Vec2, f32); 3] =
    [(Vec2::new(0.21, 0.05), 5.5), (Vec2::new(-0.07, 0.25), 4.6), (Vec2::new(0.13, -0.12), 4.0)];
const SHALLOWS: f32 = 16.0;

#[inline(always)]
fn choose(condition: bool, chosen: f32, otherwise: f32) -> f32 {
    if condition { chosen } else { otherwise }
}

/// Unlike the standard one, it has no rule for NaN to keep.
#[inline(always)]
fn clamp(value: f32, low: f32, high: f32) -> f32 {
    let value = choose(value > low, value, low);
    choose(value < high, value, high)
}

/// Taylor series within a quarter turn of a multiple of π.
#[inline(always)]
fn sin_cos(angle: f32) -> (f32, f32) {
    const ROUNDER: f32 = 12_582_912.0;
    let halves = angle * (1.0 / PI) + ROUNDER;
    let x = angle - (halves - ROUNDER) * PI;
    let square = x * x;
    let series = |terms: [f32; 4]| 1.0 + terms.iter().fold(0.0, |sum, term| (sum + term) * square);
    let sin = x * series([1.0 / 362_880.0, -1.0 / 5040.0, 1.0 / 120.0, -1.0 / 6.0]);
    let cos = series([1.0 / 40_320.0, -1.0 / 720.0, 1.0 / 24.0, -0.5]);
    let signed = |value: f32| f32::from_bits(value.to_bits() ^ halves.to_bits() << 31);
    (signed(sin), signed(cos))
}

/// Within 1e-5 (Abramowitz and Stegun, 4.4.47).
#[inline(always)]
fn atan2(y: f32, x: f32) -> f32 {
    let steep = y.abs() > x.abs();
    let ratio = choose(steep, x.abs(), y.abs()) / (choose(steep, y.abs(), x.abs()) + 1e-30);
    let terms = [0.020_835_1, -0.085_133, 0.180_141, -0.330_299_5];
    let angle =
        ratio * (terms.iter().fold(0.0, |sum, term| (sum + term) * (ratio * ratio)) + 0.999_866);
    let angle = choose(steep, FRAC_PI_2 - angle, angle);
    choose(x < 0.0, PI - angle, angle).copysign(y)
}

#[inline(always)]
fn swum(at: Vec2, band: f32, velocity: Vec2, angle: f32, radius: f32) -> (Vec2, f32) {
    let (mut swell, mut slope) = (0.0, Vec2::ZERO);
    for &(wave, height) in &WAVES {
        let (sin, cos) = sin_cos(at.dot(wave));
        swell += sin * height;
        slope += wave * height * cos;
    }
    let distance = clamp(at.length_squared().sqrt(), 0.01, f32::MAX);
    let depth = clamp((radius - distance) * (1.0 / SHALLOWS), 0.0, 1.0);
    let outwards = choose((depth > 0.0) & (depth < 1.0), 1.0 - swell * (1.0 / SHALLOWS), 1.0);
    let (level, rise) = (distance + swell * depth, at * (outwards / distance) + slope * depth);
    let wanted = rise.perp() * 1.6 + rise * clamp((band - level) * 0.7, -1.0, 1.0);
    let velocity = velocity + (wanted - velocity) * 0.035;
    let turns = (atan2(velocity.y, velocity.x) - angle) * (1.0 / TAU);
    let turned = angle + (turns - (turns + 0.5).floor()) * (TAU * 0.2);
    (velocity, turned - (turned * (1.0 / TAU)).floor() * TAU)
}

type Creatures<'w, 's> = Query<
    'w,
    's,
    (
        &'static mut Position,
        &'static mut Previous,
        &'static mut Velocity,
        &'static mut Angle,
        &'static Band,
        &'static Body,
    ),
>;

pub fn swim(mut creatures: Creatures, mut collisions: ResMut<Collisions>, pond: Res<Pond>) {
    let Pond { radius, step, .. } = *pond;
    for (mut positions, mut previous, mut velocities, mut angles, bands, bodies) in
        creatures.contiguous_iter_mut().expect("one table")
    {
        let ((updates, discs), margin) = collisions.lists(0..bands.len());
        let chunks = (
            positions.bypass_change_detection().par_chunks_mut(CHUNK),
            previous.bypass_change_detection().par_chunks_mut(CHUNK),
            velocities.bypass_change_detection().par_chunks_mut(CHUNK),
            angles.bypass_change_detection().par_chunks_mut(CHUNK),
            bands.par_chunks(CHUNK),
            (bodies.par_chunks(CHUNK), updates.par_chunks_mut(CHUNK), discs.par_chunks_mut(CHUNK)),
        );
        chunks.into_par_iter().enumerate().for_each(
            |(
                chunk,
                (positions, previous, velocities, angles, bands, (bodies, updates, discs)),
            )| {
                wide!({
                    let rows = bands.len();
                    let (positions, previous) = (&mut positions[..rows], &mut previous[..rows]);
                    let (velocities, angles) = (&mut velocities[..rows], &mut angles[..rows]);
                    for row in 0..rows {
                        let at = positions[row].0;
                        let (velocity, angle) =
                            swum(at, bands[row].0, velocities[row].0, angles[row].0, radius);
                        (previous[row].0, positions[row].0) = (at, at + velocity * step);
                        (velocities[row].0, angles[row].0) = (velocity, angle);
                    }
                    for (row, ((body, update), disc)) in
                        (0..rows).zip(bodies.iter().zip(updates).zip(discs))
                    {
                        (*update, *disc) = describe(
                            chunk * CHUNK + row,
                            margin,
                            (positions[row].0, velocities[row].0),
                            body,
                        );
                    }
                });
            },
        );
    }
}

pub fn walk(
    mut walkers: Query<(
        &mut Walker,
        &mut Position,
        &mut Previous,
        &mut Angle,
        &mut Velocity,
        &Body,
    )>,
    creatures: Query<&Band>,
    mut collisions: ResMut<Collisions>,
    pond: Res<Pond>,
) {
    let first = creatures.iter().len();
    let ((updates, discs), margin) = collisions.lists(first..first + walkers.iter().len());
    for (row, (mut walker, mut position, mut previous, mut angle, mut velocity, body)) in
        walkers.iter_mut().enumerate()
    {
        let (sin, cos) = sin_cos(angle.0);
        let (ahead, at) = (Vec2::new(cos, sin), position.0);
        let leaving = (at + ahead * walker.speed).length_squared().sqrt() > pond.radius - 1.0
            && ahead.dot(at) > -1.0;
        let turn = if leaving { 2f32.copysign(at.perp_dot(ahead)) } else { walker.turn };
        if walker.speed > 0.0 {
            angle.0 = (angle.0 + turn * pond.step) % TAU;
        }
        velocity.0 = ahead * walker.speed;
        (previous.0, position.0) = (at, at + velocity.0 * pond.step);
        (updates[row], discs[row]) = describe(first + row, margin, (position.0, velocity.0), body);
        walker.animator.phase = walker.animator.phase_after(pond.step);
    }
}
