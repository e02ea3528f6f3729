//! Every experiment, in the order of the page. To add one, write its `mod` line and list it below.

mod archetypes;
mod branches;
mod conflicts;
mod hot_cold;
mod ladder;
mod layouts;
mod order;
mod pairs;
mod sharing;
mod simd;
mod stride;
mod threads;

#[cfg(test)]
mod tests;

/// What most experiments need.
mod prelude {
    pub use linefill_base::{AlignedVec, Random};
    pub use linefill_profile::{read, trace, update, write};

    pub use crate::curves::{Basis, Curves};
    pub use crate::drawing::Drawing;
    pub use crate::drawing::Use::{Idle, Other, Used};
    pub use crate::experiment::{Across, Experiment, Trial};
    pub use crate::setup::{LINE, Setup, doubling};
    pub use crate::step::Step;
    pub use crate::words::number;
}

use crate::experiment::Listed;

/// An experiment is named after its file, from which the page cuts its code.
macro_rules! listed {
    ($($name:ident),* $(,)?) => {
        &[$(Listed {
            name: stringify!($name),
            source: include_str!(concat!(stringify!($name), ".rs")),
            experiment: &$name::EXPERIMENT,
        }),*]
    };
}

pub const ALL: &[Listed] = listed![
    ladder, stride, conflicts, layouts, hot_cold, archetypes, order, sharing, branches, pairs,
    simd, threads,
];
