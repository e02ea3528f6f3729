//! Opens a document, and works out and writes the files that it is saved as.
//!
//! A script, tree or picture that the editor makes lies in a folder of the program's own until then. So it
//! has one path for as long as the document is open, and goes wherever the level is saved.

use std::path::{Path, PathBuf};

use linefill::client::workbench::files;
use linefill::ecs::reflect::{StateHasher, Value};
use linefill::import::ImportError;
use linefill::{Assets, FileKind};

use super::{Contents, Document, Key, Types, text};
use crate::values::{self, Parts};

const UNSAVED: &str = "unsaved";

/// A full path and its bytes.
pub type File = (PathBuf, Vec<u8>);

pub fn unsaved_path(name: &str) -> PathBuf {
    files::built_in(UNSAVED).join(name)
}

pub fn is_unsaved(path: &Path) -> bool {
    path.starts_with(files::built_in(UNSAVED))
}

/// Whether it is the user's to change, as all are but the built-in ones.
pub fn is_editable(path: &Path) -> bool {
    !files::is_built_in(path) || is_unsaved(path)
}

/// Where a file is once its level is saved at `level`.
fn placed(path: &Path, level: &Path) -> PathBuf {
    let name = |name: Option<&std::ffi::OsStr>| name.unwrap_or_default().display().to_string();
    match is_unsaved(path) {
        true => {
            level.with_file_name(format!("{}-{}", name(level.file_stem()), name(path.file_name())))
        }
        false => path.into(),
    }
}

impl Contents {
    /// Where the level is saved, or else a name in the current folder under which it is played.
    pub fn target(&self) -> PathBuf {
        self.file.clone().unwrap_or_else(|| files::absolute(Path::new("untitled.json")))
    }

    /// A path that is typed in the file `from`, as it will be saved.
    pub fn shown(&self, from: &Path, typed: &str) -> String {
        let [from, path] = [from, &files::locate(from, typed)].map(|it| self.place_of(it));
        files::spell(&from, &path)
    }

    /// The reverse of that.
    pub fn stored(&self, from: &Path, shown: &str) -> String {
        let path = files::absolute(&files::locate(&self.place_of(from), shown));
        files::spell(from, &self.piece_at(path))
    }

    /// The path by which it knows a file. One that the editor made keeps its first, so it is never two pieces.
    pub fn piece_at(&self, full: PathBuf) -> PathBuf {
        let mut made = self.side_files().map(|it| it.0).filter(|it| is_unsaved(it));
        made.find(|it| self.place_of(it) == full).map_or(full, PathBuf::from)
    }

    /// Where one of its files is saved.
    pub fn place_of(&self, path: &Path) -> PathBuf {
        if path == self.home { self.target() } else { placed(path, &self.target()) }
    }

    /// A picture's piece is a text with a character for each byte.
    pub fn piece_of_bytes(bytes: &[u8]) -> Value {
        Value::Text(bytes.iter().copied().map(char::from).collect())
    }

    pub fn bytes_of(&self, path: &Path, piece: &Value) -> Vec<u8> {
        match piece.text() {
            Some(text) => text.chars().map(|byte| byte as u8).collect(),
            None => text::rewritten(self.sources.get(path).map_or(b"", |it| it), piece),
        }
    }

    /// What saving at a full path would write, with the level last. To be `played`, that lacks what the game
    /// does not know.
    pub fn files(&self, target: &Path, types: &Types, played: bool) -> Vec<File> {
        let file = |from: &Path, to: PathBuf, mut value: Value| {
            types.respell(&mut value, from, |typed, full| {
                let stays = from.parent() == to.parent() || files::is_built_in(Path::new(typed));
                match stays && !is_unsaved(&full) {
                    true => typed.into(),
                    false => files::spell(&to, &placed(&full, target)),
                }
            });
            (to, self.bytes_of(from, &value))
        };
        let mut level = self.level();
        if played {
            types.strip_unknown(&mut level);
        }
        let own = self.side_files().filter(|it| is_editable(it.0));
        let changed = own.filter_map(|(from, piece)| {
            let (path, bytes) = file(from, placed(from, target), piece.clone());
            // One that has only been looked at is the disk's to decide.
            let is_lost = is_unsaved(from) && !path.exists();
            (is_lost || self.seen.get(&path) != Some(&StateHasher::of(&bytes)))
                .then_some((path, bytes))
        });
        let mut all = Vec::from_iter(changed);
        all.push(file(&self.home, target.into(), level));
        all
    }

    /// Those of the files to be saved that would replace what the user may want: any that the editor has not
    /// seen as it is now, and under a new name any at all, since the old level may use it.
    pub fn conflicts(&self, all: &[File]) -> Vec<PathBuf> {
        let is_renamed = self.file.as_ref() != all.last().map(|it| &it.0);
        let is_known = |path: &PathBuf| {
            files::read_bytes(path)
                .is_ok_and(|it| self.seen.get(path) == Some(&StateHasher::of(&it)))
        };
        all.iter()
            .map(|it| &it.0)
            .filter(|it| it.exists() && (is_renamed || !is_known(it)))
            .cloned()
            .collect()
    }

