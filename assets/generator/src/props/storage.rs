//! Cabinets, and what they hold.

use std::f32::consts::FRAC_PI_2;

use super::finish::Finish::{Cloth, Glaze, Metal, Paint, Wood};
use super::seats::{BRASS, OAK, WALNUT, corners};
use super::shapes::round;
use super::workshop::Workshop;

const COVERS: [u32; 8] =
    [0x8e3430, 0x2f4a68, 0x3d6350, 0xd6b062, 0xe3d9c2, 0x5a3b30, 0xb9643c, 0x48707c];
/// Turns what is upright to face the front.
const FORWARDS: [f32; 3] = [FRAC_PI_2, 0.0, 0.0];

pub fn bookcase(shop: &mut Workshop) {
    shop.paint(Wood, WALNUT).block([0.0, 1.0, -0.155], [0.96, 2.0, 0.01], 0.0);
    shop.block([0.0, 2.03, 0.0], [1.0, 0.04, 0.34], 0.008).block(
        [0.0, 0.04, 0.0],
        [0.94, 0.08, 0.28],
        0.0,
    );
    for x in [-0.475, 0.475] {
        shop.block([x, 1.005, 0.0], [0.03, 2.01, 0.33], 0.004);
    }
    for (shelf, gap) in (0u8..).zip([0.6, 0.08, -0.3, 0.22, -0.08]) {
        let y = 0.11 + 0.38 * f32::from(shelf);
        shop.paint(Wood, WALNUT).block([0.0, y - 0.014, 0.0], [0.92, 0.028, 0.31], 0.003);
        let mut x = -0.455;
        while x < 0.39 {
            let [width, height, front] =
                [0.028..0.062, 0.2..0.31, 0.06..0.12].map(|it| shop.random.range(it));
            if (x + width / 2.0 - gap).abs() > 0.13 {
                let cover = COVERS[shop.random.below(COVERS.len())];
                shop.paint(Paint, cover).span(
                    [x, y, -0.12],
                    [x + width - 0.003, y + height, front],
                    0.0,
                );
                let label = glam::vec3(x + 0.005, y + height * 0.7, front + 0.001);
                shop.paint(Paint, 0xd8c48e).sheet([1, 1], glam::Vec2::ONE, |at| {
                    label + (at * glam::vec2(width - 0.013, width * 0.5)).extend(0.0)
                });
            }
            x += width;
        }
        match shelf {
            1 | 4 => shop.at([gap, y, 0.02], [0.0, FRAC_PI_2, 0.0], books),
            2 => {
                _ = shop.paint(Metal, BRASS).rod([gap, y, 0.03], 0.04, [0.05, 0.015]).ball(
                    [gap, y + 0.11, 0.03],
                    0.075,
                    16,
                )
            }
            3 => {
                _ = shop.paint(Glaze, 0xe9e4d8).lathe(
                    [gap, y, 0.03],
                    14,
                    &[[0.04, 0.0], [0.075, 0.07], [0.06, 0.14], [0.022, 0.19], [0.03, 0.24]],
                )
            }
            _ => {}
        }
    }
}

/// Three, in a pile.
pub fn books(shop: &mut Workshop) {
    for (at, turn) in (0u8..).zip([0.0, 0.2, -0.12]) {
        let (size, y) = (1.0 - 0.09 * f32::from(at), 0.035 * f32::from(at));
        shop.at([0.0, y, 0.0], [0.0, turn, 0.0], |shop| {
            shop.paint(Paint, 0xeee6d0).block(
                [0.0, 0.0175, 0.0],
                [0.23 * size, 0.027, 0.16 * size],
                0.0,
            );
            shop.paint(Paint, COVERS[usize::from(at) * 3 % 5]);
            for y in [0.002, 0.033] {
                shop.block([0.0, y, 0.0], [0.24 * size, 0.004, 0.17 * size], 0.0);
            }
            shop.block([0.0, 0.0175, 0.083 * size], [0.24 * size, 0.027, 0.004], 0.0);
        });
    }
}

