//! Bullets, spit and blasts.

use linefill::maths::sin_cos;
use linefill::prelude::*;

use super::crowd::Crowd;
use super::hero::{Hero, stick};
use super::room::{Room, tile_of};
use super::run::{Run, Stage};
use super::zombies::Zombie;
use super::{Cue, What, action, motion};

/// Pixels a second. In a tick it goes less far than the smallest zombie is wide.
const BULLET_SPEED: f32 = 480.0;
const BULLET_RADIUS: f32 = 3.0;
/// Radians between the bullets of one shot, and by which a shot may stray.
const FAN: f32 = 0.13;
const STRAY: f32 = 0.04;
const BLAST_PUSH: f32 = 260.0;

#[derive(Component, Clone, Copy)]
pub struct Bullet {
    /// Ticks left.
    life: u32,
    hits_left: u32,
    /// The last few that it hit, which it may still be inside.
    victims: [Option<Entity>; 4],
}

#[derive(Component, Clone, Copy)]
pub struct Spit {
    /// Ticks left.
    pub life: u32,
}

/// An event that hurts and pushes away the zombies round a point.
#[derive(Reflect, Clone, Copy)]
pub struct Blast {
    pub at: Vec2,
    pub radius: f32,
    pub damage: f32,
}

type Targets<'a> = Query<'a, (&'static mut Zombie, &'static mut Velocity2)>;

pub fn fire(
    mut hero: Query<(&mut Hero, &Position2)>,
    (inputs, time, mut run): (Res<Inputs>, Res<Time>, ResMut<Run>),
    mut cues: EventWriter<Cue>,
    mut commands: Commands,
) {
    let can_fire = !matches!(run.stage, Stage::Picking | Stage::Over);
    let Some((hero, Position2(at))) = hero.single_mut().filter(|_| can_fire) else { return };
    let (input, stats) = (inputs.player(0), hero.stats());
    let pushed = Some(stick(input, action::SHOOT)).filter(|stick| stick.length() > 0.25);
    hero.aim =
        pushed.unwrap_or(input.direction(action::AIM[0], action::AIM[1])).normalize_or(hero.aim);
    // What is left of a tick carries over, so that the rate need not divide sixty.
    hero.reload -= 1.0;
    if hero.reload > 0.0 {
        return;
    }
    if pushed.is_none() && !input.held(action::FIRE) {
        return hero.reload = 0.0;
    }
    hero.reload += stats.reload;
    let first = run.random.range(-STRAY..STRAY) - FAN * (stats.bullets - 1) as f32 / 2.0;
    let life = (stats.range / (BULLET_SPEED * time.step)) as u32;
    for number in 0..stats.bullets {
        let (sin, cos) = sin_cos(first + FAN * number as f32);
        let bullet = Bullet { life, hits_left: stats.hits, victims: [None; 4] };
        commands.spawn((bullet, motion(at, hero.aim.rotate(Vec2::new(cos, sin)) * BULLET_SPEED)));
    }
    cues.send(What::Shot.at(at, hero.aim));
}

/// Returns the health that it has left, unless it was dead already.
fn wound(
    zombies: &mut Targets,
    entity: Entity,
    damage: f32,
    push: Vec2,
    time: &Time,
) -> Option<f32> {
    let (zombie, mut velocity) = zombies.get_mut(entity).filter(|(it, _)| it.health > 0.0)?;
    velocity.0 =
        (velocity.0 + push / zombie.kind.traits().mass).clamp_length_max(BULLET_SPEED * 0.75);
    if damage > 0.0 {
        (zombie.health, zombie.hurt) = (zombie.health - damage, time.tick);
    }
    Some(zombie.health)
}

pub fn hit(
    mut bullets: Query<(Entity, &mut Bullet, &Position2, &Velocity2), Without<Zombie>>,
    mut zombies: Targets,
    hero: Query<&Hero>,
    (crowd, room, time, mut run): (Res<Crowd>, Res<Room>, Res<Time>, ResMut<Run>),
    (mut cues, mut blasts): (EventWriter<Cue>, EventWriter<Blast>),
    mut commands: Commands,
) {
    let Some(stats) = hero.single().map(Hero::stats) else { return };
    for (entity, bullet, Position2(at), Velocity2(velocity)) in &mut bullets {
        let way = velocity / BULLET_SPEED;
        for member in crowd.near(at, BULLET_RADIUS) {
            if bullet.hits_left == 0 || bullet.victims.contains(&Some(member.entity)) {
                continue;
            }
            let is_critical = run.random.unit() < stats.critical_chance;
            let (what, times) =
                if is_critical { (What::CriticalHit, 4.0) } else { (What::Hit, 1.0) };
            let (damage, push) = (stats.damage * times, way * stats.knockback);
            let Some(health) = wound(&mut zombies, member.entity, damage, push, &time) else {
                continue;
            };
            bullet.hits_left -= 1;
            bullet.victims.rotate_right(1);
            bullet.victims[0] = Some(member.entity);
            cues.send(what.at(at, way));
            // Only a bullet sets one off. In a dense crowd a chain of them would never end.
            if health <= 0.0 && run.random.unit() < stats.blast_chance {
                blasts.send(Blast { at: member.at, radius: 20.0, damage: stats.damage * 2.0 });
            }
        }
        bullet.life = bullet.life.saturating_sub(1);
        let is_in_wall = room.is_wall(tile_of(at));
        if is_in_wall {
            cues.send(What::Ricochet.at(at, -way));
        }
        if is_in_wall || bullet.life == 0 || bullet.hits_left == 0 {
            commands.despawn(entity);
        }
    }
}

pub fn explode(
    mut blasts: EventReader<Blast>,
    mut zombies: Targets,
    (crowd, time): (Res<Crowd>, Res<Time>),
    mut cues: EventWriter<Cue>,
) {
    for &Blast { at, radius, damage } in blasts.read() {
        for member in crowd.near(at, radius) {
            let push = (member.at - at).normalize_or_zero() * BLAST_PUSH;
            wound(&mut zombies, member.entity, damage, push, &time);
        }
        if damage > 0.0 {
            cues.send(What::Blast.at(at, Vec2::X * radius));
        }
    }
}
