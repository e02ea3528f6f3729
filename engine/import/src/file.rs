//! Reads files within a budget, and writes them whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use crate::error::{Fault, ensure};
use crate::limits::Budget;

/// The whole of a regular file.
pub(crate) fn read(path: &Path, bytes: &mut Budget) -> Result<Vec<u8>, Fault> {
    read_start(path, usize::MAX, bytes)
}

/// Up to `most` bytes from the start of a regular file.
pub(crate) fn read_start(path: &Path, most: usize, bytes: &mut Budget) -> Result<Vec<u8>, Fault> {
    // Opening a pipe would block, and a device may never end.
    let metadata = fs::metadata(path)?;
    ensure!(!metadata.is_dir(), "expected a file, found a folder");
    ensure!(metadata.is_file(), "expected a file, found a pipe or device");
    let length = metadata.len().min(most as u64);
    bytes.charge([length as usize])?;
    let mut contents = Vec::with_capacity(length as usize);
    File::open(path)?.take(length).read_to_end(&mut contents)?;
    Ok(contents)
}

/// Fills a temporary file beside `path`, then renames it.
pub(crate) fn write(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Fault> {
    let folder = path.parent().unwrap_or(path);
    // Creating it here gives it the usual permissions rather than a temporary file's private ones.
    let temporary = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    let mut writer = BufWriter::new(temporary);
    fill(&mut writer)?;
    writer.into_inner()?.persist(path).map_err(|failure| failure.error)?;
    Ok(())
}
