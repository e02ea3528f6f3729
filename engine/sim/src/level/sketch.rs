//! Reads a level one entry at a time, for an editor, which must show one that is not yet right.
//!
//! It is the level's own reader, told to leave out what is wrong and to take other entries' names on trust.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use linefill_ecs::reflect::{ReflectError, TypeInfo, Value};
use linefill_ecs::{Entity, Registry, ResourceInfo, World};

use super::LevelFiles;
use super::entry::{Outcome, Scope};
use super::plan::{ENTITY, Plan, Thing, is_derived, place_of};
use super::prune::pruned;
use super::read::{File, Known, MOST_ENTITIES, Reader};
use super::spawn::{Survivor, is_settable, value_for_levels};
use super::write::same;
use crate::transform::Placer;

/// A name from another entry passes for an entity's id with this generation, which no place has.
const OUTSIDER: u64 = (u32::MAX as u64 - 1) << 32;

#[derive(Default)]
pub(super) struct Lenience {
    pub faults: Vec<ReflectError>,
    outsiders: Vec<String>,
    ids: HashMap<String, u64>,
}

impl Lenience {
    pub fn id_of(&mut self, name: &str) -> u64 {
        *self.ids.entry(name.into()).or_insert_with(|| {
            self.outsiders.push(name.into());
            OUTSIDER | (self.outsiders.len() as u64 - 1)
        })
    }
}

/// One of a level's `entities`, with its prefab's parts. Its relations are left out.
pub struct Sketch {
    plan: Plan,
    /// What else is left out, and why. An unknown component is not among them.
    pub faults: Vec<ReflectError>,
}

/// One entity of a [`Sketch`], as a file would give it in full.
pub struct Part {
    /// Its name in its prefab.
    pub name: Option<String>,
    /// Its tags.
    pub tags: Vec<String>,
    /// Whether it is enabled.
    pub is_enabled: bool,
    /// Each component that is not worked out from others.
    pub components: Vec<(&'static str, Value)>,
}

/// Reads the entries and the resources of one level.
pub struct Sketcher {
    path: PathBuf,
    registry: Registry,
    known: Known,
    /// Each resource that a level can set, and what it is in none.
    bases: Vec<(ResourceInfo, Option<Value>)>,
    /// The names of those that this one has set.
    set: Vec<&'static str>,
}

impl Sketcher {
    /// The most entities that a level can have.
    pub const MOST_ENTITIES: usize = MOST_ENTITIES;

    /// For the level at a path, and a world that is in none and knows its types.
    pub fn new(path: &Path, world: &World) -> Self {
        let registry = world.registry();
        let settable = registry.resources().iter().filter(|info| is_settable(info));
        let bases = settable.map(|info| (*info, value_for_levels(world, info))).collect();
        let known = Known { lenience: Some(Lenience::default()), ..Known::default() };
        Self { path: path.into(), registry, known, bases, set: Vec::new() }
    }

    /// Refuses a file that is no level of a format that can be read.
    pub fn check_format(contents: &Value) -> Outcome<()> {
        File::check(Path::new(""), contents).map(drop)
    }

    /// The types that the level can name.
    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    /// The resources that it can set.
    pub fn settable(&self) -> impl Iterator<Item = &ResourceInfo> {
        self.bases.iter().map(|(info, _)| info)
    }

    /// Sets the resources of `top`, which is the file without its entities, and puts back those that it
    /// no longer sets. Returns what is wrong with them.
    pub fn set_top(
        &mut self,
        top: &Value,
        world: &mut World,
        files: &mut dyn LevelFiles,
    ) -> Vec<ReflectError> {
        self.known.prefabs.clear();
        let (were_set, mut faults) = (std::mem::take(&mut self.set), Vec::new());
        for (info, base) in self.bases.clone() {
            let typed = top.get("resources").and_then(|all| all.get(info.name()));
            let whole = typed.map(|typed| self.complete(&info, base.as_ref(), typed, files));
            let whole =
                whole.and_then(|it| it.map_err(|it| faults.push(it.in_field(info.name()))).ok());
            self.set.extend(whole.is_some().then_some(info.name()));
            if whole.is_some() || were_set.contains(&info.name()) {
                match whole.or(base) {
                    Some(value) => faults.extend(info.insert(world, &value, &mut ()).err()),
                    None => info.remove(world),
                }
            }
        }
        faults
    }

    /// A resource of the world, as a file would give it in full.
    pub fn setting(
        &self,
        info: &ResourceInfo,
        world: &World,
        files: &dyn LevelFiles,
    ) -> Option<Value> {
        Some(self.named(value_for_levels(world, info)?, &Plan::default(), files))
    }

