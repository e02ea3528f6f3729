//! Characters who stand, walk or run in slow curves and keep inside the arena.

use std::f32::consts::TAU;

use linefill::Error;
use linefill::import::Model;
use linefill::maths;
use linefill::prelude::*;
use linefill_assets::{HUMANOID, HUMANOID_HEIGHT, HUMANOID_RUN_SPEED, HUMANOID_WALK_SPEED};

use super::{Arena, hue};
use crate::Settings;

/// A word in a clip's name, the speed that goes with it, and how many in eight characters play it.
const GAITS: [(&str, f32, usize); 3] =
    [("idle", 0.0, 1), ("walk", HUMANOID_WALK_SPEED, 4), ("run", HUMANOID_RUN_SPEED, 3)];
/// Thousands of sprites, which therefore hardly slow a character.
const MASS: f32 = 5000.0;
/// Radians a second, when turning back from the edge.
const TURN_BACK: f32 = 2.0;

#[derive(Component)]
pub struct Walker {
    speed: f32,
    /// Radians a second.
    turn: f32,
}

/// Spreads characters of about `height` over the arena. Each shoves what comes within `reach`.
pub fn set_up(
    app: &mut App,
    settings: &Settings,
    count: u32,
    height: f32,
    reach: f32,
    random: &mut Random,
) -> Result<(), Error> {
    let model = match &settings.model {
        Some(path) => app.assets().model(path)?,
        None => app.assets().model_from_bytes(HUMANOID.name, HUMANOID.bytes)?,
    };
    let data = app.assets().model_data(model);
    let (instance, gaits) = (ModelInstance::new(model).fitted(data, height), gaits(data));
    // A user's model has its own colours, which a strong tint would spoil.
    let depth = if settings.model.is_some() { 0.15 } else { 0.45 };
    let arena = Arena { radius: app.world().resource::<Arena>().radius - reach };
    let walkers = (0..count).map(|index| {
        let (mut animator, speed) = gaits[random.below(gaits.len())];
        let (mut instance, size, pace) =
            (instance, random.range(0.9..1.1), random.range(0.85..1.15));
        (instance.scale, instance.tint) = (instance.scale * size, hue(random.unit(), depth));
        (animator.phase, animator.rate) = (random.unit(), animator.rate * pace);
        let walker = Walker {
            speed: speed * size * pace * height / HUMANOID_HEIGHT,
            turn: random.range(-0.25..0.25),
        };
        let at = arena.place(index, count);
        let motion = (
            Position2(at),
            PreviousPosition2(at),
            Velocity2::default(),
            Angle(random.range(0.0..TAU)),
        );
        (walker, instance, animator, motion, DiscBody::new(reach, MASS))
    });
    _ = app.world().spawn_batch(walkers);
    app.add_system(walk);
    Ok(())
}

/// Clips and their speeds, each listed as often as it should be picked. Never empty.
fn gaits(model: &Model) -> Vec<(Animator, f32)> {
    let clips = || {
        (0..).zip(model.clips()).map(|(index, clip)| (Animator::new(index, clip.duration()), clip))
    };
    let mut gaits = Vec::new();
    for (word, speed, share) in GAITS {
        // The plainest names are the plain gaits: Walking_A and Walking_B, but not Walking_Backwards.
        let named = clips().filter(|(_, clip)| clip.name().to_lowercase().contains(word));
        let shortest = named.clone().map(|(_, clip)| clip.name().len()).min().unwrap_or(0);
        let named = named.filter(|(_, clip)| clip.name().len() <= shortest + 2);
        gaits.extend(named.cycle().take(share * 4).map(|(animator, _)| (animator, speed)));
    }
    if gaits.iter().all(|&(_, speed)| speed == 0.0) {
        gaits.extend(clips().map(|(animator, _)| (animator, HUMANOID_WALK_SPEED)));
    }
    if gaits.is_empty() {
        gaits.push((Animator::default(), HUMANOID_WALK_SPEED));
    }
    gaits
}

fn walk(
    mut walkers: Query<(&Walker, &Position2, &mut Angle, &mut Velocity2)>,
    arena: Res<Arena>,
    time: Res<Time>,
) {
    for (walker, position, mut angle, mut velocity) in &mut walkers {
        let ahead = maths::direction(angle.0);
        let leaving = (position.0 + ahead * walker.speed).length() > arena.radius - 1.0
            && ahead.dot(position.0) > -1.0;
        let turn =
            if leaving { TURN_BACK.copysign(position.0.perp_dot(ahead)) } else { walker.turn };
        if walker.speed > 0.0 {
            angle.0 = (angle.0 + turn * time.step) % TAU;
        }
        velocity.0 = ahead * walker.speed;
    }
}
