//! Small operations on JSON values.

use linefill::client::workbench::files;
use linefill::ecs::reflect::{Shape, Value};

pub fn parse(bytes: &[u8]) -> Result<Value, String> {
    serde_json::from_str(&files::checked_text(bytes)?).map_err(|error| error.to_string())
}

/// JSON that is part of the editor.
pub fn literal(json: &str) -> Value {
    serde_json::from_str(json).expect("it is JSON")
}

/// What a person has typed in a field: JSON if it is that, and else a text.
pub fn typed(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_else(|_| Value::Text(text.into()))
}

/// What such a field shows.
pub fn untyped(value: &Value) -> String {
    match value {
        Value::Text(text) if !text.is_empty() && typed(text) == *value => text.clone(),
        _ => files::one_line(value),
    }
}

pub fn empty() -> Value {
    Value::Map(Vec::new())
}

pub fn map<const N: usize>(fields: [(&str, Value); N]) -> Value {
    Value::Map(fields.map(|(key, value)| (key.into(), value)).into())
}

/// A number as a file would give it back, without the noise of its last digits or the sign of a zero.
pub fn rounded(number: f32) -> Value {
    plain(Value::Float(((f64::from(number) * 1e4).round() / 1e4) as f32 + 0.0))
}

pub fn numbers(all: &[f32]) -> Value {
    Value::List(all.iter().copied().map(rounded).collect())
}

/// A value as it would be after it had been written and read.
pub fn plain(value: Value) -> Value {
    typed(&files::one_line(&value))
}

/// The parts of a value, where a value of another kind has none.
pub trait Parts {
    fn text(&self) -> Option<&str>;
    fn number(&self) -> Option<f32>;
    fn text_at(&self, key: &str) -> Option<&str>;
    fn pairs(&self) -> &[(String, Value)];
    fn pairs_mut(&mut self) -> &mut [(String, Value)];
    /// A list's items, or else the value alone, as the engine's files allow.
    fn each(&self) -> &[Value];
    fn each_mut(&mut self) -> &mut [Value];
    fn get_mut(&mut self, key: &str) -> Option<&mut Value>;
    /// A key's value, which is added as an empty object if need be. What is no object becomes one.
    fn slot(&mut self, key: &str) -> &mut Value;
    fn remove(&mut self, key: &str) -> Option<Value>;

    fn set(&mut self, key: &str, value: Value) {
        *self.slot(key) = value;
    }

    fn set_or_remove(&mut self, key: &str, value: Option<Value>) {
        match value {
            Some(value) => self.set(key, value),
            None => _ = self.remove(key),
        }
    }
}

/// Where a new key goes among those of a level or an entity, as the engine writes them. Others go last.
fn rank(key: &str) -> (usize, &str) {
    const FIRST: [&str; 10] = [
        "format",
        "resources",
        "prefabs",
        "entities",
        "name",
        "node",
        "prefab",
        "parent",
        "enabled",
        "tags",
    ];
    match FIRST.iter().position(|&first| first == key) {
        Some(at) => (at, ""),
        None if key.starts_with(char::is_uppercase) => (FIRST.len(), key),
        None => (FIRST.len() + 1, ""),
    }
}

impl Parts for Value {
    fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    fn number(&self) -> Option<f32> {
        linefill::ecs::Reflect::from_value(self, &mut ()).ok()
    }

    fn text_at(&self, key: &str) -> Option<&str> {
        self.get(key)?.text().filter(|text| !text.is_empty())
    }

    fn pairs(&self) -> &[(String, Value)] {
        if let Self::Map(fields) = self { fields } else { &[] }
    }

    fn pairs_mut(&mut self) -> &mut [(String, Value)] {
        if let Self::Map(fields) = self { fields } else { &mut [] }
    }

    fn each(&self) -> &[Value] {
        if let Self::List(items) = self { items } else { std::slice::from_ref(self) }
    }

    fn each_mut(&mut self) -> &mut [Value] {
        if let Self::List(items) = self { items } else { std::slice::from_mut(self) }
    }

    fn get_mut(&mut self, key: &str) -> Option<&mut Value> {
        self.pairs_mut().iter_mut().find(|it| it.0 == key).map(|it| &mut it.1)
    }

    fn slot(&mut self, key: &str) -> &mut Value {
        if !matches!(self, Self::Map(_)) {
            *self = empty();
        }
        let Self::Map(fields) = self else { unreachable!("it has just become one") };
        let at = fields.iter().position(|it| it.0 == key).unwrap_or_else(|| {
            let at = fields.iter().position(|it| rank(&it.0) > rank(key)).unwrap_or(fields.len());
            fields.insert(at, (key.into(), empty()));
            at
        });
        &mut fields[at].1
    }

