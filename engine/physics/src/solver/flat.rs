//! Eight contacts in the plane.

use bytemuck::{Pod, Zeroable};
use glam::Vec4;
use linefill_base::lanes::{F32x8, Simd, Vec4x8};
use linefill_base::{Tier, dispatch};

use super::lane::{Lane, contacts_of, eight, gather, inverse, scatter, take};
use super::plan::Batch;
use super::points::{self, Response};
use super::{Pass, Tuning, Work};
use crate::scene::Pairs;

const POINT: usize = 4;

/// Arrays of two are for the first and the second body, unless they say otherwise.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    /// x and y.
    normal: [Lane; 2],
    /// Of a push along the normal at the middle.
    levers: [Lane; 2],
    inverse_masses: [Lane; 2],
    inverse_inertias: [Lane; 2],
    /// How far the bodies have parted and tilted.
    moved: [Lane; 2],
    /// Of a push along the tangent, which is the same at both points.
    grip_levers: [Lane; 2],
    grip_mass: Lane,
    grip: Lane,
    friction: Lane,
}

pub(super) fn size(batch: &Batch) -> usize {
    size_of::<Header>() / size_of::<Lane>() + POINT * batch.points as usize
}

/// The two bodies' velocities, or ways gone: x, y and angle.
type Both<S> = [Vec4x8<S>; 2];

#[inline(always)]
fn both<S: Simd>(simd: S, rows: &[Vec4], batch: &Batch) -> Both<S> {
    [
        gather::<S, 1>(simd, rows.as_chunks().0, &batch.rows[0], 0),
        gather::<S, 1>(simd, rows.as_chunks().0, &batch.rows[1], 0),
    ]
}

#[inline(always)]
fn put<S: Simd>([a, b]: Both<S>, rows: &mut [Vec4], batch: &Batch) {
    scatter::<S, 1>(a, rows.as_chunks_mut().0, &batch.rows[0], 0);
    scatter::<S, 1>(b, rows.as_chunks_mut().0, &batch.rows[1], 0);
}

#[inline(always)]
fn pair<S: Simd>(simd: S, lanes: &[Lane; 2]) -> [F32x8<S>; 2] {
    [lanes[0].get(simd), lanes[1].get(simd)]
}

impl Header {
    /// Parting and tilting.
    #[inline(always)]
    fn felt<S: Simd>(&self, simd: S, [a, b]: &Both<S>) -> [F32x8<S>; 2] {
        let ([x, y], levers) = (pair(simd, &self.normal), pair(simd, &self.levers));
        [((b.x - a.x) * x + (b.y - a.y) * y) + (b.z * levers[1] - a.z * levers[0]), a.z - b.z]
    }

    #[inline(always)]
    fn response<S: Simd>(&self, simd: S) -> Response<S, 2> {
        let ([a, b], masses) = (pair(simd, &self.levers), pair(simd, &self.inverse_masses));
        let inertias = pair(simd, &self.inverse_inertias);
        let turns = [inertias[0] * a, inertias[1] * b];
        let coupling = -(turns[0] + turns[1]);
        [
            [(masses[0] + masses[1]) + (turns[0] * a + turns[1] * b), coupling],
            [coupling, inertias[0] + inertias[1]],
        ]
    }

    /// Gives the second body an impulse and the first its opposite, with a torque for each.
    #[inline(always)]
    fn apply<S: Simd>(
        &self,
        simd: S,
        [a, b]: &mut Both<S>,
        [x, y]: [F32x8<S>; 2],
        torques: [F32x8<S>; 2],
    ) {
        let (masses, inertias) =
            (pair(simd, &self.inverse_masses), pair(simd, &self.inverse_inertias));
        (a.x, a.y, a.z) =
            (a.x - x * masses[0], a.y - y * masses[0], a.z - torques[0] * inertias[0]);
        (b.x, b.y, b.z) =
            (b.x + x * masses[1], b.y + y * masses[1], b.z + torques[1] * inertias[1]);
    }

    #[inline(always)]
    fn push<S: Simd>(&self, simd: S, bodies: &mut Both<S>, [push, tilt]: [F32x8<S>; 2]) {
        let ([x, y], [a, b]) = (pair(simd, &self.normal), pair(simd, &self.levers));
        self.apply(simd, bodies, [x * push, y * push], [a * push - tilt, b * push - tilt]);
    }

    #[inline(always)]
    fn drag<S: Simd>(&self, simd: S, bodies: &mut Both<S>, grip: F32x8<S>) {
        let ([x, y], [a, b]) = (pair(simd, &self.normal), pair(simd, &self.grip_levers));
        self.apply(simd, bodies, [-y * grip, x * grip], [a * grip, b * grip]);
    }
}

