//! Conditions that narrow a query without fetching anything.

use std::marker::PhantomData;

use crate::Component;
use crate::storage::Table;
use crate::system::QueryAccess;

/// [`With`], [`Without`], or a tuple of up to twelve filters that must all pass.
///
/// # Safety
/// Only this crate implements it. What `declare` claims must hold of every table that matches.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a query filter",
    note = "use `With<T>`, `Without<T>` or a tuple of filters",
    note = "to fetch several components, put them in one tuple: `Query<(&A, &B)>`"
)]
pub unsafe trait QueryFilter: 'static {
    #[doc(hidden)]
    fn declare(access: &mut QueryAccess);
    #[doc(hidden)]
    fn matches(table: &Table) -> bool;
}

/// Keeps the entities that have `T`.
pub struct With<T>(PhantomData<T>);

/// Keeps the entities that lack `T`.
pub struct Without<T>(PhantomData<T>);

// SAFETY: only tables with `T` match.
unsafe impl<T: Component> QueryFilter for With<T> {
    fn declare(access: &mut QueryAccess) {
        access.require::<T>();
    }

    fn matches(table: &Table) -> bool {
        table.base::<T>().is_some()
    }
}

// SAFETY: only tables without `T` match.
unsafe impl<T: Component> QueryFilter for Without<T> {
    fn declare(access: &mut QueryAccess) {
        access.exclude::<T>();
    }

    fn matches(table: &Table) -> bool {
        table.base::<T>().is_none()
    }
}

macro_rules! tuple_filter {
    ($($name:ident $index:tt)*) => {
        #[allow(unused, reason = "the empty tuple")]
        // SAFETY: a matching table passes every element, so each one's claims hold.
        unsafe impl<$($name: QueryFilter),*> QueryFilter for ($($name,)*) {
            fn declare(access: &mut QueryAccess) {
                $($name::declare(access);)*
            }

            fn matches(table: &Table) -> bool {
                true $(&& $name::matches(table))*
            }
        }
    };
}
for_tuples!(tuple_filter);
