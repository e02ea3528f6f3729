//! Writes a recording.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use linefill_ecs::World;
use linefill_sim::Time;
use serde::Serialize;

use super::{Files, Mark, Start, hash_of_file, hexadecimal, this_build};
use crate::Error;
use crate::core::Core;
use crate::files::{FileKind, Header, in_file, json, paths};
use crate::players::Players;

const TICKS_PER_HASH: u64 = Time::TICKS_PER_SECOND as u64;

pub(crate) struct Recorder {
    path: PathBuf,
    /// Unbuffered: what has been written outlives the process.
    file: Option<File>,
    /// Why it stopped early, as on a full disk. The run goes on without it.
    failure: Option<Error>,
    line: Vec<u8>,
    bytes: usize,
    ticks: u64,
}

fn hashes(recording: &Path, files: &[PathBuf]) -> Files {
    files
        .iter()
        .filter_map(|file| Some((paths::spell(recording, file), hash_of_file(file)?)))
        .collect()
}

impl Recorder {
    pub fn start(path: PathBuf, core: &mut Core) -> Result<Self, Error> {
        let start = Start {
            build: this_build(),
            systems: core.simulation.schedule.names().map(String::from).collect(),
            files: hashes(&path, &std::mem::take(&mut core.assets.files_read)),
            resumed: core.options.resume.is_some().then(|| core.saved(&path)).transpose()?,
            hash: hexadecimal(core.simulation.world.hash()),
        };
        let header =
            json::compact(&Header::new(&path, FileKind::Recording, core.origin(), start)) + "\n";
        json::save(&path, &header)?;
        let file = File::options().append(true).open(&path).map_err(in_file(&path))?;
        let (failure, line, ticks) = Default::default();
        Ok(Self { path, file: Some(file), failure, line, bytes: header.len(), ticks })
    }

    pub fn before_tick(&mut self, Players { actions, notices, .. }: &Players) -> Result<(), Error> {
        if !notices.is_empty() {
            self.write(&Mark::Notices(notices.clone()))?;
        }
        let acting = actions.iter().rposition(|actions| !actions.is_idle());
        self.ticks += 1;
        self.write(&actions[..acting.map_or(0, |last| last + 1)])
    }

    pub fn after_tick(&mut self, world: &World, files_read: &[PathBuf]) -> Result<(), Error> {
        if !files_read.is_empty() {
            self.write(&Mark::Files(hashes(&self.path, files_read)))?;
        }
        if self.ticks.is_multiple_of(TICKS_PER_HASH) {
            self.write(&Mark::Hash(hexadecimal(world.hash())))?;
        }
        Ok(())
    }

    /// Takes the world if it is still as the last tick left it, which is at the end of a run. Only then
    /// is an earlier failure to write an error.
    pub fn finish(mut self, world: Option<&World>) -> Result<(), Error> {
        if let Some(world) = world.filter(|_| !self.ticks.is_multiple_of(TICKS_PER_HASH)) {
            self.write(&Mark::Hash(hexadecimal(world.hash())))?;
        }
        self.write(&Mark::End(self.ticks))?;
        self.failure.filter(|_| world.is_some()).map_or(Ok(()), Err)
    }

    fn write(&mut self, value: &(impl Serialize + ?Sized)) -> Result<(), Error> {
        self.line.clear();
        serde_json::to_writer(&mut self.line, value).map_err(in_file(&self.path))?;
        self.line.push(b'\n');
        self.bytes += self.line.len();
        if self.bytes > json::MOST_BYTES && self.file.take().is_some() {
            crate::say!("warning: {}: the recording is full, and stops here", self.path.display());
        }
        if let Some(Err(cause)) = self.file.as_mut().map(|file| file.write_all(&self.line)) {
            let failure = in_file(&self.path)(format!("{cause}; the recording stops there"));
            crate::say!("warning: {failure}");
            (self.file, self.failure) = (None, Some(failure));
        }
        Ok(())
    }
}
