//! Lists a tree's nodes one call at a time, and checks its shape.

use std::sync::Arc;

use linefill_ai::tree::{Branch, Tree};
use linefill_ecs::reflect::ReflectError;

use super::{BehaviourTree, Entry, Job};
use crate::Leaf;
use crate::reading::Outcome;

pub(super) const MOST_DEPTH: usize = 64;

/// A [`BehaviourTree`] in the making. Any mistake is reported by [`finish`](Self::finish).
#[derive(Default)]
#[must_use]
pub struct TreeBuilder {
    list: List,
    /// Where the latest call's node is.
    latest: usize,
    /// Two types of leaf may share a name.
    types: String,
    mistake: Option<ReflectError>,
}

impl TreeBuilder {
    /// Opens a node whose children follow, up to its [`end`](Self::end).
    pub fn branch(self, branch: Branch) -> Self {
        self.with(|list| list.add(Job::Branch(branch)))
    }

    /// Adds a leaf.
    pub fn leaf<T: Leaf>(mut self, leaf: T) -> Self {
        self.types.push_str(std::any::type_name::<T>());
        self.with(|list| list.add(Job::Leaf(Arc::new(leaf))))
    }

    /// Adds all of another tree. Each use of it has its own memory in an agent.
    pub fn subtree(mut self, tree: &BehaviourTree) -> Self {
        self.types.push_str(&tree.id().to_string());
        self.with(|list| {
            let base = list.open.len();
            for Entry { job, depth, name } in &tree.0.entries {
                (base + depth..list.open.len()).try_for_each(|_| list.close())?;
                list.add(job.clone())?;
                list.rename(list.entries.len() - 1, name);
            }
            (base..list.open.len()).try_for_each(|_| list.close())
        })
    }

    /// Closes the latest branch that is open.
    pub fn end(self) -> Self {
        let latest = self.list.open.last().copied().unwrap_or(0);
        Self { latest, ..self.with(List::close) }
    }

    /// Gives the latest node a name for traces, in place of its kind.
    pub fn named(mut self, name: &str) -> Self {
        self.list.rename(self.latest, name);
        self
    }

    /// The tree. It is an error if a branch is empty or left open, or if a limit is passed.
    pub fn finish(self) -> Outcome<BehaviourTree> {
        let Self { list: List { entries, open }, types, mistake, .. } = self;
        match (mistake, open.last()) {
            (Some(mistake), _) => Err(mistake),
            (_, Some(&at)) => {
                Err(ReflectError::new(format!("node {at}: {:?} has no end", entries[at].name)))
            }
            _ if entries.is_empty() => Err(ReflectError::new("a tree needs a node")),
            _ => Ok(BehaviourTree::new(entries, &types)),
        }
    }

    fn with(mut self, change: impl FnOnce(&mut List) -> Outcome<()>) -> Self {
        self.latest = self.list.entries.len();
        if self.mistake.is_none() {
            let placed = |error| ReflectError::new(format!("node {}: {error}", self.latest));
            self.mistake = change(&mut self.list).err().map(placed);
        }
        self
    }
}

/// The nodes so far, and the branches that have not ended.
#[derive(Default)]
pub(super) struct List {
    pub entries: Vec<Entry>,
    open: Vec<usize>,
}

impl List {
    pub fn add(&mut self, job: Job) -> Outcome<()> {
        let (at, depth) = (self.entries.len(), self.open.len());
        let mistake: String = match job {
            _ if depth == 0 && at > 0 => "a tree has one root, so put both in a branch".into(),
            _ if at == Tree::MOST_NODES => {
                format!("with its subtrees, the tree is over the limit of {at} nodes")
            }
            _ if depth == MOST_DEPTH => format!("the tree is over the limit of {depth} nodes deep"),
            Job::Branch(Branch::Cooldown { seconds }) if seconds.is_nan() || seconds < 0.0 => {
                format!("expected 0 seconds or more, found {seconds}")
            }
            Job::Branch(branch) => {
                let name = format!("{branch:?}").split(' ').next().unwrap_or_default().into();
                self.open.push(at);
                self.entries.push(Entry { job, depth, name });
                return Ok(());
            }
            Job::Leaf(ref leaf) if let Some(mistake) = leaf.mistake() => mistake,
            Job::Leaf(ref leaf) => {
                let name = leaf.name().into();
                self.entries.push(Entry { job, depth, name });
                return Ok(());
            }
        };
        Err(ReflectError::new(mistake))
    }

    pub fn close(&mut self) -> Outcome<()> {
        let at = self.open.pop().ok_or_else(|| ReflectError::new("there is no branch to end"))?;
        let Entry { job, depth, name } = &self.entries[at];
        let children = self.entries[at..].iter().filter(|it| it.depth == depth + 1).count();
        match *job {
            _ if children == 0 => Err(ReflectError::new(format!("{name:?} needs a child"))),
            Job::Branch(Branch::Parallel { need }) if usize::from(need) > children => {
                Err(ReflectError::new(format!("{name:?} needs {need} of {children} children")))
            }
            _ => Ok(()),
        }
    }

    pub fn rename(&mut self, at: usize, name: &str) {
        if let Some(entry) = self.entries.get_mut(at) {
            entry.name = name.into();
        }
    }
}
