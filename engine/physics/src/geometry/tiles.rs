//! Cuts a tile grid into boxes that know which of their sides lie against other tiles.
//!
//! No contact leans towards such a side, so nothing catches on a seam.

use glam::{Vec2, Vec3};

use super::Convex;
use crate::Refusal;
use crate::refusal::{LARGEST, SMALLEST, require, within};

const MOST_TILES: usize = 1 << 24;

/// One cell of a grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tile {
    /// Nothing.
    #[default]
    Empty,
    /// A wall on every side.
    Solid,
    /// A floor for what comes from above, and nothing for what comes from below or the side.
    OneWay,
}

pub(super) fn cut(
    columns: usize,
    size: Vec2,
    tiles: &[Tile],
    add: &mut dyn FnMut(Convex),
) -> Result<(), Refusal> {
    require(tiles.len() <= MOST_TILES, "a grid has at most 16,777,216 tiles")?;
    require(tiles.len().is_multiple_of(columns), "a grid's rows must all be full")?;
    let rows = tiles.len() / columns.max(1);
    for (side, count) in [(size.x, columns), (size.y, rows)] {
        within("a tile's side", side, [SMALLEST, LARGEST / count.max(1) as f32])?;
    }
    let is_solid = |row: usize, column: usize| {
        row < rows && column < columns && tiles[row * columns + column] == Tile::Solid
    };
    for row in 0..rows {
        let look = |column: usize| {
            let tile = tiles[row * columns + column];
            (tile, is_solid(row.wrapping_sub(1), column), is_solid(row + 1, column))
        };
        let mut start = 0;
        // A run of tiles that look alike is one box.
        while start < columns {
            let run @ (tile, above, below) = look(start);
            let end = (start..columns).find(|&column| look(column) != run).unwrap_or(columns);
            if tile != Tile::Empty {
                let half = Vec2::new((end - start) as f32, 1.0) * size * 0.5;
                let corner = Vec2::new(start as f32, (rows - 1 - row) as f32) * size;
                let mut convex = Convex::cuboid((corner + half).extend(0.0), half.extend(0.0));
                let one_way = tile == Tile::OneWay;
                let (left, right) = (is_solid(row, start.wrapping_sub(1)), is_solid(row, end));
                let covered = [right || one_way, above, left || one_way, below || one_way];
                convex.marks[0] = (0..4).map(|side| u8::from(covered[side]) << side).sum();
                convex.marks[1] = one_way.into();
                add(convex);
            }
            start = end;
        }
    }
    Ok(())
}

impl Convex {
    /// The outward normals of a box's sides that lie against other tiles.
    #[inline]
    pub(crate) fn covered_sides(&self) -> impl Iterator<Item = Vec3> {
        let [_, _, x, y, ..] = self.points;
        let sides = [x, y, -x, -y].into_iter().enumerate();
        sides.filter(|(side, _)| self.marks[0] >> side & 1 != 0).map(|(_, normal)| normal)
    }

    #[inline]
    pub(crate) fn is_one_way(&self) -> bool {
        self.marks[1] != 0 && self.kind() == super::Kind::Box
    }
}
