//! The selected entity's behaviour tree beside its blackboard: to edit, or during play as it runs.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use egui::{Color32, RichText, ScrollArea, Ui};
use linefill::client::workbench::files;
use linefill::ecs::reflect::{Shape, Value};
use linefill::prelude::{BehaviourTree, Brain};
use linefill::sim::{Branch, Status};

use super::fields;
use super::inspector::live_values;
use super::minds::{Heading, TREE};
use super::widgets::{chooser, path_field, text_field};
use crate::document::Key;
use crate::play::Play;
use crate::values::{self, Parts};
use crate::work::Work;

const SUBTREE: &str = "Subtree";
const BOARD: &str = "Blackboard";
const BOARD_WIDTH: f32 = 260.0;
const INDENT: f32 = 16.0;

#[derive(Default)]
pub struct BehaviourPanel {
    heading: Heading,
    /// Whether a running tree shows the nodes that did not run.
    shows_idle: bool,
}

/// What a row's menu asks of the list that the row is in.
#[derive(Clone, Copy)]
enum Order {
    Up,
    Down,
    Duplicate,
    Remove,
}

struct Rows<'a> {
    work: &'a Work,
    path: &'a Path,
    /// A file that the user asks to see.
    visited: Option<PathBuf>,
}

fn branch(kind: &str) -> Option<Branch> {
    BehaviourTree::BRANCHES.iter().find(|it| it.0 == kind).map(|it| it.1)
}

/// The one setting that a branch has besides its children.
fn setting_of(branch: Branch) -> Option<&'static str> {
    match branch {
        Branch::Parallel { .. } => Some("need"),
        Branch::Repeat { .. } => Some("times"),
        Branch::Cooldown { .. } => Some("seconds"),
        _ => None,
    }
}

/// A node with nothing left out, in place of the short forms that a file may use.
#[derive(Clone, PartialEq)]
struct Node {
    kind: String,
    name: Option<Value>,
    /// An object. A branch's children are under `do`.
    settings: Value,
}

impl Node {
    fn new(kind: &str) -> Self {
        let settings = match branch(kind) {
            Some(Branch::Cooldown { .. }) => values::literal(r#"{"seconds": 1}"#),
            _ => values::empty(),
        };
        Self { kind: kind.into(), name: None, settings }
    }

    /// `first` gives the setting that may stand alone for a kind.
    fn read(value: &Value, first: impl Fn(&str) -> &'static str) -> Self {
        let (kind, settings) = match value.pairs().iter().find(|it| it.0 != "name") {
            Some((kind, settings @ Value::Map(_))) => (&**kind, settings.clone()),
            Some((kind, alone)) => (&**kind, values::map([(first(kind), alone.clone())])),
            None => (value.text().unwrap_or("?"), values::empty()),
        };
        Self { kind: kind.into(), name: value.get("name").cloned(), settings }
    }

    fn write(mut self, first: &str) -> Value {
        if branch(&self.kind).is_some() {
            let children = self.settings.remove("do");
            self.settings.set("do", children.unwrap_or(Value::List(Vec::new())));
        }
        let settings = match self.settings.pairs() {
            [] if self.name.is_none() => return Value::Text(self.kind),
            [(only, value)] if only == first && !matches!(value, Value::Map(_)) => value.clone(),
            _ => self.settings,
        };
        Value::Map(
            self.name
                .map(|name| ("name".into(), name))
                .into_iter()
                .chain([(self.kind, settings)])
                .collect(),
        )
    }
}

impl Rows<'_> {
    /// The settings of a kind of node, besides its children.
    fn settings(&self, kind: &str) -> Vec<(&'static str, Shape)> {
        match (branch(kind), self.work.scene.types.vocabulary.leaves().find(|it| it.0 == kind)) {
            (Some(branch), _) => {
                setting_of(branch).map(|name| (name, Shape::Float)).into_iter().collect()
            }
            (_, Some((_, Shape::Struct(members)))) => {
                members.iter().map(|it| (it.0, it.1())).collect()
            }
            _ => Vec::from_iter((kind == SUBTREE).then_some(("of", Shape::Text))),
        }
    }

