//! Race: run, ride and swing to the finish, against up to seven others.
//!
//! `rules` is the whole simulation, on a server and in a client's prediction alike. A course is a level
//! file. `docs/race.md` is the tour.
//!
//! This crate is a part of the `linefill` program, and its items may change in any release.
#![forbid(unsafe_code)]

mod rules;
#[cfg(test)]
mod tests;
#[cfg(feature = "client")]
mod view;

use std::path::PathBuf;

use linefill::ecs::World;
use linefill::{App, Error};
use linefill_shell::Game;

/// The game.
pub static RACE: Race = Race;

/// Four courses of platforms, spikes and swings.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Race;

impl Game for Race {
    fn name(&self) -> &'static str {
        "race"
    }

    fn register_types(&self, app: &mut App) {
        rules::register_types(app);
    }

    fn match_levels(&self) -> Vec<PathBuf> {
        [
            "builtin:/levels/harbour.json",
            "builtin:/levels/foundry.json",
            "builtin:/levels/spires.json",
            "builtin:/levels/aurora.json",
        ]
        .map(PathBuf::from)
        .into()
    }

    fn starter(&self) -> Option<PathBuf> {
        Some("builtin:/levels/starters/race.json".into())
    }

    fn faults(&self, world: &mut World) -> Vec<String> {
        rules::course::faults(world)
    }

    fn set_up_rules(&self, app: &mut App) -> Result<(), Error> {
        rules::set_up(app);
        Ok(())
    }

    fn add_bot(&self, app: &mut App) {
        app.let_bot_play();
    }

    #[cfg(feature = "client")]
    fn front(&self) -> linefill_shell::Front {
        view::front()
    }

    #[cfg(feature = "client")]
    fn set_up_backdrop(&self, app: &mut App) {
        linefill_athlete::view::set_up_backdrop(app);
    }

    #[cfg(feature = "client")]
    fn set_up_view(&self, app: &mut App) -> Result<(), Error> {
        view::set_up(app)
    }
}
