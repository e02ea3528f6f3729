//! Every joint's local transform, stored so that one load fetches a number for eight joints.
//!
//! A pose is a list of rows: four of rotation for each block of eight joints, then three of
//! translation for each, three of scale for each, and the morph weights. So all that follows the
//! rotations is interpolated alike, by one loop, and a clip's tracks join into a few long runs.

use glam::{Quat, Vec3};
use linefill_base::lanes::{F32x8, LANES};
use linefill_base::probe::{self, read, update};
use linefill_base::{AlignedVec, Tier, dispatch};

use crate::interpolate::{Slerp, lerp, load, slerp_each, store};
use crate::{DataError, Row, Skeleton, Target};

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
        pose.rows.reuse(pose.first_morph_row() + morph_count.div_ceil(LANES));
        let [translations, scales, morphs] = pose.starts();
        pose.rows[..translations].chunks_mut(4).for_each(|rotation| rotation[3] = [1.0; LANES]);
        pose.rows[scales..morphs].fill([1.0; LANES]);
        pose.morph_weights_mut().copy_from_slice(morph_weights);
        pose
    }

    /// Becomes the skeleton's rest pose.
    pub fn reset(&mut self, skeleton: &Skeleton) {
        let rest = skeleton.rest_pose();
        self.resize_as(rest).copy_from_slice(&rest.rows);
    }

    /// Takes the size of another pose, and returns its rows, which hold anything.
    #[inline]
    pub(crate) fn resize_as(&mut self, other: &Self) -> &mut [Row] {
        self.rows.reuse(other.rows.len());
        (self.joint_count, self.morph_count) = (other.joint_count, other.morph_count);
        &mut self.rows
    }

    /// How many joints the pose holds.
    pub fn joint_count(&self) -> usize {
        self.joint_count
    }

    /// One joint's transform. Panics if there is no such joint.
    pub fn joint(&self, joint: usize) -> Transform {
        let values = self.rows_of(joint).map(|row| self.rows[row][joint % LANES]);
        Transform {
            rotation: Quat::from_slice(&values),
            translation: Vec3::from_slice(&values[4..]),
            scale: Vec3::from_slice(&values[7..]),
        }
    }

    /// Replaces one joint's transform. Panics if there is no such joint.
    pub fn set_joint(&mut self, joint: usize, transform: Transform) {
        let mut values = [0.0; 10];
        transform.rotation.write_to_slice(&mut values);
        transform.translation.write_to_slice(&mut values[4..]);
        transform.scale.write_to_slice(&mut values[7..]);
        for (row, value) in self.rows_of(joint).into_iter().zip(values) {
            self.rows[row][joint % LANES] = value;
        }
    }

    /// The rows of a joint's rotation, translation and scale.
    fn rows_of(&self, joint: usize) -> [usize; 10] {
        assert!(joint < self.joint_count, "the pose has no joint {joint}");
        let (block, [translations, scales, _]) = (joint / LANES, self.starts());
        std::array::from_fn(|at| match at {
            0..4 => 4 * block + at,
            4..7 => translations + 3 * block + at - 4,
            _ => scales + 3 * block + at - 7,
        })
    }

    /// The first row and the lane of what a channel drives.
    pub(crate) fn place(&self, target: Target) -> Result<(usize, usize), DataError> {
        let (joint, property) = match target {
            Target::Rotation(joint) => (joint, 0),
            Target::Translation(joint) => (joint, 4),
            Target::Scale(joint) => (joint, 7),
            Target::MorphWeight(weight) if (weight as usize) < self.morph_count => {
                let weight = weight as usize;
                return Ok((self.first_morph_row() + weight / LANES, weight % LANES));
            }
            Target::MorphWeight(weight) => return Err(DataError::NoSuchMorphWeight(weight)),
        };
        if joint as usize >= self.joint_count {
            return Err(DataError::NoSuchJoint(joint));
        }
        Ok((self.rows_of(joint as usize)[property], joint as usize % LANES))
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
        let _zone = probe::zone("Pose::blend");
        probe::trace(|trace| _ = trace.walk(&[update(&self.rows), read(&other.rows)]));
        let [translations, ..] = self.starts();
        let (rotations, rest) = self.rows.split_at_mut(translations);
        let (goal_rotations, goal_rest) = other.rows.split_at(translations);
        dispatch!(tier, simd => {
            let slerp = Slerp::new(simd, share);
            let goals = goal_rotations.as_chunks::<4>().0;
            for (rows, goal) in rotations.as_chunks_mut::<4>().0.iter_mut().zip(goals) {
                store(slerp.apply(load(simd, rows), load(simd, goal)), rows);
            }
            for (row, goal) in rest.iter_mut().zip(goal_rest) {
                *row = lerp(F32x8::new(simd, *row), F32x8::new(simd, *goal), share).to_array();
            }
        });
    }

    /// As [`blend`](Self::blend), with each joint's share multiplied by its entry in `mask`. Joints
    /// past the end of the mask, and morph weights, stay as they are.
    pub fn blend_masked(&mut self, tier: Tier, other: &Self, share: f32, mask: &[f32]) {
        assert!(self.matches(other), "the poses belong to different skeletons");
        let _zone = probe::zone("Pose::blend_masked");
        probe::trace(|trace| _ = trace.walk(&[update(&self.rows), read(&other.rows)]));
        let [translations, scales, _] = self.starts();
        let (mask, rows, goals) =
            (&mask[..mask.len().min(self.joint_count)], &mut *self.rows, &*other.rows);
        dispatch!(tier, simd => {
            for (block, weights) in mask.chunks(LANES).enumerate() {
                let mut padded = [0.0; LANES];
                padded[..weights.len()].copy_from_slice(weights);
                let shares = F32x8::new(simd, padded) * share;
                if !shares.gt(0.0).any() {
                    continue;
                }
                let (rotation, goal) = (&mut rows[4 * block..], &goals[4 * block..]);
                store(slerp_each(load(simd, rotation), load(simd, goal), shares), rotation);
                for first in [translations + 3 * block, scales + 3 * block] {
                    for (row, goal) in rows[first..first + 3].iter_mut().zip(&goals[first..]) {
                        let from = F32x8::new(simd, *row);
                        *row = (F32x8::new(simd, *goal) - from).fast_mul_add(shares, from).to_array();
                    }
                }
            }
        });
    }

    pub(crate) fn matches(&self, other: &Self) -> bool {
        (self.joint_count, self.morph_count) == (other.joint_count, other.morph_count)
    }

    /// The first rows of the translations, the scales and the morph weights.
    #[inline]
    fn starts(&self) -> [usize; 3] {
        let blocks = self.joint_count.div_ceil(LANES);
        [4 * blocks, 7 * blocks, 10 * blocks]
    }

    #[inline]
    fn first_morph_row(&self) -> usize {
        self.starts()[2]
    }

    /// The rotation, translation and scale of each block of joints.
    #[inline(always)]
    pub(crate) fn blocks(&self) -> impl Iterator<Item = (&[Row; 4], &[Row; 3], &[Row; 3])> {
        let (rows, [translations, scales, morphs]) = (&*self.rows, self.starts());
        let rotations = rows[..translations].as_chunks().0.iter();
        let vectors =
            rows[translations..scales].as_chunks().0.iter().zip(rows[scales..morphs].as_chunks().0);
        rotations
            .zip(vectors)
            .map(|(rotation, (translation, scale))| (rotation, translation, scale))
    }
}
