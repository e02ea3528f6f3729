//! A model of one core's caches, which counts misses on any machine and always counts the same.
//!
//! Each level is set-associative, replaces the line that was used longest ago, and is filled by
//! reads and writes alike. Nothing is prefetched, so a miss is a line that must move, whether or not
//! the CPU would have waited for it.

use std::collections::HashMap;

use linefill_base::Random;
use linefill_base::probe::{self, Access, Kind, Observer};
use rustc_hash::FxBuildHasher;
use serde::Serialize;

use crate::Caches;

/// Buffers lie this many bits apart in the model's address space.
const BUFFER_BITS: u32 = 38;
const EMPTY: u64 = u64::MAX;

/// What some work did to memory, in the model.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MemoryTraffic {
    /// The bytes that were read, as often as they were.
    pub bytes_read: u64,
    /// The bytes that were written, as often as they were.
    pub bytes_written: u64,
    /// The bytes of all the lines that were reached, each once.
    pub footprint: u64,
    /// The lines that each level lacked, from the first. It is empty if the caches are not known.
    pub misses: Vec<u64>,
}

impl MemoryTraffic {
    pub(crate) fn add(&mut self, more: &Self) {
        self.bytes_read += more.bytes_read;
        self.bytes_written += more.bytes_written;
        self.footprint += more.footprint;
        self.misses.resize(more.misses.len(), 0);
        self.misses.iter_mut().zip(&more.misses).for_each(|(misses, more)| *misses += more);
    }
}

struct Level {
    /// Set after set, each from the newest line to the oldest.
    lines: Vec<u64>,
    ways: usize,
    sets: u64,
}

impl Level {
    /// Whether it held the line, which it then holds if `keep`.
    fn reach(&mut self, line: u64, keep: bool) -> bool {
        let set = &mut self.lines[(line % self.sets) as usize * self.ways..][..self.ways];
        let found = set.iter().position(|&held| held == line);
        match (found, keep) {
            (_, true) => {
                set.copy_within(..found.unwrap_or(self.ways - 1), 1);
                set[0] = line;
            }
            (Some(way), false) => {
                set.copy_within(way + 1.., way);
                set[self.ways - 1] = EMPTY;
            }
            (None, false) => {}
        }
        found.is_some() && keep
    }
}

/// Caches that start empty, and are fed by [`trace`](crate::trace).
pub struct CacheModel {
    levels: Vec<Level>,
    line_bits: u32,
    /// The address of each buffer's offset 0.
    origins: Vec<u64>,
    random: Random,
    traffic: MemoryTraffic,
    /// A bit for each line that has been reached, in groups of 64.
    reached: HashMap<u64, u64, FxBuildHasher>,
    /// A streamed line is gathered whole before it goes, so its pieces count once.
    streaming: u64,
}

impl CacheModel {
    /// With no caches it counts only bytes, and takes lines to have 64.
    pub fn new(caches: Option<&Caches>) -> Self {
        let line = caches.map_or(64, Caches::line);
        let level = |level: &crate::CacheLevel| {
            let (ways, sets) = (level.ways, level.bytes / line / level.ways);
            Level { lines: vec![EMPTY; sets * ways], ways, sets: sets as u64 }
        };
        let levels: Vec<_> = caches.map_or(&[][..], Caches::levels).iter().map(level).collect();
        Self {
            traffic: MemoryTraffic { misses: vec![0; levels.len()], ..MemoryTraffic::default() },
            levels,
            line_bits: line.ilog2(),
            origins: Vec::new(),
            random: Random::new(0),
            reached: HashMap::default(),
            streaming: EMPTY,
        }
    }

    /// Runs `work` twice on a thread of its own, with no other to share it with, and returns the
    /// traffic of the second run, which starts with the caches as the first left them.
    ///
    /// ```
    /// use linefill_profile::{CacheModel, read, trace};
    ///
    /// let numbers = vec![0u32; 16_384];
    /// let model = CacheModel::new(Some(&"32K:8,1M:16".parse().unwrap()));
    /// let traffic = model.warm_run(|| trace(|trace| _ = trace.touch(read(&numbers))));
    /// assert_eq!(traffic.misses, [1024, 0]);
    /// ```
    pub fn warm_run(self, mut work: impl FnMut() + Send) -> MemoryTraffic {
        const RERUN: probe::Site = probe::Site::step("the model's second run");
        struct Rerun(CacheModel);
        impl Observer for Rerun {
            fn traces(&self) -> bool {
                true
            }
            fn enter(&mut self, work: probe::Work) {
                if work == probe::Work::System(RERUN) {
                    self.0.take();
                }
            }
            fn access(&mut self, access: Access) {
                self.0.access(access);
            }
        }
        let twice = || {
            work();
            let _zone = RERUN.zone();
            work();
        };
        let alone = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("one thread");
        alone.install(|| probe::observe(Rerun(self), twice)).0.0.take()
    }

