//! A run from room to room: arrive, fight, clear, pick a boost.

use linefill::prelude::*;

use super::boosts::Boost;
use super::challenge::{Challenge, Task};
use super::hero::Hero;
use super::room::Room;
use super::{SECOND, What, action, motion, spawning};

pub const ROOMS: u32 = 8;
const ARRIVING: u32 = 2 * SECOND;
const CLEARING: u32 = 2 * SECOND;

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Time to read the challenge.
    Arriving,
    Fighting,
    /// A wave from the hero fells all that is left.
    Cleared,
    Picking,
    Over,
}

#[derive(Resource, Clone)]
pub struct Run {
    /// From 0.
    pub room: u32,
    pub stage: Stage,
    /// The ticks since the stage began.
    pub age: u32,
    pub kills: u32,
    pub offer: [Boost; 3],
    pub tasks: Vec<Task>,
    pub(super) random: Random,
}

impl Run {
    pub fn is_last_room(&self) -> bool {
        self.room == ROOMS - 1
    }

    pub(super) fn enter(&mut self, stage: Stage) {
        (self.stage, self.age) = (stage, 0);
    }
}

pub fn begin(world: &mut World, seed: u64, room: u32) {
    let (mut random, mut hero) = (Random::new(seed), Hero::default());
    // Each half of a run has every task once.
    let mut tasks = Task::ALL.repeat(2);
    tasks.chunks_mut(Task::ALL.len()).for_each(|half| random.shuffle(half));
    (0..room).for_each(|_| hero.take(Boost::offer(&mut random)[0]));
    let offer = Boost::offer(&mut random);
    let stage = Stage::Arriving;
    world.insert_resource(Run { room, stage, age: 0, kills: 0, offer, tasks, random });
    enter_room(world, hero);
}

fn enter_room(world: &mut World, mut hero: Hero) {
    world.despawn_all::<With<Position2>>();
    let mut run = world.resource::<Run>().clone();
    let room = Room::new(run.room, &mut run.random);
    let challenge = Challenge::new(&mut run, &room);
    hero.has_overdrive = run.is_last_room();
    world.spawn((hero, Hero::body(), motion(room.middle(), Vec2::ZERO)));
    spawning::populate(world, &mut run, &room, &challenge);
    run.enter(Stage::Arriving);
    world.insert_resource(run);
    world.insert_resource(room);
    world.insert_resource(challenge);
}

pub fn change_stage(world: &mut World) {
    let pick = world.resource::<Inputs>().player(0).value(action::PICK);
    let run = world.resource_mut::<Run>();
    run.age = run.age.saturating_add(1);
    match run.stage {
        Stage::Arriving if run.age >= ARRIVING => run.enter(Stage::Fighting),
        Stage::Cleared if run.age >= CLEARING && run.is_last_room() => {
            run.enter(Stage::Over);
            world.resource_mut::<Standing>().outcome = Outcome::Won;
        }
        Stage::Cleared if run.age >= CLEARING => {
            run.offer = Boost::offer(&mut run.random);
            run.enter(Stage::Picking);
        }
        Stage::Picking if [1.0, 2.0, 3.0].contains(&pick) => {
            let boost = run.offer[pick as usize - 1];
            run.room += 1;
            let mut hero = world.query::<&Hero>().single().cloned().unwrap_or_default();
            hero.take(boost);
            hero.rest();
            enter_room(world, hero);
            world.send_event(What::Boosted.at(world.resource::<Room>().middle(), Vec2::Y));
        }
        _ => {}
    }
}
