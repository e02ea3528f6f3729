//! Draws and sounds every athlete, and follows one with the camera. It reads only what a client has.

mod camera;
mod figures;
mod marks;

use linefill::Error;
use linefill::client::{MouseButton, Pad, Sky};
use linefill::prelude::*;
use linefill_shell::{Action, Sounds};

use crate::Weather;
use crate::controls::{DASH, HOOK, JUMP, MOVE};
pub use figures::Figure;

/// Marks an entity of the view that lasts for one frame.
#[derive(Component, Clone, Copy)]
pub struct Glimpse;

/// What a player can do, with or without a dash.
pub fn actions(dashes: bool) -> Vec<Action> {
    let [left, right, back, forward] = MOVE;
    let mut actions = vec![
        Action::new(forward, "Forward").on(Key::W).on(Key::Up).on(Pad::LeftStickUp),
        Action::new(back, "Back").on(Key::S).on(Key::Down).on(Pad::LeftStickDown),
        Action::new(left, "Left").on(Key::A).on(Key::Left).on(Pad::LeftStickLeft),
        Action::new(right, "Right").on(Key::D).on(Key::Right).on(Pad::LeftStickRight),
        Action::new(JUMP, "Jump").on(Key::Space).on(Pad::South),
        Action::new(HOOK, "Hook").on(MouseButton::Left).on(Key::E).on(Pad::RightTrigger),
    ];
    let dash =
        Action::new(DASH, "Dash").on(Key::ShiftLeft).on(MouseButton::Right).on(Pad::LeftTrigger);
    actions.extend(dashes.then_some(dash));
    actions
}

/// Adds the view of athletes. The view's world gains the [`Sounds`] of `builtin:/sounds/sport`: its
/// own, and those that are named.
pub fn set_up(app: &mut App, sounds: &[&'static str]) -> Result<(), Error> {
    let names = ["jump", "land", "hook", "dash", "step"].into_iter().chain(sounds.iter().copied());
    let sounds = Sounds::load(app, "builtin:/sounds/sport", names)?;
    app.view_world().insert_resource(sounds);
    let forget = |view: &mut World| _ = view.despawn_all::<With<Glimpse>>();
    app.add_view_system(forget.named("forget_glimpses").in_phase(Phase::EARLY));
    camera::set_up(app);
    figures::set_up(app)?;
    marks::set_up(app);
    Ok(())
}

/// Paints the sky and the light that a level's [`Weather`] asks for.
pub fn set_up_backdrop(app: &mut App) {
    app.add_view_system(show_weather);
}

/// One of the models in `builtin:/models/sport`.
pub fn model(app: &mut App, name: &str) -> Result<ModelInstance, Error> {
    app.assets().model(format!("builtin:/models/sport/{name}.glb")).map(ModelInstance::new)
}

fn show_weather(weather: Source<Option<Res<Weather>>>, mut backdrop: ResMut<Backdrop>) {
    let Weather { zenith, horizon, sun } = weather.as_deref().copied().unwrap_or_default();
    // The square is near enough to the sRGB curve for a sky.
    let linear = |color: [u8; 3]| Vec3::from(color.map(|it| (f32::from(it) / 255.0).powi(2)));
    let [zenith, horizon, sun] = [zenith, horizon, sun].map(linear);
    backdrop.sky = Some(Sky::new(zenith, horizon, zenith * 0.5));
    let light = &mut backdrop.light;
    (light.sun, light.towards_sun) = (sun, Vec3::new(0.45, 0.7, 0.35));
    (light.sky, light.ground) = (0.14 + (zenith + horizon) * 0.3, 0.08 + horizon * 0.2);
}
