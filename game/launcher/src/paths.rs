//! `linefill path`: shortest paths on a grid map.

use std::fmt::Write;
use std::path::PathBuf;

use clap::{ArgGroup, Args};
use linefill::Image;
use linefill::ai::{Grid, Path, Pathfinder};
use linefill::glam::IVec2;
use linefill::import::{GridMap, ImportError, save_png};

use crate::Outcome;

/// A small map's cells are enlarged to make about this many pixels.
const PICTURE_SIDE: i32 = 1024;
const BLOCKED: [u8; 4] = [38, 44, 60, 255];
const OPEN: [u8; 4] = [226, 230, 238, 255];
const WAY: [u8; 4] = [235, 110, 20, 255];
/// The start's and the goal's.
const ENDS: [[u8; 4]; 2] = [[20, 160, 80, 255], [40, 90, 235, 255]];

#[derive(Args)]
#[command(group(ArgGroup::new("question").required(true).args(["queries", "from"])))]
pub struct Paths {
    /// A .map file, in the format of the Moving AI benchmarks
    map: PathBuf,
    /// A .scen file: print each query's length, or none
    #[arg(long, value_name = "FILE", conflicts_with_all = ["to", "picture"])]
    queries: Option<PathBuf>,
    /// Where one path starts, with 0,0 at the top left: print its length and its corners, or none
    #[arg(long, value_name = "X,Y", requires = "to", allow_hyphen_values = true, value_parser = cell)]
    from: Option<IVec2>,
    /// Where it ends
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = cell)]
    to: Option<IVec2>,
    /// Save the map and that path as a PNG
    #[arg(long, value_name = "FILE.png", value_parser = png_name)]
    picture: Option<PathBuf>,
}

fn cell(text: &str) -> Result<IVec2, &'static str> {
    let parse =
        |(x, y): (&str, &str)| Some(IVec2::new(x.trim().parse().ok()?, y.trim().parse().ok()?));
    text.split_once(',').and_then(parse).ok_or("expected a column and a row, such as 12,7")
}

/// Refusing other names keeps a slip from overwriting the map.
fn png_name(text: &str) -> Result<PathBuf, &'static str> {
    let is_png = text.to_ascii_lowercase().ends_with(".png");
    is_png.then(|| text.into()).ok_or("expected a name that ends in .png")
}

fn length(path: Option<Path>) -> String {
    path.map_or("none\n".into(), |path| format!("{:.6}\n", path.length()))
}

impl Paths {
    pub fn run(&self) -> Outcome {
        let (map, mut finder) = (GridMap::read(&self.map)?, Pathfinder::default());
        let is_open = |cell: IVec2| map.open[(cell.y * map.width as i32 + cell.x) as usize];
        let grid = Grid::new(map.width, map.height, is_open)
            .map_err(|why| ImportError::new(&self.map, why))?;
        if let Some(queries) = &self.queries {
            let queries = map.read_queries(queries)?.into_iter();
            return Ok(queries.map(|[from, to]| length(finder.find(&grid, from, to))).collect());
        }
        let ends = [self.from, self.to].map(Option::unwrap_or_default);
        for end @ IVec2 { x, y } in ends {
            if end != end.clamp(IVec2::ZERO, grid.size() - 1) {
                let cause =
                    format!("{x},{y} is outside the map of {} by {}", map.width, map.height);
                return Err(ImportError::new(&self.map, cause).into());
            } else if !grid.is_open(end) {
                eprintln!("warning: {x},{y} is blocked");
            }
        }
        let path = finder.find(&grid, ends[0], ends[1]);
        if let Some(file) = &self.picture {
            save_png(file, &picture(&grid, ends, path))?;
        }
        let mut text = length(path);
        for IVec2 { x, y } in path.into_iter().flat_map(Path::corners) {
            writeln!(text, "{x},{y}")?;
        }
        Ok(text)
    }
}

fn picture(grid: &Grid, ends: [IVec2; 2], path: Option<Path>) -> Image {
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
    ends.into_iter().zip(ENDS).for_each(|(end, color)| mark(end, 12, color));
    Image::new(size.x as u32, size.y as u32, pixels).expect("a pixel for each place")
}
