//! Brings a model of any size and place to the middle of the floor, and the camera to it.

use linefill::maths::{atan2, sin_cos};
use linefill::prelude::*;

use super::SIZE;

/// The floor is this far below the lowest point, so that it does not cut through what is flat.
const CLEARANCE: f32 = SIZE / 200.0;
const MARGIN: f32 = 1.04;

/// A box in the model's space.
#[derive(Clone, Copy)]
pub struct Extent {
    middle: Vec3,
    half: Vec3,
}

impl Extent {
    /// Halving first keeps the largest numbers finite.
    pub fn new(min: Vec3, max: Vec3) -> Self {
        Self { middle: min / 2.0 + max / 2.0, half: max / 2.0 - min / 2.0 }
    }

    fn scale(self) -> f32 {
        Some(SIZE / 2.0 / self.half.max_element()).filter(|it| it.is_finite()).unwrap_or(1.0)
    }

    /// Of the ball round it, once it is scaled.
    fn radius(self) -> f32 {
        (self.half * self.scale()).length().max(SIZE / 2.0)
    }

    /// Whether another box is so like this one that the camera may as well stay.
    pub fn suits(self, other: Self) -> bool {
        let [offset, half] = [other.middle - self.middle, other.half].map(|it| it * self.scale());
        (offset.abs() + half).length() < self.radius() * 1.5 && half.length() > self.radius() * 0.4
    }

    /// Stands it on the floor, and has the camera show all of it from any side.
    pub fn show(self, instance: &mut ModelInstance, camera: &mut Camera, size: Vec2) {
        instance.scale = self.scale();
        instance.pivot = self.middle - Vec3::Y * (self.half.y + CLEARANCE / instance.scale);
        camera.focus = (self.middle - instance.pivot) * instance.scale;
        camera.distance = self.distance(camera, size);
    }

    /// From where its ball touches the nearer edges of a picture of this size.
    pub fn distance(self, camera: &Camera, size: Vec2) -> f32 {
        let (sin, cos) = sin_cos(camera.field_of_view / 2.0);
        self.radius() * MARGIN / sin_cos(atan2(sin * (size.x / size.y).min(1.0), cos)).0
    }
}

pub fn lay_floor(view: &mut World) {
    let line = Sprite::new(ImageId::WHITE, Vec2::new(SIZE * 2.0, SIZE / 300.0))
        .with_tint([64, 70, 86, 255]);
    for offset in (-4..=4).map(|step| step as f32 * SIZE / 4.0) {
        view.spawn((line, Position2(Vec2::Y * offset), Angle(0.0)));
        view.spawn((line, Position2(Vec2::X * offset), Angle(std::f32::consts::FRAC_PI_2)));
    }
}
