//! Adds, deletes, names and reparents entries, and keeps what refers to them right.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use linefill::ecs::reflect::Value;
use linefill::prelude::*;

use super::Work;
use crate::document::{ENTITY, Id, Key};
use crate::scene::{Place, add_position, remove_place};
use crate::values::Parts;

/// Components that say little of what an entity is.
const COMMON: [&str; 12] = [
    "Angle",
    "Colliders2",
    "Colliders3",
    "Look",
    "Offset2",
    "Offset3",
    "Painted",
    "Position2",
    "Position3",
    "Rotation",
    "Scale",
    "Scenery",
];
const FLAT: [&str; 5] = ["Position2", "Sprite", "Colliders2", "Character2", "DiscBody"];
const SOLID: [&str; 4] = ["Position3", "Colliders3", "Character3", "Lamp"];

/// What to call an entry: its name, its prefab, its file or its most telling component.
pub fn label(entry: &Value) -> &str {
    let file =
        |component, field| Path::new(entry.get(component)?.text_at(field)?).file_stem()?.to_str();
    let components =
        || entry.pairs().iter().map(|it| &*it.0).filter(|it| it.starts_with(char::is_uppercase));
    (entry.text_at("name").or_else(|| entry.text_at("prefab")))
        .or_else(|| file("ModelInstance", "model").or_else(|| file("Sprite", "image")))
        .or_else(|| components().find(|it| !COMMON.contains(it)))
        .unwrap_or_else(|| {
            if components().any(|it| it.starts_with("Colliders")) { "shape" } else { "entity" }
        })
}

/// What becomes of each of some entities' names: another, or none.
#[derive(Default)]
pub(super) struct Renaming(pub HashMap<String, Option<String>>);

impl Renaming {
    /// What becomes of a name, which may be that of a part. `None` if nothing does.
    fn of(&self, name: &str) -> Option<Option<String>> {
        let mut ends = std::iter::once(name.len()).chain(name.match_indices('/').map(|it| it.0));
        ends.find_map(|end| Some(self.0.get(&name[..end])?.clone().map(|new| new + &name[end..])))
    }

    pub fn apply(&self, kind: &str, reference: &mut Value) {
        if let Some(new) =
            reference.text().filter(|_| kind == ENTITY).and_then(|name| self.of(name))
        {
            *reference = new.map_or(Value::Null, Value::Text);
        }
    }

    /// Whether any text or key in a value is one of the names. It saves copying what cannot change.
    fn may_touch(&self, value: &Value) -> bool {
        let mut found = false;
        value.visit(&mut |inner| {
            let mut texts = inner.text().into_iter().chain(inner.pairs().iter().map(|it| &*it.0));
            found = found || texts.any(|text| self.of(text).is_some());
        });
        found
    }
}

/// Makes names that no entity has.
#[derive(Default)]
pub(super) struct Namer(HashMap<String, u32>);

impl Namer {
    pub fn like(&mut self, name: &str, is_taken: impl Fn(&str) -> bool) -> String {
        let stem = name.trim_end_matches(|it: char| it.is_ascii_digit());
        let stem = if stem.len() == name.len() { format!("{name} ") } else { stem.into() };
        let next = self.0.entry(stem.clone()).or_default();
        let mut names = std::iter::repeat_with(|| format!("{stem}{}", (*next += 1, *next).1));
        names.find(|name| !is_taken(name)).expect("there is no end of numbers")
    }
}

impl Work {
    /// An entry's name, which it is given if it has none.
    pub fn name_of(&mut self, id: Id) -> Option<String> {
        let entry = self.entry(id)?;
        if let Some(name) = entry.text_at("name") {
            return Some(name.into());
        }
        let name = Namer::default()
            .like(&label(&entry).to_lowercase(), |it| self.scene.find(it).is_some());
        self.change(id, |entry| entry.set("name", Value::Text(name.clone())));
        self.sync();
        Some(name)
    }

    pub fn rename(&mut self, id: Id, name: &str) {
        let (name, Some(entry)) = (name.trim(), self.entry(id)) else { return };
        if self.scene.find(name).is_some_and(|other| other != id) {
            return self.complain(format!("Another entity is named {name:?}"));
        }
        let new = (!name.is_empty()).then(|| name.to_owned());
        let changes = self.renamed(&Renaming(
            entry.text_at("name").map(|old| (old.into(), new.clone())).into_iter().collect(),
        ));
        if new.is_none() && !changes.is_empty() {
            return self.complain("Others refer to this entity, so it needs a name");
        }
        changes.into_iter().for_each(|(key, value)| self.document.set(key, Some(value)));
        self.change(id, |entry| entry.set_or_remove("name", new.map(Value::Text)));
        self.sync();
    }

    /// Each piece that a renaming changes, as it would be.
    fn renamed(&self, renaming: &Renaming) -> Vec<(Key, Value)> {
        let (contents, types, mut changes) =
            (&self.document.contents, &self.scene.types, Vec::new());
        if renaming.0.is_empty() {
            return changes;
        }
        for (id, entry) in contents.entries().filter(|it| renaming.may_touch(it.1)) {
            let mut new = (**entry).clone();
            types.in_entry(&mut new, &mut |kind, name| renaming.apply(kind, name));
            changes.extend((new != **entry).then_some((Key::Entry(id), new)));
        }
        let mut top = contents.top().clone();
        types.in_resources(&mut top, &mut |kind, name| renaming.apply(kind, name));
        changes.extend((top != *contents.top()).then_some((Key::Top, top)));
        changes
    }

