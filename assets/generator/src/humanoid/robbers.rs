//! Four robbers on the humanoid's rig, who differ in outline and in colour.
//!
//! A weapon is part of its owner's mesh, bound to his hand, so a robber is one draw and one pose.

use super::body::{on, ring};
use super::loft::{Color, Patch, Surface};
use super::rig::Bone::{
    self, Chest, Foot, Forearm, Hand, Head, Hips, Shin, Spine, Thigh, UpperArm,
};
use super::rig::{HEEL, Side, TOE};

const SKIN: Color = [0.72, 0.44, 0.3];
const BLACK: Color = [0.015, 0.015, 0.018];
const WHITE: Color = [0.85, 0.83, 0.76];
const RED: Color = [0.55, 0.025, 0.02];
const STEEL: Color = [0.06, 0.065, 0.075];
const WOOD: Color = [0.28, 0.11, 0.035];
const GOLD: Color = [0.9, 0.6, 0.1];
/// They wear no texture.
const PLAIN: Patch = [0, 0, 4, 4];

struct Outfit {
    /// What multiplies the girth of his trunk and limbs.
    build: f32,
    /// The bands of his top, in turn.
    top: [Color; 2],
    /// How far down his coat comes.
    hem: f32,
    trousers: Color,
    hands: Color,
    face: Color,
}

