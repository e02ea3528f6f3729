//! Works out how far each body moves in a step, with soft constraints and substeps.
//!
//! Each substep adds gravity, pushes overlapping bodies apart as a stiff spring would, moves them, and
//! then relaxes: takes out the speed that the push put in. Contacts are solved
//! eight at a time, in the order that [`plan`] gives them.
//!
//! A contact's directions are fixed for the step, so the impulses that start a substep change a
//! body's velocity by exactly what they came to in the last. That is one subtraction for each body, and
//! no pass over the contacts.

mod flat;
mod joints;
mod lane;
mod plan;
mod points;
mod solid;

use glam::{Vec3, Vec4, Vec4Swizzles};
use linefill_base::{Tier, probe};
use rayon::prelude::*;

use crate::buffers::sized;
use crate::scene::{Bodies, Body, Pairs, Spot, TOP_SPEED, Tie};
use crate::{BodyId, Rules};
use lane::Lane;
use plan::{Batch, MOST_SLABS, Plan};
pub(crate) use points::Blow;

/// Bodies that close more slowly than this do not bounce.
pub(crate) const BOUNCE_SPEED: f32 = 1.0;
/// The most that a body with corners turns in a step, in radians.
const TOP_TURN: f32 = std::f32::consts::FRAC_PI_4;

/// A spring's effect on a constraint in one substep.
#[derive(Clone, Copy)]
struct Softness {
    /// The speed that it asks for each metre of error.
    rate: f32,
    /// The share of the velocity that it takes out. The impulse so far leaks by the rest.
    firmness: f32,
}

impl Softness {
    const RIGID: Self = Self { rate: 0.0, firmness: 1.0 };

    /// From the spring's cycles in a substep, and its damping ratio.
    fn new(cycles: f32, damping: f32, substep: f32) -> Self {
        let angle = std::f32::consts::TAU * cycles;
        let strength = angle * (2.0 * damping + angle);
        Self {
            rate: angle * angle / (substep * (1.0 + strength)),
            firmness: strength / (1.0 + strength),
        }
    }
}

/// The numbers that hold for a whole step.
#[derive(Clone, Copy)]
struct Tuning {
    step: f32,
    substep: f32,
    /// Between two dynamic bodies, and against one that does not yield.
    contact: [Softness; 2],
    joint: Softness,
    /// The least closing speed of a [`Blow`].
    blow_speed: f32,
}

pub(crate) struct Job<'a> {
    pub tier: Tier,
    pub flat: bool,
    pub rules: &'a Rules,
    pub step: f32,
    pub awake: &'a [BodyId],
}

#[derive(Clone, Copy, PartialEq)]
enum Pass {
    /// Fills the lanes, and applies the last step's impulses.
    Prepare,
    Push,
    Relax,
}

/// A row for each moving body: one vector in the plane, `(x, y, angle, 0)`, and two in space.
#[derive(Default)]
struct Rows {
    velocity: Vec<Vec4>,
    /// The velocity as it would be without this substep's impulses.
    free: Vec<Vec4>,
    /// The way gone so far. While lanes are filled, it holds inverse masses and inertias instead.
    moved: Vec<Vec4>,
    /// What forces add in a substep.
    gain: Vec<Vec4>,
    /// What damping leaves of velocity and spin in a substep.
    kept: Vec<[f32; 2]>,
}

#[inline(always)]
fn read(rows: &[Vec4], row: usize, flat: bool) -> [Vec3; 2] {
    match flat {
        true => [rows[row].xy().extend(0.0), Vec3::new(0.0, 0.0, rows[row].z)],
        false => [rows[2 * row].xyz(), rows[2 * row + 1].xyz()],
    }
}

#[inline(always)]
fn write(rows: &mut [Vec4], row: usize, flat: bool, [linear, angular]: [Vec3; 2]) {
    match flat {
        true => rows[row] = Vec4::new(linear.x, linear.y, angular.z, 0.0),
        false => (rows[2 * row], rows[2 * row + 1]) = (linear.extend(0.0), angular.extend(0.0)),
    }
}

/// One task's share of a pass: some rows, and contacts that touch no others.
struct Work<'a> {
    velocity: &'a mut [Vec4],
    free: &'a mut [Vec4],
    moved: &'a mut [Vec4],
    gain: &'a [Vec4],
    kept: &'a [[f32; 2]],
    batches: &'a [Batch],
    lanes: &'a mut [Lane],
    blows: &'a mut Vec<Blow>,
}

