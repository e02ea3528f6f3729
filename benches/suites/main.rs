//! Each kernel, ECS operation and whole tick, by size and SIMD tier.
//!
//! A benchmark is named `area/job/variant/size`. Scenes are built only for those that the filter
//! lets run, and everything but `tick` runs on one thread.

mod ecs;
mod kernels;
mod maths;
mod models;
mod paths;
mod tick;

use std::time::Duration;

use criterion::{Bencher, BenchmarkId, Criterion, SamplingMode, Throughput};
use linefill::Tier;

/// Benchmarks `variants` at each size. `prepare` builds a scene and returns what times it.
fn suite<V: Copy + std::fmt::Display, Timed: FnMut(&mut Bencher)>(
    criterion: &mut Criterion,
    name: &str,
    variants: &[V],
    sizes: &[usize],
    prepare: impl Fn(V, usize) -> Timed,
) {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    for (&size, &variant) in
        sizes.iter().flat_map(|size| variants.iter().map(move |variant| (size, variant)))
    {
        let mut timed = None;
        group.throughput(Throughput::Elements(size as u64));
        group.bench_function(BenchmarkId::new(variant.to_string(), size), |bencher| {
            timed.get_or_insert_with(|| prepare(variant, size))(bencher);
        });
    }
}

fn tiers() -> Vec<Tier> {
    Tier::available().collect()
}

fn main() {
    linefill_benches::use_one_thread();
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .sample_size(20)
        .nresamples(10_000)
        .configure_from_args();
    for area in [maths::run, ecs::run, kernels::run, models::run, paths::run, tick::run] {
        area(&mut criterion);
    }
    criterion.final_summary();
}
