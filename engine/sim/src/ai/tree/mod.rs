//! A behaviour tree: its control flow, its leaves, and a name for each node.

mod build;
mod read;

use std::fmt;
use std::sync::Arc;

use linefill_ai::tree::{Branch, Node, Tree};
use linefill_ecs::reflect::StateHasher;

pub use build::TreeBuilder;

use super::agent::AnyLeaf;
use crate::Time;
use crate::shared::{Shared, reflect_shared};

/// What agents do, for their [`Brain`](crate::Brain)s to run. It holds nothing of any one agent, and
/// clones share it. It prints as an indented list.
///
/// ```
/// use linefill_sim::leaves::{Move, Near, Wait};
/// use linefill_sim::{BehaviourTree, Branch};
///
/// #[rustfmt::skip]
/// let tree = BehaviourTree::build()
///     .branch(Branch::Selector)
///         .branch(Branch::Guard).named("chase")
///             .leaf(Near::new("$prey", 8.0))
///             .leaf(Move::new("$prey").speed(4.0))
///         .end()
///         .leaf(Wait::new(1.0))
///     .end()
///     .finish()?;
/// assert_eq!(tree.to_string(), "Selector\n  chase\n    Near\n    Move\n  Wait\n");
/// # Ok::<(), linefill_ecs::reflect::ReflectError>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct BehaviourTree(Shared<Contents>);
reflect_shared!(BehaviourTree, "tree", "a tree that is loaded");

struct Contents {
    flow: Tree,
    entries: Vec<Entry>,
}

/// A node. Each comes before its children, which are one deeper.
#[derive(Clone)]
struct Entry {
    job: Job,
    depth: usize,
    name: String,
}

#[derive(Clone)]
enum Job {
    Branch(Branch),
    Leaf(Arc<dyn AnyLeaf>),
}

impl BehaviourTree {
    /// Starts a chain of calls that looks like the tree.
    pub fn build() -> TreeBuilder {
        TreeBuilder::default()
    }

    /// The depth and the name of each node, with each before its children.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = (usize, &str)> {
        self.0.entries.iter().map(|entry| (entry.depth, entry.name.as_str()))
    }

    fn new(entries: Vec<Entry>, source: &str) -> Self {
        let (mut hasher, mut nodes, mut open) = (StateHasher::new(), Vec::new(), Vec::new());
        for (at, Entry { job, depth, name }) in entries.iter().enumerate() {
            hasher.count(*depth);
            hasher.text(name);
            open.truncate(*depth);
            open.push(at);
            nodes.push(match job {
                Job::Branch(branch) => {
                    hasher.text(&format!("{branch:?}"));
                    Node::Branch { branch: *branch, end: 0 }
                }
                Job::Leaf(leaf) => {
                    hasher.text(leaf.name());
                    leaf.hash(&mut hasher);
                    Node::Leaf { is_instant: leaf.is_instant() }
                }
            });
            for &ancestor in &open {
                if let Node::Branch { end, .. } = &mut nodes[ancestor] {
                    *end = at as u16 + 1;
                }
            }
        }
        let flow = Tree::new(&nodes, Time::TICKS_PER_SECOND as f32);
        Self(Shared::new(Contents { flow, entries }, hasher.finish(), source))
    }

    pub(super) fn node(&self, node: usize) -> Option<(usize, &str)> {
        self.0.entries.get(node).map(|entry| (entry.depth, entry.name.as_str()))
    }

    #[inline]
    pub(super) fn flow(&self) -> &Tree {
        &self.0.flow
    }

    #[inline]
    pub(super) fn leaf(&self, node: usize) -> &dyn AnyLeaf {
        let Job::Leaf(leaf) = &self.0.entries[node].job else { unreachable!("only a leaf is run") };
        &**leaf
    }
}

impl fmt::Display for BehaviourTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.nodes().try_for_each(|(depth, name)| {
            writeln!(f, "{:2$}{}", "", linefill_base::printable(name), 2 * depth)
        })
    }
}

impl fmt::Debug for BehaviourTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "BehaviourTree({:016x})", self.id())
    }
}
