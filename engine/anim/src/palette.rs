//! From a local pose to the matrices that skinning reads.
//!
//! Matrices stay in lanes from first to last. Skinning wants their elements only as single numbers
//! to broadcast, so it reads them where they lie and nothing is transposed.

use std::sync::Arc;

use glam::{Affine3A, Mat4};
use linefill_base::lanes::{F32x8, LANES, Simd, U32x8};
use linefill_base::probe::{self, read, update, write};
use linefill_base::{AlignedVec, Tier, dispatch};

use crate::interpolate::{dot, load, store};
use crate::matrices::{Block, InLane, Triple, place, scale, turn};
use crate::walk::Picks;
use crate::{Pose, Row, Skeleton};

/// A posed character in world space: all that [`Skin::write`](crate::Skin::write) needs.
#[derive(Clone, Debug, Default)]
pub struct Palette {
    /// A block of the root transform, then the joints'.
    world: AlignedVec<Block>,
    joint_count: usize,
    pub(crate) skinning: AlignedVec<Block>,
    /// Where each binding's matrix starts in `skinning`.
    offsets: Arc<[u32]>,
    pub(crate) morph_weights: Vec<f32>,
}

impl Palette {
    /// Places every joint of `pose` in the world, under the character's transform `root`.
    ///
    /// # Panics
    /// If the pose is of a skeleton of another size.
    pub fn compute(&mut self, tier: Tier, skeleton: &Skeleton, pose: &Pose, root: Affine3A) {
        assert!(pose.matches(skeleton.rest_pose()), "the pose belongs to another skeleton");
        let _zone = probe::zone("Palette::compute");
        self.joint_count = skeleton.joint_count();
        self.world.reuse(skeleton.walk.source_counts.len() + 1);
        self.skinning.reuse(skeleton.bound_blocks.len());
        // Threads that pose one crowd would otherwise contend for the count.
        if !Arc::ptr_eq(&self.offsets, &skeleton.offsets) {
            self.offsets = skeleton.offsets.clone();
        }
        self.morph_weights.clear();
        self.morph_weights.extend(pose.morph_weights().iter().copied());
        dispatch!(tier, simd => self.compute_lanes(simd, skeleton, pose, &root));
        probe::trace(|trace| {
            let Self { world, skinning, .. } = self;
            trace.walk(&[read(&pose.rows), write(world)]).touch(update(world));
            trace.walk(&[read(world), read(&skeleton.inverse_binds), write(skinning)]);
        });
    }

    /// The transform from a joint's space to the world. Panics if there is no such joint.
    pub fn joint(&self, joint: usize) -> Mat4 {
        assert!(joint < self.joint_count, "the palette has no joint {joint}");
        let floats = bytemuck::cast_slice(&self.world);
        InLane::at(floats, InLane::offset(LANES + joint)).to_affine().into()
    }

    /// The skinning matrix of each of the skeleton's bindings: from the mesh's space to the world.
    pub fn matrices(&self) -> impl ExactSizeIterator<Item = Mat4> {
        let matrix = self.in_lanes();
        (0..self.offsets.len() as u32).map(move |binding| matrix(binding).to_affine().into())
    }

    /// Finds a binding's matrix.
    #[inline(always)]
    pub(crate) fn in_lanes<'a>(&'a self) -> impl Fn(u32) -> InLane<'a> {
        let (floats, offsets) = (bytemuck::cast_slice(&self.skinning), &self.offsets[..]);
        #[inline(always)]
        move |binding| InLane::at(floats, offsets[binding as usize] as usize)
    }

    #[inline(always)]
    fn compute_lanes<S: Simd>(
        &mut self,
        simd: S,
        skeleton: &Skeleton,
        pose: &Pose,
        root: &Affine3A,
    ) {
        let world = &mut *self.world;
        for (column, elements) in root.to_cols_array_2d().into_iter().enumerate() {
            for (row, element) in elements.into_iter().enumerate() {
                world[0][column][row] = [element; LANES];
            }
        }

        // Short loops let the processor overlap more blocks than one long loop would.
        for (block, properties) in world[1..].iter_mut().zip(pose.blocks()) {
            local_matrices(simd, properties, block);
        }
        for (block, picks) in &skeleton.walk.steps {
            within_block(simd, picks, &mut world[*block as usize]);
        }
        let mut sources = &skeleton.walk.sources[..];
        for (number, &source_count) in (1..).zip(&skeleton.walk.source_counts) {
            let (finished, rest) = world.split_at_mut(number);
            let own = sources.split_off(..source_count.into()).expect("each block has its sources");
            under_ancestors(simd, finished, own, &mut rest[0]);
        }

        let bindings = skeleton.bound_blocks.iter().zip(&*skeleton.inverse_binds);
        for (skinning, (&block, inverse_bind)) in self.skinning.iter_mut().zip(bindings) {
            let joints = &world[block as usize + 1];
            let axes = [load(simd, &joints[0]), load(simd, &joints[1]), load(simd, &joints[2])];
            for column in 0..3 {
                store(turn(axes, load(simd, &inverse_bind[column])), &mut skinning[column]);
            }
            let joints = [axes[0], axes[1], axes[2], load(simd, &joints[3])];
            store(place(joints, load(simd, &inverse_bind[3])), &mut skinning[3]);
        }
    }
}

