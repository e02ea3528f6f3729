//! Rules out the normals at a tile's or a triangle's edge that only a neighbour's surface may give.

use glam::Vec3;

use crate::geometry::{Convex, Kind};

/// The sine by which rounding may tilt a normal.
const TILT: f32 = 1e-3;

impl Convex {
    /// Whether a contact may have this outward normal.
    #[inline(always)]
    pub(crate) fn admits(&self, normal: Vec3) -> bool {
        self.kind() != Kind::Triangle && (self.marks[0] == 0 || self.kind() != Kind::Box)
            || self.clears_neighbours(normal)
    }

    fn clears_neighbours(&self, normal: Vec3) -> bool {
        if self.kind() == Kind::Box {
            return self.covered_sides().all(|side| side.dot(normal) <= TILT);
        }
        let lean = self.plane().cross(normal).length();
        let top = self.support(normal);
        // Whether a point is further along the normal than the triangle, or less far.
        let rise =
            |point: Vec3| normal.dot(point - top) / point.distance(top).max(f32::MIN_POSITIVE);
        let is_clear = |corner: usize| {
            let neighbours = [self.points[3 + corner], self.points[3 + (corner + 2) % 3]];
            lean <= f32::from(self.marks[corner]) / 255.0 + TILT
                && neighbours.into_iter().all(|far| rise(far) <= TILT)
        };
        let touches = [0, 1, 2].map(|corner| rise(self.points[corner]) >= -TILT);
        match (0..3).find(|&edge| touches[edge] && touches[(edge + 1) % 3]) {
            _ if lean <= TILT => true,
            Some(edge) => rise(self.points[3 + edge]) <= TILT,
            None => (0..3).all(|corner| !touches[corner] || is_clear(corner)),
        }
    }
}
