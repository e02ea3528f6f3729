//! Recordings of inputs, and the tools that replay them.
//!
//! A recording is lines of JSON: a header, then for each tick a list of the players' actions, with
//! [`Mark`]s between them. Each line is written whole as it happens, so a run that is killed loses
//! at most the end of its last line.

mod difference;
mod play;
mod record;
mod trace;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use linefill_base::StateHasher;
pub(crate) use play::Replay;
pub(crate) use record::Recorder;
use serde::{Deserialize, Serialize};
pub(crate) use trace::Tracer;

use crate::save::Saved;

/// The hash of each file that was read, by its path from the recording.
type Files = BTreeMap<String, String>;

/// What a recording's header says of the rules and the state that it starts from.
#[derive(Serialize, Deserialize)]
struct Start {
    /// The hash of the program's file.
    build: Option<String>,
    systems: Vec<String>,
    files: Files,
    /// The save that it starts from, whole, since that file is likely to be saved over.
    resumed: Option<Saved>,
    hash: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Mark {
    /// The world's, after the ticks so far.
    Hash(String),
    Files(Files),
    /// What a match is told before the next tick.
    Notices(Vec<linefill_net::Notice>),
    /// The run ended in good order, after this many ticks.
    End(u64),
}

fn hexadecimal(hash: u64) -> String {
    format!("{hash:016x}")
}

fn hash_of_file(path: &Path) -> Option<String> {
    Some(hexadecimal(StateHasher::of(&linefill_import::read(path, 1 << 30).ok()?)))
}

fn this_build() -> Option<String> {
    static HASH: LazyLock<Option<String>> =
        LazyLock::new(|| hash_of_file(&std::env::current_exe().ok()?));
    HASH.clone()
}

/// Says that a recording of these ticks does not have one.
pub(crate) fn lacks(tick: u64, ticks: &std::ops::Range<u64>) -> String {
    match ticks.end.checked_sub(1).filter(|_| !ticks.is_empty()) {
        Some(last) => {
            format!("there is no tick {tick}: the replay has ticks {}..{last}", ticks.start)
        }
        None => format!("there is no tick {tick}: the replay has none"),
    }
}
