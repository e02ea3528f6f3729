//! The patterns of a hotel's floors and walls. Those that are grey take a room's colour.

use glam::{Vec2, Vec3, vec2};

use super::maps::{Texel, chance, flat, grey, noise};
use super::shapes::round;
use super::workshop::rgb;
use crate::ease;

/// How far a point is from the middle of its cell, each way, from 0 to a half.
fn folded(at: Vec2) -> Vec2 {
    (at.rem_euclid(Vec2::ONE) - 0.5).abs()
}

/// 1 where a distance is under a limit, with a soft edge.
fn within(limit: f32, distance: f32) -> f32 {
    ease(limit + 0.008, limit - 0.008, distance)
}

/// A chequer laid on the slant.
pub fn marble(at: Vec2) -> Texel {
    let slanted = vec2(at.x + at.y, at.x - at.y + 1.0) * 2.0;
    let swirl = 0.65 * noise(at, [6.0, 6.0]) + 0.35 * noise(at, [19.0, 19.0]);
    let vein = ease(0.05, 0.0, ((swirl * 3.0).fract() - 0.5).abs());
    let waves = slanted.map(|it| round(it / 2.0).y);
    let is_pale = ease(-0.03, 0.03, waves.abs().min_element() * (waves.x * waves.y).signum());
    let pale = rgb(0xe6dcc6).lerp(rgb(0xb9ab92), 0.4 * vein + 0.3 * swirl);
    let dark = rgb(0x2c3a38).lerp(rgb(0x5d706a), 0.35 * vein + 0.3 * swirl);
    flat(dark.lerp(pale, is_pale))
}

/// Chevrons.
pub fn parquet(at: Vec2) -> Texel {
    let (column, across) = ((at.x * 4.0).floor(), (at.x * 4.0).fract());
    let along = at.y * 12.0 + 3.0 * if column % 2.0 == 0.0 { across } else { 1.0 - across };
    let own = chance(vec2(column, along.floor() % 12.0));
    let joint =
        ease(0.0, 0.09, (0.5 - folded(vec2(along, 0.0)).x).min(across.min(1.0 - across) * 4.0));
    let grain = noise(vec2(at.x, along / 12.0), [8.0, 60.0]);
    grey((0.7 + 0.2 * own + 0.1 * grain) * (0.68 + 0.32 * joint), 1.0)
}

/// Small square tiles.
pub fn quarry(at: Vec2) -> Texel {
    let (cell, face) = ((at * 4.0).floor(), ease(0.5, 0.46, folded(at * 4.0).max_element()));
    let shade = 0.66 + 0.24 * ((cell.x + cell.y) % 2.0) + 0.1 * chance(cell);
    grey(0.5 + (shade - 0.5) * face, 1.0)
}

pub fn carpet(at: Vec2) -> Texel {
    let (from_middle, from_corner) = (folded(at), folded(at + 0.5));
    let diamond = from_middle.element_sum();
    let petal = |from: Vec2| from.distance(vec2(0.09, 0.0)).min(from.distance(vec2(0.0, 0.09)));
    let layers = [
        (within(0.36, diamond), 0x5e1a20),
        (within(0.045, (diamond - 0.5).abs()), 0x2a2030),
        (within(0.008, ((diamond - 0.5).abs() - 0.05).abs()), 0xb98c48),
        (within(0.055, petal(from_middle)), 0xb98c48),
        (within(0.03, from_middle.length()), 0xe0cfa4),
        (within(0.14, from_corner.element_sum()), 0x23364a),
        (within(0.05, from_corner.element_sum()), 0xb98c48),
    ];
    flat(layers.into_iter().fold(rgb(0x82242a), |under, (share, hex)| under.lerp(rgb(hex), share)))
}

pub fn plush(at: Vec2) -> Texel {
    let trellis = within(0.025, (folded(at).element_sum() - 0.5).abs());
    let dot = within(0.07, folded(at).element_sum()) + within(0.07, folded(at + 0.5).element_sum());
    grey(0.72 + 0.14 * trellis + 0.22 * dot + 0.06 * noise(at, [32.0, 32.0]), 1.0)
}

/// Two raised panels in a frame, a metre high.
pub fn panels(at: Vec2) -> Texel {
    let from = folded(vec2(at.x * 2.0, at.y + 0.04)) * vec2(0.5, 1.0);
    let inside = (vec2(0.195, 0.31) - from).min_element();
    let height = ease(0.015, -0.005, inside) + 0.7 * ease(0.025, 0.07, inside);
    let grain = 0.6 * noise(at, [40.0, 2.0]) + 0.4 * noise(at, [11.0, 1.0]);
    grey((0.84 + 0.16 * grain) * (0.72 + 0.28 * height), height)
}

/// A quatrefoil in an ogee, dropped by half in every other column.
pub fn damask(at: Vec2) -> Texel {
    let motif = |at: Vec2| {
        let from = folded(at);
        let lobes = from.distance(vec2(0.075, 0.0)).min(from.distance(vec2(0.0, 0.085)));
        let tips = from.dot(vec2(2.4, 0.5)) - 0.07;
        within(0.055, lobes.min(tips)) - within(0.04, from.element_sum())
    };
    let ogee = within(0.008, (folded(at).x - 0.25 + 0.22 * round(at.y).x).abs());
    grey(0.82 + 0.18 * motif(at).max(motif(at + 0.5)).max(ogee), 1.0)
}

pub fn stripes(at: Vec2) -> Texel {
    let from = folded(at * 2.0).x;
    grey(0.84 + 0.12 * within(0.2, from) + 0.16 * within(0.015, (from - 0.29).abs()), 1.0)
}

/// Glazed bricks in running bond.
pub fn bricks(at: Vec2) -> Texel {
    let row = (at.y * 8.0).floor();
    let bond = vec2(at.x * 4.0 + row * 0.5, at.y * 8.0);
    let height = ease(0.0, 0.14, ((0.5 - folded(bond)) * vec2(2.0, 1.0)).min_element());
    let own = chance(vec2(bond.x.floor() % 4.0, row));
    Texel { color: Vec3::splat((0.9 + 0.1 * own) * (0.66 + 0.34 * height)), height, roughness: 1.0 }
}
