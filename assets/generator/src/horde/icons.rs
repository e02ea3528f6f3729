//! A picture for each boost, under its name.

use crate::palette::INK;
use crate::pixels::Pixels;
use crate::sheet::Sheet;

const ICONS: [(&str, &str); 14] = [
    (
        "Damage",
        "....w.... ...wyo... ..wyyoo.. ..wyyoo.. ..BBBBB.. ..yooBB.. ..yooBB.. ..yooBB.. .BBBBBBB.",
    ),
    (
        "Rate",
        ".....yyy. ....yyo.. ...yyo... ..yywyyy. .yyyywyo. ....yyo.. ...yyo... ..yyo.... ..yo.....",
    ),
    (
        "Spread",
        "....w.... w...y...w y...y...y .o..o..o. .o..o..o. ..R.R.R.. ......... ...mmm... ...ggg...",
    ),
    (
        "Pierce",
        "..l..l... ..l..l... ..l..lw.. ..F..Fww. oyyywwwww ..F..Fww. ..l..lw.. ..l..l... ..l..l...",
    ),
    (
        "Range",
        "...ccc... .cc.w.cc. .c..w..c. c.......c cww.R.wwc c.......c .c..w..c. .cc.w.cc. ...ccc...",
    ),
    (
        "Knockback",
        "......... w..tttt.. ..tttttt. ww.tttBtt ..tttttBt ww.tttBtt ..BttttB. w..BBBB.. .........",
    ),
    (
        "Critical",
        "....y.... ....y.... ...ywy... yyyywyyyy .oywwwyo. ..oywyo.. ..yyoyy.. .yyo.oyy. .oo...oo.",
    ),
    (
        "Blast",
        "......y.o .....g.y. ...ssg... .sggsss.. .gwgsss.. sggsssss. .sssssd.. .ssssdd.. ...dd....",
    ),
    (
        "Speed",
        "...BBBB.. cc.tBBB.. ...tBBB.. ccctBBB.. ...tBBB.. cc.tBBBB. ...tBBBBB ...BBBBBB ...bb.bbb",
    ),
    (
        "Dash",
        "U...c.... UU..cc... .UU..cc.. ..UU..cw. ...UU..cw ..UU..cw. .UU..cc.. UU..cc... U...c....",
    ),
    (
        "Health",
        ".RR...RR. RiiR.RRRR RiRRRRRRR RRRRRRRRr RRRRRRRRr .RRRRRRr. ..RRRRr.. ...RRr... ....r....",
    ),
    (
        "Healing",
        "...LLl... ...Lll... ...lll... LLLllllll LlllwlllF lllllllFF ...lll... ...llF... ...FFF...",
    ),
    (
        "Armour",
        "mwmmmmmmg mUUUmUUug mUcUmUUug mmmmmmmmg mUUUmUUug .mUUmUug. .mUUmuug. ..mmmgg.. ....g....",
    ),
    (
        "Scavenger",
        "......... ...ggg... ...g.g... wwwwwwwww wwwwRwwww wwwRRRwww wwwwRwwww mmmmmmmmm .........",
    ),
];

pub fn add(sheet: &mut Sheet) {
    ICONS.iter().for_each(|(name, icon)| sheet.still(name, Pixels::typed(icon).outlined(INK)));
}
