//! `linefill path`: shortest paths on a grid map, or on the navmesh of some geometry.

mod grid;
mod mesh;
mod plan;

use std::path::PathBuf;

use clap::{ArgGroup, Args};

use crate::{Outcome, has_extension};

/// A picture's longer side has about this many pixels.
const PICTURE_SIDE: i32 = 1024;
const BLOCKED: [u8; 4] = [38, 44, 60, 255];
const OPEN: [u8; 4] = [226, 230, 238, 255];
const WAY: [u8; 4] = [235, 110, 20, 255];
/// The start's and the goal's.
const ENDS: [[u8; 4]; 2] = [[20, 160, 80, 255], [40, 90, 235, 255]];

const BAKING: &str = "The walker for whom geometry is baked (by default, a level's own Navigation)";

#[derive(Args)]
#[command(group(ArgGroup::new("question").required(true).multiple(true).args(["queries", "from", "picture"])))]
pub struct Paths {
    /// A level, .glb, .gltf or .obj to bake a navmesh from; a .mesh that is one; or a .map grid
    file: PathBuf,
    /// A table of starts and goals, or for a grid a .scen file: print each length, or none
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to", "picture"])]
    queries: Option<PathBuf>,
    /// Where one path starts, as X,Y on a grid or a .mesh: print its length and its corners, or none
    #[arg(long, value_name = "X,Y,Z", requires = "to", allow_hyphen_values = true, value_parser = point)]
    from: Option<Point>,
    /// Where it ends
    #[arg(long, value_name = "X,Y,Z", requires = "from", allow_hyphen_values = true, value_parser = point)]
    to: Option<Point>,
    /// Save the ground and that path as a PNG, seen from above
    #[arg(long, value_name = "FILE.png", value_parser = png_name)]
    picture: Option<PathBuf>,
    /// How far it keeps from walls and drops (0.4)
    #[arg(long, value_name = "METRES", help_heading = BAKING)]
    radius: Option<f32>,
    /// The lowest ceiling that it passes under (1.8)
    #[arg(long, value_name = "METRES", help_heading = BAKING)]
    height: Option<f32>,
    /// The highest ledge that it walks up (0.35)
    #[arg(long, value_name = "METRES", help_heading = BAKING)]
    step: Option<f32>,
    /// The steepest ground that it stands on (50)
    #[arg(long, value_name = "DEGREES", help_heading = BAKING, value_parser = clap::value_parser!(u8).range(..=85))]
    slope: Option<u8>,
}

/// Two or three coordinates.
#[derive(Clone)]
struct Point(Vec<f32>);

fn point(text: &str) -> Result<Point, &'static str> {
    let number = |part: &str| part.trim().parse().ok().filter(|number: &f32| number.is_finite());
    let numbers = text.split(',').map(number).collect::<Option<Vec<_>>>();
    let point = numbers.filter(|numbers| matches!(numbers.len(), 2 | 3)).map(Point);
    point.ok_or("expected a point such as 1.5,0,-4, or a column and a row such as 12,7")
}

/// Refusing other names keeps a slip from overwriting the map.
fn png_name(text: &str) -> Result<PathBuf, &'static str> {
    let is_png = text.to_ascii_lowercase().ends_with(".png");
    is_png.then(|| text.into()).ok_or("expected a name that ends in .png")
}

fn length(length: Option<f64>) -> String {
    length.map_or("none\n".into(), |length| format!("{length:.6}\n"))
}

impl Paths {
    pub fn run(&self) -> Outcome {
        if self.is_grid() { self.on_grid() } else { self.on_mesh() }
    }

    pub fn mistake(&self) -> Option<String> {
        let (is_grid, is_flat) = (self.is_grid(), self.is_flat());
        let mut ends = self.from.iter().chain(&self.to).map(|end| &end.0);
        let is_sized = self.radius.or(self.height).or(self.step).is_some() || self.slope.is_some();
        let mistake = if is_grid && ends.clone().flatten().any(|number| number.fract() != 0.0) {
            "on a grid, --from and --to take whole numbers"
        } else if is_flat && ends.clone().any(|end| end.len() != 2) {
            "on a .map or a .mesh, --from and --to take X,Y"
        } else if !is_flat && ends.any(|end| end.len() != 3) {
            "in space, --from and --to take X,Y,Z, with y up; a grid's name ends in .map"
        } else if is_flat && is_sized {
            "--radius, --height, --step and --slope are for geometry that is baked"
        } else {
            return None;
        };
        Some(mistake.into())
    }

    fn is_grid(&self) -> bool {
        has_extension(&self.file, &["map"])
    }

    fn is_flat(&self) -> bool {
        has_extension(&self.file, &["map", "mesh"])
    }

    fn ends(&self) -> Option<[&[f32]; 2]> {
        Some([&self.from.as_ref()?.0, &self.to.as_ref()?.0])
    }
}
