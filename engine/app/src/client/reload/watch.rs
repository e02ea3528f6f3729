//! Learns from the system which files have changed.
//!
//! Editors save by renaming a new file over the old, so it is folders that are watched.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use crossbeam_channel::Receiver;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use crate::assets::modified;

/// A save can take many writes and many files, so nothing is read until they stop for this long.
const QUIET: Duration = Duration::from_millis(100);

pub(super) struct Watch {
    watcher: RecommendedWatcher,
    events: Receiver<Vec<PathBuf>>,
    folders: HashSet<PathBuf>,
    /// Those of them that were removed or renamed, as by an exporter that starts afresh.
    lost: BTreeSet<PathBuf>,
    /// The files that a change at each path changes: itself, and any links to it.
    files: HashMap<PathBuf, BTreeSet<PathBuf>>,
    known: usize,
    changed: BTreeSet<PathBuf>,
    last_change: Instant,
}

impl Watch {
    pub fn new() -> notify::Result<Self> {
        let (sender, events) = crossbeam_channel::unbounded();
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if let Some(event) = event.ok().filter(|event| !event.kind.is_access()) {
                _ = sender.send(event.paths);
            }
        })?;
        let (folders, lost, files, known, changed) = Default::default();
        Ok(Self {
            watcher,
            events,
            folders,
            lost,
            files,
            known,
            changed,
            last_change: Instant::now(),
        })
    }

    /// Those of some files, which only ever grow, that have changed and come to rest.
    pub fn changes(&mut self, files: &BTreeMap<PathBuf, Option<SystemTime>>) -> BTreeSet<PathBuf> {
        if std::mem::replace(&mut self.known, files.len()) != files.len() {
            files.iter().for_each(|(file, &time)| self.add(file, time));
        }
        let mut touched = Vec::from_iter(self.events.try_iter().flatten());
        self.lost.extend(touched.iter().filter(|path| self.folders.contains(*path)).cloned());
        for folder in self.lost.extract_if(.., |folder| folder.is_dir()) {
            _ = self.watcher.unwatch(&folder);
            _ = self.watcher.watch(&folder, RecursiveMode::NonRecursive);
            touched
                .extend(self.files.keys().filter(|file| file.parent() == Some(&folder)).cloned());
        }
        for files in touched.iter().filter_map(|path| self.files.get(path)) {
            self.changed.extend(files.iter().cloned());
            self.last_change = Instant::now();
        }
        if self.last_change.elapsed() < QUIET {
            BTreeSet::new()
        } else {
            std::mem::take(&mut self.changed)
        }
    }

    fn add(&mut self, file: &Path, as_read: Option<SystemTime>) {
        if self.files.get(file).is_some_and(|files| files.contains(file)) {
            return;
        }
        for path in [file.to_owned()].into_iter().chain(file.canonicalize()) {
            if let Some(folder) = path.parent().filter(|folder| folder.is_dir())
                && self.folders.insert(folder.into())
                && let Err(error) = self.watcher.watch(folder, RecursiveMode::NonRecursive)
            {
                crate::say!("warning: {}: changes here will not reload: {error}", folder.display());
            }
            self.files.entry(path).or_default().insert(file.into());
        }
        // Nothing was watching between its reading and now.
        if modified(file) != as_read {
            self.changed.insert(file.into());
            self.last_change = Instant::now();
        }
    }
}
