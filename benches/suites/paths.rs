//! Paths and flow fields through rooms. A size is the grid's cells, or a crowd's walkers.

use criterion::{Bencher, Criterion};
use linefill::ai::{Crowd, FlowField, MeshPathfinder, NavMesh, Pathfinder, Stature, Walker};
use linefill::prelude::*;
use linefill_benches::{errands, hall_errands, halls, rooms};

use crate::suite;

const CELLS: [usize; 3] = [128 * 128, 512 * 512, 2048 * 2048];
const HALL_CELLS: [usize; 2] = [32 * 32, 128 * 128];

pub fn run(criterion: &mut Criterion) {
    suite(criterion, "ai/path", &["rooms"], &CELLS, |_, cells| {
        let (grid, mut finder) = (rooms(cells.isqrt() as u32), Pathfinder::default());
        let mut errands = errands(&grid, 50).into_iter().cycle();
        move |bencher: &mut Bencher| {
            bencher.iter(|| errands.next().map(|[from, to]| finder.find(&grid, from, to).is_some()))
        }
    });
    suite(criterion, "ai/flow", &["rooms"], &CELLS, |_, cells| {
        let (grid, mut field) = (rooms(cells.isqrt() as u32), FlowField::default());
        let goal = errands(&grid, 1)[0][0];
        move |bencher: &mut Bencher| bencher.iter(|| field.build(&grid, [goal]))
    });
    suite(criterion, "ai/bake", &["rooms"], &HALL_CELLS, |_, cells| {
        let terrain = halls(cells.isqrt() as u32);
        move |bencher: &mut Bencher| bencher.iter(|| NavMesh::bake(&terrain, &Stature::default()))
    });
    suite(criterion, "ai/route", &["rooms"], &HALL_CELLS, |_, cells| {
        let side = cells.isqrt() as u32;
        let mesh =
            NavMesh::bake(&halls(side), &Stature::default()).expect("halls within the limits");
        let mut errands = hall_errands(&mesh, side).into_iter().cycle();
        let (mut finder, mut corners) = (MeshPathfinder::default(), Vec::new());
        move |bencher: &mut Bencher| {
            bencher.iter(|| {
                errands.next().map(|[from, to]| finder.find(&mesh, from, to, &mut corners))
            })
        }
    });
    suite(criterion, "ai/avoid", &["square"], &[100, 10_000], |_, count| {
        let (mut random, side, mut crowd) = (Random::new(9), count.isqrt(), Crowd::default());
        let walkers = Vec::from_iter((0..count).map(|at| {
            let feet = Vec3::new((at % side) as f32, 0.0, (at / side) as f32) * 2.0;
            let wish = random.direction() * 3.0;
            let mut walker = Walker::new(at as u64, feet, 0.4);
            (walker.velocity, walker.wish) = (wish, wish);
            walker
        }));
        move |bencher: &mut Bencher| {
            bencher.iter(|| {
                crowd.fill(walkers.iter().copied());
                walkers.iter().map(|walker| crowd.steer(walker, None, 1.0 / 60.0)).sum::<Vec2>()
            })
        }
    });
}
