//! Blends text and shapes over the frame.
//!
//! This pass always runs, so a frame with nothing in it is still cleared.

use std::mem::offset_of;

use ash::vk;
use linefill_draw::FrameBuffer;
use linefill_draw::backend::{OverlayDraw, OverlayVertex};
use linefill_shaders::overlay;

use super::Context;
use crate::error::Result;
use crate::targets::Depth;
use crate::vulkan::{
    DepthTest, Group, Owned, PipelineBuilder, PipelineShape, Recording, VertexBuffer,
};

const VERTICES: VertexBuffer = VertexBuffer {
    stride: size_of::<OverlayVertex>(),
    rate: vk::VertexInputRate::VERTEX,
    attributes: &[
        (offset_of!(OverlayVertex, position), vk::Format::R32G32_SFLOAT),
        (offset_of!(OverlayVertex, texel), vk::Format::R32G32B32_SFLOAT),
        (offset_of!(OverlayVertex, color), vk::Format::R8G8B8A8_UNORM),
    ],
};

pub(super) struct OverlayPass(Owned<vk::Pipeline>);

impl OverlayPass {
    pub fn new(builder: &PipelineBuilder) -> Result<Self> {
        let shape = PipelineShape {
            vertex: &overlay::VERTEX,
            fragment: &overlay::BLENDED,
            buffers: &[VERTICES],
            blended: true,
            depth: DepthTest::None,
        };
        builder.build(shape).map(Self)
    }

    pub fn record(&self, frame: &mut Context) {
        let commands @ Recording { device, raw } = frame.commands;
        frame.targets.begin_pass(commands, Depth::None);
        if let Some(buffer) = frame.memory.buffer(FrameBuffer::Overlay) {
            // SAFETY: a pass with this pipeline's attachments is open.
            unsafe {
                device.cmd_bind_pipeline(raw, vk::PipelineBindPoint::GRAPHICS, self.0.raw);
                device.cmd_bind_vertex_buffers(raw, 0, &[buffer.raw()], &[0]);
            }
            for OverlayDraw { vertices, clip, array } in frame.contents.overlay_draws {
                let [left, top, right, bottom] = *clip;
                let scissor = vk::Rect2D {
                    offset: vk::Offset2D { x: left as i32, y: top as i32 },
                    extent: vk::Extent2D { width: right - left, height: bottom - top },
                };
                frame.layouts.bind(
                    commands,
                    Group::Texture,
                    frame.resident.atlas.arrays[*array].set,
                );
                // SAFETY: the clip lies within the frame, and the vertices within the buffer.
                unsafe {
                    device.cmd_set_scissor(raw, 0, &[scissor]);
                    device.cmd_draw(raw, vertices.len() as u32, 1, vertices.start, 0);
                }
            }
        }
        frame.targets.end_pass(commands);
    }
}
