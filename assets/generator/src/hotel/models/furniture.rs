//! The furniture of the public rooms and the bedrooms.

use std::f32::consts::TAU;

use glam::{Vec2, vec3};

use super::loose::bottle_at;
use super::{DARK_WOOD, IVORY, MAHOGANY, SIDES, plate, spread};
use crate::props::finish::Finish::{Glaze, Leaf, Matte, Paint, Plush, Satin, Shade, Wood};
use crate::props::seats::{BRASS, corners};
use crate::props::shapes::round;
use crate::props::workshop::Workshop;

pub fn seat(shop: &mut Workshop, places: u8, color: u32) {
    let width = f32::from(places) * 0.575;
    for [x, z] in corners(width / 2.0 + 0.08, 0.33) {
        shop.paint(Paint, DARK_WOOD).block([x, 0.06, z], [0.08, 0.12, 0.08], 0.0);
    }
    shop.paint(Paint, color).block([0.0, 0.22, 0.0], [width + 0.3, 0.22, 0.8], 0.03);
    shop.block([0.0, 0.53, -0.33], [width + 0.3, 0.76, 0.19], 0.07);
    for x in SIDES.map(|side| side * (width / 2.0 + 0.085)) {
        shop.block([x, 0.38, 0.02], [0.16, 0.42, 0.78], 0.04);
        shop.strut([x, 0.6, -0.3], [x, 0.58, 0.36], [0.1, 0.11]);
    }
    for x in spread(places, width) {
        shop.block([x, 0.39, 0.09], [0.57, 0.17, 0.68], 0.06);
        shop.at([x, 0.69, -0.2], [-0.16, 0.0, 0.0], |shop| {
            _ = shop.block([0.0; 3], [0.56, 0.46, 0.18], 0.08)
        });
    }
}

pub fn dining_table(shop: &mut Workshop) {
    shop.paint(Paint, DARK_WOOD).lathe([0.0; 3], 8, &[[0.34, 0.0], [0.08, 0.08], [0.06, 0.5]]);
    shop.paint(Matte, IVORY).lathe(
        [0.0; 3],
        16,
        &[[0.65, 0.74], [0.62, 0.78], [0.62, 0.78], [0.0, 0.78]],
    );
    shop.grid([32, 1], |side, row| {
        let (way, fold) = (round(f32::from(side) / 32.0), f32::from(side % 2) * 2.0 - 1.0);
        let (radius, y, lean) =
            if row == 0 { (0.66 + 0.03 * fold, 0.2, 0.3 * fold) } else { (0.648, 0.745, 0.0) };
        (vec3(way.x * radius, y, way.y * radius), vec3(way.x, lean, way.y), Vec2::ZERO)
    });
    for way in [0.0, 0.25, 0.5, 0.75].map(round) {
        let at = [way.x * 0.42, 0.78, way.y * 0.42];
        shop.paint(Glaze, 0x35597e).lathe(at, 10, &[[0.12, 0.018], [0.09, 0.008]]);
        shop.paint(Glaze, 0xffffff).lathe(at, 10, &[[0.09, 0.008], [0.0, 0.006]]);
    }
}

/// It lies on its side, with its top to the front.
pub fn tipped_table(shop: &mut Workshop) {
    shop.paint(Wood, MAHOGANY).block([0.0, 0.525, 0.32], [1.9, 1.05, 0.06], 0.015);
    shop.block([0.0, 0.525, 0.25], [1.64, 0.8, 0.1], 0.0);
    for [x, y] in corners(0.76, 0.36) {
        shop.strut([x, 0.525 + y, 0.25], [x, 0.525 + y, -0.34], [0.05, 0.03]);
    }
    plate(shop.paint(Wood, 0xa86a3c), [0.0, 0.525, 0.352], [1.62, 0.78]);
}

/// A carcass with raised panels on its front and back.
fn cabinet(shop: &mut Workshop, [x, y]: [f32; 2], [width, height, depth]: [f32; 3], panels: u8) {
    shop.paint(Wood, DARK_WOOD).block(
        [x, y + height / 2.0, 0.0],
        [width, height, depth - 0.03],
        0.0,
    );
    for along in spread(panels, width) {
        let size = [width / f32::from(panels) - 0.1, height - 0.2, depth];
        shop.paint(Wood, MAHOGANY).block([x + along, y + height / 2.0 + 0.02, 0.0], size, 0.014);
    }
}

pub fn desk(shop: &mut Workshop) {
    for side in SIDES {
        cabinet(shop, [side * 0.6, 0.0], [0.52, 0.75, 0.6], 1);
    }
    shop.block([0.0, 0.47, 0.24], [0.7, 0.56, 0.03], 0.0).block(
        [0.0, 0.773, 0.0],
        [1.8, 0.05, 0.66],
        0.012,
    );
    shop.paint(Paint, 0x2f5a44).block([0.0, 0.797, 0.0], [1.0, 0.006, 0.46], 0.0);
}

