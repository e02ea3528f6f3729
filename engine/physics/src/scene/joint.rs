//! Joints as users give them, and as the scene keeps them.

use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec3};

use super::{Bodies, BodyId, NONE, Scene, Spot};
use crate::geometry::{Turn, flattened};
use crate::refusal::{FURTHEST, LARGEST, bounded, require, within};
use crate::{Pose, Refusal};

/// What a joint allows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum JointKind {
    /// The anchors stay within a distance.
    Rope {
        /// That distance.
        length: f32,
    },
    /// The anchors stay together, and the body turns only about one axis.
    Hinge {
        /// In the body's own frame. In the plane it is always +z.
        axis: Vec3,
        /// The least and greatest angle, within ±π of the joint's rest.
        limits: Option<[f32; 2]>,
        /// The radians a second that a motor aims for.
        motor_speed: f32,
        /// The most that the motor gives. With a speed of 0 it acts as friction.
        motor_torque: f32,
    },
    /// The anchors stay together, and the bodies at the joint's rest.
    Fixed,
}

/// Ties a body to another, or to the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Joint {
    /// What tells it from the other joints.
    pub owner: u64,
    /// The body that it holds.
    pub body: BodyId,
    /// What it holds that to, unless it is the world.
    pub other: Option<BodyId>,
    /// A point in the frame of each.
    pub anchors: [Vec3; 2],
    /// The body's turn in the other's frame when the joint's angle is 0.
    pub rest: Quat,
    /// What it allows.
    pub kind: JointKind,
    /// Whether the two bodies collide.
    pub collide: bool,
}

/// What a joint has been told. The other body comes first, as the ground does in a contact.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Terms {
    pub kind: u32,
    collide: u32,
    pub anchors: [Vec3; 2],
    pub rest: Turn,
    pub axis: Vec3,
    /// A rope's length is the second. Infinite if there are none.
    pub limits: [f32; 2],
    /// Speed and torque.
    pub motor: [f32; 2],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Tie {
    owner: u64,
    pub bodies: [u32; 2],
    pub terms: Terms,
    /// The impulses of one substep: at the anchors, against turning, and of the motor and two limits.
    pub pull: Vec3,
    pub twist: Vec3,
    pub drives: [f32; 3],
}

impl Tie {
    pub const ROPE: u32 = 0;
    pub const HINGE: u32 = 1;
    pub const FIXED: u32 = 2;

    fn new(joint: &Joint, all: &Bodies, flat: bool) -> Result<Self, Refusal> {
        let is_there = joint.other.into_iter().chain([joint.body]).all(|id| all.holds(id));
        require(is_there, "a joint names a body that is not there")?;
        require(joint.other != Some(joint.body), "a joint needs two different bodies")?;
        let furthest = if joint.other.is_some() { LARGEST } else { FURTHEST };
        let anchors = [
            bounded("an anchor", joint.anchors[1], furthest)?,
            bounded("an anchor", joint.anchors[0], LARGEST)?,
        ];
        let mut terms = Terms {
            kind: Self::FIXED,
            collide: joint.collide.into(),
            anchors: anchors.map(|anchor| flattened(anchor, flat)),
            rest: Pose { position: Vec3::ZERO, rotation: joint.rest }.checked(flat)?.turn,
            limits: [f32::NEG_INFINITY, f32::INFINITY],
            ..Terms::zeroed()
        };
        match joint.kind {
            JointKind::Rope { length } => {
                (terms.kind, terms.limits[1]) =
                    (Self::ROPE, within("a rope's length", length, [0.0, LARGEST])?);
            }
            JointKind::Hinge { axis, limits, motor_speed, motor_torque } => {
                let axis = if flat { Some(Vec3::Z) } else { axis.try_normalize() };
                (terms.kind, terms.axis) =
                    (Self::HINGE, axis.ok_or(Refusal::Other("a hinge needs an axis"))?);
                if let Some([least, most]) = limits {
                    let least = within("a hinge's lower limit", least, [-3.15, 3.15])?;
                    terms.limits = [least, within("a hinge's upper limit", most, [least, 3.15])?];
                }
                terms.motor = [
                    within("a motor's speed", motor_speed, [-1e3, 1e3])?,
                    within("a motor's torque", motor_torque, [0.0, 1e15])?,
                ];
            }
            JointKind::Fixed => {}
        }
        let bodies = [joint.other.map_or(NONE, |id| id.0), joint.body.0];
        Ok(Self { owner: joint.owner, bodies, terms, ..Self::zeroed() })
    }

