//! How a surface looks: glTF's metallic-roughness model.

use std::sync::Arc;

use glam::Affine2;

use crate::Image;

/// How a surface looks. The default is opaque, lit, one-sided, matt white.
///
/// Each factor is multiplied by its map, where there is one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Material {
    /// Linear colour and alpha, which the vertex colour and the instance's tint multiply too.
    pub base_color: [f32; 4],
    /// 0 for paint, wood or stone, and 1 for bare metal.
    pub metallic: f32,
    /// 0 for a mirror, and 1 for chalk.
    pub roughness: f32,
    /// The linear light that it gives off. Above 1 it blooms.
    pub emissive: [f32; 3],
    /// What multiplies the x and y of the normal map's vectors.
    pub normal_scale: f32,
    /// How much of the occlusion map applies, from 0 to 1.
    pub occlusion_strength: f32,
    /// sRGB colour and alpha.
    pub color_map: Option<Texture>,
    /// Linear: roughness in green, and metalness in blue.
    pub metallic_roughness_map: Option<Texture>,
    /// Linear: red points along the map's u, green against its v, and blue out of the surface.
    pub normal_map: Option<Texture>,
    /// Linear: the share of ambient light that arrives, in red.
    pub occlusion_map: Option<Texture>,
    /// sRGB.
    pub emissive_map: Option<Texture>,
    /// What alpha means.
    pub alpha: AlphaMode,
    /// Whether the backs of triangles are drawn too.
    pub double_sided: bool,
    /// Whether the colour is shown as it is, without light or tone mapping.
    pub unlit: bool,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            base_color: [1.0; 4],
            metallic: 0.0,
            roughness: 1.0,
            emissive: [0.0; 3],
            normal_scale: 1.0,
            occlusion_strength: 1.0,
            color_map: None,
            metallic_roughness_map: None,
            normal_map: None,
            occlusion_map: None,
            emissive_map: None,
            alpha: AlphaMode::Opaque,
            double_sided: false,
            unlit: false,
        }
    }
}

impl Material {
    /// Its colour, metallic-roughness, normal, occlusion and emissive maps, in that order.
    pub fn maps(&self) -> [Option<&Texture>; 5] {
        [
            &self.color_map,
            &self.metallic_roughness_map,
            &self.normal_map,
            &self.occlusion_map,
            &self.emissive_map,
        ]
        .map(Option::as_ref)
    }
}

/// What a material's alpha means.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum AlphaMode {
    /// Alpha is ignored.
    #[default]
    Opaque,
    /// The surface is there where alpha is at least this value, and absent elsewhere.
    Mask(f32),
    /// The surface is blended over what lies behind it.
    Blend,
}

/// An image, and the way to lay it on a mesh.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Texture {
    /// The picture. Materials that share the `Arc` share one copy on the GPU.
    pub image: Arc<Image>,
    /// How it is filtered and repeated.
    pub sampler: Sampler,
    /// Whether it follows [`Mesh::second_uvs`](crate::Mesh::second_uvs) instead of the first set.
    pub second_uvs: bool,
    /// From the mesh's coordinates to the picture's.
    pub transform: Affine2,
}

impl Texture {
    /// A smooth, repeating picture on the first set of coordinates.
    pub fn new(image: Arc<Image>) -> Self {
        Self { image, sampler: Sampler::default(), second_uvs: false, transform: Affine2::IDENTITY }
    }
}

/// How a texture is filtered and repeated. The default repeats, and is trilinear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Sampler {
    /// What happens outside 0 to 1, for u and for v.
    pub wrap: [Wrap; 2],
    /// Between texels that are larger than a pixel.
    pub magnify: Filter,
    /// Between texels that are smaller.
    pub minify: Filter,
    /// Between mipmaps. `None` uses the full picture at any distance.
    pub mipmaps: Option<Filter>,
}

impl Default for Sampler {
    fn default() -> Self {
        let (wrap, smooth) = Default::default();
        Self { wrap, magnify: smooth, minify: smooth, mipmaps: Some(smooth) }
    }
}

/// What is read between two texels or mipmaps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Filter {
    /// A blend of them.
    #[default]
    Linear,
    /// The nearer.
    Nearest,
}

/// What a texture shows outside the coordinates 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// The image tiles.
    #[default]
    Repeat,
    /// The image tiles, with every other copy mirrored.
    Mirror,
    /// The edge texels go on for ever.
    Clamp,
}
