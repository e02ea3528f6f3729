//! ECS operations. Throughput is in entities, or in systems for the schedule.

use std::hint::black_box;
use std::time::Instant;

use criterion::{BatchSize, Bencher, Criterion};
use linefill::ecs::{CommandQueue, Schedule};
use linefill::prelude::*;

use crate::{suite, tiers};

const SIZES: [usize; 3] = [1000, 100_000, 1_000_000];

#[derive(Component, Clone, Copy)]
struct Place(Vec3);

#[derive(Component, Clone, Copy)]
struct Motion(Vec3);

#[derive(Component, Clone, Copy)]
#[component(lanes)]
struct LanePlace(Vec3);

#[derive(Component, Clone, Copy)]
#[component(lanes)]
struct LaneMotion(Vec3);

#[derive(Component)]
struct Extra(u32);

fn body(index: usize) -> (Place, Motion) {
    (Place(Vec3::splat(index as f32)), Motion(Vec3::ONE))
}

/// A world of bodies, and their ids in random order.
fn bodies(count: usize) -> (World, Vec<Entity>) {
    let mut world = World::new();
    let mut ids: Vec<_> = world.spawn_batch((0..count).map(body)).collect();
    Random::new(4).shuffle(&mut ids);
    (world, ids)
}

fn advance(world: &mut World) {
    world.query::<(&mut Place, &Motion)>().for_each(|(place, motion)| place.0 += motion.0);
}

fn read_each(world: &World, ids: &[Entity]) -> f32 {
    ids.iter().filter_map(|&id| world.get::<Place>(id)).map(|place| place.0.x).sum()
}

/// Times an operation that leaves the world fit to have it done again.
fn repeatable(
    criterion: &mut Criterion,
    job: &str,
    variant: &str,
    operation: impl Fn(&mut World, &[Entity]) + Copy,
) {
    suite(criterion, &format!("ecs/{job}"), &[variant], &SIZES, |_, count| {
        let (mut world, ids) = bodies(count);
        move |bencher: &mut Bencher| bencher.iter(|| operation(&mut world, &ids))
    });
}

pub fn run(criterion: &mut Criterion) {
    structure(criterion);
    scale(criterion);
    repeatable(criterion, "iterate", "for", |world, _| {
        for (place, motion) in world.query::<(&mut Place, &Motion)>() {
            place.0 += motion.0;
        }
    });
    repeatable(criterion, "iterate", "for_each", |world, _| advance(world));
    suite(criterion, "ecs/lanes", &tiers(), &SIZES, |tier, count| {
        let mut world = World::new();
        world.set_tier(tier);
        _ = world.spawn_batch(
            (0..count).map(body).map(|(place, motion)| (LanePlace(place.0), LaneMotion(motion.0))),
        );
        move |bencher: &mut Bencher| {
            bencher.iter(|| {
                world.query::<(&LanePlace, &mut LaneMotion)>().lanes(lanes!(|(place, motion)| {
                    motion.0 = (motion.0 - place.0.normalize_or_zero()).clamp_length_max(4.0);
                }));
            });
        }
    });
    repeatable(criterion, "get", "shuffled", |world, ids| _ = black_box(read_each(world, ids)));
    repeatable(criterion, "hash", "rows", |world, _| _ = black_box(world.hash()));
    suite(criterion, "ecs/schedule", &["tiny"], &[10, 100], |_, systems| {
        let (mut world, mut schedule) = (bodies(10).0, Schedule::new());
        for _ in 0..systems {
            schedule.add(|mut places: Query<&mut Place>| places.for_each(|place| place.0.x += 1.0));
        }
        move |bencher: &mut Bencher| bencher.iter(|| schedule.run(&mut world))
    });
}

fn structure(criterion: &mut Criterion) {
    suite(criterion, "ecs/spawn", &["each", "batch", "commands"], &SIZES, |variant, count| {
        let mut queue = CommandQueue::new();
        let mut spawn = move |world: &mut World| match variant {
            "each" => (0..count).for_each(|index| _ = world.spawn(body(index))),
            "batch" => _ = world.spawn_batch((0..count).map(body)),
            _ => {
                (0..count).for_each(|index| queue.spawn(body(index)));
                queue.apply(world);
            }
        };
        move |bencher: &mut Bencher| {
            bencher.iter_batched_ref(World::new, &mut spawn, BatchSize::PerIteration)
        }
    });
    suite(criterion, "ecs/despawn", &["shuffled"], &SIZES, |_, count| {
        let despawn = |(world, ids): &mut (World, Vec<Entity>)| {
            ids.iter().for_each(|&id| _ = world.despawn(id))
        };
        move |bencher: &mut Bencher| {
            bencher.iter_batched_ref(|| bodies(count), despawn, BatchSize::PerIteration)
        }
    });
    repeatable(criterion, "add_remove", "shuffled", |world, ids| {
        ids.iter().for_each(|&id| _ = world.insert(id, Extra(0)));
        ids.iter().for_each(|&id| _ = world.remove::<Extra>(id));
    });
}

/// The same five jobs on worlds that fit the second cache, the third, and neither.
fn scale(criterion: &mut Criterion) {
    let jobs = ["spawn", "iterate", "get", "snapshot", "despawn"];
    let sizes = [10_000, 100_000, 1_000_000, 10_000_000];
    suite(criterion, "ecs/scale", &jobs, &sizes, |job, count| {
        let (mut world, ids) = bodies(count);
        let mut snapshot = world.snapshot();
        move |bencher: &mut Bencher| match job {
            "spawn" => bencher.iter_batched_ref(
                World::new,
                |world| _ = world.spawn_batch((0..count).map(body)),
                BatchSize::PerIteration,
            ),
            "iterate" => bencher.iter(|| advance(&mut world)),
            "get" => bencher.iter(|| read_each(&world, &ids)),
            "snapshot" => bencher.iter(|| world.snapshot_into(&mut snapshot)),
            _ => bencher.iter_custom(|turns| {
                let turn = |_| {
                    world.restore(&snapshot);
                    let started = Instant::now();
                    ids.iter().for_each(|&id| _ = world.despawn(id));
                    started.elapsed()
                };
                (0..turns).map(turn).sum()
            }),
        }
    });
}
