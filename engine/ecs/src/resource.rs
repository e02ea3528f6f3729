//! Values of which a world has at most one, such as the clock or the score.

use std::any::Any;
use std::cell::UnsafeCell;
use std::marker::PhantomData;
use std::ops::Deref;

use linefill_base::StateHasher;

use crate::reflect::{References, Reflect, ReflectError, Shape, TypeInfo, Value};
use crate::system::{Claims, ThreadBound};
use crate::type_index::{IndexCache, TypeIndex};
use crate::{Entity, RelationInfo, World};

/// Data that belongs to the world rather than an entity. Derive it: see [`macro@crate::Resource`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a resource",
    note = "add `#[derive(Resource)]` to `{Self}`"
)]
pub trait Resource: Reflect + Send + Sync {
    /// What a reader gets from a world that lacks it.
    #[doc(hidden)]
    const ABSENT: Option<&'static Self> = None;

    #[doc(hidden)]
    fn role() -> Role {
        Role::Plain
    }

    /// Called with entities that have died after being linked to anything.
    #[doc(hidden)]
    fn forget(&mut self, _dead: &[Entity]) {}

    /// Registers the types that go with it.
    #[doc(hidden)]
    fn register_companions(_world: &mut World) {}

    #[doc(hidden)]
    #[inline(always)]
    fn resource_index() -> Option<&'static IndexCache<Self>> {
        None
    }

    /// Called as a schedule starts. May ask for a step between its exit and enter systems.
    #[doc(hidden)]
    fn begin_run(&mut self, _schedule: u64) -> Option<fn(&mut World)> {
        None
    }
}

/// Whose a resource is.
#[derive(Clone, Copy)]
pub enum Role {
    Plain,
    Bookkeeping,
    Unhashed,
    Relation(RelationInfo),
}

static RESOURCES: TypeIndex = TypeIndex::new();

#[inline(always)]
pub(crate) fn index_of<T: Resource>() -> usize {
    RESOURCES.of(T::resource_index())
}

/// `T`'s index, looked up once: a generic type has no static to cache it in.
pub struct Slot<T>(usize, PhantomData<fn(T) -> T>);

impl<T: Resource> Default for Slot<T> {
    fn default() -> Self {
        Self(index_of::<T>(), PhantomData)
    }
}

impl<T: Resource> Slot<T> {
    #[inline(always)]
    pub(crate) fn pointer(&self, world: &World) -> Option<*mut T> {
        Some(world.resources.cells.get(self.0)?.as_ref()?.get().cast())
    }

    /// The resource, which is added first if the world lacks it.
    #[inline]
    pub(crate) fn or_default<'w>(&self, world: &'w mut World) -> &'w mut T
    where
        T: Default,
    {
        if self.pointer(world).is_none() {
            world.insert_resource(T::default());
        }
        // SAFETY: the pointer is to a live `T`, and `&mut World` excludes other borrows.
        unsafe { &mut *self.pointer(world).expect("it was just added") }
    }
}

pub(crate) trait Stored: Any + Send + Sync {
    fn hash(&self, hasher: &mut StateHasher);
    fn value(&self) -> Value;
    fn copy(&self) -> Cell;
    /// Becomes a copy of another of its type.
    fn copy_from(&mut self, source: &dyn Stored);
    fn begin(&mut self, schedule: u64) -> Option<fn(&mut World)>;
    fn unlink(&mut self, dead: &[Entity]);
}

pub(crate) type Cell = Box<UnsafeCell<dyn Stored>>;

impl<T: Resource> Stored for T {
    fn hash(&self, hasher: &mut StateHasher) {
        self.hash_state(hasher);
    }

    fn value(&self) -> Value {
        self.to_value()
    }

    fn copy(&self) -> Cell {
        Box::new(UnsafeCell::new(self.duplicate()))
    }

    fn copy_from(&mut self, source: &dyn Stored) {
        *self = (source as &dyn Any).downcast_ref::<T>().expect("of its type").duplicate();
    }

    fn begin(&mut self, schedule: u64) -> Option<fn(&mut World)> {
        self.begin_run(schedule)
    }

    fn unlink(&mut self, dead: &[Entity]) {
        self.forget(dead);
    }
}

/// A resource type's entry in a world's [`Registry`](crate::Registry).
#[derive(Clone, Copy)]
pub struct ResourceInfo {
    reflected: TypeInfo,
    pub(crate) index: usize,
    pub(crate) role: Role,
    /// Whether it was registered, rather than only inserted.
    pub(crate) declared: bool,
    is_scratch: bool,
    build: fn(&Value, &mut dyn References) -> Result<Cell, ReflectError>,
}

impl ResourceInfo {
    fn of<T: Resource>() -> Self {
        Self {
            reflected: TypeInfo::of::<T>(),
            index: index_of::<T>(),
            role: T::role(),
            declared: false,
            is_scratch: T::is_scratch(),
            build: |value, references| {
                Ok(Box::new(UnsafeCell::new(T::from_value(value, references)?)))
            },
        }
    }

    /// Its value in a world that has it.
    pub fn value(&self, world: &World) -> Option<Value> {
        world.resources.stored(self.index).map(Stored::value)
    }

    /// Its share of the [hash](World::hash) of a world that has it and hashes it.
    pub fn hash(&self, world: &World) -> Option<u64> {
        let mut hasher = StateHasher::new();
        world.resources.hashed(self)?.hash(&mut hasher);
        Some(hasher.finish())
    }

