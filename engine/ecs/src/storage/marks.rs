//! What a table knows of each row beside its values: whether it is disabled, and when its tracked
//! components were added and changed.
//!
//! A table with neither keeps nothing here, and pays one predictable branch for each change.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Rows are tested in groups of this many, one bit each.
pub(crate) const GROUP: usize = 64;

/// When each row's value of one component was added and last changed, by the world's clock.
///
/// The atomics only let a query write through `&Table`; it is the access rules that order it.
#[derive(Default)]
pub struct Stamps {
    component: usize,
    added: Vec<u64>,
    changed: Vec<AtomicU64>,
    /// No earlier than any change in each group, so that a search can pass over most of them.
    latest: Vec<AtomicU64>,
    recent: Vec<Recent>,
}

/// What spares a search the 512 bytes of a group's stamps, if it has missed only the latest.
#[derive(Default)]
struct Recent {
    /// A bit for each row that was written at the group's latest stamp.
    rows: AtomicU64,
    /// No earlier than the stamp of any other row.
    others: AtomicU64,
}

impl Stamps {
    /// Notes that some live rows were written. `now` is no earlier than their groups' stamps.
    #[inline]
    pub(crate) fn touch(&self, rows: Range<usize>, now: u64) {
        self.changed[rows.clone()].iter().for_each(|stamp| stamp.store(now, Relaxed));
        for group in rows.start / GROUP..rows.end.div_ceil(GROUP) {
            let (latest, recent) = (self.latest[group].load(Relaxed), &self.recent[group]);
            let mut bits = u64::MAX << rows.start.saturating_sub(group * GROUP)
                & u64::MAX >> ((group + 1) * GROUP).saturating_sub(rows.end);
            if latest == now {
                bits |= recent.rows.load(Relaxed);
            } else {
                recent.others.store(latest, Relaxed);
                self.latest[group].store(now, Relaxed);
            }
            recent.rows.store(bits, Relaxed);
        }
    }

    /// For each group, a bit for each row that was changed, or if `added` then added, after `since`.
    #[inline(always)]
    pub(crate) fn after(&self, since: u64, added: bool) -> impl Fn(usize) -> u64 {
        let (latest, recent) = (&self.latest[..], &self.recent[..]);
        move |group| match latest[group].load(Relaxed) > since {
            false => 0,
            true if !added && recent[group].others.load(Relaxed) <= since => {
                recent[group].rows.load(Relaxed)
            }
            true => self.search(group, since, added),
        }
    }

    #[inline(never)]
    fn search(&self, group: usize, since: u64, added: bool) -> u64 {
        let rows = group * GROUP..self.added.len().min((group + 1) * GROUP);
        let gather = |bits: u64, stamp: u64| bits << 1 | u64::from(stamp > since);
        match added {
            true => self.added[rows].iter().rev().copied().fold(0, gather),
            false => {
                self.changed[rows].iter().rev().map(|stamp| stamp.load(Relaxed)).fold(0, gather)
            }
        }
    }

    pub(crate) fn get(&self, row: usize) -> [u64; 2] {
        [self.added[row], self.changed[row].load(Relaxed)]
    }

    fn set(&mut self, row: usize, [added, changed]: [u64; 2]) {
        if row >= self.added.len() {
            self.resize(row + 1);
        }
        (self.added[row], self.changed[row]) = (added, changed.into());
        // The row may have come from anywhere, so a search must read the group's stamps.
        let latest = self.latest[row / GROUP].get_mut();
        *latest = changed.max(*latest);
        self.recent[row / GROUP].others = (*latest).into();
    }

    fn resize(&mut self, len: usize) {
        self.added.resize(len, 0);
        self.changed.resize_with(len, AtomicU64::default);
        self.latest.resize_with(len.div_ceil(GROUP), AtomicU64::default);
        self.recent.resize_with(len.div_ceil(GROUP), Recent::default);
    }
}

pub(crate) struct Marks {
    /// A bit for each row. Rows past its end are enabled.
    disabled: Vec<u64>,
    stamps: Vec<Stamps>,
    /// Whether there is anything to keep in step with the rows.
    pub in_use: bool,
}

