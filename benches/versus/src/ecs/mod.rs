//! Our ECS against hecs, Bevy, Sky and flecs.
//!
//! Every way of doing a job has a world of its own, built from the same values. Making a world,
//! checking it and dropping it are never timed.

pub mod add_remove;
pub mod changed;
mod components;
pub mod despawn;
pub mod get;
pub mod iterate;
pub mod lanes;
mod passes;
mod race;
pub mod snapshot;
pub mod spawn;
pub mod threads;
mod worlds;
