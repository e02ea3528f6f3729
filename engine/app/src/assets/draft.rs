//! Reads a level in two steps, of which the slow one needs no world.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use linefill_ecs::{Registry, World};
use linefill_import::TileMap;
use linefill_sim::Level;
use linefill_sim::internal::LevelDraft;

use super::{Assets, ForLevels};
use crate::Error;
use crate::files::in_file;

/// A level whose entities have been read, and whose assets are loaded.
pub(crate) struct Draft {
    level: LevelDraft,
    lasting: bool,
    used: HashSet<(&'static str, u64)>,
    pub path: PathBuf,
    pub sources: Sources,
}

/// What a level was made from.
#[derive(Clone, Default)]
#[cfg_attr(not(feature = "client"), allow(dead_code, reason = "only a client reloads"))]
pub(crate) struct Sources {
    pub files: Vec<PathBuf>,
    /// A hash of what they said, which layout and the colours of pixels do not change.
    pub fingerprint: u64,
}

impl Draft {
    /// `given` stands for the file at `path`.
    pub fn read(
        assets: &mut Assets,
        (path, given): (&Path, Option<&TileMap>),
        registry: Registry,
        lasting: bool,
    ) -> Result<Self, Error> {
        let read_before = assets.files_read.len();
        let mut files = ForLevels::new(assets, lasting);
        files.components = registry.components().iter().map(|info| info.name()).collect();
        files.resources = registry.resources().iter().map(|info| info.name()).collect();
        files.given = given;
        let level = LevelDraft::read(path, registry, &mut files);
        let ForLevels { assets, used, places, fingerprint, .. } = files;
        let level = level.map_err(|error| {
            let error = error.to_string();
            in_file(path)(with_place(&error, &places.unwrap_or_default()).unwrap_or(error))
        })?;
        let files = assets.files_read[read_before..].to_vec();
        let sources = Sources { files, fingerprint: fingerprint.finish() };
        Ok(Self { level, lasting, used, path: path.into(), sources })
    }

    /// The level, and what knows the assets that it uses.
    pub fn finish<'a>(
        self,
        assets: &'a mut Assets,
        world: &World,
    ) -> Result<(Level, ForLevels<'a>), Error> {
        let mut files = ForLevels::new(assets, self.lasting);
        files.used = self.used;
        Ok((self.level.finish(world, &mut files).map_err(in_file(&self.path))?, files))
    }
}

/// An error about an entity of a map, in the words of its layer or object.
fn with_place(error: &str, places: &[String]) -> Option<String> {
    let (index, rest) = error.strip_prefix("entities[")?.split_once(']')?;
    let place = places.get(index.parse::<usize>().ok()?)?;
    Some(format!("{place}: {}", rest.trim_start_matches(['.', ':', ' '])))
}
