//! The images and models that an app has loaded, and the ids by which components name them.
//!
//! Ids depend only on the order of loading and freeing, so they are the same with and without a
//! renderer.

mod draft;
mod for_levels;
mod kinds;
mod loader;
mod parcels;
pub(crate) mod parts;
#[cfg(feature = "client")]
mod refresh;
pub(crate) mod shared;
mod shelf;

use std::any::Any;
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

pub(crate) use draft::{Draft, Sources};
pub(crate) use for_levels::ForLevels;
use glam::Vec2;
pub(crate) use kinds::Asset;
use linefill_draw::{Image, ImageId};
use linefill_import::{Cache, Model, SheetLayout};
use linefill_sim::Vocabulary;
pub(crate) use loader::Loading;
pub(crate) use parcels::level_id;
#[cfg(feature = "client")]
pub(crate) use refresh::Refreshed;
pub(crate) use shelf::{Item, Shelf};

use crate::files::{FileKind, in_file, json, paths};
use crate::{Error, ModelId};

/// Loads images and models. Asking again for a file, by any path, gives the same id.
///
/// What is loaded here stays. What only a level has loaded goes when the level is switched. What a
/// load leaves out, such as a corrupt image in a folder, is reported on standard error.
#[derive(Default)]
pub struct Assets {
    cache: Cache,
    decoded: Decoded,
    /// The built-in files, and any that [stand in](Self::stand_in) for others.
    pub(crate) embedded: HashMap<PathBuf, Cow<'static, [u8]>>,
    /// Whether files on disk are refused, as they are to a level from another machine.
    is_sealed: bool,
    /// Whoever holds a clone keeps it as it was, and can tell by its address whether it has changed.
    pub(crate) stock: Arc<Stock>,
    vocabulary: Vocabulary,
    /// Each of the [`shared`] files that has been read, by its kind and id.
    pub(crate) shared: BTreeMap<(&'static str, u64), (PathBuf, Arc<dyn Any + Send + Sync>)>,
    /// The files on disk that have been read since this was last emptied.
    pub(crate) files_read: Vec<PathBuf>,
    /// Every one that has ever been read, or looked for, and its [`modified`] time just before.
    pub(crate) files_known: BTreeMap<PathBuf, Option<SystemTime>>,
    /// Those that [`image_later`](Self::image_later) has left for the next frame to start on.
    pub(crate) files_awaited: BTreeSet<PathBuf>,
}

#[derive(Clone, Default)]
pub(crate) struct Stock {
    pub images: Shelf<Image>,
    pub models: Shelf<Model>,
}

/// What the load in hand has decoded, by full path, so that a file of many parts is read once.
#[derive(Default)]
pub(crate) struct Decoded {
    images: HashMap<PathBuf, Arc<Image>>,
    models: HashMap<PathBuf, Arc<Model>>,
    layouts: HashMap<PathBuf, Arc<SheetLayout>>,
}

pub(crate) fn modified(file: &Path) -> Option<SystemTime> {
    file.metadata().ok()?.modified().ok()
}

impl Assets {
    /// Makes some bytes a file whose path is `builtin:/NAME`, for levels and the calls here.
    pub fn embed(&mut self, name: &str, bytes: &'static [u8]) {
        self.embedded.insert(paths::built_in(name), bytes.into());
    }

    /// Has these be read in place of the disk's files, and no longer any that were.
    pub(crate) fn stand_in(&mut self, files: &[(PathBuf, Vec<u8>)]) {
        self.embedded.retain(|path, _| paths::is_built_in(path));
        let held =
            |(path, bytes): &(PathBuf, Vec<u8>)| (paths::absolute(path), bytes.clone().into());
        self.embedded.extend(files.iter().map(held));
    }

    /// A PNG or JPEG file, a rectangle of one as `FILE#X,Y,WIDTH,HEIGHT`, or a frame of a
    /// [sheet](Self::sheet) as `FILE.json#NAME`.
    pub fn image(&mut self, path: impl AsRef<Path>) -> Result<ImageId, Error> {
        Ok(ImageId::nth(self.load::<Image>(path.as_ref(), true, None)?))
    }

