//! An image with its memory and view. It remembers its last use, from which barriers follow.

use std::sync::Arc;

use ash::vk::{self, AccessFlags2 as Access, ImageLayout as Layout, PipelineStageFlags2 as Stage};
use gpu_allocator::MemoryLocation;

use super::device::Memory;
use super::{Device, Owned, Recording};
use crate::error::{Checked, Result};

pub(crate) const DEPTH_FORMAT: vk::Format = vk::Format::D32_SFLOAT;

/// One way in which commands use an image.
#[derive(Clone, Copy)]
pub(crate) struct Usage {
    pub stages: Stage,
    pub access: Access,
    pub layout: Layout,
}

impl Usage {
    pub const NONE: Self = Self::new(Stage::NONE, Access::NONE, Layout::UNDEFINED);
    pub const COPY_SOURCE: Self =
        Self::new(Stage::ALL_TRANSFER, Access::TRANSFER_READ, Layout::TRANSFER_SRC_OPTIMAL);
    pub const COPY_TARGET: Self =
        Self::new(Stage::ALL_TRANSFER, Access::TRANSFER_WRITE, Layout::TRANSFER_DST_OPTIMAL);
    pub const SAMPLED: Self = Self::new(
        Stage::from_raw(Stage::VERTEX_SHADER.as_raw() | Stage::FRAGMENT_SHADER.as_raw()),
        Access::SHADER_READ,
        Layout::READ_ONLY_OPTIMAL,
    );
    pub const COLOR: Self = Self::new(
        Stage::COLOR_ATTACHMENT_OUTPUT,
        Access::from_raw(
            Access::COLOR_ATTACHMENT_READ.as_raw() | Access::COLOR_ATTACHMENT_WRITE.as_raw(),
        ),
        Layout::COLOR_ATTACHMENT_OPTIMAL,
    );
    pub const DEPTH: Self = Self::new(
        Stage::from_raw(Stage::EARLY_FRAGMENT_TESTS.as_raw() | Stage::LATE_FRAGMENT_TESTS.as_raw()),
        Access::from_raw(
            Access::DEPTH_STENCIL_ATTACHMENT_READ.as_raw()
                | Access::DEPTH_STENCIL_ATTACHMENT_WRITE.as_raw(),
        ),
        Layout::DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
    );

    pub const DEPTH_TESTED: Self = Self::new(
        Stage::from_raw(Self::DEPTH.stages.as_raw() | Self::SAMPLED.stages.as_raw()),
        Access::from_raw(
            Access::DEPTH_STENCIL_ATTACHMENT_READ.as_raw() | Self::SAMPLED.access.as_raw(),
        ),
        Self::SAMPLED.layout,
    );

    pub const fn new(stages: Stage, access: Access, layout: Layout) -> Self {
        Self { stages, access, layout }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct ImageShape {
    pub size: [u32; 2],
    pub format: vk::Format,
    pub levels: u32,
    /// `None` for an image that shaders do not see as an array.
    pub layers: Option<u32>,
}

impl ImageShape {
    pub fn plain(size: [u32; 2], format: vk::Format) -> Self {
        Self { size, format, levels: 1, layers: None }
    }

    fn aspect(&self) -> vk::ImageAspectFlags {
        match self.format {
            DEPTH_FORMAT => vk::ImageAspectFlags::DEPTH,
            _ => vk::ImageAspectFlags::COLOR,
        }
    }
}

pub(crate) struct Image {
    view: Owned<vk::ImageView>,
    handle: Owned<vk::Image>,
    _memory: Memory,
    pub shape: ImageShape,
    last: Usage,
}

impl Image {
    /// The shape must be within the device's limits, and not empty.
    pub fn new(
        device: &Arc<Device>,
        shape: ImageShape,
        usage: vk::ImageUsageFlags,
    ) -> Result<Self> {
        let ImageShape { size: [width, height], format, levels, layers } = shape;
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(format)
            .extent(vk::Extent3D { width, height, depth: 1 })
            .mip_levels(levels)
            .array_layers(layers.unwrap_or(1))
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(usage);
        // SAFETY: sizes were checked against the limits, and formats when the device was chosen.
        let handle = device.own(unsafe { device.raw.create_image(&info, None) })?;
        // SAFETY: the image is this device's.
        let needs = unsafe { device.raw.get_image_memory_requirements(handle.raw) };
        let memory = device.allocate(needs, MemoryLocation::GpuOnly, false)?;
        let place = &memory.allocation;
        // SAFETY: the memory meets the image's needs, and is freed after it.
        unsafe { device.raw.bind_image_memory(handle.raw, place.memory(), place.offset()) }
            .checked()?;
        let info = vk::ImageViewCreateInfo::default()
            .image(handle.raw)
            .view_type(
                layers.map_or(vk::ImageViewType::TYPE_2D, |_| vk::ImageViewType::TYPE_2D_ARRAY),
            )
            .format(format)
            .subresource_range(whole(shape.aspect()));
        // SAFETY: the view is of the whole image, in its own format.
        let view = device.own(unsafe { device.raw.create_image_view(&info, None) })?;
        Ok(Self { view, handle, _memory: memory, shape, last: Usage::NONE })
    }

    pub fn raw(&self) -> vk::Image {
        self.handle.raw
    }

    pub fn view(&self) -> vk::ImageView {
        self.view.raw
    }

    /// Gives up the contents. The next use still waits for the last.
    pub fn discard(&mut self) {
        self.last.layout = Layout::UNDEFINED;
    }

    pub fn has_contents(&self) -> bool {
        self.last.layout != Layout::UNDEFINED
    }

    /// Replaces its contents with those of an image of the same plain shape. No pass may be open.
    pub fn copy_from(&mut self, commands @ Recording { device, raw }: Recording, other: &mut Self) {
        let (source, target, [width, height]) =
            (Usage::COPY_SOURCE, Usage::COPY_TARGET, self.shape.size);
        other.prepare(commands, source);
        self.prepare(commands, target);
        let layer =
            vk::ImageSubresourceLayers::default().aspect_mask(self.shape.aspect()).layer_count(1);
        let all = vk::ImageCopy::default().src_subresource(layer).dst_subresource(layer);
        let all = [all.extent(vk::Extent3D { width, height, depth: 1 })];
        // SAFETY: the images have one size and format, and are in these layouts.
        unsafe {
            device.cmd_copy_image(raw, other.raw(), source.layout, self.raw(), target.layout, &all)
        };
    }

    /// Records the barrier from its last use to the next. The commands must go on to be submitted.
    pub fn prepare(&mut self, commands: Recording, next: Usage) {
        let last = std::mem::replace(&mut self.last, next);
        commands.image_barrier(self.raw(), self.shape.aspect(), last, next);
    }
}

pub(super) fn whole(aspect: vk::ImageAspectFlags) -> vk::ImageSubresourceRange {
    vk::ImageSubresourceRange::default()
        .aspect_mask(aspect)
        .level_count(vk::REMAINING_MIP_LEVELS)
        .layer_count(vk::REMAINING_ARRAY_LAYERS)
}
