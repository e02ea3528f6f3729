//! Writes a program's own files, whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use linefill_draw::Image;
use tempfile::NamedTempFile;

use crate::ImportError;
use crate::error::{Fault, Place, ensure};

/// A temporary file that takes another's place once it is [kept](Self::keep), and vanishes if not.
pub struct PendingFile {
    path: PathBuf,
    target: PathBuf,
    temporary: NamedTempFile,
}

impl PendingFile {
    /// An empty file beside `path`.
    ///
    /// A rename replaces whatever has the name, so links are followed first, and anything but a
    /// regular file that may be written is refused.
    pub fn new(path: &Path) -> Result<Self, ImportError> {
        Self::beside(path).in_file(path)
    }

    /// Gives it its name, and the permissions of any file that had that.
    pub fn keep(self) -> Result<(), ImportError> {
        // Some file systems have no permissions to set.
        _ = fs::metadata(&self.target)
            .and_then(|old| self.temporary.as_file().set_permissions(old.permissions()));
        // Otherwise a power cut could keep the rename and lose the contents.
        self.temporary.as_file().sync_all().in_file(&self.path)?;
        self.temporary
            .persist(self.target)
            .map(drop)
            .map_err(|failure| failure.error)
            .in_file(&self.path)
    }

    fn beside(path: &Path) -> Result<Self, Fault> {
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let is_other = fs::symlink_metadata(&target).is_ok_and(|metadata| !metadata.is_file());
        let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        ensure!(
            !is_other && !names_folder,
            "expected a file to write, found a folder, pipe, device or broken link"
        );
        let is_read_only = fs::metadata(&target).is_ok_and(|old| old.permissions().readonly());
        ensure!(!is_read_only, "the file is read-only");
        let folder = target.parent().unwrap_or(&target);
        ensure!(folder.is_dir(), "its folder does not exist");
        // Creating it here gives it the usual permissions rather than a temporary file's private ones.
        let temporary = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        Ok(Self { path: path.into(), target, temporary })
    }
}

/// It goes straight to the file, whose errors do not add the temporary name.
impl Write for PendingFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.temporary.as_file().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.temporary.as_file().flush()
    }
}

/// Saves what `fill` writes. After a failure, an older file at `path` is as it was. A symbolic link
/// is written through.
pub fn save(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), ImportError> {
    let mut writer = BufWriter::new(PendingFile::new(path)?);
    fill(&mut writer).in_file(path)?;
    writer.into_inner().map_err(|failure| failure.into_error()).in_file(path)?.keep()
}

/// As [`save`], for an image as a PNG.
pub fn save_png(path: &Path, image: &Image) -> Result<(), ImportError> {
    let (pixels, color) = (image.pixels().as_flattened(), ExtendedColorType::Rgba8);
    save(path, |file| {
        PngEncoder::new(file)
            .write_image(pixels, image.width(), image.height(), color)
            .map_err(io::Error::other)
    })
}

/// Finds out whether [`save`] would work, before the work whose result it is to hold.
pub fn check_writable(path: &Path) -> Result<(), ImportError> {
    PendingFile::new(path).map(drop)
}
