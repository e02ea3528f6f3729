//! A command buffer that is recorded, submitted and waited for, over and over.

use std::sync::Arc;

use ash::vk;

use super::image::whole;
use super::{Acquired, Device, Owned, Usage};
use crate::error::{Checked, Result};

pub(crate) struct Commands {
    pool: Owned<vk::CommandPool>,
    buffer: vk::CommandBuffer,
    fence: Owned<vk::Fence>,
    /// Whether the fence will be signalled. A frame that failed before submission leaves it unset.
    pending: bool,
}

/// A command buffer between [`Commands::begin`] and [`Commands::submit`].
#[derive(Clone, Copy)]
pub(crate) struct Recording<'a> {
    pub device: &'a ash::Device,
    pub raw: vk::CommandBuffer,
}

impl Commands {
    pub fn new(device: &Arc<Device>) -> Result<Self> {
        let info = vk::CommandPoolCreateInfo::default()
            .flags(vk::CommandPoolCreateFlags::TRANSIENT)
            .queue_family_index(device.adapter.queue_family);
        // SAFETY: the device has a queue of this family.
        let pool = device.own(unsafe { device.raw.create_command_pool(&info, None) })?;
        let info =
            vk::CommandBufferAllocateInfo::default().command_pool(pool.raw).command_buffer_count(1);
        // SAFETY: the pool is ours alone.
        let buffer = unsafe { device.raw.allocate_command_buffers(&info) }.checked()?[0];
        // SAFETY: the default description is valid.
        let fence = device.own(unsafe { device.raw.create_fence(&Default::default(), None) })?;
        Ok(Self { pool, buffer, fence, pending: false })
    }

    /// Blocks until the GPU has finished the last submission.
    pub fn wait(&mut self) -> Result<()> {
        if self.pending {
            let (device, fences) = (&self.pool.device.raw, [self.fence.raw]);
            // SAFETY: the fence was submitted, and is reset only once it is signalled.
            unsafe {
                self.pool
                    .device
                    .waiting(|| device.wait_for_fences(&fences, true, u64::MAX))
                    .checked()?;
                device.reset_fences(&fences).checked()?;
            }
            self.pending = false;
        }
        Ok(())
    }

    /// Whether [`wait`](Self::wait) would return at once.
    pub fn is_done(&self) -> Result<bool> {
        // SAFETY: the fence is this device's.
        Ok(!self.pending
            || unsafe { self.pool.device.raw.get_fence_status(self.fence.raw) }.checked()?)
    }

    /// Waits for the last submission, and starts an empty recording.
    pub fn begin(&mut self) -> Result<Recording<'_>> {
        self.wait()?;
        let device = &self.pool.device.raw;
        let info = vk::CommandBufferBeginInfo::default()
            .flags(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
        // SAFETY: the pool's one buffer is not pending.
        unsafe {
            device.reset_command_pool(self.pool.raw, Default::default()).checked()?;
            device.begin_command_buffer(self.buffer, &info).checked()?;
        }
        Ok(self.recording())
    }

    /// The recording that [`begin`](Self::begin) started.
    pub fn recording(&self) -> Recording<'_> {
        Recording { device: &self.pool.device.raw, raw: self.buffer }
    }

    /// Ends the recording and submits it. If it copies to a window's image, it waits for that.
    pub fn submit(&mut self, window: Option<&Acquired>) -> Result<()> {
        let at = |semaphore, stages| {
            vk::SemaphoreSubmitInfo::default().semaphore(semaphore).stage_mask(stages)
        };
        let wait = window.map(|image| at(image.available, Usage::COPY_TARGET.stages));
        let signal = window.map(|image| at(image.drawn, vk::PipelineStageFlags2::ALL_COMMANDS));
        let buffers = [vk::CommandBufferSubmitInfo::default().command_buffer(self.buffer)];
        let submit = vk::SubmitInfo2::default()
            .wait_semaphore_infos(wait.as_slice())
            .command_buffer_infos(&buffers)
            .signal_semaphore_infos(signal.as_slice());
        let device = &self.pool.device;
        // SAFETY: the buffer is recording, the fence is unsignalled, and the queue is ours alone.
        unsafe {
            device.raw.end_command_buffer(self.buffer).checked()?;
            device.raw.queue_submit2(device.queue, &[submit], self.fence.raw).checked()?;
        }
        self.pending = true;
        Ok(())
    }
}

impl Recording<'_> {
    pub fn image_barrier(
        self,
        image: vk::Image,
        aspect: vk::ImageAspectFlags,
        from: Usage,
        to: Usage,
    ) {
        let barriers = [vk::ImageMemoryBarrier2::default()
            .src_stage_mask(from.stages)
            .src_access_mask(from.access)
            .old_layout(from.layout)
            .dst_stage_mask(to.stages)
            .dst_access_mask(to.access)
            .new_layout(to.layout)
            .src_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
            .dst_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
            .image(image)
            .subresource_range(whole(aspect))];
        self.barrier(vk::DependencyInfo::default().image_memory_barriers(&barriers));
    }

    /// Makes every earlier copy into a buffer visible to later commands and to the CPU.
    pub fn finish_buffer_copies(self) {
        use vk::{AccessFlags2 as Access, PipelineStageFlags2 as Stage};
        let barriers = [vk::MemoryBarrier2::default()
            .src_stage_mask(Stage::ALL_TRANSFER)
            .src_access_mask(Access::TRANSFER_WRITE)
            .dst_stage_mask(Stage::ALL_COMMANDS | Stage::HOST)
            .dst_access_mask(Access::MEMORY_READ | Access::MEMORY_WRITE)];
        self.barrier(vk::DependencyInfo::default().memory_barriers(&barriers));
    }

    fn barrier(self, dependency: vk::DependencyInfo) {
        // SAFETY: the buffer is recording, and barriers are only asked for between passes.
        unsafe { self.device.cmd_pipeline_barrier2(self.raw, &dependency) };
    }
}