pub fn all() -> [(&'static str, Surface); 4] {
    [("gunman", gunman()), ("bruiser", bruiser()), ("prowler", prowler()), ("boss", boss())]
}

/// A camel coat, a fedora and a pistol.
fn gunman() -> Surface {
    let (coat, felt) = ([0.5, 0.3, 0.11], [0.1, 0.055, 0.03]);
    let mut it = dressed(&Outfit {
        build: 1.0,
        top: [coat; 2],
        hem: 0.66,
        trousers: [0.06, 0.05, 0.05],
        hands: BLACK,
        face: SKIN,
    });
    shirt_front(&mut it, 1.0, WHITE, BLACK);
    mask(&mut it, BLACK, WHITE);
    let crown =
        [(1.675, 0.2, felt), (1.69, 0.19, felt), (1.695, 0.115, BLACK), (1.73, 0.112, felt)];
    hat(&mut it, &[&crown[..], &[(1.8, 0.09, felt)]].concat());
    pistol(&mut it, STEEL, 0.6);
    it
}

/// A striped jersey, a bare head and a club.
fn bruiser() -> Surface {
    let mut it = dressed(&Outfit {
        build: 1.32,
        top: [RED, WHITE],
        hem: 0.88,
        trousers: [0.03, 0.04, 0.09],
        hands: SKIN,
        face: SKIN,
    });
    mask(&mut it, BLACK, WHITE);
    part(&mut it, Head, [0.0, 1.51, 0.055], [0.085, 0.045, 0.07], [0.12, 0.04, 0.015]);
    let hand = [Hand(Side::Right); 2];
    let club = [(0.22, 0.03, WOOD), (0.25, 0.048, STEEL), (0.3, 0.048, WOOD), (0.7, 0.02, BLACK)];
    let rings = club.into_iter().chain([(0.88, 0.02, BLACK)]);
    let rings = rings.map(|(y, radius, color)| {
        ring([-0.29, y, 0.02 + (0.82 - y) * 0.45], [radius; 2], hand, color)
    });
    it.loft(6, PLAIN, &Vec::from_iter(rings));
    it
}

/// Blue from head to foot, with green goggles and a drum-fed gun.
fn prowler() -> Surface {
    let (blue, navy) = ([0.03, 0.16, 0.42], [0.015, 0.04, 0.12]);
    let mut it = dressed(&Outfit {
        build: 0.86,
        top: [blue; 2],
        hem: 0.88,
        trousers: navy,
        hands: BLACK,
        face: navy,
    });
    mask(&mut it, BLACK, BLACK);
    for x in [-0.048, 0.048] {
        part(&mut it, Head, [x, 1.625, 0.125], [0.034, 0.028, 0.018], [0.3, 1.0, 0.25]);
    }
    hat(&mut it, &[(1.67, 0.12, blue), (1.72, 0.115, blue), (1.78, 0.06, blue)]);
    for x in [-0.08, 0.08] {
        part(&mut it, Chest, [x, 1.26, 0.01], [0.02, 0.17, 0.127], [0.5, 0.5, 0.45]);
    }
    part(&mut it, Chest, [0.0, 1.23, -0.17], [0.11, 0.14, 0.06], BLACK);
    let hand = Hand(Side::Right);
    part(&mut it, hand, [-0.29, 0.76, 0.075], [0.02, 0.16, 0.026], STEEL);
    part(&mut it, hand, [-0.29, 0.49, 0.08], [0.012, 0.12, 0.012], STEEL);
    part(&mut it, hand, [-0.29, 0.57, 0.055], [0.018, 0.06, 0.018], WOOD);
    let drum = [0.66, 0.705].map(|y| ring([-0.29, y, 0.0], [0.07; 2], [hand; 2], STEEL));
    it.loft(8, PLAIN, &drum);
    it
}

/// A white suit, a top hat and a gold revolver.
fn boss() -> Surface {
    let mut it = dressed(&Outfit {
        build: 1.2,
        top: [WHITE; 2],
        hem: 0.74,
        trousers: WHITE,
        hands: BLACK,
        face: SKIN,
    });
    shirt_front(&mut it, 1.2, BLACK, RED);
    mask(&mut it, GOLD, BLACK);
    part(&mut it, Head, [0.0, 1.555, 0.118], [0.06, 0.009, 0.012], BLACK);
    part(&mut it, Chest, [0.13, 1.33, 0.155], [0.022, 0.022, 0.015], RED);
    let brim = [(1.68, 0.17, BLACK), (1.695, 0.17, BLACK), (1.7, 0.11, RED), (1.75, 0.11, BLACK)];
    hat(&mut it, &[&brim[..], &[(1.93, 0.125, BLACK)]].concat());
    pistol(&mut it, GOLD, 0.52);
    it
}

/// A box, given its centre and half its size.
fn part(it: &mut Surface, bone: Bone, [x, y, z]: [f32; 3], half: [f32; 3], color: Color) {
    let ends = [y - half[1], y + half[1]];
    it.loft(4, PLAIN, &ends.map(|y| ring([x, y, z], [half[0], half[2]], [bone; 2], color)));
}

fn hat(it: &mut Surface, rings: &[(f32, f32, Color)]) {
    let place = |&(y, radius, color): &(f32, f32, Color)| {
        ring([0.0, y, 0.008], [radius, radius * 1.1], [Head; 2], color)
    };
    it.loft(10, PLAIN, &Vec::from_iter(rings.iter().map(place)));
}

fn mask(it: &mut Surface, cloth: Color, eyes: Color) {
    it.loft(
        8,
        PLAIN,
        &[1.595, 1.655].map(|y| ring([0.0, y, 0.01], [0.108, 0.114], [Head; 2], cloth)),
    );
    for x in [-0.04, 0.04] {
        part(it, Head, [x, 1.625, 0.12], [0.017, 0.008, 0.007], eyes);
    }
}

fn shirt_front(it: &mut Surface, build: f32, shirt: Color, tie: Color) {
    let front = 0.135 * build;
    let opening = [(1.2, 0.01, front), (1.3, 0.045, front), (1.43, 0.07, front - 0.035)];
    for (color, width, out) in [(shirt, 1.0, 0.0), (tie, 0.28, 0.006)] {
        let rings = opening
            .map(|(y, half, z)| ring([0.0, y, z + out], [half * width, 0.014], [Chest; 2], color));
        it.loft(4, PLAIN, &rings);
    }
}

fn pistol(it: &mut Surface, color: Color, muzzle: f32) {
    let (hand, half) = (Hand(Side::Right), (0.85 - muzzle) / 2.0);
    part(it, hand, [-0.29, muzzle + half, 0.08], [0.016, half, 0.021], color);
    part(it, hand, [-0.29, 0.81, 0.01], [0.015, 0.024, 0.07], WOOD);
}

fn dressed(outfit: &Outfit) -> Surface {
    let (mut it, &Outfit { build, top: [one, other], hem, face, .. }) =
        (Surface::default(), outfit);
    let flare = 0.19 + (0.9 - hem) * 0.2;
    let trunk = [
        (hem, [flare, flare * 0.8], [Hips; 2], one),
        (0.98, [0.172, 0.122], [Hips; 2], BLACK),
        (1.025, [0.168, 0.12], [Hips, Spine], one),
        (1.1, [0.178, 0.126], [Spine; 2], other),
        (1.17, [0.188, 0.132], [Spine, Chest], one),
        (1.24, [0.2, 0.138], [Chest; 2], other),
        (1.31, [0.21, 0.135], [Chest; 2], one),
        (1.39, [0.22, 0.118], [Chest; 2], one),
        (1.45, [0.09, 0.075], [Chest; 2], one),
        (1.5, [0.075, 0.07], [Chest, Head], one),
    ];
    let trunk = trunk.map(|(y, half, bones, color)| {
        ring([0.0, y, 0.0], half.map(|it: f32| it * build), bones, color)
    });
    it.loft(8, PLAIN, &trunk);
    let skull =
        [(1.47, 0.06, 0.04), (1.53, 0.095, 0.018), (1.69, 0.104, 0.01), (1.745, 0.06, 0.005)];
    it.loft(
        8,
        PLAIN,
        &skull.map(|(y, half, z)| ring([0.0, y, z], [half, half * 1.06], [Head; 2], face)),
    );
    part(&mut it, Head, [0.0, 1.583, 0.125], [0.014, 0.02, 0.016], face);
    for side in Side::BOTH {
        limbs(&mut it, outfit, side);
    }
    it
}

fn limbs(it: &mut Surface, outfit: &Outfit, side: Side) {
    let &Outfit { build, top: [one, other], trousers, hands, .. } = outfit;
    let girth = |half: f32| [half * build, half * build * 1.14];
    let (upper, lower, hand) = (UpperArm(side), Forearm(side), Hand(side));
    let arm = [
        ring([0.288, 0.775, 0.01], girth(0.03), [hand; 2], hands),
        ring([0.292, 0.83, 0.008], girth(0.042), [hand; 2], hands),
        ring([0.29, 0.885, 0.0], girth(0.03), [lower, hand], one),
        ring([0.288, 0.9, 0.0], girth(0.046), [lower; 2], one),
        ring([0.282, 1.02, 0.0], girth(0.05), [lower; 2], other),
        ring([0.275, 1.1, 0.0], girth(0.052), [upper, lower], one),
        ring([0.266, 1.19, 0.0], girth(0.057), [upper; 2], other),
        ring([0.258, 1.27, 0.0], girth(0.061), [upper; 2], one),
        ring([0.245, 1.36, 0.0], girth(0.064), [upper; 2], one),
        ring([0.19, 1.42, 0.0], girth(0.045), [Chest, upper], one),
    ];
    it.loft(6, PLAIN, &on(side, arm));
    let (thigh, shin, foot) = (Thigh(side), Shin(side), Foot(side));
    let (middle, half) = (TOE.midpoint(HEEL), (TOE - HEEL) / 2.0);
    let leg = [
        ring([0.1, 0.0, middle], [0.058, half], [foot; 2], BLACK),
        ring([0.1, 0.06, middle - 0.012], [0.052, half - 0.015], [foot; 2], BLACK),
        ring([0.1, 0.11, 0.0], girth(0.055), [shin, foot], trousers),
        ring([0.1, 0.44, 0.0], girth(0.062), [shin; 2], trousers),
        ring([0.1, 0.5, 0.008], girth(0.066), [thigh, shin], trousers),
        ring([0.1, 0.56, 0.003], girth(0.069), [thigh; 2], trousers),
        ring([0.1, 0.78, 0.0], girth(0.08), [thigh; 2], trousers),
        ring([0.09, 0.93, 0.0], girth(0.065), [Hips, thigh], trousers),
    ];
    it.loft(6, PLAIN, &on(side, leg));
}