impl Work<'_> {
    /// Starts a substep. Before the first, the impulses in the rows are a guess that has yet to act.
    fn accelerate(&mut self, flat: bool, is_first: bool) {
        let rows = self.velocity.iter_mut().zip(&mut *self.free).zip(self.gain);
        let go = |((velocity, free), gain): ((&mut Vec4, &mut Vec4), &Vec4), kept: Vec4| {
            let impulses = *velocity - *free;
            *free = if is_first { *free } else { *velocity } * kept + gain;
            *velocity = *free + impulses;
        };
        match flat {
            true => rows
                .zip(self.kept)
                .for_each(|(row, &[along, round])| go(row, Vec4::new(along, along, round, 0.0))),
            false => rows
                .zip(self.kept.as_flattened())
                .for_each(|(row, &kept)| go(row, Vec4::splat(kept))),
        }
    }

    fn advance(&mut self, substep: f32) {
        self.moved
            .iter_mut()
            .zip(&*self.velocity)
            .for_each(|(moved, velocity)| *moved += velocity * substep);
    }
}

#[derive(Default)]
pub(crate) struct Solver {
    flat: bool,
    plan: Plan,
    rows: Rows,
    lanes: Vec<Lane>,
    /// For each group.
    blows: Vec<Vec<Blow>>,
    joints: joints::Joints,
}

impl Solver {
    /// Gives the awake bodies their new velocities, and leaves each one's [`path`](Self::path).
    pub fn run(&mut self, job: &Job, bodies: &mut Bodies, pairs: &mut Pairs, ties: &mut [Tie]) {
        let _zone = probe::zone("Solver::run");
        self.blows.resize_with(MOST_SLABS + 1, Vec::new);
        self.blows.iter_mut().for_each(Vec::clear);
        if job.awake.is_empty() {
            return;
        }
        let substep = job.step / job.rules.substeps as f32;
        let tuning = Tuning {
            step: job.step,
            substep,
            // Any stiffer or less damped, and a stack of a hundred goes on swaying.
            contact: [
                Softness::new(1.0 / 7.0, 15.0, substep),
                Softness::new(2.0 / 7.0, 15.0, substep),
            ],
            joint: Softness::new(1.0 / 4.0, 2.0, substep),
            blow_speed: job.rules.impact_speed.min(BOUNCE_SPEED),
        };
        self.flat = job.flat;
        self.plan.make(job, bodies, pairs);
        sized(&mut self.lanes, self.plan.lanes(), Lane::ZERO);
        self.load(job, bodies, substep);
        self.pass((Pass::Prepare, 0), job, &tuning, pairs);
        self.rows.moved.fill(Vec4::ZERO);
        self.joints.prepare(ties, bodies, &self.plan, (&mut self.rows, job.flat));
        for substep in 0..job.rules.substeps {
            for pass in [Pass::Push, Pass::Relax] {
                self.pass((pass, substep), job, &tuning, pairs);
                self.joints.solve(ties, pass, &tuning, (&mut self.rows, job.flat));
            }
        }
        let _zone = probe::zone("Solver::store");
        let store = if job.flat { flat::store } else { solid::store };
        store(job.tier, &self.plan.batches, &mut self.lanes, pairs);
        for body in job.awake.iter().map(|id| id.0 as usize) {
            if let Some(row) = self.plan.row(body) {
                let record = &mut bodies.records[body];
                [record.linear, record.spin] = read(&self.rows.velocity, row, job.flat);
            }
        }
    }

