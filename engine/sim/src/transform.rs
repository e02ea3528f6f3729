//! Places children by their parents.
//!
//! Positions are always in world space, so an entity with no parent pays nothing. A child that has
//! an offset gets its position, turn and scale written from its parent's at the end of each tick.
//! Scale is the same along every axis, so no chain of offsets can shear.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec2, Vec3};
use linefill_base::maths;
use linefill_ecs::{Component, Entity, World};

use crate::{Angle, Position2, Position3, PreviousPosition2, PreviousPosition3, Rotation, Scale};

/// Where a child is in its parent's plane. It decides the child's [`Position2`], [`Angle`] and
/// [`Scale`], and adds them if they are missing.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Offset2 {
    /// With +x the way that the parent faces, in the parent's scale.
    pub position: Vec2,
    /// Radians anticlockwise from the parent's angle.
    pub angle: f32,
    /// What multiplies the parent's scale.
    pub scale: f32,
}

impl Offset2 {
    /// An offset with the parent's own angle and scale.
    pub fn at(position: Vec2) -> Self {
        Self { position, angle: 0.0, scale: 1.0 }
    }
}

impl Default for Offset2 {
    fn default() -> Self {
        Self::at(Vec2::ZERO)
    }
}

/// Where a child is in its parent's space. It decides the child's [`Position3`], [`Rotation`] and
/// [`Scale`], and adds them if they are missing.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Offset3 {
    /// Along the parent's axes, in the parent's scale.
    pub position: Vec3,
    /// The turn from the parent's axes.
    pub rotation: Quat,
    /// What multiplies the parent's scale.
    pub scale: f32,
}

impl Offset3 {
    /// An offset with the parent's own axes and scale.
    pub fn at(position: Vec3) -> Self {
        Self { position, rotation: Quat::IDENTITY, scale: 1.0 }
    }
}

impl Default for Offset3 {
    fn default() -> Self {
        Self::at(Vec3::ZERO)
    }
}

#[derive(Clone, Copy)]
enum Place {
    Plane(Vec2, Option<Angle>),
    Space(Vec3, Quat),
}

impl Place {
    fn in_plane(self) -> (Vec2, f32) {
        match self {
            Self::Plane(at, angle) => (at, angle.unwrap_or_default().0),
            Self::Space(at, rotation) => {
                let ahead = rotation * Vec3::X;
                (Vec2::new(at.x, -at.z), maths::atan2(-ahead.z, ahead.x) - FRAC_PI_2)
            }
        }
    }

    fn in_space(self) -> (Vec3, Quat) {
        match self {
            Self::Plane(at, angle) => {
                (Position2(at).in_space(), angle.map_or(Quat::IDENTITY, Angle::in_space))
            }
            Self::Space(at, rotation) => (at, rotation),
        }
    }
}

/// Puts children that have an offset where their parents now are. It keeps its buffers.
#[derive(Default)]
pub(crate) struct Placer {
    walk: Vec<(Entity, usize)>,
    /// The place and scale of each ancestor of the entity in hand.
    above: Vec<(Place, f32)>,
}

impl Placer {
    pub fn place_all(&mut self, world: &mut World) {
        self.walk.clear();
        self.walk.extend(world.hierarchy().walk());
        self.place(world);
    }

    /// Places the trees whose roots are in a list.
    pub fn place_trees(&mut self, world: &mut World, entities: &[Entity]) {
        let (hierarchy, mut path) = (world.hierarchy(), Vec::new());
        self.walk.clear();
        for &root in entities.iter().filter(|&&entity| hierarchy.parent(entity).is_none()) {
            for entity in std::iter::once(root).chain(hierarchy.descendants(root)) {
                let parent = hierarchy.parent(entity);
                path.truncate(
                    path.iter().rposition(|&above| Some(above) == parent).map_or(0, |at| at + 1),
                );
                self.walk.push((entity, path.len()));
                path.push(entity);
            }
        }
        self.place(world);
    }

    fn place(&mut self, world: &mut World) {
        for &(entity, depth) in &self.walk {
            self.above.truncate(depth);
            let placed = self.above.last().and_then(|&parent| follow(world, entity, parent));
            // An entity that is nowhere only groups its children, and passes its parent on.
            let inherited = *self.above.last().unwrap_or(&(Place::Plane(Vec2::ZERO, None), 1.0));
            self.above.push(placed.or_else(|| own_place(world, entity)).unwrap_or(inherited));
        }
    }
}

fn own_place(world: &World, entity: Entity) -> Option<(Place, f32)> {
    let place = match world.get::<Position3>(entity) {
        Some(at) => Place::Space(at.0, world.get::<Rotation>(entity).unwrap_or_default().unit()),
        None => Place::Plane(world.get::<Position2>(entity)?.0, world.get::<Angle>(entity)),
    };
    Some((place, world.get::<Scale>(entity).unwrap_or_default().0))
}

/// Places an entity that has an offset, and returns where.
fn follow(
    world: &mut World,
    entity: Entity,
    (parent, scale): (Place, f32),
) -> Option<(Place, f32)> {
    let (place, scale) = if let Some(&offset) = world.get::<Offset2>(entity) {
        let (at, angle) = parent.in_plane();
        let (sin, cos) = maths::sin_cos(angle);
        let (at, angle) =
            (at + Vec2::new(cos, sin).rotate(offset.position * scale), angle + offset.angle);
        if set(world, entity, Position2(at)) {
            world.insert(entity, PreviousPosition2(at));
        }
        set(world, entity, Angle(angle));
        (Place::Plane(at, Some(Angle(angle))), scale * offset.scale)
    } else {
        let (offset, (at, rotation)) = (*world.get::<Offset3>(entity)?, parent.in_space());
        let (at, rotation) = (
            at + rotation * (offset.position * scale),
            rotation * Rotation(offset.rotation).unit(),
        );
        if set(world, entity, Position3(at)) {
            world.insert(entity, PreviousPosition3(at));
        }
        set(world, entity, Rotation(rotation));
        (Place::Space(at, rotation), scale * offset.scale)
    };
    // Sprites that have no `Scale` are drawn by a faster path.
    if scale != 1.0 || world.has::<Scale>(entity) {
        set(world, entity, Scale(scale));
    }
    Some((place, scale))
}

/// Writes a component, and returns whether it is new.
#[inline(always)]
fn set<T: Component + Copy>(world: &mut World, entity: Entity, value: T) -> bool {
    let had = world.get_mut::<T>(entity).map(|mut old| *old = value).is_some();
    !had && world.insert(entity, value)
}
