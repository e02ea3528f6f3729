//! Changes to where rows lie, which leave every entity as it was.

use linefill_base::lanes::LANES;

use super::World;
use crate::Component;
use crate::storage::{Ref, Storage, Table};

impl World {
    /// Gives back the memory that tables hold beyond their rows. An id's slot, of 12 bytes, stays
    /// for reuse.
    pub fn compact(&mut self) {
        for index in 0..self.tables.len() {
            let table = &self.tables[index];
            if table.capacity() > table.len().next_multiple_of(LANES) {
                self.rebuild(index, 0..table.len());
            }
        }
        self.selections = Default::default();
    }

    /// The bytes that tables hold for their rows' components and entity indices, used or not.
    pub fn table_bytes(&self) -> usize {
        self.tables.iter().map(Table::bytes).sum()
    }

    /// Orders the rows of each table that has `T` by a key, keeping the order of equal ones.
    ///
    /// Sorting by place puts neighbours in the world on the same cache lines.
    pub fn sort_by_key<T: Component, K: Ord>(&mut self, mut key: impl FnMut(Ref<'_, T>) -> K) {
        for index in 0..self.tables.len() {
            let table = &self.tables[index];
            let Some(column) = table.base::<T>() else { continue };
            // SAFETY: the rows are live, and `&mut self` excludes every other borrow.
            let keyed = |row| (key(unsafe { T::Storage::get(column, row) }), row as u32);
            let mut order: Vec<_> = (0..table.len()).map(keyed).collect();
            if !order.is_sorted() {
                order.sort_unstable();
                self.rebuild(index, order.iter().map(|&(_, row)| row as usize));
            }
        }
    }

    /// Replaces a table with one that just holds its rows, in an order that names each once.
    fn rebuild(&mut self, index: usize, order: impl Iterator<Item = usize>) {
        let (mut selections, now) = (self.selections(), self.now());
        let old = &mut self.tables[index];
        let selection = selections.of(index, old.len());
        order.for_each(|row| _ = selection.pick(row));
        assert_eq!(selection.rows.len(), old.len(), "the order names every row");
        let mut new = Table::new(old.components().copied().collect());
        new.open_rows(old, selection);
        // SAFETY: the rows are open, and the tables have the same columns.
        unsafe { old.move_rows(selection, (index, &mut new), &mut self.entities, now) };
        *old = new;
        self.finish(selections);
    }
}
