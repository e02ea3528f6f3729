//! Says why two systems do not run at the same time, from the plan that the schedule runs by.

use std::fmt;
use std::time::Duration;

use super::order::Target;
use super::schedule::{WORTH_OVERLAPPING, saving};
use super::{Schedule, SystemName};

/// Why two systems do not overlap. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Apart {
    /// They are in different phases. Exit systems and enter systems have phases of their own.
    Phases {
        /// Their names, the earlier first.
        systems: [String; 2],
    },
    /// One takes `&mut World`.
    Exclusive {
        /// Its name.
        system: String,
    },
    /// Both could reach the same data, and one writes it.
    Data {
        /// Their names, the earlier first.
        systems: [String; 2],
        /// How each, or its run condition, asks for the data.
        uses: [String; 2],
    },
    /// `before` or `after` says so.
    Ordered {
        /// Their names, the earlier first.
        systems: [String; 2],
    },
    /// One takes a [`MainThread`](super::MainThread) resource.
    MainThread {
        /// Its name.
        system: String,
    },
    /// They could overlap, but a third system holds one back to a later wave.
    HeldBack {
        /// The name of the later one.
        system: String,
        /// What keeps it apart from the third.
        cause: Box<Apart>,
    },
    /// They share a wave that is too quick to be worth waking a thread for, or is not yet timed.
    TooQuick {
        /// The most that overlapping could have saved in the last timed run.
        saving: Duration,
    },
}

impl Schedule {
    /// Why two systems, each a function or a name, do not overlap; `None` if the next run offers
    /// them to the thread pool together. A name that several have means the first to start.
    ///
    /// Panics if either is not in the schedule, or if the systems cannot be ordered.
    #[track_caller]
    pub fn why_apart<A, B>(
        &mut self,
        a: impl SystemName<A>,
        b: impl SystemName<B>,
    ) -> Option<Apart> {
        self.plan_if_changed();
        let a = self.first_of(&a.target(), None);
        let b = self.first_of(&b.target(), Some(a));
        self.why_apart_at(a, b)
    }

    /// As [`why_apart`](Self::why_apart), for two places in the [`timings`](Self::timings) of a run.
    #[doc(hidden)]
    pub fn why_apart_at(&self, a: usize, b: usize) -> Option<Apart> {
        let mut pair = [&self.entries[a], &self.entries[b]];
        pair.sort_by_key(|entry| entry.rank);
        let [first, second] = pair;
        if first.system.part() != second.system.part() {
            return Some(Apart::Phases { systems: pair.map(|entry| entry.system.name.clone()) });
        }
        if let Some(reason) = second.waits_for(first) {
            return Some(reason);
        }
        if let Some(entry) = pair.iter().find(|entry| entry.system.access.pinned) {
            return Some(Apart::MainThread { system: entry.system.name.clone() });
        }
        if first.wave != second.wave {
            let late = if first.wave > second.wave { first } else { second };
            let cause = (self.entries.iter())
                .filter(|entry| entry.system.part() == late.system.part())
                .filter(|entry| entry.wave + 1 == late.wave && entry.rank < late.rank)
                .find_map(|entry| late.waits_for(entry))
                .expect("only a system in the wave before holds one back");
            return Some(Apart::HeldBack { system: late.system.name.clone(), cause: cause.into() });
        }
        let wave = self.waves.iter().find(|wave| wave.entries.contains(&a)).expect("it is planned");
        let saving = saving(&self.entries[wave.entries.clone()]);
        (!wave.overlaps).then_some(Apart::TooQuick { saving })
    }

    #[track_caller]
    fn first_of(&self, target: &Target, except: Option<usize>) -> usize {
        let found = match target.find(&self.entries) {
            Ok(found) => found,
            Err(error) => panic!("{error}"),
        };
        let other = found.into_iter().find(|&at| Some(at) != except);
        other.expect("`why_apart` needs two different systems")
    }
}

impl fmt::Display for Apart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Phases { systems: [a, b] } => {
                write!(f, "`{a}` is in an earlier phase than `{b}`")
            }
            Self::Exclusive { system } => write!(f, "`{system}` takes the whole world"),
            Self::Data { systems: [a, b], uses: [ours, theirs] } => {
                write!(f, "`{a}` takes `{ours}` and `{b}` takes `{theirs}`")
            }
            Self::Ordered { systems: [a, b] } => write!(f, "`{a}` is ordered before `{b}`"),
            Self::MainThread { system } => write!(f, "`{system}` takes a main-thread resource"),
            Self::HeldBack { system, cause } => {
                write!(f, "`{system}` starts later because {cause}")
            }
            Self::TooQuick { saving } => write!(
                f,
                "overlapping would save {saving:?}, and must save over {WORTH_OVERLAPPING:?} to pay"
            ),
        }
    }
}
