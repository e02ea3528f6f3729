//! From where the world is seen.

use std::f32::consts::FRAC_PI_2;

use glam::camera::rh::proj::directx;
use glam::{Mat4, Quat, Vec2, Vec3};
use linefill_ecs::Resource;

/// The near and far planes, as multiples of the distance to the focus.
const DEPTH_RANGE: [f32; 2] = [0.02, 400.0];

/// A perspective camera that circles a point. The default looks straight down on the sprites'
/// plane, which is then seen flat, with +x to the right and +y up.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// The point in the middle of the picture.
    pub focus: Vec3,
    /// How far the camera is from it.
    pub distance: f32,
    /// Radians about the vertical. At 0 it looks along −z.
    pub yaw: f32,
    /// Radians above the horizon.
    pub pitch: f32,
    /// Radians from the bottom of the picture to the top.
    pub field_of_view: f32,
    /// Whether magnified texels of sprites stay square instead of blurring.
    pub pixelated: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            focus: Vec3::ZERO,
            distance: 0.0,
            yaw: 0.0,
            pitch: FRAC_PI_2,
            field_of_view: 0.7,
            pixelated: false,
        }
        .showing(20.0)
    }
}

impl Camera {
    /// The same camera, at the distance from which the picture is `height` units tall at the focus.
    #[must_use]
    pub fn showing(self, height: f32) -> Self {
        Self { distance: height / self.height_per_distance(), ..self }
    }

    pub(super) fn height_per_distance(&self) -> f32 {
        let (sin, cos) = linefill_base::maths::sin_cos(self.field_of_view / 2.0);
        2.0 * sin / cos
    }

    pub(super) fn apply(&self, size: Vec2, view: &mut linefill_draw::View) {
        let [near, far] = DEPTH_RANGE.map(|share| share * self.distance);
        let turn = Quat::from_rotation_x(self.pitch) * Quat::from_rotation_y(-self.yaw);
        view.world_to_clip = directx::perspective(self.field_of_view, size.x / size.y, near, far)
            * Mat4::from_rotation_translation(turn, Vec3::NEG_Z * self.distance)
            * Mat4::from_translation(-self.focus);
        view.sprites_to_clip = view.world_to_clip * Mat4::from_rotation_x(-FRAC_PI_2);
        view.pixelated = self.pixelated;
    }
}
