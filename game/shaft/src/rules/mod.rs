//! The simulation. A unit is one pixel of the art, and y is up.
//!
//! Each thing's behaviour is a method that takes plain data and tells what happened through a
//! closure. The systems only hand those methods the world, so the bot can run them on copies.

mod body;
mod bot;
mod descent;
mod difficulty;
mod event;
mod foe;
mod grinder;
mod hero;
mod layout;
mod loot;
mod pool;
mod score;
mod shaft;
mod shot;

use linefill::prelude::*;

pub use body::Body;
pub use bot::Bot;
#[cfg(test)]
pub use descent::build_section;
pub use difficulty::{Difficulty, SECTIONS_PER_ZONE};
pub use event::{Event, What};
pub use foe::{Foe, Species};
pub use grinder::Grinder;
pub use hero::{Hero, Reward};
pub use layout::{LAYOUTS, Layout, Mark};
pub use loot::Loot;
pub use score::Tally;
pub use shaft::{COLUMNS, ROWS, SECTION_HEIGHT, Shaft, TILE, Tile};
pub use shot::Shot;

/// The action that steers left.
pub const LEFT: &str = "left";
/// The action that steers right.
pub const RIGHT: &str = "right";
/// The one button, which jumps or shoots.
pub const BUTTON: &str = "jump";

/// The seconds of a tick.
const STEP: f32 = 1.0 / Time::TICKS_PER_SECOND as f32;
/// Pixels a second, each second.
const GRAVITY: f32 = 900.0;
/// Pixels a second.
const FASTEST_FALL: f32 = 270.0;

/// Puts the hero at the top of a shaft that the app's seed decides.
pub fn set_up(app: &mut App) {
    let random = Random::new(app.options().seed);
    let world = app.world();
    // A frame can follow several ticks, and the view must hear of them all.
    world.keep_events::<Event>(8);
    world.insert_resource(Standing::default());
    world.insert_resource(Tally::default());
    world.insert_resource(Hero::default());
    world.insert_resource(Grinder::default());
    pool::fill::<Foe>(world, 64);
    pool::fill::<Loot>(world, 96);
    pool::fill::<Shot>(world, 12);
    descent::begin(world, random);

    app.add_system(hero::control)
        .add_system(shot::launch)
        .add_system(foe::act)
        .add_system(shot::fly)
        .add_system(grinder::grind)
        .add_system(loot::scatter)
        .add_system(loot::gather)
        .add_system(descent::descend)
        .add_system(score::keep);
}
