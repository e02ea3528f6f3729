//! The control flow of behaviour trees. What leaves do, and where memory lives, is the caller's.
//!
//! A tree is a flat list with each node before its children. It is walked once for up to 64 agents,
//! which are the bits of a word: a branch is a few bitwise operations for all of them, and a leaf is
//! one call and a tight loop.

mod memory;
mod walk;

pub use memory::{Cell, Memory};
pub use walk::{Crowd, Outcome, each};

/// How a node's turn ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It did its job.
    Success,
    /// It could not.
    Failure,
    /// It goes on in the next tick, if it is reached again.
    Running,
}

impl From<bool> for Status {
    #[inline]
    fn from(succeeded: bool) -> Self {
        if succeeded { Self::Success } else { Self::Failure }
    }
}

/// A node with children. From `Succeeder` on, they treat their children as one `Sequence`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Branch {
    /// Tries its children until one does not fail. It starts from the first in every tick, so an
    /// earlier child interrupts a later one.
    Selector,
    /// As `Selector`, but it goes back to the child that was running.
    Choice,
    /// Runs its children until one does not succeed, and goes back to the one that was running.
    Sequence,
    /// As `Sequence`, but it starts from the first in every tick, so conditions keep being checked.
    Guard,
    /// Runs all its unfinished children in each tick. It succeeds once `need` have, or all if that is
    /// 0, and fails once too few are left.
    Parallel {
        /// How many must succeed.
        need: u16,
    },
    /// Turns failure into success.
    Succeeder,
    /// Turns success into failure.
    Failer,
    /// Swaps success and failure.
    Inverter,
    /// Fails for ever once it has succeeded.
    DoOnce,
    /// Starts again in the tick after each success, and fails at the first failure.
    Repeat {
        /// How many successes make its own, or 0 to go on for ever.
        times: u32,
    },
    /// Fails for a while after each success.
    Cooldown {
        /// How long.
        seconds: f32,
    },
}

/// One entry of the list that a [`Tree`] is made from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Node {
    /// Its descendants are the entries after it and before `end`.
    #[allow(missing_docs)]
    Branch { branch: Branch, end: u16 },
    /// One that is instant never runs on, and gets no memory.
    #[allow(missing_docs)]
    Leaf { is_instant: bool },
}

/// A tree, with a place in each agent's memory for every node that needs one.
#[derive(Debug)]
pub struct Tree {
    nodes: Vec<Placed>,
    cells: usize,
    ticks_per_second: f32,
}

#[derive(Clone, Copy, Debug)]
struct Placed {
    branch: Option<Branch>,
    end: u16,
    /// Where it keeps which child was running, if that can be any but the first.
    resume: Option<u16>,
    /// The first of its other cells.
    own: Option<u16>,
    /// The first of its descendants' cells, which run up to its own.
    below: u16,
}

impl Tree {
    /// The most nodes in a tree.
    pub const MOST_NODES: usize = 4096;

    /// The first node is the root. Panics if there are too many, or an `end` is out of place.
    pub fn new(list: &[Node], ticks_per_second: f32) -> Self {
        assert!((1..=Self::MOST_NODES).contains(&list.len()));
        let place = |(at, node): (usize, &Node)| {
            let (branch, end) = match *node {
                Node::Branch { branch, end } => (Some(branch), end),
                Node::Leaf { .. } => (None, at as u16 + 1),
            };
            assert!((at + 1..=list.len()).contains(&end.into()));
            Placed { branch, end, resume: None, own: None, below: 0 }
        };
        let nodes = list.iter().enumerate().map(place).collect();
        let (mut tree, mut may_run) =
            (Self { nodes, cells: 0, ticks_per_second }, vec![false; list.len()]);
        for at in (0..list.len()).rev() {
            let (any_runs, later_runs) = (
                tree.children(at).any(|child| may_run[child]),
                tree.children(at).skip(1).any(|child| may_run[child]),
            );
            let (runs, resumes, own) = match list[at] {
                Node::Leaf { is_instant } => (!is_instant, false, usize::from(!is_instant)),
                Node::Branch { branch, .. } => match branch {
                    Branch::Selector | Branch::Guard => (any_runs, false, 0),
                    Branch::Parallel { .. } => (any_runs, false, tree.children(at).count()),
                    Branch::Repeat { .. } => (true, later_runs, 1),
                    Branch::DoOnce | Branch::Cooldown { .. } => (any_runs, later_runs, 1),
                    _ => (any_runs, later_runs, 0),
                },
            };
            may_run[at] = runs;
            let last_child = tree.children(at).last();
            tree.nodes[at].below = last_child.map_or(tree.cells as u16, |it| tree.nodes[it].below);
            let mut reserve = |count: usize| {
                tree.cells += count;
                (count > 0).then(|| (tree.cells - count) as u16)
            };
            let (resume, own) = (reserve(resumes.into()), reserve(own));
            (tree.nodes[at].resume, tree.nodes[at].own) = (resume, own);
        }
        tree
    }

    /// How many cells an agent's [`Memory`] must have. They start as zeros.
    pub fn cells(&self) -> usize {
        self.cells
    }

    fn children(&self, parent: usize) -> impl Iterator<Item = usize> {
        let end = usize::from(self.nodes[parent].end);
        let within = move |at: usize| (at < end).then_some(at);
        std::iter::successors(within(parent + 1), move |&at| within(self.nodes[at].end.into()))
    }
}
