//! Reads a material's base colour. Only the images that the scene shows are decoded, each once.

use std::sync::Arc;

use linefill_draw::{AlphaMode, Filter, Image, Material, Texture, Wrap};

use super::schema::{self, Document, Whole};
use super::source::{Origin, Resource, View};
use crate::cache::Images;
use crate::error::{Fault, Place, ensure, fault};
use crate::limits::{self, Budget};
use crate::picture;

const NEAREST: usize = 9728;
const CLAMP_TO_EDGE: usize = 33071;
const MIRRORED_REPEAT: usize = 33648;

pub(super) struct Materials<'a> {
    document: &'a Document,
    views: &'a [View<'a>],
    origin: &'a Origin<'a>,
    files: &'a mut Images,
    decoded: Vec<Option<Arc<Image>>>,
    pixels: Budget,
    /// Many images may name one long view.
    view_bytes: Budget,
}

impl<'a> Materials<'a> {
    pub fn new(
        document: &'a Document,
        views: &'a [View<'a>],
        origin: &'a Origin<'a>,
        files: &'a mut Images,
    ) -> Self {
        let decoded = vec![None; document.images.len()];
        let (pixels, view_bytes) = (limits::TOTAL_PIXELS, limits::FILE_BYTES);
        Self { document, views, origin, files, decoded, pixels, view_bytes }
    }

    /// The material with an index that is known to exist, or the default.
    pub fn get(&mut self, index: Option<usize>) -> Result<Material, Fault> {
        let Some(index) = index else { return Ok(Material::default()) };
        self.read(&self.document.materials[index]).at(format_args!("materials[{index}]"))
    }

    fn read(&mut self, given: &schema::Material) -> Result<Material, Fault> {
        let surface = &given.pbr_metallic_roughness;
        let mut material = Material::default();
        material.base_color = surface.base_color_factor.unwrap_or([1.0; 4]);
        let finite = material.base_color.iter().all(|value| value.is_finite());
        ensure!(finite, "baseColorFactor: expected numbers from 0 to 1");
        material.alpha = match given.alpha_mode {
            schema::AlphaMode::Opaque => AlphaMode::Opaque,
            schema::AlphaMode::Mask => AlphaMode::Mask(given.alpha_cutoff.unwrap_or(0.5)),
            schema::AlphaMode::Blend => AlphaMode::Blend,
        };
        material.double_sided = given.double_sided;
        material.unlit = given.extensions.unlit.is_some();
        if let Some(texture) = &surface.base_color_texture {
            material.color_map = self.texture(texture.index)?;
        }
        Ok(material)
    }

    /// `None` if only an extension gives the texture an image.
    fn texture(&mut self, index: Whole) -> Result<Option<Texture>, Fault> {
        let texture = index.of("textures", &self.document.textures)?;
        let sampler = texture.sampler.map(|at| at.of("samplers", &self.document.samplers).copied());
        let sampler = sampler.transpose()?.unwrap_or_default();
        let wrap = [sampler.wrap_s, sampler.wrap_t].map(|code| match code.map(Whole::get) {
            Some(CLAMP_TO_EDGE) => Wrap::Clamp,
            Some(MIRRORED_REPEAT) => Wrap::Mirror,
            _ => Wrap::Repeat,
        });
        let nearest = sampler.mag_filter.map(Whole::get) == Some(NEAREST);
        let image = texture.source.map(|source| self.image(source)).transpose()?;
        Ok(image.map(Texture::new).map(|mut texture| {
            texture.sampler.wrap = wrap;
            texture.sampler.magnify = if nearest { Filter::Nearest } else { Filter::Linear };
            texture
        }))
    }

    fn image(&mut self, index: Whole) -> Result<Arc<Image>, Fault> {
        let (source, index) = (index.of("images", &self.document.images)?, index.get());
        let image = match self.decoded[index].take() {
            Some(image) => image,
            None => self.decode(source).at(format_args!("images[{index}]"))?,
        };
        Ok(Arc::clone(self.decoded[index].insert(image)))
    }

    fn decode(&mut self, image: &schema::Image) -> Result<Arc<Image>, Fault> {
        if let Some(view) = image.buffer_view {
            let bytes = view.of("bufferViews", self.views)?.bytes;
            self.view_bytes.charge([bytes.len()])?;
            return picture::decode(bytes, &mut self.pixels).map(Arc::new);
        }
        let uri = image.uri.as_ref().ok_or_else(|| fault!("expected a uri or a bufferView"))?;
        match self.origin.resolve(uri)? {
            Resource::Embedded(bytes) => picture::decode(&bytes, &mut self.pixels).map(Arc::new),
            Resource::File(path) => self.files.file(&path, &mut self.pixels).at(path.display()),
        }
    }
}
