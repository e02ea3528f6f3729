//! Fills in `menus/horde.lua`: the HUD, and the choice of a boost.

use std::fmt::Write;
use std::path::Path;

use linefill::Error;
use linefill::client::{MenuId, Ui};
use linefill::prelude::*;
use linefill_shell::Recap;

use super::art::Art;
use crate::rules::{Boost, Challenge, Hero, ROOMS, Run, SECOND, Stage, Task, Zombie, action};

#[derive(Resource)]
#[reflect(opaque)]
struct Hud {
    id: MenuId,
    /// Each boost's.
    icons: Vec<Sprite>,
}

pub fn set_up(app: &mut App, art: &Art) -> Result<(), Error> {
    let id = app.add_menus("builtin:/menus/horde.lua", &[Path::new("builtin:/menus/theme.lua")])?;
    let icons =
        Boost::ALL.iter().map(|boost| Ok(art.sheet.flipbook(&format!("{boost:?}"))?.sprite()));
    let (icons, view) = (icons.collect::<Result<_, Error>>()?, app.view_world());
    view.resource_mut::<Menus>().fit(id, Vec2::new(640.0, 360.0));
    view.insert_resource(Hud { id, icons });
    app.add_view_system(offer_boosts).add_view_system(fill_hud).add_view_system(recap);
    Ok(())
}

/// A boost's name, and what it does.
fn describe(boost: Boost) -> [&'static str; 2] {
    match boost {
        Boost::Damage => ["Heavy rounds", "Bullets do 8 more damage, on a base of 10"],
        Boost::Rate => ["Hair trigger", "Fire 40% faster"],
        Boost::Spread => ["Extra barrel", "One more bullet in every shot"],
        Boost::Pierce => ["Steel tips", "Bullets go through two more zombies"],
        Boost::Range => ["Long barrel", "Bullets fly 50% farther"],
        Boost::Knockback => ["Mule kick", "Hits throw zombies far back"],
        Boost::Critical => ["Dead eye", "One more hit in four does four times the damage"],
        Boost::Blast => ["Bad gas", "One more zombie in five bursts when shot dead"],
        Boost::Speed => ["Light boots", "Run 20% faster"],
        Boost::Dash => ["Second wind", "The dash is ready 40% sooner"],
        Boost::Health => ["Big heart", "40 more health"],
        Boost::Healing => ["Field dressing", "Heal one point a second in a fight"],
        Boost::Armour => ["Plated vest", "Take 30% less damage"],
        Boost::Scavenger => ["Scavenger", "Zombies drop many more medkits"],
    }
}

fn advice(task: Task) -> &'static str {
    match task {
        Task::Survive => "Stay alive",
        Task::Quota => "Thin them out",
        Task::Zone => "Hold the zone",
        Task::Nests => "Destroy the nests",
    }
}

fn offer_boosts(
    (run, hero): (Source<Res<Run>>, Source<Query<&Hero>>),
    hud: Res<Hud>,
    (mut menus, mut intents): (ResMut<Menus>, ResMut<Intents>),
) {
    let ui = &mut menus[hud.id];
    let Some(hero) = hero.single().filter(|_| run.stage == Stage::Picking) else {
        ui.show("hud");
        return;
    };
    if ui.shown() != Some("boosts") {
        for (at, boost) in run.offer.into_iter().enumerate() {
            let ([name, effect], icon) = (describe(boost), hud.icons[boost as usize]);
            ui.bind_image(&format!("icon{at}"), icon.image(), icon.size());
            ui.set_text(&format!("name{at}"), name);
            ui.set_text(&format!("effect{at}"), effect);
            ui.set_text(
                &format!("level{at}"),
                format_args!("Level {}", hero.levels[boost as usize] + 1),
            );
        }
        let (next, task) = (run.room + 2, advice(run.tasks[run.room as usize + 1]));
        ui.set_text("next", format_args!("Next is room {next} of {ROOMS}: {task}"));
        ui.show("boosts");
        ui.focus("card1");
    }
    // A button that is still being hammered from the fight picks nothing.
    let clicked = ["card0", "card1", "card2"].iter().position(|card| ui.clicked(card));
    if let Some(at) = clicked.filter(|_| run.age > SECOND / 3) {
        intents.player(0).set(action::PICK, at as f32 + 1.0);
    }
}

fn fill_hud(
    (run, challenge, standing): (Source<Res<Run>>, Source<Res<Challenge>>, Source<Res<Standing>>),
    (hero, zombies): (Source<Query<&Hero>>, Source<Query<&Zombie>>),
    hud: Res<Hud>,
    mut menus: ResMut<Menus>,
) {
    let (Some(hero), ui) = (hero.single(), &mut menus[hud.id]) else { return };
    let (stats, room) = (hero.stats(), run.room + 1);
    ui.set_value("health", hero.health / stats.health);
    ui.set_text("health_points", hero.health.ceil());
    ui.set_value("dash", 1.0 - hero.dash_wait as f32 / stats.dash_wait.max(1) as f32);
    ui.set_text("score", standing.score);
    ui.set_text("room", format_args!("room {room}/{ROOMS} {:5} undead", zombies.len()));
    show_task(ui, &challenge);

    ui.set_visible("banner", matches!(run.stage, Stage::Arriving | Stage::Cleared));
    match run.stage {
        Stage::Cleared => ui.set_text("headline", "Cleared!"),
        _ => ui.set_text("headline", advice(challenge.task)),
    }
    match run.stage {
        Stage::Cleared => ui.set_text("advice", ""),
        _ if run.is_last_room() => {
            ui.set_text("advice", "Overdrive: a bigger gun, and a dash that explodes")
        }
        _ => ui.set_text("advice", format_args!("Room {room} of {ROOMS}")),
    }
}

fn show_task(ui: &mut Ui, &Challenge { task, goal, done, .. }: &Challenge) {
    let left = goal.saturating_sub(done);
    match task {
        Task::Survive => {
            ui.set_text("task", format_args!("Survive for {} s", left.div_ceil(SECOND)))
        }
        Task::Quota => ui.set_text("task", format_args!("Kill {left} more")),
        Task::Zone => {
            ui.set_text("task", format_args!("Hold the zone for {} s", left.div_ceil(SECOND)))
        }
        Task::Nests => ui.set_text("task", format_args!("Nests left: {left}")),
    }
    ui.set_value("progress", done as f32 / goal as f32);
}

fn recap((run, clock): (Source<Res<Run>>, Source<Res<Time>>), mut recap: ResMut<Recap>) {
    if run.stage == Stage::Over && recap.0.is_empty() {
        let (room, kills, seconds) = (run.room + 1, run.kills, clock.tick / u64::from(SECOND));
        _ = write!(
            recap.0,
            "Room {room} of {ROOMS}\n{kills} kills in {}:{:02}",
            seconds / 60,
            seconds % 60
        );
    }
}
