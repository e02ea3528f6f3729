//! Draws the shown screen: each node's background, then its content, then its children.

use glam::Vec2;
use linefill_draw::{Overlay, Rect};

use crate::field::byte_of;
use crate::node::{Align, Color, Kind, Node, Surface};
use crate::{Ui, wrap};

const WHITE: Color = [0xff; 4];
const BUTTON: Color = [0x2a, 0x34, 0x4a, 0xff];
const FOCUSED_BUTTON: Color = [0x41, 0x54, 0x7d, 0xff];
const WELL: Color = [0x12, 0x17, 0x22, 0xff];
const TRACK: Color = [0x39, 0x44, 0x5c, 0xff];
const OUTLINE: Color = [0xff, 0xc8, 0x57, 0xff];

/// Paints one node.
struct Painter<'a, 'b> {
    ui: &'a Ui,
    overlay: &'a mut Overlay<'b>,
    node: &'a Node,
    focused: bool,
    enabled: bool,
}

impl Ui {
    /// Draws the shown screen where the last [`lay_out`](Self::lay_out) put it.
    #[doc(hidden)]
    pub fn paint(&self, overlay: &mut Overlay) {
        let focus = self.focused_node();
        for index in self.shown_nodes() {
            if self.lineage(index).all(|node| node.visible) {
                let enabled = self.lineage(index).all(|node| node.enabled);
                let (node, focused) = (&self.nodes[index], focus == Some(index));
                Painter { ui: self, overlay, node, focused, enabled }.paint(index);
            }
        }
    }
}

impl Painter<'_, '_> {
    fn paint(&mut self, index: usize) {
        let node = self.node;
        let (plain, lit) = (node.surface, node.focus_surface);
        let surface = if self.focused {
            Surface { color: lit.color.or(plain.color), picture: lit.picture.or(plain.picture) }
        } else {
            plain
        };
        let ink = node.focus_text_color.filter(|_| self.focused).unwrap_or(node.text_color);
        match node.kind {
            Kind::Column | Kind::Row | Kind::Panel => self.surface(node.rect, surface, None),
            Kind::Image if self.ui.resolve(surface.picture).is_none() => {}
            Kind::Image => self.surface(node.inner(self.ui.scale), surface, None),
            Kind::Text => {
                self.surface(node.rect, Surface { color: None, ..surface }, None);
                self.words(surface.color.unwrap_or(ink), 0.0);
            }
            Kind::Button => {
                let usual = if self.focused { FOCUSED_BUTTON } else { BUTTON };
                self.surface(node.rect, surface, Some(usual));
                let held = self.ui.pressed == Some(index) && self.ui.hovered() == Some(index);
                self.words(ink, if held { self.pixels(1.0) } else { 0.0 });
            }
            Kind::Slider => self.slider(surface),
            Kind::Bar => {
                self.surface(node.rect, surface, Some(WELL));
                self.filled(node.inner(self.ui.scale), node.share());
            }
            Kind::Field => {
                self.surface(node.rect, surface, Some(WELL));
                self.field(ink);
            }
        }
        let shows_focus = lit.color.is_some() || self.ui.resolve(lit.picture).is_some();
        let outline = node.outline.or((!shows_focus).then_some(OUTLINE));
        if let Some(color) = outline.filter(|_| self.focused) {
            self.outline(color);
        }
    }

    /// A length in whole real pixels, and at least one.
    fn pixels(&self, units: f32) -> f32 {
        (units * self.ui.scale).round().max(1.0)
    }

    fn faded(&self, [red, green, blue, alpha]: Color) -> Color {
        [red, green, blue, if self.enabled { alpha } else { alpha / 4 }]
    }

    fn fill(&mut self, rect: Rect, color: Color) {
        if color[3] > 0 {
            self.overlay.rect(rect, self.faded(color));
        }
    }

    fn surface(&mut self, rect: Rect, surface: Surface, usual: Option<Color>) {
        let Some((image, texels)) = self.ui.resolve(surface.picture) else {
            return self.fill(rect, surface.color.or(usual).unwrap_or_default());
        };
        let tint = self.faded(surface.color.unwrap_or(WHITE));
        let Some(texels) = texels.filter(|_| self.node.slice > 0.0) else {
            return self.overlay.image(rect, image, tint);
        };
        let border = Vec2::splat(self.pixels(self.node.slice * self.node.slice_scale));
        let border = border.min(((rect.max - rect.min) / 2.0).floor());
        let share = (self.node.slice / texels).min(Vec2::splat(0.5));
        let edges = [rect.min, rect.min + border, rect.max - border, rect.max];
        let shares = [Vec2::ZERO, share, Vec2::ONE - share, Vec2::ONE];
        for (column, row) in (0..9).map(|piece| (piece % 3, piece / 3)) {
            let piece = |of: [Vec2; 4]| Rect {
                min: Vec2::new(of[column].x, of[row].y),
                max: Vec2::new(of[column + 1].x, of[row + 1].y),
            };
            self.overlay.image_part(piece(edges), image, piece(shares), tint);
        }
    }

