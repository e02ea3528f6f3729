//! Reads what paths in space are found on, and asked of: polygons, and tables of queries.

mod obj;
mod polyanya;
mod queries;

use glam::Vec3;

use crate::error::{Fault, fault};
use crate::text::start;
pub use queries::read_path_queries;

/// The faces of an `.obj` or `.mesh` file.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Polygons {
    /// The corners, with y up.
    pub vertices: Vec<Vec3>,
    /// The places in `vertices` of each polygon's corners.
    pub faces: Vec<Vec<u32>>,
}

fn number(text: &str) -> Result<f32, Fault> {
    let found = text.parse().ok().filter(|number: &f32| number.is_finite());
    found.ok_or_else(|| fault!("expected a number such as -1.5, found {:?}", start(text)))
}
