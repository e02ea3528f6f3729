//! Fills in the HUD that `menus/shaft.lua` lays out.

use std::path::Path;

use linefill::Error;
use linefill::client::{MenuId, Menus};
use linefill::prelude::*;
use linefill_shell::Recap;

use super::camera::PICTURE;
use super::{ZONES, zone};
use crate::rules::{BUTTON, Hero, LEFT, RIGHT, SECTIONS_PER_ZONE, Shaft, Tally};

#[derive(Resource)]
#[reflect(opaque)]
struct Hud {
    id: MenuId,
    /// The ids of each heart and bullet, full and empty.
    hearts: Vec<[String; 2]>,
    bullets: Vec<[String; 2]>,
}

pub fn set_up(app: &mut App) -> Result<(), Error> {
    let id = app.add_menus("builtin:/menus/shaft.lua", &[Path::new("builtin:/menus/theme.lua")])?;
    let menus = app.view_world().resource_mut::<Menus>();
    menus.fit(id, PICTURE);
    menus[id].show("hud");
    let ids = |name: &str, count: u32| {
        Vec::from_iter(
            (1..=count).map(|number| [format!("{name} {number}"), format!("no {name} {number}")]),
        )
    };
    let (hearts, bullets) =
        (ids("heart", Hero::MOST_HEALTH), ids("bullet", Hero::LARGEST_MAGAZINE));
    app.view_world().insert_resource(Hud { id, hearts, bullets });
    app.add_view_system(fill_in_hud).add_view_system(recap);
    Ok(())
}

fn fill_in_hud(
    (hero, shaft, tally, standing): (Seen<Hero>, Seen<Shaft>, Seen<Tally>, Seen<Standing>),
    (hud, bindings): (Res<Hud>, Res<Bindings>),
    mut menus: ResMut<Menus>,
) {
    let ui = &mut menus[hud.id];
    let gauges = [
        (&hud.hearts, hero.health, Hero::MOST_HEALTH),
        (&hud.bullets, hero.bullets, hero.magazine),
    ];
    for (ids, left, most) in gauges {
        for (index, [full, empty]) in (0..).zip(ids) {
            ui.set_visible(full, index < left);
            ui.set_visible(empty, (left..most).contains(&index));
        }
    }
    ui.set_text("score", standing.score);
    ui.set_text("depth", format_args!("{} m", tally.metres));
    ui.set_text("gems", tally.gems);
    ui.set_text("best combo", tally.best_combo);

    ui.set_visible("banner", shaft.depth > 0 && shaft.depth.is_multiple_of(SECTIONS_PER_ZONE));
    ui.set_text("zone", ZONES[zone(shaft.depth)]);
    ui.set_visible("hint", tally.metres < 3 && hero.body.is_live);
    let key = |action| bindings.controls(action).first();
    if let [Some(left), Some(right), Some(button)] = [LEFT, RIGHT, BUTTON].map(key) {
        ui.set_text("steer keys", format_args!("{left}, {right}"));
        ui.set_text("button key", button);
    }
}

fn recap((tally, standing): (Seen<Tally>, Seen<Standing>), mut recap: ResMut<Recap>) {
    if standing.is_over() && recap.0.is_empty() {
        let Tally { metres, gems, kills, best_combo, .. } = **tally;
        recap.0 = format!("Depth {metres} m, gems {gems}\nKills {kills}, top combo {best_combo}");
    }
}
