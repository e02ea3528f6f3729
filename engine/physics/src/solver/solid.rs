//! Eight contacts in space. Friction acts once, at the middle of the points, as a drag and a twist.

use bytemuck::{Pod, Zeroable};
use glam::Vec4;
use linefill_base::lanes::{F32x8, LANES, Simd, Vec3x8, Vec4x8};
use linefill_base::{Tier, dispatch};

use super::lane::{Lane, Lane3, contacts_of, eight, extend, gather, inverse, scatter, take, xyz};
use super::plan::Batch;
use super::points::{self, Response};
use super::{Pass, Tuning, Work};
use crate::scene::Pairs;

const POINT: usize = 5;

/// A symmetric matrix: the diagonal, then xy, xz and yz.
type Symmetric = [Lane3; 2];

/// Arrays of two are for the first and the second body.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    normal: Lane3,
    /// What brings the first tangent to unit length.
    tangent_scale: Lane,
    arms: [Lane3; 2],
    inverse_masses: [Lane; 2],
    inverse_inertias: [Symmetric; 2],
    /// How far the bodies have parted and tilted.
    moved: Lane3,
    /// For dragging along the first tangent, the second, and one by the other.
    grip_masses: Lane3,
    twist_mass: Lane,
    /// Along the two tangents, and about the normal.
    grip: Lane3,
    friction: Lane,
}

pub(super) fn size(batch: &Batch) -> usize {
    let response = if batch.points > 1 { size_of::<Symmetric>() } else { 0 };
    (size_of::<Header>() + response) / size_of::<Lane>() + POINT * batch.points as usize
}

/// Takes the [`Response`] that follows a batch's points. A lone point has no others to tell, and so
/// most batches keep none.
#[inline(always)]
fn take_response<'a>(lanes: &mut &'a mut [Lane], batch: &Batch) -> Option<&'a mut Symmetric> {
    let count = size_of::<Symmetric>() / size_of::<Lane>();
    let taken = (batch.points > 1).then(|| lanes.split_off_mut(..count))??;
    bytemuck::cast_slice_mut(taken).first_mut()
}

#[inline(always)]
fn unfolded<S: Simd>(simd: S, response: &Symmetric) -> Response<S, 3> {
    let (own, mixed) = (response[0].get(simd), response[1].get(simd));
    [[own.x, mixed.x, mixed.y], [mixed.x, own.y, mixed.z], [mixed.y, mixed.z, own.z]]
}

#[inline(always)]
fn times<S: Simd>(matrix: &Symmetric, v: Vec3x8<S>) -> Vec3x8<S> {
    let (own, Vec3x8 { x: xy, y: xz, z: yz }) = (matrix[0].get(v.simd()), matrix[1].get(v.simd()));
    Vec3x8 {
        x: own.x * v.x + xy * v.y + xz * v.z,
        y: xy * v.x + own.y * v.y + yz * v.z,
        z: xz * v.x + yz * v.y + own.z * v.z,
    }
}

/// One body's velocity and spin, or its way gone and turned.
#[derive(Clone, Copy)]
struct Side<S: Simd> {
    linear: Vec3x8<S>,
    angular: Vec3x8<S>,
}

impl<S: Simd> Side<S> {
    #[inline(always)]
    fn gather(simd: S, rows: &[Vec4], at: &[u32; LANES]) -> Self {
        let rows = rows.as_chunks::<2>().0;
        Self { linear: xyz(gather(simd, rows, at, 0)), angular: xyz(gather(simd, rows, at, 1)) }
    }

    #[inline(always)]
    fn scatter(self, rows: &mut [Vec4], at: &[u32; LANES]) {
        let (rows, zero) = (rows.as_chunks_mut::<2>().0, F32x8::splat(self.linear.simd(), 0.0));
        scatter(extend(self.linear, zero), rows, at, 0);
        scatter(extend(self.angular, zero), rows, at, 1);
    }
}

#[inline(always)]
fn both<S: Simd>(simd: S, rows: &[Vec4], batch: &Batch) -> [Side<S>; 2] {
    [Side::gather(simd, rows, &batch.rows[0]), Side::gather(simd, rows, &batch.rows[1])]
}

impl Header {
    /// The normal and the two tangents.
    #[inline(always)]
    fn axes<S: Simd>(&self, simd: S) -> [Vec3x8<S>; 3] {
        let (normal @ Vec3x8 { x, y, z }, zero) = (self.normal.get(simd), F32x8::splat(simd, 0.0));
        // As `tangents`.
        let is_level = z.abs().lt(0.7);
        let u = is_level.select(Vec3x8 { x: -y, y: x, z: zero }, Vec3x8 { x: zero, y: -z, z: y });
        let tangent = u * self.tangent_scale.get(simd);
        [normal, tangent, normal.cross(tangent)]
    }

