//! Ropes, hinges and welds between bodies.

use glam::{Quat, Vec2, Vec3};
use linefill_ecs::{Component, Entity, Reflect, World};
use linefill_physics::{self as kernel, Pose};

use super::physics::complain;
use super::space::{Space, Vector};
use crate::Physics;

/// What a joint allows. Angles count from its `rest`.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum JointKind {
    /// The anchors stay within a distance.
    #[non_exhaustive]
    Rope {
        /// In metres.
        length: f32,
    },
    /// The anchors stay together, and the bodies turn about one axis.
    #[non_exhaustive]
    Hinge {
        /// In the first body's frame. The plane ignores it.
        #[reflect(default = Vec3::Z)]
        axis: Vec3,
        /// The least and the greatest angle, in radians.
        limits: Option<[f32; 2]>,
        /// The radians a second that a motor tries for.
        #[reflect(default = 0.0)]
        motor_speed: f32,
        /// The most newton metres that the motor has; 0 for none.
        #[reflect(default = 0.0)]
        motor_torque: f32,
    },
    /// The bodies move as one.
    Fixed,
}

impl JointKind {
    /// A rope of some metres.
    pub const fn rope(length: f32) -> Self {
        Self::Rope { length }
    }

    /// A hinge with no limits and no motor.
    pub const fn hinge(axis: Vec3) -> Self {
        Self::Hinge { axis, limits: None, motor_speed: 0.0, motor_torque: 0.0 }
    }

    /// Keeps a hinge between two angles. Other kinds are unchanged.
    #[must_use]
    pub const fn with_limits(mut self, least: f32, greatest: f32) -> Self {
        if let Self::Hinge { limits, .. } = &mut self {
            *limits = Some([least, greatest]);
        }
        self
    }

    /// Gives a hinge a motor. Other kinds are unchanged.
    #[must_use]
    pub const fn with_motor(mut self, speed: f32, torque: f32) -> Self {
        if let Self::Hinge { motor_speed, motor_torque, .. } = &mut self {
            (*motor_speed, *motor_torque) = (speed, torque);
        }
        self
    }

    fn lend(self) -> kernel::JointKind {
        match self {
            Self::Rope { length } => kernel::JointKind::Rope { length },
            Self::Hinge { axis, limits, motor_speed, motor_torque } => {
                kernel::JointKind::Hinge { axis, limits, motor_speed, motor_torque }
            }
            Self::Fixed => kernel::JointKind::Fixed,
        }
    }
}

pub(super) trait Joins {
    /// Its first body, if that is not its own entity, and the other.
    fn ends(&self) -> [Option<Entity>; 2];
    /// Its kind, its anchors, its rest and whether its bodies collide, given those bodies' poses.
    fn settle(&mut self, poses: [Pose; 2]) -> (JointKind, [Vec3; 2], Quat, bool);
}

macro_rules! joint {
    ($name:ident, $vector:ty, $turn:ty, $turn_of:expr) => {
        /// Joins a body to another, or to the world. It does nothing while either is dead, disabled
        /// or not simulated.
        #[derive(Component, Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            /// What it allows.
            pub kind: JointKind,
            /// The first body, if it is not the joint's own entity. This is how a body has several.
            pub body: Option<Entity>,
            /// The other body, or else the world.
            pub other: Option<Entity>,
            /// Where it holds the first body, in that body's frame.
            #[reflect(default = Default::default())]
            pub anchor: $vector,
            /// Where it holds the other, in that one's frame. If it is empty, the first tick fills
            /// it in: with the other body's origin for a rope, and otherwise with where `anchor` is.
            pub other_anchor: Option<$vector>,
            /// The first body's turn in the other's frame when the joint's angle is 0. If it is empty, the
            /// first tick fills it in from how they lie. A rope has no use for it.
            pub rest: Option<$turn>,
            /// Whether the two bodies still collide.
            #[reflect(default = false)]
            pub collide: bool,
        }

        impl $name {
            /// A joint from the origin of its own entity.
            pub fn new(kind: JointKind, other: Option<Entity>) -> Self {
                let (anchor, other_anchor, rest) = Default::default();
                Self { kind, body: None, other, anchor, other_anchor, rest, collide: false }
            }
        }

        impl Joins for $name {
            fn ends(&self) -> [Option<Entity>; 2] {
                [self.body, self.other]
            }

            fn settle(&mut self, [own, other]: [Pose; 2]) -> (JointKind, [Vec3; 2], Quat, bool) {
                let anchor = self.anchor.widen();
                let other_anchor = self.other_anchor.unwrap_or_else(|| match self.kind {
                    JointKind::Rope { .. } if self.other.is_some() => Default::default(),
                    _ => {
                        let point = own.position + own.rotation * anchor;
                        Vector::narrow(other.rotation.inverse() * (point - other.position))
                    }
                });
                // A bad anchor must not outlive its correction.
                if anchor.is_finite() {
                    self.other_anchor = Some(other_anchor);
                }
                if self.rest.is_none() && !matches!(self.kind, JointKind::Rope { .. }) {
                    let rotation = other.rotation.inverse() * own.rotation;
                    self.rest = Some($turn_of(Pose { rotation, ..own }));
                }
                let rest = self.rest.map_or(Quat::IDENTITY, |it| self.anchor.pose(it).rotation);
                (self.kind, [anchor, other_anchor.widen()], rest, self.collide)
            }
        }
    };
}
joint!(Joint2, Vec2, f32, |pose: Pose| pose.angle());
joint!(Joint3, Vec3, Quat, |pose: Pose| pose.rotation);

#[expect(private_bounds, reason = "the methods are private too")]
impl<V: Space, const D: usize> Physics<V, D> {
    pub(super) fn set_joints(&mut self, world: &mut World) {
        let Self { scene, links, kept, scratch, .. } = self;
        let (mut joints, mut strangers) =
            (std::mem::take(&mut scratch.joints), std::mem::take(&mut scratch.strangers));
        joints.clear();
        for (entity, joint) in world.query::<(Entity, &mut V::Joint)>() {
            let [first, other] = joint.ends();
            let mut find = |end| {
                let link = links.get(end);
                strangers.extend(link.is_none().then_some([entity, end]));
                link?.body()
            };
            let Some(body) = find(first.unwrap_or(entity)) else { continue };
            let other = match other.map(find) {
                Some(None) => continue,
                other => other.flatten(),
            };
            let poses = [scene.pose(body), other.map_or(Pose::IDENTITY, |other| scene.pose(other))];
            let (kind, anchors, rest, collide) = joint.settle(poses);
            let (owner, kind) = (entity.to_bits(), kind.lend());
            joints.push(kernel::Joint { owner, body, other, anchors, rest, kind, collide });
        }
        scene.set_joints(&joints, |owner, refusal| {
            complain::<V::Joint>((kept, scratch), Entity::from_bits(owner), refusal);
        });
        for [joint, end] in strangers.drain(..).filter(|&[_, end]| world.is_enabled(end)) {
            let (end, shapes) = (world.names().name(end).unwrap_or("one end"), V::Colliders::NAME);
            let reason = format_args!("{end} is not a body: give it {shapes}");
            complain::<V::Joint>((kept, scratch), Some(joint), reason);
        }
        (scratch.joints, scratch.strangers) = (joints, strangers);
    }
}
