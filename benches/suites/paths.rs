//! Paths and flow fields through rooms. A size is the grid's cells.

use criterion::{Bencher, Criterion};
use linefill::ai::{FlowField, Pathfinder};
use linefill_benches::{errands, rooms};

use crate::suite;

const CELLS: [usize; 3] = [128 * 128, 512 * 512, 2048 * 2048];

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
}
