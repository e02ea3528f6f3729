//! Every joint's local transform, stored so that one load fetches a number for eight joints.
//!
//! A pose is a list of rows: ten for each block of eight joints, then the morph weights. Clips
//! address it by row, so joints and morph weights are sampled by the same code.

use glam::{Quat, Vec3};
use linefill_base::lanes::{F32x8, LANES, Simd};
use linefill_base::{AlignedVec, Tier, dispatch};

use crate::interpolate::{Slerp, lerp, load, store};
use crate::{Row, Skeleton};

/// Where each property starts among the rows of a block.
pub(crate) const TRANSLATION: usize = 0;
pub(crate) const ROTATION: usize = 3;
pub(crate) const SCALE: usize = 7;
pub(crate) const ROWS_PER_BLOCK: usize = 10;

/// A joint's place in its parent: scaled, then rotated, then moved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// The offset from the parent.
    pub translation: Vec3,
    /// A unit quaternion.
    pub rotation: Quat,
    /// The factor along each of the joint's own axes.
    pub scale: Vec3,
}

impl Transform {
    /// The transform that changes nothing.
    pub const IDENTITY: Self =
        Self { translation: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };
}

/// The local transforms and morph weights of one character at one moment.
#[derive(Clone, Debug, Default)]
pub struct Pose {
    pub(crate) rows: AlignedVec<Row>,
    joint_count: usize,
    morph_count: usize,
}

impl Pose {
    /// Identity transforms, in the unused lanes too, and the given morph weights.
    pub(crate) fn identity(joint_count: usize, morph_weights: &[f32]) -> Self {
        let morph_count = morph_weights.len();
        let mut pose = Self { rows: AlignedVec::new(), joint_count, morph_count };
        let first_morph_row = pose.first_morph_row();
        pose.rows.reuse(first_morph_row + morph_count.div_ceil(LANES));
        for block in pose.rows[..first_morph_row].chunks_mut(ROWS_PER_BLOCK) {
            block[ROTATION + 3..].fill([1.0; LANES]);
        }
        pose.morph_weights_mut().copy_from_slice(morph_weights);
        pose
    }

    /// Becomes the skeleton's rest pose.
    pub fn reset(&mut self, skeleton: &Skeleton) {
        let rest = skeleton.rest_pose();
        self.rows.reuse(rest.rows.len());
        self.rows.copy_from_slice(&rest.rows);
        (self.joint_count, self.morph_count) = (rest.joint_count, rest.morph_count);
    }

    /// How many joints the pose holds.
    pub fn joint_count(&self) -> usize {
        self.joint_count
    }

    /// One joint's transform. Panics if there is no such joint.
    pub fn joint(&self, joint: usize) -> Transform {
        assert!(joint < self.joint_count, "the pose has no joint {joint}");
        let block = self.blocks()[joint / LANES].map(|row| row[joint % LANES]);
        Transform {
            translation: Vec3::from_slice(&block[TRANSLATION..]),
            rotation: Quat::from_slice(&block[ROTATION..]),
            scale: Vec3::from_slice(&block[SCALE..]),
        }
    }

    /// Replaces one joint's transform. Panics if there is no such joint.
    pub fn set_joint(&mut self, joint: usize, transform: Transform) {
        assert!(joint < self.joint_count, "the pose has no joint {joint}");
        let mut values = [0.0; ROWS_PER_BLOCK];
        transform.translation.write_to_slice(&mut values[TRANSLATION..]);
        transform.rotation.write_to_slice(&mut values[ROTATION..]);
        transform.scale.write_to_slice(&mut values[SCALE..]);
        for (row, value) in self.rows[joint / LANES * ROWS_PER_BLOCK..].iter_mut().zip(values) {
            row[joint % LANES] = value;
        }
    }

    /// The weight of each morph target.
    pub fn morph_weights(&self) -> &[f32] {
        &self.rows[self.first_morph_row()..].as_flattened()[..self.morph_count]
    }

    /// The weight of each morph target, to change.
    pub fn morph_weights_mut(&mut self) -> &mut [f32] {
        let first = self.first_morph_row();
        &mut self.rows[first..].as_flattened_mut()[..self.morph_count]
    }

    /// Moves `share` of the way, from 0 to 1, towards `other`. Rotations turn the short way round
    /// at an even rate.
    ///
    /// # Panics
    /// If the poses have different numbers of joints or morph weights.
    pub fn blend(&mut self, tier: Tier, other: &Self, share: f32) {
        assert!(self.matches(other), "the poses belong to different skeletons");
        dispatch!(tier, simd => self.blend_lanes(simd, other, share));
    }

    #[inline(always)]
    fn blend_lanes<S: Simd>(&mut self, simd: S, other: &Self, share: f32) {
        let slerp = Slerp::new(share);
        let share = F32x8::splat(simd, share);
        let first_morph_row = self.first_morph_row();
        let (joints, morphs) = self.rows.split_at_mut(first_morph_row);
        let (blocks, _) = joints.as_chunks_mut::<ROWS_PER_BLOCK>();
        for (block, goal) in blocks.iter_mut().zip(other.blocks()) {
            for first in [TRANSLATION, SCALE] {
                let from = load::<S, 3>(simd, &block[first..]);
                store(lerp(from, load(simd, &goal[first..]), share), &mut block[first..]);
            }
            let turned = slerp.apply(load(simd, &block[ROTATION..]), load(simd, &goal[ROTATION..]));
            store(turned, &mut block[ROTATION..]);
        }
        for (row, &goal) in morphs.iter_mut().zip(&other.rows[first_morph_row..]) {
            *row = lerp([F32x8::new(simd, *row)], [F32x8::new(simd, goal)], share)[0].to_array();
        }
    }

    pub(crate) fn matches(&self, other: &Self) -> bool {
        (self.joint_count, self.morph_count) == (other.joint_count, other.morph_count)
    }

    #[inline]
    pub(crate) fn first_morph_row(&self) -> usize {
        self.joint_count.div_ceil(LANES) * ROWS_PER_BLOCK
    }

    #[inline]
    pub(crate) fn blocks(&self) -> &[[Row; ROWS_PER_BLOCK]] {
        self.rows[..self.first_morph_row()].as_chunks().0
    }
}
