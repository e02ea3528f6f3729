//! Makes a layer's colliders from the pieces of its tiles.
//!
//! Only a tile grid knows its neighbours, and so has no seams. Boxes therefore go into one grid, whose
//! cells are a map's cut as finely as half and quarter tiles need. Those that fit no such cut are
//! joined where they lie flush.

use std::collections::HashMap;

use glam::{IVec2, UVec2, Vec2};
use linefill_sim::{Collider2, Shape2};

use super::looks::UP;
use super::pieces::{Cutter, Piece};

const FINEST_CUT: u32 = 8;
/// What physics takes in one grid.
const MOST_MARKS: u64 = 1 << 24;
const LONGEST_GRID: f32 = 1e6;

/// A layer's cells, and the pieces of each of its tiles from a cell's top left corner.
pub(super) struct Solids<'a> {
    pub cell: Vec2,
    /// How far from a cut an edge may be, since shapes are drawn by hand.
    pub slack: f32,
    pub runs: &'a [(IVec2, Vec<u32>)],
    pub tiles: &'a [Vec<Piece>],
}

impl Solids<'_> {
    pub fn colliders(&self, cutter: &mut Cutter) -> Result<Vec<Collider2>, String> {
        let spans = self.cells().map(|(cell, _)| [cell, cell + 1]);
        let Some([low, high]) = spans.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]) else {
            return Ok(Vec::new());
        };
        let size = (high - low).as_uvec2();
        let is_short = (size.as_vec2() * self.cell).max_element() < LONGEST_GRID;
        let marks = |cuts: &UVec2| {
            u64::from(size.x) * u64::from(size.y) * u64::from(cuts.element_product())
        };
        let cuts = [UVec2::new(self.best_cut(0), self.best_cut(1)), UVec2::ONE];
        let cuts = cuts.into_iter().find(|cuts| is_short && marks(cuts) <= MOST_MARKS);

        let sorted: Vec<_> = self.tiles.iter().map(|pieces| self.sort(pieces, cuts)).collect();
        let mut colliders = Vec::new();
        if let Some(cuts) = cuts.filter(|_| sorted.iter().any(|(stamp, _)| !stamp.is_empty())) {
            cutter.marks.spend(marks(&cuts) as usize)?;
            let width = (size.x * cuts.x) as usize;
            let mut grid = vec![b'.'; marks(&cuts) as usize];
            for (cell, tile) in self.cells() {
                let corner = (cell - low).as_uvec2() * cuts;
                for (y, row) in (corner.y as usize..).zip(sorted[tile].0.chunks(cuts.x as usize)) {
                    grid[y * width + corner.x as usize..][..row.len()].copy_from_slice(row);
                }
            }
            let rows = grid
                .chunks(width)
                .map(|row| String::from_utf8_lossy(row).trim_end_matches('.').into());
            let mut collider = Collider2::new(Shape2::Tiles {
                size: self.cell / cuts.as_vec2(),
                rows: rows.collect(),
            });
            collider.position = IVec2::new(low.x, high.y).as_vec2() * self.cell * UP;
            colliders.push(collider);
        }

        let mut loose = Vec::new();
        for (cell, tile) in self.cells() {
            cutter.pieces.spend(sorted[tile].1.len())?;
            loose.extend(
                sorted[tile].1.iter().map(|piece| piece.moved(cell.as_vec2() * self.cell * UP)),
            );
        }
        colliders.extend(self.join(self.join(loose, 0), 1).into_iter().map(Piece::collider));
        Ok(colliders)
    }

    /// Each cell that has pieces, and its place among the tiles.
    fn cells(&self) -> impl Iterator<Item = (IVec2, usize)> {
        self.runs.iter().flat_map(move |(start, cells)| {
            (start.x..).zip(cells).filter_map(move |(x, &number)| {
                let tile = number.checked_sub(1)? as usize;
                (!self.tiles.get(tile)?.is_empty()).then_some((start.with_x(x), tile))
            })
        })
    }

    /// The fewest parts of a cell's side that fit the most boxes.
    fn best_cut(&self, axis: usize) -> u32 {
        let fitting = |&cuts: &u32| {
            self.tiles
                .iter()
                .flatten()
                .filter(|piece| self.span(piece, axis, cuts).is_some())
                .count()
        };
        (1..=FINEST_CUT).rev().max_by_key(fitting).unwrap_or(1)
    }

    /// The first part that a box covers along an axis, and the one past its last.
    fn span(&self, piece: &Piece, axis: usize, cuts: u32) -> Option<[usize; 2]> {
        let Piece::Box(corners, _) = piece else { return None };
        let part = self.cell[axis] / cuts as f32;
        let [a, b] = corners.map(|corner| {
            let edge = (corner * UP)[axis];
            let nearest = (edge / part).round();
            let fits = (nearest * part - edge).abs() <= self.slack
                && (0.0..=cuts as f32).contains(&nearest);
            fits.then_some(nearest as usize)
        });
        a.zip(b).filter(|(a, b)| a != b).map(|(a, b)| [a.min(b), a.max(b)])
    }

    /// A tile's marks in the grid, if it has any, and the pieces that those leave out.
    fn sort<'p>(&self, pieces: &'p [Piece], cuts: Option<UVec2>) -> (Vec<u8>, Vec<&'p Piece>) {
        let (mut stamp, mut loose) = (Vec::new(), Vec::new());
        for piece in pieces {
            let fitted = |cuts: UVec2| {
                Some((cuts, self.span(piece, 0, cuts.x)?, self.span(piece, 1, cuts.y)?))
            };
            let Some((cuts, [left, right], [top, bottom])) = cuts.and_then(fitted) else {
                loose.push(piece);
                continue;
            };
            stamp.resize(cuts.element_product() as usize, b'.');
            let (mark, bottom) =
                if matches!(piece, Piece::Box(_, true)) { (b'-', top + 1) } else { (b'#', bottom) };
            for row in stamp.chunks_mut(cuts.x as usize).take(bottom).skip(top) {
                row[left..right].iter_mut().filter(|old| **old != b'#').for_each(|old| *old = mark);
            }
        }
        (stamp, loose)
    }

    /// Joins each box to an earlier one that it continues: to the right, or else downwards.
    fn join(&self, pieces: Vec<Piece>, axis: usize) -> Vec<Piece> {
        let (mut joined, mut open) = (Vec::<Piece>::new(), HashMap::new());
        for piece in pieces {
            let Piece::Box([low, high], one_way) = piece else {
                joined.push(piece);
                continue;
            };
            let key = |edge: f32| {
                (
                    [edge, low[1 - axis], high[1 - axis]]
                        .map(|it| (it / self.slack).round() as i64),
                    one_way,
                )
            };
            let (start, end) = if axis == 0 { (low.x, high.x) } else { (high.y, low.y) };
            let earlier = open.remove(&key(start)).filter(|_| axis == 0 || !one_way);
            match earlier.map(|at: usize| &mut joined[at]) {
                Some(Piece::Box(old, _)) => *old = [old[0].min(low), old[1].max(high)],
                _ => joined.push(piece),
            }
            open.insert(key(end), earlier.unwrap_or(joined.len() - 1));
        }
        joined
    }
}
