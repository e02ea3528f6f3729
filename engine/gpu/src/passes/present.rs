//! Copies the finished frame to a window's image.
//!
//! The bytes are already sRGB in the window's channel order, so nothing is converted.

use ash::vk;

use crate::vulkan::{Acquired, Image, Recording, Usage};

/// The frame must have the swapchain's size and frame format.
pub(crate) fn record(commands: Recording, frame: &mut Image, window: &Acquired) {
    let color = vk::ImageAspectFlags::COLOR;
    let (source, target) = (Usage::COPY_SOURCE, Usage::COPY_TARGET);
    // Sharing the copy's stage chains each change of layout to the semaphore on its other side.
    let outside = |layout| Usage::new(target.stages, vk::AccessFlags2::NONE, layout);
    frame.prepare(commands, source);
    commands.image_barrier(window.image, color, outside(vk::ImageLayout::UNDEFINED), target);
    let layer = vk::ImageSubresourceLayers::default().aspect_mask(color).layer_count(1);
    let [width, height] = frame.shape.size;
    let all = [vk::ImageCopy::default()
        .src_subresource(layer)
        .dst_subresource(layer)
        .extent(vk::Extent3D { width, height, depth: 1 })];
    let Recording { device, raw } = commands;
    // SAFETY: the images have one size and texel size, and are in these layouts.
    unsafe {
        device.cmd_copy_image(raw, frame.raw(), source.layout, window.image, target.layout, &all)
    };
    commands.image_barrier(window.image, color, target, outside(vk::ImageLayout::PRESENT_SRC_KHR));
}
