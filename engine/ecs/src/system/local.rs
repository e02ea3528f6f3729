//! What one system remembers from run to run.
//!
//! The values live in the world, in one resource for each type, so hashes and snapshots cover them.
//! They are filed by name rather than address, so a schedule that is built again finds its own.

use std::any::TypeId;
use std::cell::UnsafeCell;
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Weak};

use super::{Access, Context, ReadOnlyParam, SystemParam};
use crate::query::Seen;
use crate::reflect::{References, ReflectError, Shape, StateHasher, Value};
use crate::resource::{Role, Slot};
use crate::{Reflect, Resource, World};

/// A system parameter that only its own system sees. It starts as `T::default()`.
///
/// Unlike a value that a closure captures, it is kept in the world and counts in [`World::hash`].
pub struct Local<'w, T>(pub(crate) &'w mut T);

impl<T> Deref for Local<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0
    }
}

impl<T> DerefMut for Local<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        self.0
    }
}

/// The system that is being prepared, and how many of its locals have been.
pub struct Owner<'a> {
    name: &'a str,
    locals: u32,
}

impl<'a> Owner<'a> {
    pub(crate) fn new(name: &'a str) -> Self {
        Self { name, locals: 0 }
    }
}

/// Every local of one type. It only grows.
#[derive(Reflect, Default)]
pub(crate) struct Locals<T>(Vec<Filed<T>>);

impl<T: Reflect + Send + Sync> Resource for Locals<T> {
    fn role() -> Role {
        if TypeId::of::<T>() == TypeId::of::<Seen>() { Role::Unhashed } else { Role::Bookkeeping }
    }
}

#[derive(Reflect)]
struct Filed<T> {
    system: String,
    number: u32,
    value: Private<T>,
}

/// A value that its system writes while others hold the list that it is in.
struct Private<T>(UnsafeCell<T>);

// SAFETY: only the system that it is filed under writes it, and no other running system reads it.
unsafe impl<T: Send + Sync> Sync for Private<T> {}

impl<T> Private<T> {
    fn read(&self) -> &T {
        // SAFETY: reflection gets here only through a user's `&World`, so no system is running.
        unsafe { &*self.0.get() }
    }
}

impl<T: Reflect> Reflect for Private<T> {
    const NAME: &'static str = T::NAME;

    fn shape() -> Shape {
        T::shape()
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        self.read().hash_state(hasher);
    }

    fn to_value(&self) -> Value {
        self.read().to_value()
    }

    fn from_value(value: &Value, references: &mut dyn References) -> Result<Self, ReflectError> {
        T::from_value(value, references).map(|value| Self(value.into()))
    }

    fn duplicate(&self) -> Self {
        Self(self.read().duplicate().into())
    }
}

/// Where a local was last found.
pub struct Bookmark<T> {
    locals: Slot<Locals<T>>,
    at: usize,
}

impl<T: Reflect + Send + Sync> Default for Bookmark<T> {
    fn default() -> Self {
        Self { locals: Slot::default(), at: 0 }
    }
}

impl<T: Reflect + Send + Sync> Bookmark<T> {
    /// # Safety
    /// It was prepared for this world, and nothing is changing the list of locals.
    #[inline]
    pub(crate) unsafe fn pointer(&self, world: &World) -> *mut T {
        let locals = self.locals.pointer(world).expect("it was prepared");
        // SAFETY: as the caller promises.
        (unsafe { &(*locals).0 })[self.at].value.0.get()
    }
}

// SAFETY: it touches only the value that is filed under its own system and number.
unsafe impl<T: Reflect + Default + Send + Sync> SystemParam for Local<'_, T> {
    type State = Bookmark<T>;
    type Item<'w> = Local<'w, T>;

    fn declare(access: &mut Access) {
        if super::access::is_bulky::<T>() {
            access.untraced.push(format!("`Local<{}>`", crate::reflect::name_of::<T>()));
        }
        access.remembers = true;
        access.types.push(|world| _ = world.register_resource::<Locals<T>>());
    }

    fn prepare(bookmark: &mut Bookmark<T>, world: &mut World, owner: &mut Owner<'_>) {
        let Locals(all) = bookmark.locals.or_default(world);
        let number = owner.locals;
        owner.locals += 1;
        let is_ours = |filed: &Filed<T>| filed.number == number && filed.system == owner.name;
        if !all.get(bookmark.at).is_some_and(is_ours) {
            bookmark.at = all.iter().position(is_ours).unwrap_or_else(|| {
                let value = Private(T::default().into());
                all.push(Filed { system: owner.name.into(), number, value });
                all.len() - 1
            });
        }
    }

    #[inline]
    unsafe fn fetch<'w>(bookmark: &'w mut Bookmark<T>, context: Context<'w>) -> Local<'w, T> {
        // SAFETY: the list changes only between waves. `prepare` just matched the bookmark to a
        // name and number that no other parameter in the schedule has.
        Local(unsafe { &mut *bookmark.pointer(context.home) })
    }
}

// SAFETY: it writes only its own system's memory, in the home world.
unsafe impl<T: Reflect + Default + Send + Sync> ReadOnlyParam for Local<'_, T> {}

/// Lives as long as a schedule that keeps something in the worlds that it runs on.
#[derive(Default)]
pub(super) struct Claim(Arc<()>);

/// The schedule names in use on a world. Two schedules of one name would mix up their locals.
#[derive(Default)]
pub(crate) struct Claims(Vec<(String, Weak<()>)>);

impl Claims {
    pub(super) fn stake(&mut self, name: &str, claim: &Claim) {
        if self.0.iter().any(|(_, held)| held.as_ptr() == Arc::as_ptr(&claim.0)) {
            return;
        }
        self.0.retain(|(_, held)| held.strong_count() > 0);
        assert!(
            self.0.iter().all(|(taken, _)| taken != name),
            "two schedules named {name:?} keep locals or events in one world: make one with \
             `Schedule::named`, or drop the old one first"
        );
        self.0.push((name.into(), Arc::downgrade(&claim.0)));
    }
}
