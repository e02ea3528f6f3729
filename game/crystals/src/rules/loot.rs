//! Crystals: how they grow, spill and are picked up.

use linefill::net::Replicated;
use linefill::prelude::*;
use linefill_athlete::HALF_HEIGHT;

use super::raider::{FULL_LOAD, Raider};
use super::{Deed, Dice, SECOND, What};

const REACH: f32 = 1.5;
/// How far over the ground a crystal floats.
const HOVER: f32 = 0.9;
/// How long a spilt one flies, during which nobody can take it, and how long it then lies.
const FLIGHT: u32 = SECOND / 2;
const LYING: u32 = 20 * SECOND;

/// A spot on the ground over which a crystal grows, and grows again after it has been taken.
#[derive(Component, Clone, Copy, Debug)]
pub struct Vein {
    pub worth: u32,
    /// How long it takes to grow again.
    pub seconds: f32,
    crystal: Option<Entity>,
    /// The ticks until the next.
    wait: u32,
}

impl Default for Vein {
    fn default() -> Self {
        Self { worth: 1, seconds: 9.0, crystal: None, wait: 0 }
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Crystal {
    pub worth: u32,
}

#[derive(Component, Clone, Copy)]
pub struct Spilt {
    ends: [Vec3; 2],
    ticks: u32,
}

pub fn grow(world: &mut World) {
    let veins = world.query::<(Entity, &Vein, &Position3)>();
    for (entity, mut vein, at) in
        Vec::from_iter(veins.iter().map(|(entity, &vein, at)| (entity, vein, at.0)))
    {
        if vein.crystal.is_some_and(|crystal| world.contains(crystal)) {
            continue;
        } else if vein.wait == 0 {
            let crystal = (
                Replicated,
                Crystal { worth: vein.worth.min(FULL_LOAD) },
                placed(at + Vec3::Y * HOVER),
            );
            (vein.crystal, vein.wait) =
                (Some(world.spawn(crystal)), (vein.seconds * SECOND as f32) as u32);
        } else {
            vein.wait -= 1;
        }
        world.insert(entity, vein);
    }
}

fn placed(at: Vec3) -> (Position3, PreviousPosition3) {
    (Position3(at), PreviousPosition3(at))
}

/// Throws crystals from a raider's position to the ground round it.
pub fn spill(world: &mut World, from: Vec3, count: u32) {
    for _ in 0..count {
        let random = &mut world.resource_mut::<Dice>().0;
        let (out, feet) =
            (random.direction() * random.range(1.8..3.6), from - Vec3::Y * HALF_HEIGHT);
        let ground = world.resource::<Navigation>().nearest(feet + Vec3::new(out.x, 0.0, out.y));
        let spilt = Spilt { ends: [from, ground.unwrap_or(feet) + Vec3::Y * HOVER], ticks: 0 };
        world.spawn((Replicated, Crystal { worth: 1 }, placed(from), spilt));
    }
}

pub fn fly(mut all: Query<(Entity, &mut Spilt, &mut Position3)>, mut commands: Commands) {
    for (entity, spilt, mut at) in &mut all {
        spilt.ticks += 1;
        let share = (spilt.ticks as f32 / FLIGHT as f32).min(1.0);
        at.0 = spilt.ends[0].lerp(spilt.ends[1], share) + Vec3::Y * 6.0 * share * (1.0 - share);
        if spilt.ticks > FLIGHT + LYING {
            commands.despawn(entity);
        }
    }
}

/// Each goes to the nearest who can take it.
pub fn take(
    crystals: Query<(Entity, &Crystal, &Position3, Option<&Spilt>)>,
    mut raiders: Query<(Entity, &mut Raider, &Position3)>,
    (mut deeds, mut commands): (EventWriter<Deed>, Commands),
) {
    for (entity, crystal, Position3(at), _) in
        crystals.iter().filter(|it| it.3.is_none_or(|it| it.ticks >= FLIGHT))
    {
        let able = (&mut raiders).into_iter().filter(|(_, it, place)| {
            it.carried < FULL_LOAD && !it.is_stunned() && place.0.distance(at) < REACH
        });
        if let Some((raider, it, _)) =
            able.min_by(|a, b| a.2.0.distance(at).total_cmp(&b.2.0.distance(at)))
        {
            it.carried += crystal.worth;
            deeds.send(Deed { what: What::Took, raider });
            commands.despawn(entity);
        }
    }
}
