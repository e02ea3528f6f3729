//! Draws scenery and cut-out sprites, then translucent ones.
//!
//! Unindexed quads shade six corners each. So an instance is a span of indexed quads, and the shader
//! drops those past the span's end.

use ash::vk;
use bytemuck::{Pod, Zeroable};
use linefill_draw::backend::{SpriteDraw, SpriteSource, SpriteSpan};
use linefill_draw::{FrameBuffer, Limits};
use linefill_shaders::sprite;

use super::Context;
use crate::error::Result;
use crate::resident::Uploader;
use crate::targets::Depth;
use crate::vulkan::{
    Buffer, DepthTest, Group, Owned, PipelineBuilder, PipelineShape, Recording, Usage, VertexBuffer,
};

const QUAD: [u16; 6] = [0, 2, 1, 1, 2, 3];
const SPANS: VertexBuffer = VertexBuffer {
    stride: size_of::<SpriteSpan>(),
    rate: vk::VertexInputRate::INSTANCE,
    attributes: &[(0, vk::Format::R32G32_UINT)],
};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Batch {
    texel_size: [f32; 2],
    texture_array: u32,
    perspective: u32,
}

// `sprite.wgsl` reads the same layout.
const _: () = assert!(size_of::<Batch>() == 16);

pub(super) struct SpritePass {
    /// Flat, then in perspective; each cut out, then translucent.
    pipelines: [[Owned<vk::Pipeline>; 2]; 2],
    indices: Buffer,
}

impl SpritePass {
    pub fn new(builder: &PipelineBuilder, uploader: &mut Uploader) -> Result<Self> {
        let build = |fragment, blended| {
            let (vertex, depth) = (&sprite::VERTEX, DepthTest::HigherWins);
            builder.build(PipelineShape { vertex, fragment, buffers: &[SPANS], blended, depth })
        };
        let flat = [build(&sprite::CUT_OUT, false)?, build(&sprite::TRANSLUCENT, true)?];
        let in_perspective = [
            build(&sprite::CUT_OUT_IN_PERSPECTIVE, false)?,
            build(&sprite::TRANSLUCENT_IN_PERSPECTIVE, true)?,
        ];
        let quads =
            (0..Limits::MOST_SPAN_SPRITES as u16).map(|quad| QUAD.map(|corner| 4 * quad + corner));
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
        let spans = frame.memory.buffer(FrameBuffer::Spans).filter(|_| !draws.is_empty());
        let Some(spans) = spans else { return Ok(()) };
        let commands @ Recording { device, raw } = frame.commands;
        frame.targets.begin_pass(commands, Depth::Sprites);
        // SAFETY: the buffer is recording, and both last until the GPU has finished this frame.
        unsafe {
            device.cmd_bind_index_buffer(raw, self.indices.raw(), 0, vk::IndexType::UINT16);
            device.cmd_bind_vertex_buffers(raw, 0, &[spans.raw()], &[0]);
        }
        for of_source in draws.chunk_by(|a, b| a.source == b.source) {
            self.draw(frame, of_source, perspective)?;
        }
        frame.targets.end_pass(commands);
        Ok(())
    }

    /// Records draws of one source, and binds only what changes between them.
    fn draw(&self, frame: &mut Context, draws: &[SpriteDraw], perspective: bool) -> Result<()> {
        let (commands @ Recording { device, raw }, source) = (frame.commands, draws[0].source);
        let instances = match source {
            SpriteSource::Scenery => frame.resident.scenery.as_ref(),
            _ => frame.memory.buffer(FrameBuffer::Sprites),
        };
        let instances = instances.expect("what is drawn has been written");
        let pipeline = &self.pipelines[usize::from(perspective)]
            [usize::from(source == SpriteSource::Translucent)];
        // SAFETY: a pass with this pipeline's attachments is open.
        unsafe { device.cmd_bind_pipeline(raw, vk::PipelineBindPoint::GRAPHICS, pipeline.raw) };
        let (mut bound, mut bound_array) = (None, None);
        for draw in draws {
            frame.bind_instances(instances, &draw.binding, &mut bound)?;
            if bound_array.replace(draw.array) != Some(draw.array) {
                let array = &frame.resident.atlas.arrays[draw.array];
                let batch = Batch {
                    texel_size: array.image.shape.size.map(|side| 1.0 / side as f32),
                    texture_array: draw.array as u32,
                    perspective: perspective.into(),
                };
                frame.layouts.bind(commands, Group::Texture, array.set);
                frame.layouts.push(commands, &batch);
            }
            let (indices, spans) = (draw.longest * QUAD.len() as u32, &draw.spans);
            // SAFETY: all three groups are bound, and the spans were written. The shader reads no row
            // past a span's end, which the binding holds, and no region past the scene's count.
            unsafe { device.cmd_draw_indexed(raw, indices, spans.len() as u32, 0, 0, spans.start) };
        }
        Ok(())
    }
}
