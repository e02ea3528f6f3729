//! The games, and the command that plays one.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use linefill::Options;
use linefill_shell::Game;

use crate::Outcome;

/// Those of the menu.
pub static GAMES: &[&dyn Game] = &[&linefill_horde::HORDE, &linefill_shaft::SHAFT];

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
    /// Whether `--seed` was typed. If not, each round in a window has its own.
    #[arg(skip)]
    pub has_seed: bool,
    #[command(flatten)]
    options: Options,
}

impl Play {
    pub fn run(self) -> Outcome {
        #[cfg(feature = "client")]
        if self.options.wants_window() {
            let mut shell = crate::welcome::shell();
            (shell.bot, shell.keeps_seed) = (self.bot, self.has_seed);
            let report = shell.play(self.game, &self.options)?;
            if shell.choice() == Some(linefill_shell::Choice::Menu) {
                (shell.bot, shell.keeps_seed) = (false, false);
                return crate::welcome::menu(shell, &self.options.for_another_app());
            }
            return Ok(report.map(|report| report.to_string()).unwrap_or_default());
        }
        let mut app = linefill_shell::build(self.game, self.options)?;
        if self.bot {
            self.game.add_bot(&mut app);
        }
        Ok(app.run()?.to_string())
    }
}
