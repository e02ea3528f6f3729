//! Pushes at a contact's points, in either dimension.
//!
//! The points lie in one plane, so all that they can feel or do is to close along the normal and to
//! tilt: `N` numbers, two in the plane and three in space. They are solved among those, and the
//! bodies hear only the sum.

use glam::Vec4;
use linefill_base::lanes::{F32x8, LANES, Mask8, Simd, Vec4x8};

use super::lane::{Lane, eight, inverse};
use super::plan::Batch;
use super::{Pass, Tuning};
use crate::scene::{Contact, Pairs};

/// Overlapping bodies are parted no faster than this, in metres a second.
const PARTING_SPEED: f32 = 3.0;

/// A point's lanes: these three, then its `N - 1` offsets from the middle.
const MASS: usize = 0;
const SEPARATION: usize = 1;
const IMPULSE: usize = 2;
const OFFSETS: usize = 3;

/// A contact that closes at speed within the step.
#[derive(Clone, Copy)]
pub(crate) struct Blow {
    pub contact: u32,
    /// Where it lands, along the contact's tangents.
    pub offset: [f32; 2],
    pub speed: f32,
}

/// How closing and tilting answer to a push and a torque. It is symmetric.
pub(super) type Response<S, const N: usize> = [[F32x8<S>; N]; N];

/// What closing and tilting come to at a point.
#[inline(always)]
fn at<S: Simd, const N: usize>(point: &[Lane], whole: &[F32x8<S>; N]) -> F32x8<S> {
    let mut sum = whole[0];
    for axis in 1..N {
        sum += point[OFFSETS + axis - 1].get(sum.simd()) * whole[axis];
    }
    sum
}

/// Adds a push at a point to a total push and torque.
#[inline(always)]
fn add<S: Simd, const N: usize>(point: &[Lane], push: F32x8<S>, total: &mut [F32x8<S>; N]) {
    total[0] += push;
    for axis in 1..N {
        total[axis] += point[OFFSETS + axis - 1].get(push.simd()) * push;
    }
}

/// Fills the points' lanes, notes the blows, and returns the last step's impulses.
#[inline(always)]
pub(super) fn prepare<S: Simd, const N: usize, const P: usize>(
    (batch, contacts): (&Batch, &[&Contact; LANES]),
    points: &mut [[Lane; P]],
    (response, velocity): (&Response<S, N>, [F32x8<S>; N]),
    tuning: &Tuning,
    blows: &mut Vec<Blow>,
) -> [F32x8<S>; N] {
    let simd = velocity[0].simd();
    let zero = F32x8::splat(simd, 0.0);
    let (mut total, mut struck) = ([zero; N], [zero; N]);
    for (index, point) in points.iter_mut().enumerate() {
        let given = Vec4x8::from_rows(simd, eight!(lane => contacts[lane].points[index % 4]));
        point[OFFSETS..].copy_from_slice(&[Lane::of(given.x), Lane::of(given.y)][..N - 1]);
        let mut answer = [zero; N];
        for axis in 0..N {
            answer[axis] = at(point, &response[axis]);
        }
        point[MASS] = Lane::of(inverse(at(point, &answer)));
        (point[SEPARATION], point[IMPULSE]) = (Lane::of(given.z), Lane::of(given.w));
        add(point, given.w, &mut total);
        let parting = at(point, &velocity);
        let lands = parting.lt(-tuning.blow_speed) & (given.z + parting * tuning.step).lt(0.0);
        add(point, lands.select(zero + 1.0, zero), &mut struck);
    }
    let mut bits = struck[0].gt(0.0).bits();
    while bits != 0 {
        let lane = bits.trailing_zeros() as usize % LANES;
        let (mut offset, mut speed) = ([0.0; 2], -velocity[0].to_array()[lane]);
        for axis in 1..N {
            offset[axis - 1] = struck[axis].to_array()[lane] / struck[0].to_array()[lane];
            speed -= offset[axis - 1] * velocity[axis].to_array()[lane];
        }
        blows.push(Blow { contact: batch.contacts[lane], offset, speed });
        bits &= bits - 1;
    }
    total
}

