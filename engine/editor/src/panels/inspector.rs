//! The selected entity's name, links and components. During play it shows what they are now.

use egui::collapsing_header::CollapsingState;
use egui::{Align, ComboBox, Layout, RichText, Ui};
use linefill::client::workbench::files;
use linefill::ecs::reflect::{TypeInfo, Value};
use linefill::prelude::Entity;
use linefill::sim::internal::Part;

use super::fields::{self, entity_field};
use super::widgets::{WARNING, chooser, text_field};
use crate::document::Id;
use crate::play::Play;
use crate::values::{self, Parts};
use crate::work::{Work, label};

/// The selected part, as of a revision of the document.
#[derive(Default)]
pub struct Inspector(Option<((Id, usize, u64), Part)>);

/// A type's name over its fields. Returns whether the user asks to remove it, if it can be.
pub fn section(
    ui: &mut Ui,
    name: &str,
    note: &str,
    is_removable: bool,
    body: impl FnOnce(&mut Ui),
) -> bool {
    let mut is_removed = false;
    ui.separator();
    let state = CollapsingState::load_with_default_open(
        ui.ctx(),
        egui::Id::unique(("section", name)),
        true,
    );
    let header = state.show_header(ui, |ui| {
        ui.label(RichText::new(name).strong());
        ui.weak(note);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            is_removed = is_removable
                && ui.small_button("×").accessible_name(format!("remove {name}")).clicked();
        });
    });
    header.body_unindented(body);
    is_removed
}

/// What the game does not know or cannot read, as the JSON that is kept. Returns what it is to be instead.
pub fn raw_section(ui: &mut Ui, name: &str, note: &str, value: &Value) -> Option<Option<Value>> {
    let mut typed = None;
    let is_removed = section(ui, name, note, true, |ui| {
        typed = text_field(ui, name, &files::one_line(value), "", ui.available_width() - 8.0);
    });
    if is_removed { Some(None) } else { typed.map(|it| Some(values::typed(&it))) }
}

/// An entity's components in a running game, with names for what they refer to.
pub fn live_values(play: &mut Play, entity: Entity) -> Vec<(TypeInfo, bool, Value)> {
    use linefill::sim::internal::LevelFiles;
    let (world, files) = files::open(&mut play.trial.app);
    let named = |(info, mut value): (&linefill::ecs::ComponentInfo, Value)| {
        crate::scene::drop_bookkeeping(info.name(), &mut value);
        value.replace_references(&mut |kind, id| {
            Value::Text(match Entity::from_bits(id).filter(|_| kind == crate::document::ENTITY) {
                Some(entity) => world
                    .names()
                    .name(entity)
                    .map_or_else(|| format!("entity {entity}"), String::from),
                None => files
                    .asset_path(kind, id)
                    .map_or_else(|| kind.into(), |it| crate::library::short_name(&it)),
            })
        });
        (**info, info.in_lanes(), value)
    };
    world.values(entity).map(named).collect()
}

fn storage(in_lanes: bool) -> &'static str {
    if in_lanes { "lanes" } else { "" }
}

fn labelled(ui: &mut Ui, label: &str, widget: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.allocate_ui(egui::vec2(60.0, 18.0), |ui| {
            ui.set_min_width(60.0);
            ui.label(label);
        });
        widget(ui);
    });
}

impl Inspector {
    pub fn show_live(ui: &mut Ui, work: &Work, play: &mut Play) {
        let Some(entity) = play.trial.watched else {
            return drop(ui.weak("Pause, and click something to watch it."));
        };
        ui.heading(
            work.selected()
                .and_then(|id| work.entry(id))
                .map_or(format!("entity {entity}"), |it| label(&it).into()),
        );
        ui.weak(if play.world().contains(entity) {
            "As it is now. Stop to edit it."
        } else {
            "It is gone."
        });
        for (info, in_lanes, value) in live_values(play, entity) {
            section(ui, info.name(), storage(in_lanes), false, |ui| {
                _ = fields::show(ui, work, &info, &value, false)
            });
        }
    }

    pub fn show(&mut self, ui: &mut Ui, work: &mut Work) {
        let Some((id, entry)) = work.selected().and_then(|id| Some((id, work.entry(id)?))) else {
            return drop(ui.weak("Click an entity, or put one down from the palette."));
        };
        work.part = work.part.min(work.scene.entities(id).len().saturating_sub(1));
        let key = (id, work.part, work.document.revision);
        let kept = self.0.take().filter(|it| it.0 == key).map(|it| it.1);
        let Some(part) = kept.or_else(|| work.part_of(id, work.part)) else { return };
        ui.push_id((id, work.part), |ui| {
            Self::identity(ui, work, id, &entry);
            let own = match work.part {
                0 => Some(&*entry),
                _ => part.name.as_ref().and_then(|name| entry.get("overrides")?.get(name)),
            };
            Self::links(ui, work, &part, own);
            work.scene
                .faults
                .get(&Some(id))
                .into_iter()
                .flatten()
                .for_each(|it| _ = ui.colored_label(WARNING, it));
            Self::components(ui, work, &part, own);
        });
        self.0 = Some((key, part));
    }