    /// Whether it is one of the ECS's own: events, locals, a state, names or relations.
    #[doc(hidden)]
    pub fn is_bookkeeping(&self) -> bool {
        !matches!(self.role, Role::Plain)
    }

    /// As [`World::insert_resource`], with the resource built from a value.
    pub fn insert(
        &self,
        world: &mut World,
        value: &Value,
        references: &mut dyn References,
    ) -> Result<(), ReflectError> {
        let cell = (self.build)(value, references)?;
        world.resources.note(*self);
        world.resources.cells[self.index] = Some(cell);
        Ok(())
    }

    /// As [`World::remove_resource`].
    pub fn remove(&self, world: &mut World) {
        world.resources.cells.get_mut(self.index).and_then(Option::take);
    }
}

impl Deref for ResourceInfo {
    type Target = TypeInfo;

    fn deref(&self) -> &TypeInfo {
        &self.reflected
    }
}

/// A world's resources. Only `cells` is simulation state: the rest belongs to this process.
#[derive(Default)]
pub(crate) struct Resources {
    /// Each resource at its type's index.
    cells: Vec<Option<Cell>>,
    /// Likewise each type that has been inserted or registered.
    known: Vec<Option<ResourceInfo>>,
    pub thread_bound: ThreadBound,
    pub claims: Claims,
}

// SAFETY: resources are `Sync`, and only a system whose access is exclusive writes through a cell.
unsafe impl Sync for Resources {}

impl Resources {
    fn note(&mut self, info: ResourceInfo) -> &mut ResourceInfo {
        if info.index >= self.cells.len() {
            self.cells.resize_with(info.index + 1, || None);
            self.known.resize(info.index + 1, None);
        }
        self.known[info.index].get_or_insert(info)
    }

    pub fn register<T: Resource>(&mut self) {
        self.note(ResourceInfo::of::<T>()).declared = true;
    }

    pub fn insert<T: Resource>(&mut self, value: T) -> Option<T> {
        if let Some(old) = self.pointer::<T>() {
            // SAFETY: the pointer is to a live `T`, and `&mut self` excludes other borrows.
            return Some(unsafe { old.replace(value) });
        }
        let index = self.note(ResourceInfo::of::<T>()).index;
        self.cells[index] = Some(Box::new(UnsafeCell::new(value)));
        None
    }

    pub fn remove<T: Resource>(&mut self) -> Option<T> {
        let cell = self.cells.get_mut(index_of::<T>())?.take()?;
        // SAFETY: a cell at this index boxes an `UnsafeCell<T>`.
        Some(unsafe { Box::from_raw(Box::into_raw(cell).cast::<UnsafeCell<T>>()) }.into_inner())
    }

    #[inline(always)]
    pub fn pointer<T: Resource>(&self) -> Option<*mut T> {
        Some(self.cells.get(index_of::<T>())?.as_ref()?.get().cast())
    }

    /// Tells each resource that a schedule starts. Returns the steps that they ask for, by name.
    pub fn begin_run(&mut self, schedule: u64) -> impl Iterator<Item = fn(&mut World)> + use<> {
        let mut steps = Vec::new();
        for (cell, info) in self.cells.iter_mut().zip(&self.known) {
            if let Some(step) = cell.as_mut().and_then(|cell| cell.get_mut().begin(schedule)) {
                steps.push((info.map(|info| info.order()), step));
            }
        }
        steps.sort_unstable_by_key(|(order, _)| *order);
        steps.into_iter().map(|(_, step)| step)
    }

    pub fn forget(&mut self, dead: &[Entity]) {
        self.cells.iter_mut().flatten().for_each(|cell| cell.get_mut().unlink(dead));
    }

    /// Only for callers that hold a user's `&World`, which no running system can have.
    pub fn stored(&self, index: usize) -> Option<&dyn Stored> {
        // SAFETY: no system is running, so nothing is writing.
        self.cells.get(index)?.as_ref().map(|cell| unsafe { &*cell.get() })
    }

    fn hashed(&self, info: &ResourceInfo) -> Option<&dyn Stored> {
        self.stored(info.index).filter(|_| !matches!(info.role, Role::Unhashed))
    }

    /// The types that are part of the state, in order of name.
    pub fn by_name(&self) -> Vec<ResourceInfo> {
        let mut all: Vec<_> = self.known.iter().flatten().copied().collect();
        all.retain(|info| !matches!(info.shape(), Shape::Opaque));
        all.sort_by_key(|info| info.order());
        all
    }

    pub fn hash_state(&self, hasher: &mut StateHasher) {
        for info in self.by_name() {
            if let Some(resource) = self.hashed(&info) {
                hasher.text(info.name());
                resource.hash(hasher);
            }
        }
    }

    /// Takes on the resources of `source`, apart from scratch ones and those that `keeps` picks.
    pub fn copy_from(&mut self, source: &Self, keeps: impl Fn(&ResourceInfo) -> bool) {
        source.known.iter().flatten().for_each(|&info| _ = self.note(info));
        for info in self.known.iter().flatten().filter(|info| !info.is_scratch && !keeps(info)) {
            match (&mut self.cells[info.index], source.stored(info.index)) {
                (Some(cell), Some(source)) => cell.get_mut().copy_from(source),
                (cell, source) => *cell = source.map(Stored::copy),
            }
        }
    }
}
