//! Describes the sweep's loops that scatter or gather to [`probe::trace`].

use linefill_base::probe::{Reach, Trace, read, update, write};
use linefill_base::scatter::take;

/// A counting sort of `items`, which have these keys: counting, and then scattering into `sorted`.
pub(super) fn counting_sort(
    trace: &mut Trace,
    items: Reach,
    keys: impl Iterator<Item = u32> + Clone,
    counters: &[u32],
    sorted: &[u32],
) {
    let mut next = vec![0; counters.len()];
    trace.touch(write(counters));
    for (index, key) in keys.clone().enumerate() {
        trace.touch(items.at(index)).touch(update(counters).at(key as usize));
        next[key as usize] += 1;
    }
    next.iter_mut().fold(0, |start, slot| start + std::mem::replace(slot, start));
    trace.touch(update(counters));
    for (index, key) in keys.enumerate() {
        trace.touch(items.at(index)).touch(update(counters).at(key as usize));
        trace.touch(write(sorted).at(take(&mut next[key as usize]) as usize));
    }
}

/// For each of `order`, the item that `index_of` finds is read and one item of each target written.
pub(super) fn gather<T>(
    trace: &mut Trace,
    order: &[u32],
    index_of: fn(u32) -> u32,
    source: &[T],
    targets: &[Reach],
) {
    for (row, &entry) in order.iter().enumerate() {
        trace.touch(read(order).at(row)).touch(read(source).at(index_of(entry) as usize));
        targets.iter().for_each(|target| _ = trace.touch(target.at(row)));
    }
}
