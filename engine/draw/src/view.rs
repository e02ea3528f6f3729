//! What holds for a whole frame: background, cameras, light and effects.

use glam::{Mat4, Vec3};

use crate::{Effects, Quality};

/// The background, the cameras and the light.
///
/// Clip space has y up and depth from 0 (near) to 1 (far).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct View {
    /// The background: sRGB with straight alpha.
    pub clear: [u8; 4],
    /// Takes (x, y, 0, 1) in the sprites' plane to clip space. Set it before the frame's first sprite.
    ///
    /// If it has perspective, the plane is part of the scene: near and far planes cut it, and it
    /// hides the solid meshes behind it. Otherwise sprites are a backdrop, under every mesh.
    pub sprites_to_clip: Mat4,
    /// Takes mesh vertices from world space to clip space.
    pub world_to_clip: Mat4,
    /// Whether magnified sprites keep square texels, as pixel art wants, instead of blurring.
    pub pixelated: bool,
    /// The light on meshes. Sprites are unlit.
    pub light: Light,
    /// What is seen behind meshes in place of the background.
    pub sky: Option<Sky>,
    /// What is done to meshes beyond that light.
    pub effects: Effects,
    /// How much may be spent on shadows and effects.
    pub quality: Quality,
    /// The time that added shaders are told.
    pub seconds: f32,
}

impl View {
    /// Whether [`sprites_to_clip`](Self::sprites_to_clip) has perspective.
    pub fn sprites_in_perspective(&self) -> bool {
        self.sprites_to_clip.row(3).truncate() != Vec3::ZERO
    }
}

impl Default for View {
    fn default() -> Self {
        Self {
            clear: [0, 0, 0, 255],
            sprites_to_clip: Mat4::IDENTITY,
            world_to_clip: Mat4::IDENTITY,
            pixelated: false,
            light: Light::default(),
            sky: None,
            effects: Effects::default(),
            quality: Quality::High,
            seconds: 0.0,
        }
    }
}

/// A sun, and ambient light from the sky above (+y) and the ground below. Colours are linear.
///
/// A matt surface with unit normal `n` shows about its colour times
/// `sun * max(n · towards_sun, 0) + mix(ground, sky, (n.y + 1) / 2)`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Light {
    /// The direction from a surface to the sun, of any length.
    pub towards_sun: Vec3,
    /// The light on a surface that faces the sun.
    pub sun: Vec3,
    /// The ambient light on a surface that faces up.
    pub sky: Vec3,
    /// The ambient light on a surface that faces down.
    pub ground: Vec3,
    /// How far from the camera the sun casts shadows. Less is sharper, and 0 is none.
    pub shadow_distance: f32,
}

impl Default for Light {
    fn default() -> Self {
        Self {
            towards_sun: Vec3::new(0.4, 0.75, 0.55),
            sun: Vec3::new(0.78, 0.72, 0.6),
            sky: Vec3::new(0.34, 0.39, 0.48),
            ground: Vec3::new(0.17, 0.15, 0.13),
            shadow_distance: 40.0,
        }
    }
}

/// A gradient round the scene, with the sun's disc in it. Colours are linear.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sky {
    /// Straight up.
    pub zenith: Vec3,
    /// Level with the eye.
    pub horizon: Vec3,
    /// Below that.
    pub ground: Vec3,
}

impl Sky {
    /// A sky of these colours.
    pub fn new(zenith: Vec3, horizon: Vec3, ground: Vec3) -> Self {
        Self { zenith, horizon, ground }
    }
}

/// A clear day.
impl Default for Sky {
    fn default() -> Self {
        Self::new(Vec3::new(0.1, 0.25, 0.62), Vec3::new(0.56, 0.66, 0.76), Vec3::new(0.2, 0.2, 0.2))
    }
}
