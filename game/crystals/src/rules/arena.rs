//! What a level says of its arena, and how a round in it begins and ends.

use linefill::maths;
use linefill::net::Match;
use linefill::prelude::*;
use linefill_athlete::Cheering;

use super::loot::Vein;
use super::raider::{Raider, gait};
use super::{SECOND, loot, sentry};

/// A spot on the ground where a player starts and banks. Seats take them in order of number, and share
/// them if there are too few.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Base {
    pub number: u32,
}

/// A spot on the ground where a sentry starts.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Lair;

#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Arena {
    /// How long a round lasts.
    pub seconds: f32,
}

impl Default for Arena {
    fn default() -> Self {
        Self { seconds: 120.0 }
    }
}

impl Arena {
    pub fn seconds_left(&self, it: &Match, tick: u64) -> f32 {
        (self.seconds - it.ticks_played(tick).unwrap_or(0).max(0) as f32 / SECOND as f32).max(0.0)
    }
}

fn spots<T: Component>(world: &mut World) -> Vec<(Entity, Vec3)> {
    world
        .query_filtered::<(Entity, &Position3), With<T>>()
        .iter()
        .map(|(it, at)| (it, at.0))
        .collect()
}

/// Everyone starts at their base, facing the middle of them all.
pub fn fill(world: &mut World) {
    let mut bases = spots::<Base>(world);
    bases.sort_by_key(|&(entity, _)| (world.get::<Base>(entity).map(|base| base.number), entity));
    let middle = bases.iter().map(|(_, at)| *at).sum::<Vec3>() / bases.len().max(1) as f32;
    for seat in Vec::from_iter(world.resource::<Match>().players()) {
        let home = bases.get(seat % bases.len().max(1)).map_or(Vec3::ZERO, |(_, at)| *at);
        let turn = Quat::from_rotation_y(maths::atan2(middle.x - home.x, middle.z - home.z));
        linefill_athlete::spawn(world, seat, (home, turn), gait(), Raider::at(home));
    }
    spots::<Lair>(world).into_iter().for_each(|(_, at)| sentry::spawn(world, at));
    loot::grow(world);
}

pub fn call_time(
    raiders: Query<(Entity, &linefill::net::Player, &Raider)>,
    (arena, time, mut it, mut commands): (Res<Arena>, Res<Time>, ResMut<Match>, Commands),
) {
    if arena.seconds_left(&it, time.tick) > 0.0 {
        return;
    }
    let most = raiders.iter().map(|(.., raider)| raider.banked).max().filter(|&most| most > 0);
    for (entity, ..) in raiders.iter().filter(|(.., raider)| Some(raider.banked) == most) {
        commands.insert(entity, Cheering);
    }
    let scores = raiders
        .iter()
        .map(|(_, player, it)| (player.0, it.banked.into(), format!("{} banked", it.banked)));
    it.finish(time.tick, scores);
}

pub fn faults(world: &mut World) -> Vec<String> {
    let seconds = world.get_resource::<Arena>().copied().unwrap_or_default().seconds;
    let all = [
        (spots::<Base>(world).is_empty(), "has no Base with a Position3"),
        (spots::<Vein>(world).is_empty(), "has no Vein with a Position3, for crystals to grow on"),
        (!(1.0..=3600.0).contains(&seconds), "needs an Arena of 1 to 3,600 seconds"),
    ];
    all.into_iter().filter(|(is_so, _)| *is_so).map(|(_, fault)| fault.into()).collect()
}
