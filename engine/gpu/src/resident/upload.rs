//! Copies data into the GPU's own memory, in line behind the frames that it is drawing.
//!
//! Everything passes through one small staging buffer, a piece at a time, so an upload of any size
//! needs no second copy of itself. Only one that overflows that buffer waits for the GPU.

use std::sync::Arc;

use ash::vk::{self, BufferUsageFlags as Use};
use gpu_allocator::MemoryLocation;
use linefill_draw::backend::Texels;

use crate::error::Result;
use crate::vulkan::{Buffer, Commands, Device, Image, Recording, Usage};

const STAGING_BYTES: usize = 8 << 20;
/// Where pieces start: a whole number of texels, and of cache lines.
const PIECE_ALIGNMENT: usize = 64;

/// Whatever is uploaded to must be kept, or [retired](Self::retire), until [`wait`](Self::wait).
pub(crate) struct Uploader {
    pub device: Arc<Device>,
    commands: Commands,
    staging: Buffer,
    used: usize,
    retired: Vec<Box<dyn Send>>,
}

/// Where texels go in an image.
pub(super) struct Place {
    pub level: u32,
    pub layer: u32,
    pub corner: [u32; 2],
}

impl Uploader {
    pub fn new(device: &Arc<Device>) -> Result<Self> {
        let staging =
            Buffer::new(device, STAGING_BYTES, Use::TRANSFER_SRC, MemoryLocation::CpuToGpu)?;
        let commands = Commands::new(device)?;
        Ok(Self { device: device.clone(), commands, staging, used: 0, retired: Vec::new() })
    }

    /// Submits the copies that `copy` asks for, and does not wait for them. After an error, the
    /// device is idle.
    pub fn run<T>(&mut self, copy: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let made = self.wait().and_then(|()| {
            self.commands.begin()?;
            self.used = 0;
            let made = copy(self)?;
            self.commands.recording().finish_buffer_copies();
            self.commands.submit(None).map(|()| made)
        });
        made.inspect_err(|_| _ = self.device.wait_idle())
    }

    /// Keeps something until the frames that are in flight have finished with it.
    pub fn retire(&mut self, old: impl Send + 'static) {
        self.retired.push(Box::new(old));
    }

    /// Drops what was retired, unless that would mean waiting.
    pub fn free_if_done(&mut self) -> Result<()> {
        if !self.retired.is_empty() && self.commands.is_done()? { self.wait() } else { Ok(()) }
    }

    /// Waits for the last upload, and so for all that was submitted before it.
    pub fn wait(&mut self) -> Result<()> {
        self.commands.wait()?;
        self.retired.clear();
        Ok(())
    }

    /// A new buffer that holds `bytes`.
    pub fn buffer(&mut self, bytes: &[u8], usage: Use) -> Result<Buffer> {
        let usage = usage | Use::TRANSFER_DST;
        let buffer = Buffer::new(&self.device, bytes.len(), usage, MemoryLocation::GpuOnly)?;
        for (piece, dst_offset) in bytes.chunks(STAGING_BYTES).zip((0..).step_by(STAGING_BYTES)) {
            let (src_offset, size) = (self.stage(piece)?, piece.len() as u64);
            let regions = [vk::BufferCopy { src_offset, dst_offset, size }];
            let Recording { device, raw } = self.commands.recording();
            // SAFETY: the piece lies within both buffers.
            unsafe { device.cmd_copy_buffer(raw, self.staging.raw(), buffer.raw(), &regions) };
        }
        Ok(buffer)
    }

    /// Copies pictures to places that lie within the image and apart, and readies it for shaders.
    pub(super) fn texels<'a>(
        &mut self,
        image: &mut Image,
        pictures: impl Iterator<Item = (Place, &'a Texels)>,
    ) -> Result<()> {
        image.prepare(self.commands.recording(), Usage::COPY_TARGET);
        for (Place { level, layer, corner: [left, top] }, texels) in pictures {
            let width = texels.size[0] as usize;
            let rows = STAGING_BYTES / (4 * width);
            for (band, y) in texels.data.chunks(rows * width).zip((top..).step_by(rows)) {
                let subresource = vk::ImageSubresourceLayers {
                    aspect_mask: vk::ImageAspectFlags::COLOR,
                    mip_level: level,
                    base_array_layer: layer,
                    layer_count: 1,
                };
                let (width, height) = (width as u32, (band.len() / width) as u32);
                let regions = [vk::BufferImageCopy::default()
                    .buffer_offset(self.stage(band.as_flattened())?)
                    .image_subresource(subresource)
                    .image_offset(vk::Offset3D { x: left as i32, y: y as i32, z: 0 })
                    .image_extent(vk::Extent3D { width, height, depth: 1 })];
                let Recording { device, raw } = self.commands.recording();
                let (source, layout) = (self.staging.raw(), Usage::COPY_TARGET.layout);
                // SAFETY: the band lies within the buffer and the image, which is in this layout.
                unsafe {
                    device.cmd_copy_buffer_to_image(raw, source, image.raw(), layout, &regions)
                };
            }
        }
        image.prepare(self.commands.recording(), Usage::SAMPLED);
        Ok(())
    }

    /// Puts a piece in the staging buffer, after emptying that if it must, and returns where.
    fn stage(&mut self, piece: &[u8]) -> Result<u64> {
        if self.used + piece.len() > STAGING_BYTES {
            self.commands.submit(None)?;
            self.commands.begin()?;
            self.used = 0;
        }
        let start = self.used;
        self.staging.bytes()[start..][..piece.len()].copy_from_slice(piece);
        self.used = (start + piece.len()).next_multiple_of(PIECE_ALIGNMENT);
        Ok(start as u64)
    }
}
