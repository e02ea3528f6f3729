//! The one hook through which queries and kernels describe the memory that they reach.
//!
//! A description stands beside its loop, so the loop itself is compiled as if there were none.
//! Addresses serve only to tell which slices overlap. An observer hears of buffers by number, in the
//! order that they were first reached, so the same work sounds the same wherever it is allocated.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;

use super::observer::{TRACED, with_attached};
use super::{Kind, Observer, Reach, Work};

/// A walk takes this many bytes of its longest buffer before the others catch up.
const STRIDE: usize = 256;

/// Runs `describe` if this thread's observer wants accesses.
///
/// ```
/// use linefill_base::probe::{read, trace, update};
///
/// fn tally(cells: &[u32], counts: &mut [u32]) {
///     cells.iter().for_each(|&cell| counts[cell as usize] += 1);
///     trace(|trace| {
///         for (index, &cell) in cells.iter().enumerate() {
///             trace.touch(read(cells).at(index)).touch(update(counts).at(cell as usize));
///         }
///     });
/// }
/// ```
#[inline(always)]
pub fn trace(describe: impl FnOnce(&mut Trace)) {
    #[cold]
    #[inline(never)]
    fn run(describe: impl FnOnce(&mut Trace)) {
        with_attached(|trace| {
            if trace.observer.traces() {
                describe(trace);
                trace.by_query = false;
            }
        });
    }
    if may_trace() {
        run(describe);
    }
}

/// Whether any thread is being traced.
#[inline(always)]
pub fn may_trace() -> bool {
    TRACED.load(Relaxed) != 0
}

/// One access, as an [`Observer`] hears of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    /// The buffer's number, from 0.
    pub buffer: u32,
    /// The bytes from the start of the first slice of it that was reached, which may be later.
    pub offset: isize,
    /// How many bytes. It is never 0.
    pub bytes: usize,
    /// What is done to them.
    pub kind: Kind,
    /// Whether a query said so, rather than a kernel or the system itself.
    pub by_query: bool,
}

/// How rows are reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visit {
    /// A query goes through its tables.
    Tables {
        /// How many rows match.
        rows: usize,
        /// How many tables hold them.
        tables: usize,
    },
    /// A query looks up one entity.
    ById,
    /// A kernel is given this many items that no query has counted.
    Items(usize),
}

/// What a system says of its own description.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// See [`Trace::untraced`].
    Untraced(&'static str),
    /// See [`Trace::complete`].
    Complete,
    /// See [`Trace::stops_early`].
    StopsEarly,
}

#[derive(Clone, Copy)]
struct Buffer {
    number: u32,
    /// The address of offset 0.
    origin: usize,
    end: usize,
    /// The hand-out of slices during which it was last described by something other than a query.
    described_in: u64,
}

/// Takes the description of a loop: see [`trace`].
pub struct Trace {
    observer: Box<dyn Observer>,
    /// By their first address. No two overlap.
    buffers: BTreeMap<usize, Buffer>,
    numbered: u32,
    assumed: Vec<Vec<Reach>>,
    hand_outs: u64,
    by_query: bool,
}

impl Trace {
    pub(super) fn new(observer: Box<dyn Observer>) -> Self {
        let (buffers, numbered, assumed, by_query) = Default::default();
        Self { observer, buffers, numbered, assumed, hand_outs: 1, by_query }
    }

    /// Some bytes are reached, from first to last.
    pub fn touch(&mut self, reach: Reach) -> &mut Self {
        if let Some(access) = self.locate(reach) {
            self.observer.access(access);
        }
        self
    }

    /// Several buffers are gone through side by side, so that all finish together.
    pub fn walk(&mut self, reaches: &[Reach]) -> &mut Self {
        let wholes: Vec<_> = reaches.iter().filter_map(|&reach| self.locate(reach)).collect();
        let steps = wholes.iter().map(|whole| whole.bytes.div_ceil(STRIDE)).max().unwrap_or(0);
        for step in 0..steps {
            for whole in &wholes {
                let at = |step| (whole.bytes as u128 * step as u128 / steps as u128) as usize;
                let (offset, bytes) = (whole.offset + at(step) as isize, at(step + 1) - at(step));
                if bytes > 0 {
                    self.observer.access(Access { offset, bytes, ..*whole });
                }
            }
        }
        self
    }

