//! One agent's place in a tree, and the trace of its latest tick.

use std::fmt;

use linefill_ai::tree::{Cell, Memory, Status};
use linefill_base::Random;
use linefill_ecs::{Component, Entity, World};

use crate::BehaviourTree;

/// In the order of the numbers that a trace keeps.
const STATUSES: [Status; 3] = [Status::Success, Status::Failure, Status::Running];

/// Runs a [`BehaviourTree`] for its entity in every tick, and holds all that the agent remembers of it.
/// The entity gains a [`Blackboard`](crate::Blackboard) if it has none.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Brain {
    pub(super) tree: Option<BehaviourTree>,
    /// Whether it keeps a [trace](Self::trace), and sends it as a [`Remark`](crate::internal::Remark) whenever
    /// it differs from the last tick's.
    pub traced: bool,
    /// What its leaves draw from. Its first tick mixes in the seed and the entity, so agents that start alike differ.
    pub random: Random,
    pub(super) clock: u32,
    pub(super) cells: Vec<Cell>,
    /// Whether it gave its entity a goal in the last tick.
    pub(super) is_walking: bool,
    /// Each node that ran, and how it ended.
    pub(super) ran: Vec<(u16, u8)>,
}

impl Brain {
    /// A brain that has not run yet.
    pub fn new(tree: &BehaviourTree) -> Self {
        Self { tree: Some(tree.clone()), ..Self::default() }
    }

    /// What it runs.
    pub fn tree(&self) -> Option<&BehaviourTree> {
        self.tree.as_ref()
    }

    /// Starts afresh in another tree, or with `None` stops thinking.
    pub fn set_tree(&mut self, tree: Option<&BehaviourTree>) {
        self.tree = tree.cloned();
        self.cells.clear();
        self.ran.clear();
    }

    /// The nodes that ran in the latest tick. It is empty unless the brain is [`traced`](Self::traced).
    pub fn trace(&self) -> BrainTrace<'_> {
        BrainTrace(self)
    }

    /// The brain that a copy of its entity starts with.
    pub(crate) fn afresh(&self) -> Self {
        Self { tree: self.tree.clone(), traced: self.traced, ..Self::default() }
    }

    #[inline]
    pub(super) fn memory(&mut self) -> Memory<'_> {
        Memory { clock: self.clock, cells: &mut self.cells }
    }

    #[inline]
    pub(super) fn make_ready(&mut self, world: &World, entity: Entity, cells: usize) {
        if self.clock == 0 {
            self.random = crate::simulation::stream_for(world, entity, &mut self.random);
        }
        if self.cells.len() != cells {
            self.cells = vec![Cell::default(); cells];
        }
    }

    pub(super) fn note(&mut self, node: usize, status: Status) {
        let number = STATUSES.iter().position(|&it| it == status).unwrap_or(0);
        self.ran.push((node as u16, number as u8));
    }
}

/// The nodes that ran in one tick of one agent. It prints as an indented list.
#[derive(Clone, Copy, Debug)]
pub struct BrainTrace<'a>(&'a Brain);

impl<'a> BrainTrace<'a> {
    /// Each one's place among [the tree's nodes](BehaviourTree::nodes), and how it ended.
    pub fn iter(self) -> impl Iterator<Item = (usize, Status)> + 'a {
        let known = |&(node, status): &(u16, u8)| {
            Some((usize::from(node), *STATUSES.get(usize::from(status))?))
        };
        self.0.ran.iter().filter_map(known)
    }

    /// How the first node of a name ended, if one ran. A node that has no name goes by its kind.
    pub fn status_of(self, name: &str) -> Option<Status> {
        self.named().find(|it| it.1 == name).map(|it| it.2)
    }

    pub(super) fn lines(self) -> impl Iterator<Item = String> + 'a {
        self.named().map(|(depth, name, status)| format!("{:1$}{name}: {status:?}", "", 2 * depth))
    }

    fn named(self) -> impl Iterator<Item = (usize, &'a str, Status)> {
        self.iter().filter_map(move |(node, status)| {
            let (depth, name) = self.0.tree()?.node(node)?;
            Some((depth, name, status))
        })
    }
}

impl fmt::Display for BrainTrace<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines().try_for_each(|line| writeln!(f, "{line}"))
    }
}
