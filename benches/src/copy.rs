//! The fastest copy of much memory that we know, which measures its bandwidth.

use linefill::Tier;
use linefill_base::lanes::{U32x8, Words};
use linefill_base::{AlignedVec, dispatch, stream};

/// Copies whole cache lines past the cache. Panics if there is a part of one, or too little room.
pub fn stream_copy(source: &AlignedVec<u8>, target: &mut AlignedVec<u8>) {
    let (from, to): (&[[Words; 2]], _) =
        (bytemuck::cast_slice(source), bytemuck::cast_slice_mut(target));
    dispatch!(Tier::best(), simd => stream::write(simd, to, true, #[inline(always)] |out| {
        for (at, &[low, high]) in from.iter().enumerate() {
            out.put(at, [U32x8::new(simd, low), U32x8::new(simd, high)]);
        }
    }));
}
