//! A UDP socket that never blocks, and can pretend to be on a bad link.

use std::collections::BTreeMap;
use std::io;
use std::net::SocketAddr;
#[cfg(not(fuzzing))]
use std::net::UdpSocket;
use std::time::Duration;

use linefill_base::Random;
use renetcode::NETCODE_MAX_PACKET_BYTES;

#[cfg(fuzzing)]
use crate::fuzzing::UdpSocket;

/// The most datagrams that are read at once, so that a flood cannot hold a tick up.
const MOST_AT_ONCE: usize = 512;
/// The most that a simulated link holds each way. It drops the rest, as a router would.
const MOST_HELD: usize = 8192;
/// How long a datagram that is to be overtaken is held back.
const DETOUR: Duration = Duration::from_millis(50);

/// A bad link to simulate, on top of the real one. It acts on what is sent and on what is received,
/// so one end is enough. The default changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// What is added to a round trip.
    pub delay: Duration,
    /// The most by which a round trip differs from that, either way.
    pub jitter: Duration,
    /// The share of datagrams that is lost, each way.
    pub loss: f32,
    /// The share that arrives twice.
    pub duplication: f32,
    /// The share that is held back for 50 ms, and overtaken.
    pub reordering: f32,
}

/// Datagrams on their way in one direction, by when they are due and then by number.
struct Flight {
    link: Link,
    random: Random,
    held: BTreeMap<(Duration, u64), (SocketAddr, Vec<u8>)>,
    count: u64,
}

impl Flight {
    fn new(link: Link, seed: u64) -> Self {
        Self { link, random: Random::new(seed), held: BTreeMap::new(), count: 0 }
    }

    fn enter(&mut self, now: Duration, peer: SocketAddr, bytes: &[u8]) {
        let Self { link, random, held, count } = self;
        let copies =
            usize::from(random.unit() >= link.loss) << u8::from(random.unit() < link.duplication);
        for _ in 0..copies.min(MOST_HELD - held.len()) {
            let both_ways =
                (link.delay + link.jitter.mul_f32(2.0 * random.unit())).saturating_sub(link.jitter);
            let detour = if random.unit() < link.reordering { DETOUR } else { Duration::ZERO };
            *count += 1;
            held.insert((now + both_ways / 2 + detour, *count), (peer, bytes.into()));
        }
    }

    fn leave(&mut self, now: Duration) -> Option<(SocketAddr, Vec<u8>)> {
        self.held.first_entry().filter(|first| first.key().0 <= now).map(|first| first.remove())
    }
}

pub(crate) struct Socket {
    udp: UdpSocket,
    pub now: Duration,
    outward: Flight,
    inward: Flight,
}

impl Socket {
    pub fn bind(address: SocketAddr, link: Link, seed: u64) -> io::Result<Self> {
        let udp = UdpSocket::bind(address)?;
        udp.set_nonblocking(true)?;
        let (outward, inward) = (Flight::new(link, seed), Flight::new(link, !seed));
        Ok(Self { udp, now: Duration::ZERO, outward, inward })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.udp.local_addr()
    }

    pub fn send(&mut self, to: SocketAddr, bytes: &[u8]) {
        self.outward.enter(self.now, to, bytes);
        self.release(self.now);
    }

    /// Sends what the link has held until some time. A datagram that the system refuses is lost.
    pub fn release(&mut self, until: Duration) {
        while let Some((to, bytes)) = self.outward.leave(until) {
            _ = self.udp.send_to(&bytes, to);
        }
    }

    /// Lets time pass, and takes in what has come. One that is too long for a packet is dropped.
    pub fn advance(&mut self, elapsed: Duration) {
        self.now += elapsed;
        self.release(self.now);
        let mut buffer = [0; NETCODE_MAX_PACKET_BYTES + 1];
        for _ in 0..MOST_AT_ONCE {
            match self.udp.recv_from(&mut buffer) {
                Ok((length @ 1..=NETCODE_MAX_PACKET_BYTES, from)) => {
                    self.inward.enter(self.now, from, &buffer[..length]);
                }
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => break,
                // Windows reports here that an earlier datagram found no listener.
                _ => {}
            }
        }
    }

    pub fn receive(&mut self) -> Option<(SocketAddr, Vec<u8>)> {
        self.inward.leave(self.now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// When each of 10,000 datagrams, sent a millisecond apart, arrives, in order of arrival.
    fn arrivals(link: Link) -> Vec<(u64, u64)> {
        let (mut flight, mut arrived) = (Flight::new(link, 1), Vec::new());
        for millis in 0..11_000u64 {
            let now = Duration::from_millis(millis);
            if millis < 10_000 {
                flight.enter(now, ([127, 0, 0, 1], 1).into(), &millis.to_le_bytes());
            }
            while let Some((_, bytes)) = flight.leave(now) {
                arrived.push((u64::from_le_bytes(bytes.try_into().unwrap()), millis));
            }
        }
        arrived
    }

    #[test]
    fn each_fault_happens_as_often_and_as_much_as_it_is_asked_to() {
        let clean = Link::default();
        assert!(arrivals(clean).into_iter().eq((0..10_000).map(|sent| (sent, sent))));
        // Three standard deviations of these binomial counts are 65 and 90.
        assert!(arrivals(Link { loss: 0.05, ..clean }).len().abs_diff(9500) < 65);
        assert!(arrivals(Link { duplication: 0.1, ..clean }).len().abs_diff(11_000) < 90);
        let shuffled = arrivals(Link { reordering: 0.1, ..clean });
        assert!(shuffled.windows(2).filter(|two| two[1].0 < two[0].0).count().abs_diff(900) < 150);

        let [delay, jitter] = [150, 30].map(Duration::from_millis);
        let times = arrivals(Link { delay, jitter, ..clean }).into_iter().map(|it| it.1 - it.0);
        assert_eq!((times.clone().min(), times.clone().max()), (Some(61), Some(90)));
        assert!(times.sum::<u64>().abs_diff(755_000) < 3000);
    }
}
