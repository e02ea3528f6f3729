//! The component that makes one instance of a model look different from the others.

use linefill_draw::ImageId;
use linefill_ecs::reflect::{References, ReflectError, Shape, StateHasher, Value};
use linefill_ecs::{Component, Reflect};

use crate::sprite::ImageName;

/// The kind of reference that a level's `texture` is resolved as: an image that may be missing.
pub(crate) const TEXTURE: &str = "texture";

#[derive(Clone, Copy, Debug, PartialEq)]
struct TextureName(ImageName);

impl Reflect for TextureName {
    const NAME: &'static str = ImageName::NAME;

    fn shape() -> Shape {
        ImageName::shape()
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        self.0.hash_state(hasher);
    }

    fn to_value(&self) -> Value {
        self.0.to_value()
    }

    fn from_value(value: &Value, references: &mut dyn References) -> Result<Self, ReflectError> {
        let kind = if let Value::Text(_) = value { TEXTURE } else { "image" };
        let id = value.reference(kind, references)?;
        ImageName::from_value(&Value::Reference("image", id), references).map(Self)
    }
}

/// A shader for models, from `App::add_material`. Levels name it by its number, which counts from 0
/// in the order of adding.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MaterialId(pub(crate) u32);

/// Changes how an entity's [`ModelInstance`](crate::ModelInstance) is drawn. Instances are one draw
/// call only if their textures, materials and shadows agree.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Look {
    #[reflect(default = None)]
    texture: Option<TextureName>,
    /// The shader that works on its surfaces.
    #[reflect(default = None)]
    pub material: Option<MaterialId>,
    /// Two numbers of its own for that shader.
    #[reflect(default = [0.0; 2])]
    pub parameters: [f32; 2],
    /// Whether it shades other things from the sun.
    #[reflect(default = true)]
    pub casts_shadow: bool,
    /// What multiplies the light of its model's own lamps. Files that use real candelas need far less than 1.
    #[reflect(default = 1.0)]
    pub lamps: f32,
}

impl Default for Look {
    fn default() -> Self {
        Self { texture: None, material: None, parameters: [0.0; 2], casts_shadow: true, lamps: 1.0 }
    }
}

impl Look {
    /// With an image in place of the colour map of each of the model's materials.
    #[must_use]
    pub fn with_texture(self, image: ImageId) -> Self {
        Self { texture: Some(TextureName(ImageName(image))), ..self }
    }

    /// With a [`material`](Self::material) and its [`parameters`](Self::parameters).
    #[must_use]
    pub fn with_material(self, material: MaterialId, parameters: [f32; 2]) -> Self {
        Self { material: Some(material), parameters, ..self }
    }

    /// Casting no shadow.
    #[must_use]
    pub fn without_shadow(self) -> Self {
        Self { casts_shadow: false, ..self }
    }

    /// The image of [`with_texture`](Self::with_texture).
    pub fn texture(&self) -> Option<ImageId> {
        self.texture.map(|name| name.0.0)
    }
}
