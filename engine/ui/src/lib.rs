//! Menus and HUDs, declared in Lua and driven from Rust by id.
//!
//! A script runs once, in a sandbox, and returns named screens. They become a flat list of nodes and
//! the Lua state is dropped, so no script runs during play. `docs/menus.md` is the Lua reference.
//!
//! Each frame, call [`Ui::begin_frame`], [`Ui::handle`] for each input, then ask what happened and
//! set what has changed, then [`Ui::lay_out`] and [`Ui::paint`].
//!
//! This crate is a part of `linefill`. Depend on that: what it does not re-export may change in any release.

#![forbid(unsafe_code)]

mod error;
mod field;
mod focus;
mod input;
mod layout;
mod node;
mod paint;
mod script;
mod ui;
mod wrap;

pub use error::UiError;
pub use input::UiInput;
pub use ui::Ui;
