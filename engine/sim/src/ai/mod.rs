//! Enemies' minds: behaviour trees, what their leaves work on, and plain state machines.

mod agent;
mod brain;
pub mod leaves;
mod machine;
mod places;
mod sight;
mod think;
mod tree;

use linefill_ecs::{Entity, IntoSystem, Phase, Query, Schedule, With, World};

pub(crate) use agent::LeafKind;
pub use agent::{Agent, Leaf};
pub use brain::{Brain, BrainTrace};
pub use linefill_ai::tree::{Branch, Status};
pub use machine::{Machine, Rule};
pub use places::{Cover, Waypoint};
pub use sight::{Shot, Sight};
pub use tree::{BehaviourTree, TreeBuilder};

use crate::Blackboard;

/// After a game's rules, and before agents steer.
const THINKING: Phase = Phase(Phase::PHYSICS.0 - 20);

pub(crate) fn set_up(world: &mut World, schedule: &mut Schedule) {
    let (mut thinker, any) =
        (think::Thinker::default(), |all: Query<Entity, With<Brain>>| !all.is_empty());
    let think = move |world: &mut World| thinker.run(world);
    let think = think.named("tick_trees").in_phase(THINKING);
    schedule.add(think.run_if(any).run_if(crate::rigid::knows_the_level));
    world.register::<Brain>().register::<Blackboard>().register::<Sight>();
    world.register::<Waypoint>().register::<Cover>();
}
