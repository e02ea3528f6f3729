//! Sprites from the world into frame memory. Throughput is in sprites.

use criterion::{Bencher, Criterion};
use linefill_benches::SpriteScene;

use crate::{suite, tiers};

pub fn run(criterion: &mut Criterion) {
    for (name, translucent, largest) in
        [("sprites/cut_out", false, 5_200_000), ("sprites/translucent", true, 1_000_000)]
    {
        suite(criterion, name, &tiers(), &[1000, 100_000, largest], |tier, count| {
            let mut scene = SpriteScene::new(count, translucent, tier);
            move |bencher: &mut Bencher| bencher.iter(|| scene.write())
        });
    }
}
