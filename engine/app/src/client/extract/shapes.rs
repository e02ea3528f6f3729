//! Walks the colliders of both dimensions as a few kinds of piece, each placed in space.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Quat, Vec2, Vec3};
use linefill_base::stream::prefetch;
use linefill_ecs::query::QueryFilter;
use linefill_ecs::{Entity, QueryState, World};
use linefill_sim::{
    Angle, Character2, Character3, Colliders2, Colliders3, Gait, Position2, Position3,
    PreviousPosition2, PreviousPosition3, Rotation, Shape2, Shape3, Spin2, Spin3,
};

/// The share of its tile's height that a one-way ledge is drawn with.
const LEDGE: f32 = 0.2;
/// How many bodies ahead of the one in hand.
const PREFETCHED: usize = 12;

/// A shape about its own origin.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub enum Form<'a> {
    /// Its half sides.
    Block(Vec3),
    Capsule {
        radius: f32,
        half_length: f32,
    },
    Polygon(&'a [Vec2]),
    Mesh(&'a [Vec3], &'a [[u32; 3]]),
}

/// One of an entity's shapes, in space.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct Piece<'a> {
    pub entity: Entity,
    /// Whether it is in the plane, which is then the xy plane of its place.
    pub is_flat: bool,
    pub is_trigger: bool,
    pub place: Affine3A,
    pub form: Form<'a>,
}

impl Piece<'_> {
    /// The triangles of a polygon or a mesh, in space.
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        let (corners, vertices, triangles) = match self.form {
            Form::Polygon(corners) => (corners, &[][..], &[][..]),
            Form::Mesh(vertices, triangles) => (&[][..], vertices, triangles),
            _ => Default::default(),
        };
        let fan = corners.windows(2).skip(1).map(|pair| [corners[0], pair[0], pair[1]]);
        let mesh = triangles.iter().filter_map(|triangle| {
            let [a, b, c] = triangle.map(|index| vertices.get(index as usize).copied());
            Some([a?, b?, c?])
        });
        let all = fan.map(|flat| flat.map(|corner| corner.extend(0.0))).chain(mesh);
        all.map(|corners| corners.map(|corner| self.place.transform_point3(corner)))
    }
}

type Columns<Position, Previous, Facing, Spin, Colliders, Character> = (
    Entity,
    (&'static Position, Option<&'static Previous>),
    (Option<&'static Facing>, Option<&'static Spin>),
    (Option<&'static Colliders>, Option<&'static Character>),
);

/// What those columns give for one body.
type Row<'a, Position, Previous, Facing, Spin, Colliders, Character> = (
    Entity,
    (Position, Option<Previous>),
    (Option<Facing>, Option<Spin>),
    (Option<&'a Colliders>, Option<&'a Character>),
);

/// The bodies that pass a filter.
pub struct Shapes<F: QueryFilter> {
    plane:
        QueryState<Columns<Position2, PreviousPosition2, Angle, Spin2, Colliders2, Character2>, F>,
    space: QueryState<
        Columns<Position3, PreviousPosition3, Rotation, Spin3, Colliders3, Character3>,
        F,
    >,
}

impl<F: QueryFilter> Default for Shapes<F> {
    fn default() -> Self {
        Self { plane: QueryState::new(), space: QueryState::new() }
    }
}

fn capsule(entity: Entity, is_flat: bool, place: Affine3A, gait: &Gait) -> Piece<'static> {
    let form = Form::Capsule { radius: gait.radius, half_length: gait.half_length };
    Piece { entity, is_flat, is_trigger: false, place, form }
}

impl<F: QueryFilter> Shapes<F> {
    pub(super) fn is_empty(&mut self, world: &World) -> bool {
        self.plane.read(world).is_empty() && self.space.read(world).is_empty()
    }

    pub(super) fn visit(
        &mut self,
        (world, blend, lag): (&World, f32, f32),
        mut visit: impl FnMut(Piece),
    ) {
        self.plane.read(world).into_iter().for_each(|row| in_plane(row, (blend, lag), &mut visit));
        // Each body's colliders lie somewhere of their own, which is a cache miss unless it is asked for early.
        let all = self.space.read(world);
        let mut ahead = all.iter().skip(PREFETCHED);
        for row in all.iter() {
            if let Some((.., (Some(colliders), _))) = ahead.next() {
                prefetch(&colliders.0, 0);
            }
            in_space(row, (blend, lag), &mut visit);
        }
    }