    /// As [`image`](Self::image), but it is decoded on another thread once frames have begun. Until
    /// then it is one clear pixel. Without a window, the first frame waits for it.
    ///
    /// A file that is missing is an error now. One that is broken is reported when it is decoded.
    pub fn image_later(&mut self, path: impl AsRef<Path>) -> Result<ImageId, Error> {
        let full = self.full_image_path(path.as_ref())?;
        let file = parts::file_of(&full).to_owned();
        match paths::is_built_in(&file) {
            true => _ = self.built_in(&file).map_err(in_file(&file))?,
            false => drop(linefill_import::open(parts::file_of(path.as_ref()))?),
        }
        let images = &mut Arc::make_mut(&mut self.stock).images;
        let data = images.find(&full).map_or_else(
            || Arc::new(Image::new(1, 1, vec![[0; 4]]).expect("one pixel")),
            |(_, item)| item.data.clone(),
        );
        let number =
            images.put(Item { data, path: Some(full), lasting: true, is_awaited: true }, None);
        self.files_awaited.extend(images.get(number).filter(|item| item.is_awaited).map(|_| file));
        Ok(ImageId::nth(number))
    }

    /// The contents of a PNG or JPEG file. Errors call it `name`, and levels `builtin:/NAME`.
    pub fn image_from_bytes(&mut self, name: &str, bytes: &[u8]) -> Result<ImageId, Error> {
        let image = self.cache.image_from_bytes(name, bytes)?;
        Ok(ImageId::nth(self.keep(image, Some(paths::built_in(name)))))
    }

    /// Every PNG and JPEG in a folder, in order of name. There is at least one, or an error.
    pub fn image_folder(&mut self, folder: impl AsRef<Path>) -> Result<Vec<ImageId>, Error> {
        let images = self.warn(|cache| cache.image_folder(folder))?;
        images.into_iter().map(|(path, _)| self.image(path)).collect()
    }

    /// An image that the program has made.
    pub fn add_image(&mut self, image: Image) -> ImageId {
        ImageId::nth(self.keep(Arc::new(image), None))
    }

    /// An image's width and height in pixels. [`ImageId::WHITE`] is one pixel.
    pub fn image_size(&self, id: ImageId) -> Vec2 {
        self.image_data(id)
            .map_or(Vec2::ONE, |data| Vec2::new(data.width() as f32, data.height() as f32))
    }

    /// A loaded image's pixels. [`ImageId::WHITE`] has none.
    pub fn image_data(&self, id: ImageId) -> Option<&Image> {
        Some(&self.stock.images.get(id.number().checked_sub(1)?)?.data)
    }

    /// A `.gltf` or `.glb` file.
    pub fn model(&mut self, path: impl AsRef<Path>) -> Result<ModelId, Error> {
        Ok(ModelId(self.load::<Model>(path.as_ref(), true, None)?))
    }

    /// The contents of a glTF file that needs no others. Errors call it `name`, and levels
    /// `builtin:/NAME`.
    pub fn model_from_bytes(&mut self, name: &str, bytes: &[u8]) -> Result<ModelId, Error> {
        let model = self.warn(|cache| cache.model_from_bytes(name, bytes))?;
        Ok(ModelId(self.keep(model, Some(paths::built_in(name)))))
    }

    /// A model's clips, bounds and mesh. Panics if the id came from another app or level.
    pub fn model_data(&self, id: ModelId) -> &Model {
        &self.stock.models.get(id.0).expect("the model is loaded").data
    }

    /// The path of each image and model that is loaded and has one.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let Stock { images, models } = &*self.stock;
        let images = images.items().iter().flatten().map(|item| &item.path);
        images
            .chain(models.items().iter().flatten().map(|item| &item.path))
            .filter_map(Option::as_deref)
    }

    /// Loads a file, and returns its number, which is `wanted` if it is new and that is free.
    pub(crate) fn load<T: Asset>(
        &mut self,
        path: &Path,
        lasting: bool,
        wanted: Option<u32>,
    ) -> Result<u32, Error> {
        let full = T::full_path(self, path)?;
        let (data, awaited) = match T::shelf(Arc::make_mut(&mut self.stock)).find(&full) {
            Some((_, item)) if !item.is_awaited => (item.data.clone(), None),
            Some((number, _)) => (T::decode(self, path)?, Some(number)),
            None => (T::decode(self, path)?, None),
        };
        let shelf = T::shelf(Arc::make_mut(&mut self.stock));
        awaited.into_iter().for_each(|number| shelf.replace(number, data.clone()));
        Ok(shelf.put(Item { data, path: Some(full), lasting, is_awaited: false }, wanted))
    }

