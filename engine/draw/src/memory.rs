//! Where a frame's large arrays go.
//!
//! The writers see only a trait, so they fill the GPU's mapped buffers and the heap with the same
//! code, and the CPU half can be run and measured with no driver.

use bytemuck::Pod;
use linefill_base::AlignedVec;

use crate::DrawError;

/// The largest buffer that every Vulkan device allows.
pub(crate) const MAX_BYTES: usize = 1 << 30;

/// One of the buffers that are rewritten every frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameBuffer {
    /// Sprite instances, in blocks of eight.
    Sprites,
    /// The spans of those instances that are drawn.
    Spans,
    /// The skinned vertices, or else the joints, of posed meshes.
    Poses,
    /// The place and tint of each mesh instance that is not still.
    MeshInstances,
    /// The index of each mesh instance that the camera or a shadow map sees.
    Visible,
    /// The lamps in sight.
    Lamps,
    /// The billboards in sight.
    Billboards,
    /// The overlay's triangles.
    Overlay,
}

impl FrameBuffer {
    /// How many there are.
    pub const COUNT: usize = 8;
}

/// Growable buffers for one frame.
pub trait FrameMemory: Send {
    /// The first `end` bytes of a buffer, aligned to 64, or `None` if there is no memory for them.
    ///
    /// The first `keep` bytes were written through earlier calls for this frame. They stay part of
    /// it, though the slice need not show them, so `keep` never falls within a frame. The rest hold
    /// anything. Reading may be very slow.
    fn bytes(&mut self, buffer: FrameBuffer, keep: usize, end: usize) -> Option<&mut [u8]>;
}

/// Elements `start..start + count` of a buffer, keeping those before them.
pub(crate) fn extend<T: Pod>(
    memory: &mut dyn FrameMemory,
    buffer: FrameBuffer,
    start: usize,
    count: usize,
) -> Result<&mut [T], DrawError> {
    if count == 0 {
        return Ok(&mut []);
    }
    let keep = start * size_of::<T>();
    let bytes = count.saturating_mul(size_of::<T>()).saturating_add(keep);
    if bytes > MAX_BYTES {
        let what = match buffer {
            FrameBuffer::Sprites | FrameBuffer::Spans => "sprites",
            FrameBuffer::Poses => "skinned vertices",
            FrameBuffer::MeshInstances | FrameBuffer::Visible => "mesh instances",
            FrameBuffer::Lamps => "lamps",
            FrameBuffer::Billboards => "particles",
            FrameBuffer::Overlay => "overlay",
        };
        return Err(DrawError::FrameTooLarge { what, bytes });
    }
    let all = memory.bytes(buffer, keep, bytes);
    all.and_then(|all| bytemuck::try_cast_slice_mut(all.get_mut(keep..bytes)?).ok())
        .ok_or(DrawError::OutOfMemory { bytes })
}

/// Frame memory that no GPU reads, for benchmarks and for running without one.
#[derive(Default)]
pub struct HeapMemory([AlignedVec<u8>; FrameBuffer::COUNT]);

impl FrameMemory for HeapMemory {
    fn bytes(&mut self, buffer: FrameBuffer, _keep: usize, end: usize) -> Option<&mut [u8]> {
        let buffer = &mut self.0[buffer as usize];
        buffer.reuse(end);
        Some(buffer)
    }
}

/// A run of 192-byte blocks that a shader can see at once.
///
/// It starts on a multiple of four blocks, which is a multiple of 256 bytes, the strictest
/// alignment that a device may ask of a binding.
pub(crate) struct Binding {
    pub start: usize,
    pub end: usize,
}

impl Binding {
    const BLOCK_BYTES: usize = 192;

    /// The longest binding of at most `bytes` that starts at or just before `block`.
    pub fn around(block: usize, bytes: u32) -> Self {
        let start = block / 4 * 4;
        Self { start, end: start + bytes as usize / Self::BLOCK_BYTES }
    }

    /// The longest binding of at most `bytes` that starts where an earlier one did.
    pub fn at(start: u64, bytes: u32) -> Self {
        Self::around(start as usize / Self::BLOCK_BYTES, bytes)
    }

    /// The bytes from its start up to block `end`.
    pub fn bytes_to(&self, end: usize) -> std::ops::Range<u64> {
        (self.start * Self::BLOCK_BYTES) as u64..(end * Self::BLOCK_BYTES) as u64
    }
}
