//! Passes over more memory than the caches hold: to time it, and to empty them.

use std::hint::black_box;
use std::time::Instant;

use bytemuck::{cast_slice, cast_slice_mut};
use linefill_base::lanes::{U32x8, Words};
use linefill_base::{AlignedVec, Tier, dispatch, stream};
use rayon::prelude::*;

use super::Caches;

type Line = [Words; 2];

/// Twice the largest cache, since few replace their lines strictly by age.
fn lines_past_the_caches() -> usize {
    let bytes = Caches::detect().map_or(256 << 20, |caches| 2 * caches.largest());
    bytes.max(64 << 20) / size_of::<Line>()
}

/// The fastest copy of much memory that we know. Panics unless both are whole, aligned cache lines.
#[doc(hidden)]
pub fn stream_copy(source: &[u8], target: &mut [u8]) {
    let (from, to): (&[Line], _) = (cast_slice(source), cast_slice_mut(target));
    dispatch!(Tier::best(), simd => stream::write(simd, to, true, #[inline(always)] |out| {
        for (at, &[low, high]) in from.iter().enumerate() {
            out.put(at, [U32x8::new(simd, low), U32x8::new(simd, high)]);
        }
    }));
}

/// The bytes a second that the current rayon pool's threads move in a streaming copy, with reads
/// and writes both counted. It is the best of a few passes, and takes about 0.2 s.
pub fn memory_bandwidth() -> f64 {
    const PASSES: usize = 5;
    let [source, mut target] =
        [(); 2].map(|()| AlignedVec::<Line>::zeroed(lines_past_the_caches()));
    let share = source.len().div_ceil(rayon::current_num_threads());
    let pass = |_| {
        let started = Instant::now();
        source.par_chunks(share).zip(target.par_chunks_mut(share)).for_each(|(from, to)| {
            stream_copy(cast_slice(black_box(from)), cast_slice_mut(to));
        });
        2.0 * size_of_val(&source[..]) as f64 / started.elapsed().as_secs_f64()
    };
    (0..PASSES).map(pass).fold(0.0, f64::max)
}

/// Pushes other data out of the caches, by reading more than they hold.
pub struct Evictor(AlignedVec<Line>);

impl Evictor {
    /// Takes twice as much memory as the largest cache, and at least 64 MiB.
    pub fn new() -> Self {
        let mut lines = AlignedVec::<Line>::zeroed(lines_past_the_caches());
        // Pages of zeros could all be one page.
        (0..).zip(&mut lines[..]).for_each(|(number, line)| line[0][0] = number);
        Self(lines)
    }

    /// Empties the caches that this thread's core sees.
    pub fn evict(&self) {
        black_box(black_box(&self.0[..]).iter().fold(0, |all, line| all ^ line[0][0]));
    }
}

impl Default for Evictor {
    fn default() -> Self {
        Self::new()
    }
}
