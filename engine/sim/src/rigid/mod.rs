//! Binds rigid bodies, joints, oscillators and characters to a world.
//!
//! Components say what should exist, and a [`Physics`] for each dimension holds what does. Each tick
//! compares the two, steps the scene, and writes back what moved. The code is written once, over a
//! [`Space`](space::Space) that names the components of the plane or of space.

mod admit;
mod body;
mod character;
mod collider;
mod events;
mod gait;
mod joint;
mod links;
mod oscillator;
mod physics;
mod queries;
mod rules;
mod space;
mod step;
mod sync;

use glam::{Vec2, Vec3};
use linefill_ecs::{Entity, IntoSystem, Or, Phase, Query, Res, Schedule, With, Without, World};

pub use body::{BodyKind, Forces2, Forces3, RigidBody};
pub use character::{Character2, Character3, Predictor};
pub use collider::{
    Collider2, Collider3, Colliders2, Colliders3, Combine, Material, Shape2, Shape3,
};
pub use events::{Impact, Refused, Touch, TouchKind};
pub use gait::Gait;
pub use joint::{Joint2, Joint3, JointKind};
pub use oscillator::{Oscillator2, Oscillator3};
pub use physics::{Physics, Physics2, Physics3};
pub use queries::{Filter, Hit};
pub use rules::PhysicsRules;
use space::Space;
use sync::Synchroniser;

type Wanted<V> = Or<(
    With<<V as Space>::Colliders>,
    With<<V as Space>::Character>,
    With<<V as Space>::Oscillator>,
)>;

/// A world that has no bodies pays only for this.
fn is_in_use(
    wanted: Query<Entity, Or<(Wanted<Vec2>, Wanted<Vec3>)>>,
    plane: Res<Physics2>,
    space: Res<Physics3>,
) -> bool {
    !wanted.is_empty() || plane.kept.is_active || space.kept.is_active
}

/// Whether casts in space see the present level. In its first tick they do not, until the physics phase.
pub(crate) fn knows_the_level(
    bodies: Query<Entity, (With<Colliders3>, Without<crate::Persist>)>,
    space: Res<Physics3>,
) -> bool {
    bodies.is_empty() || bodies.iter().any(|body| space.links.get(body).is_some())
}

/// A system that does the same work in each dimension.
fn in_both(
    mut in_plane: impl FnMut(&mut Physics2, &mut World) + Send,
    mut in_space: impl FnMut(&mut Physics3, &mut World) + Send,
) -> impl FnMut(&mut World) + Send {
    let (mut plane, mut space) = (Physics2::default(), Physics3::default());
    move |world| {
        plane.borrow_from(world, &mut in_plane);
        space.borrow_from(world, &mut in_space);
    }
}

fn synchronise() -> impl FnMut(&mut World) + Send {
    let (mut plane, mut space) = (Synchroniser::<Vec2>::default(), Synchroniser::<Vec3>::default());
    in_both(
        move |physics, world| plane.run(physics, world),
        move |physics, world| space.run(physics, world),
    )
}

pub(crate) fn set_up(world: &mut World, schedule: &mut Schedule) {
    let has_characters =
        |all: Query<Entity, Or<(With<Character2>, With<Character3>)>>| !all.is_empty();
    schedule.add(synchronise().named("sync_bodies").in_phase(Phase::PHYSICS).run_if(is_in_use));
    let step = in_both(Physics::step, Physics::step).named("step_bodies");
    schedule.add(step.in_phase(Phase::PHYSICS).run_if(is_in_use));
    let walk = in_both(Physics::move_characters, Physics::move_characters).named("move_characters");
    schedule.add(walk.in_phase(Phase::PHYSICS).run_if(has_characters));

    fn register<V: Space>(world: &mut World) {
        world.register::<V::Colliders>().register::<V::Character>().register::<V::Oscillator>();
        world.register::<V::Joint>().register::<V::Forces>().register::<V::Spin>();
        world.keep_events::<Impact<V>>(1);
    }
    register::<Vec2>(world.register::<RigidBody>());
    register::<Vec3>(world);
    // A save's events are loaded only if their queue is known.
    world.keep_events::<Touch>(1);
    world.keep_events::<Refused>(1);
}

/// What the first tick of a new world would refuse. The world is of no use afterwards.
pub(crate) fn refusals(world: &mut World) -> Vec<Refused> {
    synchronise()(world);
    in_both(Physics::prepare_step, Physics::prepare_step)(world);
    world.events::<Refused>().cloned().collect()
}