#[inline(always)]
fn local_matrices<S: Simd>(
    simd: S,
    (rotation, translation, scales): (&[Row; 4], &[Row; 3], &[Row; 3]),
    block: &mut Block,
) {
    let rotation @ [x, y, z, w] = load(simd, rotation);
    // Dividing by the squared length keeps rounding in a rotation from becoming scale.
    let twice = 2.0 / dot(rotation, rotation);
    let (x2, y2, z2) = (x * twice, y * twice, z * twice);
    let (wx, wy, wz) = (w * x2, w * y2, w * z2);
    let (but_x, but_y) = ((-x).fast_mul_add(x2, 1.0), (-y).fast_mul_add(y2, 1.0));
    let axes = [
        [(-z).fast_mul_add(z2, but_y), x.fast_mul_add(y2, wz), z.fast_mul_add(x2, -wy)],
        [x.fast_mul_add(y2, -wz), (-z).fast_mul_add(z2, but_x), y.fast_mul_add(z2, wx)],
        [z.fast_mul_add(x2, wy), y.fast_mul_add(z2, -wx), (-y).fast_mul_add(y2, but_x)],
    ];
    let scales = load::<S, 3>(simd, scales);
    for column in 0..3 {
        store(scale(axes[column], scales[column]), &mut block[column]);
    }
    block[3] = *translation;
}

/// Multiplies each of a block's matrices by another of the same block, or by the identity.
#[inline(always)]
fn within_block<S: Simd>(simd: S, picks: &Picks, block: &mut Block) {
    let (picks, zero) = (U32x8::new(simd, *picks), F32x8::splat(simd, 0.0));
    let mut above = [[zero; 3]; 4];
    for column in 0..4 {
        if column < 3 {
            above[column][column] = F32x8::splat(simd, 1.0);
        }
        above[column] = chosen(picks, picked(&block[column], picks), above[column]);
    }
    multiply(above, block);
}

/// Multiplies each of a block's matrices by one from the finished blocks.
#[inline(always)]
fn under_ancestors<S: Simd>(
    simd: S,
    finished: &[Block],
    sources: &[(u32, Picks)],
    block: &mut Block,
) {
    let (&(first, picks), others) = sources.split_first().expect("the root, at least");
    let ([x, y, z, origin], picks) = (&finished[first as usize], U32x8::new(simd, picks));
    let mut above = [picked(x, picks), picked(y, picks), picked(z, picks), picked(origin, picks)];
    for &(source, picks) in others {
        let (source, picks) = (&finished[source as usize], U32x8::new(simd, picks));
        for column in 0..4 {
            above[column] = chosen(picks, picked(&source[column], picks), above[column]);
        }
    }
    multiply(above, block);
}

/// Goes column by column, which just fits sixteen registers.
#[inline(always)]
fn multiply<S: Simd>(left @ [x, y, z, _]: [Triple<S>; 4], block: &mut Block) {
    store(place(left, load(x[0].simd(), &block[3])), &mut block[3]);
    for column in &mut block[..3] {
        store(turn([x, y, z], load(x[0].simd(), column)), column);
    }
}

#[inline(always)]
fn picked<S: Simd>(column: &[Row; 3], picks: U32x8<S>) -> Triple<S> {
    let [x, y, z] = load(picks.simd(), column);
    [x.permute(picks), y.permute(picks), z.permute(picks)]
}

/// `fetched` in the lanes that fetch, and `own` in the rest.
#[inline(always)]
fn chosen<S: Simd>(picks: U32x8<S>, fetched: Triple<S>, own: Triple<S>) -> Triple<S> {
    let mask = picks.cast_signed().lt(0);
    [
        mask.select(fetched[0], own[0]),
        mask.select(fetched[1], own[1]),
        mask.select(fetched[2], own[2]),
    ]
}
