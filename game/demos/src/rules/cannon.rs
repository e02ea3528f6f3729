//! A heavy ball for `pyramid` and `pile`, and the end of whatever falls off their edges.

use linefill::prelude::*;

use super::Arena;

pub const DENSITY: f32 = 10.0;
pub const PAINT: Painted = Painted([235, 238, 245]);
/// The tick of the one shot that nobody asks for.
const FIRST_SHOT: u64 = 360;
/// The seconds that a ball flies.
const FLIGHT: f32 = 1.0;
/// What falls below this is gone.
const ABYSS: f32 = -200.0;

/// A ball in the xy plane.
pub struct Shot {
    pub body: RigidBody,
    pub radius: f32,
    pub from: Vec3,
    pub velocity: Vec3,
}

#[derive(Resource, Clone)]
struct Cannon(Random);

/// Has `fire` spawn a ball whenever player 0 presses `throw`.
pub fn set_up(app: &mut App, random: Random, fire: fn(&mut Commands, Shot)) {
    let shoot = move |mut cannon: ResMut<Cannon>,
                      (arena, rules): (Res<Arena>, Res<PhysicsRules>),
                      (inputs, time): (Res<Inputs>, Res<Time>),
                      mut commands: Commands| {
        if inputs.player(0).pressed("throw") || time.tick == FIRST_SHOT {
            let (reach, mut body) = (arena.radius + 2.0, RigidBody::default());
            body.fast = true;
            let from = Vec3::new(-1.6, 0.9, 0.0) * reach;
            let target = Vec3::Y * reach * cannon.0.range(0.1..0.6);
            let velocity = (target - from) / FLIGHT - rules.gravity * FLIGHT / 2.0;
            fire(&mut commands, Shot { body, radius: reach / 8.0, from, velocity });
        }
    };
    app.world().insert_resource(Cannon(random));
    app.add_system(shoot.named("shoot")).add_system(clear_away.run_if(each_second));
}

fn each_second(time: Res<Time>) -> bool {
    time.tick.is_multiple_of(Time::TICKS_PER_SECOND.into())
}

fn clear_away(
    all: Query<(Entity, Option<&Position2>, Option<&Position3>)>,
    mut commands: Commands,
) {
    for (entity, flat, wide) in &all {
        if flat.is_some_and(|at| at.0.y < ABYSS) || wide.is_some_and(|at| at.0.y < ABYSS) {
            commands.despawn(entity);
        }
    }
}
