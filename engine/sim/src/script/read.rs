//! Reads a script's file, and checks every wire in it.

use std::collections::BTreeMap;
use std::path::Path;

use linefill_ecs::Reflect;
use linefill_ecs::reflect::{ReflectError, StateHasher, Value};

use super::graph::{Graph, Node, Slot, Source};
use super::node::{Fallback, Role};
use super::{PinType, ScriptGraph};
use crate::internal::LevelFiles;
use crate::reading::{
    Beside, Outcome, at_most, check_format, each, only, optional, plain, required, unknown,
};
use crate::shared::Shared;
use crate::{Datum, Operand, SoundFile, Symbol, Vocabulary};

const FORMAT: u32 = 1;
const MOST_NODES: usize = 1024;
const MOST_WIRES_OF_AN_EXIT: usize = 64;
const MOST_NAME_BYTES: usize = 256;

impl ScriptGraph {
    /// Reads a file. An error gives the place in it.
    #[doc(hidden)]
    pub fn read(path: &Path, vocabulary: &Vocabulary, files: &mut dyn LevelFiles) -> Outcome<Self> {
        let file = files.document(path).map_err(ReflectError::new)?;
        check_format(&file, FORMAT)?;
        only(&file, &["format", "nodes"])?;
        let mut graph = Graph::named_for(path);
        let mut beside = Beside { file: path, files };
        required(&file, "nodes", |nodes| graph.fill(nodes, vocabulary, &mut beside))?;
        let contents = graph.hash();
        Ok(Self(Shared::new(graph, contents, &path.to_string_lossy())))
    }

    /// One with no nodes, which stands for a file that is not read.
    #[doc(hidden)]
    pub fn empty(path: &Path) -> Self {
        let graph = Graph::named_for(path);
        Self(Shared::new(graph, 0, &path.to_string_lossy()))
    }
}

impl Graph {
    fn named_for(path: &Path) -> Self {
        let file_name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Self { file_name, nodes: Vec::new(), events: Vec::new(), slots: 0 }
    }

    fn fill(&mut self, all: &Value, vocabulary: &Vocabulary, beside: &mut Beside) -> Outcome<()> {
        at_most(MOST_NODES, all.fields()?.len(), "nodes")?;
        // So the order of keys changes nothing.
        let all: BTreeMap<_, _> = all.fields()?.iter().map(|(name, value)| (name, value)).collect();
        for (name, value) in &all {
            at_most(MOST_NAME_BYTES, name.len(), "bytes of a name")?;
            self.add(name, value, vocabulary).map_err(|error| error.in_field(name))?;
        }
        for (at, (name, value)) in all.iter().enumerate() {
            self.wire(at, value, beside).map_err(|error| error.in_field(name))?;
        }
        for (at, name) in all.keys().enumerate() {
            let (mut marks, mut needs) = (vec![Mark::New; all.len()], Vec::new());
            self.list_needs(at, &mut marks, &mut needs).map_err(|error| error.in_field(name))?;
            needs.pop();
            if self.nodes[at].kind.role != Role::Value {
                self.nodes[at].needs = needs;
            }
        }
        Ok(())
    }

    /// Lists a node with its outputs, but no wires yet.
    fn add(&mut self, name: &str, value: &Value, vocabulary: &Vocabulary) -> Outcome<()> {
        value.fields()?;
        let kind = required(value, "node", |kind| {
            let (kind, all) = (plain::<String>(kind)?, &vocabulary.nodes);
            all.get(&*kind).cloned().ok_or_else(|| unknown("node", &kind, all.keys().copied()))
        })?;
        let outputs = kind.outputs.iter().map(|(pin, _)| match kind.role {
            Role::Value => Slot::Passing((self.slots, self.slots += 1).0),
            _ => Slot::Kept(Symbol::new(&format!("{name}.{pin}"))),
        });
        let (outputs, (inputs, exits, needs)) = (outputs.collect(), Default::default());
        if matches!(kind.role, Role::Event | Role::Listener) {
            self.events.push(self.nodes.len() as u16);
        }
        self.nodes.push(Node { name: name.into(), kind, inputs, outputs, exits, needs });
        Ok(())
    }

    fn wire(&mut self, at: usize, value: &Value, beside: &mut Beside) -> Outcome<()> {
        let kind = self.nodes[at].kind.clone();
        let pins = kind.inputs.iter().map(|pin| pin.0).chain(kind.exits.iter().copied());
        only(value, &Vec::from_iter(pins.chain(["node", "place"])))?;
        optional(value, "place", plain::<[f32; 2]>)?;
        for &(pin, wanted, fallback) in &kind.inputs {
            let read = |given: &Value| self.source(given, wanted, beside);
            let source = match fallback {
                Fallback::None => required(value, pin, read)?,
                Fallback::Value(it) => optional(value, pin, read)?.unwrap_or(Source::Literal(it)),
                Fallback::OwnEntity => optional(value, pin, read)?.unwrap_or(Source::OwnEntity),
            };
            self.nodes[at].inputs.push(source);
        }
        for exit in &kind.exits {
            let targets = optional(value, exit, |given| match given {
                Value::List(_) => each(given, MOST_WIRES_OF_AN_EXIT, |it| self.action(it)),
                _ => self.action(given).map(|target| vec![target]),
            })?;
            self.nodes[at].exits.push(targets.unwrap_or_default());
        }
        Ok(())
    }

