//! Takes apart the JSON of animations, trees and scripts, so that each error has its place.

use std::path::Path;

use linefill_ecs::Reflect;
use linefill_ecs::reflect::{References, ReflectError, Value};

use crate::internal::LevelFiles;
use crate::{BehaviourTree, ScriptGraph};

pub(crate) type Outcome<T> = Result<T, ReflectError>;

/// What names mean in a file that many levels may use: other files, but no entities.
pub(crate) struct Beside<'a> {
    pub file: &'a Path,
    pub files: &'a mut dyn LevelFiles,
}

impl References for Beside<'_> {
    fn resolve(&mut self, kind: &'static str, name: &str) -> Result<u64, String> {
        if kind == "entity" {
            return Err(format!(
                "only a level can name the entity {name:?}; put it on a blackboard"
            ));
        }
        // One that named itself would be read for ever.
        if [BehaviourTree::KIND, ScriptGraph::KIND].contains(&kind) {
            return Err(format!("only a level can name the {kind} {name:?}"));
        }
        let path = self.files.locate(self.file, name);
        self.files.asset(kind, &path).map_err(|cause| format!("{path:?}: {cause}"))
    }
}

pub(crate) fn check_format(file: &Value, known: u32) -> Outcome<()> {
    required(file, "format", |format| {
        linefill_base::check_format(plain::<u32>(format)?, known).map_err(ReflectError::new)
    })
}

pub(crate) fn plain<T: Reflect>(value: &Value) -> Outcome<T> {
    T::from_value(value, &mut ())
}

pub(crate) fn only(map: &Value, known: &[&str]) -> Outcome<()> {
    let stranger = map.fields()?.iter().find(|(name, _)| !known.contains(&name.as_str()));
    stranger.map_or(Ok(()), |(name, _)| Err(unknown("field", name, known.iter().copied())))
}

pub(crate) fn optional<T>(
    map: &Value,
    name: &str,
    read: impl FnOnce(&Value) -> Outcome<T>,
) -> Outcome<Option<T>> {
    let value = map.get(name).filter(|&value| *value != Value::Null);
    value.map(read).transpose().map_err(|error| error.in_field(name))
}

pub(crate) fn required<T>(
    map: &Value,
    name: &str,
    read: impl FnOnce(&Value) -> Outcome<T>,
) -> Outcome<T> {
    optional(map, name, read)?
        .ok_or_else(|| ReflectError::new(format!("the field {name:?} is missing")))
}

pub(crate) fn each<T>(
    list: &Value,
    most: usize,
    mut read: impl FnMut(&Value) -> Outcome<T>,
) -> Outcome<Vec<T>> {
    at_most(most, list.items()?.len(), "items")?;
    let items = list.items()?.iter().enumerate();
    items.map(|(at, item)| read(item).map_err(|error| error.in_element(at))).collect()
}

pub(crate) fn at_most(most: usize, count: usize, what: &str) -> Outcome<()> {
    match count > most {
        true => Err(ReflectError::new(format!("{count} {what} are over the limit of {most}"))),
        false => Ok(()),
    }
}

/// There is no `what` called `name`. It gives the nearest name, and lists the others.
pub(crate) fn unknown<'a>(
    what: &str,
    name: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> ReflectError {
    const MOST_LISTED: usize = 100;
    let nearest = ReflectError::unknown(what, name, known.clone());
    let listed: Vec<_> = known.clone().take(MOST_LISTED).map(|name| format!("{name:?}")).collect();
    match (listed.join(", "), known.count()) {
        (_, 0 | 1) => nearest,
        (listed, ..=MOST_LISTED) => ReflectError::new(format!("{nearest}, of {listed}")),
        (listed, count) => ReflectError::new(format!("{nearest}, of {count}: {listed}, …")),
    }
}
