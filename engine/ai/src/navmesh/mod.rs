//! The ground that walkers can stand on, as convex polygons that know their neighbours.
//!
//! Polygons are joined by the vertices that they share, never by where they lie, so floors may be
//! stacked. Geometry is worked out on the plan, which is (x, z), in `f64`: differences and products of
//! vertices are then exact, and every test of a side agrees with every other.

mod bake;
mod build;
mod crowd;
mod locate;
mod search;
mod walk;

use std::ops::Range;

pub use bake::{Stature, Terrain};
pub use crowd::{Crowd, Walker};
use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};
pub use search::MeshPathfinder;

const NONE: u32 = u32::MAX;

/// Why there is no navmesh.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NavMeshError(String);

/// Where the centre of a walker may be, with y up. [`bake`](Self::bake) one from a level's triangles,
/// or make it [from polygons](Self::from_polygons).
#[derive(Clone, Debug, Default)]
pub struct NavMesh {
    vertices: Vec<Vec3>,
    /// One for each vertex.
    corners: Vec<Corner>,
    /// The edges that leave each corner, from its first wall round to its second.
    spokes: Vec<u32>,
    polygons: Vec<Polygon>,
    /// Each polygon's in turn, with the polygon on their left.
    edges: Vec<Edge>,
    index: locate::Index,
}

#[derive(Clone, Debug)]
struct Polygon {
    edges: Range<u32>,
    /// Polygons that can be walked between have the same.
    island: u32,
    /// Whether only one edge leads out of it.
    is_dead_end: bool,
    /// A point well inside it.
    centre: DVec2,
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    from: Vec2,
    /// The vertex at `from`.
    vertex: u32,
    polygon: u32,
    next: u32,
    previous: u32,
    /// The same edge in the polygon beyond, or `NONE` for a wall.
    twin: u32,
    /// Whether a shortest path may turn at `from`.
    is_corner: bool,
}

const _: () = assert!(size_of::<Edge>() == 32);

/// A vertex on a wall, with at least half a turn of open ground about it. Others have no spokes.
#[derive(Clone, Debug, Default)]
struct Corner {
    /// The far ends of its walls. The ground lies leftwards of the first, as far as the second.
    walls: [Vec2; 2],
    spokes: Range<u32>,
}

/// A point of a [`NavMesh`]. It means nothing to any other mesh, which may panic if given it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    point: Vec3,
    polygon: u32,
}

impl Place {
    /// Where it is.
    pub fn point(self) -> Vec3 {
        self.point
    }
}

#[inline(always)]
fn plan(point: Vec3) -> DVec2 {
    point.xz().as_dvec2()
}

#[inline(always)]
fn widen(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

impl NavMesh {
    /// No coordinate of a mesh, or of what it is baked from, is further from 0.
    pub const FURTHEST: f32 = 16384.0;

    /// The corners of its polygons.
    pub fn vertices(&self) -> &[Vec3] {
        &self.vertices
    }

    /// Each polygon's places in [`vertices`](Self::vertices). [`from_polygons`](Self::from_polygons)
    /// makes the same mesh of them again.
    pub fn polygons(&self) -> impl ExactSizeIterator<Item = impl Iterator<Item = u32>> {
        let all = self.polygons.iter();
        all.map(|polygon| self.edges[widen(&polygon.edges)].iter().map(|edge| edge.vertex))
    }

    /// Whether there is a path between two places. It takes constant time.
    pub fn joins(&self, from: Place, to: Place) -> bool {
        self.polygons[from.polygon as usize].island == self.polygons[to.polygon as usize].island
    }

    #[inline(always)]
    fn edge(&self, edge: u32) -> &Edge {
        &self.edges[edge as usize]
    }

    #[inline(always)]
    fn edges_of(&self, polygon: u32) -> &[Edge] {
        &self.edges[widen(&self.polygons[polygon as usize].edges)]
    }

    #[inline(always)]
    fn ends(&self, edge: &Edge) -> [DVec2; 2] {
        [edge.from.as_dvec2(), self.edge(edge.next).from.as_dvec2()]
    }
}
