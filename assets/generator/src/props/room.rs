//! A room of 8 by 6 metres with two windows, its fittings, and what is seen outside.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{vec2, vec3};

use super::finish::Finish::{Boards, Cloth, Metal, Paint, Plaster, Wood};
use super::seats::BRASS;
use super::shapes::round;
use super::workshop::Workshop;

const HEIGHT: f32 = 2.9;
const THICK: f32 = 0.3;
const TRIM: u32 = 0xf2efe6;
const PANELS: u32 = 0x96ab9e;
/// The heights of a window's sill and top, and half its width.
const SILL: f32 = 0.9;
const LINTEL: f32 = 2.5;
const OPENING: f32 = 0.8;

pub fn walls(shop: &mut Workshop) {
    shop.paint(Boards, 0xc99a68).span([-4.3, -THICK, -3.3], [4.3, 0.0, 3.3], 0.0);
    shop.paint(Plaster, 0xf6f3ec).span([-4.3, HEIGHT, -3.3], [4.3, HEIGHT + THICK, 3.3], 0.0);
    for x in [-2.4, -0.8, 0.8, 2.4] {
        shop.paint(Wood, 0xa87c54).block([x, HEIGHT - 0.06, 0.0], [0.16, 0.16, 6.0], 0.008);
    }
    shop.at([0.0, 0.0, -3.0], [0.0; 3], |shop| wall(shop, 4.0, &[-2.0, 2.0], None));
    shop.at([0.0, 0.0, 3.0], [0.0, PI, 0.0], |shop| wall(shop, 4.0, &[], Some(0.5)));
    for side in [-1.0, 1.0] {
        shop.at([side * 4.0, 0.0, 0.0], [0.0, -side * FRAC_PI_2, 0.0], |shop| {
            wall(shop, 3.0, &[], None)
        });
    }
}

/// Its face is at z = 0. A door, where there is one, interrupts the panelling.
fn wall(shop: &mut Workshop, half: f32, windows: &[f32], door: Option<f32>) {
    let (mut from, end) = (-half - THICK, half + THICK);
    shop.paint(Plaster, 0xe9dfcc);
    for &x in windows {
        shop.span([from, 0.0, -THICK], [x - OPENING, HEIGHT, 0.0], 0.0);
        for [low, high] in [[0.0, SILL], [LINTEL, HEIGHT]] {
            shop.span([x - OPENING, low, -THICK], [x + OPENING, high, 0.0], 0.0);
        }
        from = x + OPENING;
    }
    shop.span([from, 0.0, -THICK], [end, HEIGHT, 0.0], 0.0);
    shop.paint(Paint, TRIM).span([-half, HEIGHT - 0.16, -0.02], [half, HEIGHT + 0.02, 0.04], 0.012);
    let runs = door.map_or(vec![[-half, half]], |x| vec![[-half, x - 0.5], [x + 0.5, half]]);
    for [from, to] in runs {
        shop.paint(Paint, TRIM).span([from, -0.02, -0.02], [to, 0.14, 0.04], 0.008);
        shop.span([from, 0.82, -0.02], [to, 0.86, 0.045], 0.008);
        shop.paint(Paint, 0x7d9487).span([from, 0.14, 0.0], [to, 0.82, 0.005], 0.0);
        shop.paint(Paint, PANELS).span([from, 0.74, 0.0], [to, 0.82, 0.028], 0.0);
        let count = ((to - from) / 0.6).round();
        for stile in 0..=count as u8 {
            let x = from + 0.04 + (to - from - 0.08) * f32::from(stile) / count;
            shop.block([x, 0.44, 0.014], [0.08, 0.6, 0.028], 0.0);
        }
    }
}

