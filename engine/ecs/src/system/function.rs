//! Turns a function into a system by reading its parameter types.

use std::any::type_name;

use super::access::short_name;
use super::{Access, Context, Phase, SystemParam};
use crate::World;

/// A function, ready to be [added](super::Schedule::add), with its name and phase.
pub struct System {
    pub(super) name: String,
    pub(super) phase: Phase,
    pub(super) access: Access,
    pub(super) body: Box<dyn Body>,
}

pub(super) trait Body: Send {
    /// # Safety
    /// The system's declared access is granted for the call.
    unsafe fn run(&mut self, context: Context<'_>);
    fn apply(&mut self, world: &mut World);
}

/// A function of up to twelve [`SystemParam`]s that returns nothing.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a system",
    note = "a system is a function that returns nothing, and takes only `Query<..>`, `Res<T>`, \
            `ResMut<T>` and `Commands`"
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
}

impl IntoSystem<System> for System {
    fn into_system(self) -> System {
        self
    }
}

struct Function<Func, P: SystemParam> {
    function: Func,
    state: P::State,
}

/// The name of a function, or of the one that a closure is written in.
fn name_of<Func>() -> String {
    short_name(type_name::<Func>().trim_end_matches("::{{closure}}"))
}

macro_rules! function_system {
    ($($name:ident $index:tt)*) => {
        impl<Func, $($name: SystemParam + 'static),*> Body for Function<Func, ($($name,)*)>
        where
            Func: FnMut($($name::Item<'_>),*) + Send,
        {
            #[allow(unused, clippy::let_unit_value, reason = "a system with no parameters")]
            unsafe fn run(&mut self, context: Context<'_>) {
                // SAFETY: the caller grants what these parameters declared.
                let params = unsafe { <($($name,)*)>::fetch(&mut self.state, context) };
                (self.function)($(params.$index),*);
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
                let (name, mut access) = (name_of::<Func>(), Access::default());
                <($($name,)*)>::declare(&mut access);
                if let Some(clash) = access.clash_within() {
                    panic!("the system `{name}` cannot run: {clash}");
                }
                let body = Function::<Func, ($($name,)*)> { function: self, state: Default::default() };
                System { name, phase: Phase::UPDATE, access, body: Box::new(body) }
            }
        }
    };
}
for_tuples!(function_system);
