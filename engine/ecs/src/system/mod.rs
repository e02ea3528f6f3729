//! Systems are plain functions whose parameters say what they touch; a [`Schedule`] runs them.

mod access;
mod function;
mod param;
mod schedule;

pub(crate) use access::{Access, QueryAccess};
pub use function::{IntoSystem, System};
pub(crate) use param::Context;
pub use param::{ReadOnlyParam, Source, SystemParam};
pub use schedule::{Phase, Schedule};