    /// How the second body moves against the first at the middle.
    #[inline(always)]
    fn relative<S: Simd>(&self, simd: S, [a, b]: &[Side<S>; 2]) -> Side<S> {
        let swing =
            b.angular.cross(self.arms[1].get(simd)) - a.angular.cross(self.arms[0].get(simd));
        Side { linear: (b.linear - a.linear) + swing, angular: b.angular - a.angular }
    }

    /// Parting, and what each metre along either tangent adds to it.
    #[inline(always)]
    fn felt<S: Simd>(
        &self,
        [normal, u, v]: &[Vec3x8<S>; 3],
        bodies: &[Side<S>; 2],
    ) -> [F32x8<S>; 3] {
        let Side { linear, angular } = self.relative(normal.simd(), bodies);
        [linear.dot(*normal), -angular.dot(*v), angular.dot(*u)]
    }

    /// Gives the second body an impulse at the middle and a torque, and the first their opposites.
    #[inline(always)]
    fn apply<S: Simd>(&self, [a, b]: &mut [Side<S>; 2], impulse: Vec3x8<S>, torque: Vec3x8<S>) {
        let simd = impulse.simd();
        a.linear -= impulse * self.inverse_masses[0].get(simd);
        a.angular -=
            times(&self.inverse_inertias[0], self.arms[0].get(simd).cross(impulse) + torque);
        b.linear += impulse * self.inverse_masses[1].get(simd);
        b.angular +=
            times(&self.inverse_inertias[1], self.arms[1].get(simd).cross(impulse) + torque);
    }

    /// Works out how the bodies give to drags and twists, and returns how they give to pushes.
    #[inline(always)]
    fn weigh<S: Simd>(&mut self, [normal, u, v]: [Vec3x8<S>; 3]) -> Symmetric {
        let simd = normal.simd();
        let (mass, zero) = (
            self.inverse_masses[0].get(simd) + self.inverse_masses[1].get(simd),
            F32x8::splat(simd, 0.0),
        );
        let (mut push, mut turn) = (mass, Vec3x8 { x: zero, y: zero, z: zero });
        let mut drag = Vec3x8 { x: mass, y: mass, z: zero };
        for side in 0..2 {
            let (arm, inertia) = (self.arms[side].get(simd), &self.inverse_inertias[side]);
            let levers = [arm.cross(normal), arm.cross(u), arm.cross(v)];
            let turns =
                [times(inertia, levers[0]), times(inertia, levers[1]), times(inertia, levers[2])];
            (push, turn) = (push + levers[0].dot(turns[0]), turn + turns[0]);
            drag += Vec3x8 {
                x: levers[1].dot(turns[1]),
                y: levers[2].dot(turns[2]),
                z: levers[1].dot(turns[2]),
            };
        }
        let [a, b] = &self.inverse_inertias;
        let inertia = [
            Lane3::of(a[0].get(simd) + b[0].get(simd)),
            Lane3::of(a[1].get(simd) + b[1].get(simd)),
        ];
        let (about_u, about_v) = (times(&inertia, u), times(&inertia, v));
        let response = [
            Lane3::of(Vec3x8 { x: push, y: about_v.dot(v), z: about_u.dot(u) }),
            Lane3::of(Vec3x8 { x: -turn.dot(v), y: turn.dot(u), z: -about_u.dot(v) }),
        ];
        let scale = inverse(drag.x * drag.y - drag.z * drag.z);
        self.grip_masses = Lane3::of(Vec3x8 { x: drag.y, y: drag.x, z: -drag.z } * scale);
        self.twist_mass = Lane::of(inverse(times(&inertia, normal).dot(normal)));
        response
    }

