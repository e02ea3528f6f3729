//! Values of which a world has at most one, such as the clock or the score.

use std::any::{Any, type_name};
use std::cell::UnsafeCell;
use std::ops::{Deref, DerefMut};

use linefill_base::StateHasher;

use crate::reflect::Reflect;
use crate::system::{Access, Context, ReadOnlyParam, SystemParam};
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
}

static RESOURCES: TypeIndex = TypeIndex::new();

#[inline(always)]
pub(crate) fn index_of<T: Resource>() -> usize {
    RESOURCES.of(T::resource_index())
}

trait Stored: Any + Send + Sync {
    fn names(&self) -> (&'static str, &'static str);
    fn hash(&self, hasher: &mut StateHasher);
}

impl<T: Resource> Stored for T {
    fn names(&self) -> (&'static str, &'static str) {
        (T::NAME, type_name::<T>())
    }

    fn hash(&self, hasher: &mut StateHasher) {
        self.hash_state(hasher);
    }
}

/// A world's resources, each at its type's index.
#[derive(Default)]
pub(crate) struct Resources(Vec<Option<Box<UnsafeCell<dyn Stored>>>>);

// SAFETY: resources are `Sync`, and only a system whose access is exclusive writes through a cell.
unsafe impl Sync for Resources {}

impl Resources {
    pub fn insert<T: Resource>(&mut self, value: T) -> Option<T> {
        if let Some(old) = self.pointer::<T>() {
            // SAFETY: the pointer is to a live `T`, and `&mut self` excludes other borrows.
            return Some(unsafe { old.replace(value) });
        }
        let index = index_of::<T>();
        if index >= self.0.len() {
            self.0.resize_with(index + 1, || None);
        }
        self.0[index] = Some(Box::new(UnsafeCell::new(value)));
        None
    }

    pub fn remove<T: Resource>(&mut self) -> Option<T> {
        let cell = self.0.get_mut(index_of::<T>())?.take()?;
        // SAFETY: `insert` boxed an `UnsafeCell<T>` at this index.
        Some(unsafe { Box::from_raw(Box::into_raw(cell).cast::<UnsafeCell<T>>()) }.into_inner())
    }

    #[inline(always)]
    pub fn pointer<T: Resource>(&self) -> Option<*mut T> {
        Some(self.0.get(index_of::<T>())?.as_ref()?.get().cast())
    }

    /// Only for callers that hold a user's `&World`, which no running system can have.
    fn by_name(&self) -> Vec<&dyn Stored> {
        // SAFETY: no system is running, so nothing is writing.
        let mut all: Vec<_> = self.0.iter().flatten().map(|cell| unsafe { &*cell.get() }).collect();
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
            type State = ();
            type Item<'w> = Option<$param<'w, T>>;

            fn declare(access: &mut Access) {
                access.resource::<T>($writes);
            }

            #[inline(always)]
            unsafe fn fetch<'w>(_: &'w mut (), context: Context<'w>) -> Self::Item<'w> {
                // SAFETY: the caller grants the declared access for `'w`.
                Some($param(unsafe { $($borrow)* *context.world.resources.pointer::<T>()? }))
            }
        }

        // SAFETY: as its optional form.
        unsafe impl<T: Resource> SystemParam for $param<'_, T> {
            type State = ();
            type Item<'w> = $param<'w, T>;

            fn declare(access: &mut Access) {
                Option::<Self>::declare(access);
            }

            #[inline(always)]
            unsafe fn fetch<'w>(state: &'w mut (), context: Context<'w>) -> Self::Item<'w> {
                // SAFETY: the access is the same.
                let resource = unsafe { Option::<Self>::fetch(state, context) };
                resource.unwrap_or_else(|| missing(context.system, T::NAME))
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
fn missing(system: &str, resource: &str) -> ! {
    panic!(
        "the system `{system}` needs the resource `{resource}`: insert it before the system runs"
    )
}
