//! Doors, windows, lamps and whatever else is fixed to the building.

use glam::{Vec2, vec3};

use super::{DARK_WOOD, IRON, IVORY, MAHOGANY, SIDES, disc, plate, spread};
use crate::hotel::plan::LEAF;
use crate::props::finish::Finish::{
    self, Glaze, Glow, Leaf, Matte, Night, Paint, Satin, Shade, Wood,
};
use crate::props::seats::{BRASS, OAK};
use crate::props::shapes::round;
use crate::props::workshop::Workshop;

const CANDLE: u32 = 0xffd8a0;

/// Its hinge is at the origin, and its leaf along +x.
pub fn door(shop: &mut Workshop) {
    shop.paint(Wood, 0x5c2e1c).span([0.0, 0.005, -0.025], [LEAF - 0.005, 2.39, 0.025], 0.0);
    for x in [0.39, 1.01] {
        for (y, height) in [(0.6, 0.62), (1.66, 1.12)] {
            shop.paint(Wood, 0x8a4a2c).block([x, y, 0.0], [0.46, height, 0.085], 0.018);
        }
    }
    shop.paint(Satin, BRASS).block([LEAF / 2.0, 0.11, 0.0], [LEAF - 0.06, 0.17, 0.056], 0.0);
    shop.block([1.31, 1.05, 0.0], [0.07, 0.26, 0.06], 0.0);
    for side in SIDES {
        shop.ball([1.31, 1.08, side * 0.06], 0.036, 6);
    }
}

fn frame(shop: &mut Workshop, half: f32, [bottom, top]: [f32; 2], width: f32) {
    for side in SIDES {
        shop.span([side * half, bottom, 0.0], [side * (half + width), top, 0.08], 0.01);
    }
    shop.span([-half - width - 0.03, top, 0.0], [half + width + 0.03, top + width, 0.1], 0.01);
}

/// A door with planks nailed over it, and a chest pushed against it.
pub fn barricade(shop: &mut Workshop) {
    shop.at([0.0, 0.0, -0.29], [0.0; 3], |shop| {
        frame(shop.paint(Wood, DARK_WOOD), LEAF / 2.0, [0.0, 2.4], 0.14);
        shop.at([-LEAF / 2.0, 0.0, 0.02], [0.0; 3], door);
        for (y, tilt, z) in [(1.25, 0.12, 0.1), (1.62, -0.2, 0.125), (2.02, 0.16, 0.1)] {
            shop.at([0.0, y, z], [0.0, 0.0, tilt], |shop| {
                shop.paint(Wood, OAK).block([0.0; 3], [1.9, 0.19, 0.03], 0.004);
                for side in SIDES {
                    plate(shop.paint(Paint, IRON), [side * 0.78, 0.0, 0.017], [0.025; 2]);
                }
            });
        }
    });
    shop.paint(Wood, DARK_WOOD).block([0.0, 0.5, 0.02], [1.5, 1.0, 0.44], 0.015);
    for y in [0.2, 0.5, 0.8] {
        shop.paint(Wood, MAHOGANY).block([0.0, y, 0.24], [1.36, 0.25, 0.03], 0.008);
        for side in SIDES {
            shop.paint(Satin, BRASS).ball([side * 0.4, y, 0.27], 0.022, 6);
        }
    }
}

pub fn front_door(shop: &mut Workshop) {
    shop.paint(Night, 0x000000).canvas([0.0, 1.75, 0.04], [2.8, 2.7]);
    frame(shop.paint(Wood, DARK_WOOD), 1.4, [0.0, 3.1], 0.2);
    shop.paint(Wood, MAHOGANY).block([0.0, 0.35, 0.05], [2.8, 0.7, 0.07], 0.0).block(
        [0.0, 2.45, 0.05],
        [2.8, 0.16, 0.09],
        0.0,
    );
    for (x, width) in [(-1.34, 0.12), (0.0, 0.24), (1.34, 0.12)] {
        shop.block([x, 1.2, 0.055], [width, 2.4, 0.07], 0.0);
    }
    shop.paint(Satin, BRASS).block([0.0, 0.12, 0.06], [2.76, 0.2, 0.07], 0.0);
    for side in SIDES {
        shop.strut([side * 0.07, 0.95, 0.14], [side * 0.07, 1.45, 0.14], [0.018; 2]);
    }
    for way in (1..8u8).map(|it| round(f32::from(it) / 16.0)) {
        let reach = (0.58 / way.y).min(1.4 / way.x.abs());
        shop.strut([0.0, 2.52, 0.06], [way.x * reach, 2.52 + way.y * reach, 0.06], [0.012; 2]);
    }
}

