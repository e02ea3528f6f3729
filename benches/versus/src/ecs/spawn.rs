//! Fills a new world with entities of four components.

use flecs_ecs::prelude::*;
use flecs_ecs::sys;

use super::components::{Body, Health, Position, Spin, Velocity, bodies};
use super::race::Race;
use super::worlds::{Bevy, Flecs, Hecs, Ours, Side, Sky};
use crate::contest::Contest;

const COUNT: usize = 10_000;

fn enter<'a, S: Side>(race: &mut Race<'a>, way: &str, mut fill: impl FnMut(&mut S) + 'a) {
    race.enter_as(S::NAME, way, (), move |clock, ()| {
        let mut world = S::default();
        clock.time(|| fill(&mut world));
        world.digest::<Velocity>() ^ world.digest::<Spin>() ^ world.digest::<Health>()
    });
}

pub fn batch(contest: &mut Contest) {
    let bodies: Vec<_> = bodies(COUNT).collect();
    let source = || bodies.iter().copied();
    let mut race = Race::default();
    enter(&mut race, "", |world: &mut Ours| drop(world.spawn_batch(source())));
    enter(&mut race, "spawn_batch", |world: &mut Hecs| drop(world.spawn_batch(source())));
    enter(&mut race, "column batch", |world: &mut Hecs| hecs_columns(world, source()));
    enter(&mut race, "spawn_batch", |world: &mut Bevy| drop(world.spawn_batch(source())));
    enter(&mut race, "spawn_batch", |world: &mut Sky| world.spawn_batch(source()));

    // These take columns, so they pay to split the iterator, into buffers that they keep.
    type Columns = (Vec<Position>, Vec<Velocity>, Vec<Spin>, Vec<Health>);
    let mut columns = Columns::default();
    enter(&mut race, "spawn_columns", move |world: &mut Sky| {
        columns.extend(source());
        world.spawn_columns(&mut columns).unwrap();
    });
    let mut columns: Columns = source().collect();
    enter(&mut race, "entity_bulk", move |world: &mut Flecs| {
        let (positions, velocities, spins, healths) = &mut columns;
        let rows = positions.iter_mut().zip(&mut *velocities).zip(&mut *spins).zip(&mut *healths);
        for ((((position, velocity), spin), health), body) in rows.zip(source()) {
            (*position, *velocity, *spin, *health) = body;
        }
        let mut bulk = world.entity_bulk(COUNT as u32);
        bulk.set(positions).set(velocities).set(spins).set(healths).build();
    });
    race.run_warm(contest, 101);
}

fn hecs_columns(world: &mut Hecs, bodies: impl ExactSizeIterator<Item = Body>) {
    let mut layout = hecs::ColumnBatchType::new();
    layout.add_bundle::<Body>();
    let batch = layout.into_batch(bodies.len() as u32);
    {
        let (mut positions, mut velocities) = (batch.writer().unwrap(), batch.writer().unwrap());
        let (mut spins, mut healths) = (batch.writer().unwrap(), batch.writer().unwrap());
        for (position, velocity, spin, health) in bodies {
            let _ = (positions.push(position), velocities.push(velocity));
            let _ = (spins.push(spin), healths.push(health));
        }
    }
    world.spawn_column_batch(batch.build().unwrap());
}

fn one_by_one<S: Side>(world: &mut S, bodies: &[Body]) {
    for &body in bodies {
        world.spawn_body(body);
    }
}

pub fn each(contest: &mut Contest) {
    let bodies: Vec<_> = bodies(COUNT).collect();
    let mut race = Race::default();
    enter(&mut race, "", |world: &mut Ours| one_by_one(world, &bodies));
    enter(&mut race, "spawn", |world: &mut Hecs| one_by_one(world, &bodies));
    enter(&mut race, "spawn", |world: &mut Bevy| one_by_one(world, &bodies));
    enter(&mut race, "spawn", |world: &mut Sky| one_by_one(world, &bodies));
    enter(&mut race, "set", |world: &mut Flecs| one_by_one(world, &bodies));
    enter(&mut race, "new in table", |world: &mut Flecs| flecs_in_table(world, &bodies));
    race.run_warm(contest, 51);
}

/// Starts each entity in its final table, where a chain of `set` would move it four times.
fn flecs_in_table(world: &Flecs, bodies: &[Body]) {
    let ids = [
        Position::entity_id(world),
        Velocity::entity_id(world),
        Spin::entity_id(world),
        Health::entity_id(world),
    ];
    let table = ids.into_iter().fold(std::ptr::null_mut(), |table, id| {
        // SAFETY: the id and the table are this world's, and null stands for the empty table.
        unsafe { sys::ecs_table_add_id(world.ptr_mut(), table, id) }
    });
    for &(position, velocity, spin, health) in bodies {
        // SAFETY: the table is this world's, and the new row is filled before anything reads it.
        let id = unsafe { sys::ecs_new_w_table(world.ptr_mut(), table) };
        world.entity_from_id(id).set(position).set(velocity).set(spin).set(health);
    }
}
