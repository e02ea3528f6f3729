//! Cuts triangles into upright columns, one row at a time, and keeps the tops that can be stood on.

use std::ops::RangeInclusive;

use glam::{DVec3, IVec2};

use super::floors::Floor;
use super::{NONE, Terrain};

pub struct Fit {
    pub cell: f32,
    /// The most by which neighbouring floors differ.
    pub climb: f32,
    pub height: f32,
    /// The cosine of the steepest slope.
    pub level: f32,
}

/// A filled stretch of a column.
#[derive(Clone, Copy)]
struct Span {
    low: f32,
    high: f32,
    /// The top of the highest face in it that is level enough.
    tread: f32,
    solid: u32,
}

impl Span {
    fn absorb(&mut self, other: &Self) {
        (self.low, self.high) = (self.low.min(other.low), self.high.max(other.high));
        self.tread = self.tread.max(other.tread);
    }
}

/// A triangle, with x and z counted in cells.
struct Face {
    corners: [DVec3; 3],
    rows: RangeInclusive<i32>,
    is_level: bool,
    solid: u32,
}

/// The least and the greatest of one coordinate.
fn extent(points: &[DVec3], axis: usize) -> [f64; 2] {
    let widened =
        |[low, high]: [f64; 2], point: &DVec3| [low.min(point[axis]), high.max(point[axis])];
    points.iter().fold([f64::INFINITY, f64::NEG_INFINITY], widened)
}

/// The cells that an extent reaches into by more than rounding, and at least one.
fn cells([low, high]: [f64; 2]) -> RangeInclusive<i32> {
    let first = (low + 1e-3).floor() as i32;
    first..=first.max((high - 1e-3).floor() as i32)
}

/// Visits, in order, the ends of what one cell along an axis holds of each side of a polygon.
#[inline(always)]
fn cut(
    ring: &[DVec3],
    axis: usize,
    cell: i32,
    [low, high]: [f64; 2],
    mut visit: impl FnMut(DVec3),
) {
    let [low, high] = [cell, cell + 1].map(|side| f64::from(side).clamp(low, high));
    let mut from = ring[ring.len() - 1];
    for &to in ring {
        if from[axis].max(to[axis]) >= low && from[axis].min(to[axis]) <= high {
            for end in [from, to] {
                let at = end[axis].clamp(low, high);
                let share = || (at - from[axis]) / (to[axis] - from[axis]);
                visit(if at == end[axis] { end } else { from + (to - from) * share() });
            }
        }
        from = to;
    }
}

/// Every floor that has headroom, by row, column and height, linked to those that are a step away.
pub fn floors(terrain: &Terrain, fit: &Fit) -> Vec<Floor> {
    let scale = DVec3::new(fit.cell.into(), 1.0, fit.cell.into());
    let faces = terrain.triangles.iter().map(|&(corners, solid)| {
        let [a, b, c] = corners.map(|corner| corner.as_dvec3());
        let normal = (b - a).cross(c - a);
        let is_level = normal.y.abs() > (f64::from(fit.level) - 1e-6) * normal.length();
        let corners = [a, b, c].map(|corner| corner / scale);
        Face { corners, rows: cells(extent(&corners, 2)), is_level, solid }
    });
    let faces: Vec<_> = faces.collect();
    let mut waiting: Vec<_> = (0..faces.len()).collect();
    waiting.sort_by_key(|&face| std::cmp::Reverse(*faces[face].rows.start()));
    let reach = faces.iter().map(|face| cells(extent(&face.corners, 0)).into_inner());
    let Some((west, east)) = reach.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else {
        return Vec::new();
    };
    let mut row = Row { west: west - 1, ..Row::default() };
    row.columns.resize((east - west + 3) as usize, Vec::new());

    let (mut floors, mut active, mut last_row) = (Vec::new(), Vec::new(), 0);
    while let Some(&next) = active.first().or(waiting.last()) {
        if active.is_empty() && *faces[next].rows.start() != row.z {
            (row.z, last_row) = (*faces[next].rows.start(), floors.len());
        }
        active.extend(std::iter::from_fn(|| waiting.pop_if(|it| faces[*it].rows.contains(&row.z))));
        // The faces of a solid must follow each other.
        active.sort();
        active.iter().for_each(|&face| row.add(&faces[face]));
        let this_row = floors.len();
        row.drain(fit, &mut floors);
        link(&mut floors, this_row, this_row, 2, fit);
        link(&mut floors, last_row, this_row, 3, fit);
        (row.z, last_row) = (row.z + 1, this_row);
        active.retain(|&face| faces[face].rows.contains(&row.z));
    }
    floors
}

