//! Reads again what has changed on disk, on another thread, and swaps it in between frames.
//!
//! What fails is left as it was. It is tried again with every later change, since the fault may lie in
//! a file that it names.

mod problems;
mod watch;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use glam::Vec2;
use linefill_draw::Overlay;

use super::Menus;
use crate::Error;
use crate::assets::{Draft, Loading, Refreshed};
use crate::core::Core;
use crate::files::paths;
use problems::Problems;
use watch::Watch;

#[derive(Default)]
pub(super) struct Reloader {
    /// Set in the first frame, and empty if nothing is to be watched.
    watch: Option<Option<Watch>>,
    /// The files that wait for the next round.
    changed: BTreeSet<PathBuf>,
    round: Option<Round>,
    /// The one that was running in the last frame.
    level: PathBuf,
    problems: Problems,
}

struct Round {
    files: BTreeSet<PathBuf>,
    loading: Loading<(Refreshed, Option<Result<Draft, Error>>)>,
}

fn watch_for(core: &Core) -> Option<Watch> {
    let is_wanted = core.options.watch.unwrap_or(core.is_live) && core.replay.is_none();
    let warn = |error| crate::say!("warning: files will not reload when they change: {error}");
    is_wanted.then(Watch::new)?.map_err(warn).ok()
}

impl Reloader {
    /// Without a window it waits for what it starts, so that pictures do not depend on timing.
    pub fn update(&mut self, core: &mut Core, menus: &mut Menus) -> Result<(), Error> {
        core.end_switch(false)?;
        if core.switch.is_some() {
            return Ok(());
        }
        if let Some(watch) = self.watch.get_or_insert_with(|| watch_for(core)) {
            self.changed.extend(watch.changes(&core.assets.files_known));
        }
        self.changed.extend(std::mem::take(&mut core.assets.files_awaited));
        if self.level != core.level.path {
            // What was broken may be no longer in use.
            self.level.clone_from(&core.level.path);
            self.changed.extend(self.problems.files());
        }
        if self.round.is_none() && !self.changed.is_empty() {
            self.round = Some(self.start(core)?);
        }
        match self.round.take_if(|round| !core.is_live || round.loading.is_done()) {
            Some(round) => self.finish(round, core, menus),
            None => Ok(()),
        }
    }

    pub fn draw(&mut self, overlay: &mut Overlay, frame: Vec2, scale: f32) {
        self.problems.draw(overlay, frame, scale);
    }

    fn start(&mut self, core: &mut Core) -> Result<Round, Error> {
        let mut files = std::mem::take(&mut self.changed);
        files.extend(self.problems.files());
        let is_stale = core.level.sources.files.iter().any(|file| files.contains(file));
        let level = is_stale.then(|| (core.level.path.clone(), core.registry()));
        let changed = files.clone();
        let loading = Loading::start(&core.assets, move |assets| {
            let images = assets.refresh_images(&changed);
            let read = |(path, registry): (PathBuf, _)| {
                assets.all_or_none(|assets| Draft::read(assets, (&path, None), registry, false))
            };
            (images, level.map(read))
        })?;
        Ok(Round { files, loading })
    }

    fn finish(
        &mut self,
        Round { files, loading }: Round,
        core: &mut Core,
        menus: &mut Menus,
    ) -> Result<(), Error> {
        let Some((Refreshed { replaced, mut failures }, draft)) = loading.finish(&mut core.assets)
        else {
            self.changed.extend(files);
            return Ok(());
        };
        replaced.iter().try_for_each(|file| end_recording(core, file))?;
        let level = paths::absolute(&core.level.path);
        match draft {
            Some(Ok(draft)) if draft.sources.fingerprint == core.level.sources.fingerprint => {
                // Images that were loaded already were not read, and stay among its sources.
                let known = &mut core.level.sources.files;
                known.extend(draft.sources.files);
                known.sort_unstable();
                known.dedup();
            }
            Some(Ok(draft)) => {
                end_recording(core, &level)?;
                match core.enter(|_| Ok(draft)) {
                    // The images that failed may have gone with the old version.
                    Ok(_) => self.changed.extend(std::mem::take(&mut failures).into_keys()),
                    Err(error) => drop(failures.insert(level, error)),
                }
            }
            Some(Err(error)) => drop(failures.insert(level, error)),
            None => {}
        }
        let loaded = core.assets.paths().count();
        failures.extend(menus.reload(&files, &mut core.assets));
        // A menu's new images take ids that the next level's would have had.
        if let Some(file) = files.first().filter(|_| core.assets.paths().count() != loaded) {
            end_recording(core, file)?;
        }
        self.problems
            .set(failures.into_iter().map(|(file, error)| (file, error.to_string())).collect());
        Ok(())
    }
}

/// A replay would read the file as it is now, from its first tick.
fn end_recording(core: &mut Core, changed: &Path) -> Result<(), Error> {
    if core.recorder.is_some() {
        crate::say!("warning: {} has changed, so the recording ends here", changed.display());
    }
    core.end_recording()
}
