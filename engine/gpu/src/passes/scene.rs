//! What every pass's shaders know about the frame: cameras, light and size.

use std::sync::Arc;

use ash::vk;
use bytemuck::{Pod, Zeroable};
use gpu_allocator::MemoryLocation;
use linefill_draw::Light;

use super::Context;
use crate::error::Result;
use crate::vulkan::{Buffer, Device, Group, Resource};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Scene {
    sprites_to_clip: [f32; 16],
    world_to_clip: [f32; 16],
    /// The unit vector to the sun, then the sun's, the sky's and the ground's colour.
    light: [[f32; 4]; 4],
    size: [f32; 2],
    image_count: u32,
    pixelated: u32,
}

// `common.wgsl` reads the same layout.
const _: () = assert!(size_of::<Scene>() == 208);

/// The uniforms of one frame in flight.
pub(crate) struct SceneBuffer(Buffer);

impl SceneBuffer {
    pub fn new(device: &Arc<Device>) -> Result<Self> {
        let usage = vk::BufferUsageFlags::UNIFORM_BUFFER;
        Buffer::new(device, size_of::<Scene>(), usage, MemoryLocation::CpuToGpu).map(Self)
    }
}

/// Writes the uniforms, and binds the group that lasts the whole frame.
pub(super) fn bind(frame: &mut Context) -> Result<()> {
    let view = frame.contents.view;
    let Light { towards_sun, sun, sky, ground, .. } = view.light;
    let scene = Scene {
        sprites_to_clip: view.sprites_to_clip.to_cols_array(),
        world_to_clip: view.world_to_clip.to_cols_array(),
        light: [towards_sun.normalize_or_zero(), sun, sky, ground].map(|it| it.extend(0.0).into()),
        size: frame.targets.size().map(|side| side as f32),
        image_count: frame.contents.regions.len() as u32,
        pixelated: view.pixelated.into(),
    };
    frame.scene.0.bytes().copy_from_slice(bytemuck::bytes_of(&scene));
    let resources = [
        Resource::whole(&frame.scene.0),
        Resource::whole(&frame.resident.atlas.regions),
        Resource::Image(&frame.targets.mesh_depth),
    ];
    frame.layouts.bind(frame.commands, Group::Frame, frame.sets.set(Group::Frame, &resources)?);
    Ok(())
}
