//! Widgets for any reflected value, chosen by its shape.

use egui::collapsing_header::CollapsingState;
use egui::{ComboBox, DragValue, Label, Ui};
use linefill::client::workbench::files;
use linefill::ecs::reflect::{Member, Shape, TypeInfo, Value};
use linefill::glam::EulerRot;
use linefill::prelude::Quat;

use super::widgets::{chooser, matches, path_field, text_field};
use crate::document::ENTITY;
use crate::library::IMAGE;
use crate::values::{self, Parts};
use crate::work::{Change, Work};

const LABEL_WIDTH: f32 = 88.0;
const MOST_ITEMS: usize = 64;
/// A type that holds itself would otherwise have no end.
const MOST_DEPTH: usize = 8;

struct Fields<'a> {
    work: &'a Work,
    is_editable: bool,
    /// The place of the value in hand within each that holds it, and the same in words.
    path: Vec<usize>,
    trail: String,
    fresh: Option<Vec<usize>>,
    has_changed: bool,
}

/// Shows a type's value, and says what was done to it.
pub fn show(
    ui: &mut Ui,
    work: &Work,
    info: &TypeInfo,
    value: &Value,
    is_editable: bool,
) -> Option<Change> {
    let (path, fresh, has_changed) = Default::default();
    let mut fields =
        Fields { work, is_editable, path, trail: info.name().into(), fresh, has_changed };
    let (mut after, shape) = (value.clone(), info.shape());
    match is_inline(&after, &shape) {
        true => _ = ui.horizontal(|ui| fields.inline(ui, &mut after, &shape)),
        false => fields.body(ui, &mut after, &shape),
    }
    (fields.has_changed && is_editable).then(|| Change {
        before: Some(value.clone()),
        after,
        fresh: fields.fresh,
    })
}

/// What adds a type with its defaults. Colliders start as a box round the selected entity's look.
pub fn addition(work: &Work, info: &TypeInfo) -> Change {
    if let Some(after) = work.fitted_colliders(info.name()) {
        return Change { before: None, after, fresh: None };
    }
    Change {
        before: None,
        after: blank(work, &info.shape(), info.name(), 0),
        fresh: Some(Vec::new()),
    }
}

/// A value of a shape that is likely to be valid, and to show.
fn blank(work: &Work, shape: &Shape, name: &str, depth: usize) -> Value {
    let inner =
        |(name, shape): &Member| ((*name).to_owned(), blank(work, &shape(), name, depth + 1));
    match shape {
        _ if depth > MOST_DEPTH => Value::Null,
        Shape::Bool => Value::Bool(false),
        Shape::Integer => Value::Integer(0),
        Shape::Float => Value::Integer((!["Angle", "Spin2"].contains(&name)).into()),
        Shape::Text => Value::Text(String::new()),
        Shape::Reference(IMAGE) => Value::Text("builtin:/white".into()),
        Shape::Reference(ENTITY) => {
            let mut names = work.document.contents.entries().filter_map(|it| it.1.text_at("name"));
            Value::Text(names.next().unwrap_or_default().into())
        }
        Shape::Reference(kind) => {
            let first = work.library.files(kind).next();
            Value::Text(
                first
                    .map(|path| files::spell(&work.document.contents.home, path))
                    .unwrap_or_default(),
            )
        }
        Shape::List(_) => Value::List(Vec::new()),
        Shape::Tuple(all) if is_turn(name, all.len()) => values::literal("[0, 0, 0, 1]"),
        Shape::Tuple(all) => {
            let item = |shape: &fn() -> Shape| match shape() {
                Shape::Integer if is_color(name) => Value::Integer(200),
                Shape::Float => Value::Integer(["size", "cone"].contains(&name).into()),
                other => blank(work, &other, name, depth + 1),
            };
            Value::List(all.iter().map(item).collect())
        }
        Shape::Struct(members) => Value::Map(members.iter().map(inner).collect()),
        Shape::Enum(variants) => {
            variants.first().map_or(Value::Null, |first| variant(inner(first)))
        }
        _ => Value::Null,
    }
}

fn variant((name, data): (String, Value)) -> Value {
    if data == values::empty() { Value::Text(name) } else { Value::Map(vec![(name, data)]) }
}

