//! Draws meshes three ways: into the sun's shadow maps, into the G-buffer, and blended over the scene.

use std::mem::offset_of;

use ash::vk::{self, CompareOp, Format, VertexInputRate};
use bytemuck::{Pod, Zeroable};
use linefill_draw::backend::{Faces, MeshDraw, MeshSource, MeshVertex, TRANSLUCENT_LAMPS};
use linefill_draw::{AlphaMode, FrameBuffer, premultiplied_linear};
use linefill_shaders::{MaterialShader, Shader, mesh, shading};

use super::Context;
use crate::error::Result;
use crate::targets::{COLOR_FORMAT, SceneTargets, WIDE_FORMAT};
use crate::vulkan::{
    Blend, DepthBuffer, DepthTest, Group, Pipeline, PipelineBuilder, PipelineShape, Recording,
    Resource, Usage, VertexBuffer,
};

const G_BUFFER: [(Format, Blend); 3] =
    [(WIDE_FORMAT, Blend::None), (COLOR_FORMAT, Blend::None), (WIDE_FORMAT, Blend::None)];
/// The scene's light and the veil. The constant is 1 for a surface that tone mapping is to leave alone.
pub(super) const VEILED: [(Format, Blend); 2] =
    [(WIDE_FORMAT, Blend::OverWithConstant), (COLOR_FORMAT, Blend::Over)];
/// The smallest storage binding that a device may offer, which holds as many instances as a frame may have.
const INSTANCE_BYTES: u64 = 128 << 20;

/// Only meshes at rest have the last.
const BUFFERS: [VertexBuffer; 3] = [
    VertexBuffer {
        stride: 4,
        rate: VertexInputRate::INSTANCE,
        attributes: &[(0, Format::R32_UINT)],
    },
    VertexBuffer {
        stride: size_of::<MeshVertex>(),
        rate: VertexInputRate::VERTEX,
        attributes: &[
            (offset_of!(MeshVertex, uvs), Format::R32G32B32A32_SFLOAT),
            (offset_of!(MeshVertex, color), Format::R8G8B8A8_UNORM),
        ],
    },
    VertexBuffer {
        stride: 24,
        rate: VertexInputRate::VERTEX,
        attributes: &[(0, Format::R32G32B32_SFLOAT), (12, Format::R32G32B32_SFLOAT)],
    },
];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Draw {
    lamps: [u16; TRANSLUCENT_LAMPS],
    seen_from: u32,
    joints: u32,
    replaced_color_map: u32,
    ambient_now: u32,
    depth_only: u32,
    padding: [u32; 3],
}

// `point.wgsl` reads the same layout.
const _: () = assert!(size_of::<Draw>() == 48);

/// A pipeline for vertices at rest, skinned by the CPU, and skinned by the shader.
type BySource = [Pipeline; 3];

#[derive(Clone, Copy)]
enum Purpose {
    Shadow(u32),
    Solid,
    Translucent,
}

pub(super) struct MeshPass {
    /// Opaque, then masked.
    shadows: [BySource; 2],
    /// Opaque, masked and blended, for the plain material and then each added one.
    materials: Vec<[BySource; 3]>,
}

fn by_source(builder: &PipelineBuilder, shape: PipelineShape) -> Result<BySource> {
    let build = |vertex, buffers| builder.build(PipelineShape { vertex, buffers, ..shape });
    let posed = &BUFFERS[..2];
    Ok([
        build(&mesh::RIGID, &BUFFERS)?,
        build(&mesh::SKINNED, posed)?,
        build(&mesh::RIGGED, posed)?,
    ])
}

fn material(
    builder: &PipelineBuilder,
    [opaque, masked, blended]: [&Shader; 3],
) -> Result<[BySource; 3]> {
    let build = |fragment, colors, depth| {
        by_source(
            builder,
            PipelineShape { depth, ..PipelineShape::new(&mesh::RIGID, fragment, colors) },
        )
    };
    Ok([
        build(opaque, &G_BUFFER, DepthTest::HigherWins)?,
        build(masked, &G_BUFFER, DepthTest::HigherWins)?,
        build(blended, &VEILED, DepthTest::Chosen)?,
    ])
}

