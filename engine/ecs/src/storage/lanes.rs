//! The SIMD layout: blocks of eight rows, field by field.
//!
//! No whole value exists in memory, so one entity's component is read as a copy and written back by
//! a guard. A block is zeroed when its first row is added, so all its lanes can always be read.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Range};

use bytemuck::Pod;
use linefill_base::lanes::{LANES, LaneValue, Words};

use super::{Storage, Table, sealed::Sealed};

/// Stores eight values at a time as `xxxxxxxx yyyyyyyy`, for [`lanes!`](crate::lanes) and kernels.
pub struct Lanes;

impl Sealed for Lanes {}

impl Lanes {
    /// The words of a run of blocks.
    #[inline(always)]
    pub(crate) fn words<T: LaneValue>(base: *mut u8, blocks: Range<usize>) -> *mut [Words] {
        let first = base.cast::<Words>().wrapping_add(blocks.start * T::WORDS);
        std::ptr::slice_from_raw_parts_mut(first, (blocks.end - blocks.start) * T::WORDS)
    }

    #[inline(always)]
    fn words_around<T: LaneValue>(base: *mut u8, rows: Range<usize>) -> *mut [Words] {
        Self::words::<T>(base, rows.start / LANES..rows.end.div_ceil(LANES))
    }

    #[inline(always)]
    fn block_of<T: LaneValue>(base: *mut u8, row: usize) -> *mut [Words] {
        Self::words::<T>(base, row / LANES..row / LANES + 1)
    }
}

impl<T: LaneValue> Storage<T> for Lanes {
    type Ref<'a> = T;
    type Mut<'a> = LaneMut<'a, T>;
    type Slice<'a> = LaneSlice<'a, T>;
    type SliceMut<'a> = LaneSliceMut<'a, T>;
    type Pen = ();

    const ROW_BYTES: usize = T::WORDS * 4;
    const IN_LANES: bool = true;

    #[inline(always)]
    fn pen(_: &Table, _: usize, _: u64) {}

    #[inline(always)]
    unsafe fn get<'a>(base: *mut u8, row: usize) -> Self::Ref<'a> {
        // SAFETY: the caller's promise is the same, and `T` is `Copy`.
        unsafe { Self::read(base, row) }
    }

    #[inline(always)]
    unsafe fn get_mut<'a>(base: *mut u8, (): (), row: usize) -> LaneMut<'a, T> {
        // SAFETY: the caller promises that the row exists.
        LaneMut { value: unsafe { Self::read(base, row) }, base, row, borrow: PhantomData }
    }

    #[inline(always)]
    unsafe fn slice<'a>(base: *mut u8, rows: Range<usize>) -> LaneSlice<'a, T> {
        // SAFETY: the blocks around existing rows are initialised, and nothing is writing them.
        let words = unsafe { &*Self::words_around::<T>(base, rows.clone()) };
        LaneSlice { words, first: rows.start % LANES, len: rows.len(), value: PhantomData }
    }

    #[inline(always)]
    unsafe fn slice_mut<'a>(base: *mut u8, rows: Range<usize>) -> LaneSliceMut<'a, T> {
        // SAFETY: as above. A query lends one run at a time to a thread, and divides work between
        // threads at whole blocks, so no other run that shares a block is borrowed.
        let words = unsafe { &mut *Self::words_around::<T>(base, rows.clone()) };
        LaneSliceMut { words, first: rows.start % LANES, len: rows.len(), value: PhantomData }
    }

    #[inline(always)]
    unsafe fn read(base: *mut u8, row: usize) -> T {
        // SAFETY: the row's block is initialised, and the borrow ends with this call.
        T::read(unsafe { &*Self::block_of::<T>(base, row) }, row % LANES)
    }

    #[inline(always)]
    unsafe fn write(base: *mut u8, row: usize, value: T) {
        // SAFETY: the row's block is initialised and only this thread uses it; guards on its other
        // lanes hold no reference into it.
        value.write(unsafe { &mut *Self::block_of::<T>(base, row) }, row % LANES);
    }

    #[inline(always)]
    unsafe fn visit<R>(base: *mut u8, row: usize, visitor: impl FnOnce(&T) -> R) -> R {
        // SAFETY: the caller's promise is the same, and `T` is `Copy`.
        visitor(&unsafe { Self::read(base, row) })
    }
}

/// One entity's lanes component. Changes reach the world when it is dropped.
pub struct LaneMut<'a, T: LaneValue> {
    value: T,
    // The raw pointer keeps the guard on its thread, as writing to a shared block requires.
    base: *mut u8,
    row: usize,
    borrow: PhantomData<&'a mut T>,
}

impl<T: LaneValue> Deref for LaneMut<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: LaneValue> DerefMut for LaneMut<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

impl<T: LaneValue> Drop for LaneMut<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: the guard's lifetime is the exclusive borrow of this row.
        unsafe { Lanes::write(self.base, self.row, self.value) }
    }
}

/// A run of rows of a lanes component.
#[derive(Clone, Copy)]
pub struct LaneSlice<'a, T> {
    words: &'a [Words],
    first: usize,
    len: usize,
    value: PhantomData<T>,
}

impl<'a, T: LaneValue> LaneSlice<'a, T> {
    /// How many rows there are.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// A copy of one row. Panics if there is no such row.
    #[inline]
    pub fn get(&self, row: usize) -> T {
        assert!(row < self.len, "row {row} of {}", self.len);
        let row = row + self.first;
        T::read(&self.words[row / LANES * T::WORDS..], row % LANES)
    }

    /// The blocks that hold the rows, for a kernel: for example `[[f32; 8]; 2]` for a `Vec2`.
    /// Lanes past the last row are not the run's, and may be another entity's.
    ///
    /// It is `None` if the run starts inside a block, as one that follows a disabled or filtered
    /// row may. Such a run has under eight rows.
    #[inline]
    pub fn blocks<B: Pod>(&self) -> Option<&'a [B]> {
        const { assert!(size_of::<B>() == T::WORDS * size_of::<Words>(), "not the size of a block") };
        (self.first == 0).then(|| bytemuck::cast_slice(self.words))
    }
}

/// A run of rows of a lanes component, to write.
pub struct LaneSliceMut<'a, T> {
    words: &'a mut [Words],
    first: usize,
    len: usize,
    value: PhantomData<T>,
}

impl<T: LaneValue> LaneSliceMut<'_, T> {
    /// The same rows, to read.
    #[inline]
    pub fn as_slice(&self) -> LaneSlice<'_, T> {
        LaneSlice { words: self.words, first: self.first, len: self.len, value: PhantomData }
    }

    /// Overwrites one row. Panics if there is no such row.
    #[inline]
    pub fn set(&mut self, row: usize, value: T) {
        assert!(row < self.len, "row {row} of {}", self.len);
        let row = row + self.first;
        value.write(&mut self.words[row / LANES * T::WORDS..], row % LANES);
    }

    /// As [`LaneSlice::blocks`], to write. Leave the lanes past the last row as they are.
    #[inline]
    pub fn blocks_mut<B: Pod>(&mut self) -> Option<&mut [B]> {
        const { assert!(size_of::<B>() == T::WORDS * size_of::<Words>(), "not the size of a block") };
        (self.first == 0).then(|| bytemuck::cast_slice_mut(self.words))
    }
}
