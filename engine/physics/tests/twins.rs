//! Seeded scenes of many shapes, on which each kernel must equal its twin on every tier.

use std::array::from_fn;

use glam::{Vec2, Vec4};
use linefill_base::{Random, Tier};
use linefill_physics::{Bounce, Disc, Layer, LayerMatrix, Proxy, Sweep, twin};

/// Boxes whose corner and size `place` gives for each axis, on four layers.
fn scene<const D: usize>(
    count: usize,
    seed: u64,
    mut place: impl FnMut(&mut Random, usize, usize) -> (f32, f32),
) -> Vec<Proxy<D>> {
    let mut random = Random::new(seed);
    let proxy = |index| {
        let sides: [_; D] = from_fn(|axis| place(&mut random, index, axis));
        let layer = Layer::new([0, 1, 7, 31][random.below(4)]);
        Proxy { min: sides.map(|side| side.0), max: sides.map(|side| side.0 + side.1), layer }
    };
    (0..count).map(proxy).collect()
}

fn uniform<const D: usize>(count: usize, seed: u64) -> Vec<Proxy<D>> {
    let side = (count as f64 * 4.0).powf(1.0 / D as f64) as f32;
    scene(count, seed, |random, _, _| (random.range(-side..0.0), random.range(0.0..2.0)))
}

fn matrix() -> LayerMatrix {
    LayerMatrix::ALL.with(Layer::new(1), Layer::new(1), false).with(
        Layer::new(31),
        Layer::new(7),
        false,
    )
}

/// Returns how many pairs there are.
fn check<const D: usize>(sweep: &mut Sweep<D>, boxes: &[Proxy<D>]) -> usize {
    sweep.run(Tier::SCALAR, boxes, &matrix());
    let mut pairs = sweep.pairs().to_vec();
    for (tier, threads) in Tier::available().zip([3, 1, 2, 2]) {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| sweep.run(tier, boxes, &matrix()));
        assert!(sweep.pairs() == pairs, "{tier} on {threads} threads gives another order");
    }
    pairs.sort_unstable();
    assert!(pairs == twin::pairs(boxes, &matrix()), "{} boxes", boxes.len());
    // With no layers to test, the sweep takes another path.
    sweep.run(Tier::best(), boxes, &LayerMatrix::ALL);
    let mut all = sweep.pairs().to_vec();
    all.sort_unstable();
    assert!(all == twin::pairs(boxes, &LayerMatrix::ALL), "{} boxes of any layer", boxes.len());
    pairs.len()
}

fn shapes_of_scene<const D: usize>() {
    let mut sweep = Sweep::<D>::default();
    assert!(check(&mut sweep, &uniform(9000, 1)) > 3000);
    for count in (0..=17).chain([63, 200, 1000]) {
        check(&mut sweep, &uniform(count, count as u64));
    }
    let shapes: [fn(&mut Random, usize, usize) -> (f32, f32); 7] = [
        // A corridor along y.
        |random, _, axis| (random.range(0.0..if axis == 1 { 9000.0 } else { 2.0 }), 1.0),
        // A lattice, where boxes touch exactly and start on the cuts.
        |random, _, _| (random.below(40) as f32 - 20.0, random.below(2) as f32),
        // Clusters far apart.
        |random, index, _| ((index % 3) as f32 * 1e5 + random.range(0.0..40.0), 1.0),
        // A diagonal.
        |random, index, _| (index as f32 * 0.3, random.unit()),
        // All lined up on x.
        |random, _, axis| (if axis == 0 { 5.0 } else { random.range(0.0..300.0) }, 1.0),
        // Sizes over three orders of magnitude.
        |random, index, _| {
            (
                random.range(0.0..200.0),
                [100.0, 10.0, 1.0, 0.1][(index % 200).max(1).ilog(5) as usize],
            )
        },
        // Points, and both zeros.
        |random, _, _| ([0.0, -0.0][random.below(2)] - random.below(30) as f32, 0.0),
    ];
    for (seed, shape) in (0..).zip(shapes) {
        assert!(check(&mut sweep, &scene(4500, seed, shape)) > 100, "shape {seed}");
    }
    let crowds: [fn(&mut Random, usize, usize) -> (f32, f32); 4] = [
        // Thick lines that cross.
        |random, index, axis| {
            (random.range(-1.0..1.0) * if axis == index % 2 { 900.0 } else { 0.5 }, 1.0)
        },
        // Clusters of lines, each along an axis of its own.
        |random, index, axis| {
            (
                index as f32 % 5.0 * 1e4
                    + random.unit() * if axis == index % 5 % 2 { 900.0 } else { 1.0 },
                1.0,
            )
        },
        // Clusters within clusters within clusters.
        |random, index, _| (random.unit() * [1.0, 30.0, 1e3, 3e4, 1e6][index % 5], 0.03),
        // A heap in a crowd.
        |random, index, _| {
            (if index % 4 == 0 { 40.0 + random.unit() } else { random.range(0.0..80.0) }, 1.0)
        },
    ];
    for (seed, shape) in (0..).zip(crowds) {
        assert!(check(&mut sweep, &scene(9000, seed, shape)) > 10, "crowd {seed}");
    }
    assert!(check(&mut sweep, &scene(1300, 0, |_, _, _| (1.0, 1.0))) > 600_000, "a heap");
    assert!(check(&mut sweep, &scene(300, 0, |_, _, _| (1.0, 1.0))) > 30_000, "coincident");
}

