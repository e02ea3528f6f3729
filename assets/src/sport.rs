//! The levels and pictures of Crystals and Race.

use crate::Asset;

macro_rules! sport {
    ($($level:literal)*; $($seat:literal)*) => {
        &[
            $(asset!("levels/", $level, ".json"), asset!("sprites/levels/", $level, ".png"),)*
            asset!("models/athlete.json"),
            $(asset!("sprites/players/", $seat, ".png"),)*
        ]
    };
}

/// Each level with its thumbnail, the athletes' animation states for [`HUMANOID`](crate::HUMANOID), and
/// a texture for it in each of eight seats.
pub static SPORT_ART: &[Asset] = sport!(
    "harbour" "foundry" "spires" "aurora" "quarry" "cloister" "skydock";
    "0" "1" "2" "3" "4" "5" "6" "7"
);

/// The sRGB colour of each of those textures.
pub const PLAYER_COLORS: [[u8; 3]; 8] = [
    [0xf0, 0x52, 0x4c],
    [0x4c, 0x9a, 0xf0],
    [0x7f, 0xd8, 0x58],
    [0xff, 0xd1, 0x5c],
    [0xc0, 0x78, 0xf0],
    [0x52, 0xe0, 0xd0],
    [0xf2, 0x92, 0x3a],
    [0xf5, 0x90, 0xc0],
];
