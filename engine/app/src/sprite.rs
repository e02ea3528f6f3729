//! The components that show an image. A sprite is stored in the shader's own layout.

use std::ops::Deref;

use glam::Vec2;
use linefill_base::lanes::{LaneValue, Simd, Words};
use linefill_draw::ImageId;
use linefill_ecs::reflect::{References, ReflectError, Shape, StateHasher, Value};
use linefill_ecs::{Component, Reflect, storage};

type Packed = linefill_draw::Sprite;

/// Sides are stored as 16-bit floats.
const LONGEST_SIDE: f32 = 65_504.0;

/// Shows an image centred on the entity's [`Position2`](linefill_sim::Position2), turned by its
/// [`Angle`](linefill_sim::Angle) and sized by its [`Scale`](linefill_sim::Scale) if it has them.
///
/// A new sprite is untinted, on layer 0, and cut out: texels are either there or not, which needs
/// no sorting. Within a layer, the entity with the higher index is on top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sprite(pub(crate) Packed);

/// Promises that an entity's [`Sprite`] or [`ModelInstance`](crate::ModelInstance), its look and its
/// place stay as they are, so that it is uploaded once instead of written every frame.
///
/// All the scenery is read again whenever any entity gains, loses or is again given this component,
/// which is how to show a change. That is slow, so it suits ground and walls, and not what comes and
/// goes. It has no effect on a sprite that has a [`Velocity2`](linefill_sim::Velocity2), or a model that
/// is animated, carried, or has a velocity.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[component(tracked)]
pub struct Scenery;

/// Defines each `with_` method by the packed sprite's method of the same name.
macro_rules! setters {
    ($($(#[$doc:meta])* $name:ident($($argument:ident: $type:ty),*);)*) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $name(self, $($argument: $type),*) -> Self {
            Self(self.0.$name($($argument),*))
        }
    )*};
}

impl Sprite {
    /// A sprite of `size` world units.
    pub fn new(image: ImageId, size: Vec2) -> Self {
        Self(Packed::new(image, size))
    }

    setters! {
        /// Shows another image.
        with_image(image: ImageId);
        /// Sets the width and height, which keep 11 significant bits and stop at 65,504.
        with_size(size: Vec2);
        /// Multiplies the image by an sRGB colour with straight alpha.
        with_tint(tint: [u8; 4]);
        /// Moves to a layer from −62 to 62. Higher ones cover lower ones.
        with_layer(layer: i8);
        /// Mirrors the image left to right (`x`) and top to bottom (`y`), before it is turned.
        with_flip(x: bool, y: bool);
        /// Blends by alpha instead of cutting out. Translucent sprites are sorted every frame.
        with_translucent(translucent: bool);
    }
}

/// Gives the getters: `image`, `size`, `tint`, `layer`, `flip` and `is_translucent`.
impl Deref for Sprite {
    type Target = Packed;

    fn deref(&self) -> &Packed {
        &self.0
    }
}

impl Component for Sprite {
    type Storage = storage::Lanes;
}

impl LaneValue for Sprite {
    const WORDS: usize = Packed::WORDS;
    type Lanes<S: Simd> = <Packed as LaneValue>::Lanes<S>;

    #[inline(always)]
    fn read(block: &[Words], lane: usize) -> Self {
        Self(Packed::read(block, lane))
    }

    #[inline(always)]
    fn write(self, block: &mut [Words], lane: usize) {
        self.0.write(block, lane);
    }

    #[inline(always)]
    fn load<S: Simd>(simd: S, block: &[Words]) -> Self::Lanes<S> {
        Packed::load(simd, block)
    }

    #[inline(always)]
    fn store<S: Simd>(lanes: Self::Lanes<S>, block: &mut [Words]) {
        Packed::store(lanes, block);
    }
}

/// A sprite as files and tools see it.
#[derive(Reflect)]
struct Fields {
    image: ImageName,
    size: Vec2,
    tint: [u8; 4],
    layer: i8,
    flip: (bool, bool),
    translucent: bool,
}

impl Fields {
    fn of(sprite: Sprite) -> Self {
        Self {
            image: ImageName(sprite.image()),
            size: sprite.size().map(fewest_digits),
            tint: sprite.tint(),
            layer: sprite.layer(),
            flip: sprite.flip(),
            translucent: sprite.is_translucent(),
        }
    }
}

/// The roundest number that is stored as this side is, so that a typed 1.8 is saved as 1.8.
fn fewest_digits(side: f32) -> f32 {
    let stored = |side: f32| Packed::new(ImageId::WHITE, Vec2::splat(side)).size().x;
    let rounded = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5].map(|scale| (side * scale).round() / scale);
    rounded.into_iter().find(|&near| stored(near) == side).unwrap_or(side)
}

impl Reflect for Sprite {
    const NAME: &'static str = "Sprite";

    fn shape() -> Shape {
        Fields::shape()
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.bytes(bytemuck::bytes_of(&self.0));
    }

    fn to_value(&self) -> Value {
        Fields::of(*self).to_value()
    }

    fn from_value(value: &Value, references: &mut dyn References) -> Result<Self, ReflectError> {
        let mut sprite = Self::default();
        sprite.patch(value, references).map(|()| sprite)
    }

    fn patch(
        &mut self,
        value: &Value,
        references: &mut dyn References,
    ) -> Result<(), ReflectError> {
        let mut fields = Fields::of(*self);
        fields.patch(value, references)?;
        let Fields { image, size, tint, layer, flip: (x, y), translucent } = fields;
        if size.abs().max_element() > LONGEST_SIDE {
            return Err(ReflectError::new(format!("expected sides of up to {LONGEST_SIDE}"))
                .in_field("size"));
        }
        let sprite = Self::new(image.0, size).with_tint(tint).with_layer(layer);
        *self = sprite.with_flip(x, y).with_translucent(translucent);
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ImageName(pub ImageId);

impl Reflect for ImageName {
    const NAME: &'static str = "ImageId";

    fn shape() -> Shape {
        Shape::Reference("image")
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        self.0.number().hash_state(hasher);
    }

    fn to_value(&self) -> Value {
        Value::Reference("image", self.0.number().into())
    }

    fn from_value(value: &Value, references: &mut dyn References) -> Result<Self, ReflectError> {
        let number = value.reference("image", references)? as u32;
        Ok(Self(number.checked_sub(1).map_or(ImageId::WHITE, ImageId::nth)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_is_reflected_as_it_was_typed() {
        for side in [0.07, 0.1, 1.8, 12.3, 1000.0] {
            assert_eq!(Fields::of(Sprite::default().with_size(Vec2::splat(side))).size.x, side);
        }
    }

    #[test]
    fn a_sprite_survives_reflection_and_omitted_fields_take_their_defaults() {
        let sprite = Sprite::new(ImageId::nth(70_000), Vec2::new(2.0, 0.5)).with_tint([1, 2, 3, 4]);
        let sprite = sprite.with_layer(-9).with_flip(false, true).with_translucent(true);
        assert_eq!(Sprite::from_value(&sprite.to_value(), &mut ()), Ok(sprite));
        let typed = serde_json::from_str(r#"{"layer": 3}"#).unwrap();
        assert_eq!(Sprite::from_value(&typed, &mut ()), Ok(Sprite::default().with_layer(3)));
    }
}
