//! The images that passes draw into.
//!
//! A window gets a copy of the finished colour image, so windows and offscreen frames share every
//! pass and the last frame can always be read. Barriers let frames in flight share the images.

use std::sync::Arc;

use ash::vk::{self, ImageUsageFlags as Use};
use linefill_draw::backend::premultiplied_linear;

use crate::GpuError;
use crate::error::Result;
use crate::vulkan::{DEPTH_FORMAT, Device, Image, ImageShape, Recording, Usage};

pub(crate) struct Targets {
    pub color: Image,
    /// The distance of the nearest solid mesh, from 0 to 1.
    pub mesh_depth: Image,
    /// The layer and key of the topmost cut-out sprite.
    sprite_order: Image,
    background: [f32; 4],
}

/// Which depth buffer a pass uses.
#[derive(Clone, Copy)]
pub(crate) enum Depth {
    None,
    Meshes,
    Sprites,
}

impl Targets {
    /// Neither side may be zero.
    pub fn new(device: &Arc<Device>, size: [u32; 2], format: vk::Format) -> Result<Self> {
        Self::check(device, size)?;
        let image = |format, usage| Image::new(device, ImageShape::plain(size, format), usage);
        Ok(Self {
            color: image(format, Use::COLOR_ATTACHMENT | Use::TRANSFER_SRC)?,
            mesh_depth: image(DEPTH_FORMAT, Use::DEPTH_STENCIL_ATTACHMENT | Use::SAMPLED)?,
            sprite_order: image(DEPTH_FORMAT, Use::DEPTH_STENCIL_ATTACHMENT)?,
            background: [0.0; 4],
        })
    }

    pub fn check(device: &Device, size: [u32; 2]) -> Result<()> {
        let limits = device.limits();
        let most = (limits.max_image_dimension2_d)
            .min(limits.max_framebuffer_width)
            .min(limits.max_framebuffer_height);
        if size[0].max(size[1]) > most { Err(GpuError::TooLarge { size, most }) } else { Ok(()) }
    }

    pub fn size(&self) -> [u32; 2] {
        self.color.shape.size
    }

    /// Each image is cleared by the first pass after this that uses it.
    pub fn start_frame(&mut self, background: [u8; 4]) {
        self.background = premultiplied_linear(background);
        for image in [&mut self.color, &mut self.mesh_depth, &mut self.sprite_order] {
            image.discard();
        }
    }

    /// Starts a pass over the whole frame, with clip space's y up and no culling.
    pub fn begin_pass(&mut self, commands: Recording, depth: Depth) {
        let [width, height] = self.size();
        let color = vk::ClearValue { color: vk::ClearColorValue { float32: self.background } };
        let colors = [attach(commands, &mut self.color, Usage::COLOR, color)];
        let depth = match depth {
            Depth::None => None,
            Depth::Meshes => Some((&mut self.mesh_depth, 1.0)),
            Depth::Sprites => Some((&mut self.sprite_order, 0.0)),
        };
        let depth = depth.map(|(image, depth)| {
            let depth_stencil = vk::ClearDepthStencilValue { depth, stencil: 0 };
            attach(commands, image, Usage::DEPTH, vk::ClearValue { depth_stencil })
        });
        let area = vk::Rect2D::from(vk::Extent2D { width, height });
        let mut info = vk::RenderingInfo::default()
            .render_area(area)
            .layer_count(1)
            .color_attachments(&colors);
        if let Some(depth) = &depth {
            info = info.depth_attachment(depth);
        }
        let (width, height) = (width as f32, height as f32);
        let viewport =
            vk::Viewport::default().y(height).width(width).height(-height).max_depth(1.0);
        let Recording { device, raw } = commands;
        // SAFETY: no pass is open, and the attachments are of this size and in their layouts.
        unsafe {
            device.cmd_begin_rendering(raw, &info);
            device.cmd_set_viewport(raw, 0, &[viewport]);
            device.cmd_set_scissor(raw, 0, &[area]);
            device.cmd_set_cull_mode(raw, vk::CullModeFlags::NONE);
        }
    }

    pub fn end_pass(&self, Recording { device, raw }: Recording) {
        // SAFETY: `begin_pass` opened one.
        unsafe { device.cmd_end_rendering(raw) };
    }
}

fn attach(
    commands: Recording,
    image: &mut Image,
    usage: Usage,
    clear: vk::ClearValue,
) -> vk::RenderingAttachmentInfo<'static> {
    let load =
        if image.has_contents() { vk::AttachmentLoadOp::LOAD } else { vk::AttachmentLoadOp::CLEAR };
    image.prepare(commands, usage);
    vk::RenderingAttachmentInfo::default()
        .image_view(image.view())
        .image_layout(usage.layout)
        .load_op(load)
        .store_op(vk::AttachmentStoreOp::STORE)
        .clear_value(clear)
}
