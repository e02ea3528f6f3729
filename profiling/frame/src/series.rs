//! The times that one thing took, in a fixed amount of memory.

use std::time::Duration;

/// The latest [`KEPT`](Self::KEPT) times that something took, and the worst ever. Only making one
/// allocates.
#[derive(Clone, Debug)]
pub struct Series {
    /// A ring of microseconds.
    samples: Vec<f32>,
    count: usize,
    worst: f32,
}

impl Series {
    /// How many times are kept: over a minute of ticks.
    pub const KEPT: usize = 4096;
    /// How many of them count as recent.
    const RECENT: usize = 31;

    /// Adds a time.
    pub fn push(&mut self, time: Duration) {
        let micros = time.as_nanos() as f32 / 1000.0;
        self.samples[self.count % Self::KEPT] = micros;
        self.count += 1;
        self.worst = self.worst.max(micros);
    }

    /// The median of all that are kept, in microseconds; 0 if there are none.
    pub fn median_us(&self) -> f32 {
        self.median_of_latest::<{ Self::KEPT }>()
    }

    /// The median of about the last half second's, which is steady enough to read on screen.
    pub fn recent_us(&self) -> f32 {
        self.median_of_latest::<{ Self::RECENT }>()
    }

    /// The longest ever, in microseconds.
    pub fn worst_us(&self) -> f32 {
        self.worst
    }

    fn median_of_latest<const MOST: usize>(&self) -> f32 {
        let (mut latest, len) = ([0.0; MOST], self.count.clamp(1, MOST));
        for (slot, at) in latest[..len].iter_mut().zip((0..self.count).rev()) {
            *slot = self.samples[at % Self::KEPT];
        }
        *latest[..len].select_nth_unstable_by(len / 2, f32::total_cmp).1
    }
}

impl Default for Series {
    fn default() -> Self {
        Self { samples: vec![0.0; Self::KEPT], count: 0, worst: 0.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn medians_follow_the_latest_times_and_the_worst_is_never_forgotten() {
        let mut series = Series::default();
        assert_eq!(series.median_us(), 0.0);
        (1..=10_000).rev().for_each(|micros| series.push(Duration::from_micros(micros)));
        assert_eq!(
            [series.recent_us(), series.median_us(), series.worst_us()],
            [16.0, 2049.0, 10_000.0]
        );
    }
}