pub fn lift(shop: &mut Workshop) {
    frame(shop.paint(Glaze, 0x2c3a38), 0.75, [0.0, 2.3], 0.2);
    for side in SIDES {
        shop.paint(Satin, 0xc8a060).block([side * 0.376, 1.15, 0.02], [0.74, 2.3, 0.06], 0.008);
        for (x, height) in [(0.12, 1.9), (0.3, 1.5), (0.48, 1.1)] {
            plate(
                shop.paint(Paint, 0x4a3418),
                [side * x, 0.2 + height / 2.0, 0.052],
                [0.05, height],
            );
        }
    }
    for x in spread(3, 0.5) {
        disc(shop.paint(Shade, IVORY), [x, 2.4, 0.1], 0.04, 0.01, 8);
    }
}

pub fn sunburst(shop: &mut Workshop) {
    disc(shop.paint(Shade, IVORY), [0.0, 0.05, 0.0], 0.2, 0.05, 14);
    for ray in 0..=16u8 {
        let tip = round(f32::from(ray) / 32.0)
            * Vec2::new(1.6, 0.85)
            * if ray % 2 == 0 { 1.0 } else { 0.7 };
        shop.paint(Satin, BRASS).strut(
            [0.0, 0.05, 0.0],
            [tip.x, 0.05 + tip.y, 0.02],
            [0.012, 0.04],
        );
    }
}

/// The night is a picture on the wall, in a frame between curtains.
pub fn window(shop: &mut Workshop) {
    shop.paint(Night, 0x000000).canvas([0.0, 1.88, 0.02], [1.4, 1.6]);
    frame(shop.paint(Paint, IVORY), 0.68, [1.06, 2.66], 0.08);
    shop.block([0.0, 1.06, 0.06], [1.6, 0.06, 0.14], 0.0).block(
        [0.0, 1.88, 0.035],
        [0.05, 1.6, 0.04],
        0.0,
    );
    for y in [1.6, 2.15] {
        shop.block([0.0, y, 0.03], [1.4, 0.03, 0.04], 0.0);
    }
    for side in SIDES {
        shop.paint(Leaf, 0x8e222a).sheet([12, 4], Vec2::ONE, |at| {
            let width = 0.3 + 0.55 * (at.y - 0.3).max(0.0) * (at.y - 0.3);
            vec3(
                side * (1.05 - width / 2.0) + (at.x - 0.5) * width,
                0.05 + at.y * 2.7,
                0.13 + 0.035 * round(at.x * 3.0).y,
            )
        });
    }
    shop.paint(Leaf, 0x761c24).block([0.0, 2.76, 0.1], [2.2, 0.22, 0.2], 0.0);
    shop.paint(Paint, 0xd0a050).block([0.0, 2.65, 0.1], [2.21, 0.03, 0.21], 0.0);
}

pub fn column(shop: &mut Workshop) {
    shop.paint(Glaze, 0x35524a).lathe([0.0; 3], 14, &[[0.27, 0.3], [0.27, 1.2], [0.23, 3.0]]);
    shop.paint(Glaze, 0xe6dcc6).block([0.0, 0.13, 0.0], [0.66, 0.26, 0.66], 0.02).block(
        [0.0, 3.22, 0.0],
        [0.7, 0.16, 0.7],
        0.02,
    );
    shop.paint(Satin, BRASS).lathe([0.0; 3], 14, &[[0.31, 0.26], [0.32, 0.31], [0.27, 0.38]]);
    shop.lathe([0.0; 3], 14, &[[0.23, 2.82], [0.26, 2.86], [0.25, 2.98], [0.34, 3.15]]);
}

pub fn fireplace(shop: &mut Workshop) {
    shop.paint(Glaze, 0xe6dcc6).block([0.0, 1.21, 0.0], [1.9, 0.08, 0.5], 0.015).block(
        [0.0, 1.02, -0.03],
        [1.7, 0.3, 0.4],
        0.015,
    );
    for side in SIDES {
        shop.block([side * 0.7, 0.44, -0.02], [0.3, 0.88, 0.44], 0.015);
    }
    shop.paint(Matte, 0x18120e).block([0.0, 0.45, -0.19], [1.2, 0.9, 0.08], 0.0).block(
        [0.0, 0.02, 0.0],
        [1.2, 0.04, 0.44],
        0.0,
    );
    shop.paint(Matte, DARK_WOOD).strut([-0.35, 0.1, 0.1], [0.35, 0.12, 0.05], [0.06; 2]);
    for (x, height) in spread(5, 0.6).zip([0.22, 0.38, 0.5, 0.32, 0.24]) {
        shop.paint(Glow, 0xe07020).lathe(
            [x, 0.1, -0.04],
            5,
            &[[0.04, 0.0], [0.075, height * 0.3], [0.0, height]],
        );
    }
    shop.paint(Satin, 0xa8b4b8).block([0.0, 1.95, -0.245], [1.3, 1.1, 0.03], 0.0);
    shop.paint(Satin, BRASS).block([0.0, 1.95, -0.255], [1.44, 1.24, 0.035], 0.01);
}

