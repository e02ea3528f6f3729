//! Turns a skin's joints into the skeleton's bindings.
//!
//! A binding is made when a vertex first needs it, and skins that agree share it. So joints that
//! only steer others, and the copy of a skin that exporters write for each mesh, cost no matrices.

use std::collections::{BTreeMap, HashMap};

use glam::Mat4;
use linefill_anim::Binding;

use super::accessor::{Accessor, Accessors};
use super::primitive::Primitive;
use super::scene::Scene;
use super::schema::{Document, Shape, Whole};
use crate::error::{Fault, Place, ensure};

#[derive(Default)]
pub(super) struct Bindings {
    pub list: Vec<Binding>,
    by_value: HashMap<(u32, [u32; 16]), u32>,
    by_skin_and_joint: BTreeMap<(usize, u32), u32>,
}

impl Bindings {
    pub fn add(&mut self, joint: u32, inverse_bind: Mat4) -> u32 {
        *self.by_value.entry((joint, bytemuck::cast(inverse_bind))).or_insert_with(|| {
            self.list.push(Binding { joint, inverse_bind });
            self.list.len() as u32 - 1
        })
    }
}

/// A skin with an inverse bind matrix for each joint, or for none.
pub(super) struct SkinJoints<'a> {
    index: usize,
    nodes: &'a [Whole],
    inverse_binds: Option<&'a Accessor<'a>>,
    scene: &'a Scene,
}

impl<'a> SkinJoints<'a> {
    pub fn new(
        index: Whole,
        document: &'a Document,
        scene: &'a Scene,
        accessors: &'a Accessors<'a>,
    ) -> Result<Self, Fault> {
        let skin = index.of("skins", &document.skins)?;
        let place = format_args!("skins[{}].inverseBindMatrices", index.get());
        let matrices = skin.inverse_bind_matrices.map(|at| accessors.get(at, &[Shape::Mat4]));
        let inverse_binds = matrices.transpose().at(place)?;
        let expected = skin.joints.len();
        let found = inverse_binds.map_or(expected, |matrices| matrices.count);
        ensure!(found >= expected, "{place}: expected {expected} matrices, found {found}");
        Ok(Self { index: index.get(), nodes: &skin.joints, inverse_binds, scene })
    }

    /// Overwrites `out` with a vertex's bindings and weights. One with no weight at all follows
    /// its first joint.
    pub fn influences(
        &self,
        primitive: &Primitive,
        vertex: usize,
        bindings: &mut Bindings,
        out: &mut Vec<(u32, f32)>,
    ) -> Result<(), Fault> {
        out.clear();
        for [joints, weights] in &primitive.influences {
            let pairs = joints.wholes::<4>(vertex).into_iter().zip(weights.floats::<4>(vertex));
            out.extend(pairs.filter(|&(_, weight)| weight != 0.0));
        }
        if out.is_empty() {
            out.push((primitive.influences[0][0].wholes::<1>(vertex)[0], 1.0));
        }
        for (joint, _) in out {
            *joint = self.binding(*joint, bindings)?;
        }
        Ok(())
    }

    fn binding(&self, joint: u32, bindings: &mut Bindings) -> Result<u32, Fault> {
        let (skin, count, at) = (self.index, self.nodes.len(), joint as usize);
        if let Some(&known) = bindings.by_skin_and_joint.get(&(skin, joint)) {
            return Ok(known);
        }
        ensure!(at < count, "joint {joint} is beyond the {count} of skins[{skin}]");
        let node = self.nodes[at].of("nodes", &self.scene.nodes);
        let node = node.at(format_args!("skins[{skin}].joints"))?;
        let matrix = self.inverse_binds.map(|matrices| Mat4::from_cols_array(&matrices.floats(at)));
        let binding = bindings.add(node.joint, matrix.unwrap_or(Mat4::IDENTITY));
        bindings.by_skin_and_joint.insert((skin, joint), binding);
        Ok(binding)
    }
}