pub(super) fn run(tier: Tier, pass: Pass, work: &mut Work, tuning: &Tuning, pairs: &Pairs) {
    match pass {
        Pass::Prepare => dispatch!(tier, simd => prepare(simd, work, tuning, pairs)),
        Pass::Push => dispatch!(tier, simd => solve(simd, Pass::Push, work, tuning)),
        Pass::Relax => dispatch!(tier, simd => solve(simd, Pass::Relax, work, tuning)),
    }
}

#[inline(always)]
fn prepare<S: Simd>(simd: S, work: &mut Work, tuning: &Tuning, pairs: &Pairs) {
    let mut lanes = &mut *work.lanes;
    for batch in work.batches {
        let ((header, points), contacts) =
            (take::<Header, POINT>(&mut lanes, batch), contacts_of(batch, pairs));
        let Vec4x8 { x, y, w: friction, .. } =
            Vec4x8::from_rows(simd, eight!(lane => contacts[lane].normal));
        let a = Vec4x8::from_rows(simd, eight!(lane => contacts[lane].arms[0]));
        let b = Vec4x8::from_rows(simd, eight!(lane => contacts[lane].arms[1]));
        let grip = Vec4x8::from_rows(simd, eight!(lane => contacts[lane].grip));
        let (grip, [first, second]) = (grip.y * x - grip.x * y, both(simd, work.moved, batch));
        let (along_a, along_b) = (a.x * x + a.y * y, b.x * x + b.y * y);
        let give = first.x + second.x + first.y * along_a * along_a + second.y * along_b * along_b;
        *header = Header {
            normal: [Lane::of(x), Lane::of(y)],
            levers: [Lane::of(a.x * y - a.y * x), Lane::of(b.x * y - b.y * x)],
            inverse_masses: [Lane::of(first.x), Lane::of(second.x)],
            inverse_inertias: [Lane::of(first.y), Lane::of(second.y)],
            moved: [Lane::ZERO; 2],
            grip_levers: [Lane::of(along_a), Lane::of(along_b)],
            grip_mass: Lane::of(inverse(give)),
            grip: Lane::of(grip),
            friction: Lane::of(friction),
        };
        let felt = header.felt(simd, &both(simd, work.free, batch));
        let push = points::prepare(
            (batch, &contacts),
            points,
            (&header.response(simd), felt),
            tuning,
            work.blows,
        );
        let mut bodies = both(simd, work.velocity, batch);
        header.push(simd, &mut bodies, push);
        header.drag(simd, &mut bodies, grip);
        put(bodies, work.velocity, batch);
    }
}

#[inline(always)]
fn solve<S: Simd>(simd: S, pass: Pass, work: &mut Work, tuning: &Tuning) {
    let (mut lanes, velocity, gone) = (&mut *work.lanes, &mut *work.velocity, &*work.moved);
    for batch in work.batches {
        let (header, points) = take::<Header, POINT>(&mut lanes, batch);
        if pass == Pass::Relax {
            let [parted, tilted] = header.felt(simd, &both(simd, gone, batch));
            header.moved = [Lane::of(parted), Lane::of(tilted)];
        }
        let (mut bodies, masses) =
            (both(simd, velocity, batch), pair(simd, &header.inverse_masses));
        let state = (pair(simd, &header.moved), masses[0].min(masses[1]).eq(0.0));
        let push = points::solve(
            pass,
            points,
            (&header.response(simd), header.felt(simd, &bodies)),
            state,
            tuning,
        );
        header.push(simd, &mut bodies, push);
        // In both passes: friction is cheap here, and tall stacks sway without it.
        let ([x, y], levers, [a, b]) =
            (pair(simd, &header.normal), pair(simd, &header.grip_levers), bodies);
        let slip = ((b.y - a.y) * x - (b.x - a.x) * y) + (b.z * levers[1] - a.z * levers[0]);
        let (before, most) =
            (header.grip.get(simd), header.friction.get(simd) * points::load(simd, points)[0]);
        let grip = (before - header.grip_mass.get(simd) * slip).clamp(-most, most);
        header.grip = Lane::of(grip);
        header.drag(simd, &mut bodies, grip - before);
        put(bodies, velocity, batch);
    }
}

pub(super) fn store(tier: Tier, batches: &[Batch], mut lanes: &mut [Lane], pairs: &mut Pairs) {
    dispatch!(tier, simd => for batch in batches {
        let (header, points) = take::<Header, POINT>(&mut lanes, batch);
        let ([x, y], grip, zero) = (pair(simd, &header.normal), header.grip.get(simd), F32x8::splat(simd, 0.0));
        let grip = Vec4x8 { x: -y * grip, y: x * grip, z: zero, w: zero };
        points::store(batch, points, (pair(simd, &header.moved), grip), pairs);
    });
}
