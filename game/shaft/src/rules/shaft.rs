//! The tiles of the three sections that exist: above the hero, around them and below.
//!
//! The origin is the top left corner of the upper section, so no coordinate grows with depth.

use linefill::glam::IVec2;
use linefill::prelude::*;

/// The side of a tile, in pixels.
pub const TILE: f32 = 16.0;
/// The tiles from wall to wall.
pub const COLUMNS: usize = 11;
/// The rows of one section.
pub const ROWS: usize = 20;
pub const SECTION_HEIGHT: f32 = ROWS as f32 * TILE;

#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tile {
    #[default]
    Air,
    Rock,
    /// A shot breaks it.
    Block,
    /// A block with gems in it.
    Ore,
    /// Rock that hurts from above.
    Spikes,
}

impl Tile {
    pub fn is_solid(self) -> bool {
        self != Self::Air
    }

    pub fn is_breakable(self) -> bool {
        matches!(self, Self::Block | Self::Ore)
    }
}

/// A cell is a column and a row, counted from the top left.
#[derive(Resource, Clone, Debug)]
pub struct Shaft {
    pub rows: [[Tile; COLUMNS]; 3 * ROWS],
    /// How many sections the hero has left behind, which is the number of the middle one.
    pub depth: u32,
}

impl Default for Shaft {
    fn default() -> Self {
        Self { rows: [[Tile::Air; COLUMNS]; 3 * ROWS], depth: 0 }
    }
}

impl Shaft {
    pub fn cell_at(point: Vec2) -> IVec2 {
        (Vec2::new(point.x, -point.y) / TILE).floor().as_ivec2()
    }

    pub fn center_of(cell: IVec2) -> Vec2 {
        (cell.as_vec2() + 0.5) * Vec2::new(TILE, -TILE)
    }

    /// The cells that a box overlaps. Touching is not overlapping.
    pub fn cells_under(center: Vec2, half: Vec2) -> impl Iterator<Item = IVec2> {
        let center = Vec2::new(center.x, -center.y);
        let first = ((center - half) / TILE).floor().as_ivec2();
        let end = ((center + half) / TILE).ceil().as_ivec2();
        (first.y..end.y).flat_map(move |y| (first.x..end.x).map(move |x| IVec2::new(x, y)))
    }

    /// All that lies outside is rock.
    pub fn tile(&self, cell: IVec2) -> Tile {
        let row = self.rows.get(cell.y as usize);
        row.and_then(|row| row.get(cell.x as usize)).copied().unwrap_or(Tile::Rock)
    }

    /// Does nothing outside the shaft.
    pub fn set(&mut self, cell: IVec2, tile: Tile) {
        let row = self.rows.get_mut(cell.y as usize);
        if let Some(old) = row.and_then(|row| row.get_mut(cell.x as usize)) {
            *old = tile;
        }
    }

    pub fn blocks(&self, center: Vec2, half: Vec2) -> bool {
        Self::cells_under(center, half).any(|cell| self.tile(cell).is_solid())
    }

    /// A row's number from the top of the first section, where the rows above are negative.
    #[cfg(feature = "client")]
    pub fn rows_down(&self, row: i32) -> i64 {
        (i64::from(self.depth) - 1) * ROWS as i64 + i64::from(row)
    }
}
