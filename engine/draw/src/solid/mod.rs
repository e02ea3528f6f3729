//! Boxes, balls and capsules of any size, and loose triangles, with no model behind them.
//!
//! Each form is one small mesh whose vertices say how far they follow the shape's half sides and
//! how far its radius. So all shapes of a form are one draw, whatever their proportions.

mod forms;

use glam::{Affine3A, Vec2, Vec3};
use linefill_base::lanes::LANES;

use crate::mesh::MeshSource;
use crate::{DrawError, DrawList, FrameMemory, MeshId, MeshInstance, Sphere, VertexBlock};
use forms::{FAN, Form, Template};

/// The width of a flat box's darker edge, as a share of its shorter half side, and at most.
const RIM: [f32; 2] = [0.16, 0.08];
/// Half the least side of a box, without which its faces would have no normals.
const THINNEST: f32 = 1e-4;

#[derive(Clone, Copy)]
struct Solid {
    place: Affine3A,
    half: Vec3,
    radius: f32,
}

/// The shapes of one form. A fan's are in `blocks`, and any other's in `solids`.
#[derive(Default)]
struct Group {
    template: Option<(Template, MeshId)>,
    colors: Vec<[u8; 4]>,
    solids: Vec<Solid>,
    blocks: Vec<VertexBlock>,
}

#[derive(Default)]
pub(crate) struct SolidBatch([Group; Form::ALL.len()]);

/// Adds shapes of one colour each to a frame. Colours are sRGB, and their alpha is ignored.
///
/// Flat shapes lie in the xy plane of their place, and are unlit.
pub struct Solids<'a>(pub(crate) &'a mut SolidBatch);

impl Solids<'_> {
    /// A box.
    pub fn block(&mut self, place: Affine3A, half: Vec3, color: [u8; 4]) {
        self.add(Form::Block, Solid { place, half, radius: 0.0 }, color);
    }

    /// A capsule along y, or with no length a ball.
    pub fn capsule(&mut self, place: Affine3A, radius: f32, half_length: f32, color: [u8; 4]) {
        self.add(Form::Capsule, Solid { place, half: Vec3::Y * half_length, radius }, color);
    }

    /// A rectangle with a darker edge.
    pub fn flat_block(&mut self, place: Affine3A, half: Vec2, color: [u8; 4]) {
        let radius = (half.min_element() * RIM[0]).min(RIM[1]);
        self.add(Form::FlatBlock, Solid { place, half: half.extend(0.0), radius }, color);
    }

    /// A flat capsule along y, or with no length a disc. A darker edge and spoke show how it turns.
    pub fn flat_capsule(&mut self, place: Affine3A, radius: f32, half_length: f32, color: [u8; 4]) {
        self.add(Form::FlatCapsule, Solid { place, half: Vec3::Y * half_length, radius }, color);
    }

    /// Two-sided triangles in world space, each lit by its own slope or not at all.
    pub fn triangles(
        &mut self,
        all: impl IntoIterator<Item = [Vec3; 3]>,
        lit: bool,
        color: [u8; 4],
    ) {
        let group = &mut self.0.0[if lit { Form::Fan } else { Form::FlatFan } as usize];
        for (number, corners) in all.into_iter().enumerate() {
            if number % LANES == 0 {
                group.colors.push(color);
                group.blocks.extend([VertexBlock::default(); FAN]);
            }
            let last = group.blocks.len() - FAN;
            for (block, corner) in group.blocks[last..].iter_mut().zip(corners) {
                (0..3).for_each(|axis| block[axis][number % LANES] = corner[axis]);
            }
        }
    }

    fn add(&mut self, form: Form, solid: Solid, color: [u8; 4]) {
        let group = &mut self.0.0[form as usize];
        group.colors.push(color);
        group.solids.push(solid);
    }
}

impl SolidBatch {
    pub fn clear(&mut self) {
        for Group { colors, solids, blocks, .. } in &mut self.0 {
            colors.clear();
            solids.clear();
            blocks.clear();
        }
    }
}

impl DrawList {
    /// Turns the frame's solids into mesh instances. A form's mesh is made when it is first needed.
    pub(crate) fn write_solids(&mut self, memory: &mut dyn FrameMemory) -> Result<(), DrawError> {
        for form in Form::ALL {
            let group = &self.solids.0[form as usize];
            if !group.colors.is_empty() && group.template.is_none() {
                let (template, mut mesh) = form.build();
                if matches!(form, Form::Block) {
                    let unit = Solid { place: Affine3A::IDENTITY, half: Vec3::ONE, radius: 0.0 };
                    mesh.rest.extend(
                        template.iter().map(|[corner, outward, normal]| {
                            unit.vertices(corner, outward, normal)
                        }),
                    );
                }
                self.solids.0[form as usize].template = Some((template, self.add_mesh(&mesh)?));
            }
            let Group { template, colors, solids, blocks } = &self.solids.0[form as usize];
            let Some((template, id)) = template.as_ref().filter(|_| !colors.is_empty()) else {
                continue;
            };
            let (mesh, bytes) = (((*id).into(), &self.store[id.index]), self.limits.binding_bytes);
            // A box is any other stretched, so it needs no vertices of its own.
            if matches!(form, Form::Block) {
                let instances = solids.iter().zip(colors).map(|(solid, &tint)| {
                    let stretch = Affine3A::from_scale(solid.half.abs().max(Vec3::splat(THINNEST)));
                    MeshInstance { tint, ..MeshInstance::new(solid.place * stretch) }
                });
                self.meshes.add(mesh, (MeshSource::Rigid, 0), instances, bytes, memory)?;
                continue;
            }
            let instances = colors.iter().enumerate().map(|(at, &color)| MeshInstance {
                bounds: solids.get(at).map(Solid::bounds),
                ..color.into()
            });
            let source = (MeshSource::Skinned, self.store[id.index].vertices.len() / LANES);
            let out = self.meshes.add(mesh, source, instances, bytes, memory)?;
            if solids.is_empty() {
                out.copy_from_slice(blocks);
                continue;
            }
            for (solid, out) in solids.iter().zip(out.chunks_mut(template.len())) {
                for (out, [corner, outward, normal]) in out.iter_mut().zip(template) {
                    *out = solid.vertices(corner, outward, normal);
                }
            }
        }
        Ok(())
    }
}

type Vectors = [[f32; LANES]; 3];

impl Solid {
    fn bounds(&self) -> Sphere {
        Sphere { center: Vec3::ZERO, radius: self.half.length() + self.radius }.placed(&self.place)
    }

    #[inline(always)]
    fn vertices(&self, corner: &Vectors, outward: &Vectors, normal: &Vectors) -> VertexBlock {
        use std::array::from_fn;
        let local: Vectors = from_fn(|axis| {
            from_fn(|lane| corner[axis][lane] * self.half[axis] + outward[axis][lane] * self.radius)
        });
        let turned = |[x, y, z]: &Vectors, axis: usize, shift: f32| {
            let row = self.place.matrix3.row(axis);
            from_fn(|lane| row.x * x[lane] + row.y * y[lane] + row.z * z[lane] + shift)
        };
        let [x, y, z] = from_fn(|axis| turned(&local, axis, self.place.translation[axis]));
        let [normal_x, normal_y, normal_z] = from_fn(|axis| turned(normal, axis, 0.0));
        [x, y, z, normal_x, normal_y, normal_z]
    }
}
