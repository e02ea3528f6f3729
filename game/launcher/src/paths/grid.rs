//! Paths on a grid map.

use std::fmt::Write;

use linefill::Image;
use linefill::ai::{Grid, Path, Pathfinder};
use linefill::glam::IVec2;
use linefill_import::{GridMap, ImportError, save_png};

use super::{BLOCKED, ENDS, OPEN, PICTURE_SIDE, Paths, WAY};
use crate::Outcome;

fn length(path: Option<Path>) -> String {
    super::length(path.map(|path| path.length()))
}

impl Paths {
    pub(super) fn on_grid(&self) -> Outcome {
        let (map, mut finder) = (GridMap::read(&self.file)?, Pathfinder::default());
        let is_open = |cell: IVec2| map.open[(cell.y * map.width as i32 + cell.x) as usize];
        let grid = Grid::new(map.width, map.height, is_open)
            .map_err(|why| ImportError::new(&self.file, why))?;
        if let Some(queries) = &self.queries {
            let queries = map.read_queries(queries)?.into_iter();
            return Ok(queries.map(|[from, to]| length(finder.find(&grid, from, to))).collect());
        }
        let ends = self.ends().map(|ends| ends.map(|end| IVec2::new(end[0] as i32, end[1] as i32)));
        for end @ IVec2 { x, y } in ends.into_iter().flatten() {
            if end != end.clamp(IVec2::ZERO, grid.size() - 1) {
                let cause =
                    format!("{x},{y} is outside the map of {} by {}", map.width, map.height);
                return Err(ImportError::new(&self.file, cause).into());
            } else if !grid.is_open(end) {
                linefill::say!("warning: {x},{y} is blocked");
            }
        }
        let path = ends.and_then(|[from, to]| finder.find(&grid, from, to));
        if let Some(file) = &self.picture {
            save_png(file, &picture(&grid, ends, path))?;
        }
        let mut text = ends.map(|_| length(path)).unwrap_or_default();
        for IVec2 { x, y } in path.into_iter().flat_map(Path::corners) {
            writeln!(text, "{x},{y}")?;
        }
        Ok(text)
    }
}

fn picture(grid: &Grid, ends: Option<[IVec2; 2]>, path: Option<Path>) -> Image {
    let scale = (PICTURE_SIDE / grid.size().max_element()).max(1);
    let size = grid.size() * scale;
    let area = |low: IVec2, high: IVec2| {
        (low.y..high.y).flat_map(move |y| (low.x..high.x).map(move |x| IVec2::new(x, y)))
    };
    let ground = |pixel: IVec2| if grid.is_open(pixel / scale) { OPEN } else { BLOCKED };
    let mut pixels: Vec<_> = area(IVec2::ZERO, size).map(ground).collect();
    let mut mark = |cell: IVec2, least: i32, color| {
        let (corner, spare) = (cell * scale, (least - scale).max(0) / 2);
        for pixel in area((corner - spare).max(IVec2::ZERO), (corner + scale + spare).min(size)) {
            pixels[(pixel.y * size.x + pixel.x) as usize] = color;
        }
    };
    path.into_iter().flat_map(Path::cells).for_each(|cell| mark(cell, 3, WAY));
    ends.into_iter().flatten().zip(ENDS).for_each(|(end, color)| mark(end, 12, color));
    Image::new(size.x as u32, size.y as u32, pixels).expect("a pixel for each place")
}
