//! The built-in monospace face, rasterised on first use at the size that it is shown.
//!
//! Sizes, advances and glyph positions are whole pixels, so texels land on pixels and stay sharp.

use std::collections::HashMap;
use std::sync::LazyLock;

use fontdue::{Font, FontSettings};
use glam::Vec2;

use crate::atlas::{Atlas, Region};
use crate::color::SRGB;
use crate::texels::Texels;

/// Keeps a glyph within the smallest layer, and bounds how many there can be.
const MAX_SIZE: f32 = 192.0;
const TAB_COLUMNS: u32 = 4;

static FACE: LazyLock<Font> = LazyLock::new(|| {
    let settings = FontSettings { load_substitutions: false, ..FontSettings::default() };
    Font::from_bytes(epaint_default_fonts::HACK_REGULAR, settings)
        .expect("the built-in font is valid")
});

/// The grid that text of one size is set on.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    size: u8,
    cell: Vec2,
    baseline: f32,
}

impl Grid {
    pub fn new(size: f32) -> Self {
        let size = linefill_base::maths::max(size, 1.0).min(MAX_SIZE).round();
        let advance = FACE.metrics('0', size).advance_width;
        let line = FACE.horizontal_line_metrics(size);
        let (ascent, height) = line.map_or((size, size), |line| (line.ascent, line.new_line_size));
        Self { size: size as u8, cell: Vec2::new(advance, height).ceil(), baseline: ascent.round() }
    }

    /// Calls `place` with each printing character and its pen, and returns the size of the text.
    pub fn lay_out(self, text: &str, mut place: impl FnMut(char, Vec2)) -> Vec2 {
        let (mut column, mut line, mut widest) = (0u32, 0u32, 0);
        for character in text.chars() {
            match character {
                '\n' => (column, line) = (0, line.saturating_add(1)),
                '\t' => column = column.saturating_add(TAB_COLUMNS - column % TAB_COLUMNS),
                _ if character.is_control() => {}
                _ => {
                    let corner = Vec2::new(column as f32, line as f32) * self.cell;
                    place(character, corner + Vec2::Y * self.baseline);
                    column = column.saturating_add(1);
                }
            }
            widest = widest.max(column);
        }
        Vec2::new(widest as f32, line as f32 + 1.0) * self.cell
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Glyph {
    pub region: Region,
    /// From the pen to the top left pixel.
    pub offset: Vec2,
}

/// By glyph and size. `None` is a glyph with no ink.
#[derive(Default)]
pub(crate) struct Glyphs(HashMap<(u16, u8), Option<Glyph>>);

impl Glyphs {
    /// A character that the face lacks gets its box for missing glyphs.
    pub fn get(&mut self, character: char, grid: Grid, atlas: &mut Atlas) -> Option<Glyph> {
        // A new size brings all of ASCII, so that a digit seen late costs no upload in mid-play.
        if !self.0.contains_key(&(FACE.lookup_glyph_index(' '), grid.size)) {
            for common in ' '..='~' {
                self.rasterised(common, grid.size, atlas);
            }
        }
        self.rasterised(character, grid.size, atlas)
    }

    fn rasterised(&mut self, character: char, size: u8, atlas: &mut Atlas) -> Option<Glyph> {
        let index = FACE.lookup_glyph_index(character);
        *self.0.entry((index, size)).or_insert_with(|| {
            let (metrics, coverage) = FACE.rasterize_indexed(index, f32::from(size));
            let size = [metrics.width as u32, metrics.height as u32];
            if size.iter().any(|side| !(1..=254).contains(side)) {
                return None;
            }
            let white = |&alpha: &u8| SRGB.encode([f32::from(alpha) / 255.0; 4]);
            let region = atlas.pack(&[Texels { size, data: coverage.iter().map(white).collect() }]);
            let offset = Vec2::new(metrics.xmin as f32, -(metrics.ymin as f32) - size[1] as f32);
            Some(Glyph { region, offset })
        })
    }
}
