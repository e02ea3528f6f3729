//! What stands on courses and in arenas, and what their views draw.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use glam::{Vec2, Vec3, vec3};

use crate::props::finish::Finish::{Glaze, Glow, Matte, Paint, Satin};
use crate::props::shapes::round;
use crate::props::workshop::Workshop;

const IRON: u32 = 0x3a3c50;
const STEEL: u32 = 0xc4cad8;
const SIDES: [f32; 2] = [-1.0, 1.0];

pub const ALL: [(&str, fn(&mut Workshop)); 17] = [
    ("anchor", anchor),
    ("spikes", spikes),
    ("trap", trap),
    ("gate", |shop| gate(shop, 0x48c040)),
    ("finish", finish),
    ("arrow", arrow),
    ("post", |shop| _ = shop.paint(Satin, IRON).rod([0.0, -1.0, 0.0], 3.3, [0.09, 0.04])),
    ("pylon", |shop| {
        _ = shop.paint(Matte, IRON).lathe(
            [0.0; 3],
            6,
            &[[0.0, -16.0], [0.5, -2.0], [1.5, -0.6], [1.5, 0.0]],
        )
    }),
    ("link", |shop| _ = shop.paint(Paint, 0xffffff).strut([0.0; 3], [0.0, 0.0, 0.5], [0.03; 2])),
    ("streak", |shop| {
        _ = shop.paint(Glaze, 0xffffff).strut([0.0; 3], [0.0, 0.0, -1.0], [0.016, 0.002])
    }),
    ("crystal", |shop| crystal(shop, 0x1c6c98, 0x9cecff, 1.0)),
    ("gem", |shop| crystal(shop, 0x986818, 0xffe090, 1.4)),
    ("vein", vein),
    ("base", base),
    ("sentry", |shop| sentry(shop, 0xffa838)),
    ("sentry_chasing", |shop| sentry(shop, 0xff2818)),
    ("sentry_resting", |shop| sentry(shop, 0x283048)),
];

/// A ring about z.
fn hoop(shop: &mut Workshop, radius: f32, thickness: f32) {
    shop.tube([20, 6], thickness, |at| (round(at) * radius).extend(0.0));
}

fn anchor(shop: &mut Workshop) {
    shop.paint(Glow, 0xd89030).ball([0.0; 3], 0.34, 12);
    for turn in [[0.0; 3], [0.0, FRAC_PI_2, 0.0], [FRAC_PI_2, 0.0, 0.0]] {
        shop.paint(Satin, STEEL).at([0.0; 3], turn, |shop| hoop(shop, 0.58, 0.05));
    }
}

/// Two metres square.
fn spikes(shop: &mut Workshop) {
    shop.paint(Paint, 0xc82830)
        .block([0.0, 0.03, 0.0], [1.96, 0.06, 1.96], 0.01)
        .paint(Satin, STEEL);
    for at in 0..9u8 {
        let [x, z] = [at % 3, at / 3].map(|it| (f32::from(it) - 1.0) * 0.65);
        shop.lathe([x, 0.0, z], 6, &[[0.2, 0.05], [0.0, 0.75]]);
    }
}

/// The holes that a bed of spikes, six metres by four, rises through.
fn trap(shop: &mut Workshop) {
    shop.paint(Paint, 0x8c2830)
        .quad([-3.0, 0.008, 2.0], [6.0, 0.0, 0.0], [0.0, 0.0, -4.0])
        .paint(Matte, 0x181820);
    for (column, row) in (0..9u8).flat_map(|column| (0..6u8).map(move |row| (column, row))) {
        let [x, z] =
            [column, row].map(|it| f32::from(it / 3) * 2.0 + f32::from(it % 3) * 0.65 - 0.65);
        shop.lathe([x - 2.0, 0.016, z - 1.0], 6, &[[0.2, 0.0], [0.0, 0.0]]);
    }
}

