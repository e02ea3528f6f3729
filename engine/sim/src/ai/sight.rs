//! Lines through the scene: what an entity can see, and what it can shoot.

use glam::Vec3;
use linefill_base::maths;
use linefill_ecs::{Component, Entity, Reflect, World};

use crate::{Character3, Filter, Hit, Physics3, Position3, Rotation};

/// As many as there can be.
const MOST_LAYERS: usize = 32;

/// An entity's eyes, which look along its +z. One that lacks this has the default.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sight {
    /// How far it sees; 20 by default.
    pub range: f32,
    /// The whole width of its cone, in radians; 2.
    pub angle: f32,
    /// How far its eyes are above its position; 0.6.
    pub eye: f32,
    /// How near something must be to be noticed outside the cone; 1.
    pub near: f32,
    /// The layers that it sees and shoots through.
    pub ignored: Vec<String>,
}

static DEFAULT: Sight = Sight { range: 20.0, angle: 2.0, eye: 0.6, near: 1.0, ignored: Vec::new() };

impl Default for Sight {
    fn default() -> Self {
        DEFAULT.clone()
    }
}

impl Sight {
    /// Whether one entity has another within its range and cone, with nothing between.
    pub fn sees(world: &World, looker: Entity, target: Entity) -> bool {
        Self::spot(world, looker, target, false).is_some()
    }

    pub(super) fn of(world: &World, entity: Entity) -> &Self {
        world.get::<Self>(entity).unwrap_or(&DEFAULT)
    }

    pub(super) fn eye_of(world: &World, entity: Entity) -> Option<Vec3> {
        Some(world.get::<Position3>(entity)?.0 + Vec3::Y * Self::of(world, entity).eye)
    }

    /// The point of the target that shows: its position, or else a character's head.
    pub(super) fn spot(
        world: &World,
        looker: Entity,
        target: Entity,
        all_round: bool,
    ) -> Option<Vec3> {
        let (sight, eye) = (Self::of(world, looker), Self::eye_of(world, looker)?);
        let middle = world.get::<Position3>(target).filter(|_| world.is_enabled(target))?.0;
        let forward = world.get::<Rotation>(looker).unwrap_or_default().0 * Vec3::Z;
        let least_cosine = maths::sin_cos(sight.angle.clamp(0.0, std::f32::consts::TAU) / 2.0).1;
        let shows = |&point: &Vec3| {
            let (way, distance) = (point - eye, point.distance(eye));
            let is_ahead = forward.dot(way) >= least_cosine * distance;
            distance <= sight.range
                && (all_round || is_ahead || distance <= sight.near)
                && sight
                    .obstacle(world, [eye, point], &[looker, target])
                    .is_none_or(|part| world.hierarchy().ancestors(part).any(|it| it == target))
        };
        let head = world.get::<Character3>(target).map(|it| middle + Vec3::Y * it.gait.half_length);
        [middle].into_iter().chain(head).find(shows)
    }

    pub(super) fn is_clear(&self, world: &World, ends: [Vec3; 2], ignore: &[Entity]) -> bool {
        self.obstacle(world, ends, ignore).is_none()
    }

    /// The line stops just short, so that a floor does not hide a point that is on it.
    fn obstacle(&self, world: &World, [from, to]: [Vec3; 2], ignore: &[Entity]) -> Option<Entity> {
        let (physics, length) = (world.resource::<Physics3>(), (from.distance(to) - 0.02).max(0.0));
        Some(self.filtered(ignore, |it| physics.cast_ray(from, to - from, length, it))?.entity)
    }

    pub(super) fn filtered<T>(&self, ignore: &[Entity], query: impl FnOnce(Filter) -> T) -> T {
        let (mut layers, count) = ([""; MOST_LAYERS], self.ignored.len().min(MOST_LAYERS));
        layers.iter_mut().zip(&self.ignored).for_each(|(layer, name)| *layer = name);
        query(Filter::ALL.outside_layers(&layers[..count]).ignoring(ignore))
    }
}

/// The event that someone has fired or struck. The [`Attack`](crate::leaves::Attack) leaf sends it,
/// and so may a game; a script hears it on the target. What damage means is up to the game.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shot {
    /// Who fired.
    pub by: Entity,
    /// What was hit, if anything.
    pub target: Option<Entity>,
    /// Where it began.
    pub from: Vec3,
    /// Where it ended.
    pub point: Vec3,
    /// The unit normal of what was hit, or else zero.
    pub normal: Vec3,
    /// The [`id`](crate::Material::id) of its material, or else 0.
    pub material: u32,
    /// How hard it hits.
    pub damage: f32,
}

impl Shot {
    /// One along a line, which ends early at what a [ray](crate::Physics::cast_ray) hit.
    pub fn new(by: Entity, [from, to]: [Vec3; 2], hit: Option<Hit<Vec3>>, damage: f32) -> Self {
        let (point, normal, material) =
            hit.map_or((to, Vec3::ZERO, 0), |hit| (hit.point, hit.normal, hit.material));
        Self { by, target: hit.map(|hit| hit.entity), from, point, normal, material, damage }
    }

    /// The unit direction in which it flew.
    pub fn direction(&self) -> Vec3 {
        (self.point - self.from).normalize_or_zero()
    }
}