    /// The traffic since this was last called. The caches keep what they hold.
    pub(crate) fn take(&mut self) -> MemoryTraffic {
        let lines: u64 = self.reached.drain().map(|(_, bits)| u64::from(bits.count_ones())).sum();
        let fresh =
            MemoryTraffic { misses: vec![0; self.levels.len()], ..MemoryTraffic::default() };
        MemoryTraffic {
            footprint: lines << self.line_bits,
            ..std::mem::replace(&mut self.traffic, fresh)
        }
    }

    pub(crate) fn access(&mut self, Access { buffer, offset, bytes, kind, .. }: Access) {
        // Each buffer starts on a line, in a set that is unrelated to any other buffer's.
        while self.origins.len() <= buffer as usize {
            let middle = (2 * self.origins.len() as u64 + 1) << (BUFFER_BITS - 1);
            self.origins.push(middle + ((self.random.below(1 << 20) as u64) << self.line_bits));
        }
        self.traffic.bytes_read +=
            if matches!(kind, Kind::Read | Kind::Update) { bytes as u64 } else { 0 };
        self.traffic.bytes_written += if kind == Kind::Read { 0 } else { bytes as u64 };
        let first = self.origins[buffer as usize].wrapping_add_signed(offset as i64);
        for line in first >> self.line_bits..=(first + bytes as u64 - 1) >> self.line_bits {
            if kind == Kind::Stream && std::mem::replace(&mut self.streaming, line) == line {
                continue;
            }
            *self.reached.entry(line / 64).or_default() |= 1 << (line % 64);
            for (level, misses) in self.levels.iter_mut().zip(&mut self.traffic.misses) {
                if level.reach(line, kind != Kind::Stream) {
                    break;
                }
                *misses += 1;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use linefill_base::probe::{read, stream, trace, update};

    use super::*;

    fn run(caches: &str, work: impl Fn(&mut probe::Trace) + Sync) -> MemoryTraffic {
        CacheModel::new(caches.parse().ok().as_ref()).warm_run(|| trace(&work))
    }

    #[test]
    fn a_set_holds_as_many_lines_as_it_has_ways_and_loses_the_oldest() {
        let bytes = vec![0u8; 1 << 16];
        let lines = |order: &[usize]| {
            run("16K:4,64K:16", |trace| {
                order.iter().for_each(|at| _ = trace.touch(read(&bytes).at(at * 4096)))
            })
        };
        assert_eq!(lines(&[0, 1, 2, 3]).misses, [0, 0]);
        assert_eq!(lines(&[0, 1, 2, 3, 4]).misses, [5, 0]);
        // Using line 0 again keeps it, where first-in first-out would not.
        assert_eq!(lines(&[0, 1, 0, 2, 0, 3, 0, 4]).misses, [4, 0]);
    }

    #[test]
    fn bytes_count_as_often_as_they_are_reached_and_lines_once() {
        let words = vec![0u32; 1600];
        let traffic =
            run("unknown", |trace| _ = trace.touch(update(&words)).touch(read(&words).at(15)));
        let expected = MemoryTraffic {
            bytes_read: 6404,
            bytes_written: 6400,
            footprint: 6400,
            misses: vec![],
        };
        assert_eq!(traffic, expected);
    }

    #[test]
    fn streamed_lines_go_to_memory_once_and_leave_the_caches_alone() {
        let (kept, out) = (vec![0u8; 1024], vec![0u8; 6400]);
        let traffic = run("1K:16", |trace| {
            trace.touch(read(&kept));
            (0..200).for_each(|half| {
                _ = trace.touch(stream(&out, true).items(half * 32..half * 32 + 32))
            });
        });
        assert_eq!(traffic.misses, [100]);
    }
}
