//! Structural changes to many entities at once, named by a list or by a filter.
//!
//! Each first picks rows table by table, then moves them, and drops values last, so a panic leaves
//! a consistent world. The entities end as they would after one call each, in another row order.

use std::ops::Range;

use super::World;
use crate::query::QueryFilter;
use crate::storage::{Selection, Selections};
use crate::{Bundle, Entity};

/// Slots lie anywhere in memory, so they are asked for this many entities early.
const SLOTS_AHEAD: usize = 32;

/// A table, its rows past the end whose values wait to be dropped, and the table that took the
/// other columns.
pub(super) type Leftover = (usize, Range<usize>, usize);

impl World {
    /// Despawns each living entity of a list, and its descendants. Returns how many died.
    #[inline(never)]
    pub fn despawn_batch(&mut self, list: &[Entity]) -> usize {
        let (mut selections, before) = (self.selections(), self.len());
        for (at, &entity) in list.iter().enumerate() {
            self.entities.prefetch(list.get(at + SLOTS_AHEAD));
            self.condemn(entity, &mut selections);
        }
        self.discard(selections);
        before - self.len()
    }

    /// Despawns every entity that a query with the filter `F` would see, and its descendants.
    /// Returns how many died.
    pub fn despawn_all<F: QueryFilter>(&mut self) -> usize {
        let (mut selections, before) = (self.select_matching::<F>(), self.len());
        for selection in selections.used() {
            self.announce_selected(selection, 0);
            let indices = &self.tables[selection.table].entities;
            for index in (0..selection.count(indices.len())).map(|at| indices[selection.row(at)]) {
                self.linked.note_death(self.entities.at(index));
                self.entities.free(index);
            }
        }
        self.discard(selections);
        before - self.len()
    }

    /// Gives each living entity of a list the bundle that `make` returns for its position in the
    /// list. `make` is not called in order. Returns how many times it was.
    pub fn insert_batch<B: Bundle>(
        &mut self,
        list: &[Entity],
        mut make: impl FnMut(usize) -> B,
    ) -> usize {
        assert!(u32::try_from(list.len()).is_ok(), "a list holds under 2^32 entities");
        let (mut selections, mut singly) = (self.selections(), Vec::new());
        for (at, &entity) in list.iter().enumerate() {
            self.entities.prefetch(list.get(at + SLOTS_AHEAD));
            let Some(found) = self.entities.locate(entity) else { continue };
            let table = &self.tables[found.table];
            let selection = selections.of(found.table, table.len());
            // Replacing a value drops the old one, which the bulk path never has to do.
            if B::any_in(table) || !selection.pick(found.row) {
                singly.push(at);
            } else {
                selection.positions.push(at as u32);
            }
        }
        let moved =
            self.extend(selections, |selection, at, _| make(selection.positions[at] as usize));
        singly.iter().for_each(|&at| _ = self.insert(list[at], make(at)));
        moved + singly.len()
    }

    /// Gives every entity that a query with the filter `F` would see the bundle that `make` returns
    /// for it. Returns how many there were.
    pub fn insert_all<F: QueryFilter, B: Bundle>(
        &mut self,
        mut make: impl FnMut(Entity) -> B,
    ) -> usize {
        let (mut selections, mut singly) = (self.select_matching::<F>(), Vec::new());
        for selection in selections.used() {
            let table = &self.tables[selection.table];
            if B::any_in(table) {
                let rows = (0..selection.count(table.len())).map(|at| selection.row(at));
                singly.extend(rows.map(|row| self.entities.at(table.entities[row])));
                selection.unpick();
            }
        }
        let moved = self.extend(selections, |_, _, entity| make(entity));
        singly.iter().for_each(|&entity| _ = self.insert(entity, make(entity)));
        moved + singly.len()
    }

    /// Drops the components of `B` from each entity of a list. Returns how many had any.
    pub fn remove_batch<B: Bundle>(&mut self, list: &[Entity]) -> usize {
        let mut selections = self.selections();
        for (at, &entity) in list.iter().enumerate() {
            self.entities.prefetch(list.get(at + SLOTS_AHEAD));
            if let Some(found) = self.entities.locate(entity) {
                selections.of(found.table, self.tables[found.table].len()).pick(found.row);
            }
        }
        self.reduce::<B>(selections)
    }

    /// Drops the components of `B` from every entity that a query with the filter `F` would see.
    /// Returns how many had any.
    pub fn remove_all<F: QueryFilter, B: Bundle>(&mut self) -> usize {
        let selections = self.select_matching::<F>();
        self.reduce::<B>(selections)
    }

    /// Empty selections, for a change that is about to be made.
    pub(super) fn selections(&mut self) -> Selections {
        self.version += 1;
        std::mem::take(&mut self.selections).cleared()
    }

