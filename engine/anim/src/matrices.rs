//! Affine matrices, eight to a block, and their products.

use glam::{Affine3A, Mat4};
use linefill_base::lanes::{F32x8, LANES, Simd};

use crate::Row;

/// Four columns of three rows, for each of eight matrices.
pub(crate) type Block = [[Row; 3]; 4];
/// Eight vectors, or a column of eight matrices.
pub(crate) type Triple<S> = [F32x8<S>; 3];

/// The numbers in a [`Block`].
pub(crate) const BLOCK_FLOATS: usize = 12 * LANES;

/// One matrix where it lies among some blocks: every eighth number of these.
#[derive(Clone, Copy)]
pub(crate) struct InLane<'a>(&'a [f32; BLOCK_FLOATS - LANES + 1]);

impl<'a> InLane<'a> {
    /// Where matrix number `slot` starts.
    pub fn offset(slot: usize) -> usize {
        slot / LANES * BLOCK_FLOATS + slot % LANES
    }

    #[inline(always)]
    pub fn at(floats: &'a [f32], offset: usize) -> Self {
        Self(floats[offset..offset + BLOCK_FLOATS - LANES + 1].try_into().expect("its length"))
    }

    #[inline(always)]
    pub fn element(self, row: usize, column: usize) -> f32 {
        self.0[(column * 3 + row) * LANES]
    }

    #[inline(always)]
    pub fn to_affine(self) -> Affine3A {
        let mut columns = [[0.0; 3]; 4];
        for (column, elements) in columns.iter_mut().enumerate() {
            *elements = [self.element(0, column), self.element(1, column), self.element(2, column)];
        }
        Affine3A::from_cols_array_2d(&columns)
    }
}

pub(crate) fn set(block: &mut Block, lane: usize, matrix: Mat4) {
    for (rows, column) in block.iter_mut().zip(matrix.to_cols_array_2d()) {
        rows.iter_mut().zip(column).for_each(|(lanes, element)| lanes[lane] = element);
    }
}

/// A vector through matrices that have these first three columns, and no translation.
#[inline(always)]
pub(crate) fn turn<S: Simd>([x, y, z]: [Triple<S>; 3], vector: Triple<S>) -> Triple<S> {
    combine(z, vector[2], combine(y, vector[1], scale(x, vector[0])))
}

#[inline(always)]
pub(crate) fn place<S: Simd>([x, y, z, origin]: [Triple<S>; 4], point: Triple<S>) -> Triple<S> {
    combine(z, point[2], combine(y, point[1], combine(x, point[0], origin)))
}

#[inline(always)]
pub(crate) fn scale<S: Simd>([x, y, z]: Triple<S>, factor: F32x8<S>) -> Triple<S> {
    [x * factor, y * factor, z * factor]
}

/// `vector * factor + sum`.
#[inline(always)]
pub(crate) fn combine<S: Simd>(
    [x, y, z]: Triple<S>,
    factor: F32x8<S>,
    sum: Triple<S>,
) -> Triple<S> {
    [x.fast_mul_add(factor, sum[0]), y.fast_mul_add(factor, sum[1]), z.fast_mul_add(factor, sum[2])]
}
