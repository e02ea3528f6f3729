//! Characters: capsules that are swept through the scene rather than simulated in it.
//!
//! The tick and [prediction](Character2::predict) are one function, which reads the scene and changes
//! only the character.

use glam::{Vec2, Vec3, Vec4Swizzles};
use linefill_ecs::{Component, Entity, Reflect, World};
use linefill_physics::{self as kernel, Controls, Hold, Pose, Posed, Shove, Surroundings};

use super::links::POSITION;
use super::space::{Packed, Space, Vector};
use crate::{Gait, Physics, Physics2, Physics3};

/// The mover's memory. It names entities rather than bodies, so that a level can hold it.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Footing {
    ground: Option<Entity>,
    /// This and `hook_point` are given in their body's frame, and then in the world's.
    ground_point: [Vec3; 2],
    ground_normal: Vec3,
    ground_velocity: Vec3,
    hook: Option<Entity>,
    hook_point: [Vec3; 2],
    rope: f32,
    hook_held: bool,
    coyote: f32,
    jump_wish: f32,
    dash_left: f32,
    dash_wait: f32,
    crushed: bool,
}

/// The buffers in which characters are moved. Keep one, and prediction allocates nothing.
#[derive(Default)]
pub struct Predictor {
    pub(super) posed: Vec<Posed>,
    shoves: Vec<Shove>,
}

pub(super) trait Walks {
    fn gait(&self) -> &Gait;
    /// Hands its parts to a mover, and uses up the controls that are presses.
    fn walk(&mut self, mover: impl FnOnce(&Gait, &Controls, &mut Vec3, &mut Footing));
}

macro_rules! character {
    ($name:ident, $vector:ty, $physics:ty) => {
        /// Makes an entity that has a position walk, jump, dash and swing. Set its controls before
        /// the physics phase.
        ///
        /// It is also a kinematic body of its capsule and of any colliders that it has. The entity's
        /// turn, velocity and spin components mean nothing to it.
        #[derive(Component, Clone, Debug, Default, PartialEq)]
        pub struct $name {
            /// Its size and how it moves.
            pub gait: Gait,
            /// Which way to go, at a length of 1 for full speed.
            pub walk: $vector,
            /// Asks for a jump. The tick clears it.
            pub jump: bool,
            /// Asks for a dash. The tick clears it.
            pub dash: bool,
            /// Fires the hook as it becomes true, and lets go as it becomes false.
            pub hook: bool,
            /// Which way the hook flies.
            pub aim: $vector,
            /// Relative to the ground while it stands. Add to it for a knock.
            pub velocity: $vector,
            footing: Footing,
        }

        impl $name {
            /// A character at rest.
            pub fn new(gait: Gait) -> Self {
                Self { gait, ..Self::default() }
            }

            /// What it stands on.
            pub fn ground(&self) -> Option<Entity> {
                self.footing.ground
            }

            /// The unit normal of what it stands on.
            pub fn ground_normal(&self) -> Option<$vector> {
                self.footing.ground.map(|_| Vector::narrow(self.footing.ground_normal))
            }

            /// Whether it is in a dash.
            pub fn is_dashing(&self) -> bool {
                self.footing.dash_left > 0.0
            }

            /// The seconds until it can dash again.
            pub fn dash_wait(&self) -> f32 {
                self.footing.dash_wait
            }

            /// Whether the last tick squeezed it where it does not fit.
            pub fn is_crushed(&self) -> bool {
                self.footing.crushed
            }

            /// What its hook is in, and where in the world.
            pub fn hooked(&self) -> Option<(Entity, $vector)> {
                Some((self.footing.hook?, Vector::narrow(self.footing.hook_point[1])))
            }

            /// Moves a copy of an entity's character and position through the tick that starts at
            /// [`Time::tick`](crate::Time::tick) = `tick`, and changes nothing else.
            ///
            /// Oscillators are posed for that tick, and other bodies are where they now are. So among
            /// static bodies and oscillators it gives the bits that the tick itself does. It does
            /// nothing unless the entity was a character in the last tick.
            pub fn predict(
                &mut self,
                (entity, position): (Entity, &mut $vector),
                tick: u64,
                physics: &$physics,
                predictor: &mut Predictor,
            ) {
                predictor.posed.clear();
                predictor.posed.extend(physics.posed(tick));
                *position = Vector::narrow(predictor.walk(physics, entity, self, position.widen()));
            }
        }

        impl Walks for $name {
            fn gait(&self) -> &Gait {
                &self.gait
            }

            fn walk(&mut self, mover: impl FnOnce(&Gait, &Controls, &mut Vec3, &mut Footing)) {
                let (mut controls, mut velocity) = (Controls::default(), self.velocity.widen());
                (controls.walk, controls.aim) = (self.walk.widen(), self.aim.widen());
                controls.jump = std::mem::take(&mut self.jump);
                (controls.dash, controls.hook) = (std::mem::take(&mut self.dash), self.hook);
                mover(&self.gait, &controls, &mut velocity, &mut self.footing);
                self.velocity = Vector::narrow(velocity);
            }
        }
    };
}
character!(Character2, Vec2, Physics2);
character!(Character3, Vec3, Physics3);

