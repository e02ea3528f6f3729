//! The room that an entity takes up: its model, its sprite and its colliders. Rays pick what shows of it.

use std::cmp::Reverse;
use std::f32::consts::FRAC_PI_2;

use linefill::client::workbench::{self, Form, Piece, Shapes};
use linefill::glam::Affine3A;
use linefill::import::Model;
use linefill::prelude::*;

use super::Place;

#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub origin: Vec3,
    pub way: Vec3,
}

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub entity: Entity,
    pub point: Vec3,
    /// Towards the ray's origin.
    pub normal: Vec3,
}

impl Ray {
    /// Whether it comes within a ball. Its way has unit length.
    pub fn passes(self, middle: Vec3, radius: f32) -> bool {
        let nearest = self.at((middle - self.origin).dot(self.way).max(0.0));
        nearest.distance_squared(middle) <= radius * radius
    }

    pub fn at(self, distance: f32) -> Vec3 {
        self.origin + self.way * distance
    }

    /// Where it meets a plane, unless that is behind it or edge on.
    pub fn on_plane(self, point: Vec3, normal: Vec3) -> Option<Vec3> {
        let slope = self.way.dot(normal);
        let distance = (point - self.origin).dot(normal) / slope;
        (slope.abs() > 0.01 && distance > 0.0).then(|| self.at(distance))
    }

    /// The same ray in a place's own space, where each distance still leads to the same point.
    fn within(self, place: Affine3A) -> Self {
        let back = place.inverse();
        Self { origin: back.transform_point3(self.origin), way: back.transform_vector3(self.way) }
    }

    /// The distance at which it enters a box, and the axis of the face by which it enters.
    fn through(self, [low, high]: [Vec3; 2]) -> Option<(f32, usize)> {
        let [one, other] = [low, high].map(|corner| (corner - self.origin) / self.way);
        let (enters, leaves) = (one.min(other), one.max(other).min_element());
        (enters.max_element() <= leaves && leaves > 0.0)
            .then(|| (enters.max_element(), enters.max_position()))
    }

    /// The distance to a triangle, and the normal of its front.
    fn on_triangle(self, [a, b, c]: [Vec3; 3]) -> Option<(f32, Vec3)> {
        let normal = (b - a).cross(c - a);
        let (facing, across) = (-self.way.dot(normal), (self.origin - a).cross(self.way));
        let (u, v) = ((c - a).dot(across) / facing, -(b - a).dot(across) / facing);
        let distance = (self.origin - a).dot(normal) / facing;
        (u >= 0.0 && v >= 0.0 && u + v <= 1.0 && distance > 0.0).then_some((distance, normal))
    }

    /// The nearest triangle of a model at rest that is drawn from this side.
    fn on_model(self, model: &Model) -> Option<(f32, Vec3)> {
        let mesh = model.mesh();
        let corner = |index: u32| {
            let block = mesh.rest.get(index as usize / 8)?;
            Some(Vec3::from([0, 1, 2].map(|axis| block[axis][index as usize % 8])))
        };
        let hits = mesh.parts.iter().flat_map(|part| {
            let indices = &mesh.indices[part.indices.start as usize..part.indices.end as usize];
            let all = indices.chunks_exact(3).filter_map(move |it| {
                self.on_triangle([corner(it[0])?, corner(it[1])?, corner(it[2])?])
            });
            all.filter(move |hit| part.material.double_sided || hit.1.dot(self.way) < 0.0)
        });
        hits.min_by(|one, other| one.0.total_cmp(&other.0))
    }
}

/// The corners of a box round a piece, in its own space.
fn extent(form: Form) -> [Vec3; 2] {
    let around = |all: &mut dyn Iterator<Item = Vec3>| {
        all.fold([Vec3::MAX, Vec3::MIN], |[low, high], it| [low.min(it), high.max(it)])
    };
    let half = match form {
        Form::Block(half) => half.abs(),
        Form::Capsule { radius, half_length } => radius + Vec3::Y * half_length,
        Form::Polygon(corners) => return around(&mut corners.iter().map(|it| it.extend(0.0))),
        Form::Mesh(vertices, _) => return around(&mut vertices.iter().copied()),
    };
    [-half, half]
}

#[derive(Default)]
pub struct Bodies(Shapes<()>);

impl Bodies {
    pub fn colliders(&mut self, world: &World, entity: Entity, visit: impl FnMut(Piece)) {
        self.0.visit_one(world, entity, visit);
    }

