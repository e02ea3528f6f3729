//! Reads the positions of a million entities by id, in a random order.

use flecs_ecs::prelude::*;
use flecs_ecs::sys;
use linefill::ecs::QueryState;

use super::components::{Position, shuffled};
use super::race::Race;
use super::worlds::{Bevy, Flecs, Hecs, Ours, Side, Sky};
use crate::contest::Contest;

const COUNT: usize = 1_000_000;

/// Depends on the order, and is cheap enough not to hide the look-up.
#[inline(always)]
fn mix(digest: u64, position: &Position) -> u64 {
    digest.rotate_left(1).wrapping_add(position.0.x.to_bits().into())
}

fn enter<S: Side>(
    race: &mut Race,
    way: &str,
    mut read: impl FnMut(&mut S, &[S::Id]) -> u64 + 'static,
) {
    let (world, ids) = S::with_movers(COUNT);
    let ids = shuffled(ids, COUNT);
    race.enter(way, world, move |clock, world| clock.time(|| read(world, &ids)));
}

fn peers_one_by_one(race: &mut Race) {
    enter(race, "view", |world: &mut Hecs, ids| {
        let view = world.view_mut::<&Position>();
        ids.iter().filter_map(|&id| view.get(id)).fold(0, mix)
    });
    let mut state = None;
    enter(race, "Query::get", move |world: &mut Bevy, ids| {
        let query = state.get_or_insert_with(|| world.query::<&Position>()).query(world);
        ids.iter().filter_map(|&id| query.get(id).ok()).fold(0, mix)
    });
    enter(race, "accessor", |world: &mut Sky, ids| {
        let positions = world.accessor();
        ids.iter().filter_map(|&id| positions.get(id)).fold(0, mix)
    });
    // Faster than `ecs_get_id`, which finds the column again for each entity.
    enter(race, "record and column", |world: &mut Flecs, ids| {
        let (raw, component) = (world.ptr_mut(), Position::entity_id(&*world));
        let (mut table, mut column) = (std::ptr::null_mut(), std::ptr::null::<Position>());
        // SAFETY: every id is alive and has a position, so its record names a table with that
        // column and a row within it. Nothing changes the world meanwhile.
        let found = ids.iter().map(|&id| unsafe {
            let record = &*sys::ecs_record_find(raw, *id);
            if record.table != table {
                table = record.table;
                column = sys::ecs_table_get_id(raw, table, component, 0).cast();
            }
            &*column.add((record.row & sys::ECS_ROW_MASK) as usize)
        });
        found.fold(0, mix)
    });
}

pub fn random(contest: &mut Contest) {
    let mut race = Race::default();
    let mut state = QueryState::<&Position>::new();
    enter(&mut race, "", move |world: &mut Ours, ids| {
        let query = state.read(world);
        ids.iter().filter_map(|&id| query.get(id)).fold(0, mix)
    });
    peers_one_by_one(&mut race);
    race.run(contest, 11);
}

pub fn batch(contest: &mut Contest) {
    let mut race = Race::default();
    let mut state = QueryState::<&Position>::new();
    enter(&mut race, "", move |world: &mut Ours, ids| {
        let mut digest = 0;
        state.read(world).for_each_of(ids, |position| digest = mix(digest, position));
        digest
    });
    peers_one_by_one(&mut race);
    let mut state = None;
    enter(&mut race, "iter_many", move |world: &mut Bevy, ids| {
        let state = state.get_or_insert_with(|| world.query::<&Position>());
        state.iter_many(world, ids).matched().fold(0, mix)
    });
    // The list counts as new each time, as it does for every side, so making the plan is timed.
    enter(&mut race, "prepare_access", |world: &mut Sky, ids| {
        world.prepare_access(ids).unwrap().iter().fold(0, mix)
    });
    race.run(contest, 11);
}
