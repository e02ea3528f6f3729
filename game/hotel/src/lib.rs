//! Hotel: a guest interrupts a heist, in the first person.
//!
//! `rules` is the whole simulation, and knows nothing of pictures. The building is a level file, the
//! robbers' minds are behaviour trees, and the set pieces are scripts. `docs/hotel.md` is the tour.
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

const LEVEL: &str = "builtin:/levels/hotel.json";

/// The game.
pub static HOTEL: Hotel = Hotel;

/// Two floors, a gang of robbers, and five things to do.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Hotel;

impl Game for Hotel {
    fn name(&self) -> &'static str {
        "hotel"
    }

    fn register_types(&self, app: &mut App) {
        rules::register_types(app);
    }

    fn level(&self) -> Option<PathBuf> {
        Some(LEVEL.into())
    }

    fn starter(&self) -> Option<PathBuf> {
        Some("builtin:/levels/starters/hotel.json".into())
    }

    fn faults(&self, world: &mut World) -> Vec<String> {
        rules::check::faults(world)
    }

    fn set_up_rules(&self, app: &mut App) -> Result<(), Error> {
        rules::set_up(app)
    }

    fn add_bot(&self, app: &mut App) {
        let mut bot = rules::Bot::new(app.options().seed);
        app.add_bot(0, move |world, actions| bot.play(world, actions));
    }

    #[cfg(feature = "client")]
    fn front(&self) -> linefill_shell::Front {
        view::front()
    }

    #[cfg(feature = "client")]
    fn set_up_view(&self, app: &mut App) -> Result<(), Error> {
        view::set_up(app)
    }
}
