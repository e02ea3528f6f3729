//! Describes what queries reach to [`probe::trace`]. A loop counts as reaching all that it asks for,
//! in every row.

use std::ops::Range;

use linefill_base::lanes::LANES;
use linefill_base::probe::{self, Kind, Reach, Visit};

use super::QueryData;
use super::state::Span;
use crate::Component;
use crate::entity::Slot;
use crate::storage::Storage;

/// Adds some rows of a column.
pub(super) fn column<T: Component>(
    kind: Kind,
    base: *const u8,
    rows: Range<usize>,
    out: &mut Vec<Reach>,
) {
    let size = T::Storage::ROW_BYTES;
    if !T::Storage::IN_LANES {
        return out.push(Reach::raw(kind, base, size, rows.end).items(rows));
    }
    let blocks = rows.start / LANES..rows.end.div_ceil(LANES);
    let blocks = Reach::raw(kind, base, size * LANES, blocks.end).items(blocks);
    if rows.len() > 1 {
        return out.push(blocks);
    }
    // One row is a word in each of its block's fields.
    let words = (0..size / 4).map(|field| 4 * (field * LANES + rows.start % LANES));
    out.extend(words.map(|word| blocks.bytes(word..word + 4)));
}

fn reaches<Q: QueryData>(columns: Q::Columns, rows: Range<usize>) -> Vec<Reach> {
    let mut all = Vec::new();
    Q::reaches(columns, rows, &mut all);
    all
}

fn visit<Q: QueryData>(spans: &[Span<Q>]) -> Visit {
    let rows = spans.iter().map(|span| span.rows().len()).sum();
    Visit::Tables { rows, tables: spans.chunk_by(|a, b| a.table == b.table).count() }
}

#[inline(always)]
pub(super) fn rows<Q: QueryData>(spans: &[Span<Q>]) {
    probe::trace(move |trace| {
        trace.visit(visit(spans));
        spans.iter().for_each(|span| _ = trace.walk(&reaches::<Q>(span.columns, span.rows())));
    });
}

#[inline(always)]
pub(super) fn slices<Q: QueryData>(spans: &[Span<Q>]) {
    probe::trace(move |trace| {
        let runs = spans.iter().map(|span| reaches::<Q>(span.columns, span.rows()));
        trace.visit(visit(spans)).assume(runs.collect());
    });
}

pub(super) fn by_id<Q: QueryData>(slots: &[Slot], index: u32, found: Option<(Q::Columns, usize)>) {
    probe::trace(|trace| {
        trace.visit(Visit::ById).touch(probe::read(slots).at(index as usize));
        if let Some((columns, row)) = found {
            trace.walk(&reaches::<Q>(columns, row..row + 1));
        }
    });
}
