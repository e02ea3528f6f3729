//! Finds what the game has changed since the last step.
//!
//! One pass compares each entity's place and motion with what was last written there, and hands
//! differences straight to the scene. Anything rarer is listed, to be [admitted](super::admit).

use glam::{Vec4, Vec4Swizzles};
use linefill_ecs::storage::LaneSlice;
use linefill_ecs::{Changed, Entity, Or, QueryState, With, World};
use linefill_physics::{BodyId, Motion, Refusal, Scene};

use super::links::{FACING, POSITION, Role, SPIN, VELOCITY, same};
use super::physics::complain;
use super::space::{Packed, Space};
use crate::{Physics, PhysicsRules, RigidBody, Time};

type Kinematics<V> = (
    Option<&'static <V as Space>::Position>,
    Option<&'static <V as Space>::Facing>,
    Option<&'static <V as Space>::Velocity>,
    Option<&'static <V as Space>::Spin>,
);
type Roles<V> = (
    Option<&'static <V as Space>::Offset>,
    Option<&'static RigidBody>,
    Option<&'static <V as Space>::Colliders>,
    Option<&'static <V as Space>::Oscillator>,
    Option<&'static <V as Space>::Character>,
);
type IsBody<V> = Or<(With<<V as Space>::Colliders>, With<<V as Space>::Character>)>;

/// Keeps its queries and buffers.
pub(super) struct Synchroniser<V: Space> {
    bodies: QueryState<(Entity, Kinematics<V>, Roles<V>), IsBody<V>>,
    changed: QueryState<Entity, (IsBody<V>, Or<(Changed<V::Colliders>, Changed<RigidBody>)>)>,
    doubtful: Vec<Entity>,
}

impl<V: Space> Default for Synchroniser<V> {
    fn default() -> Self {
        Self { bodies: QueryState::new(), changed: QueryState::new(), doubtful: Vec::new() }
    }
}

impl<V: Space> Synchroniser<V> {
    pub fn run<const D: usize>(&mut self, physics: &mut Physics<V, D>, world: &mut World) {
        physics.forgive();
        physics.kept.step = world.resource::<Time>().step;
        physics.start_oscillators(world);
        physics.kept.is_active =
            !physics.links.all.is_empty() || !self.bodies.read(world).is_empty();
        if !physics.kept.is_active {
            return;
        }
        self.doubtful.clear();
        self.read_rules(physics, world.resource());
        self.compare(physics, world);
        self.doubtful.extend(self.changed.read(world));
        // The list is longer after a load, which must not change the order of what is done.
        self.doubtful.sort_unstable();
        self.doubtful.dedup();
        self.doubtful.iter().for_each(|&entity| physics.admit(world, entity));
    }

    fn read_rules<const D: usize>(&mut self, physics: &mut Physics<V, D>, rules: &PhysicsRules) {
        let Physics { links, kept, scratch, .. } = physics;
        if rules.layers != kept.rules.layers {
            self.doubtful.extend(links.all.iter().map(|link| link.entity));
        }
        if *rules != kept.rules {
            kept.rules = rules.clone();
        }
        let (resolved, mistake) = rules.resolve::<V>();
        mistake.into_iter().for_each(|it| complain::<PhysicsRules>((kept, scratch), None, it));
        if let Err(refusal) = resolved.check(kept.step) {
            complain::<Time>((kept, scratch), None, refusal);
        }
        physics.rules = resolved;
    }

    fn compare<const D: usize>(&mut self, physics: &mut Physics<V, D>, world: &World) {
        #[inline(always)]
        fn packed<T: Packed>(column: &Option<LaneSlice<T>>, row: usize, otherwise: Vec4) -> Vec4 {
            column.as_ref().map_or(otherwise, |column| column.get(row).pack())
        }
        let (Physics { scene, links, .. }, bodies) = (physics, self.bodies.read(world));
        let mut linked = 0;
        for (entities, (positions, facings, velocities, spins), roles) in bodies.slices() {
            let (offset, rigid, shaped, oscillating, character) = roles;
            let role = Role::new([
                offset.is_some(),
                positions.is_some(),
                rigid.is_some(),
                shaped.is_some(),
                oscillating.is_some(),
                character.is_some(),
            ]);
            for row in 0..entities.indices().len() {
                let entity = entities.get(row);
                let Some(link) = links.get_mut(entity) else {
                    self.doubtful.push(entity);
                    continue;
                };
                linked += 1;
                let now = [
                    packed(&positions, row, link.written[POSITION]),
                    packed(&facings, row, link.written[FACING]),
                    packed(&velocities, row, link.written[VELOCITY]),
                    packed(&spins, row, link.written[SPIN]),
                ];
                // A character's shape is in a component that is written in every tick.
                if link.role != role || role.is_character() {
                    self.doubtful.push(entity);
                } else if now != link.written {
                    let write = |body| write::<V, D>(scene, body, &link.written, &now).is_ok();
                    match link.body().is_some_and(write) {
                        true => link.written = now,
                        false => self.doubtful.push(entity),
                    }
                }
            }
        }
        if linked < links.all.len() {
            links.retain(|link| {
                let stays = bodies.contains(link.entity);
                link.body().filter(|_| !stays).into_iter().for_each(|body| scene.remove(body));
                stays
            });
            self.doubtful.retain(|&entity| bodies.contains(entity));
        }
    }
}

/// Gives a body the pose and the motion that differ from what they were.
pub(super) fn write<V: Space, const D: usize>(
    scene: &mut Scene<D>,
    body: BodyId,
    before: &[Vec4; 4],
    now: &[Vec4; 4],
) -> Result<(), Refusal> {
    if !same(&before[..VELOCITY], &now[..VELOCITY]) {
        scene.set_pose(body, V::unpack_pose(now[POSITION], now[FACING]))?;
    }
    if !same(&before[VELOCITY..], &now[VELOCITY..]) {
        scene.set_motion(body, Motion { linear: now[VELOCITY].xyz(), spin: now[SPIN].xyz() })?;
    }
    Ok(())
}
