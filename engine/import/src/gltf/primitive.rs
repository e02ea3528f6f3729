//! One primitive of a mesh: its attributes, checked against each other, and its triangles.

use glam::{Vec2, Vec3};

use super::accessor::{Accessor, Accessors};
use super::material::uv_sets;
use super::schema::{self, Document, Shape, Whole};
use crate::error::{Fault, Place, ensure, fault};
use crate::limits;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Topology {
    PointsOrLines,
    List,
    Strip,
    Fan,
}

impl Topology {
    pub fn of(primitive: &schema::Primitive) -> Result<Self, Fault> {
        match primitive.mode.map(Whole::get) {
            Some(0..=3) => Ok(Self::PointsOrLines),
            Some(4) | None => Ok(Self::List),
            Some(5) => Ok(Self::Strip),
            Some(6) => Ok(Self::Fan),
            Some(other) => Err(fault!("mode: expected 0 to 6, found {other}")),
        }
    }
}

type Attribute<'a> = &'a Accessor<'a>;

/// Every attribute here has an element for each of the positions.
pub(super) struct Primitive<'a> {
    pub material: Option<usize>,
    /// A set of coordinates that its material needs and it does not have.
    pub lacking: Option<usize>,
    /// Joints and weights, four to a set.
    pub influences: Vec<[Attribute<'a>; 2]>,
    /// The position and normal offsets of each morph target.
    pub targets: Vec<[Option<Attribute<'a>>; 2]>,
    topology: Topology,
    indices: Option<Attribute<'a>>,
    positions: Attribute<'a>,
    normals: Option<Attribute<'a>>,
    colors: Option<Attribute<'a>>,
    uvs: [Option<Attribute<'a>>; 2],
}

/// A primitive's triangles, over only the vertices that they use.
#[derive(Default)]
pub(super) struct Triangles {
    /// The element of the attributes that each vertex reads.
    pub vertices: Vec<u32>,
    pub corners: Vec<[u32; 3]>,
}

impl<'a> Primitive<'a> {
    /// `None` if it has no positions, which the specification says to skip.
    pub fn new(
        primitive: &schema::Primitive,
        topology: Topology,
        document: &Document,
        accessors: &'a Accessors<'a>,
    ) -> Result<Option<Self>, Fault> {
        let named = |name: &str| primitive.attributes.get(name).copied();
        let Some(positions) = named("POSITION") else { return Ok(None) };
        let positions = accessors.get(positions, &[Shape::Vec3]).at("POSITION")?;
        limits::VERTICES.allows([positions.count])?;
        let matching = |accessor: Attribute<'a>| {
            let (expected, found) = (positions.count, accessor.count);
            ensure!(found == expected, "expected {expected} elements like POSITION, found {found}");
            Ok(accessor)
        };
        let open = |index: Option<Whole>, shapes: &[Shape]| {
            index.map(|index| accessors.get(index, shapes).and_then(matching)).transpose()
        };
        let attribute = |name: &str, shapes: &[Shape]| open(named(name), shapes).at(name);

        let mut influences = Vec::new();
        while let Some(joints) = named(&format!("JOINTS_{}", influences.len())) {
            let set = influences.len();
            limits::WEIGHT_SETS.allows([set + 1])?;
            let joints = accessors.unsigned(joints, Shape::Vec4).and_then(matching);
            let weights = attribute(&format!("WEIGHTS_{set}"), &[Shape::Vec4])?
                .ok_or_else(|| fault!("expected WEIGHTS_{set} beside JOINTS_{set}"))?;
            influences.push([joints.at(format_args!("JOINTS_{set}"))?, weights]);
        }

        let normals = attribute("NORMAL", &[Shape::Vec3])?;
        let mut targets = Vec::new();
        for (index, target) in primitive.targets.iter().enumerate() {
            let offsets = |at| open(at, &[Shape::Vec3]).at(format_args!("targets[{index}]"));
            targets.push([offsets(target.position)?, normals.and(offsets(target.normal)?)]);
        }

        let material = primitive.material.map(|at| at.of("materials", &document.materials));
        let sets = material.transpose()?.map_or([None; 2], uv_sets);
        let set = |set: usize| attribute(&format!("TEXCOORD_{set}"), &[Shape::Vec2]);
        let uvs = [set(sets[0].unwrap_or(0))?, sets[1].map(set).transpose()?.flatten()];
        let indices = primitive.indices.map(|index| accessors.unsigned(index, Shape::Scalar));
        Ok(Some(Self {
            material: primitive.material.map(Whole::get),
            lacking: sets.into_iter().zip(uvs).find_map(|(set, uvs)| set.filter(|_| uvs.is_none())),
            influences,
            targets,
            topology,
            indices: indices.transpose().at("indices")?,
            positions,
            normals,
            colors: attribute("COLOR_0", &[Shape::Vec3, Shape::Vec4])?,
            uvs,
        }))
    }

    pub fn triangle_count(&self) -> usize {
        let corners = self.indices.unwrap_or(self.positions).count;
        if self.topology == Topology::List { corners / 3 } else { corners.saturating_sub(2) }
    }

    /// `numbers` is scratch that starts and ends all `None`, so that it is never cleared whole.
    pub fn triangles(&self, numbers: &mut Vec<Option<u32>>) -> Result<Triangles, Fault> {
        let count = self.positions.count;
        numbers.resize(count.max(numbers.len()), None);
        let mut triangles = Triangles::default();
        triangles.corners.reserve_exact(self.triangle_count());
        for at in 0..self.triangle_count() {
            let places = match self.topology {
                Topology::Strip => [at, at + 1 + at % 2, at + 2 - at % 2],
                Topology::Fan => [at + 1, at + 2, 0],
                _ => [3 * at, 3 * at + 1, 3 * at + 2],
            };
            let mut corners = [0; 3];
            for (corner, place) in corners.iter_mut().zip(places) {
                let [index] = self.indices.map_or([place as u32], |indices| indices.wholes(place));
                ensure!((index as usize) < count, "index {index} is beyond the {count} vertices");
                *corner = *numbers[index as usize].get_or_insert_with(|| {
                    triangles.vertices.push(index);
                    triangles.vertices.len() as u32 - 1
                });
            }
            triangles.corners.push(corners);
        }
        for &index in &triangles.vertices {
            numbers[index as usize] = None;
        }
        Ok(triangles)
    }

    /// A vertex's position and normal. The normal is zero, which asks for flat shading, if the file
    /// has none or has NaN, as exporters write for a face without area.
    pub fn position_and_normal(&self, index: usize) -> (Vec3, Vec3) {
        let normal = Some(vector(self.normals, index)).filter(|normal| normal.is_finite());
        (self.positions.floats(index).into(), normal.unwrap_or_default())
    }

    pub fn has_second_uvs(&self) -> bool {
        self.uvs[1].is_some()
    }

    /// The first and second coordinates of some vertices. If a set is [lacking](Self::lacking) they
    /// are the positions seen at a slant, which spreads a placeholder over faces along any axis.
    pub fn uvs(&self, vertices: &[u32]) -> impl Iterator<Item = [[f32; 2]; 2]> {
        let position = |&index: &u32| vector(Some(self.positions), index as usize);
        let size = self.lacking.map(|_| {
            let all = vertices.iter().map(position);
            (all.clone().fold(Vec3::MIN, Vec3::max) - all.fold(Vec3::MAX, Vec3::min)).max_element()
        });
        vertices.iter().map(move |index| {
            let read = |uvs: Attribute| Vec2::from(uvs.floats(*index as usize));
            let uvs = match size.map(|size| position(index) / size) {
                Some(at) => [at.truncate() + at.z * Vec2::new(0.7, 0.6); 2],
                None => self.uvs.map(|uvs| uvs.map_or(Vec2::ZERO, read)),
            };
            // Exporters write NaN for unmapped faces.
            uvs.map(|uv| if uv.is_finite() { uv.into() } else { [0.0; 2] })
        })
    }

    pub fn color(&self, index: usize) -> [u8; 4] {
        let Some(colors) = self.colors else { return [255; 4] };
        let [red, green, blue, alpha] = colors.floats(index);
        let alpha = if colors.width() == 4 { alpha } else { 1.0 };
        [red, green, blue, alpha].map(|value| (value * 255.0 + 0.5) as u8)
    }
}

/// An element of an attribute, or zero if there is no such attribute.
pub(super) fn vector(attribute: Option<Attribute>, index: usize) -> Vec3 {
    attribute.map_or(Vec3::ZERO, |attribute| attribute.floats(index).into())
}
