//! The mapped buffers that one frame in flight is written into.
//!
//! They may lie across the bus, where the CPU reads a few megabytes a second. So when one grows in
//! mid-frame, it is the GPU that copies over what was already written.

use std::ops::Range;
use std::sync::Arc;

use ash::vk::{self, BufferUsageFlags as Use};
use gpu_allocator::MemoryLocation;
use linefill_draw::{FrameBuffer, FrameMemory};

use crate::vulkan::{Buffer, Device, Recording};

const LEAST_BYTES: usize = 64 << 10;
/// The largest buffer that every device allows.
const MOST_BYTES: usize = 1 << 30;

pub(crate) struct MappedMemory {
    device: Arc<Device>,
    streams: [Stream; FrameBuffer::COUNT],
}

#[derive(Default)]
struct Stream {
    buffer: Option<Buffer>,
    /// The buffers that this frame outgrew, each with the bytes that were written to it.
    outgrown: Vec<(Buffer, Range<usize>)>,
}

impl MappedMemory {
    pub fn new(device: &Arc<Device>) -> Self {
        Self { device: device.clone(), streams: Default::default() }
    }

    /// Starts a frame. The GPU must have finished the last one that was written here.
    pub fn reset(&mut self) {
        self.streams.iter_mut().for_each(|stream| stream.outgrown.clear());
    }

    /// `None` if no frame has written to it.
    pub fn buffer(&self, which: FrameBuffer) -> Option<&Buffer> {
        self.streams[which as usize].buffer.as_ref()
    }

    /// Records the copies that make each buffer whole.
    pub fn gather(&self, commands: Recording) {
        let Recording { device, raw } = commands;
        let mut copied = false;
        for Stream { buffer, outgrown } in &self.streams {
            let Some(buffer) = buffer else { continue };
            for (old, bytes) in outgrown.iter().filter(|(_, bytes)| !bytes.is_empty()) {
                let (start, size) = (bytes.start as u64, bytes.len() as u64);
                let region = vk::BufferCopy { src_offset: start, dst_offset: start, size };
                // SAFETY: the bytes lie in both buffers, which are kept until the next `reset`.
                unsafe { device.cmd_copy_buffer(raw, old.raw(), buffer.raw(), &[region]) };
                copied = true;
            }
        }
        if copied {
            commands.finish_buffer_copies();
        }
    }
}

impl FrameMemory for MappedMemory {
    fn bytes(&mut self, which: FrameBuffer, keep: usize, end: usize) -> Option<&mut [u8]> {
        let Stream { buffer, outgrown } = &mut self.streams[which as usize];
        if buffer.as_ref().is_none_or(|buffer| buffer.size < end) {
            let read_as = match which {
                FrameBuffer::Sprites | FrameBuffer::Poses | FrameBuffer::MeshInstances => {
                    Use::STORAGE_BUFFER
                }
                FrameBuffer::Lamps => Use::STORAGE_BUFFER | Use::VERTEX_BUFFER,
                FrameBuffer::Spans
                | FrameBuffer::Visible
                | FrameBuffer::Billboards
                | FrameBuffer::Overlay => Use::VERTEX_BUFFER,
            };
            let usage = read_as | Use::TRANSFER_SRC | Use::TRANSFER_DST;
            let size = (end + end / 4).next_multiple_of(LEAST_BYTES).min(MOST_BYTES);
            let grown = Buffer::new(&self.device, size, usage, MemoryLocation::CpuToGpu).ok()?;
            if let Some(old) = buffer.replace(grown) {
                let start = outgrown.last().map_or(0, |(_, bytes)| bytes.end);
                outgrown.push((old, start..keep));
            }
        }
        buffer.as_mut()?.bytes().get_mut(..end)
    }
}
