//! When the GPU started and finished one command buffer, by its own clock.

use std::sync::Arc;
use std::time::Duration;

use ash::vk;

use super::{Device, Owned, Recording};
use crate::error::{Checked, Result};

pub(crate) struct Timestamps {
    pool: Owned<vk::QueryPool>,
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
        Ok(Some(Self { pool, bits }))
    }

    /// Must be the buffer's first command. The GPU must have finished with the last pair.
    pub fn start(&self, commands @ Recording { device, raw }: Recording) {
        // SAFETY: no pass is open, and no submitted commands use the pool.
        unsafe { device.cmd_reset_query_pool(raw, self.pool.raw, 0, 2) };
        self.write(commands, 0);
    }

    pub fn finish(&self, commands: Recording) {
        self.write(commands, 1);
    }

    /// Notes the time when all earlier commands have finished.
    fn write(&self, Recording { device, raw }: Recording, query: u32) {
        let stage = vk::PipelineStageFlags2::ALL_COMMANDS;
        // SAFETY: the queue has a clock, and the query was reset by `start`.
        unsafe { device.cmd_write_timestamp2(raw, stage, self.pool.raw, query) };
    }

    /// The start and the finish. The commands that wrote them must have been waited for.
    pub fn read(&self) -> Result<[u64; 2]> {
        let (mut ticks, flags) =
            ([0; 2], vk::QueryResultFlags::TYPE_64 | vk::QueryResultFlags::WAIT);
        // SAFETY: both queries were written, and there is room for them.
        unsafe { self.pool.device.raw.get_query_pool_results(self.pool.raw, 0, &mut ticks, flags) }
            .checked()?;
        Ok(ticks)
    }

    /// The time from one reading to another, or zero if the clock was set back between them.
    pub fn between(&self, from: u64, to: u64) -> Duration {
        let unused = u64::BITS - self.bits;
        let ticks = ((to.wrapping_sub(from) << unused).cast_signed() >> unused).max(0);
        let period = f64::from(self.pool.device.limits().timestamp_period);
        Duration::from_nanos((ticks as f64 * period) as u64)
    }
}
