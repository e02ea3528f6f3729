//! What this machine has: its caches, the speed of its memory, and its hardware counters.

mod caches;
mod counters;
mod memory;

pub use caches::{CacheLevel, Caches};
pub use counters::{Counters, Counts};
pub use memory::{Evictor, memory_bandwidth, stream_copy};

/// The CPU's name for itself, if it gives one.
pub fn cpu_name() -> Option<String> {
    cfg_select! {
        target_arch = "x86_64" => {
            Some(raw_cpuid::CpuId::new().get_processor_brand_string()?.as_str().trim().into())
        }
        _ => None,
    }
}
