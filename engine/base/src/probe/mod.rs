//! How running code tells profilers what it is doing.
//!
//! [`zone`]s say where time goes, and [`trace`] says which memory a loop reaches. Both go to the
//! thread's [`Observer`], and zones go to Tracy too under the `tracy` feature. While nothing
//! observes, each costs one load and a branch that is never taken. They sit outside hot loops.

mod observer;
mod reach;
mod trace;
#[cfg(feature = "tracy")]
pub mod tracy;
mod zone;

pub use observer::{Observer, attach, detach, observe};
pub use reach::{Kind, Reach, read, stream, update, write};
pub use trace::{Access, Trace, Visit, may_trace, trace};
pub use zone::{Chunks, Site, Work, Zone, chunks, zone};

/// Whether this build feeds Tracy.
pub const TRACY: bool = cfg!(feature = "tracy");

/// Adds a point to a plot in Tracy. Without the `tracy` feature it does nothing.
#[inline(always)]
pub fn plot(name: &'static str, value: f64) {
    #[cfg(feature = "tracy")]
    tracy::plot(name, value);
    let _ = (name, value);
}
