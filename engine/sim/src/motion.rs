//! Where things are in the plane, and how they move.

use glam::Vec2;
use linefill_ecs::{Component, Query, Res, lanes};

use crate::Time;

/// A place in the plane, with y up. Seen in 3D, the plane is the ground: (x, y) is (x, 0, −y).
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[component(lanes)]
pub struct Position2(pub Vec2);

/// The [`Position2`] at the start of the tick. An entity that has one is drawn between the two, so
/// it moves evenly at any frame rate.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[component(lanes)]
pub struct PreviousPosition2(pub Vec2);

/// What is added to the [`Position2`] in a second.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[component(lanes)]
pub struct Velocity2(pub Vec2);

/// Which way an entity faces in the plane: radians anticlockwise from +x.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[component(lanes)]
pub struct Angle(pub f32);

pub(crate) fn remember(mut bodies: Query<(&mut PreviousPosition2, &Position2)>) {
    bodies.par_lanes(lanes!(|(previous, position)| previous.0 = position.0));
}

pub(crate) fn integrate(mut bodies: Query<(&mut Position2, &Velocity2)>, time: Res<Time>) {
    let step = time.step;
    bodies.par_lanes(lanes!(|(position, velocity)| position.0 += velocity.0 * step));
}