fn is_turn(name: &str, length: usize) -> bool {
    length == 4 && ["rotation", "turn"].iter().any(|it| name.to_lowercase().ends_with(it))
}

fn is_color(name: &str) -> bool {
    ["color", "colour", "tint", "painted", "zenith", "horizon", "sun"]
        .iter()
        .any(|it| name.to_lowercase().ends_with(it))
}

/// Whether it fits on its label's line.
fn is_inline(value: &Value, shape: &Shape) -> bool {
    match (value, shape) {
        (Value::Null, _) => true,
        (_, Shape::Optional(inner)) => is_inline(value, &inner()),
        (Value::List(items), Shape::Tuple(_)) => {
            items.len() <= 4
                && items.iter().all(|it| it.number().is_some() || matches!(it, Value::Bool(_)))
        }
        (Value::List(_) | Value::Map(_), Shape::List(_) | Shape::Struct(_) | Shape::Enum(_)) => {
            false
        }
        _ => true,
    }
}

impl Fields<'_> {
    fn name(&self) -> &str {
        self.trail.rsplit('.').next().unwrap_or_default()
    }

    fn replace(&mut self, value: &mut Value, new: Value) {
        (*value, self.has_changed) = (new, true);
    }

    fn renew(&mut self, value: &mut Value, new: Value) {
        self.fresh = Some(self.path.clone());
        self.replace(value, new);
    }

    fn within(&mut self, at: usize, name: &str, show: impl FnOnce(&mut Self)) {
        let length = self.trail.len();
        self.path.push(at);
        self.trail.extend([".", name]);
        show(self);
        self.path.pop();
        self.trail.truncate(length);
    }

    fn button(&self, ui: &mut Ui, title: &str, verb: &str) -> bool {
        self.is_editable
            && ui.small_button(title).accessible_name(format!("{verb} {}", self.trail)).clicked()
    }

    /// A label and its value. Returns whether the user asks to remove it, if it can be.
    fn row(
        &mut self,
        ui: &mut Ui,
        (value, shape): (&mut Value, &Shape),
        is_removable: bool,
    ) -> bool {
        let (label, mut is_removed) = (self.name().replace('_', " "), false);
        if is_inline(value, shape) {
            ui.horizontal(|ui| {
                ui.allocate_ui(egui::vec2(LABEL_WIDTH, 18.0), |ui| {
                    ui.set_min_width(LABEL_WIDTH);
                    ui.add(Label::new(label).truncate());
                });
                is_removed = is_removable && self.button(ui, "×", "remove");
                self.inline(ui, value, shape);
            });
            return is_removed;
        }
        let is_open = value.pairs().len() == 1 || is_removable && self.path.last() == Some(&0);
        let state = CollapsingState::load_with_default_open(
            ui.ctx(),
            ui.make_persistent_id(&self.trail),
            is_open,
        );
        let mut is_emptied = false;
        let header = state.show_header(ui, |ui| {
            ui.label(label);
            is_removed = is_removable && self.button(ui, "×", "remove");
            is_emptied = matches!(shape, Shape::Optional(_)) && self.button(ui, "none", "empty");
        });
        header.body(|ui| self.body(ui, value, shape));
        if is_emptied {
            self.replace(value, Value::Null);
        }
        is_removed
    }

    /// The rows of what does not fit a line.
    fn body(&mut self, ui: &mut Ui, value: &mut Value, shape: &Shape) {
        match (shape, &mut *value) {
            (Shape::Optional(inner), _) => self.body(ui, value, &inner()),
            (Shape::Struct(members), Value::Map(fields)) => {
                // A blackboard has no fields of its own, and takes any.
                let is_board = self.trail == "Blackboard";
                for (at, (key, field)) in fields.iter_mut().enumerate() {
                    let shape =
                        members.iter().find(|it| it.0 == key).map_or(Shape::Opaque, |it| it.1());
                    self.within(at, key, |this| {
                        if this.row(ui, (field, &shape), is_board) {
                            this.replace(field, Value::Null);
                        }
                    });
                }
                let key = (is_board && self.is_editable)
                    .then(|| text_field(ui, "new key", "", "new key", LABEL_WIDTH));
                if let Some(key) = key.flatten().filter(|key| value.get(key).is_none()) {
                    self.replace(value.slot(&key), Value::Integer(0));
                }
            }
            (Shape::Enum(variants), Value::Map(_)) => {
                self.variants(ui, value, variants);
                let [(name, data)] = value.pairs_mut() else { return };
                let shape =
                    variants.iter().find(|it| it.0 == name).map_or(Shape::Opaque, |it| it.1());
                self.within(0, name, |this| match shape {
                    Shape::Struct(_) | Shape::List(_) => this.body(ui, data, &shape),
                    _ => _ = this.row(ui, (data, &shape), false),
                });
            }
            (Shape::Tuple(shapes), Value::List(items)) => {
                for (at, (item, shape)) in items.iter_mut().zip(shapes).enumerate().take(MOST_ITEMS)
                {
                    self.within(at, &at.to_string(), |this| {
                        _ = this.row(ui, (item, &shape()), false)
                    });
                }
            }
            (Shape::List(inner), Value::List(items)) => self.list(ui, items, &inner()),
            _ => {}
        }
    }

    fn list(&mut self, ui: &mut Ui, items: &mut Vec<Value>, shape: &Shape) {
        let mut removed = None;
        for (at, item) in items.iter_mut().enumerate().take(MOST_ITEMS) {
            self.within(at, &at.to_string(), |this| {
                removed = removed.or(this.row(ui, (item, shape), true).then_some(at))
            });
        }
        if items.len() > MOST_ITEMS {
            ui.weak(format!("and {} more", items.len() - MOST_ITEMS));
        }
        if let Some(at) = removed {
            (_, self.has_changed) = (items.remove(at), true);
        }
        if self.button(ui, "add", "add to") {
            (self.fresh, self.has_changed) =
                (Some([&self.path[..], &[items.len()]].concat()), true);
            items.push(blank(self.work, shape, self.name(), 0));
        }
    }

    fn variants(&mut self, ui: &mut Ui, value: &mut Value, variants: &[Member]) {
        let present =
            value.text().or(value.pairs().first().map(|it| &*it.0)).unwrap_or_default().to_owned();
        let combo =
            ComboBox::from_id_salt(&self.trail).selected_text(&*present).show_ui(ui, |ui| {
                for (name, shape) in variants {
                    if ui.selectable_label(present == *name, *name).clicked() && present != *name {
                        let new = variant(((*name).into(), blank(self.work, &shape(), name, 0)));
                        self.renew(value, new);
                    }
                }
            });
        combo.response.accessible_name(&*self.trail);
    }

    fn inline(&mut self, ui: &mut Ui, value: &mut Value, shape: &Shape) {
        if !self.is_editable {
            return drop(
                ui.add(Label::new(egui::RichText::new(brief(value)).monospace()).truncate()),
            );
        }
        let (work, name, width) = (self.work, self.trail.clone(), ui.available_width() - 8.0);
        match (shape, &mut *value) {
            (Shape::Optional(inner), _) if matches!(inner(), Shape::Reference(_) | Shape::Text) => {
                let mut text = Value::Text(value.text().unwrap_or_default().into());
                self.inline(ui, &mut text, &inner());
                if text.text() != Some(value.text().unwrap_or_default()) {
                    *value = Some(text).filter(|it| it.text() != Some("")).unwrap_or(Value::Null);
                }
            }
            (Shape::Optional(inner), _) => {
                let mut is_some = *value != Value::Null;
                if ui.checkbox(&mut is_some, "").accessible_name(format!("has {name}")).changed() {
                    let new =
                        if is_some { blank(work, &inner(), self.name(), 0) } else { Value::Null };
                    self.renew(value, new);
                } else if is_some {
                    self.inline(ui, value, &inner());
                }
            }
            (Shape::Bool, Value::Bool(flag)) => {
                self.has_changed |= ui.checkbox(flag, "").accessible_name(name).changed()
            }
            (_, Value::Float(number)) if number.is_finite() && !matches!(shape, Shape::Opaque) => {
                let speed = (number.abs() * 0.005).max(0.01);
                self.has_changed |=
                    drag(ui, DragValue::new(number).speed(speed).custom_formatter(shortest), name);
            }
            (Shape::Float, Value::Double(number)) => {
                self.has_changed |= drag(ui, DragValue::new(number).speed(0.01), name)
            }
            // A wider one would lose digits on the way through a float.
            (Shape::Integer, Value::Integer(number))
                if let Ok(mut narrow) = i32::try_from(*number) =>
            {
                self.has_changed |= drag(ui, DragValue::new(&mut narrow).speed(0.1), name);
                *number = narrow.into();
            }
            (Shape::Enum(variants), _) => self.variants(ui, value, variants),
            (Shape::Tuple(shapes), Value::List(items)) => self.tuple(ui, items, shapes),
            (Shape::Text | Shape::Reference(_), Value::Text(text)) => {
                let new = match shape {
                    Shape::Reference(ENTITY) => entity_field(ui, &name, text, work),
                    Shape::Reference(kind) => {
                        path_field(ui, &name, text, (kind, &work.document.contents.home), work)
                    }
                    _ => text_field(ui, &name, text, "", width),
                };
                new.into_iter().for_each(|new| self.replace(value, Value::Text(new)));
            }
            _ => text_field(ui, &name, &values::untyped(value), "", width)
                .into_iter()
                .for_each(|new| self.replace(value, values::typed(&new))),
        }
    }

    /// A vector, a colour, or a turn in degrees about x, y and z.
    fn tuple(&mut self, ui: &mut Ui, items: &mut [Value], shapes: &[fn() -> Shape]) {
        let numbers = Vec::from_iter(items.iter().filter_map(Parts::number));
        if let (true, &[x, y, z, w]) = (is_turn(self.name(), items.len()), &numbers[..]) {
            let (y, x, z) = linefill::prelude::Rotation(Quat::from_xyzw(x, y, z, w))
                .unit()
                .to_euler(EulerRot::YXZ);
            let mut degrees = [x, y, z].map(|it| (it.to_degrees() * 10.0).round() / 10.0 + 0.0);
            for (at, angle) in degrees.iter_mut().enumerate() {
                self.has_changed |= drag(
                    ui,
                    DragValue::new(angle).speed(0.5).suffix("°").custom_formatter(shortest),
                    format!("{}.{at}", self.trail),
                );
            }
            if degrees != [x, y, z].map(|it| (it.to_degrees() * 10.0).round() / 10.0) {
                let [x, y, z] = degrees.map(f32::to_radians);
                items.clone_from_slice(
                    values::numbers(&Quat::from_euler(EulerRot::YXZ, y, x, z).to_array()).each(),
                );
            }
            return;
        }
        if is_color(self.name()) && numbers.len() >= 3 && matches!(items[0], Value::Integer(_)) {
            (ui.spacing_mut().interact_size.x, ui.spacing_mut().item_spacing.x) = (28.0, 3.0);
            let mut color = [0, 1, 2].map(|at| numbers[at] as u8);
            if ui.color_edit_button_srgb(&mut color).changed() {
                items
                    .iter_mut()
                    .zip(color)
                    .for_each(|(item, new)| self.replace(item, Value::Integer(new.into())));
            }
        }
        for (at, (item, shape)) in items.iter_mut().zip(shapes).enumerate() {
            self.within(at, &at.to_string(), |this| this.inline(ui, item, &shape()));
        }
    }
}

fn shortest(number: f64, _: std::ops::RangeInclusive<usize>) -> String {
    (number as f32).to_string()
}

fn drag(ui: &mut Ui, number: DragValue, name: String) -> bool {
    ui.add(number.update_while_editing(false)).accessible_name(name).changed()
}

/// A value to be read, with three decimals.
pub fn brief(value: &Value) -> String {
    match value {
        Value::Float(number) => ((number * 1e3).round() / 1e3 + 0.0).to_string(),
        Value::List(items) => Vec::from_iter(items.iter().take(8).map(brief)).join(", "),
        Value::Null => "none".into(),
        other => values::untyped(other),
    }
}

/// The name of an entity: a field, and a list of those that have one.
pub fn entity_field(ui: &mut Ui, name: &str, typed: &str, work: &Work) -> Option<String> {
    let edited = text_field(ui, name, typed, "entity", ui.available_width() - 48.0);
    edited.or(chooser(ui, ["…", &format!("choose {name}")], |search| {
        let names = work.document.contents.entries().filter_map(|it| it.1.text_at("name"));
        names.filter(|it| matches(it, search)).take(200).map(|it| (it.into(), it.into())).collect()
    }))
}
