//! A sound for each event, and the grinder's growl.

use linefill::Error;
use linefill::audio::Play;
use linefill::client::Audio;
use linefill::prelude::*;
use linefill_shell::Sounds;

use super::camera::MIDDLE;
use crate::rules::{Event, Grinder, Hero, Loot, SECTIONS_PER_ZONE, What};

const NAMES: [&str; 17] = [
    "jump", "land", "reload", "shot", "empty", "stomp", "hit", "kill", "crumble", "gem", "hurt",
    "heal", "combo", "screech", "grind", "death", "deeper",
];
/// The pixels within which the grinder is heard.
const EARSHOT: f32 = 170.0;
/// The seconds between its growls, which overlap.
const GROWL_EVERY: f32 = 0.36;

pub fn set_up(app: &mut App) -> Result<(), Error> {
    let sounds = Sounds::load(app, "builtin:/sounds/shaft", NAMES)?;
    app.view_world().insert_resource(sounds);
    app.add_view_system(sound_events).add_view_system(growl);
    Ok(())
}

fn sound_events(mut heard: Heard<Event>, sounds: Res<Sounds>, mut audio: ResMut<Audio>) {
    for &Event(what, place) in heard.read() {
        let plain = Play::default().pan(0.5 * (place.x / MIDDLE - 1.0));
        let varied = plain.vary(1.0);
        let (name, how) = match what {
            What::Jumped => ("jump", varied),
            What::Landed => ("land", varied),
            What::Reloaded => ("reload", plain),
            What::Fired => ("shot", varied),
            What::Clicked => ("empty", plain),
            What::Stomped => ("stomp", varied),
            What::Hit => ("hit", varied),
            What::Glanced => ("hit", varied.pitch(2.2).volume(0.5)),
            What::Broke(_) => ("crumble", varied),
            // It rises with the combo.
            What::Killed(_, combo) => ("kill", plain.pitch(1.0 + 0.07 * combo.min(14) as f32)),
            What::Cashed(..) => ("combo", plain),
            What::Woke => ("screech", varied),
            What::Took(Loot::Heart) => ("heal", plain),
            What::Took(_) => ("gem", varied),
            What::Hurt => ("hurt", plain),
            What::Died => ("death", plain),
            What::Descended(depth) if depth.is_multiple_of(SECTIONS_PER_ZONE) => ("deeper", plain),
            What::Descended(_) => continue,
        };
        sounds.play(&mut audio, name, how);
    }
}

fn growl(
    (hero, grinder): (Seen<Hero>, Seen<Grinder>),
    (time, sounds): (Res<FrameTime>, Res<Sounds>),
    mut waited: Local<f32>,
    mut audio: ResMut<Audio>,
) {
    let nearness = 1.0 - (grinder.y - hero.body.position.y) / EARSHOT;
    *waited += time.played;
    if hero.body.is_live && nearness > 0.0 && *waited > GROWL_EVERY {
        *waited = 0.0;
        sounds.play(&mut audio, "grind", Play::default().volume(1.5 * nearness));
    }
}
