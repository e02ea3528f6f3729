//! Lamps, plants, pictures and what stands on tables.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};

use super::finish::Finish::{
    self, Cloth, Glass, Glaze, Glow, Leaf, Metal, Paint, Rug, Shade, Wood,
};
use super::seats::{BRASS, WALNUT};
use super::shapes::round;
use super::workshop::Workshop;

pub fn rug(shop: &mut Workshop) {
    shop.paint(Cloth, 0x27374f).block([0.0, 0.006, 0.0], [3.0, 0.012, 2.2], 0.0);
    shop.paint(Rug, 0xffffff)
        .sheet([1, 1], Vec2::ONE, |at| vec3(at.x * 3.0 - 1.5, 0.015, 1.1 - at.y * 2.2));
}

fn shade(shop: &mut Workshop, y: f32, height: f32, radius: f32) {
    shop.paint(Shade, 0xa8987c).lathe([0.0, y, 0.0], 24, &[[radius, 0.0], [radius * 0.66, height]]);
    shop.paint(Glow, 0xffe0b0).ball([0.0, y + height * 0.45, 0.0], 0.035, 8);
}

pub fn floor_lamp(shop: &mut Workshop) {
    let stem = [[0.16, 0.0], [0.16, 0.02], [0.03, 0.045], [0.012, 0.09], [0.012, 1.45]];
    shop.paint(Metal, BRASS).lathe([0.0; 3], 20, &stem);
    shade(shop, 1.35, 0.3, 0.25);
}

pub fn table_lamp(shop: &mut Workshop) {
    let body = [[0.06, 0.0], [0.1, 0.06], [0.105, 0.12], [0.07, 0.2], [0.02, 0.25], [0.012, 0.36]];
    shop.paint(Glaze, 0x35597e).pot([0.0; 3], 20, &body);
    shade(shop, 0.3, 0.2, 0.18);
}

pub fn pendant(shop: &mut Workshop) {
    let dome = [[0.25, 0.04], [0.23, 0.12], [0.16, 0.2], [0.05, 0.24], [0.03, 0.3], [0.0, 0.3]];
    shop.paint(Glaze, 0x2f5a4c).pot([0.0; 3], 24, &dome);
    shop.paint(Shade, 0xffffff).lathe([0.0; 3], 24, &[[0.0, 0.2], [0.15, 0.18], [0.247, 0.04]]);
    shop.paint(Glow, 0xffe0b0).ball([0.0, 0.05, 0.0], 0.05, 12);
    shop.paint(Metal, BRASS).rod([0.0, 0.3, 0.0], 0.68, [0.006; 2]).rod(
        [0.0, 0.96, 0.0],
        0.04,
        [0.006, 0.07],
    );
}

pub fn plant(shop: &mut Workshop) {
    let pot = [
        [0.14, 0.0],
        [0.19, 0.3],
        [0.19, 0.3],
        [0.205, 0.3],
        [0.205, 0.36],
        [0.18, 0.36],
        [0.17, 0.3],
    ];
    shop.paint(Paint, 0xb8663f).lathe([0.0; 3], 20, &pot).paint(Paint, 0x33241a).rod(
        [0.0, 0.3, 0.0],
        0.02,
        [0.175; 2],
    );
    for leaf in (0..26u8).map(f32::from) {
        let (height, out) = (0.55 + leaf * 0.029, 0.2 - leaf * 0.006);
        let (length, rise) = (shop.random.range(0.27..0.36), 0.35 + leaf * 0.025);
        let green = [0x3f7d3a, 0x2f6a36, 0x589440][shop.random.below(3)];
        shop.at([0.0; 3], [0.0, leaf * 0.382 * TAU, 0.0], |shop| {
            shop.paint(Leaf, green).tube([3, 3], 0.005, |at| {
                vec3(0.02 + (out - 0.02) * at * at, 0.3 + (height - 0.3) * at, 0.0)
            });
            shop.sheet([6, 2], Vec2::ONE, |at| {
                let aside =
                    (0.5 - at.y) * (0.02 + at.x * (1.0 - at.x) * (2.7 - 1.3 * at.x)) * length;
                vec3(
                    out + at.x * length,
                    height + at.x * (rise - 0.6 * at.x) * length + aside.abs() * 0.35,
                    aside,
                )
            });
        });
    }
}

