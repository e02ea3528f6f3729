//! Checks convex polygons, and works out how they meet.

use std::f64::consts::{E, PI};

use glam::{DVec2, Vec3, Vec3Swizzles};

use super::locate::Index;
use super::{Corner, Edge, NONE, NavMesh, NavMeshError, Polygon, plan, widen};

const MOST_EDGES: usize = 1 << 24;
const MOST_SIDES: usize = 256;
/// How far a corner may be out of line, for each metre that it is from the origin: a few roundings.
const ROUNDING: f64 = 4.0 * f32::EPSILON as f64;

impl NavMesh {
    /// Makes a mesh of polygons that are convex when seen from above. Each lists 3 to 256 places in
    /// `vertices`, either way round. Two polygons are joined where they list the same two in a row.
    pub fn from_polygons(
        vertices: &[Vec3],
        polygons: impl IntoIterator<Item: AsRef<[u32]>>,
    ) -> Result<Self, NavMeshError> {
        let (mut mesh, mut ring) = (Self::default(), Vec::new());
        for (number, polygon) in polygons.into_iter().enumerate() {
            ring.clear();
            ring.extend_from_slice(polygon.as_ref());
            let added = mesh.add(vertices, &mut ring);
            added.map_err(|why| NavMeshError(format!("polygon {number}: {why}")))?;
        }
        mesh.pair_edges()?;
        mesh.gather_vertices(vertices);
        mesh.label_islands();
        mesh.index = Index::new(&mesh);
        Ok(mesh)
    }

    fn add(&mut self, vertices: &[Vec3], ring: &mut [u32]) -> Result<(), String> {
        let sides = ring.len();
        if !(3..=MOST_SIDES).contains(&sides) {
            return Err(format!("expected 3 to {MOST_SIDES} corners, found {sides}"));
        } else if self.edges.len() + sides > MOST_EDGES {
            return Err(format!("a mesh has at most {MOST_EDGES} corners in all"));
        }
        for &vertex in &*ring {
            let point = vertices.get(vertex as usize);
            let count = vertices.len();
            check(*point.ok_or_else(|| format!("it lists vertex {vertex}, of only {count}"))?)?;
        }
        let at = |ring: &[u32], corner: usize| plan(vertices[ring[corner % sides] as usize]);
        let centre = (0..sides).map(|corner| at(ring, corner)).sum::<DVec2>() / sides as f64;
        let sector = |side| (at(ring, side) - centre).perp_dot(at(ring, side + 1) - centre);
        if (0..sides).map(sector).sum::<f64>() < 0.0 {
            ring.reverse();
        }
        for side in 0..sides {
            let (from, along) = (at(ring, side), at(ring, side + 1) - at(ring, side));
            let is_behind = |corner| {
                let point: DVec2 = at(ring, corner);
                let slack = ROUNDING * point.abs().max(from.abs()).max_element() * along.length();
                along.perp_dot(point - from) < -slack || corner != side && point == from
            };
            if along.perp_dot(centre - from) <= 0.0 || (0..sides).any(is_behind) {
                return Err("seen from above, it must be convex and have an area".into());
            }
        }
        // The true centre is often in line with a corner and other vertices, and rounding would then
        // decide on which side of them a search starts.
        let centre =
            centre + (at(ring, 0) - centre) / (PI * PI) + (at(ring, 1) - centre) / (E * E * E);
        let (first, sides, polygon) =
            (self.edges.len() as u32, sides as u32, self.polygons.len() as u32);
        self.edges.extend((0..).zip(ring).map(|(side, &mut vertex)| Edge {
            from: vertices[vertex as usize].xz(),
            vertex,
            polygon,
            next: first + (side + 1) % sides,
            previous: first + (side + sides - 1) % sides,
            twin: NONE,
            is_corner: false,
        }));
        let edges = first..first + sides;
        self.polygons.push(Polygon { edges, island: NONE, is_dead_end: false, centre });
        Ok(())
    }

    fn pair_edges(&mut self) -> Result<(), NavMeshError> {
        let keyed = |(number, edge): (u32, &Edge)| {
            let (from, to) = (edge.vertex, self.edge(edge.next).vertex);
            ([from.min(to), from.max(to)], from < to, number)
        };
        let mut sorted: Vec<_> = (0..).zip(&self.edges).map(keyed).collect();
        sorted.sort_unstable();
        for &[(ends, way, one), (other_ends, other_way, other)] in sorted.array_windows() {
            if ends == other_ends && way == other_way {
                let [one, other] = [one, other].map(|edge| self.edge(edge).polygon);
                let [from, to] = ends;
                return Err(NavMeshError(format!(
                    "polygons {one} and {other} are on the same side of the edge from vertex {from} \
                     to {to}: give each floor its own vertices"
                )));
            } else if ends == other_ends {
                (self.edges[one as usize].twin, self.edges[other as usize].twin) = (other, one);
            }
        }
        Ok(())
    }

    /// Numbers the vertices afresh, one for each fan of polygons. So ground that meets only at a point
    /// is not joined there.
    fn gather_vertices(&mut self, given: &[Vec3]) {
        let mut is_done = vec![false; self.edges.len()];
        let all = 0..self.edges.len() as u32;
        // A fan that has walls must be entered at its first.
        let walls: Vec<_> = all.clone().filter(|&edge| self.edge(edge).twin == NONE).collect();
        for first in walls.into_iter().chain(all) {
            if is_done[first as usize] {
                continue;
            }
            let (vertex, start) = (self.vertices.len() as u32, self.spokes.len());
            self.vertices.push(given[self.edge(first).vertex as usize]);
            let (mut spoke, mut last) = (first, first);
            while spoke != NONE && !std::mem::replace(&mut is_done[spoke as usize], true) {
                self.spokes.push(spoke);
                last = self.edge(spoke).previous;
                spoke = self.edge(last).twin;
            }
            let walls = [self.edge(self.edge(first).next).from, self.edge(last).from];
            let [one, other] = walls.map(|wall| wall.as_dvec2() - self.edge(first).from.as_dvec2());
            let is_corner = spoke == NONE && one.perp_dot(other) <= 0.0;
            for &spoke in &self.spokes[start..] {
                let edge = &mut self.edges[spoke as usize];
                (edge.vertex, edge.is_corner) = (vertex, is_corner);
            }
            if !is_corner {
                self.spokes.truncate(start);
            }
            self.corners.push(Corner { walls, spokes: start as u32..self.spokes.len() as u32 });
        }
    }

    fn label_islands(&mut self) {
        let mut waiting = Vec::new();
        for island in 0..self.polygons.len() as u32 {
            waiting.push(island);
            while let Some(polygon) = waiting.pop() {
                let polygon = &mut self.polygons[polygon as usize];
                if polygon.island == NONE {
                    let edges = &self.edges[widen(&polygon.edges)];
                    let portals = edges.iter().filter(|edge| edge.twin != NONE);
                    (polygon.island, polygon.is_dead_end) = (island, portals.clone().count() == 1);
                    waiting.extend(portals.map(|edge| self.edges[edge.twin as usize].polygon));
                }
            }
        }
    }
}

pub(super) fn check(point: Vec3) -> Result<(), String> {
    let most = NavMesh::FURTHEST;
    let is_near = point.abs().cmple(Vec3::splat(most)).all();
    is_near.then_some(()).ok_or_else(|| {
        format!("expected coordinates from -{most} to {most}, found {:?}", point.to_array())
    })
}
