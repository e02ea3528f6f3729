//! Sprites, from a column of values to a few draws.

mod batch;
mod instance;
mod kernel;
mod sort;
mod value;

pub(crate) use batch::SpriteBatch;
pub use batch::SpriteDraw;
pub(crate) use instance::Instance;
pub use kernel::SpriteColumns;
pub use value::Sprite;
