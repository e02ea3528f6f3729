//! What a query remembers between runs: which tables match, and where their columns are.

use std::marker::PhantomData;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use linefill_base::Tier;
use linefill_base::lanes::LANES;

use super::parallel::{DEFAULT_BATCH, SPLIT_ROWS};
use super::{Query, QueryData, QueryFilter, ReadOnlyData, Seen};
use crate::World;
use crate::entity::{Entities, Location, Slot};
use crate::storage::{GROUP, Table};
use crate::system::QueryAccess;

/// What a query needs of a world, apart from the cache that it may itself be kept in.
#[derive(Clone, Copy)]
pub(crate) struct WorldParts<'w> {
    pub entities: &'w Entities,
    pub tables: &'w [Table],
    pub identity: u64,
    pub version: u64,
    pub clock: &'w AtomicU64,
    pub tier: Tier,
}

impl<'w> WorldParts<'w> {
    #[inline(always)]
    pub fn of(world: &'w World) -> Self {
        let World { entities, tables, identity, version, clock, .. } = world;
        Self { entities, tables, identity: *identity, version: *version, clock, tier: world.tier() }
    }
}

/// A run of matching rows in one table. It is never empty, and one that starts inside a lane
/// block ends in it.
pub(super) struct Span<Q: QueryData> {
    pub columns: Q::Columns,
    pub table: u32,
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
/// It notices any change to the world and refreshes itself. In a different world, or one that has
/// been restored, everything counts as added and changed.
pub struct QueryState<Q: QueryData, F: QueryFilter = ()> {
    pub(super) spans: Vec<Span<Q>>,
    /// The columns of each table that has been looked at, if all of its rows match.
    pub(super) by_table: Vec<Option<Q::Columns>>,
    pub(super) rows: usize,
    /// The world's clock when it last ran, unless the world [keeps that](super::Seen) for it.
    seen: u64,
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
    /// Whether it reads or writes stamps, which makes every run different.
    const CLOCKED: bool = Q::STAMPS || F::BY_ROW;

    /// An empty cache. Panics if `Q` asks for one component twice and writes it.
    pub fn new() -> Self {
        if let Some(clash) = Self::access().clash_within() {
            panic!("{clash}");
        }
        Self {
            spans: Vec::new(),
            by_table: Vec::new(),
            rows: 0,
            seen: 0,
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
        unsafe { self.bind(WorldParts::of(world), None) }
    }

    /// The query over a world that it may change.
    pub fn write<'w>(&'w mut self, world: &'w mut World) -> Query<'w, Q, F> {
        // SAFETY: `&mut World` excludes every other borrow.
        unsafe { self.bind(WorldParts::of(world), None) }
    }

    /// # Safety
    /// For `'w`, nothing else writes what `Q` and `F` read, or touches what `Q` writes.
    #[inline(always)]
    pub(crate) unsafe fn bind<'w>(
        &'w mut self,
        world: WorldParts<'w>,
        seen: Option<&mut Seen>,
    ) -> Query<'w, Q, F> {
        if Self::CLOCKED || self.identity != world.identity || self.version != world.version {
            self.refresh(world, seen);
        }
        // Traced look-ups all take the slow way, so the quick way needs no hook.
        let by_table = if linefill_base::probe::may_trace() { &[] } else { &self.by_table[..] };
        Query { state: self, world, slots: world.entities.slots(), by_table, batch: DEFAULT_BATCH }
    }

    #[inline(never)]
    fn refresh(&mut self, world: WorldParts<'_>, seen: Option<&mut Seen>) {
        if self.identity != world.identity {
            self.by_table.clear();
            self.matching.clear();
            self.seen = 0;
        }
        let now = if Self::CLOCKED { world.clock.fetch_add(1, Relaxed) } else { 0 };
        let seen = seen.map_or(&mut self.seen, |seen| &mut seen.0);
        let (since, slots) = (std::mem::replace(seen, now), world.entities.slots());
        for (index, table) in world.tables.iter().enumerate().skip(self.by_table.len()) {
            self.by_table.push(None);
            if Q::columns(table, slots, now).is_some() && F::matches(table) {
                self.matching.push(index as u32);
            }
        }
        self.spans.clear();
        let mut origin = 0;
        for &index in &self.matching {
            let table = &world.tables[index as usize];
            let columns = Q::columns(table, slots, now);
            let skips_rows = F::BY_ROW || table.marks.any_disabled();
            self.by_table[index as usize] = columns.filter(|_| !skips_rows);
            let Some(columns) = columns.filter(|_| table.len() > 0) else { continue };
            let mut add = |rows: Range<usize>| {
                self.spans.push(Span {
                    columns,
                    table: index,
                    start: rows.start as u32,
                    end: rows.end as u32,
                    origin,
                });
            };
            if skips_rows {
                let passing = F::rows(table, since);
                let enabled = |group| match passing(group) {
                    0 => 0,
                    bits => bits & !table.marks.disabled(group),
                };
                runs_of(table.len(), enabled, add);
            } else {
                add(0..table.len());
            }
            origin += table.len().next_multiple_of(SPLIT_ROWS);
        }
        self.rows = self.spans.iter().map(|span| span.rows().len()).sum();
        (self.identity, self.version) = (world.identity, world.version);
    }

    /// The columns of the span that holds a row, if one does.
    #[cold]
    pub(super) fn search(
        &self,
        slots: &[Slot],
        location: Location,
        index: u32,
    ) -> Option<Q::Columns> {
        let (table, row) = (location.table as u32, location.row as u32);
        let at = self.spans.partition_point(|span| (span.table, span.end) <= (table, row));
        let span = self.spans.get(at).filter(|span| span.table == table && span.start <= row);
        super::traced::by_id::<Q>(slots, index, span.map(|span| (span.columns, location.row)));
        span.map(|span| span.columns)
    }
}

/// Calls `add` with each run of the first `len` rows whose bits are set. A run that starts inside a
/// lane block is cut at the block's end, so that a kernel can take the rest in whole blocks.
#[inline(always)]
fn runs_of(len: usize, bits_of: impl Fn(usize) -> u64, mut add: impl FnMut(Range<usize>)) {
    let mut close = |run: Range<usize>| {
        let (end, cut) = (run.end.min(len), run.start.next_multiple_of(LANES));
        [run.start..cut.min(end), cut..end]
            .into_iter()
            .filter(|run| !run.is_empty())
            .for_each(&mut add);
    };
    let mut open = 0..0;
    for group in 0..len.div_ceil(GROUP) {
        let mut bits = bits_of(group);
        while bits != 0 {
            let first = bits.trailing_zeros();
            let start = group * GROUP + first as usize;
            if start != open.end {
                close(std::mem::replace(&mut open, start..start));
            }
            open.end += (bits >> first).trailing_ones() as usize;
            bits &= bits.wrapping_add(1 << first);
        }
    }
    close(open);
}

impl<Q: QueryData, F: QueryFilter> Default for QueryState<Q, F> {
    fn default() -> Self {
        Self::new()
    }
}
