//! Matches for up to eight players: connections, replication, prediction and the lobby.
//!
//! One world is the authority. All that reaches it from outside is each seat's actions and a few
//! [`Notice`]s, so a match repeats from its recording like any other run. A [`Server`] sends that
//! world to [`Client`]s, and never changes it. A match with no server is the same world alone.
//!
//! Nothing here reads a clock: the caller says how much time has passed.
//!
//! This crate is a part of `linefill`. Depend on that: what it does not re-export may change in any release.
#![forbid(unsafe_code)]

mod client;
mod flow;
#[cfg(fuzzing)]
pub mod fuzzing;
mod lobby;
mod message;
mod parcel;
mod pilot;
mod playlist;
mod replication;
mod server;
mod text;
mod transport;

pub use client::{Client, Joining, Pace, Traffic};
pub use flow::{Here, Player, began, entered_level, in_play, level_entities};
pub use lobby::{Match, Notice, Order, Placing, Seat, Stage};
pub use parcel::Parcel;
pub use pilot::{Body, Pilot};
pub use playlist::{Listing, Playlist};
pub use replication::{Protocol, Replicated, Sending, To};
pub use server::{Hosting, Server};
pub use text::{ChatLine, LONGEST_CHAT, LONGEST_NAME};
pub use transport::{DEFAULT_PORT, Link, resolve};

use std::time::Duration;

const TICK: Duration =
    Duration::from_nanos(1_000_000_000 / linefill_sim::Time::TICKS_PER_SECOND as u64 + 1);
/// Either end gives the other up after hearing nothing for this long.
const SILENCE: Duration = Duration::from_secs(5);

/// How many ticks one is after another, on a counter that wraps.
fn after(tick: u64, other: u64) -> i64 {
    tick.wrapping_sub(other) as i64
}

/// Property tests try the same cases on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(7);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
