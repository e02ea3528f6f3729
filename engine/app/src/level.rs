//! An app's level: reading one, switching to it, and writing it back.

use std::path::{Path, PathBuf};

use linefill_ecs::Registry;
use linefill_import::TileMap;
use linefill_sim::{Level, LevelSummary, Spawned};

use crate::assets::{Draft, ForLevels, Sources};
use crate::core::Core;
use crate::files::{FileKind, check_size, in_file, json};
use crate::{App, Assets, Error};

/// The level that is running.
#[derive(Clone, Default)]
pub(crate) struct Present {
    /// Empty if there is none, so that the next is looked for in the current folder.
    pub path: PathBuf,
    /// Unknown once a save has been resumed.
    pub spawned: Option<Spawned>,
    /// Likewise empty.
    #[cfg_attr(not(feature = "client"), allow(dead_code, reason = "only a client reloads"))]
    pub sources: Sources,
}

impl App {
    /// Reads a level, a prefab or a Tiled map for the rules to [spawn](Level::spawn). Its assets stay loaded.
    ///
    /// Call it after adding the systems: a file can name the types that they take, those that the
    /// world has met, and those that are [registered](linefill_ecs::World::register).
    pub fn read_level(&mut self, path: impl AsRef<Path>) -> Result<Level, Error> {
        self.core.read_level(path.as_ref(), None)
    }

    /// Reads a level as [`read_level`](Self::read_level) does, and [switches](Level::switch) to it.
    /// Assets that only earlier levels used are freed. After an error, nothing has changed.
    pub fn switch_level(&mut self, path: impl AsRef<Path>) -> Result<Spawned, Error> {
        self.core.switch_level(path.as_ref())
    }

    /// Reads a level, and sums it up.
    pub fn describe_level(&mut self, path: impl AsRef<Path>) -> Result<LevelSummary, Error> {
        let level = self.read_level(&path)?;
        let mut summary = level.summary(path.as_ref(), &ForLevels::new(self.assets(), true));
        summary.refusals.extend(level.refusals(self.world()).iter().map(ToString::to_string));
        Ok(summary)
    }

    /// Writes the world's entities [as a level](Level::capture), for a person to read and edit. To go
    /// on from exactly here, use [`save`](Self::save).
    pub fn save_level(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        let (Core { simulation, assets, level, .. }, path) = (&mut self.core, path.as_ref());
        FileKind::protect(path, Some(FileKind::Level))?;
        check_size(path, simulation.world.len())?;
        let value = Level::capture(&simulation.world, level.spawned.as_ref())
            .and_then(|level| level.to_value(path, &ForLevels::new(assets, true)));
        json::save(path, &json::pretty(&value.map_err(in_file(path))?))
    }
}

impl Core {
    /// The types that a level can name.
    pub fn registry(&mut self) -> Registry {
        self.simulation.schedule.register_types(&mut self.simulation.world);
        self.simulation.world.registry()
    }

    /// `given` stands for the file at `path`.
    pub fn read_level(&mut self, path: &Path, given: Option<&TileMap>) -> Result<Level, Error> {
        let registry = self.registry();
        self.assets.all_or_none(|assets| {
            let draft = Draft::read(assets, (path, given), registry, true)?;
            Ok(draft.finish(assets, &self.simulation.world)?.0)
        })
    }

    pub fn switch_level(&mut self, path: &Path) -> Result<Spawned, Error> {
        let registry = self.registry();
        self.enter(|assets| Draft::read(assets, (path, None), registry, false))
    }

    /// Switches to the level that `read` gives.
    pub fn enter(
        &mut self,
        read: impl FnOnce(&mut Assets) -> Result<Draft, Error>,
    ) -> Result<Spawned, Error> {
        let Self { simulation, assets, level: present, .. } = self;
        assets.all_or_none(|assets| {
            let draft = read(assets)?;
            let (path, sources) = (draft.path.clone(), draft.sources.clone());
            let (level, files) = draft.finish(assets, &simulation.world)?;
            let spawned = level.switch(&mut simulation.world);
            files.release_others(&simulation.world);
            *present = Present { path, spawned: Some(spawned.clone()), sources };
            Ok(spawned)
        })
    }
}