    /// The pieces of one entity, where it is now.
    pub fn visit_one(&mut self, world: &World, entity: Entity, mut visit: impl FnMut(Piece)) {
        if let Some(row) = self.plane.read(world).get(entity) {
            in_plane(row, (1.0, 0.0), &mut visit);
        }
        if let Some(row) = self.space.read(world).get(entity) {
            in_space(row, (1.0, 0.0), &mut visit);
        }
    }
}

/// No earlier turn is kept, so a body is turned back by its spin.
#[inline]
fn in_plane(
    row: Row<Position2, PreviousPosition2, Angle, Spin2, Colliders2, Character2>,
    (blend, lag): (f32, f32),
    visit: &mut impl FnMut(Piece),
) {
    let (entity, (at, previous), (angle, spin), (colliders, character)) = row;
    let flat = |at: Vec2, angle: f32| {
        Affine3A::from_rotation_translation(Quat::from_rotation_z(angle), at.extend(0.0))
    };
    let ground = Affine3A::from_rotation_x(-FRAC_PI_2);
    let at = previous.map_or(at.0, |previous| previous.0.lerp(at.0, blend));
    let angle = angle.unwrap_or_default().0 - spin.unwrap_or_default().0 * lag;
    let body = ground * flat(at, if character.is_some() { 0.0 } else { angle });
    character.iter().for_each(|it| visit(capsule(entity, true, body, &it.gait)));
    for collider in colliders.iter().flat_map(|all| &all.0) {
        let place = body * flat(collider.position, collider.angle);
        flat_forms(&collider.shape, |shift, form| {
            let place = place * Affine3A::from_translation(shift.extend(0.0));
            visit(Piece { entity, is_flat: true, is_trigger: collider.trigger, place, form });
        });
    }
}

#[inline]
fn in_space(
    row: Row<Position3, PreviousPosition3, Rotation, Spin3, Colliders3, Character3>,
    (blend, lag): (f32, f32),
    visit: &mut impl FnMut(Piece),
) {
    let (entity, (at, previous), (turn, spin), (colliders, character)) = row;
    let at = previous.map_or(at.0, |previous| previous.0.lerp(at.0, blend));
    let body = match turn.filter(|_| character.is_none()) {
        Some(turn) => {
            let back = Quat::from_scaled_axis(spin.unwrap_or_default().0 * -lag);
            Affine3A::from_rotation_translation(back * turn.unit(), at)
        }
        None => Affine3A::from_translation(at),
    };
    character.iter().for_each(|it| visit(capsule(entity, false, body, &it.gait)));
    for collider in colliders.iter().flat_map(|all| &all.0) {
        let form = match collider.shape {
            Shape3::Sphere { radius } => Form::Capsule { radius, half_length: 0.0 },
            Shape3::Capsule { radius, half_length } => Form::Capsule { radius, half_length },
            Shape3::Box { size } => Form::Block(size / 2.0),
            Shape3::Mesh { ref vertices, ref triangles } => Form::Mesh(vertices, triangles),
            _ => continue,
        };
        let mut place =
            Affine3A { translation: body.transform_point3a(collider.position.into()), ..body };
        if collider.rotation != Quat::IDENTITY {
            place *= Affine3A::from_quat(Rotation(collider.rotation).unit());
        }
        visit(Piece { entity, is_flat: false, is_trigger: collider.trigger, place, form });
    }
}

/// Gives each part of a shape with its middle.
fn flat_forms(shape: &Shape2, mut visit: impl FnMut(Vec2, Form)) {
    let block = |size: Vec2| Form::Block(size.extend(0.0) / 2.0);
    match *shape {
        Shape2::Circle { radius } => visit(Vec2::ZERO, Form::Capsule { radius, half_length: 0.0 }),
        Shape2::Capsule { radius, half_length } => {
            visit(Vec2::ZERO, Form::Capsule { radius, half_length })
        }
        Shape2::Box { size } => visit(Vec2::ZERO, block(size)),
        Shape2::Polygon(ref corners) => visit(Vec2::ZERO, Form::Polygon(corners)),
        Shape2::Tiles { size, ref rows } => {
            for (row, marks) in rows.iter().rev().enumerate() {
                for (column, mark) in marks.chars().enumerate().filter(|it| "#-".contains(it.1)) {
                    let height = if mark == '#' { 1.0 } else { LEDGE };
                    let middle = Vec2::new(column as f32 + 0.5, row as f32 + 1.0 - height / 2.0);
                    visit(middle * size, block(size * Vec2::new(1.0, height)));
                }
            }
        }
        _ => {}
    }
}
