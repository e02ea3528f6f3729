//! Levels that go from one machine to another, with the files that they name.
//!
//! One that arrives is never written to disk. Its files are embedded, and it may read no others.

use std::path::{Path, PathBuf};

use linefill_base::StateHasher;
use linefill_ecs::{Registry, World};
use linefill_net::Parcel;
use linefill_sim::Level;

use super::{Assets, Draft};
use crate::Error;
use crate::files::{in_file, paths};

/// The types that a level can name, and the world that it is for.
type Reader<'a> = (&'a Registry, &'a World);

/// How the playlist knows a level, from its packed parcel or its built-in file.
pub(crate) fn level_id(bytes: &[u8]) -> u64 {
    StateHasher::of(bytes)
}

impl Assets {
    /// Packs a level with its files, and makes sure that a client can read it from them.
    pub(crate) fn pack_level(&self, path: &Path, reader: Reader) -> Result<Vec<u8>, Error> {
        let mut alone = self.with_nothing_loaded();
        alone.read_whole(path, reader)?;
        let level = paths::absolute(path);
        let others = alone.files_known.keys().filter(|file| **file != level && file.is_file());
        let files = Vec::from_iter([&level].into_iter().chain(others));
        let folder =
            level.ancestors().skip(1).find(|it| files.iter().all(|file| file.starts_with(it)));
        let (mut parcel, mut room) = (Parcel::default(), Parcel::MOST_BYTES);
        for file in files {
            let name = file.strip_prefix(folder.unwrap_or(Path::new(""))).unwrap_or(file);
            let name = Vec::from_iter(name.iter().map(|part| part.to_string_lossy())).join("/");
            let bytes = linefill_import::read(file, room).map_err(|_| {
                in_file(path)(format!("a level that is sent has at most 4 MiB with its files, and {name:?} does not fit"))
            })?;
            room -= bytes.len();
            parcel.files.push((name, bytes));
        }
        let packed = parcel.pack().map_err(in_file(path))?;
        let unsendable = |error| in_file(path)(format!("clients could not read it: {error}"));
        self.with_nothing_loaded().read_parcel(&packed, reader).map_err(unsendable)?;
        Ok(packed)
    }

    /// Reads the level in a packed parcel.
    pub(crate) fn read_parcel(&mut self, packed: &[u8], reader: Reader) -> Result<Level, Error> {
        let files = Parcel::unpack(packed).map_err(Error::Network)?.files;
        let id = level_id(packed);
        let place = |name: &str| paths::built_in(&format!("sent/{id:016x}/{name}"));
        let level: PathBuf = place(&files[0].0);
        self.embedded.extend(files.into_iter().map(|(name, bytes)| (place(&name), bytes.into())));
        self.is_sealed = true;
        let read = self.read_whole(&level, reader);
        self.is_sealed = false;
        read
    }

    fn read_whole(&mut self, path: &Path, (registry, world): Reader) -> Result<Level, Error> {
        self.all_or_none(|assets| {
            Ok(Draft::read(assets, (path, None), registry.clone(), true)?.finish(assets, world)?.0)
        })
    }

    fn with_nothing_loaded(&self) -> Self {
        Self {
            embedded: self.embedded.clone(),
            vocabulary: self.vocabulary.clone(),
            ..Self::default()
        }
    }
}
