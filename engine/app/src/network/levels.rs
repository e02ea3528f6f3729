//! Fills a match's playlist.

use std::path::{Path, PathBuf};

use linefill_net::{Listing, Playlist};

use crate::assets::level_id;
use crate::files::{in_file, paths};
use crate::{App, Error, FileKind, LevelCard, Origin};

/// What the key of each level that is not built in starts with, in a recording or a save.
const NOTE: &str = "level ";

impl App {
    /// Reads a level into the playlist, unless it is there, and returns its place. Call it after adding
    /// the rules, and before the view loads anything, so that ids are the same in every build.
    ///
    /// A client that lacks one which is not built in is sent it. So to be [served](Self::serve) it has at
    /// most 4 MiB in 64 files, which it names by relative paths, and its models need no other file.
    pub fn add_match_level(&mut self, path: impl AsRef<Path>) -> Result<usize, Error> {
        let (path, registry) = (path.as_ref(), self.core.registry());
        let (assets, world) = (&mut self.core.assets, &self.core.simulation.world);
        let parcel =
            (!paths::is_built_in(path)).then(|| assets.pack_level(path, (&registry, world)));
        let (parcel, unsendable) = match parcel.transpose() {
            Ok(parcel) => (parcel, None),
            Err(error) => (None, Some(error)),
        };
        let id = match &parcel {
            Some(parcel) => level_id(parcel),
            None => level_id(&assets.read(path).map_err(in_file(path))?),
        };
        let listed = world.resource::<Playlist>().levels();
        let place = listed.iter().position(|listing| listing.id == id).unwrap_or(listed.len());
        if place == Playlist::MOST {
            return Err(in_file(path)(format!("a match has at most {} levels", Playlist::MOST)));
        } else if place == listed.len() {
            let level = self.read_level(path)?;
            let named = level
                .resource::<LevelCard>()
                .map(|card| card.name)
                .filter(|it| !it.trim().is_empty());
            let name =
                named.unwrap_or_else(|| path.file_stem().unwrap_or_default().display().to_string());
            let mut listing = Listing::new(&name, id, level, parcel);
            if self.world().resource::<Playlist>().levels().iter().any(|it| it.name == listing.name)
            {
                listing.name = format!("{}. {:.28}", place + 1, listing.name);
            }
            let network = self.network();
            network.unsendable = network.unsendable.take().or(unsendable);
            if !paths::is_built_in(path) {
                self.note_path(&format!("{NOTE}{place:02}"), path);
            }
            self.world().resource_mut::<Playlist>().0.push(listing);
        }
        Ok(place)
    }

    /// Says why a level could not be sent to a client, if it could not.
    #[doc(hidden)]
    pub fn check_sendable(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        let reader = (&self.core.registry(), &self.core.simulation.world);
        self.core.assets.pack_level(path.as_ref(), reader).map(drop)
    }

    /// The levels, other than built-in ones, of the match whose recording or save the options name.
    /// Add them to replay or resume it.
    #[doc(hidden)]
    pub fn recorded_match_levels(&self) -> Result<Vec<PathBuf>, Error> {
        let paths = match (&self.core.replay, &self.options().resume) {
            (Some(replay), _) => replay.origin.paths.clone(),
            (None, Some(save)) => Origin::read(save, FileKind::Save)?.paths,
            (None, None) => return Ok(Vec::new()),
        };
        Ok(paths
            .into_iter()
            .filter(|(key, _)| key.starts_with(NOTE))
            .map(|(_, path)| path)
            .collect())
    }
}
