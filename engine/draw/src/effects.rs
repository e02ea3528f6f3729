//! What is done to a scene beyond its geometry and sun, and how much may be spent on it.

use serde::{Deserialize, Serialize};

/// How many samples and texels the effects may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Quality {
    /// For software drivers.
    Low,
    /// For integrated GPUs.
    Medium,
    /// For the rest.
    High,
}

/// What a [`Quality`] allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Budget {
    /// The sun's shadow maps.
    pub cascades: usize,
    /// The side of each.
    pub shadow_side: u32,
    /// The side of the square of filtered samples that softens a shadow.
    pub shadow_taps: u32,
    /// Samples of the hemisphere for each pixel.
    pub occlusion_samples: u32,
    /// How many times occlusion's picture is halved, and bloom's is halved beyond the once that it always is.
    pub halvings: u32,
    /// How far the scene is drawn beyond each edge of the frame, in 48ths of its shorter side.
    pub margin: u32,
    /// The most steps that anti-aliasing takes along an edge.
    pub edge_steps: u32,
}

impl Quality {
    /// Each, from the lowest.
    pub const ALL: &[Self] = &[Self::Low, Self::Medium, Self::High];

    /// Its name on a command line.
    pub fn name(self) -> &'static str {
        ["low", "medium", "high"][self as usize]
    }

    #[doc(hidden)]
    pub fn budget(self) -> Budget {
        let of = |values: [u32; 3]| values[self as usize];
        Budget {
            cascades: of([2, 3, 4]) as usize,
            shadow_side: of([1024, 1536, 2048]),
            shadow_taps: of([2, 2, 3]),
            occlusion_samples: of([8, 8, 16]),
            halvings: of([1, 0, 0]),
            margin: of([0, 2, 3]),
            edge_steps: of([2, 5, 8]),
        }
    }
}

/// Screen-space ambient occlusion: it dims ambient light where other surfaces are near.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Occlusion {
    /// The power to which the open share of the hemisphere is raised. 0 turns it off.
    pub strength: f32,
    /// The hemisphere's radius, in world units.
    pub radius: f32,
    /// How far a surface must stand above another's plane to shade it.
    pub bias: f32,
    /// The distance from the camera at which it starts to fade.
    pub fade_start: f32,
    /// The distance at which it is gone.
    pub fade_end: f32,
    /// How many times it is blurred across and then down, up to 8. The first removes its noise.
    pub blur_passes: u32,
}

impl Default for Occlusion {
    fn default() -> Self {
        Self {
            strength: 1.5,
            radius: 0.6,
            bias: 0.02,
            fade_start: 40.0,
            fade_end: 80.0,
            blur_passes: 1,
        }
    }
}

/// What the frame shows: the picture, or one of the buffers that it is made from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shown {
    /// The finished picture.
    #[default]
    Picture,
    /// Surfaces' own colours.
    Color,
    /// Their normals in world space, from −1 to 1 on each channel.
    Normals,
    /// Their roughness.
    Roughness,
    /// Their metalness.
    Metallic,
    /// Their distance: darker is further.
    Depth,
    /// The share of ambient light that arrives, by the screen and the material together.
    Occlusion,
    /// The sun's shadow maps, side by side.
    Shadows,
    /// How many lamps each pixel paid for: red counts them, and green and blue are for the eye.
    Lamps,
    /// The glow that bloom adds.
    Bloom,
}

impl Shown {
    /// Each, in order.
    pub const ALL: &[Self] = &[
        Self::Picture,
        Self::Color,
        Self::Normals,
        Self::Roughness,
        Self::Metallic,
        Self::Depth,
        Self::Occlusion,
        Self::Shadows,
        Self::Lamps,
        Self::Bloom,
    ];

    /// Its name on a command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Picture => "picture",
            Self::Color => "color",
            Self::Normals => "normals",
            Self::Roughness => "roughness",
            Self::Metallic => "metallic",
            Self::Depth => "depth",
            Self::Occlusion => "occlusion",
            Self::Shadows => "shadows",
            Self::Lamps => "lamps",
            Self::Bloom => "bloom",
        }
    }
}

/// The switches of the passes that draw meshes. A frame of sprites alone runs none of them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Effects {
    /// Whether lamps shine.
    pub lamps: bool,
    /// Ambient occlusion.
    pub occlusion: Occlusion,
    /// The share of light above 1 that spreads into a glow. 0 turns it off.
    pub bloom: f32,
    /// What multiplies light before tone mapping.
    pub exposure: f32,
    /// Whether jagged edges are smoothed.
    pub anti_aliasing: bool,
    /// What the frame shows.
    pub shown: Shown,
}

impl Default for Effects {
    fn default() -> Self {
        Self {
            lamps: true,
            occlusion: Occlusion::default(),
            bloom: 0.3,
            exposure: 1.0,
            anti_aliasing: true,
            shown: Shown::Picture,
        }
    }
}

impl Effects {
    /// Light and nothing else: no occlusion, bloom or anti-aliasing.
    pub fn plain() -> Self {
        let occlusion = Occlusion { strength: 0.0, ..Occlusion::default() };
        Self { occlusion, bloom: 0.0, anti_aliasing: false, ..Self::default() }
    }
}
