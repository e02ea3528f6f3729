//! The files in the user's folder. One that cannot be read is renamed, and never overwritten.

mod bests;
mod checkpoint;
mod scores;
mod settings;
#[cfg(test)]
mod tests;

use std::fs;
use std::path::{Path, PathBuf};

pub use bests::Bests;
pub use checkpoint::Checkpoints;
use linefill::{FileKind, import};
pub(super) use scores::{MOST_SCORES, Score, Scores};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
pub use settings::Settings;
pub(super) use settings::{Quality, obey, widen_view};

use super::hosting::Form;

const FORMAT: u32 = 1;
const MOST_BYTES: usize = 1 << 20;

pub(super) struct Saves {
    pub settings: Saved<Settings>,
    pub scores: Saved<Scores>,
    /// What has been typed to host or join. Only its name and address are written.
    pub form: Form,
    folder: Option<PathBuf>,
    checkpoint_notice: Option<String>,
    lost_checkpoint: Option<String>,
}

impl Saves {
    /// With no folder, nothing outlasts the program.
    pub fn open(folder: Option<&Path>) -> Self {
        let path = |name| folder.map(|folder| folder.join(name));
        Self {
            settings: Saved::open(path("settings.json")),
            scores: Saved::open(path("scores.json")),
            form: Form::default(),
            folder: folder.map(Path::to_owned),
            checkpoint_notice: None,
            lost_checkpoint: None,
        }
    }

    /// The files in the player's folder of levels for a game, in order of name.
    pub fn own_levels(&self, game: &str) -> Vec<PathBuf> {
        let folder = self.folder.iter().flat_map(|it| fs::read_dir(it.join("levels").join(game)));
        let mut files = Vec::from_iter(folder.flatten().flatten().map(|entry| entry.path()));
        files.retain(|file| FileKind::of(file) == Some(FileKind::Level));
        files.sort();
        files
    }

    /// What the player should know of the files.
    pub fn notice(&self) -> Option<&str> {
        let all = [
            &self.lost_checkpoint,
            &self.checkpoint_notice,
            &self.settings.notice,
            &self.scores.notice,
        ];
        all.into_iter().find_map(Option::as_deref)
    }
}

/// A value, and the file that keeps it.
pub(super) struct Saved<T> {
    pub value: T,
    /// `None` when writing could destroy something.
    path: Option<PathBuf>,
    /// Whether the value has changes that the file lacks.
    is_ahead: bool,
    notice: Option<String>,
}

impl<T: Serialize + DeserializeOwned + Default> Saved<T> {
    fn open(path: Option<PathBuf>) -> Self {
        let mut saved = Self { value: T::default(), path, is_ahead: false, notice: None };
        saved.refresh();
        saved
    }

    /// Changes the value and its file. It starts from the file, which another copy of the program
    /// may have written since.
    pub fn edit<R>(&mut self, change: impl FnOnce(&mut T) -> R) -> R {
        self.refresh();
        let result = change(&mut self.value);
        if let Some(path) = &self.path {
            let failure = write(path, &self.value).err();
            let was_ahead = std::mem::replace(&mut self.is_ahead, failure.is_some());
            if let Some(failure) = failure.filter(|_| !was_ahead) {
                self.warn(format!("{failure}; changes last until you quit"));
            }
        }
        result
    }

    fn refresh(&mut self) {
        let Some(path) = self.path.clone().filter(|path| path.exists()) else { return };
        let cause = match read(&path) {
            Ok(_) if self.is_ahead => return,
            Ok(value) => return self.value = value,
            Err(cause) => cause,
        };
        let outcome = set_aside(&path).unwrap_or_else(|| {
            self.path = None;
            "it is left alone, and changes last until you quit".into()
        });
        self.warn(format!("{}: {cause}; {outcome}", path.display()));
    }

    fn warn(&mut self, notice: String) {
        linefill::say!("warning: {notice}");
        self.notice = Some(notice);
    }
}

/// Gives a file a name that nothing reads or writes, and says which.
fn set_aside(path: &Path) -> Option<String> {
    let extension = path.extension().unwrap_or_default().display();
    let mut names =
        (1..).map(|number| path.with_extension(format!("unreadable-{number}.{extension}")));
    let aside = names.find(|name| !name.exists())?;
    fs::rename(path, &aside).ok()?;
    Some(format!("it is kept as {}", aside.file_name()?.display()))
}

fn read<T: DeserializeOwned>(path: &Path) -> Result<T, String> {
    let bytes = import::read(path, MOST_BYTES).map_err(|error| error.cause)?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if is_malformed {
        return Err("the JSON is not valid UTF-8".into());
    }
    let whole: Value = serde_json::from_str(&text).map_err(|error| error.to_string())?;
    let format = whole["format"].as_f64().ok_or("expected a number as its \"format\"")?;
    linefill::check_format(format, FORMAT)?;
    serde_json::from_str(&text).map_err(|error| error.to_string())
}

fn write(path: &Path, value: &impl Serialize) -> Result<(), Box<dyn std::error::Error>> {
    // Through text, so that 0.8 is not widened to 0.800000011920929.
    let mut whole: Value = serde_json::from_str(&serde_json::to_string(value)?)?;
    whole["format"] = FORMAT.into();
    // If this fails, so does the next step, and it names the file.
    _ = path.parent().map(fs::create_dir_all);
    Ok(import::save(path, |file| writeln!(file, "{whole:#}"))?)
}
