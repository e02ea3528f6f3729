//! A script that has been read and checked.

use std::fmt;
use std::sync::Arc;

use super::ScriptNode;
use crate::shared::{Shared, reflect_shared};
use crate::{Datum, SoundFile, Symbol};

/// The contents of a script's file, for [`Script`](crate::Script)s to run. Clones share them.
#[derive(Clone, PartialEq)]
pub struct ScriptGraph(pub(super) Shared<Graph>);
reflect_shared!(ScriptGraph, "script", "a script that is loaded");

pub(super) struct Graph {
    /// Without its folder, which is no part of the state.
    pub file_name: String,
    /// In order of name.
    pub nodes: Vec<Node>,
    /// The places of those that start things.
    pub events: Vec<u16>,
    /// How many outputs its value nodes have in all.
    pub slots: usize,
}

pub(super) struct Node {
    pub name: Symbol,
    pub kind: Arc<ScriptNode>,
    /// These three follow the kind's lists.
    pub inputs: Vec<Source>,
    pub outputs: Vec<Slot>,
    pub exits: Vec<Vec<u16>>,
    /// The value nodes to work out before it, in order.
    pub needs: Vec<u16>,
}

pub(super) enum Source {
    Literal(Datum),
    Sound(SoundFile),
    OwnEntity,
    Output { node: u16, slot: Slot },
}

/// Where an output is put.
#[derive(Clone, Copy)]
pub(super) enum Slot {
    /// In the script's state, to outlast a wait.
    Kept(Symbol),
    /// In a buffer, for the one node that is about to run.
    Passing(usize),
}

impl ScriptGraph {
    /// The name and the kind of each node, in order of name.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.0.nodes.iter().map(|node| (node.name.as_str(), node.kind.name()))
    }

    /// The players' actions that it names outright.
    pub fn actions(&self) -> impl Iterator<Item = Symbol> {
        let pins = self.0.nodes.iter().flat_map(|node| node.kind.inputs.iter().zip(&node.inputs));
        pins.filter_map(|(pin, source)| match (pin.0, source) {
            ("action", Source::Literal(Datum::Text(action))) => Some(*action),
            _ => None,
        })
    }
}

impl fmt::Debug for ScriptGraph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ScriptGraph({:?})", self.0.file_name)
    }
}
