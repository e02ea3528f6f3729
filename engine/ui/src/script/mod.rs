//! From a script's bytes to screens.
//!
//! The script runs on a thread of its own. That gives Luau's parser a stack of known size, and lets
//! the caller give up even on work that Luau cannot interrupt.

mod properties;
mod sandbox;
mod tree;

use std::sync::mpsc::{self, RecvTimeoutError};

use crate::{Ui, UiError};
use sandbox::{MOST_TIME, Sandbox};

/// The largest script, in bytes.
pub const MOST_BYTES: usize = 1 << 20;
const STACK_BYTES: usize = 64 << 20;

pub(crate) fn load(name: &str, source: &[u8], library: &[(&str, &[u8])]) -> Result<Ui, UiError> {
    let chunk = |&(name, bytes): &(&str, &[u8])| Ok((name.to_owned(), decode(name, bytes)?));
    let library = library.iter().map(chunk).collect::<Result<Vec<_>, UiError>>()?;
    let (own_name, text) = chunk(&(name, source))?;
    let run = move || {
        let sandbox = Sandbox::new().map_err(|error| UiError::new(&own_name, error))?;
        for (name, text) in &library {
            sandbox.share(name, text)?;
        }
        tree::read(&own_name, &sandbox.run(&own_name, &text)?)
    };
    let (sender, receiver) = mpsc::channel();
    let thread = std::thread::Builder::new().name("lua".into()).stack_size(STACK_BYTES);
    thread.spawn(move || _ = sender.send(run())).map_err(|error| UiError::new(name, error))?;
    receiver.recv_timeout(2 * MOST_TIME).unwrap_or_else(|error| match error {
        RecvTimeoutError::Timeout => Err(UiError::new(name, sandbox::too_long())),
        RecvTimeoutError::Disconnected => Err(UiError::new(name, "Lua failed unexpectedly")),
    })
}

fn decode(name: &str, bytes: &[u8]) -> Result<String, UiError> {
    if bytes.len() > MOST_BYTES {
        let size = bytes.len();
        return Err(UiError::new(name, format!("has {size} bytes; the most is {MOST_BYTES}")));
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    // Luau would take a zero byte for the end of the file.
    let unreadable = |character| character == '\0' || malformed && character == '\u{fffd}';
    if let Some(line) = text.lines().position(|line| line.contains(unreadable)) {
        let place = format!("{name}:{}", line + 1);
        return Err(UiError::new(&place, "is not Unicode text; save the Lua source as UTF-8"));
    }
    Ok(text)
}
