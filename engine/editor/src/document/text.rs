//! Writes a value over the text that it came from, so that what has not changed keeps its bytes.

use std::collections::{BTreeMap, HashMap};

use linefill::client::workbench::files::{checked_text, one_line};
use linefill::ecs::reflect::Value;
use serde_json::value::RawValue;

use crate::values::{self, Parts};

/// The file for a value, laid out as `source` was. If it differs at all, it is UTF-8 with no mark.
pub fn rewritten(source: &[u8], new: &Value) -> Vec<u8> {
    let (Ok(text), Ok(old)) = (checked_text(source), values::parse(source)) else {
        return rewritten(b"{}\n", new);
    };
    if old == *new {
        return source.into();
    }
    let (start, end) = (text.len() - text.trim_start().len(), text.trim_end().len());
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let mut writer = Writer { text: text[..start].into(), line_end };
    writer.rewrite((&text[start..end], &old), new, 0);
    (writer.text + &text[end..]).into()
}

struct Writer {
    text: String,
    line_end: &'static str,
}

/// An item of a list or an object, as it is written.
struct Written<'a> {
    space: &'a str,
    /// With its colon and the space after. It is empty in a list.
    key: &'a str,
    value: &'a str,
}

/// The items of a list or an object that has some, and what follows the last.
fn split(text: &str) -> Option<(Vec<Written<'_>>, &str)> {
    let mut raw: Vec<&RawValue> = match text.starts_with('[') {
        true => serde_json::from_str(text).ok()?,
        false => serde_json::from_str::<BTreeMap<String, _>>(text).ok()?.into_values().collect(),
    };
    raw.sort_by_key(|raw| raw.get().as_ptr());
    let (mut items, mut end) = (Vec::new(), 1);
    for value in raw.into_iter().map(RawValue::get) {
        let start = value.as_ptr() as usize - text.as_ptr() as usize;
        let gap = &text[end..start];
        let gap = if items.is_empty() { gap } else { gap.split_once(',')?.1 };
        let (space, key) = gap.split_at(gap.len() - gap.trim_start().len());
        items.push(Written { space, key, value });
        end = start + value.len();
    }
    (!items.is_empty()).then(|| (items, &text[end..]))
}

/// The keys, if it is an object, and the values.
fn items(value: &Value) -> Vec<(Option<&str>, &Value)> {
    match value {
        Value::List(items) => items.iter().map(|item| (None, item)).collect(),
        _ => value.pairs().iter().map(|(key, item)| (Some(&**key), item)).collect(),
    }
}

/// For each new item, the old one that it is: its equal, or else the next that has none.
fn origins(old: &[Value], new: &[Value]) -> Vec<Option<usize>> {
    if old.len() == new.len() && old.iter().zip(new).filter(|(old, new)| old != new).count() <= 1 {
        return (0..new.len()).map(Some).collect();
    }
    let key = |item: &Value| serde_json::to_string(item).unwrap_or_default();
    let mut unclaimed = HashMap::<_, Vec<_>>::new();
    (0..old.len()).rev().for_each(|at| unclaimed.entry(key(&old[at])).or_default().push(at));
    let mut origins = Vec::from_iter(new.iter().map(|item| unclaimed.get_mut(&key(item))?.pop()));
    let (mut is_free, mut next) = (vec![false; old.len()], 0);
    unclaimed.into_values().flatten().for_each(|at| is_free[at] = true);
    for origin in &mut origins {
        if origin.is_none() && is_free.get_mut(next).is_some_and(std::mem::take) {
            *origin = Some(next);
        }
        next = origin.map_or(next, |at| at + 1);
    }
    origins
}

