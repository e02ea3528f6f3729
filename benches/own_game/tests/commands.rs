//! What one call to `App::from_args`, and one to `App::bench`, give a game of one's own.

use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use linefill::Warmth;
use linefill::prelude::*;
use serde_json::Value;

fn report(folder: &Path, arguments: &str) -> Value {
    let mut embers = Command::new(env!("CARGO_BIN_EXE_embers"));
    embers.args(arguments.split(' ')).args(["--no-render", "--report", "report.json"]);
    let ended = embers.current_dir(folder).output().unwrap();
    assert!(ended.status.success(), "{}", String::from_utf8_lossy(&ended.stderr));
    serde_json::from_slice(&std::fs::read(folder.join("report.json")).unwrap()).unwrap()
}

fn system<'a>(report: &'a Value, name: &str) -> &'a Value {
    report["systems"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()
}

#[test]
fn a_recorded_tick_is_studied_with_warm_and_cold_caches() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments| report(folder.path(), arguments);
    let recorded = run("--ticks 41 --record gust.rec --html page.html");
    assert_ne!(system(&recorded, "gust")["rows"], 200_000);
    assert!(std::fs::read_to_string(folder.path().join("page.html")).unwrap().contains("gust"));

    let warm = run("replay gust.rec --bench-tick 40 --cache 32K:8,64M:16");
    let cold = run("replay gust.rec --bench-tick 40 --cache 32K:8,64M:16 --cold");
    assert_eq!([&warm["hash"], &cold["hash"]], [&recorded["hash"]; 2]);
    assert_eq!(system(&warm, "gust")["rows"], 200_000);
    let lines = 200_000 * 132 / 64;
    let misses = |report| system(report, "cool")["modelled"]["misses"].clone();
    assert_eq!([misses(&warm), misses(&cold)], [[lines, 0], [lines, lines]].map(Value::from));
}

#[test]
fn a_bench_repeats_the_recorded_tick_as_often_as_it_is_asked() {
    static GUSTS: AtomicU64 = AtomicU64::new(0);
    fn count(inputs: Res<Inputs>) {
        GUSTS.fetch_add(inputs.player(0).pressed("blow").into(), Relaxed);
    }
    let folder = tempfile::tempdir().unwrap();
    report(folder.path(), "run --ticks 41 --record gust.rec");
    let mut options = Options::default();
    options.replay = Some(folder.path().join("gust.rec"));
    let mut app = App::new("embers", options).unwrap();
    embers::set_up(&mut app);
    app.add_system(count);
    let mut tick = app.bench(40).unwrap();
    GUSTS.store(0, Relaxed);
    for warmth in [Warmth::Warm, Warmth::Cold] {
        assert_ne!(tick.time(2, warmth), Duration::ZERO);
        assert_ne!(tick.time_system("gust", 3, warmth), Duration::ZERO);
    }
    assert_eq!(GUSTS.load(Relaxed), 10);
}
