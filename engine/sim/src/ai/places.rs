//! The places that a level marks for its agents.

use linefill_ecs::{Component, Entity};

/// A stop on a patrol, at its entity's position. An agent that [arrives](crate::leaves::NextWaypoint)
/// takes a copy of the values on that entity's [`Blackboard`](crate::Blackboard).
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Waypoint {
    /// The stop after it. With none the patrol ends, and with an earlier one it loops.
    pub next: Option<Entity>,
    /// How many seconds an agent stays.
    pub wait: f32,
}

impl Waypoint {
    /// A stop that leads to another.
    pub fn new(next: Option<Entity>, wait: f32) -> Self {
        Self { next, wait }
    }
}

/// A spot on the floor beside something to hide behind, for [`FindCover`](crate::leaves::FindCover).
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Cover {
    /// Who chose it last, and in which tick.
    pub(super) taken_by: Option<Entity>,
    pub(super) taken_at: u64,
}
