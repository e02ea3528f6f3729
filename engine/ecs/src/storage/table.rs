//! All the entities that have exactly one set of components, as parallel columns.
//!
//! Rows stay dense: removing one moves the last into its place. Values are dropped only once the
//! table is consistent again, so a `Drop` that panics can leak but never drop twice.

use std::ops::Range;
use std::ptr;

use linefill_base::lanes::LANES;

use super::Column;
use super::marks::Marks;
use crate::ComponentInfo;
use crate::component::{Component, index_of};

pub struct Table {
    /// Each column's address by component index; null for a component that the table lacks.
    pub(super) bases: Box<[*mut u8]>,
    /// The entity index of each row. Its length is the table's.
    pub(crate) entities: Vec<u32>,
    pub(super) capacity: usize,
    /// In order of name, which is the same in every process.
    pub(super) columns: Box<[Column]>,
    pub(crate) marks: Marks,
    has_lanes: bool,
    needs_drop: bool,
}

// SAFETY: the pointers own components, which are `Send`.
unsafe impl Send for Table {}
// SAFETY: components are `Sync`, and writing through `&Table` is left to queries, which are only
// made where their access is exclusive.
unsafe impl Sync for Table {}

impl Table {
    pub(crate) fn new(mut components: Vec<ComponentInfo>) -> Self {
        components.sort_by_key(|info| info.order());
        let indices = components.iter().map(|info| info.index + 1).max().unwrap_or(0);
        let mut table = Self {
            bases: vec![ptr::null_mut(); indices].into(),
            entities: Vec::new(),
            capacity: 0,
            has_lanes: components.iter().any(|info| info.in_lanes),
            needs_drop: components.iter().any(|info| info.drop.is_some()),
            marks: Marks::new(
                components.iter().filter(|info| info.announce.is_some()).map(|info| info.index),
            ),
            columns: components.into_iter().map(Column::new).collect(),
        };
        for column in &table.columns {
            table.bases[column.info.index] = column.base();
        }
        table
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.entities.len()
    }

    #[inline(always)]
    pub(crate) fn capacity(&self) -> usize {
        self.capacity
    }

    /// The memory that its columns and entity indices hold.
    pub(crate) fn bytes(&self) -> usize {
        self.entities.capacity() * size_of::<u32>()
            + self.columns.iter().map(Column::allocated).sum::<usize>()
    }

    pub(crate) fn columns(&self) -> &[Column] {
        &self.columns
    }

    pub(crate) fn components(&self) -> impl Iterator<Item = &ComponentInfo> {
        self.columns.iter().map(|column| &*column.info)
    }

    /// The address of a component's column, or null.
    #[inline(always)]
    pub(crate) fn base_at(&self, index: usize) -> *mut u8 {
        self.bases.get(index).copied().unwrap_or(ptr::null_mut())
    }

    #[inline(always)]
    pub(crate) fn base<T: Component>(&self) -> Option<*mut u8> {
        Some(self.base_at(index_of::<T>())).filter(|base| !base.is_null())
    }

    /// Makes room for `more` rows after the first `len`, which are kept.
    ///
    /// # Safety
    /// `len` is within the capacity, and no less than the table's length.
    #[inline]
    pub(crate) unsafe fn reserve_after(&mut self, len: usize, more: usize) {
        if more > self.capacity - len {
            let needed = len.saturating_add(more);
            // SAFETY: `len` is within the old capacity, and the new one is larger.
            unsafe { self.resize(len, needed.max(self.capacity * 2).max(LANES)) };
        }
    }

    #[cold]
    unsafe fn resize(&mut self, len: usize, capacity: usize) {
        assert!(capacity <= 2 * u32::MAX as usize, "a world holds under 2^32 entities");
        self.entities.reserve_exact(capacity - self.len());
        for (position, column) in self.columns.iter_mut().enumerate() {
            // SAFETY: as the caller promises.
            unsafe { column.resize(len, capacity, position) };
            self.bases[column.info.index] = column.base();
        }
        self.capacity = capacity;
    }

    /// Readies a row to be written.
    ///
    /// # Safety
    /// The row is within capacity, and neither it nor any later one holds a value.
    #[inline(always)]
    pub(crate) unsafe fn open_row(&self, row: usize) {
        if self.has_lanes && row.is_multiple_of(LANES) {
            for column in &self.columns {
                // SAFETY: the row starts a block that holds nothing.
                unsafe { column.open_block(row) };
            }
        }
    }

