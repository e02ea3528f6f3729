//! Sprites, from a column of values to a few draws.

mod batch;
mod columns;
mod draws;
mod instance;
mod kernel;
mod scenery;
mod sight;
mod size;
mod sort;
mod value;

pub(crate) use batch::SpriteBatch;
pub use columns::SpriteColumns;
pub use draws::{SpriteDraw, SpriteSource, SpriteSpan};
pub(crate) use instance::Instance;
pub use value::Sprite;
