//! Floors and walls, drawn once in greys and recoloured for each kind of room.

use linefill_base::Random;

use crate::palette::*;
use crate::pixels::Pixels;
use crate::sheet::Sheet;

const SIDE: i32 = 16;
/// What each kind of room has in place of `ndsgm`.
const THEMES: [&str; 3] = ["ndsgm", "nbBBt", "nfsgm"];

pub fn add(sheet: &mut Sheet) {
    let mut random = Random::new(3);
    let litter = [
        "w...w .wmw. m...m",
        ".mmm. mkmkm .mmm. .m.m.",
        "n.... .nn.. ...n. ..n.n ..n..",
        "nnnnnnn nknknkn nknknkn nknknkn nnnnnnn",
        "..F.. F.F.F .FfF.",
        ".sg.... ssgs.s. nnnn.n.",
    ];
    let mut floors = Vec::from_iter((0..6).map(|at| floor(at % 3, &mut random)));
    floors.extend(litter.map(|it| floor(0, &mut random).with(&Pixels::typed(it), 5, 6)));
    let fronts = [0, 1].map(|_| front(&mut random));
    let top = Pixels::from_fn(SIDE, SIDE, |x, y| match (x, y) {
        (_, 15) | (15, _) => SLATE,
        (_, 0) | (0, _) => MIST,
        _ if random.below(14) == 0 => SLATE,
        _ => STONE,
    });
    let shade = floors[0].map(|x, y, pixel| if y < 3 + (x + y) % 2 * 2 { NIGHT } else { pixel });
    for (number, theme) in THEMES.into_iter().enumerate() {
        let themed = |tile: &Pixels| tile.recolored("ndsgm", theme);
        sheet.tag(&format!("floor {number}"), 100, floors.iter().map(themed));
        sheet.tag(&format!("front {number}"), 100, fronts.iter().map(themed));
        sheet.still(&format!("top {number}"), themed(&top));
        sheet.still(&format!("shade {number}"), themed(&shade));
    }
}

/// One flagstone, or two, or four, with worn joints.
fn floor(cuts: i32, random: &mut Random) -> Pixels {
    Pixels::from_fn(SIDE, SIDE, |x, y| {
        let is_joint = x == 15 || y == 15 || (cuts > 0 && y == 7) || (cuts > 1 && x == 7);
        match random.below(80) {
            0..60 if is_joint => NIGHT,
            0 => NIGHT,
            _ => DUSK,
        }
    })
}

/// The lip of a wall's top, and courses of brick below it.
fn front(random: &mut Random) -> Pixels {
    Pixels::from_fn(SIDE, SIDE, |x, y| match y {
        0..3 => STONE,
        3 => MIST,
        15 => INK,
        _ if y % 4 == 3 || (x + y / 4 * 4) % 8 == 0 => NIGHT,
        _ if y > 11 || random.below(9) == 0 => DUSK,
        _ => SLATE,
    })
}
