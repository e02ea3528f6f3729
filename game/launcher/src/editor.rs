//! The command that opens the level editor.

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use linefill::{App, Options};
use linefill_editor::{Editor, Project, Start};
use linefill_shell::Game;

use crate::Outcome;
use crate::games::level_file;

/// The name under which the levels of `linefill run` are edited.
const SANDBOX: &str = "sandbox";
/// A new level is for the first, unless another is named.
static GAMES: [&dyn Game; 3] =
    [&linefill_race::RACE, &linefill_hotel::HOTEL, &linefill_crystals::CRYSTALS];

#[derive(Args)]
pub struct Edit {
    /// A file to open or to begin, or the name of a built-in level to copy (by default, a new level)
    #[arg(value_name = "LEVEL", value_parser = PathBufValueParser::new().map(level_file))]
    level: Option<PathBuf>,
    /// The level's game; sandbox is what `linefill run` plays (by default, the one that knows its
    /// components, and race for a new level)
    #[arg(long, value_parser = PossibleValuesParser::new(GAMES.map(Game::name).into_iter().chain([SANDBOX])))]
    game: Option<String>,
    #[command(flatten)]
    options: Options,
}

fn sandbox() -> Project {
    let set_up = |app: &mut App| {
        linefill_demos::furnish(app);
        Ok(())
    };
    let play =
        |level: &Path, _, options| linefill_demos::level(linefill_demos::sandbox(options)?, level);
    let levels = ["shallows", "deep", "playground", "room"].map(|name| level_file(name.into()));
    Project::new(SANDBOX, set_up).with_levels(levels).with_play(play)
}

impl Edit {
    pub fn run(self) -> Outcome {
        let mut start = Start::for_program("linefill");
        (start.level, start.game) = (self.level, self.game);
        // A level that names nothing of any game's is the sandbox's.
        let projects = [sandbox()].into_iter().chain(GAMES.map(linefill_shell::project)).collect();
        Editor::open(projects, start, self.options)?.run()?;
        Ok(String::new())
    }
}
