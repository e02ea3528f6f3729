//! One entity of the level that a map becomes, and how custom properties fill it in.

use std::collections::HashMap;
use std::path::Path;

use linefill_ecs::Reflect;
use linefill_ecs::reflect::Value;
use linefill_import::{MapProperties, MapProperty};

use super::{Properties, Property};
use crate::files::paths;

/// More than any type has, and few enough to search one by one.
const MOST_FIELDS: usize = 256;
const MOST_DEPTH: usize = 16;

#[derive(Default)]
pub(super) struct Entry(pub Vec<(String, Value)>);

impl Entry {
    pub fn set(&mut self, key: &str, value: Value) -> &mut Self {
        self.0.push((key.into(), value));
        self
    }

    pub fn add<T: Reflect>(&mut self, component: T) -> &mut Self {
        self.set(T::NAME, component.to_value())
    }
}

/// What the names in a map's properties mean.
pub(super) struct Meanings<'a> {
    pub map: &'a Path,
    /// The name of each object's entity, by the object's id.
    pub objects: HashMap<u32, String>,
}

impl Meanings<'_> {
    /// Those that name neither an entity nor a type.
    pub fn plain<'p>(
        &self,
        all: impl IntoIterator<Item = (&'p String, &'p MapProperty)>,
    ) -> Properties {
        let plain = |(name, value): (&String, &MapProperty)| {
            let value = match value {
                MapProperty::Bool(flag) => Property::Bool(*flag),
                MapProperty::Number(number) => Property::Number(*number),
                MapProperty::Text(text) => Property::Text(text.clone()),
                MapProperty::Color(color) => Property::Color(*color),
                MapProperty::File(file) => Property::Text(paths::spell(self.map, file)),
                _ => return None,
            };
            Some((name.clone(), value))
        };
        Properties(all.into_iter().filter_map(plain).collect())
    }

    /// Merges into an entry each property that starts with one of these types' names.
    pub fn fill_types(
        &self,
        entry: &mut Entry,
        all: &MapProperties,
        types: &[&str],
    ) -> Result<(), String> {
        for (name, value) in all.iter().filter(|(name, _)| is_among(name, types)) {
            let in_property = |cause| format!("property {name:?}: {cause}");
            let Some(value) = self.typed(value, !name.contains('.')).map_err(in_property)? else {
                continue;
            };
            let steps: Vec<_> = name.splitn(MOST_DEPTH, '.').collect();
            let nested =
                steps[1..].iter().rfold(value, |inner, &key| Value::Map(vec![(key.into(), inner)]));
            merge(&mut entry.0, steps[0].into(), nested).map_err(in_property)?;
        }
        Ok(())
    }

    /// Gives an entry its [`Properties`]: all but those that start with one of these names.
    pub fn fill_rest(&self, entry: &mut Entry, all: &MapProperties, types: &[&str]) {
        let rest = all.iter().filter(|(name, _)| !is_among(name, types));
        let mut listed: Vec<_> = self.plain(rest.clone()).0.iter().map(Reflect::to_value).collect();
        for (name, value) in rest {
            if let MapProperty::Object(id) = value {
                let target = self.objects.get(id).map_or(Value::Null, Reflect::to_value);
                listed.push(Value::List(vec![
                    name.to_value(),
                    Value::Map(vec![("Object".into(), target)]),
                ]));
            }
        }
        if !listed.is_empty() {
            entry.set(Properties::NAME, Value::List(listed));
        }
    }

    /// The value as a level would give it, unless it gives none.
    fn typed(&self, value: &MapProperty, is_whole: bool) -> Result<Option<Value>, String> {
        let defaults = is_whole.then(|| Value::Map(Vec::new()));
        Ok(match value {
            MapProperty::Bool(flag) if is_whole => defaults.filter(|_| *flag),
            MapProperty::Text(text) if is_whole && text.trim().is_empty() => defaults,
            MapProperty::Text(text) if text.trim_start().starts_with(['{', '[']) => {
                Some(serde_json::from_str(text).map_err(|error| error.to_string())?)
            }
            MapProperty::Bool(flag) => Some(Value::Bool(*flag)),
            MapProperty::Number(number) => Some(Value::Double(*number)),
            MapProperty::Text(text) => Some(text.to_value()),
            MapProperty::Color(color) => Some(color.to_value()),
            MapProperty::File(file) => Some(Value::Text(paths::spell(self.map, file))),
            MapProperty::Object(id) => Some(
                self.objects.get(id).ok_or_else(|| format!("there is no object {id}"))?.to_value(),
            ),
            _ => defaults,
        })
    }
}

fn is_among(name: &str, types: &[&str]) -> bool {
    types.contains(&name.split('.').next().unwrap_or_default())
}

fn merge(fields: &mut Vec<(String, Value)>, key: String, value: Value) -> Result<(), String> {
    let count = fields.len();
    match (fields.iter_mut().find(|field| field.0 == key), value) {
        (Some((_, Value::Map(old))), Value::Map(new)) => {
            return new.into_iter().try_for_each(|(key, value)| merge(old, key, value));
        }
        (Some((_, old)), new) => *old = new,
        (None, _) if count >= MOST_FIELDS => {
            return Err(format!("expected at most {MOST_FIELDS} fields"));
        }
        (None, new) => fields.push((key, new)),
    }
    Ok(())
}
