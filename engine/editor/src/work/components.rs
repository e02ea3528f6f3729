//! Sets and removes components and resources, writing only what differs from prefabs and defaults.

use linefill::client::workbench;
use linefill::ecs::reflect::{TypeInfo, Value};
use linefill::prelude::{ModelInstance, Scale, Sprite, Vec3};
use linefill::sim::internal::Part;

use super::Work;
use crate::document::{Id, Key};
use crate::values::{self, Parts};

/// The least side of a box that is fitted to something flat.
const THINNEST: f32 = 0.02;

/// What a widget did to a type's value.
pub struct Change {
    /// There is none if the type is being added.
    pub before: Option<Value>,
    pub after: Value,
    /// The way to a part that is new, whose fields only stand in for any defaults that they have.
    pub fresh: Option<Vec<usize>>,
}

/// What an entry says of itself, or of the part that has a name.
fn holder<'a>(entry: &'a mut Value, part: Option<&str>) -> &'a mut Value {
    match part {
        Some(name) => entry.slot("overrides").slot(name),
        None => entry,
    }
}

/// Puts a component on an entry's list of those that it goes without, or takes it off.
fn list_as_missing(holder: &mut Value, name: &str, is_missing: bool) {
    let mut names = holder
        .get("without")
        .filter(|it| **it != Value::Null)
        .map_or(Vec::new(), |it| it.each().to_vec());
    let count = names.len();
    names.retain(|it| it.text() != Some(name));
    names.extend(is_missing.then(|| Value::Text(name.into())));
    if names.len() != count {
        holder.set_or_remove("without", (!names.is_empty()).then_some(Value::List(names)));
    }
}

pub(super) fn value_in<'a>(part: &'a Part, name: &str) -> Option<&'a Value> {
    part.components.iter().find(|it| it.0 == name).map(|it| &it.1)
}

impl Work {
    pub fn component_info(&self, name: &str) -> Option<TypeInfo> {
        let all = self.scene.sketcher.registry().components();
        all.iter().find(|info| info.name() == name).map(|info| **info)
    }

    /// The selected entity's value of a component.
    pub fn selected_value(&mut self, name: &str) -> Option<Value> {
        value_in(&self.part_of(self.selected()?, self.part)?, name).cloned()
    }

    /// For `Colliders2` or `Colliders3`: one box round the selected entity's model or sprite, or else of one metre.
    pub fn fitted_colliders(&self, component: &str) -> Option<Value> {
        let axes =
            [("Colliders2", 2), ("Colliders3", 3)].into_iter().find(|it| it.0 == component)?.1;
        let entity = *self.scene.entities(self.selected()?).get(self.part)?;
        let ((world, assets), mut fit) =
            (workbench::look_into(&self.scene.app), (Vec3::ZERO, Vec3::ONE));
        let scale = world.get::<Scale>(entity).unwrap_or_default().0;
        if let Some(sprite) = world.get::<Sprite>(entity) {
            fit.1 = sprite.size().extend(1.0) * scale;
        } else if let Some(it) = world.get::<ModelInstance>(entity).filter(|_| axes == 3)
            && let Some(bounds) = assets.model_data(it.model).bounds()
        {
            let [low, high] =
                [bounds.min, bounds.max].map(|corner| (corner - it.pivot) * it.scale * scale);
            fit = (low.midpoint(high), high - low);
        }
        let [position, size] = [fit.0, fit.1.abs().max(Vec3::splat(THINNEST))]
            .map(|it| values::numbers(&it.to_array()[..axes]));
        let shape = values::map([("Box", values::map([("size", size)]))]);
        Some(Value::List(vec![values::map([("shape", shape), ("position", position)])]))
    }

    /// Edits what each selected entry says of itself, or what the last says of its chosen part.
    pub fn change_selected(&mut self, mut edit: impl FnMut(&mut Self, &Part, &mut Value)) {
        let ids =
            if self.part == 0 { self.selection.clone() } else { Vec::from_iter(self.selected()) };
        for id in ids {
            let Some((part, entry)) = self.part_of(id, self.part).zip(self.entry(id)) else {
                continue;
            };
            let (mut entry, name) =
                ((*entry).clone(), part.name.as_deref().filter(|_| self.part > 0));
            if self.part > 0 && name.is_none() {
                return self.complain("A part that has no name in its prefab cannot be changed");
            }
            edit(self, &part, holder(&mut entry, name));
            if let (Some(name), Some(all)) = (name, entry.get_mut("overrides")) {
                all.set_or_remove(name, all.get(name).filter(|it| !it.pairs().is_empty()).cloned());
                let all = Some(all.clone()).filter(|it| !it.pairs().is_empty());
                entry.set_or_remove("overrides", all);
            }
            self.document.set(Key::Entry(id), Some(entry));
        }
    }

    /// Adds a component to each of the selection that lacks it, or makes the same change to each that has it.
    pub fn set_component(&mut self, info: &TypeInfo, mut change: Change) {
        self.give_defaults(info, &mut change);
        self.change_selected(|work, part, holder| {
            let (own, mut wanted) = (value_in(part, info.name()), change.after.clone());
            match (&change.before, own) {
                (Some(before), Some(own)) if before != own => {
                    wanted = own.clone();
                    values::transplant([before, &change.after], &mut wanted);
                }
                (Some(_), None) | (None, Some(_)) => return,
                _ => {}
            }
            if own != Some(&wanted) && work.write(holder, info, (own, &wanted)) {
                list_as_missing(holder, info.name(), false);
            }
        });
    }

    pub fn remove_component(&mut self, name: &str) {
        self.change_selected(|_, _, holder| _ = holder.remove(name));
        // What is still there comes from a prefab.
        self.change_selected(|_, part, holder| {
            if value_in(part, name).is_some() {
                list_as_missing(holder, name, true);
            }
        });
    }

    /// Sets one field of one entry's component, which is added if need be.
    pub fn set_field(&mut self, id: Id, [component, field]: [&str; 2], value: Value) {
        self.change(id, |entry| {
            entry.slot(component).set(field, value);
            list_as_missing(entry, component, false);
        });
    }

    pub fn set_resource(&mut self, info: &TypeInfo, mut change: Change) {
        self.give_defaults(info, &mut change);
        let mut top = self.document.contents.top().clone();
        if self.write(top.slot("resources"), info, (change.before.as_ref(), &change.after)) {
            self.document.set(Key::Top, Some(top));
        }
    }

    /// Adds a change of a type's value to what an entry or the resources say. Returns whether it is valid.
    pub(super) fn write(
        &mut self,
        holder: &mut Value,
        info: &TypeInfo,
        change: (Option<&Value>, &Value),
    ) -> bool {
        let difference = self.scene.difference(info, change).map_err(|error| self.complain(error));
        difference.map(|it| values::merge(holder.slot(info.name()), it, &info.shape())).is_ok()
    }

    fn give_defaults(&mut self, info: &TypeInfo, change: &mut Change) {
        if let Some(path) = change.fresh.take() {
            values::drop_fields(&mut change.after, &path, &mut |value| {
                self.scene.is_valid(info, value)
            });
        }
    }
}
