//! Sprites, lines, rectangles and text that last for one frame.

use std::fmt::{Display, Write};
use std::ops::Range;

use glam::{Vec2, Vec3};
use linefill_draw::{Frame, Overlay, Rect};
use linefill_ecs::Resource;

use crate::Sprite;

/// What view systems draw without making entities. It is emptied before every frame.
#[derive(Resource, Default)]
#[reflect(opaque)]
pub struct Canvas {
    sprites: Vec<(Sprite, Vec2, f32, u32)>,
    lines: Vec<([Vec3; 2], f32, [u8; 4])>,
    rects: Vec<(Vec2, Vec2, [u8; 4])>,
    labels: Vec<Label>,
    pub(super) size: Vec2,
    text: String,
}

struct Label {
    corner: Vec2,
    size: f32,
    color: [u8; 4],
    text: Range<usize>,
}

impl Canvas {
    /// Draws a sprite in the world. Within a layer, later ones are on top.
    pub fn sprite(&mut self, sprite: Sprite, position: Vec2, angle: f32) {
        self.ordered_sprite(sprite, position, angle, self.sprites.len() as u32);
    }

    /// As [`sprite`](Self::sprite), on top of those of its layer whose `order` is lower. That has 23
    /// bits. Ordering by height on the screen puts what is nearer in front, with no sorting.
    pub fn ordered_sprite(&mut self, sprite: Sprite, position: Vec2, angle: f32, order: u32) {
        self.sprites.push((sprite, position, angle, order));
    }

    /// Draws a line between two points in space, in front of every sprite and model. Its width is in
    /// logical pixels. For the plane, see [`Position2::in_space`](linefill_sim::Position2::in_space).
    pub fn line(&mut self, ends: [Vec3; 2], width: f32, color: [u8; 4]) {
        self.lines.push((ends, width, color));
    }

    /// Writes monospace text over the frame. Its top left corner and its size are in logical pixels
    /// from the frame's top left, so it follows the display's scale.
    pub fn text(&mut self, corner: Vec2, size: f32, color: [u8; 4], text: impl Display) {
        let start = self.text.len();
        _ = write!(self.text, "{text}");
        self.labels.push(Label { corner, size, color, text: start..self.text.len() });
    }

    /// The width and height that [`text`](Self::text) would cover.
    pub fn measure(size: f32, text: &str) -> Vec2 {
        Overlay::measure(size, text)
    }

    /// Fills a rectangle over the frame and under all text. It is placed as [`text`](Self::text) is.
    pub fn rect(&mut self, corner: Vec2, size: Vec2, color: [u8; 4]) {
        self.rects.push((corner, size, color));
    }

    /// The last frame's size in logical pixels, or zero before the first.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    pub(super) fn clear(&mut self) {
        self.lines.clear();
        self.rects.clear();
        self.sprites.clear();
        self.labels.clear();
        self.text.clear();
    }

    pub(super) fn write(&self, frame: &mut Frame, scale: f32) {
        for &(sprite, position, angle, key) in &self.sprites {
            frame.sprite(sprite.0, position, angle, key);
        }
        for &(ends, width, color) in &self.lines {
            frame.line(ends, width * scale, color);
        }
        for &(corner, size, color) in &self.rects {
            frame.overlay().rect(Rect::new(corner * scale, size * scale), color);
        }
        for Label { corner, size, color, text } in &self.labels {
            frame.overlay().text(*corner * scale, size * scale, *color, &self.text[text.clone()]);
        }
    }
}