    /// Takes a file on disk as known, so that it is replaced with no question.
    pub fn note_seen(&mut self, path: &Path) {
        self.seen.extend(
            files::read_bytes(path).ok().map(|bytes| (path.into(), StateHasher::of(&bytes))),
        );
    }
}

impl Document {
    /// A built-in level belongs to no file, so it is saved as a copy.
    pub fn open(path: &Path, assets: &mut Assets) -> Result<Self, String> {
        let path = files::absolute(path);
        let bytes = files::read(assets, &path)?;
        let seen = StateHasher::of(&bytes);
        let mut document =
            Self::new(&path, bytes).map_err(|cause| match assets.kind_of(&path) {
                Some(FileKind::Map) => {
                    "it is a Tiled map; make a level of it with `linefill export`".into()
                }
                Some(FileKind::Script | FileKind::Tree) => {
                    "a script or a tree is edited from an entity of a level that has it".into()
                }
                Some(FileKind::Level) | None => cause,
                Some(_) => "it is not a level".into(),
            })?;
        if !files::is_built_in(&path) {
            document.contents.seen.insert(path.clone(), seen);
            document.contents.file = Some(path);
        }
        Ok(document)
    }

    /// Makes a script or a tree one of the pieces, unless it is. That is no edit.
    pub fn borrow(&mut self, path: &Path, assets: &mut Assets) -> Result<(), String> {
        let (key, contents) = (Key::File(path.into()), &mut self.contents);
        if contents.get(&key).is_none() {
            let bytes = if files::is_built_in(path) {
                files::read(assets, path)
            } else {
                files::read_bytes(path)
            }?;
            contents.pieces.insert(key, values::parse(&bytes)?.into());
            contents.seen.insert(path.into(), StateHasher::of(&bytes));
            contents.sources.insert(path.into(), bytes.into());
        }
        Ok(())
    }

    /// Lets go of each borrowed file that has never been edited, so that it is read again as it is now.
    pub fn give_back(&mut self) {
        let Self { contents, done, undone, open, .. } = self;
        let is_untouched = |&(path, piece): &(&Path, &Value)| {
            let (key, mut steps) =
                (Key::File(path.into()), done.iter().chain(&*undone).chain([&*open]));
            !is_unsaved(path)
                && steps.all(|step| !step.pieces.contains_key(&key))
                && contents.seen.get(path)
                    == Some(&StateHasher::of(&contents.bytes_of(path, piece)))
        };
        for path in
            Vec::from_iter(contents.side_files().filter(is_untouched).map(|it| it.0.to_owned()))
        {
            contents.pieces.remove(&Key::File(path));
            self.revision += 1;
        }
    }

    /// Adds a script or a tree, under a name that no other file has, and returns its path.
    pub fn add_file(&mut self, stem: &str, value: Value) -> PathBuf {
        let names = (1..).map(|number| match number {
            1 => unsaved_path(&format!("{stem}.json")),
            _ => unsaved_path(&format!("{stem}-{number}.json")),
        });
        let is_free = |path: &PathBuf| {
            !self.contents.sources.contains_key(path) && !self.contents.place_of(path).exists()
        };
        let path = { names }.find(is_free).expect("there is no end of names");
        self.contents.sources.insert(path.clone(), files::pretty(&value).into_bytes().into());
        self.set(Key::File(path.clone()), Some(value));
        path
    }

    /// Writes what [`Contents::files`] gave, apart from some that are `spared`, each whole or not at all. The
    /// level is written even if another cannot be, and is then that file's.
    pub fn save(&mut self, all: &[File], spared: &[PathBuf]) -> Result<(), String> {
        self.commit();
        let Some(((level, bytes), others)) = all.split_last() else { return Ok(()) };
        let is_other = self.contents.side_files().any(|it| placed(it.0, level) == *level);
        let refusal = if is_other {
            Some("it is one of the level's own scripts or trees".into())
        } else {
            files::checked_text(bytes).err()
        };
        refusal.map_or(Ok(()), |cause| {
            Err(format!("It was not saved: {}: {cause}", level.display()))
        })?;
        let mut write = |path: &PathBuf, bytes: &[u8]| {
            linefill::import::save(path, |file| file.write_all(bytes))?;
            self.contents.seen.insert(path.clone(), StateHasher::of(bytes));
            Ok::<_, ImportError>(())
        };
        let others = others.iter().filter(|it| !spared.contains(&it.0));
        let failures = Vec::from_iter(others.filter_map(|(path, bytes)| write(path, bytes).err()));
        write(level, bytes).map_err(|error| format!("It was not saved: {error}"))?;
        self.contents.file = Some(level.clone());
        self.saved = (failures.is_empty() && spared.is_empty()).then(|| self.position());
        failures
            .first()
            .map_or(Ok(()), |error| Err(format!("The level was saved, but not {error}")))
    }
}
