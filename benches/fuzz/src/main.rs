//! Gives libFuzzer the target that `FUZZ_TARGET` names. `make fuzz` runs it.
//!
//! A panic does not end the run. The first input that reaches each place is kept, with its backtrace.
#![no_main]

use std::backtrace::Backtrace;
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex};
use std::{env, fs, panic};

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use linefill_fuzz::{Mutator, TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var("FUZZ_TARGET").unwrap_or_default();
    TARGETS.iter().find(|target| target.name == name).unwrap_or_else(|| {
        TARGETS.iter().for_each(|target| println!("{}", target.name));
        std::process::exit(2)
    })
});
static MUTATOR: LazyLock<Mutator> = LazyLock::new(|| Mutator::new(&TARGET.seeds()));
/// The place and the story of the latest panic.
static PANIC: Mutex<Option<(String, String)>> = Mutex::new(None);

fn folder(kind: &str) -> PathBuf {
    let folder = PathBuf::from(env::var_os("FUZZ_FOLDER").unwrap_or("target/fuzz".into()));
    let folder = folder.join(kind).join(TARGET.name);
    fs::create_dir_all(&folder).map(|()| folder).expect("the folder can be made")
}

fn set_up() {
    for (number, seed) in TARGET.seeds().iter().enumerate() {
        fs::write(folder("corpus").join(format!("seed-{number}")), seed).expect("there is room");
    }
    panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(ToString::to_string).unwrap_or_default();
        let name = place.replace(|letter: char| !letter.is_alphanumeric(), "-");
        let is_known = folder("findings").join(&name).exists();
        let story = (!is_known).then(|| format!("{panic}\n{}", Backtrace::force_capture()));
        *PANIC.lock().unwrap() = story.map(|story| (name, story));
    }));
}

fuzz_target!(init: set_up(), |input: &[u8]| {
    let has_failed = panic::catch_unwind(|| (TARGET.run)(input)).is_err();
    if let Some((name, story)) = PANIC.lock().unwrap().take().filter(|_| has_failed) {
        let file = folder("findings").join(name);
        fs::write(file.with_extension("txt"), story).and(fs::write(file, input)).expect("there is room");
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    let of_bytes = |bytes: &mut Vec<u8>| {
        let size = bytes.len();
        bytes.resize(size + 64, 0);
        let size = fuzzer_mutate(bytes, size, size + 64);
        bytes.truncate(size);
    };
    let changed = MUTATOR.mutate(&data[..size], seed, of_bytes);
    let size = changed.len().min(most);
    data[..size].copy_from_slice(&changed[..size]);
    size
});
