//! One sampler for each way of sampling that is in use, since a device allows only so many.

use std::collections::HashMap;
use std::sync::Arc;

use ash::vk;
use linefill_draw::{Filter, Sampler, Wrap};

use crate::error::Result;
use crate::vulkan::{Device, Owned};

pub(crate) struct Samplers {
    device: Arc<Device>,
    made: HashMap<Sampler, Owned<vk::Sampler>>,
    /// Bilinear and clamped, for the atlas and the passes' own images.
    pub plain: Owned<vk::Sampler>,
    /// The same, for a shadow map: it gives the share of texels that are no nearer the sun than a depth.
    pub comparing: Owned<vk::Sampler>,
}

impl Samplers {
    pub fn new(device: &Arc<Device>) -> Result<Self> {
        let mut way = Sampler::default();
        (way.wrap, way.mipmaps) = ([Wrap::Clamp; 2], None);
        let plain = describe(way);
        let comparing = plain.compare_enable(true).compare_op(vk::CompareOp::GREATER_OR_EQUAL);
        let (plain, comparing) = (create(device, plain)?, create(device, comparing)?);
        Ok(Self { device: device.clone(), made: HashMap::new(), plain, comparing })
    }

    /// A sampler for a mesh. One that is smooth in every way is anisotropic too, if the device is.
    pub fn get(&mut self, way: Sampler) -> Result<vk::Sampler> {
        if let Some(sampler) = self.made.get(&way) {
            return Ok(sampler.raw);
        }
        let is_smooth =
            [Some(way.magnify), Some(way.minify), way.mipmaps] == [Some(Filter::Linear); 3];
        let most = self.device.adapter.anisotropy.filter(|_| is_smooth);
        let info =
            describe(way).anisotropy_enable(most.is_some()).max_anisotropy(most.unwrap_or(1.0));
        Ok(self.made.entry(way).or_insert(create(&self.device, info)?).raw)
    }
}

fn describe(way: Sampler) -> vk::SamplerCreateInfo<'static> {
    let [u, v] = way.wrap.map(|wrap| match wrap {
        Wrap::Repeat => vk::SamplerAddressMode::REPEAT,
        Wrap::Mirror => vk::SamplerAddressMode::MIRRORED_REPEAT,
        Wrap::Clamp => vk::SamplerAddressMode::CLAMP_TO_EDGE,
    });
    let [magnify, minify] = [way.magnify, way.minify].map(|filter| match filter {
        Filter::Linear => vk::Filter::LINEAR,
        Filter::Nearest => vk::Filter::NEAREST,
    });
    // A level of a quarter rounds to the first, and still tells minifying from magnifying.
    let (mipmaps, last_level) = match way.mipmaps {
        Some(Filter::Linear) => (vk::SamplerMipmapMode::LINEAR, vk::LOD_CLAMP_NONE),
        Some(Filter::Nearest) => (vk::SamplerMipmapMode::NEAREST, vk::LOD_CLAMP_NONE),
        None => (vk::SamplerMipmapMode::NEAREST, 0.25),
    };
    let info = vk::SamplerCreateInfo::default().mag_filter(magnify).min_filter(minify);
    info.mipmap_mode(mipmaps).address_mode_u(u).address_mode_v(v).max_lod(last_level)
}

fn create(device: &Arc<Device>, info: vk::SamplerCreateInfo) -> Result<Owned<vk::Sampler>> {
    // SAFETY: anisotropy is the only optional feature, and is used only as far as it was enabled.
    device.own(unsafe { device.raw.create_sampler(&info, None) })
}
