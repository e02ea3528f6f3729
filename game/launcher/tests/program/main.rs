//! The `linefill` program, run as a user runs it, from an empty folder.
#![cfg(feature = "client")]

mod files;
#[cfg(target_os = "linux")]
mod full_disk;
mod games;
mod levels;
mod maps;
mod names;
mod paths;
mod profiling;
mod runs;
mod serving;
mod stored;
mod viewing;
#[cfg(target_os = "linux")]
mod window;

use std::path::PathBuf;
use std::process::{Child, Command};
use std::time::Duration;

use image::RgbaImage;

struct Folder(tempfile::TempDir);

struct Ended {
    status: Option<i32>,
    out: String,
    errors: String,
}

/// A process that does not outlive its test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn eventually<T>(what: &str, seconds: u32, mut attempt: impl FnMut() -> Option<T>) -> T {
    let found = (0..10 * seconds).find_map(|_| {
        std::thread::sleep(Duration::from_millis(100));
        attempt()
    });
    found.unwrap_or_else(|| panic!("waited in vain for {what}"))
}

impl Folder {
    /// It holds `hero.glb`.
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        std::fs::write(
            folder.path("hero.glb"),
            include_bytes!("../../../../assets/models/humanoid.glb"),
        )
        .unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_linefill"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env("XDG_DATA_HOME", self.path("data"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command
    }

    fn run(&self, arguments: &str) -> Ended {
        Ended::of(&mut self.command(arguments))
    }

    fn succeed(&self, arguments: &str) -> Ended {
        let ended = self.run(arguments);
        assert_eq!(ended.status, Some(0), "{arguments}: {}", ended.errors);
        ended
    }

    fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_slice(&std::fs::read(self.path(name)).unwrap()).unwrap()
    }

    fn picture(&self, name: &str) -> RgbaImage {
        image::open(self.path(name)).unwrap().into_rgba8()
    }
}

impl Ended {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, errors] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        Self { status: output.status.code(), out, errors }
    }

    /// Asserts status 1, no results, and one line of error that has all these words.
    #[track_caller]
    fn failed_with(&self, words: &[&str]) {
        assert_eq!(
            (self.status, self.out.as_str(), self.errors.lines().count()),
            (Some(1), "", 1),
            "{}",
            self.errors
        );
        assert!(words.iter().all(|word| self.errors.contains(word)), "{}", self.errors);
    }
}
