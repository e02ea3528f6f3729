//! The one pipeline layout that every pass shares, and pools of sets for it.
//!
//! Sets are written once and freed all together, so the pools never fragment.

use std::ops::Range;
use std::sync::Arc;

use ash::vk::{self, DescriptorType as Kind};

use super::{Buffer, Device, Image, Owned, Recording, Usage};
use crate::error::{Checked, Result};

/// The least that a device may offer.
const PUSH_BYTES: usize = 128;
const SETS_PER_POOL: u32 = 64;
const VERTEX: vk::ShaderStageFlags = vk::ShaderStageFlags::VERTEX;
const FRAGMENT: vk::ShaderStageFlags = vk::ShaderStageFlags::FRAGMENT;
const STAGES: vk::ShaderStageFlags =
    vk::ShaderStageFlags::from_raw(VERTEX.as_raw() | FRAGMENT.as_raw());

/// A `@group` of the shaders. A device need allow only these four.
#[derive(Clone, Copy)]
pub(crate) enum Group {
    /// The scene's uniforms, the atlas's regions, two samplers, the shadow maps and the lamps.
    Frame,
    /// A run of sprites or poses; mesh instances; a rig.
    Instances,
    /// An image and its sampler.
    Texture,
    /// A pass's images; or a material's other four maps, their samplers and its factors.
    Inputs,
}

const IMAGE: (Kind, vk::ShaderStageFlags) = (Kind::SAMPLED_IMAGE, STAGES);
const SAMPLER: (Kind, vk::ShaderStageFlags) = (Kind::SAMPLER, FRAGMENT);
/// A device need allow a stage only four storage buffers.
const PULLED: (Kind, vk::ShaderStageFlags) = (Kind::STORAGE_BUFFER, VERTEX);

/// The bindings of each group.
const GROUPS: [&[(Kind, vk::ShaderStageFlags)]; 4] = [
    &[
        (Kind::UNIFORM_BUFFER, STAGES),
        PULLED,
        SAMPLER,
        SAMPLER,
        IMAGE,
        (Kind::STORAGE_BUFFER, FRAGMENT),
    ],
    &[PULLED; 3],
    &[IMAGE, SAMPLER],
    &[
        IMAGE,
        IMAGE,
        IMAGE,
        IMAGE,
        SAMPLER,
        SAMPLER,
        SAMPLER,
        SAMPLER,
        (Kind::UNIFORM_BUFFER, FRAGMENT),
    ],
];

