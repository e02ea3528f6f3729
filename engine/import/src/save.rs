//! Writes a program's own files, whole or not at all.

use std::io::{self, Write};
use std::path::Path;

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use linefill_draw::Image;

use crate::{ImportError, file};

/// Saves what `fill` writes. After a failure, an older file at `path` is as it was. A symbolic link
/// is written through.
pub fn save(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), ImportError> {
    file::write(path, fill).map_err(|fault| fault.in_file(path))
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
    file::begin_write(path).map(drop).map_err(|fault| fault.in_file(path))
}
