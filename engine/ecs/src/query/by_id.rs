//! Entities by id.

use super::{Query, QueryData, QueryFilter, ReadOnlyData};
use crate::Entity;

/// [`Query::for_each_of`] looks up this many entities before it visits them.
const LOOK_AHEAD: usize = 32;

impl<Q: QueryData, F: QueryFilter> Query<'_, Q, F> {
    /// Whether an entity is alive and matches.
    #[inline]
    pub fn contains(&self, entity: Entity) -> bool {
        self.find(entity).is_some()
    }

    /// One entity's components, to read, if it is alive and matches.
    #[inline]
    pub fn get(&self, entity: Entity) -> Option<Q::Item<'_>>
    where
        Q: ReadOnlyData,
    {
        // SAFETY: the row is live, and `Q` only reads.
        self.find(entity).map(|(columns, row)| unsafe { Q::item(columns, row) })
    }

    /// One entity's components, if it is alive and matches.
    #[inline]
    pub fn get_mut(&mut self, entity: Entity) -> Option<Q::Item<'_>> {
        // SAFETY: the row is live, and `&mut self` excludes other items of this query.
        self.find(entity).map(|(columns, row)| unsafe { Q::item(columns, row) })
    }

    /// Several entities' components at once, if all are alive, match and differ.
    pub fn get_many_mut<const N: usize>(
        &mut self,
        entities: [Entity; N],
    ) -> Option<[Q::Item<'_>; N]> {
        let found = entities.map(|entity| self.find(entity));
        if (0..N).any(|at| found[at].is_none() || entities[..at].contains(&entities[at])) {
            return None;
        }
        Some(found.map(|found| {
            let (columns, row) = found.expect("each was found");
            // SAFETY: the rows are live and differ, and `&mut self` excludes other items.
            unsafe { Q::item(columns, row) }
        }))
    }

    /// The components of the one entity that matches, to read; `None` if there are none or several.
    pub fn single(&self) -> Option<Q::Item<'_>>
    where
        Q: ReadOnlyData,
    {
        if self.len() == 1 { self.iter().next() } else { None }
    }

    /// The components of the one entity that matches; `None` if there are none or several.
    pub fn single_mut(&mut self) -> Option<Q::Item<'_>> {
        if self.len() == 1 { self.iter_mut().next() } else { None }
    }

    /// Calls `body` with the components of each entity of a list that is alive and matches, in the
    /// list's order. It has many loads in flight at once, so it beats a loop over
    /// [`get_mut`](Self::get_mut) when the entities are not in the cache.
    #[inline]
    pub fn for_each_of(&mut self, list: &[Entity], mut body: impl FnMut(Q::Item<'_>)) {
        let mut waiting = [None; LOOK_AHEAD];
        for at in 0..list.len() + LOOK_AHEAD {
            self.world.entities.prefetch(list.get(at + LOOK_AHEAD));
            let found = list.get(at).and_then(|&entity| self.find(entity));
            if let Some((columns, row)) = found {
                Q::prefetch(columns, row);
            }
            if let Some((columns, row)) = std::mem::replace(&mut waiting[at % LOOK_AHEAD], found) {
                // SAFETY: the row is live, and each borrow ends before the next begins.
                body(unsafe { Q::item(columns, row) });
            }
        }
    }

    #[inline(always)]
    fn find(&self, entity: Entity) -> Option<(Q::Columns, usize)> {
        // A free slot names a table that no query has, so it needs no test of its own.
        let location = entity.last_place(self.slots)?;
        match self.by_table.get(location.table) {
            Some(&Some(columns)) => Some((columns, location.row)),
            _ => Some((self.state.search(self.slots, location, entity.index())?, location.row)),
        }
    }
}
