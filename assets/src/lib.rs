//! The engine's own art, embedded so that a program runs from any folder.
//!
//! Each asset is an ordinary file, loaded like a user's. `assets/generator` writes the art.
//!
//! This crate is a part of the `linefill` program, and its items may change in any release.
#![forbid(unsafe_code)]

/// The contents of one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Asset {
    /// Its path within the `assets` folder.
    pub name: &'static str,
    /// A whole `.glb`, `.png`, `.wav` or `.json` file.
    pub bytes: &'static [u8],
}

macro_rules! asset {
    ($($piece:literal),*) => {
        Asset { name: concat!($($piece),*), bytes: include_bytes!(concat!("../", $($piece),*)) }
    };
}

mod minds;
mod models;
mod sounds;
mod sport;

pub use minds::HOTEL_MINDS;
pub use models::{BULB_COLORS, BULBS, COURT, FURNITURE, HOTEL_MODELS, ROOM, SPORT_MODELS};
pub use sounds::{HORDE_SOUNDS, HOTEL_SOUNDS, ROOM_SOUNDS, SHAFT_SOUNDS, SPORT_SOUNDS, UI_SOUNDS};
pub use sport::{PLAYER_COLORS, SPORT_ART};

/// A skinned explorer who stands on y = 0 and faces +z, in light colours that take a tint.
///
/// Its clips are `idle`, `walk`, `run`, `run_back`, `strafe_left`, `strafe_right`, `jump`, `fall`,
/// `attack`, `hit`, `die`, `victory` and `ready`, in that order. Each stays on the spot.
pub static HUMANOID: Asset = asset!("models/humanoid.glb");
/// The states, transitions and events of [`HUMANOID`], which must be embedded beside it.
pub static HUMANOID_ANIMATIONS: Asset = asset!("models/humanoid.json");
/// The height of [`HUMANOID`] at rest, in metres.
pub const HUMANOID_HEIGHT: f32 = 1.8;
/// The ground speed, in metres a second, at which the feet of the `walk` clip do not slide.
pub const HUMANOID_WALK_SPEED: f32 = 1.3;
/// The ground speed, in metres a second, at which the feet of the `run` clip do not slide.
pub const HUMANOID_RUN_SPEED: f32 = 4.0;
/// The same for the `run_back` clip.
pub const HUMANOID_BACK_SPEED: f32 = 3.0;
/// The same for the `strafe_left` and `strafe_right` clips. Its left is +x.
pub const HUMANOID_STRAFE_SPEED: f32 = 3.5;
/// The joint of [`HUMANOID`] that holds a weapon. There is a `left_hand` too.
pub const HUMANOID_HAND: &str = "right_hand";
/// The middle of the fist, from that joint. A blade that is held there points along +z.
pub const HUMANOID_GRIP: [f32; 3] = [0.0, -0.07, 0.01];

/// A white disc whose alpha falls smoothly to nothing at its edge, for shadows and glows.
pub static DISC: Asset = asset!("sprites/disc.png");
/// A white ring with smooth alpha, for ripples.
pub static RING: Asset = asset!("sprites/ring.png");

/// Levels for `linefill run`, and their prefab. They are typed, not generated.
pub static LEVELS: [Asset; 5] = [
    asset!("levels/shallows.json"),
    asset!("levels/deep.json"),
    asset!("levels/ring.json"),
    asset!("levels/playground.json"),
    asset!("levels/room.json"),
];

/// What a new level of each game starts as, in the editor. They are typed.
pub static STARTERS: [Asset; 3] = [
    asset!("levels/starters/race.json"),
    asset!("levels/starters/crystals.json"),
    asset!("levels/starters/hotel.json"),
];

/// Hotel's level, which is generated, and which only that game can load.
pub static HOTEL_LEVEL: Asset = asset!("levels/hotel.json");
/// The states, transitions and events that Hotel's robbers share.
pub static ROBBER_ANIMATIONS: Asset = asset!("models/hotel/robber.json");

/// The frames and logos of the menus.
pub static UI_ART: [Asset; 9] = [
    asset!("sprites/ui/panel.png"),
    asset!("sprites/ui/button.png"),
    asset!("sprites/ui/focus.png"),
    asset!("sprites/ui/linefill.png"),
    asset!("sprites/ui/horde.png"),
    asset!("sprites/ui/hotel.png"),
    asset!("sprites/ui/shaft.png"),
    asset!("sprites/ui/crystals.png"),
    asset!("sprites/ui/race.png"),
];

/// Horde's sprite sheet.
pub static HORDE_ART: [Asset; 2] = [asset!("sprites/horde.json"), asset!("sprites/horde.png")];

/// Shaft's sprite sheet.
pub static SHAFT_ART: [Asset; 2] = [asset!("sprites/shaft.json"), asset!("sprites/shaft.png")];

/// The Lua of the shared theme, the shell's screens and the games' HUDs.
pub static MENUS: &[Asset] = &[
    asset!("menus/theme.lua"),
    asset!("menus/shell.lua"),
    asset!("menus/keys.lua"),
    asset!("menus/horde.lua"),
    asset!("menus/hotel.lua"),
    asset!("menus/shaft.lua"),
    asset!("menus/match.lua"),
    asset!("menus/crystals.lua"),
    asset!("menus/race.lua"),
];

/// Every asset.
pub fn all() -> impl Iterator<Item = &'static Asset> {
    let lists = [
        POND,
        &LEVELS,
        &STARTERS,
        &UI_ART,
        &HORDE_ART,
        &SHAFT_ART,
        MENUS,
        UI_SOUNDS,
        HORDE_SOUNDS,
        SHAFT_SOUNDS,
        HOTEL_SOUNDS,
        ROOM_SOUNDS,
        FURNITURE,
        ROOM,
        COURT,
        BULBS,
        HOTEL_MODELS,
        HOTEL_MINDS,
        SPORT_ART,
        SPORT_MODELS,
        SPORT_SOUNDS,
    ];
    let singles = [&HUMANOID, &HUMANOID_ANIMATIONS, &DISC, &RING, &HOTEL_LEVEL, &ROBBER_ANIMATIONS];
    singles.into_iter().chain(lists.into_iter().flatten())
}

/// How many creatures [`POND`] has.
pub const POND_KINDS: usize = 10;
/// How many colours [`POND`] has, in even steps round the hue wheel from red.
pub const POND_COLORS: usize = 20;

macro_rules! pond {
    ($kinds:tt $($color:literal)*) => { [$(pond!(@color $color $kinds)),*] };
    (@color $color:literal [$($kind:literal)*]) => {
        [$(asset!("sprites/pond/", $color, "-", $kind, ".png")),*]
    };
}

static POND_BY_COLOR: [[Asset; POND_KINDS]; POND_COLORS] = pond!(
    ["minnow" "koi" "tadpole" "beetle" "shrimp" "turtle" "frog" "newt" "jelly" "volvox"]
    "00" "01" "02" "03" "04" "05" "06" "07" "08" "09"
    "10" "11" "12" "13" "14" "15" "16" "17" "18" "19"
);

/// Pond life at index `color * POND_KINDS + kind`: seen from above, facing +x, with cut-out alpha.
///
/// The images are 32 to 96 pixels long and share one scale, so draw each at its own size.
pub static POND: &[Asset] = POND_BY_COLOR.as_flattened();
