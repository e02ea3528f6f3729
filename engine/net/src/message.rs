//! What the two ends of a connection say to each other, as postcard writes it.

use serde::{Deserialize, Serialize};

use crate::{ChatLine, Order};

/// Raise it when anything that is sent changes.
pub(crate) const REVISION: u32 = 1;
/// The most ticks of input in one message.
pub(crate) const MOST_INPUTS: usize = 32;

/// From a client.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Up {
    /// Unreliable. It repeats every input that the server has not said that it has.
    Inputs {
        /// The tick of the newest snapshot that has arrived.
        seen: Option<u64>,
        first: u64,
        /// For each tick from the first, how its actions differ from those before.
        changes: Vec<i64>,
    },
    Order(Order),
    Chat(String),
    /// Asks for the parcel of a level.
    Want(usize),
    /// It has entered the level of this round.
    Loaded(u32),
}

/// From the server.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Down {
    /// Unreliable.
    Snapshot(Snapshot),
    /// Unreliable, and the last.
    Goodbye(String),
    Welcome {
        seat: usize,
    },
    /// The next level of the playlist.
    Listed {
        name: String,
        id: u64,
        bytes: usize,
    },
    Chat(ChatLine),
    Event {
        /// That of the first snapshot to show what it did.
        tick: u64,
        round: Option<u32>,
        kind: usize,
        words: Vec<i64>,
    },
    /// The next bytes of the parcel that was asked for.
    Chunk(Vec<u8>),
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Snapshot {
    /// How many ticks had ended.
    pub tick: u64,
    /// How many ticks older the snapshot is that it differs from. With 0, it stands alone.
    pub age: u8,
    /// The round whose level the world holds.
    pub round: Option<u32>,
    /// The newest input that has arrived, from this tick.
    pub heard: i32,
    /// Of those that have arrived since the last snapshot, the tightest: its tick, from this one, and
    /// how many ticks it had to spare.
    pub tightest: Option<(i32, i32)>,
    pub changes: Vec<i64>,
}

pub(crate) fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("memory takes any message")
}

pub(crate) fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Option<T> {
    postcard::from_bytes(bytes).ok()
}
