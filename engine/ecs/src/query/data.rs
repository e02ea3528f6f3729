//! What a query can ask for, and how each kind is fetched from a table.

use std::ops::Range;
use std::ptr::NonNull;

use linefill_base::lanes::LANES;
use linefill_base::probe::{Kind, Reach};
use linefill_base::stream;

use super::traced;
use crate::component::index_of;
use crate::entity::Slot;
use crate::storage::{Mut, Ref, Storage, Table};
use crate::system::QueryAccess;
use crate::{Component, Entity};

/// `&T`, `&mut T`, [`Entity`], an `Option` of one, or a tuple of up to twelve of these.
///
/// # Safety
/// Only this crate implements it. `declare` must name all that the other methods touch.
#[diagnostic::on_unimplemented(
    message = "a query cannot ask for `{Self}`",
    note = "ask for `&T` or `&mut T` of a component, `Entity`, an `Option` of one, or a tuple",
    note = "filters such as `With<T>` go in the query's second parameter"
)]
pub unsafe trait QueryData {
    /// What one entity gives.
    type Item<'a>;
    /// What a run of rows gives.
    type Slice<'a>;
    #[doc(hidden)]
    type Columns: Copy;
    /// Whether it writes a tracked component.
    #[doc(hidden)]
    const STAMPS: bool = false;

    #[doc(hidden)]
    fn declare(access: &mut QueryAccess);
    /// `None` if the table does not match. Writes are stamped `now`.
    #[doc(hidden)]
    fn columns(table: &Table, slots: &[Slot], now: u64) -> Option<Self::Columns>;
    /// Adds the memory that some rows take.
    #[doc(hidden)]
    fn reaches(columns: Self::Columns, rows: Range<usize>, out: &mut Vec<Reach>);

    /// Starts loading a row.
    #[doc(hidden)]
    #[inline(always)]
    fn prefetch(_columns: Self::Columns, _row: usize) {}
    /// The columns are current, the row is live, and the declared access to it is granted for `'a`.
    #[doc(hidden)]
    unsafe fn item<'a>(columns: Self::Columns, row: usize) -> Self::Item<'a>;
    /// As `item`, for each of the rows.
    #[doc(hidden)]
    unsafe fn slice<'a>(columns: Self::Columns, rows: Range<usize>) -> Self::Slice<'a>;
}

/// [`QueryData`] with no `&mut` in it.
///
/// # Safety
/// Only this crate implements it, for data that writes nothing.
#[diagnostic::on_unimplemented(
    message = "`{Self}` writes, so it needs exclusive access",
    note = "use `iter_mut`, `get_mut` or `&mut query`"
)]
pub unsafe trait ReadOnlyData: QueryData {}

// SAFETY: it declares the one column that it reads.
unsafe impl<T: Component> QueryData for &T {
    type Item<'a> = Ref<'a, T>;
    type Slice<'a> = <T::Storage as Storage<T>>::Slice<'a>;
    type Columns = NonNull<u8>;

    fn declare(access: &mut QueryAccess) {
        access.component::<T>(false);
        access.require::<T>();
    }

    #[inline(always)]
    fn columns(table: &Table, _: &[Slot], _: u64) -> Option<NonNull<u8>> {
        NonNull::new(table.base::<T>()?)
    }

    fn reaches(column: Self::Columns, rows: Range<usize>, out: &mut Vec<Reach>) {
        traced::column::<T>(Kind::Read, column.as_ptr(), rows, out);
    }

    #[inline(always)]
    fn prefetch(column: NonNull<u8>, row: usize) {
        let rows = if T::Storage::IN_LANES { LANES } else { 1 };
        // SAFETY: an empty slice may start at any address that is not null.
        let start: &[u8] = unsafe { std::slice::from_raw_parts(column.as_ptr(), 0) };
        for offset in (0..rows * T::Storage::ROW_BYTES).step_by(64).take(4) {
            stream::prefetch(start, row / rows * rows * T::Storage::ROW_BYTES + offset);
        }
    }