/// Its back is at z = 0.
pub fn picture(shop: &mut Workshop, canvas: Finish, [width, height]: [f32; 2]) {
    let half = width / 2.0;
    shop.paint(Wood, WALNUT);
    for (x, y) in [(0.02 - half, 0.02), (half - 0.02, height - 0.02)] {
        shop.block([x, height / 2.0, 0.02], [0.04, height - 0.08, 0.04], 0.004);
        shop.block([0.0, y, 0.02], [width, 0.04, 0.04], 0.004);
    }
    shop.paint(canvas, 0xffffff).grid([1, 1], |column, row| {
        let at = vec2(column.into(), row.into());
        (
            vec3((at.x - 0.5) * (width - 0.06), height - 0.03 - at.y * (height - 0.06), 0.015),
            Vec3::Z,
            at,
        )
    });
}

pub fn vase(shop: &mut Workshop) {
    let body = [[0.0, 0.0], [0.05, 0.0], [0.075, 0.06], [0.07, 0.13], [0.03, 0.21], [0.04, 0.26]];
    shop.paint(Glass, 0x8fd0c8).pot([0.0; 3], 16, &body);
    for stem in (0..7u8).map(f32::from) {
        let (out, height) = (0.13 - stem * 0.015, 0.38 + stem * 0.015);
        shop.at([0.0; 3], [0.0, stem * 0.382 * TAU, 0.0], |shop| {
            shop.paint(Leaf, 0x4c8040)
                .tube([4, 3], 0.003, |at| vec3(out * at * at * at, 0.01 + height * at, 0.0));
            let petals = [[0.0, 0.0], [0.02, 0.008], [0.026, 0.03], [0.016, 0.06]];
            shop.paint(Leaf, if stem % 2.0 == 0.0 { 0xf0b83c } else { 0xe0604a }).lathe(
                [out, height, 0.0],
                7,
                &petals,
            );
        });
    }
}

pub fn fruit(shop: &mut Workshop) {
    let bowl = [[0.06, 0.0], [0.13, 0.03], [0.17, 0.08], [0.16, 0.08], [0.12, 0.035], [0.0, 0.015]];
    shop.paint(Glaze, 0xece8de).lathe([0.0; 3], 24, &bowl);
    for (at, color) in (0u8..).zip([0xe88a22, 0xb8322a, 0xe88a22, 0x9cb83c, 0xb8322a]) {
        let at = round(f32::from(at) / 5.0) * 0.072;
        shop.paint(Paint, color).ball([at.x, 0.068, at.y], 0.042, 10);
    }
    shop.paint(Paint, 0xe88a22).ball([0.0, 0.115, 0.0], 0.042, 10);
}

pub fn tea(shop: &mut Workshop) {
    shop.paint(Metal, 0xe4e6ea).lathe(
        [0.0; 3],
        24,
        &[[0.19, 0.0], [0.2, 0.016], [0.185, 0.005], [0.185, 0.005], [0.0, 0.005]],
    );
    let pot = [
        [0.04, 0.0],
        [0.072, 0.035],
        [0.07, 0.08],
        [0.035, 0.115],
        [0.008, 0.122],
        [0.014, 0.138],
        [0.0, 0.145],
    ];
    shop.paint(Glaze, 0xf0ece2).lathe([-0.04, 0.005, -0.04], 16, &pot);
    shop.tube([4, 6], 0.011, |at| vec3(0.02 + 0.06 * at, 0.045 + 0.06 * at * at, -0.04));
    shop.tube([10, 5], 0.006, |at| (round(at) * 0.034 + vec2(-0.115, 0.068)).extend(-0.04));
    for [x, z] in [[0.09, 0.06], [-0.03, 0.11]] {
        shop.lathe(
            [x, 0.005, z],
            12,
            &[[0.02, 0.0], [0.036, 0.025], [0.04, 0.055], [0.035, 0.053], [0.0, 0.02]],
        );
    }
}
