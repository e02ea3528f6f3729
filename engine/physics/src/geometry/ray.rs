//! Where a ray enters a piece.

use glam::Vec3;
use linefill_base::maths::{max, min};

use super::{Convex, Kind, length, nearest_on, unit};

/// The distances between which a line of unit direction is within `radius` of the origin.
#[inline(always)]
fn through_ball(origin: Vec3, direction: Vec3, radius: f32) -> Option<[f32; 2]> {
    // From the line's nearest point, so that a far origin costs no digits.
    let middle = -origin.dot(direction);
    let spare = radius * radius - (origin + direction * middle).length_squared();
    (spare >= 0.0).then(|| [middle - spare.sqrt(), middle + spare.sqrt()])
}

impl Convex {
    /// How far along a unit direction a ray enters, and the normal there. One that starts inside
    /// enters at 0, with a normal against it.
    #[inline(always)]
    pub fn on_ray(&self, origin: Vec3, direction: Vec3) -> Option<(f32, Vec3)> {
        let from = origin - self.points[0];
        let ([enter, leave], normal) = match self.kind() {
            Kind::Ball => {
                let span = through_ball(from, direction, self.radius)?;
                (span, unit(from + direction * span[0]).unwrap_or(-direction))
            }
            Kind::Capsule => self.through_capsule(from, direction)?,
            Kind::Box => self.through_box(from, direction)?,
            Kind::Polygon => self.through_polygon(origin, direction)?,
            Kind::Triangle => self.through_triangle(origin, direction)?,
        };
        let hit = if enter > 0.0 { (enter, normal) } else { (0.0, -direction) };
        (leave >= hit.0).then_some(hit)
    }

    #[inline(always)]
    fn through_capsule(&self, from: Vec3, direction: Vec3) -> Option<([f32; 2], Vec3)> {
        let axis = self.points[1] - self.points[0];
        let (squared, mut span) = (axis.length_squared(), [f32::INFINITY, f32::NEG_INFINITY]);
        let aside = |vector: Vec3| vector - axis * (vector.dot(axis) / squared);
        let mut add = |[enter, leave]: [f32; 2]| span = [min(enter, span[0]), max(leave, span[1])];
        let slowness = 1.0 / length(aside(direction));
        if slowness < 1e6 {
            let shaft = through_ball(aside(from), aside(direction) * slowness, self.radius)?;
            for distance in shaft.map(|distance| distance * slowness) {
                if (0.0..=squared).contains(&axis.dot(from + direction * distance)) {
                    add([distance; 2]);
                }
            }
        }
        through_ball(from, direction, self.radius).map(&mut add);
        through_ball(from - axis, direction, self.radius).map(&mut add);
        let point = from + direction * span[0];
        Some((span, unit(point - nearest_on([Vec3::ZERO, axis], point)).unwrap_or(-direction)))
    }

    #[inline(always)]
    fn through_box(&self, from: Vec3, direction: Vec3) -> Option<([f32; 2], Vec3)> {
        let (from, along, half) = (self.along_axes(from), self.along_axes(direction), self.half());
        let (mut span, mut side) = ([f32::NEG_INFINITY, f32::INFINITY], 0);
        for axis in 0..3 {
            if along[axis] == 0.0 {
                (from[axis].abs() <= half[axis]).then_some(())?;
                continue;
            }
            let far = half[axis].copysign(along[axis]);
            let enter = (-far - from[axis]) / along[axis];
            side = if enter > span[0] { axis } else { side };
            span = [max(enter, span[0]), min((far - from[axis]) / along[axis], span[1])];
        }
        Some((span, self.points[2 + side] * -along[side].signum()))
    }

    fn through_polygon(&self, origin: Vec3, direction: Vec3) -> Option<([f32; 2], Vec3)> {
        let (mut span, mut side) = ([f32::NEG_INFINITY, f32::INFINITY], -direction);
        for [from, _, normal] in self.edges() {
            let (depth, speed) = (normal.dot(from - origin), normal.dot(direction));
            if speed == 0.0 {
                (depth >= 0.0).then_some(())?;
            } else if speed > 0.0 {
                span[1] = min(depth / speed, span[1]);
            } else if depth / speed > span[0] {
                (span[0], side) = (depth / speed, normal);
            }
        }
        Some((span, side))
    }

    fn through_triangle(&self, origin: Vec3, direction: Vec3) -> Option<([f32; 2], Vec3)> {
        // Neighbours work out their shared edge's number alike but for its sign, so no ray slips between.
        let [a, b, c] = [0, 1, 2].map(|corner| self.points[corner].as_dvec3() - origin.as_dvec3());
        let sides = [a.cross(b), b.cross(c), c.cross(a)].map(|edge| edge.dot(direction.as_dvec3()));
        let whole: f64 = sides.iter().sum();
        (whole != 0.0 && sides.iter().all(|side| side * whole >= 0.0)).then(|| {
            ([(a.cross(b).dot(c) / whole) as f32; 2], self.plane() * -whole.signum() as f32)
        })
    }
}
