//! Exact copies of a world's state, for rolling back.
//!
//! A snapshot is a second world that nothing runs on, so taking one and restoring it are the same
//! copy in opposite directions.

use super::{World, new_identity};
use crate::ResourceInfo;

/// Everything that the next tick reads: ids, rows in their order, resources, locals, events and
/// change stamps.
///
/// Values are copied by [`Reflect::duplicate`](crate::Reflect::duplicate). A resource that is
/// opaque and not `Clone`, or that belongs to the main thread, is left out.
#[derive(Default)]
pub struct Snapshot(World);

impl Snapshot {
    /// The world as it was, to read.
    pub fn world(&self) -> &World {
        &self.0
    }
}

impl World {
    /// A copy of the state.
    pub fn snapshot(&self) -> Snapshot {
        let mut snapshot = Snapshot::default();
        self.snapshot_into(&mut snapshot);
        snapshot
    }

    /// As [`snapshot`](Self::snapshot), in the memory of an older one.
    pub fn snapshot_into(&self, snapshot: &mut Snapshot) {
        snapshot.0.copy_from(self, |_| false);
    }

    /// Goes back to a snapshot of this world or any other. Running on gives the bits that running
    /// on from there did, so ids that were given out since then will be given again.
    ///
    /// If a component's `Clone` or `Drop` panics, the world is left with no entities. If a
    /// resource's does, the entities are restored and some resources are not.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.copy_from(&snapshot.0, |_| false);
    }

    /// Takes on the state of `source`, apart from the resources that `keeps` picks.
    pub(super) fn copy_from(&mut self, source: &World, keeps: impl Fn(&ResourceInfo) -> bool) {
        /// Until the slots are copied, they do not agree with the rows.
        struct Unfinished<'a>(&'a mut World);
        impl Drop for Unfinished<'_> {
            fn drop(&mut self) {
                let dead = self.0.entities.free_all();
                self.0.drop_rows();
                self.0.resources.forget(&dead);
            }
        }

        self.identity = new_identity();
        let unfinished = Unfinished(self);
        unfinished.0.drop_rows();
        unfinished.0.tables.match_to(&source.tables);
        for (table, source) in unfinished.0.tables.iter_mut().zip(source.tables.iter()) {
            table.copy_from(source);
        }
        std::mem::forget(unfinished);
        self.entities.copy_from(&source.entities);
        self.linked.copy_from(&source.linked);
        *self.clock.get_mut() = source.clock.load(std::sync::atomic::Ordering::Relaxed);
        self.resources.copy_from(&source.resources, keeps);
    }

    /// Empties every table, then drops the components, sending no events.
    fn drop_rows(&mut self) {
        let selections = self.selections();
        for (index, table) in
            self.tables.iter_mut().enumerate().filter(|(_, table)| table.len() > 0)
        {
            self.leftovers.push((index, 0..table.len(), 0));
            table.entities.clear();
            table.marks.truncate(0);
        }
        self.finish(selections);
    }
}
