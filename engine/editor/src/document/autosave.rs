//! Keeps a copy of unsaved work, and finds the copies of editors that never closed.
//!
//! Each editor holds a lock on a file beside its copy. The system lets go of that however it ends, so a
//! copy whose lock is free is left over.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use linefill::client::workbench::files;
use linefill::ecs::reflect::Value;
use serde::{Deserialize, Serialize};

use super::{Contents, Document, Key};

const FORMAT: u32 = 1;
/// The seconds from a change to its copy.
const DELAY: f64 = 3.0;

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    game: String,
    home: PathBuf,
    file: Option<PathBuf>,
    level: Value,
    side_files: BTreeMap<PathBuf, Value>,
    sources: BTreeMap<PathBuf, String>,
    seen: BTreeMap<PathBuf, u64>,
}

/// It is read first, as another format may have changed all the rest.
#[derive(Deserialize)]
struct Probe {
    format: u32,
}

/// A copy that no other editor will touch.
struct Claim {
    copy: PathBuf,
    _lock: File,
}

/// The copy that an editor left behind.
pub struct Leftover {
    claim: Claim,
    pub game: String,
    pub document: Document,
}

/// This editor's copy.
pub struct Autosave {
    folder: Option<PathBuf>,
    claim: Option<Claim>,
    /// The revision that it holds, and since when that has been out of date.
    kept: Option<u64>,
    stale_since: Option<f64>,
    writing: Option<JoinHandle<Result<(), String>>>,
}

impl Claim {
    fn on(copy: PathBuf) -> Option<Self> {
        let lock =
            File::options().create(true).append(true).open(copy.with_extension("lock")).ok()?;
        lock.try_lock().ok().map(|()| Self { copy, _lock: lock })
    }

    fn in_folder(folder: &Path) -> Result<Self, String> {
        std::fs::create_dir_all(folder)
            .map_err(|error| format!("{}: {error}", folder.display()))?;
        let free = (1..1000)
            .map(|number| folder.join(format!("{number}.autosave")))
            .filter(|it| !it.exists());
        { free }
            .find_map(Self::on)
            .ok_or_else(|| format!("{}: no file can be made there", folder.display()))
    }
}

fn write(path: &Path, game: String, contents: &Contents) -> Result<(), String> {
    let source = |(path, bytes): (&PathBuf, &std::sync::Arc<[u8]>)| {
        Some((path.clone(), files::checked_text(bytes).ok()?.into()))
    };
    let stored = Stored {
        format: FORMAT,
        game,
        home: contents.home.clone(),
        file: contents.file.clone(),
        level: contents.level(),
        side_files: contents.side_files().map(|(path, it)| (path.into(), it.clone())).collect(),
        sources: contents.sources.iter().filter_map(source).collect(),
        seen: contents.seen.clone(),
    };
    linefill::import::save(path, |file| Ok(serde_json::to_writer(file, &stored)?))
        .map_err(|error| error.to_string())
}

impl Leftover {
    fn read(claim: Claim) -> Result<Self, String> {
        let bytes = std::fs::read(&claim.copy).map_err(|error| error.to_string())?;
        let Probe { format } = serde_json::from_slice(&bytes).map_err(|error| error.to_string())?;
        linefill::check_format(format, FORMAT)?;
        let stored: Stored = serde_json::from_slice(&bytes).map_err(|error| error.to_string())?;
        let mut document = Document::of(&stored.home, stored.level)?;
        let contents = &mut document.contents;
        contents
            .pieces
            .extend(stored.side_files.into_iter().map(|(path, it)| (Key::File(path), it.into())));
        contents
            .sources
            .extend(stored.sources.into_iter().map(|(path, it)| (path, it.into_bytes().into())));
        (contents.file, contents.seen, document.saved) = (stored.file, stored.seen, None);
        Ok(Self { claim, game: stored.game, document })
    }

    pub fn discard(self) {
        _ = std::fs::remove_file(&self.claim.copy);
    }
}

impl Autosave {
    /// With no folder it keeps nothing.
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, claim: None, kept: None, stale_since: None, writing: None }
    }

    /// The latest that can be read. Any other is named in a warning, and left where it is.
    pub fn leftover(&self) -> Option<Leftover> {
        let all =
            std::fs::read_dir(self.folder.as_ref()?).ok()?.flatten().map(|entry| entry.path());
        let mut copies =
            Vec::from_iter(all.filter(|path| path.extension().is_some_and(|it| it == "autosave")));
        copies.sort_by_key(|path| path.metadata().and_then(|it| it.modified()).ok());
        copies.into_iter().rev().find_map(|path| {
            let read = Leftover::read(Claim::on(path.clone())?);
            read.map_err(|cause| linefill::say!("warning: {}: {cause}", path.display())).ok()
        })
    }

    /// Makes a leftover's file its own, so that the work is never without a copy.
    pub fn adopt(&mut self, leftover: Leftover) -> Document {
        self.clear();
        self.claim = Some(leftover.claim);
        leftover.document
    }

    /// Starts a copy on another thread if one is due at some seconds. It fails if the last one did.
    pub fn update(&mut self, document: &Document, game: &str, now: f64) -> Result<(), String> {
        if !document.has_changes() {
            self.clear();
        } else if self.writing.as_ref().is_none_or(JoinHandle::is_finished) {
            self.wait()?;
            if self.kept != Some(document.revision)
                && now >= *self.stale_since.get_or_insert(now) + DELAY
            {
                self.start(document, game)?;
            }
        }
        Ok(())
    }

    /// Brings the copy up to date before it returns.
    pub fn flush(&mut self, document: &Document, game: &str) -> Result<(), String> {
        _ = self.wait();
        self.start(document, game).and_then(|()| self.wait())
    }

    /// Removes the copy.
    pub fn clear(&mut self) {
        _ = self.wait();
        self.claim.take().iter().for_each(|claim| _ = std::fs::remove_file(&claim.copy));
        (self.kept, self.stale_since) = (None, None);
    }

    fn start(&mut self, document: &Document, game: &str) -> Result<(), String> {
        (self.kept, self.stale_since) = (Some(document.revision), None);
        let Some(folder) = &self.folder else { return Ok(()) };
        let claim = self.claim.take().map_or_else(|| Claim::in_folder(folder), Ok)?;
        let (path, game, contents) = (claim.copy.clone(), game.into(), document.contents.clone());
        self.claim = Some(claim);
        let thread = std::thread::Builder::new().spawn(move || write(&path, game, &contents));
        self.writing = Some(thread.map_err(|error| error.to_string())?);
        Ok(())
    }

    fn wait(&mut self) -> Result<(), String> {
        self.writing.take().and_then(|thread| thread.join().ok()).unwrap_or(Ok(()))
    }
}
