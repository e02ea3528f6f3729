//! Text by which to find entities: one name each, and any number of tags.

use std::collections::{BTreeMap, BTreeSet};

use crate::reflect::reflect_as_list;
use crate::resource::Role;
use crate::{CommandQueue, Entity, Reflect, Resource, World};

/// Texts and entities, any number of each to the other.
#[derive(Clone)]
struct Index {
    texts: BTreeMap<Entity, BTreeSet<String>>,
    entities: BTreeMap<String, BTreeSet<Entity>>,
}

impl Index {
    const EMPTY: Self = Self { texts: BTreeMap::new(), entities: BTreeMap::new() };

    fn texts(&self, entity: Entity) -> impl Iterator<Item = &str> {
        self.texts.get(&entity).into_iter().flatten().map(String::as_str)
    }

    fn entities(&self, text: &str) -> impl Iterator<Item = Entity> + use<'_> {
        self.entities.get(text).into_iter().flatten().copied()
    }

    fn insert(&mut self, entity: Entity, text: String) {
        self.texts.entry(entity).or_default().insert(text.clone());
        self.entities.entry(text).or_default().insert(entity);
    }

    fn remove(&mut self, entity: Entity, text: &str) -> bool {
        if self.texts.get_mut(&entity).is_some_and(|all| all.remove(text) && all.is_empty()) {
            self.texts.remove(&entity);
        }
        let Some(all) = self.entities.get_mut(text) else { return false };
        let had = all.remove(&entity);
        if all.is_empty() {
            self.entities.remove(text);
        }
        had
    }

    fn forget(&mut self, entity: Entity) {
        self.texts.remove(&entity).iter().flatten().for_each(|text| _ = self.remove(entity, text));
    }
}

/// Entities' names and tags. Systems read it as `Res<Names>`, and change it through commands.
///
/// Two entities may share a name, as those of a level that is spawned twice do. Entities come in
/// order of [index](Entity::index), disabled ones too, and tags in order of text.
pub struct Names {
    names: Index,
    tags: Index,
}

impl Names {
    const EMPTY: Self = Self { names: Index::EMPTY, tags: Index::EMPTY };

    /// An entity's name.
    pub fn name(&self, entity: Entity) -> Option<&str> {
        self.names.texts(entity).next()
    }

    /// The first entity that has a name.
    pub fn find(&self, name: &str) -> Option<Entity> {
        self.find_all(name).next()
    }

    /// Every entity that has a name.
    pub fn find_all(&self, name: &str) -> impl Iterator<Item = Entity> + use<'_> {
        self.names.entities(name)
    }

    /// An entity's tags.
    pub fn tags(&self, entity: Entity) -> impl Iterator<Item = &str> {
        self.tags.texts(entity)
    }

    /// Whether an entity has a tag.
    pub fn has_tag(&self, entity: Entity, tag: &str) -> bool {
        self.tags.texts.get(&entity).is_some_and(|tags| tags.contains(tag))
    }

    /// Every entity that has a tag.
    pub fn tagged(&self, tag: &str) -> impl Iterator<Item = Entity> + use<'_> {
        self.tags.entities(tag)
    }

    fn set_name(&mut self, entity: Entity, name: String) {
        self.names.forget(entity);
        if !name.is_empty() {
            self.names.insert(entity, name);
        }
    }

    fn labels(&self) -> impl Iterator<Item = (Entity, Label)> {
        let kinds: [(_, fn(_) -> _); 2] = [(&self.names, Label::Name), (&self.tags, Label::Tag)];
        kinds.into_iter().flat_map(|(index, label)| {
            let each = index.texts.iter();
            each.flat_map(move |(&entity, all)| {
                all.iter().map(move |text| (entity, label(text.clone())))
            })
        })
    }

    fn copy(&self) -> Self {
        Self { names: self.names.clone(), tags: self.tags.clone() }
    }
}

impl Default for Names {
    fn default() -> Self {
        Self::EMPTY
    }
}

#[derive(Reflect)]
enum Label {
    Name(String),
    Tag(String),
}

reflect_as_list!([] Names, (Entity, Label), |this| this.labels(), |this, (entity, label)| match label {
    Label::Name(name) => this.set_name(entity, name),
    Label::Tag(tag) => this.tags.insert(entity, tag),
});

impl Resource for Names {
    const ABSENT: Option<&Self> = Some(&Self::EMPTY);

    fn role() -> Role {
        Role::Bookkeeping
    }

    fn forget(&mut self, dead: &[Entity]) {
        for &entity in dead {
            self.names.forget(entity);
            self.tags.forget(entity);
        }
    }
}

impl World {
    /// Entities' names and tags.
    pub fn names(&self) -> &Names {
        self.resource()
    }

    /// Gives an entity a name in place of any that it had, or with `""` none. Returns whether it
    /// was alive.
    pub fn set_name(&mut self, entity: Entity, name: impl Into<String>) -> bool {
        self.links_for::<Names>(&[entity])
            .map(|names| names.set_name(entity, name.into()))
            .is_some()
    }

    /// Tags an entity. Returns whether it was alive.
    pub fn add_tag(&mut self, entity: Entity, tag: impl Into<String>) -> bool {
        self.links_for::<Names>(&[entity])
            .map(|names| names.tags.insert(entity, tag.into()))
            .is_some()
    }

    /// Takes a tag from an entity. Returns whether it had it.
    pub fn remove_tag(&mut self, entity: Entity, tag: &str) -> bool {
        self.get_resource_mut::<Names>().is_some_and(|names| names.tags.remove(entity, tag))
    }
}

impl CommandQueue {
    /// Records [`World::set_name`].
    pub fn set_name(&mut self, entity: Entity, name: impl Into<String>) {
        let name = name.into();
        self.push(move |world| _ = world.set_name(entity, name));
    }

    /// Records [`World::add_tag`].
    pub fn add_tag(&mut self, entity: Entity, tag: impl Into<String>) {
        let tag = tag.into();
        self.push(move |world| _ = world.add_tag(entity, tag));
    }

    /// Records [`World::remove_tag`].
    pub fn remove_tag(&mut self, entity: Entity, tag: impl Into<String>) {
        let tag = tag.into();
        self.push(move |world| _ = world.remove_tag(entity, &tag));
    }
}
