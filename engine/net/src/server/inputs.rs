//! One client's inputs, from their arrival to their tick.
//!
//! Each names the tick that it is for, and a tick takes one. So sending more gains nothing.

use crate::after;
use crate::message::MOST_INPUTS;
use crate::replication::state::read_difference;

/// How many ticks early or late an input may be.
const REACH: i64 = 60;
const SLOTS: u64 = 128;
/// For how many ticks a missing input is taken to be like the last.
const PATIENCE: i64 = 30;

#[derive(Default)]
pub(super) struct Inputs {
    /// By tick, modulo their number.
    slots: Vec<Option<(u64, Vec<i64>)>>,
    /// The newest that is due, even if it came too late.
    held: Option<(u64, Vec<i64>)>,
    heard: u64,
    /// Since the last report: the one with the fewest ticks to spare, and how many.
    tightest: Option<(u64, i64)>,
}

impl Inputs {
    /// Takes in a message, before the tick `now` runs.
    pub fn put(&mut self, first: u64, changes: &[i64], actions: usize, now: u64) {
        self.slots.resize(SLOTS as usize, None);
        let (mut words, mut before) = (changes.iter().copied().peekable(), Vec::new());
        for tick in (0..MOST_INPUTS as u64).map(|at| first.wrapping_add(at)) {
            let mut input = Vec::with_capacity(actions);
            // A game with no actions still says which ticks it has had.
            if words.peek().is_none()
                || read_difference(&before, actions.max(1), &mut words, &mut input).is_none()
            {
                return;
            }
            let (spare, slot) = (after(tick, now), &mut self.slots[(tick % SLOTS) as usize]);
            let is_new = slot.as_ref().is_none_or(|(known, _)| *known != tick);
            if is_new && self.tightest.is_none_or(|(_, least)| spare < least) {
                self.tightest = Some((tick, spare));
            }
            if (-REACH..=REACH).contains(&spare) {
                *slot = Some((tick, input.clone()));
                if spare < 0 && self.held.as_ref().is_none_or(|held| after(tick, held.0) > 0) {
                    self.held = slot.clone();
                }
            }
            (self.heard, before) = (tick, input);
        }
    }

    /// The words of the input for a tick.
    pub fn take(&mut self, tick: u64) -> &[i64] {
        let slot = self.slots.get((tick % SLOTS) as usize);
        if let Some(due) = slot.filter(|slot| slot.as_ref().is_some_and(|slot| slot.0 == tick)) {
            self.held.clone_from(due);
        }
        let held = self.held.as_ref().filter(|held| after(tick, held.0) <= PATIENCE);
        held.map_or(&[], |held| &held.1)
    }

    /// The `heard` and the `tightest` of a snapshot.
    pub fn report(&mut self, tick: u64) -> (i32, Option<(i32, i32)>) {
        let narrow = |ticks: i64| ticks.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        let tightest =
            self.tightest.take().map(|(at, spare)| (narrow(after(at, tick)), narrow(spare)));
        (narrow(after(self.heard, tick)), tightest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tick_takes_its_own_input_however_many_are_sent_and_a_gap_repeats_the_last_for_a_while() {
        let (mut inputs, now) = (Inputs::default(), u64::MAX - 2);
        // A mask of 1 and a difference of 1: the one action counts up.
        (0..50).for_each(|_| inputs.put(now, &[1; 2 * 5], 1, now));
        inputs.put(now.wrapping_add(1000), &[1, 99], 1, now);
        let taken = Vec::from_iter((0..40).map(|at| inputs.take(now.wrapping_add(at)).to_vec()));
        assert_eq!(taken[..6].concat(), [1, 2, 3, 4, 5, 5]);
        assert_eq!((&taken[34][..], &taken[35][..]), (&[5][..], &[][..]));
    }
}
