//! The sweep's time and memory on hard scenes, at two sizes.

use std::alloc::System;

use linefill::Tier;
use linefill_benches::{HARD_LAYERS, HARD_SCENES};
use linefill_physics::Sweep;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

use crate::{Result, interleaved, timed};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const SIZES: [usize; 2] = [100_000, 1_000_000];
/// What an even scene must keep to: its time for each box from one size to the other, and its bytes.
const MOST_GROWTH: f64 = 2.0;
const MOST_BYTES: f64 = 200.0;

pub fn measure() -> Result {
    let pools = [1, 2].map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build());
    let [Ok(one), Ok(two)] = &pools else { return Err("cannot start threads".into()) };
    println!(
        "\n| scene | pairs a box | ns a box | at 1,000,000 | gain from two threads | bytes a box | at 1,000,000 |\n{}|",
        "|---".repeat(7)
    );
    for (number, (name, make)) in HARD_SCENES.into_iter().enumerate() {
        let [small, large] = SIZES.map(make);
        let mut sides =
            [(&small, one), (&large, one), (&small, two)].map(|side| (side, Sweep::default()));
        // Two threads hold more than one.
        let [small_bytes, large_bytes] = [&small, &large].map(|boxes| {
            let (region, mut sweep) = (Region::new(ALLOCATOR), Sweep::default());
            two.install(|| sweep.run(Tier::best(), boxes, &HARD_LAYERS));
            let held = region.change().bytes_allocated - region.change().bytes_deallocated;
            (held - size_of_val(sweep.pairs())) as f64 / boxes.len() as f64
        });
        let times = interleaved(&mut sides, 15, |((boxes, pool), sweep)| {
            pool.install(|| timed(|| sweep.run(Tier::best(), boxes, &HARD_LAYERS)))
        });
        let [small_time, large_time] = [0, 1].map(|side| times[side] / SIZES[side] as f64);
        let (pairs, gain) =
            (sides[0].1.pairs().len() as f64 / SIZES[0] as f64, times[0] / times[2]);
        println!(
            "| {name} | {pairs:.1} | {small_time:.0} | {large_time:.0} | {gain:.1} | {small_bytes:.0} | {large_bytes:.0} |"
        );
        if number == 0
            && (large_time > MOST_GROWTH * small_time || small_bytes.max(large_bytes) >= MOST_BYTES)
        {
            return Err("the sweep no longer scales as it should".into());
        }
    }
    Ok(())
}
