//! Short names for the ways in which a view system reads the rules' world.

use linefill_ecs::{EventReader, Query, Res, Source};

/// A resource of the rules.
pub type Seen<'w, T> = Source<'w, Res<'static, T>>;
/// A query of their world.
pub type Found<'w, D, F = ()> = Source<'w, Query<'static, D, F>>;
/// What they have said since the last frame.
pub type Heard<'w, T> = Source<'w, EventReader<'static, T>>;
