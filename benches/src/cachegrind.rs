//! Counts a job's instructions and cache misses under cachegrind, whose model is the same on every
//! machine.
//!
//! The job is run in two processes that differ only in how often they repeat it, so the difference
//! leaves out its set-up.

use std::collections::HashMap;
use std::error::Error;
use std::path::Path;
use std::process::Command;

/// The widest SIMD tier that valgrind runs.
pub const CACHEGRIND_TIER: &str = "avx2";
/// The bytes and ways of the first cache.
pub const L1: [usize; 2] = [32 << 10, 8];
const WARMING: usize = 2;

/// Cachegrind's counts for one warm run of a job.
pub struct Events(HashMap<String, f64>);

impl Events {
    /// The mean of `repeats` runs of the kernel or pattern of that name, in the `counts` program.
    pub fn of(
        counts: &Path,
        name: &str,
        size: usize,
        repeats: usize,
    ) -> Result<Self, Box<dyn Error>> {
        let less = totals(counts, name, size, WARMING)?;
        let mut more = totals(counts, name, size, WARMING + repeats)?;
        more.iter_mut().for_each(|(event, count)| *count = (*count - less[event]) / repeats as f64);
        Ok(Self(more))
    }

    /// The sum of some events, by cachegrind's names.
    pub fn sum(&self, events: &[&str]) -> f64 {
        events.iter().map(|&event| self.0[event]).sum()
    }
}

fn totals(
    counts: &Path,
    name: &str,
    size: usize,
    repeats: usize,
) -> Result<HashMap<String, f64>, Box<dyn Error>> {
    let (out, [bytes, ways]) = (tempfile::NamedTempFile::new()?, L1);
    let run = Command::new("valgrind")
        .args(["--tool=cachegrind", "--cache-sim=yes", "--I1=32768,8,64", "--LL=524288,8,64"])
        .arg(format!("--D1={bytes},{ways},64"))
        .arg(format!("--cachegrind-out-file={}", out.path().display()))
        .arg(counts)
        // Arguments of one length leave the stack in one place.
        .args(["--run", name, &size.to_string(), &format!("{repeats:06}")])
        .output()
        .map_err(|error| format!("cannot run valgrind: {error}"))?;
    if !run.status.success() {
        return Err(String::from_utf8_lossy(&run.stderr).into());
    }
    let text = std::fs::read_to_string(out.path())?;
    let line = |start| text.lines().find_map(|line| line.strip_prefix(start)).ok_or("no summary");
    let pairs = line("events:")?.split_whitespace().zip(line("summary:")?.split_whitespace());
    pairs.map(|(event, count)| Ok((event.to_owned(), count.parse()?))).collect()
}
