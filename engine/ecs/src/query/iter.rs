//! One entity at a time.
//!
//! The compiler unrolls and vectorises only a loop whose count it can see. Whatever goes through
//! `fold` has one for each span. A `for` loop has one if the query has a single span: that never
//! changes during the loop, so the compiler makes a copy of a small loop for the case.

use std::mem::MaybeUninit;

use super::QueryData;
use super::state::Span;

/// A query's spans, in order. The CPU cannot guess where a later one's columns are, so each step
/// starts loading them, which pays where tables are small.
pub(super) struct Spans<'a, Q: QueryData>(pub std::slice::Iter<'a, Span<Q>>);

impl<'a, Q: QueryData> Iterator for Spans<'a, Q> {
    type Item = &'a Span<Q>;

    #[inline(always)]
    fn next(&mut self) -> Option<&'a Span<Q>> {
        const LOOK_AHEAD: usize = 4;
        if let Some(later) = self.0.as_slice().get(LOOK_AHEAD) {
            Q::prefetch(later.columns, later.start as usize);
        }
        self.0.next()
    }
}

/// An iterator over a [`Query`](super::Query)'s entities.
pub struct Iter<'a, Q: QueryData> {
    spans: Spans<'a, Q>,
    /// Set whenever `row < end`. Its raw pointers keep the iterator on one thread, which lane
    /// guards need.
    columns: MaybeUninit<Q::Columns>,
    row: usize,
    end: usize,
    is_one_span: bool,
}

impl<'a, Q: QueryData> Iter<'a, Q> {
    /// # Safety
    /// The spans are current, and `Q`'s access to their rows is granted for `'a`.
    #[inline(always)]
    pub(super) unsafe fn new(spans: &'a [Span<Q>]) -> Self {
        super::traced::rows(spans);
        let (columns, is_one_span) = (MaybeUninit::uninit(), spans.len() <= 1);
        let mut iter = Self { spans: Spans(spans.iter()), columns, row: 0, end: 0, is_one_span };
        iter.enter_next_span();
        iter
    }

    /// Written out in `next`, this leaves a `for` loop testing a pointer for null on every row.
    #[inline(always)]
    fn enter_next_span(&mut self) -> Option<()> {
        let span = self.spans.next()?;
        self.columns.write(span.columns);
        (self.row, self.end) = (span.start as usize, span.end as usize);
        Some(())
    }
}

impl<'a, Q: QueryData> Iterator for Iter<'a, Q> {
    type Item = Q::Item<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Q::Item<'a>> {
        if self.row == self.end {
            if self.is_one_span {
                return None;
            }
            self.enter_next_span()?;
        }
        self.row += 1;
        // SAFETY: spans are never empty, so the row is live; each is given out once.
        Some(unsafe { Q::item(self.columns.assume_init(), self.row - 1) })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let later: usize = self.spans.0.clone().map(|span| span.rows().len()).sum();
        let len = self.end - self.row + later;
        (len, Some(len))
    }

    /// A plain counted loop for each span, which the compiler can vectorise.
    #[inline(always)]
    fn fold<B, Body: FnMut(B, Self::Item) -> B>(self, mut result: B, mut body: Body) -> B {
        for row in self.row..self.end {
            // SAFETY: as in `next`.
            result = body(result, unsafe { Q::item(self.columns.assume_init(), row) });
        }
        for span in self.spans {
            let columns = span.columns;
            for row in span.rows() {
                // SAFETY: as in `next`.
                result = body(result, unsafe { Q::item(columns, row) });
            }
        }
        result
    }
}

impl<Q: QueryData> ExactSizeIterator for Iter<'_, Q> {}
