//! Reads regular files within a budget.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use crate::ImportError;
use crate::error::{Fault, Place, ensure};
use crate::limits::Budget;

/// Opens a regular file. Anything else is refused: a pipe would block, and a device may never end.
pub fn open(path: &Path) -> Result<File, ImportError> {
    open_regular(path).in_file(path)
}

/// The whole of a regular file that has no more than `most_bytes`.
pub fn read(path: &Path, most_bytes: usize) -> Result<Vec<u8>, ImportError> {
    read_within(path, &mut Budget::new("bytes", most_bytes)).in_file(path)
}

pub(crate) fn read_within(path: &Path, bytes: &mut Budget) -> Result<Vec<u8>, Fault> {
    read_start(path, usize::MAX, bytes)
}

/// Up to `most` bytes from the start of a regular file.
pub(crate) fn read_start(path: &Path, most: usize, bytes: &mut Budget) -> Result<Vec<u8>, Fault> {
    let file = open_regular(path)?;
    let length = file.metadata()?.len().min(most as u64);
    bytes.charge([length as usize])?;
    let mut contents = Vec::with_capacity(length as usize);
    file.take(length).read_to_end(&mut contents)?;
    Ok(contents)
}

fn open_regular(path: &Path) -> Result<File, Fault> {
    let metadata = fs::metadata(path)?;
    ensure!(!metadata.is_dir(), "expected a file, found a folder");
    ensure!(metadata.is_file(), "expected a file, found a pipe or device");
    Ok(File::open(path)?)
}

/// Whether a name ends in one of these extensions, in any case.
pub fn has_extension(path: &Path, any: &[&str]) -> bool {
    path.extension().is_some_and(|found| any.iter().any(|it| found.eq_ignore_ascii_case(it)))
}
