//! Fills in the HUD that `menus/race.lua` lays out, sounds the player's progress, and keeps best times.

use std::path::Path;

use linefill::Error;
use linefill::audio::Play;
use linefill::client::MenuId;
use linefill::net::{Here, Match, Playlist, Stage};
use linefill::prelude::*;
use linefill_athlete::view::Figure;
use linefill_shell::{Bests, Pen, Recap, Sounds, seat_color};

use crate::rules::course::{Course, Medals};
use crate::rules::heat::{Finished, Heat, seconds};
use crate::rules::runner::Runner;

const NOTICE_SECONDS: f32 = 2.5;

#[derive(Resource)]
#[reflect(opaque)]
struct Hud {
    id: MenuId,
    /// The player's runner in the last frame.
    last: Option<Runner>,
    notice_seconds: f32,
}

impl Hud {
    fn notify(&mut self, menus: &mut Menus, text: impl std::fmt::Display) {
        menus[self.id].set_text("notice", text);
        self.notice_seconds = NOTICE_SECONDS;
    }
}

pub fn set_up(app: &mut App) -> Result<(), Error> {
    let id = app.add_menus("builtin:/menus/race.lua", &[Path::new("builtin:/menus/theme.lua")])?;
    let menus = app.view_world().resource_mut::<Menus>();
    menus.fit(id, Pen::SIZE);
    menus[id].show("hud");
    app.view_world().insert_resource(Hud { id, last: None, notice_seconds: 0.0 });
    app.add_view_system(show_times).add_view_system(show_ranks);
    app.add_view_system(show_progress).add_view_system(show_finishes);
    Ok(())
}

fn level_name<'a>(playlist: &'a Playlist, it: &Match) -> &'a str {
    playlist.levels().get(it.level()).map_or("", |listing| &listing.name)
}

fn show_times(
    (it, playlist, time): (Seen<Match>, Seen<Playlist>, Seen<Time>),
    (medals, heat): (Seen<Medals>, Source<Option<Res<Heat>>>),
    (hud, bests, mut menus): (Res<Hud>, Res<Bests>, ResMut<Menus>),
) {
    let (ui, played) = (&mut menus[hud.id], it.ticks_played(time.tick).unwrap_or(0).max(0) as u32);
    let own = hud.last.as_ref().and_then(|own| own.time);
    ui.set_text("time", format_args!("{:.2}", seconds(own.unwrap_or(played))));
    let left =
        heat.as_ref().and_then(|heat| heat.deadline).map(|end| seconds(end.saturating_sub(played)));
    ui.set_visible("deadline", left.is_some());
    ui.set_text("deadline", format_args!("Ends in {:.0} s", left.unwrap_or(0.0).ceil()));
    let best = bests.get(level_name(&playlist, &it));
    ui.set_visible("best", best.is_some());
    let times = [
        ("gold", medals.gold),
        ("silver", medals.silver),
        ("bronze", medals.bronze),
        ("best", best.unwrap_or(0.0)),
    ];
    times
        .into_iter()
        .for_each(|(id, seconds)| ui.set_text(id, format_args!("{id:6} {seconds:6.2}")));
}

fn show_ranks(
    (runners, course, it): (
        Found<(&'static Runner, &'static Position3)>,
        Seen<Course>,
        Seen<Match>,
    ),
    (hud, mut menus): (Res<Hud>, ResMut<Menus>),
) {
    let mut all = Vec::from_iter(runners.iter());
    all.sort_by_key(|(runner, Position3(at))| {
        let left = course
            .gates
            .get(runner.gate.saturating_add(1))
            .map_or(0.0, |gate| gate.at.distance(*at));
        (runner.time.unwrap_or(u32::MAX), std::cmp::Reverse(runner.gate), left as u32, runner.seat)
    });
    for place in 0..Match::SEATS {
        let (ui, id) = (&mut menus[hud.id], format!("rank{place}"));
        let ranked = all.get(place).and_then(|(runner, _)| Some((runner, it.seat(runner.seat)?)));
        ui.set_visible(&id, ranked.is_some());
        if let Some((runner, seat)) = ranked {
            let time =
                runner.time.map(|ticks| format!(" {:.2}", seconds(ticks))).unwrap_or_default();
            ui.set_text(&id, format_args!("{} {}{time}", place + 1, seat.name));
            ui.set_color(&id, seat_color(runner.seat));
        }
    }
}

fn show_progress(
    (runners, course, rig): (Found<&'static Runner>, Seen<Course>, Res<CameraRig>),
    (figures, frame, sounds): (Query<&Figure>, Res<FrameTime>, Res<Sounds>),
    (mut hud, mut menus, mut audio): (ResMut<Hud>, ResMut<Menus>, ResMut<Audio>),
) {
    hud.notice_seconds -= frame.played;
    menus[hud.id].set_visible("notice", hud.notice_seconds > 0.0);
    let own = rig.target.and_then(|target| runners.get(target)).cloned();
    let last = std::mem::replace(&mut hud.last, own.clone());
    let Some((last, own)) = last.zip(own) else { return };
    let (ui, gates) = (&mut menus[hud.id], course.gates.len().saturating_sub(1));
    ui.set_text("gates", format_args!("Gate {} of {gates}", own.gate));
    ui.set_value("progress", own.gate as f32 / gates as f32);
    let speed =
        figures.iter().find(|figure| figure.seat == own.seat).map(|it| it.velocity.length());
    ui.set_text("speed", format_args!("{:.0} km/h", speed.unwrap_or(0.0) * 3.6));
    if own.gate > last.gate {
        sounds.play(
            &mut audio,
            if own.time.is_some() { "finish" } else { "gate" },
            Play::default(),
        );
        hud.notify(&mut menus, if own.time.is_some() { "Finished!" } else { "Checkpoint" });
    } else if own.falls > last.falls {
        sounds.play(&mut audio, "fall", Play::default());
        hud.notify(&mut menus, "Back to the last gate");
    }
}

/// Only the authority's word makes a best time.
fn show_finishes(
    (mut finishes, it, here, playlist): (Heard<Finished>, Seen<Match>, Seen<Here>, Seen<Playlist>),
    (medals, mut bests, mut recap): (Seen<Medals>, ResMut<Bests>, ResMut<Recap>),
    (mut hud, mut menus): (ResMut<Hud>, ResMut<Menus>),
) {
    if it.stage() < Stage::Play {
        recap.0.clear();
    }
    for &Finished { seat, ticks } in finishes.read() {
        let (time, name) = (seconds(ticks), it.seat(seat).map_or("", |seat| &seat.name));
        if Some(seat) != here.seat {
            hud.notify(&mut menus, format_args!("{name} has finished, in {time:.2} s"));
            continue;
        }
        if bests.offer(level_name(&playlist, &it), time) {
            recap.0 = "Your best time yet!".into();
        }
        let medal = medals.for_time(time).unwrap_or("no medal");
        hud.notify(&mut menus, format_args!("{time:.2} s: {medal}. {}", recap.0));
    }
}
