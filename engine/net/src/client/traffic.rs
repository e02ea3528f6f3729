//! How a connection is doing.

use std::time::Duration;

use serde::Serialize;

/// A smaller correction, in metres, cannot be seen.
const VISIBLE: f32 = 0.005;

/// The figures of a client's connection. Bytes count the headers of IPv4 and UDP.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Traffic {
    /// From sending a packet until it is acknowledged, which takes up to two ticks at the server.
    pub round_trip_ms: f32,
    /// The share of the packets sent lately that were lost.
    pub loss: f32,
    /// The bytes that were received in the last whole second.
    pub received_per_second: u64,
    /// Likewise sent.
    pub sent_per_second: u64,
    /// The most that were received in any second.
    pub most_received_per_second: u64,
    /// How often the server has moved the player's character by over 5 mm.
    pub corrections: u64,
    /// The furthest that it has, in metres.
    pub largest_correction: f32,
}

#[derive(Default)]
pub(super) struct Meter {
    traffic: Traffic,
    /// The time since the bytes were counted, and that count.
    span: Duration,
    counted: [u64; 2],
}

impl Meter {
    pub fn advance(&mut self, elapsed: Duration, bytes: [u64; 2]) {
        self.span += elapsed;
        if self.span >= Duration::from_secs(1) {
            let (seconds, before) = (
                std::mem::take(&mut self.span).as_secs_f64(),
                std::mem::replace(&mut self.counted, bytes),
            );
            let [received, sent] =
                [0, 1].map(|way| ((bytes[way] - before[way]) as f64 / seconds) as u64);
            let it = &mut self.traffic;
            (it.received_per_second, it.sent_per_second) = (received, sent);
            it.most_received_per_second = it.most_received_per_second.max(received);
        }
    }

    pub fn note_correction(&mut self, metres: f32) {
        self.traffic.corrections += u64::from(metres > VISIBLE);
        self.traffic.largest_correction = self.traffic.largest_correction.max(metres);
    }

    pub fn traffic(&self, round_trip: f64, loss: f64) -> Traffic {
        Traffic { round_trip_ms: round_trip as f32 * 1000.0, loss: loss as f32, ..self.traffic }
    }
}

impl std::fmt::Display for Traffic {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { round_trip_ms, corrections, largest_correction, .. } = self;
        let [received, sent] =
            [self.received_per_second, self.sent_per_second].map(|it| it as f32 / 1000.0);
        write!(f, "round trip {round_trip_ms:.0} ms, loss {:.1} %, ", self.loss * 100.0)?;
        write!(f, "in {received:.1} kB/s, out {sent:.1} kB/s, ")?;
        write!(f, "corrections {corrections}, the largest {largest_correction:.2} m")
    }
}
