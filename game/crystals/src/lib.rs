//! Crystals: gather them, bank them, and rob whoever is carrying.
//!
//! `rules` is the whole simulation. A client predicts only how its raider moves, and the server decides
//! all that is picked up, banked or dropped. An arena is a level file. `docs/crystals.md` is the tour.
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
pub static CRYSTALS: Crystals = Crystals;

/// Three arenas, two minutes, and sentries.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Crystals;

impl Game for Crystals {
    fn name(&self) -> &'static str {
        "crystals"
    }

    fn register_types(&self, app: &mut App) {
        rules::register_types(app);
    }

    fn match_levels(&self) -> Vec<PathBuf> {
        [
            "builtin:/levels/quarry.json",
            "builtin:/levels/cloister.json",
            "builtin:/levels/skydock.json",
        ]
        .map(PathBuf::from)
        .into()
    }

    fn starter(&self) -> Option<PathBuf> {
        Some("builtin:/levels/starters/crystals.json".into())
    }

    fn faults(&self, world: &mut World) -> Vec<String> {
        rules::arena::faults(world)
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
