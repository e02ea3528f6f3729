//! Text and flat shapes in pixels, over everything else.
//!
//! All of it is triangles that sample the sprite atlas, shapes from its white texel, so a whole
//! panel is one draw until the clip rectangle changes.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use crate::atlas::{Atlas, Region};
use crate::font::{Glyphs, Grid};
use crate::texels::Texels;
use crate::{Image, ImageId};

/// A rectangle in pixels, from the top left corner of the frame, with y down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// A rectangle from its top left corner and its size.
    pub fn new(corner: Vec2, size: Vec2) -> Self {
        Self { min: corner, max: corner + size }
    }
}

/// With its border, a mesh's picture fits a layer that any device can have.
const LONGEST_SIDE: u32 = 2046;
const WHOLE: Rect = Rect { min: Vec2::ZERO, max: Vec2::ONE };

/// A corner of an overlay triangle.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct OverlayVertex {
    /// In pixels.
    pub position: [f32; 2],
    /// The texel's x and y, and the layer.
    pub texel: [f32; 3],
    /// sRGB with straight alpha.
    pub color: [u8; 4],
}

/// One draw call of overlay triangles.
#[derive(Clone, Debug)]
pub struct OverlayDraw {
    /// Entries of [`FrameBuffer::Overlay`](crate::FrameBuffer::Overlay).
    pub vertices: Range<u32>,
    /// The left, top, right and bottom of the pixels that may change, all within the frame.
    pub clip: [u32; 4],
    /// The texture array to bind.
    pub array: usize,
}

#[derive(Default)]
pub(crate) struct OverlayBatch {
    pub vertices: Vec<OverlayVertex>,
    pub draws: Vec<OverlayDraw>,
    glyphs: Glyphs,
    /// For each key and size of a [mesh's](Overlay::mesh) picture: the latest, its place and its cell.
    pictures: HashMap<(u64, [u32; 2]), (Arc<Image>, Region, usize)>,
}

impl OverlayBatch {
    pub fn clear(&mut self) {
        self.vertices.clear();
        self.draws.clear();
    }
}

/// Paints over the frame, later calls over earlier ones. Colours are sRGB with straight alpha.
pub struct Overlay<'a> {
    batch: &'a mut OverlayBatch,
    atlas: &'a mut Atlas,
    clip: [u32; 4],
    /// The pixel of the frame that it calls (0, 0).
    origin: Vec2,
}

impl<'a> Overlay<'a> {
    pub(crate) fn new(batch: &'a mut OverlayBatch, atlas: &'a mut Atlas, size: [u32; 2]) -> Self {
        Self { batch, atlas, clip: [0, 0, size[0], size[1]], origin: Vec2::ZERO }
    }

    /// The same painter, for a part of the frame as if that were all of it.
    pub(crate) fn within(mut self, area: Rect) -> Self {
        (self.clip, self.origin) = (self.clipped(area).clip, area.min);
        self
    }

    /// The width and height that [`text`](Self::text) would cover.
    pub fn measure(size: f32, text: &str) -> Vec2 {
        Grid::new(size).lay_out(text, |_, _| {})
    }

