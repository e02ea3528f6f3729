//! How much one model, image, map or folder may ask for.
//!
//! A few bytes of glTF can name the same data a million times, so the limits are on totals after
//! such sharing is expanded. A reader charges a [`Budget`] before it allocates or loops.

use crate::error::Fault;

/// What is left of one limit.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    what: &'static str,
    limit: usize,
    spent: usize,
}

pub(crate) const FILE_BYTES: Budget = Budget::new("bytes", 1 << 30);
pub(crate) const JSON_CONTAINERS: Budget = Budget::new("JSON objects and arrays", 1 << 21);
pub(crate) const JSON_VALUES: Budget = Budget::new("JSON values", 1 << 24);
pub(crate) const SPARSE_ELEMENTS: Budget = Budget::new("sparse elements", 1 << 25);
/// One skinned instance of this many still fits a storage binding of 128 MiB.
pub(crate) const VERTICES: Budget = Budget::new("vertices", 1 << 22);
pub(crate) const TRIANGLES: Budget = Budget::new("triangles", 1 << 23);
pub(crate) const FACE_CORNERS: Budget = Budget::new("corners of one face", 256);
pub(crate) const WEIGHT_SETS: Budget = Budget::new("sets of joints and weights", 8);
pub(crate) const MORPH_WEIGHTS: Budget = Budget::new("morph weights", 1 << 16);
pub(crate) const MORPH_OFFSETS: Budget = Budget::new("morph offsets", 1 << 25);
pub(crate) const LIGHTS: Budget = Budget::new("lights", 1 << 12);
pub(crate) const CHANNELS: Budget = Budget::new("animation channels", 1 << 20);
pub(crate) const KEY_NUMBERS: Budget = Budget::new("numbers in animation keys", 1 << 25);
pub(crate) const IMAGE_PIXELS: Budget = Budget::new("pixels in one image", 1 << 28);
pub(crate) const TOTAL_PIXELS: Budget = Budget::new("pixels in all images", 1 << 29);
pub(crate) const GRID_BYTES: Budget = Budget::new("bytes", 1 << 26);
pub(crate) const GRID_CELLS: Budget = Budget::new("cells", 1 << 24);
pub(crate) const TEXT_BYTES: Budget = Budget::new("bytes", 1 << 28);
pub(crate) const SHEET_FRAMES: Budget = Budget::new("frames", 1 << 16);
pub(crate) const SHEET_PIXELS: Budget = Budget::new("pixels in all frames", 1 << 28);
pub(crate) const SHEET_STEPS: Budget = Budget::new("frames in all animations", 1 << 20);
pub(crate) const XML_ELEMENTS: Budget = Budget::new("XML elements", 1 << 21);
pub(crate) const XML_ATTRIBUTES: Budget = Budget::new("attributes of one element", 64);
pub(crate) const XML_DEPTH: Budget = Budget::new("nested elements", 64);
pub(crate) const MAP_LAYERS: Budget = Budget::new("layers", 1 << 12);
pub(crate) const MAP_RUNS: Budget = Budget::new("rows of layers and chunks", 1 << 20);
pub(crate) const MAP_OBJECTS: Budget = Budget::new("objects", 1 << 16);
pub(crate) const MAP_POINTS: Budget = Budget::new("points", 1 << 20);
pub(crate) const MAP_COPIES: Budget = Budget::new("bytes of tiles, names and properties", 1 << 27);

impl Budget {
    pub const fn new(what: &'static str, limit: usize) -> Self {
        Self { what, limit, spent: 0 }
    }

    /// Spends the product of `factors`.
    pub fn charge<const N: usize>(&mut self, factors: [usize; N]) -> Result<(), Fault> {
        let total = self.spent.saturating_add(factors.into_iter().fold(1, usize::saturating_mul));
        if total > self.limit {
            let cause = format!("{total} {} are over the limit of {}", self.what, self.limit);
            return Err(Fault { cause, is_over_limit: true });
        }
        self.spent = total;
        Ok(())
    }

    /// Checks that the product of `factors` would fit, without spending it.
    pub fn allows<const N: usize>(mut self, factors: [usize; N]) -> Result<(), Fault> {
        self.charge(factors)
    }
}
