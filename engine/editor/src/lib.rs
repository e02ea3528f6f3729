//! A level editor that runs a game's own code. `docs/editor.md` is the manual.
//!
//! One call gives a program the command `edit [LEVEL]`:
//!
//! ```no_run
//! use linefill::prelude::*;
//!
//! #[derive(Component, Default)]
//! struct Apple {
//!     ripeness: f32,
//! }
//!
//! fn ripen(mut apples: Query<&mut Apple>, time: Res<Time>) {
//!     apples.for_each(|apple| apple.ripeness += time.step);
//! }
//!
//! fn set_up(app: &mut App) -> Result<(), linefill::Error> {
//!     app.add_system(ripen);
//!     Ok(())
//! }
//!
//! fn main() -> Result<(), linefill::Error> {
//!     linefill_editor::Project::new("orchard", set_up).edit_if_asked();
//!     let mut app = App::from_args("orchard")?;
//!     set_up(&mut app)?;
//!     app.switch_level("orchard.json")?;
//!     app.run().map(drop)
//! }
//! ```
//!
//! The editor changes the level's JSON, never a world. A `scene` mirrors that `document` in an app that
//! does not tick, and playing builds another app from the bytes that a save would write.
#![forbid(unsafe_code)]

mod commands;
mod document;
mod editor;
mod library;
mod paint;
mod panels;
mod play;
mod project;
mod scene;
mod values;
mod viewport;
mod work;

pub use editor::{Editor, Start};
#[doc(hidden)]
pub use egui;
pub use project::Project;
