//! Reads outside formats into plain engine data: glTF 2.0 models, PNG and JPEG images, sprite sheets,
//! Tiled maps, grid maps, and the faces of OBJ.
//!
//! Models and images are loaded through a [`Cache`], which reads each file once. Bad input gives one
//! [`ImportError`] that names the file and the cause.
//!
//! ```no_run
//! use linefill_base::Tier;
//! use linefill_import::Cache;
//!
//! let mut cache = Cache::default();
//! let knight = cache.model("knight.glb")?;
//! let walk = knight.find_clip("walk")?;
//! knight.write_obj("stride.obj", Tier::best(), Some((walk, 0.25)))?;
//! for warning in cache.take_warnings() {
//!     eprintln!("warning: {warning}");
//! }
//! # Ok::<(), linefill_import::ImportError>(())
//! ```
//!
//! This crate is a part of `linefill`. Depend on that: what it does not re-export may change in any release.
#![forbid(unsafe_code)]

mod cache;
mod cut;
mod describe;
mod error;
mod file;
mod gltf;
mod grid;
mod limits;
mod model;
mod obj;
mod picture;
mod save;
mod sheet;
mod text;
mod tiled;
mod walking;

pub use cache::Cache;
pub use cut::{Cells, Cut};
pub use describe::{ClipDescription, Description, ImageDescription, ModelDescription, is_image};
pub use error::ImportError;
pub use file::{has_extension, open, read};
pub use grid::GridMap;
pub use model::{Model, ModelLamp};
pub use save::{PendingFile, check_writable, save, save_png};
pub use sheet::{SheetFrame, SheetLayout, SheetTag};
pub use tiled::{
    LayerContent, MapFiles, MapLayer, MapPicture, MapProperties, MapProperty, ObjectForm,
    PlacedObject, PlacedTile, TileDetails, TileMap, Tileset,
};
pub use walking::{Polygons, read_path_queries};
