//! Holds a server of eight players to its budget of time, memory and traffic, in every level.
//!
//! The server is a process of its own, so that its memory can be read. It and its clients take turns,
//! so none is slowed by another. Its tick is all that it does: receiving, the rules, and sending.

use std::error::Error;
use std::io::{BufRead, BufReader, Read, Write, stdin};
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

use linefill::net::{Hosting, Joining, Match, Stage};
use linefill::{Options, Standing};
use linefill_shell::{Game, Setup};

const GAMES: [&dyn Game; 2] = [&linefill_crystals::CRYSTALS, &linefill_race::RACE];
const PASSWORD: &str = "benchmark";
/// A tick's milliseconds at the 99th percentile, peak MiB, and one client's kB in its busiest second.
const BUDGET: [f64; 3] = [1.0, 64.0, 16.0];

type Outcome<T> = Result<T, Box<dyn Error>>;

fn options() -> Options {
    let mut options = Options::default();
    (options.no_render, options.threads) = (true, Some(1));
    options
}

/// Prints its address. It then runs a tick for each byte that it reads, and prints those of play in ms.
fn serve(game: &dyn Game, level: &str, people: usize) -> Outcome<()> {
    let (mut setup, mut hosting) = (Setup::in_level(level), Hosting::default());
    hosting.address.set_port(0);
    (setup.bots, hosting.players) = (Some(Match::SEATS - people), Some(people));
    hosting.password = PASSWORD.into();
    let (mut app, serving) = linefill_shell::serve(game, &setup, &hosting, options())?;
    println!("{}", serving.addresses[0]);
    // A bot is the first thing in a tick, so it can wait there in place of a server's sleep.
    let mut started = Instant::now();
    app.add_bot(0, move |world, _| {
        match world.resource::<Match>().stage() {
            Stage::Play => println!("{}", started.elapsed().as_secs_f64() * 1000.0),
            _ => println!(),
        }
        if stdin().read_exact(&mut [0]).is_err() {
            std::process::exit(0);
        }
        started = Instant::now();
    });
    Ok(app.advance(u64::MAX)?)
}

/// Each tick's milliseconds in rising order, and the rest of what the budget holds.
fn measure(game: &dyn Game, level: &Path, people: usize) -> Outcome<(Vec<f64>, [f64; 2])> {
    let mut command = Command::new(std::env::current_exe()?);
    command.arg(game.name()).arg(level).arg(people.to_string());
    let mut server =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let (mut turns, answers) = server.stdin.take().zip(server.stdout.take()).ok_or("no pipes")?;
    let mut answers = BufReader::new(answers).lines();
    let mut answer = || Outcome::Ok(answers.next().ok_or("the server has failed")??);

    let (mut setup, mut clients, mut times) = (Setup::default(), Vec::new(), Vec::new());
    setup.joining.insert(Joining::new(answer()?.parse()?)).password = PASSWORD.into();
    for seed in 0..people as u64 {
        let mut options = options();
        options.seed = seed;
        game.add_bot(clients.push_mut(linefill_shell::build_in(game, &setup, options)?));
    }
    while !clients[0].world().resource::<Standing>().is_over() {
        times.extend(answer()?.parse::<f64>());
        clients.iter_mut().try_for_each(|client| client.advance(1))?;
        turns.write_all(&[0])?;
    }
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.id()))?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).ok_or("no VmHWM")?;
    let mebibytes = peak.trim_end_matches("kB").trim().parse::<f64>()? / 1024.0;
    let busiest =
        clients.iter().filter_map(|it| Some(it.traffic()?.most_received_per_second)).max();
    drop(turns);
    server.wait()?;
    times.sort_by(f64::total_cmp);
    Ok((times, [mebibytes, busiest.unwrap_or(0) as f64 / 1000.0]))
}

fn main() -> Outcome<ExitCode> {
    if let [_, name, level, people] = &Vec::from_iter(std::env::args())[..] {
        let game = GAMES.into_iter().find(|game| game.name() == name).ok_or("no such game")?;
        return serve(game, level, people.parse()?).map(|()| ExitCode::SUCCESS);
    }
    let mut status = ExitCode::SUCCESS;
    println!("level     clients  bots  median ms  99% ms  slowest ms   MiB  kB/s");
    for game in GAMES {
        for (level, people) in game.match_levels().iter().flat_map(|level| [(level, 8), (level, 1)])
        {
            let (times, [mebibytes, rate]) = measure(game, level, people)?;
            let [median, high, slowest] =
                [50, 99, 100].map(|it| times[(times.len() - 1) * it / 100]);
            let name = level.file_stem().unwrap_or_default().display().to_string();
            let bots = Match::SEATS - people;
            println!(
                "{name:10}{people:7}{bots:6}{median:11.3}{high:8.3}{slowest:12.3}{mebibytes:6.1}{rate:6.1}"
            );
            if [high, mebibytes, rate].into_iter().zip(BUDGET).any(|(used, most)| used >= most) {
                eprintln!("error: {name} is over its budget of {BUDGET:?}");
                status = ExitCode::FAILURE;
            }
        }
    }
    Ok(status)
}
