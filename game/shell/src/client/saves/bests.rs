//! A player's best time in each level.

use std::collections::BTreeMap;

use linefill::prelude::*;

/// A view resource: the player's best time in each level of a match, by the level's name. Those of a
/// bot or a replay last only for the app.
#[derive(Resource, Debug, Default)]
#[reflect(opaque)]
pub struct Bests {
    seconds: BTreeMap<String, f32>,
    /// Those that have yet to be saved.
    new: Vec<(String, f32)>,
}

impl Bests {
    /// In seconds.
    pub fn get(&self, level: &str) -> Option<f32> {
        self.seconds.get(level).copied()
    }

    /// Keeps a time if it is the best so far, and returns whether it is.
    pub fn offer(&mut self, level: &str, seconds: f32) -> bool {
        let is_best = seconds.is_finite() && self.get(level).is_none_or(|best| seconds < best);
        if is_best {
            self.seconds.insert(level.into(), seconds);
            self.new.push((level.into(), seconds));
        }
        is_best
    }

    pub(crate) fn new(saved: Option<&BTreeMap<String, f32>>) -> Self {
        Self { seconds: saved.cloned().unwrap_or_default(), new: Vec::new() }
    }

    pub(crate) fn take_new(&mut self) -> Vec<(String, f32)> {
        std::mem::take(&mut self.new)
    }
}
