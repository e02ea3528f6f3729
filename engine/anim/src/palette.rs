//! From a local pose to the matrices that skinning reads.
//!
//! Local matrices are made eight at a time and stay in lanes. A product needs its right-hand
//! factor only as single numbers to broadcast, so the walk down the tree reads them where they
//! lie and nothing is transposed.

use fearless_simd::{f32x4, prelude::*};
use glam::{Affine3A, Mat4};
use linefill_base::lanes::{F32x8, LANES};
use linefill_base::{AlignedVec, Tier, dispatch};

use crate::interpolate::{dot, load, store};
use crate::pose::{ROTATION, ROWS_PER_BLOCK, SCALE, TRANSLATION};
use crate::{Pose, Row, Skeleton};

type Columns = [[f32; 4]; 4];

/// A posed character in world space: all that [`Skin::write`](crate::Skin::write) needs.
#[derive(Clone, Debug, Default)]
pub struct Palette {
    /// Four columns of three rows for each block of joints.
    locals: AlignedVec<[[Row; 3]; 4]>,
    /// The root transform, then each joint's.
    world: AlignedVec<Mat4>,
    matrices: AlignedVec<Mat4>,
    pub(crate) morph_weights: Vec<f32>,
}

impl Palette {
    /// Places every joint of `pose` in the world, under the character's transform `root`.
    ///
    /// # Panics
    /// If the pose is of a skeleton of another size.
    pub fn compute(&mut self, tier: Tier, skeleton: &Skeleton, pose: &Pose, root: Affine3A) {
        assert!(pose.matches(skeleton.rest_pose()), "the pose belongs to another skeleton");
        self.locals.reuse(pose.blocks().len());
        self.world.reuse(skeleton.joint_count() + 1);
        self.matrices.reuse(skeleton.bindings().len());
        self.world[0] = root.into();
        self.morph_weights.clear();
        self.morph_weights.extend_from_slice(pose.morph_weights());
        dispatch!(tier, simd => self.compute_lanes(simd, skeleton, pose));
    }

    /// The transform from each joint's space to the world.
    pub fn joints(&self) -> &[Mat4] {
        self.world.get(1..).unwrap_or_default()
    }

    /// The skinning matrix of each of the skeleton's bindings: from the mesh's space to the world.
    pub fn matrices(&self) -> &[Mat4] {
        &self.matrices
    }

    #[inline(always)]
    fn compute_lanes<S: Simd>(&mut self, simd: S, skeleton: &Skeleton, pose: &Pose) {
        let locals = &mut *self.locals;
        for (local, block) in locals.iter_mut().zip(pose.blocks()) {
            local_matrices(simd, block, local);
        }

        let world: &mut [Columns] = bytemuck::cast_slice_mut(&mut self.world);
        let mut slot = 1;
        for (local, parents) in locals.iter().zip(skeleton.parent_slots.chunks(LANES)) {
            for (lane, &parent) in (0..LANES).zip(parents) {
                let parent = &world[parent as usize];
                world[slot] = multiply(simd, parent, |column, row| local[column][row][lane]);
                slot += 1;
            }
        }

        let matrices: &mut [Columns] = bytemuck::cast_slice_mut(&mut self.matrices);
        for (matrix, binding) in matrices.iter_mut().zip(skeleton.bindings()) {
            let inverse_bind: &Columns = bytemuck::cast_ref(&binding.inverse_bind);
            let joint = &world[binding.joint as usize + 1];
            *matrix = multiply(simd, joint, |column, row| inverse_bind[column][row]);
        }
    }
}

#[inline(always)]
fn local_matrices<S: Simd>(simd: S, block: &[Row; ROWS_PER_BLOCK], columns: &mut [[Row; 3]; 4]) {
    let rotation @ [x, y, z, w] = load(simd, &block[ROTATION..]);
    // Dividing by the squared length keeps rounding in a rotation from becoming scale.
    let twice = 2.0 / dot(rotation, rotation);
    let (x2, y2, z2) = (x * twice, y * twice, z * twice);
    let (xx, yy, zz) = (x * x2, y * y2, z * z2);
    let (xy, yz, zx) = (x * y2, y * z2, z * x2);
    let (wx, wy, wz) = (w * x2, w * y2, w * z2);
    let axes = [
        [1.0 - yy - zz, xy + wz, zx - wy],
        [xy - wz, 1.0 - zz - xx, yz + wx],
        [zx + wy, yz - wx, 1.0 - xx - yy],
    ];
    for (axis, [x, y, z]) in axes.into_iter().enumerate() {
        let scale = F32x8::new(simd, block[SCALE + axis]);
        store([x * scale, y * scale, z * scale], &mut columns[axis]);
    }
    columns[3].copy_from_slice(&block[TRANSLATION..TRANSLATION + 3]);
}

/// The product of two affine matrices, the right one given by column and row.
#[inline(always)]
fn multiply<S: Simd>(simd: S, left: &Columns, right: impl Fn(usize, usize) -> f32) -> Columns {
    let x = f32x4::load_array(simd, left[0]);
    let y = f32x4::load_array(simd, left[1]);
    let z = f32x4::load_array(simd, left[2]);
    let origin = f32x4::load_array(simd, left[3]);
    let mut product = Columns::default();
    for (column, out) in product.iter_mut().enumerate() {
        let along_x = right(column, 0);
        let sum = if column == 3 { x.mul_add(along_x, origin) } else { x * along_x };
        *out = z.mul_add(right(column, 2), y.mul_add(right(column, 1), sum)).into();
    }
    product
}
