//! Rays, casts and overlaps, in entities and layers' names; and figures for drawing and reports.

use std::cell::Cell;

use linefill_ecs::Entity;
use linefill_physics::{self as kernel, Counts};

use super::collider::Outline;
use super::space::Vector;
use crate::Physics;

/// A list of ignored entities that is no longer than this allocates nothing.
const FEW: usize = 16;

/// Which colliders a query can find. The default finds all but triggers.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Filter<'a> {
    /// The names of the layers to look in, or else all. An unknown name adds nothing.
    pub layers: Option<&'a [&'a str]>,
    /// The names of layers to pass over.
    pub except_layers: &'a [&'a str],
    /// Entities to pass over.
    pub ignore: &'a [Entity],
    /// Whether triggers are found too.
    pub triggers: bool,
}

impl<'a> Filter<'a> {
    /// Every collider that is not a trigger.
    pub const ALL: Self = Self { layers: None, except_layers: &[], ignore: &[], triggers: false };

    /// Looks only in these layers.
    #[must_use]
    pub fn in_layers(self, layers: &'a [&'a str]) -> Self {
        Self { layers: Some(layers), ..self }
    }

    /// Passes over these layers.
    #[must_use]
    pub fn outside_layers(self, except_layers: &'a [&'a str]) -> Self {
        Self { except_layers, ..self }
    }

    /// Passes over these entities.
    #[must_use]
    pub fn ignoring(self, ignore: &'a [Entity]) -> Self {
        Self { ignore, ..self }
    }

    /// Finds triggers too.
    #[must_use]
    pub fn with_triggers(self) -> Self {
        Self { triggers: true, ..self }
    }
}

/// What a query found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit<V> {
    /// The body.
    pub entity: Entity,
    /// Which of its colliders, from 0. A character's capsule comes before any others.
    pub collider: usize,
    /// How far the query went, or the gap; 0 if it began inside.
    pub distance: f32,
    /// The point on the collider.
    pub point: V,
    /// The collider's unit normal there.
    pub normal: V,
    /// The [`id`](crate::Material::id) of its material.
    pub material: u32,
}

impl<V: Vector> Hit<V> {
    fn of(hit: &kernel::Hit) -> Option<Self> {
        Some(Self {
            entity: Entity::from_bits(hit.owner)?,
            collider: hit.collider as usize,
            distance: hit.distance,
            point: V::narrow(hit.point),
            normal: V::narrow(hit.normal),
            material: hit.material,
        })
    }
}

/// A query's shape is placed by a position and a turn, which is an angle in the plane and a `Quat`
/// in space. A query with a NaN, or with tiles or a mesh for its shape, finds nothing.
impl<V: Vector, const D: usize> Physics<V, D> {
    /// The first collider within `reach` along a direction of any length.
    pub fn cast_ray(&self, origin: V, direction: V, reach: f32, filter: Filter) -> Option<Hit<V>> {
        let (origin, direction) = (origin.widen(), direction.widen());
        Hit::of(&self.filtered(filter, |it| self.scene.cast_ray(origin, direction, reach, it))?)
    }

    /// The first collider that a shape meets as it moves up to `reach` along a direction.
    pub fn cast_shape(
        &self,
        shape: &V::Shape,
        (from, turn): (V, V::Turn),
        direction: V,
        reach: f32,
        filter: Filter,
    ) -> Option<Hit<V>> {
        let (shape, from, direction) = (shape.lend(&[]), from.pose(turn), direction.widen());
        Hit::of(
            &self
                .filtered(filter, |it| self.scene.cast_shape(&shape, from, direction, reach, it))?,
        )
    }

    /// The collider that is nearest to a shape, if the gap is within `reach`.
    pub fn nearest(
        &self,
        shape: &V::Shape,
        (at, turn): (V, V::Turn),
        reach: f32,
        filter: Filter,
    ) -> Option<Hit<V>> {
        let (shape, at) = (shape.lend(&[]), at.pose(turn));
        Hit::of(&self.filtered(filter, |it| self.scene.nearest(&shape, at, reach, it))?)
    }

    /// Calls `visit` with each collider that a shape overlaps.
    pub fn overlaps(
        &self,
        shape: &V::Shape,
        (at, turn): (V, V::Turn),
        filter: Filter,
        visit: impl FnMut(Hit<V>),
    ) {
        thread_local!(static FOUND: Cell<Vec<kernel::Hit>> = const { Cell::new(Vec::new()) });
        let (shape, at, mut found) = (shape.lend(&[]), at.pose(turn), FOUND.take());
        self.filtered(filter, |it| self.scene.overlaps(&shape, at, it, &mut found));
        found.iter().filter_map(Hit::of).for_each(visit);
        FOUND.set(found);
    }

    fn filtered<T>(&self, filter: Filter, query: impl FnOnce(&kernel::Filter) -> T) -> T {
        let (mut few, mut many) = ([0; FEW], Vec::new());
        let ignore = few.get_mut(..filter.ignore.len()).unwrap_or_else(|| {
            many.resize(filter.ignore.len(), 0);
            &mut many
        });
        ignore.iter_mut().zip(filter.ignore).for_each(|(bits, entity)| *bits = entity.to_bits());
        let mut lent = kernel::Filter::ALL;
        (lent.ignore, lent.triggers) = (ignore, filter.triggers);
        let mask = |names: &[&str]| -> u32 {
            let layers = names.iter().filter_map(|name| self.kept.rules.find_layer(name));
            layers.fold(0, |mask, layer| mask | 1 << layer.number())
        };
        lent.layers = filter.layers.map_or(u32::MAX, mask) & !mask(filter.except_layers);
        query(&lent)
    }

    /// Whether an entity's body is in the simulation: accepted, enabled and switched on.
    pub fn contains(&self, entity: Entity) -> bool {
        self.links.body(entity).is_some()
    }

    /// Whether an entity has a body that is awake.
    pub fn is_awake(&self, entity: Entity) -> bool {
        self.links.body(entity).is_some_and(|body| self.scene.is_awake(body))
    }

    /// The kilograms of an entity's body.
    pub fn mass(&self, entity: Entity) -> Option<f32> {
        self.links.body(entity).map(|body| self.scene.mass(body))
    }

    /// How many bodies, pairs and contacts there are.
    pub fn counts(&self) -> Counts {
        self.scene.counts()
    }

    /// Calls `visit` with the two bodies, the point and the normal of each contact.
    pub fn contacts(&self, mut visit: impl FnMut([Entity; 2], V, V)) {
        self.scene.contacts(|contact| {
            if let [Some(one), Some(other)] = contact.owners.map(Entity::from_bits) {
                visit([one, other], V::narrow(contact.point), V::narrow(contact.normal));
            }
        });
    }

    /// The lowest and highest corner of what moves, and where the sweep cuts each axis into strips.
    #[doc(hidden)]
    pub fn strips(&self) -> ([V; 2], [Vec<f32>; D]) {
        let (bounds, cuts) = self.scene.strips();
        (bounds.map(V::narrow), cuts)
    }
}
