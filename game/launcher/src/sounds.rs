//! `inspect` for sounds.

use std::io::Read;
use std::path::Path;

use linefill_audio::{self as audio, Sound};

use crate::Outcome;

/// Whether a file's first bytes or its extension say that it is a sound.
pub fn is_sound(file: &Path) -> bool {
    let mut start = [0; 12];
    let is_read = linefill_import::open(file).is_ok_and(|mut it| it.read_exact(&mut start).is_ok());
    is_read && audio::is_sound(&start) || crate::has_extension(file, &["wav", "ogg", "flac", "mp3"])
}

pub fn inspect(file: &Path, as_json: bool) -> Outcome {
    let bytes = linefill_import::read(file, audio::MOST_BYTES)?;
    let facts = Sound::from_bytes(&file.to_string_lossy(), &bytes)?.describe();
    if !as_json {
        return Ok(format!("{facts}\n"));
    }
    let mut facts = serde_json::to_value(facts)?;
    facts["kind"] = "sound".into();
    Ok(serde_json::to_string_pretty(&facts)? + "\n")
}
