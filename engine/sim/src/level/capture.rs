//! From a world back to a plan.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use linefill_ecs::reflect::{ReflectError, TypeInfo, Value};
use linefill_ecs::{Entity, World};

use super::entry::Outcome;
use super::plan::{ENTITY, Instance, Plan, Thing, id_of_place};
use super::spawn::{is_set_by_level, value_for_levels, value_outside_levels};
use super::{Contents, Level, Setting, Spawned};

impl Level {
    /// A world's entities as they are now, in order of index, and the resources that its level set.
    /// Given the level that they came from, it keeps that one's prefabs and instances.
    ///
    /// A repeated name gets a number. It fails if a field that cannot be empty holds a dead entity,
    /// or if a component could not be loaded again.
    #[doc(hidden)]
    pub fn capture(world: &World, origin: Option<&Spawned>) -> Outcome<Self> {
        let registry = world.registry();
        let mut entities: Vec<_> = world.tables().flat_map(|table| table.entities()).collect();
        entities.sort_unstable();
        let places: HashMap<_, _> = entities.iter().copied().zip(0..).collect();
        let planned = |info: &TypeInfo, mut value: Value| {
            let mut dead = false;
            value.replace_references(&mut |kind, id| match Entity::from_bits(id)
                .and_then(|id| places.get(&id))
            {
                _ if kind != ENTITY => Value::Reference(kind, id),
                Some(&place) => Value::Reference(kind, id_of_place(place)),
                None => (Value::Null, dead = true).0,
            });
            let whole = info.complete(None, &value, &mut ());
            let whole = whole.map_err(|error| {
                if dead { ReflectError::new("it holds a dead entity") } else { error }
            });
            whole.map_err(|error| error.in_field(info.name()))
        };

        let (mut plan, names) = (Plan::default(), world.names());
        let mut numbers = Numbers::of(entities.iter().filter_map(|&entity| names.name(entity)));
        for (place, &entity) in entities.iter().enumerate() {
            let name = names.name(entity).map(|name| match plan.names.contains_key(name) {
                true => numbers.after(name, 1),
                false => name.into(),
            });
            let components = world.values(entity).map(|(info, value)| {
                Ok((registry.component(info.name())?.name(), planned(info, value)?))
            });
            let components = components.collect::<Outcome<_>>().map_err(|error| {
                let name = name.as_ref().map_or(String::new(), |name| format!(" {name:?}"));
                ReflectError::new(format!("entity {entity}{name}: {error}"))
            })?;
            plan.names.extend(name.clone().map(|name| (name, place)));
            plan.things.push(Thing {
                name,
                parent: world
                    .hierarchy()
                    .parent(entity)
                    .and_then(|parent| places.get(&parent).copied()),
                disabled: !world.is_enabled(entity),
                tags: names.tags(entity).map(String::from).collect(),
                components,
                relations: Default::default(),
            });
        }
        for info in registry.relations() {
            for (source, target, value) in info.links(world) {
                if let Some((&source, &target)) = places.get(&source).zip(places.get(&target)) {
                    let links =
                        plan.things[source].relations.entry(registry.relation(info.name())?.name());
                    links.or_default().push((target, planned(info, value)?));
                }
            }
        }

        let (mut prefabs, mut settings) = (Vec::new(), Vec::new());
        if let Some(Spawned { level: Level(level), entities }) = origin {
            prefabs.clone_from(&level.prefabs);
            for Instance { prefab, members } in &level.plan.instances {
                let members: Option<_> =
                    members.iter().map(|&at| places.get(&entities[at]).copied()).collect();
                plan.instances
                    .extend(members.map(|members| Instance { prefab: prefab.clone(), members }));
            }
        }
        for &info in registry.resources().iter().filter(|info| is_set_by_level(world, info)) {
            if let Some(value) = value_for_levels(world, &info) {
                settings.push(Setting {
                    info,
                    base: value_outside_levels(world, &info),
                    value: planned(&info, value)?,
                });
            }
        }
        Ok(Self(Arc::new(Contents { registry, plan, prefabs, settings })))
    }
}

/// Makes names that are not taken, by putting a number after a stem.
pub(super) struct Numbers<'a> {
    taken: HashSet<&'a str>,
    last: HashMap<String, usize>,
}

impl<'a> Numbers<'a> {
    /// A name before a slash is taken too, since it would name the parts of an instance.
    pub fn of(names: impl Iterator<Item = &'a str>) -> Self {
        let with_root = |name: &'a str| [name, name.split('/').next().unwrap_or(name)];
        Self { taken: names.flat_map(with_root).collect(), last: HashMap::new() }
    }

    /// The stem with its next free number, which is above `least`.
    pub fn after(&mut self, stem: &str, least: usize) -> String {
        let last = self.last.entry(stem.into()).or_insert(least);
        loop {
            *last += 1;
            let name = format!("{stem} {last}");
            if !self.taken.contains(name.as_str()) {
                return name;
            }
        }
    }
}
