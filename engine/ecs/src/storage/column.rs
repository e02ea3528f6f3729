//! The untyped memory of one component in one table.
//!
//! A column starts on a cache line. Large ones also start at different offsets within a page:
//! columns whose addresses differ by a power of two compete for the same cache sets, and make the
//! CPU mistake a load from one for a store to the other.

use std::alloc::{self, Layout};
use std::ptr;

use linefill_base::lanes::LANES;
use linefill_base::pages;

use crate::ComponentInfo;

const LINE: usize = 64;
const PAGE: usize = 4096;
/// Columns from this size up are staggered; it bounds the waste at a quarter.
const STAGGER_FROM: usize = 4 * PAGE;
/// An odd number of lines, so that 64 columns get 64 different offsets.
const STAGGER: usize = 9 * LINE;

/// It owns memory but not values: its table knows which rows are live, and drops them.
pub struct Column {
    base: *mut u8,
    size: usize,
    in_lanes: bool,
    allocation: *mut u8,
    allocated: usize,
    pub(crate) info: Box<ComponentInfo>,
}

impl Column {
    pub(crate) fn new(info: ComponentInfo) -> Self {
        Self {
            base: ptr::without_provenance_mut(info.align.max(LINE)),
            size: info.size,
            in_lanes: info.in_lanes,
            allocation: ptr::null_mut(),
            allocated: 0,
            info: Box::new(info),
        }
    }

    #[inline(always)]
    pub(crate) fn base(&self) -> *mut u8 {
        self.base
    }

    /// The bytes that the first `rows` rows reach to.
    fn extent(&self, rows: usize) -> usize {
        let rows = if self.in_lanes { rows.next_multiple_of(LANES) } else { rows };
        rows.checked_mul(self.size)
            .filter(|&bytes| bytes < usize::MAX / 4)
            .expect("table too large")
    }

    /// Makes room for `capacity` rows and keeps the first `len`. `position` staggers it.
    ///
    /// # Safety
    /// `len` is at most the old capacity and the new one, which is not zero.
    pub(crate) unsafe fn resize(&mut self, len: usize, capacity: usize, position: usize) {
        let (kept, bytes) = (self.extent(len), self.extent(capacity));
        if bytes == 0 {
            return;
        }
        let align = self.info.align.max(LINE);
        let period = if bytes < STAGGER_FROM { align } else { align.max(PAGE) };
        let phase = position * STAGGER % period / align * align;
        // Asking for no alignment lets the allocator grow a large column by remapping its pages.
        let old_offset =
            if self.allocated == 0 { 0 } else { self.base.addr() - self.allocation.addr() };
        let layout = bytes_layout(bytes + period.max(old_offset));
        // SAFETY: the size is not zero, and the old allocation was made here with this layout.
        let allocation = unsafe {
            match self.allocated {
                0 => alloc::alloc(layout),
                old => alloc::realloc(self.allocation, bytes_layout(old), layout.size()),
            }
        };
        if allocation.is_null() {
            alloc::handle_alloc_error(layout);
        }
        pages::prefer_large(allocation, layout.size());
        let offset = phase.wrapping_sub(allocation.addr()) % period;
        // SAFETY: both offsets leave `bytes`, which is at least `kept`, inside the allocation.
        unsafe {
            self.base = allocation.add(offset);
            if offset != old_offset {
                ptr::copy(allocation.add(old_offset), self.base, kept);
            }
        }
        (self.allocation, self.allocated) = (allocation, layout.size());
    }

    /// Zeroes the lane block that starts at `row`, if this column is in lanes.
    ///
    /// # Safety
    /// `row` is a multiple of eight, within capacity, and past every live row.
    #[inline]
    pub(crate) unsafe fn open_block(&self, row: usize) {
        if self.in_lanes {
            // SAFETY: a lanes column's capacity is whole blocks.
            unsafe { self.base.add(row * self.size).write_bytes(0, LANES * self.size) };
        }
    }

    /// Copies the bytes of each row `[from, _]` to the row `[_, to]` of the column at `target`,
    /// which may be this one.
    ///
    /// # Safety
    /// `target` holds the same component, all rows are within capacity, and their blocks are open.
    #[inline(always)]
    pub(crate) unsafe fn copy_rows(
        &self,
        target: *mut u8,
        moves: impl IntoIterator<Item = [usize; 2]>,
    ) {
        let (source, moves) = (self.base, moves.into_iter());
        // A copy of constant size is a few instructions; one of unknown size is a call.
        macro_rules! in_rows {
            ($size:expr) => {
                for [from, to] in moves {
                    // SAFETY: both addresses start rows that the caller vouches for.
                    unsafe { ptr::copy(source.add(from * $size), target.add(to * $size), $size) };
                }
            };
        }
        match self.size {
            size if self.in_lanes => {
                for rows in moves {
                    let [from, to] = rows.map(|row| row / LANES * size * 2 + row % LANES);
                    for word in (0..size * 2).step_by(LANES) {
                        // SAFETY: both words lie in rows that the caller vouches for.
                        unsafe {
                            *target.cast::<u32>().add(to + word) =
                                *source.cast::<u32>().add(from + word)
                        };
                    }
                }
            }
            0 => {}
            4 => in_rows!(4),
            8 => in_rows!(8),
            12 => in_rows!(12),
            16 => in_rows!(16),
            64 => in_rows!(64),
            size => in_rows!(size),
        }
    }

    pub(crate) fn allocated(&self) -> usize {
        self.allocated
    }

    /// Exchanges two different rows of a column in rows.
    ///
    /// # Safety
    /// Both rows are within capacity.
    pub(crate) unsafe fn swap_rows(&self, a: usize, b: usize) {
        let size = self.size;
        // SAFETY: different rows do not overlap.
        unsafe { ptr::swap_nonoverlapping(self.base.add(a * size), self.base.add(b * size), size) };
    }
}

fn bytes_layout(bytes: usize) -> Layout {
    Layout::array::<u8>(bytes).expect("table too large")
}

impl Drop for Column {
    fn drop(&mut self) {
        if self.allocated > 0 {
            // SAFETY: `resize` made this allocation with this layout.
            unsafe { alloc::dealloc(self.allocation, bytes_layout(self.allocated)) };
        }
    }
}