impl Marks {
    pub fn new(tracked: impl Iterator<Item = usize>) -> Self {
        let empty = |component| Stamps { component, ..Stamps::default() };
        let stamps: Vec<_> = tracked.map(empty).collect();
        Self { disabled: Vec::new(), in_use: !stamps.is_empty(), stamps }
    }

    #[inline]
    pub fn stamps(&self, component: usize) -> Option<&Stamps> {
        self.stamps.iter().find(|stamps| stamps.component == component)
    }

    pub fn any_disabled(&self) -> bool {
        self.disabled.iter().any(|&bits| bits != 0)
    }

    /// A bit for each disabled row of a group.
    #[inline]
    pub fn disabled(&self, group: usize) -> u64 {
        self.disabled.get(group).copied().unwrap_or(0)
    }

    #[inline]
    pub fn is_disabled(&self, row: usize) -> bool {
        self.disabled(row / GROUP) >> (row % GROUP) & 1 != 0
    }

    pub fn set_disabled(&mut self, row: usize, disabled: bool) {
        if disabled != self.is_disabled(row) {
            self.disabled.resize(self.disabled.len().max(row / GROUP + 1), 0);
            self.disabled[row / GROUP] ^= 1 << (row % GROUP);
            self.in_use = true;
        }
    }

    /// Marks rows that were spawned `now`.
    #[inline(never)]
    pub fn add(&mut self, rows: Range<usize>, now: u64) {
        for stamps in &mut self.stamps {
            rows.clone().for_each(|row| stamps.set(row, [now; 2]));
        }
    }

    /// Marks the row `to` as `source`'s row `from` was. Components that it lacked are added `now`.
    #[inline(never)]
    pub fn adopt(&mut self, to: usize, source: &Self, from: usize, now: u64) {
        self.set_disabled(to, source.is_disabled(from));
        for stamps in &mut self.stamps {
            stamps.set(to, source.stamps(stamps.component).map_or([now; 2], |old| old.get(from)));
        }
    }

    /// Marks the row `to` as the row `from` is.
    #[inline(never)]
    pub fn copy(&mut self, from: usize, to: usize) {
        self.set_disabled(to, self.is_disabled(from));
        self.stamps.iter_mut().for_each(|stamps| stamps.set(to, stamps.get(from)));
    }

    /// Gives the rows of a tracked component the stamps at which each was added and changed.
    pub fn load(&mut self, component: usize, rows: &[[u64; 2]]) {
        for stamps in self.stamps.iter_mut().filter(|stamps| stamps.component == component) {
            rows.iter().enumerate().for_each(|(row, &both)| stamps.set(row, both));
        }
    }

    /// Becomes a copy of the marks of a table that has the same components.
    pub fn copy_from(&mut self, source: &Self) {
        fn refill<T>(target: &mut Vec<T>, source: &[T], copy: impl FnMut(&T) -> T) {
            target.clear();
            target.extend(source.iter().map(copy));
        }
        let copy = |stamp: &AtomicU64| AtomicU64::new(stamp.load(Relaxed));
        self.disabled.clone_from(&source.disabled);
        self.in_use = source.in_use;
        for (stamps, source) in self.stamps.iter_mut().zip(&source.stamps) {
            stamps.added.clone_from(&source.added);
            refill(&mut stamps.changed, &source.changed, copy);
            refill(&mut stamps.latest, &source.latest, copy);
            refill(&mut stamps.recent, &source.recent, |recent| Recent {
                rows: copy(&recent.rows),
                others: copy(&recent.others),
            });
        }
    }

    /// Forgets the rows from `len` on.
    #[inline(never)]
    pub fn truncate(&mut self, len: usize) {
        self.disabled.truncate(len / GROUP + 1);
        if let Some(bits) = self.disabled.get_mut(len / GROUP) {
            *bits &= (1 << (len % GROUP)) - 1;
        }
        self.stamps.iter_mut().for_each(|stamps| stamps.resize(len));
    }
}
