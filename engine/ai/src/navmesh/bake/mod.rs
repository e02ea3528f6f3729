//! Turns a level's triangles into the ground on which a walker fits.
//!
//! The triangles are cut into columns, which leaves floors; floors near a wall or a drop are removed; the
//! rest are covered with triangles, which are thinned out and then merged. After the first step all is on
//! a lattice of whole numbers, and each change is tested exactly, so the mesh is sound for any input.

mod columns;
mod cover;
mod floors;
mod merge;
mod thin;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::build::check;
use super::{NONE, NavMesh, NavMeshError};

const MOST_TRIANGLES: usize = 1 << 21;
/// Of triangles, cut by columns. Cells are widened to stay within it.
const MOST_PIECES: f64 = (1 << 23) as f64;
/// The most flat rectangles that the ground may break into.
const MOST_RECTANGLES: usize = 1 << 20;
/// A cell is a whole number of these wide, so that `f32` holds every point of the lattice exactly.
const GRAIN: f32 = 1.0 / 128.0;

/// The size and the abilities of the walkers for whom a mesh is baked, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stature {
    /// How far the mesh keeps from walls and drops.
    pub radius: f32,
    /// The lowest ceiling that they pass under.
    pub height: f32,
    /// The highest ledge that they walk up or down.
    pub step_height: f32,
    /// The steepest ground that they stand on, in radians.
    pub slope_limit: f32,
}

impl Default for Stature {
    fn default() -> Self {
        Self { radius: 0.4, height: 1.8, step_height: 0.35, slope_limit: 50f32.to_radians() }
    }
}

impl Stature {
    /// One that takes the usual steps and slopes.
    pub fn new(radius: f32, height: f32) -> Self {
        Self { radius, height, ..Self::default() }
    }

    fn check(&self) -> Result<(), String> {
        let ranges = [
            ("radius", self.radius, 0.0, 100.0),
            ("height", self.height, 0.01, 1000.0),
            ("step_height", self.step_height, 0.0, 0.9 * self.height),
            ("slope_limit", self.slope_limit, 0.0, 1.5),
        ];
        match ranges.iter().find(|(_, found, least, most)| !(least..=most).contains(&found)) {
            Some((name, found, least, most)) => {
                Err(format!("{name}: expected a number from {least} to {most}, found {found}"))
            }
            None => Ok(()),
        }
    }
}

/// The triangles from which a mesh is baked. They may face either way, overlap and leave cracks.
#[derive(Clone, Debug, Default)]
pub struct Terrain {
    /// Each with the number of its solid, or `NONE`.
    triangles: Vec<([Vec3; 3], u32)>,
}

impl Terrain {
    /// Adds triangles that have no inside.
    pub fn add_surface(&mut self, triangles: impl IntoIterator<Item = [Vec3; 3]>) {
        self.triangles.extend(triangles.into_iter().map(|corners| (corners, NONE)));
    }

    /// Adds the faces of a convex shape. There is no ground inside it.
    pub fn add_solid(&mut self, faces: impl IntoIterator<Item = [Vec3; 3]>) {
        let solid = self.triangles.len() as u32;
        // The top and the bottom cover all that an upright face does.
        let leans = |corners: &[Vec3; 3]| doubled_area(corners) != 0.0;
        self.triangles.extend(faces.into_iter().filter(leans).map(|corners| (corners, solid)));
    }

    /// Adds a solid box of a size about the origin, with each corner moved by `place`.
    pub fn add_box(&mut self, size: Vec3, place: impl Fn(Vec3) -> Vec3) {
        let corner = |bits: u8| {
            place(size * Vec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { -0.5 } else { 0.5 })))
        };
        let faces =
            [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]];
        let halves = faces.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
        self.add_solid(halves.map(|half| half.map(corner)));
    }

    /// The width of a column: a quarter of the radius, or for a large level up to the whole radius.
    fn cell(&self, radius: f32) -> Result<f32, String> {
        let (mut area, mut outline) = (0.0, 0.0);
        for (corners, _) in &self.triangles {
            let [a, b, c] = corners.map(|corner| corner.xz());
            area += f64::from(doubled_area(corners).abs()) / 2.0;
            outline += f64::from((a.max(b).max(c) - a.min(b).min(c)).element_sum());
        }
        let pieces = |cell: f32| {
            let cell = f64::from(cell);
            area / (cell * cell) + outline / cell + self.triangles.len() as f64
        };
        let finest = ((radius / 4.0 / GRAIN) as u32).max(3);
        let mut cells = (finest..=4 * finest).map(|grains| grains as f32 * GRAIN);
        cells.find(|&cell| pieces(cell) <= MOST_PIECES).ok_or_else(|| {
            let pieces = pieces(4.0 * finest as f32 * GRAIN);
            format!(
                "it is too large for a radius of {radius}: its faces cover {area:.0} square metres \
                 and would make {pieces:.0} cells, of at most {MOST_PIECES}; use a larger radius, or \
                 check that it is in metres"
            )
        })
    }
}

/// Of the triangle's plan, with a sign.
fn doubled_area(&[a, b, c]: &[Vec3; 3]) -> f32 {
    (b - a).xz().perp_dot((c - a).xz())
}

impl NavMesh {
    /// The ground on which walkers of a stature fit. The same triangles always give the same bits.
    ///
    /// It refuses more than 2,097,152 triangles, a coordinate beyond [`FURTHEST`](Self::FURTHEST), and
    /// faces that cover more than about seven million squares as wide as the radius.
    pub fn bake(terrain: &Terrain, stature: &Stature) -> Result<Self, NavMeshError> {
        stature.check().map_err(NavMeshError)?;
        let count = terrain.triangles.len();
        if count > MOST_TRIANGLES {
            let why = format!("expected at most {MOST_TRIANGLES} triangles, found {count}");
            return Err(NavMeshError(why));
        }
        let mut points = terrain.triangles.iter().flat_map(|(corners, _)| corners);
        points.try_for_each(|&point| check(point)).map_err(NavMeshError)?;
        let cell = terrain.cell(stature.radius).map_err(NavMeshError)?;

        let slope = Vec2::from_angle(stature.slope_limit);
        let climb = stature.step_height.max(cell * slope.y / slope.x).min(0.9 * stature.height);
        // A ledge of exactly the step's height is climbed, however it is rounded.
        let fit =
            columns::Fit { cell, climb: climb + 1e-3, height: stature.height, level: slope.x };
        let mut floors = columns::floors(terrain, &fit);
        floors::keep_clear(&mut floors, stature.radius / cell);
        floors::drop_scraps(&mut floors);
        let mut surface = cover::cover(&floors, cell / 4.0).ok_or_else(|| {
            NavMeshError(format!(
                "its ground is too rough: it breaks into more than {MOST_RECTANGLES} flat pieces; \
                 use a larger radius"
            ))
        })?;
        drop(floors);
        surface.thin(stature.radius / cell, cell);
        let in_metres = |point: &cover::Point| {
            let at = point.at.as_vec2() * (cell / 2.0);
            let most = Vec3::splat(Self::FURTHEST);
            Vec3::new(at.x, point.height, at.y).clamp(-most, most)
        };
        let vertices: Vec<_> = surface.points.iter().map(in_metres).collect();
        Self::from_polygons(&vertices, merge::polygons(&surface, cell / 2.0))
    }
}
