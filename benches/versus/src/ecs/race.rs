//! The ways of doing one job, taking turns. Each returns a digest of its work, and all must agree.

use std::hint::black_box;
use std::time::{Duration, Instant};

use super::worlds::Side;
use crate::contest::Contest;

/// Adds up the parts of a turn that count.
#[derive(Default)]
pub struct Clock(Duration);

impl Clock {
    /// Out of line, so that a job is compiled alone, as a system would be.
    #[inline(never)]
    pub fn time<R>(&mut self, job: impl FnOnce() -> R) -> R {
        let started = Instant::now();
        let result = black_box(job());
        self.0 += started.elapsed();
        result
    }
}

struct Entrant<'a> {
    side: &'static str,
    way: String,
    turn: Box<dyn FnMut(&mut Clock) -> u64 + 'a>,
}

#[derive(Default)]
pub struct Race<'a>(Vec<Entrant<'a>>);

impl<'a> Race<'a> {
    pub fn enter<S: Side>(
        &mut self,
        way: &str,
        world: S,
        turn: impl FnMut(&mut Clock, &mut S) -> u64 + 'a,
    ) {
        self.enter_as(S::NAME, way, world, turn);
    }

    pub fn enter_as<State: 'a>(
        &mut self,
        side: &'static str,
        way: &str,
        state: State,
        turn: impl FnMut(&mut Clock, &mut State) -> u64 + 'a,
    ) {
        // A turn may own a flecs query, which has to be dropped before its world.
        let mut in_drop_order = (turn, state);
        let turn = Box::new(move |clock: &mut Clock| {
            let (turn, state) = &mut in_drop_order;
            turn(clock, state)
        });
        self.0.push(Entrant { side, way: way.into(), turn });
    }

    /// For a job that is too large for the caches.
    pub fn run(self, contest: &mut Contest, rounds: usize) {
        self.rounds(contest, rounds, 0);
    }

    /// For a small job. Each timed turn follows an untimed one, so that an entrant finds the caches
    /// and the heap as it left them, and not as the entrant before it did.
    pub fn run_warm(self, contest: &mut Contest, rounds: usize) {
        self.rounds(contest, rounds, 1);
    }

    fn rounds(mut self, contest: &mut Contest, rounds: usize, rehearsals: usize) {
        contest.rounds(2, rounds, |contest| {
            let mut expected = None;
            for Entrant { side, way, turn } in &mut self.0 {
                for _ in 0..rehearsals {
                    turn(&mut Clock::default());
                }
                let mut clock = Clock::default();
                let digest = turn(&mut clock);
                assert_ne!(digest, 0, "{side} ({way}) did nothing");
                assert_eq!(digest, *expected.get_or_insert(digest), "{side} ({way}) disagrees");
                contest.record(side, way, clock.0);
            }
        });
    }
}
