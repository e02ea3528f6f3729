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
use crate::targets::{SceneTargets, Targets};
use crate::vulkan::{
    Blend, Buffer, DepthBuffer, DepthTest, Group, Pipeline, PipelineBuilder, PipelineShape,
    Recording, VertexBuffer,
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
    scene: u32,
    padding: u32,
}

// `atlas.wgsl` reads the same layout.
const _: () = assert!(size_of::<Batch>() == 24);

/// Makes one of the atlas's arrays the one that is sampled.
pub(super) fn bind_array(frame: &Context, index: usize) {
    let array = &frame.resident.atlas.arrays[index];
    frame.layouts.bind(frame.commands, Group::Texture, array.set);
    frame.push(&Batch {
        texel_size: array.image.shape.size.map(|side| 1.0 / side as f32),
        texture_array: index as u32,
        perspective: frame.contents.view.sprites_in_perspective().into(),
        scene: u32::from(frame.plan.scene) + u32::from(frame.plan.is_veiled()),
        padding: 0,
    });
}

pub(super) struct SpritePass {
    /// Flat and alone, then in perspective or among meshes; each cut out, then translucent.
    pipelines: [[Pipeline; 2]; 2],
    indices: Buffer,
}

impl SpritePass {
    pub fn new(builder: &PipelineBuilder, uploader: &mut Uploader) -> Result<Self> {
        let build = |fragment, blend, depth| {
            let colors = [(builder.frame_format, blend)];
            let shape = PipelineShape::new(&sprite::VERTEX, fragment, &colors);
            builder.build(PipelineShape { buffers: &[SPANS], depth, ..shape })
        };
        let both = |cut_out, translucent| -> Result<_> {
            let tested = DepthTest::Only(vk::CompareOp::GREATER_OR_EQUAL);
            Ok([
                build(cut_out, Blend::None, DepthTest::HigherWins)?,
                build(translucent, Blend::Over, tested)?,
            ])
        };
        let pipelines = [
            both(&sprite::CUT_OUT, &sprite::TRANSLUCENT)?,
            both(&sprite::CUT_OUT_IN_SCENE, &sprite::TRANSLUCENT_IN_SCENE)?,
        ];
        let quads =
            (0..Limits::MOST_SPAN_SPRITES as u16).map(|quad| QUAD.map(|corner| 4 * quad + corner));
        let (quads, usage): (Vec<_>, _) = (quads.collect(), vk::BufferUsageFlags::INDEX_BUFFER);
        let indices = uploader.buffer(bytemuck::cast_slice(&quads), usage)?;
        Ok(Self { pipelines, indices })
    }

    /// Draws wherever no solid mesh hides them, under what is translucent.
    pub fn record(
        &self,
        frame: &mut Context,
        scene: Option<&mut SceneTargets>,
        targets: &mut Targets,
    ) -> Result<()> {
        let commands @ Recording { device, raw } = frame.commands;
        let in_scene = scene.is_some() || frame.contents.view.sprites_in_perspective();
        match scene {
            Some(scene) => frame.read([&mut scene.depth, &mut scene.veil])?,
            None if in_scene => frame.read_in_place_of::<2>(&mut targets.spare)?,
            None => {}
        }
        let order = DepthBuffer::Written(&mut targets.sprite_order);
        commands.begin_pass([frame.over_background(&mut targets.color)], order);
        let (draws, spans) = (frame.contents.sprite_draws, frame.written(FrameBuffer::Spans));
        // SAFETY: the buffer is recording, and both last until the GPU has finished this frame.
        unsafe {
            device.cmd_bind_index_buffer(raw, self.indices.raw(), 0, vk::IndexType::UINT16);
            device.cmd_bind_vertex_buffers(raw, 0, &[spans.raw()], &[0]);
        }
        for of_source in draws.chunk_by(|a, b| a.source == b.source) {
            self.draw(frame, of_source, in_scene)?;
        }
        commands.end_pass();
        Ok(())
    }

    /// Records draws of one source, and binds only what changes between them.
    fn draw(&self, frame: &mut Context, draws: &[SpriteDraw], in_scene: bool) -> Result<()> {
        let (commands @ Recording { device, raw }, source) = (frame.commands, draws[0].source);
        let instances = match source {
            SpriteSource::Scenery => frame.resident.scenery.buffer(),
            _ => frame.written(FrameBuffer::Sprites),
        };
        let is_translucent = source == SpriteSource::Translucent;
        commands.use_pipeline(&self.pipelines[usize::from(in_scene)][usize::from(is_translucent)]);
        let (mut bound, mut bound_array) = (None, None);
        for draw in draws {
            if bound.replace(draw.binding.start) != Some(draw.binding.start) {
                frame.bind(Group::Instances, &[frame.binding(instances, &draw.binding)])?;
            }
            if bound_array.replace(draw.array) != Some(draw.array) {
                bind_array(frame, draw.array);
            }
            let (indices, spans) = (draw.longest * QUAD.len() as u32, &draw.spans);
            // SAFETY: its groups are bound, and the spans were written. The shader reads no row
            // past a span's end, which the binding holds, and no region past the scene's count.
            unsafe { device.cmd_draw_indexed(raw, indices, spans.len() as u32, 0, 0, spans.start) };
        }
        Ok(())
    }
}
