//! The shape of an explorer with a cap, scarf and pack, which show from above which way it faces.
//!
//! Cloth is near white, so that a tint dyes it, and only leather and eyes are dark.

use glam::{Vec2, Vec3};

use super::loft::{Color, Patch, Ring, Surface};
use super::rig::Bone::{
    self, Chest, Foot, Forearm, Hand, Head, Hips, Shin, Spine, Thigh, UpperArm,
};
use super::rig::{HEEL, Side, TOE};

const CLOTH: Color = [0.92, 0.92, 0.9];
const TRIM: Color = [0.62, 0.63, 0.66];
const TROUSERS: Color = [0.42, 0.44, 0.5];
const SKIN: Color = [0.95, 0.72, 0.56];
const CANVAS: Color = [0.66, 0.56, 0.4];
const LEATHER: Color = [0.16, 0.1, 0.07];
const DARK: Color = [0.02, 0.02, 0.03];

const TUNIC: Patch = [0, 0, 2, 2];
const FACE: Patch = [2, 0, 2, 1];
const CAP: Patch = [2, 1, 1, 1];
const HAIR: Patch = [3, 1, 1, 1];
const PACK: Patch = [2, 2, 2, 1];
const SCARF: Patch = [2, 3, 1, 1];
/// The buckle, the nose and the eyes.
const DETAILS: Patch = [3, 3, 1, 1];

/// The right limb is on the left, as it is seen from the front.
fn limb(side: Side, row: u8) -> Patch {
    [u8::from(side == Side::Left), row, 1, 1]
}

pub fn surface() -> Surface {
    let mut surface = Surface::default();
    torso(&mut surface);
    head(&mut surface);
    for side in Side::BOTH {
        arm(&mut surface, side);
        leg(&mut surface, side);
    }
    surface
}

pub fn ring(centre: [f32; 3], half: [f32; 2], bones: [Bone; 2], color: Color) -> Ring {
    Ring { centre: Vec3::from(centre), half: Vec2::from(half), bones, color }
}

/// Moves rings that were given for the left side.
pub fn on<const N: usize>(side: Side, rings: [Ring; N]) -> [Ring; N] {
    rings.map(|ring| Ring { centre: ring.centre * Vec3::new(side.sign(), 1.0, 1.0), ..ring })
}

fn torso(surface: &mut Surface) {
    let tunic = [
        ring([0.0, 0.84, 0.0], [0.205, 0.145], [Hips; 2], CLOTH),
        ring([0.0, 0.98, 0.0], [0.172, 0.12], [Hips; 2], LEATHER),
        ring([0.0, 1.04, 0.0], [0.165, 0.115], [Hips, Spine], CLOTH),
        ring([0.0, 1.26, 0.01], [0.205, 0.14], [Spine, Chest], CLOTH),
        ring([0.0, 1.38, 0.0], [0.22, 0.125], [Chest; 2], CLOTH),
        ring([0.0, 1.44, 0.0], [0.12, 0.085], [Chest; 2], CLOTH),
    ];
    let scarf = [
        ring([0.0, 1.385, 0.025], [0.1, 0.105], [Chest; 2], TRIM),
        ring([0.0, 1.44, 0.01], [0.135, 0.125], [Chest; 2], TRIM),
        ring([0.0, 1.49, 0.0], [0.09, 0.09], [Chest, Head], TRIM),
    ];
    let buckle = [0.975, 1.045].map(|y| ring([0.0, y, 0.12], [0.035, 0.012], [Hips; 2], CLOTH));
    let pack = [
        ring([0.0, 1.06, -0.18], [0.125, 0.065], [Spine, Chest], CANVAS),
        ring([0.0, 1.11, -0.2], [0.15, 0.09], [Spine, Chest], CANVAS),
        ring([0.0, 1.29, -0.205], [0.15, 0.09], [Chest; 2], TRIM),
        ring([0.0, 1.39, -0.18], [0.125, 0.07], [Chest; 2], TRIM),
    ];
    surface.loft(8, TUNIC, &tunic);
    surface.loft(8, SCARF, &scarf);
    surface.loft(4, DETAILS, &buckle);
    surface.loft(8, PACK, &pack);
}