    fn first(&self, kind: &str) -> &'static str {
        if branch(kind).is_some() {
            "do"
        } else {
            self.settings(kind).first().map_or("", |it| it.0)
        }
    }

    fn choose_kind(&self, ui: &mut Ui, names: [&str; 2]) -> Option<&'static str> {
        let branches = BehaviourTree::BRANCHES.iter().map(|it| it.0).chain([SUBTREE]);
        chooser(ui, names, |_| {
            branches
                .chain(self.work.scene.types.vocabulary.leaves().map(|it| it.0))
                .map(|it| (it.into(), it))
                .collect()
        })
    }

    /// A node's row, and under it its children's. `trail` names it, as in `root.0.2`.
    fn show(&mut self, ui: &mut Ui, value: &mut Value, trail: &str) -> Option<Order> {
        let before = Node::read(value, |kind| self.first(kind));
        let (mut node, depth) = (before.clone(), trail.matches('.').count());
        let order = ui.push_id(trail, |ui| {
            ui.horizontal(|ui| {
                ui.add_space(INDENT * depth as f32);
                self.row(ui, &mut node, trail)
            })
        });
        if let (Some(_), Some(Value::List(children))) =
            (branch(&node.kind), node.settings.get_mut("do"))
        {
            let orders = children
                .iter_mut()
                .enumerate()
                .map(|(at, child)| Some((at, self.show(ui, child, &format!("{trail}.{at}"))?)));
            match Vec::from_iter(orders.flatten()).pop() {
                Some((at, Order::Up)) => children.swap(at, at.saturating_sub(1)),
                Some((at, Order::Down)) if at + 1 < children.len() => children.swap(at, at + 1),
                Some((at, Order::Duplicate)) => children.insert(at, children[at].clone()),
                Some((at, Order::Remove)) => _ = children.remove(at),
                _ => {}
            }
        }
        if node != before {
            let first = self.first(&node.kind);
            *value = node.write(first);
        }
        order.inner.inner
    }

    fn row(&mut self, ui: &mut Ui, node: &mut Node, trail: &str) -> Option<Order> {
        let (mut order, is_branch) = (None, branch(&node.kind).is_some());
        let menu = ui.menu_button("…", |ui| {
            let orders = [
                ("Move up", Order::Up),
                ("Move down", Order::Down),
                ("Duplicate", Order::Duplicate),
                ("Remove", Order::Remove),
            ];
            order = orders.into_iter().filter(|it| ui.button(it.0).clicked()).last().map(|it| it.1);
            if ui.button("Put in a Sequence").clicked() {
                let inner = std::mem::replace(node, Node::new("Sequence"));
                let first = self.first(&inner.kind);
                node.settings.set("do", Value::List(vec![inner.write(first)]));
            }
        });
        menu.response.accessible_name(format!("{trail} menu"));
        if let Some(kind) = self.choose_kind(ui, [&node.kind.clone(), &format!("{trail} kind")]) {
            // One branch keeps another's children.
            let children = node.settings.remove("do").filter(|_| branch(kind).is_some());
            *node = Node { name: node.name.take(), ..Node::new(kind) };
            node.settings.set_or_remove("do", children);
        }
        for (setting, shape) in self.settings(&node.kind) {
            let (name, given) = (format!("{trail}.{setting}"), node.settings.get(setting));
            let shown = given.map(values::untyped).unwrap_or_default();
            ui.weak(setting.replace('_', " "));
            let typed = match shape {
                Shape::Reference(kind) if kind != crate::document::ENTITY => {
                    path_field(ui, &name, &shown, (kind, self.path), self.work)
                }
                _ => text_field(
                    ui,
                    &name,
                    &shown,
                    "",
                    (shown.len() as f32 * 7.0 + 12.0).clamp(44.0, 260.0),
                ),
            };
            typed.into_iter().for_each(|it| {
                node.settings.set_or_remove(setting, (!it.is_empty()).then(|| values::typed(&it)))
            });
        }
        let target = node
            .settings
            .text_at("of")
            .filter(|_| node.kind == SUBTREE)
            .map(|it| it.rsplit_once('#').map_or(it, |it| it.0));
        if let Some(file) = target.filter(|it| it.to_lowercase().ends_with(".json")) {
            // It works in a tree that cannot be edited too.
            let (rect, _) = ui.allocate_exact_size(egui::vec2(34.0, 18.0), egui::Sense::hover());
            ui.painter().text(
                rect.left_center(),
                egui::Align2::LEFT_CENTER,
                "open",
                egui::FontId::proportional(12.5),
                ui.visuals().hyperlink_color,
            );
            if ui.rect_contains_pointer(rect) && ui.input(|input| input.pointer.primary_clicked()) {
                self.visited = Some(files::absolute(&files::locate(self.path, file)));
            }
        }
        if let Some(kind) =
            is_branch.then(|| self.choose_kind(ui, ["+", &format!("{trail} add")])).flatten()
        {
            let mut children = node.settings.get("do").map_or(Vec::new(), |it| it.each().to_vec());
            children.push(Node::new(kind).write(self.first(kind)));
            node.settings.set("do", Value::List(children));
        }
        let name = node.name.as_ref().and_then(Parts::text).unwrap_or_default().to_owned();
        if let Some(name) = (is_branch || !name.is_empty())
            .then(|| text_field(ui, &format!("{trail} name"), &name, "name", 90.0))
            .flatten()
        {
            node.name = (!name.is_empty()).then_some(Value::Text(name));
        }
        order
    }
}

