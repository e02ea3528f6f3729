//! The flags of a match, and the command that serves one.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use linefill::net::{Hosting, Joining, LONGEST_NAME, Link, resolve};
use linefill::{Options, Tier};
use linefill_shell::{Game, Setup};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::Outcome;
use crate::games::{GAMES, level_file, named};

const MATCHES: &str = "Matches (Crystals and Race)";
const LINK: &str = "A simulated bad link";

#[derive(Args)]
pub struct LinkFlags {
    /// Add this many milliseconds to each round trip
    #[arg(long, value_name = "MS", help_heading = LINK, value_parser = value_parser!(u64).range(..=2000))]
    delay: Option<u64>,
    /// Vary that by up to this many either way
    #[arg(long, value_name = "MS", help_heading = LINK, value_parser = value_parser!(u64).range(..=2000))]
    jitter: Option<u64>,
    /// Lose this share of the packets, each way
    #[arg(long, value_name = "PERCENT", help_heading = LINK, value_parser = share)]
    loss: Option<f32>,
    /// Deliver this share twice
    #[arg(long, value_name = "PERCENT", help_heading = LINK, value_parser = share)]
    duplicate: Option<f32>,
    /// Hold this share back for 50 ms
    #[arg(long, value_name = "PERCENT", help_heading = LINK, value_parser = share)]
    reorder: Option<f32>,
}

impl LinkFlags {
    fn link(&self) -> Link {
        let mut link = Link::default();
        [link.delay, link.jitter] =
            [self.delay, self.jitter].map(|it| Duration::from_millis(it.unwrap_or(0)));
        [link.loss, link.duplication, link.reordering] =
            [self.loss, self.duplicate, self.reorder].map(Option::unwrap_or_default);
        link
    }
}

/// Those of `play`.
#[derive(Args)]
pub struct MatchFlags {
    /// Join the server at an address, such as 192.168.1.20 or localhost:27182
    #[arg(long, value_name = "ADDR", help_heading = MATCHES)]
    #[arg(conflicts_with_all = ["level", "bots", "record", "replay", "resume", "save"])]
    connect: Option<String>,
    /// The server's password
    #[arg(long, value_name = "TEXT", help_heading = MATCHES, requires = "connect")]
    password: Option<String>,
    /// Your name, of at most 16 characters
    #[arg(long, value_name = "TEXT", help_heading = MATCHES, value_parser = name)]
    name: Option<String>,
    /// How many bots to play against with no server (3 by default)
    #[arg(long, value_name = "N", help_heading = MATCHES, value_parser = value_parser!(u8).range(..8))]
    bots: Option<u8>,
    #[command(flatten)]
    link: LinkFlags,
}

impl MatchFlags {
    pub fn mistake(&self, game: &dyn Game) -> Option<String> {
        let is_used = self.connect.is_some() || self.name.is_some() || self.bots.is_some();
        if is_used && game.match_levels().is_empty() {
            Some(format!(
                "{} is for one player; --connect, --name and --bots are for matches",
                game.name()
            ))
        } else {
            let is_idle = self.connect.is_none() && self.link.link() != Link::default();
            is_idle.then(|| "there is no link to simulate without --connect".into())
        }
    }

    pub fn setup(self, level: Option<PathBuf>) -> Outcome<Setup> {
        let mut setup = Setup::default();
        (setup.level, setup.bots, setup.name) =
            (level, self.bots.map(usize::from), self.name.unwrap_or_default());
        if let Some(address) = self.connect {
            let joining = setup.joining.insert(Joining::new(resolve(&address)?));
            (joining.password, joining.link) =
                (self.password.unwrap_or_default(), self.link.link());
            joining.name.clone_from(&setup.name);
        }
        Ok(setup)
    }
}

#[derive(Args)]
pub struct Serve {
    /// The game
    #[arg(value_parser = PossibleValuesParser::new(served()).try_map(|name| named(&name).ok_or("")))]
    game: &'static dyn Game,
    /// Where to listen for UDP; 0.0.0.0 takes players from other machines
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:27182", value_parser = resolve)]
    bind: SocketAddr,
    /// Take this many players, and start when all are ready (by default, up to 8, and whoever is there)
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=8))]
    players: Option<u8>,
    /// Give this many seats to bots, until players need them
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..8))]
    bots: Option<u8>,
    /// The level that the lobby has picked: a file, or the name of a built-in one
    #[arg(long, value_name = "NAME_OR_FILE", value_parser = PathBufValueParser::new().map(level_file))]
    level: Option<PathBuf>,
    /// Keep traffic secret, and admit only those who know this
    #[arg(long, value_name = "TEXT", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    password: Option<String>,
    /// Exit after this many matches
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    matches: Option<u32>,
    /// Record the players' inputs, and a hash every second
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Save the last results, the state's hash and what each system cost, as JSON
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// The seed of the simulation's random numbers
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many threads work
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// The vector unit: scalar, sse4.2, avx2, avx512, neon or auto
    #[arg(long, value_name = "TIER", default_value = "auto")]
    simd: Tier,
    #[command(flatten)]
    link: LinkFlags,
}

impl Serve {
    pub fn run(self) -> Outcome {
        let (mut setup, mut hosting, mut options) =
            (Setup::default(), Hosting::default(), Options::default());
        (setup.level, setup.bots) = (self.level, self.bots.map(usize::from));
        (hosting.address, hosting.password) = (self.bind, self.password.unwrap_or_default());
        (hosting.players, hosting.matches, hosting.link) =
            (self.players.map(usize::from), self.matches, self.link.link());
        (options.record, options.report) = (self.record, self.report);
        (options.seed, options.threads, options.simd) = (self.seed, Some(self.threads), self.simd);
        let (app, serving) = linefill_shell::serve(self.game, &setup, &hosting, options)?;
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, serving.stop.clone())?;
        }
        let secrecy =
            if hosting.password.is_empty() { "with no password" } else { "with a password" };
        let addresses = Vec::from_iter(serving.addresses.iter().map(SocketAddr::to_string));
        linefill::say!("serving {} {secrecy} on {}", self.game.name(), addresses.join(" and "));
        Ok(app.run()?.to_string())
    }
}

fn served() -> impl Iterator<Item = &'static str> {
    GAMES.iter().filter(|game| !game.match_levels().is_empty()).map(|game| game.name())
}

fn share(text: &str) -> Result<f32, &'static str> {
    let percent =
        text.trim_end_matches('%').trim().parse().ok().filter(|it| (0.0..=100.0).contains(it));
    percent.map(|percent: f32| percent / 100.0).ok_or("expected a percentage from 0 to 100")
}

fn name(text: &str) -> Result<String, String> {
    match text.chars().count() {
        ..=LONGEST_NAME => Ok(text.into()),
        count => Err(format!("expected at most {LONGEST_NAME} characters, found {count}")),
    }
}
