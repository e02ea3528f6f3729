//! What each of a frame's systems costs.
//!
//! ```
//! use std::time::Duration;
//! use linefill_profile::{Profiler, Stage};
//!
//! let mut profiler = Profiler::default();
//! for micros in [30, 900, 10] {
//!     profiler.record(Stage::Tick, "sweep", Duration::from_micros(micros));
//! }
//! let sweep = &profiler.costs().0[0];
//! assert_eq!((sweep.median_us, sweep.worst_us), (30.0, 900.0));
//! ```
#![forbid(unsafe_code)]

mod costs;
mod profiler;
mod series;

pub use costs::{Cost, Costs};
pub use profiler::{Profiler, Stage};
pub use series::Series;
