//! Joins every mesh that the scene shows into one skin and one list of triangles.
//!
//! A skinned vertex follows its skin's joints, and any other follows its own node. So a knight's
//! body, helmet and sword become one mesh, cut into parts only where the material changes.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Affine2, Affine3A, Mat4};
use linefill_anim::{Palette, Skeleton, Skin, SkinBuilder};
use linefill_base::Tier;
use linefill_draw::{AlphaMode, Material, Mesh, MeshPart};

use super::accessor::Accessors;
use super::binding::{Bindings, SkinJoints};
use super::material;
use super::primitive::{Primitive, Topology, Triangles, vector};
use super::scene::Scene;
use super::schema::{self, Document};
use super::texture::Textures;
use crate::error::{Fault, Place};
use crate::limits;

/// The primitives to draw, found to be within the limit on triangles but not yet read.
pub(super) struct Geometry<'a> {
    /// How many primitives were left out.
    pub points_and_lines: usize,
    document: &'a Document,
    scene: &'a Scene,
    accessors: &'a Accessors<'a>,
    pieces: Vec<Piece<'a>>,
}

struct Piece<'a> {
    place: String,
    primitive: Primitive<'a>,
    nodes: &'a [usize],
}

/// What the primitives of one part have in common.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Finish {
    Default,
    Material(usize),
    Placeholder,
}

impl Finish {
    fn of(primitive: &Primitive) -> Self {
        match primitive.lacking {
            Some(_) => Self::Placeholder,
            None => primitive.material.map_or(Self::Default, Self::Material),
        }
    }
}

pub(super) struct Flat {
    pub skeleton: Skeleton,
    pub skin: Skin,
    pub mesh: Mesh,
    pub vertex_count: usize,
}

/// The vertices so far, numbered as the skin builder numbers them.
#[derive(Default)]
struct Joined {
    skin: SkinBuilder,
    uvs: Vec<[[f32; 2]; 2]>,
    has_second_uvs: bool,
    colors: Vec<[u8; 4]>,
    /// The binding with the most weight on each vertex.
    leaders: Vec<u32>,
    triangles_by_material: BTreeMap<Finish, Vec<[u32; 3]>>,
    bindings: Bindings,
}

impl<'a> Geometry<'a> {
    pub fn plan(
        document: &'a Document,
        scene: &'a Scene,
        accessors: &'a Accessors<'a>,
    ) -> Result<Self, Fault> {
        let (mut pieces, mut points_and_lines) = (Vec::new(), 0);
        let mut triangles = limits::TRIANGLES;
        let meshes = document.meshes.iter().zip(&scene.instances).enumerate();
        for (mesh_index, (mesh, nodes)) in meshes.filter(|(_, (_, nodes))| !nodes.is_empty()) {
            for (index, primitive) in mesh.primitives.iter().enumerate() {
                let place = format!("meshes[{mesh_index}].primitives[{index}]");
                let topology = Topology::of(primitive).at(&place)?;
                if topology == Topology::PointsOrLines {
                    points_and_lines += 1;
                    continue;
                }
                let opened = Primitive::new(primitive, topology, document, accessors).at(&place)?;
                if let Some(primitive) = opened.filter(|opened| opened.triangle_count() > 0) {
                    triangles.charge([primitive.triangle_count(), nodes.len()]).at(&place)?;
                    pieces.push(Piece { place, primitive, nodes });
                }
            }
        }
        Ok(Self { points_and_lines, document, scene, accessors, pieces })
    }

    pub fn flatten(
        &self,
        textures: &mut Textures,
        warnings: &mut Vec<String>,
    ) -> Result<Flat, Fault> {
        let triangles = self.read_triangles()?;
        let materials = self.materials(textures, warnings)?;

        let mut joined = Joined::default();
        for (piece, triangles) in self.pieces.iter().zip(triangles) {
            for &node in piece.nodes {
                self.add(&piece.primitive, &triangles, node, &mut joined)
                    .at(format_args!("nodes[{node}]: {}", piece.place))?;
            }
        }
        let Scene { joints, morph_weights, .. } = self.scene;
        let skeleton = Skeleton::new(joints, &joined.bindings.list, morph_weights)?;
        let (skin, order) = joined.skin.build();
        let mesh = joined.mesh(&order, &mirrored(&skeleton), materials);
        Ok(Flat { skeleton, skin, mesh, vertex_count: joined.uvs.len() })
    }

    /// The materials in use, in the order of their finishes.
    fn materials(
        &self,
        textures: &mut Textures,
        warnings: &mut Vec<String>,
    ) -> Result<Vec<Material>, Fault> {
        let mut lacking =
            self.pieces.iter().filter_map(|it| Some((&it.place, it.primitive.lacking?)));
        if let Some((place, set)) = lacking.next() {
            let count = 1 + lacking.count();
            warnings.push(format!(
                "{place}: a map needs TEXCOORD_{set}, which it lacks; primitives drawn as a chequer: {count}"
            ));
        }
        let used: BTreeSet<_> = self.pieces.iter().map(|it| Finish::of(&it.primitive)).collect();
        let read = |finish| match finish {
            Finish::Default => material::read(&schema::Material::default(), textures, drop),
            Finish::Material(index) => {
                let place = format!("materials[{index}]");
                let warn = |cause| warnings.push(format!("{place}: {cause}"));
                material::read(&self.document.materials[index], textures, warn).at(&place)
            }
            Finish::Placeholder => Ok(material::placeholder(Affine2::IDENTITY)),
        };
        used.into_iter().map(read).collect()
    }

