//! The joint tree, listed parents first so that one pass in order places every joint.
//!
//! Vertices follow bindings rather than joints. A joint may have several bindings or none, which
//! lets one skeleton serve meshes that were bound in different poses, and rigid props too.

use std::sync::Arc;

use glam::{Mat4, Vec4};
use linefill_base::AlignedVec;
use linefill_base::lanes::LANES;

use crate::matrices::{self, Block, InLane};
use crate::walk::Walk;
use crate::{DataError, Pose, Transform};

/// One node of a [`Skeleton`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Joint {
    /// An earlier joint, or `None` for a root.
    pub parent: Option<u32>,
    /// The transform when no clip moves the joint.
    pub rest: Transform,
}

/// How vertices hang on a joint. Each binding yields one skinning matrix.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Binding {
    /// The joint that the vertices follow.
    pub joint: u32,
    /// The affine transform from the mesh's space to the joint's.
    pub inverse_bind: Mat4,
}

/// A tree of joints with its rest pose and bindings.
#[derive(Clone, Debug)]
pub struct Skeleton {
    parents: Vec<Option<u32>>,
    bindings: Vec<Binding>,
    rest: Pose,
    pub(crate) walk: Walk,
    /// Each binding is in its joint's lane. A joint's later bindings are in further blocks.
    pub(crate) inverse_binds: AlignedVec<Block>,
    /// The block of joints that each of those blocks follows.
    pub(crate) bound_blocks: Vec<u32>,
    /// Where each binding's matrix starts among them.
    pub(crate) offsets: Arc<[u32]>,
}

impl Skeleton {
    /// Builds a skeleton. `morph_weights` has the resting weight of each morph target.
    ///
    /// Joints that are listed level by level pose faster than those listed limb by limb.
    ///
    /// # Errors
    /// If a joint comes before its parent, a binding names no joint, or a number is not finite.
    pub fn new(
        joints: &[Joint],
        bindings: &[Binding],
        morph_weights: &[f32],
    ) -> Result<Self, DataError> {
        if !morph_weights.iter().all(|weight| weight.is_finite()) {
            return Err(DataError::NotFinite("a morph weight"));
        }
        let mut rest = Pose::identity(joints.len(), morph_weights);
        for (index, joint) in joints.iter().enumerate() {
            if joint.parent.is_some_and(|parent| parent as usize >= index) {
                return Err(DataError::ParentOrder(index));
            }
            let Transform { translation, rotation, scale } = joint.rest;
            if !(translation.is_finite() && rotation.is_finite() && scale.is_finite()) {
                return Err(DataError::NotFinite("a joint's rest transform"));
            }
            let rotation = glam::Quat::from_vec4(Vec4::from(rotation).normalize_or(Vec4::W));
            rest.set_joint(index, Transform { translation, rotation, scale });
        }
        for binding in bindings {
            if binding.joint as usize >= joints.len() {
                return Err(DataError::NoSuchJoint(binding.joint));
            }
            if !binding.inverse_bind.is_finite() {
                return Err(DataError::NotFinite("an inverse bind matrix"));
            }
        }
        let parents: Vec<_> = joints.iter().map(|joint| joint.parent).collect();
        let walk = Walk::new(&parents);
        let (inverse_binds, bound_blocks, offsets) = in_lanes(bindings, joints.len());
        let bindings = bindings.to_vec();
        Ok(Self { parents, bindings, rest, walk, inverse_binds, bound_blocks, offsets })
    }

    /// How many joints there are.
    pub fn joint_count(&self) -> usize {
        self.parents.len()
    }

    /// A joint's parent, or `None` for a root. Panics if there is no such joint.
    pub fn parent(&self, joint: usize) -> Option<usize> {
        self.parents[joint].map(|parent| parent as usize)
    }

    /// The bindings, in the order that a skin's vertices number them.
    pub fn bindings(&self) -> &[Binding] {
        &self.bindings
    }

    /// The pose when no clip plays.
    pub fn rest_pose(&self) -> &Pose {
        &self.rest
    }
}

/// A skeleton's `inverse_binds`, `bound_blocks` and `offsets`.
fn in_lanes(bindings: &[Binding], joint_count: usize) -> (AlignedVec<Block>, Vec<u32>, Arc<[u32]>) {
    let (mut blocks, mut bound_blocks, mut offsets) = (Vec::new(), Vec::new(), Vec::new());
    let mut bound_before = vec![0; joint_count];
    let mut followers = vec![Vec::new(); joint_count.div_ceil(LANES)];
    for binding in bindings {
        let joint = binding.joint as usize;
        let followers = &mut followers[joint / LANES];
        if bound_before[joint] == followers.len() {
            followers.push(blocks.len());
            blocks.push(Block::default());
            bound_blocks.push((joint / LANES) as u32);
        }
        let block = followers[bound_before[joint]];
        bound_before[joint] += 1;
        matrices::set(&mut blocks[block], joint % LANES, binding.inverse_bind);
        offsets.push(InLane::offset(block * LANES + joint % LANES) as u32);
    }
    (blocks[..].into(), bound_blocks, offsets.into())
}