    /// Gives what shows of an entity. A model is a box round it, given with the model and its place.
    pub fn visible(
        &mut self,
        app: &App,
        entity: Entity,
        mut visit: impl FnMut(Piece, Option<(&Model, Affine3A)>),
    ) {
        let (world, assets) = workbench::look_into(app);
        if world.has::<Painted>(entity) {
            self.colliders(world, entity, |piece| visit(piece, None));
        }
        let Some(Place { at, turn, scale, is_flat }) = Place::of(world, entity) else { return };
        let place = |turn| Affine3A::from_scale_rotation_translation(Vec3::splat(scale), turn, at);
        let block = |place, half, is_flat| Piece {
            entity,
            is_flat,
            is_trigger: false,
            place,
            form: Form::Block(half),
        };
        if let Some(instance) = world.get::<ModelInstance>(entity) {
            let turn = world.get::<Angle>(entity).filter(|_| is_flat).map_or(turn, Angle::in_space);
            let (model, root) = (assets.model_data(instance.model), instance.within(place(turn)));
            if let Some(bounds) = model.bounds() {
                let middle = root * Affine3A::from_translation(bounds.min.midpoint(bounds.max));
                visit(block(middle, (bounds.max - bounds.min) / 2.0, false), Some((model, root)));
            }
        }
        if let Some(sprite) = world.get::<Sprite>(entity).filter(|_| is_flat) {
            let lying = place(turn * Quat::from_rotation_x(-FRAC_PI_2));
            visit(block(lying, sprite.size().abs().extend(0.0) / 2.0, true), None);
        }
    }

    /// The corners of a box round an entity's position, its colliders and what shows of it.
    pub fn bounds(&mut self, app: &App, entity: Entity) -> Option<[Vec3; 2]> {
        let world = workbench::look_into(app).0;
        let mut bounds = [Place::of(world, entity)?.at; 2];
        let mut add = |Piece { place, form, .. }: Piece| {
            let [low, high] = extent(form);
            let (middle, half) = (
                place.transform_point3(low.midpoint(high)),
                place.matrix3.abs() * ((high - low) / 2.0),
            );
            if middle.is_finite() && half.is_finite() {
                bounds = [bounds[0].min(middle - half), bounds[1].max(middle + half)];
            }
        };
        if !world.has::<Painted>(entity) {
            self.colliders(world, entity, &mut add);
        }
        self.visible(app, entity, |piece, _| add(piece));
        Some(bounds)
    }

    /// The nearest of some entities that shows along a ray. Of flat things, it is the one on top.
    pub fn hit(
        &mut self,
        app: &App,
        entities: impl Iterator<Item = Entity>,
        ray: Ray,
    ) -> Option<Hit> {
        let (world, mut hits) = (workbench::look_into(app).0, Vec::new());
        for entity in entities.filter(|&entity| world.is_enabled(entity)) {
            self.visible(app, entity, |piece, model| {
                let Some((enters, axis)) = ray.within(piece.place).through(extent(piece.form))
                else {
                    return;
                };
                let found = match (model, piece.form) {
                    (Some((model, root)), _) if !model.mesh().rest.is_empty() => ray
                        .within(root)
                        .on_model(model)
                        .map(|(distance, normal)| (distance, root.transform_vector3(normal))),
                    (_, Form::Mesh(..) | Form::Polygon(_)) => piece
                        .triangles()
                        .filter_map(|it| ray.on_triangle(it))
                        .min_by(|a, b| a.0.total_cmp(&b.0)),
                    // A flat capsule's box is as deep as it is wide.
                    _ if piece.is_flat => ray
                        .on_plane(Vec3::ZERO, Vec3::Y)
                        .map(|it| (it.distance(ray.origin), Vec3::Y)),
                    _ => (enters > 0.0)
                        .then(|| (enters, piece.place.transform_vector3(Vec3::AXES[axis]))),
                };
                hits.extend(found.map(|(distance, normal)| (distance, entity, normal)));
            });
        }
        let nearest = hits.iter().map(|hit| hit.0).reduce(f32::min)?;
        hits.retain(|hit| hit.0 <= nearest + 1e-3 + nearest * 1e-5);
        let layer = |entity| world.get::<Sprite>(entity).map_or(i16::MAX, |it| it.layer().into());
        let (distance, entity, normal) =
            hits.into_iter().min_by_key(|hit| Reverse((layer(hit.1), hit.1.index())))?;
        let normal = normal.normalize_or(Vec3::Y);
        Some(Hit {
            entity,
            point: ray.at(distance),
            normal: if normal.dot(ray.way) > 0.0 { -normal } else { normal },
        })
    }
}
