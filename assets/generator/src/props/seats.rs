//! Seats and tables.

use super::finish::Finish::{Cloth, Metal, Wood};
use super::workshop::Workshop;

pub const WALNUT: u32 = 0x7d5236;
pub const OAK: u32 = 0xc0905c;
pub const BRASS: u32 = 0xf0cd82;

pub fn corners(x: f32, z: f32) -> [[f32; 2]; 4] {
    [[-x, -z], [x, -z], [-x, z], [x, z]]
}

pub fn sofa(shop: &mut Workshop, seats: u8, color: u32) {
    let half = f32::from(seats) * 0.3;
    for [x, z] in corners(half + 0.08, 0.36) {
        shop.paint(Wood, WALNUT).rod([x, 0.0, z], 0.15, [0.018, 0.032]);
    }
    shop.paint(Cloth, color).block([0.0, 0.22, 0.0], [2.0 * half + 0.1, 0.16, 0.84], 0.02);
    shop.cushion([0.0, 0.47, -0.37], [2.0 * half + 0.2, 0.66, 0.16], 0.05);
    for side in [-1.0, 1.0] {
        shop.cushion([side * (half + 0.09), 0.38, 0.0], [0.18, 0.48, 0.9], 0.06);
    }
    for seat in 0..seats {
        let x = f32::from(seat) * 0.6 + 0.3 - half;
        shop.cushion([x, 0.37, 0.08], [0.595, 0.16, 0.74], 0.055);
        shop.at([x, 0.66, -0.22], [-0.2, 0.0, 0.0], |shop| {
            _ = shop.cushion([0.0; 3], [0.59, 0.46, 0.19], 0.08)
        });
    }
    for (side, color) in [(-1.0, 0xe8dcc0), (1.0, 0xd9923f)].into_iter().filter(|_| seats > 1) {
        shop.at([side * (half - 0.19), 0.62, -0.01], [-0.45, side * -0.5, side * 0.1], |shop| {
            shop.paint(Cloth, color).cushion([0.0; 3], [0.38, 0.38, 0.13], 0.064);
        });
    }
}

pub fn chair(shop: &mut Workshop) {
    shop.paint(Wood, OAK).block([0.0, 0.41, 0.0], [0.42, 0.05, 0.42], 0.006);
    for [x, z] in corners(0.19, 0.19) {
        shop.block([x, 0.22, z], [0.036, 0.44, 0.036], 0.005);
    }
    shop.at([0.0, 0.43, -0.19], [-0.12, 0.0, 0.0], |shop| {
        for x in [-0.19, 0.19] {
            shop.block([x, 0.22, 0.0], [0.036, 0.46, 0.032], 0.005);
        }
        shop.block([0.0, 0.42, 0.004], [0.44, 0.09, 0.04], 0.008);
        for x in [-0.1, 0.0, 0.1] {
            shop.block([x, 0.2, 0.0], [0.035, 0.4, 0.014], 0.0);
        }
    });
    for x in [-0.19, 0.19] {
        shop.block([x, 0.17, 0.0], [0.018, 0.026, 0.36], 0.0);
    }
    shop.paint(Cloth, 0x7f9068).cushion([0.0, 0.45, 0.015], [0.38, 0.05, 0.37], 0.024);
}

pub fn table(shop: &mut Workshop, [width, height, depth]: [f32; 3]) {
    shop.paint(Wood, if height > 0.5 { OAK } else { WALNUT });
    shop.block([0.0, height - 0.02, 0.0], [width, 0.04, depth], 0.008);
    shop.block([0.0, height - 0.075, 0.0], [width - 0.16, 0.07, depth - 0.16], 0.0);
    for [x, z] in corners(width / 2.0 - 0.09, depth / 2.0 - 0.09) {
        shop.rod([x, 0.0, z], height - 0.04, [0.02, 0.038]);
    }
    if height < 0.5 {
        shop.block([0.0, 0.14, 0.0], [width - 0.18, 0.02, depth - 0.18], 0.004);
    }
}

pub fn side_table(shop: &mut Workshop) {
    let top = [[0.0, 0.52], [0.24, 0.52], [0.25, 0.535], [0.24, 0.55], [0.24, 0.55], [0.0, 0.55]];
    shop.paint(Wood, WALNUT).lathe([0.0; 3], 24, &top);
    let stem =
        [[0.17, 0.0], [0.17, 0.015], [0.04, 0.04], [0.016, 0.1], [0.016, 0.46], [0.06, 0.52]];
    shop.paint(Metal, BRASS).lathe([0.0; 3], 20, &stem);
}