    fn select_matching<F: QueryFilter>(&mut self) -> Selections {
        let mut selections = self.selections();
        for (table, len, rows) in self.query_filtered::<(), F>().runs() {
            let selection = selections.of(table, len);
            selection.whole = rows.len() == len;
            if !selection.whole {
                rows.for_each(|row| _ = selection.pick(row));
            }
        }
        // The query has just cached the tables as they are.
        self.version += 1;
        selections
    }

    /// Frees the slot of an entity, if it is alive, and picks its row.
    #[inline(always)]
    fn condemn(&mut self, entity: Entity, selections: &mut Selections) {
        if let Some(found) = self.entities.locate(entity) {
            selections.of(found.table, self.tables[found.table].len()).pick(found.row);
            self.announce_removals(entity, found.table, 0);
            self.linked.note_death(entity);
            self.entities.free(entity.index());
        }
    }

    /// Takes out rows whose slots have been freed, and those of their descendants.
    fn discard(&mut self, mut selections: Selections) {
        /// Forgets the links of the dead, even if dropping their components panics.
        struct Unlinking<'a>(&'a mut World);
        impl Drop for Unlinking<'_> {
            fn drop(&mut self) {
                if !self.0.linked.dead.is_empty() {
                    self.0.resources.forget(self.0.linked.dead.drain(..).as_slice());
                }
            }
        }

        let mut done = 0;
        while let Some(&parent) = self.linked.dead.get(done) {
            let mut next = self.hierarchy().children(parent).next();
            while let Some(child) = next {
                next = self.hierarchy().next_sibling(child);
                self.condemn(child, &mut selections);
            }
            done += 1;
        }
        for selection in selections.used() {
            let table = &mut self.tables[selection.table];
            let rows = table.close_gaps(selection, table.len(), None, &mut self.entities);
            self.leftovers.push((selection.table, rows, 0));
        }
        Unlinking(self).0.finish(selections);
    }

    /// Adds a bundle to rows whose tables have none of its components.
    fn extend<B: Bundle>(
        &mut self,
        mut selections: Selections,
        mut make: impl FnMut(&Selection, usize, Entity) -> B,
    ) -> usize {
        let (now, mut moved) = (self.now(), 0);
        for selection in selections.used() {
            let index = self.tables.after_insert::<B>(selection.table);
            let Ok([source, target]) = self.tables.get_disjoint_mut([selection.table, index])
            else {
                continue;
            };
            target.open_rows(source, selection);
            let (columns, first, count) =
                (B::columns(target), target.len(), selection.count(source.len()));
            for at in 0..count {
                // SAFETY: a selected row is live, so its index is that of a slot. Unchecked, the
                // look-up costs nothing when `make` ignores the entity.
                let entity = unsafe {
                    self.entities.at_unchecked(*source.entities.get_unchecked(selection.row(at)))
                };
                // SAFETY: the target has the bundle's columns, and the row is open. If `make`
                // panics, the values so far are past the table's end and only leak.
                unsafe { make(selection, at, entity).write(columns, first + at) };
            }
            // SAFETY: the rows are open, the new columns are written, and no earlier move changed
            // the source, since every target has the bundle.
            unsafe { source.move_rows(selection, (index, target), &mut self.entities, now) };
            moved += count;
        }
        self.finish(selections);
        moved
    }

    fn reduce<B: Bundle>(&mut self, mut selections: Selections) -> usize {
        let (now, mut moved) = (self.now(), 0);
        for selection in selections.used() {
            let index = self.tables.after_remove::<B>(selection.table);
            self.announce_selected(selection, index);
            let Ok([source, target]) = self.tables.get_disjoint_mut([selection.table, index])
            else {
                continue;
            };
            target.open_rows(source, selection);
            // SAFETY: the rows are open, the target adds no column, and no earlier move changed the
            // source, since every target lacks the bundle.
            let rows =
                unsafe { source.move_rows(selection, (index, target), &mut self.entities, now) };
            moved += rows.len();
            self.leftovers.push((selection.table, rows, index));
        }
        self.finish(selections);
        moved
    }

    fn announce_selected(&mut self, selection: &Selection, to: usize) {
        let from = selection.table;
        if self.tables[from].marks.in_use {
            for at in 0..selection.count(self.tables[from].len()) {
                let entity = self.entities.at(self.tables[from].entities[selection.row(at)]);
                self.announce_removals(entity, from, to);
            }
        }
    }

    /// Drops the leftovers, and keeps the selections' memory.
    pub(super) fn finish(&mut self, selections: Selections) {
        self.selections = selections;
        for (source, rows, target) in self.leftovers.drain(..) {
            // SAFETY: the rows hold the values that the target did not take, and nothing has been
            // added to the source since. Draining forgets the rest if a drop panics.
            unsafe { self.tables[source].drop_rows_beside(rows, &self.tables[target]) };
        }
    }
}
