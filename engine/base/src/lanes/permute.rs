//! Moves values between lanes, by indices that are known only at run time.

use fearless_simd::{prelude::*, u8x32};

use super::{F32x8, U32x8};

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    // The portable form shuffles bytes, which takes AVX2 four instructions instead of this one.
    #[inline(always)]
    fn in_one_step(avx2: Avx2, values: [u32; 8], indices: [u32; 8]) -> [u32; 8] {
        let [values, indices] = [bytemuck::cast(values), bytemuck::cast(indices)];
        bytemuck::cast(std::arch::x86_64::_mm256_permutevar8x32_epi32(values, indices))
    }
);

impl<S: Simd> U32x8<S> {
    /// Gives each lane the value of the lane that its index names. The low three bits count.
    #[inline(always)]
    pub fn permute(self, indices: Self) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.simd().level().as_avx2() {
            return Self::new(self.simd(), in_one_step(avx2, self.to_array(), indices.to_array()));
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
