//! Clips one piece to a face of another.

use glam::Vec3;

use super::Patch;
use crate::geometry::{Convex, Kind, unit};

/// A flat side of a piece's core: a polygon in space, or a segment.
pub(super) struct Face {
    pub normal: Vec3,
    origin: Vec3,
    radius: f32,
    /// A direction across the face, and how far from the origin the face reaches that way.
    sides: [(Vec3, f32); 4],
    count: usize,
}

/// The corners of a point, a segment or a polygon, in order.
struct Ring {
    corners: [Vec3; 8],
    count: usize,
}

/// The box's axis that is most along a direction, turned that way, and the other two; and its half
/// sizes along them. In the plane, the second lies in the plane.
#[inline(always)]
fn side_of_box(cuboid: &Convex, direction: Vec3, flat: bool) -> ([Vec3; 3], [f32; 3]) {
    let along = cuboid.along_axes(direction).to_array();
    let first = usize::from(along[1].abs() > along[0].abs());
    let order = if !flat && along[2].abs() > along[first].abs() {
        [2, 0, 1]
    } else {
        [first, 1 - first, 2]
    };
    let (mut axes, half) = (order.map(|axis| cuboid.points[2 + axis]), cuboid.half().to_array());
    axes[0] *= 1f32.copysign(along[order[0]]);
    (axes, order.map(|axis| half[axis]))
}

fn side_of_polygon(polygon: &Convex, direction: Vec3) -> [Vec3; 3] {
    let facing = |a: &[Vec3; 3], b: &[Vec3; 3]| a[2].dot(direction).total_cmp(&b[2].dot(direction));
    polygon.edges().max_by(facing).unwrap_or_default()
}

impl Face {
    /// The one that looks most in a direction.
    #[inline]
    pub fn of(convex: &Convex, direction: Vec3, flat: bool) -> Self {
        let ([a, b, c, ..], radius) = (convex.points, convex.radius);
        let segment = |[from, to, normal]: [Vec3; 3]| {
            let sides = [(to - from, from.distance_squared(to)), (from - to, 0.0)];
            Self { normal, origin: from, radius, sides: [0, 1, 0, 1].map(|at| sides[at]), count: 2 }
        };
        match convex.kind() {
            Kind::Ball => segment([a, a, direction]),
            Kind::Capsule => {
                segment([a, b, unit(direction.reject_from(b - a)).unwrap_or_default()])
            }
            Kind::Polygon => segment(side_of_polygon(convex, direction)),
            Kind::Box => {
                let ([normal, x, y], [out, wide, high]) = side_of_box(convex, direction, flat);
                let sides = [(x, wide), (-x, wide), (y, high), (-y, high)];
                Self {
                    normal,
                    origin: a + normal * out,
                    radius,
                    sides,
                    count: if flat { 2 } else { 4 },
                }
            }
            Kind::Triangle => {
                let plane = convex.plane();
                let [first, second, third] = [b - a, c - b, a - c].map(|edge| edge.cross(plane));
                let sides = [(first, 0.0), (second, second.dot(b - a)), (third, 0.0), (third, 0.0)];
                Self {
                    normal: plane * plane.dot(direction).signum(),
                    origin: a,
                    radius,
                    sides,
                    count: 3,
                }
            }
        }
    }

    /// Fills a patch with the points of a piece that lie over it within `margin`, if there are any.
    pub fn clip(&self, other: &Convex, margin: f32, flat: bool, patch: &mut Patch) -> bool {
        let mut ring = Ring::of(other, -self.normal, self.origin, flat);
        for &(direction, limit) in &self.sides[..self.count] {
            ring.clip(direction, limit);
        }
        let (mut points, mut count) = ([(Vec3::ZERO, 0.0); 8], 0);
        for &corner in &ring.corners[..ring.count] {
            let separation = self.normal.dot(corner) - self.radius - other.radius;
            points[count % 8] =
                (corner - self.normal * (other.radius + separation * 0.5), separation);
            count += usize::from(separation <= margin);
        }
        if count > 4 {
            count = keep_widest(&mut points[..count], self.normal);
        }
        (patch.normal, patch.count) = (self.normal, count);
        patch.points = std::array::from_fn(|at| (self.origin + points[at].0, points[at].1));
        count > 0
    }
}

