//! What a system can ask for.

use std::ops::{Deref, DerefMut};

use super::{Access, Owner};
use crate::World;

/// Where a running system's parameters come from.
#[derive(Clone, Copy)]
pub struct Context<'w> {
    pub(crate) world: &'w World,
    /// The world that the schedule runs on. Inside a [`Source`] it is not `world`.
    pub(crate) home: &'w World,
    pub(crate) source: Option<&'w World>,
    pub(crate) system: &'w str,
}

/// A type that a system can take: [`Query`](crate::Query), [`Res`](crate::Res),
/// [`ResMut`](crate::ResMut), [`Commands`](crate::Commands), [`Source`],
/// [`Local`](super::Local), [`EventReader`](super::EventReader),
/// [`EventWriter`](super::EventWriter), [`MainThread`](super::MainThread), or a tuple of these.
///
/// # Safety
/// Only this crate implements it. `declare` must name all that `fetch` lets a system touch.
#[diagnostic::on_unimplemented(
    message = "a system cannot take `{Self}`",
    note = "use `Query<..>`, `Res<T>`, `ResMut<T>`, `Commands`, `Local<T>`, `EventReader<T>`, \
            `EventWriter<T>` or `MainThread<T>`"
)]
pub unsafe trait SystemParam {
    #[doc(hidden)]
    type State: Default + Send + 'static;
    /// The parameter with the lifetime of one run.
    type Item<'w>;

    #[doc(hidden)]
    fn declare(access: &mut Access);
    /// Finds or makes what it keeps in the world. Called only if the access `remembers`.
    #[doc(hidden)]
    fn prepare(_state: &mut Self::State, _world: &mut World, _owner: &mut Owner<'_>) {}
    /// The declared access is granted for `'w`. If it `remembers`, the state was prepared for the
    /// home world, and only other preparations have changed that world since.
    #[doc(hidden)]
    unsafe fn fetch<'w>(state: &'w mut Self::State, context: Context<'w>) -> Self::Item<'w>;
    #[doc(hidden)]
    fn apply(_state: &mut Self::State, _world: &mut World) {}
}

/// A [`SystemParam`] that changes nothing that another system can see.
///
/// # Safety
/// Only this crate implements it, for parameters that write nothing but their own system's memory.
#[diagnostic::on_unimplemented(
    message = "`{Self}` writes, but a run condition or a `Source` can only read"
)]
pub unsafe trait ReadOnlyParam: SystemParam {}

/// Reads `P` from the second world given to [`Schedule::run_beside`](super::Schedule::run_beside).
///
/// This is how view systems look at a simulation that they cannot change.
pub struct Source<'w, P: ReadOnlyParam + 'static>(P::Item<'w>);

impl<'w, P: ReadOnlyParam> Deref for Source<'w, P> {
    type Target = P::Item<'w>;

    fn deref(&self) -> &P::Item<'w> {
        &self.0
    }
}

impl<'w, P: ReadOnlyParam> DerefMut for Source<'w, P> {
    fn deref_mut(&mut self) -> &mut P::Item<'w> {
        &mut self.0
    }
}

// SAFETY: `P` only reads.
unsafe impl<P: ReadOnlyParam + 'static> ReadOnlyParam for Source<'_, P> {}

// SAFETY: it only reads a world that is borrowed shared for the whole run.
unsafe impl<P: ReadOnlyParam + 'static> SystemParam for Source<'_, P> {
    type State = P::State;
    type Item<'w> = Source<'w, P>;

    fn declare(access: &mut Access) {
        let mut in_source = Access::default();
        P::declare(&mut in_source);
        access.remembers |= in_source.remembers;
        access.untraced.append(&mut in_source.untraced);
    }

    fn prepare(state: &mut P::State, world: &mut World, owner: &mut Owner<'_>) {
        P::prepare(state, world, owner);
    }

    unsafe fn fetch<'w>(state: &'w mut P::State, context: Context<'w>) -> Source<'w, P> {
        let Some(world) = context.source else {
            panic!("the system `{}` reads a source world: use `run_beside`", context.system)
        };
        // SAFETY: `P` only reads, and nothing can write a world that is borrowed shared.
        Source(unsafe { P::fetch(state, Context { world, ..context }) })
    }
}

macro_rules! tuple_param {
    ($($name:ident $index:tt)*) => {
        #[allow(unused, clippy::unused_unit, reason = "the empty tuple")]
        // SAFETY: it declares what each element does.
        unsafe impl<$($name: SystemParam),*> SystemParam for ($($name,)*) {
            type State = ($($name::State,)*);
            type Item<'w> = ($($name::Item<'w>,)*);

            fn declare(access: &mut Access) {
                $($name::declare(access);)*
            }

            fn prepare(state: &mut Self::State, world: &mut World, owner: &mut Owner<'_>) {
                $($name::prepare(&mut state.$index, world, owner);)*
            }

            #[inline(always)]
            unsafe fn fetch<'w>(state: &'w mut Self::State, context: Context<'w>) -> Self::Item<'w> {
                // SAFETY: the caller's grant covers each element, and they were checked not to clash.
                unsafe { ($($name::fetch(&mut state.$index, context),)*) }
            }

            fn apply(state: &mut Self::State, world: &mut World) {
                $($name::apply(&mut state.$index, world);)*
            }
        }

        // SAFETY: every element only reads.
        unsafe impl<$($name: ReadOnlyParam),*> ReadOnlyParam for ($($name,)*) {}
    };
}
for_tuples!(tuple_param);
