//! Plain patterns of access, on which the cache model is held to cachegrind.

use std::hint::black_box;

use linefill::prelude::*;
use linefill::profile::{read, trace};
use linefill_base::AlignedVec;

use crate::kernels::{Job, Kernel, kernel};

const SIZES: [usize; 4] = [4096, 16_384, 65_536, 262_144];

/// Those in the ECS describe nothing themselves: their queries do.
pub static PATTERNS: [Kernel; 6] = [
    kernel("sequential", "entity", SIZES, |_, count| {
        let mut world = bodies(count).0;
        Job::new(count * 24, move || {
            world.query::<(&mut Place, &Motion)>().for_each(|(place, motion)| place.0 += motion.0);
        })
    }),
    kernel("shuffled", "entity", SIZES, |_, count| {
        let (mut world, mut ids) = bodies(count);
        Random::new(1).shuffle(&mut ids);
        Job::new(count * 20, move || {
            let places = world.query::<&Place>();
            ids.iter().for_each(|&id| _ = black_box(places.get(id).map(|place| place.0)));
        })
    }),
    kernel("strided/24", "load", SIZES, |_, count| loads(count, |at| at * 6)),
    kernel("strided/192", "load", SIZES, |_, count| loads(count, |at| at * 48)),
    kernel("conflicting", "load", SIZES, |_, count| loads(count, down_columns::<1024>)),
    kernel("padded", "load", SIZES, |_, count| loads(count, down_columns::<1040>)),
];

#[derive(Component, Clone, Copy)]
struct Place(Vec3);

#[derive(Component, Clone, Copy)]
struct Motion(Vec3);

fn bodies(count: usize) -> (World, Vec<Entity>) {
    let mut world = World::new();
    let ids =
        world.spawn_batch((0..count).map(|_| (Place(Vec3::ZERO), Motion(Vec3::ONE)))).collect();
    (world, ids)
}

/// Column after column of sixteen rows. With 1,024 words to a row, a column's lines share one set.
fn down_columns<const ROW: usize>(at: usize) -> usize {
    at % 16 * ROW + at / 16 % 1024
}

fn loads(count: usize, word: fn(usize) -> usize) -> Job {
    let words = AlignedVec::<u32>::zeroed((0..count).map(word).max().unwrap_or(0) + 1);
    Job::new(count * 4, move || {
        trace(|trace| (0..count).for_each(|at| _ = trace.touch(read(&words).at(word(at)))));
        (0..count).for_each(|at| _ = black_box(words[word(at)]));
    })
}
