//! What a room asks of the hero.

use linefill::prelude::*;

use super::crowd::Crowd;
use super::hero::Hero;
use super::room::Room;
use super::run::{Run, Stage};
use super::{Cue, SECOND, What};

pub const ZONE_RADIUS: f32 = 64.0;

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Survive,
    Quota,
    Zone,
    Nests,
}

impl Task {
    pub const ALL: [Self; 4] = [Self::Survive, Self::Quota, Self::Zone, Self::Nests];
}

#[derive(Resource, Clone, Copy)]
pub struct Challenge {
    pub task: Task,
    /// Ticks, kills, ticks in the zone, or nests.
    pub goal: u32,
    pub done: u32,
    pub zone: Vec2,
    kills_before: u32,
}

impl Challenge {
    pub fn new(run: &mut Run, room: &Room) -> Self {
        let (task, number, is_last) = (run.tasks[run.room as usize], run.room, run.is_last_room());
        let goal = match task {
            Task::Survive => SECOND * if is_last { 50 } else { 25 + 2 * number },
            Task::Quota if is_last => 10_000,
            Task::Quota => 60 + 35 * number,
            Task::Zone => SECOND * if is_last { 30 } else { 15 + number },
            Task::Nests => 3 + number / 3,
        };
        let is_a_walk_away =
            |spot: Vec2| (0.2..0.35).contains(&(spot.distance(room.middle()) / room.extent().x));
        let zone =
            room.spot(&mut run.random, ZONE_RADIUS / 2.0, is_a_walk_away).unwrap_or(room.middle());
        Self { task, goal, done: 0, zone, kills_before: run.kills }
    }

    pub fn is_in_zone(&self, point: Vec2) -> bool {
        point.distance(self.zone) < ZONE_RADIUS
    }
}

pub fn judge(
    hero: Query<(&Hero, &Position2)>,
    crowd: Res<Crowd>,
    (mut challenge, mut run, mut standing): (ResMut<Challenge>, ResMut<Run>, ResMut<Standing>),
    mut cues: EventWriter<Cue>,
) {
    let Some((hero, Position2(at))) = hero.single().filter(|_| run.stage == Stage::Fighting) else {
        return;
    };
    match challenge.task {
        Task::Survive => challenge.done += 1,
        Task::Quota => challenge.done = run.kills - challenge.kills_before,
        Task::Zone if challenge.is_in_zone(at) => {
            challenge.done += 1;
            if challenge.done.is_multiple_of(SECOND) {
                cues.send(What::HeldZone.at(challenge.zone, Vec2::Y));
            }
        }
        Task::Zone => {}
        Task::Nests => {
            let left = crowd.nests().count();
            challenge.done = challenge.goal.saturating_sub(left as u32);
        }
    }
    if challenge.done >= challenge.goal {
        standing.score += u64::from(run.room + 1) * (500 + 5 * hero.health as u64);
        run.enter(Stage::Cleared);
        cues.send(What::Cleared.at(at, Vec2::Y));
    }
}