    /// Says that there is more, which is not described, so that reports can mark the system.
    pub fn untraced(&mut self, what: &'static str) {
        self.observer.claim(Claim::Untraced(what));
    }

    /// Says that the system has described all that its resources and components hold or point to,
    /// so that reports do not mark it for them.
    pub fn complete(&mut self) {
        self.observer.claim(Claim::Complete);
    }

    /// Says that a loop over a query stops early. A query counts every row, so reports then leave
    /// the system's figures out.
    pub fn stops_early(&mut self) {
        self.observer.claim(Claim::StopsEarly);
    }

    /// Counts rows. Unless they are a kernel's, the rest of this description is a query's.
    #[doc(hidden)]
    pub fn visit(&mut self, visit: Visit) -> &mut Self {
        self.by_query = !matches!(visit, Visit::Items(_));
        self.observer.visit(visit);
        self
    }

    /// Runs of slices are handed out. They count as walked once when the system ends or the next are
    /// handed out, apart from those that have been described by then.
    #[doc(hidden)]
    pub fn assume(&mut self, runs: Vec<Vec<Reach>>) {
        self.settle();
        (self.assumed, self.hand_outs) = (runs, self.hand_outs + 1);
    }

    fn settle(&mut self) {
        let (before, now) = (std::mem::replace(&mut self.by_query, true), self.hand_outs);
        for mut run in std::mem::take(&mut self.assumed) {
            run.retain(|reach| self.buffer(reach).is_some_and(|known| known.described_in != now));
            self.walk(&run);
        }
        self.by_query = before;
    }

    pub(super) fn enter(&mut self, work: Work) {
        if let Work::System(_) = work {
            self.settle();
        }
        self.observer.enter(work);
    }

    pub(super) fn leave(&mut self, work: Work) {
        if let Work::System(_) = work {
            self.settle();
        }
        self.observer.leave(work);
    }

    pub(super) fn finish(mut self) -> Box<dyn Observer> {
        self.settle();
        self.observer
    }

    fn locate(&mut self, reach: Reach) -> Option<Access> {
        let (by_query, now) = (self.by_query, self.hand_outs);
        let buffer = self.buffer(&reach)?;
        if !by_query {
            buffer.described_in = now;
        }
        let offset = (reach.buffer.0 + reach.start).wrapping_sub(buffer.origin).cast_signed();
        let (buffer, bytes, kind) = (buffer.number, reach.end - reach.start, reach.kind);
        (bytes > 0).then_some(Access { buffer, offset, bytes, kind, by_query })
    }

    /// The buffer that holds a slice. Any that the slice shows to be parts of one are joined.
    fn buffer(&mut self, reach: &Reach) -> Option<&mut Buffer> {
        let (mut start, len) = Some(reach.buffer).filter(|&(_, len)| len > 0)?;
        let (mut end, mut joined) = (start + len, None::<Buffer>);
        while let Some((&first, &known)) = self.buffers.range(..end).next_back()
            && known.end > start
        {
            if first <= start && end <= known.end {
                return self.buffers.get_mut(&first);
            }
            self.buffers.remove(&first);
            let described_in = known.described_in.max(joined.map_or(0, |it| it.described_in));
            (start, end) = (start.min(first), end.max(known.end));
            joined = Some(Buffer { described_in, ..known });
        }
        let known = joined.unwrap_or_else(|| {
            self.numbered += 1;
            Buffer { number: self.numbered - 1, origin: start, end, described_in: 0 }
        });
        Some(self.buffers.entry(start).or_insert(Buffer { end, ..known }))
    }
}
