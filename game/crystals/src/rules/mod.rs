//! The simulation, in metres.

pub mod arena;
mod bot;
pub mod loot;
pub mod raider;
pub mod sentry;

use linefill::net::{Sending, Stage, began, entered_level, in_play};
use linefill::prelude::*;

pub const SECOND: u32 = Time::TICKS_PER_SECOND;

/// Something for every view to show or sound.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub struct Deed {
    pub what: What,
    /// The raider that it happened to.
    pub raider: Entity,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum What {
    Took,
    Banked(u32),
    /// By a seat's dash, or else by a sentry.
    Hit {
        by: Option<usize>,
        dropped: u32,
    },
}

/// The event, for one player, that a sentry has set out after them.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub struct Spotted;

/// The authority's random numbers.
#[derive(Resource, Clone)]
pub struct Dice(pub Random);

/// What levels can name.
pub fn register_types(app: &mut App) {
    linefill_athlete::register_types(app);
    let world = app.world();
    world.register::<arena::Base>().register::<arena::Lair>().register::<loot::Vein>();
    world.register_resource::<arena::Arena>();
}

pub fn set_up(app: &mut App) {
    let mut protocol = linefill_athlete::protocol::<raider::Raider>();
    protocol.component::<loot::Crystal>(Sending::EXACT).component::<sentry::Mood>(Sending::EXACT);
    protocol.component::<sentry::Hunted>(Sending::EXACT.private());
    protocol.event::<Deed>().private_event::<Spotted>();
    linefill_athlete::set_up(app.add_match(protocol));
    let dice = Dice(Random::new(app.options().seed));
    app.world().insert_resource(dice);
    app.world().insert_resource(arena::Arena::default());
    // A client has no sentries to bake it for, and its bot needs it too.
    let bake = |mut navigation: ResMut<Navigation>| navigation.rebake();
    app.add_system(bake.named("ask_for_navmesh").in_phase(Phase::EARLY).run_if(entered_level()));
    app.add_system(arena::fill.in_phase(Phase::EARLY).run_if(began(Stage::Countdown)));
    app.add_system(sentry::think.run_if(in_play())).add_system(raider::strike.run_if(in_play()));
    app.add_system(loot::grow.run_if(in_play())).add_system(loot::fly.run_if(in_play()));
    app.add_system(loot::take.run_if(in_play())).add_system(raider::bank.run_if(in_play()));
    app.add_system(arena::call_time.run_if(in_play()));
    app.set_match_bot(|seat, seed| {
        let mut bot = bot::Bot::new(seat, seed);
        move |world: &World, actions: &mut Actions| bot.play(world, actions)
    });
}
