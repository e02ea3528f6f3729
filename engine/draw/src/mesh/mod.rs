//! The unchanging half of a model, which is uploaded once and shared by every instance.

mod batch;
mod draws;
mod instance;
mod material;
mod rig;
mod set;
mod store;
mod textures;

use std::ops::Range;

pub(crate) use batch::MeshBatch;
pub use draws::{Faces, MeshDraw, MeshDraws};
pub use instance::{MeshInstance, Style};
pub use material::{AlphaMode, Filter, Material, Sampler, Texture, Wrap};
pub use rig::{JointLayout, Rig, StoredRig};
pub use set::MeshSource;
pub use store::{MeshId, MeshVertex, StoredMesh, StoredPart};
pub(crate) use textures::{Reading, Textures};
pub use textures::{StoredTexture, TextureId};

/// The x, y, z, normal x, normal y and normal z of eight vertices.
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
    /// Another for each vertex, or none.
    pub second_uvs: Vec<[f32; 2]>,
    /// One linear colour per vertex; white where the model has none.
    pub colors: Vec<[u8; 4]>,
    /// Every vertex at rest, for instances that are not posed. It may be empty if all are.
    pub rest: Vec<VertexBlock>,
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
