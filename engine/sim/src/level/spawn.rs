//! From a plan into a world: beside what is there, or in its place.

use std::collections::HashSet;

use linefill_ecs::reflect::{References, Value};
use linefill_ecs::{Bundle, Component, Entity, Reflect, Registry, Resource, ResourceInfo, World};

use super::plan::{Plan, with_ids};
use super::{Contents, Level, Setting, Spawned};
use crate::transform::Placer;
use crate::{
    Contacts, Inputs, Navigation, Physics2, Physics3, PhysicsRules, Position2, Position3,
    PreviousPosition2, PreviousPosition3, Refused, Simulation, Time,
};

/// Values in a plan were made by the types themselves.
const LOADS: &str = "a type loads the value that it gave";

/// Keeps an entity and its descendants when the level is switched.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Persist;

/// The resource through which rules ask for another level.
#[derive(Resource, Clone, Debug, Default)]
pub struct Levels {
    next: Option<String>,
    /// Each resource that the present level set, and as JSON what it was before, if it was there.
    replaced: Vec<(String, Option<String>)>,
}

impl Levels {
    /// Switches level when this tick ends. The path starts from the present level's folder.
    pub fn switch_to(&mut self, path: impl Into<String>) {
        self.next = Some(path.into());
    }

    /// Takes the request, for the loop that runs the ticks to carry out.
    #[doc(hidden)]
    pub fn take_request(&mut self) -> Option<String> {
        self.next.take()
    }
}

pub(super) fn is_settable(info: &ResourceInfo) -> bool {
    const KEPT: [&str; 6] =
        [Time::NAME, Inputs::NAME, Levels::NAME, Contacts::NAME, Physics2::NAME, Physics3::NAME];
    !info.is_bookkeeping() && !KEPT.contains(&info.name())
}

pub(super) fn is_set_by_level(world: &World, info: &ResourceInfo) -> bool {
    let mut replaced =
        world.get_resource::<Levels>().into_iter().flat_map(|levels| &levels.replaced);
    is_settable(info) && replaced.any(|(name, _)| name == info.name())
}

/// A resource's value, less what is worked out from a level's entities.
pub(super) fn value_for_levels(world: &World, info: &ResourceInfo) -> Option<Value> {
    match info.name() {
        Navigation::NAME => world.get_resource::<Navigation>().map(|it| it.unbaked().to_value()),
        _ => info.value(world),
    }
}

/// What a resource would be if the present level had not set it.
pub(super) fn value_outside_levels(world: &World, info: &ResourceInfo) -> Option<Value> {
    struct SameIds;
    impl References for SameIds {
        fn renumber(&mut self, _: &'static str, id: u64) -> Option<u64> {
            Some(id)
        }
    }
    let replaced = world.get_resource::<Levels>().into_iter().flat_map(|levels| &levels.replaced);
    let Some((_, before)) = { replaced }.find(|(name, _)| name == info.name()) else {
        return value_for_levels(world, info);
    };
    // If a save from another build holds a value that no longer loads, the present one stands.
    let before = serde_json::from_str(before.as_ref()?).ok();
    before
        .and_then(|before| info.complete(None, &before, &mut SameIds).ok())
        .or_else(|| value_for_levels(world, info))
}

impl Level {
    /// Adds a copy of its entities to a world. It sets no resources.
    pub fn spawn(&self, world: &mut World) -> Spawned {
        self.spawn_around(world, &vec![Survivor::None; self.0.plan.things.len()])
    }

    /// Adds a copy as a prefab: the first entity is the parent of all that have no other, and takes
    /// `overrides`, such as a position. Returns that root, unless the level is empty.
    pub fn instantiate(&self, world: &mut World, overrides: impl Bundle) -> Option<Entity> {
        let entities = self.0.plan.fill(
            &self.0.registry,
            world,
            &vec![Survivor::None; self.0.plan.things.len()],
        );
        let (&root, parts) = entities.split_first()?;
        world.insert(root, overrides);
        for &part in parts {
            if world.hierarchy().parent(part).is_none() {
                // It is refused only if the file made this part the root's ancestor.
                _ = world.set_parent(part, root);
            }
        }
        settle(world, &entities);
        Some(root)
    }

    /// Puts it in place of all that a world holds, apart from entities that [`Persist`].
    ///
    /// Resources that the last level set go back to what they were, and this one's are set. If one of
    /// its own entities persists and has a survivor's name, the survivor stands in for it.
    #[doc(hidden)]
    pub fn switch(&self, world: &mut World) -> Spawned {
        clear(world);
        let Contents { plan, settings, .. } = &*self.0;
        let mut survivors = vec![Survivor::None; plan.things.len()];
        for at in plan.parents_first() {
            let thing = &plan.things[at];
            let namesake = thing.name.as_ref().and_then(|name| world.names().find(name));
            let inherited = thing.parent.is_some_and(|parent| survivors[parent] != Survivor::None);
            survivors[at] = match namesake {
                Some(namesake) if inherited || thing.components.contains_key(Persist::NAME) => {
                    Survivor::Is(namesake)
                }
                None if inherited
                    && (thing.name.is_none()
                        || thing.parent.map(|parent| survivors[parent])
                            == Some(Survivor::Lost)) =>
                {
                    Survivor::Lost
                }
                _ => Survivor::None,
            };
        }
        let spawned = self.spawn_around(world, &survivors);
        let mut replaced = Vec::new();
        for Setting { info, value, .. } in settings {
            let before = value_for_levels(world, info)
                .map(|value| serde_json::to_string(&value).expect("a value is JSON"));
            replaced.push((info.name().into(), before));
            let value = with_ids(value, |place| spawned.entities[place].to_bits());
            info.insert(world, &value, &mut ()).expect(LOADS);
        }
        world.insert_resource(Levels { next: None, replaced });
        crate::navigation::enter_level(world);
        spawned
    }

