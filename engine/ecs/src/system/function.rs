//! Turns a function into a system by reading its parameter types.

use std::any::{TypeId, type_name};

use super::access::is_bulky;
use super::order::Target;
use super::state::{self, Stage};
use super::{
    Access, Context, IntoCondition, Owner, Phase, StateValue, SystemName, SystemParam, short_name,
};
use crate::World;

/// A function, ready to be [added](super::Schedule::add), with its name, place and conditions.
pub struct System {
    pub(super) name: String,
    pub(super) work: Work,
    pub(super) conditions: Vec<Box<dyn Body<bool>>>,
    pub(super) function: TypeId,
    pub(super) stage: Stage,
    pub(super) phase: Phase,
    pub(super) before: Vec<Target>,
    pub(super) after: Vec<Target>,
    /// What the function and its conditions touch.
    pub(super) access: Access,
}

impl System {
    fn new<Func: 'static>(mut access: Access, work: Work) -> Self {
        match work {
            Work::Exclusive(_) => access.untraced.push("`&mut World`".into()),
            _ if is_bulky::<Func>() => access.untraced.push("what its closure holds".into()),
            _ => {}
        }
        Self {
            name: name_of::<Func>(),
            work,
            conditions: Vec::new(),
            function: TypeId::of::<Func>(),
            stage: Stage::EveryRun,
            phase: Phase::UPDATE,
            before: Vec::new(),
            after: Vec::new(),
            access,
        }
    }

    /// Systems run in order of this, and commands are applied whenever it changes.
    pub(super) fn part(&self) -> (Stage, Phase) {
        (self.stage, self.phase)
    }

    pub(super) fn is_exclusive(&self) -> bool {
        matches!(self.work, Work::Exclusive(_))
    }

    #[track_caller]
    fn in_stage(self, stage: Stage) -> Self {
        assert!(
            self.stage == Stage::EveryRun,
            "the system `{}` already runs on entering or leaving a state: add it once for each",
            self.name
        );
        Self { stage, ..self }
    }
}

pub(super) enum Work {
    Shared(Box<dyn Body<()>>),
    Exclusive(Box<dyn FnMut(&mut World) + Send>),
}

/// A function with its parameters' state: a system's, or a run condition's.
pub(super) trait Body<Out>: Send {
    fn prepare(&mut self, world: &mut World, owner: &mut Owner<'_>);
    /// # Safety
    /// As [`SystemParam::fetch`], for the length of the call.
    unsafe fn run(&mut self, context: Context<'_>) -> Out;
    fn apply(&mut self, _world: &mut World) {}
}

/// A function that returns nothing, and takes up to twelve [`SystemParam`]s or only `&mut World`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a system",
    note = "a system is a function that returns nothing, and takes either `&mut World` alone or \
            parameters such as `Query<..>`, `Res<T>`, `ResMut<T>` and `Commands`"
)]
pub trait IntoSystem<Params>: Sized {
    /// The system, named after the function, in [`Phase::UPDATE`].
    ///
    /// Panics if two of its parameters could reach the same data and one writes it.
    #[track_caller]
    fn into_system(self) -> System;

    /// Gives the system another name in reports and messages.
    #[track_caller]
    fn named(self, name: impl Into<String>) -> System {
        System { name: name.into(), ..self.into_system() }
    }

    /// Puts the system in another phase.
    #[track_caller]
    fn in_phase(self, phase: Phase) -> System {
        System { phase, ..self.into_system() }
    }

    /// Makes the system finish before another starts, given as a function or a name.
    #[track_caller]
    fn before<Marker>(self, other: impl SystemName<Marker>) -> System {
        let mut system = self.into_system();
        system.before.push(other.target());
        system
    }

    /// Makes the system start after another has finished, given as a function or a name.
    #[track_caller]
    fn after<Marker>(self, other: impl SystemName<Marker>) -> System {
        let mut system = self.into_system();
        system.after.push(other.target());
        system
    }

    /// Skips the system unless `condition` is true when its turn comes.
    ///
    /// Several conditions are tried in the order given, until one is false.
    #[track_caller]
    fn run_if<Marker>(self, condition: impl IntoCondition<Marker>) -> System {
        let (mut system, condition) = (self.into_system(), condition.into_condition());
        system.access.include(condition.access);
        system.conditions.push(condition.body);
        system
    }

    /// Runs the system only when a [`State`](super::State) has just become `value`.
    #[track_caller]
    fn on_enter(self, value: impl StateValue) -> System {
        self.into_system().in_stage(Stage::Enter).run_if(state::entering(value))
    }

    /// Runs the system only when a [`State`](super::State) is about to stop being `value`.
    #[track_caller]
    fn on_exit(self, value: impl StateValue) -> System {
        self.into_system().in_stage(Stage::Exit).run_if(state::leaving(value))
    }
}

impl IntoSystem<System> for System {
    fn into_system(self) -> System {
        self
    }
}

impl<Func: FnMut(&mut World) + Send + 'static> IntoSystem<World> for Func {
    fn into_system(self) -> System {
        System::new::<Func>(Access::default(), Work::Exclusive(Box::new(self)))
    }
}

pub(super) struct Function<Func, P: SystemParam> {
    function: Func,
    state: P::State,
}

impl<Func, P: SystemParam> Function<Func, P> {
    /// The function and what it touches. Panics if its parameters clash.
    #[track_caller]
    pub fn checked(function: Func) -> (Box<Self>, Access) {
        let mut access = Access::default();
        P::declare(&mut access);
        if let Some(clash) = access.clash_within() {
            panic!("the system `{}` cannot run: {clash}", name_of::<Func>());
        }
        (Box::new(Self { function, state: Default::default() }), access)
    }
}

/// The name of a function, or of the one that a closure is written in.
fn name_of<Func>() -> String {
    short_name(type_name::<Func>().trim_end_matches("::{{closure}}"))
}

macro_rules! function_system {
    ($($name:ident $index:tt)*) => {
        impl<Func, Out, $($name: SystemParam + 'static),*> Body<Out> for Function<Func, ($($name,)*)>
        where
            Func: FnMut($($name::Item<'_>),*) -> Out + Send,
        {
            fn prepare(&mut self, world: &mut World, owner: &mut Owner<'_>) {
                <($($name,)*)>::prepare(&mut self.state, world, owner);
            }

            #[allow(unused, clippy::let_unit_value, reason = "a system with no parameters")]
            unsafe fn run(&mut self, context: Context<'_>) -> Out {
                // SAFETY: the caller grants what these parameters declared.
                let params = unsafe { <($($name,)*)>::fetch(&mut self.state, context) };
                (self.function)($(params.$index),*)
            }

            fn apply(&mut self, world: &mut World) {
                <($($name,)*)>::apply(&mut self.state, world);
            }
        }

        impl<Func, $($name: SystemParam + 'static),*> IntoSystem<fn($($name),*)> for Func
        where
            // The first bound lets the compiler infer the parameters; the second is the call made.
            Func: FnMut($($name),*) + FnMut($($name::Item<'_>),*) + Send + 'static,
        {
            #[track_caller]
            fn into_system(self) -> System {
                let (body, access) = Function::<Func, ($($name,)*)>::checked(self);
                System::new::<Func>(access, Work::Shared(body))
            }
        }
    };
}
for_tuples!(function_system);
