//! What the solver needs of two touching pieces, and what it remembers about them.

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4, Vec4Swizzles};
use linefill_base::maths::max;

use crate::geometry::tangents;
use crate::patch::Patch;

/// In rows of four floats, which the solver turns into lanes eight contacts at a time.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Contact {
    /// From the first body to the second, then the friction.
    pub normal: Vec4,
    /// From each body's centre to the middle of the points. The first's w is the restitution.
    pub arms: [Vec4; 2],
    /// The impulse of friction on the second body, then its twist about the normal.
    pub grip: Vec4,
    /// Offsets from the middle along the normal's two tangents, the separation, and the impulse.
    pub points: [Vec4; 4],
}

const _: () = assert!(size_of::<Contact>() == 128);

impl Contact {
    /// A point too far apart ever to push, so lanes need no mask for those that are not there.
    const NO_POINT: Vec4 = Vec4::new(0.0, 0.0, 1e6, 0.0);
    pub const NONE: Self = Self {
        normal: Vec4::X,
        arms: [Vec4::ZERO; 2],
        grip: Vec4::ZERO,
        points: [Self::NO_POINT; 4],
    };

    /// Takes up a new patch. Each old point hands its impulse to the nearest new one, so the total is
    /// kept however the points come and go.
    #[inline]
    pub fn follow(&mut self, old_count: usize, patch: &Patch, centres: [Vec3; 2]) {
        let (normal, old) = (patch.normal, *self);
        let mut middle = patch.points[0].0 - centres[1];
        self.points = [Self::NO_POINT; 4];
        if let [(_, separation)] = *patch.points() {
            self.points[0] =
                Vec4::new(0.0, 0.0, separation, old.points.iter().map(|point| point.w).sum());
        } else {
            // Friction acts at the middle, so points that are about to lift off count for little.
            let (least, mut sum, mut whole) = (patch.separation(), Vec3::ZERO, 0.0);
            for &(point, separation) in patch.points() {
                let weight = max(1.0 - (separation - max(least, 0.0)) * 200.0, 0.01).min(1.0);
                (sum, whole) = (sum + (point - centres[1]) * weight, whole + weight);
            }
            middle = sum * (1.0 / whole);
            let [u, v] = tangents(normal);
            for (slot, &(point, separation)) in self.points.iter_mut().zip(patch.points()) {
                let offset = point - centres[1] - middle;
                *slot = Vec4::new(offset.dot(u), offset.dot(v), separation, 0.0);
            }
            for (offset, impulse) in old.offsets(old_count).zip(old.points.map(|point| point.w)) {
                let at = centres[1] + old.arms[1].xyz() + offset;
                let spans =
                    patch.points().iter().map(|point| point.0.distance_squared(at)).zip(0..);
                let nearest = spans
                    .fold((f32::MAX, 0), |best, next| if next.0 < best.0 { next } else { best });
                self.points[nearest.1].w += impulse;
            }
        }
        self.normal = normal.extend(old.normal.w);
        self.arms =
            [(middle + (centres[1] - centres[0])).extend(old.arms[0].w), middle.extend(0.0)];
    }

    /// From the middle to each of its first points.
    #[inline]
    pub fn offsets(&self, count: usize) -> impl Iterator<Item = Vec3> {
        let [u, v] = tangents(self.normal.xyz());
        self.points[..count].iter().map(move |point| u * point.x + v * point.y)
    }
}
