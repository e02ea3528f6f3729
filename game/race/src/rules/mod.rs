//! The simulation, in metres.

pub mod bot;
pub mod course;
pub mod heat;
pub mod runner;

use linefill::net::{Sending, Stage, began, entered_level, in_play};
use linefill::prelude::*;

pub const SECOND: u32 = Time::TICKS_PER_SECOND;

/// What levels can name.
pub fn register_types(app: &mut App) {
    linefill_athlete::register_types(app);
    let world = app.world();
    world.register::<course::Start>().register::<course::Checkpoint>().register::<course::Finish>();
    world.register::<course::Spikes>().register_resource::<course::Medals>();
}

pub fn set_up(app: &mut App) {
    let mut protocol = linefill_athlete::protocol::<runner::Runner>();
    protocol.resource::<heat::Heat>(Sending::EXACT).event::<heat::Finished>();
    linefill_athlete::set_up(app.add_match(protocol));
    let world = app.world();
    world.insert_resource(course::Medals::default());
    world.insert_resource(course::Course::default());
    world.insert_resource(heat::Heat::default());
    app.add_system(course::survey.in_phase(Phase::EARLY).run_if(entered_level()));
    app.add_system(heat::line_up.in_phase(Phase::EARLY).run_if(began(Stage::Countdown)));
    app.add_system(heat::judge.run_if(in_play()));
    app.set_match_bot(|seat, seed| {
        let mut bot = bot::Bot::new(seat, seed);
        move |world: &World, actions: &mut Actions| bot.play(world, actions)
    });
}
