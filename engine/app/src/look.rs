//! The component that makes one instance of a model look different from the others.

use linefill_draw::ImageId;
use linefill_ecs::{Component, Reflect};

use crate::sprite::ImageName;

/// A shader for models, from `App::add_material`. Levels name it by its number, which counts from 0
/// in the order of adding.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MaterialId(pub(crate) u32);

/// Changes how an entity's [`ModelInstance`](crate::ModelInstance) is drawn. Instances are one draw
/// call only if their textures, materials and shadows agree.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Look {
    #[reflect(default = None)]
    pub(crate) texture: Option<ImageName>,
    /// The shader that works on its surfaces.
    #[reflect(default = None)]
    pub material: Option<MaterialId>,
    /// Two numbers of its own for that shader.
    #[reflect(default = [0.0; 2])]
    pub parameters: [f32; 2],
    /// Whether it shades other things from the sun.
    #[reflect(default = true)]
    pub casts_shadow: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self { texture: None, material: None, parameters: [0.0; 2], casts_shadow: true }
    }
}

impl Look {
    /// With an image in place of the colour map of each of the model's materials.
    #[must_use]
    pub fn with_texture(self, image: ImageId) -> Self {
        Self { texture: Some(ImageName(image)), ..self }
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
        self.texture.map(|name| name.0)
    }
}
