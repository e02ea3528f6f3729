//! The guest's guns and hands. A barrel runs along +z, just under the line of the sights at y = 0.

use std::f32::consts::FRAC_PI_2;

use super::{IVORY, SIDES, disc, spread};
use crate::props::finish::Finish::{Glow, Matte, Paint, Satin, Wood};
use crate::props::seats::BRASS;
use crate::props::workshop::Workshop;

const BLUED: u32 = 0x565c68;
const STOCK: u32 = 0x9a5630;
const SKIN: u32 = 0xdca07c;

/// What only the view draws. The parts that slide are models of their own.
pub static IN_VIEW: [(&str, fn(&mut Workshop)); 7] = [
    ("held_pistol", |shop| {
        pistol_frame(shop);
        right_hand(shop, [0.0, -0.085, -0.012]);
    }),
    ("held_slide", slide),
    ("held_shotgun", |shop| {
        shotgun(shop);
        right_hand(shop, [0.0, -0.095, -0.07]);
    }),
    ("held_pump", |shop| {
        pump(shop);
        left_hand(shop);
    }),
    ("flash", flash),
    ("tracer", |shop| {
        _ = shop.paint(Glow, 0xffc070).strut([0.0, 0.0, -1.2], [0.0; 3], [0.002, 0.011])
    }),
    ("hole", |shop| disc(shop.paint(Matte, 0x14100c), [0.0; 3], 0.028, 0.004, 7)),
];

pub fn lying_pistol(shop: &mut Workshop) {
    shop.at([0.0, 0.02, 0.0], [0.0, 0.0, FRAC_PI_2], |shop| {
        pistol_frame(shop);
        slide(shop);
    });
}

pub fn lying_shotgun(shop: &mut Workshop) {
    shop.paint(Paint, 0x2a2024).block([0.06, 0.05, 0.15], [0.36, 0.1, 1.2], 0.02);
    shop.paint(Glow, 0x907020).block([0.06, 0.05, 0.15], [0.364, 0.02, 1.204], 0.0);
    shop.paint(Matte, 0xb03038).block([0.06, 0.1, 0.15], [0.31, 0.01, 1.15], 0.0);
    shop.at([0.0, 0.13, 0.0], [0.0, 0.0, FRAC_PI_2], |shop| {
        shotgun(shop);
        pump(shop);
    });
}

fn pistol_frame(shop: &mut Workshop) {
    shop.paint(Satin, BLUED).block([0.0, -0.042, 0.055], [0.024, 0.016, 0.17], 0.003);
    shop.block([0.0, -0.022, -0.042], [0.008, 0.022, 0.012], 0.002);
    shop.block([0.0, -0.078, 0.045], [0.008, 0.004, 0.055], 0.0).block(
        [0.0, -0.063, 0.071],
        [0.008, 0.03, 0.004],
        0.0,
    );
    disc(shop, [0.0, -0.02, 0.05], 0.008, 0.122, 10);
    shop.at([0.0, -0.095, -0.012], [0.25, 0.0, 0.0], |shop| {
        shop.block([0.0; 3], [0.024, 0.11, 0.05], 0.005).paint(Wood, STOCK).block(
            [0.0; 3],
            [0.034, 0.09, 0.038],
            0.006,
        );
    });
}

fn slide(shop: &mut Workshop) {
    shop.paint(Satin, 0x9aa2ae).block([0.0, -0.021, 0.065], [0.027, 0.029, 0.2], 0.006);
    shop.paint(Satin, 0x30343c).block([-0.006, -0.012, 0.06], [0.016, 0.012, 0.035], 0.002);
    for z in spread(6, 0.036) {
        shop.block([0.0, -0.023, z - 0.008], [0.0278, 0.017, 0.002], 0.0);
    }
    for side in SIDES {
        shop.block([side * 0.006, -0.004, -0.026], [0.006, 0.008, 0.006], 0.001);
    }
    shop.paint(Satin, BRASS).block([0.0, -0.004, 0.155], [0.004, 0.008, 0.01], 0.001);
}