pub(crate) enum Resource<'a> {
    Buffer(&'a Buffer, Range<u64>),
    Image(&'a Image),
    Sampler(vk::Sampler),
    /// A binding that the shaders which are to run do not name.
    Unused,
}

impl<'a> Resource<'a> {
    pub fn whole(buffer: &'a Buffer) -> Self {
        Self::Buffer(buffer, 0..buffer.size as u64)
    }
}

pub(crate) struct Layouts {
    pub pipeline: Owned<vk::PipelineLayout>,
    groups: Vec<Owned<vk::DescriptorSetLayout>>,
    /// For each binding of a sampler that is given none. Mesa 22's lavapipe reads them all, used or not.
    spare: Owned<vk::Sampler>,
}

impl Layouts {
    pub fn new(device: &Arc<Device>) -> Result<Arc<Self>> {
        let group = |kinds: &[(Kind, vk::ShaderStageFlags)]| {
            let bindings = kinds.iter().zip(0..).map(|(&(kind, stages), index)| {
                let binding = vk::DescriptorSetLayoutBinding::default().binding(index);
                binding.descriptor_type(kind).descriptor_count(1).stage_flags(stages)
            });
            let bindings: Vec<_> = bindings.collect();
            let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
            // SAFETY: the bindings are distinct, and fewer than any device's limits.
            device.own(unsafe { device.raw.create_descriptor_set_layout(&info, None) })
        };
        let groups = GROUPS.into_iter().map(group).collect::<Result<Vec<_>>>()?;
        let sets: Vec<_> = groups.iter().map(|group| group.raw).collect();
        let push = [vk::PushConstantRange::default().stage_flags(STAGES).size(PUSH_BYTES as u32)];
        let info =
            vk::PipelineLayoutCreateInfo::default().set_layouts(&sets).push_constant_ranges(&push);
        // SAFETY: the sets and push constants are within every device's limits.
        let pipeline = device.own(unsafe { device.raw.create_pipeline_layout(&info, None) })?;
        // SAFETY: the defaults are a valid sampler.
        let spare = device.own(unsafe { device.raw.create_sampler(&Default::default(), None) })?;
        Ok(Arc::new(Self { pipeline, groups, spare }))
    }

    pub fn bind(&self, commands: Recording, group: Group, set: vk::DescriptorSet) {
        let (point, layout) = (vk::PipelineBindPoint::GRAPHICS, self.pipeline.raw);
        let Recording { device, raw } = commands;
        // SAFETY: the buffer is recording, and the set was made for this group.
        unsafe { device.cmd_bind_descriptor_sets(raw, point, layout, group as u32, &[set], &[]) };
    }

    pub fn push<T: bytemuck::Pod>(&self, Recording { device, raw }: Recording, value: &T) {
        const { assert!(size_of::<T>() <= PUSH_BYTES && size_of::<T>().is_multiple_of(4)) };
        let bytes = bytemuck::bytes_of(value);
        // SAFETY: the buffer is recording, and the value lies within the layout's range.
        unsafe { device.cmd_push_constants(raw, self.pipeline.raw, STAGES, 0, bytes) };
    }
}

pub(crate) struct DescriptorPools {
    layouts: Arc<Layouts>,
    pools: Vec<Owned<vk::DescriptorPool>>,
    sets: u32,
}

impl DescriptorPools {
    pub fn new(layouts: &Arc<Layouts>) -> Self {
        Self { layouts: layouts.clone(), pools: Vec::new(), sets: 0 }
    }

    /// Frees every set, and keeps the pools.
    pub fn reset(&mut self) -> Result<()> {
        for Owned { raw, device } in &self.pools {
            // SAFETY: by the module's rule, the GPU has finished with the sets.
            unsafe { device.raw.reset_descriptor_pool(*raw, Default::default()) }.checked()?;
        }
        self.sets = 0;
        Ok(())
    }

    /// A new set that holds resources for the group's first bindings.
    pub fn set(&mut self, group: Group, resources: &[Resource]) -> Result<vk::DescriptorSet> {
        let pool = (self.sets / SETS_PER_POOL) as usize;
        if pool == self.pools.len() {
            self.pools.push(new_pool(&self.layouts.pipeline.device)?);
        }
        let Owned { raw: pool, device } = &self.pools[pool];
        let layouts = [self.layouts.groups[group as usize].raw];
        let info =
            vk::DescriptorSetAllocateInfo::default().descriptor_pool(*pool).set_layouts(&layouts);
        let mut set = vk::DescriptorSet::null();
        // ash's wrapper would allocate a vector for the one result, on every frame.
        let allocate = device.raw.fp_v1_0().allocate_descriptor_sets;
        // SAFETY: one set is asked for, and the pool has room for it.
        unsafe { allocate(device.raw.handle(), &info, &mut set) }.result().checked()?;
        self.sets += 1;
        self.write(set, group, resources);
        Ok(set)
    }

    fn write(&self, set: vk::DescriptorSet, group: Group, resources: &[Resource]) {
        let spare = Resource::Sampler(self.layouts.spare.raw);
        for (&(kind, _), binding) in GROUPS[group as usize].iter().zip(0..) {
            let resource = match resources.get(binding as usize) {
                None | Some(Resource::Unused) if kind == Kind::SAMPLER => &spare,
                given => given.unwrap_or(&Resource::Unused),
            };
            let (mut buffers, mut images) = <([_; 1], [_; 1])>::default();
            let write = vk::WriteDescriptorSet::default().dst_set(set).dst_binding(binding);
            let write = match resource {
                Resource::Buffer(buffer, Range { start, end }) => {
                    let info = vk::DescriptorBufferInfo::default().buffer(buffer.raw());
                    buffers[0] = info.offset(*start).range(end - start);
                    write.buffer_info(&buffers)
                }
                Resource::Image(image) => {
                    let info = vk::DescriptorImageInfo::default().image_view(image.view());
                    images[0] = info.image_layout(Usage::SAMPLED.layout);
                    write.image_info(&images)
                }
                Resource::Sampler(sampler) => {
                    images[0] = vk::DescriptorImageInfo::default().sampler(*sampler);
                    write.image_info(&images)
                }
                Resource::Unused => continue,
            };
            let device = &self.layouts.pipeline.device.raw;
            // SAFETY: the resources are alive, and no submitted commands use the set.
            unsafe { device.update_descriptor_sets(&[write.descriptor_type(kind)], &[]) };
        }
    }
}

/// A pool with room for [`SETS_PER_POOL`] sets of any group, since none has over four bindings of a kind.
fn new_pool(device: &Arc<Device>) -> Result<Owned<vk::DescriptorPool>> {
    let sizes = [Kind::UNIFORM_BUFFER, Kind::STORAGE_BUFFER, Kind::SAMPLED_IMAGE, Kind::SAMPLER]
        .map(|ty| vk::DescriptorPoolSize { ty, descriptor_count: 4 * SETS_PER_POOL });
    let info = vk::DescriptorPoolCreateInfo::default().max_sets(SETS_PER_POOL).pool_sizes(&sizes);
    // SAFETY: no count is zero.
    device.own(unsafe { device.raw.create_descriptor_pool(&info, None) })
}
