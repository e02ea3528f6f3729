//! Adds every lamp's light in two instanced draws of a solid round its range.
//!
//! `lamps.wgsl` puts each lamp in one of the two: that of near sides, or that of far sides.

use ash::vk::{self, Format, VertexInputRate};
use bytemuck::cast_slice;
use glam::Vec3;
use linefill_draw::backend::LampInstance;
use linefill_draw::{FrameBuffer, Shown};
use linefill_shaders::lamps;

use super::Context;
use crate::error::Result;
use crate::resident::Uploader;
use crate::targets::{SceneTargets, WIDE_FORMAT};
use crate::vulkan::{
    Blend, Buffer, DepthBuffer, DepthTest, Pipeline, PipelineBuilder, PipelineShape, Recording,
    VertexBuffer,
};

const FOUR: Format = Format::R32G32B32A32_SFLOAT;
const BUFFERS: [VertexBuffer; 2] = [
    VertexBuffer {
        stride: size_of::<Vec3>(),
        rate: VertexInputRate::VERTEX,
        attributes: &[(0, Format::R32G32B32_SFLOAT)],
    },
    VertexBuffer {
        stride: size_of::<LampInstance>(),
        rate: VertexInputRate::INSTANCE,
        attributes: &[(0, FOUR), (16, FOUR), (32, FOUR), (48, FOUR)],
    },
];

pub(super) struct LampPass {
    pipeline: Pipeline,
    corners: Buffer,
    faces: Buffer,
}

/// The icosahedron that just holds the unit ball: its corners, and its faces anticlockwise from outside.
fn icosahedron() -> (Vec<Vec3>, Vec<[u16; 3]>) {
    const GOLDEN: f32 = 1.618_034;
    let rectangle = [[1.0, GOLDEN], [1.0, -GOLDEN], [-1.0, GOLDEN], [-1.0, -GOLDEN]];
    let corners = rectangle.map(|[a, b]| [[0.0, a, b], [a, b, 0.0], [b, 0.0, a]].map(Vec3::from));
    let corners = corners.as_flattened();
    let triples =
        (0..12).flat_map(|a| (a + 1..12).flat_map(move |b| (a + 1..12).map(move |c| [a, b, c])));
    let is_edge = |a: Vec3, b: Vec3| (a.distance(b) - 2.0).abs() < 0.01;
    let faces = triples.filter(|triple: &[u16; 3]| {
        let [a, b, c] = triple.map(|at| corners[usize::from(at)]);
        is_edge(a, b) && is_edge(b, c) && is_edge(c, a) && a.cross(b).dot(c) > 0.0
    });
    let to_a_face = GOLDEN * GOLDEN / 3f32.sqrt();
    (corners.iter().map(|&corner| corner / to_a_face).collect(), faces.collect())
}

impl LampPass {
    pub fn new(builder: &PipelineBuilder, uploader: &mut Uploader) -> Result<Self> {
        let shape = PipelineShape::new(&lamps::VERTEX, &lamps::LIT, &[(WIDE_FORMAT, Blend::Add)]);
        let (depth, (corners, faces)) = (DepthTest::Chosen, icosahedron());
        Ok(Self {
            pipeline: builder.build(PipelineShape { buffers: &BUFFERS, depth, ..shape })?,
            corners: uploader.buffer(cast_slice(&corners), vk::BufferUsageFlags::VERTEX_BUFFER)?,
            faces: uploader.buffer(cast_slice(&faces), vk::BufferUsageFlags::INDEX_BUFFER)?,
        })
    }

    pub fn record(&self, frame: &mut Context, scene: &mut SceneTargets) -> Result<()> {
        let commands @ Recording { device, raw } = frame.commands;
        let is_counting = frame.plan.shown == Shown::Lamps;
        if is_counting {
            scene.light.discard();
        }
        frame.read([&mut scene.depth, &mut scene.finish, &mut scene.color])?;
        commands.begin_pass(
            [(&mut scene.light, Some([0.0; 4]))],
            DepthBuffer::Tested(&mut scene.depth),
        );
        commands.use_pipeline(&self.pipeline);
        let buffers = [self.corners.raw(), frame.written(FrameBuffer::Lamps).raw()];
        let indices = (self.faces.size / size_of::<u16>()) as u32;
        for (is_near, culled, comparison) in [
            (false, vk::CullModeFlags::FRONT, vk::CompareOp::LESS_OR_EQUAL),
            (true, vk::CullModeFlags::BACK, vk::CompareOp::GREATER_OR_EQUAL),
        ] {
            commands.set_culling(culled, false);
            commands.set_depth_test(comparison, false);
            frame.push(&[is_near, is_counting].map(u32::from));
            // SAFETY: the frame's group and the inputs are bound, and the list wrote this many lamps.
            unsafe {
                device.cmd_bind_vertex_buffers(raw, 0, &buffers, &[0; 2]);
                device.cmd_bind_index_buffer(raw, self.faces.raw(), 0, vk::IndexType::UINT16);
                device.cmd_draw_indexed(raw, indices, frame.contents.lamps, 0, 0, 0);
            }
        }
        commands.end_pass();
        Ok(())
    }
}
