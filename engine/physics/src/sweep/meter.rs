//! Stops a sweep that meets too many pairs, before they fill the memory.

use std::sync::atomic::{AtomicUsize, Ordering};

/// A thread tells the others each time that it has met about this many.
const BATCH: usize = 1 << 16;

/// The pairs that all strips have met, at any depth. Unless the sweep gives up, their number does not
/// depend on threads, so neither does whether it gives up.
pub(super) struct Budget {
    met: AtomicUsize,
    most: usize,
}

impl Budget {
    pub fn new(most: usize) -> Self {
        Self { met: AtomicUsize::new(0), most }
    }

    pub fn is_spent(&self) -> bool {
        self.met.load(Ordering::Relaxed) > self.most
    }

    /// Counts what is added to a list of this length.
    pub fn meter(&self, length: usize) -> Meter<'_> {
        Meter { budget: self, counted: length }
    }
}

pub(super) struct Meter<'a> {
    budget: &'a Budget,
    counted: usize,
}

impl Meter<'_> {
    /// Whether to stop, now that the list has this length.
    #[inline]
    pub fn stops_at(&mut self, length: usize) -> bool {
        length - self.counted > BATCH && {
            self.count_to(length);
            self.budget.is_spent()
        }
    }

    pub fn count_to(&mut self, length: usize) {
        self.budget.met.fetch_add(length - self.counted, Ordering::Relaxed);
        self.counted = length;
    }
}