pub fn sideboard(shop: &mut Workshop) {
    shop.paint(Wood, WALNUT).span([-0.78, 0.2, -0.22], [0.78, 0.77, 0.18], 0.006);
    shop.block([0.0, 0.785, 0.0], [1.6, 0.03, 0.45], 0.006);
    for [x, z] in corners(0.68, 0.14) {
        shop.rod([x, 0.0, z], 0.2, [0.014, 0.028]);
    }
    let drawers = [0.305, 0.485, 0.665].map(|y| ([0.0, y], 0.165, 0.0));
    let doors = [-1.0, 1.0].map(|side| ([side * 0.51, 0.485], 0.525, side * 0.32));
    for ([x, y], height, knob) in drawers.into_iter().chain(doors) {
        shop.paint(Wood, OAK).block([x, y, 0.188], [0.495, height, 0.02], 0.004);
        shop.paint(Metal, BRASS).ball([knob, y, 0.21], 0.015, 8);
    }
}

pub fn clock(shop: &mut Workshop) {
    shop.paint(Wood, 0x6a3d2a);
    let storeys = [
        (0.0, 0.06, 0.5),
        (0.06, 0.45, 0.45),
        (0.45, 0.49, 0.48),
        (1.46, 1.5, 0.48),
        (1.5, 1.94, 0.45),
        (1.94, 2.0, 0.5),
    ];
    for (from, to, width) in storeys {
        shop.span([-width / 2.0, from, -0.15], [width / 2.0, to, width - 0.35], 0.008);
    }
    shop.span([-0.17, 0.49, -0.15], [0.17, 1.46, -0.1], 0.0);
    for x in [-0.16, 0.16] {
        shop.block([x, 0.975, -0.035], [0.05, 0.97, 0.23], 0.006);
    }
    shop.paint(Metal, BRASS).rod([0.0, 0.72, -0.04], 0.74, [0.005; 2]);
    for (x, y) in [(-0.07, 1.0), (0.07, 1.12)] {
        shop.rod([x, y, 0.02], 0.2, [0.024; 2]).rod([x, y, 0.02], 1.46 - y, [0.003; 2]);
    }
    shop.at([0.0, 0.7, -0.04], FORWARDS, |shop| {
        _ = shop.lathe([0.0; 3], 20, &[[0.085, 0.0], [0.05, 0.015], [0.0, 0.02]])
    });
    shop.at([0.0, 1.72, 0.1], FORWARDS, |shop| {
        shop.lathe([0.0; 3], 28, &[[0.185, 0.0], [0.175, 0.018], [0.16, 0.006]]);
        shop.paint(Glaze, 0xf4ecd8).rod([0.0; 3], 0.006, [0.165; 2]).paint(Paint, 0x201c1a);
        for at in (0..12u8).map(|hour| round(f32::from(hour) / 12.0) * 0.135) {
            shop.block([at.x, 0.007, at.y], [0.014, 0.002, 0.014], 0.0);
        }
        for (turn, length) in [(1.0, 0.085), (-1.05, 0.125)] {
            shop.at([0.0; 3], [0.0, turn, 0.0], |shop| {
                _ = shop.span([-0.005, 0.009, 0.015], [0.005, 0.012, -length], 0.0)
            });
        }
    });
}

pub fn radio(shop: &mut Workshop) {
    shop.paint(Glaze, 0xa83c30).cushion([0.0, 0.12, 0.0], [0.4, 0.24, 0.16], 0.035);
    shop.paint(Cloth, 0xdccba4).block([-0.06, 0.12, 0.08], [0.21, 0.16, 0.008], 0.003);
    shop.paint(Glaze, 0xf6e8bc)
        .block([0.11, 0.165, 0.08], [0.09, 0.06, 0.008], 0.003)
        .paint(Metal, BRASS);
    for y in [0.08, 0.12, 0.16] {
        shop.block([-0.06, y, 0.086], [0.21, 0.006, 0.004], 0.0);
    }
    for x in [0.085, 0.135] {
        shop.at([x, 0.08, 0.075], FORWARDS, |shop| _ = shop.rod([0.0; 3], 0.02, [0.018, 0.015]));
    }
}