    /// Leaves a world as a [`switch`](Self::switch) to an empty level would.
    #[doc(hidden)]
    pub fn clear(world: &mut World) {
        clear(world);
        world.insert_resource(Levels::default());
        crate::navigation::enter_level(world);
    }

    /// A resource that it sets, if that names no entity.
    pub fn resource<T: Resource>(&self) -> Option<T> {
        let setting = self.0.settings.iter().find(|setting| setting.info.name() == T::NAME)?;
        T::from_value(&setting.value, &mut ()).ok()
    }

    /// The bodies, joints, oscillators and rules that its first tick in a world would refuse.
    #[doc(hidden)]
    pub fn refusals(&self, world: &World) -> Vec<Refused> {
        let mut trial = Simulation::new().world;
        trial.insert_resource(world.get_resource::<PhysicsRules>().cloned().unwrap_or_default());
        let spawned = self.switch(&mut trial);
        let mut refusals = crate::rigid::refusals(&mut trial);
        for refused in refusals.iter_mut().filter(|refused| refused.name.is_none()) {
            // The trial's ids mean nothing to the caller.
            let entity = refused.entity.take();
            let place = entity.and_then(|entity| spawned.entities.binary_search(&entity).ok());
            refused.name = place.map(|place| format!("number {place}"));
        }
        refusals.iter_mut().for_each(|refused| refused.entity = None);
        refusals
    }

    fn spawn_around(&self, world: &mut World, survivors: &[Survivor]) -> Spawned {
        let entities = self.0.plan.fill(&self.0.registry, world, survivors);
        settle(world, &entities);
        Spawned { level: self.clone(), entities: entities.into() }
    }
}

impl Plan {
    pub fn fill(
        &self,
        registry: &Registry,
        world: &mut World,
        survivors: &[Survivor],
    ) -> Vec<Entity> {
        let mut entities: Vec<_> = world.spawn_batch(self.things.iter().map(|_| ())).collect();
        // Sprites of one layer are stacked by index, so this stacks them in the file's order.
        entities.sort_unstable();
        for (entity, survivor) in
            entities.iter_mut().zip(survivors).filter(|pair| *pair.1 != Survivor::None)
        {
            world.despawn(*entity);
            if let Survivor::Is(survivor) = *survivor {
                *entity = survivor;
            }
        }
        let is_new = |&at: &usize| survivors[at] == Survivor::None;
        let real = |value| with_ids(value, |place| entities[place].to_bits());
        for (thing, entity) in
            (0..entities.len()).filter(is_new).map(|at| (&self.things[at], entities[at]))
        {
            for (name, value) in &thing.components {
                registry
                    .component(name)
                    .and_then(|info| info.insert(world, entity, &real(value)))
                    .expect(LOADS);
            }
            for (name, links) in &thing.relations {
                for (target, value) in links {
                    let info = registry.relation(name).expect("it was found when it was read");
                    info.insert(world, entity, &real(value), entities[*target]).expect(LOADS);
                }
            }
            thing.name.iter().for_each(|name| _ = world.set_name(entity, name));
            thing.tags.iter().for_each(|tag| _ = world.add_tag(entity, tag));
            world.set_enabled(entity, !thing.disabled);
        }
        for at in self.parents_first().into_iter().filter(is_new) {
            if let Some(parent) = self.things[at].parent {
                world.set_parent(entities[at], entities[parent]).expect("a plan has no cycle");
            }
        }
        entities
    }

    /// A child that has no children yet needs no search for a cycle.
    fn parents_first(&self) -> Vec<usize> {
        let depths = self.depths().expect("a plan has no cycle");
        let mut order: Vec<_> = (0..depths.len()).collect();
        order.sort_by_key(|&at| depths[at]);
        order
    }
}

/// Whether one of a level's entities has already been carried in from another level.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Survivor {
    None,
    Is(Entity),
    /// It lies under a survivor and has no name to be matched by, so each return would add another.
    Lost,
}

/// Places new entities' children, and readies them all to be drawn between ticks.
fn settle(world: &mut World, entities: &[Entity]) {
    Placer::default().place_trees(world, entities);
    for &entity in entities {
        if let Some(Position2(at)) = world.get::<Position2>(entity) {
            world.insert(entity, PreviousPosition2(at));
        }
        if let Some(Position3(at)) = world.get::<Position3>(entity) {
            world.insert(entity, PreviousPosition3(at));
        }
    }
}

/// Takes away what the present level brought.
fn clear(world: &mut World) {
    let (mut doomed, mut kept) = (Vec::new(), Vec::new());
    for entity in world.tables().flat_map(|table| table.entities()) {
        if world.has::<Persist>(entity) { &mut kept } else { &mut doomed }.push(entity);
    }
    // The depth of the persisting ancestor of the entity in hand, if it has one.
    let (mut sheltered_below, mut sheltered) = (None, HashSet::new());
    for (entity, depth) in world.hierarchy().walk() {
        if sheltered_below.is_some_and(|top| depth > top) {
            sheltered.insert(entity);
        } else {
            sheltered_below = world.has::<Persist>(entity).then_some(depth);
        }
    }
    kept.iter()
        .filter(|entity| !sheltered.contains(entity))
        .for_each(|&entity| _ = world.remove_parent(entity));
    doomed.retain(|entity| !sheltered.contains(entity));
    world.despawn_batch(&doomed);
    world.compact();

    for info in world.registry().resources() {
        if is_set_by_level(world, info) {
            match value_outside_levels(world, info) {
                Some(value) => info.insert(world, &value, &mut ()).expect(LOADS),
                None => info.remove(world),
            }
        }
    }
    crate::simulation::add_missing_resources(world);
}
