//! The times that one thing took, in a fixed amount of memory.

use std::time::Duration;

/// The latest [`KEPT`](Self::KEPT) times that something took, and the worst ever. Only making one
/// allocates.
#[derive(Clone, Debug)]
pub struct Series {
    /// A ring of microseconds.
    samples: Vec<f32>,
    count: usize,
    /// The longest time and its tick, among the first few and among the rest.
    worst: [(f32, u64); 2],
}

impl Series {
    /// How many times are kept: over a minute of ticks.
    pub const KEPT: usize = 4096;
    /// How many of them count as recent.
    const RECENT: usize = 31;
    /// The first runs allocate their buffers, and so are expected to be slow.
    const SETTLING: usize = 3;

    /// Adds a time that was taken in a tick, or in the frame after it.
    pub fn push(&mut self, tick: u64, time: Duration) {
        let micros = time.as_nanos() as f32 / 1000.0;
        self.samples[self.count % Self::KEPT] = micros;
        let worst = &mut self.worst[usize::from(self.count >= Self::SETTLING)];
        if micros > worst.0 {
            *worst = (micros, tick);
        }
        self.count += 1;
    }

    /// The median of all that are kept, in microseconds; 0 if there are none.
    pub fn median_us(&self) -> f32 {
        self.quartile_of_latest::<{ Self::KEPT }>(2)
    }

    /// The median of about the last half second's, which is steady enough to read on screen.
    pub fn recent_us(&self) -> f32 {
        self.quartile_of_latest::<{ Self::RECENT }>(2)
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    /// The longest ever, in microseconds, and its tick.
    pub(crate) fn worst(&self) -> (f32, u64) {
        self.worst[usize::from(self.worst[1].0 > self.worst[0].0)]
    }

    /// As [`worst`](Self::worst), leaving out the first few.
    pub(crate) fn worst_once_settled(&self) -> (f32, u64) {
        self.worst[1]
    }

    /// The range of the middle half of the times, as a share of the median.
    pub(crate) fn spread(&self) -> f32 {
        let [low, median, high] = [1, 2, 3].map(|at| self.quartile_of_latest::<{ Self::KEPT }>(at));
        (high - low) / median.max(f32::MIN_POSITIVE)
    }

    fn quartile_of_latest<const MOST: usize>(&self, quartile: usize) -> f32 {
        let (mut latest, len) = ([0.0; MOST], self.count.clamp(1, MOST));
        for (slot, at) in latest[..len].iter_mut().zip((0..self.count).rev()) {
            *slot = self.samples[at % Self::KEPT];
        }
        *latest[..len].select_nth_unstable_by(len * quartile / 4, f32::total_cmp).1
    }
}

impl Default for Series {
    fn default() -> Self {
        Self { samples: vec![0.0; Self::KEPT], count: 0, worst: Default::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn medians_follow_the_latest_times_and_the_worst_is_never_forgotten() {
        let mut series = Series::default();
        assert_eq!(series.median_us(), 0.0);
        (0..10_000).for_each(|tick| series.push(tick, Duration::from_micros(10_000 - tick)));
        assert_eq!([series.recent_us(), series.median_us()], [16.0, 2049.0]);
        assert_eq!([series.worst(), series.worst_once_settled()], [(10_000.0, 0), (9997.0, 3)]);
        assert_eq!(series.spread(), 2048.0 / 2049.0);
    }
}
