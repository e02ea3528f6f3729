//! Nearest points on segments.

use glam::Vec3;
use linefill_base::maths::{max, min};

/// A quotient held between 0 and 1. Dividing 0 by 0 gives 0.
#[inline(always)]
fn share(part: f32, whole: f32) -> f32 {
    min(max(part / whole, 0.0), 1.0)
}

#[inline]
pub(crate) fn nearest_on([from, to]: [Vec3; 2], point: Vec3) -> Vec3 {
    let along = to - from;
    from + along * share(along.dot(point - from), along.length_squared())
}

/// The point of each segment that is nearest to the other. Either may have no length.
#[inline]
pub(crate) fn nearest_between(first: [Vec3; 2], second: [Vec3; 2]) -> [Vec3; 2] {
    let (a, b, apart) = (first[1] - first[0], second[1] - second[0], second[0] - first[0]);
    let across = a.cross(b);
    // Where the lines come nearest, then the best answer on each segment to the other's choice.
    let guess = share(apart.cross(b).dot(across), across.length_squared());
    let on_second = share(b.dot(a * guess - apart), b.length_squared());
    let on_first = share(a.dot(apart + b * on_second), a.length_squared());
    [first[0] + a * on_first, second[0] + b * on_second]
}
