//! The fixed tick: components and systems that bind the kernels to a world.
//!
//! A tick is a pure function of the world. It gives the same bits on any number of threads and any
//! SIMD tier.
//!
//! ```
//! use glam::Vec2;
//! use linefill_sim::{Position2, Simulation, Velocity2};
//!
//! let mut simulation = Simulation::new();
//! let ball = simulation.world.spawn((Position2(Vec2::ZERO), Velocity2(Vec2::X * 6.0)));
//! simulation.tick();
//! assert!(simulation.world.get::<Position2>(ball).unwrap().0.abs_diff_eq(Vec2::X * 0.1, 1e-6));
//! ```
#![forbid(unsafe_code)]

mod animation;
mod collision;
mod motion;
mod time;

use linefill_ecs::{IntoSystem, Phase, Schedule, World};

pub use animation::Animator;
pub use collision::{CollisionRules, Contacts, DiscBody, DiscBodyLanes};
pub use motion::{
    Angle, AngleLanes, Position2, Position2Lanes, PreviousPosition2, PreviousPosition2Lanes,
    Velocity2, Velocity2Lanes,
};
pub use time::Time;

/// A world, and the systems that move it on by one tick.
#[non_exhaustive]
pub struct Simulation {
    /// All of the state.
    pub world: World,
    /// The engine's systems. A game adds its rules.
    pub schedule: Schedule,
}

impl Simulation {
    /// An empty world at tick 0, with motion, collisions and animation.
    pub fn new() -> Self {
        let mut world = World::new();
        world.insert_resource(Time::default());
        world.insert_resource(CollisionRules::default());
        world.insert_resource(Contacts::default());
        let mut schedule = Schedule::new();
        schedule.add(motion::remember.in_phase(Phase::EARLY));
        schedule.add(motion::integrate.in_phase(Phase::PHYSICS));
        schedule.add(collision::gather.in_phase(Phase::PHYSICS));
        schedule.add(collision::sweep.in_phase(Phase::PHYSICS));
        schedule.add(collision::bounce.in_phase(Phase::PHYSICS));
        schedule.add(animation::animate.in_phase(Phase::LATE));
        Self { world, schedule }
    }

    /// Runs every system once, on the current rayon pool.
    pub fn tick(&mut self) {
        self.schedule.run(&mut self.world);
        self.world.resource_mut::<Time>().tick += 1;
    }
}

impl Default for Simulation {
    fn default() -> Self {
        Self::new()
    }
}
