//! Sound effects and music: mono WAV files, each already as loud as it should be beside the others.

use crate::Asset;

macro_rules! sounds {
    ($folder:literal: $($name:literal)*) => { &[$(asset!("sounds/", $folder, "/", $name, ".wav")),*] };
}

/// The menus' sounds, named as in `sounds/ui/move.wav`. In each list, `music` is a loop.
pub static UI_SOUNDS: &[Asset] =
    sounds!("ui": "move" "accept" "back" "win" "lose" "count" "go" "chat" "music");

/// Horde's sounds, in `sounds/horde`.
pub static HORDE_SOUNDS: &[Asset] = sounds!("horde":
    "shot" "hit" "kill" "hurt" "dash" "spit" "burst" "nest" "pickup" "boost" "door" "zone" "groan"
    "music"
);

/// Shaft's sounds, in `sounds/shaft`.
pub static SHAFT_SOUNDS: &[Asset] = sounds!("shaft":
    "jump" "land" "reload" "shot" "empty" "stomp" "hit" "kill" "crumble" "gem" "hurt" "heal" "combo"
    "screech" "grind" "death" "deeper" "music"
);

/// Hotel's sounds, in `sounds/hotel`.
pub static HOTEL_SOUNDS: &[Asset] = sounds!("hotel":
    "pistol" "shotgun" "burst" "enemy_pistol" "swing" "dry" "reload" "pump" "switch" "ricochet"
    "flesh" "hurt" "death" "alert" "puzzled" "step" "muffled" "door_open" "door_shut" "locked"
    "pickup" "objective" "knock" "creak" "siren" "impact_wood" "impact_stone" "impact_soft"
    "impact_metal" "impact_glass" "music"
);

/// The sounds of Crystals and Race, in `sounds/sport`.
pub static SPORT_SOUNDS: &[Asset] = sounds!("sport":
    "step" "jump" "land" "dash" "hook" "gate" "fall" "finish" "take" "bank" "hit" "alert"
    "race_music" "crystals_music"
);

/// A clock's two beats, in `sounds/room`.
pub static ROOM_SOUNDS: &[Asset] = sounds!("room": "tick" "tock");
