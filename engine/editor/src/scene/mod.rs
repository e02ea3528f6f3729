//! The document as a world that can be drawn. An entry that changes is spawned anew, and nothing else is.

mod bodies;
mod place;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

pub use bodies::{Bodies, Hit, Ray};
use linefill::client::workbench::{self, files};
use linefill::ecs::reflect::{TypeInfo, Value};
use linefill::prelude::*;
use linefill::sim::internal::{Part, Sketcher};
pub use place::{Place, add_position, remove_place};

use crate::document::{Contents, Document, Id, Key, Types};
use crate::values::Parts;

/// The key on a walker's blackboard that holds its first stop, as the engine's own trees have it.
pub const FIRST_STOP: &str = "waypoint";
/// How many entries are read before they are spawned, which keeps them in the cache.
const BATCH: usize = 256;
/// What a running game keeps in a type, which a level has no reason to give.
const BOOKKEEPING: [(&str, &[&str]); 5] = [
    ("Brain", &["random", "clock", "cells", "is_walking", "ran"]),
    ("Cover", &["taken_by", "taken_at"]),
    ("Navigation", &["is_wanted", "ground"]),
    ("Script", &["state"]),
    ("StateAnimator", &["layers"]),
];

/// An entry's entities, root first, and the entry as it was when they were spawned.
struct Spawned {
    entities: Vec<Entity>,
    entry: Arc<Value>,
}

/// The entry that an entity comes from, and a ball that holds what shows of it.
#[derive(Clone, Copy)]
struct Owned {
    id: Id,
    entity: Entity,
    ball: Option<(Vec3, f32)>,
}

pub struct Scene {
    pub app: App,
    pub types: Types,
    pub sketcher: Sketcher,
    pub bodies: Bodies,
    spawned: HashMap<Id, Spawned>,
    /// By the entity's index.
    owned: Vec<Option<Owned>>,
    /// The entries that give each name as their parent.
    children: HashMap<String, BTreeSet<Id>>,
    /// What is wrong with each entry, or with no id with the rest of the file.
    pub faults: BTreeMap<Option<Id>, Vec<String>>,
    /// How many times an entry has come or gone, or changed its name or its parent.
    pub outline_revision: u64,
}

pub fn drop_bookkeeping(name: &str, value: &mut Value) {
    let fields = BOOKKEEPING.iter().filter(|it| it.0 == name).flat_map(|it| it.1);
    fields.for_each(|field| _ = value.remove(field));
}

fn unknown(name: &str) -> String {
    format!("this build does not know {name:?}; it is kept, but left out of play")
}

impl Scene {
    /// An empty mirror of the level at a path, in an app that is in none.
    pub fn new(mut app: App, home: &Path) -> Self {
        let (types, sketcher) = (Types::of(&mut app), Sketcher::new(home, app.world()));
        let (bodies, spawned, owned, children, faults, outline_revision) = Default::default();
        Self { app, types, sketcher, bodies, spawned, owned, children, faults, outline_revision }
    }

    pub fn world(&self) -> &World {
        workbench::look_into(&self.app).0
    }

    pub fn entities(&self, id: Id) -> &[Entity] {
        self.spawned.get(&id).map_or(&[], |it| &it.entities)
    }

    pub fn root(&self, id: Id) -> Option<Entity> {
        self.entities(id).first().copied()
    }

    pub fn owner(&self, entity: Entity) -> Option<Id> {
        Some((*self.owned.get(entity.index() as usize)?)?.id)
    }

    pub fn find(&self, name: &str) -> Option<Id> {
        self.owner(self.world().names().find(name)?)
    }

    /// The entry that has an entry's parent.
    pub fn parent(&self, id: Id) -> Option<Id> {
        self.owner(self.world().hierarchy().parent(self.root(id)?)?).filter(|&parent| parent != id)
    }

    /// Some entries and all that lie under them, in the file's order.
    pub fn with_descendants(&self, ids: &[Id]) -> BTreeSet<Id> {
        let (mut all, mut waiting) = (BTreeSet::new(), ids.to_vec());
        while let Some(id) = waiting.pop() {
            if all.insert(id) {
                let children =
                    self.entities(id).iter().flat_map(|&it| self.world().hierarchy().children(it));
                waiting.extend(children.filter_map(|child| self.owner(child)));
            }
        }
        all
    }

    /// Each entity that has a place, with a ball that holds what shows of it.
    pub fn balls(&self) -> impl Iterator<Item = (Entity, Vec3, f32)> {
        self.owned
            .iter()
            .flatten()
            .filter_map(|it| it.ball.map(|(middle, radius)| (it.entity, middle, radius)))
    }

    /// Whether more of the level is in the plane than in space.
    pub fn is_flat(&mut self) -> bool {
        let world = self.app.world();
        world.query::<&Position2>().iter().count() > world.query::<&Position3>().iter().count()
    }