fn beside_board(ui: &mut Ui, board: impl FnOnce(&mut Ui)) {
    egui::Panel::right("board").default_size(BOARD_WIDTH).min_size(BOARD_WIDTH).show(ui, |ui| {
        ui.strong(BOARD);
        ScrollArea::vertical().auto_shrink(false).show(ui, board);
    });
}

impl BehaviourPanel {
    pub fn show(&mut self, ui: &mut Ui, work: &mut Work) {
        if let Some((id, info)) = work.selected().zip(work.component_info(BOARD)) {
            beside_board(ui, |ui| {
                let value = work.selected_value(BOARD);
                let change = ui
                    .push_id(id, |ui| {
                        fields::show(
                            ui,
                            work,
                            &info,
                            value.as_ref().unwrap_or(&values::empty()),
                            true,
                        )
                    })
                    .inner;
                change.into_iter().for_each(|change| {
                    work.set_component(
                        &info,
                        crate::work::Change { before: value.clone(), ..change },
                    )
                });
            });
        }
        let Some(subject) = self.heading.show(ui, TREE, work, false, |_| {}) else { return };
        let (mut file, mut rows) =
            ((*subject.value).clone(), Rows { work, path: &subject.path, visited: None });
        ScrollArea::both().id_salt(&subject.path).auto_shrink(false).show(ui, |ui| {
            if !subject.is_editable {
                ui.disable();
            }
            file.get_mut("root").into_iter().for_each(|root| _ = rows.show(ui, root, "root"));
            let mut removed = None;
            for (name, node) in file.get_mut("subtrees").into_iter().flat_map(Parts::pairs_mut) {
                ui.strong(format!("Subtree {name}"));
                if let Some(Order::Remove) =
                    rows.show(ui, node, &format!("subtree {}", name.replace('.', " ")))
                {
                    removed = Some(name.clone());
                }
            }
            removed.into_iter().for_each(|name| _ = file.slot("subtrees").remove(&name));
            let added = text_field(ui, "new subtree", "", "name of a new subtree", 160.0);
            if let Some(name) =
                added.filter(|name| file.get("subtrees").is_none_or(|all| all.get(name).is_none()))
            {
                file.slot("subtrees").set(&name, values::literal(r#"{"Sequence": [{"Wait": 1}]}"#));
            }
        });
        self.heading.visited = rows.visited.or(self.heading.visited.take());
        if subject.is_editable {
            work.document.set(Key::File(subject.path), Some(file));
        }
    }

    /// Shows how each node of the watched entity's tree ended in the latest tick, with its subtrees written out.
    pub fn show_live(&mut self, ui: &mut Ui, work: &Work, play: &mut Play) {
        let watched = play
            .trial
            .watched
            .and_then(|entity| Some((entity, play.world().get::<Brain>(entity)?.clone())));
        let Some((entity, brain)) = watched else {
            return drop(ui.weak("Select something that thinks, to see its tree run."));
        };
        beside_board(ui, |ui| {
            let board = live_values(play, entity).into_iter().find(|it| it.0.name() == BOARD);
            board
                .into_iter()
                .for_each(|(info, _, value)| _ = fields::show(ui, work, &info, &value, false));
        });
        ui.checkbox(&mut self.shows_idle, "Show the nodes that did not run");
        let ran = HashMap::<_, _>::from_iter(brain.trace().iter());
        let nodes = brain.tree().into_iter().flat_map(BehaviourTree::nodes).enumerate();
        let nodes = Vec::from_iter(nodes.filter(|it| self.shows_idle || ran.contains_key(&it.0)));
        ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show_rows(
            ui,
            18.0,
            nodes.len(),
            |ui, range| {
                for &(at, (depth, name)) in &nodes[range] {
                    let (word, color) = match ran.get(&at) {
                        Some(Status::Running) => (": running", Color32::from_rgb(255, 214, 90)),
                        Some(Status::Success) => (": succeeded", Color32::from_rgb(130, 220, 110)),
                        Some(Status::Failure) => (": failed", Color32::from_rgb(224, 120, 110)),
                        None => ("", Color32::from_gray(120)),
                    };
                    ui.horizontal(|ui| {
                        ui.add_space(INDENT * depth as f32);
                        ui.label(RichText::new(format!("{name}{word}")).color(color));
                    });
                }
            },
        );
    }
}
