//! Despawns entities of four components in a random order.

use super::components::{Health, shuffled};
use super::race::Race;
use super::worlds::{Bevy, Flecs, Hecs, Ours, Side, Sky};
use crate::contest::Contest;

const COUNT: usize = 100_000;
/// A few are spared, so that there is something to compare and no side can simply clear its world.
const SURVIVORS: usize = 100;

fn enter<S: Side>(race: &mut Race, way: &str, mut despawn: impl FnMut(&mut S, &[S::Id]) + 'static) {
    race.enter_as(S::NAME, way, (), move |clock, ()| {
        let (mut world, ids) = S::with_bodies(COUNT + SURVIVORS);
        let doomed = shuffled(ids, COUNT);
        clock.time(|| despawn(&mut world, &doomed));
        world.digest::<Health>()
    });
}

fn one_by_one<S: Side>(world: &mut S, ids: &[S::Id]) {
    ids.iter().for_each(|&id| world.destroy(id));
}

fn peers_one_by_one(race: &mut Race) {
    enter::<Hecs>(race, "one by one", one_by_one);
    enter::<Bevy>(race, "one by one", one_by_one);
    enter::<Sky>(race, "one by one", one_by_one);
    enter::<Flecs>(race, "one by one", one_by_one);
}

pub fn each(contest: &mut Contest) {
    let mut race = Race::default();
    enter::<Ours>(&mut race, "", one_by_one);
    peers_one_by_one(&mut race);
    race.run(contest, 15);
}

pub fn batch(contest: &mut Contest) {
    let mut race = Race::default();
    enter(&mut race, "", |world: &mut Ours, ids| _ = world.despawn_batch(ids));
    peers_one_by_one(&mut race);
    let mut commands = sky_ecs::CommandBuffer::new();
    enter(&mut race, "command buffer", move |world: &mut Sky, ids| {
        ids.iter().for_each(|&id| commands.despawn(id));
        commands.apply(world);
    });
    race.run(contest, 15);
}