/// Copies the fields that the mover's state and a [`Footing`] have alike.
macro_rules! copy_plain_fields {
    ($from:ident => $to:ident) => {
        ($to.ground_normal, $to.ground_velocity) = ($from.ground_normal, $from.ground_velocity);
        ($to.rope, $to.hook_held, $to.crushed) = ($from.rope, $from.hook_held, $from.crushed);
        ($to.coyote, $to.jump_wish) = ($from.coyote, $from.jump_wish);
        ($to.dash_left, $to.dash_wait) = ($from.dash_left, $from.dash_wait);
    };
}

impl Predictor {
    /// Returns where the character ends, and leaves what it pushed in `shoves`.
    fn walk<V: Space, const D: usize>(
        &mut self,
        physics: &Physics<V, D>,
        entity: Entity,
        character: &mut V::Character,
        mut position: Vec3,
    ) -> Vec3 {
        self.shoves.clear();
        let Physics { scene, links, kept, rules, .. } = physics;
        let layer = links.body(entity).and(kept.rules.find_layer(&character.gait().layer));
        let Some(layer) = layer else { return position };
        let hold = |entity: Option<Entity>, [point, world]: [Vec3; 2]| {
            Some(Hold { body: links.body(entity?)?, owner: entity?.to_bits(), point, world })
        };
        let parts = |hold: Option<Hold>| {
            hold.map_or(Default::default(), |hold| {
                (Entity::from_bits(hold.owner), [hold.point, hold.world])
            })
        };
        character.walk(|gait, controls, velocity, footing| {
            let mut state = kernel::Character::default();
            (state.position, state.velocity) = (position, *velocity);
            state.ground = hold(footing.ground, footing.ground_point);
            state.hook = hold(footing.hook, footing.hook_point);
            copy_plain_fields!(footing => state);
            let around = Surroundings { rules, step: kept.step, posed: &self.posed };
            let (owner, gait) = (entity.to_bits(), gait.lend(layer));
            scene.move_character(owner, &gait, &mut state, controls, &around, &mut self.shoves);
            copy_plain_fields!(state => footing);
            (footing.ground, footing.ground_point) = parts(state.ground);
            (footing.hook, footing.hook_point) = parts(state.hook);
            (position, *velocity) = (state.position, state.velocity);
        });
        position
    }
}

#[expect(private_bounds, reason = "the methods are private too")]
impl<V: Space, const D: usize> Physics<V, D> {
    pub(super) fn move_characters(&mut self, world: &mut World) {
        let mut predictor = std::mem::take(&mut self.scratch.predictor);
        // The step has left the oscillators where they belong.
        predictor.posed.clear();
        for (entity, character, mut position) in
            world.query::<(Entity, &mut V::Character, &mut V::Position)>()
        {
            let from = position.pack().xyz();
            let to = predictor.walk(self, entity, character, from);
            *position = Packed::unpack(to.extend(0.0));
            let Some(link) = self.links.get_mut(entity) else { continue };
            // A place that the scene will not have is refused by the next tick's comparison.
            if link
                .body()
                .is_some_and(|body| to == from || self.scene.set_pose(body, Pose::at(to)).is_ok())
            {
                link.written[POSITION] = position.pack();
            }
            predictor.shoves.iter().for_each(|shove| _ = self.scene.shove(shove));
        }
        self.scratch.predictor = predictor;
    }
}
