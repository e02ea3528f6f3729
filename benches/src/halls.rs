//! The map of [`rooms`] in space, for navmeshes.

use linefill::ai::{NavMesh, Place, Terrain};
use linefill::glam::{IVec2, Vec3};

use crate::{errands, rooms};

/// The width of a cell, and so of a door, in metres.
const CELL: f32 = 1.5;

fn centre(cell: IVec2) -> Vec3 {
    Vec3::new(cell.x as f32, 0.0, cell.y as f32) * CELL
}

/// A floor, and a box for each blocked cell.
pub fn halls(side: u32) -> Terrain {
    let (grid, mut terrain) = (rooms(side), Terrain::default());
    let (last, width) = (grid.size() - 1, side as f32 * CELL);
    terrain.add_box(Vec3::new(width, 1.0, width), |at| at + centre(last) / 2.0 - Vec3::Y / 2.0);
    let cells = (0..=last.y).flat_map(|y| (0..=last.x).map(move |x| IVec2::new(x, y)));
    for cell in cells.filter(|&cell| !grid.is_open(cell)) {
        terrain.add_box(Vec3::new(CELL, 3.0, CELL), |at| at + centre(cell) + Vec3::Y * 1.5);
    }
    terrain
}

/// Pairs of places that are joined, anywhere on the mesh of [`halls`] of that side.
pub fn hall_errands(mesh: &NavMesh, side: u32) -> Vec<[Place; 2]> {
    let place = |cell| mesh.nearest(centre(cell), 0.5, 0.0).expect("an open cell has ground");
    let all = errands(&rooms(side), 50).into_iter().map(|ends| ends.map(place));
    all.filter(|&[from, to]| mesh.joins(from, to)).collect()
}
