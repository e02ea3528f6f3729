//! Types by name and data as [`Value`]s, for tools that do not know them.

use std::ops::Deref;

use linefill_base::StateHasher;

use super::World;
use crate::entity::Entities;
use crate::reflect::{ReflectError, TypeInfo, Value};
use crate::resource::Role;
use crate::storage::Table;
use crate::{Component, ComponentInfo, Entity, RelationInfo, Resource, ResourceInfo};

/// The types that a world has used or had registered, each kind in order of name.
#[derive(Clone)]
pub struct Registry {
    components: Vec<ComponentInfo>,
    resources: Vec<ResourceInfo>,
    relations: Vec<RelationInfo>,
}

impl Registry {
    /// Every component.
    pub fn components(&self) -> &[ComponentInfo] {
        &self.components
    }

    /// Every resource that is not opaque.
    pub fn resources(&self) -> &[ResourceInfo] {
        &self.resources
    }

    /// Every relation.
    pub fn relations(&self) -> &[RelationInfo] {
        &self.relations
    }

    /// The one component of a name, or an error that gives the nearest.
    pub fn component(&self, name: &str) -> Result<&ComponentInfo, ReflectError> {
        find(&self.components, "component", name)
    }

    /// Likewise a resource.
    pub fn resource(&self, name: &str) -> Result<&ResourceInfo, ReflectError> {
        find(&self.resources, "resource", name)
    }

    /// Likewise a relation.
    pub fn relation(&self, name: &str) -> Result<&RelationInfo, ReflectError> {
        find(&self.relations, "relation", name)
    }
}

/// Each registers one of the types in the program that derive `Component` or `Resource`.
#[linkme::distributed_slice]
pub static LINEFILL_TYPES: [fn(&mut World)];

impl Registry {
    /// Adds each type in the program whose name is not here yet. A saved world needs those that only
    /// commands and exclusive systems use, which a new process has not met.
    pub(super) fn with_derived(mut self) -> Self {
        fn merge<T: Deref<Target = TypeInfo>>(known: &mut Vec<T>, mut more: Vec<T>) {
            more.retain(|new| known.iter().all(|old| old.name() != new.name()));
            known.append(&mut more);
            known.sort_by_key(|info| info.order());
        }
        let mut world = World::new();
        LINEFILL_TYPES.iter().for_each(|register| register(&mut world));
        let Self { components, mut resources, .. } = world.registry();
        resources.iter_mut().for_each(|info| info.declared = false);
        merge(&mut self.components, components);
        merge(&mut self.resources, resources);
        self
    }
}

fn find<'a, T: Deref<Target = TypeInfo>>(
    all: &'a [T],
    kind: &str,
    name: &str,
) -> Result<&'a T, ReflectError> {
    match &all[all.partition_point(|info| info.name() < name)..] {
        [one, other, ..] if other.name() == name => Err(ReflectError::new(format!(
            "`{:?}` and `{:?}` are both named {name:?}: give one `#[reflect(name = \"..\")]`",
            **one, **other
        ))),
        [one, ..] if one.name() == name => Ok(one),
        _ => Err(ReflectError::unknown(kind, name, all.iter().map(|info| info.name()))),
    }
}

/// The entities that have exactly one set of components.
#[derive(Clone, Copy)]
pub struct TableView<'w> {
    pub(super) table: &'w Table,
    entities: &'w Entities,
}

impl<'w> TableView<'w> {
    /// Each row's entity, enabled or not.
    pub fn entities(self) -> impl ExactSizeIterator<Item = Entity> + 'w {
        self.table.entities.iter().map(|&index| self.entities.at(index))
    }

    /// How many rows it has room for.
    pub fn capacity(self) -> usize {
        self.table.capacity()
    }

    /// Each column's component, in order of name.
    pub fn components(self) -> impl Iterator<Item = &'w ComponentInfo> {
        self.table.components()
    }

    /// Each row's value in a column. Panics if there is no such column.
    pub fn values(self, column: usize) -> impl ExactSizeIterator<Item = Value> + 'w {
        let column = &self.table.columns()[column];
        // SAFETY: the rows are live, the function was made for this column's type, and nothing
        // writes while a user holds `&World`.
        (0..self.table.len()).map(|row| unsafe { (column.info.to_value)(column, row) })
    }

    /// A column's share of the [world's hash](World::hash). Panics if there is no such column.
    pub fn hash(self, column: usize) -> u64 {
        let (column, mut hasher) = (&self.table.columns()[column], StateHasher::new());
        // SAFETY: as in `values`.
        unsafe { (column.info.hash)(column, self.table.len(), &mut hasher) };
        hasher.finish()
    }
}

impl World {
    /// Makes a component known by name before any entity has had it.
    pub fn register<T: Component>(&mut self) -> &mut Self {
        let info = ComponentInfo::of::<T>();
        if self.registered.iter().all(|known| known.index != info.index) {
            self.registered.push(info);
        }
        self
    }

    /// Makes a resource known by name before it is inserted. For a relation, register its
    /// [`Relations`](crate::Relations).
    pub fn register_resource<T: Resource>(&mut self) -> &mut Self {
        self.resources.register::<T>();
        T::register_companions(self);
        self
    }

    /// Every type that has been used or registered.
    pub fn registry(&self) -> Registry {
        let used = self.tables.iter().flat_map(|table| table.components());
        let mut components: Vec<_> = used.chain(&self.registered).copied().collect();
        components.sort_by_key(|info| info.order());
        components.dedup_by_key(|info| info.index);
        let resources = self.resources.by_name();
        let relation = |info: &ResourceInfo| match info.role {
            Role::Relation(relation) => Some(relation),
            _ => None,
        };
        let mut relations: Vec<_> = resources.iter().filter_map(relation).collect();
        relations.sort_by_key(|info| info.order());
        Registry { components, resources, relations }
    }

    /// Every table, empty ones too, in the order that queries visit them.
    pub fn tables(&self) -> impl Iterator<Item = TableView<'_>> {
        self.tables.iter().map(|table| TableView { table, entities: &self.entities })
    }

    /// Each of an entity's components with its value, in order of name; none if it is dead.
    pub fn values(&self, entity: Entity) -> impl Iterator<Item = (&ComponentInfo, Value)> {
        self.entities.locate(entity).into_iter().flat_map(|location| {
            self.tables[location.table].columns().iter().map(move |column| {
                // SAFETY: the row is live, the function was made for this column's type, and
                // nothing writes while a user holds `&World`.
                (&*column.info, unsafe { (column.info.to_value)(column, location.row) })
            })
        })
    }
}
