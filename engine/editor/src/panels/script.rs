//! The node editor: a canvas of a script's nodes, whose pins are joined by dragging.

use std::collections::HashMap;

use egui::epaint::CubicBezierShape;
use egui::{
    Align, Align2, Color32, FontId, Layout, Painter, Pos2, Rect, Sense, Stroke, StrokeKind, Ui,
    UiBuilder, Vec2, vec2,
};
use linefill::ecs::Reflect;
use linefill::ecs::reflect::Value;
use linefill::sim::{PinType, ScriptNode, SoundFile};

use super::graph::{self, Graph, Pin, Port};
use super::minds::{Heading, SCRIPT, Subject};
use super::widgets::{WARNING, chooser, path_field, text_field};
use crate::document::Key;
use crate::values::{self, Parts};
use crate::work::Work;

const WIDTH: f32 = 190.0;
const ROW: f32 = 21.0;
const GAP: Vec2 = vec2(44.0, 14.0);
const NEAR: f32 = 10.0;

#[derive(Default)]
pub struct ScriptPanel {
    heading: Heading,
    /// How far the canvas has been dragged.
    pan: Vec2,
    /// The pin that a new wire is being dragged from.
    held: Option<Pin>,
}

/// A node on the canvas, and each of its ports with its row.
struct Card<'a> {
    name: &'a str,
    node: &'a Value,
    kind: Option<&'a ScriptNode>,
    place: Vec2,
    rows: Vec<(Port, f32)>,
}

fn color(port: Port) -> Color32 {
    let (Port::Input(_, carried) | Port::Output(_, carried)) = port else { return Color32::WHITE };
    match carried {
        PinType::Bool => Color32::from_rgb(240, 96, 96),
        PinType::Number => Color32::from_rgb(130, 220, 110),
        PinType::Point => Color32::from_rgb(250, 206, 80),
        PinType::Text => Color32::from_rgb(232, 130, 230),
        PinType::Entity => Color32::from_rgb(90, 180, 255),
        _ => Color32::from_gray(170),
    }
}

fn wire(painter: &Painter, [from, to]: [Pos2; 2], color: Color32) {
    let pull = vec2(((to.x - from.x).abs() / 2.0).max(30.0), 0.0);
    painter.add(CubicBezierShape::from_points_stroke(
        [from, from + pull, to - pull, to],
        false,
        Color32::TRANSPARENT,
        Stroke::new(2.0, color),
    ));
}

impl Card<'_> {
    fn size(&self) -> Vec2 {
        vec2(WIDTH, ROW * (self.rows.last().map_or(0.0, |it| it.1) + 1.0) + 4.0)
    }

    /// Where a port is, from the card's corner.
    fn spot(port: Port, row: f32) -> Vec2 {
        vec2(
            if matches!(port, Port::Exit(_) | Port::Output(..)) { WIDTH } else { 0.0 },
            ROW * (row + 0.5),
        )
    }
}

/// Those that have no `place` go in columns, after whatever leads to them.
fn lay_out<'a>(graph: Graph<'a>, wires: &[[Pin; 2]]) -> Vec<Card<'a>> {
    let place =
        |node: &Value| <[f32; 2]>::from_value(node.get("place")?, &mut ()).ok().map(Vec2::from);
    let is_placed = graph.nodes.pairs().iter().all(|it| place(&it.1).is_some());
    let (columns, mut depths) =
        (if is_placed { HashMap::new() } else { graph.columns(wires) }, [0.0; 12]);
    let card = |(name, node): &'a (String, Value)| {
        let kind = graph.kind_of(node);
        let first = f32::from(kind.is_none_or(|it| !it.is_action()));
        let rows = kind
            .into_iter()
            .flat_map(graph::ports)
            .zip(0u8..)
            .map(|(port, at)| (port, first + f32::from(at)));
        let mut card = Card { name, node, kind, place: Vec2::ZERO, rows: rows.collect() };
        card.place = place(node).unwrap_or_else(|| {
            let column = columns[card.name];
            depths[column] += card.size().y + GAP.y;
            vec2(column as f32 * (WIDTH + GAP.x), depths[column] - card.size().y - GAP.y)
        });
        card
    };
    graph.nodes.pairs().iter().map(card).collect()
}

