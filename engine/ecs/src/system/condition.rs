//! Functions that only read, and say whether a system should run.

use std::ops::Not;

use super::function::{Body, Function};
use super::{Access, Context, Owner, ReadOnlyParam};
use crate::World;

/// A test for [`run_if`](super::IntoSystem::run_if). `!` gives its opposite.
pub struct Condition {
    pub(super) access: Access,
    pub(super) body: Box<dyn Body<bool>>,
}

/// A function of up to twelve [`ReadOnlyParam`]s that returns `bool`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a run condition",
    note = "a run condition is a function that returns `bool`, and takes only parameters that \
            read, such as `Res<T>`, `Query<&T>`, `EventReader<T>` and `Local<T>`"
)]
pub trait IntoCondition<Params> {
    /// The function with its type left out.
    #[track_caller]
    fn into_condition(self) -> Condition;
}

impl IntoCondition<Condition> for Condition {
    fn into_condition(self) -> Condition {
        self
    }
}

macro_rules! function_condition {
    ($($name:ident $index:tt)*) => {
        impl<Func, $($name: ReadOnlyParam + 'static),*> IntoCondition<fn($($name),*)> for Func
        where
            Func: FnMut($($name),*) -> bool + FnMut($($name::Item<'_>),*) -> bool + Send + 'static,
        {
            #[track_caller]
            fn into_condition(self) -> Condition {
                let (body, access) = Function::<Func, ($($name,)*)>::checked(self);
                Condition { access, body }
            }
        }
    };
}
for_tuples!(function_condition);

struct Opposite(Box<dyn Body<bool>>);

impl Body<bool> for Opposite {
    fn prepare(&mut self, world: &mut World, owner: &mut Owner<'_>) {
        self.0.prepare(world, owner);
    }

    unsafe fn run(&mut self, context: Context<'_>) -> bool {
        // SAFETY: it has the access of the condition that it wraps.
        !unsafe { self.0.run(context) }
    }
}

impl Not for Condition {
    type Output = Self;

    fn not(self) -> Self {
        Self { body: Box::new(Opposite(self.body)), ..self }
    }
}
