//! The unchanging half of a model.
//!
//! Positions and normals are not here: skinning writes them every frame, in world space, as
//! [`VertexBlock`]s. What is left is uploaded once and shared by every instance.

use std::ops::Range;
use std::sync::Arc;

use crate::Image;

/// The x, y, z, normal x, normal y and normal z of eight vertices, in world space.
///
/// Vertex `i` is lane `i % 8` of block `i / 8`. Normals need not have unit length, and a zero
/// normal asks for flat shading.
pub type VertexBlock = [[f32; 8]; 6];

/// Texture coordinates, colours, triangles and materials of one whole model.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Mesh {
    /// One texture coordinate per vertex. The count is a multiple of eight.
    pub uvs: Vec<[f32; 2]>,
    /// One linear colour per vertex; white where the model has none.
    pub colors: Vec<[u8; 4]>,
    /// A triangle list with counter-clockwise fronts.
    pub indices: Vec<u32>,
    /// The runs of triangles that share a material.
    pub parts: Vec<MeshPart>,
}

/// A run of a mesh's triangles that share a material.
#[derive(Clone, Debug)]
pub struct MeshPart {
    /// The part's range of [`Mesh::indices`].
    pub indices: Range<u32>,
    /// How the part looks.
    pub material: Material,
}

/// How a surface looks. The default is opaque, lit, one-sided white.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Material {
    /// Linear colour and alpha, multiplied with the texture and the vertex colour.
    pub base_color: [f32; 4],
    /// The base colour texture.
    pub texture: Option<Texture>,
    /// What alpha means.
    pub alpha: AlphaMode,
    /// Whether the backs of triangles are drawn too.
    pub double_sided: bool,
    /// Whether the colour is shown as it is, without light.
    pub unlit: bool,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            base_color: [1.0; 4],
            texture: None,
            alpha: AlphaMode::Opaque,
            double_sided: false,
            unlit: false,
        }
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

/// An image and the way to sample it.
#[derive(Clone, Debug)]
pub struct Texture {
    /// The picture. Materials that share the `Arc` share one copy on the GPU.
    pub image: Arc<Image>,
    /// What happens outside 0 to 1, for u and for v.
    pub wrap: [Wrap; 2],
    /// Whether texels are magnified as sharp squares.
    pub nearest: bool,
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