fn set_place(node: &mut Value, place: Vec2) {
    node.set("place", values::numbers(&[place.x.round(), place.y.round()]));
}

impl ScriptPanel {
    pub fn show(&mut self, ui: &mut Ui, work: &mut Work, is_playing: bool) {
        let (vocabulary, mut added) = (work.scene.types.vocabulary.clone(), None);
        let add = |ui: &mut Ui| {
            let role = |kind: &ScriptNode| {
                if kind.is_action() {
                    "action"
                } else if kind.exits().is_empty() {
                    "value"
                } else {
                    "event"
                }
            };
            added = chooser(ui, ["Add node"; 2], |_| {
                vocabulary
                    .nodes()
                    .map(|it| (format!("{} ({})", it.name(), role(it)), it.name()))
                    .collect()
            });
        };
        let Some(subject) = self.heading.show(ui, SCRIPT, work, is_playing, add) else {
            return self.pan = Vec2::ZERO;
        };
        let (area, canvas) = ui.allocate_exact_size(ui.available_size(), Sense::DRAG);
        self.pan += canvas.drag_delta()
            + if ui.rect_contains_pointer(area) {
                ui.input(|it| it.smooth_scroll_delta())
            } else {
                Vec2::ZERO
            };
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(area).id_salt(&subject.path));
        ui.shrink_clip_rect(area);
        ui.painter().rect_filled(area, 2.0, Color32::from_gray(16));

