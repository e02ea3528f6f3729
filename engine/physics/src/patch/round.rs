//! The axis between any piece and a ball or a capsule: the line through their cores' nearest points.

use glam::{Vec3, Vec3A};

use super::{Axis, Source};
use crate::geometry::{Convex, Kind, length, nearest_between, nearest_on, tangents};

/// Cores nearer than this give no sure direction.
const MERGED: f32 = 1e-5;

/// The axis from one core's point by way of `apart` to the other's, unless they are the same.
#[inline(always)]
fn between(on_first: Vec3, apart: Vec3, radii: [f32; 2]) -> Option<Axis> {
    let distance = length(apart);
    (distance > MERGED).then(|| along(on_first, apart * (1.0 / distance), distance, radii))
}

#[inline(always)]
fn along(on_first: Vec3, normal: Vec3, distance: f32, radii: [f32; 2]) -> Axis {
    let separation = distance - radii[0] - radii[1];
    let source = Source::Point(on_first + normal * (radii[0] + separation * 0.5));
    Axis { normal, separation, source }
}

/// Two capsules that cross touch at one point, however near each is to the other's length.
#[inline]
pub(super) fn may_lie_along(first: &Convex, second: &Convex, normal: Vec3) -> bool {
    let [a, b] = [first, second].map(|capsule| capsule.points[1] - capsule.points[0]);
    let skew = a.cross(b).dot(normal);
    first.kind() != Kind::Capsule || skew * skew < 0.0025 * a.length_squared() * b.length_squared()
}

#[inline]
pub(super) fn with_round(first: &Convex, second: &Convex, flat: bool) -> Axis {
    let (a, b, radii) = (first.ends(), second.ends(), [first.radius, second.radius]);
    let [near, far] = match (first.kind(), second.kind()) {
        (Kind::Ball, _) => [a[0], b[0]],
        (_, Kind::Ball) => [nearest_on(a, b[0]), b[0]],
        _ => nearest_between(a, b),
    };
    between(near, far - near, radii).unwrap_or_else(|| {
        let aside = tangents((a[1] - a[0]).normalize_or(Vec3::X))[0];
        let normal =
            if flat { aside } else { (a[1] - a[0]).cross(b[1] - b[0]).normalize_or(aside) };
        let normal = normal * normal.dot(second.centre() - near).signum();
        along(near, normal, normal.dot(second.support(-normal) - near), radii)
    })
}

#[inline]
pub(super) fn with_box(cuboid: &Convex, round: &Convex, flat: bool) -> Axis {
    let (centre, half) = (cuboid.points[0], cuboid.half());
    let [from, to] = round.ends().map(|end| cuboid.along_axes(end - centre));
    let near = if round.kind() == Kind::Ball { from } else { nearest_to_box(from, to, half) };
    let on_box = near.max(-half).min(half);
    let axes = cuboid.axes();
    between(centre + axes * on_box, axes * (near - on_box), [0.0, round.radius]).unwrap_or_else(
        || {
            // The core is inside: it leaves through a face, or sideways past an edge.
            let edges = Vec3::AXES.map(|axis| axis.cross(to - from).normalize_or_zero());
            let ways = Vec3::AXES.into_iter().chain(edges).filter(|way| *way != Vec3::ZERO);
            let ways = ways.filter(|way| !flat || way.z == 0.0).map(|way| {
                let way = way * way.dot(from + to).signum();
                (way.dot(from).min(way.dot(to)) - way.abs().dot(half), way)
            });
            let (distance, way) = ways.reduce(further).unwrap_or((0.0, Vec3::Y));
            along(centre + axes * near, axes * way, distance, [0.0, round.radius])
        },
    )
}

fn further(best: (f32, Vec3), next: (f32, Vec3)) -> (f32, Vec3) {
    if next.0 > best.0 + MERGED { next } else { best }
}

/// The point of a segment nearest to a box about the origin. The squared distance's slope rises in
/// straight pieces between the places where the segment crosses a face's plane.
#[inline]
fn nearest_to_box(from: Vec3, to: Vec3, half: Vec3) -> Vec3 {
    let (start, along, half) = (Vec3A::from(from), Vec3A::from(to - from), Vec3A::from(half));
    let slope = |share: f32| {
        let point = start + along * share;
        let parts = (point - point.max(-half).min(half)) * along;
        parts.x + parts.y + parts.z
    };
    let (mut low, mut high) = ((0.0, slope(0.0)), (1.0, slope(1.0)));
    if low.1 >= 0.0 || high.1 <= 0.0 {
        return if low.1 >= 0.0 { from } else { to };
    }
    for &share in
        [(-half - start) / along, (half - start) / along].map(|at| at.to_array()).as_flattened()
    {
        if share > low.0 && share < high.0 {
            let here = (share, slope(share));
            (low, high) = if here.1 < 0.0 { (here, high) } else { (low, here) };
        }
    }
    from + (to - from) * (low.0 + (high.0 - low.0) * (low.1 / (low.1 - high.1)))
}

fn nearest_of(pairs: impl Iterator<Item = [Vec3; 2]>) -> [Vec3; 2] {
    let span = |[a, b]: [Vec3; 2]| a.distance_squared(b);
    pairs.reduce(|best, next| if span(next) < span(best) { next } else { best }).unwrap_or_default()
}

pub(super) fn with_polygon(polygon: &Convex, round: &Convex) -> Axis {
    let (ends, radii) = (round.ends(), [0.0, round.radius]);
    let aside = Vec3::Z.cross(ends[1] - ends[0]).try_normalize();
    let ways = polygon.edges().map(|edge| edge[2]).chain(aside).chain(aside.map(|way| -way));
    let ways = ways.map(|way| (way.dot(round.support(-way) - polygon.support(way)), way));
    let (distance, way) = ways.reduce(further).unwrap_or((0.0, Vec3::Y));
    let [near, far] =
        nearest_of(polygon.edges().map(|[from, to, _]| nearest_between([from, to], ends)));
    let outside = between(near, far - near, radii).filter(|_| distance > 0.0);
    outside.unwrap_or_else(|| along(near, way, distance, radii))
}

pub(super) fn with_triangle(triangle: &Convex, round: &Convex, margin: f32) -> Axis {
    let ([a, b, c, ..], ends, radii) = (triangle.points, round.ends(), [0.0, round.radius]);
    let plane = triangle.plane();
    let normal = plane * plane.dot(round.centre() - a).signum();
    let heights = ends.map(|end| normal.dot(end - a));
    let low = usize::from(heights[1] < heights[0]);
    let edges = [[a, b], [b, c], [c, a]];
    let is_over = |point: Vec3| {
        edges.iter().all(|[from, to]| (to - from).cross(point - from).dot(plane) >= 0.0)
    };
    // The lower end, or where the core goes through the plane.
    let sunk =
        if heights[low] < 0.0 { heights[low] / (heights[low] - heights[1 - low]) } else { 0.0 };
    let lowest = ends[low] + (ends[1 - low] - ends[low]) * sunk;
    let face = along(lowest - normal * heights[low].max(0.0), normal, heights[low], radii);
    if face.separation > margin || is_over(lowest) {
        return face;
    }
    let [near, far] = nearest_of(edges.iter().map(|&edge| nearest_between(edge, ends)));
    between(near, far - near, radii).unwrap_or(face)
}
