//! Covers the floors with flat rectangles, and those with triangles that meet corner to corner.

use std::iter::successors;

use glam::{DVec3, IVec2};

use super::floors::{Floor, STEPS};
use super::{MOST_RECTANGLES, NONE};

#[derive(Clone, Copy)]
pub struct Point {
    /// In half cells.
    pub at: IVec2,
    pub height: f32,
}

impl Point {
    /// With the height last.
    pub fn widen(self) -> DVec3 {
        self.at.as_dvec2().extend(self.height.into())
    }
}

/// Triangles whose corners turn left.
#[derive(Default)]
pub struct Surface {
    pub points: Vec<Point>,
    /// One that has been removed is all `NONE`.
    pub triangles: Vec<[u32; 3]>,
    /// The triangles at each point.
    pub fans: Vec<Vec<u32>>,
}

impl Surface {
    /// Twice the area, which is negative if the corners turn right.
    pub fn area(&self, corners: [u32; 3]) -> i64 {
        let [a, b, c] = corners.map(|corner| self.points[corner as usize].at);
        let (one, other) = (b - a, c - a);
        i64::from(one.x) * i64::from(other.y) - i64::from(one.y) * i64::from(other.x)
    }

    /// A triangle's corners, starting from one of them.
    pub fn turned(&self, triangle: u32, first: u32) -> [u32; 3] {
        match self.triangles[triangle as usize] {
            [a, b, c] if b == first => [b, c, a],
            [a, b, c] if c == first => [c, a, b],
            corners => corners,
        }
    }

    /// The triangle on the left of an edge, and its third corner.
    pub fn left_of(&self, from: u32, to: u32) -> Option<(u32, u32)> {
        let fans = [from, to].map(|end| &self.fans[end as usize]);
        let fan = if fans[0].len() < fans[1].len() { fans[0] } else { fans[1] };
        fan.iter().find_map(|&triangle| {
            let [first, second, third] = self.turned(triangle, from);
            (first == from && second == to).then_some((triangle, third))
        })
    }

    fn add_point(&mut self, at: IVec2, height: f32) -> u32 {
        self.points.push(Point { at, height });
        self.fans.push(Vec::new());
        self.points.len() as u32 - 1
    }

    fn add_triangle(&mut self, corners: [u32; 3]) {
        let number = self.triangles.len() as u32;
        corners.iter().for_each(|&corner| self.fans[corner as usize].push(number));
        self.triangles.push(corners);
    }
}

struct Rectangle {
    /// The floor at its lowest x and z.
    first: u32,
    size: IVec2,
}

impl Rectangle {
    /// Each corner of a cell on its outline, as a floor and which corner; and whether it turns there.
    fn outline(&self, floors: &[Floor], mut visit: impl FnMut(u32, usize, bool)) {
        let mut at = self.first;
        for way in 0..4 {
            for step in 0..self.size[way % 2] {
                if step > 0 {
                    at = floors[at as usize].links[way];
                }
                visit(at, (way + 2) % 4, step == 0);
            }
        }
    }
}

/// Heights within a rectangle differ from its first by at most `flatness`. Fails if there are too many.
pub fn cover(floors: &[Floor], flatness: f32) -> Option<Surface> {
    let rectangles = rectangles(floors, flatness)?;
    // The number of the point at each corner of each floor, plus one.
    let (mut surface, mut marks) = (Surface::default(), vec![[0; 4]; floors.len()]);
    for rectangle in &rectangles {
        rectangle.outline(floors, |at, corner, turns| {
            if turns && marks[at as usize][corner] == 0 {
                let (mark, mut heights) = (surface.points.len() as u32 + 1, Vec::new());
                for (at, corner) in meeting(floors, at, corner) {
                    if std::mem::replace(&mut marks[at as usize][corner], mark) != mark {
                        heights.push(f64::from(floors[at as usize].height));
                    }
                }
                let centre = floors[at as usize].cell * 2 + 1;
                let height = heights.iter().sum::<f64>() / heights.len() as f64;
                surface.add_point(centre + STEPS[corner] + STEPS[(corner + 1) % 4], height as f32);
            }
        });
    }
    let mut ring = Vec::new();
    for rectangle in &rectangles {
        ring.clear();
        rectangle.outline(floors, |at, corner, _| {
            ring.extend(marks[at as usize][corner].checked_sub(1));
        });
        if let [a, b, c, d] = ring[..] {
            surface.add_triangle([a, b, c]);
            surface.add_triangle([a, c, d]);
        } else {
            let first = &floors[rectangle.first as usize];
            let hub = surface.add_point(first.cell * 2 + rectangle.size, first.height);
            ring.push(ring[0]);
            ring.array_windows().for_each(|&[from, to]| surface.add_triangle([hub, from, to]));
        }
    }
    Some(surface)
}

/// The floors that meet at a corner of one, each with which of its own corners that is. Some repeat.
fn meeting(floors: &[Floor], at: u32, corner: usize) -> impl Iterator<Item = (u32, usize)> {
    let round = move |way: usize, turn: usize| {
        let next = move |&(at, corner): &(u32, usize)| {
            let to = floors[at as usize].links[(corner + way) % 4];
            (to != NONE).then_some((to, (corner + turn) % 4))
        };
        successors(Some((at, corner)), next).take(4)
    };
    round(0, 1).chain(round(1, 3))
}

fn rectangles(floors: &[Floor], flatness: f32) -> Option<Vec<Rectangle>> {
    let mut is_free: Vec<_> = floors.iter().map(|floor| floor.is_kept).collect();
    let (mut rectangles, mut row) = (Vec::new(), Vec::new());
    for (first, floor) in (0..).zip(floors) {
        if !is_free[first as usize] {
            continue;
        }
        let fits = |is_free: &[bool], at: u32| {
            at != NONE
                && is_free[at as usize]
                && (floors[at as usize].height - floor.height).abs() <= flatness
        };
        let along = successors(Some(first), |&at| Some(floors.get(at as usize)?.links[0]));
        row.clear();
        row.extend(along.take_while(|&at| fits(&is_free, at)));
        let mut size = IVec2::new(row.len() as i32, 0);
        while row.iter().all(|&at| fits(&is_free, at)) {
            for at in &mut row {
                is_free[*at as usize] = false;
                *at = floors[*at as usize].links[1];
            }
            size.y += 1;
        }
        rectangles.push(Rectangle { first, size });
        (rectangles.len() <= MOST_RECTANGLES).then_some(())?;
    }
    Some(rectangles)
}
