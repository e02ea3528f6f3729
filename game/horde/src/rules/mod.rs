//! The simulation. A unit is a pixel of the art, and time is counted in ticks.

mod boosts;
mod bot;
mod challenge;
mod crowd;
mod hero;
mod room;
mod run;
mod shots;
mod spawning;
#[cfg(test)]
mod tests;
mod zombies;

use linefill::prelude::*;

pub use bot::Bot;
pub use run::ROOMS;
#[cfg(feature = "client")]
pub use {
    boosts::Boost,
    challenge::{Challenge, Task, ZONE_RADIUS},
    hero::{Hero, Medkit},
    room::{Room, TILE, tiles},
    run::{Run, Stage},
    shots::{Bullet, Spit},
    zombies::{Kind, RISING, Zombie},
};

pub const SECOND: u32 = Time::TICKS_PER_SECOND;

/// The names of a player's actions.
pub mod action {
    /// Left, right, down and up.
    pub const MOVE: [&str; 4] = ["left", "right", "down", "up"];
    /// Likewise. These both aim and fire.
    pub const SHOOT: [&str; 4] = ["shoot_left", "shoot_right", "shoot_down", "shoot_up"];
    /// The direction in which [`FIRE`] shoots.
    pub const AIM: [&str; 2] = ["aim_x", "aim_y"];
    pub const FIRE: &str = "fire";
    pub const DASH: &str = "dash";
    /// 1, 2 or 3, for a boost.
    pub const PICK: &str = "pick";
}

/// Something for the view to show or sound.
#[derive(Reflect, Clone, Copy, Debug)]
pub struct Cue {
    pub what: What,
    pub at: Vec2,
    pub toward: Vec2,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum What {
    Shot,
    Hit,
    CriticalHit,
    Ricochet,
    Died(zombies::Kind),
    Blast,
    Spat,
    Hurt,
    Dashed,
    Healed,
    HeldZone,
    Cleared,
    Boosted,
}

impl What {
    fn at(self, at: Vec2, toward: Vec2) -> Cue {
        Cue { what: self, at, toward }
    }
}

pub fn set_up(app: &mut App, first_room: u32) {
    let (seed, world) = (app.options().seed, app.world());
    // A frame comes after as many as four ticks.
    world.keep_events::<Cue>(8);
    world.insert_resource(Standing::default());
    world.insert_resource(crowd::Crowd::default());
    world.insert_resource(zombies::Scent::default());
    let collisions = world.resource_mut::<CollisionRules>();
    (collisions.restitution, collisions.ignored) = (0.0, vec![[0, hero::DASHING_LAYER]]);
    run::begin(world, seed, first_room);

    app.add_system(run::change_stage.in_phase(Phase::EARLY));
    app.add_system(crowd::index_crowd);
    app.add_system(hero::move_hero).add_system(shots::fire);
    app.add_system(zombies::follow_scent).add_system(zombies::chase).add_system(zombies::spit);
    app.add_system(shots::hit).add_system(hero::suffer).add_system(hero::heal);
    app.add_system(shots::explode).add_system(zombies::bury);
    app.add_system(spawning::spawn).add_system(challenge::judge);
    app.add_system(room::keep_out_of_walls.in_phase(Phase::LATE));
}

/// What everything that moves has.
fn motion(at: Vec2, velocity: Vec2) -> (Position2, PreviousPosition2, Velocity2) {
    (Position2(at), PreviousPosition2(at), Velocity2(velocity))
}