    /// Reads some entries of the level whose prefabs are in `top`. One that cannot be read at all is an
    /// entity with nothing. It stops once they have as many entities as there is `room` for.
    pub fn read<'a>(
        &mut self,
        top: &Value,
        (entries, mut room): (impl IntoIterator<Item = &'a Value>, usize),
        files: &mut dyn LevelFiles,
    ) -> Vec<Sketch> {
        let file = File::check(&self.path, top);
        let mut reader = Reader::new(&self.path, &self.registry, files, &mut self.known);
        let read = |entry: &Value| {
            let file = entry.fields().and(file.as_ref().map_err(Clone::clone));
            let plan = file.and_then(|file| reader.plan(file, entry, false));
            let mut faults =
                Vec::from_iter(reader.known.lenience.iter_mut().flat_map(|it| it.faults.drain(..)));
            let plan = plan.unwrap_or_else(|error| {
                faults.push(error);
                Plan { things: vec![Thing::default()], ..Plan::default() }
            });
            room = room.checked_sub(plan.things.len())?;
            Some(Sketch { plan, faults })
        };
        entries.into_iter().map_while(read).collect()
    }

    /// Adds its entities to a world, root first. They have yet to be [placed](Self::place).
    pub fn spawn(&self, Sketch { plan, .. }: &Sketch, world: &mut World) -> Vec<Entity> {
        plan.fill(&self.registry, world, &vec![Survivor::None; plan.things.len()])
    }

    /// Puts the descendants of some entities that have no parent where their offsets say.
    pub fn place(world: &mut World, roots: &[Entity]) {
        Placer::default().place_trees(world, roots);
    }

    /// The entity of a sketch that is at a place among those that it [spawns](Self::spawn).
    pub fn part(
        &self,
        Sketch { plan, .. }: &Sketch,
        at: usize,
        files: &dyn LevelFiles,
    ) -> Option<Part> {
        let thing = plan.things.get(at)?;
        let given = thing.components.iter().filter(|(name, _)| !is_derived(thing, name));
        Some(Part {
            name: plan.instances.first().and_then(|it| it.prefab.plan.things[at].name.clone()),
            tags: thing.tags.iter().cloned().collect(),
            is_enabled: !thing.disabled,
            components: given
                .map(|(&name, it)| (name, self.named(it.clone(), plan, files)))
                .collect(),
        })
    }

    /// The least that a file has to say of a type to turn `before`, or else its default, into `after`.
    pub fn difference(
        &mut self,
        info: &TypeInfo,
        (before, after): (Option<&Value>, &Value),
        files: &mut dyn LevelFiles,
    ) -> Outcome<Value> {
        let base = before.map(|before| self.complete(info, None, before, files)).transpose()?;
        let whole = self.complete(info, base.as_ref(), after, files)?;
        Ok(pruned(after, |typed| {
            self.complete(info, base.as_ref(), typed, files).is_ok_and(|it| same(&it, &whole))
        }))
    }

    /// As [`TypeInfo::complete`], with names and paths as this level means them.
    pub fn complete(
        &mut self,
        info: &TypeInfo,
        base: Option<&Value>,
        typed: &Value,
        files: &mut dyn LevelFiles,
    ) -> Outcome<Value> {
        let (registry, file, names) = (&self.registry, &*self.path, &HashMap::new());
        let (assets, lenience) = (&mut self.known.assets, self.known.lenience.as_mut());
        info.complete(base, typed, &mut Scope { registry, files, file, names, assets, lenience })
    }

    /// The name that an id in a component stands for, if that is of another entry's entity.
    pub fn name_of(&self, entity: Entity) -> Option<&str> {
        let at = usize::try_from(entity.to_bits() ^ OUTSIDER).ok()?;
        self.known.lenience.as_ref()?.outsiders.get(at).map(String::as_str)
    }

    /// What has no name gets the empty one.
    fn named(&self, mut value: Value, plan: &Plan, files: &dyn LevelFiles) -> Value {
        value.replace_references(&mut |kind, id| {
            let name = match place_of(kind, id) {
                Some(place) => plan.things[place].name.clone(),
                None if kind == ENTITY => {
                    Entity::from_bits(id).and_then(|it| self.name_of(it)).map(String::from)
                }
                None => files.asset_path(kind, id).map(|path| files.spell(&self.path, &path)),
            };
            Value::Text(name.unwrap_or_default())
        });
        value
    }
}
