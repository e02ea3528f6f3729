//! What can be put down: plain shapes, prefabs, models and images.

use std::collections::BTreeSet;

use egui::{CollapsingHeader, RichText, ScrollArea, TextEdit, Ui};
use linefill::client::workbench::files;
use linefill::ecs::reflect::Value;

use super::widgets::matches;
use crate::library::{IMAGE, MODEL, short_name};
use crate::values::{self, Parts};
use crate::work::Work;

const IN_SPACE: [(&str, &str); 7] = [
    (
        "Block",
        r#"{"Colliders3": [{"shape": {"Box": {"size": [6, 1, 6]}}}], "Painted": [168, 150, 128]}"#,
    ),
    (
        "Moving platform",
        r#"{"Colliders3": [{"shape": {"Box": {"size": [5, 1, 5]}}}], "Oscillator3": {"direction": [0, 0, 1], "distance": 8, "wait": 0.5, "cooldown": 0.5}, "Painted": [60, 160, 192]}"#,
    ),
    (
        "Wall",
        r#"{"Colliders3": [{"shape": {"Box": {"size": [4, 3, 0.25]}}}], "Painted": [196, 186, 168]}"#,
    ),
    (
        "Loose ball",
        r#"{"Colliders3": [{"shape": {"Sphere": {"radius": 0.5}}}], "Painted": [226, 112, 84], "RigidBody": {}}"#,
    ),
    (
        "Trigger",
        r#"{"Colliders3": [{"shape": {"Box": {"size": [2, 2, 2]}}, "position": [0, 1, 0], "trigger": true}]}"#,
    ),
    ("Light", r#"{"Lamp": {"intensity": 8, "range": 8}}"#),
    ("Empty", "{}"),
];
const IN_PLANE: [(&str, &str); 5] = [
    (
        "Block",
        r#"{"Colliders2": [{"shape": {"Box": {"size": [4, 1]}}}], "Painted": [168, 150, 128]}"#,
    ),
    (
        "Moving platform",
        r#"{"Colliders2": [{"shape": {"Box": {"size": [3, 0.5]}}}], "Oscillator2": {"direction": [1, 0], "distance": 4}, "Painted": [60, 160, 192]}"#,
    ),
    (
        "Loose ball",
        r#"{"Colliders2": [{"shape": {"Circle": {"radius": 0.5}}}], "Painted": [226, 112, 84], "RigidBody": {}}"#,
    ),
    ("Trigger", r#"{"Colliders2": [{"shape": {"Box": {"size": [2, 2]}}, "trigger": true}]}"#),
    ("Empty", r#"{"Position2": [0, 0]}"#),
];
/// The most that a group lists. The search finds the rest.
const MOST_LISTED: usize = 150;

#[derive(Default)]
pub struct Palette {
    search: String,
}

impl Palette {
    /// `carried` is what the next click in the viewport puts down.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        work: &mut Work,
        is_flat: bool,
        carried: &mut Option<(String, Value)>,
    ) {
        ui.label(RichText::new("Palette").strong());
        let search =
            TextEdit::singleline(&mut self.search).hint_text("Search").desired_width(f32::INFINITY);
        ui.add(search).accessible_name("search palette");
        let search = self.search.trim().to_lowercase();
        let shapes = if is_flat && !work.scene.is_solid() { &IN_PLANE[..] } else { &IN_SPACE };
        let (contents, library) = (&work.document.contents, &work.library);
        let mut group =
            |ui: &mut Ui,
             title,
             is_open,
             items: &mut dyn Iterator<Item = (String, Box<dyn Fn() -> Value + '_>)>| {
                let header = CollapsingHeader::new(title)
                    .default_open(is_open)
                    .open((!search.is_empty()).then_some(true));
                header.show(ui, |ui| {
                    for (name, entry) in
                        items.filter(|it| matches(&it.0, &search)).take(MOST_LISTED)
                    {
                        let is_carried = carried.as_ref().is_some_and(|it| it.0 == name);
                        let button =
                            ui.add(egui::Button::selectable(is_carried, &*name).truncate());
                        if button.accessible_name(format!("palette {name}")).clicked() {
                            *carried = (!is_carried).then(|| (name, entry()));
                        }
                    }
                });
            };
        let of_files = |kind, [component, field]: [&'static str; 2]| {
            library.files(kind).map(move |path| {
                let entry = move || {
                    values::map([(
                        component,
                        values::map([(field, Value::Text(files::spell(&contents.home, path)))]),
                    )])
                };
                (short_name(path), Box::new(entry) as Box<dyn Fn() -> Value>)
            })
        };
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            group(
                ui,
                "Shapes",
                true,
                &mut shapes
                    .iter()
                    .map(|&(name, json)| (name.into(), Box::new(|| values::literal(json)) as _)),
            );
            let own =
                contents.top().get("prefabs").into_iter().flat_map(Parts::pairs).map(|it| &it.0);
            let mut prefabs =
                BTreeSet::from_iter(own.chain(library.prefabs.keys())).into_iter().map(|name| {
                    (
                        name.clone(),
                        Box::new(|| values::map([("prefab", Value::Text(name.clone()))])) as _,
                    )
                });
            group(ui, "Prefabs", true, &mut prefabs);
            group(ui, "Models", false, &mut of_files(MODEL, ["ModelInstance", "model"]));
            group(ui, "Images", false, &mut of_files(IMAGE, ["Sprite", "image"]));
        });
    }
}
