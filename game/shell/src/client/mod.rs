//! One app after another in one window: the launcher's menu, a title, and rounds.

mod front;
mod hosting;
mod matches;
mod pen;
mod saves;
mod screens;
mod sounds;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{SystemTime, UNIX_EPOCH};

pub use front::{Action, Front, Recap};
use linefill::audio::{Play, Voice};
use linefill::client::Window;
use linefill::net::LONGEST_NAME;
use linefill::prelude::*;
use linefill::{Error, Report};
use matches::Forefront;
pub use matches::seat_color;
pub use pen::Pen;
use saves::Saves;
pub use saves::{Bests, Checkpoints, Settings};
use screens::Stage;
pub use sounds::Sounds;

use crate::setup::{self, embed_assets};
use crate::{Game, Setup};

const MUSIC: &str = "music";
const EFFECTS: &str = "effects";

/// How the player left an app.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choice {
    /// For a game or demo of the launcher's menu, counting through the games first.
    #[doc(hidden)]
    Entry(usize),
    /// For a new round.
    Play,
    /// For the game's checkpoint.
    Continue,
    /// For a match that this machine serves.
    Host,
    /// For a match on a server.
    Join,
    /// For the game's title.
    Title,
    /// For the launcher's menu.
    #[doc(hidden)]
    Menu,
    /// For good.
    Quit,
}

/// What outlasts an app, and is shared with its screens.
#[derive(Clone)]
struct Lasting(Arc<Mutex<(Saves, Option<Choice>)>>);

impl Lasting {
    fn lock(&self) -> MutexGuard<'_, (Saves, Option<Choice>)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A window, and the player's settings and scores.
pub struct Shell {
    /// Whether the game's bot plays. Its scores are not kept.
    pub bot: bool,
    /// Whether every round has the options' seed, instead of one from the clock.
    pub keeps_seed: bool,
    /// Whether a title offers [`Choice::Menu`].
    #[doc(hidden)]
    pub has_menu: bool,
    /// How rounds are set up. If that is by joining a server, the title is skipped.
    pub setup: Setup,
    window: Window,
    lasting: Lasting,
    /// The menu's latest choice, which has the focus when the player comes back.
    entry: usize,
}

impl Shell {
    /// Keeps its files in the user's folder for a program's data, such as `~/.local/share/PROGRAM`.
    pub fn new(program: &str) -> Self {
        let folders = directories::ProjectDirs::from("", "", program);
        Self::with_saves(Saves::open(folders.as_ref().map(|folders| folders.data_dir())))
    }

    /// Keeps its files in a folder, which is made when it is first needed.
    pub fn in_folder(folder: &Path) -> Self {
        Self::with_saves(Saves::open(Some(folder)))
    }

    fn with_saves(saves: Saves) -> Self {
        let (window, lasting) = (Window::default(), Lasting(Arc::new(Mutex::new((saves, None)))));
        Self {
            bot: false,
            keeps_seed: false,
            has_menu: false,
            setup: Setup::default(),
            window,
            lasting,
            entry: 0,
        }
    }

