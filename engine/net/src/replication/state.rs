//! All that is replicated in one tick, and how one such state differs from another.
//!
//! The difference is itself words, which postcard writes in as few bytes as each needs. For each row
//! that has changed: the gap from the last key; its length plus one, or 0 if it has gone; and its words,
//! as a mask of those that differ and then the differences.

use std::ops::Range;

use super::words::MOST_WORDS;
use super::{Id, channel};

const MASK_WORDS: usize = 62;
/// A difference that would make a larger state is refused.
const MOST_ROWS: usize = 1 << 14;
const MOST_STATE_WORDS: usize = 1 << 17;

/// An entity's id, or 0 for resources, and then a channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key(pub Id, pub usize);

impl Key {
    fn number(self) -> i64 {
        i64::from(self.0) * channel::MOST as i64 + self.1 as i64
    }

    fn of(number: i64) -> Option<Self> {
        let (id, channel) = (number / channel::MOST as i64, number % channel::MOST as i64);
        Some(Self(id.try_into().ok()?, channel.try_into().ok()?))
    }
}

#[derive(Clone, Debug, PartialEq)]
struct Row {
    key: Key,
    words: Range<usize>,
    /// The only seat that may see it.
    seat: Option<usize>,
}

/// Rows in order of key.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct State {
    rows: Vec<Row>,
    words: Vec<i64>,
}

type Seen<'a> = (Key, &'a [i64]);

impl State {
    pub fn clear(&mut self) {
        self.rows.clear();
        self.words.clear();
    }

    /// Adds the row that `write` gives, after those of lower keys. Nothing is added if it fails or
    /// writes too much.
    pub fn push(
        &mut self,
        (key, seat): (Key, Option<usize>),
        write: impl FnOnce(&mut Vec<i64>) -> Option<()>,
    ) -> Option<()> {
        let start = self.words.len();
        let written = write(&mut self.words).filter(|()| self.words.len() - start <= MOST_WORDS);
        match written {
            Some(()) => self.rows.push(Row { key, words: start..self.words.len(), seat }),
            None => self.words.truncate(start),
        }
        written
    }

    pub fn is_within_limits(&self) -> bool {
        self.rows.len() <= MOST_ROWS && self.words.len() <= MOST_STATE_WORDS
    }

    pub fn get(&self, key: Key) -> Option<&[i64]> {
        let at = self.rows.binary_search_by_key(&key, |row| row.key).ok()?;
        Some(&self.words[self.rows[at].words.clone()])
    }

    /// Its rows, less those that are private to other seats than this.
    pub fn rows(&self, seat: Option<usize>) -> impl Iterator<Item = Seen<'_>> {
        let rows = self.rows.iter().filter(move |row| row.seat.is_none() || row.seat == seat);
        rows.map(|row| (row.key, &self.words[row.words.clone()]))
    }

    /// Each key whose row is not as it was in an older state, with its old and new words.
    pub fn changes<'a>(
        &'a self,
        older: &'a Self,
        seat: Option<usize>,
    ) -> impl Iterator<Item = (Key, Option<&'a [i64]>, Option<&'a [i64]>)> {
        let (mut old, mut new) = (older.rows(seat).peekable(), self.rows(seat).peekable());
        let merged = std::iter::from_fn(move || {
            let key = old.peek().into_iter().chain(new.peek()).map(|row| row.0).min()?;
            let (was, is) = (old.next_if(|row| row.0 == key), new.next_if(|row| row.0 == key));
            Some((key, was.map(|row| row.1), is.map(|row| row.1)))
        });
        merged.filter(|(_, was, is)| was != is)
    }

    /// How what a seat sees of it differs from what that seat saw of an older one.
    pub fn difference(&self, older: &Self, seat: usize) -> Vec<i64> {
        let (mut out, mut last) = (Vec::new(), -1);
        for (key, was, is) in self.changes(older, Some(seat)) {
            let gap = key.number() - std::mem::replace(&mut last, key.number()) - 1;
            out.extend([gap, is.map_or(0, |words| words.len() as i64 + 1)]);
            write_difference(was.unwrap_or_default(), is.unwrap_or_default(), &mut out);
        }
        out
    }

    /// The state that differs so from this one, if the words make sense.
    pub fn with(&self, difference: &[i64]) -> Option<Self> {
        let (mut words, mut old) = (difference.iter().copied(), self.rows(None).peekable());
        let (mut new, mut last) = (Self::default(), -1i64);
        let keep = |new: &mut Self, (key, words): Seen| {
            new.push((key, None), |all| {
                all.extend(words);
                Some(())
            })
        };
        while let Some(gap) = words.next() {
            last = last.checked_add(gap)?.checked_add(1)?;
            let (key, length) = (Key::of(last).filter(|_| gap >= 0)?, words.next()?);
            std::iter::from_fn(|| old.next_if(|row| row.0 < key))
                .try_for_each(|row| keep(&mut new, row))?;
            let was = old.next_if(|row| row.0 == key).map_or(&[][..], |row| row.1);
            if length != 0 {
                let length = usize::try_from(length).ok()? - 1;
                (length <= MOST_WORDS && new.is_within_limits()).then_some(())?;
                new.push((key, None), |all| read_difference(was, length, &mut words, all))?;
            }
        }
        old.try_for_each(|row| keep(&mut new, row))?;
        new.is_within_limits().then_some(new)
    }
}

