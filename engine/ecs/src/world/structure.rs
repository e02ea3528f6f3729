//! Changes to which entities exist and which components they have.
//!
//! Each follows one order: do what can fail (find the table, grow it), move bytes, fix the slots,
//! and only then drop values. So a panic at any point leaves a consistent world.

use super::World;
use crate::entity::{Entities, Location};
use crate::storage::Table;
use crate::{Bundle, Entity};

impl World {
    /// Makes an entity with a component or a tuple of them.
    ///
    /// Panics, with nothing changed, if the bundle names a component twice.
    #[inline]
    pub fn spawn<B: Bundle>(&mut self, bundle: B) -> Entity {
        self.version += 1;
        let (index, now) = (self.tables.after_insert::<B>(0), self.now());
        let table = &mut self.tables[index];
        let row = table.open_next_row();
        // SAFETY: the table has exactly the bundle's columns, and the row is open.
        unsafe { bundle.write(B::columns(table), row) };
        let entity = self.entities.allocate(index, row);
        table.entities.push(entity.index());
        if table.marks.in_use {
            table.marks.add(row..row + 1, now);
        }
        entity
    }

    /// Makes an entity for each bundle, much faster than one [`spawn`](Self::spawn) each, and
    /// returns their ids in order.
    pub fn spawn_batch<B: Bundle, I: IntoIterator<Item = B>>(
        &mut self,
        bundles: I,
    ) -> impl ExactSizeIterator<Item = Entity> + use<'_, B, I> {
        self.version += 1;
        let (index, now) = (self.tables.after_insert::<B>(0), self.now());
        let mut bundles = bundles.into_iter();
        let table = &mut self.tables[index];
        let first = table.len();
        let mut batch = Batch { entities: &mut self.entities, table, index, end: first, now };
        'all: while let Some(bundle) = bundles.next() {
            let expected = bundles.size_hint().0.saturating_add(1);
            // SAFETY: rows up to `end` are written, and so within capacity.
            let open = unsafe { batch.table.open_run(batch.end, expected) };
            let columns = B::columns(batch.table);
            // SAFETY: the table has exactly the bundle's columns, and a run has at least one row.
            unsafe { bundle.write(columns, batch.end) };
            batch.end += 1;
            // With no call in this loop, each bundle goes from the iterator straight to its columns.
            while batch.end < open {
                let Some(bundle) = bundles.next() else { break 'all };
                // SAFETY: the row is in the open run.
                unsafe { bundle.write(columns, batch.end) };
                batch.end += 1;
            }
        }
        drop(batch);
        self.tables[index].entities[first..].iter().map(|&index| self.entities.at(index))
    }

    /// Destroys an entity and its descendants, and drops their components. Returns whether it was alive.
    #[inline]
    pub fn despawn(&mut self, entity: Entity) -> bool {
        let Some(location) = self.entities.locate(entity) else { return false };
        if self.linked.contains(entity.index()) {
            return self.despawn_batch(&[entity]) > 0;
        }
        self.version += 1;
        self.announce_removals(entity, location.table, 0);
        let table = &mut self.tables[location.table];
        let filler = table.retire_row(location.row);
        self.entities.relocate(filler, location.table, location.row);
        self.entities.free(entity.index());
        // SAFETY: `retire_row` left the values just past the end.
        unsafe { table.drop_rows(table.len()..table.len() + 1) };
        true
    }

    /// Gives an entity components, replacing any that it has. Returns whether it was alive.
    ///
    /// Panics, with nothing changed, if the bundle names a component twice.
    #[inline]
    pub fn insert<B: Bundle>(&mut self, entity: Entity, bundle: B) -> bool {
        let Some(from) = self.entities.locate(entity) else { return false };
        let target = self.tables.after_insert::<B>(from.table);
        // SAFETY: the location is live, and the target adds only columns that the bundle fills.
        let replaced = unsafe {
            self.exchange::<B>(entity, from, target, |columns, row| bundle.write(columns, row))
        };
        let (now, table) = (self.now(), &self.tables[target]);
        if table.marks.in_use {
            B::touch(table, if target == from.table { from.row } else { table.len() - 1 }, now);
        }
        drop(replaced);
        true
    }

    /// Drops those components of `B` that an entity has. Returns whether it had any.
    #[inline]
    pub fn remove<B: Bundle>(&mut self, entity: Entity) -> bool {
        let Some(from) = self.entities.locate(entity) else { return false };
        let target = self.tables.after_remove::<B>(from.table);
        self.announce_removals(entity, from.table, target);
        // SAFETY: the location is live, and the target lacks every column of `B` and adds none.
        unsafe { self.exchange::<B>(entity, from, target, |_, _| {}) };
        target != from.table
    }

    /// Removes the components of `B` and returns them, if the entity has them all.
    #[inline]
    pub fn take<B: Bundle>(&mut self, entity: Entity) -> Option<B> {
        let from = self.entities.locate(entity)?;
        if !B::is_complete(B::columns(&self.tables[from.table])) {
            return None;
        }
        let target = self.tables.after_remove::<B>(from.table);
        self.announce_removals(entity, from.table, target);
        // SAFETY: the location is live, and the target lacks every column of `B` and adds none.
        B::assemble(unsafe { self.exchange::<B>(entity, from, target, |_, _| {}) })
    }

    /// Hides an entity from queries, or shows it again, leaving it where it is in its table. It
    /// keeps its components, which [`get`](Self::get) still finds. Returns whether it was alive.
    pub fn set_enabled(&mut self, entity: Entity, enabled: bool) -> bool {
        let Some(location) = self.entities.locate(entity) else { return false };
        self.version += 1;
        self.tables[location.table].marks.set_disabled(location.row, !enabled);
        true
    }

    /// Whether an entity is alive and [enabled](Self::set_enabled).
    pub fn is_enabled(&self, entity: Entity) -> bool {
        self.entities
            .locate(entity)
            .is_some_and(|at| !self.tables[at.table].marks.is_disabled(at.row))
    }

    /// Takes out the components of `B` that an entity has, and moves the rest to table `target`.
    ///
    /// # Safety
    /// The entity is at `from`. The tables differ only in components of `B`, and `fill` writes each
    /// of those that `target` has.
    #[inline(always)]
    unsafe fn exchange<B: Bundle>(
        &mut self,
        entity: Entity,
        from: Location,
        target: usize,
        fill: impl FnOnce(B::Columns, usize),
    ) -> B::Loose {
        let now = self.now();
        let Ok([source, table]) = self.tables.get_disjoint_mut([from.table, target]) else {
            let columns = B::columns(&self.tables[target]);
            return never_unwinding(|| {
                // SAFETY: each value that is read out is overwritten at once.
                let old = unsafe { B::read(columns, from.row) };
                fill(columns, from.row);
                old
            });
        };
        self.version += 1;
        let row = table.open_next_row();
        never_unwinding(|| {
            // SAFETY: the row is live, and `move_row` forgets or moves what is read out here.
            let old = unsafe { B::read(B::columns(source), from.row) };
            // SAFETY: `row` is open, and `fill` completes it.
            let filler = unsafe { source.move_row(from.row, table, row, now) };
            fill(B::columns(table), row);
            self.entities.relocate(filler, from.table, from.row);
            self.entities.relocate(entity.index(), target, row);
            old
        })
    }
}

/// Rows that have been written but have no ids yet. They get them even if the iterator panics.
struct Batch<'a> {
    entities: &'a mut Entities,
    table: &'a mut Table,
    index: usize,
    end: usize,
    now: u64,
}

impl Drop for Batch<'_> {
    // Inlined even where a panic leads, so that `end` can stay in a register.
    #[inline(always)]
    fn drop(&mut self) {
        let count = self.end - self.table.len();
        self.table.marks.add(self.end - count..self.end, self.now);
        self.entities.allocate_rows(self.index, &mut self.table.entities, count);
    }
}

/// Runs a step that leaves a row half moved until it ends. Only a hand-written `LaneValue` can
/// panic inside one, and going on from there would expose the row, so the process aborts.
#[inline(always)]
pub(super) fn never_unwinding<R>(step: impl FnOnce() -> R) -> R {
    struct Abort;
    impl Drop for Abort {
        fn drop(&mut self) {
            std::process::abort();
        }
    }
    let abort = Abort;
    let result = step();
    std::mem::forget(abort);
    result
}
