//! The level as its file has it, with the scripts, trees and picture that are edited beside it.
//!
//! It is JSON, cut into pieces, so what this build does not understand is simply never touched. Every edit
//! replaces whole pieces, which is all that undoing has to know.

mod autosave;
mod disk;
mod references;
mod text;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use autosave::{Autosave, Leftover};
pub use disk::{is_editable, is_unsaved, unsaved_path};
use linefill::ecs::reflect::Value;
use linefill::sim::internal::Sketcher;
pub use references::{ENTITY, Types};

use crate::values::{self, Parts};

/// One of the level's `entities`. Ids rise in the file's order, and are never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(u32);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    /// The level's file, with none of its entities.
    Top,
    Entry(Id),
    /// Another file, by its full path.
    File(PathBuf),
}

/// All that has to outlive a crash. A clone shares the pieces.
#[derive(Clone)]
pub struct Contents {
    /// The file from which the pieces' paths start. It stays the same wherever they are saved.
    pub home: PathBuf,
    /// Where the level is saved, once that is known.
    pub file: Option<PathBuf>,
    pieces: BTreeMap<Key, Arc<Value>>,
    /// Each file as it was opened, whose layout is kept.
    sources: BTreeMap<PathBuf, Arc<[u8]>>,
    /// A hash of each file on disk, as it was last read or written.
    seen: BTreeMap<PathBuf, u64>,
}

/// What some pieces were before a step, or after it once it is undone.
#[derive(Default)]
struct Step {
    pieces: BTreeMap<Key, Option<Arc<Value>>>,
    number: u64,
}

pub struct Document {
    pub contents: Contents,
    done: Vec<Step>,
    undone: Vec<Step>,
    /// The one that a gesture is still adding to.
    open: Step,
    /// The number of the last step before the latest save, if that state can be come back to.
    saved: Option<u64>,
    changed: BTreeSet<Key>,
    /// How many times any piece has changed.
    pub revision: u64,
    entries_made: u32,
}

impl Contents {
    pub fn top(&self) -> &Value {
        &self.pieces[&Key::Top]
    }

    pub fn get(&self, key: &Key) -> Option<&Arc<Value>> {
        self.pieces.get(key)
    }

    pub fn entry(&self, id: Id) -> Option<&Arc<Value>> {
        self.get(&Key::Entry(id))
    }

    pub fn entries(&self) -> impl Iterator<Item = (Id, &Arc<Value>)> {
        self.pieces.iter().filter_map(|(key, value)| match key {
            Key::Entry(id) => Some((*id, value)),
            _ => None,
        })
    }

    pub fn side_files(&self) -> impl Iterator<Item = (&Path, &Value)> {
        self.pieces.range(Key::File(PathBuf::new())..).filter_map(|(key, value)| match key {
            Key::File(path) => Some((&**path, &**value)),
            _ => None,
        })
    }

    /// The whole level.
    fn level(&self) -> Value {
        let (mut level, entries) =
            (self.top().clone(), Vec::from_iter(self.entries().map(|it| (**it.1).clone())));
        if !entries.is_empty() {
            level.set("entities", Value::List(entries));
        }
        level
    }
}

impl Document {
    /// The level in some bytes, whose paths start from `home`. It belongs to no file yet.
    pub fn new(home: &Path, bytes: Vec<u8>) -> Result<Self, String> {
        let mut document = Self::of(home, values::parse(&bytes)?)?;
        document.contents.sources.insert(home.into(), bytes.into());
        Ok(document)
    }

    fn of(home: &Path, mut top: Value) -> Result<Self, String> {
        Sketcher::check_format(&top).map_err(|error| error.to_string())?;
        let entries = match top.get_mut("entities") {
            Some(Value::List(entries)) => std::mem::take(entries),
            None | Some(Value::Null) => Vec::new(),
            Some(_) => return Err("entities: expected a list".into()),
        };
        if entries.len() > Sketcher::MOST_ENTITIES {
            return Err(format!("a level has at most {} entities", Sketcher::MOST_ENTITIES));
        }
        let entries_made = entries.len() as u32;
        let entries = (0..).map(|at| Key::Entry(Id(at))).zip(entries);
        let pieces = [(Key::Top, top)].into_iter().chain(entries).map(|(key, it)| (key, it.into()));
        let (pieces, (file, sources, seen)) = (BTreeMap::from_iter(pieces), Default::default());
        let (done, undone, open, revision) = Default::default();
        Ok(Self {
            changed: BTreeSet::new(),
            contents: Contents { home: home.into(), file, pieces, sources, seen },
            done,
            undone,
            open,
            saved: Some(0),
            revision,
            entries_made,
        })
    }

    /// Replaces, adds or removes a piece, as part of the open step.
    pub fn set(&mut self, key: Key, value: Option<Value>) {
        if self.contents.get(&key).map(|it| &**it) != value.as_ref() {
            let before = self.swap(&key, value.map(Arc::new));
            self.open.pieces.entry(key).or_insert(before);
        }
    }

    /// Edits a piece, if there is one.
    pub fn change(&mut self, key: Key, edit: impl FnOnce(&mut Value)) {
        if let Some(mut value) = self.contents.get(&key).map(|it| (**it).clone()) {
            edit(&mut value);
            self.set(key, Some(value));
        }
    }

    /// Adds an entry after all the others.
    pub fn add(&mut self, entry: Value) -> Id {
        let id = Id(self.entries_made);
        self.entries_made += 1;
        self.set(Key::Entry(id), Some(entry));
        id
    }

    /// Ends the open step, so that the next edit is undone apart from it.
    pub fn commit(&mut self) {
        let mut step = std::mem::take(&mut self.open);
        step.pieces.retain(|key, before| self.contents.get(key) != before.as_ref());
        if !step.pieces.is_empty() {
            self.done.push(Step { number: self.revision, ..step });
            self.undone.clear();
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Takes a step back, or with `again` forward, and returns the entries that it changed or brought.
    pub fn undo(&mut self, again: bool) -> Vec<Id> {
        self.commit();
        let Some(mut step) = (if again { self.undone.pop() } else { self.done.pop() }) else {
            return Vec::new();
        };
        let mut ids = Vec::new();
        for (key, value) in &mut step.pieces {
            if let (Key::Entry(id), Some(_)) = (key, &value) {
                ids.push(*id);
            }
            *value = self.swap(key, value.take());
        }
        if again { &mut self.done } else { &mut self.undone }.push(step);
        ids
    }

    /// Whether a gesture is under way.
    pub fn is_changing(&self) -> bool {
        !self.open.pieces.is_empty()
    }

    pub fn has_changes(&self) -> bool {
        self.is_changing() || self.saved != Some(self.position())
    }

    /// The pieces that have changed since the last call.
    pub fn take_changed(&mut self) -> BTreeSet<Key> {
        std::mem::take(&mut self.changed)
    }

    /// Has every piece count as changed, for a new mirror.
    pub fn touch_all(&mut self) {
        self.changed.extend(self.contents.pieces.keys().cloned());
        self.revision += 1;
    }

    fn position(&self) -> u64 {
        self.done.last().map_or(0, |step| step.number)
    }

    fn swap(&mut self, key: &Key, value: Option<Arc<Value>>) -> Option<Arc<Value>> {
        self.revision += 1;
        self.changed.insert(key.clone());
        match value {
            Some(value) => self.contents.pieces.insert(key.clone(), value),
            None => self.contents.pieces.remove(key),
        }
    }
}
