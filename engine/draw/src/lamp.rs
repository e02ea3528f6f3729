//! Lights other than the sun.

use glam::{Affine3A, Vec3};

/// A light that casts no shadow.
///
/// At distance `d` it gives `color * max(1 - (d / range)⁴, 0) / d²`, where 1 is the light that shows
/// a matt surface facing it in its own colour.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lamp {
    /// Where it is.
    pub position: Vec3,
    /// The way that it shines, of any length.
    pub direction: Vec3,
    /// Linear colour times intensity.
    pub color: Vec3,
    /// The distance at which it has faded to nothing.
    pub range: f32,
    /// Which ways it shines.
    pub beam: Beam,
}

/// Which ways a [`Lamp`] shines.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Beam {
    /// Every way.
    Point,
    /// In a cone. The angles are radians from its axis, up to a quarter turn.
    Spot {
        /// Where it starts to fade.
        inner: f32,
        /// Where it has faded to nothing.
        outer: f32,
    },
    /// One way, equally everywhere, whatever its position and range.
    Parallel,
}

impl Lamp {
    /// A point light. If it is made a spot, it shines down.
    pub fn new(position: Vec3, color: Vec3, range: f32) -> Self {
        Self { position, direction: Vec3::NEG_Y, color, range, beam: Beam::Point }
    }

    /// The same lamp, moved and turned. Its range and brightness do not scale.
    #[must_use]
    pub fn placed(self, place: Affine3A) -> Self {
        let position = place.transform_point3(self.position);
        Self { position, direction: place.transform_vector3(self.direction), ..self }
    }
}