    fn outline(&mut self, color: Color) {
        let (Rect { min, max }, width) = (self.node.rect, self.pixels(2.0));
        let across = Vec2::new(max.x - min.x, width);
        let down = Vec2::new(width, max.y - min.y - 2.0 * width);
        self.fill(Rect::new(min, across), color);
        self.fill(Rect::new(max - across, across), color);
        self.fill(Rect::new(min + Vec2::Y * width, down), color);
        self.fill(Rect::new(max - Vec2::Y * width - down, down), color);
    }

    fn line(&mut self, corner: Vec2, color: Color, text: &str) {
        let size = self.node.text_size * self.ui.scale;
        if let Some(shadow) = self.node.shadow {
            let drop = self.pixels(self.node.text_size / 14.0);
            self.overlay.text(corner + drop, size, self.faded(shadow), text);
        }
        self.overlay.text(corner, size, self.faded(color), text);
    }

    /// Wraps the node's text, centres it from top to bottom, and lowers it by `sunk` pixels.
    fn words(&mut self, color: Color, sunk: f32) {
        let (node, inner) = (self.node, self.node.inner(self.ui.scale));
        let room = inner.max - inner.min;
        let columns = wrap::columns(room.x, node.cell);
        let height = wrap::extent(&node.text, columns).y * node.cell.y;
        let top = ((room.y - height) / 2.0).floor() + sunk;
        let share = match node.align {
            Align::Center => 0.5,
            Align::End => 1.0,
            _ => 0.0,
        };
        for (row, line) in wrap::lines(&node.text, columns).enumerate() {
            let left = ((room.x - line.chars().count() as f32 * node.cell.x) * share).floor();
            self.line(inner.min + Vec2::new(left, top + row as f32 * node.cell.y), color, line);
        }
    }

    /// Fills a share of a rectangle from the left. Anything above nothing shows.
    fn filled(&mut self, rect: Rect, share: f32) {
        let size = rect.max - rect.min;
        let width = (size.x * share).round().max(f32::from(share > 0.0));
        self.fill(Rect::new(rect.min, size.with_x(width)), self.node.fill_color);
    }

    fn slider(&mut self, surface: Surface) {
        let (node, inner) = (self.node, self.node.inner(self.ui.scale));
        let (room, knob) = (inner.max - inner.min, node.knob_width(self.ui.scale));
        let band = |left: f32, width: f32, share: f32| {
            let margin = (room.y * (1.0 - share) / 2.0).round();
            Rect::new(inner.min + Vec2::new(left, margin), Vec2::new(width, room.y - 2.0 * margin))
        };
        let track = band((knob / 2.0).floor(), room.x - knob, 0.3);
        self.surface(track, surface, Some(TRACK));
        self.filled(track, node.share());
        self.fill(band(((room.x - knob) * node.share()).round(), knob, 0.7), node.text_color);
    }

    fn field(&mut self, ink: Color) {
        let (node, inner) = (self.node, self.node.inner(self.ui.scale));
        let room = inner.max - inner.min;
        let corner = inner.min + Vec2::Y * ((room.y - node.cell.y) / 2.0).floor();
        let editing = self.ui.edited().filter(|_| self.focused);
        let (text, color) = if node.text.is_empty() {
            (&node.hint, [ink[0], ink[1], ink[2], ink[3] / 5])
        } else {
            (&node.text, ink)
        };
        let scroll = editing.map_or(0, |editing| editing.scroll);
        let end = scroll + wrap::columns(room.x, node.cell);
        self.line(corner, color, &text[byte_of(text, scroll)..byte_of(text, end)]);
        if let Some(editing) = editing {
            let at = corner + Vec2::X * (editing.caret - scroll) as f32 * node.cell.x;
            let caret = if editing.picking {
                Rect::new(at + Vec2::Y * node.cell.y, node.cell.with_y(self.pixels(2.0)))
            } else {
                Rect::new(at, node.cell.with_x(self.pixels(1.5)))
            };
            self.fill(caret, node.fill_color);
        }
    }
}
