//! A furnished room, which is a level file, and a guest who walks round it.

use std::f32::consts::{PI, TAU};

use linefill::prelude::*;
use linefill::{Error, maths};
use linefill_assets::{HUMANOID_HEIGHT, HUMANOID_RUN_SPEED, HUMANOID_WALK_SPEED};

const LEVEL: &str = "builtin:/levels/room.json";
const START: Vec3 = Vec3::new(0.3, HUMANOID_HEIGHT / 2.0, 0.25);
/// Radians a second.
const TURN: f32 = 10.0;

/// Walks the way that `move_x` and `move_y` point as seen from the heading `yaw`, and obeys `run`.
#[derive(Component, Clone, Copy)]
pub struct Guest {
    /// Radians from +z towards +x.
    heading: f32,
}

pub fn set_up(app: &mut App) -> Result<(), Error> {
    crate::embed(app.assets());
    app.add_system(stroll).switch_level(LEVEL)?;
    let (model, animations) = app.assets().character("builtin:/models/humanoid.json")?;
    let (mut model, mut character) = (ModelInstance::new(model), Character3::default());
    model.pivot = Vec3::Y * START.y;
    model.tint = [255, 226, 190, 255];
    let gait = &mut character.gait;
    (gait.radius, gait.half_length) = (0.27, START.y - 0.27);
    (gait.speed, gait.acceleration, gait.step_height) = (HUMANOID_RUN_SPEED, 16.0, 0.1);
    let place = (Position3(START), PreviousPosition3(START), Rotation(Quat::from_rotation_y(PI)));
    app.world().spawn((
        Guest { heading: PI },
        model,
        StateAnimator::new(&animations),
        character,
        place,
    ));
    Ok(())
}

fn stroll(
    mut guests: Query<(&mut Guest, &mut Character3, &mut Rotation, &mut StateAnimator)>,
    (inputs, time): (Res<Inputs>, Res<Time>),
) {
    let input = inputs.player(0);
    let wish =
        maths::direction(input.value("yaw") % TAU).rotate(input.direction("move_x", "move_y"));
    let pace = if input.held("run") { 1.0 } else { HUMANOID_WALK_SPEED / HUMANOID_RUN_SPEED };
    for (guest, character, mut rotation, animator) in &mut guests {
        character.walk = Position2(wish * pace).in_space();
        if wish != Vec2::ZERO {
            let turn = (maths::atan2(wish.x, -wish.y) - guest.heading + PI).rem_euclid(TAU) - PI;
            guest.heading = (guest.heading + turn.clamp(-TURN * time.step, TURN * time.step)) % TAU;
            rotation.0 = Quat::from_rotation_y(guest.heading);
        }
        animator.play(match character.velocity.with_y(0.0).length() {
            ..0.2 => "idle",
            ..2.0 => "walk",
            _ => "run",
        });
    }
}
