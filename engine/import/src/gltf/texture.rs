//! Finds a texture's picture and sampler. Only the images that the scene shows are decoded, each once.

use std::collections::BTreeSet;
use std::sync::Arc;

use linefill_draw::{Filter, Image, Sampler, Texture, Wrap};

use super::schema::{self, Document, Whole};
use super::source::{Origin, Resource, View};
use crate::cache::Images;
use crate::error::{Fault, Place, fault};
use crate::limits::{self, Budget};
use crate::picture;

const NEAREST: usize = 9728;
const LINEAR: usize = 9729;
const NEAREST_MIPMAP_NEAREST: usize = 9984;
const LINEAR_MIPMAP_NEAREST: usize = 9985;
const NEAREST_MIPMAP_LINEAR: usize = 9986;
const CLAMP_TO_EDGE: usize = 33071;
const MIRRORED_REPEAT: usize = 33648;

pub(super) struct Textures<'a> {
    /// Why each texture that has no picture has none.
    pub failures: BTreeSet<String>,
    document: &'a Document,
    views: &'a [View<'a>],
    origin: &'a Origin<'a>,
    files: &'a mut Images,
    /// For each image, whether it has been tried, and what came of it.
    decoded: Vec<Option<Option<Arc<Image>>>>,
    pixels: Budget,
    /// Many images may name one long view.
    view_bytes: Budget,
}

impl<'a> Textures<'a> {
    pub fn new(
        document: &'a Document,
        views: &'a [View<'a>],
        origin: &'a Origin<'a>,
        files: &'a mut Images,
    ) -> Self {
        let (decoded, failures) = (vec![None; document.images.len()], BTreeSet::new());
        let (pixels, view_bytes) = (limits::TOTAL_PIXELS, limits::FILE_BYTES);
        Self { failures, document, views, origin, files, decoded, pixels, view_bytes }
    }

    /// `None` if its picture is missing or does not decode.
    pub fn get(&mut self, index: Whole) -> Result<Option<Texture>, Fault> {
        let given = index.of("textures", &self.document.textures)?;
        let settings = given.sampler.map(|at| at.of("samplers", &self.document.samplers).copied());
        let settings = settings.transpose()?.unwrap_or_default();
        let Some(source) = given.source else {
            self.failures
                .insert(format!("textures[{}]: it has no PNG or JPEG source", index.get()));
            return Ok(None);
        };
        Ok(self.image(source)?.map(Texture::new).map(|mut texture| {
            texture.sampler = sampler(settings);
            texture
        }))
    }

    fn image(&mut self, index: Whole) -> Result<Option<Arc<Image>>, Fault> {
        let (source, index) = (index.of("images", &self.document.images)?, index.get());
        if let Some(known) = &self.decoded[index] {
            return Ok(known.clone());
        }
        let place = format_args!("images[{index}]");
        let view = source.buffer_view.map(|at| at.of("bufferViews", self.views));
        let image = match self.decode(view.transpose().at(place)?, source).at(place) {
            Ok(image) => Some(image),
            Err(fault) if fault.is_over_limit => return Err(fault),
            Err(fault) => {
                self.failures.insert(fault.cause);
                None
            }
        };
        Ok(self.decoded[index].insert(image).clone())
    }

    fn decode(&mut self, view: Option<&View>, image: &schema::Image) -> Result<Arc<Image>, Fault> {
        if let Some(View { bytes, .. }) = view {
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

fn sampler(given: schema::Sampler) -> Sampler {
    use Filter::{Linear, Nearest};
    let mut sampler = Sampler::default();
    sampler.wrap = [given.wrap_s, given.wrap_t].map(|code| match code.map(Whole::get) {
        Some(CLAMP_TO_EDGE) => Wrap::Clamp,
        Some(MIRRORED_REPEAT) => Wrap::Mirror,
        _ => Wrap::Repeat,
    });
    let is_blocky = given.mag_filter.map(Whole::get) == Some(NEAREST);
    sampler.magnify = if is_blocky { Nearest } else { Linear };
    (sampler.minify, sampler.mipmaps) = match given.min_filter.map(Whole::get) {
        Some(NEAREST) => (Nearest, None),
        Some(LINEAR) => (Linear, None),
        Some(NEAREST_MIPMAP_NEAREST) => (Nearest, Some(Nearest)),
        Some(LINEAR_MIPMAP_NEAREST) => (Linear, Some(Nearest)),
        Some(NEAREST_MIPMAP_LINEAR) => (Nearest, Some(Linear)),
        _ => (Linear, Some(Linear)),
    };
    sampler
}
