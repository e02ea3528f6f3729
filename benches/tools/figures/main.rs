//! Measures what the performance page shows beside its ratios: it prints the tables, and draws the
//! plots into the folder that it is given. A second argument names the only part to measure.

mod batches;
mod kernels;
mod plot;
mod sweep;
mod timing;

use std::path::PathBuf;
use std::time::Duration;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "usage: figures FOLDER [kernels|sweep|batches|timing]";

fn main() -> Result {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or(USAGE)?);
    std::fs::create_dir_all(&folder)?;
    linefill_benches::use_one_thread();
    let measure = |part: &str| match part {
        "kernels" => kernels::measure(&folder),
        "sweep" => sweep::measure(),
        "batches" => batches::measure(&folder),
        "timing" => timing::measure(),
        _ => Err(USAGE.into()),
    };
    match std::env::args().nth(2) {
        Some(part) => measure(&part),
        None => ["kernels", "sweep", "batches", "timing"].into_iter().try_for_each(measure),
    }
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
