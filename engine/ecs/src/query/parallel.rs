//! Divides a query between the threads of the current rayon pool.
//!
//! The query's tables are laid end to end and cut into chunks of a fixed number of rows, so where
//! the cuts fall depends on the data and never on the thread count. A query that fits one chunk
//! runs inline. Only `rayon::join` is used, which does not allocate.

use std::ops::Range;

use linefill_base::probe::{self, Chunks};

use super::state::Span;
use super::{Query, QueryData, QueryFilter, traced};
use crate::CommandQueue;
use crate::storage::GROUP;

/// Chunks are whole multiples of this, so two threads never share a lane block, a cache line or a
/// group of change stamps.
pub(super) const SPLIT_ROWS: usize = GROUP;
pub(super) const DEFAULT_BATCH: usize = 8192;

impl<Q: QueryData, F: QueryFilter> Query<'_, Q, F> {
    /// Sets how many rows a parallel form gives to one thread at a time, rounded up to a multiple
    /// of 64. The default of 8,192 suits light work; lower it when each entity is expensive.
    pub fn batch(&mut self, rows: usize) -> &mut Self {
        self.batch = rows.clamp(1, 1 << 30).next_multiple_of(SPLIT_ROWS);
        self
    }

    /// As [`for_each`](Self::for_each), on all threads.
    #[inline]
    pub fn par_for_each(&mut self, body: impl Fn(Q::Item<'_>) + Sync) {
        traced::rows(&self.state.spans);
        // SAFETY: the rows are live, and each is given out once.
        self.par_runs(|columns, rows| rows.for_each(|row| body(unsafe { Q::item(columns, row) })));
    }

    /// As [`for_each_slice`](Self::for_each_slice), on all threads.
    #[inline]
    pub fn par_for_each_slice(&mut self, body: impl Fn(Q::Slice<'_>) + Sync) {
        traced::slices(&self.state.spans);
        // SAFETY: the rows are live, and each is given out once.
        self.par_runs(|columns, rows| body(unsafe { Q::slice(columns, rows) }));
    }

    /// As [`par_for_each`](Self::par_for_each), with a queue to record changes in. They reach
    /// `commands` in the order that a serial loop would have recorded them.
    pub fn par_for_each_with(
        &mut self,
        commands: &mut CommandQueue,
        body: impl Fn(Q::Item<'_>, &mut CommandQueue) + Sync,
    ) {
        traced::rows(&self.state.spans);
        let mut queues = std::mem::take(&mut commands.chunks);
        let chunks = self.chunks();
        if queues.len() < chunks {
            queues.resize_with(chunks, CommandQueue::new);
        }
        let run = |queue: &mut CommandQueue, columns, rows: Range<usize>| {
            // SAFETY: the rows are live, and each is given out once.
            rows.for_each(|row| body(unsafe { Q::item(columns, row) }, queue));
        };
        split(&self.state.spans, 0, self.batch, &mut queues[..chunks], None, &run);
        queues[..chunks].iter_mut().for_each(|queue| commands.append(queue));
        commands.chunks = queues;
    }

    /// Calls `run` with every run of rows, on all threads.
    #[inline]
    pub(super) fn par_runs(&mut self, run: impl Fn(Q::Columns, Range<usize>) + Sync) {
        let mut nothing = vec![(); self.chunks()];
        split(&self.state.spans, 0, self.batch, &mut nothing, None, &|_, columns, rows| {
            run(columns, rows)
        });
    }

    fn chunks(&self) -> usize {
        let last = self.state.spans.last();
        last.map_or(0, |span| (span.origin + span.end as usize).div_ceil(self.batch))
    }
}

/// Runs one chunk of `batch` rows for each of `outputs`, starting at row `first` of the line.
/// A query that fits one chunk gets no zone for it.
fn split<Q: QueryData, Output: Send>(
    spans: &[Span<Q>],
    first: usize,
    batch: usize,
    outputs: &mut [Output],
    zones: Option<Chunks>,
    run: &(impl Fn(&mut Output, Q::Columns, Range<usize>) + Sync),
) {
    if spans.is_empty() {
        return;
    }
    if let [output] = outputs {
        let _zone = zones.map(|chunks| chunks.zone());
        for span in spans {
            let start = (span.start as usize).max(first.saturating_sub(span.origin));
            let end = (span.end as usize).min(first + batch - span.origin);
            run(output, span.columns, start..end);
        }
        return;
    }
    let (left, right) = outputs.split_at_mut(outputs.len() / 2);
    let middle = first + left.len() * batch;
    let before = spans.partition_point(|span| span.origin + (span.start as usize) < middle);
    let after = spans.partition_point(|span| span.origin + span.end as usize <= middle);
    let zones = Some(zones.unwrap_or_else(probe::chunks));
    rayon::join(
        || split(&spans[..before], first, batch, left, zones, run),
        || split(&spans[after..], middle, batch, right, zones, run),
    );
}
