//! Loot, bullets, effects, the grinder, and the HUD's icons.

use glam::Vec2;
use linefill_base::maths::atan2;

use crate::palette::*;
use crate::pixels::Pixels;
use crate::sheet::Sheet;

const HEART: &str =
    ".RR...RR. RwiR.RRRR RiRRRRRRR RRRRRRRRr .RRRRRRr. ..RRRRr.. ...RRr... ....r....";
const GEM: &str = "..ywy.. .ywwyo. ywwyyoo yyyyooo .yyooB. ..yoB.. ...o...";
const BULLET: &str = ".wy. wyyo yyyo yyyo yyoo BBBB oooB";
/// From 0 to 9, then a plus sign.
const DIGITS: [&str; 11] = [
    "www w.w w.w w.w www",
    ".w. ww. .w. .w. www",
    "www ..w www w.. www",
    "www ..w .ww ..w www",
    "w.w w.w www ..w ..w",
    "www w.. www ..w www",
    "www w.. www w.w www",
    "www ..w ..w .w. .w.",
    "www w.w www w.w www",
    "www w.w www ..w www",
    "... .w. www .w. ...",
];

fn outlined(text: &str) -> Pixels {
    Pixels::typed(text).outlined(INK)
}

/// A square picture, from each pixel's offset from its centre.
fn radial(side: i32, pixel: impl Fn(Vec2) -> Color) -> Pixels {
    Pixels::from_fn(side, side, |x, y| {
        pixel(Vec2::new(x as f32, y as f32) + 0.5 - side as f32 / 2.0)
    })
}

pub fn add(sheet: &mut Sheet) {
    let turned = |width: i32| {
        Pixels::new(7, 7)
            .with(&Pixels::typed(GEM).resized(width, 7), (7 - width) / 2, 0)
            .outlined(INK)
    };
    sheet.tag("gem", 90, [7, 7, 7, 5, 3, 5].map(turned));
    let swollen = Pixels::typed(HEART).resized(11, 10).outlined(INK);
    sheet.tag("heart", 300, [Pixels::new(13, 12).with(&outlined(HEART), 1, 1), swollen]);
    sheet.still("health", outlined(HEART));
    sheet.still("health lost", outlined(HEART).recolored("Rwir", "dsdd"));
    sheet.still("bullet", outlined(BULLET));
    sheet.still("bullet spent", outlined(BULLET).recolored("wyoB", "sddn"));
    sheet.still("pip", outlined("ww"));
    sheet.tag("digit", 100, DIGITS.map(outlined));

    let shot = "..o..o.. ..o..o.. .oy..yo. .oyooyo. oyyyyyyo oywwwwyo oywwwwyo .ywwwwy. ..ywwy..";
    sheet.tag("shot", 40, [Pixels::typed(shot), Pixels::typed(shot).recolored("oy", "yw")]);
    let muzzle = [
        ".ywwwwwwwwy. ywwwwwwwwwwy .yywwwwwwyy. y..ywwwwy..y ....ywwy.... .....yy.....",
        "o..yywwyy..o .o..oyyo..o. o....oo....o ............ ..o......o.. ............",
    ];
    sheet.tag("muzzle", 45, muzzle.map(Pixels::typed));
    let rings = [(0.0, 8.0, BONE), (5.0, 11.0, BONE), (10.0, 13.0, GOLD), (13.0, 14.5, ORANGE)];
    let ring = |(inner, outer, color): (f32, f32, Color)| {
        radial(30, |at| if (inner..outer).contains(&at.length()) { color } else { CLEAR })
    };
    sheet.tag("pop", 45, rings.map(ring));
    let glint = ["..w.. ..w.. wwwww ..w.. ..w..", "w...w .y.y. ..... .y.y. w...w"];
    sheet.tag("glint", 60, glint.map(Pixels::typed));
    sheet.still("puff", Pixels::oval(6, 6, BONE));
    sheet.still("chip", Pixels::typed(".ww. wwwm wmmm .mg."));

    sheet.tag("saw", 30, [0.0, 0.25, 0.5, 0.75].map(saw));
    let plate = Pixels::from_fn(16, 16, |x, y| match (x, y) {
        (2 | 12, 2 | 12) => STONE,
        (15, _) | (_, 15) => NIGHT,
        (0, _) | (_, 0) => SLATE,
        _ => DUSK,
    });
    let striped = plate.map(|x, y, pixel| match y {
        6 | 15 => INK,
        7 | 14 => STONE,
        8..14 => [GOLD, INK][((x + y) / 4 % 2) as usize],
        _ => pixel,
    });
    sheet.tag("housing", 100, [striped, plate]);
}

/// A blade of ten teeth, turned by a share of one tooth.
fn saw(turn: f32) -> Pixels {
    let blade = radial(34, |at| {
        let tooth = (atan2(at.y, at.x) / std::f32::consts::TAU * 10.0 + 10.0 + turn).fract();
        match at.length() {
            ..3.0 => ORANGE,
            ..5.0 => BLOOD,
            ..10.0 => [STONE, SLATE][usize::from(tooth < 0.3)],
            ..12.5 => MIST,
            reach if reach < 12.5 + 4.5 * tooth => RED,
            _ => CLEAR,
        }
    });
    blade.outlined(INK)
}