#[test]
fn the_sweep_equals_brute_force_in_two_dimensions() {
    shapes_of_scene::<2>();
}

#[test]
fn the_sweep_equals_brute_force_in_three_dimensions() {
    shapes_of_scene::<3>();
}

#[test]
fn far_infinite_and_nan_boxes_leave_the_rest_exact() {
    let mut boxes = uniform::<3>(10_000, 2);
    (boxes[5].min, boxes[5].max) = ([1e9; 3], [1e9; 3]);
    (boxes[6].min, boxes[6].max) = ([f32::NEG_INFINITY; 3], [f32::INFINITY; 3]);
    boxes[9000].max[1] = f32::NAN;
    boxes[9001].max[2] = -1e3;
    let mut sweep = Sweep::default();
    check(&mut sweep, &boxes);
    assert_eq!(sweep.invalid(), [9000, 9001]);
}

#[test]
fn any_mix_of_extreme_numbers_is_swept_exactly() {
    let extremes =
        [f32::NEG_INFINITY, f32::MIN, -1e-45, 0.0, 1e-45, f32::MAX, f32::INFINITY, f32::NAN];
    for seed in 0..60 {
        let (mut boxes, mut random) = (uniform::<2>(700, seed), Random::new(seed));
        let (share, choices) = (random.unit(), 1 + random.below(8));
        for proxy in &mut boxes {
            for value in proxy.min.iter_mut().chain(&mut proxy.max) {
                if random.unit() < share * share {
                    *value = extremes[(seed as usize + random.below(choices)) % 8];
                }
            }
        }
        check(&mut Sweep::default(), &boxes);
    }
}

#[test]
fn bouncing_gives_the_bits_of_its_twin() {
    let mut random = Random::new(3);
    let mut disc = |_| Disc {
        position: Vec2::new(random.below(4) as f32, random.below(4) as f32) * 0.7,
        velocity: random.direction(),
        radius: random.unit(),
        inverse_mass: random.below(3) as f32,
        ..Disc::default()
    };
    let discs: Vec<_> = (0..100).map(&mut disc).collect();
    let pairs: Vec<_> = (0..100).flat_map(|b| (0..b).map(move |a| [a, b])).collect();
    let mut bounce = Bounce::default();
    for (tier, count) in
        Tier::available().flat_map(|tier| (0..=17).chain([435, 4950]).map(move |n| (tier, n)))
    {
        bounce.run(tier, &discs, &pairs[..count], 0.8);
        let nudges: Vec<_> = (0..discs.len()).map(|disc| bounce.nudge(disc)).collect();
        assert_eq!(nudges, twin::bounce(&discs, &pairs[..count], 0.8));
    }
}

#[test]
fn an_elastic_bounce_follows_the_textbook() {
    // Masses 1 and 3, at speeds 2 and -2, leave at -4 and 0.
    let disc = |x, speed, mass: f32| Disc {
        position: Vec2::new(x, 0.0),
        velocity: Vec2::new(speed, 0.0),
        radius: 1.0,
        inverse_mass: 1.0 / mass,
        ..Disc::default()
    };
    let mut bounce = Bounce::default();
    bounce.run(Tier::best(), &[disc(0.0, 2.0, 1.0), disc(1.2, -2.0, 3.0)], &[[0, 1]], 1.0);
    assert!(bounce.nudge(0).abs_diff_eq(Vec4::new(-0.3, 0.0, -6.0, 0.0), 1e-5));
    assert!(bounce.nudge(1).abs_diff_eq(Vec4::new(0.1, 0.0, 2.0, 0.0), 1e-5));
}
