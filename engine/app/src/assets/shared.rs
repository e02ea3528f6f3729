//! Files that components hold by value: animations, trees, scripts and sounds.
//!
//! Their ids come from their paths and contents, so they are never freed or renumbered.

use std::any::Any;
use std::path::Path;

use linefill_ecs::reflect::ReflectError;
use linefill_sim::internal::LevelFiles;
use linefill_sim::{Animations, BehaviourTree, ScriptGraph, SoundFile, Vocabulary};

use super::{Assets, ForLevels};
use crate::Error;
use crate::files::{in_file, paths};

pub(crate) const KINDS: [&str; 4] =
    [Animations::KIND, BehaviourTree::KIND, ScriptGraph::KIND, SoundFile::KIND];

type Read<T> = fn(&Path, &Vocabulary, &mut dyn LevelFiles) -> Result<T, ReflectError>;

impl Assets {
    /// The leaves and nodes that trees and scripts can name. Add a game's own before loading those.
    pub fn vocabulary(&mut self) -> &mut Vocabulary {
        &mut self.vocabulary
    }

    /// A JSON file of a behaviour tree.
    pub fn tree(&mut self, path: impl AsRef<Path>) -> Result<BehaviourTree, Error> {
        let tree = self.read_with(path.as_ref(), BehaviourTree::read)?;
        Ok(self.hold((BehaviourTree::KIND, tree.id()), path.as_ref(), tree))
    }

    /// A JSON file of a script graph.
    pub fn script(&mut self, path: impl AsRef<Path>) -> Result<ScriptGraph, Error> {
        let graph = self.read_with(path.as_ref(), ScriptGraph::read)?;
        Ok(self.hold((ScriptGraph::KIND, graph.id()), path.as_ref(), graph))
    }

    /// A sound for the simulation to [ask for](linefill_sim::SoundCue). Without the `client` feature
    /// the file is only looked for.
    pub fn sound_file(&mut self, path: impl AsRef<Path>) -> Result<SoundFile, Error> {
        let (path, full) = (path.as_ref(), paths::absolute(path.as_ref()));
        if let Some((_, sound)) = self.held::<SoundFile>().find(|(known, _)| *known == full) {
            return Ok(sound.clone());
        }
        #[cfg(feature = "client")]
        let held = self.decode_sound(path)?;
        #[cfg(not(feature = "client"))]
        let held = self.unrecorded(|assets| assets.read(path)).map_err(in_file(path))?.len();
        let sound = SoundFile::new(&full, Box::new(held));
        Ok(self.hold((SoundFile::KIND, sound.id()), path, sound))
    }

    #[cfg(feature = "client")]
    pub(crate) fn decode_sound(&mut self, path: &Path) -> Result<linefill_audio::Sound, Error> {
        let bytes = self.unrecorded(|assets| assets.read(path)).map_err(in_file(path))?;
        linefill_audio::Sound::from_bytes("", &bytes).map_err(|error| in_file(path)(error.problem))
    }

    /// Loads what no tick depends on, which a recording need not vouch for.
    pub(crate) fn unrecorded<T>(&mut self, load: impl FnOnce(&mut Self) -> T) -> T {
        let (count, loaded) = (self.files_read.len(), load(self));
        self.files_read.truncate(count);
        loaded
    }

    /// Loads a file of one of the [`KINDS`], and returns its id.
    pub(crate) fn load_shared(&mut self, kind: &str, path: &Path) -> Result<u64, Error> {
        match kind {
            Animations::KIND => self.animations(path).map(|it| it.id()),
            BehaviourTree::KIND => self.tree(path).map(|it| it.id()),
            ScriptGraph::KIND => self.script(path).map(|it| it.id()),
            SoundFile::KIND => self.sound_file(path).map(|it| it.id()),
            _ => Err(in_file(path)(format!("there is no kind of file called {kind:?}"))),
        }
    }

    pub(crate) fn hold<T>(&mut self, key: (&'static str, u64), path: &Path, value: T) -> T
    where
        T: Any + Clone + Send + Sync,
    {
        self.shared.insert(key, (paths::absolute(path), std::sync::Arc::new(value.clone())));
        value
    }

    /// Each that has been loaded of one type, with its path.
    pub(crate) fn held<T: Any>(&self) -> impl Iterator<Item = (&Path, &T)> {
        self.shared.values().filter_map(|(path, value)| Some((&**path, value.downcast_ref()?)))
    }

    fn read_with<T>(&mut self, path: &Path, read: Read<T>) -> Result<T, Error> {
        let vocabulary = self.vocabulary.clone();
        read(&paths::absolute(path), &vocabulary, &mut ForLevels::new(self, true))
            .map_err(in_file(path))
    }
}
