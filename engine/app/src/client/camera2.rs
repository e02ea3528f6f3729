//! A flat camera for 2D games, which follows, shakes and keeps to whole pixels.

use glam::{Mat4, Vec2};
use linefill_base::maths::sin_cos;
use linefill_ecs::Resource;

/// The seconds in which a shake falls to half.
const SHAKE_HALF_LIFE: f32 = 0.07;
/// Radians a second along x and y. They share no factor, so a shake does not draw a line.
const SHAKE_RATES: Vec2 = Vec2::new(97.0, 71.0);
/// Meshes within this of the plane are seen.
const DEPTH: f32 = 1000.0;

/// Shows the sprites' plane flat. Insert it in the view's world, and it replaces the
/// [`Camera`](super::Camera).
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Camera2 {
    /// The point in the middle of the picture.
    pub center: Vec2,
    /// The world units that are shown from bottom to top, at least.
    pub height: f32,
    /// Those from side to side, at least: a narrow frame zooms out to show them.
    pub width: f32,
    /// Whether magnified texels stay square instead of blurring.
    pub pixelated: bool,
    /// Makes a world unit a whole number of pixels, by showing more, and puts the origin on a pixel's
    /// corner. A frame with less than a pixel for each unit is scaled freely.
    pub pixel_perfect: bool,
    /// What multiplies every shake. 0 turns them off.
    pub shakiness: f32,
    shake: f32,
    shake_time: f32,
    frame: Vec2,
}

impl Camera2 {
    /// A smooth camera at the origin.
    pub fn new(height: f32) -> Self {
        Self {
            center: Vec2::ZERO,
            height,
            width: 0.0,
            pixelated: false,
            pixel_perfect: false,
            shakiness: 1.0,
            shake: 0.0,
            shake_time: 0.0,
            frame: super::DEFAULT_SIZE.map(|side| side as f32).into(),
        }
    }

    /// A pixelated and pixel-perfect camera, for art of one texel to a unit, that shows at least `size`.
    pub fn for_pixel_art(size: Vec2) -> Self {
        Self { width: size.x, pixelated: true, pixel_perfect: true, ..Self::new(size.y) }
    }

    /// Closes half of the gap to a target in each `half_life` seconds, at any frame rate.
    pub fn follow(&mut self, target: Vec2, half_life: f32, seconds: f32) {
        let left = if half_life > 0.0 { (-seconds / half_life).exp2() } else { 0.0 };
        self.center = target + (self.center - target) * left;
    }

    /// Moves as little as it can to show nothing beyond two corners. Along a side that is too short
    /// for that, it looks at the middle.
    pub fn keep_within(&mut self, min: Vec2, max: Vec2) {
        let (middle, slack) =
            (min.midpoint(max), (max - min - self.extent()).max(Vec2::ZERO) / 2.0);
        self.center = self.center.max(middle - slack).min(middle + slack);
    }

    /// Shakes the picture by up to this many world units, unless it is already shaking more.
    pub fn shake(&mut self, distance: f32) {
        self.shake = self.shake.max(distance);
    }

    /// Real pixels for each world unit.
    pub fn zoom(&self) -> f32 {
        let zoom = (self.frame / Vec2::new(self.width, self.height).max(Vec2::ZERO)).min_element();
        if self.pixel_perfect && zoom >= 1.0 { zoom.floor() } else { zoom }
    }

    /// The width and height of what is shown.
    pub fn extent(&self) -> Vec2 {
        self.frame / self.zoom()
    }

    /// The point of the world at a real pixel, such as the [cursor's](super::RawInput::cursor). A shake
    /// does not count, so it spoils no aim.
    pub fn to_world(&self, pixel: Vec2) -> Vec2 {
        self.center + (pixel - self.frame / 2.0) * Vec2::new(1.0, -1.0) / self.zoom()
    }

    /// The real pixel at a point of the world.
    pub fn to_pixel(&self, point: Vec2) -> Vec2 {
        self.frame / 2.0 + (point - self.center) * Vec2::new(1.0, -1.0) * self.zoom()
    }

    pub(super) fn advance(&mut self, frame: Vec2, seconds: f32) {
        self.frame = frame.max(Vec2::ONE);
        self.shake *= (-seconds / SHAKE_HALF_LIFE).exp2();
        (self.shake, self.shake_time) = match self.shake * self.zoom() < 0.25 {
            true => (0.0, 0.0),
            false => (self.shake, self.shake_time + seconds),
        };
    }

    pub(super) fn apply(mut self, frame: Vec2, view: &mut linefill_draw::View) {
        self.frame = frame;
        let swing = (SHAKE_RATES * self.shake_time).map(|angle| sin_cos(angle).1);
        let (zoom, mut center) = (self.zoom(), self.center + swing * self.shake * self.shakiness);
        if self.pixel_perfect {
            center = ((center * zoom - frame / 2.0).round() + frame / 2.0) / zoom;
        }
        let scale = 2.0 * zoom / frame;
        view.sprites_to_clip = Mat4::from_translation((-center * scale).extend(0.5))
            * Mat4::from_scale(scale.extend(-0.5 / DEPTH));
        view.world_to_clip =
            view.sprites_to_clip * Mat4::from_rotation_x(std::f32::consts::FRAC_PI_2);
        view.pixelated = self.pixelated;
    }
}
