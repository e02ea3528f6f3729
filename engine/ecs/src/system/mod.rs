//! Systems are plain functions whose parameters say what they touch; a [`Schedule`] runs them.

mod access;
mod apart;
mod condition;
mod event;
mod function;
mod local;
mod main_thread;
mod order;
mod param;
mod plan;
mod res;
mod schedule;
mod state;

pub(crate) use access::{Access, QueryAccess, short_name};
pub use apart::Apart;
pub use condition::{Condition, IntoCondition};
pub(crate) use event::Events;
pub use event::{Event, EventReader, EventWriter, on_event};
pub use function::{IntoSystem, System};
pub use local::Local;
pub(crate) use local::{Bookmark, Claims, Locals, Owner};
pub use main_thread::MainThread;
pub(crate) use main_thread::ThreadBound;
pub use order::SystemName;
pub(crate) use param::Context;
pub use param::{ReadOnlyParam, Source, SystemParam};
pub use res::{Res, ResMut};
pub use schedule::{Phase, Schedule, Step, Timing};
pub use state::{Scoped, State, StateValue, in_state};
