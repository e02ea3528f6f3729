//! A folder with a copy of the assets, so that an input's paths lead somewhere, and apps that read it.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use linefill::{App, Error, Options};
use tempfile::TempDir;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| {
    let folder = tempfile::tempdir().expect("there is a place for temporary files");
    linefill_assets::all().for_each(|asset| put(folder.path().join(asset.name), asset.bytes));
    folder
});

fn put(path: PathBuf, contents: &[u8]) {
    _ = path.parent().map(fs::create_dir_all);
    fs::write(path, contents).expect("there is room");
}

pub fn path(name: &str) -> PathBuf {
    FOLDER.path().join(name)
}

pub fn write(name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
    put(path(name), contents.as_ref());
    path(name)
}

pub fn options() -> Options {
    let mut options = Options::default();
    (options.no_render, options.threads, options.size) = (true, Some(1), Some([320, 180]));
    options
}

/// Runs a level as `linefill run` does.
pub fn run_level(name: &str, text: impl AsRef<[u8]>, ticks: u64) -> Result<App, Error> {
    let mut app = linefill_demos::level(linefill_demos::sandbox(options())?, &write(name, text))?;
    app.advance(ticks).map(|()| app)
}

/// Likewise one of these entities.
pub fn run_entities(entities: &str, ticks: u64) -> Result<App, Error> {
    run_level("stage.json", format!(r#"{{"format": 1, "entities": [{entities}]}}"#), ticks)
}
