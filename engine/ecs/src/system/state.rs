//! Game states, such as menu, playing and paused.
//!
//! A change that is asked for waits for the start of the next run, so a whole tick sees one state.
//! Enter and exit systems are ordinary systems with a run condition, in stages of their own.

use super::{Condition, IntoCondition};
use crate::resource::Role;
use crate::{Component, Entity, Reflect, Res, Resource, World};

/// A type that a [`State`] can hold, usually an enum: derive `Reflect` and `PartialEq`.
pub trait StateValue: Reflect + PartialEq + Send + Sync {}

impl<S: Reflect + PartialEq + Send + Sync> StateValue for S {}

/// The parts of a run, in order. States change between the first two.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Exit,
    Enter,
    EveryRun,
}

/// A resource that says which of the states `S` a game is in.
#[derive(Reflect)]
pub struct State<S> {
    current: S,
    next: Option<S>,
    progress: Progress<S>,
}

#[derive(Reflect)]
enum Progress<S> {
    NotEntered,
    LeavingFor(S),
    JustEntered,
    Settled,
}

impl<S: StateValue> State<S> {
    /// A state that enters `first` at the start of the next run.
    pub fn new(first: S) -> Self {
        Self { current: first, next: None, progress: Progress::NotEntered }
    }

    /// The state that this tick runs in.
    pub fn current(&self) -> &S {
        &self.current
    }

    /// The change that has been asked for, if any.
    pub fn pending(&self) -> Option<&S> {
        self.next.as_ref()
    }

    /// Changes state at the start of the next run. The last call in a tick wins, and asking for the
    /// current state leaves it and enters it again.
    pub fn set(&mut self, next: S) {
        self.next = Some(next);
    }
}

impl<S: StateValue> Resource for State<S> {
    fn role() -> Role {
        Role::Bookkeeping
    }

    fn register_companions(world: &mut World) {
        world.register::<Scoped<S>>();
    }

    fn begin_run(&mut self, _: u64) -> Option<fn(&mut World)> {
        match self.progress {
            Progress::NotEntered => self.progress = Progress::JustEntered,
            // An exit system panicked in the last run, and the change is still to be made.
            Progress::LeavingFor(_) => {}
            Progress::JustEntered | Progress::Settled => {
                self.progress = self.next.take().map_or(Progress::Settled, Progress::LeavingFor);
            }
        }
        matches!(self.progress, Progress::LeavingFor(_)).then_some(change::<S>)
    }
}

/// A component that despawns its entity when the game leaves a state, after the exit systems.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scoped<S>(pub S);

fn change<S: StateValue>(world: &mut World) {
    // An exit system may have removed or replaced the state.
    let Some(state) = world.get_resource_mut::<State<S>>() else { return };
    let left = match std::mem::replace(&mut state.progress, Progress::JustEntered) {
        Progress::LeavingFor(next) => std::mem::replace(&mut state.current, next),
        _ => return,
    };
    // A query would pass over disabled entities.
    let ended: Vec<Entity> = (world.tables.iter())
        .filter(|table| table.base::<Scoped<S>>().is_some())
        .flat_map(|table| table.entities.iter().map(|&index| world.entities.at(index)))
        .filter(|&entity| world.get::<Scoped<S>>(entity).is_some_and(|scope| scope.0 == left))
        .collect();
    world.despawn_batch(&ended);
}

/// True while the game is in a state, from when it has been entered.
///
/// Like enter and exit systems, it panics when run on a world that has no [`State<S>`].
pub fn in_state<S: StateValue>(value: S) -> Condition {
    when(value, |progress| !matches!(progress, Progress::NotEntered))
}

pub(super) fn entering<S: StateValue>(value: S) -> Condition {
    when(value, |progress| matches!(progress, Progress::JustEntered))
}

pub(super) fn leaving<S: StateValue>(value: S) -> Condition {
    when(value, |progress| matches!(progress, Progress::LeavingFor(_)))
}

fn when<S: StateValue>(value: S, reached: fn(&Progress<S>) -> bool) -> Condition {
    (move |state: Res<State<S>>| state.current == value && reached(&state.progress))
        .into_condition()
}
