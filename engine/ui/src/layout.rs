//! Gives every node of the shown screen its rectangle, in whole real pixels.
//!
//! Rows and columns are taffy's flexboxes. An anchored node is the only child of a flexbox of its
//! own, its frame, which is laid over the parent once the parent's rectangle is known.

use glam::Vec2;
use linefill_draw::{Overlay, Rect};
use taffy::prelude::{
    AlignItems, AvailableSpace, Dimension, FlexDirection, JustifyContent, NodeId, Size, Style,
    TaffyTree, auto, length, percent,
};

use crate::node::{Align, Kind, Length, Node};
use crate::{Ui, wrap};

const OWN_IDS: &str = "taffy fails only on ids that it did not give";

/// What sizes a box that has no flowing children.
enum Content {
    /// The text of this node.
    Words(usize),
    Fixed(Vec2),
    /// A size whose width gives way in a crowded row.
    Wanted(Vec2),
}

struct Boxes {
    tree: TaffyTree<Content>,
    /// For each visible node, its box, and its frame if it is anchored.
    ids: Vec<Option<(NodeId, Option<NodeId>)>>,
}

impl Ui {
    /// Fits the shown screen to a frame of `size` real pixels, at `scale` of them to the script's
    /// unit. It returns at once if nothing that takes room has changed.
    #[doc(hidden)]
    pub fn lay_out(&mut self, size: Vec2, scale: f32) {
        let size = if size.is_finite() { size.max(Vec2::ZERO) } else { Vec2::ZERO };
        let scale = if scale > 0.0 { scale.min(64.0) } else { 1.0 };
        if self.laid_out && (size, scale) == (self.size, self.scale) {
            return;
        }
        (self.size, self.scale, self.laid_out) = (size, scale, true);
        let shown = self.shown_nodes();
        if shown.is_empty() || !self.nodes[shown.start].visible {
            return;
        }
        for node in &mut self.nodes[shown.clone()] {
            node.cell = Overlay::measure(node.text_size * scale, "0");
        }
        let tree = TaffyTree::with_capacity(shown.len());
        let mut boxes = Boxes { tree, ids: vec![None; shown.end] };
        self.add_boxes(&mut boxes, shown.start);
        self.place(&mut boxes, shown.start, Vec2::ZERO, Rect::new(Vec2::ZERO, size));
    }

    fn add_boxes(&self, boxes: &mut Boxes, index: usize) -> NodeId {
        let node = &self.nodes[index];
        let mut flowing = Vec::new();
        for &child in node.children.iter().filter(|&&child| self.nodes[child].visible) {
            let id = self.add_boxes(boxes, child);
            flowing.extend(self.nodes[child].anchor.is_none().then_some(id));
        }
        let id = if flowing.is_empty() {
            let content = self.content(boxes, index);
            boxes.tree.new_leaf_with_context(self.style(node), content)
        } else {
            boxes.tree.new_with_children(self.style(node), &flowing)
        };
        let id = id.expect(OWN_IDS);
        let frame = node.anchor.map(|[across, down]| {
            let style = Style {
                flex_direction: FlexDirection::Column,
                align_items: align_items(across),
                justify_content: justify_content(down),
                ..Style::default()
            };
            boxes.tree.new_with_children(style, &[id]).expect(OWN_IDS)
        });
        boxes.ids[index] = Some((id, frame));
        id
    }

    fn content(&self, boxes: &mut Boxes, index: usize) -> Content {
        let node = &self.nodes[index];
        match node.kind {
            Kind::Text | Kind::Button => Content::Words(index),
            Kind::Slider => Content::Wanted((Vec2::new(160.0, 24.0) * self.scale).round()),
            Kind::Bar => Content::Wanted((Vec2::new(160.0, 12.0) * self.scale).round()),
            Kind::Field => Content::Wanted(
                node.cell * Vec2::new(node.most_characters.min(16) as f32 + 1.0, 1.0),
            ),
            Kind::Column | Kind::Row | Kind::Image => Content::Fixed(Vec2::ZERO),
            Kind::Panel => {
                let width = match node.size[0] {
                    Some(Length::Units(units)) => Some((units - 2.0 * node.padding.x) * self.scale),
                    _ => None,
                };
                let mut largest = Vec2::ZERO;
                for &child in &node.children {
                    if let Some((_, Some(frame))) = boxes.ids[child] {
                        largest = largest.max(self.solve(boxes, frame, [width, None]));
                    }
                }
                Content::Fixed(largest)
            }
        }
    }

