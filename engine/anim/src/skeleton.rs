//! The joint tree, listed parents first so that one pass in order places every joint.
//!
//! Vertices follow bindings rather than joints. A joint may have several bindings or none, which
//! lets one skeleton serve meshes that were bound in different poses, and rigid props too.

use glam::{Mat4, Vec4};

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
    /// Each joint's parent plus one, so that 0 stands for the character's root transform.
    pub(crate) parent_slots: Vec<u32>,
    bindings: Vec<Binding>,
    rest: Pose,
}

impl Skeleton {
    /// Builds a skeleton. `morph_weights` has the resting weight of each morph target.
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
        let parent_slots = joints.iter().map(|joint| joint.parent.map_or(0, |at| at + 1)).collect();
        Ok(Self { parent_slots, bindings: bindings.to_vec(), rest })
    }

    /// How many joints there are.
    pub fn joint_count(&self) -> usize {
        self.parent_slots.len()
    }

    /// A joint's parent, or `None` for a root. Panics if there is no such joint.
    pub fn parent(&self, joint: usize) -> Option<usize> {
        (self.parent_slots[joint] as usize).checked_sub(1)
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
