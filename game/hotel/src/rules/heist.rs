//! The steps from the front door back to it. Each is a checkpoint.

use linefill::prelude::*;

use super::guest::Guest;
use super::robbers::{self, Crew, Robber};
use super::weapons::Weapon;
use super::{Cue, GLASS, SECOND, What, doors, is_within};

const REACH: f32 = 1.5;
/// A checkpoint heals up to this, so that none is hopeless.
const RESTED: f32 = 60.0;
/// Each second under this is worth points.
const PAR_SECONDS: u32 = 900;

#[derive(Resource, Clone, Debug, Default)]
pub struct Heist {
    /// That of the objective in hand.
    pub step: u32,
    pub kills: u32,
    /// How long it has gone on.
    pub ticks: u32,
    pub(super) random: Random,
}

/// A place to reach. The first gives the pistol, and the last wins.
#[derive(Component, Clone, Debug, Default)]
pub struct Objective {
    pub step: u32,
    /// What the player is told to do.
    pub text: String,
    /// A robber who must be dead first.
    pub guard: Option<Entity>,
}

pub fn is_new(guests: Query<&Guest>) -> bool {
    guests.iter().any(|guest| !guest.has_begun)
}

/// Adds to a level all that it need not say.
pub fn begin(world: &mut World) {
    const GUEST: &str = "guest";
    let crew = world.resource_mut::<Crew>();
    crew.absent.clear();
    let random = Random::new(crew.seed);
    world.insert_resource(Heist { random, ..Heist::default() });
    let rules = world.resource_mut::<PhysicsRules>();
    for layer in [GUEST, robbers::LAYER, doors::LAYER, GLASS] {
        if rules.layers.iter().all(|known| known != layer) {
            rules.layers.push(layer.into());
        }
    }
    rules.ignored.push([robbers::LAYER, doors::LAYER].map(String::from));
    for (guest, character) in world.query::<(&mut Guest, Option<&mut Character3>)>() {
        guest.has_begun = true;
        character.into_iter().for_each(|it| it.gait.layer = GUEST.into());
    }
    world.insert_all::<(With<doors::SwingDoor>, Without<Rotation>), _>(|_| Rotation::default());
}

pub fn advance(
    mut guests: Query<(&mut Guest, &Position3)>,
    (objectives, robbers): (Query<(Entity, &Objective, &Position3)>, Query<&Robber>),
    (mut heist, mut standing): (ResMut<Heist>, ResMut<Standing>),
    (mut cues, mut commands): (EventWriter<Cue>, Commands),
) {
    heist.ticks = heist.ticks.saturating_add(1);
    let Some((guest, Position3(from))) = guests.single_mut() else { return };
    let is_done = |(_, objective, Position3(at)): &(Entity, &Objective, Position3)| {
        let guard = objective.guard.and_then(|guard| robbers.get(guard));
        objective.step == heist.step
            && is_within(REACH, from, *at)
            && guard.is_none_or(Robber::is_dead)
    };
    let Some((entity, _, Position3(at))) = objectives.iter().find(is_done) else { return };
    if heist.step == 0 {
        guest.arms.give(Weapon::Pistol);
        guest.arms.add_spare(Weapon::Pistol, 24);
    }
    (heist.step, standing.score) = (heist.step + 1, standing.score + 250);
    commands.despawn(entity);
    if objectives.iter().any(|it| it.1.step == heist.step) {
        guest.health = guest.health.max(RESTED);
        cues.send(What::Checkpoint.at(at));
    } else {
        let saved = PAR_SECONDS.saturating_sub(heist.ticks / SECOND);
        standing.score += 10 * guest.health as u64 + 2 * u64::from(saved);
        standing.outcome = Outcome::Won;
    }
}