    /// Whether any of it is in space.
    pub fn is_solid(&mut self) -> bool {
        !self.app.world().query::<&Position3>().is_empty()
    }

    /// The stop after a waypoint, or a walker's first.
    pub fn next_stop(&self, entity: Entity) -> Option<Entity> {
        let world = self.world();
        let next = match world.get::<Waypoint>(entity) {
            Some(waypoint) => waypoint.next,
            None => world.get::<Blackboard>(entity)?.get(FIRST_STOP),
        }?;
        self.sketcher.name_of(next).map_or(Some(next), |name| world.names().find(name))
    }

    /// The nearest thing that shows along a ray.
    pub fn hit(&mut self, ray: Ray) -> Option<Hit> {
        let near =
            Vec::from_iter(self.balls().filter(|&(_, middle, radius)| ray.passes(middle, radius)));
        self.bodies.hit(&self.app, near.into_iter().map(|it| it.0), ray)
    }

    /// The corners of a box round an entry and its parts.
    pub fn bounds(&mut self, id: Id) -> Option<[Vec3; 2]> {
        let entities = self.spawned.get(&id)?.entities.iter();
        let all = entities.filter_map(|&entity| self.bodies.bounds(&self.app, entity));
        all.reduce(union)
    }

    /// One of an entry's entities in full, with its prefab's values and the defaults.
    pub fn part(&mut self, contents: &Contents, entry: &Value, at: usize) -> Option<Part> {
        let (_, mut files) = files::open(&mut self.app);
        let sketch = self.sketcher.read(contents.top(), ([entry], usize::MAX), &mut files).pop()?;
        let mut part = self.sketcher.part(&sketch, at, &files)?;
        part.components.iter_mut().for_each(|(name, value)| drop_bookkeeping(name, value));
        Some(part)
    }

    /// A resource in full.
    pub fn setting(&mut self, name: &str) -> Option<(TypeInfo, Value)> {
        let (world, files) = files::open(&mut self.app);
        let info = self.sketcher.settable().find(|info| info.name() == name)?;
        let mut value = self.sketcher.setting(info, world, &files)?;
        drop_bookkeeping(name, &mut value);
        Some((**info, value))
    }

    /// What a file has to say to turn one value of a type, or its default, into another.
    pub fn difference(
        &mut self,
        info: &TypeInfo,
        change: (Option<&Value>, &Value),
    ) -> Result<Value, String> {
        let difference = self.sketcher.difference(info, change, &mut files::open(&mut self.app).1);
        difference
            .map(crate::values::plain)
            .map_err(|error| error.in_field(info.name()).to_string())
    }

    pub fn is_valid(&mut self, info: &TypeInfo, value: &Value) -> bool {
        self.sketcher.complete(info, None, value, &mut files::open(&mut self.app).1).is_ok()
    }

    /// Catches up with the document.
    pub fn sync(&mut self, document: &mut Document) {
        let (changed, mut ids) = (document.take_changed(), Vec::new());
        let contents = &document.contents;
        // A picture comes before the resource that names it.
        for key in changed.iter().rev() {
            match key {
                Key::File(path)
                    if let Some(piece @ Value::Text(_)) = contents.get(key).map(|it| &**it) =>
                {
                    files::stand_in(
                        self.app.assets(),
                        &[(path.clone(), contents.bytes_of(path, piece))],
                    );
                }
                Key::File(_) => {}
                Key::Entry(id) => ids.push(*id),
                Key::Top => self.set_top(contents.top()),
            }
        }
        ids.reverse();
        let were_there = HashSet::from_iter(
            ids.iter().copied().filter(|&id| self.despawn(id, contents.entry(id))),
        );
        let entries =
            Vec::from_iter(ids.into_iter().filter_map(|id| Some((id, contents.entry(id)?))));
        let left_out =
            entries.chunks(BATCH).find_map(|batch| self.spawn(contents.top(), batch, &were_there));
        if left_out.is_some() {
            let most = Sketcher::MOST_ENTITIES;
            self.note_faults(
                left_out,
                vec![format!("a level has at most {most} entities, so no more are shown")],
            );
        }
        self.settle(entries.iter().map(|it| it.0));
    }

    fn set_top(&mut self, top: &Value) {
        let (world, mut files) = files::open(&mut self.app);
        let faults = self.sketcher.set_top(top, world, &mut files);
        let mut faults = Vec::from_iter(faults.iter().map(ToString::to_string));
        self.types.unknown_in_top(top, &mut |name| faults.push(unknown(name)));
        self.note_faults(None, faults);
    }

    fn note_faults(&mut self, id: Option<Id>, faults: Vec<String>) {
        match faults.is_empty() {
            true => self.faults.remove(&id),
            false => self.faults.insert(id, faults),
        };
    }

