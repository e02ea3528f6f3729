//! Moves data that is far larger than the cache.
//!
//! An ordinary store fetches its cache line from memory, only to overwrite it. A non-temporal
//! store does not, which nearly halves the traffic of a kernel whose output outgrows the cache.
#![allow(unsafe_code)]

use crate::lanes::{Simd, U32x8, Words};

/// Sets each block to `make(index)`, in order, past the cache.
///
/// This pays for megabytes that the CPU will not read soon. It falls back to ordinary stores on the
/// scalar tier, on other CPUs than x86-64, and when `blocks` is not aligned to 32 bytes.
#[inline(always)]
pub fn fill<S: Simd, const N: usize>(
    simd: S,
    blocks: &mut [[Words; N]],
    mut make: impl FnMut(usize) -> [U32x8<S>; N],
) {
    #[cfg(target_arch = "x86_64")]
    if simd.level().as_sse4_2().is_some() && blocks.as_ptr().addr().is_multiple_of(32) {
        return x86::fill(simd, blocks, make);
    }
    let _ = simd;
    for (index, block) in blocks.iter_mut().enumerate() {
        for (words, value) in block.iter_mut().zip(make(index)) {
            *words = value.to_array();
        }
    }
}

/// Starts loading an item that a loop will soon read. An index past the end does no harm.
///
/// The CPU's own prefetcher stops at the edge of each page, and this does not.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    for offset in (0..size_of::<T>()).step_by(64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        let line = items.as_ptr().wrapping_add(index).wrapping_byte_add(offset);
        // SAFETY: every x86-64 CPU has SSE, and a prefetch never faults, whatever its address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(line.cast()) };
    }
    let _ = (items, index);
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{__m128i, _mm_sfence, _mm_stream_si128, _mm256_stream_si256};

    use bytemuck::cast;

    use super::{Simd, U32x8, Words};

    /// Orders the stores before any later access, even if `make` panics.
    struct Fence;

    impl Drop for Fence {
        #[inline(always)]
        fn drop(&mut self) {
            // SAFETY: every x86-64 CPU has SSE.
            unsafe { _mm_sfence() };
        }
    }

    /// `blocks` must be aligned to 32 bytes.
    #[inline(always)]
    pub(super) fn fill<S: Simd, const N: usize>(
        simd: S,
        blocks: &mut [[Words; N]],
        mut make: impl FnMut(usize) -> [U32x8<S>; N],
    ) {
        let _fence = Fence;
        for (index, block) in blocks.iter_mut().enumerate() {
            for (words, value) in block.iter_mut().zip(make(index)) {
                let target = words.as_mut_ptr();
                if simd.level().as_avx2().is_some() {
                    // SAFETY: the token proves AVX. The target is 32 aligned bytes that nothing
                    // else can touch until the borrow ends, which is after the fence.
                    unsafe { _mm256_stream_si256(target.cast(), cast(value.to_array())) };
                } else {
                    let [low, high]: [__m128i; 2] = cast(value.to_array());
                    // SAFETY: as above, in two halves, and every x86-64 CPU has SSE2.
                    unsafe {
                        _mm_stream_si128(target.cast(), low);
                        _mm_stream_si128(target.add(4).cast(), high);
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{AlignedVec, Tier, dispatch};

    #[test]
    fn fills_exactly_its_blocks_at_any_alignment() {
        for tier in Tier::available() {
            for offset in 0..9 {
                let mut words = AlignedVec::<u32>::zeroed(64);
                let blocks = bytemuck::cast_slice_mut(&mut words[offset..offset + 48]);
                dispatch!(tier, simd => fill(simd, blocks, |index| {
                    let first = U32x8::new(simd, [1, 2, 3, 4, 5, 6, 7, 8]) + index as u32 * 16;
                    [first, first + 8]
                }));
                let expected = (0..offset).map(|_| 0).chain(1..=48).chain([0; 16]).take(64);
                assert_eq!(words[..], expected.collect::<Vec<u32>>(), "{tier} at {offset}");
            }
        }
    }
}