    #[inline(always)]
    unsafe fn item<'a>(column: NonNull<u8>, row: usize) -> Self::Item<'a> {
        // SAFETY: the caller's promise is the one that the storage needs.
        unsafe { T::Storage::get(column.as_ptr(), row) }
    }

    #[inline(always)]
    unsafe fn slice<'a>(column: NonNull<u8>, rows: Range<usize>) -> Self::Slice<'a> {
        // SAFETY: the caller's promise is the one that the storage needs.
        unsafe { T::Storage::slice(column.as_ptr(), rows) }
    }
}

// SAFETY: it declares the one column that it writes.
unsafe impl<T: Component> QueryData for &mut T {
    type Item<'a> = Mut<'a, T>;
    type Slice<'a> = <T::Storage as Storage<T>>::SliceMut<'a>;
    type Columns = (NonNull<u8>, <T::Storage as Storage<T>>::Pen);
    const STAMPS: bool = T::Storage::TRACKED;

    fn declare(access: &mut QueryAccess) {
        access.component::<T>(true);
        access.require::<T>();
    }

    #[inline(always)]
    fn columns(table: &Table, slots: &[Slot], now: u64) -> Option<Self::Columns> {
        Some((<&T>::columns(table, slots, now)?, T::Storage::pen(table, index_of::<T>(), now)))
    }

    fn reaches((column, _): Self::Columns, rows: Range<usize>, out: &mut Vec<Reach>) {
        traced::column::<T>(Kind::Update, column.as_ptr(), rows, out);
    }

    #[inline(always)]
    fn prefetch((column, _): Self::Columns, row: usize) {
        <&T>::prefetch(column, row);
    }

    #[inline(always)]
    unsafe fn item<'a>((column, pen): Self::Columns, row: usize) -> Self::Item<'a> {
        // SAFETY: the caller's promise is the one that the storage needs.
        unsafe { T::Storage::get_mut(column.as_ptr(), pen, row) }
    }

    #[inline(always)]
    unsafe fn slice<'a>((column, pen): Self::Columns, rows: Range<usize>) -> Self::Slice<'a> {
        // SAFETY: the caller's promise is the one that the storage needs.
        unsafe {
            T::Storage::touch(pen, rows.clone());
            T::Storage::slice_mut(column.as_ptr(), rows)
        }
    }
}

// SAFETY: it only reads.
unsafe impl<T: Component> ReadOnlyData for &T {}

/// The ids of a run of rows.
#[derive(Clone, Copy)]
pub struct EntitySlice<'a> {
    indices: &'a [u32],
    slots: &'a [Slot],
}

impl<'a> EntitySlice<'a> {
    /// Each row's [`Entity::index`].
    pub fn indices(&self) -> &'a [u32] {
        self.indices
    }

    /// One row's id. Panics if there is no such row.
    #[inline]
    pub fn get(&self, row: usize) -> Entity {
        let index = self.indices[row];
        self.slots[index as usize].entity(index)
    }
}

// SAFETY: ids change only through `&mut World`, so reading them needs no declaration.
unsafe impl QueryData for Entity {
    type Item<'a> = Entity;
    type Slice<'a> = EntitySlice<'a>;
    type Columns = (*const u32, NonNull<[Slot]>);

    fn declare(_: &mut QueryAccess) {}

    fn reaches((indices, _): Self::Columns, rows: Range<usize>, out: &mut Vec<Reach>) {
        out.push(Reach::raw(Kind::Read, indices.cast(), size_of::<u32>(), rows.end).items(rows));
    }

    #[inline(always)]
    fn columns(table: &Table, slots: &[Slot], _: u64) -> Option<Self::Columns> {
        Some((table.entities.as_ptr(), slots.into()))
    }

    #[inline(always)]
    unsafe fn item<'a>((indices, slots): Self::Columns, row: usize) -> Self::Item<'a> {
        // SAFETY: the row is live, so its index is that of a slot. With no bounds check, the
        // compiler drops both loads for rows whose id is not used.
        unsafe {
            let index = *indices.add(row);
            slots.cast::<Slot>().add(index as usize).as_ref().entity(index)
        }
    }

