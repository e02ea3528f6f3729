//! Fills in the HUD that `menus/crystals.lua` lays out, and points the way home.

use std::path::Path;

use linefill::Error;
use linefill::audio::Play;
use linefill::client::MenuId;
use linefill::net::{Here, Match, Player, To};
use linefill::prelude::*;
use linefill_shell::{Pen, Sounds, seat_color};

use crate::rules::arena::Arena;
use crate::rules::raider::{FULL_LOAD, Raider};
use crate::rules::sentry::Hunted;
use crate::rules::{Deed, Spotted, What};

const NOTICE_SECONDS: f32 = 2.0;
const BONE: [u8; 4] = [0xf2, 0xf0, 0xe5, 255];
const RED: [u8; 4] = [0xe6, 0x38, 0x3f, 255];

#[derive(Resource)]
#[reflect(opaque)]
struct Hud(MenuId);

pub fn set_up(app: &mut App) -> Result<(), Error> {
    let id =
        app.add_menus("builtin:/menus/crystals.lua", &[Path::new("builtin:/menus/theme.lua")])?;
    let menus = app.view_world().resource_mut::<Menus>();
    menus.fit(id, Pen::SIZE);
    menus[id].show("hud");
    app.view_world().insert_resource(Hud(id));
    app.add_view_system(show_match).add_view_system(show_raider).add_view_system(show_notices);
    Ok(())
}

fn show_match(
    (raiders, it): (Found<(&'static Player, &'static Raider)>, Seen<Match>),
    (arena, time): (Seen<Arena>, Seen<Time>),
    (hud, mut menus): (Res<Hud>, ResMut<Menus>),
) {
    let (ui, left) = (&mut menus[hud.0], arena.seconds_left(&it, time.tick).ceil() as u32);
    ui.set_text("timer", format_args!("{}:{:02}", left / 60, left % 60));
    ui.set_color("timer", if left <= 10 { RED } else { BONE });
    let leader = raiders
        .iter()
        .filter(|(_, it)| it.banked > 0)
        .min_by_key(|(player, it)| (u32::MAX - it.banked, player.0));
    match leader.and_then(|(player, raider)| Some((player.0, it.seat(player.0)?, raider.banked))) {
        Some((seat, taken, banked)) => {
            ui.set_text("leader", format_args!("{} {banked}", taken.name));
            ui.set_color("leader", seat_color(seat));
        }
        None => {
            ui.set_text("leader", "Nobody yet");
            ui.set_color("leader", BONE);
        }
    }
}

fn show_raider(
    raiders: Found<(
        &'static Player,
        &'static Raider,
        Option<&'static Character3>,
        Option<&'static Hunted>,
    )>,
    (rig, camera, hud): (Res<CameraRig>, Res<Camera>, Res<Hud>),
    (mut menus, mut canvas): (ResMut<Menus>, ResMut<Canvas>),
) {
    let Some((&Player(seat), raider, character, hunted)) =
        rig.target.and_then(|it| raiders.get(it))
    else {
        return;
    };
    if raider.carried > 0 && menus.only.is_none() {
        Pen::new(&mut canvas, &camera).point_at(
            raider.home + Vec3::Y * 3.0,
            seat_color(seat),
            "base",
        );
    }
    let ui = &mut menus[hud.0];
    ui.set_text("score", raider.banked);
    match raider.carried {
        FULL_LOAD.. => ui.set_text("carried", format_args!("Carrying {}: full", raider.carried)),
        carried => ui.set_text("carried", format_args!("Carrying {carried}")),
    }
    ui.set_value("load", raider.carried as f32 / FULL_LOAD as f32);
    let waiting = character.map_or(0.0, |it| it.dash_wait() / it.gait.dash_cooldown);
    ui.set_text("dash_words", if waiting > 0.0 { "Dash" } else { "Dash ready" });
    ui.set_value("dash", 1.0 - waiting);
    ui.set_visible("hunted", hunted.is_some());
}

fn show_notices(
    (mut deeds, mut alerts): (Heard<Deed>, Heard<To<Spotted>>),
    (players, it, here): (Found<&'static Player>, Seen<Match>, Seen<Here>),
    (hud, time, sounds): (Res<Hud>, Res<FrameTime>, Res<Sounds>),
    (mut menus, mut audio, mut seconds): (ResMut<Menus>, ResMut<Audio>, Local<f32>),
) {
    let (ui, name) =
        (&mut menus[hud.0], |seat| it.seat(seat).map_or("Someone", |seat| &*seat.name));
    *seconds -= time.played;
    for &Deed { what, raider } in deeds.read() {
        let Some(&Player(seat)) = players.get(raider) else { continue };
        let notice = match (what, Some(seat) == here.seat) {
            (What::Banked(count), true) => format!("Banked {count}"),
            (What::Hit { by, dropped: dropped @ 1.. }, true) => {
                format!("{} made you drop {dropped}", by.map_or("A sentry", name))
            }
            (What::Hit { by: by @ Some(_), dropped: dropped @ 1.. }, false) if by == here.seat => {
                format!("{} dropped {dropped}", name(seat))
            }
            _ => continue,
        };
        ui.set_text("notice", notice);
        *seconds = NOTICE_SECONDS;
    }
    ui.set_visible("notice", *seconds > 0.0);
    if alerts.read().filter(|alert| Some(alert.seat) == here.seat).count() > 0 {
        sounds.play(&mut audio, "alert", Play::default());
    }
}
