//! The games, and the command that plays one.

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use linefill::Options;
use linefill_shell::Game;

use crate::Outcome;
use crate::matches::MatchFlags;

/// Those of the menu.
pub static GAMES: &[&dyn Game] = &[
    &linefill_horde::HORDE,
    &linefill_shaft::SHAFT,
    &linefill_hotel::HOTEL,
    &linefill_crystals::CRYSTALS,
    &linefill_race::RACE,
];

fn all() -> impl Iterator<Item = &'static dyn Game> {
    GAMES.iter().copied().chain([&linefill_horde::Horde::LAST_ROOM as &dyn Game])
}

pub fn named(name: &str) -> Option<&'static dyn Game> {
    all().find(|game| game.name() == name)
}

#[derive(Args)]
pub struct Play {
    /// The game; horde-finale is only Horde's last room
    #[arg(value_parser = PossibleValuesParser::new(all().map(Game::name)).try_map(|name| named(&name).ok_or("")))]
    game: &'static dyn Game,
    /// Let the game's bot play
    #[arg(long)]
    bot: bool,
    /// Play in another level: a file, or the name of a built-in one
    #[arg(long, value_name = "NAME_OR_FILE", conflicts_with_all = ["resume", "replay"])]
    #[arg(value_parser = PathBufValueParser::new().map(level_file))]
    level: Option<PathBuf>,
    /// Whether `--seed` was typed. If not, each round in a window has its own.
    #[arg(skip)]
    pub has_seed: bool,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    company: MatchFlags,
}

/// A bare word that is no file is taken for a name.
pub fn level_file(typed: PathBuf) -> PathBuf {
    let is_name = typed.iter().count() == 1 && typed.extension().is_none() && !typed.is_file();
    if is_name { format!("builtin:/levels/{}.json", typed.display()).into() } else { typed }
}

impl Play {
    pub fn mistake(&self) -> Option<String> {
        let is_wrong = self.level.is_some()
            && self.game.level().is_none()
            && self.game.match_levels().is_empty();
        let mistake = is_wrong
            .then(|| format!("{} has no level file for --level to replace", self.game.name()));
        mistake.or_else(|| self.company.mistake(self.game))
    }

    pub fn run(self) -> Outcome {
        let setup = self.company.setup(self.level)?;
        #[cfg(feature = "client")]
        if self.options.wants_window() {
            let mut shell = crate::welcome::shell();
            (shell.bot, shell.keeps_seed, shell.setup) = (self.bot, self.has_seed, setup);
            let report = shell.play(self.game, &self.options)?;
            if shell.choice() == Some(linefill_shell::Choice::Menu) {
                (shell.bot, shell.keeps_seed, shell.setup) = Default::default();
                return crate::welcome::menu(shell, &self.options.for_another_app());
            }
            return Ok(report.map(|report| report.to_string()).unwrap_or_default());
        }
        let mut app = linefill_shell::build_in(self.game, &setup, self.options)?;
        if self.bot {
            self.game.add_bot(&mut app);
        }
        Ok(app.run()?.to_string())
    }
}
