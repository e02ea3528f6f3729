//! Puts into words where two states differ: the lowest entity, or else a resource, and the field.

use std::collections::{BTreeMap, BTreeSet};

use linefill_ecs::reflect::Value;
use linefill_ecs::{Entity, Reflect, World};

use super::trace::{Part, State};
use crate::files::json;

/// Values that are shown are cut to this many characters.
const LONGEST: usize = 80;

struct Row<'a> {
    enabled: bool,
    /// The table's components, each with its column.
    columns: &'a [(&'a str, &'a [Value])],
    at: usize,
}

type Table<'a> = (&'a [Value], Vec<(&'a str, &'a [Value])>);

fn tables(state: &State) -> Vec<Table<'_>> {
    let list =
        |part: Part| state.get(&part).and_then(|(_, list)| list.items().ok()).unwrap_or_default();
    let all = state
        .keys()
        .filter_map(|part| if let Part::Rows(names) = part { Some(names) } else { None });
    all.map(|names| {
        let columns = names
            .iter()
            .map(|name| (name.as_str(), list(Part::Column(names.clone(), name.clone()))));
        (list(Part::Rows(names.clone())), columns.collect())
    })
    .collect()
}

fn rows<'a>(tables: &'a [Table]) -> BTreeMap<Entity, Row<'a>> {
    let each = tables.iter().flat_map(|(rows, columns)| {
        rows.iter().enumerate().filter_map(move |(at, row)| {
            let (bits, enabled) = <(u64, bool)>::from_value(row, &mut ()).ok()?;
            Some((Entity::from_bits(bits)?, Row { enabled, columns, at }))
        })
    });
    each.collect()
}

/// The states are known to differ, and `ours` is that of `world`.
pub(super) fn first(world: &World, ours: &State, theirs: &State) -> String {
    let tables = [ours, theirs].map(tables);
    let [our_rows, their_rows] = [&tables[0], &tables[1]].map(|tables| rows(tables));
    let entities: BTreeSet<_> = our_rows.keys().chain(their_rows.keys()).collect();
    let mut differing = entities.into_iter().filter_map(|&entity| {
        let found = in_entity(our_rows.get(&entity), their_rows.get(&entity))?;
        let name = world.names().name(entity).map_or(String::new(), |name| format!(" {name:?}"));
        Some(format!("entity {entity}{name}: {found}"))
    });
    let parts: BTreeSet<_> = ours.keys().chain(theirs.keys()).collect();
    let resource = parts.into_iter().find_map(|part| {
        let Part::Resource(name) = part else { return None };
        let [ours, theirs] = [ours, theirs].map(|state| state.get(part));
        // Some of a value is not hashed, because it may differ between runs that agree.
        (ours.map(|part| part.0) != theirs.map(|part| part.0)).then_some(())?;
        in_value(ours.map(|part| &part.1), theirs.map(|part| &part.1))
            .map(|found| format!("resource {}{found}", name.escape_debug()))
    });
    let entity = differing.next().map(|first| match differing.count() {
        0 => first,
        1 => format!("{first}; 1 more entity differs"),
        more => format!("{first}; {more} more entities differ"),
    });
    let found: Vec<_> = entity.into_iter().chain(resource).collect();
    if found.is_empty() {
        "the same entities lie in another order".into()
    } else {
        found.join("; ")
    }
}

fn in_entity(ours: Option<&Row>, theirs: Option<&Row>) -> Option<String> {
    let (ours, theirs) = match (ours, theirs) {
        (Some(ours), Some(theirs)) => (ours, theirs),
        (Some(_), None) => return Some("it is alive here, and not in the trace".into()),
        (None, _) => return Some("it is alive in the trace, and not here".into()),
    };
    if ours.enabled != theirs.enabled {
        return Some(format!(
            "enabled is {} here, and {} in the trace",
            ours.enabled, theirs.enabled
        ));
    }
    ours.columns.iter().chain(theirs.columns).find_map(|(name, _)| {
        let [ours, theirs] = [ours, theirs]
            .map(|row| row.columns.iter().find(|column| column.0 == *name)?.1.get(row.at));
        Some(format!("{}{}", name.escape_debug(), in_value(ours, theirs)?))
    })
}

/// The path to the first field that differs, and its two values.
fn in_value(ours: Option<&Value>, theirs: Option<&Value>) -> Option<String> {
    let is_same = match (ours, theirs) {
        (Some(Value::List(ours)), Some(Value::List(theirs))) => {
            let at = |at| Some(format!("[{at}]{}", in_value(ours.get(at), theirs.get(at))?));
            return (0..ours.len().max(theirs.len())).find_map(at);
        }
        (Some(ours @ Value::Map(our_fields)), Some(theirs @ Value::Map(their_fields))) => {
            return our_fields.iter().chain(their_fields).find_map(|(name, _)| {
                let found = in_value(ours.get(name), theirs.get(name))?;
                Some(format!(".{}{found}", name.escape_debug()))
            });
        }
        (Some(Value::Float(ours)), Some(Value::Float(theirs))) => {
            ours.to_bits() == theirs.to_bits()
        }
        (Some(Value::Double(ours)), Some(Value::Double(theirs))) => {
            ours.to_bits() == theirs.to_bits()
        }
        _ => ours == theirs,
    };
    (!is_same).then(|| format!(" is {} here, and {} in the trace", shown(ours), shown(theirs)))
}

fn shown(value: Option<&Value>) -> String {
    let text = value.map_or("missing".into(), json::one_line);
    text.char_indices()
        .nth(LONGEST)
        .map_or_else(|| text.clone(), |(cut, _)| format!("{}…", &text[..cut]))
}
