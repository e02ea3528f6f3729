//! Reads what is to be seen out of the worlds, and writes it straight into the frame's memory.

mod attaching;
mod mistakes;
mod models;
mod outlines;
mod painted;
mod placing;
#[cfg(test)]
mod placing_tests;
mod posing;
mod scenery;
mod shapes;
mod skinning;
mod sprites;

use linefill_ecs::World;

pub(super) use models::Models;
pub(super) use outlines::Outlines;
pub use outlines::outline;
pub(super) use painted::Painter;
pub use shapes::{Form, Piece, Shapes};
pub(super) use sprites::Sprites;

/// The simulation's world and the view's. With each: how far to draw from previous positions to
/// present ones, and how many seconds behind the present that is.
pub(super) type Worlds<'a> = [(&'a World, f32, f32); 2];
