//! The images and models that an app has loaded, and the ids by which components name them.
//!
//! Ids count up in the order of first use, so they are the same with and without a renderer.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use glam::Vec2;
use linefill_draw::{Image, ImageId};
use linefill_import::{Cache, Model};

use crate::{Error, ModelId};

/// Loads images and models. Asking again for a file, by any path, gives the same id.
///
/// What a load leaves out, such as a corrupt image in a folder, is reported on standard error.
#[derive(Default)]
pub struct Assets {
    cache: Cache,
    pub(crate) images: Numbered<Image>,
    pub(crate) models: Numbered<Model>,
}

impl Assets {
    /// A PNG or JPEG file.
    pub fn image(&mut self, path: impl AsRef<Path>) -> Result<ImageId, Error> {
        Ok(ImageId::nth(self.images.number(self.cache.image(path)?)))
    }

    /// The contents of a PNG or JPEG file. Errors call it `name`.
    pub fn image_from_bytes(&mut self, name: &str, bytes: &[u8]) -> Result<ImageId, Error> {
        Ok(ImageId::nth(self.images.number(self.cache.image_from_bytes(name, bytes)?)))
    }

    /// Every PNG and JPEG in a folder, in order of name. There is at least one, or an error.
    pub fn image_folder(&mut self, folder: impl AsRef<Path>) -> Result<Vec<ImageId>, Error> {
        let images = self.warn(|cache| cache.image_folder(folder))?;
        Ok(images.into_iter().map(|(_, image)| ImageId::nth(self.images.number(image))).collect())
    }

    /// An image that the program has made.
    pub fn add_image(&mut self, image: Image) -> ImageId {
        ImageId::nth(self.images.number(Arc::new(image)))
    }

    /// An image's width and height in pixels. [`ImageId::WHITE`] is one pixel.
    pub fn image_size(&self, id: ImageId) -> Vec2 {
        let image = (id.number() as usize).checked_sub(1).and_then(|at| self.images.all.get(at));
        image.map_or(Vec2::ONE, |image| Vec2::new(image.width() as f32, image.height() as f32))
    }

    /// A `.gltf` or `.glb` file.
    pub fn model(&mut self, path: impl AsRef<Path>) -> Result<ModelId, Error> {
        let model = self.warn(|cache| cache.model(path))?;
        Ok(ModelId(self.models.number(model)))
    }

    /// The contents of a glTF file that needs no others. Errors call it `name`.
    pub fn model_from_bytes(&mut self, name: &str, bytes: &[u8]) -> Result<ModelId, Error> {
        let model = self.warn(|cache| cache.model_from_bytes(name, bytes))?;
        Ok(ModelId(self.models.number(model)))
    }

    /// A model's clips, bounds and mesh. Panics if the id came from another app.
    pub fn model_data(&self, id: ModelId) -> &Model {
        &self.models.all[id.0 as usize]
    }

    fn warn<T>(&mut self, load: impl FnOnce(&mut Cache) -> T) -> T {
        let result = load(&mut self.cache);
        self.cache.take_warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
        result
    }
}

/// Shared values, numbered in the order that they were first seen.
pub(crate) struct Numbered<T> {
    pub all: Vec<Arc<T>>,
    by_address: HashMap<usize, u32>,
}

impl<T> Numbered<T> {
    fn number(&mut self, value: Arc<T>) -> u32 {
        *self.by_address.entry(Arc::as_ptr(&value).addr()).or_insert_with(|| {
            self.all.push(value);
            self.all.len() as u32 - 1
        })
    }
}

impl<T> Default for Numbered<T> {
    fn default() -> Self {
        Self { all: Vec::new(), by_address: HashMap::new() }
    }
}
