//! Checks meshes once and keeps them in the form that the GPU takes.
//!
//! Every index is checked here, so that no shader can read outside its instance.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use linefill_base::lanes::LANES;

use crate::memory::Binding;
use crate::texels::Texels;
use crate::{AlphaMode, DrawError, Image, Limits, Material, Mesh, ScaledDown};

/// A mesh in a [`DrawList`](crate::DrawList).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MeshId {
    pub(crate) list: u64,
    pub(crate) index: usize,
}

/// What never changes about a vertex.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct MeshVertex {
    /// The texture coordinate.
    pub uv: [f32; 2],
    /// The linear colour.
    pub color: [u8; 4],
}

/// A checked [`Mesh`].
pub struct StoredMesh {
    /// A multiple of eight vertices.
    pub vertices: Vec<MeshVertex>,
    /// Each names one of the vertices.
    pub indices: Vec<u32>,
    /// The parts that have triangles.
    pub parts: Vec<StoredPart>,
}

/// A checked [`MeshPart`](crate::MeshPart).
pub struct StoredPart {
    /// Whole triangles within the mesh's indices.
    pub indices: Range<u32>,
    /// How it looks.
    pub material: Material,
    /// Its entry in [`Contents::textures`](crate::backend::Contents::textures).
    pub texture: usize,
}

pub(crate) struct MeshStore {
    pub meshes: Vec<StoredMesh>,
    pub textures: Vec<Vec<Texels>>,
    /// By an image's address, which the stored materials keep alive, and whether alpha is ignored.
    known: HashMap<(usize, bool), usize>,
}

impl MeshStore {
    pub fn new() -> Self {
        let white = Texels { size: [1, 1], data: vec![[255; 4]] };
        Self { meshes: Vec::new(), textures: vec![vec![white]], known: HashMap::new() }
    }

    /// Returns the mesh's index.
    pub fn add(
        &mut self,
        mesh: &Mesh,
        limits: &Limits,
        warnings: &mut Vec<ScaledDown>,
    ) -> Result<usize, DrawError> {
        check(mesh, limits).map_err(DrawError::BadMesh)?;
        let parts = mesh.parts.iter().filter(|part| !part.indices.is_empty()).map(|part| {
            let opaque = part.material.alpha == AlphaMode::Opaque;
            let texture = part.material.color_map.as_ref();
            let texture =
                texture.map_or(0, |texture| self.texture(&texture.image, opaque, limits, warnings));
            StoredPart { indices: part.indices.clone(), material: part.material.clone(), texture }
        });
        let parts = parts.collect();
        let vertices = mesh.uvs.iter().zip(&mesh.colors);
        let vertices = vertices.map(|(&uv, &color)| MeshVertex { uv, color }).collect();
        self.meshes.push(StoredMesh { vertices, indices: mesh.indices.clone(), parts });
        Ok(self.meshes.len() - 1)
    }

    fn texture(
        &mut self,
        image: &Arc<Image>,
        opaque: bool,
        limits: &Limits,
        warnings: &mut Vec<ScaledDown>,
    ) -> usize {
        *self.known.entry((Arc::as_ptr(image).addr(), opaque)).or_insert_with(|| {
            let texels = if opaque { Texels::opaque(image) } else { Texels::premultiplied(image) };
            self.textures.push(texels.fitted([limits.image_side; 2], warnings).with_mipmaps());
            self.textures.len() - 1
        })
    }
}

fn check(mesh: &Mesh, limits: &Limits) -> Result<(), String> {
    let (count, colors) = (mesh.uvs.len(), mesh.colors.len());
    if count != colors || !count.is_multiple_of(LANES) {
        return Err(format!(
            "it has {count} uvs and {colors} colours, which must be the same multiple of 8"
        ));
    }
    // An instance may start as late as the fourth block of its binding.
    let most = (Binding::around(0, limits.binding_bytes).end - 3) * LANES;
    if count > most {
        return Err(format!("it has {count} vertices, and a draw can read {most}"));
    }
    if let Some(index) = mesh.indices.iter().find(|&&index| index as usize >= count) {
        return Err(format!("index {index} is beyond its {count} vertices"));
    }
    for Range { start, end } in mesh.parts.iter().map(|part| part.indices.clone()) {
        let total = mesh.indices.len();
        if start > end || end as usize > total || !(end - start).is_multiple_of(3) {
            return Err(format!("part {start}..{end} is not whole triangles of {total} indices"));
        }
    }
    Ok(())
}
