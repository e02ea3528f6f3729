//! What guests never see: the kitchen, the pantry and the strongroom.

use super::{IRON, IVORY, SIDES, STEEL, disc, plate, spread};
use crate::props::finish::Finish::{Glaze, Glow, Matte, Paint, Satin, Wood};
use crate::props::seats::{BRASS, OAK};
use crate::props::shapes::round;
use crate::props::workshop::Workshop;

pub const COPPER: u32 = 0xe08a58;

/// A stove under a hood.
pub fn range(shop: &mut Workshop) {
    shop.paint(Paint, IRON).block([0.0, 0.46, 0.0], [2.4, 0.92, 0.8], 0.02);
    for x in spread(3, 2.3) {
        shop.paint(Glaze, IVORY).block([x, 0.45, 0.4], [0.66, 0.56, 0.05], 0.015);
        shop.paint(Satin, BRASS).block([x, 0.66, 0.44], [0.4, 0.025, 0.03], 0.0);
        for slot in spread(4, 0.36) {
            plate(shop.paint(Glow, 0xb84810), [x + slot, 0.36, 0.427], [0.04, 0.14]);
        }
    }
    shop.paint(Satin, BRASS).strut([-1.15, 0.84, 0.46], [1.15, 0.84, 0.46], [0.016; 2]);
    shop.paint(Satin, COPPER).block([0.0, 2.15, 0.0], [2.4, 0.3, 0.9], 0.03);
    shop.block([0.0, 2.4, -0.12], [1.9, 0.4, 0.66], 0.14).block(
        [0.0, 2.85, -0.2],
        [0.5, 0.7, 0.45],
        0.02,
    );
    for (x, radius) in spread(5, 2.0).zip([0.13, 0.1, 0.15, 0.11, 0.13]) {
        disc(shop, [x, 1.42, -0.44], radius, 0.05, 10);
        shop.block([x, 1.66, -0.42], [0.025, 0.3, 0.015], 0.0);
    }
}

pub fn worktop(shop: &mut Workshop) {
    shop.paint(Paint, 0x2f5048).block([0.0, 0.43, 0.0], [2.5, 0.86, 0.8], 0.0);
    for x in spread(4, 2.46) {
        shop.paint(Paint, 0x4f8f80).block([x, 0.47, 0.0], [0.56, 0.66, 0.84], 0.012);
        shop.paint(Satin, STEEL).block([x, 0.7, 0.0], [0.2, 0.02, 0.89], 0.0);
    }
    shop.block([0.0, 0.89, 0.0], [2.6, 0.06, 0.9], 0.012);
}

pub fn shelves(shop: &mut Workshop) {
    for side in SIDES {
        shop.paint(Wood, OAK).block([side * 0.88, 1.0, 0.0], [0.04, 2.0, 0.45], 0.0);
    }
    for y in [0.12, 0.6, 1.08, 1.56] {
        shop.paint(Wood, OAK).block([0.0, y - 0.02, 0.0], [1.74, 0.04, 0.43], 0.0);
        for x in spread(5, 1.7) {
            let color = [0xb83a2c, 0xe8dcc0, 0x3a6a8a, 0xd8a838, 0x5a7a3a][shop.random.below(5)];
            let [radius, height] = [0.08..0.13, 0.16..0.34].map(|it| shop.random.range(it));
            let jar = [[radius, 0.0], [radius, height], [radius, height], [0.0, height + 0.02]];
            match shop.paint(Paint, color).random.below(5) {
                0 => {}
                1 | 2 => _ = shop.lathe([x, y, 0.05], 7, &jar),
                _ => _ = shop.block([x, y + height / 2.0, 0.0], [radius * 2.0, height, 0.3], 0.0),
            }
        }
    }
}

pub fn icebox(shop: &mut Workshop) {
    shop.paint(Glaze, IVORY).block([0.0, 0.95, -0.02], [1.2, 1.9, 0.7], 0.05);
    for (side, (y, height)) in
        SIDES.into_iter().flat_map(|it| [(it, (0.62, 0.9)), (it, (1.45, 0.66))])
    {
        shop.paint(Glaze, 0xd0dcd4).block([side * 0.28, y, 0.33], [0.52, height, 0.06], 0.02);
        shop.paint(Satin, STEEL).block([side * 0.08, y, 0.37], [0.03, 0.2, 0.04], 0.0);
    }
}

