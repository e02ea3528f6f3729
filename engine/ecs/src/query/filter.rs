//! Conditions that narrow a query without fetching anything.

use std::marker::PhantomData;

use crate::Component;
use crate::component::index_of;
use crate::storage::{Storage, Table};
use crate::system::QueryAccess;

/// [`With`], [`Without`], [`Added`], [`Changed`], [`Or`], or a tuple of up to twelve filters that
/// must all pass.
///
/// # Safety
/// Only this crate implements it. What `declare` claims must hold of every table that matches.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a query filter",
    note = "use `With<T>`, `Without<T>`, `Added<T>`, `Changed<T>`, `Or<(..)>` or a tuple of filters",
    note = "to fetch several components, put them in one tuple: `Query<(&A, &B)>`"
)]
pub unsafe trait QueryFilter: 'static {
    /// Whether it can pass some rows of a table and not others.
    #[doc(hidden)]
    const BY_ROW: bool = false;

    #[doc(hidden)]
    fn declare(access: &mut QueryAccess);
    #[doc(hidden)]
    fn matches(table: &Table) -> bool;
    /// For each group of 64 rows of a table that matches, a bit for each row that passes.
    #[doc(hidden)]
    #[inline(always)]
    fn rows(_table: &Table, _since: u64) -> impl Fn(usize) -> u64 {
        |_| u64::MAX
    }
}

/// Keeps the entities that have `T`.
pub struct With<T>(PhantomData<T>);

/// Keeps the entities that lack `T`.
pub struct Without<T>(PhantomData<T>);

/// Keeps the entities that have gained `T` since this query last ran. `T` must be
/// `#[component(tracked)]`.
pub struct Added<T>(PhantomData<T>);

/// Keeps the entities that have gained `T`, or had it written by anything else, since this query
/// last ran. `T` must be `#[component(tracked)]`.
pub struct Changed<T>(PhantomData<T>);

/// Keeps the entities that pass any filter of a tuple.
pub struct Or<Filters>(PhantomData<Filters>);

// SAFETY: only tables with `T` match.
unsafe impl<T: Component> QueryFilter for With<T> {
    fn declare(access: &mut QueryAccess) {
        access.require::<T>();
    }

    #[inline(always)]
    fn matches(table: &Table) -> bool {
        table.base::<T>().is_some()
    }
}

// SAFETY: only tables without `T` match.
unsafe impl<T: Component> QueryFilter for Without<T> {
    fn declare(access: &mut QueryAccess) {
        access.exclude::<T>();
    }

    #[inline(always)]
    fn matches(table: &Table) -> bool {
        table.base::<T>().is_none()
    }
}

macro_rules! stamp_filter {
    ($filter:ident, $added:literal) => {
        // SAFETY: only tables with `T` match.
        unsafe impl<T: Component> QueryFilter for $filter<T> {
            const BY_ROW: bool = true;

            fn declare(access: &mut QueryAccess) {
                let (filter, name) = (stringify!($filter), T::NAME);
                assert!(
                    T::Storage::TRACKED,
                    "`{filter}<{name}>` needs `#[component(tracked)]` on `{name}`"
                );
                access.observe::<T>();
                access.require::<T>();
            }

            #[inline(always)]
            fn matches(table: &Table) -> bool {
                With::<T>::matches(table)
            }

            #[inline(always)]
            fn rows(table: &Table, since: u64) -> impl Fn(usize) -> u64 {
                table
                    .marks
                    .stamps(index_of::<T>())
                    .expect("a tracked column has stamps")
                    .after(since, $added)
            }
        }
    };
}
stamp_filter!(Added, true);
stamp_filter!(Changed, false);

macro_rules! tuple_filter {
    ($($name:ident $index:tt)*) => {
        #[allow(unused, clippy::let_unit_value, reason = "the empty tuple")]
        // SAFETY: a matching table passes every element, so each one's claims hold.
        unsafe impl<$($name: QueryFilter),*> QueryFilter for ($($name,)*) {
            const BY_ROW: bool = false $(|| $name::BY_ROW)*;

            fn declare(access: &mut QueryAccess) {
                $($name::declare(access);)*
            }

            #[inline(always)]
            fn matches(table: &Table) -> bool {
                true $(&& $name::matches(table))*
            }

            #[inline(always)]
            fn rows(table: &Table, since: u64) -> impl Fn(usize) -> u64 {
                let each = ($($name::rows(table, since),)*);
                move |group| u64::MAX $(& each.$index(group))*
            }
        }

        #[allow(unused, clippy::let_unit_value, reason = "the empty tuple")]
        // SAFETY: it claims nothing about the tables that match.
        unsafe impl<$($name: QueryFilter),*> QueryFilter for Or<($($name,)*)> {
            const BY_ROW: bool = <($($name,)*)>::BY_ROW;

            fn declare(access: &mut QueryAccess) {
                access.optionally(<($($name,)*)>::declare);
            }

            #[inline(always)]
            fn matches(table: &Table) -> bool {
                false $(|| $name::matches(table))*
            }

            #[inline(always)]
            fn rows(table: &Table, since: u64) -> impl Fn(usize) -> u64 {
                let each = ($($name::matches(table).then(|| $name::rows(table, since)),)*);
                move |group| 0 $(| each.$index.as_ref().map_or(0, |rows| rows(group)))*
            }
        }
    };
}
for_tuples!(tuple_filter);
