//! Runs each script in turn, depth first along its exits, within a budget of steps.

use linefill_ecs::{Entity, With, World};

use super::graph::{Graph, Node, Slot};
use super::node::Role;
use super::{Call, News, Script, ScriptGraph, State};
use crate::Datum;
use crate::internal::Remark;

/// The most nodes that one script runs for one event or wait.
const MOST_STEPS: usize = 10_000;
/// The most times that the scripts of one graph spawn in one tick. Copies that spawn copies have
/// steps to spare, and would otherwise take all the memory.
const MOST_SPAWNS: u32 = 256;

/// Only buffers.
#[derive(Default)]
pub(super) struct Runner {
    entities: Vec<Entity>,
    inbox: Vec<News>,
    ready: Vec<u16>,
    pending: Vec<u16>,
    passing: Vec<Option<Datum>>,
    /// The graphs that have spawned in this tick, and how often.
    spawns: Vec<(ScriptGraph, u32)>,
}

/// One script, lifted out of its world.
struct Turn<'a> {
    world: &'a mut World,
    entity: Entity,
    graph: &'a Graph,
    state: &'a mut State,
    pending: &'a mut Vec<u16>,
    passing: &'a mut [Option<Datum>],
    spawns: u32,
}

impl Runner {
    pub fn run(&mut self, world: &mut World) {
        self.entities.clear();
        self.entities.extend(world.query_filtered::<Entity, With<Script>>().iter());
        for at in 0..self.entities.len() {
            self.run_one(world, self.entities[at]);
        }
        self.spawns.clear();
    }

    fn run_one(&mut self, world: &mut World, entity: Entity) {
        let is_enabled = world.is_enabled(entity);
        let Some(script) = world.get_mut::<Script>(entity) else { return };
        self.inbox.clear();
        self.inbox.append(&mut script.inbox);
        let graph = script.graph.clone().filter(|_| is_enabled && !script.state.is_stopped);
        let Some(graph) = graph else { return };
        let mut state = std::mem::take(&mut script.state);
        if !state.has_started {
            state.random = crate::simulation::stream_for(world, entity, &mut state.random);
        }
        self.ready.clear();
        state.waits.retain_mut(|(name, ticks)| {
            *ticks = ticks.saturating_sub(1);
            let node = graph.0.nodes.binary_search_by_key(name, |node| node.name).ok();
            self.ready.extend(node.filter(|_| *ticks == 0).map(|node| node as u16));
            *ticks > 0
        });
        self.passing.resize(graph.0.slots, None);
        let (pending, passing) = (&mut self.pending, &mut *self.passing);
        let tally = self.spawns.iter().position(|it| it.0 == graph);
        let spawns = tally.map_or(0, |at| self.spawns.swap_remove(at).1);
        let mut turn =
            Turn { world, entity, graph: &graph.0, state: &mut state, pending, passing, spawns };
        let (outcome, spawns) =
            (turn.take(&self.ready, &self.inbox).map_err(|node| node.name), turn.spawns);
        self.spawns.extend((spawns > 0).then(|| (graph.clone(), spawns)));
        if let Err(node) = outcome {
            let cause = if spawns > MOST_SPAWNS {
                let copies = world
                    .query::<&mut Script>()
                    .into_iter()
                    .filter(|it| it.graph() == Some(&graph));
                copies.for_each(|copy| copy.state.is_stopped = true);
                format!(" on every entity: it spawned over {MOST_SPAWNS} times in one tick")
            } else {
                format!(": it ran {MOST_STEPS} steps with no wait")
            };
            let file = &graph.0.file_name;
            let text =
                format!("the script {file:?} is stopped{cause}, and was at the node {node:?}");
            world.send_event(Remark { is_warning: true, ..Remark::new(world, entity, vec![text]) });
            state.is_stopped = true;
        }
        state.has_started = true;
        if let Some(script) =
            world.get_mut::<Script>(entity).filter(|it| it.graph() == Some(&graph))
        {
            script.state = state;
        }
    }
}

impl<'a> Turn<'a> {
    /// Waits that have ended, then events, then news. The error is where the budget ran out.
    fn take(&mut self, ready: &[u16], inbox: &[News]) -> Result<(), &'a Node> {
        let graph = self.graph;
        let node = |&at: &u16| &graph.nodes[usize::from(at)];
        ready.iter().try_for_each(|at| self.follow(node(at), Some(0)))?;
        for news in [None].into_iter().chain(inbox.iter().copied().map(Some)) {
            let role = if news.is_some() { Role::Listener } else { Role::Event };
            for event in graph.events.iter().map(node).filter(|event| event.kind.role == role) {
                if let Some(exit) = self.call(event, news) {
                    self.follow(event, exit)?;
                }
            }
        }
        Ok(())
    }

    /// Runs all that an exit leads to.
    fn follow(&mut self, mut node: &'a Node, mut exit: Option<usize>) -> Result<(), &'a Node> {
        const FAILED: usize = 1;
        let mut steps = 0;
        self.pending.clear();
        loop {
            self.pending.extend(exit.and_then(|it| node.exits.get(it)).into_iter().flatten().rev());
            let Some(next) = self.pending.pop() else { return Ok(()) };
            node = &self.graph.nodes[usize::from(next)];
            steps += 1 + node.needs.len();
            if steps > MOST_STEPS {
                return Err(node);
            }
            let entities = self.world.len();
            exit = self.call(node, None).unwrap_or(Some(FAILED));
            self.spawns += u32::from(self.world.len() > entities);
            if self.spawns > MOST_SPAWNS {
                return Err(node);
            }
        }
    }

    /// Runs a node after those that feed it. Unless it fails, it gives its exit, if it takes one now.
    fn call(&mut self, node: &'a Node, news: Option<News>) -> Option<Option<usize>> {
        let Self { world, entity, graph, state, passing, .. } = self;
        let mut call = Call { world, entity: *entity, node, state, passing, news, exit: None };
        for &need in &node.needs {
            call.node = &graph.nodes[usize::from(need)];
            let empty = |call: &mut Call<'_>| {
                for slot in &call.node.outputs {
                    if let Slot::Passing(at) = *slot {
                        call.passing[at] = None;
                    }
                }
            };
            empty(&mut call);
            (call.node.kind.job)(&mut call).unwrap_or_else(|| empty(&mut call));
        }
        (call.node, call.exit) = (node, Some(0));
        (node.kind.job)(&mut call).map(|()| call.exit)
    }
}
