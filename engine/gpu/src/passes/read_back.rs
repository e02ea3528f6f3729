//! Copies the finished frame to the CPU, and waits for it.

use std::sync::Arc;

use ash::vk;
use gpu_allocator::MemoryLocation;
use linefill_draw::backend::Texels;

use crate::error::Result;
use crate::vulkan::{Buffer, Commands, Device, Image, Recording, Usage};

pub(crate) fn run(device: &Arc<Device>, frame: &mut Image) -> Result<Texels> {
    let size @ [width, height] = frame.shape.size;
    let (bytes, usage) = (4 * width as usize * height as usize, vk::BufferUsageFlags::TRANSFER_DST);
    let mut buffer = Buffer::new(device, bytes, usage, MemoryLocation::GpuToCpu)?;
    let mut commands = Commands::new(device)?;
    let recording @ Recording { device, raw } = commands.begin()?;
    frame.prepare(recording, Usage::COPY_SOURCE);
    let color = vk::ImageSubresourceLayers::default().aspect_mask(vk::ImageAspectFlags::COLOR);
    let all = [vk::BufferImageCopy::default()
        .image_subresource(color.layer_count(1))
        .image_extent(vk::Extent3D { width, height, depth: 1 })];
    let layout = Usage::COPY_SOURCE.layout;
    // SAFETY: the buffer holds the whole image, which is in this layout, and outlasts the wait.
    unsafe { device.cmd_copy_image_to_buffer(raw, frame.raw(), layout, buffer.raw(), &all) };
    recording.finish_buffer_copies();
    commands.submit(None)?;
    commands.wait()?;

    let mut data = buffer.bytes().as_chunks().0.to_vec();
    if frame.shape.format == vk::Format::B8G8R8A8_SRGB {
        data.iter_mut().for_each(|texel| texel.swap(0, 2));
    }
    Ok(Texels { size, data })
}
