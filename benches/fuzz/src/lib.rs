//! A fuzzing target for each of Linefill's readers. `docs/robustness.md` is the manual.
//!
//! A target reads its input as a user's file and then uses what it read. An error is a fine
//! outcome; a panic, a hang or a run on memory is a finding.
#![forbid(unsafe_code)]

mod art;
mod editing;
mod lines;
mod mutator;
mod packets;
mod scratch;
mod screens;
mod worlds;

use std::path::Path;

pub use mutator::Mutator;

/// Parts an input that stands for several files.
const BETWEEN: &[u8] = b"\n====\n";

/// One reader, or a few that share a way in.
pub struct Target {
    /// Also that of its folder in `seeds`.
    pub name: &'static str,
    /// Tries one input.
    pub run: fn(&[u8]),
    made_seeds: fn() -> Vec<Vec<u8>>,
}

/// The most exposed come first.
pub static TARGETS: [Target; 12] = [
    Target { name: "packets", run: packets::run, made_seeds: packets::seeds },
    Target { name: "level", run: worlds::level, made_seeds: worlds::level_seeds },
    Target { name: "model", run: art::model, made_seeds: art::model_seeds },
    Target { name: "mind", run: worlds::mind, made_seeds: worlds::mind_seeds },
    Target { name: "map", run: art::map, made_seeds: Vec::new },
    Target { name: "save", run: worlds::save, made_seeds: worlds::save_seeds },
    Target { name: "media", run: art::media, made_seeds: art::media_seeds },
    Target { name: "lines", run: lines::run, made_seeds: lines::seeds },
    Target { name: "sheet", run: art::sheet, made_seeds: art::sheet_seeds },
    Target { name: "menu", run: screens::menu, made_seeds: screens::menu_seeds },
    Target { name: "settings", run: screens::settings, made_seeds: Vec::new },
    Target { name: "editor", run: editing::run, made_seeds: editing::seeds },
];

impl Target {
    /// The inputs to start from: those that are typed, and those that are made from the assets.
    pub fn seeds(&self) -> Vec<Vec<u8>> {
        [typed_seeds(self.name), (self.made_seeds)()].concat()
    }
}

fn typed_seeds(target: &str) -> Vec<Vec<u8>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("seeds").join(target);
    let files = folder.read_dir().into_iter().flatten().flatten();
    files.filter_map(|file| std::fs::read(file.path()).ok()).collect()
}

/// The built-in files whose names start and end so.
fn assets(start: &str, end: &str) -> impl Iterator<Item = &'static [u8]> {
    let fits = move |name: &str| name.starts_with(start) && name.ends_with(end);
    linefill_assets::all().filter(move |asset| fits(asset.name)).map(|asset| asset.bytes)
}

/// An input's first file, and its second or nothing.
fn halves(input: &[u8]) -> [&[u8]; 2] {
    match input.windows(BETWEEN.len()).position(|window| window == BETWEEN) {
        Some(at) => [&input[..at], &input[at + BETWEEN.len()..]],
        None => [input, &[]],
    }
}

fn contains(input: &[u8], text: &str) -> bool {
    String::from_utf8_lossy(input).contains(text)
}
