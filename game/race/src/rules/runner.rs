//! A runner's way along the course. All of it is predicted, so a fall or a finish shows at once.

use linefill::net::{Body, Match, Pilot};
use linefill::prelude::*;
use linefill::sim::{Gait, PlayerInput};
use linefill_athlete::{Abilities, standing_on};

use super::course::{Course, Gate};

/// How far below both the last gate and the next a runner has fallen off.
const ABYSS: f32 = 14.0;
const LANE_WIDTH: f32 = 0.7;

#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Runner {
    pub seat: usize,
    /// The place in the course of the last gate that it has passed.
    pub gate: usize,
    pub falls: u32,
    /// The ticks that it took, once it has finished.
    pub time: Option<u32>,
}

pub fn gait() -> Gait {
    let mut gait = Gait::default();
    (gait.speed, gait.acceleration, gait.air_acceleration, gait.jump_speed) =
        (10.0, 70.0, 25.0, 10.0);
    (gait.coyote_time, gait.jump_buffer, gait.hook_reach, gait.hook_pull) = (0.12, 0.12, 15.0, 3.0);
    gait
}

/// Where a seat's runner stands in a gate. Lanes are given out from the middle.
pub fn lane(gate: &Gate, seat: usize) -> Vec3 {
    let (rank, side) =
        ((seat % Match::SEATS / 2) as f32 + 0.5, if seat.is_multiple_of(2) { 1.0 } else { -1.0 });
    gate.at + gate.turn * Vec3::X * (rank * side * LANE_WIDTH)
}

impl Pilot for Runner {
    fn steer(body: &mut Body<Self>, input: &PlayerInput, tick: u64, world: &World) {
        let (course, runner) = (world.resource::<Course>(), &mut body.pilot);
        let played = world.resource::<Match>().ticks_played(tick).filter(|&played| played >= 0);
        let next = course.gates.get(runner.gate.saturating_add(1));
        if played.is_some() && next.is_some_and(|next| next.holds(body.position)) {
            runner.gate += 1;
            runner.time =
                played.filter(|_| runner.gate + 1 == course.gates.len()).map(|it| it as u32);
        }
        if let Some(last) = course.gates.get(runner.gate) {
            let floor = next.map_or(last.at.y, |next| next.at.y.min(last.at.y)) - ABYSS;
            let is_hurt = body.character.is_crushed() || course.pricks(body.position, tick, world);
            if is_hurt || body.position.y < floor {
                runner.falls = runner.falls.wrapping_add(1);
                body.position = standing_on(lane(last, runner.seat));
                body.character = Character3::new(body.character.gait.clone());
            }
        }
        let pace = f32::from(played.is_some() && runner.time.is_none());
        linefill_athlete::steer(
            body,
            input,
            (tick, world),
            Abilities { pace, ..Abilities::default() },
        );
    }
}
