//! Counts the allocations of every thread, so it is the only test in its program.

use std::alloc::System;

use linefill::Options;
use linefill_demos::{Demo, Settings};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

#[test]
fn a_warm_swarm_tick_and_its_frame_allocate_nothing() {
    let (mut settings, mut options) = (Settings::default(), Options::default());
    // Enough for every parallel path to split.
    (settings.entities, options.threads) = (Some(40_000), Some(2));
    let mut app = Demo::Swarm.build(&settings, options).unwrap();
    let mut region = Region::new(ALLOCATOR);
    app.advance(150).unwrap();
    assert!(region.change_and_reset().allocations > 0, "the counter is not counting");
    app.advance(60).unwrap();
    let warm = region.change();
    assert_eq!((warm.allocations, warm.reallocations), (0, 0));
}
