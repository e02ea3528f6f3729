//! Finds the ground under or near a point, through a grid that lists the polygons over each cell.

use glam::{DVec2, IVec2, Vec2, Vec3};

use super::{NONE, NavMesh, Place, plan};

/// The grid is made coarser until a polygon is listed in this many cells at most, on average.
const MOST_LISTINGS: i64 = 24;
/// The share of the way to its polygon's centre by which a place is moved to be strictly inside.
const NUDGE: f64 = 1e-6;

#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    low: Vec2,
    cells_per_metre: f32,
    size: IVec2,
    /// Where each cell's polygons start in `listed`, and then where the last cell's end.
    starts: Vec<u32>,
    listed: Vec<u32>,
}

impl Index {
    pub fn new(mesh: &NavMesh) -> Self {
        fn bounds(points: impl Iterator<Item = Vec2>) -> [Vec2; 2] {
            points.fold([Vec2::MAX, Vec2::MIN], |[low, high], at| [low.min(at), high.max(at)])
        }
        let count = mesh.polygons.len();
        if count == 0 {
            return Self::default();
        }
        let of_polygon = |polygon| bounds(mesh.edges_of(polygon).iter().map(|edge| edge.from));
        let boxes: Vec<_> = (0..count as u32).map(of_polygon).collect();
        let [low, high] = bounds(boxes.as_flattened().iter().copied());
        let (extent, cells) = ((high - low).max(Vec2::splat(1e-3)), 2.0 * count as f32);
        let side = (extent.element_product() / cells).sqrt().max(extent.max_element() / cells);
        let mut index = Self { low, cells_per_metre: 1.0 / side, ..Self::default() };
        loop {
            index.size = (extent * index.cells_per_metre).as_ivec2() + 1;
            let listings = |&[low, high]: &[Vec2; 2]| {
                i64::from((index.cell(high) - index.cell(low) + 1).element_product())
            };
            if boxes.iter().map(listings).sum::<i64>() <= MOST_LISTINGS * count as i64 {
                break;
            }
            index.cells_per_metre /= 2.0;
        }
        let mut pairs = Vec::new();
        for (polygon, &[low, high]) in (0..).zip(&boxes) {
            pairs.extend(index.cells(low, high).map(|cell| (cell as u32, polygon)));
        }
        pairs.sort_unstable();
        let start = |cell| pairs.partition_point(|&(of, _)| of < cell) as u32;
        index.starts = (0..=index.size.element_product() as u32).map(start).collect();
        index.listed = pairs.into_iter().map(|(_, polygon)| polygon).collect();
        index
    }

    fn cell(&self, point: Vec2) -> IVec2 {
        ((point - self.low) * self.cells_per_metre).as_ivec2().clamp(IVec2::ZERO, self.size - 1)
    }

    fn cells(&self, low: Vec2, high: Vec2) -> impl Iterator<Item = usize> + use<> {
        let (low, high, width) = (self.cell(low), self.cell(high), self.size.x);
        (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| (y * width + x) as usize))
    }

    fn polygons(&self, cell: usize) -> &[u32] {
        &self.listed[self.starts[cell] as usize..self.starts[cell + 1] as usize]
    }
}

impl NavMesh {
    /// The nearest place to a point, if one is within `tolerance`.
    ///
    /// The point may be up to `lift` above its ground for nothing, as the centre of a standing character
    /// is. Distance to ground that is overhead counts twice, so one who jumps keeps to his own floor.
    pub fn nearest(&self, point: Vec3, tolerance: f32, lift: f32) -> Option<Place> {
        if self.polygons.is_empty() || !point.is_finite() {
            return None;
        }
        let (at, mut best) = (plan(point), Place { point, polygon: NONE });
        let mut consider = |cell: usize, least: &mut f64| {
            for &polygon in self.index.polygons(cell) {
                let closest = self.closest(polygon, at);
                let across = closest.distance_squared(at);
                if across > *least {
                    continue;
                }
                let place = self.place(polygon, closest);
                let rise = f64::from(point.y) - f64::from(place.point.y);
                // The last term picks the higher of two floors that are both within the lift.
                let gap = (rise - f64::from(lift)).max(-2.0 * rise).max(1e-3 * rise);
                let distance = across + gap * gap;
                if distance < *least || distance == *least && polygon < best.polygon {
                    (*least, best) = (distance, place);
                }
            }
        };
        let allowed = f64::from(tolerance) + 1e-3 * f64::from(lift);
        let (mut least, at) = (allowed * allowed, at.as_vec2());
        let own = self.index.cells(at, at).next()?;
        consider(own, &mut least);
        let reach = (least.sqrt() as f32).min(1e30);
        for cell in self.index.cells(at - reach, at + reach).filter(|&cell| cell != own) {
            consider(cell, &mut least);
        }
        (best.polygon != NONE).then_some(best)
    }

    /// The point of a polygon's plan that is nearest to `at`.
    fn closest(&self, polygon: u32, at: DVec2) -> DVec2 {
        let (mut best, mut least) = (at, f64::INFINITY);
        for edge in self.edges_of(polygon) {
            let [from, to] = self.ends(edge);
            let (along, offset) = (to - from, at - from);
            if along.perp_dot(offset) < 0.0 {
                let point =
                    from + along * (offset.dot(along) / along.length_squared()).clamp(0.0, 1.0);
                if point.distance_squared(at) < least {
                    (best, least) = (point, point.distance_squared(at));
                }
            }
        }
        best
    }

    /// A point within a hair of a place, and on no edge. Searches start from there, so that a place on
    /// an edge or a vertex needs no cases of its own.
    pub(super) fn inside(&self, place: Place) -> DVec2 {
        let at = self.closest(place.polygon, plan(place.point));
        at + (self.polygons[place.polygon as usize].centre - at) * NUDGE
    }

    /// Gives a point of a polygon's plan its height, from a fan of triangles.
    pub(super) fn place(&self, polygon: u32, at: DVec2) -> Place {
        let edges = self.edges_of(polygon);
        let vertex = |side: usize| self.vertices[edges[side].vertex as usize];
        let (hub, mut height, mut most) = (vertex(0), vertex(0).y, f64::NEG_INFINITY);
        for side in 2..edges.len() {
            let (one, other) = (vertex(side - 1), vertex(side));
            let [first, second, offset] = [plan(one), plan(other), at].map(|it| it - plan(hub));
            let area = first.perp_dot(second);
            let shares = DVec2::new(offset.perp_dot(second), first.perp_dot(offset)) / area;
            let depth = shares.min_element().min(1.0 - shares.element_sum());
            if area > 0.0 && depth > most {
                let rises = Vec2::new(one.y - hub.y, other.y - hub.y).as_dvec2();
                height = hub.y + shares.clamp(DVec2::ZERO, DVec2::ONE).dot(rises) as f32;
                most = depth;
            }
            if most >= 0.0 {
                break;
            }
        }
        Place { point: Vec3::new(at.x as f32, height, at.y as f32), polygon }
    }
}
