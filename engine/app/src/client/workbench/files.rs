//! An app's files, as a tool that edits a level reads them.

use std::path::{Path, PathBuf};

use linefill_ecs::World;
use linefill_ecs::reflect::Value;
use linefill_sim::internal::LevelFiles;
use linefill_sim::{BehaviourTree, ScriptGraph};

use crate::assets::ForLevels;
pub use crate::files::json::{checked_text, one_line, pretty, read_bytes};
pub use crate::files::paths::{absolute, built_in, is_built_in, locate, spell};
use crate::{App, Assets};

/// Loads what a level names. Each tree and script is taken for an empty one, so that an entity is shown
/// while its own is still being written.
pub struct Files<'a>(ForLevels<'a>);

/// An app's simulation, and its files.
pub fn open(app: &mut App) -> (&mut World, Files<'_>) {
    (&mut app.core.simulation.world, Files(ForLevels::new(&mut app.core.assets, true)))
}

/// The contents of a file, built in or not.
pub fn read(assets: &mut Assets, path: &Path) -> Result<Vec<u8>, String> {
    assets.unrecorded(|assets| assets.read(path))
}

/// Has an app read these in place of the disk's files.
pub fn stand_in(assets: &mut Assets, files: &[(PathBuf, Vec<u8>)]) {
    assets.stand_in(files);
}

/// The path of each file that is built in.
pub fn embedded(assets: &Assets) -> impl Iterator<Item = &Path> {
    assets.embedded.keys().map(PathBuf::as_path).filter(|path| is_built_in(path))
}

impl LevelFiles for Files<'_> {
    fn locate(&self, from: &Path, typed: &str) -> PathBuf {
        locate(from, typed)
    }

    fn spell(&self, from: &Path, path: &Path) -> String {
        spell(from, path)
    }

    fn document(&mut self, path: &Path) -> Result<Value, String> {
        self.0.document(path)
    }

    fn asset(&mut self, kind: &'static str, path: &Path) -> Result<u64, String> {
        let assets = &mut *self.0.assets;
        match kind {
            ScriptGraph::KIND => {
                let graph = ScriptGraph::empty(&absolute(path));
                Ok(assets.hold((kind, graph.id()), path, graph).id())
            }
            BehaviourTree::KIND => {
                let tree = BehaviourTree::idle(&absolute(path));
                Ok(assets.hold((kind, tree.id()), path, tree).id())
            }
            _ => self.0.asset(kind, path),
        }
    }

    fn asset_path(&self, kind: &'static str, id: u64) -> Option<PathBuf> {
        self.0.asset_path(kind, id)
    }
}
