//! Where two pieces touch: one normal and up to four points.
//!
//! Each pair of kinds has its own way to find the [`Axis`] along which the two are furthest apart.
//! The rest is common: if that axis is a face's normal, the other piece is clipped to the face.

mod face;
mod hulls;
mod round;
mod seams;

use glam::Vec3;

use crate::geometry::{Convex, Kind};
use face::Face;

/// A round piece lies on a face if the normals' cosine is above this, about 2.5°.
const LIES_FLAT: f32 = 0.999;
/// As that, for two crossing edges: about 6°. Resting on one point, they would rock.
const CROSSES_FLAT: f32 = 0.995;
/// A normal that a seam rules out gives way to a face's within about 11° of it.
const NEARLY_FLAT: f32 = 0.98;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Patch {
    /// From the first piece to the second.
    pub normal: Vec3,
    pub count: usize,
    /// Each lies halfway between the surfaces, and has their separation, negative if they overlap.
    pub points: [(Vec3, f32); 4],
}

impl Patch {
    #[inline]
    pub fn points(&self) -> &[(Vec3, f32)] {
        &self.points[..self.count]
    }

    /// The least separation.
    #[inline]
    pub fn separation(&self) -> f32 {
        self.points()
            .iter()
            .fold(f32::MAX, |least, point| linefill_base::maths::min(point.1, least))
    }
}

/// The direction in which two pieces are furthest apart, or overlap least.
#[derive(Clone, Copy)]
struct Axis {
    normal: Vec3,
    separation: f32,
    source: Source,
}

#[derive(Clone, Copy)]
enum Source {
    FirstFace,
    SecondFace,
    /// An edge or a corner of each, which meet about here.
    Point(Vec3),
}

/// Finds the points at which two pieces are within `margin`. If there are none, the error is a
/// distance that they are at least apart, or less.
#[inline]
pub(crate) fn collide(
    [first, second]: [&Convex; 2],
    margin: f32,
    flat: bool,
    patch: &mut Patch,
) -> Result<(), f32> {
    let swap = first.kind() < second.kind();
    let (first, second) = if swap { (second, first) } else { (first, second) };
    let axis = match (first.kind(), second.kind()) {
        (Kind::Ball | Kind::Capsule, _) => round::with_round(first, second, flat),
        (Kind::Box, Kind::Ball | Kind::Capsule) => round::with_box(first, second, flat),
        (Kind::Polygon, Kind::Ball | Kind::Capsule) => round::with_polygon(first, second),
        (_, Kind::Ball | Kind::Capsule) => round::with_triangle(first, second, margin),
        (Kind::Box, _) => hulls::boxes(first, second, margin, flat),
        (Kind::Polygon, _) => hulls::polygons(first, second),
        (_, Kind::Box) => hulls::triangle_and_box(first, second, margin),
        _ => return Err(0.0),
    };
    if axis.separation > margin || !fill([first, second], axis, margin, flat, patch) {
        return Err(axis.separation);
    }
    patch.normal = if swap { -patch.normal } else { patch.normal };
    Ok(())
}

#[inline(always)]
fn fill(
    [first, second]: [&Convex; 2],
    axis: Axis,
    margin: f32,
    flat: bool,
    patch: &mut Patch,
) -> bool {
    let Axis { normal, separation, source } = axis;
    let rest_on_first = |least_cosine: f32, patch: &mut Patch| {
        let face = Face::of(first, normal, flat);
        face.normal.dot(normal) > least_cosine && face.clip(second, margin, flat, patch)
    };
    let rest_on_second = |least_cosine: f32, patch: &mut Patch| {
        let face = Face::of(second, -normal, flat);
        let found =
            -face.normal.dot(normal) > least_cosine && face.clip(first, margin, flat, patch);
        patch.normal = -patch.normal;
        found
    };
    let is_open = |normal: Vec3| first.admits(normal) && second.admits(-normal);
    if !is_open(normal) {
        let rests = if first.kind() == Kind::Triangle {
            // Whatever lies over the triangle itself is its to hold, however it is turned.
            let side = second.centre() - first.points[0];
            let found = Face::of(first, side, flat).clip(second, margin, flat, patch);
            // A piece that reaches round the rim is under the plane without being in the triangle.
            let is_real = separation < 0.0 || patch.separation() >= 0.0;
            patch.points.iter_mut().for_each(|point| point.1 = point.1.max(separation));
            found && is_real
        } else if first.admits(normal) {
            rest_on_second(NEARLY_FLAT, patch)
        } else {
            rest_on_first(NEARLY_FLAT, patch)
        };
        return rests && is_open(patch.normal);
    }
    let point = match source {
        Source::FirstFace => return rest_on_first(0.0, patch),
        Source::SecondFace => return rest_on_second(0.0, patch),
        Source::Point(point) => point,
    };
    let rests = match second.kind() {
        Kind::Ball => false,
        Kind::Capsule => {
            round::may_lie_along(first, second, normal) && rest_on_first(LIES_FLAT, patch)
        }
        _ => rest_on_first(CROSSES_FLAT, patch) || rest_on_second(CROSSES_FLAT, patch),
    };
    // Clipping may have cut off the very point that is nearest.
    if !(rests && patch.separation() <= separation + 0.002 && is_open(patch.normal)) {
        (patch.normal, patch.count, patch.points[0]) = (normal, 1, (point, separation));
    }
    true
}
