//! A map of rooms, for paths and flow fields.

use linefill::Random;
use linefill::ai::Grid;
use linefill::glam::IVec2;

/// From one wall to the next.
const ROOM: u32 = 8;

/// A square of rooms seven cells wide. Four walls in five have a door somewhere.
pub fn rooms(side: u32) -> Grid {
    let mut random = Random::new(7);
    let is_floor = |cell: IVec2| (cell % ROOM as i32).min_element() > 0;
    let mut grid = Grid::new(side, side, is_floor).expect("a side within the limit");
    let corners = || (0..side as i32).step_by(ROOM as usize);
    for corner in corners().flat_map(|y| corners().map(move |x| IVec2::new(x, y))) {
        for along in IVec2::AXES {
            let door = corner + along * (1 + random.below(ROOM as usize - 1) as i32);
            grid.set_open(door, random.below(5) > 0);
        }
    }
    grid
}

/// Pairs of open cells, anywhere on a grid.
pub fn errands(grid: &Grid, count: usize) -> Vec<[IVec2; 2]> {
    let (mut random, size) = (Random::new(8), grid.size().to_array());
    let cells =
        std::iter::repeat_with(|| size.map(|side| random.below(side as usize) as i32).into());
    let cells: Vec<_> = cells.filter(|&cell| grid.is_open(cell)).take(2 * count).collect();
    cells.as_chunks().0.into()
}
