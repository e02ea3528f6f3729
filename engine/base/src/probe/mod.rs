//! How running code tells profilers what it is doing.
//!
//! [`zone`]s say where time goes, and [`trace`] says which memory a loop reaches. Both go to the
//! thread's [`Observer`], and zones go to Tracy too under the `tracy` feature. While nothing
//! observes, each costs one load and a branch that is never taken. They sit outside hot loops.

mod observer;
mod reach;
mod trace;
pub mod tracy;
mod zone;

pub use observer::{Observer, attach, detach, observe};
pub use reach::{Kind, Reach, read, stream, update, write};
pub use trace::{Access, Claim, Trace, Visit, may_trace, trace};
pub use zone::{Chunks, Site, Work, Zone, chunks, zone};
