//! When the GPU started and finished one command buffer, by its own clock, and when it
//! finished each pass.
//!
//! The buffer itself copies them out. Asking for them makes some drivers wait until they are idle.

use std::sync::Arc;
use std::time::Duration;

use ash::vk;
use gpu_allocator::MemoryLocation;
use linefill_base::probe::tracy::GpuTrack;

use super::{Buffer, Device, Owned, Recording};
use crate::error::Result;

const QUERIES: usize = 32;

pub(crate) struct Timestamps {
    pool: Owned<vk::QueryPool>,
    results: Buffer,
    /// How many bits of the clock count.
    bits: u32,
    /// What ended at each query after the first.
    names: Vec<&'static str>,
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
        let info = vk::QueryPoolCreateInfo::default()
            .query_type(vk::QueryType::TIMESTAMP)
            .query_count(QUERIES as u32);
        // SAFETY: the description is complete.
        let pool = device.own(unsafe { device.raw.create_query_pool(&info, None) })?;
        let usage = vk::BufferUsageFlags::TRANSFER_DST;
        let results =
            Buffer::new(device, size_of::<[u64; QUERIES]>(), usage, MemoryLocation::CpuToGpu)?;
        Ok(Some(Self { pool, results, bits, names: Vec::with_capacity(QUERIES) }))
    }

    /// Must be the buffer's first command. The GPU must have finished with the last pair.
    pub fn start(&mut self, commands @ Recording { device, raw }: Recording) {
        // SAFETY: no pass is open, and no submitted commands use the pool.
        unsafe { device.cmd_reset_query_pool(raw, self.pool.raw, 0, QUERIES as u32) };
        self.names.clear();
        self.write(commands);
    }

    /// Names the commands since the last mark. No pass may be open.
    pub fn mark(&mut self, commands: Recording, name: &'static str) {
        if self.names.len() + 2 < QUERIES {
            self.names.push(name);
            self.write(commands);
        }
    }

    pub fn finish(&mut self, commands @ Recording { device, raw }: Recording) {
        self.names.push("end of frame");
        self.write(commands);
        let count = self.names.len() as u32 + 1;
        let (results, flags) =
            (self.results.raw(), vk::QueryResultFlags::TYPE_64 | vk::QueryResultFlags::WAIT);
        // SAFETY: no pass is open, those queries have been written, and the buffer has room for them.
        unsafe {
            device.cmd_copy_query_pool_results(raw, self.pool.raw, 0, count, results, 0, 8, flags)
        };
        commands.finish_buffer_copies();
    }

    /// Notes the time when all earlier commands have finished.
    fn write(&self, Recording { device, raw }: Recording) {
        let (stage, query) = (vk::PipelineStageFlags2::ALL_COMMANDS, self.names.len() as u32);
        // SAFETY: the queue has a clock, and the query is in the pool and was reset by `start`.
        unsafe { device.cmd_write_timestamp2(raw, stage, self.pool.raw, query) };
    }

    /// Returns the start and the finish, and gives `pass` each mark's name and time. The commands that
    /// wrote them must have been waited for.
    pub fn read(
        &mut self,
        track: Option<&GpuTrack>,
        mut pass: impl FnMut(&'static str, Duration),
    ) -> [u64; 2] {
        let readings: [u64; QUERIES] = bytemuck::pod_read_unaligned(self.results.bytes());
        for (name, ends) in self.names[..self.names.len() - 1].iter().zip(readings.windows(2)) {
            pass(name, self.between(ends[0], ends[1]));
        }
        track.into_iter().for_each(|track| track.add(&self.names, &readings));
        [readings[0], readings[self.names.len()]]
    }

    /// The time from one reading to another, or zero if the clock was set back between them.
    pub fn between(&self, from: u64, to: u64) -> Duration {
        let unused = u64::BITS - self.bits;
        let ticks = ((to.wrapping_sub(from) << unused).cast_signed() >> unused).max(0);
        let period = f64::from(self.pool.device.limits().timestamp_period);
        Duration::from_nanos((ticks as f64 * period) as u64)
    }
}
