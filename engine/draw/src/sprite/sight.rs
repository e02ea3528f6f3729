//! Which sprites may be in the picture.
//!
//! A sprite at any angle lies in a disc. The disc is out of sight if it is wholly beyond one of the
//! four lines where the planes through the picture's edges cut the sprites' plane.

use glam::{Vec2, Vec3, Vec4Swizzles};
use linefill_base::lanes::{F32x8, Mask8, Simd, U32x8};

use super::size::{longer_side, longer_sides};
use crate::View;

/// A square's corner is this far from its centre, for each unit of its side.
pub(super) const REACH: f32 = 0.7072;
/// The picture counts as this much larger, since the GPU rounds in its own way.
const MARGIN: f32 = 1.002;

#[derive(Clone, Copy)]
pub(crate) struct Sight {
    /// Clip space's x, y and w, each as the factors of x, y and 1 in the plane.
    rows: [Vec3; 3],
    /// For x and for y, and each unit of a sprite's longer side: by how much the range that its
    /// centre may have is moved, and by how much it is wider on each side.
    slack: [[f32; 2]; 2],
}

impl Sight {
    pub fn new(view: &View) -> Self {
        let [x, y, mut w] = [0, 1, 3].map(|row| view.sprites_to_clip.row(row).xyw());
        // A flat view divides by w before it clips, whatever the sign.
        if !view.sprites_in_perspective() {
            w = w.abs();
        }
        w *= MARGIN;
        let slack = |row: Vec3| {
            let [high, low] = [w - row, w + row].map(|edge| edge.truncate().length() * REACH);
            [(high - low) / 2.0, (high + low) / 2.0]
        };
        Self { rows: [x, y, w], slack: [slack(x), slack(y)] }
    }

    /// To the bit, so that a camera with a NaN is the same as itself.
    pub fn is_same(&self, other: &Self) -> bool {
        bytemuck::bytes_of(&self.rows) == bytemuck::bytes_of(&other.rows)
    }

    /// Whether a square may be seen. One that is nowhere is not.
    #[inline]
    pub(super) fn sees_square(&self, centre: Vec2, side: f32) -> bool {
        let [x, y, w] = self.rows.map(|row| centre.x * row.x + centre.y * row.y + row.z);
        let within =
            |at: f32, [shift, wider]: [f32; 2]| (at - side * shift).abs() - w <= side * wider;
        within(x, self.slack[0]) & within(y, self.slack[1])
    }

    /// The scalar twin of [`sees_lanes`](Self::sees_lanes).
    #[inline]
    pub(super) fn sees(&self, centre: Vec2, size: u32) -> bool {
        self.sees_square(centre, longer_side(size))
    }

    #[inline(always)]
    pub(super) fn sees_lanes<S: Simd>(&self, [x, y]: [F32x8<S>; 2], size: U32x8<S>) -> Mask8<S> {
        let ([across, up, depth], side) = (self.rows, longer_sides(size));
        let w = x * depth.x + y * depth.y + depth.z;
        let [[right, wider], [higher, taller]] = self.slack;
        let across = (x * across.x + y * across.y + across.z - side * right).abs() - w;
        let up = (x * up.x + y * up.y + up.z - side * higher).abs() - w;
        across.le(side * wider) & up.le(side * taller)
    }
}

#[cfg(test)]
mod tests {
    use glam::Mat4;
    use glam::camera::rh::proj::directx;
    use linefill_base::Random;

    use super::*;

    #[test]
    fn a_disc_is_seen_unless_all_its_rim_is_beyond_one_edge() {
        let (mut random, mut seen) = (Random::new(1), 0);
        for _ in 0..20_000 {
            let to_clip = directx::perspective(random.range(0.3..2.0), 1.7, 0.1, 99.0)
                * Mat4::from_translation(Vec3::NEG_Z * 9.0)
                * Mat4::from_rotation_x(random.range(-1.5..1.5))
                * Mat4::from_rotation_z(random.range(0.0..7.0));
            let sight = Sight::new(&View { sprites_to_clip: to_clip, ..View::default() });
            let (centre, side) =
                (random.direction() * random.range(0.0..40.0), random.range(0.1..9.0));
            let beyond = |radius: f32, margin: f32| {
                let rim = (0..64).map(|step| centre + Vec2::from_angle(step as f32 * 0.1) * radius);
                let rim = rim.map(|point| to_clip * point.extend(0.0).extend(1.0));
                let edges = [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y];
                edges
                    .iter()
                    .any(|edge| rim.clone().all(|clip| clip.xy().dot(*edge) > clip.w + margin))
            };
            let sees = sight.sees_square(centre, side);
            assert!(if sees { !beyond(side * 0.72, 0.2) } else { beyond(side * 0.70, -0.03) });
            assert!(!sight.sees_square(centre * f32::INFINITY, side));
            seen += usize::from(sees);
        }
        assert!((4000..16_000).contains(&seen));
    }
}