/// Eight metres wide.
fn gate(shop: &mut Workshop, glow: u32) {
    for side in SIDES {
        shop.paint(Satin, IRON).block([3.9 * side, 1.9, 0.0], [0.4, 5.8, 0.5], 0.05);
        shop.paint(Glow, glow).block([3.68 * side, 2.3, 0.0], [0.06, 4.2, 0.16], 0.01);
    }
    shop.paint(Satin, IRON).block([0.0, 4.7, 0.0], [8.2, 0.4, 0.5], 0.05);
    shop.paint(Glow, glow).block([0.0, 4.48, 0.0], [7.3, 0.06, 0.16], 0.01);
}

fn finish(shop: &mut Workshop) {
    gate(shop, 0xd8a838);
    for (column, row) in (0..16u8).flat_map(|column| [(column, 0u8), (column, 1)]) {
        let (x, along) = (f32::from(column) * 0.5 - 3.75, f32::from(row) * 0.5);
        shop.paint(Paint, if (column + row) % 2 == 0 { 0xf4f4f4 } else { 0x181820 });
        shop.block([x, 5.15 + along, 0.0], [0.5, 0.5, 0.12], 0.005);
        shop.quad([x - 0.25, 0.012, along], [0.5, 0.0, 0.0], [0.0, 0.0, -0.5]);
    }
}

/// A chevron on the ground that points along +z.
fn arrow(shop: &mut Workshop) {
    for side in SIDES {
        shop.paint(Paint, 0xf2f0e5).at(
            [0.42 * side, 0.0, 0.0],
            [0.0, FRAC_PI_4 * side, 0.0],
            |shop| {
                shop.quad([-0.72, 0.012, 0.13], [1.44, 0.0, 0.0], [0.0, 0.0, -0.26]);
            },
        );
    }
}

/// Two pyramids of six faces, of which every other one glows.
fn crystal(shop: &mut Workshop, glow: u32, color: u32, size: f32) {
    let rim = |side: u8| {
        vec3(round(f32::from(side) / 6.0).x, 0.3, round(f32::from(side) / 6.0).y) * 0.3 * size
    };
    for (side, tip) in (0..6).flat_map(|side| [(side, 0.5), (side, -0.55)]) {
        let (finish, color) =
            if (side % 2 == 0) == (tip > 0.0) { (Glow, glow) } else { (Glaze, color) };
        let [a, b, c] = [rim(side), rim(side + 1), Vec3::Y * tip * size];
        let normal = (b - a).cross(c - a) * -tip;
        let corners = [a, b, c].map(|at| shop.paint(finish, color).vertex(at, normal, Vec2::ZERO));
        shop.face(&corners);
    }
}

fn vein(shop: &mut Workshop) {
    shop.paint(Satin, IRON).lathe(
        [0.0; 3],
        6,
        &[[0.62, 0.0], [0.5, 0.07], [0.5, 0.07], [0.0, 0.07]],
    );
}

/// A pad with a flag, pale enough to take a seat's colour.
fn base(shop: &mut Workshop) {
    let rim = [[2.45, 0.0], [2.4, 0.09], [2.15, 0.09], [2.1, 0.02]];
    shop.paint(Paint, 0xffffff).lathe([0.0; 3], 28, &rim);
    shop.paint(Matte, 0xa0a0a0).lathe([0.0; 3], 28, &[[2.1, 0.02], [0.0, 0.02]]);
    shop.paint(Paint, 0xffffff).rod([2.25, 0.0, 0.0], 4.6, [0.05, 0.035]);
    shop.block([1.6, 4.1, 0.0], [1.25, 0.85, 0.04], 0.01);
}

/// A floating ball with one eye, which looks along +z.
fn sentry(shop: &mut Workshop, eye: u32) {
    shop.paint(Satin, IRON).ball([0.0; 3], 0.5, 16).paint(Glow, eye).ball(
        [0.0, 0.05, 0.38],
        0.2,
        10,
    );
    shop.paint(Paint, 0xc82830).at([0.0; 3], [FRAC_PI_2, 0.0, 0.0], |shop| hoop(shop, 0.52, 0.07));
    for way in (0..5u8).map(|at| round(0.45 + f32::from(at) * 0.15)) {
        let out = |radius: f32| [way.x * radius, 0.0, way.y * radius];
        shop.paint(Satin, STEEL).strut(out(0.5), out(0.95), [0.1, 0.01]);
    }
}
