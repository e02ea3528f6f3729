//! A paved court, and things that show off lamps: metal, glaze and glass.

use glam::{Vec2, Vec3, vec2, vec3};

use super::finish::Finish::{Glass, Glaze, Glow, Hammered, Metal, Stone, Tiles};
use super::shapes::round;
use super::workshop::Workshop;

const LIMESTONE: u32 = 0xd8d2c4;

pub fn paving(shop: &mut Workshop) {
    shop.paint(Tiles, 0x9c9ca2).grid([1, 1], |column, row| {
        let at = vec2(column.into(), row.into()) * 6.0;
        (vec3(at.x - 3.0, 0.0, at.y - 3.0), Vec3::Y, at)
    });
}

pub fn pillar(shop: &mut Workshop) {
    shop.paint(Stone, LIMESTONE).block([0.0, 0.1, 0.0], [1.0, 0.2, 1.0], 0.02).block(
        [0.0, 3.92, 0.0],
        [0.9, 0.16, 0.9],
        0.02,
    );
    shop.lathe(
        [0.0; 3],
        24,
        &[[0.42, 0.2], [0.46, 0.26], [0.42, 0.33], [0.36, 0.36], [0.38, 0.41], [0.28, 0.46]],
    );
    shop.lathe([0.0; 3], 24, &[[0.24, 3.56], [0.31, 3.6], [0.29, 3.66], [0.4, 3.78], [0.41, 3.84]]);
    shop.sheet([64, 1], vec2(2.0, 3.2), |at| {
        let way = round(-at.x) * (0.32 - 0.05 * at.y + 0.012 * round(at.x * 16.0).y);
        vec3(way.x, 0.42 + 3.2 * at.y, way.y)
    });
}

pub fn plinth(shop: &mut Workshop) {
    shop.paint(Stone, LIMESTONE).block([0.0, 0.06, 0.0], [1.2, 0.12, 1.2], 0.02);
    shop.block([0.0, 0.3, 0.0], [0.95, 0.4, 0.95], 0.01).block(
        [0.0, 0.55, 0.0],
        [1.1, 0.1, 1.1],
        0.02,
    );
}

pub fn orb(shop: &mut Workshop) {
    shop.paint(Hammered, 0xf4f4f4).ball([0.0, 0.6, 0.0], 0.6, 32);
}

pub fn knot(shop: &mut Workshop) {
    shop.paint(Metal, 0xffd98a).tube([84, 10], 0.13, |at| {
        let loop_ = round(at * 3.0);
        (round(at * 2.0 + 0.25) * (0.45 + 0.2 * loop_.x) + Vec2::Y * 0.648).extend(0.22 * loop_.y)
    });
}

pub fn urn(shop: &mut Workshop) {
    let profile = [
        [0.28, 0.0],
        [0.26, 0.06],
        [0.16, 0.14],
        [0.26, 0.3],
        [0.42, 0.55],
        [0.48, 0.78],
        [0.42, 0.98],
        [0.24, 1.12],
        [0.19, 1.24],
        [0.29, 1.38],
        [0.25, 1.4],
        [0.0, 1.1],
    ];
    shop.paint(Glaze, 0xf0f0f0).pot([0.0; 3], 32, &profile);
}

pub fn crystal(shop: &mut Workshop) {
    shop.paint(Glass, 0xc8ecff);
    let rim = |side: u8| vec3(round(f32::from(side) / 6.0).x, 0.0, round(f32::from(side) / 6.0).y);
    for (side, rings) in (0..6)
        .flat_map(|side| [[(0.3, 0.0), (0.5, 1.1)], [(0.5, 1.1), (0.0, 1.7)]].map(|it| (side, it)))
    {
        let [a, d] = rings.map(|(radius, y)| rim(side) * radius + Vec3::Y * y);
        let [b, c] = rings.map(|(radius, y)| rim(side + 1) * radius + Vec3::Y * y);
        let corners = [a, b, c, d].map(|at| shop.vertex(at, (d - a).cross(b - a), Vec2::ZERO));
        shop.face(&corners);
    }
}

pub fn bulb(shop: &mut Workshop, color: u32) {
    shop.paint(Glow, color).ball([0.0; 3], 0.05, 12);
}
