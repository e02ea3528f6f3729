//! What the world is seen against, and how well it is drawn.

pub use linefill_draw::Light;
use linefill_ecs::Resource;

/// The background and the light.
#[derive(Resource, Clone, Copy, Debug)]
#[reflect(opaque)]
#[non_exhaustive]
pub struct Backdrop {
    /// The sRGB colour behind everything.
    pub color: [u8; 4],
    /// The light on models. Sprites are unlit.
    pub light: Light,
}

impl Default for Backdrop {
    fn default() -> Self {
        Self { color: [0, 0, 0, 255], light: Light::default() }
    }
}
