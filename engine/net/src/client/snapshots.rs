//! The last two seconds of the server's states.

use std::collections::VecDeque;

use crate::after;
use crate::message::Snapshot;
use crate::replication::state::State;

const KEPT: usize = 64;

pub(super) struct Received {
    pub tick: u64,
    pub round: Option<u32>,
    pub state: State,
}

/// A time between two states.
pub(super) struct Moment<'a> {
    pub from: &'a Received,
    pub to: &'a Received,
    /// How far it is from one to the other.
    pub share: f32,
}

/// Oldest first.
#[derive(Default)]
pub(super) struct Snapshots(VecDeque<Received>);

impl Snapshots {
    /// Keeps one that is new and makes sense, and returns whether it is the newest.
    pub fn add(
        &mut self,
        &Snapshot { tick, age, round, ref changes, .. }: &Snapshot,
    ) -> Option<bool> {
        let (find, nothing) = (|tick| self.0.iter().find(|it| it.tick == tick), State::default());
        let older = if age == 0 { &nothing } else { &find(tick.wrapping_sub(age.into()))?.state };
        let state = older.with(changes).filter(|_| find(tick).is_none())?;
        let at = self.0.iter().rposition(|it| after(tick, it.tick) > 0).map_or(0, |at| at + 1);
        self.0.insert(at, Received { tick, round, state });
        let is_newest = at + 1 == self.0.len();
        self.0.drain(..self.0.len().saturating_sub(KEPT));
        Some(is_newest)
    }

    pub fn newest(&self) -> Option<&Received> {
        self.0.back()
    }

    /// Those of a round on either side of a time. Before the first and after the last, time stands still.
    pub fn around(&self, (tick, fraction): (u64, f32), round: Option<u32>) -> Option<Moment<'_>> {
        let all = || self.0.iter().filter(|it| it.round == round);
        let (from, to) = (
            all().rfind(|it| after(it.tick, tick) <= 0),
            all().find(|it| after(it.tick, tick) > 0),
        );
        let (from, to) = (from.or(to)?, to.or(from)?);
        let share = match after(to.tick, from.tick) {
            0 => 0.0,
            gap => (after(tick, from.tick) as f32 + fraction) / gap as f32,
        };
        Some(Moment { from, to, share })
    }
}
