//! Solves joints one at a time, in space. In the plane nothing can turn but about z, and the same
//! sums hold.

use glam::{Mat3, Vec3};
use linefill_base::maths;

use super::plan::Plan;
use super::{Pass, Rows, Softness, Tuning, read, write};
use crate::geometry::{Frame, Turn};
use crate::scene::{Bodies, Spot, Tie};

#[derive(Clone, Copy)]
struct End {
    row: usize,
    /// The body's, when the step began.
    frame: Frame,
    /// From its centre, along its own axes.
    anchor: Vec3,
    inverse_mass: f32,
    inverse_inertia: Mat3,
}

struct Live {
    tie: usize,
    ends: [End; 2],
    /// The impulse, and the torque on each body, that the bodies' rows carry into the next substep.
    given: [Vec3; 3],
}

#[derive(Default)]
pub(super) struct Joints(Vec<Live>);

/// A joint as its bodies now lie.
struct Visit<'a> {
    live: &'a mut Live,
    /// Each body's velocity and spin.
    motions: [[Vec3; 2]; 2],
    arms: [Vec3; 2],
    /// From the first anchor to the second.
    apart: Vec3,
    /// The second body's turn away from the joint's rest.
    strain: Turn,
    /// A hinge's, as each body has it.
    axes: [Vec3; 2],
}

impl Joints {
    pub fn prepare(
        &mut self,
        ties: &mut [Tie],
        bodies: &Bodies,
        plan: &Plan,
        (rows, flat): (&mut Rows, bool),
    ) {
        self.0.clear();
        for (index, tie) in ties.iter_mut().enumerate() {
            let ends = [0, 1].map(|side| {
                let (body, anchor) = (tie.bodies[side] as usize, tie.terms.anchors[side]);
                let world = End {
                    row: 0,
                    frame: Frame::at(anchor),
                    anchor: Vec3::ZERO,
                    inverse_mass: 0.0,
                    inverse_inertia: Mat3::ZERO,
                };
                let Some(record) = bodies.records.get(body) else { return world };
                let row = plan.row(body).unwrap_or(0);
                let still =
                    End { row, frame: bodies.frame(body), anchor: anchor - record.centre, ..world };
                if row == 0 || !bodies.spots[body].is(Spot::DYNAMIC) {
                    return still;
                }
                End {
                    inverse_mass: record.inverse_mass,
                    inverse_inertia: record.world_inverse_inertia(),
                    ..still
                }
            });
            if !(tie.pull + tie.twist + Vec3::from(tie.drives)).is_finite() {
                (tie.pull, tie.twist, tie.drives) = Default::default();
            }
            if ends[0].inverse_mass + ends[1].inverse_mass > 0.0 {
                let mut live = Live { tie: index, ends, given: [Vec3::ZERO; 3] };
                live.visit(tie, (rows, flat), |visit, tie| visit.warm(tie));
                self.0.push(live);
            }
        }
    }

    pub fn solve(
        &mut self,
        ties: &mut [Tie],
        pass: Pass,
        tuning: &Tuning,
        (rows, flat): (&mut Rows, bool),
    ) {
        let softness = if pass == Pass::Push { tuning.joint } else { Softness::RIGID };
        for live in &mut self.0 {
            live.visit(&mut ties[live.tie], (rows, flat), |visit, tie| {
                // What has acted stays as it was given. Turning that too would damp every swing.
                if pass == Pass::Push {
                    visit.warm(tie);
                }
                match tie.terms.kind {
                    Tie::ROPE => return visit.rope(tie, softness, tuning.substep),
                    Tie::HINGE => visit.hinge(tie, softness, tuning.substep),
                    _ => {}
                }
                visit.align(tie, softness, flat);
                visit.pin(tie, softness);
            });
        }
    }
}

impl Live {
    fn visit(
        &mut self,
        tie: &mut Tie,
        (rows, flat): (&mut Rows, bool),
        work: impl FnOnce(&mut Visit, &mut Tie),
    ) {
        let ends = self.ends;
        let moved = ends.map(|end| read(&rows.moved, end.row, flat));
        let turns = [0, 1].map(|side| Turn::by(moved[side][1]).after(ends[side].frame.turn));
        let arms = [0, 1].map(|side| turns[side].apply(ends[side].anchor));
        let unstrained = turns[0].after(tie.terms.rest);
        let mut visit = Visit {
            live: self,
            motions: ends.map(|end| read(&rows.velocity, end.row, flat)),
            arms,
            apart: (ends[1].frame.position - ends[0].frame.position)
                + (moved[1][0] - moved[0][0])
                + (arms[1] - arms[0]),
            strain: turns[1].after(unstrained.inverse()),
            axes: [unstrained, turns[1]].map(|turn| turn.apply(tie.terms.axis)),
        };
        work(&mut visit, tie);
        for (end, motion) in
            ends.iter().zip(visit.motions).filter(|(end, _)| end.inverse_mass > 0.0)
        {
            write(&mut rows.velocity, end.row, flat, motion);
        }
    }
}

fn outer(a: Vec3, b: Vec3) -> Mat3 {
    Mat3::from_cols(a * b.x, a * b.y, a * b.z)
}

/// The impulse that changes a velocity by `wanted`, or none if nothing gives.
fn impulse_for(give: Mat3, wanted: Vec3) -> Vec3 {
    let give = give.as_dmat3();
    if give.determinant() > 0.0 {
        (give.inverse() * wanted.as_dvec3()).as_vec3()
    } else {
        Vec3::ZERO
    }
}