pub fn barrel(shop: &mut Workshop) {
    let staves =
        [[0.27, 0.0], [0.325, 0.28], [0.325, 0.67], [0.27, 0.95], [0.27, 0.95], [0.0, 0.95]];
    shop.paint(Wood, 0xa87444).lathe([0.0; 3], 12, &staves).paint(Paint, IRON);
    for hoop in [
        [[0.287, 0.06], [0.298, 0.12]],
        [[0.331, 0.3], [0.331, 0.35]],
        [[0.331, 0.6], [0.331, 0.65]],
        [[0.298, 0.83], [0.287, 0.89]],
    ] {
        shop.lathe([0.0; 3], 12, &hoop);
    }
}

pub fn packing_case(shop: &mut Workshop, side: f32) {
    let (batten, edge) = (side * 0.12, side * 0.44);
    shop.paint(Wood, 0xa88050)
        .block([0.0, side / 2.0, 0.0], [side * 0.95; 3], 0.0)
        .paint(Wood, 0xd0a870);
    for (one, other) in
        SIDES.into_iter().flat_map(|it| SIDES.map(|other| (it * edge, other * edge)))
    {
        shop.block([one, side / 2.0, other], [batten, side, batten], 0.0);
        shop.block([0.0, side / 2.0 + one, other], [side * 0.76, batten, batten], 0.0);
        shop.block([other, side / 2.0 + one, 0.0], [batten, batten, side * 0.76], 0.0);
    }
}

/// Lockers on both faces, of which some have been forced.
pub fn deposit_boxes(shop: &mut Workshop) {
    shop.paint(Paint, 0x39434a).block([0.0, 1.15, 0.0], [2.4, 2.3, 0.68], 0.02);
    for turn in [0.0, std::f32::consts::PI] {
        shop.at([0.0; 3], [0.0, turn, 0.0], |shop| {
            for (x, y) in spread(6, 2.28).flat_map(|x| spread(7, 2.1).map(move |y| (x, y + 1.19))) {
                let is_forced = shop.random.below(7) == 0;
                let (finish, color) = if is_forced { (Paint, 0x0c0c10) } else { (Satin, 0xc8b484) };
                plate(shop.paint(finish, color), [x, y, 0.345], [0.35, 0.27]);
                plate(shop.paint(Paint, 0x0c0c10), [x + 0.1, y, 0.35], [0.03, 0.05]);
            }
        });
    }
}

pub fn bullion(shop: &mut Workshop) {
    shop.paint(Paint, 0x39434a)
        .block([0.0, 0.29, 0.0], [1.4, 0.58, 0.9], 0.02)
        .paint(Satin, 0xffc83c);
    for (layer, bars) in (0u8..).zip([6, 6, 5, 4]) {
        for x in spread(bars, f32::from(bars) * 0.22) {
            for z in [-0.21, 0.21] {
                shop.block([x, 0.632 + 0.105 * f32::from(layer), z], [0.2, 0.105, 0.4], 0.02);
            }
        }
    }
}

pub fn vault_door(shop: &mut Workshop) {
    shop.paint(Satin, 0x7a868e).block([0.0, 1.26, 0.0], [2.3, 2.48, 0.28], 0.04);
    disc(shop.paint(Satin, STEEL), [0.0, 1.26, -0.18], 0.95, 0.36, 20);
    disc(shop.paint(Paint, IRON), [0.0, 1.26, -0.19], 0.6, 0.38, 20);
    disc(shop.paint(Satin, BRASS), [0.0, 1.26, -0.2], 0.12, 0.5, 10);
    for way in (0..6u8).map(|it| round(f32::from(it) / 6.0)) {
        shop.strut([0.0, 1.26, 0.26], [way.x * 0.45, 1.26 + way.y * 0.45, 0.26], [0.02, 0.035]);
        disc(shop, [way.y * 0.78, 1.26 + way.x * 0.78, -0.2], 0.06, 0.42, 8);
    }
}

pub fn pedestal(shop: &mut Workshop) {
    shop.paint(Glaze, 0x2c3a38).block([0.0, 0.5, 0.0], [0.42, 0.9, 0.42], 0.03).paint(Satin, BRASS);
    shop.block([0.0, 0.05, 0.0], [0.55, 0.1, 0.55], 0.02).block(
        [0.0, 0.94, 0.0],
        [0.55, 0.06, 0.55],
        0.02,
    );
    shop.paint(Matte, 0x8e222a).block([0.0, 0.975, 0.0], [0.48, 0.05, 0.48], 0.02);
}
