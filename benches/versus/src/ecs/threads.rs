//! Schedules with two threads on offer: what they cost for tiny systems, and gain for a heavy one.

use bevy_ecs::change_detection::DetectChangesMut;
use bevy_ecs::schedule::{MultiThreadedExecutor, SingleThreadedExecutor, SystemExecutor};
use bevy_tasks::{ComputeTaskPool, TaskPoolBuilder};
use linefill::ecs::{Query, Schedule};

use super::components::{Position, Velocity, for_extras};
use super::lanes::steer;
use super::race::Race;
use super::worlds::{Bevy, Ours, Side};
use crate::contest::{Contest, OURS, pool};

/// Ten systems write each of ten components, so ten can run at once.
const SYSTEMS_PER_COMPONENT: u32 = 10;

fn tiny_scene<S: Side>() -> S {
    let (mut world, ids) = S::with_movers(8);
    for id in ids {
        for_extras!(Extra => { world.attach(id, <Extra as bytemuck::Zeroable>::zeroed()) });
    }
    world
}

fn enter_tiny<S: Side>(race: &mut Race, way: &str, mut run: impl FnMut(&mut S) + 'static) {
    race.enter(way, tiny_scene(), move |clock, world| {
        clock.time(|| run(world));
        let mut digest = 0u64;
        for_extras!(Extra => { digest = digest.wrapping_add(world.digest::<Extra>()) });
        digest
    });
}

fn enter_bevy(race: &mut Race, way: &str, executor: impl SystemExecutor + 'static) {
    let mut schedule = bevy_ecs::schedule::Schedule::default();
    schedule.set_executor(executor);
    for amount in 1..=SYSTEMS_PER_COMPONENT {
        for_extras!(Extra => {
            schedule.add_systems(move |mut query: bevy_ecs::system::Query<&mut Extra>| {
                query.iter_mut().for_each(|mut extra| extra.bypass_change_detection().0 += amount);
            });
        });
    }
    enter_tiny(race, way, move |world: &mut Bevy| schedule.run(world));
}

pub fn schedule(contest: &mut Contest) {
    ComputeTaskPool::get_or_init(|| TaskPoolBuilder::new().num_threads(2).build());
    pool(2).install(|| {
        let mut race = Race::default();
        let mut schedule = Schedule::new();
        for amount in 1..=SYSTEMS_PER_COMPONENT {
            for_extras!(Extra => {
                schedule.add(move |mut query: Query<&mut Extra>| {
                    query.for_each(|extra| extra.0 += amount);
                });
            });
        }
        enter_tiny(&mut race, "", move |world: &mut Ours| schedule.run(world));
        enter_bevy(&mut race, "single-threaded", SingleThreadedExecutor::new());
        enter_bevy(&mut race, "multi-threaded", MultiThreadedExecutor::new());
        race.run_warm(contest, 1001);
    });
}

fn steer_hard(mut movers: Query<(&mut Velocity, &Position)>) {
    movers.par_for_each(|(velocity, position)| (0..8).for_each(|_| steer(velocity, position)));
}

pub fn heavy(contest: &mut Contest) {
    let mut race = Race::default();
    for (side, threads) in [(OURS, 2), ("one_thread", 1)] {
        let (pool, mut schedule) = (pool(threads), Schedule::new());
        schedule.add(steer_hard);
        race.enter_as(side, "par_for_each", Ours::with_movers(1_000_000).0, move |clock, world| {
            pool.install(|| clock.time(|| schedule.run(world)));
            world.digest::<Velocity>()
        });
    }
    race.run(contest, 21);
}
