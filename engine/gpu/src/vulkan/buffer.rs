//! A buffer with its memory.

use std::sync::Arc;

use ash::vk;
use gpu_allocator::MemoryLocation;

use super::device::Memory;
use super::{Device, Owned};
use crate::error::{Checked, Result};

/// Kernels write whole cache lines.
const ALIGNMENT: u64 = 64;

pub(crate) struct Buffer {
    handle: Owned<vk::Buffer>,
    memory: Memory,
    pub size: usize,
}

impl Buffer {
    pub fn new(
        device: &Arc<Device>,
        size: usize,
        usage: vk::BufferUsageFlags,
        location: MemoryLocation,
    ) -> Result<Self> {
        let info = vk::BufferCreateInfo::default().size(size.max(1) as u64).usage(usage);
        // SAFETY: the size is not zero.
        let handle = device.own(unsafe { device.raw.create_buffer(&info, None) })?;
        // SAFETY: the buffer is this device's.
        let mut needs = unsafe { device.raw.get_buffer_memory_requirements(handle.raw) };
        needs.alignment = needs.alignment.max(ALIGNMENT);
        let memory = device.allocate(needs, location, true)?;
        let place = &memory.allocation;
        // SAFETY: the memory meets the buffer's needs, and is freed after it.
        unsafe { device.raw.bind_buffer_memory(handle.raw, place.memory(), place.offset()) }
            .checked()?;
        Ok(Self { handle, memory, size })
    }

    pub fn raw(&self) -> vk::Buffer {
        self.handle.raw
    }

    /// The contents, aligned to 64 bytes. The GPU must not be using them.
    ///
    /// # Panics
    /// If the buffer was made for the GPU only, in memory that the CPU cannot see.
    pub fn bytes(&mut self) -> &mut [u8] {
        &mut self.memory.allocation.mapped_slice_mut().expect("a mapped buffer")[..self.size]
    }
}
