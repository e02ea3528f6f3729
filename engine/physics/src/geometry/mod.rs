//! Shapes, and the distances between them.
//!
//! Every collider is cut into [`Convex`] pieces, so that the rest of the physics meets no mesh and
//! no grid. The plane is the slice z = 0 of space, so most of this serves both dimensions.

mod collider;
mod convex;
mod distance;
mod mass;
mod mesh;
mod pose;
mod ray;
mod segment;
mod tiles;

pub use collider::{Collider, Combine, Material, Shape};
pub(crate) use convex::{Bounds, Convex, Kind};
pub(crate) use distance::{Gap, approach, gap};
pub(crate) use mass::Mass;
pub use pose::Pose;
pub(crate) use pose::{Frame, Turn, flattened, length, tangents, unit};
pub(crate) use segment::{nearest_between, nearest_on};
pub use tiles::Tile;