    fn remove(&mut self, key: &str) -> Option<Value> {
        let Self::Map(fields) = self else { return None };
        Some(fields.remove(fields.iter().position(|it| it.0 == key)?).1)
    }
}

/// Adds what `more` says to what a file says, as the level's reader does: a struct field by field.
pub fn merge(typed: &mut Value, more: Value, shape: &Shape) {
    match (more, shape) {
        (Value::Map(more), Shape::Struct(members)) => {
            if !matches!(typed, Value::Map(_)) {
                *typed = empty();
            }
            for (key, value) in more {
                let shape =
                    members.iter().find(|it| it.0 == key).map_or(Shape::Opaque, |it| it.1());
                merge(typed.slot(&key), value, &shape);
            }
        }
        (more, _) => *typed = more,
    }
}

/// Does to `other` what turned `before` into `after`, and leaves the rest of it alone.
pub fn transplant([before, after]: [&Value; 2], other: &mut Value) {
    let has_keys_of =
        |one: &Value, all: &Value| one.pairs().iter().all(|it| all.get(&it.0).is_some());
    match (before, after, other) {
        _ if before == after => {}
        // The four numbers of a turn mean nothing apart.
        (Value::List(old), _, other) if matches!(old[..], [Value::Float(_), _, _, _]) => {
            *other = after.clone()
        }
        (Value::List(old), Value::List(new), Value::List(other)) if old.len() < new.len() => {
            other.extend_from_slice(&new[old.len()..])
        }
        (Value::List(old), Value::List(new), Value::List(other)) if old.len() > new.len() => {
            let removed = old.iter().zip(new).take_while(|(old, new)| old == new).count();
            (removed < other.len()).then(|| other.remove(removed));
        }
        (Value::List(old), Value::List(new), Value::List(other)) => {
            old.iter().zip(new).zip(other).for_each(|(pair, other)| transplant(pair.into(), other));
        }
        (Value::Map(_), Value::Map(new), other @ Value::Map(_)) if has_keys_of(before, after) => {
            for (key, new) in new {
                match (before.get(key), other.get_mut(key)) {
                    (Some(old), Some(other)) => transplant([old, new], other),
                    (None, _) => other.set(key, new.clone()),
                    (Some(_), None) => {}
                }
            }
        }
        (.., other) => *other = after.clone(),
    }
}

/// The item or field at each place in turn.
fn follow<'a>(value: &'a mut Value, path: &[usize]) -> Option<&'a mut Value> {
    path.iter().try_fold(value, |value, &at| match value {
        Value::List(items) => items.get_mut(at),
        other => other.pairs_mut().get_mut(at).map(|it| &mut it.1),
    })
}

/// Takes from the part at a path each field that the whole can do without, so that it has its default.
pub fn drop_fields(whole: &mut Value, path: &[usize], is_valid: &mut dyn FnMut(&Value) -> bool) {
    let mut at = 0;
    while follow(whole, &[path, &[at]].concat()).is_some() {
        let mut trial = whole.clone();
        if let Some(Value::Map(fields)) = follow(&mut trial, path) {
            fields.remove(at);
            if is_valid(&trial) {
                *whole = trial;
                continue;
            }
        }
        drop_fields(whole, &[path, &[at]].concat(), is_valid);
        at += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_to_one_entity_moves_only_the_same_number_of_another() {
        let [before, after] =
            [r#"{"at": [1, 2, 3], "on": true}"#, r#"{"at": [1, 9, 3], "on": true}"#].map(literal);
        let mut other = literal(r#"{"at": [5, 6, 7], "on": false}"#);
        transplant([&before, &after], &mut other);
        assert_eq!(other, literal(r#"{"at": [5, 9, 7], "on": false}"#));
    }

    #[test]
    fn a_list_gains_or_loses_one_item_and_a_turn_goes_whole() {
        let done = |before: Value, after, other| {
            let mut other = literal(other);
            transplant([&before, &literal(after)], &mut other);
            files::one_line(&other)
        };
        assert_eq!(done(literal("[1]"), "[1, 2]", "[7, 8]"), "[7, 8, 2]");
        assert_eq!(done(literal("[1, 2, 3]"), "[1, 3]", "[7, 8]"), "[7]");
        let unturned = Value::List([0.0, 0.0, 0.0, 1.0].map(Value::Float).into());
        assert_eq!(done(unturned, "[1, 0.0, 0.0, 0]", "[0, 1, 0, 0]"), "[1, 0, 0, 0]");
    }

    #[test]
    fn a_field_gives_back_what_it_shows() {
        for json in [r#""calm""#, r#""3""#, "3", r#""true""#, r#""""#, "[0, 1.5, 0]", r#""$key""#] {
            assert_eq!(typed(&untyped(&literal(json))), literal(json));
        }
        assert_eq!(numbers(&[0.1 + 0.2, -1e-7, 2.0]), literal("[0.3, 0, 2]"));
    }
}
