//! Draws pictures under the validation layer and checks their pixels against formulas.
//!
//! Each test leaves its last picture in Cargo's `target/tmp/pictures`, for a person to look at.

mod culling;
mod frames;
mod meshes;
mod overlay;
mod sprites;
mod stage;