impl Writer {
    fn rewrite(&mut self, (text, old): (&str, &Value), new: &Value, depth: usize) {
        let origins = match (old, new) {
            _ if old == new => return self.text.push_str(text),
            (Value::List(old), Value::List(new)) => origins(old, new),
            (Value::Map(old), Value::Map(new)) => {
                let places = HashMap::<_, _>::from_iter(old.iter().map(|it| &it.0).zip(0..));
                new.iter().map(|it| places.get(&it.0).copied()).collect()
            }
            _ => Vec::new(),
        };
        let Some((written, end)) = (!origins.is_empty()).then(|| split(text)).flatten() else {
            return self.write(new, depth);
        };
        let (first, old) = (written[0].space, items(old));
        let usual =
            written.get(1).map_or(if first.contains('\n') { first } else { " " }, |it| it.space);
        self.text.push_str(&text[..1]);
        for (at, ((key, item), origin)) in items(new).into_iter().zip(origins).enumerate() {
            match (at, origin) {
                (0, _) => self.text.push_str(first),
                (_, Some(origin @ 1..)) => self.text.extend([",", written[origin].space]),
                _ => self.text.extend([",", usual]),
            }
            if let Some(origin) = origin {
                self.text.push_str(written[origin].key);
                self.rewrite((written[origin].value, old[origin].1), item, depth + 1);
            } else {
                self.write_item(key, item, depth + 1);
            }
        }
        self.text.push_str(end);
    }

    /// Each entity, prefab, resource or node that is new gets one line.
    fn write(&mut self, value: &Value, depth: usize) {
        let items = items(value);
        if depth > 1 || items.is_empty() {
            return self.text.push_str(&one_line(value));
        }
        let [open, close] = if items[0].0.is_some() { ["{", "}"] } else { ["[", "]"] };
        for (at, (key, item)) in items.into_iter().enumerate() {
            self.text.extend([
                if at == 0 { open } else { "," },
                self.line_end,
                &"  ".repeat(depth + 1),
            ]);
            self.write_item(key, item, depth + 1);
        }
        self.text.extend([self.line_end, &"  ".repeat(depth), close]);
    }

    fn write_item(&mut self, key: Option<&str>, item: &Value, depth: usize) {
        self.text.extend(key.map(|key| one_line(&Value::Text(key.into())) + ": "));
        self.write(item, depth);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn after(source: &str, new: &str) -> String {
        String::from_utf8(rewritten(source.as_bytes(), &values::literal(new))).unwrap()
    }

    #[test]
    fn only_what_changed_is_written_anew() {
        let source = "{\r\n\t\"a,\":[ 1.0,2e0 ,3 ],\r\n\t\"list\": [\r\n\t\t{\"x\":1},\r\n\t\t{\"y\" : 2},\r\n\t\t{\"z\":3}\r\n\t]\r\n}";
        let moved = r#"{"a,": [1.0, 2.0, 3], "list": [{"x": 1}, {"y": 5}, {"z": 3}]}"#;
        assert_eq!(after(source, moved), source.replace(" : 2", " : 5"));
        let swapped = r#"{"a,": [1.0, 2.0, 3], "list": [{"y": 2}, {"z": 3}, {"w": [4]}]}"#;
        let wanted =
            source.replace("{\"x\":1},\r\n\t\t", "").replace(":3}", ":3},\r\n\t\t{\"w\": [4]}");
        assert_eq!(after(source, swapped), wanted);
        assert_eq!(
            after("{\"list\": []}\n", r#"{"list": [{"a": 1}]}"#),
            "{\"list\": [\n    {\"a\": 1}\n  ]}\n"
        );
    }

    fn object() -> impl Strategy<Value = Value> {
        let map = |inner| {
            prop::collection::btree_map("[ab\",:é]{0,2}", inner, 0..4)
                .prop_map(|it| Value::Map(it.into_iter().collect()))
        };
        let leaf = prop_oneof![
            Just(Value::Null),
            (0..3i128).prop_map(Value::Integer),
            "[a\\\\,\\]]{0,2}".prop_map(Value::Text)
        ];
        let any = leaf.prop_recursive(3, 24, 4, move |inner| {
            prop_oneof![
                prop::collection::vec(inner.clone(), 0..5).prop_map(Value::List),
                map(inner)
            ]
        });
        map(any.boxed())
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]
        #[test]
        fn the_text_reads_back_as_the_new_value(old in object(), new in object(), is_pretty: bool) {
            let source = if is_pretty { serde_json::to_vec_pretty(&old) } else { serde_json::to_vec(&old) };
            prop_assert_eq!(values::parse(&rewritten(&source.unwrap(), &new)), Ok(new));
        }
    }
}