    fn load(&mut self, job: &Job, bodies: &mut Bodies, substep: f32) {
        let _zone = probe::zone("Solver::load");
        let (Rows { velocity, free, moved, gain, kept }, flat) = (&mut self.rows, job.flat);
        let count = self.plan.rows() * if flat { 1 } else { 2 };
        let [velocity, moved, gain] =
            [velocity, moved, gain].map(|rows| sized(rows, count, Vec4::ZERO));
        let kept = sized(kept, self.plan.rows(), [1.0; 2]);
        for row in self.plan.still_rows() {
            [&mut *velocity, moved, gain]
                .into_iter()
                .for_each(|rows| write(rows, row, flat, [Vec3::ZERO; 2]));
        }
        for body in job.awake.iter().map(|id| id.0 as usize) {
            let Some(row) = self.plan.row(body) else { continue };
            let (record, is_dynamic): (&mut Body, _) =
                (&mut bodies.records[body], bodies.spots[body].is(Spot::DYNAMIC));
            let (mass, torque) = (record.inverse_mass, std::mem::take(&mut record.torque));
            let twist = if flat {
                moved[row] = Vec4::new(mass, record.inverse_inertia[0].z, 0.0, 0.0);
                torque * record.inverse_inertia[0].z
            } else {
                let inertia = record.world_inverse_inertia();
                let [x, y, z] = [inertia.x_axis, inertia.y_axis, inertia.z_axis];
                (moved[2 * row], moved[2 * row + 1]) =
                    (Vec4::new(x.x, y.y, z.z, mass), Vec4::new(x.y, x.z, y.z, 0.0));
                inertia * torque
            };
            let fall =
                if is_dynamic { job.rules.gravity * record.gravity_scale } else { Vec3::ZERO };
            let push = fall + std::mem::take(&mut record.force) * mass;
            write(gain, row, flat, [push * substep, twist * substep]);
            kept[row] = record
                .damping
                .map(|rate| if is_dynamic { 1.0 / (1.0 + rate * substep) } else { 1.0 });
            let top_spin =
                if record.reach > 0.0 && is_dynamic { TOP_TURN / job.step } else { TOP_SPEED };
            write(
                velocity,
                row,
                flat,
                [record.linear.clamp_length_max(TOP_SPEED), record.spin.clamp_length_max(top_spin)],
            );
        }
        sized(free, count, Vec4::ZERO).copy_from_slice(velocity);
    }

    fn pass(&mut self, (pass, substep): (Pass, u32), job: &Job, tuning: &Tuning, pairs: &Pairs) {
        let _zone =
            probe::zone(["Solver::prepare", "Solver::push", "Solver::relax"][pass as usize]);
        let (chunks, stride) = (probe::chunks(), if job.flat { 1 } else { 2 });
        for phase in 0..3 {
            let mut tasks = [const { None }; MOST_SLABS / 2];
            let Rows { velocity, free, moved, gain, kept } = &mut self.rows;
            let (mut rows, mut rows_done) = ([&mut velocity[..], free, moved], 0);
            let (mut lanes, mut lanes_done, mut count) = (&mut self.lanes[..], 0, 0);
            for (group, blows) in self.plan.groups.iter().zip(&mut self.blows) {
                if group.phase != phase || phase > 0 && group.batches.is_empty() {
                    continue;
                }
                let span = group.rows.start * stride..group.rows.end * stride;
                let [velocity, free, moved] =
                    rows.each_mut().map(|rows| carve(rows, rows_done, &span));
                tasks[count] = Some(Work {
                    velocity,
                    free,
                    moved,
                    gain: &gain[span.clone()],
                    kept: &kept[group.rows.clone()],
                    batches: &self.plan.batches[group.batches.clone()],
                    lanes: carve(&mut lanes, lanes_done, &group.lanes),
                    blows,
                });
                (rows_done, lanes_done, count) = (span.end, group.lanes.end, count + 1);
            }
            let run = |task: &mut Option<Work>| {
                let Some(work) = task else { return };
                let _zone = chunks.zone();
                // The first phase's groups hold every row once.
                match (phase, pass) {
                    (0, Pass::Push) => work.accelerate(job.flat, substep == 0),
                    (0, Pass::Relax) => work.advance(tuning.substep),
                    _ => {}
                }
                (if job.flat { flat::run } else { solid::run })(
                    job.tier, pass, work, tuning, pairs,
                );
            };
            tasks[..count].par_iter_mut().with_max_len(1).for_each(run);
        }
    }

    /// How far a body has gone and turned in the last run, unless it took no part.
    #[inline]
    pub fn path(&self, body: usize) -> Option<[Vec3; 2]> {
        self.plan.row(body).map(|row| read(&self.rows.moved, row, self.flat))
    }

    /// The contacts that closed at speed in the last run.
    pub fn blows(&self) -> impl Iterator<Item = &Blow> {
        self.blows.iter().flatten()
    }
}

/// Takes a span from what is left of a slice, of which `done` items are gone.
fn carve<'a, T>(rest: &mut &'a mut [T], done: usize, span: &std::ops::Range<usize>) -> &'a mut [T] {
    let (taken, left) = std::mem::take(rest).split_at_mut(span.end - done);
    *rest = left;
    &mut taken[span.start - done..]
}
