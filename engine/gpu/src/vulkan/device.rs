//! The logical device, its one queue and its memory.

use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use ash::{khr, vk};
use gpu_allocator::MemoryLocation;
use gpu_allocator::vulkan::{
    Allocation, AllocationCreateDesc, AllocationScheme, Allocator, AllocatorCreateDesc,
};
use linefill_base::probe::Site;

use super::{Adapter, Instance};
use crate::GpuError;
use crate::error::{Checked, Result};

/// One renderer owns a device and submits only through `&mut self`, so the queue needs no lock.
pub(crate) struct Device {
    pub raw: ash::Device,
    pub queue: vk::Queue,
    pub adapter: Adapter,
    pub instance: Arc<Instance>,
    allocator: ManuallyDrop<Mutex<Allocator>>,
    /// The nanoseconds that the CPU has spent waiting.
    waited: AtomicU64,
    pub pipelines_built: AtomicU64,
    /// The bytes of every buffer and image, and the most that there may be.
    pub allocated: AtomicU64,
    memory_limit: u64,
}

impl Device {
    pub fn new(
        instance: Arc<Instance>,
        adapter: Adapter,
        presents: bool,
        memory_limit: u64,
    ) -> Result<Arc<Self>> {
        let queues = [vk::DeviceQueueCreateInfo::default()
            .queue_family_index(adapter.queue_family)
            .queue_priorities(&[1.0])];
        let swapchain = [khr::swapchain::NAME.as_ptr()];
        let mut features = vk::PhysicalDeviceVulkan13Features::default()
            .dynamic_rendering(true)
            .synchronization2(true);
        let basics = vk::PhysicalDeviceFeatures::default()
            .independent_blend(true)
            .sampler_anisotropy(adapter.anisotropy.is_some());
        let info = vk::DeviceCreateInfo::default()
            .enabled_features(&basics)
            .queue_create_infos(&queues)
            .enabled_extension_names(if presents { &swapchain } else { &[] })
            .push_next(&mut features);
        // SAFETY: the adapter has Vulkan 1.3, these features, this queue family and, if it presents,
        // the extension.
        let raw = unsafe { instance.raw.create_device(adapter.raw, &info, None) }.checked()?;
        // SAFETY: the device was just made with this queue.
        let queue = unsafe { raw.get_device_queue(adapter.queue_family, 0) };
        let allocator = Allocator::new(&AllocatorCreateDesc {
            instance: instance.raw.clone(),
            device: raw.clone(),
            physical_device: adapter.raw,
            debug_settings: Default::default(),
            buffer_device_address: false,
            allocation_sizes: Default::default(),
        });
        // SAFETY: nothing was made from the device.
        let allocator = allocator.inspect_err(|_| unsafe { raw.destroy_device(None) }).checked()?;
        let allocator = ManuallyDrop::new(Mutex::new(allocator));
        let (waited, pipelines_built, allocated) = Default::default();
        Ok(Arc::new(Self {
            raw,
            queue,
            adapter,
            instance,
            allocator,
            waited,
            pipelines_built,
            allocated,
            memory_limit,
        }))
    }

    pub fn limits(&self) -> &vk::PhysicalDeviceLimits {
        &self.adapter.properties.limits
    }

    pub fn wait_idle(&self) -> Result<()> {
        // SAFETY: no other thread uses the queue.
        self.waiting(|| unsafe { self.raw.device_wait_idle() }).checked()
    }

    /// Counts the time of a call that blocks until the GPU or the display is ready.
    pub fn waiting<R>(&self, call: impl FnOnce() -> R) -> R {
        let (_zone, started) = (Site::CPU_WAITS.zone(), Instant::now());
        let result = call();
        self.waited.fetch_add(started.elapsed().as_nanos() as u64, Relaxed);
        result
    }

    /// The time of all such calls so far.
    pub fn waited(&self) -> Duration {
        Duration::from_nanos(self.waited.load(Relaxed))
    }

    /// Memory for a buffer, if `linear`, or else an image.
    ///
    /// The allocator maps only coherent memory types, so nothing needs flushing or invalidating.
    pub(super) fn allocate(
        self: &Arc<Self>,
        requirements: vk::MemoryRequirements,
        location: MemoryLocation,
        linear: bool,
    ) -> Result<Memory> {
        if self.allocated.load(Relaxed).saturating_add(requirements.size) > self.memory_limit {
            return Err(GpuError::OutOfMemory);
        }
        let allocation = self.allocator().allocate(&AllocationCreateDesc {
            name: "",
            requirements,
            location,
            linear,
            allocation_scheme: AllocationScheme::GpuAllocatorManaged,
        });
        let allocation = allocation.checked()?;
        self.allocated.fetch_add(allocation.size(), Relaxed);
        Ok(Memory { allocation, device: self.clone() })
    }

    fn allocator(&self) -> MutexGuard<'_, Allocator> {
        self.allocator.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: every object holds the device, so they are gone. The allocator is not used again.
        unsafe {
            ManuallyDrop::drop(&mut self.allocator);
            self.raw.destroy_device(None);
        }
    }
}

/// An allocation that is freed when dropped.
pub(super) struct Memory {
    pub allocation: Allocation,
    device: Arc<Device>,
}

impl Drop for Memory {
    fn drop(&mut self) {
        self.device.allocated.fetch_sub(self.allocation.size(), Relaxed);
        // It fails only for memory of another allocator.
        let _ = self.device.allocator().free(std::mem::take(&mut self.allocation));
    }
}
