//! All that passes need to know of the camera and the sun, worked out from the view's one matrix.
//!
//! Three things differ from the view. The scene has a margin round the frame, so that what is just
//! out of sight still darkens and glows. Depth is reversed, which spreads a float's precision evenly.
//! And positions are offsets from the camera, so that they stay exact far from the world's origin.

use glam::{DMat3, DMat4, DVec2, DVec3, DVec4, Mat4, Vec3, Vec4, Vec4Swizzles};

use crate::View;
use crate::sight::{Frustum, Sight};

/// The most shadow maps that a quality asks for.
pub const MOST_CASCADES: usize = 4;
/// How much further each cascade reaches than the one before, by how many there are.
const CASCADE_RATIOS: [f64; MOST_CASCADES] = [1.0, 3.5, 3.0, 2.6];
/// How many shadow distances towards the sun a shadow map tells depths apart. Anything nearer the sun
/// is flattened against its front.
const SUNWARD_REACH: f64 = 8.0;

/// One frame's camera and shadow maps.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Optics {
    /// The pixels of scene beyond each edge of the frame.
    pub margin: u32,
    /// The scene's width and height, margins included.
    pub size: [u32; 2],
    /// What offsets are from: the eye, or without perspective the middle of the near plane.
    pub origin: Vec3,
    /// Whether far things are smaller.
    pub has_perspective: bool,
    /// The unit vectors to the right of the picture, up it and into it.
    pub axes: [Vec3; 3],
    /// From an offset to the scene's clip space, where depth is 1 at the near plane and 0 at the far.
    pub offset_to_clip: Mat4,
    /// The inverse.
    pub clip_to_offset: Mat4,
    /// `(x * depth + y) / (z * depth + w)` is the distance along the camera's axis.
    pub depth_to_distance: Vec4,
    /// [`View::sprites_to_clip`], with its depth reversed.
    pub sprites_to_clip: Mat4,
    cascades: [Cascade; MOST_CASCADES],
    cascade_count: usize,
}

/// The sun's view of a ball that holds one slice of what the camera sees.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Cascade {
    /// From an offset to its clip space, where depth rises towards the sun.
    pub offset_to_clip: Mat4,
    /// The side of a texel, in world units.
    pub texel: f32,
}

fn reversed(to_clip: Mat4) -> DMat4 {
    let mut rows = to_clip.as_dmat4().transpose();
    rows.z_axis = rows.w_axis - rows.z_axis;
    rows.transpose()
}

impl Optics {
    /// For a frame of `size` pixels, on a device whose images may be `most` a side.
    pub(crate) fn new(view: &View, size: [u32; 2], most: u32) -> Self {
        let [shorter, longer] = [size[0].min(size[1]), size[0].max(size[1])];
        let is_wanted = view.effects.occlusion.strength > 0.0;
        let margin = u32::from(is_wanted) * (shorter * view.quality.budget().margin / 48);
        let margin = margin.min(most.saturating_sub(longer) / 2);
        let narrower = size.map(|side| f64::from(side) / f64::from(side + 2 * margin));

        let to_clip = reversed(view.world_to_clip);
        let to_world = to_clip.inverse();
        let has_perspective = to_clip.row(3).xyz() != DVec3::ZERO;
        let origin = match has_perspective {
            true => to_world.z_axis.xyz() / to_world.z_axis.w,
            false => to_world.project_point3(DVec3::Z),
        };
        let origin = origin.as_vec3();
        let framed = to_clip * DMat4::from_translation(origin.as_dvec3());
        let widened = DMat4::from_scale(DVec2::from(narrower).extend(1.0)) * framed;
        let inverse = widened.inverse();
        let forward = if has_perspective { framed.row(3) } else { -framed.row(2) };
        let forward = forward.xyz().normalize();
        let along = |column: DVec4| column.xyz().dot(forward);
        let (deeper, base) = (inverse.z_axis, inverse.w_axis);
        let mut optics = Self {
            margin,
            size: size.map(|side| side + 2 * margin),
            origin,
            has_perspective,
            axes: [inverse.x_axis.xyz(), inverse.y_axis.xyz(), forward]
                .map(|axis| axis.normalize().as_vec3()),
            offset_to_clip: widened.as_mat4(),
            clip_to_offset: inverse.as_mat4(),
            depth_to_distance: DVec4::new(along(deeper), along(base), deeper.w, base.w).as_vec4(),
            sprites_to_clip: reversed(view.sprites_to_clip).as_mat4(),
            ..Self::default()
        };
        let light = &view.light;
        if let Some(towards_sun) = light.towards_sun.as_dvec3().try_normalize()
            && light.shadow_distance > 0.0
            && light.sun != Vec3::ZERO
        {
            optics.fit_cascades(view, framed.inverse(), towards_sun);
        }
        optics
    }

    /// The sun's shadow maps, nearest first.
    pub fn cascades(&self) -> &[Cascade] {
        &self.cascades[..self.cascade_count]
    }

    pub(crate) fn sight(&self) -> Sight {
        let origin = self.origin;
        let sun = self.cascades().iter().map(|it| Frustum::open(it.offset_to_clip, origin));
        Sight::new(Frustum::closed(self.offset_to_clip, origin), sun)
    }

