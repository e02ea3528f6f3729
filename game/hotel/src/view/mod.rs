//! Pictures, sound and the HUD. All of it reads the rules' world, and none of it is in the hash.

mod effects;
mod eyes;
mod hands;
mod hud;
mod marks;
mod sounds;

use linefill::Error;
use linefill::client::{MouseButton, Pad};
use linefill::prelude::*;
use linefill_shell::{Action, Checkpoints, Front};

use crate::rules::guest::Guest;
use crate::rules::{Cue, What, action};

type Guests<'w> = Found<'w, (Entity, &'static Guest, &'static Character3)>;

pub fn front() -> Front {
    let ([left, right, back, forward], [pistol, shotgun]) = (action::MOVE, action::WIELD);
    let mut front = Front::new("Hotel");
    front.summary = "You only came back for your hat, and there is a heist on.";
    front.how_to_play = "Follow the gold mark, and save the jewels. Look with the mouse or the \
        right stick. Keep moving, and aim for the head. Each objective is a checkpoint.";
    front.logo = Some("builtin:/sprites/ui/hotel.png".into());
    front.music = Some("builtin:/sounds/hotel/music.wav".into());
    (front.is_3d, front.has_checkpoints) = (true, true);
    front.actions = vec![
        Action::new(forward, "Forward").on(Key::W).on(Key::Up).on(Pad::LeftStickUp),
        Action::new(back, "Back").on(Key::S).on(Key::Down).on(Pad::LeftStickDown),
        Action::new(left, "Left").on(Key::A).on(Key::Left).on(Pad::LeftStickLeft),
        Action::new(right, "Right").on(Key::D).on(Key::Right).on(Pad::LeftStickRight),
        Action::new(action::JUMP, "Jump").on(Key::Space).on(Pad::South),
        Action::new(action::FIRE, "Fire").on(MouseButton::Left).on(Pad::RightTrigger),
        Action::new(action::RELOAD, "Reload").on(Key::R).on(Pad::West),
        Action::new(action::SWAP, "Other weapon").on(Key::Q).on(MouseButton::Right).on(Pad::North),
        Action::new(pistol, "Pistol").on(Key::Digit1).on(Pad::Left),
        Action::new(shotgun, "Shotgun").on(Key::Digit2).on(Pad::Right),
    ];
    front
}

pub fn set_up(app: &mut App) -> Result<(), Error> {
    light_the_night(app.view_world());
    eyes::set_up(app);
    hands::set_up(app)?;
    effects::set_up(app)?;
    sounds::set_up(app)?;
    marks::set_up(app);
    hud::set_up(app)?;
    app.add_view_system(ask_for_checkpoints);
    Ok(())
}

/// There is no sun. The ambient light stands for what the lamps bounce off the walls.
fn light_the_night(view: &mut World) {
    let Backdrop { light, color, .. } = view.resource_mut();
    (*color, light.sun, light.shadow_distance) = ([10, 12, 26, 255], Vec3::ZERO, 0.0);
    (light.sky, light.ground) = (Vec3::new(0.3, 0.27, 0.25), Vec3::new(0.25, 0.2, 0.16));
    let occlusion = &mut view.resource_mut::<Graphics>().effects.occlusion;
    (occlusion.radius, occlusion.strength, occlusion.blur_passes) = (0.6, 2.2, 1);
    (occlusion.fade_start, occlusion.fade_end) = (20.0, 30.0);
}

fn ask_for_checkpoints(mut cues: Heard<Cue>, mut checkpoints: ResMut<Checkpoints>) {
    cues.read().filter(|cue| cue.what == What::Checkpoint).for_each(|_| checkpoints.save());
}

/// One of the models that only the view draws.
fn model(app: &mut App, name: &str) -> Result<ModelInstance, Error> {
    app.assets().model(format!("builtin:/models/hotel/{name}.glb")).map(ModelInstance::new)
}
