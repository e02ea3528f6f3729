//! A tick of each demo with all the CPU's work on its frame, on every core. Throughput is in the
//! demo's `--entities`.

use std::time::Instant;

use criterion::{Bencher, Criterion};
use linefill::Options;
use linefill_demos::{Demo, Settings};

use crate::{suite, tiers};

/// A demo starts evenly spread, which is easier than what follows.
const SETTLING_TICKS: u64 = 120;

pub fn run(criterion: &mut Criterion) {
    for (demo, sizes) in [
        (Demo::Swarm, [10_000, 100_000]),
        (Demo::Quads, [100_000, 5_200_000]),
        (Demo::Crowd, [100, 1000]),
    ] {
        suite(criterion, &format!("tick/{}", demo.name()), &tiers(), &sizes, |tier, count| {
            let (mut settings, mut options) = (Settings::default(), Options::default());
            (settings.entities, options.simd) = (Some(count as u32), tier);
            let mut app = demo.build(&settings, options).expect("built-in files");
            app.advance(SETTLING_TICKS).expect("room for a frame");
            move |bencher: &mut Bencher| {
                bencher.iter_custom(|ticks| {
                    let started = Instant::now();
                    app.advance(ticks).expect("room for a frame");
                    started.elapsed()
                });
            }
        });
    }
}
