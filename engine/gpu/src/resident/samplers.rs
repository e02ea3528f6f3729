//! One sampler for each way of sampling that is in use, since a device allows only so many.

use std::collections::HashMap;
use std::sync::Arc;

use ash::vk;
use linefill_draw::Wrap;

use crate::error::Result;
use crate::vulkan::{Device, Owned};

pub(super) struct Samplers {
    device: Arc<Device>,
    made: HashMap<([Wrap; 2], bool), Owned<vk::Sampler>>,
}

impl Samplers {
    pub fn new(device: &Arc<Device>) -> Self {
        Self { device: device.clone(), made: HashMap::new() }
    }

    /// A trilinear sampler. With `nearest`, it magnifies texels as squares.
    pub fn get(&mut self, wrap: [Wrap; 2], nearest: bool) -> Result<vk::Sampler> {
        if let Some(sampler) = self.made.get(&(wrap, nearest)) {
            return Ok(sampler.raw);
        }
        let [u, v] = wrap.map(|wrap| match wrap {
            Wrap::Repeat => vk::SamplerAddressMode::REPEAT,
            Wrap::Mirror => vk::SamplerAddressMode::MIRRORED_REPEAT,
            Wrap::Clamp => vk::SamplerAddressMode::CLAMP_TO_EDGE,
        });
        let info = vk::SamplerCreateInfo::default()
            .mag_filter(if nearest { vk::Filter::NEAREST } else { vk::Filter::LINEAR })
            .min_filter(vk::Filter::LINEAR)
            .mipmap_mode(vk::SamplerMipmapMode::LINEAR)
            .address_mode_u(u)
            .address_mode_v(v)
            .max_lod(vk::LOD_CLAMP_NONE);
        // SAFETY: the description uses no optional feature.
        let sampler = self.device.own(unsafe { self.device.raw.create_sampler(&info, None) })?;
        Ok(self.made.entry((wrap, nearest)).or_insert(sampler).raw)
    }
}
