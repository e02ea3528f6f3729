//! The level editor, used through the events that a mouse and a keyboard would give it.
#![cfg(feature = "client")]

mod building;
mod files;
mod hand;
mod minds;
mod playing;
