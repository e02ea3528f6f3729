//! Eight floats in memory, and the ways in which rows become lanes.

use bytemuck::{Pod, Zeroable};
use glam::Vec4;
use linefill_base::lanes::{F32x8, LANES, Simd, Vec3x8, Vec4x8};

use super::plan::Batch;
use crate::scene::{Contact, Pairs};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub(super) struct Lane([f32; LANES]);

impl Lane {
    pub const ZERO: Self = Self([0.0; LANES]);

    #[inline(always)]
    pub fn of<S: Simd>(value: F32x8<S>) -> Self {
        Self(value.to_array())
    }

    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S) -> F32x8<S> {
        F32x8::new(simd, self.0)
    }
}

/// Eight vectors in memory.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Lane3([Lane; 3]);

impl Lane3 {
    #[inline(always)]
    pub fn of<S: Simd>(value: Vec3x8<S>) -> Self {
        Self([Lane::of(value.x), Lane::of(value.y), Lane::of(value.z)])
    }

    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S) -> Vec3x8<S> {
        Vec3x8 { x: self.0[0].get(simd), y: self.0[1].get(simd), z: self.0[2].get(simd) }
    }
}

#[inline(always)]
pub(super) fn xyz<S: Simd>(Vec4x8 { x, y, z, .. }: Vec4x8<S>) -> Vec3x8<S> {
    Vec3x8 { x, y, z }
}

#[inline(always)]
pub(super) fn extend<S: Simd>(Vec3x8 { x, y, z }: Vec3x8<S>, w: F32x8<S>) -> Vec4x8<S> {
    Vec4x8 { x, y, z, w }
}

/// One over a number, or 0 where it is not above 0.
#[inline(always)]
pub(super) fn inverse<S: Simd>(value: F32x8<S>) -> F32x8<S> {
    value.gt(1e-30).select(1.0 / value, F32x8::splat(value.simd(), 0.0))
}

/// Written out, since a closure that is not inlined would be compiled without the tier's instructions.
macro_rules! eight {
    ($lane:ident => $value:expr) => {
        eight!($lane => $value; 0 1 2 3 4 5 6 7)
    };
    ($lane:ident => $value:expr; $($number:literal)*) => {
        [$({ let $lane: usize = $number; $value }),*]
    };
}
pub(super) use eight;

#[inline(always)]
pub(super) fn contacts_of<'a>(batch: &Batch, pairs: &'a Pairs) -> [&'a Contact; LANES] {
    eight!(lane => pairs.contact(batch.contacts[lane]))
}

/// The `part`th vector of each of eight rows.
#[inline(always)]
pub(super) fn gather<S: Simd, const N: usize>(
    simd: S,
    rows: &[[Vec4; N]],
    at: &[u32; LANES],
    part: usize,
) -> Vec4x8<S> {
    Vec4x8::from_rows(simd, eight!(lane => rows[at[lane] as usize][part]))
}

#[inline(always)]
pub(super) fn scatter<S: Simd, const N: usize>(
    values: Vec4x8<S>,
    rows: &mut [[Vec4; N]],
    at: &[u32; LANES],
    part: usize,
) {
    let values = values.to_rows();
    eight!(lane => rows[at[lane] as usize][part] = values[lane]);
}

/// Takes a batch's lanes off the front: a header, and some for each point.
#[inline(always)]
pub(super) fn take<'a, H: Pod, const N: usize>(
    lanes: &mut &'a mut [Lane],
    batch: &Batch,
) -> (&'a mut H, &'a mut [[Lane; N]]) {
    let header = size_of::<H>() / size_of::<Lane>();
    let (own, rest) = std::mem::take(lanes).split_at_mut(header + N * batch.points as usize);
    *lanes = rest;
    let (header, points) = own.split_at_mut(header);
    (&mut bytemuck::cast_slice_mut(header)[0], points.as_chunks_mut().0)
}