/// Solves each point once, and returns the push and torque that this adds. `moved` is how far the
/// bodies have parted and tilted in this step, and `is_firm` is where one of them does not yield.
#[inline(always)]
pub(super) fn solve<S: Simd, const N: usize, const P: usize>(
    pass: Pass,
    points: &mut [[Lane; P]],
    (response, mut velocity): (&Response<S, N>, [F32x8<S>; N]),
    (moved, is_firm): ([F32x8<S>; N], Mask8<S>),
    tuning: &Tuning,
) -> [F32x8<S>; N] {
    let simd = velocity[0].simd();
    let (zero, [soft, firm]) = (F32x8::splat(simd, 0.0), tuning.contact);
    let rate = is_firm.select(F32x8::splat(simd, firm.rate), F32x8::splat(simd, soft.rate));
    let firmness =
        is_firm.select(F32x8::splat(simd, firm.firmness), F32x8::splat(simd, soft.firmness));
    let (mut total, per_substep) = ([zero; N], 1.0 / tuning.substep);
    for point in points {
        let (mass, before) = (point[MASS].get(simd), point[IMPULSE].get(simd));
        let separation = point[SEPARATION].get(simd) + at(point, &moved);
        // Across a gap the bodies may close it and no more. All but the velocity is known early.
        let (scale, rest) = if pass == Pass::Push {
            let is_apart = separation.gt(0.0);
            let share = is_apart.select(F32x8::splat(simd, 1.0), firmness);
            let bias =
                is_apart.select(separation * per_substep, (separation * rate).max(-PARTING_SPEED));
            (mass * share, before * share - mass * bias)
        } else {
            (mass, before - mass * (separation.max(0.0) * per_substep))
        };
        let impulse = (rest - scale * at(point, &velocity)).max(0.0);
        point[IMPULSE] = Lane::of(impulse);
        let push = impulse - before;
        for axis in 0..N {
            velocity[axis] += at(point, &response[axis]) * push;
        }
        add(point, push, &mut total);
    }
    total
}

/// The sum of the points' impulses, and of each times its distance from the middle.
#[inline(always)]
pub(super) fn load<S: Simd, const P: usize>(simd: S, points: &[[Lane; P]]) -> [F32x8<S>; 2] {
    let mut sums = [F32x8::splat(simd, 0.0); 2];
    for point in points {
        let (impulse, u, v) =
            (point[IMPULSE].get(simd), point[OFFSETS].get(simd), point[P - 1].get(simd));
        sums = [sums[0] + impulse, sums[1] + impulse * (u * u + v * v).sqrt()];
    }
    sums
}

/// Writes back the impulses, and the separations as the step has left them.
#[inline(always)]
pub(super) fn store<S: Simd, const N: usize, const P: usize>(
    batch: &Batch,
    points: &[[Lane; P]],
    (moved, grip): ([F32x8<S>; N], Vec4x8<S>),
    pairs: &mut Pairs,
) {
    let simd = grip.simd();
    let (grip, mut rows) = (grip.to_rows(), [[Vec4::ZERO; LANES]; 4]);
    for (rows, point) in rows.iter_mut().zip(points) {
        let (x, y) =
            (point[OFFSETS].get(simd), if N == 3 { point[P - 1] } else { Lane::ZERO }.get(simd));
        let (z, w) = (point[SEPARATION].get(simd) + at(point, &moved), point[IMPULSE].get(simd));
        *rows = Vec4x8 { x, y, z, w }.to_rows();
    }
    for lane in 0..LANES {
        if let Some(contact) = pairs.contact_mut(batch.contacts[lane]) {
            contact.grip = grip[lane];
            for (point, rows) in contact.points.iter_mut().zip(&rows[..points.len()]) {
                *point = rows[lane];
            }
        }
    }
}
