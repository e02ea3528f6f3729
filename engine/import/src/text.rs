//! Turns a file's bytes into text, and that into lines or JSON, within limits.

use std::borrow::Cow;
use std::path::Path;

use serde::de::DeserializeOwned;

use crate::error::{Fault, Place, ensure, fault};
use crate::limits::Budget;
use crate::{ImportError, file, limits};

/// UTF-8, or UTF-16 after its byte-order mark.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Fault> {
    limits::TEXT_BYTES.allows([bytes.len()])?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    let line = || text.split('\u{fffd}').next().unwrap_or_default().split('\n').count();
    ensure!(!malformed, "line {}: expected text in UTF-8", line());
    Ok(text)
}

/// An error gives the path to the value, and its line.
pub(crate) fn json<T: DeserializeOwned>(text: &str) -> Result<T, Fault> {
    // Marks inside strings are counted too, which errs on the safe side.
    let count = |marks: [u8; 2]| text.bytes().filter(|byte| marks.contains(byte)).count();
    limits::JSON_CONTAINERS.allows([count(*b"{[")])?;
    limits::JSON_VALUES.allows([count(*b",[")])?;
    let mut reader = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut reader)?;
    reader.end()?;
    Ok(value)
}

/// Hands a file's lines that are not blank to `parse`, trimmed and with their numbers.
pub(crate) fn read_lines<T>(
    path: &Path,
    mut most: Budget,
    parse: impl FnOnce(&mut dyn Iterator<Item = (usize, &str)>) -> Result<T, Fault>,
) -> Result<T, ImportError> {
    let bytes = file::read_within(path, &mut most).in_file(path)?;
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let lines = text.lines().flat_map(|line| line.split('\r')).map(str::trim);
    parse(&mut (1..).zip(lines).filter(|line| !line.1.is_empty())).in_file(path)
}

pub(crate) fn whole_number(text: &str) -> Result<u32, Fault> {
    text.parse().map_err(|_| fault!("expected a whole number, found {:?}", start(text)))
}

/// As much of some text as a message needs.
pub(crate) fn start(text: &str) -> String {
    text.chars().take(30).collect()
}
