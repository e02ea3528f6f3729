//! When the GPU started and finished one command buffer, by its own clock.
//!
//! The buffer itself copies them out. Asking for them makes some drivers wait until they are idle.

use std::sync::Arc;
use std::time::Duration;

use ash::vk;
use gpu_allocator::MemoryLocation;

use super::{Buffer, Device, Owned, Recording};
use crate::error::Result;

pub(crate) struct Timestamps {
    pool: Owned<vk::QueryPool>,
    results: Buffer,
    /// How many bits of the clock count.
    bits: u32,
}

impl Timestamps {
    /// `None` if the queue has no clock.
    pub fn new(device: &Arc<Device>) -> Result<Option<Self>> {
        // SAFETY: the adapter is one of this instance's.
        let families = unsafe {
            device.instance.raw.get_physical_device_queue_family_properties(device.adapter.raw)
        };
        let bits = families[device.adapter.queue_family as usize].timestamp_valid_bits;
        if bits == 0 {
            return Ok(None);
        }
        let info =
            vk::QueryPoolCreateInfo::default().query_type(vk::QueryType::TIMESTAMP).query_count(2);
        // SAFETY: the description is complete.
        let pool = device.own(unsafe { device.raw.create_query_pool(&info, None) })?;
        let usage = vk::BufferUsageFlags::TRANSFER_DST;
        let results = Buffer::new(device, size_of::<[u64; 2]>(), usage, MemoryLocation::CpuToGpu)?;
        Ok(Some(Self { pool, results, bits }))
    }

    /// Must be the buffer's first command. The GPU must have finished with the last pair.
    pub fn start(&self, commands @ Recording { device, raw }: Recording) {
        // SAFETY: no pass is open, and no submitted commands use the pool.
        unsafe { device.cmd_reset_query_pool(raw, self.pool.raw, 0, 2) };
        self.write(commands, 0);
    }

    pub fn finish(&self, commands @ Recording { device, raw }: Recording) {
        self.write(commands, 1);
        let (results, flags) =
            (self.results.raw(), vk::QueryResultFlags::TYPE_64 | vk::QueryResultFlags::WAIT);
        // SAFETY: no pass is open, both queries have been written, and the buffer has room for them.
        unsafe {
            device.cmd_copy_query_pool_results(raw, self.pool.raw, 0, 2, results, 0, 8, flags)
        };
        commands.finish_buffer_copies();
    }

    /// Notes the time when all earlier commands have finished.
    fn write(&self, Recording { device, raw }: Recording, query: u32) {
        let stage = vk::PipelineStageFlags2::ALL_COMMANDS;
        // SAFETY: the queue has a clock, and the query was reset by `start`.
        unsafe { device.cmd_write_timestamp2(raw, stage, self.pool.raw, query) };
    }

    /// The start and the finish. The commands that wrote them must have been waited for.
    pub fn read(&mut self) -> [u64; 2] {
        bytemuck::pod_read_unaligned(self.results.bytes())
    }

    /// The time from one reading to another, or zero if the clock was set back between them.
    pub fn between(&self, from: u64, to: u64) -> Duration {
        let unused = u64::BITS - self.bits;
        let ticks = ((to.wrapping_sub(from) << unused).cast_signed() >> unused).max(0);
        let period = f64::from(self.pool.device.limits().timestamp_period);
        Duration::from_nanos((ticks as f64 * period) as u64)
    }
}
