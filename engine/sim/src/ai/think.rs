//! Ticks every tree.
//!
//! Brains and blackboards are lifted out of the world, so that threads can change them while they all
//! read the rest. Batches are cut by number alone, so no result depends on the threads.

use std::mem::swap;

use glam::Vec3;
use linefill_ai::tree::{Crowd, Memory, Outcome, each};
use linefill_ecs::{CommandQueue, Entity, With, Without, World};
use rayon::prelude::*;

use super::agent::Batch;
use crate::internal::Remark;
use crate::{BehaviourTree, Blackboard, Brain, Character3, NavAgent, Position3, Time};

/// The bits of a word.
const BATCH: usize = 64;

pub(crate) struct Mind {
    pub entity: Entity,
    pub brain: Brain,
    pub board: Blackboard,
    pub errand: Option<Errand>,
}

#[derive(Clone, Copy)]
pub(crate) struct Errand {
    pub to: Vec3,
    pub speed: f32,
}

/// Only buffers.
#[derive(Default)]
pub(super) struct Thinker {
    minds: Vec<Mind>,
    queues: Vec<CommandQueue>,
}

impl Thinker {
    pub fn run(&mut self, world: &mut World) {
        if !world.query_filtered::<Entity, (With<Brain>, Without<Blackboard>)>().is_empty() {
            world.insert_all::<(With<Brain>, Without<Blackboard>), _>(|_| Blackboard::default());
        }
        self.exchange(world);
        self.queues.resize_with(self.minds.len().div_ceil(BATCH), CommandQueue::new);
        let (shared, batches) = (&*world, self.minds.par_chunks_mut(BATCH).zip(&mut self.queues));
        batches.for_each(|(minds, commands)| think(Batch { world: shared, commands, minds }));
        self.exchange(world);
        self.queues.iter_mut().for_each(|commands| commands.apply(world));
    }

    /// Swaps each agent's brain and board with those here.
    fn exchange(&mut self, world: &mut World) {
        let mut count = 0;
        for (entity, brain, board) in world.query::<(Entity, &mut Brain, &mut Blackboard)>() {
            if count == self.minds.len() {
                let (brain, board, errand) = Default::default();
                self.minds.push(Mind { entity, brain, board, errand });
            }
            let mind = &mut self.minds[count];
            swap(&mut mind.brain, brain);
            swap(&mut mind.board, board);
            (mind.entity, count) = (entity, count + 1);
        }
        self.minds.truncate(count);
    }
}

/// Walks each tree that any of a batch has, once.
fn think(mut batch: Batch<'_>) {
    let (mut left, mut traces) = (u64::MAX >> (BATCH - batch.minds.len()), Vec::new());
    while let Some(first) = each(left).next() {
        let Some(tree) = batch.minds[first].brain.tree.clone() else {
            left &= left - 1;
            continue;
        };
        let (mut agents, mut traced) = (0, 0);
        for number in each(left) {
            let Mind { entity, brain, board, .. } = &mut batch.minds[number];
            board.prefetch();
            linefill_base::stream::prefetch(&brain.cells, 0);
            if brain.tree.as_ref() == Some(&tree) {
                brain.make_ready(batch.world, *entity, tree.flow().cells());
                agents |= 1 << number;
                if brain.traced {
                    traced |= 1 << number;
                    traces.push((number, std::mem::take(&mut brain.ran)));
                }
                brain.ran.clear();
            }
        }
        tree.flow().walk(agents, &mut Walk { tree: &tree, batch: &mut batch, traced });
        left &= !agents;
    }
    let Batch { world, commands, minds } = batch;
    for (number, before) in traces {
        let Mind { entity, brain, .. } = &mut minds[number];
        brain.ran.sort_unstable();
        if brain.ran != before {
            let remark = Remark::new(world, *entity, brain.trace().lines().collect());
            commands.send_event(Remark { is_trace: true, ..remark });
        }
    }
    for Mind { entity, brain, errand, .. } in minds {
        brain.clock = brain.clock.wrapping_add(1);
        let (entity, errand) = (*entity, errand.take());
        if std::mem::replace(&mut brain.is_walking, errand.is_some()) || errand.is_some() {
            commands.push(move |world| send_on(world, entity, errand));
        }
    }
}

fn send_on(world: &mut World, entity: Entity, errand: Option<Errand>) {
    let step = world.resource::<Time>().step;
    if world.has::<Character3>(entity) && !world.has::<NavAgent>(entity) {
        world.insert(entity, NavAgent::default());
    }
    if let Some(walker) = world.get_mut::<NavAgent>(entity) {
        walker.goal = errand.map(|errand| errand.to);
        walker.speed = errand.map_or(walker.speed, |errand| errand.speed);
    } else if let Some((Errand { to, speed }, mut at)) =
        errand.zip(world.get_mut::<Position3>(entity))
    {
        at.0 = at.0.move_towards(to, speed.max(0.0) * step);
    }
}

struct Walk<'a, 'b> {
    tree: &'a BehaviourTree,
    batch: &'a mut Batch<'b>,
    traced: u64,
}

impl Crowd for Walk<'_, '_> {
    #[inline]
    fn memory(&mut self, agent: usize) -> Memory<'_> {
        self.batch.minds[agent].brain.memory()
    }

    #[inline]
    fn leaf(&mut self, node: usize, cell: Option<u16>, agents: u64) -> Outcome {
        self.tree.leaf(node).run(self.batch, cell, agents)
    }

    #[inline]
    fn ended(&mut self, node: usize, agents: u64, outcome: Outcome) {
        for agent in each(agents & self.traced) {
            self.batch.minds[agent].brain.note(node, outcome.of(agent));
        }
    }
}
