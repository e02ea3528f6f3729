//! Walks the table that a script returned, and lists its nodes.

use mlua::{Table, Value};

use super::properties::{self, describe};
use crate::node::{Align, KINDS, Kind, Node};
use crate::ui::Screen;
use crate::{Ui, UiError};

const MOST_NODES: usize = 5_000;
const MOST_DEPTH: usize = 32;
/// One table may be used in many places, so this counts each visit.
const MOST_ENTRIES: usize = 100_000;

/// A table's entries, in an order that does not depend on hashing.
#[derive(Default)]
struct Entries {
    named: Vec<(String, Value)>,
    listed: Vec<(i64, Value)>,
}

struct Reader {
    ui: Ui,
    /// The file and line of each node.
    places: Vec<String>,
    /// The screen's name, and each node from its root to the one being read.
    path: Vec<String>,
    entries: usize,
}

pub(super) fn read(name: &str, returned: &Value) -> Result<Ui, UiError> {
    let expected = |found: &str| {
        let example = "`return { main = column { ... } }`";
        let problem =
            format!("expected it to return named screens, as in {example}; found {found}");
        UiError::new(name, problem)
    };
    let table = returned.as_table().ok_or_else(|| expected(&describe(returned)))?;
    let mut reader = Reader { ui: Ui::default(), places: vec![], path: vec![], entries: 0 };
    let Entries { named, listed } = reader.entries(table, name)?;
    if table.has_metatable() || !listed.is_empty() {
        return Err(expected("a screen with no name"));
    }
    if named.is_empty() {
        return Err(expected("an empty table"));
    }
    for (screen, root) in named {
        let start = reader.ui.nodes.len();
        reader.path = vec![screen.clone()];
        match root.as_table().filter(|table| table.has_metatable()) {
            Some(table) => reader.node(table, None, 0, name)?,
            None => return Err(reader.not_a_node(name, &root)),
        }
        let nodes = start..reader.ui.nodes.len();
        reader.ui.screens.push(Screen { name: screen, nodes, focus: None });
    }
    Ok(reader.ui)
}

impl Reader {
    fn error(&self, place: &str, problem: impl std::fmt::Display) -> UiError {
        match self.path.as_slice() {
            [] => UiError::new(place, problem),
            path => UiError::new(place, format!("{}: {problem}", path.join(" > "))),
        }
    }

    fn not_a_node(&self, place: &str, found: &Value) -> UiError {
        let (kinds, found) = (KINDS.map(|(name, _)| name).join(", "), describe(found));
        self.error(place, format!("expected a node made by one of {kinds}; found {found}"))
    }

    fn entries(&mut self, table: &Table, place: &str) -> Result<Entries, UiError> {
        let mut entries = Entries::default();
        for pair in table.pairs::<Value, Value>() {
            let (key, value) = pair.map_err(|error| self.error(place, error))?;
            self.entries += 1;
            match key {
                _ if self.entries > MOST_ENTRIES => {
                    return Err(self.error(place, format!("over {MOST_ENTRIES} entries in all")));
                }
                Value::Integer(position) => entries.listed.push((position, value)),
                Value::String(name) if name.as_bytes().len() <= 256 => {
                    entries.named.push((name.to_string_lossy(), value));
                }
                _ => return Err(self.error(place, format!("{} is no key", describe(&key)))),
            }
        }
        entries.named.sort_by(|one, other| one.0.cmp(&other.0));
        entries.listed.sort_by_key(|entry| entry.0);
        Ok(entries)
    }

    fn node(
        &mut self,
        table: &Table,
        parent: Option<usize>,
        depth: usize,
        outer_place: &str,
    ) -> Result<(), UiError> {
        let noted = |key: &str| table.metatable()?.raw_get::<String>(key).ok();
        let kind = noted("kind").and_then(|kind| KINDS.into_iter().find(|known| known.0 == kind));
        let (Some((kind_name, kind)), Some(place)) = (kind, noted("place")) else {
            return Err(self.not_a_node(outer_place, &Value::Table(table.clone())));
        };
        let index = self.ui.nodes.len();
        if index == MOST_NODES {
            return Err(self.error(&place, format!("over {MOST_NODES} nodes in all")));
        }
        self.path.push(match table.raw_get("id") {
            Ok(id @ Value::String(_)) => format!("{kind_name} {}", describe(&id)),
            _ => kind_name.to_owned(),
        });

        let Entries { named, mut listed } = self.entries(table, &place)?;
        let takes_words = matches!(kind, Kind::Text | Kind::Button | Kind::Image);
        let words = listed.first().is_some_and(|(_, first)| takes_words && !first.is_table());
        let words = words.then(|| listed.remove(0).1);
        let mut node = Node::new(kind, parent);
        properties::apply(&mut node, words.as_ref(), &named, &mut self.ui.images)
            .map_err(|problem| self.error(&place, problem))?;
        if node.anchor.is_none() && !parent.is_some_and(|at| self.ui.nodes[at].kind.flows()) {
            let fills = kind == Kind::Panel && node.size == [None; 2];
            node.anchor = Some([if fills { Align::Stretch } else { Align::Center }; 2]);
        }
        if let Some(id) = &node.id
            && let Some(first) = self.ui.ids.insert(id.clone(), index)
        {
            let first = &self.places[first];
            return Err(self.error(&place, format!("this id is taken at {first}; use another")));
        }
        if let Some(parent) = parent {
            self.ui.nodes[parent].children.push(index);
        }
        self.ui.nodes.push(node);
        self.places.push(place.clone());

        self.children(listed, index, depth + 1, &place)?;
        let nodes = &self.ui.nodes;
        let flowing = nodes[index].children.iter().any(|&child| nodes[child].anchor.is_none());
        if flowing && !nodes[index].text.is_empty() {
            return Err(self.error(&place, "has both a label and children; put it in a `text`"));
        }
        self.path.pop();
        Ok(())
    }

    fn children(
        &mut self,
        listed: Vec<(i64, Value)>,
        parent: usize,
        depth: usize,
        place: &str,
    ) -> Result<(), UiError> {
        for (_, child) in listed {
            match &child {
                // What `wanted and text { ... }` leaves.
                Value::Boolean(false) => {}
                _ if depth >= MOST_DEPTH => {
                    return Err(self.error(place, format!("nested over {MOST_DEPTH} deep")));
                }
                Value::Table(table) if table.has_metatable() => {
                    self.node(table, Some(parent), depth, place)?;
                }
                Value::Table(list) => {
                    let Entries { named, listed } = self.entries(list, place)?;
                    if let Some((key, _)) = named.first() {
                        let hint = "is `column`, `button` or the like missing before its `{`?";
                        return Err(self.error(place, format!("a plain list has `{key}`; {hint}")));
                    }
                    self.children(listed, parent, depth + 1, place)?;
                }
                _ => return Err(self.not_a_node(place, &child)),
            }
        }
        Ok(())
    }
}
