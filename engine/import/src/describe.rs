//! What a file holds once it is loaded, for people as text and for scripts through serde.

use std::collections::HashSet;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use image::ImageFormat;
use linefill_draw::Image;
use serde::Serialize;

use crate::error::Place;
use crate::{Cache, GridMap, ImportError, Model, file, limits};

/// A summary of a file. It serialises as one object whose `kind` is `model`, `image` or `grid`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Description {
    /// A glTF file.
    Model(ModelDescription),
    /// A PNG or JPEG file.
    Image(ImageDescription),
    /// A [`GridMap`].
    #[non_exhaustive]
    Grid {
        /// In cells.
        width: u32,
        /// In cells.
        height: u32,
        /// How many cells can be walked on.
        open: usize,
    },
}

/// A summary of a [`Model`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ModelDescription {
    /// The nodes in the file, each of which is a joint.
    pub nodes: usize,
    /// The matrices that skinning reads.
    pub skinning_matrices: usize,
    /// The vertices of the scene.
    pub vertices: usize,
    /// The triangles of the scene.
    pub triangles: usize,
    /// The morph targets of the scene.
    pub morph_targets: usize,
    /// The materials in use. Each costs one draw call for all copies of the model.
    pub materials: usize,
    /// The lights of the scene.
    pub lights: usize,
    /// The distinct images that those materials use.
    pub textures: Vec<ImageDescription>,
    /// The lowest and highest corner at rest, if there are triangles.
    pub bounds: Option<[[f32; 3]; 2]>,
    /// The clips, in the file's order.
    pub clips: Vec<ClipDescription>,
}

/// A summary of one of a model's clips.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ClipDescription {
    /// The name, which may be empty.
    pub name: String,
    /// The duration.
    pub seconds: f32,
}

/// A summary of an [`Image`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ImageDescription {
    /// The width in pixels.
    pub width: u32,
    /// The height in pixels.
    pub height: u32,
    /// `opaque`, `cut-out` if each pixel is solid or clear, or else `translucent`.
    pub alpha: &'static str,
}

/// Whether a file's first bytes or its extension say that it is an image.
///
/// # Errors
/// If it cannot be read.
pub fn is_image(path: &Path) -> Result<bool, ImportError> {
    let start = file::read_start(path, 16, &mut { limits::FILE_BYTES }).in_file(path)?;
    Ok(image::guess_format(&start).or_else(|_| ImageFormat::from_path(path)).is_ok())
}

impl Cache {
    /// Loads a file and sums it up. It is taken for a model unless it [is an image](is_image) or a `.map`.
    ///
    /// # Errors
    /// If it does not load.
    pub fn describe(&mut self, path: impl AsRef<Path>) -> Result<Description, ImportError> {
        let path = path.as_ref();
        if is_image(path)? {
            Ok(Description::Image(ImageDescription::of(&*self.image(path)?)))
        } else if crate::has_extension(path, &["map"]) {
            let GridMap { width, height, open } = GridMap::read(path)?;
            Ok(Description::Grid { width, height, open: open.iter().filter(|&&it| it).count() })
        } else {
            Ok(Description::Model(ModelDescription::of(&*self.model(path)?)))
        }
    }
}

impl ModelDescription {
    fn of(model: &Model) -> Self {
        let (skeleton, mesh) = (model.skeleton(), model.mesh());
        let mut seen = HashSet::new();
        let textures = mesh.parts.iter().flat_map(|part| part.material.maps()).flatten();
        let textures = textures.filter(|texture| seen.insert(Arc::as_ptr(&texture.image)));
        let clips = model.clips().iter();
        Self {
            nodes: skeleton.joint_count(),
            skinning_matrices: skeleton.bindings().len(),
            vertices: model.vertex_count(),
            triangles: mesh.indices.len() / 3,
            morph_targets: skeleton.rest_pose().morph_weights().len(),
            materials: mesh.parts.len(),
            lights: model.lamps().len(),
            textures: textures.map(|texture| ImageDescription::of(&texture.image)).collect(),
            bounds: model.bounds().map(|bounds| [bounds.min.into(), bounds.max.into()]),
            clips: clips
                .map(|clip| ClipDescription { name: clip.name().into(), seconds: clip.duration() })
                .collect(),
        }
    }
}

impl ImageDescription {
    fn of(image: &Image) -> Self {
        let mut alphas = image.pixels().iter().map(|pixel| pixel[3]);
        let alpha = if alphas.clone().all(|alpha| alpha == 255) {
            "opaque"
        } else if alphas.all(|alpha| alpha == 0 || alpha == 255) {
            "cut-out"
        } else {
            "translucent"
        };
        Self { width: image.width(), height: image.height(), alpha }
    }
}

/// One fact a line, with no line break after the last.
impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Model(model) => write!(f, "model\n{model}"),
            Self::Image(image) => write!(f, "image, {image}"),
            Self::Grid { width, height, open } => {
                write!(f, "grid, {width} x {height}, {open} open")
            }
        }
    }
}

impl fmt::Display for ModelDescription {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = [
            ("nodes", self.nodes),
            ("skinning matrices", self.skinning_matrices),
            ("vertices", self.vertices),
            ("triangles", self.triangles),
            ("morph targets", self.morph_targets),
            ("materials", self.materials),
            ("lights", self.lights),
        ];
        for (label, count) in counts {
            writeln!(f, "  {label:<18} {count}")?;
        }
        for texture in &self.textures {
            writeln!(f, "  {:<18} {texture}", "texture")?;
        }
        if let Some([min, max]) = self.bounds {
            writeln!(f, "  {:<18} {min:.3?} to {max:.3?}", "bounds")?;
        }
        write!(f, "  {:<18} {}", "clips", self.clips.len())?;
        for (index, ClipDescription { name, seconds }) in self.clips.iter().enumerate() {
            write!(f, "\n  {index:>5} {seconds:>9.3} s  {name:?}")?;
        }
        Ok(())
    }
}

impl fmt::Display for ImageDescription {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} x {}, {}", self.width, self.height, self.alpha)
    }
}
