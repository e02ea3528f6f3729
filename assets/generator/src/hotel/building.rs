//! Floors, walls and ceilings as one model, with each room's colliders and its doors.

use glam::Vec2;
use serde_json::{Value, json};

use super::catalogue::Stuff;
use super::level::{Level, solid};
use super::plan::{DOORWAYS, HALF_WALL, LEAF, ROOMS, Room, Side, Style};
use super::stairs;
use crate::props::finish::Finish::{Matte, Paint, Satin};
use crate::props::seats::BRASS;
use crate::props::workshop::Workshop;

pub const CEILING: u32 = 0xf2e8d4;
const DADO: f32 = 1.0;
const SKIRTING: [[f32; 2]; 3] = [[0.03, 0.0], [0.03, 0.13], [0.0, 0.16]];
const RAIL: [[f32; 2]; 4] = [[0.0, -0.05], [0.035, -0.02], [0.035, 0.02], [0.0, 0.035]];
const CORNICE: [[f32; 2]; 5] =
    [[0.0, -0.3], [0.04, -0.29], [0.04, -0.18], [0.17, -0.05], [0.17, 0.0]];

pub fn build(level: &mut Level) -> Vec<u8> {
    let mut shop = Workshop::default();
    let model = json!({ "model": "../models/hotel/building.glb" });
    level.add(json!({ "name": "building", "ModelInstance": model, "Position3": [0, 0, 0], "Scenery": {} }));
    for room in &ROOMS {
        let mut solids = Vec::new();
        floor_and_ceiling(&mut shop, room, &mut solids);
        Side::ALL.into_iter().for_each(|side| wall(&mut shop, room, side, &mut solids));
        level.add_solids(&format!("{}_walls", room.name), solids);
    }
    stairs::build(&mut shop, level);
    hang_doors(level);
    shop.glb()
}

/// A level rectangle that faces up.
pub fn lay(shop: &mut Workshop, [low, high]: [Vec2; 2], y: f32) {
    shop.quad([low.x, y, high.y], [high.x - low.x, 0.0, 0.0], [0.0, 0.0, low.y - high.y]);
}

fn floor_and_ceiling(shop: &mut Workshop, room: &Room, solids: &mut Vec<Value>) {
    let (style, [low, high], top) = (&room.style, room.corners(0.0), room.level + room.height);
    let mut slab =
        |from, to, stuff| solids.push(solid([low.x, from, low.y], [high.x, to, high.y], stuff));
    if room.has_floor() {
        lay(shop.paint(style.floor.0, style.floor.1), [low, high], room.level);
        slab(room.level - 0.3, room.level, style.underfoot);
        if let Some((finish, color)) = style.carpet {
            lay(shop.paint(Matte, 0xa07c40), room.corners(0.52), room.level + 0.005);
            lay(shop.paint(finish, color), room.corners(0.58), room.level + 0.01);
        }
    }
    if !room.has_ceiling() {
        return;
    }
    let size = high - low;
    shop.paint(Matte, CEILING).quad([low.x, top, low.y], [size.x, 0.0, 0.0], [0.0, 0.0, size.y]);
    slab(top, top + 0.1, Stuff::Stone);
    for axis in (0..2).filter(|_| style.has_beams) {
        // An odd number of bays leaves the middle free for a lamp.
        let bays = (size[axis] / 7.0).round() * 2.0 + 1.0;
        for beam in 1..bays as u8 {
            let (mut from, mut to) = (low, high);
            from[axis] += size[axis] * f32::from(beam) / bays - 0.14;
            to[axis] = from[axis] + 0.28;
            let under = top - 0.16 - 0.02 * axis as f32;
            shop.paint(Paint, style.trim).span(
                [from.x, under, from.y],
                [to.x, top + 0.03, to.y],
                0.025,
            );
        }
    }
}

fn wall(shop: &mut Workshop, room: &Room, side: Side, solids: &mut Vec<Value>) {
    let (axis, [low, high]) = (side.axis(), room.corners(0.0));
    let mut doorways = Vec::from_iter(room.doorways(side));
    doorways.sort_by(|one, other| one.at[axis].total_cmp(&other.at[axis]));
    // Each stretch of wall, and the height at which it starts.
    let (mut stretches, mut from) = (Vec::new(), low[axis]);
    for doorway in doorways {
        let [near, far] = [-0.5, 0.5].map(|it| doorway.at[axis] + it * doorway.width);
        stretches.extend([([from, near], 0.0), ([near, far], doorway.height())]);
        from = far;
    }
    stretches.push(([from, high[axis]], 0.0));

    let [x, z] = room.beside(side, 0.0, 0.0);
    let is_reversed = matches!(side, Side::West | Side::South);
    for ([from, to], bottom) in stretches {
        let ([x0, z0], [x1, z1]) =
            (room.beside(side, from, 0.0), room.beside(side, to, -HALF_WALL));
        solids.push(solid(
            [x0, room.level + bottom, z0],
            [x1, room.level + room.height, z1],
            Stuff::Stone,
        ));
        let ends = if is_reversed { [-to, -from] } else { [from, to] };
        shop.at([x, room.level, z], [0.0, side.facing().to_radians(), 0.0], |shop| {
            stretch(shop, &room.style, ends, [bottom, room.height]);
        });
    }
}

/// A stretch whose face is at z = 0. One that starts above the floor is over a doorway.
fn stretch(shop: &mut Workshop, style: &Style, ends: [f32; 2], [bottom, top]: [f32; 2]) {
    shop.paint(style.wall.0, style.wall.1).moulding(
        ends,
        0.0,
        &[[0.0, bottom.max(DADO)], [0.0, top]],
    );
    shop.paint(Matte, CEILING).moulding(ends, top, &CORNICE);
    shop.paint(Satin, BRASS).moulding(ends, top - 0.25, &[[0.045, 0.0], [0.045, 0.035]]);
    shop.paint(Paint, style.trim);
    if bottom == 0.0 {
        shop.moulding(ends, 0.0, &SKIRTING).moulding(ends, DADO, &RAIL);
        shop.paint(style.dado.0, style.dado.1).moulding(ends, 0.0, &[[0.0, 0.0], [0.0, DADO]]);
        return;
    }
    let ([from, to], back) = (ends, -HALF_WALL);
    shop.span([from - 0.14, 0.0, back], [from + 0.01, bottom, 0.05], 0.0);
    shop.span([to - 0.01, 0.0, back], [to + 0.14, bottom, 0.05], 0.0);
    shop.span([from - 0.16, bottom - 0.01, back], [to + 0.16, bottom + 0.16, 0.06], 0.0);
    shop.span([from - 0.2, bottom + 0.16, 0.0], [to + 0.2, bottom + 0.21, 0.1], 0.0);
}

fn hang_doors(level: &mut Level) {
    for doorway in &DOORWAYS {
        let runs_east = ROOMS
            .iter()
            .flat_map(|room| room.doorways(Side::North))
            .any(|it| std::ptr::eq(it, doorway));
        let (way, facing) = if runs_east { (Vec2::X, 0.0) } else { (Vec2::Y, 270.0) };
        for (end, turn) in [(-0.5, 0.0), (0.5, 180.0)].into_iter().take(doorway.leaves.into()) {
            let hinge = Vec2::from(doorway.at) + way * end * doorway.width;
            let door = level.instance("door", [hinge.x, doorway.level, hinge.y], facing + turn);
            door["SwingDoor"] = json!({ "width": LEAF, "locked_until": doorway.locked_until });
        }
    }
}
