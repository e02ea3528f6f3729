//! The component that shows a body as its own shapes.

use linefill_ecs::Component;

/// Draws an entity's colliders, and its capsule if it is a character, in an sRGB colour.
///
/// Shapes in space are lit. Those in the plane are flat, and cover sprites. Triggers are outlined.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Painted(pub [u8; 3]);
