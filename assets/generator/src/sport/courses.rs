//! Race's four courses, from the gentlest to the hardest.

use super::scene::Scene;
use super::track::{Palette, Track};

const LEFT: f32 = 1.0;
const RIGHT: f32 = -1.0;

pub fn all() -> [Scene; 4] {
    [harbour(), foundry(), spires(), aurora()]
}

fn harbour() -> Scene {
    let palette = Palette {
        weather: [0x2c4a8c, 0xe0a078, 0xd8b894],
        colors: [0xb89a78, 0x8c7c74, 0x3ca0c0],
        bulbs: ["amber", "cyan"],
    };
    let mut track = Track::start("Harbour", palette, [52, 62, 85]);
    track.hop(3.0, 0.0, 14.0).hop(4.0, 0.0, 12.0).thorns(1).hop(3.5, 1.0, 10.0).gate();
    track.ferry(14.0).corner(LEFT).deck(8.0).stones(3, 0.0).gate();
    track.deck(8.0).swing(15.0, -2.0).corner(RIGHT).thorns(2).gate();
    track.sliders(2).hop(4.0, 1.0, 12.0).corner(RIGHT).lift(5.0).gate();
    track.traps(2).deck(6.0).swing(16.0, -2.0).corner(LEFT).hop(4.5, -1.0, 14.0);
    track.thorns(1).hop(4.0, 0.0, 8.0);
    track.finish()
}

fn foundry() -> Scene {
    let palette = Palette {
        weather: [0x24141c, 0x9c3c24, 0xb08468],
        colors: [0x74687c, 0x585468, 0xe08030],
        bulbs: ["red", "amber"],
    };
    let mut track = Track::start("Foundry", palette, [53, 65, 90]);
    track.thorns(1).hop(4.0, 0.0, 8.0).traps(2).lift(6.0).gate();
    track.corner(LEFT).sliders(3).thorns(2).gate();
    track.corner(RIGHT).deck(8.0).swing(17.0, -2.0).traps(3).gate();
    track.ferry(18.0).corner(RIGHT).stones(4, 0.6).gate();
    track.deck(6.0).swing(17.0, -1.0).corner(LEFT).thorns(2).hop(4.5, 0.0, 8.0);
    track.finish()
}

fn spires() -> Scene {
    let palette = Palette {
        weather: [0x38286c, 0xc884a8, 0xc8a8b8],
        colors: [0xb0a8c8, 0x847ca8, 0x58c878],
        bulbs: ["violet", "green"],
    };
    let mut track = Track::start("Spires", palette, [59, 72, 100]);
    track.stones(3, 1.0).lift(7.0).deck(6.0).swing(16.0, 0.0).gate();
    track.corner(LEFT).stones(4, 1.0).thorns(1).gate();
    track.corner(LEFT).lift(8.0).sliders(3).corner(RIGHT).gate();
    track.deck(6.0).swing(18.0, -3.0).swing(18.0, -3.0).corner(RIGHT).gate();
    track.traps(2).stones(4, -1.0).ferry(16.0).hop(4.5, 0.0, 8.0);
    track.finish()
}

fn aurora() -> Scene {
    let palette = Palette {
        weather: [0x081028, 0x1c6c64, 0x7c98b4],
        colors: [0xa8c0d8, 0x7890b4, 0xc060d8],
        bulbs: ["cyan", "blue"],
    };
    let mut track = Track::start("Aurora", palette, [63, 78, 110]);
    track.deck(6.0).swing(18.0, -1.0).sliders(3).gate();
    track.corner(RIGHT).traps(3).hop(5.0, 0.0, 8.0).ferry(20.0).gate();
    track.corner(LEFT).stones(5, 0.5).swing(19.0, -2.0).swing(18.0, 0.0).gate();
    track.corner(LEFT).thorns(2).sliders(4).lift(6.0).gate();
    track.corner(RIGHT).deck(6.0).swing(20.0, -4.0).traps(1).hop(5.5, -1.0, 8.0);
    track.finish()
}