#[derive(Default)]
struct Row {
    z: i32,
    /// The x of the first column.
    west: i32,
    columns: Vec<Vec<Span>>,
    /// The columns that have spans.
    filled: Vec<i32>,
    /// The part of the latest face that is in this row.
    band: Vec<DVec3>,
}

impl Row {
    fn add(&mut self, face: &Face) {
        self.band.clear();
        cut(&face.corners, 2, self.z, extent(&face.corners, 2), |point| self.band.push(point));
        let (across, heights) = (extent(&self.band, 0), extent(&self.band, 1));
        for x in cells(across) {
            let [mut low, mut high] = heights;
            if low != high {
                (low, high) = (high, low);
                cut(&self.band, 0, x, across, |at| (low, high) = (low.min(at.y), high.max(at.y)));
            }
            let tread = if face.is_level { high as f32 } else { f32::NEG_INFINITY };
            let span = Span { low: low as f32, high: high as f32, tread, solid: face.solid };
            let column = &mut self.columns[(x - self.west) as usize];
            match column.last_mut() {
                Some(last) if last.solid == span.solid && span.solid != NONE => last.absorb(&span),
                Some(_) => column.push(span),
                None => (self.filled.push(x), column.push(span)).0,
            }
        }
    }

    fn drain(&mut self, fit: &Fit, floors: &mut Vec<Floor>) {
        self.filled.sort();
        for x in self.filled.drain(..) {
            let column = &mut self.columns[(x - self.west) as usize];
            column.sort_unstable_by(|a, b| a.low.total_cmp(&b.low));
            column.dedup_by(|upper, lower| {
                // A sill or a kerb that floats a little is still stepped on.
                let is_joined = upper.low <= lower.high || upper.high <= lower.tread + fit.climb;
                is_joined.then(|| lower.absorb(upper)).is_some()
            });
            for (at, span) in column.iter().enumerate() {
                let ceiling = column.get(at + 1).map_or(f32::INFINITY, |above| above.low);
                if span.high - span.tread <= fit.climb && ceiling - span.high >= fit.height {
                    let (cell, links) = (IVec2::new(x, self.z), [NONE; 4]);
                    floors.push(Floor { cell, height: span.high, ceiling, links, is_kept: true });
                }
            }
            column.clear();
        }
    }
}

/// Links each floor from `first` on to its neighbour in one direction, which is at `other` or later.
fn link(floors: &mut [Floor], mut other: usize, first: usize, way: usize, fit: &Fit) {
    let key = |cell: IVec2, height: f32| (cell.y, cell.x, height);
    for at in first..floors.len() {
        let floor = floors[at];
        let cell = floor.cell + super::floors::STEPS[way];
        while key(floors[other].cell, floors[other].height) < key(cell, floor.height - fit.climb) {
            other += 1;
        }
        let is_near =
            |&it: &usize| floors[it].cell == cell && floors[it].height <= floor.height + fit.climb;
        let has_headroom = |&it: &usize| {
            floor.ceiling.min(floors[it].ceiling) - floor.height.max(floors[it].height)
                >= fit.height
                && floors[it].links[way - 2] == NONE
        };
        if let Some(neighbour) = (other..at).take_while(is_near).find(has_headroom) {
            (floors[at].links[way], floors[neighbour].links[way - 2]) =
                (neighbour as u32, at as u32);
        }
    }
}