    fn style(&self, node: &Node) -> Style {
        let mut size = node.size;
        if node.kind == Kind::Image && node.anchor != Some([Align::Stretch; 2]) {
            let texels = self.resolve(node.surface.picture).and_then(|(_, size)| size);
            size = in_proportion(size, texels.unwrap_or(Vec2::splat(32.0)));
        }
        let [width, height] = size.map(|side| -> Dimension {
            match side {
                Some(Length::Units(units)) => length((units * self.scale).round()),
                Some(Length::Share(share)) => percent(share),
                None => auto(),
            }
        });
        let (padding, gap) = (node.padding_pixels(self.scale), (node.gap * self.scale).round());
        let in_row = node.anchor.is_none()
            && node.parent.is_some_and(|parent| self.nodes[parent].kind == Kind::Row);
        let fills = node.anchor == Some([Align::Stretch; 2]) && size[1].is_none();
        let shrinks = fills || in_row && !matches!(size[0], Some(Length::Units(_)));
        Style {
            size: Size { width, height },
            min_size: Size { width: auto(), height: if fills { length(0.0_f32) } else { auto() } },
            padding: taffy::Rect {
                left: length(padding.x),
                right: length(padding.x),
                top: length(padding.y),
                bottom: length(padding.y),
            },
            gap: Size { width: length(gap), height: length(gap) },
            flex_direction: match node.kind {
                Kind::Row => FlexDirection::Row,
                _ => FlexDirection::Column,
            },
            flex_grow: if node.anchor.is_some() { f32::from(fills) } else { node.grow },
            flex_shrink: f32::from(shrinks),
            // Growing siblings in a row share it by their numbers, whatever they hold.
            flex_basis: if in_row && node.grow > 0.0 && size[0].is_none() {
                length(0.0_f32)
            } else {
                auto()
            },
            align_items: align_items(node.align),
            justify_content: justify_content(node.justify),
            ..Style::default()
        }
    }

    /// Lays out a frame and returns its size. A side that is not given fits the contents.
    fn solve(&self, boxes: &mut Boxes, frame: NodeId, sides: [Option<f32>; 2]) -> Vec2 {
        let tree = &mut boxes.tree;
        let [width, height] = sides.map(|side| side.map_or(auto(), |side| length(side.max(0.0))));
        let style = tree.style(frame).expect(OWN_IDS).clone();
        tree.set_style(frame, Style { size: Size { width, height }, ..style }).expect(OWN_IDS);
        let room = Size { width: AvailableSpace::MaxContent, height: AvailableSpace::MaxContent };
        tree.compute_layout_with_measure(frame, room, |inputs, _, content, style| {
            let measure = |known: Size<Option<f32>>, room: Size<AvailableSpace>| {
                let size =
                    content.map_or(Vec2::ZERO, |it| self.measure(it, known.width, room.width));
                Size { width: size.x, height: size.y }
            };
            taffy::compute_leaf_layout(inputs, style, |_, _| 0.0, measure)
        })
        .expect(OWN_IDS);
        let size = tree.layout(frame).expect(OWN_IDS).size;
        Vec2::new(size.width, size.height)
    }

    fn measure(&self, content: &Content, outer: Option<f32>, room: AvailableSpace) -> Vec2 {
        let node = match *content {
            Content::Wanted(size) if room == AvailableSpace::MinContent => return size.with_x(0.0),
            Content::Fixed(size) | Content::Wanted(size) => return size,
            Content::Words(index) => &self.nodes[index],
        };
        let inner = outer.map(|outer| outer - 2.0 * node.padding_pixels(self.scale).x);
        let columns = match inner.map_or(room, AvailableSpace::Definite) {
            AvailableSpace::Definite(width) => wrap::columns(width, node.cell),
            AvailableSpace::MinContent => wrap::longest_word(&node.text),
            AvailableSpace::MaxContent => usize::MAX,
        };
        wrap::extent(&node.text, columns) * node.cell
    }

    /// `corner` is the parent's, and `inner` what its padding leaves.
    fn place(&mut self, boxes: &mut Boxes, index: usize, mut corner: Vec2, inner: Rect) {
        let Some((id, frame)) = boxes.ids[index] else { return };
        if let Some(frame) = frame {
            self.solve(boxes, frame, (inner.max - inner.min).to_array().map(Some));
            corner = inner.min;
        }
        let (layout, node) = (boxes.tree.layout(id).expect(OWN_IDS), &mut self.nodes[index]);
        corner += Vec2::new(layout.location.x, layout.location.y);
        corner += (node.offset * self.scale).round();
        node.rect = Rect::new(corner, Vec2::new(layout.size.width, layout.size.height));
        let inner = node.inner(self.scale);
        for child in 0..node.children.len() {
            self.place(boxes, self.nodes[index].children[child], corner, inner);
        }
    }
}

/// Fills in the sides that an image was not given, from its texels.
fn in_proportion(size: [Option<Length>; 2], texels: Vec2) -> [Option<Length>; 2] {
    let zoom = match size {
        [Some(Length::Units(width)), _] => width / texels.x,
        [_, Some(Length::Units(height))] => height / texels.y,
        _ => 1.0,
    };
    [0, 1].map(|axis| size[axis].or(Some(Length::Units(texels[axis] * zoom))))
}

fn align_items(align: Align) -> AlignItems {
    match align {
        Align::Start | Align::Between => AlignItems::START,
        Align::Center => AlignItems::CENTER,
        Align::End => AlignItems::END,
        Align::Stretch => AlignItems::STRETCH,
    }
}

fn justify_content(justify: Align) -> JustifyContent {
    match justify {
        Align::Start | Align::Stretch => JustifyContent::START,
        Align::Center => JustifyContent::CENTER,
        Align::End => JustifyContent::END,
        Align::Between => JustifyContent::SPACE_BETWEEN,
    }
}