    /// Stops as much slipping as friction can, given the push at the points and its leverage.
    #[inline(always)]
    fn rub<S: Simd>(
        &mut self,
        [normal, u, v]: [Vec3x8<S>; 3],
        bodies: &mut [Side<S>; 2],
        [load, leverage]: [F32x8<S>; 2],
    ) {
        let simd = normal.simd();
        let (before, masses, friction) =
            (self.grip.get(simd), self.grip_masses.get(simd), self.friction.get(simd));
        let Side { linear, angular } = self.relative(simd, bodies);
        let slip = [linear.dot(u), linear.dot(v)];
        let x = before.x - (masses.x * slip[0] + masses.z * slip[1]);
        let y = before.y - (masses.z * slip[0] + masses.y * slip[1]);
        let share = (friction * load / (x * x + y * y).sqrt()).min(1.0);
        let most = friction * leverage;
        let z = (before.z - self.twist_mass.get(simd) * angular.dot(normal)).clamp(-most, most);
        let grip = Vec3x8 { x: x * share, y: y * share, z };
        self.grip = Lane3::of(grip);
        let change = grip - before;
        self.apply(bodies, u * change.x + v * change.y, normal * change.z);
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
    let (mut lanes, one) = (&mut *work.lanes, F32x8::splat(simd, 1.0));
    for batch in work.batches {
        let ((header, points), contacts) =
            (take::<Header, POINT>(&mut lanes, batch), contacts_of(batch, pairs));
        let normal = Vec4x8::from_rows(simd, eight!(lane => contacts[lane].normal));
        (header.normal, header.tangent_scale) = (Lane3::of(xyz(normal)), Lane::of(one));
        header.tangent_scale = Lane::of(1.0 / header.axes(simd)[1].length());
        (header.friction, header.moved) = (Lane::of(normal.w), Lane3::zeroed());
        for side in 0..2 {
            let (rows, at) = (work.moved.as_chunks::<2>().0, &batch.rows[side]);
            let (own, mixed) = (gather(simd, rows, at, 0), gather(simd, rows, at, 1));
            header.inverse_masses[side] = Lane::of(own.w);
            header.inverse_inertias[side] = [Lane3::of(xyz(own)), Lane3::of(xyz(mixed))];
            header.arms[side] =
                Lane3::of(xyz(Vec4x8::from_rows(simd, eight!(lane => contacts[lane].arms[side]))));
        }
        let axes @ [normal, u, v] = header.axes(simd);
        let response = header.weigh(axes);
        if let Some(kept) = take_response(&mut lanes, batch) {
            *kept = response;
        }
        let grip = Vec4x8::from_rows(simd, eight!(lane => contacts[lane].grip));
        let grip = Vec3x8 { x: xyz(grip).dot(u), y: xyz(grip).dot(v), z: grip.w };
        header.grip = Lane3::of(grip);

        let felt = header.felt(&axes, &both(simd, work.free, batch));
        let push = points::prepare(
            (batch, &contacts),
            points,
            (&unfolded(simd, &response), felt),
            tuning,
            work.blows,
        );
        let mut bodies = both(simd, work.velocity, batch);
        header.apply(
            &mut bodies,
            normal * push[0] + u * grip.x + v * grip.y,
            u * push[2] - v * push[1] + normal * grip.z,
        );
        bodies[0].scatter(work.velocity, &batch.rows[0]);
        bodies[1].scatter(work.velocity, &batch.rows[1]);
    }
}

#[inline(always)]
fn solve<S: Simd>(simd: S, pass: Pass, work: &mut Work, tuning: &Tuning) {
    let (mut lanes, velocity, gone) = (&mut *work.lanes, &mut *work.velocity, &*work.moved);
    let unheard = Symmetric::zeroed();
    for batch in work.batches {
        let (header, points) = take::<Header, POINT>(&mut lanes, batch);
        let axes @ [normal, u, v] = header.axes(simd);
        if pass == Pass::Relax {
            let [x, y, z] = header.felt(&axes, &both(simd, gone, batch));
            header.moved = Lane3::of(Vec3x8 { x, y, z });
        }
        let (mut bodies, moved) = (both(simd, velocity, batch), header.moved.get(simd));
        let is_firm =
            header.inverse_masses[0].get(simd).min(header.inverse_masses[1].get(simd)).eq(0.0);
        let response = take_response(&mut lanes, batch).map_or(&unheard, |kept| &*kept);
        let felt = (&unfolded(simd, response), header.felt(&axes, &bodies));
        let push =
            points::solve(pass, points, felt, ([moved.x, moved.y, moved.z], is_firm), tuning);
        header.apply(&mut bodies, normal * push[0], u * push[2] - v * push[1]);
        if pass == Pass::Relax {
            header.rub(axes, &mut bodies, points::load(simd, points));
        }
        bodies[0].scatter(velocity, &batch.rows[0]);
        bodies[1].scatter(velocity, &batch.rows[1]);
    }
}

pub(super) fn store(tier: Tier, batches: &[Batch], mut lanes: &mut [Lane], pairs: &mut Pairs) {
    dispatch!(tier, simd => for batch in batches {
        let (header, points) = take::<Header, POINT>(&mut lanes, batch);
        take_response(&mut lanes, batch);
        let ([_, u, v], grip, moved) = (header.axes(simd), header.grip.get(simd), header.moved.get(simd));
        points::store(batch, points, ([moved.x, moved.y, moved.z], extend(u * grip.x + v * grip.y, grip.z)), pairs);
    });
}
