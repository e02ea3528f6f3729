//! Moves values between lanes: by indices that are known only at run time, and to and from rows.

use fearless_simd::{prelude::*, u8x32};

use glam::Vec4;

use super::{F32x8, U32x8, Vec4x8};

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    // The portable form shuffles bytes, which takes AVX2 four instructions instead of this one.
    #[inline(always)]
    fn in_one_step(avx2: Avx2, values: [u32; 8], indices: [u32; 8]) -> [u32; 8] {
        let [values, indices] = [bytemuck::cast(values), bytemuck::cast(indices)];
        bytemuck::cast(std::arch::x86_64::_mm256_permutevar8x32_epi32(values, indices))
    }
);

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    /// Transposes the low halves of four vectors, and the high halves.
    #[inline(always)]
    fn transposed(avx2: Avx2, vectors: [[f32; 8]; 4]) -> [[f32; 8]; 4] {
        use std::arch::x86_64::{_mm256_shuffle_ps, _mm256_unpackhi_ps, _mm256_unpacklo_ps};
        let [a, b, c, d] = bytemuck::cast(vectors);
        let (low, lower) = (_mm256_unpacklo_ps(a, b), _mm256_unpacklo_ps(c, d));
        let (high, higher) = (_mm256_unpackhi_ps(a, b), _mm256_unpackhi_ps(c, d));
        bytemuck::cast([
            _mm256_shuffle_ps::<0x44>(low, lower),
            _mm256_shuffle_ps::<0xee>(low, lower),
            _mm256_shuffle_ps::<0x44>(high, higher),
            _mm256_shuffle_ps::<0xee>(high, higher),
        ])
    }
);

#[inline(always)]
fn transpose_halves<S: Simd>(simd: S, vectors: [[f32; 8]; 4]) -> [[f32; 8]; 4] {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        return transposed(avx2, vectors);
    }
    let mut out = vectors;
    for half in [0, 4] {
        let mut rows = [0.0; 16];
        for (row, vector) in rows.chunks_exact_mut(4).zip(&vectors) {
            row.copy_from_slice(&vector[half..half + 4]);
        }
        for (out, column) in out.iter_mut().zip(simd.load_four_interleaved_f32x4(&rows)) {
            out[half..half + 4].copy_from_slice(&<[f32; 4]>::from(column));
        }
    }
    out
}

impl<S: Simd> Vec4x8<S> {
    /// A vector for each lane.
    #[inline(always)]
    pub fn from_rows(simd: S, [a, b, c, d, e, f, g, h]: [Vec4; 8]) -> Self {
        let [x, y, z, w] = transpose_halves(simd, bytemuck::cast([a, e, b, f, c, g, d, h]));
        Self {
            x: F32x8::new(simd, x),
            y: F32x8::new(simd, y),
            z: F32x8::new(simd, z),
            w: F32x8::new(simd, w),
        }
    }

    /// Each lane's vector.
    #[inline(always)]
    pub fn to_rows(self) -> [Vec4; 8] {
        let columns = [self.x.to_array(), self.y.to_array(), self.z.to_array(), self.w.to_array()];
        let [a, e, b, f, c, g, d, h]: [Vec4; 8] =
            bytemuck::cast(transpose_halves(self.x.simd(), columns));
        [a, b, c, d, e, f, g, h]
    }
}

impl<S: Simd> U32x8<S> {
    /// Gives each lane the value of the lane that its index names. The low three bits count.
    #[inline(always)]
    pub fn permute(self, indices: Self) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.simd().level().as_avx2() {
            return Self::new(self.simd(), in_one_step(avx2, self.to_array(), indices.to_array()));
        }
        // Without a shuffle, the portable form would move each byte by itself.
        if self.simd().level().is_fallback() {
            let (values, mut picked) = (self.to_array(), indices.to_array());
            picked.iter_mut().for_each(|lane| *lane = values[*lane as usize % 8]);
            return Self::new(self.simd(), picked);
        }
        let bytes: u8x32<S> = ((indices & 7) * 0x0404_0404 + 0x0302_0100).0.bitcast();
        Self(self.0.swizzle_dyn(bytes))
    }
}

impl<S: Simd> F32x8<S> {
    /// As [`U32x8::permute`].
    #[inline(always)]
    pub fn permute(self, indices: U32x8<S>) -> Self {
        Self::from_bits(self.to_bits().permute(indices))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Random, Tier, dispatch};

    #[test]
    fn rows_go_to_their_lanes_and_back_on_every_tier() {
        let rows: [_; 8] =
            std::array::from_fn(|lane| Vec4::new(0.0, 10.0, 20.0, 30.0) + lane as f32);
        for tier in Tier::available() {
            dispatch!(tier, simd => {
                let lanes = Vec4x8::from_rows(simd, rows);
                assert_eq!([lanes.x, lanes.y, lanes.z, lanes.w].map(F32x8::to_array), [0, 1, 2, 3].map(|axis| rows.map(|row| row[axis])));
                assert_eq!(lanes.to_rows(), rows);
            });
        }
    }

    #[test]
    fn every_tier_picks_as_indexing_does() {
        let mut random = Random::new(1);
        for tier in Tier::available().flat_map(|tier| [tier; 50]) {
            let [values, indices] = [(); 2].map(|()| [(); 8].map(|()| random.bits() as u32));
            let got = dispatch!(tier, simd => {
                U32x8::new(simd, values).permute(U32x8::new(simd, indices)).to_array()
            });
            assert_eq!(got, indices.map(|index| values[index as usize % 8]), "{tier}");
        }
    }
}
