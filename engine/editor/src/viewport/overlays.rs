//! What a level has that does not show: colliders, the reach of lamps and eyes, patrols and the grid.
//!
//! Each kind is drawn for the entities nearest to the focus only.

use std::f32::consts::TAU;

use linefill::ecs::QueryState;
use linefill::ecs::query::QueryFilter;
use linefill::maths::sin_cos;
use linefill::prelude::*;

use super::lens::Projection;
use super::marks::{Color, Marks, circle};
use crate::scene::{Bodies, Place};

const SOLID: Color = [110, 255, 140, 170];
const TRIGGER: Color = [255, 220, 70, 200];
const SIGHT: Color = [255, 110, 90, 200];
pub const PATROL: Color = [90, 220, 255, 230];
const GRID: Color = [104, 112, 126, 255];

/// Which overlays are on.
pub struct Shown {
    pub grid: bool,
    pub ghosts: bool,
    pub patrols: bool,
    pub markers: bool,
    pub colliders: bool,
    pub lights: bool,
    pub cones: bool,
    pub navmesh: bool,
}

impl Default for Shown {
    fn default() -> Self {
        let (colliders, lights, cones, navmesh) = Default::default();
        Self {
            grid: true,
            ghosts: true,
            patrols: true,
            markers: true,
            colliders,
            lights,
            cones,
            navmesh,
        }
    }
}

/// At most so many of the entities that pass a filter and have a position, and that position.
pub fn nearest<F: QueryFilter>(world: &World, focus: Vec3, most: usize) -> Vec<(Entity, Vec3)> {
    let mut all = Vec::new();
    QueryState::<(Entity, &Position3), F>::new()
        .read(world)
        .for_each(|(entity, at)| all.push((entity, at.0)));
    QueryState::<(Entity, &Position2), F>::new()
        .read(world)
        .for_each(|(entity, at)| all.push((entity, at.in_space())));
    if all.len() > most {
        // The bits of a float that is not negative rise with it.
        all.select_nth_unstable_by_key(most, |it| it.1.distance_squared(focus).to_bits());
        all.truncate(most);
    }
    all
}

pub fn colliders(world: &World, focus: Vec3, bodies: &mut Bodies, marks: &mut Marks) {
    type Solid = Or<(With<Colliders2>, With<Colliders3>, With<Character2>, With<Character3>)>;
    let mut all = nearest::<Solid>(world, focus, 400);
    all.sort_by_key(|it| it.1.distance_squared(focus).to_bits());
    for (entity, _) in all {
        bodies.colliders(world, entity, |piece| {
            marks.outline(&piece, 1.0, if piece.is_trigger { TRIGGER } else { SOLID })
        });
    }
}

/// A ball for a point light, and a cone for a spot.
pub fn light(world: &World, entity: Entity, marks: &mut Marks) {
    let Some((lamp, Place { at, turn, .. })) =
        world.get::<Lamp>(entity).zip(Place::of(world, entity))
    else {
        return;
    };
    let color = [lamp.color[0], lamp.color[1], lamp.color[2], 130];
    let axis = (turn * lamp.direction).normalize_or(Vec3::NEG_Y);
    let (u, v) = axis.any_orthonormal_pair();
    if let Some([_, outer]) = lamp.cone {
        let (sin, cos) = sin_cos(outer);
        let rim = circle(at + axis * lamp.range * cos, [u, v].map(|it| it * lamp.range * sin), TAU);
        marks.path(&rim, 1.0, color);
        rim.iter().step_by(8).for_each(|&end| marks.line([at, end], 1.0, color));
    } else {
        for radii in [[u, v], [u, axis], [v, axis]] {
            marks.path(&circle(at, radii.map(|it| it * lamp.range), TAU), 1.0, color);
        }
    }
}

/// The level slice of what it sees, if nothing were in the way. A brain has eyes even with no `Sight`.
pub fn cone(world: &World, entity: Entity, marks: &mut Marks) {
    let sight = world
        .get::<Sight>(entity)
        .cloned()
        .or_else(|| world.has::<Brain>(entity).then(Sight::default));
    let Some((sight, Place { at, turn, .. })) = sight.zip(Place::of(world, entity)) else { return };
    let (eye, angle) = (at + Vec3::Y * sight.eye, sight.angle.clamp(0.0, TAU));
    let edge = turn * Quat::from_rotation_y(-angle / 2.0);
    let rim = circle(eye, [Vec3::Z, Vec3::X].map(|it| edge * it * sight.range), angle);
    marks.path(&[&[eye][..], &rim, &[eye]].concat(), 1.0, SIGHT);
    rim.windows(2)
        .for_each(|pair| marks.veil([eye, pair[0], pair[1]], [SIGHT[0], SIGHT[1], SIGHT[2], 6]));
    marks.path(&circle(eye, [Vec3::Z, Vec3::X].map(|it| it * sight.near), TAU), 1.0, SIGHT);
}

/// A grid just under the height 0, whose lines are a power of ten apart.
pub fn grid(focus: Vec3, projection: &Projection, is_flat: bool, marks: &mut Marks) {
    const HALF: i32 = 20;
    let gap = std::iter::successors(Some(1.0f32), |it| Some(it * 10.0));
    let gap = gap.take(8).find(|gap| *gap > projection.grain(focus) * 12.0).unwrap_or(1e8);
    let (middle, mut strips) =
        ((focus / gap).round().with_y(0.0) * gap - Vec3::Y * 0.03, Vec::new());
    for (along, across) in [(Vec3::X, Vec3::Z), (Vec3::Z, Vec3::X)] {
        let point =
            |line: i32, step: i32| middle + (across * line as f32 + along * step as f32) * gap;
        if is_flat {
            (-3 * HALF..=3 * HALF).for_each(|line| {
                marks.line(
                    [point(line, -3 * HALF), point(line, 3 * HALF)],
                    1.0,
                    [200, 210, 230, 10],
                )
            });
            continue;
        }
        for (line, step) in
            (-HALF..=HALF).flat_map(|line| (-HALF..HALF).step_by(5).map(move |step| (line, step)))
        {
            let [from, to] = [step, step + 5].map(|step| point(line, step)).map(|at| {
                let side = across * projection.grain(at) * 0.6;
                [at - side, at + side]
            });
            strips.extend([[from[0], from[1], to[0]], [from[1], to[1], to[0]]]);
        }
    }
    marks.solids.extend((!is_flat).then_some((strips, GRID)));
}
