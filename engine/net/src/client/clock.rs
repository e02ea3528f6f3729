//! Which tick a client should be running, and which of the server's it should be showing.
//!
//! Both are its own clock plus an offset. The server says how early an input came, and the client
//! knows the offset with which it sent that one. Together they give the offset that would have been
//! just enough, whatever it has become since, so the estimate cannot chase its own tail.

use std::collections::VecDeque;
use std::time::Duration;

use linefill_sim::Time;

use crate::after;

/// Three seconds of snapshots, of which the worst few are put down to chance.
const WINDOW: usize = 90;
const OUTLIERS: usize = 2;
/// The most by which a clock runs fast or slow to meet its goal, which nobody can see.
const SLEW: f64 = 0.04;
/// One that is further off than this many ticks is set at once.
const LEAP: f64 = 6.0;
/// The ticks to spare that an input is given, and those that cover the gap between two snapshots and
/// the loss of one.
const INPUT_MARGIN: f64 = 2.0;
const SNAPSHOT_MARGIN: f64 = 4.0;
/// A world that is further from its tick than this is put there without running any.
const MOST_TICKS: i64 = 30;

/// What a frame has to do.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pace {
    /// How many ticks are due.
    pub ticks: u64,
    /// How far the frame is between the last two, from 0 to 1.
    pub blend: f32,
}

/// A value that eases towards nearly the highest of its recent samples.
#[derive(Default)]
struct Ceiling {
    samples: VecDeque<f64>,
    goal: f64,
    value: f64,
}

impl Ceiling {
    fn note(&mut self, sample: f64) {
        const RECENT: usize = 8;
        self.samples.truncate(WINDOW - 1);
        self.samples.push_front(sample);
        // After a stall of the server's, the old samples are of another clock.
        if self.samples.iter().take(RECENT).all(|&it| it < self.goal - 4.0 * LEAP) {
            self.samples.truncate(RECENT);
        }
        let mut sorted = Vec::from(self.samples.clone());
        sorted.sort_by(|a, b| b.total_cmp(a));
        self.goal = sorted[OUTLIERS.min(sorted.len() / 4)];
        if (self.goal - self.value).abs() > LEAP || sorted.len() == 1 {
            self.value = self.goal;
        }
    }

    fn advance(&mut self, ticks: f64) {
        self.value += (self.goal - self.value).clamp(-SLEW * ticks, SLEW * ticks);
    }
}

#[derive(Default)]
pub(super) struct Clock {
    /// In ticks, from the first snapshot.
    local: f64,
    /// That snapshot's tick.
    origin: Option<u64>,
    /// How far the tick to run is ahead of `local`, and the tick to show behind it.
    lead: Ceiling,
    lag: Ceiling,
}

impl Clock {
    pub fn advance(&mut self, elapsed: Duration) {
        let ticks = elapsed.as_secs_f64() * f64::from(Time::TICKS_PER_SECOND);
        self.local += ticks;
        self.lead.advance(ticks);
        self.lag.advance(ticks);
    }

    pub fn lead(&self) -> f64 {
        self.lead.value
    }

    pub fn note_snapshot(&mut self, tick: u64, round_trip: f64) {
        if self.origin.is_none() {
            let guess = round_trip * f64::from(Time::TICKS_PER_SECOND) + INPUT_MARGIN + 0.5;
            (self.local, self.lead.goal, self.lead.value) = (0.0, guess, guess);
        }
        let origin = *self.origin.get_or_insert(tick);
        self.lag.note(self.local - after(tick, origin) as f64 + SNAPSHOT_MARGIN);
    }

    /// An input that was made with some lead has had so many ticks to spare.
    pub fn note_input(&mut self, lead: f64, spare: i32) {
        // It waited for its frame, and whole ticks cannot say for how long.
        self.lead.note(lead.floor() + 0.5 - f64::from(spare) + INPUT_MARGIN);
    }

    /// How many ticks a world that is at `tick` should run. One that is far off is moved.
    pub fn pace(&self, tick: &mut u64) -> Pace {
        let Some(origin) = self.origin else { return Pace { ticks: 0, blend: 1.0 } };
        let now = self.local + self.lead.value;
        let goal = origin.wrapping_add_signed(now.floor() as i64);
        if !(-MOST_TICKS..=MOST_TICKS).contains(&after(goal, *tick)) {
            *tick = goal.wrapping_sub(1);
        }
        match u64::try_from(after(goal, *tick)) {
            Ok(ticks) => Pace { ticks, blend: (now - now.floor()) as f32 },
            Err(_) => Pace { ticks: 0, blend: 1.0 },
        }
    }

    /// The server's tick to show when this world's is `tick`, and how far past it.
    pub fn shown(&self, tick: u64) -> (u64, f32) {
        let back = -(self.lead.value + self.lag.value);
        (tick.wrapping_add_signed(back.floor() as i64), (back - back.floor()) as f32)
    }
}