impl Ring {
    /// The side of a piece's core that looks most in a direction, measured from `origin`.
    #[inline(always)]
    fn of(convex: &Convex, direction: Vec3, origin: Vec3, flat: bool) -> Self {
        let [a, b, c] = [0, 1, 2].map(|at| convex.points[at] - origin);
        let ([a, b, c, d], count) = match convex.kind() {
            Kind::Ball => ([a; 4], 1),
            Kind::Capsule => ([a, b, b, b], 2),
            Kind::Triangle => ([a, b, c, c], 3),
            Kind::Polygon => {
                let [from, to, _] = side_of_polygon(convex, direction);
                ([from, to, to, to].map(|corner| corner - origin), 2)
            }
            Kind::Box => {
                let ([normal, x, y], [out, wide, high]) = side_of_box(convex, direction, flat);
                let (middle, x, y) = (a + normal * out, x * wide, y * high);
                (
                    [middle + x + y, middle - x + y, middle - x - y, middle + x - y],
                    if flat { 2 } else { 4 },
                )
            }
        };
        Self { corners: [a, b, c, d, d, d, d, d], count }
    }

    /// Cuts off what is further than `limit` in a direction.
    #[inline(always)]
    fn clip(&mut self, direction: Vec3, limit: f32) {
        let (mut beyond, mut outside) = ([0.0; 8], 0);
        for (beyond, corner) in beyond.iter_mut().zip(&self.corners[..self.count]) {
            *beyond = direction.dot(*corner) - limit;
            outside += usize::from(*beyond > 0.0);
        }
        if outside == 0 {
            return;
        }
        let (corners, count) = (self.corners, std::mem::take(&mut self.count));
        let crossing = |from: usize, to: usize| {
            corners[from]
                + (corners[to] - corners[from]) * (beyond[from] / (beyond[from] - beyond[to]))
        };
        if count == 2 && outside == 1 {
            (self.corners[usize::from(beyond[1] > 0.0)], self.count) = (crossing(0, 1), 2);
        } else if outside < count {
            let mut last = count - 1;
            for at in 0..count {
                // Written whether or not it is kept, which is quicker than guessing wrong.
                let mut add = |corner: Vec3, is_kept: bool| {
                    if let Some(slot) = self.corners.get_mut(self.count) {
                        (*slot, self.count) = (corner, self.count + usize::from(is_kept));
                    }
                };
                add(crossing(last, at), (beyond[last] > 0.0) != (beyond[at] > 0.0));
                add(corners[at], beyond[at] <= 0.0);
                last = at;
            }
        }
    }
}

/// Moves to the front the deepest point and up to three that span the most with it, and counts them.
fn keep_widest(points: &mut [(Vec3, f32)], normal: Vec3) -> usize {
    let mut pick = |slot: usize, score: &dyn Fn(&[(Vec3, f32)], usize) -> f32| {
        let scores = (slot..points.len()).map(|at| (score(points, at), at));
        let best =
            scores.fold((f32::MIN, slot), |best, next| if next.0 > best.0 { next } else { best });
        points.swap(slot, best.1);
        best.0
    };
    let area = |points: &[(Vec3, f32)], at: usize| {
        (points[1].0 - points[0].0).cross(points[at].0 - points[0].0).dot(normal)
    };
    pick(0, &|points, at| -points[at].1);
    pick(1, &|points, at| points[at].0.distance_squared(points[0].0));
    pick(2, &|points, at| area(points, at).abs());
    // The last is the furthest outside the triangle so far.
    let outside = pick(3, &|points, at| {
        let side = |from: usize| {
            let (from, to) = (points[from].0, points[(from + 1) % 3].0);
            (points[at].0 - from).cross(to - from).dot(normal) * area(points, 2).signum()
        };
        side(0).max(side(1)).max(side(2))
    });
    3 + usize::from(outside > 0.0)
}
