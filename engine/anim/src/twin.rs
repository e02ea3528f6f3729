//! Each kernel again in plain scalar code, one joint or vertex at a time.
//!
//! The twins read the data as it was given rather than its layout in lanes, so a test that compares
//! them with the kernels checks the layout too.

use glam::{Affine3A, Mat3, Mat4, Quat, Vec3, Vec4};
use linefill_base::maths;

use crate::{Channel, Pose, Skeleton, SkinBuilder, Target, Transform};

/// The twin of [`Clip::sample`](crate::Clip::sample).
pub fn sample(skeleton: &Skeleton, channels: &[Channel], time: f32) -> Pose {
    let mut pose = skeleton.rest_pose().clone();
    for channel in channels {
        let value = channel.sample(time);
        let (joint, transform) = match channel.target {
            Target::Translation(joint) => {
                (joint, Transform { translation: value.truncate(), ..pose.joint(joint as usize) })
            }
            Target::Rotation(joint) => (
                joint,
                Transform { rotation: Quat::from_vec4(value), ..pose.joint(joint as usize) },
            ),
            Target::Scale(joint) => {
                (joint, Transform { scale: value.truncate(), ..pose.joint(joint as usize) })
            }
            Target::MorphWeight(weight) => {
                pose.morph_weights_mut()[weight as usize] = value.x;
                continue;
            }
        };
        pose.set_joint(joint as usize, transform);
    }
    pose
}

/// The twin of [`Pose::blend`].
pub fn blend(pose: &mut Pose, other: &Pose, share: f32) {
    blend_masked(pose, other, share, &vec![1.0; pose.joint_count()]);
    for (weight, goal) in pose.morph_weights_mut().iter_mut().zip(other.morph_weights()) {
        *weight += (goal - *weight) * share;
    }
}

/// The twin of [`Pose::blend_masked`].
pub fn blend_masked(pose: &mut Pose, other: &Pose, share: f32, mask: &[f32]) {
    for (joint, weight) in (0..pose.joint_count()).zip(mask) {
        let (from, to, share) = (pose.joint(joint), other.joint(joint), share * weight);
        let blended = Transform {
            translation: from.translation.lerp(to.translation, share),
            rotation: Quat::from_vec4(slerp(from.rotation.into(), to.rotation.into(), share)),
            scale: from.scale.lerp(to.scale, share),
        };
        pose.set_joint(joint, blended);
    }
}

/// The twin of [`Palette::compute`](crate::Palette::compute): the skinning matrices.
pub fn matrices(skeleton: &Skeleton, pose: &Pose, root: Affine3A) -> Vec<Mat4> {
    let mut world: Vec<Mat4> = Vec::new();
    for joint in 0..skeleton.joint_count() {
        let Transform { translation, rotation, scale } = pose.joint(joint);
        let local = Mat4::from_scale_rotation_translation(scale, rotation.normalize(), translation);
        world.push(skeleton.parent(joint).map_or(root.into(), |parent| world[parent]) * local);
    }
    let bindings = skeleton.bindings().iter();
    bindings.map(|binding| world[binding.joint as usize] * binding.inverse_bind).collect()
}

/// The twin of [`Skin::write`](crate::Skin::write): each vertex's position and unit normal, in the
/// order that they were added.
pub fn skin(source: &SkinBuilder, matrices: &[Mat4], morph_weights: &[f32]) -> Vec<(Vec3, Vec3)> {
    let mut vertices: Vec<_> =
        source.vertices.iter().map(|one| (one.position, one.normal)).collect();
    for morph in &source.morphs {
        let (position, normal) = &mut vertices[morph.vertex as usize];
        *position += morph.position * morph_weights[morph.target as usize];
        *normal += morph.normal * morph_weights[morph.target as usize];
    }
    for (vertex, (position, normal)) in vertices.iter_mut().enumerate() {
        let (bindings, weights) = source.influences(vertex as u32);
        let influences = bindings.iter().zip(weights);
        let matrix: Mat4 = influences.map(|(&at, &weight)| matrices[at as usize] * weight).sum();
        *position = Mat3::from_mat4(matrix) * *position + matrix.w_axis.truncate();
        *normal = (Mat3::from_mat4(matrix).inverse().transpose() * *normal).normalize_or_zero();
    }
    vertices
}

/// Spherical interpolation of unit quaternions by its definition, the short way round.
pub(crate) fn slerp(from: Vec4, to: Vec4, share: f32) -> Vec4 {
    let to = if from.dot(to) < 0.0 { -to } else { to };
    // Unlike the arc cosine, this stays exact for small angles.
    let angle = 2.0 * maths::atan2(from.distance(to), (from + to).length());
    let sine = |share: f32| maths::sin_cos(angle * share).0;
    (from * sine(1.0 - share) + to * sine(share)).normalize_or(from)
}