pub fn painting(shop: &mut Workshop, canvas: Finish, [width, height]: [f32; 2]) {
    shop.paint(Paint, 0x8a6a44).block(
        [0.0, height / 2.0, -0.015],
        [width - 0.04, height - 0.04, 0.03],
        0.0,
    );
    shop.paint(canvas, 0xffffff).canvas([0.0, height / 2.0, 0.006], [width - 0.14, height - 0.14]);
    shop.paint(Satin, 0xe8b858);
    for side in SIDES {
        shop.block([side * (width / 2.0 - 0.045), height / 2.0, 0.0], [0.09, height, 0.068], 0.022);
        shop.block(
            [0.0, height / 2.0 + side * (height / 2.0 - 0.045), 0.0],
            [width, 0.09, 0.07],
            0.022,
        );
    }
}

pub fn sconce(shop: &mut Workshop) {
    shop.paint(Satin, BRASS).block([0.0, -0.08, 0.01], [0.09, 0.26, 0.03], 0.0);
    shop.strut([0.0, -0.14, 0.02], [0.0, -0.02, 0.15], [0.012; 2]);
    shop.paint(Shade, IVORY).lathe(
        [0.0, -0.02, 0.15],
        8,
        &[[0.02, 0.0], [0.075, 0.07], [0.11, 0.22]],
    );
}

/// A dish of glass, 0.4 under the ceiling.
pub fn bowl(shop: &mut Workshop) {
    shop.paint(Shade, IVORY).lathe([0.0; 3], 12, &[[0.0, 0.0], [0.2, 0.04], [0.34, 0.16]]);
    shop.paint(Satin, BRASS).lathe(
        [0.0; 3],
        12,
        &[[0.33, 0.14], [0.36, 0.16], [0.35, 0.2], [0.03, 0.22], [0.03, 0.36], [0.14, 0.4]],
    );
    shop.paint(Glow, CANDLE).ball([0.0, 0.01, 0.0], 0.05, 6);
}

/// It is 0.55 under the ceiling.
pub fn enamel_lamp(shop: &mut Workshop) {
    shop.paint(Leaf, 0x2f5a4c).lathe(
        [0.0; 3],
        12,
        &[[0.28, 0.03], [0.18, 0.14], [0.04, 0.2], [0.01, 0.26], [0.01, 0.55]],
    );
    shop.paint(Glow, 0xe8f0ff).ball([0.0, 0.04, 0.0], 0.07, 8);
}

/// Rings of candles, each with a radius, a height and a count, on a stem up to the ceiling.
fn tiers(shop: &mut Workshop, drop: f32, rings: &[(f32, f32, u8)]) {
    let stem = [
        [0.0, -0.1],
        [0.1, 0.02],
        [0.03, 0.16],
        [0.07, 0.4],
        [0.015, 0.55],
        [0.015, drop - 0.08],
        [0.2, drop],
    ];
    shop.paint(Satin, BRASS).lathe([0.0; 3], 8, &stem);
    for &(radius, y, count) in rings {
        let hoop = [
            [radius, y - 0.03],
            [radius + 0.025, y],
            [radius, y + 0.03],
            [radius - 0.025, y],
            [radius, y - 0.03],
        ];
        shop.paint(Satin, BRASS).lathe([0.0; 3], count.into(), &hoop);
        for at in (0..count).map(|it| round(f32::from(it) / f32::from(count)) * radius) {
            shop.paint(Satin, BRASS).strut([0.0, y - 0.15, 0.0], [at.x, y, at.y], [0.008; 2]);
            shop.paint(Shade, IVORY).lathe(
                [at.x, y, at.y],
                4,
                &[[0.0, -0.24], [0.03, -0.16], [0.0, -0.03], [0.016, 0.03], [0.016, 0.14]],
            );
            shop.paint(Glow, CANDLE).lathe(
                [at.x, y + 0.14, at.y],
                5,
                &[[0.01, 0.0], [0.032, 0.035], [0.0, 0.11]],
            );
        }
    }
}

pub fn chandelier(shop: &mut Workshop) {
    tiers(shop, 1.3, &[(0.55, 0.25, 10), (0.3, 0.55, 6)]);
}

pub fn great_chandelier(shop: &mut Workshop) {
    tiers(shop, 2.6, &[(0.55, 0.15, 10), (1.15, 0.55, 18), (0.8, 1.0, 12), (0.4, 1.4, 8)]);
}
