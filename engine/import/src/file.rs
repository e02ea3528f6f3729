//! Reads files within a budget, and writes them whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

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
    let (target, temporary) = begin_write(path)?;
    let mut writer = BufWriter::new(temporary);
    fill(&mut writer)?;
    writer.into_inner()?.persist(target).map_err(|failure| failure.error)?;
    Ok(())
}

/// The file that `path` stands for, and an empty temporary file beside it.
///
/// A rename replaces whatever has the name, so links are followed first, and anything but a
/// regular file is refused.
pub(crate) fn begin_write(path: &Path) -> Result<(PathBuf, NamedTempFile), Fault> {
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let is_other = fs::symlink_metadata(&target).is_ok_and(|metadata| !metadata.is_file());
    let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    ensure!(
        !is_other && !names_folder,
        "expected a file to write, found a folder, pipe, device or broken link"
    );
    let folder = target.parent().unwrap_or(&target);
    ensure!(folder.is_dir(), "its folder does not exist");
    // Creating it here gives it the usual permissions rather than a temporary file's private ones.
    let temporary = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    Ok((target, temporary))
}
