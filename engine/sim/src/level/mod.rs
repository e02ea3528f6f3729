//! Levels and prefabs: entities as a person types them.
//!
//! A file is first read into a [`Plan`], with prefabs expanded, defaults filled in and names turned
//! into places in the plan. Only a whole plan reaches a world, so a mistake changes nothing. Saving
//! goes the other way, and leaves out whatever a default or a prefab already says.

mod capture;
mod entry;
mod plan;
mod prune;
mod read;
mod sketch;
mod spawn;
mod summary;
mod write;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use linefill_ecs::reflect::Value;
use linefill_ecs::{Entity, Registry, ResourceInfo};

pub use entry::is_entry_key;
use plan::{Plan, Prefab};
pub use read::LevelDraft;
pub use sketch::{Part, Sketch, Sketcher};
pub use spawn::{Levels, Persist};
pub use summary::LevelSummary;

/// The newest `format` that can be read, and the one that is written.
pub const FORMAT: u32 = 1;

/// Where a level's files and assets come from. An error is its cause, without the path.
pub trait LevelFiles {
    /// The file that `typed` means inside the file `from`.
    fn locate(&self, from: &Path, typed: &str) -> PathBuf;
    /// What to type in the file `from` to mean `path`.
    fn spell(&self, from: &Path, path: &Path) -> String;
    /// The contents of a JSON file.
    fn document(&mut self, path: &Path) -> Result<Value, String>;
    /// Loads a `kind` of asset, and returns its id.
    fn asset(&mut self, kind: &'static str, path: &Path) -> Result<u64, String>;
    /// The file that an asset came from.
    fn asset_path(&self, kind: &'static str, id: u64) -> Option<PathBuf>;
}

/// A level or prefab that has been read and checked. Clones share it.
#[derive(Clone)]
pub struct Level(Arc<Contents>);

struct Contents {
    registry: Registry,
    plan: Plan,
    /// Those that are typed in its own file, in order of name.
    prefabs: Vec<Arc<Prefab>>,
    settings: Vec<Setting>,
}

/// A resource that a level sets.
struct Setting {
    info: ResourceInfo,
    /// What it is outside the level, if the world has it.
    base: Option<Value>,
    value: Value,
}

/// One copy of a level in a world.
#[derive(Clone)]
pub struct Spawned {
    level: Level,
    entities: Arc<[Entity]>,
}

impl Spawned {
    /// Its entities in the file's order, each instance followed by its parts.
    pub fn entities(&self) -> &[Entity] {
        &self.entities
    }

    /// The entity of this copy that the file gave a name.
    pub fn find(&self, name: &str) -> Option<Entity> {
        self.level.0.plan.names.get(name).map(|&at| self.entities[at])
    }
}
