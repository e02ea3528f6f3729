//! The triangles of a world's static colliders.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, Vec3};
use linefill_ai::Terrain;
use linefill_base::maths;
use linefill_ecs::{Entity, With, World};

use crate::{
    BodyKind, Character3, Colliders3, Offset3, Oscillator3, Position3, RigidBody, Rotation, Shape3,
};

/// The sides round a capsule, and the bands of each of its ends.
const SIDES: usize = 16;
const BANDS: usize = 4;

pub(super) fn gather(world: &mut World) -> Terrain {
    let bodies = world.query_filtered::<Entity, With<Colliders3>>();
    let (bodies, mut terrain) = (Vec::from_iter(bodies.iter()), Terrain::default());
    for body in bodies.into_iter().filter(|&body| is_fixed(world, body)) {
        let (Some(Position3(origin)), Some(colliders)) =
            (world.get::<Position3>(body), world.get::<Colliders3>(body))
        else {
            continue;
        };
        let facing = world.get::<Rotation>(body).unwrap_or_default().unit();
        for collider in colliders.0.iter().filter(|collider| !collider.trigger) {
            let turn = Rotation(collider.rotation).unit();
            let place = |point: Vec3| origin + facing * (collider.position + turn * point);
            match collider.shape {
                Shape3::Box { size } => terrain.add_box(size, place),
                Shape3::Sphere { radius } => terrain.add_solid(capsule(radius, 0.0, place)),
                Shape3::Capsule { radius, half_length } => {
                    terrain.add_solid(capsule(radius, half_length, place));
                }
                Shape3::Mesh { ref vertices, ref triangles } => {
                    let at = |vertex: u32| vertices.get(vertex as usize).copied().map(place);
                    let corners = |&[a, b, c]: &[u32; 3]| Some([at(a)?, at(b)?, at(c)?]);
                    terrain.add_surface(triangles.iter().filter_map(corners));
                }
            }
        }
    }
    terrain
}

/// Whether it is a static body, and is not carried by one that moves, as a door's handle is.
fn is_fixed(world: &World, body: Entity) -> bool {
    let is_static = |entity: Entity| {
        let rigid = world.get::<RigidBody>(entity);
        rigid.is_none_or(|rigid| rigid.kind == BodyKind::Static && rigid.simulated)
            && !world.has::<Character3>(entity)
            && !world.has::<Oscillator3>(entity)
    };
    let carrier =
        |&part: &Entity| world.hierarchy().parent(part).filter(|_| world.has::<Offset3>(part));
    std::iter::successors(Some(body), carrier).all(is_static)
}

fn capsule(radius: f32, half_length: f32, place: impl Fn(Vec3) -> Vec3) -> Vec<[Vec3; 3]> {
    // Each ring's radius and height, from the top down.
    let cap = (0..=BANDS).map(|band| {
        let (across, up) = maths::sin_cos(FRAC_PI_2 * band as f32 / BANDS as f32);
        Vec2::new(across * radius, up * radius + half_length)
    });
    let rings = Vec::from_iter(cap.clone().chain(cap.rev().map(|ring| ring.with_y(-ring.y))));
    let at = |ring: usize, side: usize| {
        let (sin, cos) = maths::sin_cos(TAU * (side % SIDES) as f32 / SIDES as f32);
        place(Vec3::new(rings[ring].x * cos, rings[ring].y, rings[ring].x * sin))
    };
    let quads = (1..rings.len()).flat_map(|ring| (0..SIDES).map(move |side| (ring, side)));
    let halves = quads.flat_map(|(ring, side)| {
        let (first, opposite) = (at(ring - 1, side), at(ring, side + 1));
        [[first, at(ring, side), opposite], [first, opposite, at(ring - 1, side + 1)]]
    });
    halves.collect()
}
