//! Resources that are not `Send`, such as a window or a script interpreter.
//!
//! A world can move between threads, so each of these remembers the thread that inserted it, and
//! every use checks that it is on that thread. They are no part of the simulation's state.

use std::any::{Any, TypeId, type_name};
use std::cell::UnsafeCell;
use std::mem::ManuallyDrop;
use std::ops::{Deref, DerefMut};
use std::thread::{self, ThreadId};

use super::{Access, Context, SystemParam, short_name};
use crate::World;

struct Bound {
    /// An `UnsafeCell` of the resource. It is taken only as the `Bound` ends.
    value: ManuallyDrop<Box<dyn Any>>,
    name: &'static str,
    thread: ThreadId,
}

// SAFETY: the value is reached, returned or dropped only on the thread that it came from.
unsafe impl Send for Bound {}
// SAFETY: the same.
unsafe impl Sync for Bound {}

impl Bound {
    fn is_home(&self) -> bool {
        self.thread == thread::current().id()
    }
}

impl Drop for Bound {
    fn drop(&mut self) {
        if self.is_home() {
            // SAFETY: this is its thread, and nothing uses it afterwards.
            unsafe { ManuallyDrop::drop(&mut self.value) };
        } else if !thread::panicking() {
            panic!(
                "a world was dropped away from the thread of its main-thread resource `{}`, which \
                 has leaked: remove the resource before the world moves",
                short_name(self.name)
            );
        }
    }
}

/// A world's main-thread resources. Unlike a hash map, a vector frees the rest if one's drop panics.
#[derive(Default)]
pub(crate) struct ThreadBound(Vec<(TypeId, Bound)>);

impl ThreadBound {
    fn position<T: 'static>(&self) -> Option<usize> {
        self.0.iter().position(|(id, _)| *id == TypeId::of::<T>())
    }

    /// Panics on any thread but the resource's own.
    #[track_caller]
    fn pointer<T: 'static>(&self, system: Option<&str>) -> Option<*mut T> {
        let (_, bound) = &self.0[self.position::<T>()?];
        if !bound.is_home() {
            let user = system.map_or("it was used".into(), |name| format!("`{name}` was run"));
            panic!(
                "the main-thread resource `{}` belongs to the thread that inserted it, but {user} \
                 on another: stay on that thread, outside any `ThreadPool::install`",
                short_name(bound.name)
            );
        }
        Some(bound.value.downcast_ref::<UnsafeCell<T>>().expect("keyed by its type").get())
    }
}

impl World {
    /// Adds a resource that need not be `Send` or reflected, and returns the one that it replaces.
    ///
    /// It belongs to the calling thread. Using, replacing or removing it on another panics, and so
    /// does dropping the world there.
    #[track_caller]
    pub fn insert_main_thread<T: 'static>(&mut self, resource: T) -> Option<T> {
        let old = self.remove_main_thread();
        let value: Box<dyn Any> = Box::new(UnsafeCell::new(resource));
        let (name, thread) = (type_name::<T>(), thread::current().id());
        let bound = Bound { value: ManuallyDrop::new(value), name, thread };
        self.resources.thread_bound.0.push((TypeId::of::<T>(), bound));
        old
    }

    /// Takes a main-thread resource out of the world. Panics on any thread but its own.
    #[track_caller]
    pub fn remove_main_thread<T: 'static>(&mut self) -> Option<T> {
        let all = &mut self.resources.thread_bound;
        all.pointer::<T>(None)?;
        let mut bound = ManuallyDrop::new(all.0.remove(all.position::<T>()?).1);
        // SAFETY: `pointer` checked the thread, and `bound` is never dropped or used again.
        let value = unsafe { ManuallyDrop::take(&mut bound.value) };
        Some(value.downcast::<UnsafeCell<T>>().expect("keyed by its type").into_inner())
    }

    /// A main-thread resource, if the world has it. Panics on any thread but its own.
    #[track_caller]
    pub fn main_thread<T: 'static>(&mut self) -> Option<&mut T> {
        // SAFETY: `pointer` checked the thread, and `&mut self` excludes every other borrow.
        self.resources.thread_bound.pointer(None).map(|resource| unsafe { &mut *resource })
    }
}

/// A system parameter that writes a resource added by [`World::insert_main_thread`].
///
/// Its system runs on the thread that runs the schedule, and panics unless that thread inserted the
/// resource. Use `Option<MainThread<T>>` if it may be absent.
pub struct MainThread<'w, T>(&'w mut T);

impl<T> Deref for MainThread<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0
    }
}

impl<T> DerefMut for MainThread<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        self.0
    }
}

// SAFETY: it declares that it writes the one resource that it borrows.
unsafe impl<T: 'static> SystemParam for Option<MainThread<'_, T>> {
    type State = ();
    type Item<'w> = Option<MainThread<'w, T>>;

    fn declare(access: &mut Access) {
        access.main_thread::<T>();
    }

    unsafe fn fetch<'w>(_: &'w mut (), context: Context<'w>) -> Self::Item<'w> {
        let resource = context.world.resources.thread_bound.pointer(Some(context.system))?;
        // SAFETY: `pointer` checked the thread, and the caller grants the declared access for `'w`.
        Some(MainThread(unsafe { &mut *resource }))
    }
}

// SAFETY: as its optional form.
unsafe impl<T: 'static> SystemParam for MainThread<'_, T> {
    type State = ();
    type Item<'w> = MainThread<'w, T>;

    fn declare(access: &mut Access) {
        access.main_thread::<T>();
    }

    unsafe fn fetch<'w>(state: &'w mut (), context: Context<'w>) -> MainThread<'w, T> {
        // SAFETY: the access is the same.
        unsafe { Option::<Self>::fetch(state, context) }.unwrap_or_else(|| {
            panic!(
                "the system `{}` needs the main-thread resource `{}`: add it with \
                 `insert_main_thread`",
                context.system,
                short_name(type_name::<T>())
            )
        })
    }
}
