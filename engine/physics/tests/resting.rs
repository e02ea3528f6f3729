//! The tree and the broadphase, against trying every box, through long runs of random changes.

use std::array::from_fn;
use std::collections::{BTreeMap, BTreeSet};

use linefill_base::{Random, Tier};
use linefill_physics::{Broadphase, Layer, LayerMatrix, Pair, Proxy, Ray, Tree, twin};

/// Mostly small and on a lattice, so that boxes touch exactly, and now and then something extreme.
fn any_box<const D: usize>(random: &mut Random, side: usize) -> Proxy<D> {
    let min = from_fn(|_| random.below(side * 2) as f32 * 0.5);
    let (max, layer) = (
        min.map(|low| low + random.below(4) as f32 * 0.5),
        Layer::new(random.below(3) as u32 * 15),
    );
    let (mut proxy, axis) = (Proxy { min, max, layer }, random.below(D));
    match random.below(150) {
        0 => proxy.max[axis] = f32::NAN,
        1 => (proxy.min[axis], proxy.max[axis]) = (f32::NEG_INFINITY, f32::INFINITY),
        2 => (proxy.min, proxy.max) = ([1e9; D], [f32::MAX; D]),
        3 => (proxy.min, proxy.max) = ([f32::INFINITY; D], [f32::INFINITY; D]),
        _ => {}
    }
    proxy
}

fn check_queries<const D: usize>(
    tree: &Tree<D>,
    model: &BTreeMap<u32, Proxy<D>>,
    random: &mut Random,
) -> usize {
    let (probe, layers) = (any_box::<D>(random, 12), [u32::MAX, 1, 1 << 30 | 1][random.below(3)]);
    let direction =
        from_fn(|_| [0.0, -0.0, 1.0, 1e-40, random.range(-1.0..1.0), -0.3][random.below(6)]);
    let ray = Ray { origin: probe.min, direction, reach: [5.0, f32::INFINITY][random.below(2)] };
    let radius = random.below(5) as f32;
    let seen = || model.iter().filter(|(_, proxy)| layers >> proxy.layer.number() & 1 != 0);
    let in_box: Vec<_> = seen()
        .filter(|(_, proxy)| probe.is_valid() && proxy.overlaps(&probe))
        .map(|(&id, _)| id)
        .collect();
    let in_sphere: Vec<_> = seen()
        .filter(|(_, proxy)| twin::in_sphere(proxy, probe.min, radius))
        .map(|(&id, _)| id)
        .collect();
    let on_ray: Vec<_> =
        seen().filter_map(|(&id, proxy)| Some((id, twin::on_ray(proxy, ray)?))).collect();
    for tier in Tier::available() {
        let (mut boxed, mut near, mut met, mut nearest) = (vec![], vec![], vec![], f32::INFINITY);
        tree.in_box(tier, [probe.min, probe.max], layers, |id| boxed.push(id));
        tree.in_sphere(tier, probe.min, radius, layers, |id| near.push(id));
        tree.on_ray(tier, ray, layers, |id, at| (f32::INFINITY, met.push((id, at))).0);
        tree.on_ray(tier, ray, layers, |_, at| (at, nearest = at).0);
        boxed.sort_unstable();
        near.sort_unstable();
        met.sort_unstable_by_key(|&(id, _)| id);
        assert_eq!(
            (&boxed, &near, &met),
            (&in_box, &in_sphere, &on_ray),
            "{tier}: {probe:?} {ray:?}"
        );
        assert_eq!(nearest, on_ray.iter().map(|&(_, at)| at).fold(f32::INFINITY, f32::min));
    }
    in_box.len().min(in_sphere.len()).min(on_ray.len())
}

fn tree_follows_a_map<const D: usize>() {
    let (mut tree, mut model, mut hits) = (Tree::<D>::default(), BTreeMap::new(), 0);
    let mut random = Random::new(D as u64);
    for step in 0..1500 {
        // It fills and drains by turns, from none to some hundreds.
        if step / 250 % 2 == 1 || random.below(4) == 0 {
            for id in (0..12)
                .map(|_| {
                    model
                        .keys()
                        .next()
                        .copied()
                        .filter(|_| step % 2 == 0)
                        .unwrap_or(random.below(900) as u32)
                })
                .collect::<Vec<_>>()
            {
                assert_eq!(tree.remove(id), model.remove(&id).is_some());
            }
        } else {
            let count = if random.below(40) == 0 { random.below(600) } else { step % 18 };
            let (ids, boxes): (Vec<_>, Vec<_>) =
                (0..count).map(|_| (random.below(900) as u32, any_box(&mut random, 12))).unzip();
            tree.insert(&ids, &boxes);
            model.extend(ids.into_iter().zip(boxes));
            model.retain(|_, proxy| proxy.is_valid());
        }
        if step % 500 == 499 {
            std::mem::take(&mut model).into_keys().for_each(|id| assert!(tree.remove(id)));
        }
        assert_eq!(tree.len(), model.len());
        assert!(model.iter().all(|(&id, &proxy)| tree.get(id) == Some(proxy)));
        hits += check_queries(&tree, &model, &mut random);
    }
    assert!(hits > 200, "{hits}");
}

