//! One step of the scene: what acts on it goes in, and what moved and touched comes out.

use linefill_ecs::{Entity, World};

use super::body::Pushes;
use super::links::{FACING, POSITION, SPIN, VELOCITY};
use super::physics::complain;
use super::space::{Packed, Space};
use crate::{Impact, Physics, Time, Touch, TouchKind};

const JAMMED: &str = "too many are on top of each other, so bodies wait until some are removed";

fn entities(owners: [u64; 2]) -> Option<[Entity; 2]> {
    Some([Entity::from_bits(owners[0])?, Entity::from_bits(owners[1])?])
}

#[expect(private_bounds, reason = "the methods are private too")]
impl<V: Space, const D: usize> Physics<V, D> {
    pub(super) fn step(&mut self, world: &mut World) {
        if self.kept.is_active {
            self.prepare_step(world);
            self.scene.step(world.tier(), &self.rules, self.kept.step);
            if self.scene.is_jammed() {
                complain::<V::Colliders>((&mut self.kept, &mut self.scratch), None, JAMMED);
            }
            self.write_back(world);
            self.send_events(world);
        }
        self.finish_oscillators(world);
    }

    pub(super) fn prepare_step(&mut self, world: &mut World) {
        self.drive_oscillators(world.resource::<Time>().tick);
        self.set_joints(world);
        let Self { scene, links, kept, scratch, .. } = self;
        for (entity, forces) in world.query::<(Entity, &mut V::Forces)>() {
            if let Some(Err(refusal)) = links.body(entity).map(|body| forces.push(scene, body)) {
                complain::<V::Forces>((kept, scratch), Some(entity), refusal);
            }
        }
    }

    fn write_back(&mut self, world: &mut World) {
        #[inline(always)]
        fn set<T: Packed>(target: Option<impl std::ops::DerefMut<Target = T>>, value: glam::Vec4) {
            if let Some(mut target) = target {
                *target = T::unpack(value);
            }
        }
        let mut bodies = world.query::<(
            Option<&mut V::Position>,
            Option<&mut V::Facing>,
            Option<&mut V::Velocity>,
            Option<&mut V::Spin>,
        )>();
        for &body in self.scene.moved() {
            let entity = Entity::from_bits(self.scene.owner(body));
            let link = entity.and_then(|entity| self.links.get_mut(entity));
            let Some(link) = link.filter(|link| !link.role.is_character()) else { continue };
            let Some((position, facing, velocity, spin)) = bodies.get_mut(link.entity) else {
                continue;
            };
            let (pose, motion) = (self.scene.pose(body), self.scene.motion(body));
            // Packing what was unpacked drops whatever the plane has no room for.
            link.written[VELOCITY] = V::Velocity::unpack(motion.linear.extend(0.0)).pack();
            link.written[SPIN] = V::Spin::unpack(motion.spin.extend(0.0)).pack();
            set(velocity, link.written[VELOCITY]);
            set(spin, link.written[SPIN]);
            // An oscillator's position comes from its formula, and its turn stays as it was typed.
            if !link.role.oscillates() {
                link.written[POSITION] = V::Position::unpack(pose.position.extend(0.0)).pack();
                link.written[FACING] = V::pack_facing(pose);
                set(position, link.written[POSITION]);
                set(facing, link.written[FACING]);
            }
        }
    }

    fn send_events(&self, world: &mut World) {
        for touch in self.scene.touches() {
            let kind = match (touch.trigger, touch.began) {
                (false, true) => TouchKind::Began,
                (false, false) => TouchKind::Ended,
                (true, true) => TouchKind::Entered,
                (true, false) => TouchKind::Left,
            };
            let Some(entities) = entities(touch.owners) else { continue };
            world.send_event(Touch { entities, kind });
        }
        for impact in self.scene.impacts() {
            let Some(entities) = entities(impact.owners) else { continue };
            let (point, normal) = (V::narrow(impact.point), V::narrow(impact.normal));
            let (speed, materials) = (impact.speed, impact.materials);
            world.send_event(Impact { entities, point, normal, speed, materials });
        }
    }
}
