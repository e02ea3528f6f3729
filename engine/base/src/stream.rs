//! Moves data that is far larger than the cache.
//!
//! An ordinary store fetches its cache line from memory, only to overwrite it. A non-temporal
//! store does not, which nearly halves the traffic of a kernel whose output outgrows the cache.
#![allow(unsafe_code)]

use crate::lanes::{Simd, U32x8, Words};

/// Writes whole blocks, in any order, and never reads them.
pub struct Writer<'a, S: Simd, const N: usize> {
    simd: S,
    blocks: &'a mut [[Words; N]],
    streams: bool,
}

/// Lends `write` a writer of `blocks`, which if `far` stores past the cache.
///
/// That pays for megabytes that the CPU will not read soon. It falls back to ordinary stores on the
/// scalar tier, on other CPUs than x86-64, and when `blocks` is not aligned to 32 bytes.
#[inline(always)]
pub fn write<S: Simd, const N: usize, R>(
    simd: S,
    blocks: &mut [[Words; N]],
    far: bool,
    write: impl FnOnce(&mut Writer<S, N>) -> R,
) -> R {
    let streams = far && can_stream(simd) && blocks.as_ptr().addr().is_multiple_of(32);
    write(&mut Writer { simd, blocks, streams })
}

#[inline(always)]
fn can_stream<S: Simd>(simd: S) -> bool {
    cfg_select! {
        target_arch = "x86_64" => simd.level().as_sse4_2().is_some(),
        _ => { let _ = simd; false }
    }
}

impl<S: Simd, const N: usize> Writer<'_, S, N> {
    /// Sets one block. Panics if there is no such block.
    #[inline(always)]
    pub fn put(&mut self, index: usize, values: [U32x8<S>; N]) {
        let rows = self.blocks[index].iter_mut().zip(values);
        #[cfg(target_arch = "x86_64")]
        if self.streams && can_stream(self.simd) {
            use std::arch::x86_64::{__m128i, _mm_stream_si128, _mm256_stream_si256};
            for (words, value) in rows {
                let target = words.as_mut_ptr();
                if self.simd.level().as_avx2().is_some() {
                    // SAFETY: the token proves AVX. The target is 32 aligned bytes that only such
                    // stores can touch until the writer is dropped, which fences them.
                    unsafe { _mm256_stream_si256(target.cast(), bytemuck::cast(value.to_array())) };
                } else {
                    let [low, high]: [__m128i; 2] = bytemuck::cast(value.to_array());
                    // SAFETY: as above, in two halves, and every x86-64 CPU has SSE2.
                    unsafe {
                        _mm_stream_si128(target.cast(), low);
                        _mm_stream_si128(target.add(4).cast(), high);
                    }
                }
            }
            return;
        }
        for (words, value) in rows {
            *words = value.to_array();
        }
    }
}

/// Orders the stores before any later access, even after a panic. A writer is only ever lent, so
/// it cannot be leaked.
impl<S: Simd, const N: usize> Drop for Writer<'_, S, N> {
    #[inline(always)]
    fn drop(&mut self) {
        #[cfg(target_arch = "x86_64")]
        if self.streams {
            // SAFETY: every x86-64 CPU has SSE.
            unsafe { std::arch::x86_64::_mm_sfence() };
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
                dispatch!(tier, simd => write(simd, blocks, true, |out| for index in [2, 0, 1] {
                    let first = U32x8::new(simd, [1, 2, 3, 4, 5, 6, 7, 8]) + index as u32 * 16;
                    out.put(index, [first, first + 8]);
                }));
                let expected = (0..offset).map(|_| 0).chain(1..=48).chain([0; 16]).take(64);
                assert_eq!(words[..], expected.collect::<Vec<u32>>(), "{tier} at {offset}");
            }
        }
    }
}