    /// Makes room for `expected` rows from `first`, readies some of them to be written, and returns
    /// where those end.
    ///
    /// # Safety
    /// `first` is the first row that holds no value, and `expected` is not zero.
    pub(crate) unsafe fn open_run(&mut self, first: usize, expected: usize) -> usize {
        // SAFETY: rows that hold values are within capacity, and include all of the table's.
        unsafe { self.reserve_after(first, expected) };
        if !self.has_lanes {
            return self.capacity;
        }
        // Few enough that the zeroed blocks are still in the cache when they are written.
        let end = self.capacity.min(first + expected.clamp(4 * LANES, 32 * LANES));
        for row in (first.next_multiple_of(LANES)..end).step_by(LANES) {
            // SAFETY: the row is within capacity, and neither it nor any later one holds a value.
            unsafe { self.open_row(row) };
        }
        end
    }

    /// Readies the row after the last. It joins the table when its entity index is pushed.
    #[inline(always)]
    pub(crate) fn open_next_row(&mut self) -> usize {
        let row = self.len();
        // SAFETY: the length is within capacity, and the row after it is reserved and empty.
        unsafe {
            self.reserve_after(row, 1);
            self.open_row(row);
        }
        row
    }

    /// Moves a row's values to a new row of `target`, and returns it with the entity index that
    /// filled the gap, which is the row's own if it was last.
    ///
    /// # Safety
    /// The row exists. The caller has moved out the values that `target` has no column for, and
    /// writes those that only `target` has before anything can unwind.
    #[inline(always)]
    pub(crate) unsafe fn move_row(
        &mut self,
        row: usize,
        target: &mut Table,
        to: usize,
        now: u64,
    ) -> u32 {
        let last = self.len() - 1;
        if self.marks.in_use | target.marks.in_use {
            target.marks.adopt(to, &self.marks, row, now);
            self.marks.copy(last, row);
            self.marks.truncate(last);
        }
        for column in &self.columns {
            let base = target.base_at(column.info.index);
            // SAFETY: `row` and `last` are live, and the caller has opened `to`.
            unsafe {
                if !base.is_null() {
                    column.copy_rows(base, [[row, to]]);
                }
                column.copy_rows(column.base(), [[last, row]]);
            }
        }
        let filler = self.entities[last];
        target.entities.push(self.entities.swap_remove(row));
        filler
    }

    /// Takes a row out of the table, and returns the entity index that filled the gap. Its values
    /// wait just past the end for [`drop_rows`](Self::drop_rows).
    #[inline(always)]
    pub(crate) fn retire_row(&mut self, row: usize) -> u32 {
        let filler = self.entities[self.len() - 1];
        self.entities.swap_remove(row);
        let last = self.len();
        if self.marks.in_use {
            self.marks.copy(last, row);
            self.marks.truncate(last);
        }
        for column in &self.columns {
            // SAFETY: `swap_remove` checked `row`, and `last` was live until then.
            unsafe {
                if !self.needs_drop || column.info.drop.is_none() {
                    column.copy_rows(column.base(), [[last, row]]);
                } else if row != last {
                    column.swap_rows(row, last);
                }
            }
        }
        filler
    }

    /// # Safety
    /// The rows are past the table's end, and hold values that nothing else will drop.
    #[inline(always)]
    pub(crate) unsafe fn drop_rows(&self, rows: Range<usize>) {
        if self.needs_drop {
            // SAFETY: as the caller promises.
            unsafe { self.drop_rows_where(rows, |_| true) };
        }
    }

    /// # Safety
    /// As [`drop_rows`](Self::drop_rows), for the columns that `heir` lacks.
    pub(crate) unsafe fn drop_rows_beside(&self, rows: Range<usize>, heir: &Table) {
        // SAFETY: as the caller promises.
        unsafe { self.drop_rows_where(rows, |index| heir.base_at(index).is_null()) };
    }

    #[inline]
    unsafe fn drop_rows_where(&self, rows: Range<usize>, chosen: impl Fn(usize) -> bool) {
        for column in &self.columns {
            if let Some(drop) = column.info.drop.filter(|_| chosen(column.info.index)) {
                // SAFETY: as the caller promises; the function was made for this column's type.
                unsafe { drop(column.base(), rows.clone()) };
            }
        }
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        let len = std::mem::take(&mut self.entities).len();
        // SAFETY: those rows were live, and the table is now empty.
        unsafe { self.drop_rows(0..len) };
    }
}
