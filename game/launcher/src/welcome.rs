//! What `linefill` does with no command.

use linefill::Options;
use linefill::client::{Controls, has_display};
use linefill_demos::{Demo, Settings};

use crate::Outcome;

const PICTURE: &str = "linefill-swarm.png";
/// Ticks to let the pond come to life, and then ticks that are drawn. A software driver manages
/// only a few frames a second.
const UNSEEN_TICKS: u64 = 270;
const DRAWN_TICKS: u64 = 30;

pub fn run() -> Outcome {
    let mut options = Options::default();
    if has_display() {
        return Ok(Demo::Swarm.build(&Settings::default(), options)?.run()?.to_string());
    }
    eprintln!("There is no display, so swarm runs offscreen for a few seconds.");
    let picture = std::path::absolute(PICTURE)?;
    (options.headless, options.overlay, options.costs) = (true, Some(true), true);
    (options.ticks, options.screenshot) = (Some(UNSEEN_TICKS + DRAWN_TICKS), Some(picture.clone()));
    let mut app = Demo::Swarm.build(&Settings::default(), options)?;
    // The picture is of the pond, and the table goes to the terminal.
    app.view_world().resource_mut::<Controls>().costs = false;
    app.advance(UNSEEN_TICKS)?;
    Ok(format!("{}picture: {}\n", app.run()?, picture.display()))
}
