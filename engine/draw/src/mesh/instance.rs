//! One copy of a mesh, and what copies must share to be drawn together.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4, Vec3A, Vec4};

use crate::{MeshId, Sphere, TextureId};

/// A mesh, and all else that is the same for every instance in a draw call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Style {
    /// The mesh.
    pub mesh: MeshId,
    /// What takes the place of each material's colour map.
    pub texture: Option<TextureId>,
    /// Which of the renderer's added shaders works on its surfaces.
    pub shader: Option<u32>,
    /// Whether its lit, solid parts shade other things from the sun.
    pub casts_shadow: bool,
    /// Whether every part is blended, by the tint's alpha too.
    pub faded: bool,
    /// Whether the instances' places mirror it, which turns its triangles round.
    pub mirrored: bool,
}

impl From<MeshId> for Style {
    fn from(mesh: MeshId) -> Self {
        Self {
            mesh,
            texture: None,
            shader: None,
            casts_shadow: true,
            faded: false,
            mirrored: false,
        }
    }
}

/// One copy of a mesh.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MeshInstance {
    /// From the mesh's space to the world. A posed instance is only sorted by it.
    pub place: Affine3A,
    /// An sRGB colour with straight alpha that multiplies the mesh's own.
    pub tint: [u8; 4],
    /// Two numbers for its [`Style::shader`].
    pub parameters: [f32; 2],
    /// A ball in the world that holds a posed instance. Without one it is never culled.
    pub bounds: Option<Sphere>,
}

impl MeshInstance {
    /// The mesh in its own colours.
    pub fn new(place: Affine3A) -> Self {
        Self { place, tint: [255; 4], parameters: [0.0; 2], bounds: None }
    }
}

impl From<[u8; 4]> for MeshInstance {
    fn from(tint: [u8; 4]) -> Self {
        Self { tint, ..Self::new(Affine3A::IDENTITY) }
    }
}

/// A [`MeshInstance`] as the vertex shader reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Packed {
    rows: [[f32; 4]; 3],
    tint: [u8; 4],
    /// Where its vertices or joints start, in blocks from the start of its binding.
    first_block: u32,
    parameters: [f32; 2],
}

// One cache line; `mesh.wgsl` reads the same layout.
const _: () = assert!(size_of::<Packed>() == 64);

impl Packed {
    #[inline]
    pub fn new(instance: &MeshInstance, first_block: u32) -> Self {
        let MeshInstance { place, tint, parameters, .. } = *instance;
        Self { rows: rows(place.into()), tint, first_block, parameters }
    }
}

#[inline]
pub(super) fn rows(matrix: Mat4) -> [[f32; 4]; 3] {
    let rows = matrix.transpose();
    [rows.x_axis, rows.y_axis, rows.z_axis].map(Vec4::into)
}

impl Sphere {
    /// A ball that holds this one after a transform. Without shear it is the least.
    #[inline]
    pub(crate) fn placed(self, place: &Affine3A) -> Self {
        // No eigenvalue of a matrix exceeds its largest sum of a row's sizes.
        let squared = (place.matrix3.transpose() * place.matrix3).abs();
        let radius = self.radius * (squared * Vec3A::ONE).max_element().sqrt();
        Self { center: place.transform_point3(self.center), radius }
    }
}
