//! Messages over one connection, packed into as few datagrams as they fit.
//!
//! Renet makes the reliable ones arrive, and measures the link. It is never given a message that it
//! would slice, since it trusts a slice's numbers. Unreliable messages are cut up here instead.

use std::time::Duration;

use renet::{ChannelConfig, ConnectionConfig, RenetClient, SendType};
use renetcode::NETCODE_MAX_PAYLOAD_BYTES;
use serde::{Deserialize, Serialize};

use crate::message::encode;

/// The longest reliable message, and the size to which unreliable ones are cut.
pub(crate) const PIECE: usize = 1100;
/// The most pieces of an unreliable message.
const MOST_PIECES: usize = 30;
const RESEND: Duration = Duration::from_millis(250);
/// The most reliable bytes in one flush.
const BURST: u64 = 12_000;
/// The most that may be unacknowledged, on each lane.
const WINDOW: [usize; 2] = [256 << 10, 96 << 10];

/// Reliable messages keep their order within a lane.
#[derive(Clone, Copy)]
pub(crate) enum Lane {
    Urgent,
    Bulk,
}

#[derive(Serialize, Deserialize)]
enum Piece<'a> {
    Renet(&'a [u8]),
    Loose { number: u8, index: u8, count: u8, bytes: &'a [u8] },
}

/// An unreliable message of which some pieces have come.
#[derive(Default)]
struct Partial {
    number: u8,
    since: Duration,
    pieces: Vec<Option<Vec<u8>>>,
}

pub(crate) struct Wire {
    renet: RenetClient,
    now: Duration,
    /// Whole pieces, encoded.
    waiting: Vec<Vec<u8>>,
    number: u8,
    partials: [Partial; 4],
}

impl Wire {
    /// `most_held` bounds the reliable bytes that may wait for an earlier one, on each lane.
    pub fn new(most_held: usize) -> Self {
        let lanes = |most: [usize; 2]| {
            let send_type = || SendType::ReliableOrdered { resend_time: RESEND };
            let lane = |(channel_id, max_memory_usage_bytes)| ChannelConfig {
                channel_id,
                max_memory_usage_bytes,
                send_type: send_type(),
            };
            (0..).zip(most).map(lane).collect()
        };
        let mut renet = RenetClient::new(ConnectionConfig {
            available_bytes_per_tick: BURST,
            client_channels_config: lanes(WINDOW),
            server_channels_config: lanes([most_held; 2]),
        });
        renet.set_connected();
        let (now, waiting, number, partials) = Default::default();
        Self { renet, now, waiting, number, partials }
    }

    pub fn advance(&mut self, elapsed: Duration) {
        self.now += elapsed;
        self.renet.update(elapsed);
    }

    /// Whether the other end has left too much unacknowledged, or sent too much out of order.
    pub fn is_broken(&self) -> bool {
        self.renet.is_disconnected()
    }

    /// In seconds.
    pub fn round_trip(&self) -> f64 {
        self.renet.rtt()
    }

    /// The share of what is sent that goes unacknowledged.
    pub fn loss(&self) -> f64 {
        self.renet.packet_loss()
    }

    pub fn has_room(&self, lane: Lane) -> bool {
        self.renet.can_send_message(lane as u8, PIECE)
    }

    /// Sends a message that will arrive. Returns false, and sends nothing, if it is too long.
    pub fn send(&mut self, lane: Lane, message: &impl Serialize) -> bool {
        let bytes = Some(encode(message)).filter(|bytes| bytes.len() <= PIECE);
        bytes.map(|bytes| self.renet.send_message(lane as u8, bytes)).is_some()
    }

    /// Likewise one that may be lost or overtaken.
    pub fn send_once(&mut self, message: &impl Serialize) -> bool {
        let bytes = encode(message);
        let count = bytes.len().div_ceil(PIECE);
        self.number = self.number.wrapping_add(1);
        for (index, bytes) in (0..).zip(bytes.chunks(PIECE)).filter(|_| count <= MOST_PIECES) {
            let (number, count) = (self.number, count as u8);
            self.waiting.push(encode(&Piece::Loose { number, index, count, bytes }));
        }
        count <= MOST_PIECES
    }

    /// Gives the payload of each datagram to send.
    pub fn flush(&mut self, mut send: impl FnMut(&[u8])) {
        let packets = self.renet.get_packets_to_send();
        let reliable = packets.iter().map(|packet| encode(&Piece::Renet(packet)));
        let mut payload = Vec::new();
        for piece in self.waiting.drain(..).chain(reliable) {
            if payload.len() + piece.len() > NETCODE_MAX_PAYLOAD_BYTES {
                send(&std::mem::take(&mut payload));
            }
            payload.extend(piece);
        }
        if !payload.is_empty() {
            send(&payload);
        }
    }

    /// Takes in a datagram's payload, and adds the messages that it completes. What makes no sense
    /// is dropped.
    pub fn receive(&mut self, payload: &[u8], messages: &mut Vec<Vec<u8>>) {
        #[cfg(fuzzing)]
        let payload = &crate::fuzzing::damaged(crate::fuzzing::Layer::Payload, payload);
        self.unpack(payload, messages);
        #[cfg(fuzzing)]
        for message in messages {
            *message = crate::fuzzing::damaged(crate::fuzzing::Layer::Message, message);
        }
    }

    fn unpack(&mut self, mut payload: &[u8], messages: &mut Vec<Vec<u8>>) {
        while let Ok((piece, rest)) = postcard::take_from_bytes(payload) {
            payload = rest;
            match piece {
                Piece::Renet(packet) if is_safe(packet) == Ok(true) => {
                    self.renet.process_packet(packet)
                }
                Piece::Loose { index: 0, count: 1, bytes, .. } => messages.push(bytes.into()),
                Piece::Loose { number, index, count, bytes } => {
                    messages.extend(self.gather(number, [index, count].map(usize::from), bytes));
                }
                Piece::Renet(_) => {}
            }
        }
        for lane in [Lane::Urgent, Lane::Bulk] {
            let next = || self.renet.receive_message(lane as u8);
            messages.extend(std::iter::from_fn(next).map(Vec::from));
        }
    }

    fn gather(&mut self, number: u8, [index, count]: [usize; 2], bytes: &[u8]) -> Option<Vec<u8>> {
        (index < count && count <= MOST_PIECES).then_some(())?;
        let partial = &mut self.partials[usize::from(number) % 4];
        // Numbers come round again after eight seconds of snapshots.
        let is_stale = self.now - partial.since > Duration::from_secs(2);
        if is_stale || partial.number != number || partial.pieces.len() != count {
            *partial = Partial { number, since: self.now, pieces: vec![None; count] };
        }
        partial.pieces[index] = Some(bytes.into());
        let is_whole = partial.pieces.iter().all(Option::is_some);
        is_whole.then(|| partial.pieces.drain(..).flatten().flatten().collect())
    }
}

/// Whether a packet of renet's is acknowledgements, or whole messages on a lane. Empty ones would
/// take memory without counting against its limit.
fn is_safe(packet: &[u8]) -> octets::Result<bool> {
    const MESSAGES: u8 = 0;
    const ACKNOWLEDGEMENTS: u8 = 4;
    let mut reader = octets::Octets::with_slice(packet);
    let (kind, _sequence) = (reader.get_u8()?, reader.get_varint()?);
    if kind != MESSAGES {
        return Ok(kind == ACKNOWLEDGEMENTS);
    }
    let mut is_sound = reader.get_u8()? <= Lane::Bulk as u8;
    for _ in 0..reader.get_u16()? {
        let _id = reader.get_varint()?;
        is_sound &= !reader.get_bytes_with_varint_length()?.is_empty();
    }
    Ok(is_sound)
}

#[cfg(test)]
mod tests {
    use linefill_base::Random;
    use proptest::prelude::*;

    use super::*;
    use crate::message::decode;

    #[test]
    fn reliable_messages_come_once_and_in_order_and_long_loose_ones_whole_or_not_at_all() {
        let (mut ends, mut random) = ([Wire::new(1 << 20), Wire::new(1 << 20)], Random::new(3));
        let (mut arrived, mut in_flight) = (Vec::new(), Vec::new());
        for step in 0..1200u32 {
            if step < 600 {
                assert!(ends[0].send(Lane::Urgent, &vec![step]));
                assert!(ends[0].send_once(&vec![step + 1000; 1500]));
            }
            for (from, end) in ends.iter_mut().enumerate() {
                end.advance(crate::TICK);
                end.flush(|payload| in_flight.push((1 - from, payload.to_vec())));
            }
            random.shuffle(&mut in_flight);
            for (to, payload) in in_flight.drain(in_flight.len() / 4..) {
                (0..random.below(3)).for_each(|_| ends[to].receive(&payload, &mut arrived));
            }
        }
        let messages = arrived.iter().map(|bytes| decode::<Vec<u32>>(bytes).unwrap());
        let (reliable, loose): (Vec<_>, Vec<_>) = messages.partition(|it| it.len() == 1);
        assert!(reliable.concat().into_iter().eq(0..600));
        assert!(loose.len() > 100 && loose.iter().all(|it| *it == vec![it[0]; 1500]));
    }

    #[test]
    fn a_message_over_the_limit_is_not_sent() {
        let mut wire = Wire::new(1);
        assert!(!wire.send(Lane::Bulk, &vec![1u8; PIECE]));
        assert!(!wire.send_once(&vec![1u8; PIECE * MOST_PIECES]));
        wire.flush(|payload| panic!("{} bytes", payload.len()));
    }

    proptest! {
        #![proptest_config(crate::seeded(2000))]
        #[test]
        fn no_payload_panics_or_gives_more_than_it_was(
            pieces in prop::collection::vec((0..3u8, prop::collection::vec(prop_oneof![0..5u8, any::<u8>()], 0..24)), 0..12)
        ) {
            let (mut wire, mut messages, mut given) = (Wire::new(1 << 10), Vec::new(), 0);
            for (kind, bytes) in pieces {
                let payload = if kind == 0 { bytes } else { encode(&Piece::Renet(&bytes)) };
                given += payload.len();
                wire.receive(&payload, &mut messages);
                wire.advance(crate::TICK);
                wire.flush(|_| {});
            }
            prop_assert!(messages.concat().len() <= given);
        }
    }
}
