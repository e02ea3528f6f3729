//! Every cell's distance to the nearest goal and its first step there, for a whole crowd to share.
//!
//! Distances spread from the goals in bands as wide as the cheapest step. No cell can improve another
//! of its own band, so a band needs no order, and three lists replace Dijkstra's heap.

use glam::{IVec2, Vec2};

use super::{Grid, STEPS, holds, place, ways};

/// The costs of a straight and a diagonal step. Their ratio is √2 to one part in 100,000.
const COSTS: [u32; 2] = [169, 239];
/// A cell holds its distance, or this.
const UNREACHED: u32 = u32::MAX;
/// The way out of a goal.
const NOWHERE: u8 = 8;

const _: () = assert!((super::MOST_CELLS as u64 + 1) * (COSTS[1] as u64) < UNREACHED as u64);

/// The way to the nearest of some goals from everywhere on a grid. Keep one: once it has grown,
/// building it again allocates nothing.
///
/// Cell (x, y) covers the points from (x, y) to (x + 1, y + 1).
#[derive(Clone, Default)]
pub struct FlowField {
    size: IVec2,
    distances: Vec<u32>,
    /// One of [`STEPS`] for each cell that is reached.
    ways: Vec<u8>,
    /// Places, each with the distance that it had when it was listed.
    bands: [Vec<[u32; 2]>; 3],
}

impl FlowField {
    /// Makes it lead to these goals. Those that are blocked are left out.
    pub fn build(&mut self, grid: &Grid, goals: impl IntoIterator<Item = IVec2>) {
        let Self { size, distances, ways: leads, bands } = self;
        *size = grid.size;
        distances.clear();
        distances.resize(grid.open.len(), UNREACHED);
        leads.resize(grid.open.len(), NOWHERE);
        for goal in goals.into_iter().filter(|&goal| grid.is_open(goal)).map(|it| grid.place(it)) {
            (distances[goal], leads[goal]) = (0, NOWHERE);
            bands[0].push([goal as u32, 0]);
        }
        let (strides, mut band) = (STEPS.map(|step| step.y * (size.x + 2) + step.x), 0);
        while bands.iter().any(|band| !band.is_empty()) {
            let mut cells = std::mem::take(&mut bands[band]);
            for [cell, distance] in cells.drain(..) {
                let is_current = distances[cell as usize] == distance;
                for way in ways(if is_current { grid.exits[cell as usize] } else { 0 }) {
                    let (next, further) =
                        (cell.wrapping_add_signed(strides[way]), distance + COSTS[way % 2]);
                    if further < distances[next as usize] {
                        (distances[next as usize], leads[next as usize]) = (further, way as u8 ^ 4);
                        bands[(further / COSTS[0] % 3) as usize].push([next, further]);
                    }
                }
            }
            bands[band] = cells;
            band = (band + 1) % 3;
        }
    }

    #[inline]
    fn reached(&self, cell: IVec2) -> Option<usize> {
        let place = holds(self.size, cell).then(|| place(self.size, cell))?;
        (self.distances[place] != UNREACHED).then_some(place)
    }

    /// How far a walk from a cell to its nearest goal is, in cells' widths, if there is one.
    #[inline]
    pub fn distance(&self, cell: IVec2) -> Option<f32> {
        Some(self.distances[self.reached(cell)?] as f32 / COSTS[0] as f32)
    }

    /// The cell that such a walk steps to. There is none from a goal.
    #[inline]
    pub fn next(&self, cell: IVec2) -> Option<IVec2> {
        Some(cell + STEPS.get(self.ways[self.reached(cell)?] as usize)?)
    }

    /// The unit vector from a point to the middle of the [next](Self::next) cell. A point that follows it
    /// never enters a blocked cell. One that has been pushed into such a cell is led to the open cell
    /// beside it that is nearest to the point.
    #[inline]
    pub fn direction(&self, point: Vec2) -> Option<Vec2> {
        let cell = point.is_finite().then(|| point.floor().as_ivec2())?;
        let to_middle = |cell: IVec2| cell.as_vec2() + 0.5 - point;
        let way = match self.reached(cell) {
            Some(_) => to_middle(self.next(cell)?),
            None => {
                let beside = STEPS.into_iter().step_by(2).map(|step| cell.saturating_add(step));
                let ways = beside.filter(|&cell| self.reached(cell).is_some()).map(to_middle);
                ways.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?
            }
        };
        Some(way / way.length_squared().sqrt())
    }
}
