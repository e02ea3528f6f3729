//! A player: carrying, banking, dashing into others, and being hit.

use linefill::net::{Body, Match, Pilot, Player};
use linefill::prelude::*;
use linefill::sim::{Gait, PlayerInput};
use linefill_athlete::{Abilities, level, standing_on};

use super::{Deed, SECOND, What, loot};

/// Nothing more is picked up by one who carries this much.
pub const FULL_LOAD: u32 = 6;
pub const BASE_RADIUS: f32 = 2.4;
/// How near a dash or a sentry has to come. It allows for a client's seeing others a little late.
pub const HITTING: f32 = 1.4;
/// The share of speed that each crystal costs.
const BURDEN: f32 = 0.04;
const STUN: u32 = 2 * SECOND / 3;
const SHIELD: u32 = 3 * SECOND;
const KNOCK: [f32; 2] = [7.0, 6.0];
/// How far below its base a raider has fallen off.
const ABYSS: f32 = 18.0;

#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Raider {
    /// Where its base is.
    pub home: Vec3,
    pub carried: u32,
    pub banked: u32,
    /// The ticks for which it cannot be hit again. For the first of them it can do nothing.
    pub shield: u32,
}

pub fn gait() -> Gait {
    let mut gait = Gait::default();
    (gait.speed, gait.dash_speed, gait.dash_time, gait.dash_cooldown) = (7.5, 20.0, 0.22, 2.0);
    (gait.hook_reach, gait.hook_pull) = (18.0, 13.0);
    gait
}

impl Raider {
    pub fn at(home: Vec3) -> Self {
        Self { home, ..Self::default() }
    }

    pub fn is_stunned(&self) -> bool {
        self.shield > SHIELD - STUN
    }
}

impl Pilot for Raider {
    fn steer(body: &mut Body<Self>, input: &PlayerInput, tick: u64, world: &World) {
        let raider = &mut body.pilot;
        raider.shield = raider.shield.saturating_sub(1);
        if body.position.y < raider.home.y - ABYSS || body.character.is_crushed() {
            (body.position, raider.carried) = (standing_on(raider.home), 0);
            body.character = Character3::new(body.character.gait.clone());
        }
        let is_free =
            world.resource::<Match>().ticks_played(tick) >= Some(0) && !raider.is_stunned();
        let pace =
            if is_free { 1.0 - BURDEN * raider.carried.min(2 * FULL_LOAD) as f32 } else { 0.0 };
        linefill_athlete::steer(
            body,
            input,
            (tick, world),
            Abilities { pace, dashes: true, hooks_walls: true },
        );
    }
}

pub fn bank(mut raiders: Query<(Entity, &mut Raider, &Position3)>, mut deeds: EventWriter<Deed>) {
    for (entity, raider, Position3(at)) in &mut raiders {
        if raider.carried > 0
            && level(at - raider.home).length() < BASE_RADIUS
            && (at.y - raider.home.y).abs() < 2.5
        {
            raider.banked += raider.carried;
            deeds.send(Deed {
                what: What::Banked(std::mem::take(&mut raider.carried)),
                raider: entity,
            });
        }
    }
}

/// Two who dash into each other are both hit.
pub fn strike(world: &mut World) {
    let all = world.query_filtered::<(Entity, &Player, &Position3, &Character3), With<Raider>>();
    let mut hits = Vec::new();
    for (dasher, &Player(seat), Position3(from), _) in all.iter().filter(|it| it.3.is_dashing()) {
        let near = all
            .iter()
            .filter(|(other, _, at, _)| *other != dasher && at.0.distance(from) < HITTING);
        hits.extend(near.map(|(victim, ..)| (victim, from, seat)));
    }
    hits.into_iter().for_each(|(victim, from, seat)| _ = hit(world, victim, from, Some(seat)));
}

/// Knocks a raider away from a point and spills its crystals, unless it is shielded.
pub fn hit(world: &mut World, victim: Entity, from: Vec3, by: Option<usize>) -> Option<()> {
    let at = world.get::<Position3>(victim)?.0;
    let raider = world.get_mut::<Raider>(victim).filter(|raider| raider.shield == 0)?;
    raider.shield = SHIELD;
    let dropped = std::mem::take(&mut raider.carried);
    world.get_mut::<Character3>(victim)?.velocity =
        level(at - from).normalize_or(Vec3::X) * KNOCK[0] + Vec3::Y * KNOCK[1];
    loot::spill(world, at, dropped);
    world.send_event(Deed { what: What::Hit { by, dropped }, raider: victim });
    Some(())
}
