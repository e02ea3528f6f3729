//! The component that shows a model.

use glam::{Vec2, Vec3, Vec3Swizzles};
use linefill_ecs::reflect::{References, ReflectError, Shape, StateHasher, Value};
use linefill_ecs::{Component, Reflect};
use linefill_import::Model;
use linefill_sim::{Collider3, Shape3};

/// A model in an app's [`Assets`](crate::Assets).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ModelId(pub(crate) u32);

/// Puts a model at the entity's [`Position3`](linefill_sim::Position3), turned by its
/// [`Rotation`](linefill_sim::Rotation), or else on the ground at its
/// [`Position2`](linefill_sim::Position2).
///
/// On the ground its +z faces along the [`Angle`](linefill_sim::Angle), or towards −y without one.
/// An [`Animator`](linefill_sim::Animator) poses it.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ModelInstance {
    /// What to draw.
    pub model: ModelId,
    /// The point of the model that stands at the entity's position.
    #[reflect(default = Vec3::ZERO)]
    pub pivot: Vec3,
    /// World units for each of the model's.
    #[reflect(default = 1.0)]
    pub scale: f32,
    /// An sRGB colour with straight alpha that multiplies the model's own. With an alpha under 255
    /// all of the model is translucent.
    #[reflect(default = [255; 4])]
    pub tint: [u8; 4],
}

impl ModelInstance {
    /// The model as it was made.
    pub fn new(model: ModelId) -> Self {
        Self { model, pivot: Vec3::ZERO, scale: 1.0, tint: [255; 4] }
    }

    /// From the model's space to the world, for an entity whose own space is `place`.
    #[inline]
    #[doc(hidden)]
    pub fn within(&self, place: glam::Affine3A) -> glam::Affine3A {
        let matrix3 = place.matrix3 * self.scale;
        glam::Affine3A {
            matrix3,
            translation: place.translation - matrix3 * glam::Vec3A::from(self.pivot),
        }
    }

    /// Scales the model so that its longest side at rest is `size`, and stands its lowest point on
    /// the ground. One that was not made round its own origin is centred too.
    #[must_use]
    pub fn fitted(self, data: &Model, size: f32) -> Self {
        let Some(bounds) = data.bounds() else { return self };
        let scale = size / (bounds.max - bounds.min).max_element();
        // A sword held out moves the middle of the box, but not the feet.
        let round_origin =
            bounds.min.xz().cmplt(Vec2::ZERO).all() && bounds.max.xz().cmpgt(Vec2::ZERO).all();
        let pivot = if round_origin { Vec3::ZERO } else { bounds.min.midpoint(bounds.max) }
            .with_y(bounds.min.y);
        Self { pivot, scale: if scale.is_finite() { scale } else { 1.0 }, ..self }
    }

    /// A box round the model at rest, as this instance sizes and places it. No side is under 2 cm, so
    /// that a flat model makes a body too.
    pub fn box_collider(&self, data: &Model) -> Collider3 {
        let (min, max) = data.bounds().map_or((self.pivot, self.pivot), |it| (it.min, it.max));
        let size = ((max - min) * self.scale).abs().max(Vec3::splat(0.02));
        let mut collider = Collider3::new(Shape3::Box { size });
        collider.position = (min.midpoint(max) - self.pivot) * self.scale;
        collider
    }
}

impl Reflect for ModelId {
    const NAME: &'static str = "ModelId";

    fn shape() -> Shape {
        Shape::Reference("model")
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        self.0.hash_state(hasher);
    }

    fn to_value(&self) -> Value {
        Value::Reference("model", self.0.into())
    }

    fn from_value(value: &Value, references: &mut dyn References) -> Result<Self, ReflectError> {
        Ok(Self(value.reference("model", references)? as u32))
    }
}
