//! Finds the thousand entities of a million that were written since the last look.
//!
//! Each round writes a different thousand. Only the search is timed.

use bevy_ecs::change_detection::{ContiguousRef, Ref, Tick};
use linefill::Random;
use linefill::ecs::{Changed, Component, QueryState};

use super::components::{Digest, Health};
use super::race::Race;
use super::worlds::{Bevy, Ours, Side};
use crate::contest::Contest;

const COUNT: usize = 1_000_000;
const WRITTEN: usize = 1000;

#[derive(Component)]
#[component(tracked)]
struct TrackedHealth(u32);

fn enter<S: Side>(
    race: &mut Race,
    way: &str,
    (mut world, ids): (S, Vec<S::Id>),
    write: impl Fn(&mut S, S::Id) + 'static,
    mut visit: impl FnMut(&mut S, &mut Vec<u32>) + 'static,
) {
    let (mut random, mut found) = (Random::new(3), Vec::new());
    // To a first look, everything is new.
    visit(&mut world, &mut found);
    race.enter(way, world, move |clock, world| {
        let mut written = std::collections::HashSet::new();
        while written.len() < WRITTEN {
            let index = random.below(COUNT);
            if written.insert(index) {
                write(world, ids[index]);
            }
        }
        found.clear();
        clock.time(|| visit(world, &mut found));
        assert_eq!(found.len(), WRITTEN, "{} found other entities", S::NAME);
        let mut digest = Digest::default();
        found.iter().for_each(|health| digest.add(health, &0u32));
        digest.0
    });
}

pub fn scattered(contest: &mut Contest) {
    let mut race = Race::default();
    let mut world = Ours::new();
    let ids = world.spawn_batch((0..COUNT as u32).map(|index| (TrackedHealth(index),))).collect();
    let write = |world: &mut Ours, id| world.get_mut::<TrackedHealth>(id).unwrap().0 += 1;
    let mut query = QueryState::<&TrackedHealth, Changed<TrackedHealth>>::new();
    enter(&mut race, "", (world, ids), write, move |world, found| {
        query.read(world).for_each(|health| found.push(health.0));
    });

    let scene = || {
        let mut world = Bevy::new();
        let ids = world.spawn_batch((0..COUNT as u32).map(Health)).collect();
        (world, ids)
    };
    let write = |world: &mut Bevy, id| world.get_mut::<Health>(id).unwrap().0 += 1;
    let (mut world, ids) = scene();
    let mut query = world.query_filtered::<&Health, bevy_ecs::query::Changed<Health>>();
    enter(&mut race, "Changed", (world, ids), write, move |world, found| {
        query.iter(world).for_each(|health| found.push(health.0));
        world.clear_trackers();
    });
    let (mut world, ids) = scene();
    let mut query = world.query::<Ref<Health>>();
    enter(&mut race, "contiguous ticks", (world, ids), write, move |world, found| {
        query.contiguous_iter(world).unwrap().for_each(|column| scan_ticks(column, found));
        world.clear_trackers();
    });
    race.run(contest, 101);
}

/// Tests Bevy's ticks a block at a time, in a loop that can be vectorised.
fn scan_ticks(column: ContiguousRef<Health>, found: &mut Vec<u32>) {
    const BLOCK: usize = 32;
    let (last, now) = (column.last_run_tick().get(), column.this_run_tick().get());
    let is_new = |tick: &Tick| now.wrapping_sub(tick.get()) < now.wrapping_sub(last);
    let (blocks, rest) = column.changed_ticks_slice().as_chunks::<BLOCK>();
    let mut gather = |block: usize, ticks: &[Tick]| {
        let rows = ticks.iter().zip(&column[block * BLOCK..]);
        found.extend(rows.filter(|(tick, _)| is_new(tick)).map(|(_, health)| health.0));
    };
    for (block, ticks) in blocks.iter().enumerate() {
        if ticks.iter().fold(false, |any, tick| any | is_new(tick)) {
            gather(block, ticks);
        }
    }
    gather(blocks.len(), rest);
}
