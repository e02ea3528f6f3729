//! Each kernel's cost by size and by tier, and its share of the memory's bandwidth.

use std::path::Path;
use std::time::Duration;

use linefill::Tier;
use linefill_base::AlignedVec;
use linefill_benches::{Job, KERNELS};
use linefill_profile::machine::stream_copy;

use crate::plot::{self, Panel};
use crate::{Result, interleaved, timed};

const ROUNDS: usize = 11;
/// A small job is repeated to about this many items, so that the clock's own cost does not show.
const ITEMS: usize = 100_000;
/// Several times any cache.
const COPY_BYTES: usize = 128 << 20;

pub fn measure(folder: &Path) -> Result {
    let mut tiers: Vec<_> = Tier::available().collect();
    tiers.sort_by_key(|&tier| (tier != Tier::SCALAR, tier == Tier::best()));
    let (source, mut target) =
        (AlignedVec::from(&vec![1u8; COPY_BYTES][..]), AlignedVec::zeroed(COPY_BYTES));
    let (mut by_size, mut by_tier) = (Vec::new(), Vec::new());
    println!(
        "| kernel | size | ns for each | bytes for each | GB/s | copy, GB/s | share |\n{}|",
        "|---".repeat(7)
    );
    for kernel in &KERNELS {
        let mut lines: Vec<_> = tiers.iter().map(|tier| (tier.to_string(), Vec::new())).collect();
        for size in kernel.sizes {
            let (runs, is_largest) = (ITEMS.div_ceil(size), size == kernel.sizes[3]);
            // The last side, at the largest size, is the copy.
            let jobs = tiers.iter().map(|&tier| Some((kernel.prepare)(tier, size)));
            let mut sides: Vec<Option<Job>> = jobs.chain(is_largest.then_some(None)).collect();
            let time = |side: &mut Option<Job>| -> Duration {
                match side {
                    Some(job) => job.time(runs as u64),
                    None => timed(|| stream_copy(&source, &mut target)),
                }
            };
            let times = interleaved(&mut sides, ROUNDS, time);
            let each = |tier: usize| times[tier] / (runs * size) as f64;
            (0..).zip(&mut lines).for_each(|(tier, line)| line.1.push((size as f64, each(tier))));
            if is_largest {
                let (nanos, bytes) =
                    (each(tiers.len() - 1), sides[0].as_ref().map_or(0, |job| job.bytes));
                let (bytes, copy) =
                    (bytes as f64 / size as f64, 2.0 * COPY_BYTES as f64 / times[tiers.len()]);
                let (rate, name) = (bytes / nanos, kernel.name);
                println!(
                    "| `{name}` | {size} | {nanos:.1} | {bytes:.0} | {rate:.2} | {copy:.0} | {:.0}% |",
                    rate / copy * 100.0
                );
            }
        }
        let title = format!("{}: ns a {}", kernel.name, kernel.item);
        let bars = lines.iter().map(|(tier, points)| (tier.clone(), points[1].1)).collect();
        by_tier.push((format!("{title}, at {}", kernel.sizes[1]), bars));
        by_size.push(Panel { title, lines });
    }
    plot::lines(&folder.join("size.svg"), &by_size)?;
    plot::bars(&folder.join("tier.svg"), &by_tier)
}