    fn find(&self, name: &str) -> Outcome<usize> {
        let found = self.nodes.binary_search_by(|node| node.name.as_str().cmp(name));
        found.map_err(|_| unknown("name of a node", name, self.nodes.iter().map(|it| &*it.name)))
    }

    fn action(&self, name: &Value) -> Outcome<u16> {
        let at = self.find(&plain::<String>(name)?)?;
        match &self.nodes[at].kind {
            kind if kind.role == Role::Action => Ok(at as u16),
            kind => Err(ReflectError::new(format!(
                "an exit leads to an action, and {:?} is a {}, which is not one",
                self.nodes[at].name,
                kind.name()
            ))),
        }
    }

    fn source(&self, given: &Value, wanted: PinType, beside: &mut Beside) -> Outcome<Source> {
        if wanted == PinType::Sound {
            return SoundFile::from_value(given, beside).map(Source::Sound);
        }
        let (source, found) = match Operand::<Datum>::from_value(given, beside)? {
            Operand::Literal(datum) => (Source::Literal(datum), PinType::of(datum)),
            Operand::Key(output) => self.output(&output)?,
        };
        let (wanted_words, found_words) = (wanted.in_words(), found.in_words());
        match (wanted.takes(found), &source, given) {
            (true, ..) => Ok(source),
            (_, Source::Output { .. } | Source::OwnEntity, Value::Text(name)) => {
                Err(ReflectError::new(format!(
                    "expected {wanted_words}, but {name:?} is {found_words}"
                )))
            }
            _ => Err(ReflectError::expected(
                format_args!("{wanted_words}, or a wire such as \"$node.pin\""),
                given,
            )),
        }
    }

    /// `NODE.PIN`, `NODE` for its first output, or else `self`.
    fn output(&self, name: &str) -> Outcome<(Source, PinType)> {
        let (at, pin) = match (self.find(name), name.rsplit_once('.')) {
            (Ok(at), _) => (at, None),
            (_, Some((node, pin))) => (self.find(node)?, Some(pin)),
            _ if name == "self" => return Ok((Source::OwnEntity, PinType::Entity)),
            (Err(error), None) => return Err(error),
        };
        let Node { kind, outputs, .. } = &self.nodes[at];
        let found = kind.outputs.iter().position(|it| pin.is_none_or(|pin| it.0 == pin));
        let pins = kind.outputs.iter().map(|it| it.0);
        let found = found.ok_or_else(|| unknown("output", pin.unwrap_or(name), pins))?;
        Ok((Source::Output { node: at as u16, slot: outputs[found] }, kind.outputs[found].1))
    }

    /// Adds the value nodes that feed a node, and then the node.
    fn list_needs(&self, root: usize, marks: &mut [Mark], needs: &mut Vec<u16>) -> Outcome<()> {
        let mut path = vec![(root, self.nodes[root].inputs.iter())];
        marks[root] = Mark::Open;
        while let Some((at, inputs)) = path.last_mut() {
            match inputs.next() {
                Some(&Source::Output { node, slot: Slot::Passing(_) }) => {
                    let feeder = usize::from(node);
                    match marks[feeder] {
                        Mark::New => path.push((feeder, self.nodes[feeder].inputs.iter())),
                        Mark::Listed => continue,
                        Mark::Open => {
                            let name = self.nodes[feeder].name;
                            return Err(ReflectError::new(format!(
                                "a cycle of values: {name:?} feeds itself"
                            )));
                        }
                    }
                    marks[feeder] = Mark::Open;
                }
                Some(_) => {}
                None => {
                    marks[*at] = Mark::Listed;
                    needs.push(*at as u16);
                    path.pop();
                }
            }
        }
        Ok(())
    }

    fn hash(&self) -> u64 {
        let mut hasher = StateHasher::new();
        for Node { name, kind, inputs, exits, .. } in &self.nodes {
            hasher.text(name);
            hasher.text(kind.name());
            exits.hash_state(&mut hasher);
            for source in inputs {
                match source {
                    Source::Literal(datum) => (0u8, *datum).hash_state(&mut hasher),
                    Source::Sound(sound) => (1u8, sound.clone()).hash_state(&mut hasher),
                    Source::OwnEntity => 2u8.hash_state(&mut hasher),
                    Source::Output { slot: Slot::Kept(key), .. } => {
                        (3u8, *key).hash_state(&mut hasher)
                    }
                    Source::Output { slot: Slot::Passing(at), .. } => {
                        (4u8, *at).hash_state(&mut hasher)
                    }
                }
            }
        }
        hasher.finish()
    }
}

#[derive(Clone, Copy)]
enum Mark {
    New,
    Open,
    Listed,
}
