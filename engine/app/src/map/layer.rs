//! The component that holds a layer of tiles. A frame visits only the cells that are in sight, so a
//! large map costs no more to draw than a small one.

use std::fmt::Write;
use std::sync::Arc;

use glam::{IVec2, Vec2};
use linefill_ecs::reflect::{References, ReflectError, Shape, StateHasher, Value};
use linefill_ecs::{Component, Reflect};

use super::Properties;
use crate::{Flipbook, Sprite};

/// Tiles in a grid whose top left corner is the entity's [`Position2`](linefill_sim::Position2).
/// Columns count to the right and rows downwards, and either may be negative.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileLayer {
    /// The width and height of a cell, in world units.
    pub cell: Vec2,
    /// Whether it is drawn.
    pub visible: bool,
    /// How fast it scrolls: 1 with the world, 0 not at all.
    pub parallax: Vec2,
    /// Where the middle of the view is when parallax moves nothing.
    pub parallax_origin: Vec2,
    /// Whether cells are drawn from the right, and from the bottom.
    pub reversed: (bool, bool),
    /// Whether cell (0, 0) is shown in every column, and in every row, in place of all others.
    pub repeat: (bool, bool),
    /// Each different tile that its cells hold.
    pub tiles: Vec<Tile>,
    pub(super) runs: Runs,
}

impl Default for TileLayer {
    fn default() -> Self {
        let (parallax_origin, reversed, repeat, tiles, runs) = Default::default();
        let (cell, parallax) = (Vec2::ONE, Vec2::ONE);
        Self { cell, visible: true, parallax, parallax_origin, reversed, repeat, tiles, runs }
    }
}

/// What some cells of a [`TileLayer`] hold.
#[derive(Reflect, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tile {
    /// Its id in its tileset.
    pub id: u32,
    /// Its class, or nothing.
    pub class: String,
    /// How it looks.
    pub sprite: Sprite,
    /// From its cell's top left corner to the sprite's centre.
    pub offset: Vec2,
    /// Radians anticlockwise.
    pub angle: f32,
    /// The images that it shows in turn, by the simulation's clock.
    pub animation: Option<Flipbook>,
    /// Its custom properties.
    pub properties: Properties,
}

impl TileLayer {
    /// The column and row under a point, which is given from the layer's position.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        (point / self.step()).floor().as_ivec2()
    }

    /// The middle of a cell, from the layer's position.
    pub fn center_of(&self, cell: IVec2) -> Vec2 {
        (cell.as_vec2() + 0.5) * self.step()
    }

    /// What a cell holds.
    pub fn get(&self, cell: IVec2) -> Option<&Tile> {
        let runs = &*self.runs.0;
        let after = runs.partition_point(|(start, _)| (start.y, start.x) <= (cell.y, cell.x));
        let (start, cells) = runs[..after].last().filter(|(start, _)| start.y == cell.y)?;
        self.numbered(*cells.get(cell.x.abs_diff(start.x) as usize)?)
    }

    /// Each cell that holds a tile, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, &Tile)> {
        self.runs.0.iter().flat_map(move |(start, cells)| {
            let placed = move |(x, &number)| Some((start.with_x(x), self.numbered(number)?));
            (start.x..).zip(cells).filter_map(placed)
        })
    }

    pub(super) fn step(&self) -> Vec2 {
        Vec2::new(self.cell.x, -self.cell.y)
    }

    pub(super) fn numbered(&self, number: u32) -> Option<&Tile> {
        self.tiles.get(number.checked_sub(1)? as usize)
    }
}

/// Stretches of rows, in order: the first cell of each, and one more than each cell's place among the
/// tiles, or 0. Files give the cells as text, which is a twentieth the size of a list of values.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Runs(pub Arc<[(IVec2, Vec<u32>)]>);

impl Runs {
    /// The first tile, in cell (0, 0).
    pub fn one() -> Self {
        Self([(IVec2::ZERO, vec![1])].into())
    }
}

impl Reflect for Runs {
    const NAME: &'static str = "Runs";

    fn shape() -> Shape {
        Vec::<(IVec2, String)>::shape()
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.count(self.0.len());
        for (start, cells) in self.0.iter() {
            start.hash_state(hasher);
            hasher.count(cells.len());
            hasher.bytes(bytemuck::cast_slice(cells));
        }
    }

    fn to_value(&self) -> Value {
        let run = |(start, cells): &(IVec2, Vec<u32>)| {
            let mut text = String::new();
            cells.iter().for_each(|cell| _ = write!(text, "{cell} "));
            text.pop();
            Value::List(vec![start.to_value(), Value::Text(text)])
        };
        Value::List(self.0.iter().map(run).collect())
    }

    fn from_value(value: &Value, references: &mut dyn References) -> Result<Self, ReflectError> {
        let run = |(at, (start, text)): (usize, (IVec2, String))| {
            let cells = text.split_ascii_whitespace().map(str::parse).collect::<Result<_, _>>();
            let is_near = start.min_element() >= -1 << 30 && start.max_element() <= 1 << 30;
            let wrong = "expected a first cell within 2^30 of 0, and whole numbers between spaces";
            let cells = cells.ok().filter(|_| is_near);
            Ok((start, cells.ok_or_else(|| ReflectError::new(wrong).in_element(at))?))
        };
        let typed = Vec::<(IVec2, String)>::from_value(value, references)?;
        let mut runs =
            typed.into_iter().enumerate().map(run).collect::<Result<Vec<_>, ReflectError>>()?;
        runs.sort_by_key(|(start, _)| (start.y, start.x));
        Ok(Self(runs.into()))
    }

    fn duplicate(&self) -> Self {
        self.clone()
    }
}
