//! Points, and the end of a run.

use linefill::prelude::*;

use super::{Event, Hero, Loot, ROWS, Shaft, What};

/// A kill's points grow with the combo up to this length.
const RICHEST_COMBO: u32 = 10;

/// What a run has come to.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    /// The most rows that the hero has been below the start. Each is a metre, and a point.
    pub metres: u64,
    pub gems: u32,
    pub kills: u32,
    pub best_combo: u32,
}

impl What {
    /// What it adds to the score.
    pub fn points(self) -> u64 {
        u64::from(match self {
            Self::Took(Loot::Gem | Loot::LooseGem) => 5,
            Self::Killed(_, combo) => 10 * combo.clamp(1, RICHEST_COMBO),
            Self::Cashed(combo, _) => 20 * combo,
            _ => 0,
        })
    }
}

pub(super) fn keep(
    mut events: EventReader<Event>,
    (hero, shaft): (Res<Hero>, Res<Shaft>),
    mut tally: ResMut<Tally>,
    mut standing: ResMut<Standing>,
) {
    if standing.is_over() {
        return;
    }
    for &Event(what, _) in events.read() {
        standing.score += what.points();
        match what {
            What::Took(Loot::Gem | Loot::LooseGem) => tally.gems += 1,
            What::Killed(_, combo) => {
                (tally.kills, tally.best_combo) = (tally.kills + 1, tally.best_combo.max(combo));
            }
            _ => {}
        }
    }
    let rows_down = Shaft::cell_at(hero.body.position).y - Shaft::cell_at(Hero::START).y;
    let below_start = i64::from(shaft.depth) * ROWS as i64 + i64::from(rows_down);
    let gained = (below_start.max(0) as u64).saturating_sub(tally.metres);
    tally.metres += gained;
    standing.score += gained;

    if !hero.body.is_live {
        standing.outcome = Outcome::Lost;
    }
}
