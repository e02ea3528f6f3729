//! Cuts the line of systems into waves, each of which could run all at once.

use std::ops::Range;
use std::time::Duration;

use linefill_base::probe::Site;

use super::state::Stage;
use super::{Apart, System, order};

/// A system in a schedule.
pub(super) struct Entry {
    pub system: System,
    /// What the world files its locals under. No two in a schedule are equal.
    pub owner: String,
    /// How many systems were added before it.
    pub declared: usize,
    /// The `declared` of each system that `before` or `after` puts ahead of it.
    pub follows: Vec<usize>,
    /// Its place if all ran one after another.
    pub rank: usize,
    /// Its wave, counted from the start of its phase.
    pub wave: usize,
    pub site: Site,
    /// In the last timed run: its time, whether its conditions let it run, and its commands' time.
    pub last: Duration,
    pub was_due: bool,
    pub applying: Duration,
}

impl Entry {
    pub fn new(system: System, owner: String, declared: usize, site: Site) -> Self {
        Self {
            system,
            owner,
            declared,
            follows: Vec::new(),
            rank: 0,
            wave: 0,
            site,
            last: Duration::ZERO,
            was_due: false,
            applying: Duration::ZERO,
        }
    }

    /// Why it cannot share a wave with a system that is ahead of it in the same phase.
    pub fn waits_for(&self, earlier: &Self) -> Option<Apart> {
        let systems = || [earlier.system.name.clone(), self.system.name.clone()];
        if let Some(entry) = [earlier, self].iter().find(|entry| entry.system.is_exclusive()) {
            Some(Apart::Exclusive { system: entry.system.name.clone() })
        } else if let Some(uses) = earlier.system.access.clash_with(&self.system.access) {
            Some(Apart::Data { systems: systems(), uses })
        } else {
            self.follows.contains(&earlier.declared).then(|| Apart::Ordered { systems: systems() })
        }
    }

    /// Systems that must stay on the calling thread make a wave of their own, which never overlaps.
    fn group(&self) -> (usize, bool) {
        (self.wave, self.system.access.pinned)
    }
}

/// Systems that do not clash, unless it is `serial`. It is never empty, and an exclusive system is
/// alone in its wave.
pub(super) struct Wave {
    pub entries: Range<usize>,
    pub overlaps: bool,
    pub exclusive: bool,
    /// Whether its systems always run in turn, on the calling thread.
    pub serial: bool,
    pub remembers: bool,
    /// Whether it runs before states change.
    pub exits: bool,
    /// In a phase's last wave, the phase's entries that have commands, in order of rank.
    pub then_apply: Vec<usize>,
}

/// Sorts the entries by phase and wave, and returns the waves.
#[cold]
pub(super) fn plan(entries: &mut [Entry]) -> Vec<Wave> {
    order::sort(entries);
    let (mut waves, mut start) = (Vec::<Wave>::new(), 0);
    for phase in entries.chunk_by_mut(|a, b| a.system.part() == b.system.part()) {
        for at in 0..phase.len() {
            let mut wave = 0;
            for earlier in phase[..at].iter().rev() {
                if earlier.wave >= wave && phase[at].waits_for(earlier).is_some() {
                    wave = earlier.wave + 1;
                }
            }
            phase[at].wave = wave;
        }
        phase.sort_by_key(Entry::group);
        let mut deferring: Vec<_> =
            (0..phase.len()).filter(|&at| phase[at].system.access.defers).collect();
        deferring.sort_by_key(|&at| phase[at].rank);
        deferring.iter_mut().for_each(|at| *at += start);
        let earlier_phases = waves.len();
        for wave in phase.chunk_by(|a, b| a.group() == b.group()) {
            let first = &wave[0].system;
            let wave = Wave {
                entries: start..start + wave.len(),
                overlaps: false,
                exclusive: first.is_exclusive(),
                serial: first.access.pinned || wave.len() == 1,
                remembers: wave.iter().any(|entry| entry.system.access.remembers),
                exits: first.stage == Stage::Exit,
                then_apply: Vec::new(),
            };
            start = wave.entries.end;
            match waves[earlier_phases..].last_mut() {
                // Starting a wave costs a good part of a tiny system, so serial ones are joined.
                Some(last) if [&*last, &wave].iter().all(|w| w.serial && !w.exclusive) => {
                    last.entries.end = start;
                    last.remembers |= wave.remembers;
                }
                _ => waves.push(wave),
            }
        }
        waves.last_mut().expect("a phase has a system").then_apply = deferring;
    }
    waves
}