impl Softness {
    /// The new impulse of a constraint that keeps `room` from falling below 0.
    fn limit(self, before: f32, give: f32, [room, growth]: [f32; 2], substep: f32) -> f32 {
        let (share, bias) =
            if room > 0.0 { (1.0, room / substep) } else { (self.firmness, room * self.rate) };
        ((before - growth / give) * share - bias / give).max(0.0)
    }
}

impl Visit<'_> {
    fn give(&mut self, impulses: [Vec3; 3]) {
        for (side, sign) in [(0, -1.0), (1, 1.0)] {
            let end = &self.live.ends[side];
            self.motions[side][0] += impulses[0] * (sign * end.inverse_mass);
            self.motions[side][1] += end.inverse_inertia * impulses[1 + side] * sign;
        }
        self.live.given = [0, 1, 2].map(|at| self.live.given[at] + impulses[at]);
    }

    fn at_anchors(&self, pull: Vec3, twist: Vec3) -> [Vec3; 3] {
        [pull, self.arms[0].cross(pull) + twist, self.arms[1].cross(pull) + twist]
    }

    /// Makes what the bodies have been given agree with the joint's impulses as it now lies.
    fn warm(&mut self, tie: &mut Tie) {
        let [motor, lower, upper] = tie.drives;
        tie.twist -= self.axes[0] * self.axes[0].dot(tie.twist);
        let wanted = match tie.terms.kind {
            Tie::ROPE => self.at_anchors(self.apart.normalize_or_zero() * -upper, Vec3::ZERO),
            _ => self.at_anchors(tie.pull, tie.twist + self.axes[0] * (motor + lower - upper)),
        };
        self.give([0, 1, 2].map(|at| wanted[at] - self.live.given[at]));
    }

    /// Of the second anchor against the first.
    fn velocity(&self) -> Vec3 {
        let [a, b] =
            [0, 1].map(|side| self.motions[side][0] + self.motions[side][1].cross(self.arms[side]));
        b - a
    }

    fn spin(&self) -> Vec3 {
        self.motions[1][1] - self.motions[0][1]
    }

    /// What a pull adds to that velocity.
    fn answer(&self, pull: Vec3) -> Vec3 {
        let sides = self.live.ends.iter().zip(self.arms);
        sides
            .map(|(end, arm)| {
                pull * end.inverse_mass + (end.inverse_inertia * arm.cross(pull)).cross(arm)
            })
            .sum()
    }

    fn inverse_inertia(&self) -> Mat3 {
        self.live.ends[0].inverse_inertia + self.live.ends[1].inverse_inertia
    }

    fn rope(&mut self, tie: &mut Tie, softness: Softness, substep: f32) {
        let inwards = -self.apart.normalize_or(Vec3::X);
        let room = [tie.terms.limits[1] - self.apart.length(), self.velocity().dot(inwards)];
        let pull = softness.limit(tie.drives[2], self.answer(inwards).dot(inwards), room, substep);
        self.give(self.at_anchors(inwards * (pull - tie.drives[2]), Vec3::ZERO));
        tie.drives[2] = pull;
    }

    /// The motor and the limits.
    fn hinge(&mut self, tie: &mut Tie, softness: Softness, substep: f32) {
        let (axis, [speed, torque], limits) = (self.axes[0], tie.terms.motor, tie.terms.limits);
        let give = axis.dot(self.inverse_inertia() * axis);
        let angle = 2.0
            * maths::atan2(
                self.strain.axis.dot(axis) * self.strain.w.signum(),
                self.strain.w.abs(),
            );
        for (at, sign) in [1.0, 1.0, -1.0].into_iter().enumerate().filter(|_| give > 0.0) {
            let (before, spin) = (tie.drives[at], self.spin().dot(axis) * sign);
            tie.drives[at] = match at {
                0 => (before + (speed - spin) / give).clamp(-torque * substep, torque * substep),
                _ => softness.limit(before, give, [(angle - limits[at - 1]) * sign, spin], substep),
            };
            self.give(self.at_anchors(Vec3::ZERO, axis * ((tie.drives[at] - before) * sign)));
        }
    }

    /// Stops all turning but about a hinge's axis.
    fn align(&mut self, tie: &mut Tie, softness: Softness, flat: bool) {
        let (held, error) = match (tie.terms.kind, flat) {
            (Tie::FIXED, true) => (outer(Vec3::Z, Vec3::Z), self.strain.angles()),
            (Tie::FIXED, false) => (Mat3::IDENTITY, self.strain.angles()),
            (_, true) => return,
            (_, false) => (
                Mat3::IDENTITY - outer(self.axes[0], self.axes[0]),
                self.axes[0].cross(self.axes[1]),
            ),
        };
        // The directions that are not held are filled in, so that the matrix has an inverse.
        let give = held * self.inverse_inertia() * held;
        let give = give + (Mat3::IDENTITY - held) * (give.x_axis.x + give.y_axis.y + give.z_axis.z);
        let wanted = held * (self.spin() * softness.firmness + error * softness.rate);
        let twist = impulse_for(give, -wanted) - tie.twist * (1.0 - softness.firmness);
        tie.twist += twist;
        self.give(self.at_anchors(Vec3::ZERO, twist));
    }

    /// Keeps the anchors together.
    fn pin(&mut self, tie: &mut Tie, softness: Softness) {
        let give =
            Mat3::from_cols(self.answer(Vec3::X), self.answer(Vec3::Y), self.answer(Vec3::Z));
        let wanted = self.velocity() * softness.firmness + self.apart * softness.rate;
        let pull = impulse_for(give, -wanted) - tie.pull * (1.0 - softness.firmness);
        tie.pull += pull;
        self.give(self.at_anchors(pull, Vec3::ZERO));
    }
}
