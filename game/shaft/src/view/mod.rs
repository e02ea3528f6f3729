//! Pictures, sound and the HUD. All of it reads the rules' world, and none of it is in the hash.

mod art;
mod camera;
mod effects;
mod figures;
mod hud;
mod sounds;
mod terrain;

use linefill::Error;
use linefill::client::{MouseButton, Pad};
use linefill::prelude::*;
use linefill_shell::{Action, Front};

use crate::rules::{BUTTON, Event, LEFT, RIGHT, SECTIONS_PER_ZONE};

/// The zones, which come round again. The sheet has rock for each.
const ZONES: [&str; 5] = ["The Caves", "The Old Mine", "The Glacier", "The Roots", "The Geode"];

/// From back to front.
mod layer {
    pub const FAR_WALL: i8 = -9;
    pub const FAR_THINGS: i8 = -8;
    pub const GLOW: i8 = -7;
    pub const TILES: i8 = 0;
    pub const LOOT: i8 = 1;
    pub const FOES: i8 = 2;
    pub const HERO: i8 = 3;
    pub const EFFECTS: i8 = 4;
    pub const GRINDER: i8 = 5;
    pub const NUMBERS: i8 = 6;
}

// The palette's colours that tint things.
const INK: [u8; 4] = [0x14, 0x10, 0x1f, 255];
const SLATE: [u8; 4] = [0x4f, 0x4d, 0x6e, 255];
const MIST: [u8; 4] = [0xaa, 0xb1, 0xc7, 255];
const RED: [u8; 4] = [0xd6, 0x38, 0x3f, 255];
const ORANGE: [u8; 4] = [0xf2, 0x82, 0x3a, 255];
const GOLD: [u8; 4] = [0xff, 0xd1, 0x5c, 255];
const SKIN: [u8; 4] = [0xe3, 0xa9, 0x83, 255];
const LIME: [u8; 4] = [0x86, 0xbf, 0x54, 255];
const CYAN: [u8; 4] = [0x6f, 0xd6, 0xe8, 255];
const VIOLET: [u8; 4] = [0xa0, 0x4f, 0xb0, 255];
const WHITE: [u8; 4] = [255; 4];

/// The place in [`ZONES`] of a section.
fn zone(depth: u32) -> usize {
    (depth / SECTIONS_PER_ZONE) as usize % ZONES.len()
}

pub fn front() -> Front {
    let mut front = Front::new("Shaft");
    front.summary = "Fall for ever, with one button and a gun in each boot.";
    front.how_to_play = "One button jumps, and in the air it shoots down. Stomp or land to reload. \
        Kill without landing for a combo. Never stomp on red, and keep ahead of the grinder.";
    front.logo = Some("builtin:/sprites/ui/shaft.png".into());
    front.music = Some("builtin:/sounds/shaft/music.wav".into());
    // The HUD teaches them.
    front.taught_actions = 0;
    front.actions = vec![
        Action::new(LEFT, "Left").on(Key::Left).on(Key::A).on(Pad::Left).on(Pad::LeftStickLeft),
        Action::new(RIGHT, "Right")
            .on(Key::Right)
            .on(Key::D)
            .on(Pad::Right)
            .on(Pad::LeftStickRight),
        Action::new(BUTTON, "Jump, shoot").on(Key::Space).on(MouseButton::Left).on(Pad::South),
    ];
    front
}

pub fn set_up(app: &mut App) -> Result<(), Error> {
    let art = art::Art::load(app)?;
    app.view_world().resource_mut::<Backdrop>().color = INK;
    camera::set_up(app);
    effects::set_up(app, &art);
    app.add_view_system(terrain::draw_far_wall)
        .add_view_system(terrain::draw_tiles)
        .add_view_system(figures::draw_hero)
        .add_view_system(figures::draw_foes)
        .add_view_system(figures::draw_things)
        .add_view_system(figures::draw_grinder);
    sounds::set_up(app)?;
    hud::set_up(app)?;
    app.view_world().insert_resource(art);
    Ok(())
}

/// The seconds of play, for what loops. It starts again each ten minutes, to stay exact.
fn clock(time: &Time) -> f32 {
    (time.tick % 36_000) as f32 * time.step
}
