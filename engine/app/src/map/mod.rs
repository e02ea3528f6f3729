//! Maps made in Tiled. A map is read as the level that it stands for, so whatever takes a level's
//! path takes a map's.

mod collision;
mod components;
mod document;
#[cfg(feature = "client")]
mod draw;
mod entry;
mod layer;
mod looks;
#[cfg(feature = "client")]
mod picture;
mod pieces;

use std::path::{Path, PathBuf};

pub use components::{MapArea, MapObject, Properties, Property};
pub(crate) use document::{Document, document};
#[cfg(feature = "client")]
pub(crate) use draw::TileDrawer;
pub use layer::{Tile, TileLayer};
use linefill_ecs::World;
use linefill_import::{MapFiles, MapProperties, MapProperty, TileMap};
use linefill_sim::Level;

use crate::files::{in_file, paths};
use crate::{App, Assets, Error};

pub(crate) fn register(world: &mut World) {
    world
        .register::<MapArea>()
        .register::<MapObject>()
        .register::<Properties>()
        .register::<TileLayer>();
}

impl Assets {
    /// A Tiled map as plain data, with its tilesets and templates. It loads no picture.
    #[doc(hidden)]
    pub fn tile_map(&mut self, path: impl AsRef<Path>) -> Result<TileMap, Error> {
        let bytes = self.read(path.as_ref()).map_err(in_file(path.as_ref()))?;
        Ok(self.parse_map(path.as_ref(), &bytes)?)
    }

    pub(crate) fn parse_map(
        &mut self,
        path: &Path,
        bytes: &[u8],
    ) -> Result<TileMap, linefill_import::ImportError> {
        TileMap::parse(path, bytes, &mut ForMaps(self))
    }
}

struct ForMaps<'a>(&'a mut Assets);

impl MapFiles for ForMaps<'_> {
    fn locate(&self, from: &Path, typed: &str) -> PathBuf {
        paths::locate(from, typed)
    }

    fn contents(&mut self, path: &Path) -> Result<Vec<u8>, String> {
        self.0.read(path)
    }
}

impl App {
    /// As [`read_level`](Self::read_level), for a [map](Assets::tile_map) that the program has read and
    /// perhaps changed.
    #[doc(hidden)]
    pub fn level_of_map(&mut self, map: &TileMap) -> Result<Level, Error> {
        self.core.read_level(&map.path, Some(map))
    }
}

/// By default a power of two, since every length in pixels is then exact in world units.
fn pixels_per_unit(map: &TileMap) -> Result<f32, String> {
    match map.properties.get("pixels_per_unit") {
        None => Ok((1_u32 << map.cell[0].max(1).ilog2()) as f32),
        Some(&MapProperty::Number(number)) if (1.0..=4096.0).contains(&number) => Ok(number as f32),
        Some(_) => {
            Err("property \"pixels_per_unit\": expected an int or a float from 1 to 4096".into())
        }
    }
}

/// Old maps have only text for their properties.
fn flag(properties: &MapProperties, name: &str) -> Option<bool> {
    match properties.get(name)? {
        MapProperty::Bool(flag) => Some(*flag),
        MapProperty::Text(text) => text.trim().parse().ok(),
        _ => None,
    }
}

/// What is left of one limit.
struct Allowance {
    what: &'static str,
    limit: usize,
    spent: usize,
}

impl Allowance {
    fn new(what: &'static str, limit: usize) -> Self {
        Self { what, limit, spent: 0 }
    }

    fn spend(&mut self, more: usize) -> Result<(), String> {
        self.spent = self.spent.saturating_add(more);
        let Self { what, limit, spent } = self;
        if spent > limit {
            Err(format!("{spent} {what} are over the limit of {limit}"))
        } else {
            Ok(())
        }
    }
}
