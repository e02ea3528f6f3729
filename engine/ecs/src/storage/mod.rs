//! How components lie in memory: a table for each set of components, a column for each component,
//! and in each column either [`Rows`] or [`Lanes`].

mod column;
mod fill;
mod lanes;
mod marks;
mod rows;
mod selection;
mod table;
mod tables;
mod tracked;
mod transfer;

use std::ops::Range;

pub(crate) use column::Column;
pub use lanes::{LaneMut, LaneSlice, LaneSliceMut, Lanes};
pub(crate) use marks::GROUP;
pub use rows::Rows;
pub(crate) use selection::{Selection, Selections};
pub(crate) use table::Table;
pub(crate) use tables::Tables;
pub use tracked::{Tracked, TrackedMut};

use crate::Component;

/// What reading one entity's `T` gives: `&T` from rows, or a copy from lanes.
pub type Ref<'a, T> = <<T as Component>::Storage as Storage<T>>::Ref<'a>;
/// What writing one entity's `T` gives: `&mut T` from rows, or a guard from lanes or if it is tracked.
pub type Mut<'a, T> = <<T as Component>::Storage as Storage<T>>::Mut<'a>;

pub(crate) mod sealed {
    pub trait Sealed {}
}

/// A layout for a column of `T`. Only this crate implements it.
///
/// Every hidden method needs `base` to start a column of `T` that has the rows named, and the
/// borrow that it returns or the write that it makes to be allowed by Rust's aliasing rules.
#[allow(clippy::missing_safety_doc, reason = "stated once, above")]
pub trait Storage<T: 'static>: sealed::Sealed + 'static {
    /// One value, to read.
    type Ref<'a>;
    /// One value, to write.
    type Mut<'a>: std::ops::DerefMut<Target = T>;
    /// A run of values, to read.
    type Slice<'a>;
    /// A run of values, to write.
    type SliceMut<'a>;
    /// What notes a write, in one table. It is current until the table changes.
    #[doc(hidden)]
    type Pen: Copy;

    #[doc(hidden)]
    const ROW_BYTES: usize;
    #[doc(hidden)]
    const IN_LANES: bool;
    #[doc(hidden)]
    const TRACKED: bool = false;

    #[doc(hidden)]
    fn pen(table: &Table, component: usize, now: u64) -> Self::Pen;
    #[doc(hidden)]
    #[inline(always)]
    unsafe fn touch(_pen: Self::Pen, _rows: Range<usize>) {}

    #[doc(hidden)]
    unsafe fn get<'a>(base: *mut u8, row: usize) -> Self::Ref<'a>;
    #[doc(hidden)]
    unsafe fn get_mut<'a>(base: *mut u8, pen: Self::Pen, row: usize) -> Self::Mut<'a>;
    #[doc(hidden)]
    unsafe fn slice<'a>(base: *mut u8, rows: Range<usize>) -> Self::Slice<'a>;
    #[doc(hidden)]
    unsafe fn slice_mut<'a>(base: *mut u8, rows: Range<usize>) -> Self::SliceMut<'a>;
    /// Moves the value out, leaving the row to be overwritten or forgotten.
    #[doc(hidden)]
    unsafe fn read(base: *mut u8, row: usize) -> T;
    /// Overwrites the row without dropping what it held.
    #[doc(hidden)]
    unsafe fn write(base: *mut u8, row: usize, value: T);
    #[doc(hidden)]
    unsafe fn visit<R>(base: *mut u8, row: usize, visitor: impl FnOnce(&T) -> R) -> R;
}
