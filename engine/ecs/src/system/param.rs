//! What a system can ask for.

use std::ops::Deref;

use super::Access;
use crate::World;

/// Where a running system's parameters come from.
#[derive(Clone, Copy)]
pub struct Context<'w> {
    pub(crate) world: &'w World,
    pub(crate) source: Option<&'w World>,
    pub(crate) system: &'w str,
}

/// A type that a system can take: [`Query`](crate::Query), [`Res`](crate::Res),
/// [`ResMut`](crate::ResMut), [`Commands`](crate::Commands), [`Source`], or a tuple of these.
///
/// # Safety
/// Only this crate implements it. `declare` must name all that `fetch` lets a system touch.
#[diagnostic::on_unimplemented(
    message = "a system cannot take `{Self}`",
    note = "use `Query<..>`, `Res<T>`, `ResMut<T>` or `Commands`"
)]
pub unsafe trait SystemParam {
    #[doc(hidden)]
    type State: Default + Send + 'static;
    /// The parameter with the lifetime of one run.
    type Item<'w>;

    #[doc(hidden)]
    fn declare(access: &mut Access);
    /// The declared access is granted for `'w`.
    #[doc(hidden)]
    unsafe fn fetch<'w>(state: &'w mut Self::State, context: Context<'w>) -> Self::Item<'w>;
    #[doc(hidden)]
    fn apply(_state: &mut Self::State, _world: &mut World) {}
}

/// A [`SystemParam`] that changes nothing.
///
/// # Safety
/// Only this crate implements it, for parameters that write nothing.
#[diagnostic::on_unimplemented(message = "`{Self}` writes, but the source world can only be read")]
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

// SAFETY: it only reads a world that is borrowed shared for the whole run.
unsafe impl<P: ReadOnlyParam + 'static> SystemParam for Source<'_, P> {
    type State = P::State;
    type Item<'w> = Source<'w, P>;

    fn declare(_: &mut Access) {}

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
