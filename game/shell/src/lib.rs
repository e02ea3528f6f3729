//! The screens, settings and saves that all games share.
//!
//! A game implements [`Game`]. [`build`] makes a bare round of it, for tests, bots and replays. A
//! `Shell` puts a title, pause, settings and results round one round after another, in one window.
#![forbid(unsafe_code)]

#[cfg(feature = "client")]
mod client;

use std::path::Path;

#[cfg(feature = "client")]
pub use client::{Action, Checkpoints, Choice, Front, Recap, Settings, Shell, Sounds};
use linefill::{App, Error, FileKind, Options, Origin};

/// The key under which a save or a recording names a level that is not the game's own.
const LEVEL: &str = "level";

/// All that the shell and the launcher know of a game.
pub trait Game: Sync {
    /// The word by which it is played, recorded and saved, such as `horde`.
    fn name(&self) -> &'static str;

    /// Registers the components that its levels name, and adds no rules. It is called before
    /// [`set_up_rules`](Self::set_up_rules), and alone by tools that only open a level.
    fn register_types(&self, _: &mut App) {}

    /// The path of the level that a round is in, if it is played in one. That level, or the player's
    /// choice of another, is switched to once the rules are set up.
    fn level(&self) -> Option<&'static str> {
        None
    }

    /// Sets up a round's rules from the app's seed. They keep a [`Standing`](linefill::Standing).
    fn set_up_rules(&self, app: &mut App) -> Result<(), Error>;

    /// Has a [bot](App::add_bot) play as the first player.
    fn add_bot(&self, app: &mut App);

    /// How it presents itself.
    #[cfg(feature = "client")]
    fn front(&self) -> Front {
        Front::new(self.name())
    }

    /// Adds its pictures, sounds and HUD. The view's world has [`Settings`], a [`Recap`] and
    /// [`Checkpoints`].
    #[cfg(feature = "client")]
    fn set_up_view(&self, _: &mut App) -> Result<(), Error> {
        Ok(())
    }
}

/// One round with no menus, in the default settings. It reads and writes nothing of the user's, and
/// in a window Escape ends it.
pub fn build(game: &dyn Game, options: Options) -> Result<App, Error> {
    build_in(game, None, options)
}

/// As [`build`], with any `level` in place of the [game's own](Game::level).
pub fn build_in(game: &dyn Game, level: Option<&Path>, options: Options) -> Result<App, Error> {
    #[cfg(feature = "client")]
    return client::bare_round(game, level, options);
    #[cfg(not(feature = "client"))]
    with_rules(game, level, options)
}

fn with_rules(game: &dyn Game, level: Option<&Path>, mut options: Options) -> Result<App, Error> {
    options.overlay.get_or_insert(false);
    let mut app = App::new(game.name(), options)?;
    embed_assets(&mut app);
    game.register_types(&mut app);
    game.set_up_rules(&mut app)?;
    enter_level(&mut app, game.level().map(Path::new), level)?;
    Ok(app)
}

/// A replay or a save goes on in the level that it names.
fn enter_level(app: &mut App, own: Option<&Path>, chosen: Option<&Path>) -> Result<(), Error> {
    let Some(own) = own else { return Ok(()) };
    let other = match app.options() {
        Options { replay: Some(file), .. } => {
            Origin::read(file, FileKind::Recording)?.paths.remove(LEVEL)
        }
        Options { resume: Some(file), .. } => {
            Origin::read(file, FileKind::Save)?.paths.remove(LEVEL)
        }
        _ => chosen.map(Path::to_owned),
    };
    other.iter().for_each(|other| _ = app.note_path(LEVEL, other));
    // A save holds its level's entities, and outlives the file.
    let other = other.filter(|_| app.options().resume.is_none());
    app.switch_level(other.as_deref().unwrap_or(own)).map(drop)
}

fn embed_assets(app: &mut App) {
    linefill_assets::all().for_each(|asset| app.assets().embed(asset.name, asset.bytes));
}
