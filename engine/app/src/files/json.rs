//! Reads JSON within limits, and lays it out for people.

use std::borrow::Cow;
use std::path::Path;

use linefill_ecs::reflect::Value;

use super::in_file;
use crate::Error;

pub(crate) const MOST_BYTES: usize = 256 << 20;
const MOST_VALUES: usize = 1 << 25;
/// A value that fits a line of this many characters stays on one.
const WIDTH: usize = 100;

/// A file's contents, unless it is too large.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, String> {
    linefill_import::read(path, MOST_BYTES).map_err(|error| error.cause)
}

pub(crate) fn parse(bytes: &[u8]) -> Result<Value, String> {
    serde_json::from_str(&checked_text(bytes)?).map_err(|error| error.to_string())
}

/// The text of a JSON object, unless it is over the limits.
pub fn checked_text(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if !text.trim_start().starts_with('{') {
        return Err("expected JSON that starts with \"{\"".into());
    }
    if malformed {
        return Err("the JSON is not valid UTF-8".into());
    }
    check_limits(&text).map(|()| text)
}

/// Text in which anything that is not text has become U+FFFD.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

pub(crate) fn check_limits(text: &str) -> Result<(), String> {
    // Marks inside strings are counted too, which errs on the safe side.
    let values = text.bytes().filter(|byte| b",[{".contains(byte)).count();
    match text.len() {
        bytes if bytes > MOST_BYTES => {
            Err(format!("{bytes} bytes are over the limit of {MOST_BYTES}"))
        }
        _ if values > MOST_VALUES => {
            Err(format!("{values} JSON values are over the limit of {MOST_VALUES}"))
        }
        _ => Ok(()),
    }
}

/// Saves JSON text, unless it could not be read again.
pub(crate) fn save(path: &Path, text: &str) -> Result<(), Error> {
    check_limits(text).map_err(in_file(path))?;
    Ok(linefill_import::save(path, |file| file.write_all(text.as_bytes()))?)
}

pub(crate) fn compact(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("its keys are text")
}

/// The first two levels always take a line for each item, so that an edit changes few lines.
pub fn pretty(value: &Value) -> String {
    let mut text = String::new();
    lay_out(value, 0, &mut text);
    text + "\n"
}

fn lay_out(value: &Value, depth: usize, text: &mut String) {
    let (column, line) =
        (text.rsplit('\n').next().unwrap_or_default().chars().count(), one_line(value));
    let is_flat = items(value).all(|(key, item)| key.is_empty() && items(item).next().is_none());
    if is_flat || depth >= 2 && column + line.chars().count() < WIDTH {
        return text.push_str(&line);
    }
    text.push_str(&line[..1]);
    for (at, (key, item)) in items(value).enumerate() {
        text.extend([if at == 0 { "\n" } else { ",\n" }, &"  ".repeat(depth + 1), &key]);
        lay_out(item, depth + 1, text);
    }
    text.extend(["\n", &"  ".repeat(depth), &line[line.len() - 1..]]);
}

/// A value with a space after each comma and colon.
pub fn one_line(value: &Value) -> String {
    let inner =
        || items(value).map(|(key, item)| key + &one_line(item)).collect::<Vec<_>>().join(", ");
    match value {
        Value::List(_) => format!("[{}]", inner()),
        Value::Map(_) => format!("{{{}}}", inner()),
        // Zero keeps its point if it has a sign to keep.
        _ => match compact(value) {
            number if number.ends_with(".0") && number != "-0.0" => number.replace(".0", ""),
            other => other,
        },
    }
}

/// A list's or map's items, each after its key as it is written.
fn items(value: &Value) -> impl Iterator<Item = (String, &Value)> {
    let (list, map): (&[_], &[_]) = match value {
        Value::List(items) => (items, &[]),
        Value::Map(fields) => (&[], fields),
        _ => (&[], &[]),
    };
    let keyed = map.iter().map(|(key, item)| (compact(key) + ": ", item));
    list.iter().map(|item| (String::new(), item)).chain(keyed)
}
