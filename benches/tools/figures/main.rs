//! Measures what the performance page shows beside its ratios: it prints the tables, and draws the
//! plots into the folder that it is given.

mod batches;
mod kernels;
mod plot;
mod sweep;

use std::path::PathBuf;
use std::time::Duration;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("usage: figures FOLDER")?);
    std::fs::create_dir_all(&folder)?;
    linefill_benches::use_one_thread();
    kernels::measure(&folder)?;
    sweep::measure()?;
    batches::measure(&folder)
}

/// Each side's median in nanoseconds. Every side runs once in each round, so a slow spell of the
/// machine falls on all alike.
fn interleaved<T>(
    sides: &mut [T],
    rounds: usize,
    mut time: impl FnMut(&mut T) -> Duration,
) -> Vec<f64> {
    let mut times = vec![Vec::new(); sides.len()];
    for _ in 0..=rounds {
        sides.iter_mut().zip(&mut times).for_each(|(side, times)| times.push(time(side)));
    }
    // The first round fills the buffers.
    times
        .iter_mut()
        .map(|times| times[1..].select_nth_unstable(rounds / 2).1.as_nanos() as f64)
        .collect()
}

fn timed<R>(work: impl FnOnce() -> R) -> Duration {
    let started = std::time::Instant::now();
    std::hint::black_box(work());
    started.elapsed()
}
