//! Applies what a file says about one entity: components by name, and a few lower-case keys.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};

use linefill_ecs::reflect::{References, ReflectError, Value};
use linefill_ecs::{Reflect, Registry};

use super::LevelFiles;
use super::plan::{ENTITY, Thing, id_of_place, is_derived};
use super::sketch::Lenience;

pub(super) type Outcome<T> = Result<T, ReflectError>;

const KEYS: [&str; 5] = ["parent", "enabled", "tags", "without", "relations"];
/// The keys that an entity has and an override has not. The reader deals with them.
pub(super) const ENTITY_KEYS: [&str; 3] = ["name", "prefab", "overrides"];

/// Whether a key of an entry is the format's own, and so names no component.
pub fn is_entry_key(key: &str) -> bool {
    KEYS.contains(&key) || ENTITY_KEYS.contains(&key)
}

/// Reads the value of a key, if it is there and not null.
pub(super) fn optional<'a, T>(
    map: &'a Value,
    key: &str,
    read: impl FnOnce(&'a Value) -> Outcome<T>,
) -> Outcome<Option<T>> {
    let value = map.get(key).filter(|value| **value != Value::Null);
    value.map(read).transpose().map_err(|error| error.in_field(key))
}

/// A map's fields in order of name, so that the order in which they were typed decides nothing.
pub(super) fn sorted(map: &Value) -> Outcome<Vec<(&str, &Value)>> {
    let mut fields: Vec<_> =
        map.fields()?.iter().map(|(key, value)| (key.as_str(), value)).collect();
    fields.sort_unstable_by_key(|(key, _)| *key);
    Ok(fields)
}

/// Reads each item of a list. A lone item needs no brackets.
pub(super) fn each<T>(list: &Value, mut read: impl FnMut(&Value) -> Outcome<T>) -> Outcome<Vec<T>> {
    let Value::List(items) = list else { return Ok(vec![read(list)?]) };
    items
        .iter()
        .enumerate()
        .map(|(at, item)| read(item).map_err(|error| error.in_element(at)))
        .collect()
}

pub(super) fn text(value: &Value) -> Outcome<String> {
    String::from_value(value, &mut ())
}

pub(super) fn place_named(
    names: &HashMap<String, usize>,
    kind: &str,
    name: &str,
) -> Outcome<usize> {
    names.get(name).copied().ok_or_else(|| {
        let mut known: Vec<_> = names.keys().map(String::as_str).collect();
        known.sort_unstable();
        ReflectError::unknown(kind, name, known)
    })
}

/// The id of each kind and name that a file has given.
pub(super) type Assets = HashMap<(PathBuf, &'static str, String), u64>;

/// What names mean in one list of entities.
pub(super) struct Scope<'a> {
    pub registry: &'a Registry,
    pub files: &'a mut dyn LevelFiles,
    pub file: &'a Path,
    pub names: &'a HashMap<String, usize>,
    /// Finding a file takes system calls, and a level may name one many thousands of times.
    pub assets: &'a mut Assets,
    /// With one, what is wrong or unknown is left out, and other names are taken on trust.
    pub lenience: Option<&'a mut Lenience>,
}

impl References for Scope<'_> {
    fn resolve(&mut self, kind: &'static str, name: &str) -> Result<u64, String> {
        if kind == ENTITY {
            if let Some(lenience) =
                self.lenience.as_mut().filter(|_| !self.names.contains_key(name))
            {
                return Ok(lenience.id_of(name));
            }
            return place_named(self.names, kind, name)
                .map(id_of_place)
                .map_err(|error| error.to_string());
        }
        Ok(*match self.assets.entry((self.file.into(), kind, name.into())) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let path = self.files.locate(self.file, name);
                new.insert(
                    self.files.asset(kind, &path).map_err(|cause| format!("{path:?}: {cause}"))?,
                )
            }
        })
    }
}

impl Scope<'_> {
    /// Changes a thing as an entry says, passing over the `other_keys`.
    pub fn apply(&mut self, entry: &Value, other_keys: &[&str], thing: &mut Thing) -> Outcome<()> {
        let registry = self.registry;
        let without = optional(entry, "without", |names| {
            each(names, |name| {
                let name = text(name)?;
                let missing = |left: &Thing| {
                    ReflectError::unknown(
                        "component of the prefab",
                        &name,
                        left.components.keys().copied(),
                    )
                };
                thing.components.remove(name.as_str()).ok_or_else(|| missing(thing))
            })
        });
        self.tolerate(without)?;
        for (key, value) in sorted(entry)? {
            if KEYS.contains(&key) || other_keys.contains(&key) {
                continue;
            }
            let components = registry.components().iter().map(|info| info.name());
            if components.clone().all(|name| name != key) {
                if self.lenience.is_some() {
                    continue;
                }
                let known = components.chain(KEYS).chain(other_keys.iter().copied());
                return Err(ReflectError::unknown("component", key, known));
            }
            let info = registry.component(key)?;
            let whole = info.complete(thing.components.get(key), value, self);
            let whole = self.tolerate(whole.map_err(|error| error.in_field(key)))?;
            thing.components.extend(whole.map(|whole| (info.name(), whole)));
        }
        if entry.get("parent").is_some() {
            thing.parent = optional(entry, "parent", |name| match self.lenience {
                Some(_) => Ok(self.names.get(&text(name)?).copied()),
                None => self.place(name).map(Some),
            })?
            .flatten();
        }
        if let Some((key, _)) = sorted(entry)?.into_iter().find(|(key, _)| is_derived(thing, key)) {
            let message = "it would be overwritten: a child's offset decides its place, and a position its previous one";
            self.tolerate::<()>(Err(ReflectError::new(message).in_field(key)))?;
        }
        if let Some(enabled) = optional(entry, "enabled", |flag| bool::from_value(flag, &mut ()))? {
            thing.disabled = !enabled;
        }
        if let Some(tags) = optional(entry, "tags", |tags| each(tags, text))? {
            thing.tags = tags.into_iter().collect();
        }
        match self.lenience {
            // Their targets may be in other entries.
            Some(_) => Ok(()),
            None => optional(entry, "relations", |all| self.relate(all, thing)).map(drop),
        }
    }

    fn tolerate<T>(&mut self, outcome: Outcome<T>) -> Outcome<Option<T>> {
        match (outcome, &mut self.lenience) {
            (Err(error), Some(lenience)) => {
                lenience.faults.push(error);
                Ok(None)
            }
            (outcome, _) => outcome.map(Some),
        }
    }

    fn place(&self, name: &Value) -> Outcome<usize> {
        place_named(self.names, ENTITY, &text(name)?)
    }

    /// A link is its target's name, or a map from that name to the link's value.
    fn relate(&mut self, relations: &Value, thing: &mut Thing) -> Outcome<()> {
        let (registry, no_fields) = (self.registry, Value::Map(Vec::new()));
        for (key, links) in sorted(relations)? {
            let info = registry.relation(key)?;
            let links = each(links, |link| {
                let (name, value) = match link {
                    Value::Text(name) => (name, &no_fields),
                    Value::Map(fields) if fields.len() == 1 => (&fields[0].0, &fields[0].1),
                    _ => return Err(ReflectError::expected(r#""name" or {"name": value}"#, link)),
                };
                let value = info.complete(None, value, self).map_err(|error| error.in_field(name));
                Ok((place_named(self.names, ENTITY, name)?, value?))
            });
            match links.map_err(|error| error.in_field(key))? {
                links if links.is_empty() => thing.relations.remove(key),
                links => thing.relations.insert(info.name(), links),
            };
        }
        Ok(())
    }
}
