//! Starts a frame, with what every pass's shaders know about it: cameras, light and size.

use std::sync::Arc;

use ash::vk;
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3, Vec4};
use gpu_allocator::MemoryLocation;
use linefill_draw::backend::MOST_CASCADES;
use linefill_draw::{FrameBuffer, Light};

use super::Context;
use crate::error::Result;
use crate::targets::{SceneTargets, Targets};
use crate::vulkan::{Buffer, Device, Group, Resource};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Scene {
    offset_to_clip: [Mat4; 1 + MOST_CASCADES],
    clip_to_offset: Mat4,
    sprites_to_clip: Mat4,
    depth_to_distance: Vec4,
    cascade_texels: [f32; MOST_CASCADES],
    axes: [Vec4; 3],
    /// The unit vector to the sun, then the sun's, the sky's and the ground's colour. The last number
    /// of each is 0 if the rest are.
    light: [Vec4; 4],
    origin: Vec3,
    seconds: f32,
    frame_size: [f32; 2],
    size: [f32; 2],
    margin: u32,
    perspective: u32,
    cascades: u32,
    shadow_taps: u32,
    image_count: u32,
    pixelated: u32,
    exposure: f32,
    padding: u32,
}

// `common.wgsl` reads the same layout.
const _: () = assert!(size_of::<Scene>() == 656);

/// The uniforms of one frame in flight.
pub(crate) struct SceneBuffer(Buffer);

impl SceneBuffer {
    pub fn new(device: &Arc<Device>) -> Result<Self> {
        let usage = vk::BufferUsageFlags::UNIFORM_BUFFER;
        Buffer::new(device, size_of::<Scene>(), usage, MemoryLocation::CpuToGpu).map(Self)
    }
}

/// Completes the frame's buffers, writes the uniforms, and binds the group that lasts the whole frame.
pub(super) fn begin(
    frame: &mut Context,
    targets: &mut Targets,
    mut scene: Option<&mut SceneTargets>,
) -> Result<()> {
    frame.memory.gather(frame.commands);
    targets.discard();
    scene.iter_mut().for_each(|scene| scene.discard());
    let uniforms = uniforms(frame, targets.color.shape.size);
    frame.scene.0.bytes().copy_from_slice(bytemuck::bytes_of(&uniforms));
    let resources = [
        Resource::whole(&frame.scene.0),
        Resource::whole(&frame.resident.atlas.regions),
        Resource::Sampler(frame.resident.samplers.plain.raw),
        Resource::Sampler(frame.resident.samplers.comparing.raw),
        scene.map_or(Resource::Unused, |scene| Resource::Image(&scene.shadows)),
        Resource::whole(frame.written(FrameBuffer::Lamps)),
    ];
    frame.layouts.bind(frame.commands, Group::Frame, frame.sets.set(Group::Frame, &resources)?);
    Ok(())
}

fn uniforms(frame: &Context, size: [u32; 2]) -> Scene {
    let (view, optics) = (frame.contents.view, frame.contents.optics);
    let Light { towards_sun, sun, sky, ground, .. } = view.light;
    let cascades = if frame.plan.shadows { optics.cascades() } else { &[] };
    let cascade = |at: usize| cascades.get(at).copied().unwrap_or_default();
    let light = [towards_sun.normalize_or_zero(), sun, sky, ground];
    Scene {
        offset_to_clip: std::array::from_fn(|at| {
            at.checked_sub(1).map_or(optics.offset_to_clip, |at| cascade(at).offset_to_clip)
        }),
        clip_to_offset: optics.clip_to_offset,
        sprites_to_clip: optics.sprites_to_clip,
        depth_to_distance: optics.depth_to_distance,
        cascade_texels: std::array::from_fn(|at| cascade(at).texel),
        axes: optics.axes.map(|axis| axis.extend(0.0)),
        light: light.map(|it| it.extend(f32::from(it != Vec3::ZERO))),
        origin: optics.origin,
        seconds: view.seconds,
        frame_size: size.map(|side| side as f32),
        size: optics.size.map(|side| side as f32),
        margin: optics.margin,
        perspective: optics.has_perspective.into(),
        cascades: cascades.len() as u32,
        shadow_taps: view.quality.budget().shadow_taps,
        image_count: frame.contents.regions.len() as u32,
        pixelated: view.pixelated.into(),
        exposure: view.effects.exposure.max(0.0),
        padding: 0,
    }
}
