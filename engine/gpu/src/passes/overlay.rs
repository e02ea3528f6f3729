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
use crate::targets::Targets;
use crate::vulkan::{
    Blend, DepthBuffer, Group, Pipeline, PipelineBuilder, PipelineShape, Recording, VertexBuffer,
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

pub(super) struct OverlayPass(Pipeline);

impl OverlayPass {
    pub fn new(builder: &PipelineBuilder) -> Result<Self> {
        let colors = [(builder.frame_format, Blend::Over)];
        let shape = PipelineShape::new(&overlay::VERTEX, &overlay::BLENDED, &colors);
        builder.build(PipelineShape { buffers: &[VERTICES], ..shape }).map(Self)
    }

    pub fn record(&self, frame: &mut Context, targets: &mut Targets) -> Result<()> {
        let commands @ Recording { device, raw } = frame.commands;
        commands.begin_pass([frame.over_background(&mut targets.color)], DepthBuffer::None);
        if let Some(buffer) = frame.memory.buffer(FrameBuffer::Overlay) {
            commands.use_pipeline(&self.0);
            // SAFETY: the buffer lasts until the GPU has finished this frame.
            unsafe { device.cmd_bind_vertex_buffers(raw, 0, &[buffer.raw()], &[0]) };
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
        commands.end_pass();
        Ok(())
    }
}