#[test]
fn a_tree_finds_what_trying_every_box_does() {
    tree_follows_a_map::<2>();
    tree_follows_a_map::<3>();
}

#[test]
fn a_ray_enters_where_geometry_says_and_stops_early_among_many_boxes() {
    let slab = |at: u32| Proxy {
        min: [at as f32 * 2.0, -1.0],
        max: [at as f32 * 2.0 + 1.0, 1.0],
        layer: Layer::DEFAULT,
    };
    let (mut tree, mut met) = (Tree::default(), Vec::new());
    (0..20_000).for_each(|id| tree.insert(&[id], &[slab(id)]));
    let ray = Ray { origin: [1001.5, 0.0], direction: [-2.0, 0.5], reach: f32::INFINITY };
    tree.on_ray(Tier::best(), Ray { direction: [-2.0, 0.0], ..ray }, 1, |id, at| {
        (at, met.push((id, at))).0
    });
    assert_eq!(std::mem::take(&mut met), [(500, 0.25)]);
    tree.on_ray(Tier::best(), ray, 1, |id, at| (f32::INFINITY, met.push((id, at))).0);
    assert_eq!(met, [(500, 0.25), (499, 1.25)]);
}

#[test]
fn each_pair_begins_once_and_ends_once_however_boxes_sleep_wake_and_go() {
    for (count, side, steps) in [(60, 6, 400), (4500, 70, 4)] {
        let mut all: Vec<_> =
            Tier::available().map(|tier| (tier, Broadphase::<2>::default())).collect();
        let (mut random, mut layers) = (Random::new(count as u64), LayerMatrix::ALL);
        // Each id's box, and whether it is awake.
        let (mut model, mut touching) = (BTreeMap::new(), BTreeSet::<Pair>::new());
        let mut events = 0;
        for step in 0..steps {
            for _ in 0..if step == 0 { count * 3 } else { count / 6 } {
                let (id, new) = (random.below(count) as u32 * 3, any_box(&mut random, side));
                let old = model.get(&id).map_or(new, |&(proxy, _)| proxy);
                let state = [
                    None,
                    Some((old, false)),
                    Some((new, false)),
                    Some((old, true)),
                    Some((new, true)),
                    Some((new, true)),
                ];
                let state = state[random.below(6)];
                model.remove(&id);
                model.extend(state.map(|state| (id, state)));
                for (_, broadphase) in &mut all {
                    match state {
                        None => broadphase.remove(id),
                        Some((proxy, false)) => broadphase.rest(&[id], &[proxy]),
                        Some((_, true)) => {}
                    }
                }
            }
            if random.below(20) == 0 {
                layers = layers.with(Layer::new(0), Layer::new(15), random.below(2) == 0);
            }
            let (ids, states): (Vec<_>, Vec<_>) =
                model.iter().map(|(&id, &state)| (id, state)).unzip();
            let boxes: Vec<_> = states.iter().map(|&(proxy, _)| proxy).collect();
            let overlapping = twin::pairs(&boxes, &layers)
                .into_iter()
                .map(|pair| pair.map(|at| ids[at as usize]));
            let is_active = |pair: &Pair| pair.iter().any(|id| model[id].1);
            let now: BTreeSet<_> =
                overlapping.filter(|pair| is_active(pair) || touching.contains(pair)).collect();
            let (ids, awake): (Vec<_>, Vec<_>) = model
                .iter()
                .rev()
                .filter(|(_, state)| state.1)
                .map(|(&id, state)| (id, state.0))
                .unzip();
            for ((tier, broadphase), threads) in all.iter_mut().zip([3, 1, 2, 2]) {
                let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
                pool.install(|| broadphase.run(*tier, &ids, &awake, &layers));
                assert!(broadphase.pairs().iter().eq(now.iter().filter(|pair| is_active(pair))));
                assert!(broadphase.begun().iter().eq(now.difference(&touching)));
                assert!(broadphase.ended().iter().eq(touching.difference(&now)));
                assert!(
                    broadphase.invalid().iter().eq(ids.iter().filter(|id| !model[id].0.is_valid()))
                );
            }
            events += touching.difference(&now).count();
            touching = now;
        }
        assert!(events > 500, "{events}");
    }
}
