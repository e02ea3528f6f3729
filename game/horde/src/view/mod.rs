//! Pictures, sound and the HUD. Nothing here can change the rules.

mod art;
mod effects;
mod figures;
mod floor;
mod hud;

use linefill::Error;
use linefill::client::{Cursor, MouseButton, Pad};
use linefill::prelude::*;
use linefill_shell::{Action, Front};

use crate::rules::{Hero, Room, Run, action};
use art::{Art, layer};

/// About what the camera shows, in most rooms and in the last.
const SIGHT: [Vec2; 2] = [Vec2::new(640.0, 360.0), Vec2::new(960.0, 540.0)];
/// From a figure's feet, where the rules have it, to its gun.
const CHEST: Vec2 = Vec2::new(0.0, 7.0);

pub fn front() -> Front {
    let ([left, right, down, up], shoot) = (action::MOVE, action::SHOOT);
    let mut front = Front::new("Horde");
    front.summary = "Eight rooms of zombies. The last holds ten thousand.";
    front.how_to_play = "Meet each room's challenge, then pick a boost. Aim with the mouse or \
        a stick, keep moving, and dash through a crowd when it closes in.";
    front.logo = Some("builtin:/sprites/ui/horde.png".into());
    front.music = Some("builtin:/sounds/horde/music.wav".into());
    front.taught_actions = 6;
    front.actions = vec![
        Action::new(up, "Run up").on(Key::W).on(Pad::LeftStickUp),
        Action::new(left, "Run left").on(Key::A).on(Pad::LeftStickLeft),
        Action::new(down, "Run down").on(Key::S).on(Pad::LeftStickDown),
        Action::new(right, "Run right").on(Key::D).on(Pad::LeftStickRight),
        Action::new(action::FIRE, "Fire").on(MouseButton::Left).on(Pad::RightTrigger),
        Action::new(action::DASH, "Dash")
            .on(Key::Space)
            .on(MouseButton::Right)
            .on(Pad::LeftTrigger),
        Action::new(shoot[3], "Fire up").on(Key::Up).on(Pad::RightStickUp),
        Action::new(shoot[0], "Fire left").on(Key::Left).on(Pad::RightStickLeft),
        Action::new(shoot[2], "Fire down").on(Key::Down).on(Pad::RightStickDown),
        Action::new(shoot[1], "Fire right").on(Key::Right).on(Pad::RightStickRight),
    ];
    front
}

pub fn set_up(app: &mut App) -> Result<(), Error> {
    let art = Art::load(app)?;
    let view = app.view_world();
    view.insert_resource(Camera2::for_pixel_art(SIGHT[0]));
    view.resource_mut::<Backdrop>().color = [0x14, 0x10, 0x1f, 0xff];
    view.resource_mut::<AppControls>().cursor = Cursor::Hidden;
    effects::set_up(app, &art)?;
    hud::set_up(app, &art)?;
    app.view_world().insert_resource(art);
    app.add_view_system(floor::lay_floor).add_view_system(follow_hero).add_view_system(aim);
    app.add_view_system(figures::draw_zombies).add_view_system(figures::draw_hero);
    app.add_view_system(figures::draw_shots).add_view_system(figures::draw_goals);
    Ok(())
}

/// The seconds from a tick to a frame.
fn since(tick: u64, clock: &Time, time: &FrameTime) -> f32 {
    (clock.tick.saturating_sub(tick) as f32 - 1.0 + time.blend).max(0.0) * clock.step
}

fn follow_hero(
    hero: Source<Query<(&Hero, &PreviousPosition2, &Position2)>>,
    (run, room): (Source<Res<Run>>, Source<Res<Room>>),
    time: Res<FrameTime>,
    mut camera: ResMut<Camera2>,
    mut followed_in: Local<Option<u64>>,
) {
    let Some((hero, previous, position)) = hero.single() else { return };
    // The camera rounds its zoom down, which would leave a small window's figures tiny.
    let (frame, sight) = (camera.extent() * camera.zoom(), SIGHT[usize::from(run.is_last_room())]);
    [camera.width, camera.height] = (frame / ((frame / sight).min_element() + 0.51)).into();
    let is_new = followed_in.replace(room.seed) != Some(room.seed);
    let half_life = if is_new { 0.0 } else { 0.12 };
    camera.follow(time.position2(position, previous) + hero.aim * 14.0, half_life, time.played);
    // The HUD covers the top.
    camera.keep_within(Vec2::ZERO, room.extent() + Vec2::Y * 48.0);
}

fn aim(
    hero: Source<Query<&Position2, With<Hero>>>,
    (input, camera, menus, art): (Res<RawInput>, Res<Camera2>, Res<Menus>, Res<Art>),
    (mut intents, mut canvas): (ResMut<Intents>, ResMut<Canvas>),
) {
    let cursor = input.cursor().filter(|_| !input.prefers_pad() && menus.active().is_none());
    let Some((Position2(hero), cursor)) = hero.single().zip(cursor) else { return };
    let target = camera.to_world(cursor);
    let way = (target - hero - CHEST).normalize_or_zero();
    intents.player(0).set(action::AIM[0], way.x).set(action::AIM[1], way.y);
    canvas.sprite(art.sight.with_layer(layer::MARKS), target, 0.0);
}
