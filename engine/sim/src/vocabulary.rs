//! The leaves and nodes that files can name.

use std::collections::BTreeMap;
use std::sync::Arc;

use linefill_ecs::reflect::Shape;

use crate::ai::LeafKind;
use crate::{Leaf, ScriptNode};

/// The leaves that files of trees can name, and the nodes that scripts can. By default they are the
/// engine's. One that is added replaces any of its name.
#[derive(Clone)]
pub struct Vocabulary {
    pub(crate) leaves: BTreeMap<&'static str, LeafKind>,
    pub(crate) nodes: BTreeMap<&'static str, Arc<ScriptNode>>,
}

impl Vocabulary {
    /// Lets trees name a leaf by its type's name.
    pub fn add_leaf<T: Leaf>(&mut self) -> &mut Self {
        self.leaves.insert(T::NAME, LeafKind::of::<T>());
        self
    }

    /// Lets scripts name a node.
    pub fn add_node(&mut self, node: ScriptNode) -> &mut Self {
        self.nodes.insert(node.name(), Arc::new(node));
        self
    }

    /// The name and the settings of each leaf, in order of name.
    #[doc(hidden)]
    pub fn leaves(&self) -> impl Iterator<Item = (&'static str, Shape)> {
        self.leaves.iter().map(|(&name, kind)| (name, (kind.shape)()))
    }

    /// Each kind of node, in order of name.
    #[doc(hidden)]
    pub fn nodes(&self) -> impl Iterator<Item = &ScriptNode> {
        self.nodes.values().map(|node| &**node)
    }
}

impl Default for Vocabulary {
    fn default() -> Self {
        let mut vocabulary = Self { leaves: BTreeMap::new(), nodes: BTreeMap::new() };
        crate::leaves::add_all(&mut vocabulary);
        crate::script::built_in_nodes().for_each(|node| _ = vocabulary.add_node(node));
        vocabulary
    }
}
