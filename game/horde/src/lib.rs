//! Horde: top-down survival against ten thousand zombies.
//!
//! `rules` is the whole simulation, and knows nothing of pictures. It tells `view` what has happened
//! through events. `docs/games.md` is the tour.
//!
//! This crate is a part of the `linefill` program, and its items may change in any release.
#![forbid(unsafe_code)]

mod rules;
#[cfg(feature = "client")]
mod view;

use linefill::{App, Error};
use linefill_shell::Game;

/// The game, from its first room.
pub static HORDE: Horde = Horde { first_room: 0 };

/// Eight rooms, each with a challenge and then a boost.
#[derive(Clone, Copy, Debug)]
pub struct Horde {
    first_room: u32,
}

impl Horde {
    /// Only the last room, with seven random boosts, for benchmarks and profiling.
    pub const LAST_ROOM: Self = Self { first_room: rules::ROOMS - 1 };
}

impl Game for Horde {
    fn name(&self) -> &'static str {
        if self.first_room == 0 { "horde" } else { "horde-finale" }
    }

    fn set_up_rules(&self, app: &mut App) -> Result<(), Error> {
        rules::set_up(app, self.first_room);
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
