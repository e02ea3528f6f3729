//! Loads each file once, by keying it on its path with links, `.` and `..` resolved.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use image::ImageFormat;
use linefill_base::StateHasher;
use linefill_draw::Image;

use crate::error::{Fault, Place, fault};
use crate::limits::{self, Budget};
use crate::{ImportError, Model, file, gltf, picture};

/// Loads models and images, and keeps them until it is dropped or told to forget.
///
/// Asking again for the same file, by any path, gives the same `Arc`. Models share their external
/// textures in the same way. A failure is not kept, so a mended file loads at the next try.
#[derive(Clone, Debug, Default)]
pub struct Cache {
    models: HashMap<Key, Arc<Model>>,
    images: Images,
    warnings: Vec<ImportError>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Images(HashMap<Key, Arc<Image>>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Key {
    File(PathBuf),
    /// A name and a hash of the contents.
    Bytes(String, u64),
}

impl Cache {
    /// The default scene of a `.gltf` or `.glb` file.
    ///
    /// # Errors
    /// If it or a buffer is missing or malformed, or it is over a limit. A texture that does not
    /// load is only a [warning](Self::take_warnings).
    pub fn model(&mut self, path: impl AsRef<Path>) -> Result<Arc<Model>, ImportError> {
        let path = path.as_ref();
        let load = || {
            let mut budget = limits::FILE_BYTES;
            let bytes = file::read_within(path, &mut budget)?;
            let origin = gltf::Origin { file: path, folder: path.parent(), bytes: budget };
            gltf::read(&bytes, origin, &mut self.images, &mut self.warnings)
        };
        Key::file(path).and_then(|key| once(&mut self.models, key, load)).in_file(path)
    }

    /// A model from the contents of a file that needs no others. Errors call it `name`.
    ///
    /// # Errors
    /// If it is malformed, is over a limit or has a buffer in a file.
    pub fn model_from_bytes(
        &mut self,
        name: &str,
        bytes: &[u8],
    ) -> Result<Arc<Model>, ImportError> {
        let origin = gltf::Origin { file: name.as_ref(), folder: None, bytes: limits::FILE_BYTES };
        let load = || gltf::read(bytes, origin, &mut self.images, &mut self.warnings);
        once(&mut self.models, Key::bytes(name, bytes), load).in_file(name.as_ref())
    }

    /// A PNG or JPEG file.
    ///
    /// # Errors
    /// If it is missing, malformed or over a limit.
    pub fn image(&mut self, path: impl AsRef<Path>) -> Result<Arc<Image>, ImportError> {
        self.images.file(path.as_ref(), &mut { limits::TOTAL_PIXELS }).in_file(path.as_ref())
    }

    /// An image from the contents of a PNG or JPEG file. Errors call it `name`.
    ///
    /// # Errors
    /// If it is malformed or over a limit.
    pub fn image_from_bytes(
        &mut self,
        name: &str,
        bytes: &[u8],
    ) -> Result<Arc<Image>, ImportError> {
        let load = || picture::decode(bytes, &mut { limits::TOTAL_PIXELS });
        once(&mut self.images.0, Key::bytes(name, bytes), load).in_file(name.as_ref())
    }

    /// The path and picture of each PNG and JPEG file directly in a folder, in name order.
    ///
    /// Hidden files are passed over. One that cannot be loaded is skipped with a
    /// [warning](Self::take_warnings).
    ///
    /// # Errors
    /// If the folder cannot be listed, or no image in it loads.
    pub fn image_folder(
        &mut self,
        folder: impl AsRef<Path>,
    ) -> Result<Vec<(PathBuf, Arc<Image>)>, ImportError> {
        let folder = folder.as_ref();
        let mut pixels = limits::TOTAL_PIXELS;
        let (mut images, mut skipped) = (Vec::new(), Vec::new());
        for path in list_images(folder).in_file(folder)? {
            match self.images.file(&path, &mut pixels) {
                Ok(image) => images.push((path, image)),
                Err(Fault { cause, .. }) => skipped.push((path, cause)),
            }
        }
        if images.is_empty() {
            let fault = match skipped.first() {
                Some((path, cause)) => fault!("no image loads: {}: {cause}", path.display()),
                None => fault!("expected a folder with .png, .jpg or .jpeg files in it"),
            };
            return Err(fault.in_file(folder));
        }
        let warn = |(path, cause): (PathBuf, _)| fault!("skipped: {cause}").in_file(&path);
        self.warnings.extend(skipped.into_iter().map(warn));
        Ok(images)
    }

    /// Lets go of each model and image that nothing else holds.
    pub fn forget_unused(&mut self) {
        self.models.retain(|_, model| Arc::strong_count(model) > 1);
        self.images.0.retain(|_, image| Arc::strong_count(image) > 1);
    }

    /// Lets go of an image whose file has changed, so that its next use reads that again.
    pub fn forget_image(&mut self, path: impl AsRef<Path>) {
        if let Ok(key) = Key::file(path.as_ref()) {
            self.images.0.remove(&key);
        }
    }

    /// What loading has left out since the last call, for the user to see.
    pub fn take_warnings(&mut self) -> Vec<ImportError> {
        std::mem::take(&mut self.warnings)
    }
}

impl Images {
    pub fn file(&mut self, path: &Path, pixels: &mut Budget) -> Result<Arc<Image>, Fault> {
        let load =
            || picture::decode(&file::read_within(path, &mut { limits::FILE_BYTES })?, pixels);
        once(&mut self.0, Key::file(path)?, load)
    }
}

impl Key {
    fn file(path: &Path) -> Result<Self, Fault> {
        Ok(Self::File(path.canonicalize()?))
    }

    fn bytes(name: &str, bytes: &[u8]) -> Self {
        Self::Bytes(name.to_owned(), StateHasher::of(bytes))
    }
}

fn once<T>(
    loaded: &mut HashMap<Key, Arc<T>>,
    key: Key,
    load: impl FnOnce() -> Result<T, Fault>,
) -> Result<Arc<T>, Fault> {
    Ok(Arc::clone(match loaded.entry(key) {
        Entry::Occupied(entry) => entry.into_mut(),
        Entry::Vacant(entry) => entry.insert(Arc::new(load()?)),
    }))
}

fn list_images(folder: &Path) -> Result<Vec<PathBuf>, Fault> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (path, hidden) = (entry.path(), entry.file_name().as_encoded_bytes().starts_with(b"."));
        let format = ImageFormat::from_path(&path);
        if !hidden && matches!(format, Ok(ImageFormat::Png | ImageFormat::Jpeg)) {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}
