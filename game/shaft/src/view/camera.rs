//! Keeps the hero in the top third of the picture, since all that matters is below.

use linefill::prelude::*;

use crate::rules::{COLUMNS, Event, Hero, SECTION_HEIGHT, TILE, What};

/// The least that is shown: the shaft, with room for the HUD on each side.
pub const PICTURE: Vec2 = Vec2::new(320.0, 240.0);
pub const MIDDLE: f32 = COLUMNS as f32 * TILE / 2.0;
const LOOK_DOWN: f32 = 36.0;

pub fn set_up(app: &mut App) {
    let mut camera = Camera2::for_pixel_art(PICTURE);
    camera.center = Vec2::new(MIDDLE, app.world().resource::<Hero>().body.position.y - LOOK_DOWN);
    app.view_world().insert_resource(camera);
    app.add_view_system(follow_hero);
}

fn follow_hero(
    mut heard: Heard<Event>,
    hero: Seen<Hero>,
    time: Res<FrameTime>,
    mut camera: ResMut<Camera2>,
) {
    for &Event(what, _) in heard.read() {
        match what {
            What::Descended(_) => camera.center.y += SECTION_HEIGHT,
            What::Fired | What::Broke(_) => camera.shake(1.0),
            What::Killed(..) => camera.shake(2.0),
            What::Hurt => camera.shake(5.0),
            What::Died => camera.shake(9.0),
            _ => {}
        }
    }
    // Leading a fall makes up for how far the camera lags behind it.
    let lead = if hero.body.is_live { 0.14 * hero.body.velocity.y.min(0.0) } else { 0.0 };
    let target = Vec2::new(MIDDLE, hero.body.shown(time.blend).y - LOOK_DOWN + lead);
    camera.follow(target, 0.09, time.played);
}
