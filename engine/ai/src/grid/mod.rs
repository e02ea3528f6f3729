//! A grid of open and blocked cells, laid out for searching.
//!
//! Each cell has a byte of the steps that leave it. Each of the four straight ways also has a bit for
//! every cell, in the order that a run meets them, so one instruction finds where a run stops.

mod flow;
mod search;

use glam::{IVec2, Vec2Swizzles};

pub use flow::FlowField;
pub use search::{Path, Pathfinder};

/// The eight ways, anticlockwise from +x. Even ones are straight.
const STEPS: [IVec2; 8] = [
    IVec2::new(1, 0),
    IVec2::new(1, 1),
    IVec2::new(0, 1),
    IVec2::new(-1, 1),
    IVec2::new(-1, 0),
    IVec2::new(-1, -1),
    IVec2::new(0, -1),
    IVec2::new(1, -1),
];

const MOST_SIDE: u32 = 1 << 14;
const MOST_CELLS: u32 = 1 << 24;

/// A grid was asked for with a side over 16,384, or with more than 16,777,216 cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a grid of {0} by {1} is over the limits of {MOST_SIDE} a side and {MOST_CELLS} cells")]
pub struct GridTooLarge(u32, u32);

/// Where a walker may stand. It steps to any of eight neighbours, and diagonally only if both cells
/// beside the step are open. All that lies outside is blocked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    size: IVec2,
    /// This and the rest have a border of blocked cells.
    open: Vec<bool>,
    /// A bit for each of [`STEPS`] that can be taken.
    exits: Vec<u8>,
    /// The cells that are blocked, or where a wall beside the run has just ended.
    stops: [Vec<u64>; 4],
}

impl Grid {
    /// Asks `is_open` about every cell, row by row from (0, 0).
    pub fn new(
        width: u32,
        height: u32,
        mut is_open: impl FnMut(IVec2) -> bool,
    ) -> Result<Self, GridTooLarge> {
        if width.max(height) > MOST_SIDE || width * height > MOST_CELLS {
            return Err(GridTooLarge(width, height));
        }
        let count = (width as usize + 2) * (height as usize + 2);
        let mut grid = Self {
            size: IVec2::new(width as i32, height as i32),
            open: vec![false; count],
            exits: vec![0; count],
            stops: std::array::from_fn(|_| vec![u64::MAX; count.div_ceil(64)]),
        };
        let cells =
            (0..height as i32).flat_map(|y| (0..width as i32).map(move |x| IVec2::new(x, y)));
        for cell in cells.clone() {
            let place = grid.place(cell);
            grid.open[place] = is_open(cell);
        }
        cells.for_each(|cell| grid.survey(cell));
        Ok(grid)
    }

    /// Its width and height.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// Whether a walker may stand in a cell.
    pub fn is_open(&self, cell: IVec2) -> bool {
        holds(self.size, cell) && self.open[self.place(cell)]
    }

    /// Opens or blocks a cell, in constant time. One outside the grid stays blocked.
    pub fn set_open(&mut self, cell: IVec2, is_open: bool) {
        let size = self.size;
        if holds(size, cell) {
            let place = self.place(cell);
            self.open[place] = is_open;
            let near = STEPS.into_iter().map(|step| cell + step).chain([cell]);
            near.filter(|&near| holds(size, near)).for_each(|near| self.survey(near));
        }
    }

    #[inline(always)]
    fn place(&self, cell: IVec2) -> usize {
        place(self.size, cell)
    }

    /// A cell's bit among the stops of a straight way.
    #[inline(always)]
    fn bit(&self, cell: IVec2, way: usize) -> usize {
        let (size, cell) =
            if way & 2 == 0 { (self.size, cell) } else { (self.size.yx(), cell.yx()) };
        if way & 4 == 0 { place(size, cell) } else { self.open.len() - 1 - place(size, cell) }
    }

    /// A bit for each neighbour that is open.
    #[inline(always)]
    fn neighbours(&self, cell: IVec2) -> u8 {
        (0..8).map(|way| u8::from(self.open[self.place(cell + STEPS[way])]) << way).sum()
    }

    fn survey(&mut self, cell: IVec2) {
        let (place, round) = (self.place(cell), self.neighbours(cell));
        let flanked = round.rotate_left(1) & round.rotate_right(1);
        self.exits[place] = if self.open[place] { round & (flanked | 0b0101_0101) } else { 0 };
        for way in [0, 2, 4, 6] {
            let (stops, bit) = (!self.open[place] || turns(round, way) != 0, self.bit(cell, way));
            let word = &mut self.stops[way / 2][bit / 64];
            *word = *word & !(1 << (bit % 64)) | u64::from(stops) << (bit % 64);
        }
    }

    /// How many straight steps lead from an open cell to the next stop.
    #[inline(always)]
    fn run(&self, from: IVec2, way: usize) -> i32 {
        let (words, start) = (&self.stops[way / 2], self.bit(from, way));
        let mut at = (start + 1) / 64;
        let mut word = words[at] & u64::MAX << ((start + 1) % 64);
        while word == 0 {
            at += 1;
            word = words[at];
        }
        (at * 64 + word.trailing_zeros() as usize - start) as i32
    }
}

#[inline(always)]
fn holds(size: IVec2, cell: IVec2) -> bool {
    cell.as_uvec2().cmplt(size.as_uvec2()).all()
}

/// A cell's index in rows that have a border.
#[inline(always)]
fn place(size: IVec2, cell: IVec2) -> usize {
    ((cell.y + 1) * (size.x + 2) + cell.x + 1) as usize
}

/// The ways that a straight run may have to turn into, given a cell's open neighbours: square and
/// aslant, to each side on which a wall has just ended. Any other turn could have been made sooner.
#[inline(always)]
fn turns(neighbours: u8, way: usize) -> u8 {
    let round = neighbours.rotate_right(way as u32);
    let left = if round & 0b0000_1100 == 0b0000_0100 { 0b0000_0110 } else { 0 };
    let right = if round & 0b0110_0000 == 0b0100_0000 { 0b1100_0000u8 } else { 0 };
    (left | right).rotate_left(way as u32)
}

/// The numbers of the set bits.
#[inline(always)]
fn ways(mut bits: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let way = (bits != 0).then(|| bits.trailing_zeros() as usize % 8);
        bits &= bits.wrapping_sub(1);
        way
    })
}
