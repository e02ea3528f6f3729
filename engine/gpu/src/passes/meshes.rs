//! Draws meshes that the CPU has skinned: one instanced call for each part.

use std::mem::offset_of;

use ash::vk;
use bytemuck::{Pod, Zeroable};
use linefill_base::lanes::LANES;
use linefill_draw::backend::{MeshDraw, MeshVertex};
use linefill_draw::{AlphaMode, FrameBuffer};
use linefill_shaders::mesh;

use super::Context;
use crate::error::Result;
use crate::targets::Depth;
use crate::vulkan::{
    Buffer, DepthTest, Group, Owned, PipelineBuilder, PipelineShape, Recording, VertexBuffer,
};

const TINT_BYTES: usize = 4;
const BUFFERS: [VertexBuffer; 2] = [
    VertexBuffer {
        stride: size_of::<MeshVertex>(),
        rate: vk::VertexInputRate::VERTEX,
        attributes: &[
            (offset_of!(MeshVertex, uv), vk::Format::R32G32_SFLOAT),
            (offset_of!(MeshVertex, color), vk::Format::R8G8B8A8_UNORM),
        ],
    },
    VertexBuffer {
        stride: TINT_BYTES,
        rate: vk::VertexInputRate::INSTANCE,
        attributes: &[(0, vk::Format::R8G8B8A8_UNORM)],
    },
];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Part {
    base_color: [f32; 4],
    first_vertex: u32,
    vertices_per_instance: u32,
    alpha_cutoff: f32,
    unlit: u32,
}

// `mesh.wgsl` reads the same layout.
const _: () = assert!(size_of::<Part>() == 32);

pub(super) struct MeshPass {
    opaque: Owned<vk::Pipeline>,
    masked: Owned<vk::Pipeline>,
    blended: Owned<vk::Pipeline>,
}

impl MeshPass {
    pub fn new(builder: &PipelineBuilder) -> Result<Self> {
        let build = |fragment, blended| {
            let (vertex, depth) = (&mesh::VERTEX, DepthTest::LowerWins);
            builder.build(PipelineShape { vertex, fragment, buffers: &BUFFERS, blended, depth })
        };
        Ok(Self {
            opaque: build(&mesh::OPAQUE, false)?,
            masked: build(&mesh::MASKED, false)?,
            blended: build(&mesh::BLENDED, true)?,
        })
    }

    /// Draws opaque and masked parts.
    pub fn solid(&self, frame: &mut Context) -> Result<()> {
        self.record(frame, false)
    }

    /// Draws blended parts, in the order that they were given.
    pub fn blended(&self, frame: &mut Context) -> Result<()> {
        self.record(frame, true)
    }

    fn record(&self, frame: &mut Context, blended: bool) -> Result<()> {
        let contents = frame.contents;
        let draws = contents.mesh_draws.iter().filter(|draw| {
            let alpha = contents.meshes[draw.mesh].parts[draw.part].material.alpha;
            (alpha == AlphaMode::Blend) == blended
        });
        // Sprites in perspective read the solid pass's depth, even if that is only cleared.
        let depth_is_read = !blended && contents.view.sprites_in_perspective();
        if draws.clone().next().is_none() && !depth_is_read {
            return Ok(());
        }
        frame.targets.begin_pass(frame.commands, Depth::Meshes);
        let buffers = [FrameBuffer::Vertices, FrameBuffer::Tints].map(|it| frame.memory.buffer(it));
        if let [Some(skinned), Some(tints)] = buffers {
            let mut bound = None;
            for draw in draws {
                frame.bind_instances(skinned, &draw.binding, &mut bound)?;
                self.draw(frame, draw, tints);
            }
        }
        frame.targets.end_pass(frame.commands);
        Ok(())
    }

    fn draw(&self, frame: &Context, draw: &MeshDraw, tints: &Buffer) {
        let commands @ Recording { device, raw } = frame.commands;
        let (stored, mesh) =
            (&frame.contents.meshes[draw.mesh], &frame.resident.meshes.meshes[draw.mesh]);
        let (indices, material) =
            (&stored.parts[draw.part].indices, &stored.parts[draw.part].material);
        let (pipeline, alpha_cutoff) = match material.alpha {
            AlphaMode::Opaque => (&self.opaque, 0.0),
            AlphaMode::Mask(cutoff) => (&self.masked, cutoff),
            AlphaMode::Blend => (&self.blended, 0.0),
        };
        let part = Part {
            base_color: material.base_color,
            first_vertex: draw.first_block * LANES as u32,
            vertices_per_instance: stored.vertices.len() as u32,
            alpha_cutoff,
            unlit: material.unlit.into(),
        };
        frame.layouts.push(commands, &part);
        frame.layouts.bind(commands, Group::Texture, mesh.sets[draw.part]);
        let cull =
            if material.double_sided { vk::CullModeFlags::NONE } else { vk::CullModeFlags::BACK };
        let offsets = [0, u64::from(draw.instances.start) * TINT_BYTES as u64];
        let (count, instances) = (indices.len() as u32, draw.instances.len() as u32);
        // SAFETY: all three groups are bound. The draw list checked every index against the mesh,
        // and wrote a tint and vertices for each instance.
        unsafe {
            device.cmd_bind_pipeline(raw, vk::PipelineBindPoint::GRAPHICS, pipeline.raw);
            device.cmd_set_cull_mode(raw, cull);
            device.cmd_bind_vertex_buffers(raw, 0, &[mesh.vertices.raw(), tints.raw()], &offsets);
            device.cmd_bind_index_buffer(raw, mesh.indices.raw(), 0, vk::IndexType::UINT32);
            device.cmd_draw_indexed(raw, count, instances, indices.start, 0, 0);
        }
    }
}
