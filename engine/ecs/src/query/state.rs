//! What a query remembers between runs: which tables match, and where their columns are.

use std::marker::PhantomData;
use std::ops::Range;

use linefill_base::Tier;

use super::parallel::{DEFAULT_BATCH, SPLIT_ROWS};
use super::{Query, QueryData, QueryFilter, ReadOnlyData};
use crate::World;
use crate::entity::Entities;
use crate::storage::Table;
use crate::system::QueryAccess;

/// What a query needs of a world, apart from the cache that it may itself be kept in.
#[derive(Clone, Copy)]
pub(crate) struct WorldParts<'w> {
    pub entities: &'w Entities,
    pub tables: &'w [Table],
    pub identity: u64,
    pub version: u64,
    pub tier: Tier,
}

impl<'w> WorldParts<'w> {
    #[inline(always)]
    pub fn of(world: &'w World) -> Self {
        let World { entities, tables, identity, version, .. } = world;
        Self { entities, tables, identity: *identity, version: *version, tier: world.tier() }
    }
}

/// A run of matching rows in one table. It is never empty.
pub(super) struct Span<Q: QueryData> {
    pub columns: Q::Columns,
    pub start: u32,
    pub end: u32,
    /// Where the table's row 0 falls when the query's tables are laid end to end, each rounded up
    /// to whole groups of [`SPLIT_ROWS`]. Parallel work is divided along that line.
    pub origin: usize,
}

impl<Q: QueryData> Span<Q> {
    #[inline(always)]
    pub fn rows(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

// SAFETY: its pointers lead to components, which are `Send` and `Sync`, and only a bound query
// follows them.
unsafe impl<Q: QueryData> Sync for Span<Q> {}

/// A query's cache, for code outside a system that has only `&World` or wants to keep its own.
///
/// It notices any change to the world, or a different world, and refreshes itself.
pub struct QueryState<Q: QueryData, F: QueryFilter = ()> {
    pub(super) spans: Vec<Span<Q>>,
    /// The columns of each table that has been looked at, if it matches.
    pub(super) by_table: Vec<Option<Q::Columns>>,
    pub(super) rows: usize,
    matching: Vec<u32>,
    identity: u64,
    version: u64,
    filter: PhantomData<fn(F)>,
}

// SAFETY: as for `Span`.
unsafe impl<Q: QueryData, F: QueryFilter> Send for QueryState<Q, F> {}
// SAFETY: as for `Span`.
unsafe impl<Q: QueryData, F: QueryFilter> Sync for QueryState<Q, F> {}

impl<Q: QueryData, F: QueryFilter> QueryState<Q, F> {
    /// An empty cache. Panics if `Q` asks for one component twice and writes it.
    pub fn new() -> Self {
        if let Some(clash) = Self::access().clash_within() {
            panic!("{clash}");
        }
        Self {
            spans: Vec::new(),
            by_table: Vec::new(),
            rows: 0,
            matching: Vec::new(),
            identity: 0,
            version: 0,
            filter: PhantomData,
        }
    }

    pub(super) fn access() -> QueryAccess {
        let mut access = QueryAccess::named::<Query<'_, Q, F>>();
        Q::declare(&mut access);
        F::declare(&mut access);
        access
    }

    /// The query over a shared world.
    pub fn read<'w>(&'w mut self, world: &'w World) -> Query<'w, Q, F>
    where
        Q: ReadOnlyData,
    {
        // SAFETY: `Q` only reads, and nothing writes while a user holds `&World`.
        unsafe { self.bind(WorldParts::of(world)) }
    }

    /// The query over a world that it may change.
    pub fn write<'w>(&'w mut self, world: &'w mut World) -> Query<'w, Q, F> {
        // SAFETY: `&mut World` excludes every other borrow.
        unsafe { self.bind(WorldParts::of(world)) }
    }

    /// # Safety
    /// For `'w`, nothing else writes what `Q` and `F` read, or touches what `Q` writes.
    #[inline(always)]
    pub(crate) unsafe fn bind<'w>(&'w mut self, world: WorldParts<'w>) -> Query<'w, Q, F> {
        if self.identity != world.identity || self.version != world.version {
            self.refresh(world);
        }
        Query { state: self, world, batch: DEFAULT_BATCH }
    }

    #[inline(never)]
    fn refresh(&mut self, world: WorldParts<'_>) {
        if self.identity != world.identity {
            self.by_table.clear();
            self.matching.clear();
        }
        for (index, table) in world.tables.iter().enumerate().skip(self.by_table.len()) {
            self.by_table.push(None);
            if Q::columns(table, world.entities.slots()).is_some() && F::matches(table) {
                self.matching.push(index as u32);
            }
        }
        self.spans.clear();
        self.rows = 0;
        let mut origin = 0;
        for &index in &self.matching {
            let table = &world.tables[index as usize];
            let columns = Q::columns(table, world.entities.slots());
            self.by_table[index as usize] = columns;
            if let Some(columns) = columns.filter(|_| table.len() > 0) {
                self.spans.push(Span { columns, start: 0, end: table.len() as u32, origin });
                self.rows += table.len();
                origin += table.len().next_multiple_of(SPLIT_ROWS);
            }
        }
        (self.identity, self.version) = (world.identity, world.version);
    }
}

impl<Q: QueryData, F: QueryFilter> Default for QueryState<Q, F> {
    fn default() -> Self {
        Self::new()
    }
}
