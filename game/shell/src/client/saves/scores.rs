//! Each game's best scores.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub const MOST_SCORES: usize = 5;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Scores {
    /// The name that the player last gave.
    pub name: String,
    best: BTreeMap<String, Vec<Score>>,
    /// Seconds, by game and then level.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub times: BTreeMap<String, BTreeMap<String, f32>>,
    /// What another version wrote.
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

#[derive(Serialize, Deserialize)]
pub struct Score {
    #[serde(default)]
    pub name: String,
    pub score: u64,
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

impl Scores {
    /// Highest first.
    pub fn best(&self, game: &str) -> &[Score] {
        self.best.get(game).map_or(&[], Vec::as_slice)
    }

    /// Lists a score under the last name given, below its equals. Returns its place, if it has one.
    pub fn add(&mut self, game: &str, score: u64) -> Option<usize> {
        let best = self.best.entry(game.into()).or_default();
        best.sort_by_key(|other| std::cmp::Reverse(other.score));
        let place = best.partition_point(|other| other.score >= score);
        if place >= MOST_SCORES {
            return None;
        }
        best.insert(place, Score { name: self.name.clone(), score, unknown: Map::new() });
        best.truncate(MOST_SCORES);
        Some(place)
    }

    /// Names the latest entry of a score.
    pub fn sign(&mut self, game: &str, score: u64, name: &str) {
        self.name = name.into();
        let mut best = self.best.get_mut(game).into_iter().flatten();
        if let Some(entry) = best.rfind(|entry| entry.score == score) {
            entry.name = name.into();
        }
    }
}