impl MeshPass {
    pub fn new(builder: &PipelineBuilder) -> Result<Self> {
        let masked = PipelineShape::new(&mesh::RIGID, &shading::MASKED_SHADOW, &[]);
        let masked = PipelineShape { depth: DepthTest::Shadow, ..masked };
        let opaque = PipelineShape { fragment: None, ..masked };
        Ok(Self {
            shadows: [by_source(builder, opaque)?, by_source(builder, masked)?],
            materials: vec![material(
                builder,
                [&shading::OPAQUE, &shading::MASKED, &shading::BLENDED],
            )?],
        })
    }

    pub fn set_added(&mut self, builder: &PipelineBuilder, added: &[MaterialShader]) -> Result<()> {
        self.materials.truncate(1);
        for shader in added {
            self.materials.push(material(builder, shader.variants())?);
        }
        Ok(())
    }

    /// Draws each cascade into its own square of one image.
    pub fn shadows(&self, frame: &mut Context, scene: &mut SceneTargets) -> Result<()> {
        frame.commands.begin_pass([], DepthBuffer::Written(&mut scene.shadows));
        let side = scene.budget.shadow_side;
        for (draws, cascade) in
            frame.contents.mesh_draws.shadows.iter().zip(0..scene.budget.cascades as u32)
        {
            frame.commands.set_area([cascade % 2 * side, cascade / 2 * side], [side; 2]);
            self.draw_all(frame, draws, Purpose::Shadow(cascade))?;
        }
        frame.commands.end_pass();
        Ok(())
    }

    /// Shades opaque and masked parts under the sun, and fills the G-buffer.
    pub fn solid(&self, frame: &mut Context, scene: &mut SceneTargets) -> Result<()> {
        let SceneTargets { light, color, finish, depth, shadows, .. } = scene;
        let [red, green, blue, _] = premultiplied_linear(frame.contents.view.clear);
        let (background, nothing) = (Some([red, green, blue, 1.0]), Some([0.0; 4]));
        shadows.prepare(frame.commands, Usage::SAMPLED);
        let colors = [(light, background), (color, nothing), (finish, nothing)];
        frame.commands.begin_pass(colors, DepthBuffer::Written(depth));
        self.draw_all(frame, &frame.contents.mesh_draws.solid, Purpose::Solid)?;
        frame.commands.end_pass();
        Ok(())
    }

    /// Blends the other parts over the lit scene, furthest first.
    pub fn translucent(&self, frame: &mut Context, scene: &mut SceneTargets) -> Result<()> {
        let draws = &frame.contents.mesh_draws.translucent;
        begin_veiled(frame.commands, scene, draws.iter().any(|draw| draw.depth_only));
        self.draw_all(frame, draws, Purpose::Translucent)?;
        frame.commands.end_pass();
        Ok(())
    }

    /// Binds only what changes from one draw to the next.
    fn draw_all(&self, frame: &mut Context, draws: &[MeshDraw], purpose: Purpose) -> Result<()> {
        let (mut pipeline, mut instances, mut maps) = (None, None, None);
        for draw in draws {
            let wanted = self.pipeline(frame, draw, purpose);
            if pipeline.replace(wanted.raw) != Some(wanted.raw) {
                frame.commands.use_pipeline(wanted);
            }
            let rig = (draw.source == MeshSource::Rigged).then_some(draw.mesh);
            let wanted = (draw.source, draw.binding.start, rig);
            if instances.replace(wanted) != Some(wanted) {
                bind_instances(frame, draw)?;
            }
            let wanted = (draw.mesh, draw.part, draw.texture);
            if maps.replace(wanted) != Some(wanted) {
                bind_maps(frame, draw)?;
            }
            record(frame, draw, purpose);
        }
        Ok(())
    }

    fn pipeline(&self, frame: &Context, draw: &MeshDraw, purpose: Purpose) -> &Pipeline {
        let alpha = frame.contents.meshes[draw.mesh].parts[draw.part].material.alpha;
        let masked = usize::from(matches!(alpha, AlphaMode::Mask(_)));
        let added = draw.style.shader.and_then(|index| self.materials[1..].get(index as usize));
        let material = added.unwrap_or(&self.materials[0]);
        let [rigid, skinned, rigged] = match purpose {
            Purpose::Shadow(_) => &self.shadows[masked],
            Purpose::Solid => &material[masked],
            Purpose::Translucent => &material[2],
        };
        match draw.source {
            MeshSource::Still | MeshSource::Rigid => rigid,
            MeshSource::Skinned => skinned,
            MeshSource::Rigged => rigged,
        }
    }
}

