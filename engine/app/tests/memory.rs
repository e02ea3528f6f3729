//! Memory over many changes of level. It is a program of its own, since it counts the whole heap.
#![cfg(feature = "client")]

use std::alloc::System;
use std::sync::{Arc, Mutex};

use linefill::prelude::*;
use linefill_assets::{DISC, FURNITURE, HUMANOID};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Loads and drops a level of models, textures and lamps, and ends with it loaded. Returns the GPU's
/// bytes then, and the heap's after each load.
fn cycle(times: u64) -> (u64, Vec<usize>) {
    let folder = tempfile::tempdir().unwrap();
    let level = r#"{"format": 1, "entities": [
        {"ModelInstance": {"model": "figure.glb"}, "Position3": [0, 0, 0], "Animator": {"clip": 1, "rate": 1}},
        {"ModelInstance": {"model": "figure.glb"}, "Position3": [2, 0, 0], "Look": {"texture": "skin.png"}},
        {"ModelInstance": {"model": "prop.glb"}, "Position3": [-2, 0, 0], "Scenery": {}},
        {"Lamp": {"intensity": 2, "range": 5}, "Position3": [0, 2, 0]}]}"#;
    let empty = br#"{"format": 1, "entities": []}"#;
    let models = [("figure.glb", HUMANOID.bytes), ("prop.glb", FURNITURE[0].bytes)];
    for (name, bytes) in
        [("full.json", level.as_bytes()), ("empty.json", empty), ("skin.png", DISC.bytes)]
            .iter()
            .chain(&models)
    {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    let mut options = Options::default();
    (options.headless, options.validate) = (true, true);
    (options.size, options.ticks) = (Some([48, 48]), Some(2 * times + 1));
    let mut app = App::new("test", options).unwrap();
    app.switch_level(folder.path().join("full.json")).unwrap();
    let heap = Arc::new(Mutex::new(Vec::with_capacity(times as usize + 1)));
    let noted = heap.clone();
    app.add_system(
        move |time: Res<Time>, mut levels: ResMut<Levels>, models: Query<&ModelInstance>| {
            if time.tick < 2 * times {
                levels.switch_to(if models.is_empty() { "full.json" } else { "empty.json" });
            }
            let stats = HEAP.stats();
            noted.lock().unwrap().extend(
                (!models.is_empty()).then_some(stats.bytes_allocated - stats.bytes_deallocated),
            );
        },
    );
    let report = app.run().unwrap();
    assert_eq!((report.models, report.lamps), (3, 1));
    let heap = heap.lock().unwrap().clone();
    (report.gpu_bytes, heap)
}

#[test]
fn loading_and_dropping_a_level_100_times_leaves_gpu_and_cpu_memory_flat() {
    let ((early, _), (late, heap)) = (cycle(3), cycle(100));
    assert!(early > 1 << 20 && late == early, "{early} became {late}");
    // The level is over a megabyte, and one leaked byte in a thousand would show.
    assert!(heap.len() > 100 && heap[100] < heap[10] + (16 << 10), "{heap:?}");
}
