//! What the engine's own files share: JSON within limits, paths from one file to another, and a
//! header that says which run a file came from.

mod folder;
pub(crate) mod json;
mod kind;
mod origin;
pub(crate) mod paths;

use std::fmt::Display;
use std::path::Path;

pub use folder::find_asset_folder;
pub use kind::FileKind;
pub(crate) use kind::{TRACE, TRACE_FORMAT};
use linefill_import::ImportError;
pub(crate) use origin::Header;
pub use origin::Origin;

use crate::Error;

/// A file's worth of values takes over a kilobyte of memory for each entity.
const MOST_SAVED_ENTITIES: usize = 500_000;

/// Makes an error about a file from its cause.
pub(crate) fn in_file<E: Display>(path: &Path) -> impl Fn(E) -> Error {
    move |cause| ImportError::new(path, cause).into()
}

pub(crate) fn check_size(path: &Path, entities: usize) -> Result<(), Error> {
    if entities > MOST_SAVED_ENTITIES {
        return Err(in_file(path)(format!(
            "{entities} entities are over the limit of {MOST_SAVED_ENTITIES} for a file"
        )));
    }
    Ok(())
}