/// Words past the end of `was` count as 0.
pub(crate) fn write_difference(was: &[i64], is: &[i64], out: &mut Vec<i64>) {
    let mut was = was.iter().copied();
    for chunk in is.chunks(MASK_WORDS) {
        let mask = out.len();
        out.push(0);
        for (bit, word) in chunk.iter().enumerate() {
            let difference = word.wrapping_sub(was.next().unwrap_or(0));
            if difference != 0 {
                out[mask] |= 1 << bit;
                out.push(difference);
            }
        }
    }
}

pub(crate) fn read_difference(
    was: &[i64],
    length: usize,
    words: &mut impl Iterator<Item = i64>,
    out: &mut Vec<i64>,
) -> Option<()> {
    let mut mask = 0;
    for at in 0..length {
        mask = if at % MASK_WORDS == 0 { words.next()? } else { mask >> 1 };
        let difference = if mask & 1 == 1 { words.next()? } else { 0 };
        out.push(was.get(at).unwrap_or(&0).wrapping_add(difference));
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;

    use super::*;

    type Plain = BTreeMap<(u32, usize), (Option<usize>, Vec<i64>)>;

    fn word() -> impl Strategy<Value = i64> {
        prop_oneof![6 => 0..3i64, 1 => -70..70i64, 1 => any::<i64>()]
    }

    fn plain() -> impl Strategy<Value = Plain> {
        let row = (prop::option::of(0..2usize), prop::collection::vec(word(), 0..130));
        prop::collection::btree_map((0..4u32, 0..3usize), row, 0..8)
    }

    fn state(plain: &Plain) -> State {
        let mut state = State::default();
        for (&(id, channel), (seat, words)) in plain {
            state
                .push((Key(id, channel), *seat), |all| {
                    all.extend(words);
                    Some(())
                })
                .unwrap();
        }
        state
    }

    proptest! {
        #![proptest_config(crate::seeded(300))]
        #[test]
        fn a_difference_leads_to_what_a_seat_may_see_and_no_more(old in plain(), new in plain()) {
            let (older, newer) = (state(&old), state(&new));
            let had = State::default().with(&older.difference(&State::default(), 1)).unwrap();
            let has = had.with(&newer.difference(&older, 1)).unwrap();
            let allowed = new.iter().filter(|(_, (seat, _))| *seat != Some(0));
            let allowed = allowed.map(|(&(id, channel), (_, words))| (Key(id, channel), &words[..]));
            prop_assert!(has.rows(None).eq(allowed));
            prop_assert!(newer.difference(&newer, 1).is_empty());
        }

        #[test]
        fn any_difference_is_refused_or_leaves_the_keys_in_order(
            old in plain(), difference in prop::collection::vec(word(), 0..12)
        ) {
            if let Some(new) = state(&old).with(&difference) {
                prop_assert!(new.rows.windows(2).all(|two| two[0].key < two[1].key));
            }
        }
    }
}