        let before = subject.value.get("nodes").cloned().unwrap_or_else(values::empty);
        let graph = Graph { nodes: &before, vocabulary: &vocabulary };
        let (wires, origin, mut nodes) =
            (graph.wires(), area.min + vec2(16.0, 8.0) + self.pan, before.clone());
        let cards = lay_out(graph, &wires);
        let pins = Vec::from_iter(cards.iter().flat_map(|card| {
            card.rows.iter().map(move |&(port, row)| {
                ((card.name.to_owned(), port), origin + card.place + Card::spot(port, row))
            })
        }));
        let spot = |pin: &Pin| pins.iter().find(|it| it.0 == *pin).map(|it| it.1);
        for [from, to] in &wires {
            spot(from)
                .zip(spot(to))
                .into_iter()
                .for_each(|ends| wire(ui.painter(), ends.into(), color(from.1)));
        }
        for card in &cards {
            let rect = Rect::from_min_size(origin + card.place, card.size());
            if rect.intersects(area) || ui.ctx().dragged_id().is_some() {
                ui.push_id(card.name, |ui| {
                    self.card(ui, (card, rect), (&subject, &wires), &mut nodes, work)
                });
            }
        }
        if let Some((held, pointer)) =
            self.held.as_ref().zip(ui.input(|input| input.pointer.latest_pos()))
        {
            let ends = [spot(held).unwrap_or(pointer), pointer];
            wire(
                ui.painter(),
                if matches!(held.1, Port::Exit(_) | Port::Output(..)) {
                    ends
                } else {
                    [ends[1], ends[0]]
                },
                color(held.1),
            );
            if !ui.input(|input| input.pointer.primary_down()) {
                let target = pins.iter().find(|it| it.1.distance(pointer) <= NEAR && it.0 != *held);
                match target.map(|target| graph::ends(held, &target.0)) {
                    Some(Ok(ends)) => graph::connect(&mut nodes, ends),
                    Some(Err(why)) => work.complain(why),
                    None => {}
                }
                self.held = None;
            }
        }
        if let Some(kind) = added {
            let names = (1..).map(|it| {
                if it == 1 { kind.to_lowercase() } else { format!("{} {it}", kind.to_lowercase()) }
            });
            let name = { names }
                .find(|name| before.get(name).is_none() && name != "self")
                .expect("there is no end of names");
            let node = nodes.slot(&name);
            node.set("node", Value::Text(kind.into()));
            set_place(node, self.free_place(&cards, area.size()));
        }
        if nodes != before && subject.is_editable {
            // Columns would shift with every new wire.
            for card in &cards {
                nodes
                    .get_mut(card.name)
                    .filter(|it| it.get("place").is_none())
                    .into_iter()
                    .for_each(|it| set_place(it, card.place));
            }
            work.document.change(Key::File(subject.path), |file| file.set("nodes", nodes));
        }
    }

    /// The first place in sight where a node would cover no other, or else one to the right, which is brought into sight.
    fn free_place(&mut self, cards: &[Card], room: Vec2) -> Vec2 {
        let (step, size) = (vec2(WIDTH + GAP.x, ROW), vec2(WIDTH, ROW * 4.0));
        let [across, down] =
            [0, 1].map(|axis| ((room[axis] - size[axis]) / step[axis]).max(0.0) as usize);
        let places =
            (0..=down).flat_map(|y| (0..=across).map(move |x| vec2(x as f32, y as f32) * step));
        let rect = |place: Vec2, size| Rect::from_min_size(place.to_pos2(), size);
        let is_free = |place: &Vec2| {
            cards
                .iter()
                .all(|it| !rect(it.place, it.size()).expand(4.0).intersects(rect(*place, size)))
        };
        places.map(|it| it - self.pan).find(is_free).unwrap_or_else(|| {
            let x = cards.iter().map(|it| it.place.x).fold(0.0, f32::max) + step.x;
            self.pan.x = room.x - step.x - x;
            vec2(x, -self.pan.y)
        })
    }

    fn card(
        &mut self,
        ui: &mut Ui,
        (card, rect): (&Card, Rect),
        (subject, wires): (&Subject, &[[Pin; 2]]),
        nodes: &mut Value,
        work: &Work,
    ) {
        let (painter, font, title) =
            (ui.painter().clone(), FontId::proportional(12.5), rect.with_max_y(rect.min.y + ROW));
        let shade = match card.kind {
            Some(kind) if kind.is_action() => Color32::from_rgb(44, 78, 124),
            Some(kind) if kind.exits().is_empty() => Color32::from_rgb(48, 96, 62),
            _ => Color32::from_rgb(132, 52, 52),
        };
        painter.rect(
            rect,
            4.0,
            Color32::from_gray(40),
            Stroke::new(1.0, Color32::from_gray(80)),
            StrokeKind::Outside,
        );
        painter.rect_filled(title, 4.0, shade);
        let (words, kind) = (
            painter.with_clip_rect(title.with_max_x(title.max.x - 20.0)),
            card.node.text_at("node").unwrap_or("?"),
        );
        let end = words.text(
            title.left_center() + vec2(12.0, 0.0),
            Align2::LEFT_CENTER,
            kind,
            font.clone(),
            Color32::WHITE,
        );
        if !card.name.eq_ignore_ascii_case(kind) {
            words.text(
                end.right_center() + vec2(6.0, 0.0),
                Align2::LEFT_CENTER,
                card.name,
                font.clone(),
                Color32::from_gray(185),
            );
        }
        let named = |ui: &Ui, rect, what: &str, sense| {
            let response = ui.interact(rect, ui.make_persistent_id(what), sense);
            response.widget_info(|| {
                egui::WidgetInfo::labeled(
                    egui::accesskit::Role::Button,
                    true,
                    format!("{}.{what}", card.name),
                )
            });
            response
        };
        let moved = named(ui, rect, "card", Sense::DRAG).drag_delta();
        if moved != Vec2::ZERO {
            set_place(nodes.slot(card.name), card.place + moved);
        }
        for &(port, row) in &card.rows {
            let (pin, at) = ((card.name.to_owned(), port), rect.min + Card::spot(port, row));
            let own = || wires.iter().filter(|wire| wire.contains(&pin));
            let (name, align, inwards) = match port {
                Port::Entry => ("", Align2::LEFT_CENTER, 0.0),
                Port::Input(name, _) => (name, Align2::LEFT_CENTER, 10.0),
                Port::Exit(name) | Port::Output(name, _) => (name, Align2::RIGHT_CENTER, -10.0),
            };
            let is_needed = matches!(port, Port::Input(..))
                && card.kind.is_some_and(|it| it.inputs().any(|it| it.0 == name && it.2));
            let ink = if is_needed && card.node.get(name).is_none() {
                WARNING
            } else {
                Color32::from_gray(215)
            };
            painter.text(at + vec2(inwards, 0.0), align, name, font.clone(), ink);
            // While a wire is held, only the pins that it can join stay lit.
            let fits = self
                .held
                .as_ref()
                .is_none_or(|held| *held == pin || graph::ends(held, &pin).is_ok());
            let ink = if fits { color(port) } else { Color32::from_gray(64) };
            let fill = if own().next().is_some() { ink } else { Color32::from_gray(16) };
            match port {
                Port::Entry | Port::Exit(_) => {
                    let corners =
                        [vec2(-4.0, -5.5), vec2(5.5, 0.0), vec2(-4.0, 5.5)].map(|it| at + it);
                    painter.add(egui::Shape::convex_polygon(
                        corners.into(),
                        fill,
                        Stroke::new(1.5, ink),
                    ))
                }
                _ => painter.circle(at, 4.5, fill, Stroke::new(1.5, ink)),
            };
            let what = format!("{}{name}", if inwards < 0.0 { "out " } else { "in " });
            let mut response = named(
                ui,
                Rect::from_center_size(at, Vec2::splat(2.0 * NEAR - 2.0)),
                what.trim(),
                Sense::CLICK | Sense::DRAG,
            );
            if let Port::Input(_, carried) | Port::Output(_, carried) = port {
                response = response.on_hover_text(carried.in_words());
            }
            if response.drag_started_by(egui::PointerButton::Primary) && subject.is_editable {
                self.held = Some(pin.clone());
            } else if response.secondary_clicked() {
                own().for_each(|[from, to]| graph::disconnect(nodes, [from, to]));
            }
            if let (Port::Input(_, carried), None) = (port, own().next()) {
                let field = Rect::from_min_max(
                    at + vec2(84.0, -ROW / 2.0),
                    at + vec2(WIDTH - 4.0, ROW / 2.0),
                );
                let ui = &mut ui.new_child(
                    UiBuilder::new().max_rect(field).layout(Layout::left_to_right(Align::Center)),
                );
                let new = ui
                    .add_enabled_ui(subject.is_editable, |ui| {
                        literal(ui, card, (name, carried), subject, work)
                    })
                    .inner;
                new.into_iter().for_each(|new| nodes.slot(card.name).set_or_remove(name, new));
            }
        }
        if subject.is_editable {
            let cross = title.with_min_x(title.max.x - 20.0);
            painter.text(
                cross.center(),
                Align2::CENTER_CENTER,
                "×",
                FontId::proportional(15.0),
                Color32::WHITE,
            );
            if named(ui, cross, "remove", Sense::CLICK).clicked() {
                let own = wires.iter().filter(|wire| wire.iter().any(|pin| pin.0 == card.name));
                own.for_each(|[from, to]| graph::disconnect(nodes, [from, to]));
                nodes.remove(card.name);
            }
        }
    }
}

