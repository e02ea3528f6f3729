//! The screens, settings and saves that all games share.
//!
//! A game implements [`Game`]. [`Shell::play`] puts a title, pause, settings and results round its rounds, in
//! one window. [`build`] makes one round with none, for tests, bots and replays:
//!
//! ```
//! use linefill::prelude::*;
//! use linefill_shell::Game;
//!
//! struct Patience;
//!
//! impl Game for Patience {
//!     fn name(&self) -> &'static str {
//!         "patience"
//!     }
//!
//!     fn set_up_rules(&self, app: &mut App) -> Result<(), linefill::Error> {
//!         app.world().insert_resource(Standing::default());
//!         app.add_system(|inputs: Res<Inputs>, mut standing: ResMut<Standing>| {
//!             standing.score += u64::from(inputs.player(0).held("wait"));
//!         });
//!         Ok(())
//!     }
//!
//!     fn add_bot(&self, app: &mut App) {
//!         app.add_bot(0, |_, actions| _ = actions.set("wait", true));
//!     }
//! }
//!
//! let mut options = Options::default();
//! options.no_render = true;
//! let mut app = linefill_shell::build(&Patience, options)?;
//! Patience.add_bot(&mut app);
//! app.advance(60)?;
//! assert_eq!(app.world().resource::<Standing>().score, 60);
//! # Ok::<(), linefill::Error>(())
//! ```
#![forbid(unsafe_code)]

#[cfg(feature = "client")]
mod client;
#[cfg(feature = "editor")]
mod editing;
mod setup;

use std::path::PathBuf;

#[cfg(feature = "client")]
pub use client::{
    Action, Bests, Checkpoints, Choice, Front, Pen, Recap, Settings, Shell, Sounds, seat_color,
};
#[cfg(feature = "editor")]
pub use editing::project;
use linefill::ecs::World;
use linefill::{App, Error};
pub use setup::{Setup, build, build_in, serve};

/// All that the shell and the launcher know of a game.
pub trait Game: Sync {
    /// The word by which it is played, recorded and saved, such as `horde`.
    fn name(&self) -> &'static str;

    /// Registers the components that its levels name, and adds no rules. It is called before
    /// [`set_up_rules`](Self::set_up_rules), and alone by tools that only open a level.
    fn register_types(&self, _: &mut App) {}

    /// The path of the level that a round is in, if it is played in one. That level, or the player's
    /// choice of another, is switched to once the rules are set up.
    fn level(&self) -> Option<PathBuf> {
        None
    }

    /// The paths of its levels, if it is a [match](App::add_match) for several players.
    fn match_levels(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    /// The path of the level that a new one in the editor starts as a copy of.
    fn starter(&self) -> Option<PathBuf> {
        None
    }

    /// What the level in a world lacks for the game to be played in it. Each follows the words "the level".
    fn faults(&self, _: &mut World) -> Vec<String> {
        Vec::new()
    }

    /// Sets up a round's rules from the app's seed. They keep a [`Standing`](linefill::Standing).
    fn set_up_rules(&self, app: &mut App) -> Result<(), Error>;

    /// Has a [bot](App::add_bot) play as the first player, or in a match [as this one](App::let_bot_play).
    fn add_bot(&self, app: &mut App);

    /// How it presents itself.
    #[cfg(feature = "client")]
    fn front(&self) -> Front {
        Front::new(self.name())
    }

    /// Adds the part of its view that only paints the sky and the light, which the editor shows too. It is
    /// called before [`set_up_view`](Self::set_up_view).
    #[cfg(feature = "client")]
    fn set_up_backdrop(&self, _: &mut App) {}

    /// Adds its pictures, sounds and HUD. The view's world has [`Settings`], a [`Recap`] and
    /// [`Checkpoints`].
    #[cfg(feature = "client")]
    fn set_up_view(&self, _: &mut App) -> Result<(), Error> {
        Ok(())
    }
}
