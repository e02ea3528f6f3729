//! Runs systems as if one after another, overlapping those that cannot affect each other.
//!
//! Each system joins the first wave after every earlier system that it clashes with. A wave goes to
//! the thread pool only if its measured times say that overlapping would pay for the trip, so the
//! clock decides where a system runs and never what it computes.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::{Context, IntoSystem, System};
use crate::World;

/// Waking another thread costs about half of this.
const WORTH_OVERLAPPING: Duration = Duration::from_micros(20);
/// Reading the clock costs more than a tiny system does, so it is read on one run in this many.
const RUNS_PER_TIMING: u64 = 64;

/// A part of a tick. Lower phases run first, and commands are applied at the end of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Phase(pub i32);

impl Phase {
    /// Before the rules: input and bookkeeping.
    pub const EARLY: Self = Self(-1000);
    /// The game's rules. Systems go here unless told otherwise.
    pub const UPDATE: Self = Self(0);
    /// Movement and collisions.
    pub const PHYSICS: Self = Self(1000);
    /// After physics: reactions, and animation state.
    pub const LATE: Self = Self(2000);
}

struct Entry {
    system: System,
    declared: usize,
    wave: usize,
    last: Duration,
}

struct Wave {
    entries: Range<usize>,
    overlaps: bool,
    /// In a phase's last wave, the phase's entries that have commands, in declared order.
    then_apply: Vec<usize>,
}

/// Systems, ordered by phase and then by when they were added.
#[derive(Default)]
pub struct Schedule {
    /// In order of phase and wave once `waves` is built.
    entries: Vec<Entry>,
    waves: Vec<Wave>,
    runs: u64,
    always_timed: bool,
}

impl Schedule {
    /// A schedule with no systems.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a system after the others of its phase.
    ///
    /// Panics, naming both, if two of its parameters could reach the same data and one writes it.
    #[track_caller]
    pub fn add<Params>(&mut self, system: impl IntoSystem<Params>) -> &mut Self {
        let system = system.into_system();
        let declared = self.entries.len();
        self.entries.push(Entry { system, declared, wave: 0, last: Duration::ZERO });
        self.waves.clear();
        self
    }

    /// Runs every system once, on the current rayon pool.
    pub fn run(&mut self, world: &mut World) {
        self.run_all(world, None);
    }

    /// As [`run`](Self::run), with a second world for [`Source`](super::Source) parameters to read.
    pub fn run_beside(&mut self, world: &mut World, source: &World) {
        self.run_all(world, Some(source));
    }

    /// Times every run rather than one in 64, for a profiler to read [`timings`](Self::timings).
    pub fn time_every_run(&mut self, on: bool) {
        self.always_timed = on;
    }

    /// Each system's name and its time in the last timed run, in the order that they start.
    pub fn timings(&self) -> impl Iterator<Item = (&str, Duration)> {
        self.entries.iter().map(|entry| (entry.system.name.as_str(), entry.last))
    }

    fn run_all(&mut self, world: &mut World, source: Option<&World>) {
        if self.waves.is_empty() {
            self.plan();
        }
        let timed = self.always_timed || self.runs.is_multiple_of(RUNS_PER_TIMING);
        self.runs += 1;
        for wave in &mut self.waves {
            let entries = &mut self.entries[wave.entries.clone()];
            // SAFETY: `&mut World` excludes outside borrows, and no two systems of a wave clash.
            unsafe { run_wave(entries, world, source, wave.overlaps, timed) };
            if timed {
                let times = entries.iter().map(|entry| entry.last);
                let saving = times.clone().sum::<Duration>() - times.max().unwrap_or_default();
                wave.overlaps = saving > WORTH_OVERLAPPING;
            }
            for &index in &wave.then_apply {
                self.entries[index].system.body.apply(world);
            }
        }
    }

    #[cold]
    fn plan(&mut self) {
        self.runs = 0;
        self.entries.sort_by_key(|entry| (entry.system.phase, entry.declared));
        let mut start = 0;
        for phase in self.entries.chunk_by_mut(|a, b| a.system.phase == b.system.phase) {
            for at in 0..phase.len() {
                let access = &phase[at].system.access;
                let earlier = phase[..at].iter();
                let clashing =
                    earlier.filter(|other| other.system.access.clash_with(access).is_some());
                phase[at].wave = clashing.map(|other| other.wave + 1).max().unwrap_or(0);
            }
            phase.sort_by_key(|entry| entry.wave);
            let mut deferring: Vec<_> =
                (0..phase.len()).filter(|&at| phase[at].system.access.defers).collect();
            deferring.sort_by_key(|&at| phase[at].declared);
            deferring.iter_mut().for_each(|at| *at += start);
            for wave in phase.chunk_by(|a, b| a.wave == b.wave) {
                let entries = start..start + wave.len();
                start = entries.end;
                self.waves.push(Wave { entries, overlaps: false, then_apply: Vec::new() });
            }
            self.waves.last_mut().expect("a phase has a system").then_apply = deferring;
        }
    }
}

/// # Safety
/// The systems do not clash, and nothing else is using `world`.
unsafe fn run_wave(
    entries: &mut [Entry],
    world: &World,
    source: Option<&World>,
    overlap: bool,
    timed: bool,
) {
    if overlap && entries.len() > 1 {
        let (left, right) = entries.split_at_mut(entries.len() / 2);
        // SAFETY: the caller's promise covers both halves.
        let run = |half| unsafe { run_wave(half, world, source, overlap, timed) };
        rayon::join(|| run(left), || run(right));
        return;
    }
    for Entry { system, last, .. } in entries {
        let started = timed.then(Instant::now);
        // SAFETY: no system that runs beside this one clashes with it.
        unsafe { system.body.run(Context { world, source, system: &system.name }) };
        if let Some(started) = started {
            *last = started.elapsed();
        }
    }
}
