//! Things that can be knocked over, and things that can be picked up.

use super::backstairs::COPPER;
use super::{DARK_WOOD, IRON, IVORY, MAHOGANY, SIDES, plate, spread};
use crate::props::finish::Finish::{Glaze, Glow, Matte, Paint, Satin};
use crate::props::seats::{BRASS, corners};
use crate::props::shapes::round;
use crate::props::workshop::Workshop;

const VELVET: u32 = 0x9a2a30;

pub fn chair(shop: &mut Workshop) {
    for [x, z] in corners(0.195, 0.195) {
        let height = if z < 0.0 { 0.92 } else { 0.42 };
        shop.paint(Paint, MAHOGANY).block([x, height / 2.0, z], [0.04, height, 0.04], 0.0);
    }
    shop.block([0.0, 0.4, 0.0], [0.42, 0.06, 0.42], 0.0).block(
        [0.0, 0.915, -0.195],
        [0.44, 0.07, 0.045],
        0.0,
    );
    shop.paint(Paint, VELVET).block([0.0, 0.45, 0.01], [0.41, 0.07, 0.4], 0.025);
    shop.block([0.0, 0.73, -0.19], [0.35, 0.3, 0.05], 0.02);
}

pub fn stool(shop: &mut Workshop) {
    for [x, z] in corners(0.16, 0.16) {
        shop.paint(Paint, DARK_WOOD).strut([x, 0.01, z], [x * 0.6, 0.68, z * 0.6], [0.018, 0.022]);
    }
    shop.paint(Paint, VELVET).lathe(
        [0.0; 3],
        10,
        &[[0.0, 0.66], [0.18, 0.66], [0.19, 0.71], [0.15, 0.75], [0.0, 0.75]],
    );
}

pub fn urn(shop: &mut Workshop) {
    shop.paint(Glaze, 0x2f5a9a).lathe(
        [0.0; 3],
        10,
        &[[0.0, 0.0], [0.09, 0.0], [0.07, 0.04], [0.125, 0.18]],
    );
    shop.paint(Glaze, IVORY).lathe([0.0; 3], 10, &[[0.125, 0.18], [0.135, 0.25], [0.115, 0.32]]);
    shop.paint(Glaze, 0x2f5a9a).lathe(
        [0.0; 3],
        10,
        &[[0.115, 0.32], [0.05, 0.41], [0.085, 0.5], [0.0, 0.44]],
    );
}

pub fn bottle_at(shop: &mut Workshop, base: [f32; 3], color: u32) {
    let glass =
        [[0.0, 0.0], [0.042, 0.0], [0.042, 0.18], [0.015, 0.24], [0.015, 0.32], [0.0, 0.32]];
    shop.paint(Glaze, color).lathe(base, 6, &glass);
    shop.paint(Glaze, IVORY).lathe(base, 6, &[[0.044, 0.06], [0.044, 0.14]]);
}

pub fn bottle(shop: &mut Workshop) {
    bottle_at(shop, [0.0; 3], 0x2a5a2c);
}

pub fn pot(shop: &mut Workshop) {
    let profile = [
        [0.0, 0.0],
        [0.14, 0.0],
        [0.15, 0.03],
        [0.15, 0.18],
        [0.16, 0.19],
        [0.02, 0.215],
        [0.025, 0.24],
        [0.0, 0.24],
    ];
    shop.paint(Satin, COPPER).lathe([0.0; 3], 10, &profile).paint(Satin, IRON).block(
        [0.0, 0.15, 0.0],
        [0.39, 0.015, 0.07],
        0.0,
    );
}

pub fn suitcase(shop: &mut Workshop) {
    shop.paint(Paint, 0xb07840)
        .block([0.0, 0.24, 0.0], [0.7, 0.48, 0.21], 0.03)
        .paint(Paint, DARK_WOOD);
    shop.block([0.0, 0.5, 0.0], [0.16, 0.035, 0.03], 0.0);
    for side in SIDES {
        shop.block([side * 0.2, 0.243, 0.0], [0.045, 0.486, 0.22], 0.02);
    }
    plate(shop.paint(Paint, IVORY), [0.03, 0.28, 0.107], [0.14, 0.1]);
}