pub fn counter(shop: &mut Workshop) {
    cabinet(shop, [0.0; 2], [3.9, 1.04, 0.56], 5);
    shop.paint(Glaze, 0x2c4a42).block([0.0, 1.07, 0.0], [4.0, 0.06, 0.66], 0.015);
    shop.paint(Satin, BRASS).strut([-1.9, 0.16, 0.32], [1.9, 0.16, 0.32], [0.02; 2]);
    shop.block([0.0, 1.025, 0.0], [3.94, 0.03, 0.6], 0.0);
}

/// Open shelves over a cupboard. It gives the height of each.
fn dresser(shop: &mut Workshop, width: f32, shelves: u8, bays: u8) -> Vec<f32> {
    cabinet(shop, [0.0; 2], [width, 1.0, 0.36], (width / 0.6) as u8);
    shop.block([0.0, 2.25, 0.0], [width + 0.1, 0.12, 0.4], 0.02);
    for bay in 0..=bays {
        let x = (width - 0.04) * (f32::from(bay) / f32::from(bays) - 0.5);
        shop.block([x, 1.6, -0.02], [0.03, 1.2, 0.28], 0.0);
    }
    let heights =
        Vec::from_iter((0..shelves).map(|it| 1.02 + 1.18 * f32::from(it) / f32::from(shelves)));
    heights
        .iter()
        .for_each(|&y| _ = shop.block([0.0, y - 0.012, -0.02], [width - 0.02, 0.024, 0.29], 0.0));
    heights
}

pub fn pigeonholes(shop: &mut Workshop) {
    plate(shop.paint(Wood, DARK_WOOD), [0.0, 1.6, -0.15], [2.4, 1.2]);
    for y in dresser(shop, 2.4, 5, 10) {
        for x in spread(10, 2.36) {
            match shop.random.below(3) {
                0 => plate(shop.paint(Matte, IVORY), [x, y + 0.06, 0.06], [0.15, 0.11]),
                1 => plate(shop.paint(Satin, BRASS), [x, y + 0.12, 0.1], [0.035, 0.11]),
                _ => {}
            }
        }
    }
}

pub fn back_bar(shop: &mut Workshop) {
    plate(shop.paint(Shade, 0x402000), [0.0, 1.6, -0.15], [3.56, 1.2]);
    for y in dresser(shop, 3.6, 3, 3) {
        for x in spread(15, 3.56) {
            let color = [0x2a5a2c, 0x7a3a12, 0x5a1420, 0xc0c8b0, 0][shop.random.below(5)];
            if color != 0 {
                bottle_at(shop, [x, y, 0.02], color);
            }
        }
    }
}

pub fn billiards(shop: &mut Workshop) {
    shop.paint(Wood, MAHOGANY).block([0.0, 0.63, 0.0], [2.7, 0.32, 1.5], 0.02);
    for [x, z] in corners(1.15, 0.58) {
        shop.lathe([x, 0.0, z], 8, &[[0.09, 0.0], [0.07, 0.1], [0.14, 0.34], [0.1, 0.48]]);
    }
    for side in SIDES {
        shop.block([0.0, 0.81, side * 0.73], [2.8, 0.08, 0.14], 0.02);
        shop.block([side * 1.33, 0.809, 0.0], [0.14, 0.08, 1.58], 0.02);
    }
    shop.paint(Matte, 0x1f7a48).block([0.0, 0.795, 0.0], [2.6, 0.02, 1.4], 0.0);
    for (x, z, color) in
        [(-0.7, 0.1, 0xffffff), (0.5, -0.2, 0xc82820), (0.75, 0.3, 0xe8c030), (0.2, 0.4, 0xc82820)]
    {
        shop.paint(Glaze, color).ball([x, 0.84, z], 0.035, 8);
    }
    shop.paint(Wood, 0xd8b078).strut([-1.3, 0.86, -0.5], [0.1, 0.82, -0.1], [0.014, 0.007]);
}

pub fn piano(shop: &mut Workshop) {
    shop.paint(Glaze, 0x1c1a1c).block([0.0, 0.63, -0.14], [1.5, 1.26, 0.36], 0.015);
    shop.block([0.0, 1.28, -0.12], [1.55, 0.04, 0.42], 0.01).block(
        [0.0, 0.68, 0.16],
        [1.5, 0.09, 0.32],
        0.01,
    );
    for side in SIDES {
        shop.block([side * 0.71, 0.39, 0.25], [0.08, 0.78, 0.12], 0.015);
    }
    for (key, x) in spread(35, 1.3).enumerate() {
        if ![2, 6].contains(&(key % 7)) {
            shop.block([x, 0.75, 0.15], [0.02, 0.02, 0.11], 0.0);
        }
    }
    shop.paint(Glaze, IVORY).block([0.0, 0.73, 0.2], [1.32, 0.025, 0.21], 0.0);
    plate(shop, [0.0, 1.0, 0.045], [0.44, 0.28]);
}