/// The field of an input that has no wire. Returns what it is to be, where none is its default.
fn literal(
    ui: &mut Ui,
    card: &Card,
    (input, carried): (&str, PinType),
    subject: &Subject,
    work: &Work,
) -> Option<Option<Value>> {
    let (name, given) = (format!("{}.{input}", card.name), card.node.get(input));
    let default = card.kind.and_then(|kind| kind.default_of(input)).map(|it| it.to_value());
    let typed = match carried {
        PinType::Bool => {
            let mut flag = given.or(default.as_ref()) == Some(&Value::Bool(true));
            return ui
                .checkbox(&mut flag, "")
                .accessible_name(name)
                .changed()
                .then_some(Some(Value::Bool(flag)));
        }
        PinType::Sound => path_field(
            ui,
            &name,
            given.and_then(Parts::text).unwrap_or_default(),
            (SoundFile::KIND, &subject.path),
            work,
        )?,
        _ => {
            let is_own =
                card.kind.is_some_and(|kind| kind.inputs().any(|it| it.0 == input && !it.2));
            let hint = default
                .as_ref()
                .map_or(if is_own { "itself" } else { carried.in_words() }.into(), values::untyped);
            text_field(
                ui,
                &name,
                &given.map(values::untyped).unwrap_or_default(),
                &hint,
                ui.available_width() - 8.0,
            )?
        }
    };
    Some((!typed.is_empty()).then(|| match (carried, values::typed(&typed)) {
        (PinType::Text | PinType::Sound, other) if other.text().is_none() => Value::Text(typed),
        // A point needs no brackets.
        (PinType::Point, Value::Text(_)) if !typed.starts_with('$') => {
            values::typed(&format!("[{typed}]"))
        }
        (_, value) => value,
    }))
}