    fn identity(ui: &mut Ui, work: &mut Work, id: Id, entry: &Value) {
        if work.selection.len() > 1 {
            ui.weak(format!(
                "{} are selected. A change goes to each that has the field.",
                work.selection.len()
            ));
        }
        labelled(ui, "name", |ui| {
            let typed = text_field(
                ui,
                "entity name",
                entry.text_at("name").unwrap_or_default(),
                label(entry),
                ui.available_width() - 8.0,
            );
            typed.into_iter().for_each(|name| work.rename(id, &name));
        });
        labelled(ui, "parent", |ui| {
            match entity_field(ui, "parent", entry.text_at("parent").unwrap_or_default(), work) {
                Some(name) if name.is_empty() => work.reparent(&work.selection.clone(), None),
                Some(name) if let Some(parent) = work.scene.find(&name) => {
                    work.reparent(&work.selection.clone(), Some(parent))
                }
                Some(name) => work.complain(format!("No entity is named {name:?}")),
                None => {}
            }
        });
        let (Some(prefab), count) = (entry.text_at("prefab"), work.scene.entities(id).len()) else {
            return;
        };
        labelled(ui, "prefab", |ui| {
            if count == 1 {
                return drop(ui.label(prefab));
            }
            let name = |work: &mut Work, at| match at {
                0 => prefab.into(),
                _ => work
                    .part_of(id, at)
                    .and_then(|it| it.name)
                    .unwrap_or_else(|| format!("part {at}")),
            };
            let combo = ComboBox::from_id_salt("part")
                .selected_text(name(work, work.part))
                .show_ui(ui, |ui| {
                    for at in 0..count.min(100) {
                        let name = name(work, at);
                        ui.selectable_value(&mut work.part, at, name);
                    }
                });
            combo.response.accessible_name("part");
        });
    }

    fn links(ui: &mut Ui, work: &mut Work, part: &Part, own: Option<&Value>) {
        // With no prefab to differ from, what is usual need not be said.
        let mut set = |key: &str, value: Value, is_usual: bool| {
            let is_part = work.part > 0;
            work.change_selected(|_, _, holder| {
                let is_needed = !is_usual || is_part || holder.get("prefab").is_some();
                holder.set_or_remove(key, is_needed.then(|| value.clone()));
            });
        };
        labelled(ui, "tags", |ui| {
            if let Some(typed) = text_field(
                ui,
                "tags",
                &part.tags.join(", "),
                "with commas",
                ui.available_width() - 92.0,
            ) {
                let tags = Vec::from_iter(
                    typed
                        .split(',')
                        .map(str::trim)
                        .filter(|it| !it.is_empty())
                        .map(|it| Value::Text(it.into())),
                );
                set("tags", Value::List(tags.clone()), tags.is_empty());
            }
            let mut is_enabled = part.is_enabled;
            if ui.checkbox(&mut is_enabled, "enabled").changed() {
                set("enabled", Value::Bool(is_enabled), is_enabled);
            }
        });
        labelled(ui, "relations", |ui| {
            let shown =
                own.and_then(|it| it.get("relations")).map(files::one_line).unwrap_or_default();
            if let Some(typed) = text_field(
                ui,
                "relations",
                &shown,
                r#"{"Kind": ["name"]}"#,
                ui.available_width() - 8.0,
            ) {
                let is_empty = typed.trim().is_empty();
                set(
                    "relations",
                    if is_empty { values::empty() } else { values::typed(&typed) },
                    is_empty,
                );
            }
        });
    }

    fn components(ui: &mut Ui, work: &mut Work, part: &Part, own: Option<&Value>) {
        const FIRST: [&str; 7] =
            ["Position2", "Position3", "Offset2", "Offset3", "Angle", "Rotation", "Scale"];
        let mut all = Vec::from_iter(&part.components);
        all.sort_by_key(|it| FIRST.iter().position(|&first| first == it.0).unwrap_or(FIRST.len()));
        for (name, value) in all {
            let Ok(&info) = work.scene.sketcher.registry().component(name) else { continue };
            let mut change = None;
            if section(ui, name, storage(info.in_lanes()), true, |ui| {
                change = fields::show(ui, work, &info, value, true)
            }) {
                work.remove_component(name);
            }
            change.into_iter().for_each(|change| work.set_component(&info, change));
        }
        let has = |name: &str| part.components.iter().any(|it| it.0 == name);
        for (name, value) in own.into_iter().flat_map(Parts::pairs) {
            let (is_unknown, is_known) =
                (work.scene.types.is_unknown(name), work.component_info(name).is_some());
            let note = if is_unknown { "unknown, and kept" } else { "cannot be read" };
            if let Some(new) = (is_unknown || is_known && !has(name))
                .then(|| raw_section(ui, name, note, value))
                .flatten()
            {
                work.change_selected(|_, _, holder| {
                    if holder.get(name) == Some(value) {
                        holder.set_or_remove(name, new.clone());
                    }
                });
            }
        }
        ui.separator();
        let chosen = chooser(ui, ["Add component"; 2], |_| {
            let all = work.scene.sketcher.registry().components().iter();
            let offered =
                all.filter(|it| !has(it.name()) && !it.name().starts_with("PreviousPosition"));
            offered.map(|it| (it.name().into(), **it)).collect()
        });
        chosen
            .into_iter()
            .for_each(|info| work.set_component(&info, fields::addition(work, &info)));
    }
}
