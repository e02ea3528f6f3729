//! A game's latest checkpoint, which is one of the engine's saves.

use std::fs;
use std::path::{Path, PathBuf};

use linefill::ecs::reflect::StateHasher;
use linefill::import;
use linefill::prelude::*;
use linefill::{FileKind, Origin};

use super::{Saves, set_aside};

/// A view resource, through which a game whose front [has them](crate::Front::has_checkpoints) asks
/// for checkpoints.
#[derive(Resource, Clone, Debug, Default)]
pub struct Checkpoints {
    pub(crate) is_asked: bool,
}

impl Checkpoints {
    /// Stores the whole simulation after this frame, in place of the last checkpoint. It does nothing for a
    /// bot, a replay, a round with no screens, or one that is over.
    pub fn save(&mut self) {
        self.is_asked = true;
    }
}

impl Saves {
    /// Where a game's checkpoint belongs. Each level of the player's own has another.
    pub fn checkpoint(&self, game: &str, level: Option<&Path>) -> Option<PathBuf> {
        let suffix = level.map(|level| {
            let mut hasher = StateHasher::new();
            hasher.text(&fs::canonicalize(level).unwrap_or(level.into()).to_string_lossy());
            format!("-{:016x}", hasher.finish())
        });
        Some(self.folder.as_ref()?.join(format!("{game}{}.save", suffix.unwrap_or_default())))
    }

    /// Whether there is a save of this game. Any other file is set aside.
    pub fn has_checkpoint(&mut self, path: &Path, game: &str) -> bool {
        let cause = match Origin::read(path, FileKind::Save) {
            Ok(origin) if origin.name == game => return true,
            _ if !path.exists() => return false,
            Ok(origin) => format!("it is a save of {:?}, not of {game:?}", origin.name),
            Err(error) => error.into_cause(),
        };
        self.refuse_checkpoint(path, &cause);
        false
    }

    pub fn refuse_checkpoint(&mut self, path: &Path, cause: &str) {
        let outcome = set_aside(path).unwrap_or_else(|| "it is left alone".into());
        self.warn(format!("{}: {cause}; {outcome}", path.display()));
    }

    /// Whether a checkpoint can be written, and no other file would be lost by it.
    pub fn make_way_for_checkpoint(&mut self, path: &Path, game: &str) -> bool {
        // If this fails, so does the check, and it names the file.
        _ = path.parent().map(fs::create_dir_all);
        let is_free = self.has_checkpoint(path, game) || !path.exists();
        let failure = import::check_writable(path).err();
        failure
            .iter()
            .for_each(|failure| self.warn(format!("{failure}; checkpoints are not kept")));
        is_free && failure.is_none()
    }

    /// Removes a file of which [`has_checkpoint`](Self::has_checkpoint) holds.
    pub fn clear_checkpoint(&mut self, path: &Path) {
        if let Err(failure) = fs::remove_file(path) {
            self.warn(format!("{}: {failure}; the checkpoint stays", path.display()));
        }
    }

    /// Shows why the engine could not write the latest, if it could not.
    pub fn note_checkpoint(&mut self, warning: Option<&str>) {
        self.lost_checkpoint = warning.map(|it| format!("{it}; the checkpoint was not kept"));
    }

    fn warn(&mut self, notice: String) {
        linefill::say!("warning: {notice}");
        self.checkpoint_notice = Some(notice);
    }
}
