//! Buffers that stop growing early.
//!
//! How much a kernel needs wavers from tick to tick, and a buffer that only just fits would have to
//! grow in mid-game. So one that grows takes half as much again. The spare part is address
//! space, and costs no memory until it is touched.

#[inline]
pub(crate) fn make_room<T>(items: &mut Vec<T>, count: usize) {
    if count > items.capacity() {
        items.reserve_exact(count + count / 2 - items.len());
    }
}

/// The buffer with nothing in it, and room for `count` items.
#[inline]
pub(crate) fn emptied<T>(items: &mut Vec<T>, count: usize) -> &mut Vec<T> {
    items.clear();
    make_room(items, count);
    items
}

/// The first `count` items, made if need be. They hold whatever they last held.
#[inline]
pub(crate) fn first<T: Default>(items: &mut Vec<T>, count: usize) -> &mut [T] {
    if items.len() < count {
        make_room(items, count);
        items.resize_with(count, T::default);
    }
    &mut items[..count]
}

/// `count` zeros.
#[inline]
pub(crate) fn zeroed(items: &mut Vec<u32>, count: usize) -> &mut [u32] {
    emptied(items, count).resize(count, 0);
    items
}

/// Pushes onto a list that is part of the state, and so is copied and counted. It grows by a sixteenth.
#[inline]
pub(crate) fn push_tight<T>(items: &mut Vec<T>, item: T) {
    if items.len() == items.capacity() {
        items.reserve_exact(items.len() / 16 + 16);
    }
    items.push(item);
}

/// Exactly `count` items, in a buffer too large to double. They hold whatever they last held.
#[inline]
pub(crate) fn sized<T: Copy>(items: &mut Vec<T>, count: usize, blank: T) -> &mut [T] {
    if count > items.capacity() {
        // Freed first, so that the old and the new are never held at once.
        *items = Vec::new();
        items.reserve_exact(count + count / 16 + 16);
    }
    items.resize(count, blank);
    items
}
