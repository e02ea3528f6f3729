//! Typed views of the entities that have certain components.
//!
//! A query is a cached list of spans: runs of rows, each with the addresses of its columns. Every
//! way of iterating is a loop over that list, with no test per row.

mod by_id;
mod data;
mod filter;
mod iter;
mod lanes;
mod parallel;
mod param;
mod state;
mod traced;

use std::ops::Range;

use linefill_base::Tier;

pub use data::{EntitySlice, QueryData, ReadOnlyData};
pub use filter::{Added, Changed, Or, QueryFilter, With, Without};
pub use iter::Iter;
pub use lanes::{LaneData, LaneRun};
pub(crate) use param::{Cache, Seen};
pub use state::QueryState;
pub(crate) use state::WorldParts;

use crate::entity::Slot;

/// The entities that have the components in `Q` and pass the filter `F`.
///
/// `Q` is `&T`, `&mut T`, [`Entity`](crate::Entity), an `Option` of one, or a tuple of these. Entities come table
/// by table, in an order that depends only on the world's history.
pub struct Query<'w, Q: QueryData, F: QueryFilter = ()> {
    state: &'w QueryState<Q, F>,
    world: WorldParts<'w>,
    // Copies of what a look-up by id needs, which a loop of them can then keep in registers.
    slots: &'w [Slot],
    by_table: &'w [Option<Q::Columns>],
    batch: usize,
}

// SAFETY: `by_table` is part of the state, which is `Sync`.
unsafe impl<Q: QueryData, F: QueryFilter> Send for Query<'_, Q, F> {}
// SAFETY: as above.
unsafe impl<Q: QueryData, F: QueryFilter> Sync for Query<'_, Q, F> {}

impl<'w, Q: QueryData, F: QueryFilter> Query<'w, Q, F> {
    /// How many entities match.
    pub fn len(&self) -> usize {
        self.state.rows
    }

    /// Whether no entity matches.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The world's SIMD tier, to hand to a kernel.
    pub fn tier(&self) -> Tier {
        self.world.tier
    }

    /// Each entity's components, to read.
    #[inline]
    pub fn iter(&self) -> Iter<'_, Q>
    where
        Q: ReadOnlyData,
    {
        // SAFETY: `Q` only reads.
        unsafe { Iter::new(&self.state.spans) }
    }

    /// Each entity's components. [`for_each`](Self::for_each) is faster: it can be vectorised.
    #[inline]
    pub fn iter_mut(&mut self) -> Iter<'_, Q> {
        // SAFETY: `&mut self` excludes other items of this query.
        unsafe { Iter::new(&self.state.spans) }
    }

    /// Calls `body` with each entity's components.
    #[inline]
    pub fn for_each(&mut self, body: impl FnMut(Q::Item<'_>)) {
        self.iter_mut().for_each(body);
    }

    /// Each run of matching rows as slices, to read.
    #[inline]
    pub fn slices(&self) -> impl Iterator<Item = Q::Slice<'_>> + Clone
    where
        Q: ReadOnlyData,
    {
        traced::slices(&self.state.spans);
        // SAFETY: the spans are current, and `Q` only reads.
        self.state.spans.iter().map(|span| unsafe { Q::slice(span.columns, span.rows()) })
    }

    /// Calls `body` with each run of matching rows as slices.
    #[inline]
    pub fn for_each_slice(&mut self, mut body: impl FnMut(Q::Slice<'_>)) {
        traced::slices(&self.state.spans);
        for span in iter::Spans(self.state.spans.iter()) {
            // SAFETY: the spans are current, and each borrow ends before the next begins.
            body(unsafe { Q::slice(span.columns, span.rows()) });
        }
    }

    /// Each run of matching rows, after its table's index and length.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (usize, usize, Range<usize>)> {
        self.state.spans.iter().map(|span| {
            let table = span.table as usize;
            (table, self.world.tables[table].len(), span.rows())
        })
    }
}

impl<'w, Q: QueryData, F: QueryFilter> IntoIterator for Query<'w, Q, F> {
    type Item = Q::Item<'w>;
    type IntoIter = Iter<'w, Q>;

    #[inline]
    fn into_iter(self) -> Iter<'w, Q> {
        // SAFETY: the query is consumed, so it can give no other items.
        unsafe { Iter::new(&self.state.spans) }
    }
}

impl<'a, Q: ReadOnlyData, F: QueryFilter> IntoIterator for &'a Query<'_, Q, F> {
    type Item = Q::Item<'a>;
    type IntoIter = Iter<'a, Q>;

    #[inline]
    fn into_iter(self) -> Iter<'a, Q> {
        self.iter()
    }
}

impl<'a, Q: QueryData, F: QueryFilter> IntoIterator for &'a mut Query<'_, Q, F> {
    type Item = Q::Item<'a>;
    type IntoIter = Iter<'a, Q>;

    #[inline]
    fn into_iter(self) -> Iter<'a, Q> {
        self.iter_mut()
    }
}
