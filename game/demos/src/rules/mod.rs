//! What the demos simulate.

mod cannon;
pub mod crowd;
mod hero;
pub mod layouts;
pub mod lights;
pub mod pile;
pub mod playground;
pub mod pyramid;
pub mod quads;
pub mod room;
pub mod sandbox;
pub mod swarm;
mod walkers;

use std::f32::consts::{PI, TAU};

use linefill::maths;
use linefill::prelude::*;

/// The round place, about the origin, in which a demo happens.
#[derive(Resource, Clone, Copy)]
pub struct Arena {
    pub radius: f32,
}

impl Arena {
    /// An arena that has `area` for each of `count` things.
    fn holding(count: u32, area: f32) -> Self {
        Self { radius: (count as f32 * area / PI).sqrt().max(3.0) }
    }

    /// The place of one of `count` things that are spread evenly, as a sunflower's seeds are.
    fn place(self, index: u32, count: u32) -> Vec2 {
        const GOLDEN_TURN: u32 = 0x61c8_8647;
        let turns = index.wrapping_mul(GOLDEN_TURN) as f32 / u32::MAX as f32;
        maths::direction(turns * TAU) * self.radius * ((index as f32 + 0.5) / count as f32).sqrt()
    }
}

/// The colour `turns` of the way round the hue wheel from red. At a `depth` of 0 it is white.
fn hue(turns: f32, depth: f32) -> [u8; 4] {
    let channel = |peak: f32| 1.0 - depth * (0.5 - 0.5 * maths::direction((turns - peak) * TAU).x);
    [channel(0.0), channel(1.0 / 3.0), channel(2.0 / 3.0), 1.0].map(|value| (value * 255.0) as u8)
}
