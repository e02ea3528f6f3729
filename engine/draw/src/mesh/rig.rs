//! What the vertex shader needs to morph and skin a mesh by itself.
//!
//! Each vertex has lists of any length, so this path has no limit of joints, weights or targets that
//! the CPU's lacks.

use glam::{Mat4, Vec3};

use super::instance::rows;
use crate::VertexBlock;

/// The most influences, and morph targets, on one vertex.
const MOST_LISTED: usize = u16::MAX as usize;

/// A mesh's vertices before skinning, in its order, with their weights and morph targets.
#[derive(Clone, Debug, Default)]
pub struct Rig {
    /// For each vertex: its position and where its lists start; its normal and their lengths.
    heads: Vec<[[u32; 4]; 2]>,
    lists: Vec<[u32; 4]>,
    joints: usize,
    targets: usize,
    is_overfull: bool,
}

fn with(vector: Vec3, word: u32) -> [u32; 4] {
    [vector.x.to_bits(), vector.y.to_bits(), vector.z.to_bits(), word]
}

impl Rig {
    /// Adds the next vertex. An influence is a joint and a weight. A morph is a target, and what it
    /// adds to the position and the normal.
    pub fn vertex(
        &mut self,
        [position, normal]: [Vec3; 2],
        influences: &[(u32, f32)],
        morphs: &[(u32, [Vec3; 2])],
    ) {
        self.is_overfull |= influences.len().max(morphs.len()) > MOST_LISTED;
        let lengths = (influences.len().div_ceil(2) | morphs.len() << 16) as u32;
        self.heads.push([with(position, self.lists.len() as u32), with(normal, lengths)]);
        for pair in influences.chunks(2) {
            let (first, second) = (pair[0], pair.get(1).copied().unwrap_or_default());
            self.lists.push([first.0, first.1.to_bits(), second.0, second.1.to_bits()]);
            self.joints = self.joints.max(first.0.max(second.0) as usize + 1);
        }
        for &(target, [position, normal]) in morphs {
            self.lists.extend([with(position, target), with(normal, 0)]);
            self.targets = self.targets.max(target as usize + 1);
        }
    }

    pub(super) fn store(&self, vertices: usize, most_bytes: u32) -> Result<StoredRig, String> {
        let (count, words) = (self.heads.len(), 2 * self.heads.len() + self.lists.len());
        let blocks = (12 * self.joints + self.targets).div_ceil(48).max(1);
        let bytes = (16 * words).max((blocks + 3) * size_of::<VertexBlock>());
        if count != vertices {
            return Err(format!("its rig has {count} vertices instead of {vertices}"));
        } else if self.is_overfull || bytes > most_bytes as usize {
            return Err("its weights and morph targets are too many for the vertex shader".into());
        }
        let mut words = [self.heads.as_flattened(), &self.lists].concat();
        words[..2 * count].iter_mut().step_by(2).for_each(|head| head[3] += 2 * count as u32);
        Ok(StoredRig { words, layout: JointLayout { joints: self.joints, blocks } })
    }
}

/// A checked [`Rig`].
pub struct StoredRig {
    /// The storage buffer that `mesh.wgsl` reads.
    pub words: Vec<[u32; 4]>,
    /// What each instance gives it.
    pub layout: JointLayout,
}

/// How one instance's joints and morph weights lie in the room that
/// [`Frame::rigged_meshes`](crate::Frame::rigged_meshes) gives.
#[derive(Clone, Copy, Debug)]
pub struct JointLayout {
    joints: usize,
    blocks: usize,
}

impl JointLayout {
    /// How many joints come before the morph weights.
    pub fn joints(&self) -> usize {
        self.joints
    }

    /// How many blocks one instance takes.
    pub fn blocks(&self) -> usize {
        self.blocks
    }

    /// Fills one instance's blocks. Each matrix goes from the mesh's space to the world.
    pub fn write(
        &self,
        matrices: impl Iterator<Item = Mat4>,
        weights: &[f32],
        out: &mut [VertexBlock],
    ) {
        let (joints, rest) = bytemuck::cast_slice_mut::<_, f32>(out).split_at_mut(12 * self.joints);
        let joints = bytemuck::cast_slice_mut(joints).iter_mut();
        joints.zip(matrices).for_each(|(out, matrix)| *out = rows(matrix));
        rest.iter_mut().zip(weights).for_each(|(out, weight)| *out = *weight);
    }
}
