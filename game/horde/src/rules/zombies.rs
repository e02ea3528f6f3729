//! The kinds of zombie, and how they chase, spit and die.
//!
//! All follow one flow field to the hero. The engine's discs do the pushing, and a zombie slows where
//! it is crowded ahead, so that thousands behind do not crush those in front into one another.

use linefill::ai::{FlowField, Grid};
use linefill::glam::IVec2;
use linefill::prelude::*;

use super::crowd::Crowd;
use super::hero::{Hero, Medkit};
use super::room::{Room, TILE, tile_of};
use super::run::{Run, Stage};
use super::shots::Spit;
use super::{Cue, SECOND, What, motion};

/// The ticks that one takes to climb out of the floor.
pub const RISING: u32 = SECOND / 2;
pub const LARGEST_RADIUS: f32 = 13.0;
/// The share of the way to its wanted velocity that one goes in a tick.
const EFFORT: f32 = 0.12;
const SPIT_RANGE: f32 = 150.0;
const SPIT_SPEED: f32 = 110.0;
const SPIT_EVERY: u64 = 5 * SECOND as u64 / 2;
/// How far in a tick the wave that clears a room goes, as a share of the room's width.
const WAVE: f32 = 0.012;

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Walker,
    Runner,
    Brute,
    Spitter,
    Nest,
}

pub struct Traits {
    pub radius: f32,
    pub mass: f32,
    pub speed: f32,
    pub health: f32,
    pub bite: f32,
    pub points: u64,
}

impl Kind {
    #[inline]
    pub fn traits(self) -> &'static Traits {
        const fn row(
            radius: f32,
            mass: f32,
            speed: f32,
            health: f32,
            bite: f32,
            points: u64,
        ) -> Traits {
            Traits { radius, mass, speed, health, bite, points }
        }
        static TRAITS: [Traits; 5] = [
            row(5.0, 1.0, 40.0, 18.0, 10.0, 10),
            row(4.5, 0.6, 88.0, 9.0, 7.0, 15),
            row(10.0, 9.0, 33.0, 150.0, 22.0, 80),
            row(6.0, 1.3, 34.0, 28.0, 8.0, 40),
            row(LARGEST_RADIUS, f32::INFINITY, 0.0, 420.0, 0.0, 400),
        ];
        &TRAITS[self as usize]
    }
}

#[derive(Component, Clone, Copy)]
pub struct Zombie {
    pub kind: Kind,
    pub health: f32,
    /// Multiplies its kind's speed, so that a crowd strings out.
    pub pace: f32,
    /// The ticks of its birth and of its latest wound.
    pub born: u64,
    pub hurt: u64,
}

pub type Spawned = (Zombie, DiscBody, (Position2, PreviousPosition2, Velocity2));

impl Zombie {
    pub fn spawned(kind: Kind, at: Vec2, tick: u64, random: &mut Random) -> Spawned {
        let Traits { radius, mass, health, .. } = *kind.traits();
        let zombie = Self { kind, health, pace: random.range(0.8..1.2), born: tick, hurt: 0 };
        (zombie, DiscBody::new(radius, mass), motion(at, Vec2::ZERO))
    }

    #[inline]
    pub fn is_risen(&self, time: &Time) -> bool {
        time.tick >= self.born + u64::from(RISING)
    }
}

/// The way to a tile from everywhere. It depends only on its key, so it is no part of the state.
#[derive(Resource, Default)]
#[reflect(opaque)]
pub struct Scent {
    room: Option<(u64, Grid)>,
    goal: Option<IVec2>,
    field: FlowField,
}

impl Scent {
    pub fn lead_to(&mut self, room: &Room, goal: Vec2) {
        if self.room.as_ref().is_none_or(|(seed, _)| *seed != room.seed) {
            (self.room, self.goal) = (Some((room.seed, room.grid())), None);
        }
        if let Some((_, grid)) = &self.room
            && self.goal.replace(tile_of(goal)) != self.goal
        {
            self.field.build(grid, self.goal);
        }
    }

