//! The axis between two sharp pieces: the best of their faces' normals and their edges' crossings.

use glam::{Mat3A, Vec3, Vec3A, Vec3Swizzles};

use super::{Axis, Source};
use crate::geometry::{Convex, Kind, nearest_between};

/// A later kind of axis must be better by this, so that a resting body does not flicker between two.
const PREFERENCE: f32 = 5e-4;
/// Edges whose sine squared is below this are parallel, and their faces' normals serve.
const PARALLEL: f32 = 1e-5;

#[inline(always)]
fn greatest(values: Vec3A) -> (f32, usize) {
    let values = values.to_array();
    let at = usize::from(values[1] > values[0]);
    let at = if values[2] > values[at] { 2 } else { at };
    (values[at], at)
}

/// The edge along one of a box's axes that is furthest in a direction.
#[inline]
fn edge_of_box(cuboid: &Convex, axis: usize, direction: Vec3) -> [Vec3; 2] {
    let mut corner = cuboid.half().copysign(cuboid.along_axes(direction));
    corner[axis] = 0.0;
    let middle = cuboid.points[0] + cuboid.axes() * corner;
    let along = cuboid.points[2 + axis] * cuboid.half()[axis];
    [middle - along, middle + along]
}

fn crossing(normal: Vec3, separation: f32, [first, second]: [[Vec3; 2]; 2]) -> Axis {
    let [near, far] = nearest_between(first, second);
    Axis { normal, separation, source: Source::Point((near + far) * 0.5) }
}

/// Works on three axes at a time, with no sums across a register, whose order processors differ on.
#[inline]
pub(super) fn boxes(first: &Convex, second: &Convex, margin: f32, flat: bool) -> Axis {
    let apart = second.points[0] - first.points[0];
    let (a, b) = (Vec3A::from(first.half()), Vec3A::from(second.half()));
    let into_first = Mat3A::from(first.axes()).transpose();
    // The second box's axes and centre, as the first sees them.
    let (turn, centre) = (into_first * Mat3A::from(second.axes()), into_first * Vec3A::from(apart));
    let size = turn.abs();
    let no_depth = if flat { Vec3A::Z * f32::MIN } else { Vec3A::ZERO };
    let own = greatest(centre.abs() - a - size * b + no_depth);
    let other = greatest((turn.transpose() * centre).abs() - b - size.transpose() * a + no_depth);
    let outwards = |axis: Vec3| axis * 1f32.copysign(axis.dot(apart));
    let ((separation, axis), cuboid, source) = if other.0 > own.0 + PREFERENCE {
        (other, second, Source::SecondFace)
    } else {
        (own, first, Source::FirstFace)
    };
    let face = Axis { normal: outwards(cuboid.points[2 + axis]), separation, source };
    if flat || separation > margin {
        return face;
    }

    let mut best = (separation + PREFERENCE, None);
    let sizes = [size.x_axis, size.y_axis, size.z_axis];
    for (at, edge) in [turn.x_axis, turn.y_axis, turn.z_axis].into_iter().enumerate() {
        let (next, last) = ((at + 1) % 3, (at + 2) % 3);
        let span = (edge.yzx() * centre.zxy() - edge.zxy() * centre.yzx()).abs();
        let reach = a.yzx() * sizes[at].zxy() + a.zxy() * sizes[at].yzx();
        let reach = reach + sizes[last] * b[next] + sizes[next] * b[last];
        let sines = edge.yzx() * edge.yzx() + edge.zxy() * edge.zxy();
        let gaps = (span - reach) / Vec3A::from_array(sines.to_array().map(f32::sqrt));
        let (gap, own) =
            greatest(Vec3A::select(sines.cmpgt(Vec3A::splat(PARALLEL)), gaps, Vec3A::MIN));
        best = if gap > best.0 { (gap, Some((own, at))) } else { best };
    }
    let (separation, Some((own, other))) = best else { return face };
    if separation > margin {
        return Axis { separation, ..face };
    }
    let normal = outwards(first.points[2 + own].cross(second.points[2 + other]).normalize());
    crossing(
        normal,
        separation,
        [edge_of_box(first, own, normal), edge_of_box(second, other, -normal)],
    )
}

/// For a polygon and another, or a box in the plane.
pub(super) fn polygons(first: &Convex, second: &Convex) -> Axis {
    let measure = |normal: Vec3, source: Source| Axis {
        normal,
        separation: normal.dot(second.support(-normal) - first.support(normal)),
        source,
    };
    let mut best = Axis { normal: Vec3::Y, separation: f32::MIN, source: Source::FirstFace };
    let mut offer = |axis: Axis, handicap: f32| {
        best = if axis.separation > best.separation + handicap { axis } else { best };
    };
    first.edges().for_each(|edge| offer(measure(edge[2], Source::FirstFace), 0.0));
    let mut offer = |normal: Vec3| offer(measure(-normal, Source::SecondFace), PREFERENCE);
    match second.points {
        [_, _, x, y, ..] if second.kind() == Kind::Box => {
            [x, y, -x, -y].into_iter().for_each(offer)
        }
        _ => second.edges().for_each(|edge| offer(edge[2])),
    }
    best
}

pub(super) fn triangle_and_box(triangle: &Convex, cuboid: &Convex, margin: f32) -> Axis {
    let (half, axes) = (cuboid.half(), cuboid.axes());
    // The triangle as the box sees it.
    let corners = [0, 1, 2].map(|at| cuboid.along_axes(triangle.points[at] - cuboid.points[0]));
    let measure = |way: Vec3| {
        let [a, b, c] = corners.map(|corner| way.dot(corner));
        let (ahead, behind) = (-a.max(b).max(c), a.min(b).min(c));
        (ahead.max(behind) - way.abs().dot(half), if ahead >= behind { way } else { -way })
    };
    let (separation, way) = measure(cuboid.along_axes(triangle.plane()));
    let mut best = Axis { normal: axes * way, separation, source: Source::FirstFace };
    for (separation, way) in Vec3::AXES.map(measure) {
        if separation > best.separation + PREFERENCE {
            best = Axis { normal: axes * way, separation, source: Source::SecondFace };
        }
    }
    for (edge, axis) in (0..9).map(|at| (at / 3, at % 3)) {
        if best.separation > margin {
            break;
        }
        let (next, last) = ((edge + 1) % 3, (edge + 2) % 3);
        let along = corners[next] - corners[edge];
        let way = Vec3::AXES[axis].cross(along);
        if way.length_squared() > PARALLEL * along.length_squared() {
            let (separation, way) = measure(way.normalize());
            let is_outermost = way.dot(corners[edge] - corners[last]) >= 0.0;
            if is_outermost && separation > best.separation + PREFERENCE {
                let (normal, ends) = (axes * way, [triangle.points[edge], triangle.points[next]]);
                best = crossing(normal, separation, [ends, edge_of_box(cuboid, axis, -normal)]);
            }
        }
    }
    best
}
