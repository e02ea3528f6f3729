//! Still models, in metres. Each stands on y = 0 and faces +z; `docs/models.md` gives their sizes.

use crate::Asset;

macro_rules! models {
    ($folder:literal: $($name:literal)*) => { &[$(asset!("models/", $folder, "/", $name, ".glb")),*] };
}

/// Furniture and fittings, named as in `models/furniture/sofa.glb`.
pub static FURNITURE: &[Asset] = models!("furniture":
    "sofa" "armchair" "chair" "table" "coffee_table" "side_table" "bookcase" "sideboard" "clock"
    "radio" "books" "rug" "floor_lamp" "table_lamp" "pendant" "plant" "landscape" "print" "vase"
    "fruit" "tea" "window" "curtains" "radiator" "door"
);

/// The shell of a room and what is seen from its windows, in `models/room`.
pub static ROOM: &[Asset] = models!("room": "walls" "garden");

/// The parts of a court, in `models/court`.
pub static COURT: &[Asset] =
    models!("court": "paving" "pillar" "plinth" "orb" "knot" "urn" "crystal");

/// Glowing balls, 0.1 m across and centred on the origin, in the [`BULB_COLORS`].
pub static BULBS: &[Asset] = models!("bulbs": "red" "amber" "green" "cyan" "blue" "violet");
/// The sRGB colour of each of the [`BULBS`].
pub const BULB_COLORS: [[u8; 3]; 6] = [
    [0xff, 0x48, 0x38],
    [0xff, 0xa8, 0x38],
    [0x58, 0xff, 0x60],
    [0x38, 0xd8, 0xff],
    [0x48, 0x68, 0xff],
    [0xd8, 0x50, 0xff],
];

/// The building, robbers, furniture and guns of Hotel, in `models/hotel`.
pub static HOTEL_MODELS: &[Asset] = models!("hotel":
    "building" "gunman" "bruiser" "prowler" "boss" "settee" "club_chair" "dining_table"
    "tipped_table" "desk" "counter" "pigeonholes" "back_bar" "billiards" "piano" "bed" "wardrobe"
    "nightstand" "trunks" "palm" "range" "worktop" "shelves" "icebox" "barrel" "crate"
    "deposit_boxes" "bullion" "vault_door" "pedestal" "door" "column" "fireplace" "barricade"
    "front_door" "lift" "sunburst" "tall_window" "sconce" "bowl" "chandelier" "great_chandelier"
    "enamel_lamp" "painting_portrait" "painting_flowers" "painting_ship" "painting_moon"
    "dining_chair" "stool" "urn" "bottle" "pot" "suitcase" "sack" "box" "bandages" "bullets"
    "shells" "shotgun" "pistol" "key" "combination" "jewels" "held_pistol" "held_slide"
    "held_shotgun" "held_pump" "flash" "tracer" "hole"
);

/// What stands in the levels of Crystals and Race, and what their views draw, in `models/sport`.
pub static SPORT_MODELS: &[Asset] = models!("sport":
    "anchor" "spikes" "trap" "gate" "finish" "arrow" "post" "pylon" "link" "streak" "crystal" "gem"
    "vein" "base" "sentry" "sentry_chasing" "sentry_resting"
);