fn shotgun(shop: &mut Workshop) {
    shop.paint(Satin, 0x8a929e).block([0.0, -0.038, 0.08], [0.04, 0.064, 0.2], 0.01);
    shop.paint(Satin, 0x30343c).block([0.0, -0.007, 0.08], [0.01, 0.004, 0.18], 0.0);
    shop.block([0.0, -0.095, 0.01], [0.008, 0.004, 0.07], 0.0).block(
        [0.0, -0.082, 0.043],
        [0.008, 0.03, 0.004],
        0.0,
    );
    disc(shop.paint(Satin, BLUED), [0.0, -0.021, 0.17], 0.0135, 0.5, 12);
    disc(shop, [0.0, -0.051, 0.17], 0.012, 0.42, 10);
    shop.block([0.0, -0.036, 0.56], [0.02, 0.05, 0.018], 0.004);
    shop.paint(Satin, BRASS).ball([0.0, -0.004, 0.655], 0.005, 6).block(
        [0.0, -0.04, 0.08],
        [0.042, 0.022, 0.09],
        0.004,
    );
    shop.paint(Wood, STOCK).strut([0.0, -0.042, -0.01], [0.0, -0.085, -0.12], [0.025, 0.021]);
    shop.at([0.0, -0.115, -0.24], [-0.2, 0.0, 0.0], |shop| {
        _ = shop.block([0.0; 3], [0.04, 0.09, 0.27], 0.016)
    });
}

fn pump(shop: &mut Workshop) {
    disc(shop.paint(Wood, STOCK), [0.0, -0.054, 0.28], 0.023, 0.19, 10);
    for z in spread(7, 0.15) {
        disc(shop.paint(Wood, 0x6a3820), [0.0, -0.054, 0.37 + z], 0.0245, 0.007, 10);
    }
}

/// A cuff and a sleeve, from a wrist towards an elbow.
fn sleeve(shop: &mut Workshop, wrist: [f32; 3], elbow: [f32; 3]) {
    let along = |share: f32| glam::Vec3::from(wrist).lerp(elbow.into(), share).to_array();
    shop.paint(Matte, IVORY).strut(along(0.08), along(0.2), [0.034, 0.036]);
    shop.paint(Matte, 0x2c3a58).strut(along(0.17), elbow, [0.04, 0.056]);
}

/// It is closed round a grip. The holder's right is -x.
fn right_hand(shop: &mut Workshop, grip: [f32; 3]) {
    shop.at(grip, [0.0; 3], |shop| {
        shop.paint(Paint, SKIN).cushion([-0.014, -0.006, -0.016], [0.048, 0.082, 0.08], 0.022);
        for (y, z) in [(0.0, 0.032), (-0.02, 0.027), (-0.039, 0.021)] {
            shop.cushion([0.0, y, z - 0.008], [0.056, 0.02, 0.046], 0.0095);
        }
        shop.strut([-0.024, 0.024, 0.0], [-0.016, 0.024, 0.055], [0.011, 0.009]);
        shop.strut([0.006, 0.016, -0.04], [0.022, 0.028, -0.004], [0.016, 0.012]);
        shop.strut([0.022, 0.028, -0.004], [0.021, 0.027, 0.03], [0.012, 0.009]);
        shop.strut([-0.012, -0.01, -0.035], [-0.026, -0.028, -0.1], [0.028, 0.026]);
        sleeve(shop, [-0.02, -0.02, -0.07], [-0.11, -0.14, -0.36]);
    });
}

fn left_hand(shop: &mut Workshop) {
    shop.paint(Paint, SKIN).cushion([0.012, -0.08, 0.36], [0.066, 0.04, 0.09], 0.019);
    for z in spread(4, 0.08) {
        shop.strut([-0.016, -0.08, 0.375 + z], [-0.03, -0.045, 0.385 + z], [0.011, 0.009]);
    }
    shop.strut([0.03, -0.075, 0.34], [0.03, -0.04, 0.39], [0.015, 0.01]);
    shop.strut([0.02, -0.085, 0.345], [0.05, -0.12, 0.29], [0.026; 2]);
    sleeve(shop, [0.035, -0.1, 0.32], [0.2, -0.3, 0.04]);
}

/// Tongues of flame, for a muzzle at the origin.
fn flash(shop: &mut Workshop) {
    shop.paint(Glow, 0xffb050).strut([0.0, 0.0, 0.02], [0.0, 0.0, 0.2], [0.024, 0.002]);
    for tongue in 0..5u8 {
        let way = crate::props::shapes::round(f32::from(tongue) / 5.0)
            * (0.06 + 0.025 * f32::from(tongue % 2));
        shop.strut([0.0, 0.0, 0.02], [way.x, way.y, 0.07], [0.013, 0.001]);
    }
}
