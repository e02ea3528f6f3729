//! Draws cut-out sprites, then translucent ones.
//!
//! GPUs run tiny instances badly, and unindexed quads shade six corners each. So an instance is a
//! few hundred indexed quads, and the shader drops those past the end of the draw.

use ash::vk;
use bytemuck::{Pod, Zeroable};
use linefill_draw::FrameBuffer;
use linefill_shaders::sprite;

use super::Context;
use crate::error::Result;
use crate::resident::Uploader;
use crate::targets::Depth;
use crate::vulkan::{
    Buffer, DepthTest, Group, Owned, PipelineBuilder, PipelineShape, Recording, Usage,
};

const QUADS_PER_INSTANCE: u32 = 256;
const QUAD: [u16; 6] = [0, 2, 1, 1, 2, 3];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Batch {
    texel_size: [f32; 2],
    first: u32,
    end: u32,
    texture_array: u32,
    quads_per_instance: u32,
    perspective: u32,
    padding: u32,
}

// `sprite.wgsl` reads the same layout.
const _: () = assert!(size_of::<Batch>() == 32);

pub(super) struct SpritePass {
    /// Flat, then in perspective; each cut out, then translucent.
    pipelines: [[Owned<vk::Pipeline>; 2]; 2],
    indices: Buffer,
}

impl SpritePass {
    pub fn new(builder: &PipelineBuilder, uploader: &mut Uploader) -> Result<Self> {
        let build = |fragment, blended| {
            let (vertex, depth) = (&sprite::VERTEX, DepthTest::HigherWins);
            builder.build(PipelineShape { vertex, fragment, buffers: &[], blended, depth })
        };
        let flat = [build(&sprite::CUT_OUT, false)?, build(&sprite::TRANSLUCENT, true)?];
        let in_perspective = [
            build(&sprite::CUT_OUT_IN_PERSPECTIVE, false)?,
            build(&sprite::TRANSLUCENT_IN_PERSPECTIVE, true)?,
        ];
        let quads = (0..QUADS_PER_INSTANCE as u16).map(|quad| QUAD.map(|corner| 4 * quad + corner));
        let (quads, usage): (Vec<_>, _) = (quads.collect(), vk::BufferUsageFlags::INDEX_BUFFER);
        let indices = uploader.buffer(bytemuck::cast_slice(&quads), usage)?;
        Ok(Self { pipelines: [flat, in_perspective], indices })
    }

    /// Draws over whatever is there.
    pub fn flat(&self, frame: &mut Context) -> Result<()> {
        self.record(frame, false)
    }

    /// Draws wherever the plane is nearer than the solid meshes, whose pass must have run.
    pub fn in_perspective(&self, frame: &mut Context) -> Result<()> {
        frame.targets.mesh_depth.prepare(frame.commands, Usage::SAMPLED);
        self.record(frame, true)
    }

    fn record(&self, frame: &mut Context, perspective: bool) -> Result<()> {
        let draws = frame.contents.sprite_draws;
        let instances = frame.memory.buffer(FrameBuffer::Sprites).filter(|_| !draws.is_empty());
        let Some(instances) = instances else { return Ok(()) };
        let commands @ Recording { device, raw } = frame.commands;
        frame.targets.begin_pass(commands, Depth::Sprites);
        // SAFETY: the buffer is recording, and the indices last as long as the renderer.
        unsafe { device.cmd_bind_index_buffer(raw, self.indices.raw(), 0, vk::IndexType::UINT16) };
        let mut bound = None;
        for draw in draws {
            let array = &frame.resident.atlas.arrays[draw.array];
            frame.bind_instances(instances, &draw.binding, &mut bound)?;
            frame.layouts.bind(commands, Group::Texture, array.set);
            let batch = Batch {
                texel_size: array.image.shape.size.map(|side| 1.0 / side as f32),
                first: draw.instances.start,
                end: draw.instances.end,
                texture_array: draw.array as u32,
                quads_per_instance: QUADS_PER_INSTANCE,
                perspective: perspective.into(),
                padding: 0,
            };
            frame.layouts.push(commands, &batch);
            let pipeline = &self.pipelines[usize::from(perspective)][usize::from(draw.translucent)];
            let quads = batch.end - batch.first;
            let indices = quads.min(QUADS_PER_INSTANCE) * QUAD.len() as u32;
            // SAFETY: all three groups are bound. The shader reads no row past the batch's end,
            // which the binding holds, and no region past the scene's count.
            unsafe {
                device.cmd_bind_pipeline(raw, vk::PipelineBindPoint::GRAPHICS, pipeline.raw);
                device.cmd_draw_indexed(raw, indices, quads.div_ceil(QUADS_PER_INSTANCE), 0, 0, 0);
            }
        }
        frame.targets.end_pass(commands);
        Ok(())
    }
}