/// Starts a pass for [`VEILED`] pipelines. One that `writes_depth` does so in a copy, since sprites and
/// particles must still show through.
pub(super) fn begin_veiled(commands: Recording, scene: &mut SceneTargets, writes_depth: bool) {
    let depth = if writes_depth {
        scene.faded_depth.copy_from(commands, &mut scene.depth);
        DepthBuffer::Written(&mut scene.faded_depth)
    } else {
        DepthBuffer::Tested(&mut scene.depth)
    };
    commands.begin_pass([(&mut scene.light, None), (&mut scene.veil, Some([0.0; 4]))], depth);
}

fn bind_instances(frame: &mut Context, draw: &MeshDraw) -> Result<()> {
    let instances = match draw.source {
        MeshSource::Still => frame.resident.still_meshes.buffer(),
        _ => frame.written(FrameBuffer::MeshInstances),
    };
    let poses = match draw.source {
        MeshSource::Still | MeshSource::Rigid => Resource::Unused,
        _ => frame.binding(frame.written(FrameBuffer::Poses), &draw.binding),
    };
    let rig = frame.resident.meshes.meshes[draw.mesh].rig.as_ref();
    let instances = Resource::Buffer(instances, 0..INSTANCE_BYTES.min(instances.size as u64));
    frame.bind(Group::Instances, &[poses, instances, rig.map_or(Resource::Unused, Resource::whole)])
}

fn bind_maps(frame: &mut Context, draw: &MeshDraw) -> Result<()> {
    let meshes = &frame.resident.meshes;
    let part = &meshes.meshes[draw.mesh].parts[draw.part];
    frame.layouts.bind(frame.commands, Group::Inputs, part.other_maps);
    let Some(texture) = draw.texture else {
        frame.layouts.bind(frame.commands, Group::Texture, part.color_map);
        return Ok(());
    };
    let texture = Resource::Image(&meshes.textures[texture]);
    frame.bind(Group::Texture, &[texture, Resource::Sampler(part.color_sampler)])
}

fn record(frame: &Context, draw: &MeshDraw, purpose: Purpose) {
    let commands @ Recording { device, raw } = frame.commands;
    let (stored, mesh) =
        (&frame.contents.meshes[draw.mesh], &frame.resident.meshes.meshes[draw.mesh]);
    let part = &stored.parts[draw.part];
    frame.push(&Draw {
        lamps: draw.lamps,
        seen_from: if let Purpose::Shadow(cascade) = purpose { cascade + 1 } else { 0 },
        joints: stored.rig.as_ref().map_or(0, |rig| rig.layout.joints() as u32),
        replaced_color_map: draw.texture.is_some().into(),
        ambient_now: (matches!(purpose, Purpose::Translucent) || !frame.plan.occlusion).into(),
        depth_only: draw.depth_only.into(),
        padding: [0; 3],
    });
    let culled = match draw.faces {
        Faces::Fronts => vk::CullModeFlags::BACK,
        Faces::Backs => vk::CullModeFlags::FRONT,
        Faces::Both => vk::CullModeFlags::NONE,
    };
    commands.set_culling(culled, draw.style.mirrored);
    if let Purpose::Translucent = purpose {
        commands.set_blend_constant(part.material.unlit.into());
        commands.set_depth_test(CompareOp::GREATER_OR_EQUAL, draw.depth_only);
    }
    let buffers =
        [frame.written(FrameBuffer::Visible), &mesh.vertices, &mesh.rest].map(|it| it.raw());
    let (indices, instances) = (&part.indices, &draw.instances);
    // SAFETY: all four groups are bound. The draw list checked every index against the mesh, and that it
    // has the vertices or rig of this source; it listed only instances that it wrote, with room for each.
    unsafe {
        device.cmd_bind_vertex_buffers(raw, 0, &buffers, &[0; 3]);
        device.cmd_bind_index_buffer(raw, mesh.indices.raw(), 0, vk::IndexType::UINT32);
        let counts = [indices.len() as u32, instances.len() as u32];
        device.cmd_draw_indexed(raw, counts[0], counts[1], indices.start, 0, instances.start);
    }
}
