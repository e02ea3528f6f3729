//! How a game stands: all that the engine knows of winning and losing.

use linefill_ecs::{Reflect, Resource};
use serde::Serialize;

/// Whether a game is over.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Outcome {
    #[default]
    Running,
    Won,
    Lost,
}

/// A resource that a game's rules insert and keep up to date. The report gives it, and a run without
/// a window goes on until the game is over.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// Whether it is over.
    pub outcome: Outcome,
    /// The points so far.
    pub score: u64,
}

impl Standing {
    /// Whether it has been won or lost.
    pub fn is_over(&self) -> bool {
        self.outcome != Outcome::Running
    }
}