pub fn bed(shop: &mut Workshop) {
    shop.paint(Wood, MAHOGANY).block([0.0, 0.6, -1.03], [1.62, 1.1, 0.07], 0.02);
    shop.block([0.0, 0.38, 1.03], [1.62, 0.56, 0.07], 0.02).block(
        [0.0, 0.24, 0.0],
        [1.56, 0.2, 2.04],
        0.0,
    );
    for [x, z] in corners(0.81, 1.03) {
        let height = if z < 0.0 { 1.2 } else { 0.72 };
        shop.paint(Wood, DARK_WOOD).block([x, height / 2.0, z], [0.09, height, 0.09], 0.0);
        shop.paint(Satin, BRASS).ball([x, height + 0.04, z], 0.05, 6);
    }
    shop.paint(Matte, IVORY).block([0.0, 0.45, 0.0], [1.54, 0.26, 2.0], 0.06);
    shop.block([0.0, 0.47, -0.36], [1.64, 0.31, 0.24], 0.06);
    for side in SIDES {
        shop.at([side * 0.38, 0.66, -0.78], [0.45, 0.0, 0.0], |shop| {
            _ = shop.block([0.0; 3], [0.64, 0.16, 0.42], 0.07)
        });
    }
    shop.paint(Plush, 0xa83840).block([0.0, 0.44, 0.34], [1.62, 0.35, 1.32], 0.07);
}

pub fn wardrobe(shop: &mut Workshop) {
    cabinet(shop, [0.0; 2], [1.26, 2.0, 0.58], 2);
    shop.block([0.0, 2.05, 0.0], [1.34, 0.1, 0.64], 0.03);
    for side in SIDES {
        shop.paint(Satin, BRASS).block([side * 0.1, 1.05, 0.3], [0.025, 0.16, 0.03], 0.0);
    }
}

pub fn nightstand(shop: &mut Workshop) {
    cabinet(shop, [0.0; 2], [0.46, 0.63, 0.4], 1);
    shop.block([0.0, 0.645, 0.0], [0.5, 0.03, 0.44], 0.008);
    shop.paint(Satin, BRASS).ball([0.0, 0.45, 0.21], 0.02, 6);
}

pub fn trunks(shop: &mut Workshop) {
    for (y, [width, height, depth], color) in
        [(0.0, [1.1, 0.62, 0.66], 0x2c4460), (0.62, [0.95, 0.5, 0.58], 0x8a5430)]
    {
        let middle = y + height / 2.0;
        shop.paint(Paint, color).block([0.0, middle, 0.0], [width, height - 0.01, depth], 0.03);
        shop.paint(Paint, DARK_WOOD).block(
            [0.0, y + height * 0.7, 0.0],
            [width + 0.01, 0.025, depth + 0.01],
            0.0,
        );
        for side in SIDES {
            shop.paint(Paint, 0xc09860).block(
                [side * width * 0.3, middle, 0.0],
                [0.06, height, depth + 0.02],
                0.025,
            );
        }
        shop.paint(Satin, BRASS).block(
            [0.0, y + height * 0.66, 0.0],
            [0.09, 0.11, depth + 0.03],
            0.0,
        );
    }
}

pub fn palm(shop: &mut Workshop) {
    let pot = [[0.2, 0.0], [0.16, 0.08], [0.28, 0.4], [0.25, 0.6], [0.29, 0.68], [0.24, 0.68]];
    shop.paint(Satin, 0xd0a060).lathe([0.0; 3], 10, &pot);
    shop.paint(Leaf, 0x33241a).lathe([0.0; 3], 10, &[[0.25, 0.64], [0.0, 0.66]]);
    for frond in (0..11u8).map(f32::from) {
        let (reach, rise) = (0.68 - 0.035 * frond, 1.3 + 0.13 * frond);
        let spine = |along: f32| {
            vec3(reach * along * along, 0.64 + rise * along * (1.3 - 0.75 * along), 0.0)
        };
        shop.paint(Leaf, [0x3f7d3a, 0x2f6a36, 0x589440][frond as usize % 3]);
        shop.at([0.0; 3], [0.0, frond * 0.382 * TAU, 0.0], |shop| {
            shop.tube([4, 3], 0.008, spine);
            for (along, side) in
                (0..9u8).flat_map(|it| SIDES.map(|side| (0.42 + 0.065 * f32::from(it), side)))
            {
                let tip = spine(along + 0.1) + vec3(0.05, -0.07, side * (0.36 - 0.25 * along));
                let blade = [spine(along), spine(along + 0.06), tip];
                let blade =
                    blade.map(|at| shop.vertex(at, vec3(-0.3, 1.0, 0.3 * side), Vec2::ZERO));
                shop.face(&blade);
            }
        });
    }
}
