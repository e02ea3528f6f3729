//! Turns a file's bytes into text, and that into JSON, within limits.

use std::borrow::Cow;

use serde::de::DeserializeOwned;

use crate::error::{Fault, ensure};
use crate::limits;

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

/// As much of some text as a message needs.
pub(crate) fn start(text: &str) -> String {
    text.chars().take(30).collect()
}
