//! A* that queues only the cells where a shortest path may have to turn (jump point search).
//!
//! Of equally short paths it follows the one that takes its diagonal steps first. So from a queued cell
//! it walks each diagonal, runs straight from every cell of that, and queues where the runs stop.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use glam::IVec2;

use super::{Grid, STEPS, turns, ways};

/// The costs of steps. Rounding the second changes a length by less than one part in ten billion.
const STRAIGHT: u64 = 1 << 32;
const DIAGONAL: u64 = (SQRT_2 * STRAIGHT as f64 + 0.5) as u64;

#[derive(Clone, Copy, Default)]
struct Visit {
    cost: u64,
    parent: [u16; 2],
    /// The rest counts only if this is the current search.
    search: u16,
    /// That of the run which arrived.
    way: u8,
    is_closed: bool,
}

const _: () = assert!(size_of::<Visit>() == 16);

/// Finds shortest paths on any grid. Keep one: once it has grown, a search allocates nothing.
#[derive(Default)]
pub struct Pathfinder {
    visits: Vec<Visit>,
    /// The least that a path through a cell can cost, and the cell.
    queue: BinaryHeap<Reverse<(u64, [u16; 2])>>,
    corners: Vec<IVec2>,
    search: u16,
    goal: IVec2,
}

/// A shortest path, which lasts until its [`Pathfinder`] is next used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Path<'a>(&'a [IVec2]);

impl<'a> Path<'a> {
    /// The start, each cell where it turns, and the goal unless that is the start.
    pub fn corners(self) -> &'a [IVec2] {
        self.0
    }

    /// Every cell, from the start to the goal.
    pub fn cells(self) -> impl Iterator<Item = IVec2> {
        let legs = self.0.array_windows().flat_map(|&[from, to]| {
            (1..=(to - from).abs().max_element()).map(move |at| from + (to - from).signum() * at)
        });
        self.0.first().copied().into_iter().chain(legs)
    }

    /// In cells' widths.
    pub fn length(self) -> f64 {
        let steps: IVec2 = self.0.array_windows().map(|&[from, to]| steps(to - from)).sum();
        f64::from(steps.x) + f64::from(steps.y) * SQRT_2
    }
}

/// The straight and the diagonal steps that cover an offset over open ground.
#[inline(always)]
fn steps(offset: IVec2) -> IVec2 {
    let offset = offset.abs();
    IVec2::new((offset.x - offset.y).abs(), offset.min_element())
}

#[inline(always)]
fn cost(offset: IVec2) -> u64 {
    let steps = steps(offset);
    steps.x as u64 * STRAIGHT + steps.y as u64 * DIAGONAL
}

#[inline(always)]
fn widen(cell: [u16; 2]) -> IVec2 {
    IVec2::from(cell.map(i32::from))
}

impl Pathfinder {
    /// A shortest path, unless either end is blocked or nothing joins them.
    pub fn find(&mut self, grid: &Grid, from: IVec2, to: IVec2) -> Option<Path<'_>> {
        (grid.is_open(from) && grid.is_open(to)).then_some(())?;
        if self.search == u16::MAX {
            self.visits.clear();
            self.search = 0;
        }
        self.visits.resize(self.visits.len().max(grid.open.len()), Visit::default());
        (self.search, self.goal) = (self.search + 1, to);
        self.queue.clear();
        self.offer(grid, (from, 0), from, 0);
        loop {
            let cell = widen(self.queue.pop()?.0.1);
            let visit = &mut self.visits[grid.place(cell)];
            if cell == to {
                return Some(self.trace(grid, from));
            } else if !std::mem::replace(&mut visit.is_closed, true) {
                let (way, origin) = (visit.way as usize, (cell, visit.cost));
                let wanted =
                    if cell == from { !0 } else { 1 << way | turns(grid.neighbours(cell), way) };
                for way in ways(wanted & grid.exits[grid.place(cell)]) {
                    match way % 2 {
                        0 => self.run(grid, origin, cell, way),
                        _ => self.slant(grid, origin, way),
                    }
                }
            }
        }
    }

    /// Follows a diagonal from a cell of some cost, with a run along either axis from each step.
    fn slant(&mut self, grid: &Grid, origin: (IVec2, u64), way: usize) {
        let mut cell = origin.0;
        while grid.exits[grid.place(cell)] >> way & 1 != 0 {
            cell += STEPS[way];
            if cell == self.goal {
                return self.offer(grid, origin, cell, way);
            }
            self.run(grid, origin, cell, way - 1);
            self.run(grid, origin, cell, (way + 1) % 8);
        }
    }

    #[inline(always)]
    fn run(&mut self, grid: &Grid, origin: (IVec2, u64), from: IVec2, way: usize) {
        let (step, length, to_goal) = (STEPS[way], grid.run(from, way), self.goal - from);
        let meets_goal = to_goal.perp_dot(step) == 0 && (1..=length).contains(&to_goal.dot(step));
        let end = if meets_goal { self.goal } else { from + step * length };
        if grid.open[grid.place(end)] {
            self.offer(grid, origin, end, way);
        }
    }

    #[inline]
    fn offer(&mut self, grid: &Grid, (parent, so_far): (IVec2, u64), cell: IVec2, way: usize) {
        let narrow = |cell: IVec2| cell.to_array().map(|part| part as u16);
        let (visit, so_far) = (&mut self.visits[grid.place(cell)], so_far + cost(cell - parent));
        if visit.search != self.search || so_far < visit.cost {
            let (parent, search, way) = (narrow(parent), self.search, way as u8);
            *visit = Visit { cost: so_far, parent, search, way, is_closed: false };
            self.queue.push(Reverse((so_far + cost(self.goal - cell), narrow(cell))));
        }
    }

    fn trace(&mut self, grid: &Grid, from: IVec2) -> Path<'_> {
        let (corners, mut cell) = (&mut self.corners, self.goal);
        corners.clear();
        corners.push(cell);
        while cell != from {
            let parent = widen(self.visits[grid.place(cell)].parent);
            let bend = parent + (cell - parent).signum() * steps(cell - parent).y;
            for next in [bend, parent] {
                match corners[..] {
                    [.., last] if last == next => {}
                    [.., before, ref mut last]
                        if (*last - before).signum() == (next - *last).signum() =>
                    {
                        *last = next
                    }
                    _ => corners.push(next),
                }
            }
            cell = parent;
        }
        corners.reverse();
        Path(corners)
    }
}
