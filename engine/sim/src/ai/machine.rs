//! State machines for what is too simple to need a tree.

use linefill_ecs::Component;

use crate::Time;

/// A state, such as one of an enum, and how long it has lasted.
///
/// ```
/// use linefill_sim::{Machine, Rule};
///
/// #[derive(linefill_ecs::Reflect, Clone, Copy, Debug, PartialEq)]
/// enum Mood { Wander, Chase }
///
/// // Each rule is given the distance to the player, and the seconds in the state.
/// const RULES: [Rule<Mood, f32>; 2] = [
///     Rule::new(Mood::Wander, Mood::Chase, |&distance, _| distance < 5.0),
///     Rule::new(Mood::Chase, Mood::Wander, |&distance, seconds| distance > 8.0 && seconds > 2.0),
/// ];
///
/// let mut mood = Machine::new(Mood::Wander);
/// assert_eq!(mood.step(&RULES, &4.0), Some(Mood::Chase));
/// assert_eq!(mood.step(&RULES, &9.0), None);
/// ```
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Machine<S> {
    state: S,
    #[reflect(default = 0)]
    ticks: u32,
}

/// When a [`Machine`] goes from one state to another, given some facts `F` and the seconds in the state.
#[derive(Debug)]
pub struct Rule<S, F> {
    from: Option<S>,
    to: S,
    when: fn(&F, f32) -> bool,
}

impl<S, F> Rule<S, F> {
    /// From one state.
    pub const fn new(from: S, to: S, when: fn(&F, f32) -> bool) -> Self {
        Self { from: Some(from), to, when }
    }

    /// From any state but `to`.
    pub const fn from_any(to: S, when: fn(&F, f32) -> bool) -> Self {
        Self { from: None, to, when }
    }
}

impl<S: Copy + PartialEq> Machine<S> {
    /// One that has just entered a state.
    pub fn new(state: S) -> Self {
        Self { state, ticks: 0 }
    }

    /// The state that it is in.
    pub fn state(&self) -> S {
        self.state
    }

    /// How long it has been in it.
    pub fn seconds(&self) -> f32 {
        self.ticks as f32 / Time::TICKS_PER_SECOND as f32
    }

    /// Counts a tick and follows the first rule that holds. Returns the state that it enters, if any.
    pub fn step<F>(&mut self, rules: &[Rule<S, F>], facts: &F) -> Option<S> {
        self.ticks = self.ticks.saturating_add(1);
        let applies = |rule: &&Rule<S, F>| {
            rule.from.map_or(rule.to != self.state, |from| from == self.state)
                && (rule.when)(facts, self.seconds())
        };
        *self = Self::new(rules.iter().find(applies)?.to);
        Some(self.state)
    }
}
