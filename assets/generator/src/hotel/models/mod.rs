//! The hotel's still models. Each stands on y = 0 and faces +z, in few triangles, as a frame may hold hundreds.

pub mod backstairs;
pub mod fittings;
pub mod furniture;
pub mod loose;
pub mod weapons;

use std::f32::consts::FRAC_PI_2;

use crate::props::workshop::Workshop;

const MAHOGANY: u32 = 0x7a4028;
const DARK_WOOD: u32 = 0x48261a;
const IVORY: u32 = 0xf0e8d6;
const IRON: u32 = 0x2c2e32;
const STEEL: u32 = 0xb4bcc4;
/// Turns what is upright to face the front.
const FORWARDS: [f32; 3] = [FRAC_PI_2, 0.0, 0.0];
const SIDES: [f32; 2] = [-1.0, 1.0];

/// The middles of some equal parts of a width.
fn spread(count: u8, width: f32) -> impl Iterator<Item = f32> {
    (0..count).map(move |at| width * ((f32::from(at) + 0.5) / f32::from(count) - 0.5))
}

/// A plain rectangle that faces +z.
fn plate(shop: &mut Workshop, [x, y, z]: [f32; 3], [width, height]: [f32; 2]) {
    shop.quad([x - width / 2.0, y - height / 2.0, z], [width, 0.0, 0.0], [0.0, height, 0.0]);
}

/// A drum that faces +z, from the middle of its back.
fn disc(shop: &mut Workshop, back: [f32; 3], radius: f32, depth: f32, sides: u16) {
    let profile =
        [[0.0, 0.0], [radius, 0.0], [radius, 0.0], [radius, depth], [radius, depth], [0.0, depth]];
    shop.at(back, FORWARDS, |shop| _ = shop.lathe([0.0; 3], sides, &profile));
}
