//! What differs between the plane and space: which components there are, and how wide they are.

use std::fmt::Debug;

use glam::{Quat, Vec2, Vec3, Vec4, Vec4Swizzles};
use linefill_base::lanes::LaneValue;
use linefill_ecs::storage::{Lanes, Rows, Tracked};
use linefill_ecs::{Component, Reflect};
use linefill_physics::Pose;

use super::body::Pushes;
use super::character::Walks;
use super::collider::{Outline, Parts};
use super::joint::Joins;
use super::oscillator::Oscillates;
use crate::{
    Angle, Character2, Character3, Colliders2, Colliders3, Forces2, Forces3, Joint2, Joint3,
    Offset2, Offset3, Oscillator2, Oscillator3, Position2, Position3, PreviousPosition2,
    PreviousPosition3, Rotation, Shape2, Shape3, Spin2, Spin3, Velocity2, Velocity3,
};

/// `Vec2` or `Vec3`. The scene works in three coordinates, with z at 0 for the plane.
pub trait Vector: Reflect + Copy + Debug + Default + PartialEq + Send + Sync {
    /// [`Shape2`] or [`Shape3`].
    type Shape: Outline;
    /// An angle in radians, or a `Quat`.
    type Turn: Copy;

    fn widen(self) -> Vec3;
    fn narrow(wide: Vec3) -> Self;
    fn pose(self, turn: Self::Turn) -> Pose;
}

impl Vector for Vec2 {
    type Shape = Shape2;
    type Turn = f32;

    #[inline]
    fn widen(self) -> Vec3 {
        self.extend(0.0)
    }

    #[inline]
    fn narrow(wide: Vec3) -> Self {
        wide.truncate()
    }

    fn pose(self, angle: f32) -> Pose {
        Pose::flat(self, angle)
    }
}

impl Vector for Vec3 {
    type Shape = Shape3;
    type Turn = Quat;

    #[inline]
    fn widen(self) -> Vec3 {
        self
    }

    #[inline]
    fn narrow(wide: Vec3) -> Self {
        wide
    }

    fn pose(self, turn: Quat) -> Pose {
        // A NaN is left for the scene to refuse.
        let rotation = if turn.is_finite() { Rotation(turn).unit() } else { turn };
        Pose { position: self, rotation }
    }
}

/// A component of place or motion as four numbers, which one instruction compares.
pub(super) trait Packed: Component<Storage = Lanes> + LaneValue + Copy + Default {
    fn pack(self) -> Vec4;
    fn unpack(packed: Vec4) -> Self;
}

macro_rules! packed {
    ($($type:ident),*; $pack:expr, $unpack:expr) => {$(
        impl Packed for $type {
            #[inline(always)]
            fn pack(self) -> Vec4 {
                $pack(self.0)
            }

            #[inline(always)]
            fn unpack(packed: Vec4) -> Self {
                Self($unpack(packed))
            }
        }
    )*};
}
packed!(Position2, PreviousPosition2, Velocity2; |flat| Vec4::from((flat, 0.0, 0.0)), Vec4::xy);
packed!(Position3, PreviousPosition3, Velocity3, Spin3; |wide| Vec4::from((wide, 0.0)), Vec4::xyz);
packed!(Angle, Spin2; |about_z| Vec4::new(0.0, 0.0, about_z, 0.0), |packed: Vec4| packed.z);
packed!(Rotation; Vec4::from, Quat::from_vec4);

pub(super) trait Space: Vector {
    type Position: Packed;
    type Previous: Packed;
    type Facing: Packed;
    type Velocity: Packed;
    type Spin: Packed;
    type Offset: Component<Storage = Rows>;
    type Colliders: Component<Storage = Tracked<Rows>> + Parts;
    type Forces: Component<Storage = Rows> + Pushes;
    type Joint: Component<Storage = Rows> + Joins;
    type Oscillator: Component<Storage = Rows> + Oscillates;
    type Character: Component<Storage = Rows> + Walks;

    /// The pose of a packed position and facing.
    fn unpack_pose(position: Vec4, facing: Vec4) -> Pose;
    fn pack_facing(pose: Pose) -> Vec4;
}

impl Space for Vec2 {
    type Position = Position2;
    type Previous = PreviousPosition2;
    type Facing = Angle;
    type Velocity = Velocity2;
    type Spin = Spin2;
    type Offset = Offset2;
    type Colliders = Colliders2;
    type Forces = Forces2;
    type Joint = Joint2;
    type Oscillator = Oscillator2;
    type Character = Character2;

    fn unpack_pose(position: Vec4, facing: Vec4) -> Pose {
        position.xy().pose(facing.z)
    }

    #[inline]
    fn pack_facing(pose: Pose) -> Vec4 {
        Angle(pose.angle()).pack()
    }
}

impl Space for Vec3 {
    type Position = Position3;
    type Previous = PreviousPosition3;
    type Facing = Rotation;
    type Velocity = Velocity3;
    type Spin = Spin3;
    type Offset = Offset3;
    type Colliders = Colliders3;
    type Forces = Forces3;
    type Joint = Joint3;
    type Oscillator = Oscillator3;
    type Character = Character3;

    fn unpack_pose(position: Vec4, facing: Vec4) -> Pose {
        position.xyz().pose(Quat::from_vec4(facing))
    }

    #[inline]
    fn pack_facing(pose: Pose) -> Vec4 {
        pose.rotation.into()
    }
}
