//! The miner and the foes, who face right. Only what cannot be stomped is red.

use crate::palette::{BONE, INK};
use crate::pixels::Pixels;
use crate::sheet::Sheet;

const HEAD: &str = "....yyyy.... ...yywyyyw.. ..oyyyyyycw. ..oooooooo.. ...btttttt.. ...bttktkt..
                    ....tttttt..";
/// The scarf, coat and arms: at rest, swinging either way, and thrown up.
const TRUNKS: [&str; 4] = [
    "...wwwwwww.. ..wUUUUUUU.. ..tUUUyUUt..",
    ".w.wwwwwww.. w.wUUUUUUUt. .t.UUUyUU...",
    "w..wwwwwww.. .wwUUUUUUU.. ...UUtyUU...",
    ".t.wwwwwww.t .UUUUUUUUUUU ...UUUyUU...",
];
const STANDING: &str = "...uu..uu... ...uu..uu... ...mmw.mmw.. ...ggg.ggg..";
const STRIDES: [&str; 4] = [
    "..uuu..uuu.. .mu......umw .gm......ggg .g..........",
    "....uuuu.... ..gmuuu..... ..g..mmw.... .....ggg....",
    "...uuuuuu... .mmu...uu... .gg.....mmw. ........ggg.",
    "....uuuuu... ....uu.mmw.. ...mmw.ggg.. ...ggg......",
];
const TUCKED: &str = "...uu..uuu.. ...uu...mmw. ..mmw...ggg. ..ggg.......";
const DANGLING: &str = "..uu....uu.. ..uu....uu.. ..mw....mw.. ..gg....gg..";
const FIRING: &str = "....uuuu.... ...mmwmmw... ...gggggg... ...yo..oy...";

fn miner(trunk: usize, legs: &str, bob: i32) -> Pixels {
    let figure = Pixels::new(12, 14).with(&Pixels::typed(legs), 0, 10);
    figure
        .with(&Pixels::typed(TRUNKS[trunk]), 0, 7)
        .with(&Pixels::typed(HEAD), 0, bob)
        .outlined(INK)
}

/// Typed as a left half.
fn mirrored(half: &str) -> Pixels {
    let half = Pixels::typed(half);
    let width = 2 * half.width();
    Pixels::from_fn(width, half.height(), |x, y| half.get(x.min(width - 1 - x), y))
}

/// Outlined, with its feet where the bottom of a foe's box is.
fn foe(figure: Pixels) -> Pixels {
    let (left, top) = (8 - figure.width() / 2, 14 - figure.height());
    Pixels::new(16, 16).with(&figure, left, top).outlined(INK)
}

pub fn add(sheet: &mut Sheet) {
    sheet.tag("hero idle", 450, [0, 1].map(|bob| miner(0, STANDING, bob)));
    sheet.tag("hero run", 80, (0..4).map(|at| miner([1, 0, 2, 0][at], STRIDES[at], at as i32 % 2)));
    sheet.still("hero jump", miner(1, TUCKED, 0));
    sheet.tag("hero fall", 90, [miner(3, DANGLING, 0), miner(3, STANDING, 0)]);
    sheet.still("hero shoot", miner(3, FIRING, 1));
    sheet.still("hero flash", miner(3, DANGLING, 0).silhouette(BONE));
    sheet.still("helmet", Pixels::new(12, 4).with(&Pixels::typed(HEAD), 0, 0).outlined(INK));

    let bell = "....ccc ..ccwwc .ccwccc .cccccc ccckwcc ccckkcc Ucccccc .UUUUUU";
    let jelly = [
        "..U.c.. ..U.c.. ..U..c. .U...c. .U..c..",
        "..U.c.. .U..c.. .U..c.. ..U..c. ..U..c.",
        ".U..c.. U..c... U..c... .U..c.. .......",
        "..U.c.. ..U..c. ...U.c. ...U.c. ..U..c.",
    ];
    let bat = [
        "P....... PP...P.. PPP..PP. pPPP.PPP .pPPPPyP .ppPPPPP ..p.pPwP .....PPP ......p. ........ ........",
        "........ .....P.. .....PP. ..PP.PPP PPPPPPyP PpPpPPPP p.p.pPwP .....PPP ......p. ........ ........",
        "........ .....P.. .....PP. .....PPP ...PPPyP ..PPPPPP .PPppPwP .PPp.PPP .Pp...p. .P...... ........",
    ];
    let shell =
        "....mmmmm....... ..mmwwmmmmg...w. .mmwmmgmmmgg..w. .mmmmmgmmmggyyw. mmmmmgmmmgggykyy
                 gggggsggggggyyyy .ssssssssssooo..";
    let beetle = [
        "..o...o...o..... .oo..oo...oo....",
        "...o..o..o...... ...oo.oo.oo.....",
        "..o...o...o..... ..oo...oo.oo....",
    ];
    let urchin = [
        ".......w ..w....R ...R..RR ....RRRR ...RRRoR ...RRRRR wRRRywRR .RRRykRR ...RRRRR ...rRkwk ....rrrr ...R..rr ..w....R .......w",
        "........ ....w... ....RR.R ....RRRR .wRRRRoR ..RRRRRR ...RywRR ...RykRR ..RRRRRR .wRrRkwk ....rrrr ....Rr.r ....w... ........",
    ];
    let frog = [
        ".......ww.ww.. ......lwklwkl. ....lllllllll. ..lllFllllllll .llFllllkkkkk. .lllllllLLLLL. FllllFllLLLL.. FFlllFlLLLl... .FFFFF.l..l... FFFFFF.ll.ll..",
        ".......ww.ww.. ......lwklwkl. ....lllllllll. ..lllFllllllll .llFllllkkkkk. .lllllllLLLLLL FllllFllLLLLLL FFlllFlLLLLLL. .FFFFF.l..l... FFFFFF.ll.ll..",
    ];
    let leap = ".......ww.ww.. ......lwklwkl. .....llllllll. ....llFlllllll ...lFlllkkkk.. ...lllllLLLLll
                ..FllllLLLL..l ..FFllLLL.ll.. .FFF.FF....l.. .FF..FF....... FF..FF........ F...F.........";
    let perched = "....P. ....P. ..pPPP .pPPPP .pPPpP .pPPpP .ppPPp ..pPkP ..PPPP ..PP.. ..P... ...... ...... ......";
    let stacked = |top: &str, bottom: &str| format!("{top} {bottom}");
    let species = [
        ("jelly", 160, jelly.map(|it| mirrored(&stacked(bell, it))).to_vec()),
        ("bat", 70, [0, 1, 2, 1].map(|at| mirrored(bat[at])).to_vec()),
        ("beetle", 130, beetle.map(|it| Pixels::typed(&stacked(shell, it))).to_vec()),
        ("urchin", 180, urchin.map(mirrored).to_vec()),
        ("frog", 260, frog.map(Pixels::typed).to_vec()),
    ];
    for (name, millis, frames) in species {
        sheet.still(&format!("{name} flash"), foe(frames[0].clone()).silhouette(BONE));
        sheet.tag(name, millis, frames.into_iter().map(foe));
    }
    sheet.still("bat perched", foe(mirrored(perched)));
    sheet.still("frog leap", foe(Pixels::typed(leap)));
}
