//! Moves many rows at once, a column at a time, so that each loop copies one size between two
//! arrays. A whole table that moves to an empty one hands over its columns and copies nothing.

use std::ops::Range;

use linefill_base::lanes::LANES;

use super::{Selection, Table};
use crate::entity::Entities;

impl Table {
    /// Makes room for the rows selected in `source`, and readies them to be written.
    pub(crate) fn open_rows(&mut self, source: &Table, selection: &Selection) {
        let (len, count) = (self.len(), selection.count(source.len()));
        // SAFETY: a table's length is within its capacity.
        unsafe { self.reserve_after(len, count) };
        let handed_over = |index| selection.whole && len == 0 && !source.base_at(index).is_null();
        for column in self
            .columns
            .iter()
            .filter(|column| column.info.in_lanes && !handed_over(column.info.index))
        {
            for row in (len.next_multiple_of(LANES)..len + count).step_by(LANES) {
                // SAFETY: the row starts a block that is reserved and holds nothing.
                unsafe { column.open_block(row) };
            }
        }
    }

    /// Moves the selected rows to the end of `target`, whose index is `index`. Returns the rows of
    /// this table, past its new end, that hold the values which `target` has no column for.
    ///
    /// # Safety
    /// The selection is of this table as it is now. `target` has opened the rows, and the caller has
    /// written those of its columns that this table lacks.
    pub(crate) unsafe fn move_rows(
        &mut self,
        selection: &mut Selection,
        (index, target): (usize, &mut Table),
        entities: &mut Entities,
        now: u64,
    ) -> Range<usize> {
        let (len, first) = (self.len(), target.len());
        if self.marks.in_use | target.marks.in_use {
            (0..selection.count(len))
                .for_each(|at| target.marks.adopt(first + at, &self.marks, selection.row(at), now));
        }
        if selection.whole && first == 0 {
            self.hand_over(target);
        } else if selection.whole {
            // SAFETY: as the caller promises.
            unsafe { self.copy_out(0..len as u32, target) };
        } else {
            // SAFETY: as the caller promises.
            unsafe { self.copy_out(selection.rows.iter().copied(), target) };
        }
        for (row, &entity) in (first..).zip(&target.entities[first..]) {
            entities.relocate(entity, index, row);
        }
        self.close_gaps(selection, len, Some(target), entities)
    }

    /// Takes the selected rows out of a table that had `len`. Returns the rows, past its new end,
    /// that hold their values, apart from those that have gone to `target`.
    pub(crate) fn close_gaps(
        &mut self,
        selection: &mut Selection,
        len: usize,
        target: Option<&Table>,
        entities: &mut Entities,
    ) -> Range<usize> {
        selection.plan_fills(len);
        let (kept, fills) = (len - selection.count(len), &selection.fills[..]);
        // Indexing here checks each row for the copies below.
        for &[from, to] in fills {
            self.entities[to as usize] = self.entities[from as usize];
            entities.relocate(self.entities[to as usize], selection.table, to as usize);
        }
        for column in &self.columns {
            // SAFETY: both rows of each fill are live, and they differ.
            unsafe {
                if column.info.drop.is_some()
                    && target.is_none_or(|target| target.base_at(column.info.index).is_null())
                {
                    fills
                        .iter()
                        .for_each(|&[from, to]| column.swap_rows(from as usize, to as usize));
                } else {
                    column.copy_rows(
                        column.base(),
                        fills.iter().map(|fill| fill.map(|row| row as usize)),
                    );
                }
            }
        }
        self.entities.truncate(kept);
        if self.marks.in_use {
            fills.iter().for_each(|&[from, to]| self.marks.copy(from as usize, to as usize));
            self.marks.truncate(kept);
        }
        kept..len
    }

    /// # Safety
    /// The rows are live, and `target` has opened as many.
    unsafe fn copy_out(&self, rows: impl Iterator<Item = u32> + Clone, target: &mut Table) {
        let rows = rows.map(|row| row as usize);
        for column in &self.columns {
            let base = target.base_at(column.info.index);
            if !base.is_null() {
                // SAFETY: as the caller promises.
                unsafe { column.copy_rows(base, rows.clone().zip(target.len()..).map(Into::into)) };
            }
        }
        target.entities.extend(rows.map(|row| self.entities[row]));
    }

    /// Swaps the columns that it shares with an empty table that has room for all its rows.
    fn hand_over(&mut self, target: &mut Table) {
        for column in &mut self.columns {
            let index = column.info.index;
            if let Some(other) = target.columns.iter_mut().find(|other| other.info.index == index) {
                std::mem::swap(column, other);
                (self.bases[index], target.bases[index]) = (column.base(), other.base());
            }
        }
        std::mem::swap(&mut self.entities, &mut target.entities);
        self.capacity = self.capacity.min(target.capacity);
        target.capacity = self.capacity;
    }
}