fn head(surface: &mut Surface) {
    let skull = [
        ring([0.0, 1.47, 0.035], [0.07, 0.075], [Head; 2], SKIN),
        ring([0.0, 1.54, 0.015], [0.12, 0.12], [Head; 2], SKIN),
        ring([0.0, 1.68, 0.01], [0.125, 0.125], [Head; 2], SKIN),
    ];
    let hair = [
        ring([0.0, 1.54, -0.05], [0.105, 0.075], [Head; 2], LEATHER),
        ring([0.0, 1.68, -0.025], [0.137, 0.112], [Head; 2], LEATHER),
    ];
    let cap = [
        ring([0.0, 1.675, 0.005], [0.145, 0.148], [Head; 2], CLOTH),
        ring([0.0, 1.755, 0.0], [0.128, 0.132], [Head; 2], CLOTH),
        ring([0.0, 1.8, 0.0], [0.07, 0.075], [Head; 2], CLOTH),
    ];
    let peak = [
        ring([0.0, 1.672, 0.15], [0.115, 0.105], [Head; 2], TRIM),
        ring([0.0, 1.7, 0.12], [0.105, 0.09], [Head; 2], TRIM),
    ];
    let nose = [
        ring([0.0, 1.565, 0.14], [0.02, 0.024], [Head; 2], SKIN),
        ring([0.0, 1.62, 0.125], [0.01, 0.01], [Head; 2], SKIN),
    ];
    for (patch, solid) in [(FACE, &skull[..]), (HAIR, &hair), (CAP, &cap), (CAP, &peak)] {
        surface.loft(8, patch, solid);
    }
    surface.loft(4, DETAILS, &nose);
    let eye = [1.595, 1.64].map(|y| ring([0.052, y, 0.128], [0.014, 0.011], [Head; 2], DARK));
    for side in Side::BOTH {
        surface.loft(4, DETAILS, &on(side, eye));
    }
}

fn arm(surface: &mut Surface, side: Side) {
    let (upper, lower, hand) = (UpperArm(side), Forearm(side), Hand(side));
    let rings = [
        ring([0.285, 0.755, 0.01], [0.02, 0.032], [hand; 2], SKIN),
        ring([0.292, 0.82, 0.008], [0.038, 0.055], [hand; 2], SKIN),
        ring([0.29, 0.885, 0.0], [0.03, 0.035], [lower, hand], TRIM),
        ring([0.288, 0.895, 0.0], [0.05, 0.055], [lower; 2], TRIM),
        ring([0.285, 0.95, 0.0], [0.05, 0.055], [lower; 2], CLOTH),
        ring([0.275, 1.1, 0.0], [0.052, 0.06], [upper, lower], CLOTH),
        ring([0.252, 1.34, 0.0], [0.064, 0.074], [upper; 2], CLOTH),
        ring([0.215, 1.41, 0.0], [0.04, 0.05], [Chest, upper], CLOTH),
    ];
    surface.loft(6, limb(side, 2), &on(side, rings));
}

fn leg(surface: &mut Surface, side: Side) {
    let (thigh, shin, foot) = (Thigh(side), Shin(side), Foot(side));
    let (middle, half) = (TOE.midpoint(HEEL), (TOE - HEEL) / 2.0);
    let rings = [
        ring([0.1, 0.0, middle], [0.066, half], [foot; 2], DARK),
        ring([0.1, 0.025, middle], [0.066, half], [foot; 2], LEATHER),
        ring([0.1, 0.085, middle - 0.012], [0.058, half - 0.02], [foot; 2], LEATHER),
        ring([0.1, 0.14, 0.0], [0.052, 0.062], [shin, foot], LEATHER),
        ring([0.1, 0.31, 0.0], [0.068, 0.078], [shin; 2], TROUSERS),
        // Rigid rings on both sides keep a deeply bent knee from pinching the whole leg.
        ring([0.1, 0.44, 0.0], [0.063, 0.072], [shin; 2], TROUSERS),
        ring([0.1, 0.5, 0.008], [0.066, 0.078], [thigh, shin], TROUSERS),
        ring([0.1, 0.56, 0.003], [0.069, 0.08], [thigh; 2], TROUSERS),
        ring([0.1, 0.78, 0.0], [0.08, 0.095], [thigh; 2], TROUSERS),
        ring([0.09, 0.93, 0.0], [0.06, 0.08], [Hips, thigh], TROUSERS),
    ];
    surface.loft(6, limb(side, 3), &on(side, rings));
}
