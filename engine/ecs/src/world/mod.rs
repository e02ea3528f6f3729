//! The world: entities, their tables, and resources.

mod bulk;
mod layout;
mod registry;
mod removal;
mod saved;
mod snapshot;
mod structure;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use linefill_base::{StateHasher, Tier};

use crate::component::index_of;
use crate::entity::Entities;
use crate::link::Linked;
use crate::query::{Cache, Seen};
use crate::resource::Resources;
use crate::storage::{GROUP, Mut, Ref, Selections, Storage, Tables};
use crate::system::Locals;
use crate::{Component, ComponentInfo, Entity, Hierarchy, Names, Resource};

pub use registry::{LINEFILL_TYPES, Registry, TableView};
pub use removal::Removed;
pub(crate) use removal::announce;
pub use snapshot::Snapshot;

/// All the state of a simulation.
pub struct World {
    pub(crate) entities: Entities,
    pub(crate) tables: Tables,
    pub(crate) resources: Resources,
    pub(crate) linked: Linked,
    /// Tells a cached query that its table indices belong to another world, or to this one before
    /// it was restored.
    pub(crate) identity: u64,
    /// Raised by whatever may move a column or change a table's length.
    pub(crate) version: u64,
    /// Stamps changes to tracked components. Each run of a query that reads or writes stamps takes
    /// the next value. Only the order of those that could affect each other means anything.
    pub(crate) clock: AtomicU64,
    selections: Selections,
    leftovers: Vec<bulk::Leftover>,
    tier: Tier,
    registered: Vec<ComponentInfo>,
    pub(crate) queries: Cache,
}

impl World {
    /// An empty world, whose lane queries run on the best SIMD tier.
    pub fn new() -> Self {
        let mut world = Self {
            entities: Entities::new(),
            tables: Tables::new(),
            resources: Resources::default(),
            linked: Linked::default(),
            identity: new_identity(),
            version: 0,
            clock: AtomicU64::new(1),
            selections: Selections::default(),
            leftovers: Vec::new(),
            tier: Tier::best(),
            registered: Vec::new(),
            queries: Cache::default(),
        };
        // Any saved world may hold these.
        world.register_resource::<Hierarchy>().register_resource::<Names>();
        world.register_resource::<Locals<Seen>>();
        world
    }

    /// The SIMD tier that lane queries and kernels run on.
    pub fn tier(&self) -> Tier {
        self.tier
    }

    /// Chooses the SIMD tier. It changes speed and never results.
    pub fn set_tier(&mut self, tier: Tier) {
        self.tier = tier;
    }

    /// How many entities are alive.
    pub fn len(&self) -> usize {
        self.entities.len()
    }

    /// Whether no entity is alive.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether an entity is alive.
    #[inline]
    pub fn contains(&self, entity: Entity) -> bool {
        self.entities.locate(entity).is_some()
    }

    /// Whether an entity is alive and has a component.
    #[inline]
    pub fn has<T: Component>(&self, entity: Entity) -> bool {
        self.cell::<T>(entity).is_some()
    }

    /// An entity's component: `&T`, or a copy if it is stored in lanes.
    #[inline]
    pub fn get<T: Component>(&self, entity: Entity) -> Option<Ref<'_, T>> {
        let (column, row) = self.cell::<T>(entity)?;
        // SAFETY: the row is live, and nothing writes while a user holds `&World`.
        Some(unsafe { T::Storage::get(column, row) })
    }

    /// An entity's component: `&mut T`, or a guard if it is stored in lanes or tracked.
    #[inline]
    pub fn get_mut<T: Component>(&mut self, entity: Entity) -> Option<Mut<'_, T>> {
        let (location, now) = (self.entities.locate(entity)?, self.now());
        let table = &self.tables[location.table];
        let (column, pen) = (table.base::<T>()?, T::Storage::pen(table, index_of::<T>(), now));
        // SAFETY: the row is live, and `&mut self` excludes every other borrow.
        Some(unsafe { T::Storage::get_mut(column, pen, location.row) })
    }

    /// The stamp for a change made through `&mut World`, which every query has yet to see.
    #[inline(always)]
    fn now(&mut self) -> u64 {
        *self.clock.get_mut()
    }

    #[inline(always)]
    fn cell<T: Component>(&self, entity: Entity) -> Option<(*mut u8, usize)> {
        let location = self.entities.locate(entity)?;
        Some((self.tables[location.table].base::<T>()?, location.row))
    }

    /// Adds a resource, and returns the one that it replaces.
    pub fn insert_resource<T: Resource>(&mut self, resource: T) -> Option<T> {
        self.resources.insert(resource)
    }

    /// Takes a resource out of the world.
    pub fn remove_resource<T: Resource>(&mut self) -> Option<T> {
        self.resources.remove()
    }

    /// A resource, if the world has it.
    #[inline]
    pub fn get_resource<T: Resource>(&self) -> Option<&T> {
        // SAFETY: nothing writes while a user holds `&World`.
        self.resources.pointer().map(|resource| unsafe { &*resource }).or(T::ABSENT)
    }

    /// A resource to change, if the world has it.
    #[inline]
    pub fn get_resource_mut<T: Resource>(&mut self) -> Option<&mut T> {
        // SAFETY: `&mut self` excludes every other borrow.
        self.resources.pointer().map(|resource| unsafe { &mut *resource })
    }

    /// A resource. Panics if the world lacks it.
    #[track_caller]
    pub fn resource<T: Resource>(&self) -> &T {
        let Some(resource) = self.get_resource() else { no_resource(T::NAME) };
        resource
    }

    /// A resource to change. Panics if the world lacks it.
    #[track_caller]
    pub fn resource_mut<T: Resource>(&mut self) -> &mut T {
        let Some(resource) = self.get_resource_mut() else { no_resource(T::NAME) };
        resource
    }

    /// A hash of every entity id, component and resource, and of the order of rows.
    ///
    /// It goes through reflection, so it skips padding, unused lanes and what is opaque, and it is
    /// the same in every process.
    pub fn hash(&self) -> u64 {
        let mut hasher = StateHasher::new();
        self.entities.hash_state(&mut hasher);
        for table in self.tables.iter().filter(|table| table.len() > 0) {
            hasher.count(table.len());
            table.entities.iter().for_each(|index| hasher.bytes(&index.to_le_bytes()));
            if table.marks.any_disabled() {
                let groups = 0..table.len().div_ceil(GROUP);
                groups.for_each(|group| hasher.bytes(&table.marks.disabled(group).to_le_bytes()));
            }
            hasher.count(table.columns().len());
            for column in table.columns() {
                hasher.text(column.info.name());
                // SAFETY: the function was made for this column's type, and nothing is writing.
                unsafe { (column.info.hash)(column, table.len(), &mut hasher) };
            }
        }
        self.resources.hash_state(&mut hasher);
        hasher.finish()
    }
}

impl Default for World {
    fn default() -> Self {
        Self::new()
    }
}

fn new_identity() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Relaxed)
}

#[cold]
#[track_caller]
fn no_resource(name: &str) -> ! {
    panic!("the world has no resource `{name}`: add it with `insert_resource`")
}
