//! Holds each game's hardest scene to 120 frames a second on the CPU's side.
//!
//! A frame here is the bot, a tick, the view's systems and extraction at 1920 by 1080, on two threads.
//! The slowest frames are what a player feels, so it reports percentiles where criterion gives a mean.

use std::process::ExitCode;
use std::time::Instant;

use linefill::{Error, Options, Standing};
use linefill_shell::Game;

const BUDGET_MS: f64 = 8.3;
const SEEDS: [u64; 4] = [1, 2, 3, 4];
/// For each seed, unless the game ends first.
const MOST_FRAMES: usize = 4000;

fn frame_times(game: &dyn Game) -> Result<Vec<f64>, Error> {
    let mut times = Vec::new();
    for seed in SEEDS {
        let mut options = Options::default();
        (options.no_render, options.threads) = (true, Some(2));
        (options.seed, options.size) = (seed, Some([1920, 1080]));
        let mut app = linefill_shell::build(game, options)?;
        game.add_bot(&mut app);
        for _ in 0..MOST_FRAMES {
            let started = Instant::now();
            app.advance(1)?;
            times.push(started.elapsed().as_secs_f64() * 1000.0);
            if app.world().resource::<Standing>().is_over() {
                break;
            }
        }
    }
    times.sort_by(f64::total_cmp);
    Ok(times)
}

fn main() -> Result<ExitCode, Error> {
    let games: [&dyn Game; _] = [
        &linefill_horde::Horde::LAST_ROOM,
        &linefill_shaft::SHAFT,
        &linefill_hotel::HOTEL,
        &linefill_crystals::CRYSTALS,
        &linefill_race::RACE,
    ];
    let mut status = ExitCode::SUCCESS;
    println!("{:14}{:>8}{:>10}{:>10}{:>10}", "milliseconds", "frames", "median", "99%", "slowest");
    for game in games {
        let times = frame_times(game)?;
        let [median, high, slowest] =
            [50, 99, 100].map(|share| times[(times.len() - 1) * share / 100]);
        println!("{:14}{:8}{median:10.2}{high:10.2}{slowest:10.2}", game.name(), times.len());
        if high >= BUDGET_MS {
            eprintln!("error: {} is over its {BUDGET_MS} ms at the 99th percentile", game.name());
            status = ExitCode::FAILURE;
        }
    }
    Ok(status)
}
