//! Shaft: a precision platformer that falls for ever.
//!
//! `rules` is the whole simulation, and `view` its pictures, sound and HUD.
//!
//! This crate is a part of the `linefill` program, and its items may change in any release.
#![forbid(unsafe_code)]

mod rules;
#[cfg(test)]
mod tests;
#[cfg(feature = "client")]
mod view;

use linefill::{App, Error};
use linefill_shell::Game;

/// The game.
pub static SHAFT: Shaft = Shaft;

/// One run, from the entrance until the miner dies.
#[derive(Clone, Copy, Debug)]
pub struct Shaft;

impl Game for Shaft {
    fn name(&self) -> &'static str {
        "shaft"
    }

    fn set_up_rules(&self, app: &mut App) -> Result<(), Error> {
        rules::set_up(app);
        Ok(())
    }

    fn add_bot(&self, app: &mut App) {
        let mut bot = rules::Bot::default();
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
