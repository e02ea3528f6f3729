//! A world with the engine's systems, and the tick that runs them.

use linefill_base::Random;
use linefill_ecs::reflect::{References, ReflectError, Value};
use linefill_ecs::system::Step;
use linefill_ecs::{Entity, IntoSystem, Phase, Resource, Schedule, World};

use crate::transform::Placer;
use crate::{
    Actions, Angle, Attached, CollisionRules, Contacts, Inputs, Levels, Offset2, Offset3, Persist,
    Physics2, Physics3, PhysicsRules, Rotation, Scale, Time, animation, collision, motion, rigid,
};

/// After the last phase that has a name, so that children follow whatever moved in this tick.
const PLACING: Phase = Phase(Phase::LATE.0 + 500);

/// A world, and the systems that move it on by one tick.
#[non_exhaustive]
pub struct Simulation {
    /// All of the state.
    pub world: World,
    /// The engine's systems. A game adds its rules.
    pub schedule: Schedule,
}

/// A setting of the run, like its rules, and so no part of the state.
#[derive(Resource)]
#[reflect(opaque)]
struct Seed(u64);

/// The random stream with which an entity's tree or script starts.
pub(crate) fn stream_for(world: &World, entity: Entity, given: &mut Random) -> Random {
    let seed = world.get_resource::<Seed>().map_or(0, |seed| seed.0);
    Random::new(given.bits() ^ Random::new(seed).bits() ^ entity.to_bits())
}

impl Simulation {
    /// An empty world at tick 0, with motion, collisions, rigid bodies, animation and transforms.
    pub fn new() -> Self {
        let (mut world, mut schedule, mut placer) =
            (World::new(), Schedule::new(), Placer::default());
        schedule.add(motion::remember.in_phase(Phase::EARLY));
        schedule.add(motion::integrate.in_phase(Phase::PHYSICS));
        schedule.add(collision::gather.in_phase(Phase::PHYSICS));
        schedule.add(collision::sweep.in_phase(Phase::PHYSICS));
        schedule.add(collision::bounce.in_phase(Phase::PHYSICS));
        rigid::set_up(&mut world, &mut schedule);
        crate::ai::set_up(&mut world, &mut schedule);
        crate::script::set_up(&mut schedule);
        crate::sound::set_up(&mut world, &mut schedule);
        crate::navigation::set_up(&mut world, &mut schedule);
        schedule.add(animation::animate.in_phase(Phase::LATE));
        schedule.add(animation::play_states.in_phase(Phase::LATE));
        let place_children = move |world: &mut World| placer.place_all(world);
        schedule.add(place_children.named("place_children").in_phase(PLACING));

        schedule.register_types(&mut world);
        world.register::<Angle>().register::<Rotation>().register::<Scale>();
        world.register::<Offset2>().register::<Offset3>().register::<Persist>();
        world.register::<Attached>();
        // A save's events are loaded only if their queue is known.
        world.keep_events::<crate::internal::Remark>(1);
        add_missing_resources(&mut world);
        Self { world, schedule }
    }

    /// Chooses the random numbers of trees and scripts that have yet to start.
    pub fn set_seed(&mut self, seed: u64) {
        self.world.insert_resource(Seed(seed));
    }

    /// As [`World::load`], knowing the types that the systems take.
    #[doc(hidden)]
    pub fn load(
        &mut self,
        saved: &Value,
        references: &mut dyn References,
    ) -> Result<(), ReflectError> {
        self.schedule.register_types(&mut self.world);
        self.world.load(saved, references).map(|()| add_missing_resources(&mut self.world))
    }

    /// Runs every system once, on the current rayon pool, with each player's actions.
    pub fn tick(&mut self, actions: &[Actions]) {
        self.world.resource_mut::<Inputs>().advance(actions);
        self.schedule.run(&mut self.world);
        self.count_tick();
    }

    /// As [`tick`](Self::tick), one system at a time. `watch` sees the world once the actions are in
    /// it, with no step, and then after each step.
    #[doc(hidden)]
    pub fn tick_watched(
        &mut self,
        actions: &[Actions],
        mut watch: impl FnMut(Option<Step<'_>>, &World),
    ) {
        self.world.resource_mut::<Inputs>().advance(actions);
        watch(None, &self.world);
        self.schedule.run_watched(&mut self.world, |step, world| watch(Some(step), world));
        self.count_tick();
    }

    fn count_tick(&mut self) {
        let time = self.world.resource_mut::<Time>();
        time.tick = time.tick.wrapping_add(1);
    }
}

pub(crate) fn add_missing_resources(world: &mut World) {
    fn add<T: Resource + Default>(world: &mut World) {
        if world.register_resource::<T>().get_resource::<T>().is_none() {
            world.insert_resource(T::default());
        }
    }
    add::<Time>(world);
    add::<Inputs>(world);
    add::<Levels>(world);
    add::<CollisionRules>(world);
    add::<Contacts>(world);
    add::<crate::ImpactSounds>(world);
    add::<collision::Scratch>(world);
    add::<PhysicsRules>(world);
    add::<Physics2>(world);
    add::<Physics3>(world);
    add::<crate::Navigation>(world);
}

impl Default for Simulation {
    fn default() -> Self {
        Self::new()
    }
}