    /// Goes between a game's title and its rounds until the player quits.
    /// Returns the last round's report.
    ///
    /// A bot, a tick count, a save or a replay skips the title. The second round of `a.rec` is
    /// recorded as `a-2.rec`.
    pub fn play(&mut self, game: &dyn Game, options: &Options) -> Result<Option<Report>, Error> {
        let Options { ticks, resume, replay, .. } = options;
        let skips_title = self.bot || ticks.is_some() || resume.is_some() || replay.is_some();
        if !skips_title {
            // Whatever is wrong with the options is said now, rather than after the title.
            App::new(game.name(), options.clone())?;
        }
        let mut choice = if skips_title { Choice::Play } else { Choice::Title };
        if let Some(joining) = &self.setup.joining {
            self.lasting.lock().0.form.fill(joining);
            choice = Choice::Join;
        }
        let (mut rounds, mut report) = (0, None);
        loop {
            match choice {
                Choice::Title => _ = self.title(game, options)?.run_in(&mut self.window)?,
                Choice::Play => {
                    rounds += 1;
                    let round = self.round(game, self.options_of_round(options, rounds))?;
                    report = Some(round.run_in(&mut self.window)?);
                }
                Choice::Continue => {
                    let Some(round) =
                        self.go_on(game, self.options_of_round(options, rounds + 1))?
                    else {
                        choice = Choice::Title;
                        continue;
                    };
                    (rounds, report) = (rounds + 1, Some(round.run_in(&mut self.window)?));
                }
                Choice::Host | Choice::Join => {
                    rounds += 1;
                    match self.meet(game, choice, self.options_of_round(options, rounds)) {
                        Ok(ended) => report = Some(ended),
                        Err(error @ (Error::Network(_) | Error::File(_))) if !skips_title => {
                            linefill::say!("warning: {error}");
                            self.lasting.lock().0.form.failure = Some((choice, error.to_string()));
                            choice = Choice::Title;
                            continue;
                        }
                        Err(error) => return Err(error),
                    }
                }
                _ => return Ok(report),
            }
            choice = self.choice().unwrap_or(Choice::Quit);
        }
    }

    /// Runs an app in the window, with the player's settings.
    pub fn run(&mut self, mut app: App) -> Result<Report, Error> {
        self.begin(&mut app);
        app.run_in(&mut self.window)
    }

    /// How the player left the latest app, if by a menu or by closing the window.
    pub fn choice(&self) -> Option<Choice> {
        if self.window.is_closed() { Some(Choice::Quit) } else { self.lasting.lock().1 }
    }

    /// Shows a menu of up to six games and twelve demos over an app, until there is a
    /// [choice](Self::choice). Each demo is a name and a line about it.
    #[doc(hidden)]
    pub fn menu(
        &mut self,
        mut app: App,
        games: &[&dyn Game],
        demos: &[(&'static str, &'static str)],
    ) -> Result<(), Error> {
        embed_assets(&mut app);
        self.begin(&mut app);
        let (games, demos) = (games.iter().map(|game| game.front()).collect(), demos.into());
        screens::add(&mut app, self, Stage::Launcher { games, demos }, "", Front::new(""))?;
        app.run_in(&mut self.window)?;
        if let Some(Choice::Entry(entry)) = self.choice() {
            self.entry = entry;
        }
        Ok(())
    }

    /// The app of a game's title screen, behind which its bot plays.
    pub fn title(&mut self, game: &dyn Game, options: &Options) -> Result<App, Error> {
        let mut plain = options.for_another_app();
        plain.seed = seed();
        let setup = Setup { level: self.setup.level.clone(), ..Setup::default() };
        let mut app = self.with_view(game, &setup, plain)?;
        game.add_bot(&mut app);
        app.view_world().resource_mut::<Audio>().set_volume(EFFECTS, 0.0);
        screens::add(&mut app, self, Stage::Title, game.name(), game.front())?;
        Ok(app)
    }

    /// The app of one round, with its pause and results.
    pub fn round(&mut self, game: &dyn Game, options: Options) -> Result<App, Error> {
        self.round_in(game, &Setup { joining: None, ..self.setup_for(game) }, options)
    }

    /// The setup, with the player's name and own levels.
    fn setup_for(&self, game: &dyn Game) -> Setup {
        let (mut setup, saves) = (self.setup.clone(), &self.lasting.lock().0);
        setup.more_levels = saves.own_levels(game.name());
        if setup.name.is_empty() {
            setup.name = saves.scores.value.name.chars().take(LONGEST_NAME).collect();
        }
        setup
    }

    fn round_in(&mut self, game: &dyn Game, setup: &Setup, options: Options) -> Result<App, Error> {
        let mut app = self.with_view(game, setup, options)?;
        if self.bot {
            game.add_bot(&mut app);
        }
        screens::add(&mut app, self, Stage::Round, game.name(), game.front())?;
        Ok(app)
    }

