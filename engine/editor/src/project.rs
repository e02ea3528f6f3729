//! What the editor knows of a game.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Parser;
use linefill::client::workbench;
use linefill::ecs::World;
use linefill::{App, Error, Options};

use crate::{Editor, Start};

type SetUp = dyn Fn(&mut App) -> Result<(), Error>;
type Play = dyn Fn(&Path, bool, Options) -> Result<App, Error>;

/// A game whose levels can be edited. See the [crate's example](crate).
#[derive(Clone)]
#[must_use]
pub struct Project {
    pub(crate) name: String,
    set_up: Arc<SetUp>,
    backdrop: Option<Arc<SetUp>>,
    play: Option<Arc<Play>>,
    pub(crate) has_bot: bool,
    pub(crate) check: Option<Arc<dyn Fn(&mut World) -> Vec<String>>>,
    pub(crate) levels: Vec<PathBuf>,
    pub(crate) starter: Option<PathBuf>,
}

/// Open the level editor
#[derive(Parser)]
struct CommandLine {
    /// The level to open, or to begin if there is no such file
    level: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

impl Project {
    /// A game that `set_up` makes of an empty app. Levels can have each type that its systems take or
    /// that it registers. To play one, the editor sets up another app and switches it to the level.
    pub fn new(name: &str, set_up: impl Fn(&mut App) -> Result<(), Error> + 'static) -> Self {
        let (backdrop, play, has_bot, check, levels, starter) = Default::default();
        Self {
            name: name.into(),
            set_up: Arc::new(set_up),
            backdrop,
            play,
            has_bot,
            check,
            levels,
            starter,
        }
    }

    /// Says what the level in a world lacks for the game. Each fault follows the words "the level".
    pub fn with_check(mut self, faults: impl Fn(&mut World) -> Vec<String> + 'static) -> Self {
        self.check = Some(Arc::new(faults));
        self
    }

    /// Adds levels that the Open dialog lists, and whose prefabs the palette offers.
    pub fn with_levels(mut self, levels: impl IntoIterator<Item: Into<PathBuf>>) -> Self {
        self.levels.extend(levels.into_iter().map(Into::into));
        self
    }

    /// Has a new level start as a copy of this one, whose prefabs the palette offers too.
    pub fn with_starter(mut self, level: impl Into<PathBuf>) -> Self {
        self.starter = Some(level.into());
        self
    }

    /// Adds view systems that run while a level is edited, such as one that paints its sky. No others do.
    pub fn with_backdrop(mut self, add: impl Fn(&mut App) -> Result<(), Error> + 'static) -> Self {
        self.backdrop = Some(Arc::new(add));
        self
    }

    /// Replaces how a level is played. It is given the level's path, whether the game's bot is to play,
    /// and the options for the app, without which that could not read the level before it is saved.
    pub fn with_play(
        mut self,
        play: impl Fn(&Path, bool, Options) -> Result<App, Error> + 'static,
    ) -> Self {
        self.play = Some(Arc::new(play));
        self
    }

    /// Offers to let a bot play, which is then up to [`with_play`](Self::with_play).
    pub fn with_bot(self) -> Self {
        Self { has_bot: true, ..self }
    }

    /// If the program's first argument is `edit`, runs the editor and then ends the program, with status
    /// 0, 1 after a failure, or 2 on wrong usage. Otherwise it does nothing.
    pub fn edit_if_asked(self) {
        if std::env::args_os().nth(1).is_none_or(|word| word != "edit") {
            return;
        }
        let CommandLine { level, options } = CommandLine::parse_from(std::env::args_os().skip(1));
        let start = Start { level, ..Start::for_program(&self.name) };
        let outcome = Editor::open(vec![self], start, options).and_then(Editor::run);
        std::process::exit(
            outcome.map_err(|error| linefill::say!("error: {error}")).map_or(1, |()| 0),
        )
    }

    /// An app that knows the game's types and files, in no level.
    pub(crate) fn for_editing(&self, options: &Options) -> Result<App, Error> {
        let mut options = options.for_another_app();
        // It needs no sound card.
        options.headless = true;
        let mut app = App::new(&self.name, options)?;
        (self.set_up)(&mut app)?;
        workbench::strip(&mut app);
        self.backdrop.iter().try_for_each(|add| add(&mut app)).map(|()| app)
    }

    pub(crate) fn for_playing(
        &self,
        level: &Path,
        bot: bool,
        options: Options,
    ) -> Result<App, Error> {
        if let Some(play) = &self.play {
            return play(level, bot, options);
        }
        let mut app = App::new(&self.name, options)?;
        (self.set_up)(&mut app)?;
        app.switch_level(level).map(|_| app)
    }
}
