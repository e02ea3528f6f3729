//! A layout that also notes when each value is written.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Range};
use std::ptr::NonNull;

use super::marks::Stamps;
use super::{Storage, Table, sealed::Sealed};

/// The layout `S`, with the stamps that [`Changed`](crate::Changed) and [`Added`](crate::Added)
/// read. They take 16 bytes for each row.
pub struct Tracked<S>(PhantomData<S>);

impl<S> Sealed for Tracked<S> {}

impl<T: 'static, S: Storage<T, Pen = ()>> Storage<T> for Tracked<S> {
    type Ref<'a> = S::Ref<'a>;
    type Mut<'a> = TrackedMut<'a, S::Mut<'a>>;
    type Slice<'a> = S::Slice<'a>;
    type SliceMut<'a> = S::SliceMut<'a>;
    type Pen = (NonNull<Stamps>, u64);

    const ROW_BYTES: usize = S::ROW_BYTES;
    const IN_LANES: bool = S::IN_LANES;
    const TRACKED: bool = true;

    #[inline(always)]
    fn pen(table: &Table, component: usize, now: u64) -> Self::Pen {
        (table.marks.stamps(component).expect("a tracked column has stamps").into(), now)
    }

    #[inline(always)]
    unsafe fn touch((stamps, now): Self::Pen, rows: Range<usize>) {
        // SAFETY: the caller promises that the pen is current, so its table has not changed.
        unsafe { stamps.as_ref() }.touch(rows, now);
    }

    #[inline(always)]
    unsafe fn get<'a>(base: *mut u8, row: usize) -> S::Ref<'a> {
        // SAFETY: the caller's promise is the same.
        unsafe { S::get(base, row) }
    }

    #[inline(always)]
    unsafe fn get_mut<'a>(base: *mut u8, (stamps, now): Self::Pen, row: usize) -> Self::Mut<'a> {
        // SAFETY: the caller's promise is the same, and the table is borrowed for `'a`.
        unsafe {
            TrackedMut { value: S::get_mut(base, (), row), stamps: stamps.as_ref(), row, now }
        }
    }

    #[inline(always)]
    unsafe fn slice<'a>(base: *mut u8, rows: Range<usize>) -> S::Slice<'a> {
        // SAFETY: the caller's promise is the same.
        unsafe { S::slice(base, rows) }
    }

    #[inline(always)]
    unsafe fn slice_mut<'a>(base: *mut u8, rows: Range<usize>) -> S::SliceMut<'a> {
        // SAFETY: the caller's promise is the same.
        unsafe { S::slice_mut(base, rows) }
    }

    #[inline(always)]
    unsafe fn read(base: *mut u8, row: usize) -> T {
        // SAFETY: the caller's promise is the same.
        unsafe { S::read(base, row) }
    }

    #[inline(always)]
    unsafe fn write(base: *mut u8, row: usize, value: T) {
        // SAFETY: the caller's promise is the same.
        unsafe { S::write(base, row, value) }
    }

    #[inline(always)]
    unsafe fn visit<R>(base: *mut u8, row: usize, visitor: impl FnOnce(&T) -> R) -> R {
        // SAFETY: the caller's promise is the same.
        unsafe { S::visit(base, row, visitor) }
    }
}

/// One entity's tracked component. It counts as changed once it is borrowed mutably through this.
pub struct TrackedMut<'a, M> {
    value: M,
    stamps: &'a Stamps,
    row: usize,
    now: u64,
}

impl<M: Deref> Deref for TrackedMut<'_, M> {
    type Target = M::Target;

    #[inline(always)]
    fn deref(&self) -> &M::Target {
        &self.value
    }
}

impl<M: DerefMut> DerefMut for TrackedMut<'_, M> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut M::Target {
        self.stamps.touch(self.row..self.row + 1, self.now);
        &mut self.value
    }
}