    /// The app of a round that goes on from the game's checkpoint, if there is one. One that does not load
    /// is set aside, and the next screen says why.
    pub fn go_on(&mut self, game: &dyn Game, mut options: Options) -> Result<Option<App>, Error> {
        let Some(path) = self.checkpoint(game.name()).filter(|path| path.exists()) else {
            return Ok(None);
        };
        (options.resume, options.replay) = (Some(path.clone()), None);
        match self.round(game, options).and_then(|mut app| app.advance(0).map(|()| app)) {
            Err(Error::File(error)) if error.file == path => {
                self.lasting.lock().0.refuse_checkpoint(&path, &error.cause);
                Ok(None)
            }
            round => round.map(Some),
        }
    }

    fn checkpoint(&self, game: &str) -> Option<PathBuf> {
        self.lasting.lock().0.checkpoint(game, self.setup.level.as_deref())
    }

    fn with_view(
        &mut self,
        game: &dyn Game,
        setup: &Setup,
        options: Options,
    ) -> Result<App, Error> {
        let mut app = setup::seated(game, setup, options)?;
        self.begin(&mut app);
        add_view(game, &mut app)?;
        Ok(app)
    }

    fn begin(&mut self, app: &mut App) {
        let (saves, choice) = &mut *self.lasting.lock();
        *choice = None;
        saves::obey(app, saves.settings.value.clone());
        let lasting = self.lasting.clone();
        let toggle = move |input: Res<RawInput>, mut settings: ResMut<Settings>| {
            if input.presses(Key::F11) % 2 == 1 {
                let saved = &mut lasting.lock().0.settings;
                saved.edit(|settings| settings.fullscreen ^= true);
                *settings = saved.value.clone();
            }
        };
        app.add_view_system(toggle.named("fullscreen_key"));
    }

    fn options_of_round(&self, options: &Options, round: u32) -> Options {
        let mut options = options.clone();
        if !self.keeps_seed {
            options.seed = seed();
        }
        if round > 1 {
            (options.resume, options.replay) = (None, None);
            options.record = options.record.map(|first| numbered(&first, round));
        }
        options
    }
}

fn seed() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(1, |since| since.as_millis() as u64)
}

fn numbered(file: &Path, number: u32) -> PathBuf {
    let mut name = file.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    file.with_file_name(name).with_added_extension(file.extension().unwrap_or_default())
}

fn add_view(game: &dyn Game, app: &mut App) -> Result<(), Error> {
    let (view, front) = (app.view_world(), game.front());
    view.insert_resource(Recap::default());
    view.insert_resource(Checkpoints::default());
    view.insert_resource(Bests::default());
    let settings = view.resource::<Settings>().clone();
    settings.bind(game.name(), &front.actions, view.resource_mut());
    game.set_up_backdrop(app);
    game.set_up_view(app)?;
    if app.has_match() {
        matches::add(app)?;
    }
    if front.is_3d {
        app.add_view_system(saves::widen_view);
    }
    app.add_view_system(profiling_keys);
    Ok(())
}

fn start_music(app: &mut App, path: Option<&Path>) -> Result<Voice, Error> {
    let Some(music) = path.map(|path| app.sound(path)).transpose()? else {
        return Ok(Voice::default());
    };
    let how = Play::default().on(MUSIC).looped().fade_in(0.5);
    Ok(app.view_world().resource_mut::<Audio>().play(&music, how))
}

pub(crate) fn add_bare_view(game: &dyn Game, app: &mut App) -> Result<(), Error> {
    saves::obey(app, Settings::default());
    add_view(game, app)?;
    start_music(app, game.front().music.as_deref())?;
    app.add_view_system(escape_quits);
    Ok(())
}

fn profiling_keys(
    input: Res<RawInput>,
    mut controls: ResMut<AppControls>,
    mut graphics: ResMut<Graphics>,
) {
    graphics.obey_keys(&input);
    controls.overlay ^= input.presses(Key::F1) % 2 == 1;
    controls.costs ^= input.presses(Key::F3) % 2 == 1;
}

fn escape_quits(
    input: Res<RawInput>,
    front: Option<Res<Forefront>>,
    mut controls: ResMut<AppControls>,
) {
    controls.quit |= input.pressed(Key::Escape) || front.is_some_and(|it| it.is_leaving);
}
