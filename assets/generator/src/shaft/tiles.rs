//! Rock, blocks, spikes and the far wall. Rock is drawn once in greys, and recoloured for each zone.

use linefill_base::Random;

use crate::palette::*;
use crate::pixels::Pixels;
use crate::sheet::Sheet;

const SIDE: i32 = 16;
/// The greys from dark to light, and the two colours of what grows on top.
const PLAIN: &str = "dsgmFl";
const ZONES: [&str; 5] = [PLAIN, "bBBtoy", "uUUcmw", "fFFllL", "pPPiUc"];

pub fn add(sheet: &mut Sheet) {
    let mut random = Random::new(5);
    let stones = cobbles(&[(3, 2), (11, 4), (6, 9), (14, 11), (1, 13), (9, 15)]);
    let rocks = Vec::from_iter((0..16).map(|open| rock(&stones, open, &mut random)));
    let fossils =
        [".sss. s...s s.s.s s.ss. .s...", "s...s .sss. s...s", "..s. .sgs sgs. .s..", "sg ds"];
    let buried = fossils.map(|fossil| rocks[0].with(&Pixels::typed(fossil), 5, 5));
    for (number, zone) in ZONES.into_iter().enumerate() {
        let colored = |tile: &Pixels| tile.recolored(PLAIN, zone);
        sheet.tag(&format!("rock {number}"), 100, rocks.iter().chain(&buried).map(colored));
    }

    let block = Pixels::typed(
        ".kkkkkkkkkkkkkk. kttttttttttttttk ktBBBBBBbtBBBBbk ktBBBBBBbtBBBBbk ktBBBBBBbtBBBBbk
         kbbbbbbbbbbbbbbk kttttbtttttttttk ktBBBbtBBBBBkBbk ktBBBbtBBBBkBBbk ktBBBbtBBBBBkBbk
         kbbbbbbbbbbbbbbk ktttttttttbttttk ktBBkBBBBBbtBBbk ktBBBkBBBBbtBBbk kbbbbbbbbbbbbbbk
         .kkkkkkkkkkkkkk.",
    );
    let nugget = Pixels::typed(".wy. wyyo yyoo .oo.").outlined(INK);
    let ore = block.with(&nugget, 1, 2).with(&nugget, 8, 4).with(&nugget, 3, 8);
    let glint = Pixels::typed(".w. www .w.");
    sheet.still("block", block);
    sheet.tag("ore", 200, [ore.with(&glint, 2, 2), ore.clone(), ore.with(&glint, 9, 4), ore]);
    let spike = Pixels::typed("..w.. ..w.. ..R.. .wRr. .RRr. .RRr. RRRrr RRRrr RRrrr");
    let bed =
        Pixels::new(SIDE, SIDE).with_box([0, 9, SIDE, 7], SLATE).with_box([0, 9, SIDE, 1], MIST);
    let bed = bed.map(|x, y, pixel| if y == 15 || (y == 12 && x % 5 == 3) { NIGHT } else { pixel });
    sheet.still("spikes", [0, 5, 11].iter().fold(bed, |bed, &left| bed.with(&spike, left, 0)));

    sheet.tag("far wall", 100, (0..6).map(|_| far_wall(&mut random)));
    let link = |x, y: i32| matches!((x, y % 4), (7 | 9, 0..3) | (8, 2 | 3 | 0));
    sheet.still("chain", Pixels::from_fn(SIDE, SIDE, |x, y| if link(x, y) { DUSK } else { CLEAR }));
    let flames = [
        "...o.. ..oo.. ..oyo. .oyyo. .oyyo.",
        "..o... ..o.o. .ooo.. .oyyo. ..yyo.",
        "...... ...o.. .ooyo. .oyyo. .oyy..",
    ];
    let torch = |flame| Pixels::typed(&format!("{flame} .ssss. ..bb.. ..bb.. ..db.. ..d..."));
    sheet.tag("torch", 120, flames.map(torch));
}

/// Stones that tile, each nearest to one of some points, and lit from above.
fn cobbles(centers: &[(i32, i32)]) -> Pixels {
    let gap = |a: i32, b: i32| (a - b).rem_euclid(SIDE).min((b - a).rem_euclid(SIDE));
    let stone =
        |x, y| centers.iter().min_by_key(|it| gap(x, it.0).pow(2) + 2 * gap(y, it.1).pow(2));
    Pixels::from_fn(SIDE, SIDE, |x, y| match stone(x, y) {
        here if here != stone(x + 1, y) || here != stone(x, y + 1) => DUSK,
        here if here != stone(x, y - 1) => STONE,
        _ => SLATE,
    })
}

/// `open` has a bit for each side that meets air: top, right, bottom and left. Away from those sides
/// the rock falls into shadow.
fn rock(stones: &Pixels, open: i32, random: &mut Random) -> Pixels {
    let shadowed = stones.recolored("dsg", "ndd");
    let tufts: [i32; SIDE as usize] = std::array::from_fn(|_| 2 + random.below(3) as i32);
    stones.map(|x, y, lit| {
        let insets = [y, SIDE - 1 - x, SIDE - 1 - y, x];
        let [top, right, bottom, left] =
            std::array::from_fn(|side| if open >> side & 1 == 1 { insets[side] } else { SIDE });
        let (across, along) = (left.min(right), top.min(bottom));
        match across.min(along) {
            _ if across + top == 0 || across + bottom < 2 => CLEAR,
            _ if top == 0 => LIME,
            _ if top < tufts[x as usize] => MOSS,
            _ if top == tufts[x as usize] || bottom == 0 => DUSK,
            0 => [MIST, STONE][usize::from(lit != STONE)],
            inset if inset < 6 + (x + y) % 2 * 3 => lit,
            _ => shadowed.get(x, y),
        }
    })
}

/// Old brickwork, of which some has fallen out.
fn far_wall(random: &mut Random) -> Pixels {
    let is_there: [bool; 8] = std::array::from_fn(|_| random.below(5) < 2);
    Pixels::from_fn(SIDE, SIDE, |x, y| {
        let along = (x + y / 4 % 2 * 4) % SIDE;
        let is_brick = y % 4 < 3 && along % 8 < 7 && is_there[(y / 4 * 2 + along / 8) as usize];
        if is_brick { NIGHT } else { INK }
    })
}