    /// Reads each primitive's indices once, and finds out whether all copies of it will fit.
    fn read_triangles(&self) -> Result<Vec<Triangles>, Fault> {
        let (mut vertices, mut offsets) = (limits::VERTICES, limits::MORPH_OFFSETS);
        let mut scratch = Vec::new();
        let mut read = |Piece { primitive, nodes, .. }: &Piece| -> Result<_, Fault> {
            let triangles = primitive.triangles(&mut scratch)?;
            vertices.charge([triangles.vertices.len(), nodes.len()])?;
            offsets.charge([triangles.vertices.len(), nodes.len(), primitive.targets.len()])?;
            Ok(triangles)
        };
        self.pieces.iter().map(|piece| read(piece).at(&piece.place)).collect()
    }

    fn add(
        &self,
        primitive: &Primitive,
        triangles: &Triangles,
        node: usize,
        joined: &mut Joined,
    ) -> Result<(), Fault> {
        let placed = &self.scene.nodes[node];
        let skin = self.document.nodes[node].skin.filter(|_| !primitive.influences.is_empty());
        let skin = skin.map(|at| SkinJoints::new(at, self.document, self.scene, self.accessors));
        let skin = skin.transpose()?;
        let mut influences = Vec::new();
        if skin.is_none() {
            influences.push((joined.bindings.add(placed.joint, Mat4::IDENTITY), 1.0));
        }

        let first = joined.uvs.len() as u32;
        for index in triangles.vertices.iter().map(|&index| index as usize) {
            let place = format_args!("vertex {index}");
            if let Some(skin) = &skin {
                skin.influences(primitive, index, &mut joined.bindings, &mut influences)
                    .at(place)?;
            }
            let (position, normal) = primitive.position_and_normal(index);
            let vertex =
                joined.skin.vertex(position, normal, influences.iter().copied()).at(place)?;
            for (target, offsets) in placed.morphs.clone().zip(&primitive.targets) {
                let [position, normal] = offsets.map(|offsets| vector(offsets, index));
                joined.skin.morph(vertex, target, position, normal).at(place)?;
            }
            joined.colors.push(primitive.color(index));
            let leader = influences.iter().max_by(|a, b| a.1.total_cmp(&b.1));
            joined.leaders.extend(leader.map(|&(binding, _)| binding));
        }
        joined.uvs.extend(primitive.uvs(&triangles.vertices));
        joined.has_second_uvs |= primitive.has_second_uvs();
        let corners = triangles.corners.iter().map(|corners| corners.map(|corner| first + corner));
        joined.triangles_by_material.entry(Finish::of(primitive)).or_default().extend(corners);
        Ok(())
    }
}

impl Joined {
    /// `order` is the vertex in each slot of the skin. `materials` are those in use, in order.
    fn mesh(&self, order: &[u32], mirrored: &[bool], materials: Vec<Material>) -> Mesh {
        let mut mesh = Mesh::default();
        let set = |set: usize| order.iter().map(|&vertex| self.uvs[vertex as usize][set]).collect();
        mesh.uvs = set(0);
        if self.has_second_uvs {
            mesh.second_uvs = set(1);
        }
        mesh.colors = order.iter().map(|&vertex| self.colors[vertex as usize]).collect();
        let mut slots = vec![0; self.uvs.len()];
        for (slot, &vertex) in (0..).zip(&order[..self.uvs.len()]) {
            slots[vertex as usize] = slot;
        }
        for (triangles, material) in self.triangles_by_material.values().zip(materials) {
            let start = mesh.indices.len() as u32;
            mesh.indices.extend(triangles.iter().flat_map(|&[a, b, c]| {
                let inside_out = mirrored[self.leaders[a as usize] as usize];
                if inside_out { [a, c, b] } else { [a, b, c] }.map(|vertex| slots[vertex as usize])
            }));
            mesh.parts.push(MeshPart { indices: start..mesh.indices.len() as u32, material });
        }
        mesh.parts.sort_by_key(|part| part.material.alpha == AlphaMode::Blend);
        mesh
    }
}

/// Whether each binding, at rest, turns triangles inside out.
fn mirrored(skeleton: &Skeleton) -> Vec<bool> {
    let mut palette = Palette::default();
    palette.compute(Tier::SCALAR, skeleton, skeleton.rest_pose(), Affine3A::IDENTITY);
    palette.matrices().map(|matrix| matrix.determinant() < 0.0).collect()
}
