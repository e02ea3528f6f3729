//! A script's `nodes` as pins and wires: what leads where, and the edits that keep that right.

use std::collections::HashMap;

use linefill::ecs::reflect::Value;
use linefill::sim::{PinType, ScriptNode, Vocabulary};

use crate::values::Parts;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Port {
    /// Where an action is entered.
    Entry,
    Exit(&'static str),
    Input(&'static str, PinType),
    Output(&'static str, PinType),
}

/// A node's name, and one of its ports.
pub type Pin = (String, Port);

/// A script's nodes, and the kinds that they can be of.
#[derive(Clone, Copy)]
pub struct Graph<'a> {
    pub nodes: &'a Value,
    pub vocabulary: &'a Vocabulary,
}

/// The name in an input's value, if that is a wire.
fn wire_in(value: &Value) -> Option<&str> {
    value.text()?.strip_prefix('$').filter(|rest| !rest.starts_with('$'))
}

/// Each of a kind's ports, in the order that they are drawn.
pub fn ports(kind: &ScriptNode) -> impl Iterator<Item = Port> {
    let exits = kind.exits().iter().map(|&name| Port::Exit(name));
    let outputs = kind.outputs().iter().map(|&(name, carried)| Port::Output(name, carried));
    let inputs = kind.inputs().map(|(name, carried, _)| Port::Input(name, carried));
    kind.is_action().then_some(Port::Entry).into_iter().chain(exits).chain(outputs).chain(inputs)
}

/// Two pins as the start and the end of a wire, or why no wire can join them.
pub fn ends<'a>(one: &'a Pin, other: &'a Pin) -> Result<[&'a Pin; 2], String> {
    match (one.1, other.1) {
        (Port::Exit(_), Port::Entry) => Ok([one, other]),
        (Port::Output(_, given), Port::Input(_, wanted))
            if wanted.takes(given) && one.0 != other.0 =>
        {
            Ok([one, other])
        }
        (Port::Output(..), Port::Input(..)) if one.0 == other.0 => {
            Err("A node cannot feed itself".into())
        }
        (Port::Output(output, given), Port::Input(input, wanted)) => Err(format!(
            "{input:?} takes {}, and {output:?} is {}",
            wanted.in_words(),
            given.in_words()
        )),
        (Port::Entry, Port::Exit(_)) | (Port::Input(..), Port::Output(..)) => ends(other, one),
        _ => Err("A wire leads from an exit to an action, or from an output to an input".into()),
    }
}

/// Adds a wire. It replaces any other of its input.
pub fn connect(nodes: &mut Value, [from, to]: [&Pin; 2]) {
    match (from.1, to.1) {
        (Port::Output(output, _), Port::Input(input, _)) => {
            nodes.slot(&to.0).set(input, Value::Text(format!("${}.{output}", from.0)))
        }
        (Port::Exit(exit), _) => change_exit(nodes.slot(&from.0), exit, |targets| {
            targets.retain(|it| it.text() != Some(&to.0));
            targets.push(Value::Text(to.0.clone()));
        }),
        _ => {}
    }
}

pub fn disconnect(nodes: &mut Value, [from, to]: [&Pin; 2]) {
    match (from.1, to.1) {
        (_, Port::Input(input, _)) => _ = nodes.slot(&to.0).remove(input),
        (Port::Exit(exit), _) => change_exit(nodes.slot(&from.0), exit, |targets| {
            targets.retain(|it| it.text() != Some(&to.0))
        }),
        _ => {}
    }
}

fn change_exit(node: &mut Value, exit: &str, change: impl FnOnce(&mut Vec<Value>)) {
    let mut targets =
        node.get(exit).filter(|it| **it != Value::Null).map_or(Vec::new(), |it| it.each().to_vec());
    change(&mut targets);
    node.set_or_remove(
        exit,
        if targets.len() > 1 { Some(Value::List(targets)) } else { targets.pop() },
    );
}

impl<'a> Graph<'a> {
    pub fn kind_of(self, node: &Value) -> Option<&'a ScriptNode> {
        self.vocabulary.nodes().find(|kind| Some(kind.name()) == node.text_at("node"))
    }

    /// Each wire's start and end.
    pub fn wires(self) -> Vec<[Pin; 2]> {
        let kinds = HashMap::<&str, _>::from_iter(
            self.nodes.pairs().iter().filter_map(|(name, it)| Some((&**name, self.kind_of(it)?))),
        );
        let output = |wire: &str| {
            let (node, pin) = if kinds.contains_key(wire) {
                (wire, None)
            } else {
                wire.rsplit_once('.').map(|it| (it.0, Some(it.1)))?
            };
            let &(name, carried) =
                kinds.get(node)?.outputs().iter().find(|it| pin.is_none_or(|pin| it.0 == pin))?;
            Some((node.to_owned(), Port::Output(name, carried)))
        };
        let mut wires = Vec::new();
        for (name, node) in self.nodes.pairs() {
            for port in kinds.get(&**name).into_iter().flat_map(|kind| ports(kind)) {
                match port {
                    Port::Exit(exit) => {
                        let targets = node
                            .get(exit)
                            .into_iter()
                            .flat_map(Parts::each)
                            .filter_map(Parts::text);
                        wires
                            .extend(targets.map(|target| {
                                [(name.clone(), port), (target.into(), Port::Entry)]
                            }));
                    }
                    Port::Input(input, _) => wires.extend(
                        node.get(input)
                            .and_then(wire_in)
                            .and_then(output)
                            .map(|from| [from, (name.clone(), port)]),
                    ),
                    _ => {}
                }
            }
        }
        wires
    }

    /// For each node, how many wires lead up to it, which is its column if it has no place.
    pub fn columns(self, wires: &[[Pin; 2]]) -> HashMap<&'a str, usize> {
        let mut columns = HashMap::from_iter(self.nodes.pairs().iter().map(|it| (&*it.0, 0)));
        // A loop of exits would never settle.
        for _ in 0..columns.len().min(12) {
            for [from, to] in wires {
                let after = columns.get(&*from.0).map_or(0, |column| column + 1);
                columns
                    .get_mut(&*to.0)
                    .into_iter()
                    .for_each(|column| *column = after.max(*column).min(11));
            }
        }
        columns
    }
}
