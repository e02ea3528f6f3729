//! Typed links from any entity to any number of others, each with a value.
//!
//! Links are numbered as they are made. Each end lists them in a map that is sorted by entity and
//! number, so one entity's are a range of it.

use std::collections::BTreeMap;
use std::ops::Deref;

use crate::reflect::{ReflectError, TypeInfo, Value, reflect_as_list};
use crate::resource::Role;
use crate::{CommandQueue, Entity, Reflect, Resource, World};

/// Every link of the type `R`, which is any that derives `Reflect`. A link goes when either end
/// dies. Systems read it as `Res<Relations<R>>`, and change it through commands.
///
/// Links come in the order that they were made.
pub struct Relations<R> {
    /// By source and target: the link's number and value.
    links: BTreeMap<(Entity, Entity), (u64, R)>,
    /// By one end and the number, the other end: from sources, and from targets.
    ends: [BTreeMap<(Entity, u64), Entity>; 2],
    made: u64,
}

impl<R> Relations<R> {
    const EMPTY: Self =
        Self { links: BTreeMap::new(), ends: [BTreeMap::new(), BTreeMap::new()], made: 0 };

    /// The value of the link from one entity to another, if there is one.
    pub fn get(&self, source: Entity, target: Entity) -> Option<&R> {
        self.links.get(&(source, target)).map(|(_, value)| value)
    }

    /// The entities that one links to.
    pub fn targets(&self, source: Entity) -> impl Iterator<Item = Entity> {
        self.others(0, source)
    }

    /// The entities that link to one.
    pub fn sources(&self, target: Entity) -> impl Iterator<Item = Entity> {
        self.others(1, target)
    }

    /// Each link's source, target and value. These alone come in order of id.
    pub fn iter(&self) -> impl Iterator<Item = (Entity, Entity, &R)> {
        self.links.iter().map(|(&(source, target), (_, value))| (source, target, value))
    }

    fn others(&self, end: usize, entity: Entity) -> impl Iterator<Item = Entity> {
        self.ends[end].range((entity, 0)..=(entity, u64::MAX)).map(|(_, &other)| other)
    }

    fn oldest_first(&self) -> impl Iterator<Item = (Entity, Entity, &R)> {
        let mut all: Vec<_> = self.links.iter().collect();
        all.sort_unstable_by_key(|(_, (number, _))| number);
        all.into_iter().map(|(&(source, target), (_, value))| (source, target, value))
    }

    fn insert(&mut self, source: Entity, target: Entity, value: R) {
        if let Some((_, old)) = self.links.get_mut(&(source, target)) {
            *old = value;
            return;
        }
        self.made += 1;
        self.links.insert((source, target), (self.made, value));
        self.ends[0].insert((source, self.made), target);
        self.ends[1].insert((target, self.made), source);
    }

    fn remove(&mut self, source: Entity, target: Entity) -> Option<R> {
        let (number, value) = self.links.remove(&(source, target))?;
        self.ends[0].remove(&(source, number));
        self.ends[1].remove(&(target, number));
        Some(value)
    }
}

impl<R: Reflect> Relations<R> {
    fn copy(&self) -> Self {
        let links = self.links.iter().map(|(&ends, link)| (ends, link.duplicate())).collect();
        Self { links, ends: self.ends.clone(), made: self.made }
    }
}

impl<R> Default for Relations<R> {
    fn default() -> Self {
        Self::EMPTY
    }
}

reflect_as_list!([R] Relations, (Entity, Entity, R),
    |this| this.oldest_first().map(|(source, target, value)| (source, target, value.duplicate())),
    |this, (source, target, value)| this.insert(source, target, value)
);

impl<R: Reflect + Send + Sync> Resource for Relations<R> {
    const ABSENT: Option<&Self> = Some(&Self::EMPTY);

    fn role() -> Role {
        Role::Relation(RelationInfo {
            reflected: TypeInfo::of::<R>(),
            insert: |world, source, value, target| {
                R::from_value(value, &mut ()).map(|value| _ = world.relate(source, value, target))
            },
            links: |world| {
                let all = world.relations::<R>().oldest_first();
                all.map(|(source, target, value)| (source, target, value.to_value())).collect()
            },
        })
    }

    fn forget(&mut self, dead: &[Entity]) {
        for &entity in dead {
            while let Some(target) = { self.targets(entity).next() } {
                self.remove(entity, target);
            }
            while let Some(source) = { self.sources(entity).next() } {
                self.remove(source, entity);
            }
        }
    }
}

/// A relation type's entry in a world's [`Registry`](crate::Registry).
#[derive(Clone, Copy)]
pub struct RelationInfo {
    reflected: TypeInfo,
    insert: fn(&mut World, Entity, &Value, Entity) -> Result<(), ReflectError>,
    links: fn(&World) -> Vec<(Entity, Entity, Value)>,
}

impl RelationInfo {
    /// As [`World::relate`], with the relation built from a value.
    pub fn insert(
        &self,
        world: &mut World,
        source: Entity,
        value: &Value,
        target: Entity,
    ) -> Result<(), ReflectError> {
        (self.insert)(world, source, value, target)
    }

    /// Each link's source, target and value, in the order that they were made.
    pub fn links(&self, world: &World) -> Vec<(Entity, Entity, Value)> {
        (self.links)(world)
    }
}

impl Deref for RelationInfo {
    type Target = TypeInfo;

    fn deref(&self) -> &TypeInfo {
        &self.reflected
    }
}

impl World {
    /// Every link of one type.
    pub fn relations<R: Reflect + Send + Sync>(&self) -> &Relations<R> {
        self.resource()
    }

    /// Links one entity to another, or replaces the value of their link. Returns whether both were
    /// alive.
    pub fn relate<R: Reflect + Send + Sync>(
        &mut self,
        source: Entity,
        relation: R,
        target: Entity,
    ) -> bool {
        let relations = self.links_for::<Relations<R>>(&[source, target]);
        relations.map(|relations| relations.insert(source, target, relation)).is_some()
    }

    /// Removes the link of one type from one entity to another, and returns its value.
    pub fn unrelate<R: Reflect + Send + Sync>(
        &mut self,
        source: Entity,
        target: Entity,
    ) -> Option<R> {
        self.get_resource_mut::<Relations<R>>()?.remove(source, target)
    }
}

impl CommandQueue {
    /// Records [`World::relate`].
    pub fn relate(&mut self, source: Entity, relation: impl Reflect + Send + Sync, target: Entity) {
        self.push(move |world| _ = world.relate(source, relation, target));
    }

    /// Records [`World::unrelate`].
    pub fn unrelate<R: Reflect + Send + Sync>(&mut self, source: Entity, target: Entity) {
        self.push(move |world| _ = world.unrelate::<R>(source, target));
    }
}
