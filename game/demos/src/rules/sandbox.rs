//! A few rules that let a level file be played with no code of its own.

use std::f32::consts::TAU;

use linefill::maths;
use linefill::prelude::*;

/// The share of the way to its wanted velocity that something goes in a tick.
const EFFORT: f32 = 0.12;

/// Goes the way that a player's `move_x` and `move_y` point, and faces it. A character goes at
/// its own speed, and also obeys `jump`, `dash` and `hook`.
#[derive(Component, Clone, Copy)]
pub struct Steered {
    pub(super) player: usize,
    speed: f32,
}

impl Default for Steered {
    fn default() -> Self {
        Self { player: 0, speed: 5.0 }
    }
}

/// Radians a second, added to its offset's angle if it has one, or else its own.
#[derive(Component, Clone, Copy)]
struct Spin(f32);

/// Switches level when something steered comes within its radius.
#[derive(Component, Clone)]
struct Door {
    level: String,
    #[reflect(default = 1.0)]
    radius: f32,
}

/// A relation: goes after its target until it is within a distance.
#[derive(Reflect, Clone, Copy)]
struct Follows {
    distance: f32,
    speed: f32,
}

impl Default for Follows {
    fn default() -> Self {
        Self { distance: 1.0, speed: 4.0 }
    }
}

pub fn set_up(app: &mut App) {
    app.add_system(steer)
        .add_system(follow)
        .add_system(spin)
        .add_system(enter.in_phase(Phase::LATE));
    super::hero::set_up(app);
}

fn head_for(wanted: Vec2, velocity: &mut Velocity2, angle: Option<&mut Angle>) {
    velocity.0 = velocity.0.lerp(wanted, EFFORT);
    if let Some(angle) = angle.filter(|_| wanted != Vec2::ZERO) {
        angle.0 = maths::angle_of(velocity.0);
    }
}

fn steer(mut all: Query<(&Steered, &mut Velocity2, Option<&mut Angle>)>, inputs: Res<Inputs>) {
    for (steered, mut velocity, mut angle) in &mut all {
        let wanted = inputs.player(steered.player).direction("move_x", "move_y") * steered.speed;
        head_for(wanted, &mut velocity, angle.as_deref_mut());
    }
}

fn follow(
    links: Res<Relations<Follows>>,
    places: Query<&Position2>,
    mut movers: Query<(&mut Velocity2, Option<&mut Angle>)>,
) {
    for (follower, target, link) in links.iter() {
        let Some((from, to)) = places.get(follower).zip(places.get(target)) else { continue };
        let Some((mut velocity, mut angle)) = movers.get_mut(follower) else { continue };
        let urge = (from.0.distance(to.0) - link.distance).clamp(0.0, 1.0);
        head_for(
            (to.0 - from.0).normalize_or_zero() * urge * link.speed,
            &mut velocity,
            angle.as_deref_mut(),
        );
    }
}

fn spin(mut all: Query<(&Spin, Option<&mut Offset2>, Option<&mut Angle>)>, time: Res<Time>) {
    for (spin, offset, mut angle) in &mut all {
        if let Some(angle) =
            offset.map(|offset| &mut offset.angle).or(angle.as_mut().map(|angle| &mut angle.0))
        {
            *angle = (*angle + spin.0 * time.step) % TAU;
        }
    }
}

/// A door opens only as someone steps in, so that arriving on one does not lead straight back.
fn enter(
    doors: Query<(&Door, &Position2)>,
    walkers: Query<(&Position2, &PreviousPosition2), With<Steered>>,
    mut levels: ResMut<Levels>,
) {
    for (door, place) in &doors {
        let is_inside = |at: Vec2| at.distance(place.0) < door.radius;
        if walkers.iter().any(|(now, before)| is_inside(now.0) && !is_inside(before.0)) {
            levels.switch_to(&door.level);
        }
    }
}
