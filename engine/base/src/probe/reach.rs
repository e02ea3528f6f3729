//! A part of a buffer, and what a loop does to it.

use std::ops::Range;

/// What is done to memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// It is only read.
    Read,
    /// It is only written.
    Write,
    /// It is read and then written.
    Update,
    /// It is written past the caches.
    Stream,
}

/// Some items of a buffer, for a [`Trace`](super::Trace). It is never followed, so it borrows
/// nothing.
#[derive(Clone, Copy, Debug)]
pub struct Reach {
    pub(super) kind: Kind,
    /// The address and length of the whole slice.
    pub(super) buffer: (usize, usize),
    /// The bytes that are reached, counted from the slice's start.
    pub(super) start: usize,
    pub(super) end: usize,
    item: usize,
}

impl Reach {
    /// All of `count` items of `item` bytes each.
    #[doc(hidden)]
    pub fn raw(kind: Kind, first: *const u8, item: usize, count: usize) -> Self {
        Self { kind, buffer: (first.addr(), item * count), start: 0, end: item * count, item }
    }

    /// Only one of the items.
    #[must_use]
    pub fn at(self, index: usize) -> Self {
        self.items(index..index.saturating_add(1))
    }

    /// Only some of the items.
    #[must_use]
    pub fn items(self, items: Range<usize>) -> Self {
        self.bytes(items.start.saturating_mul(self.item)..items.end.saturating_mul(self.item))
    }

    /// Only some of the bytes, such as one item's field. Any past the end are left out.
    #[must_use]
    pub fn bytes(self, bytes: Range<usize>) -> Self {
        let end = self.start.saturating_add(bytes.end).min(self.end);
        Self { start: self.start.saturating_add(bytes.start).min(end), end, ..self }
    }
}

fn all<T>(kind: Kind, items: &[T]) -> Reach {
    Reach::raw(kind, items.as_ptr().cast(), size_of::<T>(), items.len())
}

/// Items that are read.
pub fn read<T>(items: &[T]) -> Reach {
    all(Kind::Read, items)
}

/// Items that are written and not read.
pub fn write<T>(items: &[T]) -> Reach {
    all(Kind::Write, items)
}

/// Items that are read and written.
pub fn update<T>(items: &[T]) -> Reach {
    all(Kind::Update, items)
}

/// Items that are written, and if `far`, [past the caches](crate::stream).
pub fn stream<T>(items: &[T], far: bool) -> Reach {
    all(if far { Kind::Stream } else { Kind::Write }, items)
}
