//! Rigid bodies in a [`Scene`], and collision kernels over slices. They know nothing of the ECS, give
//! the same bits on every SIMD tier and thread count, and allocate only to grow.
//!
//! ```
//! use linefill_base::Tier;
//! use linefill_physics::{Layer, LayerMatrix, Proxy, Sweep};
//!
//! const BULLET: Layer = Layer::new(1);
//! let layers = LayerMatrix::ALL.with(BULLET, BULLET, false);
//! let boxes = [
//!     Proxy { min: [0.0, 0.0], max: [4.0, 4.0], layer: Layer::DEFAULT },
//!     Proxy { min: [3.0, 3.0], max: [5.0, 5.0], layer: BULLET },
//!     Proxy { min: [4.5, 4.5], max: [6.0, 6.0], layer: BULLET },
//! ];
//! let mut sweep = Sweep::default();
//! sweep.run(Tier::best(), &boxes, &layers);
//! assert_eq!(sweep.pairs(), [[0, 1]]);
//! ```
//!
//! This crate is a part of `linefill`. Depend on that: what it does not re-export may change in any release.
#![forbid(unsafe_code)]

mod broadphase;
mod buffers;
mod discs;
mod geometry;
mod layers;
mod mover;
mod patch;
mod refusal;
mod scene;
mod solver;
mod sweep;
mod tree;
pub mod twin;

pub use broadphase::Broadphase;
pub use discs::{Bounce, Disc};
pub use geometry::{Collider, Combine, Material, Pose, Shape, Tile};
pub use layers::{Layer, LayerMatrix};
pub use mover::{Character, Controls, Gait, Hold, Posed, Shove, Surroundings};
pub use refusal::Refusal;
pub use scene::{
    BodyId, BodyKind, BodySettings, ContactPoint, Counts, Filter, Hit, Impact, Joint, JointKind,
    Motion, Rules, Scene, Touch,
};
pub use sweep::{Bounded, Pair, Proxy, Sweep};
pub use tree::{Ray, Tree};