    /// Straight at the goal once it is close.
    #[inline]
    pub fn direction(&self, from: Vec2, goal: Vec2) -> Vec2 {
        let is_far = from.distance_squared(goal) > 4.0 * TILE * TILE;
        let led = is_far.then(|| self.field.direction(from / TILE)).flatten();
        led.unwrap_or_else(|| (goal - from).normalize_or_zero())
    }
}

pub fn follow_scent(
    hero: Query<&Position2, With<Hero>>,
    room: Res<Room>,
    mut scent: ResMut<Scent>,
) {
    hero.iter().for_each(|hero| scent.lead_to(&room, hero.0));
}

pub fn chase(
    mut zombies: Query<(&Zombie, &Position2, &mut Velocity2)>,
    hero: Query<&Position2, With<Hero>>,
    scent: Res<Scent>,
    crowd: Res<Crowd>,
    run: Res<Run>,
    time: Res<Time>,
) {
    let Some(Position2(goal)) = hero.single() else { return };
    let is_hunting = run.stage != Stage::Arriving;
    zombies.batch(2048).par_for_each(|(zombie, Position2(at), mut velocity)| {
        let way = scent.direction(at, goal);
        let ease = match crowd.density(at + way * TILE) {
            _ if !is_hunting || !zombie.is_risen(&time) => 0.0,
            _ if zombie.kind == Kind::Spitter && at.distance(goal) < SPIT_RANGE * 0.7 => 0.0,
            0..3 => 1.0,
            3 => 0.5,
            _ => 0.0,
        };
        velocity.0 =
            velocity.0.lerp(way * (zombie.kind.traits().speed * zombie.pace * ease), EFFORT);
    });
}

pub fn spit(
    hero: Query<&Position2, With<Hero>>,
    (crowd, room, run, time): (Res<Crowd>, Res<Room>, Res<Run>, Res<Time>),
    mut cues: EventWriter<Cue>,
    mut commands: Commands,
) {
    let Some(Position2(hero)) = hero.single().filter(|_| run.stage == Stage::Fighting) else {
        return;
    };
    for spitter in crowd.near(hero, SPIT_RANGE).filter(|it| it.kind == Kind::Spitter && it.is_risen)
    {
        let is_due =
            (time.tick + u64::from(spitter.entity.index()) * 37).is_multiple_of(SPIT_EVERY);
        if is_due && room.is_in_sight(spitter.at, hero) {
            let way = (hero - spitter.at).normalize_or(Vec2::X);
            commands.spawn((Spit { life: 2 * SECOND }, motion(spitter.at, way * SPIT_SPEED)));
            cues.send(What::Spat.at(spitter.at, way));
        }
    }
}

pub fn bury(
    zombies: Query<(Entity, &Zombie, &Position2)>,
    hero: Query<(&Hero, &Position2)>,
    (mut run, mut standing, room): (ResMut<Run>, ResMut<Standing>, Res<Room>),
    mut cues: EventWriter<Cue>,
    mut commands: Commands,
) {
    let Some((hero, Position2(center))) = hero.single() else { return };
    let wave =
        if run.stage == Stage::Cleared { run.age as f32 * WAVE * room.extent().x } else { 0.0 };
    let stats = hero.stats();
    for (entity, zombie, Position2(at)) in zombies.iter() {
        if zombie.health > 0.0 && at.distance_squared(center) >= wave * wave {
            continue;
        }
        commands.despawn(entity);
        cues.send(What::Died(zombie.kind).at(at, at - center));
        if run.stage != Stage::Fighting {
            continue;
        }
        run.kills += 1;
        // The last room's thousands would make nothing of all that came before.
        let is_cheap = run.is_last_room() && zombie.kind != Kind::Nest;
        standing.score += zombie.kind.traits().points / if is_cheap { 5 } else { 1 };
        let (luck, rarity) = (run.random.unit(), if is_cheap { 0.05 } else { 1.0 });
        if luck < stats.medkit_chance * rarity || zombie.kind == Kind::Nest {
            commands.spawn((Medkit { life: 15 * SECOND }, Position2(at)));
        }
    }
}
