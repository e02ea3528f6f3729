//! Seeded scenes for the criterion suites and for `versus`.
#![forbid(unsafe_code)]

mod boxes;
mod character;
mod sprites;

pub use boxes::MovingBoxes;
pub use character::{Character, Keys, Vertex};
pub use sprites::SpriteScene;
