//! The screens, settings and saves that all games share.
//!
//! A game implements [`Game`]. [`build`] makes a bare round of it, for tests, bots and replays. A
//! `Shell` puts a title, pause, settings and results round one round after another, in one window.
#![forbid(unsafe_code)]

#[cfg(feature = "client")]
mod client;

#[cfg(feature = "client")]
pub use client::{Action, Choice, Front, Recap, Settings, Shell, Sounds};
use linefill::{App, Error, Options};

/// All that the shell and the launcher know of a game.
pub trait Game: Sync {
    /// The word by which it is played, recorded and saved, such as `horde`.
    fn name(&self) -> &'static str;

    /// Sets up a round's rules from the app's seed. They keep a [`Standing`](linefill::Standing).
    fn set_up_rules(&self, app: &mut App) -> Result<(), Error>;

    /// Has a [bot](App::add_bot) play as the first player.
    fn add_bot(&self, app: &mut App);

    /// How it presents itself.
    #[cfg(feature = "client")]
    fn front(&self) -> Front {
        Front::new(self.name())
    }

    /// Adds its pictures, sounds and HUD. The view's world has [`Settings`] and a [`Recap`].
    #[cfg(feature = "client")]
    fn set_up_view(&self, _: &mut App) -> Result<(), Error> {
        Ok(())
    }
}

/// One round with no menus, in the default settings. It reads and writes nothing of the user's, and
/// in a window Escape ends it.
pub fn build(game: &dyn Game, options: Options) -> Result<App, Error> {
    #[cfg(feature = "client")]
    return client::bare_round(game, options);
    #[cfg(not(feature = "client"))]
    with_rules(game, options)
}

fn with_rules(game: &dyn Game, mut options: Options) -> Result<App, Error> {
    options.overlay.get_or_insert(false);
    let mut app = App::new(game.name(), options)?;
    embed_assets(&mut app);
    game.set_up_rules(&mut app)?;
    Ok(app)
}

fn embed_assets(app: &mut App) {
    linefill_assets::all().for_each(|asset| app.assets().embed(asset.name, asset.bytes));
}
