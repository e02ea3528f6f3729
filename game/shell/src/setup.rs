//! Makes the app of a game's rules: in its level, or as a match with its playlist and its seats.

use std::path::{Path, PathBuf};

use linefill::net::{Hosting, Joining, Order, Serving};
use linefill::sim::Simulation;
use linefill::{App, Error, FileKind, Options, Origin};

use crate::Game;

/// The key under which a save or a recording names a level that is not the game's own.
const LEVEL: &str = "level";
/// How many bots keep a player company in a match with no server.
const COMPANY: usize = 3;

/// What a player may choose about a round before it begins. Set the fields of the default.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Setup {
    /// A level in place of the [game's own](Game::level), or the one that a match's lobby has picked.
    pub level: Option<PathBuf>,
    /// How many bots a match starts with: by default three alone, and none on a server.
    pub bots: Option<usize>,
    /// The player's name in a match with no server.
    pub name: String,
    /// A server to play on, which decides all the rest.
    pub joining: Option<Joining>,
    /// Others that a match offers, if they can be played.
    pub(crate) more_levels: Vec<PathBuf>,
    /// Whether they must also be fit to send.
    pub(crate) is_served: bool,
}

impl Setup {
    /// The default, in a level.
    pub fn in_level(level: impl Into<PathBuf>) -> Self {
        Self { level: Some(level.into()), ..Self::default() }
    }
}

/// One round with no title or pause, in the default settings. It reads and writes nothing of the user's,
/// and in a window Escape ends it. In a match, its player is always ready.
pub fn build(game: &dyn Game, options: Options) -> Result<App, Error> {
    build_in(game, &Setup::default(), options)
}

/// As [`build`], with a player's choices.
pub fn build_in(game: &dyn Game, setup: &Setup, options: Options) -> Result<App, Error> {
    let mut app = seated(game, setup, options)?;
    if app.has_match() {
        app.stay_ready();
    }
    #[cfg(feature = "client")]
    crate::client::add_bare_view(game, &mut app)?;
    Ok(app)
}

/// The server of a game that is a match, which is listening and has yet to be run. Panics on another game.
pub fn serve(
    game: &dyn Game,
    setup: &Setup,
    hosting: &Hosting,
    mut options: Options,
) -> Result<(App, Serving), Error> {
    options.no_render = true;
    let mut app = with_rules(game, &Setup { is_served: true, ..setup.clone() }, options)?;
    (0..setup.bots.unwrap_or(0)).for_each(|_| _ = app.order(Order::AddBot));
    app.serve(hosting).map(|serving| (app, serving))
}

/// The rules, with the player at this machine in a seat.
pub(crate) fn seated(game: &dyn Game, setup: &Setup, options: Options) -> Result<App, Error> {
    let Some(joining) = &setup.joining else {
        let mut app = with_rules(game, setup, options)?;
        if app.has_match() && is_unseated(app.options())? {
            app.play_alone(&setup.name);
            (0..setup.bots.unwrap_or(COMPANY)).for_each(|_| _ = app.order(Order::AddBot));
        }
        return Ok(app);
    };
    let mut app = with_rules(game, &Setup::default(), options)?;
    app.connect(joining).map(|()| app)
}

/// A replay has its own players, and so has a save from after the first tick.
fn is_unseated(options: &Options) -> Result<bool, Error> {
    Ok(match options {
        Options { replay: Some(_), .. } => false,
        Options { resume: Some(save), .. } => Origin::read(save, FileKind::Save)?.tick == 0,
        _ => true,
    })
}

fn with_rules(game: &dyn Game, setup: &Setup, mut options: Options) -> Result<App, Error> {
    options.overlay.get_or_insert(false);
    let mut app = in_no_level(game, options)?;
    match game.level() {
        Some(own) => enter_level(game, &mut app, &own, setup.level.as_deref())?,
        None if app.has_match() => fill_playlist(game, &mut app, setup)?,
        None => {}
    }
    Ok(app)
}

fn in_no_level(game: &dyn Game, options: Options) -> Result<App, Error> {
    let mut app = App::new(game.name(), options)?;
    add_rules(game, &mut app).map(|()| app)
}

pub(crate) fn add_rules(game: &dyn Game, app: &mut App) -> Result<(), Error> {
    embed_assets(app);
    game.register_types(app);
    game.set_up_rules(app)
}

/// A replay or a save goes on in the level that it names.
fn enter_level(
    game: &dyn Game,
    app: &mut App,
    own: &Path,
    chosen: Option<&Path>,
) -> Result<(), Error> {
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
    app.switch_level(other.as_deref().unwrap_or(own))?;
    if other.is_some() {
        game.faults(app.world())
            .iter()
            .for_each(|fault| linefill::say!("warning: the level {fault}"));
    }
    Ok(())
}

fn fill_playlist(game: &dyn Game, app: &mut App, setup: &Setup) -> Result<(), Error> {
    let recorded = app.recorded_match_levels()?;
    for level in game.match_levels().into_iter().chain(recorded) {
        app.add_match_level(level)?;
    }
    if app.options().replay.is_some() || app.options().resume.is_some() {
        return Ok(());
    }
    if let Some(level) = &setup.level {
        check(game, level, app.options())?;
        let place = app.add_match_level(level)?;
        app.order(Order::Level(place));
    }
    for level in &setup.more_levels {
        let sendable = if setup.is_served { app.check_sendable(level) } else { Ok(()) };
        let checked = sendable.and_then(|()| check(game, level, app.options()));
        if let Err(error) = checked.and_then(|()| app.add_match_level(level)) {
            linefill::say!("warning: {error}");
        }
    }
    Ok(())
}

/// Refuses a level that the game cannot be played in. It is read by another app, so that one which is
/// refused takes none of the match's ids.
fn check(game: &dyn Game, path: &Path, options: &Options) -> Result<(), Error> {
    let mut options = options.for_another_app();
    // It needs no sound card.
    options.headless = true;
    options.threads = Some(1);
    let (mut reader, mut world) = (in_no_level(game, options)?, Simulation::new().world);
    reader.read_level(path)?.switch(&mut world);
    match game.faults(&mut world) {
        faults if faults.is_empty() => Ok(()),
        faults => Err(linefill::import::ImportError::new(
            path,
            format!("the level {}", faults.join(", and ")),
        )
        .into()),
    }
}

pub(crate) fn embed_assets(app: &mut App) {
    linefill_assets::all().for_each(|asset| app.assets().embed(asset.name, asset.bytes));
}