    /// A painter that changes only what lies inside both `rect` and this painter's own clip.
    pub fn clipped(&mut self, rect: Rect) -> Overlay<'_> {
        let [left, top, right, bottom] = self.clip;
        let rect = Rect { min: rect.min + self.origin, max: rect.max + self.origin };
        let edge = |at: f32, low: u32, high: u32| (at.round() as u32).clamp(low, high);
        let (left, top) = (edge(rect.min.x, left, right), edge(rect.min.y, top, bottom));
        let clip = [left, top, edge(rect.max.x, left, right), edge(rect.max.y, top, bottom)];
        Overlay { batch: self.batch, atlas: self.atlas, clip, origin: self.origin }
    }

    /// Fills a rectangle.
    pub fn rect(&mut self, rect: Rect, color: [u8; 4]) {
        self.image(rect, ImageId::WHITE, color);
    }

    /// Stretches an image over a rectangle, times a tint. Magnified texels stay square.
    pub fn image(&mut self, rect: Rect, image: ImageId, tint: [u8; 4]) {
        self.image_part(rect, image, WHOLE, tint);
    }

    /// As [`image`](Self::image), for a part whose corners are shares of the image's size.
    pub fn image_part(&mut self, rect: Rect, image: ImageId, part: Rect, tint: [u8; 4]) {
        if rect.min.cmplt(rect.max).all() {
            self.quad(rect, self.atlas.region(image), part, tint);
        }
    }

    /// Fills a triangle of either winding.
    pub fn triangle(&mut self, corners: [Vec2; 3], color: [u8; 4]) {
        let white = self.atlas.region(ImageId::WHITE);
        self.push(corners.map(|corner| (corner, Vec2::splat(0.5), color)), white);
    }

    /// Fills triangles from a picture. Each corner is a pixel, a place in the picture from 0 to 1, and a tint.
    ///
    /// The picture is copied only when it is not the last that was given under this key. One with a side
    /// over 2,046 draws nothing.
    pub fn mesh(
        &mut self,
        (key, picture): (u64, &Arc<Image>),
        triangles: impl IntoIterator<Item = [(Vec2, Vec2, [u8; 4]); 3]>,
    ) {
        let size = [picture.width(), picture.height()];
        if size.iter().any(|&side| side > LONGEST_SIDE) {
            return;
        }
        let (latest, region, cell) = self.batch.pictures.entry((key, size)).or_insert_with(|| {
            let region = self.atlas.pack(&[Texels::premultiplied(picture)]);
            (picture.clone(), region, self.atlas.cells.len() - 1)
        });
        if !Arc::ptr_eq(&std::mem::replace(latest, picture.clone()), picture) {
            self.atlas.rewrite(*cell, Texels::premultiplied(picture));
        }
        let region = *region;
        triangles.into_iter().for_each(|corners| self.push(corners, region));
    }

    /// Draws a line with square ends. One of no length is a dot.
    pub fn line(&mut self, [from, to]: [Vec2; 2], width: f32, color: [u8; 4]) {
        let along = (to - from).normalize_or(Vec2::X) * width / 2.0;
        let (from, to, across) = (from - along, to + along, along.perp());
        let corners = [from - across, to - across, from + across, to + across];
        let white = self.atlas.region(ImageId::WHITE);
        self.push([0, 1, 2, 2, 1, 3].map(|at| (corners[at], Vec2::splat(0.5), color)), white);
    }

    /// Writes monospace text from its top left corner, and returns its width and height.
    ///
    /// `size` is the em in real pixels, rounded, from 1 to 192: multiply it by the display's scale.
    /// Newlines and tabs work, and a character that the font lacks is shown as a box.
    pub fn text(&mut self, corner: Vec2, size: f32, color: [u8; 4], text: &str) -> Vec2 {
        let (grid, corner) = (Grid::new(size), corner.round());
        grid.lay_out(text, |character, pen| {
            if let Some(glyph) = self.batch.glyphs.get(character, grid, self.atlas) {
                let size = Vec2::from(glyph.region.size.map(f32::from));
                self.quad(Rect::new(corner + pen + glyph.offset, size), glyph.region, WHOLE, color);
            }
        })
    }

    fn quad(&mut self, rect: Rect, region: Region, part: Rect, color: [u8; 4]) {
        let [left, top, right, bottom] = self.clip.map(|edge| edge as f32);
        let (min, max) = (rect.min + self.origin, rect.max + self.origin);
        if max.x > left && max.y > top && min.x < right && min.y < bottom {
            let shares = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::Y, Vec2::X, Vec2::ONE];
            let corner =
                |of: Rect, share: Vec2| Vec2::select(share.cmpeq(Vec2::ZERO), of.min, of.max);
            self.push(shares.map(|at| (corner(rect, at), corner(part, at), color)), region);
        }
    }

    /// Each corner is a pixel position, a place in the region from 0 to 1, and a colour.
    fn push<const N: usize>(&mut self, corners: [(Vec2, Vec2, [u8; 4]); N], region: Region) {
        let (clip, array) = (self.clip, region.array as usize);
        let finite = corners.iter().all(|(position, ..)| position.is_finite());
        if !finite || clip[0] == clip[2] || clip[1] == clip[3] {
            return;
        }
        let OverlayBatch { vertices, draws, .. } = self.batch;
        let [origin, size] =
            [region.corner, region.size].map(|pair| Vec2::from(pair.map(f32::from)));
        let start = vertices.len() as u32;
        vertices.extend(corners.map(|(position, share, color)| OverlayVertex {
            position: (position + self.origin).into(),
            texel: (origin + size * share).extend(region.layer.into()).into(),
            color,
        }));
        let end = vertices.len() as u32;
        match draws.last_mut() {
            Some(last) if last.clip == clip && last.array == array => last.vertices.end = end,
            _ => draws.push(OverlayDraw { vertices: start..end, clip, array }),
        }
    }
}
