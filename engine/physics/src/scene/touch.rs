//! Turns pieces' meetings and partings into one event for each two bodies.
//!
//! A count is kept of the touching pieces of each two bodies, so that a box that slides from one
//! triangle to the next, or whose shapes are replaced, never ceases to touch the ground.

use bytemuck::{Pod, Zeroable};

use super::Scene;
use super::pair::{Pair, Role};
use crate::buffers::push_tight;

const TRIGGER: u32 = 1 << 31;

/// Two bodies began or ceased to touch. Solid ones touch when they are within 2 cm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Touch {
    /// For a trigger, the trigger's owner is first.
    pub owners: [u64; 2],
    /// Whether the second entered or left a trigger of the first.
    pub trigger: bool,
    /// Whether it began.
    pub began: bool,
}

/// Two bodies, the first marked if it is a trigger's, and how many of their pieces touch.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Touching {
    bodies: [u32; 2],
    count: i32,
}

/// The same, with a count to add.
pub(super) type Change = Touching;

impl Touching {
    /// For a pair that has just begun or ceased to touch.
    #[inline]
    pub fn of(pair: &Pair) -> Self {
        let [a, b] = pair.bodies;
        let bodies = match pair.role() {
            Role::FIRST_SENSES => [a | TRIGGER, b],
            Role::SECOND_SENSES => [b | TRIGGER, a],
            _ => [a.min(b), a.max(b)],
        };
        Self { bodies, count: if pair.is_touching() { 1 } else { -1 } }
    }

    #[inline]
    fn key(&self) -> u64 {
        u64::from(self.bodies[0]) << 32 | u64::from(self.bodies[1])
    }
}

#[derive(Default)]
pub(super) struct Ledger {
    changes: Vec<Change>,
    pub touches: Vec<Touch>,
}

impl<const D: usize> Scene<D> {
    pub(super) fn report_touches(&mut self) {
        let (Ledger { changes, touches }, list) = (&mut self.scratch.ledger, &mut self.touching);
        changes.clear();
        self.pairs.shards.iter_mut().for_each(|shard| changes.append(&mut shard.changes));
        changes.sort_unstable_by_key(Change::key);
        changes.dedup_by(|next, kept| {
            kept.count += if next.key() == kept.key() { next.count } else { 0 };
            next.key() == kept.key()
        });
        let (mut at, mut any_ended) = (0, false);
        // Only the newcomers are left in the list of changes.
        changes.retain(|change| {
            at += list[at..].iter().take_while(|known| known.key() < change.key()).count();
            let known = list.get_mut(at).filter(|known| known.key() == change.key());
            let before = known.as_ref().map_or(0, |known| known.count);
            let after = before + change.count;
            known.into_iter().for_each(|known| known.count = after);
            if (before == 0) != (after == 0) {
                let owners =
                    change.bodies.map(|body| self.bodies.records[(body & !TRIGGER) as usize].owner);
                touches.push(Touch {
                    owners,
                    trigger: change.bodies[0] & TRIGGER != 0,
                    began: after != 0,
                });
                any_ended |= after == 0;
            }
            before == 0 && after != 0
        });
        if any_ended {
            list.retain(|known| known.count != 0);
        }
        // Merged from the back, in place.
        let mut old = list.len();
        changes.iter().for_each(|&change| push_tight(list, change));
        for (left, change) in changes.iter().enumerate().rev() {
            while old > 0 && list[old - 1].key() > change.key() {
                list[old + left] = list[old - 1];
                old -= 1;
            }
            list[old + left] = *change;
        }
    }
}
