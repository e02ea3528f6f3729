//! One entity at a time.

use std::mem::MaybeUninit;

use super::QueryData;
use super::state::Span;

/// An iterator over a [`Query`](super::Query)'s entities.
pub struct Iter<'a, Q: QueryData> {
    spans: std::slice::Iter<'a, Span<Q>>,
    /// Set whenever `row < end`. Its raw pointers keep the iterator on one thread, which lane
    /// guards need.
    columns: MaybeUninit<Q::Columns>,
    row: usize,
    end: usize,
}

impl<'a, Q: QueryData> Iter<'a, Q> {
    /// # Safety
    /// The spans are current, and `Q`'s access to their rows is granted for `'a`.
    #[inline(always)]
    pub(super) unsafe fn new(spans: &'a [Span<Q>]) -> Self {
        Self { spans: spans.iter(), columns: MaybeUninit::uninit(), row: 0, end: 0 }
    }
}

impl<'a, Q: QueryData> Iterator for Iter<'a, Q> {
    type Item = Q::Item<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Q::Item<'a>> {
        if self.row == self.end {
            std::hint::cold_path();
            let span = self.spans.next()?;
            self.columns.write(span.columns);
            (self.row, self.end) = (span.start as usize, span.end as usize);
        }
        self.row += 1;
        // SAFETY: spans are never empty, so the row is live; each is given out once.
        Some(unsafe { Q::item(self.columns.assume_init(), self.row - 1) })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let later: usize = self.spans.clone().map(|span| span.rows().len()).sum();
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