    /// Returns whether it had been spawned. `next` is what it is about to become.
    fn despawn(&mut self, id: Id, next: Option<&Arc<Value>>) -> bool {
        let old = self.spawned.remove(&id);
        self.faults.remove(&Some(id));
        let [before, after] = [old.as_ref().map(|it| &it.entry), next]
            .map(|entry| entry.map(|it| (it.text_at("name"), it.text_at("parent"))));
        self.outline_revision += u64::from(before != after);
        let Some(Spawned { entities, entry }) = &old else { return false };
        entry
            .text_at("parent")
            .and_then(|name| self.children.get_mut(name))
            .map(|all| all.remove(&id));
        let world = self.app.world();
        for &entity in entities {
            // Other entries' children must not die with it.
            Vec::from_iter(world.hierarchy().children(entity))
                .into_iter()
                .for_each(|it| _ = world.remove_parent(it));
            world.despawn(entity);
            self.owned[entity.index() as usize] = None;
        }
        true
    }

    /// Returns the first for which the level has no room.
    fn spawn(
        &mut self,
        top: &Value,
        entries: &[(Id, &Arc<Value>)],
        were_there: &HashSet<Id>,
    ) -> Option<Id> {
        let wanted =
            (entries.iter().map(|it| &**it.1), Sketcher::MOST_ENTITIES - self.world().len());
        let sketches = self.sketcher.read(top, wanted, &mut files::open(&mut self.app).1);
        let left_out = entries.get(sketches.len()).map(|it| it.0);
        for (&(id, entry), sketch) in entries.iter().zip(sketches) {
            let entities = self.sketcher.spawn(&sketch, self.app.world());
            for &entity in &entities {
                let at = entity.index() as usize;
                self.owned.resize(self.owned.len().max(at + 1), None);
                self.owned[at] = Some(Owned { id, entity, ball: None });
                // All scenery is uploaded again when any changes, which a drag would do in every frame.
                if were_there.contains(&id) {
                    self.app.world().remove::<Scenery>(entity);
                }
            }
            if let Some(parent) = entry.text_at("parent") {
                self.children.entry(parent.into()).or_default().insert(id);
            }
            let mut faults = Vec::from_iter(sketch.faults.iter().map(ToString::to_string));
            self.types.unknown_in_entry(entry, &mut |name| faults.push(unknown(name)));
            self.note_faults(Some(id), faults);
            self.spawned.insert(id, Spawned { entities, entry: entry.clone() });
        }
        left_out
    }

    /// Joins new entries to their parents and children, and places and measures whatever that moves.
    fn settle(&mut self, ids: impl Iterator<Item = Id>) {
        let (mut moved, world) = (Vec::new(), self.app.world());
        for Spawned { entities, entry } in ids.filter_map(|id| self.spawned.get(&id)) {
            // A cycle is refused here, and named by the check.
            if let Some(parent) = entry.text_at("parent").and_then(|name| world.names().find(name))
            {
                _ = world.set_parent(entities[0], parent);
            }
            for &entity in entities {
                let children = world.names().name(entity).and_then(|name| self.children.get(name));
                for child in children.into_iter().flatten().filter_map(|id| self.spawned.get(id)) {
                    _ = world.set_parent(child.entities[0], entity);
                }
            }
            moved.extend(entities);
        }
        let (hierarchy, mut climbed, mut roots) = (world.hierarchy(), HashSet::new(), Vec::new());
        for &entity in moved
            .iter()
            .filter(|&&it| hierarchy.parent(it).or(hierarchy.children(it).next()).is_some())
        {
            let line = std::iter::once(entity).chain(hierarchy.ancestors(entity));
            roots.extend(
                line.take_while(|&it| climbed.insert(it))
                    .filter(|&it| hierarchy.parent(it).is_none()),
            );
        }
        let mut all =
            HashSet::<Entity>::from_iter(moved.iter().copied().filter(|it| climbed.contains(it)));
        let mut waiting = Vec::from_iter(all.iter().copied());
        while let Some(entity) = waiting.pop() {
            let new = Vec::from_iter(hierarchy.children(entity).filter(|&it| all.insert(it)));
            waiting.extend(&new);
            moved.extend(new);
        }
        Sketcher::place(world, &roots);
        for entity in moved {
            let ball = self
                .bodies
                .bounds(&self.app, entity)
                .map(|[low, high]| (low.midpoint(high), low.distance(high) / 2.0));
            self.owned[entity.index() as usize].iter_mut().for_each(|owned| owned.ball = ball);
        }
    }
}

/// The box round two others.
pub fn union(one: [Vec3; 2], other: [Vec3; 2]) -> [Vec3; 2] {
    [one[0].min(other[0]), one[1].max(other[1])]
}
