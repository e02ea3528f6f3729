//! The component that gives off light.

use glam::Vec3;
use linefill_ecs::Component;

/// A point or spot light at the entity's [`Position3`](linefill_sim::Position3). It casts no shadow.
///
/// At distance `d` it gives `intensity * (1 - (d / range)⁴) / d²`, where 1 is the light that shows a
/// matt surface facing it in its own colour.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lamp {
    /// Its sRGB colour.
    #[reflect(default = [255; 3])]
    pub color: [u8; 3],
    /// Its light at a distance of 1.
    pub intensity: f32,
    /// The distance at which it has faded to nothing. It costs by the pixels within that.
    pub range: f32,
    /// For a spot, the radians from its axis at which it starts to fade, and has faded.
    #[reflect(default = None)]
    pub cone: Option<[f32; 2]>,
    /// A spot's axis, which the entity's [`Rotation`](linefill_sim::Rotation) turns.
    #[reflect(default = Vec3::NEG_Y)]
    pub direction: Vec3,
}

impl Lamp {
    /// A light that shines every way.
    pub fn point(color: [u8; 3], intensity: f32, range: f32) -> Self {
        Self { color, intensity, range, cone: None, direction: Vec3::NEG_Y }
    }

    /// The same light, in a cone that fades between two angles from its axis.
    #[must_use]
    pub fn spot(self, direction: Vec3, inner: f32, outer: f32) -> Self {
        Self { cone: Some([inner, outer]), direction, ..self }
    }
}
