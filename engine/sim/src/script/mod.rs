//! Script graphs: nodes whose exits say what runs next, and whose pins carry typed values.

mod call;
mod graph;
mod node;
mod nodes;
mod read;
mod run;

use linefill_base::Random;
use linefill_ecs::{
    Component, Entity, EventReader, IntoSystem, Phase, Query, Schedule, With, World,
};

pub use call::Call;
pub use graph::ScriptGraph;
pub use node::{PinType, ScriptNode};
pub(crate) use nodes::built_in_nodes;

use crate::{Blackboard, Shot, Symbol, Touch, TouchKind};

/// After physics, so that a script hears of a touch in its own tick.
const SCRIPTING: Phase = Phase(Phase::PHYSICS.0 + 100);

/// Runs a [`ScriptGraph`] on its entity, and holds all that this run of it remembers.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Script {
    graph: Option<ScriptGraph>,
    state: State,
    /// What has happened to it in this tick.
    #[reflect(skip)]
    inbox: Vec<News>,
}

#[derive(linefill_ecs::Reflect, Clone, Debug, Default, PartialEq)]
struct State {
    has_started: bool,
    is_stopped: bool,
    random: Random,
    /// What events and actions last put out, as `node.pin`.
    outputs: Blackboard,
    /// Each node that is waiting, and the ticks that it has left.
    waits: Vec<(Symbol, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum News {
    Shot(Shot),
    Touch(TouchKind, Entity),
}

impl Script {
    /// A script that has not started.
    pub fn new(graph: &ScriptGraph) -> Self {
        Self { graph: Some(graph.clone()), ..Self::default() }
    }

    /// What it runs.
    pub fn graph(&self) -> Option<&ScriptGraph> {
        self.graph.as_ref()
    }

    /// Whether it has been stopped for good, for doing too much in one tick.
    pub fn is_stopped(&self) -> bool {
        self.state.is_stopped
    }
}

fn deliver_news(
    (mut shots, mut touches): (EventReader<Shot>, EventReader<Touch>),
    mut scripts: Query<&mut Script>,
) {
    let shots = shots.read().filter_map(|shot| Some((shot.target?, News::Shot(*shot))));
    let touches = touches.read().flat_map(|&Touch { entities: [one, other], kind }| {
        [(one, News::Touch(kind, other)), (other, News::Touch(kind, one))]
    });
    for (entity, news) in shots.chain(touches) {
        scripts.get_mut(entity).into_iter().for_each(|script| script.inbox.push(news));
    }
}

pub(crate) fn set_up(schedule: &mut Schedule) {
    let (mut runner, any) =
        (run::Runner::default(), |all: Query<Entity, With<Script>>| !all.is_empty());
    let run = move |world: &mut World| runner.run(world);
    schedule.add(deliver_news.in_phase(SCRIPTING).run_if(any));
    schedule.add(run.named("run_scripts").in_phase(SCRIPTING).run_if(any));
}