pub fn sack(shop: &mut Workshop) {
    let profile = [
        [0.0, 0.0],
        [0.19, 0.01],
        [0.23, 0.14],
        [0.18, 0.33],
        [0.05, 0.44],
        [0.11, 0.55],
        [0.0, 0.5],
    ];
    shop.paint(Matte, 0xc0a878).lathe([0.0; 3], 9, &profile).paint(Matte, DARK_WOOD);
    shop.lathe([0.0; 3], 9, &[[0.075, 0.42], [0.07, 0.46]]);
}

pub fn bandages(shop: &mut Workshop) {
    shop.paint(Glaze, 0xffffff).block([0.0, 0.15, 0.0], [0.42, 0.3, 0.2], 0.025);
    shop.paint(Glaze, IRON).block([0.0, 0.31, 0.0], [0.16, 0.03, 0.03], 0.0).paint(Glow, 0x108838);
    shop.block([0.0, 0.15, 0.0], [0.2, 0.06, 0.206], 0.0).block(
        [0.0, 0.15, 0.0],
        [0.06, 0.2, 0.208],
        0.0,
    );
}

/// An open box, with rounds standing in it.
pub fn ammunition(shop: &mut Workshop, carton: u32, rounds: u32) {
    shop.paint(Paint, carton).block([0.0, 0.08, 0.0], [0.36, 0.16, 0.22], 0.008);
    shop.paint(Glow, 0x907020).block([0.0, 0.08, 0.0], [0.364, 0.03, 0.224], 0.0);
    for (x, z) in spread(5, 0.32).flat_map(|x| [(x, -0.05), (x, 0.05)]) {
        shop.paint(Glaze, rounds).lathe(
            [x, 0.16, z],
            6,
            &[[0.024, 0.0], [0.024, 0.08], [0.0, 0.11]],
        );
    }
}

pub fn key(shop: &mut Workshop) {
    shop.paint(Matte, VELVET)
        .block([0.0, 0.025, 0.0], [0.42, 0.05, 0.3], 0.02)
        .paint(Satin, 0xffd050);
    shop.lathe([-0.11, 0.05, 0.0], 10, &[[0.06, 0.0], [0.05, 0.022], [0.035, 0.0]]);
    shop.strut([-0.06, 0.062, 0.0], [0.17, 0.062, 0.0], [0.012; 2]);
    for x in [0.11, 0.15] {
        shop.block([x, 0.062, 0.03], [0.022, 0.014, 0.06], 0.0);
    }
}

/// An open notebook.
pub fn combination(shop: &mut Workshop) {
    shop.paint(Paint, VELVET).block([0.0, 0.008, 0.0], [0.44, 0.016, 0.3], 0.0);
    for side in SIDES {
        shop.paint(Matte, 0xffffff).block([side * 0.104, 0.026, 0.0], [0.2, 0.024, 0.28], 0.008);
        for z in spread(4, 0.2) {
            shop.paint(Paint, IRON).block([side * 0.104, 0.038, z], [0.13, 0.002, 0.012], 0.0);
        }
    }
}

/// A tiara.
pub fn jewels(shop: &mut Workshop) {
    shop.paint(Satin, BRASS).lathe(
        [0.0; 3],
        12,
        &[[0.15, 0.0], [0.16, 0.06], [0.145, 0.06], [0.135, 0.0]],
    );
    for point in 0..8u8 {
        let (at, height) =
            (round(f32::from(point) / 8.0) * 0.155, 0.12 + 0.06 * f32::from(point % 2));
        shop.paint(Satin, BRASS).strut(
            [at.x, 0.05, at.y],
            [at.x * 1.1, height, at.y * 1.1],
            [0.018, 0.006],
        );
        shop.paint(Glow, 0x60a8d0).lathe(
            [at.x * 1.1, height, at.y * 1.1],
            4,
            &[[0.0, 0.0], [0.022, 0.025], [0.0, 0.055]],
        );
        shop.paint(Glaze, 0xd01830).ball([at.x * 1.04, 0.03, at.y * 1.04], 0.02, 6);
    }
}