    /// Deletes the selection and all under it. What referred to them is emptied, and patrols close up.
    pub fn delete(&mut self) {
        let doomed = self.scene.with_descendants(&self.selection);
        self.close_patrols(&doomed);
        let entries = Vec::from_iter(doomed.iter().filter_map(|&id| self.entry(id)));
        let names = entries.iter().filter_map(|entry| Some((entry.text_at("name")?.into(), None)));
        doomed.iter().for_each(|&id| self.document.set(Key::Entry(id), None));
        for (key, value) in self.renamed(&Renaming(names.collect())) {
            self.document.set(key, Some(value));
        }
        self.sync();
    }

    /// Gives some entries a parent, or none, and leaves them where they are. Those that do not move by
    /// themselves get an offset, and so follow it.
    pub fn reparent(&mut self, ids: &[Id], parent: Option<Id>) {
        if parent.is_some_and(|parent| self.scene.with_descendants(ids).contains(&parent)) {
            return self.complain("An entity cannot be put under itself");
        }
        let (name, leader) =
            (parent.and_then(|it| self.name_of(it)), parent.and_then(|it| self.place_of(it)));
        let chosen = BTreeSet::from_iter(ids.iter().copied());
        for &id in ids {
            let old = self.scene.parent(id);
            if old == parent && old.is_some() || old.is_some_and(|it| chosen.contains(&it)) {
                continue;
            }
            let moves = [
                Self::has::<RigidBody>,
                Self::has::<Character2>,
                Self::has::<Character3>,
                Self::has::<Oscillator2>,
                Self::has::<Oscillator3>,
                Self::has::<DiscBody>,
            ];
            let (place, is_free) = (self.place_of(id), moves.iter().any(|has| has(self, id)));
            let leader = leader.filter(|it| {
                !is_free && it.scale != 0.0 && place.is_some_and(|own| own.is_flat == it.is_flat)
            });
            let had_offset = self.has::<Offset2>(id) || self.has::<Offset3>(id);
            self.change(id, |entry| {
                entry.set_or_remove("parent", name.clone().map(Value::Text));
                if let Some(place) = place.filter(|_| leader.is_some() || had_offset) {
                    remove_place(entry);
                    place.write(entry, None, leader);
                }
            });
        }
        self.sync();
    }

    /// Adds to the level each prefab that an entry needs and that it lacks, if `find` has it.
    pub(super) fn bring_prefabs(
        &mut self,
        entry: &Value,
        find: &dyn Fn(&Self, &str) -> Option<Value>,
    ) {
        let mut wanted = Vec::from_iter(entry.text_at("prefab").map(String::from));
        while let Some(name) = wanted.pop() {
            let is_missing = self
                .document
                .contents
                .top()
                .get("prefabs")
                .is_none_or(|all| all.get(&name).is_none());
            if let Some(prefab) = is_missing.then(|| find(self, &name)).flatten() {
                wanted.extend(
                    prefab.each().iter().filter_map(|it| it.text_at("prefab")).map(String::from),
                );
                self.document.change(Key::Top, |top| top.slot("prefabs").set(&name, prefab));
            }
        }
    }

    /// Adds an entry at a point and selects it. On a surface, which has a normal, it rests against that and
    /// faces out from a wall. In the air, a bare shape has its top at the point.
    pub fn put(&mut self, mut entry: Value, at: Vec3, normal: Option<Vec3>) -> Id {
        self.bring_prefabs(&entry, &|work, name| work.library.prefabs.get(name).cloned());
        self.sync();
        let part = self.scene.part(&self.document.contents, &entry, 0);
        let has_any = |names: &[&str]| {
            part.iter().flat_map(|it| &it.components).any(|it| names.contains(&it.0))
        };
        let is_flat = has_any(&FLAT) || !has_any(&SOLID) && self.scene.is_flat();
        let is_shape =
            has_any(&["Painted"]) && !has_any(&["ModelInstance", "Character3", "RigidBody"]);
        add_position(&mut entry, at, is_flat);
        let outward = normal.filter(|it| it.y.abs() < 0.5 && !is_flat && !is_shape);
        if let Some(normal) = outward {
            let turn = Quat::from_rotation_y(linefill::maths::atan2(normal.x, normal.z));
            Place { at, turn, scale: 1.0, is_flat }.write(&mut entry, None, None);
        }
        let id = self.document.add(entry);
        self.sync();
        self.select([id]);
        let shift = match (normal, self.scene.bounds(id)) {
            _ if is_flat => Vec3::ZERO,
            (Some(normal), _) if outward.is_some() => normal * self.depth_behind(id, at, normal),
            (Some(normal), Some([low, high]))
                if is_shape || normal.y < 0.0 || has_any(&["Colliders3", "Character3"]) =>
            {
                normal * (at - Vec3::select(normal.cmpgt(Vec3::ZERO), low, high)).dot(normal)
            }
            (None, Some([_, high])) if is_shape => Vec3::Y * (at.y - high.y),
            (None, Some([low, _])) if has_any(&["Character3"]) => Vec3::Y * (at.y - low.y),
            _ => Vec3::ZERO,
        };
        self.change(id, |entry| add_position(entry, at + shift, is_flat));
        self.sync();
        id
    }

    /// How far an entry that faces along a normal reaches behind a point, and a little more.
    fn depth_behind(&mut self, id: Id, at: Vec3, normal: Vec3) -> f32 {
        let mut depth = 0f32;
        for entity in self.scene.entities(id).to_vec() {
            self.scene.bodies.visible(&self.scene.app, entity, |piece, _| {
                linefill::client::workbench::outline(&piece, |ends| {
                    depth = ends.iter().fold(depth, |most, &end| most.max((at - end).dot(normal)));
                });
            });
        }
        depth + 0.01
    }
}
