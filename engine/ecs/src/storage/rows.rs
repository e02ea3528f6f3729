//! The default layout: a plain array of the component.

use std::mem::{ManuallyDrop, MaybeUninit};
use std::ops::Range;

use super::{Storage, Table, sealed::Sealed};

/// Stores whole values one after another.
pub struct Rows;

impl Sealed for Rows {}

impl<T: 'static> Storage<T> for Rows {
    type Ref<'a> = &'a T;
    type Mut<'a> = &'a mut T;
    type Slice<'a> = &'a [T];
    type SliceMut<'a> = &'a mut [T];
    type Pen = ();

    const ROW_BYTES: usize = size_of::<T>();
    const IN_LANES: bool = false;

    #[inline(always)]
    fn pen(_: &Table, _: usize, _: u64) {}

    #[inline(always)]
    unsafe fn get<'a>(base: *mut u8, row: usize) -> &'a T {
        // SAFETY: the caller promises that the row exists and may be read.
        unsafe { &*base.cast::<T>().add(row) }
    }

    #[inline(always)]
    unsafe fn get_mut<'a>(base: *mut u8, (): (), row: usize) -> &'a mut T {
        // SAFETY: the caller promises that the row exists and is not otherwise borrowed.
        unsafe { &mut *base.cast::<T>().add(row) }
    }

    #[inline(always)]
    unsafe fn slice<'a>(base: *mut u8, rows: Range<usize>) -> &'a [T] {
        // SAFETY: the caller promises that the rows exist and may be read.
        unsafe { std::slice::from_raw_parts(base.cast::<T>().add(rows.start), rows.len()) }
    }

    #[inline(always)]
    unsafe fn slice_mut<'a>(base: *mut u8, rows: Range<usize>) -> &'a mut [T] {
        // SAFETY: the caller promises that the rows exist and are not otherwise borrowed.
        unsafe { std::slice::from_raw_parts_mut(base.cast::<T>().add(rows.start), rows.len()) }
    }

    #[inline(always)]
    unsafe fn read(base: *mut u8, row: usize) -> T {
        // SAFETY: the caller promises that the row holds a value that it will not use again.
        unsafe { base.cast::<T>().add(row).read() }
    }

    #[inline(always)]
    unsafe fn write(base: *mut u8, row: usize, value: T) {
        // SAFETY: the caller promises that the column has room for the row.
        let place = unsafe { base.cast::<T>().add(row) };
        if size_of::<T>() < 12 || size_of::<T>() % 8 != 4 {
            // SAFETY: as above.
            return unsafe { place.write(value) };
        }
        // Left to itself, the compiler copies a bundle of such values, as `Vec3`s are, to the stack
        // 16 bytes at a time and reads them back across the seams, which stalls the CPU on every row.
        // Moving the last word apart makes it keep each value in registers.
        let value = ManuallyDrop::new(value);
        let (from, to) = ((&raw const value).cast::<u8>(), place.cast::<u8>());
        let last = size_of::<T>() - 4;
        // SAFETY: the two parts are exactly the value's bytes, which may be padding or unaligned.
        unsafe {
            from.copy_to_nonoverlapping(to, last);
            let word = from.add(last).cast::<MaybeUninit<u32>>().read_unaligned();
            to.add(last).cast::<MaybeUninit<u32>>().write_unaligned(word);
        }
    }

    #[inline(always)]
    unsafe fn visit<R>(base: *mut u8, row: usize, visitor: impl FnOnce(&T) -> R) -> R {
        // SAFETY: the caller promises that the row exists and may be read.
        visitor(unsafe { <Self as Storage<T>>::get(base, row) })
    }
}