    #[inline(always)]
    unsafe fn slice<'a>((indices, slots): Self::Columns, rows: Range<usize>) -> EntitySlice<'a> {
        // SAFETY: the rows are live, and both vectors are unchanged since `columns`.
        unsafe {
            let indices = std::slice::from_raw_parts(indices.add(rows.start), rows.len());
            EntitySlice { indices, slots: slots.as_ref() }
        }
    }
}

// SAFETY: it only reads.
unsafe impl ReadOnlyData for Entity {}

// SAFETY: it declares what `Q` touches, without the claim that every matching table has it.
unsafe impl<Q: QueryData> QueryData for Option<Q> {
    type Item<'a> = Option<Q::Item<'a>>;
    type Slice<'a> = Option<Q::Slice<'a>>;
    type Columns = Option<Q::Columns>;
    const STAMPS: bool = Q::STAMPS;

    fn declare(access: &mut QueryAccess) {
        access.optionally(Q::declare);
    }

    fn reaches(columns: Self::Columns, rows: Range<usize>, out: &mut Vec<Reach>) {
        columns.into_iter().for_each(|columns| Q::reaches(columns, rows.clone(), out));
    }

    #[inline(always)]
    fn columns(table: &Table, slots: &[Slot], now: u64) -> Option<Self::Columns> {
        Some(Q::columns(table, slots, now))
    }

    #[inline(always)]
    unsafe fn item<'a>(columns: Self::Columns, row: usize) -> Self::Item<'a> {
        // SAFETY: the caller's promise covers `Q`.
        Some(unsafe { Q::item(columns?, row) })
    }

    #[inline(always)]
    unsafe fn slice<'a>(columns: Self::Columns, rows: Range<usize>) -> Self::Slice<'a> {
        // SAFETY: the caller's promise covers `Q`.
        Some(unsafe { Q::slice(columns?, rows) })
    }
}

// SAFETY: `Q` only reads.
unsafe impl<Q: ReadOnlyData> ReadOnlyData for Option<Q> {}

macro_rules! tuple_data {
    ($($name:ident $index:tt)*) => {
        #[allow(unused, clippy::unused_unit, reason = "the empty tuple")]
        // SAFETY: it declares what each element does.
        unsafe impl<$($name: QueryData),*> QueryData for ($($name,)*) {
            type Item<'a> = ($($name::Item<'a>,)*);
            type Slice<'a> = ($($name::Slice<'a>,)*);
            type Columns = ($($name::Columns,)*);
            const STAMPS: bool = false $(|| $name::STAMPS)*;

            #[inline(always)]
            fn prefetch(columns: Self::Columns, row: usize) {
                $($name::prefetch(columns.$index, row);)*
            }

            fn declare(access: &mut QueryAccess) {
                $($name::declare(access);)*
            }

            fn reaches(columns: Self::Columns, rows: Range<usize>, out: &mut Vec<Reach>) {
                $($name::reaches(columns.$index, rows.clone(), out);)*
            }

            #[inline(always)]
            fn columns(table: &Table, slots: &[Slot], now: u64) -> Option<Self::Columns> {
                Some(($($name::columns(table, slots, now)?,)*))
            }

            #[inline(always)]
            unsafe fn item<'a>(columns: Self::Columns, row: usize) -> Self::Item<'a> {
                // SAFETY: the caller's promise covers each element, and they were checked not to clash.
                unsafe { ($($name::item(columns.$index, row),)*) }
            }

            #[inline(always)]
            unsafe fn slice<'a>(columns: Self::Columns, rows: Range<usize>) -> Self::Slice<'a> {
                // SAFETY: as in `item`.
                unsafe { ($($name::slice(columns.$index, rows.clone()),)*) }
            }
        }

        // SAFETY: every element only reads.
        unsafe impl<$($name: ReadOnlyData),*> ReadOnlyData for ($($name,)*) {}
    };
}
for_tuples!(tuple_data);
