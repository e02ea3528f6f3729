//! What shots look like: flashes, tracers, sparks, dust and holes.

use std::collections::VecDeque;

use linefill::Error;
use linefill::prelude::*;
use linefill::sim::Shot;

use super::{Guests, model};
use crate::rules::robbers::{Kind, Robber};
use crate::rules::weapons::Task;
use crate::rules::{Cue, What, material};

const MOST_HOLES: usize = 200;
const FLASH_SECONDS: f32 = 0.06;
const FLAME: [u8; 3] = [255, 190, 110];
const TRACER_SPEED: f32 = 70.0;
/// From a robber's position to the muzzle of the gun that he aims.
const MUZZLE: Vec3 = Vec3::new(-0.12, 0.47, 0.85);

/// A thing of the view that flies straight for some seconds, and is gone.
#[derive(Component, Clone, Copy)]
struct Fleeting {
    seconds: f32,
    velocity: Vec3,
}

#[derive(Resource)]
#[reflect(opaque)]
struct Effects {
    flash: ModelInstance,
    tracer: ModelInstance,
    hole: ModelInstance,
    sparks: Burst,
    dust: Burst,
    blood: Burst,
    /// Oldest first.
    holes: VecDeque<Entity>,
}

pub fn set_up(app: &mut App) -> Result<(), Error> {
    let disc = app.assets().image("builtin:/sprites/disc.png")?;
    let burst = |size, tint, count, speed, life| {
        let mut burst =
            Burst::new(Sprite::new(disc, Vec2::splat(size)).with_tint(tint), count, speed, life);
        (burst.spread, burst.gravity) = (1.0, Vec2::NEG_Y * 7.0);
        burst
    };
    let mut sparks = burst(0.035, [255, 200, 110, 255], 7, 1.5..4.5, 0.12..0.3);
    let mut dust = burst(0.1, [190, 172, 150, 170], 4, 0.4..1.4, 0.35..0.7);
    let blood = burst(0.08, [170, 24, 30, 255], 7, 0.6..2.4, 0.2..0.45);
    (sparks.glow, dust.end_scale, dust.end_tint) = (4.0, 3.5, Some([190, 172, 150, 0]));
    (dust.drag, dust.gravity) = (4.0, Vec2::ZERO);
    let (flash, tracer, hole) = (model(app, "flash")?, model(app, "tracer")?, model(app, "hole")?);
    let holes = VecDeque::new();
    app.view_world().insert_resource(Effects { flash, tracer, hole, sparks, dust, blood, holes });
    app.add_view_system(fly).add_view_system(show_fire).add_view_system(show_hits);
    Ok(())
}

fn fly(
    mut all: Query<(Entity, &mut Fleeting, &mut Position3)>,
    time: Res<FrameTime>,
    mut commands: Commands,
) {
    for (entity, fleeting, mut at) in &mut all {
        at.0 += fleeting.velocity * time.played;
        fleeting.seconds -= time.played;
        if fleeting.seconds <= 0.0 {
            commands.despawn(entity);
        }
    }
}

fn show_fire(
    (mut shots, mut cues): (Heard<Shot>, Heard<Cue>),
    robbers: Found<(&'static Robber, &'static Position3, &'static Rotation)>,
    (effects, camera, mut commands): (Res<Effects>, Res<Camera>, Commands),
) {
    let moment = Fleeting { seconds: FLASH_SECONDS, velocity: Vec3::ZERO };
    for cue in cues.read().filter(|cue| matches!(cue.what, What::Fired(_))) {
        let at = Position3(cue.at + camera.forward() * 0.2 + Vec3::Y * 0.3);
        commands.spawn((Lamp::point(FLAME, 0.4, 4.0), at, moment));
    }
    for shot in shots.read() {
        let gunman = robbers.get(shot.by).filter(|it| it.0.kind != Kind::Bruiser);
        let Some((_, at, turn)) = gunman else { continue };
        let muzzle = at.0 + turn.0 * MUZZLE;
        let (way, length) = (shot.point - muzzle).normalize_and_length();
        commands.spawn((
            effects.flash,
            Lamp::point(FLAME, 0.6, 3.0),
            Position3(muzzle),
            turn,
            moment,
        ));
        // The model trails behind its position.
        let flight =
            Fleeting { seconds: (length - 1.2) / TRACER_SPEED, velocity: way * TRACER_SPEED };
        if flight.seconds > 0.0 {
            let along = Rotation(Quat::from_rotation_arc(Vec3::Z, way));
            commands.spawn((effects.tracer, Position3(muzzle + way * 1.2), along, flight));
        }
    }
}

fn show_hits(
    (mut shots, guests): (Heard<Shot>, Guests),
    (robbers, bodies): (Found<&'static Robber>, Found<&'static RigidBody>),
    (effects, mut particles, mut commands): (Res<Effects>, ResMut<Particles>, Commands),
) {
    for shot in shots.read() {
        let Some(target) = shot.target.filter(|&it| guests.get(it).is_none()) else { continue };
        let off = shot.point + shot.normal * 0.04;
        if robbers.get(target).is_some() {
            particles.emit_in_space(&effects.blood, off, shot.normal);
            continue;
        }
        particles.emit_in_space(&effects.dust, off, shot.normal);
        let is_blow = guests.get(shot.by).is_some_and(|it| it.1.arms.task == Task::Swinging)
            || robbers.get(shot.by).is_some_and(|it| it.kind == Kind::Bruiser);
        if is_blow {
            continue;
        }
        if [material::STONE, material::METAL, material::GLASS].contains(&shot.material) {
            particles.emit_in_space(&effects.sparks, off, shot.normal);
        }
        if bodies.get(target).is_none() {
            let flat = Rotation(Quat::from_rotation_arc(Vec3::Z, shot.normal));
            let hole = (effects.hole, Position3(shot.point), flat);
            commands.push(move |view| leave_hole(view, hole));
        }
    }
}

fn leave_hole(view: &mut World, hole: (ModelInstance, Position3, Rotation)) {
    let hole = view.spawn(hole);
    let holes = &mut view.resource_mut::<Effects>().holes;
    holes.push_back(hole);
    if holes.len() > MOST_HOLES {
        holes.pop_front().map(|oldest| view.despawn(oldest));
    }
}
