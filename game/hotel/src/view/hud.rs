//! Fills in the HUD that `menus/hotel.lua` lays out, and tells how the night ended.

use std::path::Path;

use linefill::Error;
use linefill::client::MenuId;
use linefill::prelude::*;
use linefill_shell::{Pen, Recap};

use super::Guests;
use crate::rules::guest::FULL_HEALTH;
use crate::rules::heist::{Heist, Objective};
use crate::rules::pickups::Pickup;
use crate::rules::robbers::Robber;
use crate::rules::weapons::{Task, Weapon};
use crate::rules::{Cue, SECOND, What};

const NOTICE_SECONDS: f32 = 2.5;

#[derive(Resource)]
#[reflect(opaque)]
struct Hud(MenuId);

pub fn set_up(app: &mut App) -> Result<(), Error> {
    let id = app.add_menus("builtin:/menus/hotel.lua", &[Path::new("builtin:/menus/theme.lua")])?;
    let menus = app.view_world().resource_mut::<Menus>();
    menus.fit(id, Pen::SIZE);
    menus[id].show("hud");
    app.view_world().insert_resource(Hud(id));
    app.add_view_system(show_guest).add_view_system(show_objective);
    app.add_view_system(show_notices).add_view_system(recap);
    Ok(())
}

fn show_guest(
    (guests, standing): (Guests, Seen<Standing>),
    hud: Res<Hud>,
    mut menus: ResMut<Menus>,
) {
    let Some((_, guest, _)) = guests.single() else { return };
    let (ui, gun) = (&mut menus[hud.0], guest.arms.gun(guest.arms.wielded));
    ui.set_value("health", guest.health / FULL_HEALTH);
    ui.set_text("health_points", guest.health.ceil());
    ui.set_text("score", standing.score);
    ui.set_visible("arms", gun.is_owned);
    ui.set_text("loaded", gun.loaded);
    ui.set_text("spare", format_args!("/ {}", gun.spare));
    let label = match guest.arms.wielded {
        _ if guest.arms.task == Task::Reloading => "RELOADING",
        Weapon::Pistol => "PISTOL",
        Weapon::Shotgun => "SHOTGUN",
    };
    ui.set_text("weapon", label);
}

fn show_objective(
    (objectives, heist): (Found<&'static Objective>, Seen<Heist>),
    robbers: Found<(&'static Robber, &'static Blackboard)>,
    (hud, mut menus): (Res<Hud>, ResMut<Menus>),
) {
    let (ui, objective) = (&mut menus[hud.0], objectives.iter().find(|it| it.step == heist.step));
    ui.set_visible("task", objective.is_some());
    ui.set_text("objective", objective.map_or("", |it| &it.text));
    let guard = objective.and_then(|it| robbers.get(it.guard?));
    let guard =
        guard.filter(|(robber, board)| !robber.is_dead() && board.get("aware") == Some(true));
    ui.set_visible("guard", guard.is_some());
    if let Some((robber, _)) = guard {
        ui.set_value("guard_health", 1.0 - robber.wounds / robber.kind.full_health());
    }
}

fn show_notices(
    mut cues: Heard<Cue>,
    (hud, time, mut menus): (Res<Hud>, Res<FrameTime>, ResMut<Menus>),
    mut seconds: Local<f32>,
) {
    let ui = &mut menus[hud.0];
    *seconds -= time.played;
    for cue in cues.read() {
        let notice = match cue.what {
            What::Checkpoint => "Checkpoint",
            What::Locked => "Locked",
            What::Swung => "Out of ammunition",
            What::Took(Pickup::Bandages) => "Bandages",
            What::Took(Pickup::Bullets) => "Bullets",
            What::Took(Pickup::Shells) => "Shells",
            What::Took(Pickup::Shotgun) => "A shotgun",
            _ => continue,
        };
        ui.set_text("notice", notice);
        *seconds = NOTICE_SECONDS;
    }
    ui.set_visible("notice", *seconds > 0.0);
}

fn recap((heist, standing): (Seen<Heist>, Seen<Standing>), mut recap: ResMut<Recap>) {
    if standing.is_over() && recap.0.is_empty() {
        let ending = match standing.outcome {
            Outcome::Won => {
                "The police pull up, and you hand over the jewels. Your room is free of charge."
            }
            _ => "The gang gets away with the jewels.",
        };
        let (seconds, kills) = (heist.ticks / SECOND, heist.kills);
        recap.0 = format!("{ending}\nTime {}:{:02}, robbers {kills}", seconds / 60, seconds % 60);
    }
}
