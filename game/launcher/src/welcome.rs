//! What `linefill` does with no command.

use linefill::Options;
use linefill::client::{AppControls, has_display};
use linefill_demos::{Demo, Settings};
use linefill_shell::{Choice, Shell};

use crate::Outcome;
use crate::games::GAMES;

const PICTURE: &str = "linefill-swarm.png";
/// Ticks to let the pond come to life, and then ticks that are drawn. A software driver manages
/// only a few frames a second.
const UNSEEN_TICKS: u64 = 270;
const DRAWN_TICKS: u64 = 30;

/// The creatures behind the menu: few enough for a software driver.
const BACKDROP: u32 = 2500;

pub fn shell() -> Shell {
    let mut shell = Shell::new("linefill");
    shell.has_menu = true;
    shell
}

/// Goes between the menu and what it offers. Returns the report of the last thing that ran.
pub fn menu(mut shell: Shell, options: &Options) -> Outcome {
    let (demos, mut report) = (Demo::ALL.map(|demo| (demo.name(), demo.summary())), None);
    while shell.choice() != Some(Choice::Quit) {
        let (mut few, mut plain) = (Settings::default(), options.clone());
        (few.entities, plain.overlay) = (Some(BACKDROP), Some(false));
        shell.menu(Demo::Swarm.build(&few, plain)?, GAMES, &demos)?;
        let Some(Choice::Entry(at)) = shell.choice() else { break };
        report = match at.checked_sub(GAMES.len()).map(|at| Demo::ALL[at]) {
            Some(demo) => Some(shell.run(demo.build(&Settings::default(), options.clone())?)?),
            None => shell.play(GAMES[at], options)?.or(report),
        };
    }
    Ok(report.map(|report| report.to_string()).unwrap_or_default())
}

pub fn run() -> Outcome {
    let mut options = Options::default();
    if has_display() {
        return menu(shell(), &options);
    }
    linefill::say!("There is no display, so swarm runs offscreen for a few seconds.");
    let picture = std::path::absolute(PICTURE)?;
    (options.headless, options.overlay, options.costs) = (true, Some(true), true);
    (options.ticks, options.screenshot) = (Some(UNSEEN_TICKS + DRAWN_TICKS), Some(picture.clone()));
    let mut app = Demo::Swarm.build(&Settings::default(), options)?;
    // The picture is of the pond, and the table goes to the terminal.
    app.view_world().resource_mut::<AppControls>().costs = false;
    app.advance(UNSEEN_TICKS)?;
    Ok(format!("{}picture: {}\n", app.run()?, picture.display()))
}
