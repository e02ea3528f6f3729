//! The enemies: a state machine says what each does, and the navmesh's A* how it gets there.

use linefill::maths;
use linefill::net::{Player, Replicated, To};
use linefill::prelude::*;
use linefill::sim::{Gait, Machine, Rule};
use linefill_athlete::{LAYER, level, standing_on};

use super::raider::{self, HITTING, Raider};
use super::{Dice, SECOND, Spotted};

/// Metres a second. A chase catches one who is laden, and not one who is not.
const WANDERING: f32 = 2.6;
const CHASING: f32 = 6.6;
const SIGHT: f32 = 12.0;
/// How far it wanders in one leg.
const ROAMING: std::ops::Range<f32> = 6.0..16.0;
/// How long it goes on to where it last saw someone.
const MEMORY: u32 = 3 * SECOND / 2;

/// What a sentry is doing, which clients are sent.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    Wander,
    Chase,
    /// After a hit, or a long chase.
    Rest,
}

/// Marks a raider that a sentry is chasing. Only that player is told.
#[derive(Component, Clone, Copy)]
pub struct Hunted;

#[derive(Component, Clone)]
pub struct Sentry {
    mind: Machine<Mood>,
    pub quarry: Option<Entity>,
    /// The ticks since it saw anyone.
    blind: u32,
}

struct Facts {
    blind: u32,
    has_hit: bool,
}

const RULES: [Rule<Mood, Facts>; 4] = [
    Rule::new(Mood::Wander, Mood::Chase, |facts, _| facts.blind == 0),
    Rule::new(Mood::Chase, Mood::Rest, |facts, seconds| facts.has_hit || seconds > 7.0),
    Rule::new(Mood::Chase, Mood::Wander, |facts, _| facts.blind > MEMORY),
    Rule::new(Mood::Rest, Mood::Wander, |_, seconds| seconds > 3.0),
];

pub fn spawn(world: &mut World, feet: Vec3) {
    let (mut gait, mut sight) = (Gait::default(), Sight::default());
    (gait.speed, gait.layer) = (CHASING, LAYER.into());
    (sight.range, sight.angle, sight.near, sight.ignored) = (SIGHT, 2.2, 2.5, vec![LAYER.into()]);
    let sentry = Sentry { mind: Machine::new(Mood::Wander), quarry: None, blind: MEMORY };
    let body = (Position3(standing_on(feet)), Rotation::default(), Character3::new(gait));
    world.spawn((Replicated, Mood::Wander, sentry, sight, NavAgent::new(WANDERING, 0.2), body));
}

pub fn think(world: &mut World) {
    let raiders = world.query::<(Entity, &Raider, &Position3)>();
    let raiders =
        Vec::from_iter(raiders.iter().map(|(entity, it, at)| (entity, it.shield == 0, at.0)));
    let sentries = world.query::<(Entity, &Sentry, &Position3)>();
    let mut hunted = Vec::new();
    for (entity, mut sentry, at) in
        Vec::from_iter(sentries.iter().map(|(entity, it, at)| (entity, it.clone(), at.0)))
    {
        let seen = raiders
            .iter()
            .filter(|&&(raider, is_exposed, _)| is_exposed && Sight::sees(world, entity, raider));
        let seen = seen
            .min_by(|a, b| a.2.distance(at).total_cmp(&b.2.distance(at)))
            .map(|it| (it.0, it.2));
        sentry.blind = if seen.is_some() { 0 } else { sentry.blind.saturating_add(1) };
        let caught = seen.filter(|(_, place)| {
            sentry.mind.state() == Mood::Chase && place.distance(at) < HITTING
        });
        let has_hit = caught.and_then(|(raider, _)| raider::hit(world, raider, at, None)).is_some();
        let has_changed =
            sentry.mind.step(&RULES, &Facts { blind: sentry.blind, has_hit }).is_some();
        let mood = sentry.mind.state();
        sentry.quarry =
            seen.map(|(raider, _)| raider).or(sentry.quarry).filter(|_| mood == Mood::Chase);
        hunted.extend(sentry.quarry);
        walk(world, entity, (mood, has_changed), seen.map(|(_, place)| place));
        world.insert(entity, (sentry, mood));
    }
    for (raider, ..) in raiders {
        if !hunted.contains(&raider) {
            world.remove::<Hunted>(raider);
        } else if let Some(&Player(seat)) =
            world.get::<Player>(raider).filter(|_| !world.has::<Hunted>(raider))
        {
            world.insert(raider, Hunted);
            world.send_event(To { seat, event: Spotted });
        }
    }
}

fn walk(
    world: &mut World,
    entity: Entity,
    (mood, is_new): (Mood, bool),
    seen: Option<Vec3>,
) -> Option<()> {
    let (at, agent) = (world.get::<Position3>(entity)?.0, world.get::<NavAgent>(entity)?);
    let (goal, motion, is_idle) =
        (agent.goal, agent.velocity(), agent.is_blocked() || agent.remaining() < 0.6);
    let (goal, speed) = match mood {
        Mood::Chase => (seen.or(goal), CHASING),
        Mood::Wander if is_new || is_idle => {
            let random = &mut world.resource_mut::<Dice>().0;
            let out = random.direction() * random.range(ROAMING);
            (world.resource::<Navigation>().nearest(at + Vec3::new(out.x, 0.0, out.y)), WANDERING)
        }
        Mood::Wander => (goal, WANDERING),
        Mood::Rest => (None, 0.0),
    };
    // It does not follow anyone over an edge.
    let goal = goal.and_then(|goal| world.resource::<Navigation>().nearest(goal));
    let agent = world.get_mut::<NavAgent>(entity)?;
    (agent.goal, agent.speed) = (goal, speed);
    let way = level(seen.filter(|_| mood == Mood::Chase).map_or(motion, |seen| seen - at))
        .try_normalize()?;
    let mut turn = world.get_mut::<Rotation>(entity)?;
    turn.0 = turn.0.lerp(Quat::from_rotation_y(maths::atan2(way.x, way.z)), 0.15);
    Some(())
}
