//! Has each game's bot play round after round for an hour of game time, and fails if memory grows.
//!
//! The heap swells and shrinks within a round, so what is held level is its floor: the least that it
//! holds in each third of the hour. The first third fills buffers, and is not judged.

use std::alloc::System;
use std::process::ExitCode;

use linefill::net::Order;
use linefill::{Error, Options, Standing};
use linefill_shell::Game;
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const SECONDS: usize = 3600;
/// In MiB. The heap's is 15 bytes a tick; the allocator keeps more or less of what is freed.
const MOST_GROWTH: [f64; 2] = [1.0, 32.0];

/// The heap and the resident memory, in MiB. Only Linux tells the second.
fn memory() -> [f64; 2] {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let resident = status.lines().find_map(|line| line.strip_prefix("VmRSS:"));
    let kib = resident.and_then(|line| line.split_whitespace().next()?.parse().ok());
    let heap = HEAP.stats().bytes_allocated - HEAP.stats().bytes_deallocated;
    [heap as f64 / 1024.0, kib.unwrap_or(0.0)].map(|kib| kib / 1024.0)
}

/// The memory after each second, and the number of rounds. As in a window, a match keeps its app
/// from round to round, and any other game makes a new one.
fn play(game: &dyn Game) -> Result<(Vec<[f64; 2]>, u64), Error> {
    let start = |seed| {
        let mut options = Options::default();
        (options.no_render, options.threads, options.seed) = (true, Some(1), seed);
        let mut app = linefill_shell::build(game, options)?;
        game.add_bot(&mut app);
        Ok::<_, Error>(app)
    };
    let (mut samples, mut rounds, mut app) = (Vec::with_capacity(SECONDS), 1, start(1)?);
    for _ in 0..SECONDS {
        app.advance(60)?;
        samples.push(memory());
        if app.world().resource::<Standing>().is_over() {
            rounds += 1;
            if app.has_match() {
                app.order(Order::NextLevel);
            } else {
                drop(app);
                app = start(rounds)?;
            }
        }
    }
    Ok((samples, rounds))
}

fn main() -> Result<ExitCode, Error> {
    let games: [&dyn Game; _] = [
        &linefill_horde::HORDE,
        &linefill_shaft::SHAFT,
        &linefill_hotel::HOTEL,
        &linefill_crystals::CRYSTALS,
        &linefill_race::RACE,
    ];
    let (wanted, mut status) = (std::env::args().nth(1).unwrap_or_default(), ExitCode::SUCCESS);
    println!("{:20}{:>8}{:>27}{:>9}", "MiB", "rounds", "least in each third", "most");
    for game in games.into_iter().filter(|game| game.name().contains(&wanted)) {
        let (name, (samples, rounds)) = (game.name(), play(game)?);
        for (at, kind) in ["heap", "resident"].into_iter().enumerate() {
            let all = Vec::from_iter(samples.iter().map(|sample| sample[at]));
            let [first, second, last] = [0, 1, 2].map(|third| {
                all[third * SECONDS / 3..][..SECONDS / 3].iter().copied().fold(f64::MAX, f64::min)
            });
            let most = all.iter().copied().fold(0.0, f64::max);
            println!("{name:10}{kind:10}{rounds:8}{first:9.2}{second:9.2}{last:9.2}{most:9.2}");
            if last > second + MOST_GROWTH[at] {
                eprintln!("error: the {kind} memory of {name} grows by {:.2} MiB", last - second);
                status = ExitCode::FAILURE;
            }
        }
    }
    Ok(status)
}
