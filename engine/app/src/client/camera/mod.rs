//! From where the world is seen.

mod eye;
pub(super) mod orbit;
mod rig;
mod walls;

use std::f32::consts::FRAC_PI_2;

use glam::camera::rh::proj::directx;
use glam::{Mat4, Quat, Vec2, Vec3};
use linefill_ecs::{Entity, Resource, World};
use linefill_sim::{Position2, Position3, PreviousPosition2, PreviousPosition3};

pub use eye::Eye;
pub use rig::{CameraRig, Viewpoint};

/// The near and far planes, as multiples of the distance to the focus.
const DEPTH_RANGE: [f32; 2] = [0.02, 400.0];
/// The planes of a camera that stands in the scene.
const STANDING_DEPTH: [f32; 2] = [0.05, 2000.0];

/// A perspective camera that circles a point. The default looks straight down on the sprites'
/// plane, which is then seen flat, with +x to the right and +y up.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// The point in the middle of the picture.
    pub focus: Vec3,
    /// How far the eye is from it, which may be 0.
    pub distance: f32,
    /// Radians about the vertical. At 0 it looks along −z.
    pub yaw: f32,
    /// Radians by which the eye is above the focus. Below 0 it looks up.
    pub pitch: f32,
    /// Radians from the bottom of the picture to the top.
    pub field_of_view: f32,
    /// Whether magnified texels of sprites stay square instead of blurring.
    pub pixelated: bool,
    /// The distances of the near and far planes. By default they follow the distance to the focus.
    pub depth: Option<[f32; 2]>,
    /// In real pixels.
    #[reflect(skip)]
    pub(super) frame: Vec2,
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
            depth: None,
            frame: glam::UVec2::from(super::DEFAULT_SIZE).as_vec2(),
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

    /// Where it is.
    pub fn eye(&self) -> Vec3 {
        self.focus - self.forward() * self.distance
    }

    /// Moves the focus so that the eye is at a point. Turn the camera first.
    pub fn stand_at(&mut self, eye: Vec3) {
        self.focus = eye + self.forward() * self.distance;
    }

    /// The unit vector along which it looks.
    pub fn forward(&self) -> Vec3 {
        self.turn().inverse() * Vec3::NEG_Z
    }

    /// The unit vector to the picture's right, which is level.
    pub fn right(&self) -> Vec3 {
        Quat::from_rotation_y(self.yaw) * Vec3::X
    }

    /// Where a point shows, in real pixels from the frame's top left. It is `None` unless the point is
    /// in front of the eye, and may lie outside the frame.
    pub fn to_pixel(&self, point: Vec3) -> Option<Vec2> {
        let seen = self.turn() * (point - self.eye());
        let share = Vec2::new(seen.x, -seen.y) / (self.half_view() * -seen.z);
        (seen.z < 0.0).then(|| (share + 1.0) / 2.0 * self.frame)
    }

    /// The unit vector from the [`eye`](Self::eye) through a place in the frame, in real pixels.
    pub fn ray(&self, pixel: Vec2) -> Vec3 {
        let across = (pixel / self.frame * 2.0 - 1.0) * self.half_view();
        self.turn().inverse() * Vec3::new(across.x, -across.y, -1.0).normalize()
    }

    /// From the world's axes to the eye's.
    fn turn(&self) -> Quat {
        Quat::from_rotation_x(self.pitch) * Quat::from_rotation_y(-self.yaw)
    }

    /// Half the picture's width and height at a distance of 1.
    fn half_view(&self) -> Vec2 {
        Vec2::new(self.frame.x / self.frame.y, 1.0) * self.height_per_distance() / 2.0
    }

    pub(super) fn height_per_distance(&self) -> f32 {
        let (sin, cos) = linefill_base::maths::sin_cos(self.field_of_view / 2.0);
        2.0 * sin / cos
    }

    pub(super) fn apply(&self, size: Vec2, view: &mut linefill_draw::View) {
        let scaled = (self.distance > 0.0).then(|| DEPTH_RANGE.map(|share| share * self.distance));
        let [near, far] = self.depth.or(scaled).unwrap_or(STANDING_DEPTH);
        view.world_to_clip = directx::perspective(self.field_of_view, size.x / size.y, near, far)
            * Mat4::from_rotation_translation(self.turn(), Vec3::NEG_Z * self.distance)
            * Mat4::from_translation(-self.focus);
        view.sprites_to_clip = view.world_to_clip * Mat4::from_rotation_x(-FRAC_PI_2);
        view.pixelated = self.pixelated;
    }
}

/// Where an entity is drawn, `blend` of the way from its previous position, if that is finite.
pub(super) fn shown_at(world: &World, entity: Entity, blend: f32) -> Option<Vec3> {
    let (now, before) = match world.get::<Position3>(entity) {
        Some(now) => (now.0, world.get::<PreviousPosition3>(entity).map(|before| before.0)),
        None => (
            world.get::<Position2>(entity)?.in_space(),
            world.get::<PreviousPosition2>(entity).map(|before| Position2(before.0).in_space()),
        ),
    };
    Some(before.map_or(now, |before| before.lerp(now, blend))).filter(|at| at.is_finite())
}
