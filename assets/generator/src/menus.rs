//! The menus' art: frames that stretch by nine slices, and logos.

use crate::palette::{BONE, CLEAR, INK, color};
use crate::pixels::Pixels;

/// Each picture, with its path under `sprites` less the extension.
pub fn all() -> Vec<(&'static str, Pixels)> {
    let panel = Pixels::typed(
        "..kkkkkkkk.. .kggggggggk. kgmddddddmsk kgdnnnnnndsk kgdnnnnnndsk kgdnnnnnndsk
         kgdnnnnnndsk kgdnnnnnndsk kgdnnnnnndsk kgmddddddmsk .kssssssssk. ..kkkkkkkk..",
    );
    let button = Pixels::typed(
        ".kkkkkkkkkk. kssssssssssk kddddddddddk kddddddddddk kddddddddddk kddddddddddk
         kddddddddddk kddddddddddk kddddddddddk kddddddddddk knnnnnnnnnnk .kkkkkkkkkk.",
    );
    vec![
        ("ui/panel", panel),
        ("ui/focus", button.recolored("ksdn", "yUun")),
        ("ui/button", button),
        ("ui/linefill", logo("LINEFILL", "wccUUu")),
        ("ui/horde", logo("HORDE", "LllFFr")),
        ("ui/hotel", logo("HOTEL", "wwyyoR")),
        ("ui/crystals", logo("CRYSTALS", "wccPPp")),
        ("ui/race", logo("RACE", "wLlccu")),
        ("ui/shaft", logo("SHAFT", "wyooRp")),
    ]
}

fn letter(letter: char) -> Pixels {
    Pixels::typed(match letter {
        'A' => ".wwww. ww..ww ww..ww wwwwww ww..ww ww..ww ww..ww",
        'C' => ".wwwww ww.... ww.... ww.... ww.... ww.... .wwwww",
        'D' => "wwwww. ww..ww ww..ww ww..ww ww..ww ww..ww wwwww.",
        'E' => "wwwww ww... ww... wwww. ww... ww... wwwww",
        'F' => "wwwww ww... ww... wwww. ww... ww... ww...",
        'H' => "ww..ww ww..ww ww..ww wwwwww ww..ww ww..ww ww..ww",
        'I' => "ww ww ww ww ww ww ww",
        'L' => "ww... ww... ww... ww... ww... ww... wwwww",
        'N' => "ww..ww www.ww wwwwww ww.www ww..ww ww..ww ww..ww",
        'O' => ".wwww. ww..ww ww..ww ww..ww ww..ww ww..ww .wwww.",
        'R' => "wwwww. ww..ww ww..ww wwwww. ww.ww. ww..ww ww..ww",
        'S' => ".wwwww ww.... ww.... .wwww. ....ww ....ww wwwww.",
        'T' => "wwwwww ..ww.. ..ww.. ..ww.. ..ww.. ..ww.. ..ww..",
        'Y' => "ww..ww ww..ww ww..ww .wwww. ..ww.. ..ww.. ..ww..",
        _ => panic!("the logos have no {letter:?}"),
    })
}

/// Block letters in five bands of colour from the top down, over a shadow in the sixth.
fn logo(word: &str, colors: &str) -> Pixels {
    let colors = Vec::from_iter(colors.chars().map(color));
    let width = word.chars().map(|it| letter(it).width() + 1).sum::<i32>() - 1;
    let (mut plain, mut left) = (Pixels::new(width, 7), 0);
    for glyph in word.chars().map(letter) {
        plain = plain.with(&glyph, left, 0);
        left += glyph.width() + 1;
    }
    let large = plain.resized(width * 3, 21);
    let face = large.map(|x, y, pixel| match pixel {
        BONE if large.get(x, y - 1) == CLEAR => colors[0],
        // Neighbouring bands are dithered together.
        BONE => colors[1 + ((y + (x + y) % 2) * 4 / 22) as usize],
        _ => CLEAR,
    });
    let shadow = large.silhouette(colors[5]);
    Pixels::new(width * 3, 24).with(&shadow, 0, 3).with(&face, 0, 0).outlined(INK)
}