    /// As [`load`](Self::load), but an image that does not load is named in a warning, and a chequer
    /// holds its place until its file changes or is asked for again.
    pub(crate) fn load_or_chequer(
        &mut self,
        path: &Path,
        lasting: bool,
        wanted: Option<u32>,
    ) -> u32 {
        let read_before = self.files_read.len();
        self.load::<Image>(path, lasting, wanted).unwrap_or_else(|error| {
            crate::say!("warning: {error}; it is drawn as a chequer");
            self.files_read.truncate(read_before);
            let (images, path) =
                (&mut Arc::make_mut(&mut self.stock).images, paths::absolute(path));
            let data = images
                .find(&path)
                .map_or_else(|| Arc::new(Image::chequer(16)), |(_, it)| it.data.clone());
            images.put(Item { data, path: Some(path), lasting, is_awaited: true }, wanted)
        })
    }

    /// What kind of file it is, whether it is built in or not.
    #[doc(hidden)]
    pub fn kind_of(&self, path: impl AsRef<Path>) -> Option<FileKind> {
        match self.embedded.get(&paths::absolute(path.as_ref())) {
            Some(bytes) => FileKind::of_bytes(bytes).flatten(),
            None => FileKind::of(path.as_ref()),
        }
    }

    /// Decodes a whole file, without giving it a number.
    pub(crate) fn whole<T: Asset>(&mut self, path: &Path) -> Result<Arc<T>, Error> {
        let full = paths::absolute(path);
        if let Some(data) = T::decoded(&mut self.decoded).get(&full) {
            return Ok(data.clone());
        }
        let data = if self.is_in_memory(&full) {
            let bytes = self.built_in(path).map_err(in_file(path))?.clone();
            self.warn(|cache| T::from_bytes(cache, &path.to_string_lossy(), &bytes))?
        } else {
            self.note_read(full.clone()).map_err(in_file(path))?;
            self.warn(|cache| T::from_file(cache, path))?
        };
        T::decoded(&mut self.decoded).insert(full, data.clone());
        Ok(data)
    }

    /// The contents of a level or another file that is not an asset.
    pub(crate) fn read(&mut self, path: &Path) -> Result<Vec<u8>, String> {
        let full = paths::absolute(path);
        if self.is_in_memory(&full) {
            return self.built_in(path).map(|bytes| bytes.to_vec());
        }
        self.note_read(full)?;
        json::read_bytes(path)
    }

    /// Does some loading, and undoes it if it fails.
    pub(crate) fn all_or_none<T>(
        &mut self,
        load: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let before = self.stock.clone();
        let loaded = load(self);
        match loaded {
            // The cache keeps whatever the old stock holds.
            Ok(_) => drop(before),
            Err(_) => self.stock = before,
        }
        self.forget_unused();
        loaded
    }

    /// Lets go of the files that nothing holds any more, so that their next use reads them again.
    pub(crate) fn forget_unused(&mut self) {
        self.decoded = Decoded::default();
        self.cache.forget_unused();
    }

    fn note_read(&mut self, file: PathBuf) -> Result<(), &'static str> {
        if self.is_sealed {
            return Err("a level that is sent names other files by their paths from its own");
        }
        self.files_known.entry(file.clone()).or_insert_with(|| modified(&file));
        self.files_read.push(file);
        Ok(())
    }

    fn keep<T: Asset>(&mut self, data: Arc<T>, path: Option<PathBuf>) -> u32 {
        T::shelf(Arc::make_mut(&mut self.stock))
            .put(Item { data, path, lasting: true, is_awaited: false }, None)
    }

    fn is_in_memory(&self, full: &Path) -> bool {
        paths::is_built_in(full) || self.embedded.contains_key(full)
    }

    fn built_in(&self, path: &Path) -> Result<&Cow<'static, [u8]>, String> {
        self.embedded.get(&paths::absolute(path)).ok_or_else(|| {
            let mut known: Vec<_> =
                self.embedded.keys().filter_map(|known| known.to_str()).collect();
            known.sort_unstable();
            linefill_ecs::reflect::ReflectError::unknown("file", &path.to_string_lossy(), known)
                .to_string()
        })
    }

    fn warn<T>(&mut self, load: impl FnOnce(&mut Cache) -> T) -> T {
        let result = load(&mut self.cache);
        self.cache.take_warnings().iter().for_each(|warning| crate::say!("warning: {warning}"));
        result
    }
}
