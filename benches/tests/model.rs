//! Holds the cache model's L1 misses to cachegrind's, which sees every load of the real program.
#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

use linefill::profile::CacheModel;
use linefill_benches::{CACHEGRIND_TIER, Events, KERNELS, L1, PATTERNS};

fn assert_within(share: f64, jobs: &[(&str, usize)]) {
    let Ok(tier) = CACHEGRIND_TIER.parse() else {
        return eprintln!("not checked: this CPU lacks {CACHEGRIND_TIER}");
    };
    let caches = format!("{}:{}", L1[0], L1[1]).parse().unwrap();
    let strays = |&&(name, size): &&(&str, usize)| {
        let kernel = KERNELS.iter().chain(&PATTERNS).find(|it| it.name == name).unwrap();
        let mut job = (kernel.prepare)(tier, size);
        let modelled = CacheModel::new(Some(&caches)).warm_run(|| job.run()).misses[0] as f64;
        let events = Events::of(env!("CARGO_BIN_EXE_counts").as_ref(), name, size, 2).unwrap();
        let counted = events.sum(&["D1mr", "D1mw"]);
        println!(
            "{name:20}{size:7}: {modelled:7} against {counted:7.0}, {:+.1}%",
            (modelled / counted - 1.0) * 100.0
        );
        (modelled - counted).abs() >= share * counted
    };
    assert_eq!(Vec::from_iter(jobs.iter().filter(strays)), [] as [&(_, _); 0]);
}

#[test]
fn plain_patterns_are_within_a_tenth() {
    assert_within(0.10, &PATTERNS.each_ref().map(|pattern| (pattern.name, 65_536)));
}

#[test]
fn the_sweep_is_within_a_quarter() {
    let (flat, solid) = ("physics/sweep_2d", "physics/sweep_3d");
    assert_within(
        0.25,
        &[(flat, 50_000), (solid, 10_000), (solid, 50_000), ("physics/bounce", 50_000)],
    );
}

#[test]
fn skinning_and_sprites_are_within_a_quarter() {
    let sprites =
        ["sprites/cut_out", "sprites/culled", "sprites/translucent"].map(|name| (name, 50_000));
    assert_within(0.25, &[&[("anim/skin", 5000), ("anim/skin", 50_000)], &sprites[..]].concat());
}