    fn held(&self) -> impl Iterator<Item = usize> {
        self.bodies.into_iter().filter(|&body| body != NONE).map(|body| body as usize)
    }

    fn rouse(&self, bodies: &mut Bodies) {
        for body in self.held() {
            bodies.rouse(body);
            bodies.spots[body].flags |= Spot::STIRRED;
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Ties {
    /// In order of owner.
    pub list: Vec<Tie>,
    /// The bodies that do not collide, lower first, in order.
    pub exempt: Vec<[u32; 2]>,
    spare: Vec<Tie>,
}

impl Ties {
    pub fn exempts(&self, [a, b]: [u32; 2]) -> bool {
        self.exempt.binary_search(&[a.min(b), a.max(b)]).is_ok()
    }

    /// Drops the joints of removed bodies, wakes those that hang from one that was moved or changed,
    /// and keeps those that a motor turns awake.
    pub fn begin(&mut self, bodies: &mut Bodies) {
        let count = self.list.len();
        self.list.retain(|tie| {
            let is_whole = tie.held().all(|body| bodies.spots[body].is(Spot::KINDS));
            if !is_whole || tie.held().any(|body| bodies.spots[body].is(Spot::PLACED)) {
                tie.rouse(bodies);
            } else if !tie.terms.motor.contains(&0.0) {
                tie.held().for_each(|body| bodies.rouse(body));
            }
            is_whole
        });
        if self.list.len() < count {
            self.list_exempt(bodies);
        }
    }

    pub fn wake_across(&self, bodies: &mut Bodies) {
        for tie in &self.list {
            if tie.held().any(|body| {
                bodies.spots[body].is(Spot::AWAKE) && !bodies.spots[body].is(Spot::CROWD)
            }) {
                tie.held().for_each(|body| bodies.wake(body));
            }
        }
    }

    fn list_exempt(&mut self, bodies: &mut Bodies) {
        self.exempt
            .drain(..)
            .flatten()
            .for_each(|body| bodies.spots[body as usize].flags &= !Spot::EXEMPT);
        let apart = self.list.iter().filter(|tie| tie.terms.collide == 0 && tie.bodies[0] != NONE);
        self.exempt.extend(apart.map(|&Tie { bodies: [a, b], .. }| [a.min(b), a.max(b)]));
        self.exempt.sort_unstable();
        self.exempt
            .iter()
            .flatten()
            .for_each(|&body| bodies.spots[body as usize].flags |= Spot::EXEMPT);
    }
}

impl<const D: usize> Scene<D> {
    /// Makes these the scene's joints. One that has the same owner, bodies and kind as before goes on
    /// from where it was. A bad one is left out, and `refused` hears its owner and why.
    pub fn set_joints(&mut self, joints: &[Joint], mut refused: impl FnMut(u64, Refusal)) {
        let Ties { list, spare: old, .. } = &mut self.ties;
        std::mem::swap(list, old);
        for joint in joints {
            Tie::new(joint, &self.bodies, D == 2)
                .map_or_else(|why| refused(joint.owner, why), |tie| list.push(tie));
        }
        list.sort_unstable_by_key(|tie| (tie.owner, tie.bodies));
        let (mut olds, mut any_changed) = (old.drain(..).peekable(), false);
        let mut changed = |tie: Tie| (tie.rouse(&mut self.bodies), any_changed = true).0;
        for tie in list {
            let key = |tie: &Tie| (tie.owner, tie.bodies);
            std::iter::from_fn(|| olds.next_if(|old| key(old) < key(tie))).for_each(&mut changed);
            let old = olds.next_if(|old| key(old) == key(tie) && old.terms.kind == tie.terms.kind);
            *tie = Tie { terms: tie.terms, ..old.unwrap_or(*tie) };
            if old.is_none_or(|old| old.terms != tie.terms) {
                changed(*tie);
            }
        }
        olds.for_each(changed);
        if any_changed {
            self.ties.list_exempt(&mut self.bodies);
        }
    }
}
