//! The weapon in the guest's hands.
//!
//! It is a small model close to the eye. So it looks life-size, and stays within the guest's own
//! capsule, where no wall can cut through it.

use std::f32::consts::{PI, TAU};

use linefill::glam::EulerRot;
use linefill::prelude::*;
use linefill::{Error, maths};

use super::{Guests, model};
use crate::rules::guest::Guest;
use crate::rules::weapons::{Arms, Task, Weapon};

const SMALLER: f32 = 0.3;
/// Metres of walking for each sway to the left and back.
const STRIDE: f32 = 3.4;
const FLASH_TICKS: f32 = 3.0;

/// Places are at life size, with +z ahead and +x to the left.
struct Held {
    /// What stays in the hand, and what slides.
    parts: [ModelInstance; 2],
    rest: Vec3,
    muzzle: Vec3,
    travel: f32,
    kick: f32,
}

#[derive(Resource)]
#[reflect(opaque)]
struct Hands {
    weapons: [Held; 2],
    flash: ModelInstance,
    /// The two parts and the flash.
    entities: [Entity; 3],
    walked: f32,
    /// The speed that the sway has caught up with.
    pace: f32,
}

pub fn set_up(app: &mut App) -> Result<(), Error> {
    let pistol = Held {
        parts: [model(app, "held_pistol")?, model(app, "held_slide")?],
        rest: Vec3::new(-0.14, -0.1, 0.42),
        muzzle: Vec3::new(0.0, -0.02, 0.17),
        travel: 0.035,
        kick: 0.22,
    };
    let shotgun = Held {
        parts: [model(app, "held_shotgun")?, model(app, "held_pump")?],
        rest: Vec3::new(-0.15, -0.11, 0.27),
        muzzle: Vec3::new(0.0, -0.02, 0.67),
        travel: 0.09,
        kick: 0.16,
    };
    let (flash, view) = (model(app, "flash")?, app.view_world());
    let entities = [(); 3].map(|()| view.spawn((Position3::default(), Rotation::default())));
    let weapons = [pistol, shotgun];
    view.insert_resource(Hands { weapons, flash, entities, walked: 0.0, pace: 0.0 });
    app.add_view_system(hold_weapon);
    Ok(())
}

fn hold_weapon(
    (guests, standing): (Guests, super::Seen<Standing>),
    (camera, time): (Res<Camera>, Res<FrameTime>),
    (mut hands, mut commands): (ResMut<Hands>, Commands),
) {
    let [body, slide, flash] = hands.entities;
    let is_armed =
        |guest: &Guest| guest.arms.gun(guest.arms.wielded).is_owned && !standing.is_over();
    let Some((_, Guest { arms, .. }, character)) = guests.single().filter(|it| is_armed(it.1))
    else {
        hands.entities.into_iter().for_each(|part| commands.set_enabled(part, false));
        return;
    };
    let speed = character.ground().map_or(0.0, |_| character.velocity.length());
    hands.pace += (speed - hands.pace) * (8.0 * time.played).min(1.0);
    hands.walked = (hands.walked + speed * time.played) % STRIDE;
    let (sin, cos) = maths::sin_cos(hands.walked / STRIDE * TAU);
    let sway = Vec3::new(sin, -0.6 * cos.abs(), 0.0) * 0.0022 * hands.pace;

    let held = &hands.weapons[arms.wielded as usize];
    let ticks = arms.ticks[1].saturating_sub(arms.ticks[0]) as f32 + time.blend;
    let Pose { shift, angles, slid } = held.pose(arms, (ticks / arms.ticks[1] as f32).min(1.0));
    let facing = Quat::from_euler(EulerRot::YXZ, camera.yaw + PI, camera.pitch, 0.0);
    let turn = facing * Quat::from_euler(EulerRot::YXZ, angles.y, angles.x, angles.z);
    let grip = camera.eye() + facing * (held.rest + shift + sway) * SMALLER;
    let mut place = |entity, mut model: ModelInstance, offset: Vec3| {
        model.scale = SMALLER;
        commands.set_enabled(entity, true);
        commands.insert(entity, (model, Position3(grip + turn * offset * SMALLER), Rotation(turn)));
    };
    place(body, held.parts[0], Vec3::ZERO);
    place(slide, held.parts[1], Vec3::NEG_Z * held.travel * slid);
    if arms.task == Task::Recoiling && ticks < FLASH_TICKS {
        place(flash, hands.flash, held.muzzle);
    } else {
        commands.set_enabled(flash, false);
    }
}

/// How a weapon differs from its rest. A positive x angle lowers the barrel.
#[derive(Default)]
struct Pose {
    shift: Vec3,
    angles: Vec3,
    slid: f32,
}

impl Held {
    /// `done` is the share of the task that is over.
    fn pose(&self, arms: &Arms, done: f32) -> Pose {
        // From 0 up to 1 and back, between two shares.
        let arc = |from: f32, to: f32| {
            maths::sin_cos(((done - from) / (to - from)).clamp(0.0, 1.0) * PI).0
        };
        let (amount, shift, angles) = match arms.task {
            Task::Ready => return Pose::default(),
            Task::Recoiling => ((1.0 - done).powi(4), [0.0, 0.008, -0.06], [-self.kick, 0.0, 0.0]),
            Task::Swinging => ((1.0 - done).powi(2), [0.13, 0.03, 0.14], [0.2, 0.9, -0.6]),
            Task::Reloading => {
                ((2.5 * arc(0.0, 1.0)).min(1.0), [0.03, -0.06, -0.02], [-0.45, 0.35, 0.5])
            }
            Task::Switching => ((1.0 - done).powi(2), [0.0, -0.22, -0.05], [0.7, 0.0, 0.0]),
        };
        let slid = match (arms.task, arms.wielded) {
            (Task::Recoiling, Weapon::Pistol) => (1.0 - 3.0 * done).max(0.0),
            (Task::Recoiling, Weapon::Shotgun) => arc(0.4, 0.9),
            (Task::Reloading, _) => arc(0.75, 0.95),
            _ => 0.0,
        };
        Pose { shift: Vec3::from(shift) * amount, angles: Vec3::from(angles) * amount, slid }
    }
}
