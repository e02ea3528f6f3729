//! Assets as reflection knows them: a kind and a number, which a file gives as a path.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use linefill_base::StateHasher;
use linefill_draw::{Image, ImageId};
use linefill_ecs::World;
use linefill_ecs::reflect::Value;
use linefill_import::{Model, TileMap};
use linefill_sim::internal::LevelFiles;

use super::{Assets, Stock, shared};
use crate::files::{FileKind, json, paths};
use crate::look::TEXTURE;
use crate::{Error, map};

/// The name of [`ImageId::WHITE`](crate::ImageId::WHITE), whose number is 0. Loaded images follow.
const WHITE: &str = "white";

pub(crate) struct ForLevels<'a> {
    pub assets: &'a mut Assets,
    lasting: bool,
    pub used: HashSet<(&'static str, u64)>,
    /// The names that a map's properties can set.
    pub components: Vec<&'static str>,
    pub resources: Vec<&'static str>,
    /// A map that stands for the first file that is asked for.
    pub given: Option<&'a TileMap>,
    /// Of the first file: if it was a map, what a person would call each of its entities.
    pub places: Option<Vec<String>>,
    /// Of what every file said.
    pub fingerprint: StateHasher,
    /// The ids of the [`shared`] files, so that each is read once.
    ids: HashMap<(&'static str, PathBuf), u64>,
}

impl<'a> ForLevels<'a> {
    pub fn new(assets: &'a mut Assets, lasting: bool) -> Self {
        let (used, components, resources, given, places, ids) = Default::default();
        let fingerprint = StateHasher::new();
        Self { assets, lasting, used, components, resources, given, places, fingerprint, ids }
    }

    fn shared(&mut self, kind: &'static str, path: &Path) -> Result<u64, Error> {
        if let Some(&id) = self.ids.get(&(kind, path.into())) {
            return Ok(id);
        }
        let id = self.assets.load_shared(kind, path)?;
        self.ids.insert((kind, path.into()), id);
        self.fingerprint.bytes(&id.to_le_bytes());
        Ok(id)
    }

    pub fn image(&mut self, path: &Path) -> Result<ImageId, Error> {
        let id = ImageId::nth(self.assets.load::<Image>(path, self.lasting, None)?);
        self.used.insert(("image", id.number().into()));
        Ok(id)
    }

    fn level_or_map(&mut self, path: &Path) -> Result<map::Document, String> {
        if let Some(map) = self.given.take() {
            return map::document(map, self);
        }
        let bytes = self.assets.read(path)?;
        if !FileKind::is_map(path, &bytes) {
            return Ok(map::Document { level: json::parse(&bytes)?, places: Vec::new() });
        } else if self.assets.is_sealed {
            // Its tilesets would be looked for on disk.
            return Err("a Tiled map cannot be sent; export it as a level".into());
        }
        map::document(&self.assets.parse_map(path, &bytes).map_err(|error| error.cause)?, self)
    }

    /// Frees what earlier levels loaded, unless this has loaded it too or the world refers to it.
    pub fn release_others(mut self, world: &World) {
        let mut note = |value: Value| {
            value.references(|kind, id| {
                if matches!(kind, "image" | "model") {
                    self.used.insert((kind, id));
                }
            });
        };
        for table in world.tables() {
            (0..table.components().count())
                .flat_map(|column| table.values(column))
                .for_each(&mut note);
        }
        world.registry().resources().iter().filter_map(|info| info.value(world)).for_each(note);
        let Stock { images, models } = Arc::make_mut(&mut self.assets.stock);
        images.release(|number| self.used.contains(&("image", u64::from(number) + 1)));
        models.release(|number| self.used.contains(&("model", number.into())));
    }
}

impl LevelFiles for ForLevels<'_> {
    fn locate(&self, from: &Path, typed: &str) -> PathBuf {
        paths::locate(from, typed)
    }

    fn spell(&self, from: &Path, path: &Path) -> String {
        paths::spell(from, path)
    }

    fn document(&mut self, path: &Path) -> Result<Value, String> {
        let map::Document { level, places } = self.level_or_map(path)?;
        self.places.get_or_insert(places);
        self.fingerprint.bytes(json::compact(&level).as_bytes());
        Ok(level)
    }

    fn asset(&mut self, kind: &'static str, path: &Path) -> Result<u64, String> {
        if kind == TEXTURE && path != paths::built_in(WHITE) {
            let id = u64::from(self.assets.load_or_chequer(path, self.lasting, None)) + 1;
            self.used.insert(("image", id));
            return Ok(id);
        }
        let number = match kind {
            "image" | TEXTURE if path == paths::built_in(WHITE) => Ok(0),
            "image" => self
                .assets
                .load::<Image>(path, self.lasting, None)
                .map(|number| u64::from(number) + 1),
            "model" => self.assets.load::<Model>(path, self.lasting, None).map(u64::from),
            _ if shared::KINDS.contains(&kind) => self.shared(kind, path),
            _ => return Err(format!("a level cannot load a file of the kind {kind:?}")),
        };
        let id = number.map_err(Error::into_cause)?;
        self.used.insert((kind, id));
        Ok(id)
    }

    fn asset_path(&self, kind: &'static str, id: u64) -> Option<PathBuf> {
        if let Some((path, _)) = self.assets.shared.get(&(kind, id)) {
            return Some(path.clone());
        }
        match (kind, u32::try_from(id).ok()?) {
            ("image", 0) => Some(paths::built_in(WHITE)),
            ("image", number) => self.assets.stock.images.get(number - 1)?.path.clone(),
            ("model", number) => self.assets.stock.models.get(number)?.path.clone(),
            _ => None,
        }
    }
}