    /// A ball keeps its size as the camera turns, and moves by whole texels, so no edge shimmers.
    fn fit_cascades(&mut self, view: &View, clip_to_offset: DMat4, towards_sun: DVec3) {
        let (budget, forward) = (view.quality.budget(), self.axes[2].as_dvec3());
        let at_distance = |across: DVec2, distance: f64| {
            let [near, mid] = [1.0, 0.5].map(|z| clip_to_offset.project_point3(across.extend(z)));
            near + (mid - near) * ((distance - near.dot(forward)) / (mid - near).dot(forward))
        };
        let (right, up) = towards_sun.any_orthonormal_pair();
        let to_sun = DMat3::from_cols(right, up, towards_sun).transpose();
        let origin = to_sun * self.origin.as_dvec3();
        let (reach, side) = (f64::from(view.light.shadow_distance), f64::from(budget.shadow_side));
        let ratio = CASCADE_RATIOS[budget.cascades - 1];
        let mut start = 0.0;
        for index in 0..budget.cascades {
            let end = reach / ratio.powi((budget.cascades - 1 - index) as i32);
            let [near, far] = [start, end].map(|distance| at_distance(DVec2::ONE, distance));
            let along = (far.length_squared() - near.length_squared()) / (2.0 * (end - start));
            let middle = at_distance(DVec2::ZERO, along.clamp(start, end));
            let corners =
                [DVec2::ONE, DVec2::NEG_ONE, DVec2::new(1.0, -1.0), DVec2::new(-1.0, 1.0)];
            let radius = (corners.iter())
                .flat_map(|&corner| [start, end].map(|it| at_distance(corner, it).distance(middle)))
                .fold(0.0, f64::max);
            // Rounded up to six bits, so that the matrix's rounding does not change it.
            let radius = f64::from(f32::from_bits(((radius as f32).to_bits() | 0x3_ffff) + 1));
            let texel = 2.0 * radius / side;
            let middle = ((to_sun * middle + origin) / texel).round() * texel - origin;
            let depth = 2.0 * radius + SUNWARD_REACH * reach;
            let to_clip = DMat4::from_scale(DVec3::new(radius, radius, depth).recip())
                * DMat4::from_translation(DVec3::Z * radius - middle)
                * DMat4::from_mat3(to_sun);
            self.cascades[index] =
                Cascade { offset_to_clip: to_clip.as_mat4(), texel: texel as f32 };
            start = end;
        }
        self.cascade_count = budget.cascades;
    }
}

#[cfg(test)]
mod tests {
    use glam::camera::rh::{proj::directx, view::look_to_mat4};
    use linefill_base::Random;

    use super::*;

    fn view(random: &mut Random) -> (View, Vec3, Vec3) {
        let mut vector = || Vec3::from_array([(); 3].map(|()| random.range(-1.0..1.0)));
        let (eye, forward) = (vector() * 300.0, vector().normalize());
        let world_to_clip =
            directx::perspective(1.1, 1.5, 0.05, 900.0) * look_to_mat4(eye, forward, Vec3::Y);
        (View { world_to_clip, ..View::default() }, eye, forward)
    }

    #[test]
    fn the_camera_is_recovered_from_its_matrix() {
        let mut random = Random::new(1);
        for _ in 0..200 {
            let (view, eye, forward) = view(&mut random);
            let optics = Optics::new(&view, [300, 200], 4096);
            assert!(optics.origin.distance(eye) < 1e-3 && optics.axes[2].distance(forward) < 1e-5);
            let depth = optics.offset_to_clip.project_point3(forward * 70.0).z;
            let [x, y, z, w] = optics.depth_to_distance.to_array();
            assert!(((x * depth + y) / (z * depth + w) - 70.0).abs() < 0.05);
        }
    }

    #[test]
    fn cascades_hold_all_that_is_in_reach_and_move_by_whole_texels() {
        let (mut random, mut texels) = (Random::new(2), None);
        for _ in 0..200 {
            let (view, eye, forward) = view(&mut random);
            let optics = Optics::new(&view, [300, 200], 4096);
            let [right, up, _] = optics.axes;
            for _ in 0..50 {
                let aside = right * random.range(-0.9..0.9) + up * random.range(-0.6..0.6);
                let point = eye + (forward + aside) * random.range(0.0..view.light.shadow_distance);
                let holds = |it: &Cascade| {
                    let clip = it.offset_to_clip.project_point3(point - optics.origin);
                    clip.abs().max_element() <= 1.0 && clip.z >= 0.0
                };
                assert!(optics.cascades().iter().any(holds));
            }
            let sizes: Vec<_> = optics.cascades().iter().map(|it| it.texel).collect();
            assert_eq!(*texels.get_or_insert(sizes.clone()), sizes);
            let fixed = optics.cascades()[3].offset_to_clip.project_point3(-optics.origin) * 1024.0;
            assert!((fixed - fixed.round()).truncate().length() < 0.01, "{fixed}");
        }
    }
}
