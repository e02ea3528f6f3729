//! The two flights of stairs, and the gallery round the lobby.
//!
//! To walk on, a flight is a ramp through the middles of its steps. Railings are on the layer `glass`,
//! which stops people but not sight.

use glam::{Quat, Vec3, vec2, vec3};
use serde_json::{Value, json};

use super::building::{CEILING, lay};
use super::catalogue::Stuff;
use super::level::{Level, solid};
use super::plan::UPSTAIRS;
use crate::props::finish::Finish::{Carpet, Glaze, Matte, Paint, Quarry, Satin};
use crate::props::seats::BRASS;
use crate::props::workshop::Workshop;

const STEPS: u8 = 20;
const RAIL: f32 = 1.0;
const WOOD: u32 = 0x5c2e1c;
/// The gallery's inner edges, and half the width of the stairs that lead to it.
const SIDE: f32 = 6.0;
const BACK: f32 = -7.0;
const HALF: f32 = 2.0;

pub fn build(shop: &mut Workshop, level: &mut Level) {
    let mut solids = Vec::new();
    flight(shop, &mut solids, [-HALF, HALF], [-0.6, BACK], [0xe6dcc6, 0x8e222a]);
    for [west, north, east, south] in
        [[-9.0, -10.0, 9.0, BACK], [-9.0, BACK, -SIDE, 8.0], [SIDE, BACK, 9.0, 8.0]]
    {
        let (from, to) = ([west, UPSTAIRS - 0.3, north], [east, UPSTAIRS, south]);
        shop.paint(Matte, CEILING).span(from, [east, UPSTAIRS - 0.02, south], 0.0);
        lay(shop.paint(Carpet, 0xffffff), [vec2(west, north), vec2(east, south)], UPSTAIRS);
        solids.push(solid(from, to, Stuff::Carpet));
    }
    for side in [-1.0, 1.0] {
        let corners = [
            (HALF - 0.06, 0.0, -0.6),
            (HALF - 0.06, UPSTAIRS, BACK),
            (SIDE, UPSTAIRS, BACK),
            (SIDE, UPSTAIRS, 7.8),
        ];
        let corners = corners.map(|(x, y, z)| vec3(side * x, y, z));
        for &[from, to] in corners.array_windows() {
            railing(shop, &mut solids, from, to);
        }
        for corner in corners {
            shop.paint(Paint, WOOD).block((corner + Vec3::Y * 0.55).into(), [0.2, 1.3, 0.2], 0.02);
            shop.paint(Satin, BRASS).ball((corner + Vec3::Y * 1.28).into(), 0.1, 10);
        }
    }
    level.add_solids("grand_stairs", solids);

    let mut solids = Vec::new();
    flight(shop, &mut solids, [-25.9, -23.1], [-4.5, -10.3], [0x9a968c, 0x3f6a5e]);
    lay(shop.paint(Quarry, 0xb8735a), [vec2(-26.0, -13.0), vec2(-23.0, -10.3)], UPSTAIRS);
    solids.push(solid([-26.0, 0.0, -13.0], [-23.0, UPSTAIRS, -10.3], Stuff::Stone));
    for x in [-25.78, -23.22] {
        shop.paint(Satin, BRASS).strut([x, RAIL, -4.5], [x, UPSTAIRS + RAIL, -10.3], [0.025; 2]);
    }
    level.add_solids("back_stairs_flight", solids);
}

/// It climbs northwards, with a runner down its middle.
fn flight(
    shop: &mut Workshop,
    solids: &mut Vec<Value>,
    [west, east]: [f32; 2],
    [foot, head]: [f32; 2],
    [stone, runner]: [u32; 2],
) {
    let (rise, going) = (UPSTAIRS / f32::from(STEPS), (head - foot) / f32::from(STEPS));
    for step in (0..STEPS).map(f32::from) {
        let (front, top) = (foot + (step + 0.5) * going, (step + 1.0) * rise);
        let back = (front + going).max(head);
        shop.paint(Glaze, stone).span([west, 0.0, front], [east, top, back], 0.0);
        shop.paint(Matte, runner).span(
            [west + 0.6, top - rise, front + 0.015],
            [east - 0.6, top + 0.012, back + 0.002],
            0.0,
        );
        shop.paint(Satin, BRASS).block(
            [west.midpoint(east), top + 0.005, front + 0.01],
            [east - west - 1.1, 0.025, 0.03],
            0.0,
        );
        if step % 2.0 == 0.0 && step > 0.0 {
            let front = foot + step * going;
            solids.push(solid(
                [west, 0.0, front],
                [east, step * rise - 0.05, front + 2.0 * going],
                Stuff::Stone,
            ));
        }
    }
    let middle = west.midpoint(east);
    solids.push(beam(
        vec3(middle, 0.0, foot),
        vec3(middle, UPSTAIRS, head),
        east - west,
        -0.3,
        Stuff::Carpet,
    ));
}

/// A box along a line, which it lies over or, with a height below 0, under.
fn beam(from: Vec3, to: Vec3, width: f32, height: f32, stuff: Stuff) -> Value {
    let (way, length) = (to - from).normalize_and_length();
    let level = way.with_y(0.0).normalize();
    let turn = Quat::from_rotation_arc(level, way);
    let centre = from.midpoint(to) + turn * Vec3::Y * height / 2.0;
    let half =
        (level.abs() * length + level.cross(Vec3::Y).abs() * width + Vec3::Y * height.abs()) / 2.0;
    let mut collider = solid((centre - half).into(), (centre + half).into(), stuff);
    collider["rotation"] = json!(turn.to_array());
    collider
}

fn railing(shop: &mut Workshop, solids: &mut Vec<Value>, from: Vec3, to: Vec3) {
    let mut collider = beam(from, to, 0.12, RAIL, Stuff::Metal);
    collider["layer"] = json!("glass");
    solids.push(collider);
    let at = |share: f32, height: f32| (from.lerp(to, share) + Vec3::Y * height).to_array();
    shop.paint(Paint, WOOD).strut(at(0.0, RAIL), at(1.0, RAIL), [0.05; 2]);
    if from.y == to.y {
        let half = ((to - from).abs() + vec3(0.16, 0.5, 0.16)) / 2.0;
        shop.block(at(0.5, -0.17), (half * 2.0).into(), 0.02);
    }
    shop.paint(Satin, BRASS).strut(at(0.0, 0.8), at(1.0, 0.8), [0.014; 2]);
    let count = (from.distance(to) / 0.22).round();
    for share in (1..count as u8).map(|it| f32::from(it) / count) {
        shop.block(at(share, 0.45), [0.028, RAIL + 0.1, 0.028], 0.0);
    }
}
