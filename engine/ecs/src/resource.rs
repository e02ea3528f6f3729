//! Values of which a world has at most one, such as the clock or the score.

use std::any::{Any, type_name};
use std::cell::UnsafeCell;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use linefill_base::StateHasher;

use crate::World;
use crate::reflect::Reflect;
use crate::system::{Access, Claims, Context, ReadOnlyParam, SystemParam, ThreadBound, short_name};
use crate::type_index::{IndexCache, TypeIndex};

/// Data that belongs to the world rather than an entity. Derive it: see [`macro@crate::Resource`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a resource",
    note = "add `#[derive(Resource)]` to `{Self}`"
)]
pub trait Resource: Reflect + Send + Sync {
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

static RESOURCES: TypeIndex = TypeIndex::new();

#[inline(always)]
pub(crate) fn index_of<T: Resource>() -> usize {
    RESOURCES.of(T::resource_index())
}

/// A name for messages, which tells `State<Screen>` from `State<Weather>`.
pub(crate) fn name_of<T: Reflect>() -> String {
    if type_name::<T>().contains('<') { short_name(type_name::<T>()) } else { T::NAME.into() }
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

trait Stored: Any + Send + Sync {
    fn names(&self) -> (&'static str, &'static str);
    fn hash(&self, hasher: &mut StateHasher);
    fn begin(&mut self, schedule: u64) -> Option<fn(&mut World)>;
}

impl<T: Resource> Stored for T {
    fn names(&self) -> (&'static str, &'static str) {
        (T::NAME, type_name::<T>())
    }

    fn hash(&self, hasher: &mut StateHasher) {
        self.hash_state(hasher);
    }

    fn begin(&mut self, schedule: u64) -> Option<fn(&mut World)> {
        self.begin_run(schedule)
    }
}

/// A world's resources. Only `cells` is simulation state: the rest belongs to this process.
#[derive(Default)]
pub(crate) struct Resources {
    /// Each resource at its type's index.
    cells: Vec<Option<Box<UnsafeCell<dyn Stored>>>>,
    pub thread_bound: ThreadBound,
    pub claims: Claims,
}

// SAFETY: resources are `Sync`, and only a system whose access is exclusive writes through a cell.
unsafe impl Sync for Resources {}

impl Resources {
    pub fn insert<T: Resource>(&mut self, value: T) -> Option<T> {
        if let Some(old) = self.pointer::<T>() {
            // SAFETY: the pointer is to a live `T`, and `&mut self` excludes other borrows.
            return Some(unsafe { old.replace(value) });
        }
        let index = index_of::<T>();
        if index >= self.cells.len() {
            self.cells.resize_with(index + 1, || None);
        }
        self.cells[index] = Some(Box::new(UnsafeCell::new(value)));
        None
    }

    pub fn remove<T: Resource>(&mut self) -> Option<T> {
        let cell = self.cells.get_mut(index_of::<T>())?.take()?;
        // SAFETY: `insert` boxed an `UnsafeCell<T>` at this index.
        Some(unsafe { Box::from_raw(Box::into_raw(cell).cast::<UnsafeCell<T>>()) }.into_inner())
    }

    #[inline(always)]
    pub fn pointer<T: Resource>(&self) -> Option<*mut T> {
        Some(self.cells.get(index_of::<T>())?.as_ref()?.get().cast())
    }

    /// Tells each resource that a schedule starts. Returns the steps that they ask for, by name.
    pub fn begin_run(&mut self, schedule: u64) -> impl Iterator<Item = fn(&mut World)> + use<> {
        let mut steps = Vec::new();
        for resource in self.cells.iter_mut().flatten().map(|cell| cell.get_mut()) {
            if let Some(step) = resource.begin(schedule) {
                steps.push((resource.names(), step));
            }
        }
        steps.sort_unstable_by_key(|(names, _)| *names);
        steps.into_iter().map(|(_, step)| step)
    }

    /// Only for callers that hold a user's `&World`, which no running system can have.
    fn by_name(&self) -> Vec<&dyn Stored> {
        // SAFETY: no system is running, so nothing is writing.
        let mut all: Vec<_> =
            self.cells.iter().flatten().map(|cell| unsafe { &*cell.get() }).collect();
        all.sort_by_key(|resource| resource.names());
        all
    }

    pub fn hash_state(&self, hasher: &mut StateHasher) {
        for resource in self.by_name() {
            hasher.text(resource.names().0);
            resource.hash(hasher);
        }
    }
}

/// A system parameter that reads a resource. Use `Option<Res<T>>` if it may be absent.
pub struct Res<'w, T: Resource>(&'w T);

/// A system parameter that writes a resource. Use `Option<ResMut<T>>` if it may be absent.
pub struct ResMut<'w, T: Resource>(&'w mut T);

impl<T: Resource> DerefMut for ResMut<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        self.0
    }
}

macro_rules! resource_param {
    ($param:ident, $writes:literal, $($borrow:tt)*) => {
        impl<T: Resource> Deref for $param<'_, T> {
            type Target = T;

            #[inline(always)]
            fn deref(&self) -> &T {
                self.0
            }
        }

        // SAFETY: it declares the one resource that it borrows, and how.
        unsafe impl<T: Resource> SystemParam for Option<$param<'_, T>> {
            type State = Slot<T>;
            type Item<'w> = Option<$param<'w, T>>;

            fn declare(access: &mut Access) {
                access.resource::<T, T>(stringify!($param), $writes);
            }

            #[inline(always)]
            unsafe fn fetch<'w>(slot: &'w mut Slot<T>, context: Context<'w>) -> Self::Item<'w> {
                // SAFETY: the caller grants the declared access for `'w`.
                Some($param(unsafe { $($borrow)* *slot.pointer(context.world)? }))
            }
        }

        // SAFETY: as its optional form.
        unsafe impl<T: Resource> SystemParam for $param<'_, T> {
            type State = Slot<T>;
            type Item<'w> = $param<'w, T>;

            fn declare(access: &mut Access) {
                Option::<Self>::declare(access);
            }

            #[inline(always)]
            unsafe fn fetch<'w>(state: &'w mut Slot<T>, context: Context<'w>) -> Self::Item<'w> {
                // SAFETY: the access is the same.
                let resource = unsafe { Option::<Self>::fetch(state, context) };
                resource.unwrap_or_else(|| missing(context.system, name_of::<T>))
            }
        }
    };
}
resource_param!(Res, false, &);
resource_param!(ResMut, true, &mut);

// SAFETY: it only reads.
unsafe impl<T: Resource> ReadOnlyParam for Res<'_, T> {}
// SAFETY: it only reads.
unsafe impl<T: Resource> ReadOnlyParam for Option<Res<'_, T>> {}

#[cold]
fn missing(system: &str, name: fn() -> String) -> ! {
    let resource = name();
    panic!(
        "the system `{system}` needs the resource `{resource}`: insert it before the system runs"
    )
}
