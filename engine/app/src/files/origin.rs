//! What a save or a recording says of the run that made it, so that a program can set that up again.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use linefill_base::check_format;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::kind::{FileKind, Probe, first_value};
use super::{in_file, json, paths};
use crate::Error;

/// The newest `format` of saves and recordings that can be read, and the one that is written.
pub(super) const FORMAT: u32 = 1;

/// The run that a save or a recording came from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Origin {
    /// The app's title.
    pub name: String,
    /// Its `--seed`.
    pub seed: u64,
    /// The tick at which the save was made, or the recording starts.
    pub tick: u64,
    /// What it gave to [`App::note`](crate::App::note).
    pub notes: BTreeMap<String, String>,
    /// What it gave to [`App::note_path`](crate::App::note_path).
    pub paths: BTreeMap<String, PathBuf>,
}

impl Origin {
    /// Reads it from a file that must be of this kind.
    pub fn read(path: &Path, kind: FileKind) -> Result<Self, Error> {
        let bytes = json::read_bytes(path).map_err(in_file(path))?;
        Header::<IgnoredAny>::read(path, &json::decode(&bytes), kind).map(|header| header.origin)
    }
}

/// The JSON object that a save is, and that a recording starts with.
#[derive(Serialize, Deserialize)]
pub(crate) struct Header<T> {
    format: u32,
    kind: FileKind,
    pub origin: Origin,
    pub state: T,
}

impl<T> Header<T> {
    pub fn new(path: &Path, kind: FileKind, mut origin: Origin, state: T) -> Self {
        origin.paths.values_mut().for_each(|other| *other = paths::spell(path, other).into());
        Self { format: FORMAT, kind, origin, state }
    }

    /// Checks the kind and the format before anything else, which a newer format may have changed.
    pub fn read<'a>(path: &Path, text: &'a str, kind: FileKind) -> Result<Self, Error>
    where
        T: Deserialize<'a>,
    {
        let wanted = kind.name();
        let read = match first_value(text) {
            Ok(Probe { format: Some(format), kind: found, .. }) => {
                match found.unwrap_or(FileKind::Level) {
                    found if found != kind => {
                        Err(format!("expected a {wanted}, found a {}", found.name()))
                    }
                    _ => check_format(format, FORMAT).and_then(|()| first_value::<Self>(text)),
                }
            }
            Ok(_) => Err(format!("expected a {wanted}, which has a \"format\"")),
            Err(cause) => Err(format!("expected a {wanted}: {cause}")),
        };
        let mut header = read.map_err(in_file(path))?;
        (header.origin.paths.values_mut())
            .for_each(|other| *other = paths::locate(path, &other.to_string_lossy()));
        Ok(header)
    }
}
