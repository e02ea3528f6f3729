//! Blends particles over the scene, furthest first.

use std::mem::offset_of;

use ash::vk::{self, Format};
use linefill_draw::FrameBuffer;
use linefill_draw::backend::{BillboardDraw, BillboardInstance};
use linefill_shaders::billboard;

use super::Context;
use super::meshes::{VEILED, begin_veiled};
use super::sprites::bind_array;
use crate::error::Result;
use crate::targets::SceneTargets;
use crate::vulkan::{DepthTest, Pipeline, PipelineBuilder, PipelineShape, Recording, VertexBuffer};

const INSTANCES: VertexBuffer = VertexBuffer {
    stride: size_of::<BillboardInstance>(),
    rate: vk::VertexInputRate::INSTANCE,
    attributes: &[
        (offset_of!(BillboardInstance, place), Format::R32G32B32A32_SFLOAT),
        (offset_of!(BillboardInstance, color), Format::R32G32B32A32_SFLOAT),
        (offset_of!(BillboardInstance, size), Format::R32G32_SFLOAT),
        (offset_of!(BillboardInstance, image), Format::R32_UINT),
    ],
};

pub(super) struct BillboardPass(Pipeline);

impl BillboardPass {
    pub fn new(builder: &PipelineBuilder) -> Result<Self> {
        let shape = PipelineShape::new(&billboard::VERTEX, &billboard::SOFT, &VEILED);
        let depth = DepthTest::Only(vk::CompareOp::GREATER_OR_EQUAL);
        builder.build(PipelineShape { buffers: &[INSTANCES], depth, ..shape }).map(Self)
    }

    pub fn record(&self, frame: &mut Context, scene: &mut SceneTargets) -> Result<()> {
        let commands @ Recording { device, raw } = frame.commands;
        frame.read([&mut scene.depth])?;
        begin_veiled(commands, scene, false);
        commands.use_pipeline(&self.0);
        let buffer = frame.written(FrameBuffer::Billboards);
        for BillboardDraw { array, instances } in frame.contents.billboard_draws {
            bind_array(frame, *array);
            // SAFETY: every group that the shaders use is bound, and the list wrote these instances.
            unsafe {
                device.cmd_bind_vertex_buffers(raw, 0, &[buffer.raw()], &[0]);
                device.cmd_draw(raw, 6, instances.len() as u32, 0, instances.start);
            }
        }
        commands.end_pass();
        Ok(())
    }
}
