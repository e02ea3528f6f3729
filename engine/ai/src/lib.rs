//! Finds the way across a grid: for one walker with a [`Pathfinder`], and for a crowd with a [`FlowField`].
//!
//! Both count in whole numbers and keep nothing but buffers between calls, so a simulation can use them.
//!
//! ```
//! use glam::IVec2;
//! use linefill_ai::{Grid, Pathfinder};
//!
//! let rows = [b".#..", b".#..", b"...."];
//! let grid = Grid::new(4, 3, |cell| rows[cell.y as usize][cell.x as usize] == b'.')?;
//! let mut finder = Pathfinder::default();
//! let path = finder.find(&grid, IVec2::ZERO, IVec2::new(2, 0)).expect("a way round the wall");
//! assert_eq!(path.length(), 6.0);
//! assert_eq!(path.corners(), [[0, 0], [0, 2], [2, 2], [2, 0]].map(IVec2::from));
//! # Ok::<(), linefill_ai::GridTooLarge>(())
//! ```
//!
//! This crate is a part of `linefill`. Depend on that: what it does not re-export may change in any release.
#![forbid(unsafe_code)]

mod grid;
mod navmesh;
#[doc(hidden)]
pub mod tree;

pub use grid::{FlowField, Grid, GridTooLarge, Path, Pathfinder};
pub use navmesh::{Crowd, MeshPathfinder, NavMesh, NavMeshError, Place, Stature, Terrain, Walker};
