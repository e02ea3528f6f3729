//! Counts the allocations of every thread, so it is the only test in its program.

use std::alloc::System;

use linefill::Options;
use linefill_demos::{Demo, Settings};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

#[test]
fn a_warm_swarm_tick_and_its_frame_allocate_nothing() {
    let mut options = Options::default();
    options.threads = Some(2);
    let mut app = Demo::Swarm.build(&Settings::default(), options).unwrap();
    let mut region = Region::new(ALLOCATOR);
    app.advance(30).unwrap();
    assert!(region.change_and_reset().allocations > 0, "the counter is not counting");
    app.advance(200).unwrap();
    let warm = region.change();
    assert_eq!((warm.allocations, warm.reallocations), (0, 0));
}
