//! Pictures, sound and the HUD. All of it reads the rules' world, which on a client is a copy.

mod hud;

use linefill::Error;
use linefill::net::{Here, Match};
use linefill::prelude::*;
use linefill_athlete::view::{self as athlete, Figure};
use linefill_shell::{Front, Pen};

use crate::rules::course::Course;
use crate::rules::runner::Runner;

const LIME: [u8; 4] = [0xd0, 0xee, 0x7a, 255];

pub fn front() -> Front {
    let mut front = Front::new("Race");
    front.summary = "Run, ride and swing to the finish, against bots or friends.";
    front.how_to_play = "Pass every gate. Hold the hook to swing from a glowing anchor, and let go on \
        the way up. A jump from a platform keeps its speed. Enter opens the chat.";
    front.logo = Some("builtin:/sprites/ui/race.png".into());
    front.music = Some("builtin:/sounds/sport/race_music.wav".into());
    (front.is_3d, front.has_best_times, front.actions) = (true, true, athlete::actions(false));
    front
}

pub fn set_up(app: &mut App) -> Result<(), Error> {
    athlete::set_up(app, &["gate", "fall", "finish"])?;
    app.add_view_system(mark_the_next_gate).add_view_system(fade_those_in_the_way);
    hud::set_up(app)
}

/// A rival who is nearer to the camera than the runner that it follows, or on the same spot, is
/// seen through.
fn fade_those_in_the_way(
    mut figures: Query<(&Figure, &Position3, &mut ModelInstance)>,
    (camera, rig): (Res<Camera>, Res<CameraRig>),
) {
    let mut followed = None;
    for (figure, at, _) in &mut figures {
        if rig.target == Some(figure.athlete) {
            followed = Some(at.0);
        }
    }
    for (figure, Position3(at), model) in &mut figures {
        let overlap = followed.map_or(0.0, |own| 2.0 * (0.6 - at.distance(own)));
        let nearness = (rig.reach - at.distance(camera.eye())).max(overlap).clamp(0.0, 1.0);
        let is_rival = rig.target != Some(figure.athlete);
        model.tint[3] = 255 - (200.0 * nearness * f32::from(is_rival)) as u8;
    }
}

fn mark_the_next_gate(
    (runners, course, here): (Found<&'static Runner>, Seen<Course>, Seen<Here>),
    (it, time): (Seen<Match>, Seen<Time>),
    (camera, menus, mut canvas): (Res<Camera>, Res<Menus>, ResMut<Canvas>),
) {
    // The countdown has the middle of the picture for a second of play.
    let is_clear = it.ticks_played(time.tick) >= Some(Time::TICKS_PER_SECOND.into());
    let own = runners
        .iter()
        .find(|runner| Some(runner.seat) == here.seat)
        .filter(|_| is_clear && menus.only.is_none());
    if let Some(gate) = own.and_then(|own| course.gates.get(own.gate.saturating_add(1))) {
        let word = format!("{:.0} m", gate.at.distance(camera.eye()));
        Pen::new(&mut canvas, &camera).point_at(gate.at + Vec3::Y * 5.5, LIME, &word);
    }
}
