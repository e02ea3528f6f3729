//! What the server keeps of one client.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use linefill_sim::Time;

use super::inputs::Inputs;
use crate::message::Down;
use crate::transport::{Lane, PIECE, Wire};
use crate::{ChatLine, Playlist, TICK};

/// The most of a client's reliable bytes that may wait for an earlier one.
const MOST_HELD: usize = 16 << 10;
/// What a chunk of a parcel leaves for its message's own bytes.
const CHUNK: usize = PIECE - 8;

/// Allows some things a second, and some more at once after a rest.
pub(super) struct Allowance {
    /// In ticks, of which one thing costs `price`.
    saved: u32,
    price: u32,
    most: u32,
}

impl Allowance {
    fn new(per_second: u32, at_once: u32) -> Self {
        let price = Time::TICKS_PER_SECOND / per_second;
        Self { saved: price * at_once, price, most: price * at_once }
    }

    pub fn spend(&mut self) -> bool {
        self.saved.checked_sub(self.price).map(|left| self.saved = left).is_some()
    }
}

pub(super) struct Peer {
    pub id: u64,
    pub address: SocketAddr,
    /// As the match has it, once it has taken the player in.
    pub name: Option<String>,
    pub wire: Wire,
    pub inputs: Inputs,
    /// The newest snapshot that it has.
    pub seen: Option<u64>,
    pub silence: Duration,
    /// Until it has, netcode has to be left to repeat its own welcome.
    pub has_spoken: bool,
    pub orders: Allowance,
    pub lines: Allowance,
    /// The parcel that it has asked for, and how many of its bytes have been sent.
    parcel: Option<(Arc<[u8]>, usize)>,
    /// A bit for each level that it has asked for. None is sent twice.
    asked: u32,
}

impl Peer {
    pub fn new(id: u64, address: SocketAddr) -> Self {
        let (name, inputs, seen, silence, has_spoken, parcel, asked) = Default::default();
        let (wire, orders, lines) =
            (Wire::new(MOST_HELD), Allowance::new(20, 60), Allowance::new(1, 4));
        Self {
            id,
            address,
            name,
            wire,
            inputs,
            seen,
            silence,
            has_spoken,
            orders,
            lines,
            parcel,
            asked,
        }
    }

    pub fn advance(&mut self) {
        self.silence += TICK;
        self.wire.advance(TICK);
        for allowance in [&mut self.orders, &mut self.lines] {
            allowance.saved = allowance.most.min(allowance.saved + 1);
        }
    }

    pub fn hear(&mut self, payload: &[u8], messages: &mut Vec<Vec<u8>>) {
        (self.silence, self.has_spoken) = (Duration::ZERO, true);
        self.wire.receive(payload, messages);
    }

    /// Sends a line that only this player sees.
    pub fn tell(&mut self, text: &str) {
        self.wire.send(Lane::Urgent, &Down::Chat(ChatLine::new(None, text)));
    }

    pub fn ask_for(&mut self, level: usize, playlist: &Playlist) {
        const _: () = assert!(Playlist::MOST <= u32::BITS as usize);
        let parcel = playlist.levels().get(level).and_then(|listing| listing.parcel.clone());
        if let Some(parcel) = parcel.filter(|_| self.asked >> level & 1 == 0) {
            self.asked |= 1 << level;
            self.parcel = Some((parcel, 0));
        }
    }

    /// Hands the wire as much of the parcel as it has room for.
    pub fn feed_parcel(&mut self) {
        while let Some((parcel, sent)) =
            self.parcel.as_mut().filter(|_| self.wire.has_room(Lane::Bulk))
        {
            let chunk = &parcel[*sent..parcel.len().min(*sent + CHUNK)];
            *sent += chunk.len();
            self.wire.send(Lane::Bulk, &Down::Chunk(chunk.into()));
            self.parcel.take_if(|(parcel, sent)| *sent == parcel.len());
        }
    }
}
