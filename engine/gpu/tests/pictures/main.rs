//! Draws pictures under the validation layer and checks their pixels against formulas.
//!
//! Each test leaves its last picture in Cargo's `target/tmp/pictures`, for a person to look at.

mod culling;
mod finishing;
mod frames;
mod lights;
mod materials;
mod memory;
mod meshes;
mod occlusion;
mod overlay;
mod set;
mod sprites;
mod stage;
