//! Nests, shots, pickups, marks and the stuff of particles.

use linefill_base::Random;

use crate::palette::*;
use crate::pixels::Pixels;
use crate::sheet::Sheet;

pub fn add(sheet: &mut Sheet) {
    let inked = |text| Pixels::typed(text).outlined(INK);
    sheet.tag("nest", 130, [0, 1, 2, 3, 2, 1].map(nest));
    sheet.still("nest flash", nest(2).silhouette(BONE));
    sheet.still("gun", inked("..mmmmmmmw BBgggssss. Bt.st....."));
    sheet.still("bullet", Pixels::typed("...ooyyww. Rooyywwwww ...ooyyww."));
    let muzzles = [
        "..y..... .ywy.y.. ywwwwwyo .ywy.y.. ..y.....",
        "........ .oy..... oywyo... .oy..... ........",
    ];
    sheet.tag("muzzle", 30, muzzles.map(Pixels::typed));
    let spits = [".LLL. LwwLl LwLLl LLLll .lll.", "..LL. .LwLL LLwLl lLLl. .ll.."];
    sheet.tag("spit", 90, spits.map(|text| Pixels::typed(text).outlined(MOSS).outlined(INK)));
    let kit = inked("...ggg... wwwwwwwww wwwwRwwww wwwRRRwww wwwwRwwww mmmmmmmmm");
    let floating =
        |lift| Pixels::new(11, 13).with(&Pixels::oval(9, 3, INK), 1, 10).with(&kit, 0, lift);
    sheet.tag("medkit", 150, [0, 1, 2, 1].map(floating));
    sheet.still("sight", inked("....w.... ....w.... ....w.... ......... www.R.www ......... ....w.... ....w.... ....w...."));
    sheet.still("arrow", inked("yy..... .wyy... ..wyyy. ..yyyyy ..yyoo. .yoo... oo....."));
    sheet.still("post", inked("..w.. .www. wwwww .www. ..w.."));
    sheet.still("speck", Pixels::typed(".w. www .wm"));
    sheet.still("puff", Pixels::oval(9, 9, MIST).with(&Pixels::oval(7, 7, BONE), 1, 0));
    sheet.tag("blast", 45, (0..6).map(blast));
    let mut random = Random::new(7);
    sheet.tag("splat", 100, (0..4).map(|_| splat(&mut random)));
}

/// A mound of flesh and eggs, whose mouth gapes as it swells.
fn nest(swell: i32) -> Pixels {
    let (width, height) = (28 + swell / 2 * 2, 20 + swell);
    let (left, top) = (16 - width / 2, 26 - height);
    let mut nest = Pixels::new(32, 28)
        .with(&Pixels::oval(32, 10, PLUM), 0, 18)
        .with(&Pixels::oval(width, height, BLOOD), left, top)
        .with(&Pixels::oval(width - 6, height - 6, RED), left + 2, top + 1)
        .with(&Pixels::oval(12 + swell, 7 + swell, PINK), 10 - swell / 2, top + 2)
        .with(&Pixels::oval(8 + swell, 4 + swell, INK), 12 - swell / 2, top + 3);
    let egg = Pixels::typed(".LL. LwLl LLll .ll.").outlined(BLOOD);
    for (x, y) in [(2, 16), (9, 20), (18, 19), (24, 14), (13, 15)] {
        nest = nest.with(&egg, x, y - swell / 2);
    }
    nest.outlined(INK)
}

/// A ball of fire that grows, cools and hollows.
fn blast(step: i32) -> Pixels {
    let disc = |side: i32, color| (Pixels::oval(side, side, color), 16 - side / 2);
    let colors = [BONE, GOLD, ORANGE, ORANGE, RED, BLOOD, BLOOD];
    let side = [14, 24, 28, 30, 32, 32][step as usize];
    let (outer, inner) =
        (disc(side, colors[step as usize + 1]), disc(side - 6, colors[step as usize]));
    let (hole, corner) = disc([0, 0, 12, 20, 26, 30][step as usize], BONE);
    let ball =
        Pixels::new(32, 32).with(&outer.0, outer.1, outer.1).with(&inner.0, inner.1, inner.1);
    ball.map(|x, y, pixel| if hole.get(x - corner, y - corner) == CLEAR { pixel } else { CLEAR })
}

fn splat(random: &mut Random) -> Pixels {
    let mut splat = Pixels::new(18, 12).with(&Pixels::oval(8, 5, BLOOD), 5, 4);
    for _ in 0..6 {
        let [width, x, y] = [4, 14, 9].map(|bound| random.below(bound) as i32);
        splat = splat.with(&Pixels::oval(width + 1, width / 2 + 1, BLOOD), x, y);
    }
    splat
}