/// It lines an opening of 1.6 by 1.6 in a wall whose face is at z = 0.
pub fn window(shop: &mut Workshop) {
    let top = LINTEL - SILL;
    shop.paint(Paint, TRIM).span([-0.9, 0.0, -0.2], [0.9, 0.04, 0.1], 0.008);
    shop.span([-0.88, top - 0.02, -0.2], [0.88, top + 0.08, 0.025], 0.006);
    for side in [-1.0, 1.0] {
        shop.span([side * 0.78, 0.04, -0.2], [side * 0.88, top - 0.02, 0.025], 0.006);
        shop.block([side * 0.39, 0.8, -0.16], [0.025, 1.56, 0.03], 0.0);
    }
    shop.block([0.0, 0.8, -0.16], [0.07, 1.56, 0.06], 0.006);
    for (y, height) in [(0.065, 0.05), (0.58, 0.025), (1.08, 0.025), (1.555, 0.05)] {
        shop.block([0.0, y, -0.16], [1.56, height, 0.036], 0.0);
    }
}

pub fn curtains(shop: &mut Workshop) {
    for side in [-1.0, 1.0] {
        shop.paint(Cloth, 0xb5583f).sheet([32, 3], vec2(0.9, 2.6), |at| {
            let fold = round(at.x * 4.0 + at.y * 0.2 * side).y * (0.04 - 0.012 * at.y);
            vec3(side * 0.98 + (at.x - 0.5) * (0.46 - 0.08 * at.y), at.y * 2.62, fold)
        });
        shop.paint(Metal, BRASS).ball([side * 1.22, 2.62, 0.0], 0.03, 10);
    }
    shop.tube([1, 8], 0.013, |at| vec3(2.44 * at - 1.22, 2.62, 0.0));
}

pub fn radiator(shop: &mut Workshop) {
    shop.paint(Paint, TRIM);
    for rib in 0..14u8 {
        let is_foot = matches!(rib, 0 | 13);
        let x = f32::from(rib) * 0.07 - 0.475;
        shop.span([x, if is_foot { 0.0 } else { 0.12 }, -0.06], [x + 0.04, 0.68, 0.06], 0.016);
    }
    for y in [0.18, 0.62] {
        shop.tube([1, 8], 0.022, |at| vec3(0.92 * at - 0.46, y, 0.0));
    }
}

/// Shut, in its frame, with its back at z = 0.
pub fn door(shop: &mut Workshop) {
    shop.paint(Paint, TRIM).span([-0.52, 2.05, 0.0], [0.52, 2.15, 0.06], 0.008);
    for side in [-1.0, 1.0] {
        shop.span([side * 0.42, 0.0, 0.0], [side * 0.52, 2.05, 0.06], 0.008);
    }
    shop.paint(Paint, 0x4a675d)
        .span([-0.42, 0.0, 0.0], [0.42, 2.05, 0.015], 0.0)
        .paint(Paint, 0x587a6e);
    for x in [-0.36, 0.0, 0.36] {
        shop.block([x, 1.03, 0.02], [0.11, 2.03, 0.04], 0.004);
    }
    for y in [0.11, 0.9, 1.96] {
        shop.block([0.0, y, 0.019], [0.8, 0.16, 0.038], 0.004);
    }
    shop.paint(Metal, BRASS).ball([0.36, 1.0, 0.07], 0.03, 12);
}

/// A lawn, a hedge and trees, north of the room.
pub fn garden(shop: &mut Workshop) {
    shop.paint(Plaster, 0x648a44).span([-60.0, -0.5, -60.0], [60.0, -0.3, -3.3], 0.0);
    shop.paint(Paint, 0x6a9a58).cushion([0.0, 0.3, -11.0], [50.0, 1.6, 1.4], 0.5);
    for tree in (0..9u8).map(f32::from) {
        let [x, z, height] = [-1.0..1.0, -24.0..-16.0, 2.4..3.6].map(|it| shop.random.range(it));
        let x = x + tree * 5.5 - 22.0;
        shop.paint(Paint, 0x6a5038).rod([x, -0.3, z], height, [0.25, 0.15]);
        for color in [0x6a9c44, 0x86b04e, 0x588c44] {
            let [aside, up, radius] =
                [-1.2..1.2, 0.0..1.3, 1.1..1.7].map(|it| shop.random.range(it));
            shop.paint(Paint, color).ball([x + aside, height + up, z + up - 0.6], radius, 10);
        }
    }
}
