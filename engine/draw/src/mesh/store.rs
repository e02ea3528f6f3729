//! Checks meshes once and keeps them in the form that the GPU takes.
//!
//! Every index is checked here, so that no shader can read outside its instance.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use linefill_base::lanes::LANES;

use super::rig::StoredRig;
use super::textures::{Reading, Textures};
use crate::memory::Binding;
use crate::{AlphaMode, Limits, Material, Mesh, MeshPart, Rig, Sphere};

/// A mesh in a [`DrawList`](crate::DrawList).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MeshId {
    pub(crate) list: u64,
    pub(crate) index: usize,
}

/// What no pose changes about a vertex.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct MeshVertex {
    /// Both texture coordinates.
    pub uvs: [[f32; 2]; 2],
    /// The linear colour.
    pub color: [u8; 4],
}

/// A checked [`Mesh`].
pub struct StoredMesh {
    /// A multiple of eight vertices.
    pub vertices: Vec<MeshVertex>,
    /// The position and normal of each at rest, or nothing.
    pub rest: Vec<[Vec3; 2]>,
    /// What the vertex shader skins it by.
    pub rig: Option<StoredRig>,
    /// Each names one of the vertices.
    pub indices: Vec<u32>,
    /// The parts that have triangles.
    pub parts: Vec<StoredPart>,
    pub(crate) bounds: Sphere,
}

/// A checked [`MeshPart`].
pub struct StoredPart {
    /// Whole triangles within the mesh's indices.
    pub indices: Range<u32>,
    /// How it looks.
    pub material: Material,
    /// The entry in [`Contents::textures`](crate::backend::Contents::textures) of each of its
    /// [maps](Material::maps).
    pub textures: [usize; 5],
    pub(crate) bounds: Sphere,
}

impl StoredPart {
    pub(crate) fn is_blended(&self) -> bool {
        self.material.alpha == AlphaMode::Blend
    }

    /// How its colour map is read. Where alpha hides nothing, a clear texel keeps its colour.
    pub(crate) fn color_reading(material: &Material) -> Reading {
        match material.alpha {
            AlphaMode::Opaque | AlphaMode::Mask(..=0.0) => Reading::Opaque,
            _ => Reading::Premultiplied,
        }
    }
}

impl StoredMesh {
    pub(crate) fn new(
        (mesh, rig): (&Mesh, Option<&Rig>),
        limits: &Limits,
        textures: &mut Textures,
    ) -> Result<Self, String> {
        check(mesh, limits)?;
        let rig = rig.map(|rig| rig.store(mesh.uvs.len(), limits.binding_bytes)).transpose()?;
        let rest = mesh.rest.iter().flat_map(|block| {
            let vector =
                |row: usize, lane| Vec3::from_array([0, 1, 2].map(|it| block[row + it][lane]));
            (0..LANES).map(move |lane| [vector(0, lane), vector(3, lane)])
        });
        let rest: Vec<_> = rest.collect();
        let part = |MeshPart { indices, material }: &MeshPart| {
            let color = StoredPart::color_reading(material);
            let readings =
                [color, Reading::Linear, Reading::Linear, Reading::Linear, Reading::Opaque];
            let maps = material.maps();
            StoredPart {
                indices: indices.clone(),
                material: material.clone(),
                textures: std::array::from_fn(|at| {
                    maps[at].map_or(0, |map| textures.add(&map.image, readings[at]))
                }),
                bounds: bounds(&rest, &mesh.indices[indices.start as usize..indices.end as usize]),
            }
        };
        let vertex = |(at, (&uv, &color))| MeshVertex {
            uvs: [uv, mesh.second_uvs.get(at).copied().unwrap_or(uv)],
            color,
        };
        Ok(Self {
            vertices: mesh.uvs.iter().zip(&mesh.colors).enumerate().map(vertex).collect(),
            parts: mesh.parts.iter().filter(|part| !part.indices.is_empty()).map(part).collect(),
            bounds: bounds(&rest, &mesh.indices),
            indices: mesh.indices.clone(),
            rest,
            rig,
        })
    }
}

/// A ball round some vertices at rest. Without any, it is infinite.
fn bounds(rest: &[[Vec3; 2]], indices: &[u32]) -> Sphere {
    let points = indices.iter().filter_map(|&index| Some(rest.get(index as usize)?[0]));
    let ends = points.clone().map(|it| (it, it)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    let Some((min, max)) = ends else {
        return Sphere { center: Vec3::ZERO, radius: f32::INFINITY };
    };
    let center = min.midpoint(max);
    Sphere {
        center,
        radius: points.map(|it| it.distance_squared(center)).fold(0.0, f32::max).sqrt(),
    }
}

fn check(mesh: &Mesh, limits: &Limits) -> Result<(), String> {
    let (count, colors) = (mesh.uvs.len(), mesh.colors.len());
    if count != colors || !count.is_multiple_of(LANES) {
        return Err(format!(
            "it has {count} uvs and {colors} colours, which must be the same multiple of 8"
        ));
    }
    let others =
        [("second uvs", mesh.second_uvs.len()), ("rest vertices", mesh.rest.len() * LANES)];
    if let Some((what, other)) = others.iter().find(|(_, other)| ![0, count].contains(other)) {
        return Err(format!("it has {other} {what}, which must be {count} or none"));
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
