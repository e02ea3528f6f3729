//! Where things are in the plane and in space, and how they move.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec2, Vec3};
use linefill_ecs::{Component, Query, Res, Without, lanes};

use crate::{Character2, Character3, Colliders2, Colliders3, Time};

/// A place in the plane, with y up. Seen in 3D, the plane is the ground: (x, y) is (x, 0, −y).
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[component(lanes)]
pub struct Position2(pub Vec2);

impl Position2 {
    /// The same point of the ground, in space.
    #[inline]
    pub fn in_space(self) -> Vec3 {
        Vec3::new(self.0.x, 0.0, -self.0.y)
    }
}

/// The [`Position2`] at the start of the tick. An entity that has one is drawn between the two, so
/// it moves evenly at any frame rate.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[component(lanes)]
pub struct PreviousPosition2(pub Vec2);

/// What is added to the [`Position2`] in a second.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[component(lanes)]
pub struct Velocity2(pub Vec2);

/// How fast a rigid body turns in the plane: radians a second, anticlockwise.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[component(lanes)]
pub struct Spin2(pub f32);

/// Which way an entity faces in the plane: radians anticlockwise from +x.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[component(lanes)]
pub struct Angle(pub f32);

impl Angle {
    /// The turn about the vertical that makes +z face this way.
    #[inline]
    pub fn in_space(self) -> Quat {
        Quat::from_rotation_y(self.0 + FRAC_PI_2)
    }
}

/// A place in space, with y up.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[component(lanes)]
pub struct Position3(pub Vec3);

/// As [`PreviousPosition2`], for a [`Position3`].
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[component(lanes)]
pub struct PreviousPosition3(pub Vec3);

/// What is added to the [`Position3`] in a second.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[component(lanes)]
pub struct Velocity3(pub Vec3);

/// How fast a rigid body turns in space: along its axis, in radians a second.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[component(lanes)]
pub struct Spin3(pub Vec3);

/// How an entity is turned in space.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[component(lanes)]
pub struct Rotation(pub Quat);

impl Rotation {
    /// The turn at length 1, which one typed as `[0, 0.7, 0, 0.7]` is not. Zero is no turn.
    #[inline]
    pub fn unit(self) -> Quat {
        glam::Vec4::from(self.0).try_normalize().map_or(Quat::IDENTITY, Quat::from_vec4)
    }
}

/// What multiplies the size of an entity's sprite or model, and its children's offsets.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(lanes)]
pub struct Scale(pub f32);

impl Default for Scale {
    fn default() -> Self {
        Self(1.0)
    }
}

pub(crate) fn remember(
    mut in_plane: Query<(&mut PreviousPosition2, &Position2)>,
    mut in_space: Query<(&mut PreviousPosition3, &Position3)>,
) {
    in_plane.par_lanes(lanes!(|(previous, position)| previous.0 = position.0));
    in_space.par_lanes(lanes!(|(previous, position)| previous.0 = position.0));
}

/// Moves what is not a rigid body or a character.
pub(crate) fn integrate(
    mut in_plane: Query<(&mut Position2, &Velocity2), (Without<Colliders2>, Without<Character2>)>,
    mut in_space: Query<(&mut Position3, &Velocity3), (Without<Colliders3>, Without<Character3>)>,
    time: Res<Time>,
) {
    let step = time.step;
    in_plane.par_lanes(lanes!(|(position, velocity)| position.0 += velocity.0 * step));
    in_space.par_lanes(lanes!(|(position, velocity)| position.0 += velocity.0 * step));
}
