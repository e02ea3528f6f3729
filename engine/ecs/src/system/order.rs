//! Puts systems in one line that keeps to phases, `before` and `after`.
//!
//! The system that asks is the one that moves: `after` holds it back until its target has gone, and
//! `before` lends it its target's place in the queue.

use std::any::TypeId;

use super::plan::Entry;
use super::{IntoSystem, System};
use crate::reflect::ReflectError;

/// The systems that were made from one function, or else those that have one name.
pub struct Target {
    function: Option<TypeId>,
    name: String,
}

/// Picks out systems in a schedule: the function that they were made from, or their name.
#[diagnostic::on_unimplemented(message = "`{Self}` is neither a system nor a system's name")]
pub trait SystemName<Marker> {
    #[doc(hidden)]
    fn target(self) -> Target;
}

impl SystemName<()> for &str {
    fn target(self) -> Target {
        Target { function: None, name: self.into() }
    }
}

impl<Params, Func: IntoSystem<Params>> SystemName<(Params,)> for Func {
    fn target(self) -> Target {
        let System { function, name, .. } = self.into_system();
        Target { function: Some(function), name }
    }
}

impl Target {
    /// Where its systems are among `entries`, or what to tell a user if there are none.
    pub(super) fn find(&self, entries: &[Entry]) -> Result<Vec<usize>, String> {
        let matches = |system: &System| match self.function {
            Some(function) => system.function == function,
            None => system.name == self.name,
        };
        let found: Vec<_> = (0..entries.len()).filter(|&at| matches(&entries[at].system)).collect();
        let names = entries.iter().map(|entry| entry.system.name.as_str());
        match self.function {
            _ if !found.is_empty() => Ok(found),
            Some(_) => Err(format!("`{}` was not added to this schedule", self.name)),
            None => Err(ReflectError::unknown("system", &self.name, names).to_string()),
        }
    }
}

/// Sorts the entries into the order whose result a run gives, and sets `follows` and `rank`.
pub(super) fn sort(entries: &mut [Entry]) {
    entries.sort_by_key(|entry| entry.declared);
    let count = entries.len();
    let mut follows = vec![Vec::new(); count];
    let mut pulls = Vec::new();
    for (at, Entry { system, .. }) in entries.iter().enumerate() {
        for other in resolve(entries, at, &system.before) {
            follows[other].push(at);
            pulls.push((at, other));
        }
        follows[at].extend(resolve(entries, at, &system.after));
    }
    for (Entry { system: second, .. }, follows) in entries.iter().zip(&follows) {
        for first in follows.iter().map(|&at| &entries[at].system) {
            assert!(
                first.part() <= second.part(),
                "`{}` must run before `{}`, but it is in a later phase: move one with `in_phase`",
                first.name,
                second.name
            );
        }
    }

    let mut place: Vec<_> = (0..count).collect();
    while let Some(&(at, other)) = pulls.iter().find(|&&(at, other)| {
        place[other] < place[at] && entries[at].system.part() == entries[other].system.part()
    }) {
        place[at] = place[other];
    }

    let mut placed = vec![false; count];
    for rank in 0..count {
        let ready = (0..count).filter(|&at| !placed[at] && follows[at].iter().all(|&o| placed[o]));
        let Some(next) = ready.min_by_key(|&at| (entries[at].system.part(), place[at], at)) else {
            cycle(entries, &follows, &placed)
        };
        placed[next] = true;
        entries[next].rank = rank;
    }
    entries.iter_mut().zip(follows).for_each(|(entry, follows)| entry.follows = follows);
    entries.sort_by_key(|entry| entry.rank);
}

/// The systems that the one at `at` means. It means itself only if nothing else has the name.
fn resolve(entries: &[Entry], at: usize, targets: &[Target]) -> Vec<usize> {
    let find = |target: &Target| {
        let mut found = target.find(entries).unwrap_or_else(|error| {
            panic!("the system `{}` cannot be ordered: {error}", entries[at].system.name)
        });
        if found.len() > 1 {
            found.retain(|&other| other != at);
        }
        found
    };
    targets.iter().flat_map(find).collect()
}

/// Every system that is left waits for another that is left, so walking back must come round.
fn cycle(entries: &[Entry], follows: &[Vec<usize>], placed: &[bool]) -> ! {
    let mut path = Vec::new();
    let mut at = placed.iter().position(|placed| !placed).expect("one is left");
    while !path.contains(&at) {
        path.push(at);
        at = *follows[at].iter().find(|&&other| !placed[other]).expect("it is waiting");
    }
    let ring = path.iter().skip_while(|&&other| other != at).chain([&at]);
    let names: Vec<_> = ring.map(|&at| format!("`{}`", entries[at].system.name)).collect();
    panic!(
        "systems are ordered in a cycle, {}: remove a `before` or `after`",
        names.join(" after ")
    )
}
