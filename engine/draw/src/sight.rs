//! Which balls the camera and the sun's shadow maps can see, eight at a time.

use glam::{Mat4, Vec3, Vec4};
use linefill_base::lanes::{F32x8, LANES, Simd};
use linefill_base::{Tier, dispatch, probe};

use crate::optics::MOST_CASCADES;

/// A ball that holds something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sphere {
    /// Its middle.
    pub center: Vec3,
    /// Its radius, which may be infinite.
    pub radius: f32,
}

impl Sphere {
    /// The ball through the corners of a box.
    pub fn around(min: Vec3, max: Vec3) -> Self {
        Self { center: min.midpoint(max), radius: min.distance(max) / 2.0 }
    }
}

/// The x, y, z and radius of eight spheres.
pub(crate) type SphereBlock = [[f32; LANES]; 4];

/// Planes whose unit normals point inwards.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Frustum([Vec4; 6]);

impl Frustum {
    /// All of a reversed clip space, whose matrix takes offsets from `origin`.
    pub fn closed(to_clip: Mat4, origin: Vec3) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| to_clip.row(row));
        Self([w + x, w - x, w + y, w - y, z, w - z].map(|plane| {
            let (normal, length) = (plane.truncate(), plane.truncate().length());
            // A far plane at infinity has no normal, and holds everything.
            if length == 0.0 {
                Vec4::W
            } else {
                normal.extend(plane.w - normal.dot(origin)) / length
            }
        }))
    }

    /// The same, with no near plane.
    pub fn open(to_clip: Mat4, origin: Vec3) -> Self {
        let mut frustum = Self::closed(to_clip, origin);
        frustum.0[5] = Vec4::W;
        frustum
    }

    /// The scalar twin of [`mark`](Self::mark). A NaN is not seen.
    #[inline]
    pub fn sees(&self, Sphere { center, radius }: Sphere) -> bool {
        self.0.iter().all(|plane| plane.dot(center.extend(1.0)) >= -radius)
    }

    /// Sets a bit for each sphere that is not wholly beyond a plane.
    pub fn mark(&self, tier: Tier, spheres: &[SphereBlock], seen: &mut Vec<u64>) {
        seen.resize(spheres.len().div_ceil(8), 0);
        probe::trace(|trace| _ = trace.walk(&[probe::read(spheres), probe::write(seen)]));
        dispatch!(tier, simd => self.mark_lanes(simd, spheres, seen));
    }

    #[inline(always)]
    fn mark_lanes<S: Simd>(&self, simd: S, spheres: &[SphereBlock], seen: &mut [u64]) {
        for (blocks, word) in spheres.chunks(8).zip(seen) {
            let mut bytes = [0; 8];
            for (block, byte) in blocks.iter().zip(&mut bytes) {
                let (x, y) = (F32x8::new(simd, block[0]), F32x8::new(simd, block[1]));
                let (z, radius) = (F32x8::new(simd, block[2]), F32x8::new(simd, block[3]));
                let mut inside = radius.ge(0.0);
                for plane in &self.0 {
                    let rest = z.fast_mul_add(plane.z, radius + plane.w);
                    inside &= x.fast_mul_add(plane.x, y.fast_mul_add(plane.y, rest)).ge(0.0);
                }
                *byte = inside.bits();
            }
            *word = u64::from_le_bytes(bytes);
        }
    }
}

/// What one frame can see, for leaving out work before it is done.
#[derive(Clone, Copy, Debug)]
pub struct Sight {
    pub(crate) camera: Frustum,
    cascades: [Frustum; MOST_CASCADES],
    cascade_count: usize,
}

impl Sight {
    pub(crate) fn new(camera: Frustum, sun: impl ExactSizeIterator<Item = Frustum>) -> Self {
        let mut sight = Self { camera, cascades: Default::default(), cascade_count: sun.len() };
        sight.cascades.iter_mut().zip(sun).for_each(|(place, frustum)| *place = frustum);
        sight
    }

    pub(crate) fn cascades(&self) -> &[Frustum] {
        &self.cascades[..self.cascade_count]
    }

    /// Whether the sun casts shadows.
    pub fn has_shadows(&self) -> bool {
        self.cascade_count > 0
    }

    /// Whether the camera may see some of a ball.
    #[inline]
    pub fn sees(&self, sphere: Sphere) -> bool {
        self.camera.sees(sphere)
    }

    /// Whether the camera may see some of a ball, or of its shadow.
    #[inline]
    pub fn sees_or_is_shaded_by(&self, sphere: Sphere) -> bool {
        self.sees(sphere) || self.cascades().iter().any(|cascade| cascade.sees(sphere))
    }
}

#[cfg(test)]
mod tests {
    use glam::camera::rh::{proj::directx, view::look_at_mat4};
    use linefill_base::Random;

    use super::*;
    use crate::View;
    use crate::optics::Optics;

    #[test]
    fn lanes_agree_with_the_twin_and_no_ball_with_a_point_in_view_is_missed() {
        let mut random = Random::new(3);
        let mut vector = || Vec3::from_array([(); 3].map(|()| random.range(-30.0..30.0)));
        let world_to_clip = directx::perspective(1.0, 1.5, 0.5, 40.0)
            * look_at_mat4(vector() / 3.0, Vec3::ZERO, Vec3::Y);
        let view = View { world_to_clip, ..View::default() };
        let camera = Optics::new(&view, [3, 2], 4096).sight().camera;
        let mut spheres: Vec<_> = (0..4000)
            .map(|_| Sphere { center: vector(), radius: vector().x.abs() / 9.0 })
            .collect();
        (spheres[0].center.x, spheres[1].radius) = (f32::NAN, f32::INFINITY);
        let block = |eight: &[Sphere]| -> SphereBlock {
            let number = |it: Sphere, row: usize| it.center.extend(it.radius)[row];
            std::array::from_fn(|row| std::array::from_fn(|lane| number(eight[lane], row)))
        };
        let (blocks, mut seen): (Vec<_>, _) = (spheres.chunks(8).map(block).collect(), Vec::new());
        for tier in Tier::available() {
            camera.mark(tier, &blocks, &mut seen);
            for (at, &sphere) in spheres.iter().enumerate() {
                assert_eq!(seen[at / 64] >> (at % 64) & 1 == 1, camera.sees(sphere), "{at}");
            }
        }
        assert_eq!(seen[0] & 3, 2);
        for sphere in spheres.iter().filter(|&&sphere| !camera.sees(sphere)) {
            for _ in 0..8 {
                let point = sphere.center + vector().normalize() * sphere.radius;
                let clip = world_to_clip * point.extend(1.0);
                assert!(!(clip.z >= 0.0 && clip.truncate().abs().max_element() <= clip.w));
            }
        }
        assert!((200..2000).contains(&seen.iter().map(|word| word.count_ones()).sum::<u32>()));
    }
}
