//! The formats that are read line by line: grid maps, OBJ, `.mesh`, their queries, and Shaft's layouts.

use linefill::ai::{Grid, NavMesh, Pathfinder, Terrain};
use linefill::prelude::*;
use linefill_import::{GridMap, Polygons, read_path_queries};

use crate::halves;
use crate::scratch::write;

// Shaft's reader is private, and needs no more of the game than these.
#[allow(dead_code, reason = "the game uses the rest")]
#[path = "../../../game/shaft/src/rules/layout.rs"]
mod layout;
const COLUMNS: usize = 11;
const ROWS: usize = 20;
macro_rules! marks {
    ($($name:ident { $($mark:ident)* })*) => {
        $(#[derive(Clone, Copy, Debug, PartialEq)] pub enum $name { $($mark),* })*
    };
}
marks!(Tile { Air Rock Block Ore Spikes } Species { Jelly Bat Beetle Urchin Frog } Loot { Gem Heart });

/// An input is a file for every reader, and then its queries.
pub fn run(input: &[u8]) {
    let [ground, queries] = halves(input);
    _ = layout::Layout::read_all(&String::from_utf8_lossy(ground));
    let (ground, queries) = (write("ground", ground), write("queries", queries));
    if let Ok(map) = GridMap::read(&ground) {
        let is_open = |x: i32, y: i32| map.open[(y * map.width as i32 + x) as usize];
        let Ok(grid) = Grid::new(map.width, map.height, |at| is_open(at.x, at.y)) else { return };
        for [from, to] in map.read_queries(&queries).unwrap_or_default() {
            Pathfinder::default().find(&grid, from, to);
        }
    }
    let mut navigation = Navigation::default();
    let (mesh, is_flat) = match (Polygons::read_mesh(&ground), Polygons::read_obj(&ground)) {
        (Ok(flat), _) => (NavMesh::from_polygons(&flat.vertices, flat.faces), true),
        (_, Ok(faces)) => {
            let (mut terrain, triangles) = (Terrain::default(), faces.triangles());
            // A bake takes as long as its ground is wide, until that is over the limit.
            if faces.vertices.iter().any(|at| (30.0..1e5).contains(&at.abs().max_element())) {
                return;
            }
            terrain.add_surface(triangles);
            (NavMesh::bake(&terrain, &navigation.stature()), false)
        }
        _ => return,
    };
    let Ok(mesh) = mesh else { return };
    navigation.set_mesh(mesh);
    for [from, to] in read_path_queries(&queries, is_flat).unwrap_or_default() {
        navigation.route(from, to, &mut Vec::new());
    }
}

pub fn seeds() -> Vec<Vec<u8>> {
    let layouts = include_str!("../../../game/shaft/src/rules/layouts.txt");
    layouts.split("\n\n").take(3).map(Vec::from).collect()
}
