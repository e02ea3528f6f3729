//! The sounds of the guest, the doors and footsteps. Trees, scripts and impacts name their own.

use linefill::Error;
use linefill::audio::Play;
use linefill::prelude::*;
use linefill::sim::Shot;
use linefill_shell::Sounds;

use super::Guests;
use crate::rules::weapons::{Task, Weapon};
use crate::rules::{Cue, What, material};

const NAMES: [&str; 19] = [
    "pistol",
    "shotgun",
    "pump",
    "dry",
    "swing",
    "reload",
    "switch",
    "hurt",
    "flesh",
    "death",
    "door_open",
    "door_shut",
    "locked",
    "pickup",
    "objective",
    "ricochet",
    "step",
    "siren",
    "impact_soft",
];
/// Metres between the guest's footsteps.
const PACE: f32 = 1.7;

pub fn set_up(app: &mut App) -> Result<(), Error> {
    let sounds = Sounds::load(app, "builtin:/sounds/hotel", NAMES)?;
    app.view_world().insert_resource(sounds);
    app.add_view_system(sound_cues).add_view_system(sound_others).add_view_system(sound_guest);
    Ok(())
}

fn placed(at: Vec3, range: f32) -> Play {
    Play::default().vary(1.0).at(at).within(range / 8.0, range)
}

fn sound_cues(mut cues: Heard<Cue>, sounds: Res<Sounds>, mut audio: ResMut<Audio>) {
    for &Cue { what, at } in cues.read() {
        let (plain, varied) = (Play::default(), Play::default().vary(0.8));
        let (name, how) = match what {
            What::Fired(Weapon::Pistol) => ("pistol", varied),
            What::Fired(Weapon::Shotgun) => ("shotgun", varied),
            What::Swung => {
                sounds.play(&mut audio, "dry", plain);
                ("swing", varied)
            }
            What::Reloading => ("reload", plain),
            What::Switched => ("switch", plain),
            What::Hurt => ("hurt", varied),
            What::Wounded { in_head } => ("flesh", varied.pitch(if in_head { 1.5 } else { 1.0 })),
            What::Killed => ("death", placed(at, 35.0)),
            What::DoorOpened => ("door_open", placed(at, 16.0)),
            What::DoorShut => ("door_shut", placed(at, 16.0)),
            What::Locked => ("locked", placed(at, 16.0)),
            What::Took(_) => ("pickup", plain),
            What::Checkpoint => ("objective", plain),
        };
        sounds.play(&mut audio, name, how);
    }
}

fn sound_others(
    (mut moments, mut shots): (Heard<AnimationEvent>, Heard<Shot>),
    places: Found<&'static Position3>,
    (sounds, mut audio): (Res<Sounds>, ResMut<Audio>),
) {
    for moment in moments.read() {
        let Some(Position3(at)) = places.get(moment.entity) else { continue };
        if moment.name == "footstep" {
            sounds.play(&mut audio, "step", placed(at, 11.0).pitch(0.8));
        } else if moment.name == "thud" {
            sounds.play(&mut audio, "impact_soft", placed(at, 20.0).pitch(0.7));
        }
    }
    for shot in shots.read().filter(|it| [material::STONE, material::METAL].contains(&it.material))
    {
        sounds.play(&mut audio, "ricochet", placed(shot.point, 14.0).vary(3.0));
    }
}

#[derive(Reflect, Default)]
struct Sounded {
    walked: f32,
    has_pumped: bool,
    has_won: bool,
}

fn sound_guest(
    (guests, standing): (Guests, Seen<Standing>),
    (time, sounds, mut audio): (Res<FrameTime>, Res<Sounds>, ResMut<Audio>),
    mut last: Local<Sounded>,
) {
    let Some((_, guest, character)) = guests.single() else { return };
    last.walked += character.ground().map_or(0.0, |_| character.velocity.length() * time.played);
    if last.walked > PACE {
        last.walked = 0.0;
        sounds.play(&mut audio, "step", Play::default().vary(2.0).volume(0.5));
    }
    let arms = &guest.arms;
    let pumps = (arms.wielded, arms.task) == (Weapon::Shotgun, Task::Recoiling)
        && arms.ticks[0] * 5 < arms.ticks[1] * 3;
    let has_won = standing.outcome == Outcome::Won;
    let Sounded { has_pumped, has_won: had_won, .. } = &mut *last;
    for (name, is_so, was_so) in [("pump", pumps, has_pumped), ("siren", has_won, had_won)] {
        if !std::mem::replace(was_so, is_so) && is_so {
            sounds.play(&mut audio, name, Play::default());
        }
    }
}
