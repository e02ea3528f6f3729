//! The CPU's own counts of what one thread did, where the system offers them.

use std::ops::{Add, Sub};

use serde::Serialize;

/// What the hardware counted, outside the operating system. A count that it lacks is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Counts {
    /// Clock cycles.
    pub cycles: Option<u64>,
    /// Instructions that were completed.
    pub instructions: Option<u64>,
    /// Loads that missed the first data cache.
    pub l1_misses: Option<u64>,
    /// Accesses that missed the last cache, as the CPU's maker defines that.
    pub last_misses: Option<u64>,
    /// Branches that were guessed wrongly.
    pub branch_misses: Option<u64>,
}

impl Counts {
    /// The name of each of [`all`](Self::all).
    #[doc(hidden)]
    pub const NAMES: [&str; 5] =
        ["cycles", "instructions", "L1 load misses", "last-level misses", "branch misses"];

    /// Each count, in the order of the fields.
    #[doc(hidden)]
    pub fn all(self) -> [Option<u64>; 5] {
        [self.cycles, self.instructions, self.l1_misses, self.last_misses, self.branch_misses]
    }

    pub(crate) fn of(all: [Option<u64>; 5]) -> Self {
        let [cycles, instructions, l1_misses, last_misses, branch_misses] = all;
        Self { cycles, instructions, l1_misses, last_misses, branch_misses }
    }

    fn combine(self, other: Self, how: fn(u64, u64) -> u64) -> Self {
        Self::of(std::array::from_fn(|at| Some(how(self.all()[at]?, other.all()[at]?))))
    }
}

impl Add for Counts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.combine(other, u64::saturating_add)
    }
}

impl Sub for Counts {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, u64::saturating_sub)
    }
}

/// Counts for the thread that opened it.
pub struct Counters {
    #[cfg(target_os = "linux")]
    counters: [Option<perf_event::Counter>; 5],
}

#[cfg(not(target_os = "linux"))]
impl Counters {
    /// Starts counting, or says why it cannot.
    pub fn open() -> Result<Self, String> {
        Err("hardware counters are read only on Linux".into())
    }

    /// The counts so far.
    pub fn read(&mut self) -> Counts {
        Counts::default()
    }
}

#[cfg(target_os = "linux")]
impl Counters {
    /// Starts counting, or says why it cannot.
    pub fn open() -> Result<Self, String> {
        use perf_event::Builder;
        use perf_event::events::{Cache, CacheId, CacheOp, CacheResult, Hardware};
        let first =
            Cache { which: CacheId::L1D, operation: CacheOp::READ, result: CacheResult::MISS };
        Self::of([
            Builder::new(Hardware::CPU_CYCLES),
            Builder::new(Hardware::INSTRUCTIONS),
            Builder::new(first),
            Builder::new(Hardware::CACHE_MISSES),
            Builder::new(Hardware::BRANCH_MISSES),
        ])
    }

    pub(crate) fn of(events: [perf_event::Builder; 5]) -> Result<Self, String> {
        // A pinned counter is never shared out in time, so it is exact or it cannot be read.
        let opened = events.map(|mut event| event.pinned(true).enabled(true).build());
        let is_refused =
            |error: &std::io::Error| error.kind() == std::io::ErrorKind::PermissionDenied;
        if opened.iter().all(|counter| counter.as_ref().is_err_and(is_refused)) {
            return Err("this system does not let programs read hardware counters; `sysctl kernel.perf_event_paranoid=2` may".into());
        }
        let mut counters = Self { counters: opened.map(Result::ok) };
        // Some virtual machines offer counters that never move.
        let [first, second, ..] = counters.read().all();
        match first.max(second) {
            Some(1..) => Ok(counters),
            _ => {
                Err("this machine offers no hardware counters, as is usual for a virtual one"
                    .into())
            }
        }
    }

    /// The counts so far.
    pub fn read(&mut self) -> Counts {
        // A pinned counter that has lost its place reads as an empty file.
        Counts::of(self.counters.each_mut().map(|counter| counter.as_mut()?.read().ok()))
    }
}
