//! The sweep and the bounce. Throughput is in bodies.

use criterion::{Bencher, Criterion};
use linefill::glam::Vec2;
use linefill_benches::MovingBoxes;
use linefill_physics::{Disc, LayerMatrix, Sweep, bounce};

use crate::{suite, tiers};

const SIZES: [usize; 4] = [1000, 10_000, 100_000, 1_000_000];

pub fn run(criterion: &mut Criterion) {
    sweep::<2>(criterion);
    sweep::<3>(criterion);
    suite(criterion, "physics/bounce", &tiers(), &SIZES, |tier, count| {
        let (boxes, mut sweep, mut nudges) =
            (MovingBoxes::<2>::new(count).boxes, Sweep::default(), Vec::new());
        sweep.run(tier, &boxes, &LayerMatrix::ALL);
        let disc = |min: Vec2| Disc {
            position: min + 0.5,
            velocity: min.fract(),
            radius: 0.5,
            inverse_mass: 1.0,
        };
        let discs: Vec<_> = boxes.iter().map(|proxy| disc(proxy.min.into())).collect();
        move |bencher: &mut Bencher| {
            bencher.iter(|| bounce(tier, &discs, sweep.pairs(), 0.5, &mut nudges))
        }
    });
}

fn sweep<const D: usize>(criterion: &mut Criterion) {
    suite(criterion, &format!("physics/sweep_{D}d"), &tiers(), &SIZES, |tier, count| {
        let (mut scene, mut sweep) = (MovingBoxes::<D>::new(count), Sweep::default());
        // The boxes move between runs, untimed, so that no branch predictor can learn the scene.
        let mut tick = move |_| {
            scene.step();
            let started = std::time::Instant::now();
            sweep.run(tier, &scene.boxes, &LayerMatrix::ALL);
            started.elapsed()
        };
        move |bencher: &mut Bencher| bencher.iter_custom(|runs| (0..runs).map(&mut tick).sum())
    });
}
