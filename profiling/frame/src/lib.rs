//! What each of a frame's systems costs, and why.
//!
//! A [`Profiler`] keeps every system's times. A [`Study`] watches a few frames closely, for a
//! timeline of threads, hardware counts and modelled cache misses. [`Costs`] is the report of both.
//!
//! ```
//! use linefill_ecs::{IntoSystem, Schedule, World};
//! use linefill_profile::{Profiler, Stage};
//!
//! let (mut world, mut schedule) = (World::new(), Schedule::new());
//! schedule.add((|| {}).named("rest")).time_every_run(true);
//! let mut profiler = Profiler::default();
//! for _ in 0..3 {
//!     schedule.run(&mut world);
//!     profiler.record_schedule(Stage::Tick, &schedule);
//! }
//! let rest = &profiler.costs(&world, None).systems[0];
//! assert_eq!((rest.name.as_str(), rest.runs), ("rest", 3));
//! ```
//!
//! This crate is a part of `linefill`. Depend on that: what it does not re-export may change in any release.
#![forbid(unsafe_code)]

pub mod machine;
mod model;
mod page;
mod profiler;
mod report;
mod series;
mod study;
mod units;

pub use linefill_base::probe::tracy::plot;
pub use linefill_base::probe::{
    Chunks, Reach, Trace, Zone, chunks, read, trace, update, write, zone,
};
pub use machine::{CacheLevel, Caches};
pub use model::{CacheModel, MemoryTraffic};
pub use profiler::{Profiler, Stage};
pub use report::{Archetype, Column, Cost, Costs, Memory, Studied, Traced};
pub use series::Series;
pub use study::{Stretch, Study, Timeline, Wait};
pub use units::{Bytes, Count};

/// The style sheet that the report's page and the lab's share.
#[doc(hidden)]
pub const STYLE: &str = include_str!("page/style.css");
