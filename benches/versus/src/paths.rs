//! Shortest paths through rooms, against the pathfinding crate.
//!
//! The peer counts in whole numbers too, and reads each cell's steps from a table made beforehand.

use linefill::ai::{Grid, Pathfinder};
use linefill::glam::IVec2;
use linefill_benches::{errands, rooms};
use pathfinding::prelude::astar;

use crate::contest::Contest;

const SIDE: i32 = 512;
const STRAIGHT: u32 = 470_832;
const DIAGONAL: u32 = 665_857;
const STEPS: [[i32; 2]; 8] = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

/// A bit for each step that leaves each cell.
fn exits(grid: &Grid) -> Vec<u8> {
    let exits = |cell: IVec2| {
        let is_clear = |[x, y]: [i32; 2]| {
            [[x, y], [x, 0], [0, y]].iter().all(|&it| grid.is_open(cell + IVec2::from(it)))
        };
        (0..8).map(|way| u8::from(is_clear(STEPS[way])) << way).sum()
    };
    (0..SIDE * SIDE).map(|at| exits(IVec2::new(at % SIDE, at / SIDE))).collect()
}

fn peer(exits: &[u8], [from, to]: [IVec2; 2]) -> Option<f64> {
    let [start, goal] = [from, to].map(|cell| (cell.y * SIDE + cell.x) as u32);
    let successors = |&at: &u32| {
        let open = exits[at as usize];
        (0..8).filter(move |way| open >> way & 1 != 0).map(move |way| {
            let [x, y] = STEPS[way];
            (at.wrapping_add_signed(y * SIDE + x), if way < 4 { STRAIGHT } else { DIAGONAL })
        })
    };
    let guess = |&at: &u32| {
        let [x, y] =
            [(at % SIDE as u32).abs_diff(to.x as u32), (at / SIDE as u32).abs_diff(to.y as u32)];
        x.abs_diff(y) * STRAIGHT + x.min(y) * DIAGONAL
    };
    let (_, cost) = astar(&start, successors, guess, |&at| at == goal)?;
    Some(f64::from(cost) / f64::from(STRAIGHT))
}

pub fn grid(contest: &mut Contest) {
    let (grid, mut finder) = (rooms(SIDE as u32), Pathfinder::default());
    let (errands, exits) = (errands(&grid, 200), exits(&grid));
    contest.rounds(1, 5, |contest| {
        let find = |&[from, to]: &[IVec2; 2]| Some(finder.find(&grid, from, to)?.length());
        let ours = contest.ours(|| Vec::from_iter(errands.iter().map(find)));
        let theirs = contest.peer("pathfinding", "A*", || {
            Vec::from_iter(errands.iter().map(|&it| peer(&exits, it)))
        });
        for (ours, theirs) in ours.into_iter().zip(theirs) {
            assert!((ours.unwrap_or(-1.0) - theirs.unwrap_or(-1.0)).abs() < 1e-6);
        }
    });
}
