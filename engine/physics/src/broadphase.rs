//! Follows the pairs among boxes from tick to tick, at a cost that follows those that are awake.
//!
//! Awake boxes are swept against each other and looked up in a tree of the resting ones. Their pairs
//! are sorted, so one merge with the last tick's tells which have begun and which have ended. A pair
//! whose boxes have both come to rest is set aside until either is disturbed.

use std::collections::BTreeSet;

use linefill_base::{Tier, dispatch, probe};
use rayon::prelude::*;

use crate::buffers::{emptied, first};
use crate::tree::{Stack, meeting, zone};
use crate::{LayerMatrix, Pair, Proxy, Sweep, Tree};

/// The awake boxes that one task looks up.
const CHUNK: usize = 2048;

/// Boxes that are awake, at rest or gone, and the pairs that they make. A pair is two ids, lower first.
///
/// A pair begins only while one of its boxes is awake, so static boxes never pair with each other.
/// It ends, exactly once, when they part or either goes. Give an id to another body only after a run
/// in which it was gone.
#[derive(Default)]
pub struct Broadphase<const D: usize> {
    sweep: Sweep<D>,
    resting: Tree<D>,
    layers: LayerMatrix,
    pairs: Vec<Pair>,
    /// The pairs of the run before, with those that have been disturbed since.
    earlier: Vec<Pair>,
    /// Pairs of resting boxes, each both ways round.
    dormant: BTreeSet<Pair>,
    found: Vec<Vec<Pair>>,
    begun: Vec<Pair>,
    ended: Vec<Pair>,
    invalid: Vec<u32>,
}

fn ordered(a: u32, b: u32) -> Pair {
    [a.min(b), a.max(b)]
}

/// It sorts as the pair does, in one comparison.
fn key(&[low, high]: &Pair) -> u64 {
    u64::from(low) << 32 | u64::from(high)
}

impl<const D: usize> Broadphase<D> {
    /// Puts boxes to rest, as static or sleeping ones are, or moves those that rest. They then cost a
    /// run nothing unless an awake box comes near. Panics as [`Tree::insert`] does.
    pub fn rest(&mut self, ids: &[u32], boxes: &[Proxy<D>]) {
        self.resting.insert(ids, boxes);
        ids.iter().for_each(|&id| self.disturb(id));
    }

    /// Takes away a resting box. An awake one goes by being left out of the next run.
    pub fn remove(&mut self, id: u32) {
        if self.resting.remove(id) {
            self.disturb(id);
        }
    }

    /// Finds the pairs of the boxes that are awake now, each of which has an id of its own. Any that
    /// rested wake up. Large inputs are split across the current rayon pool.
    ///
    /// Panics if the lists differ in length.
    pub fn run(&mut self, tier: Tier, ids: &[u32], awake: &[Proxy<D>], layers: &LayerMatrix) {
        assert_eq!(ids.len(), awake.len(), "each box needs an id");
        let _zone = zone("Broadphase::run");
        if !self.resting.is_empty() {
            ids.iter().for_each(|&id| self.remove(id));
        }
        if std::mem::replace(&mut self.layers, *layers) != *layers {
            self.earlier
                .extend(std::mem::take(&mut self.dormant).into_iter().filter(|[a, b]| a < b));
        }
        let disturbed = !self.earlier.is_empty();
        self.earlier.extend_from_slice(&self.pairs);
        if disturbed {
            self.earlier.sort_unstable_by_key(key);
        }
        self.find_pairs(tier, ids, awake);
        self.compare();
    }

    /// The latest run's pairs that have an awake box, sorted.
    pub fn pairs(&self) -> &[Pair] {
        &self.pairs
    }

    /// The pairs that began in the latest run, sorted.
    pub fn begun(&self) -> &[Pair] {
        &self.begun
    }

    /// The pairs that ended in the latest run, sorted.
    pub fn ended(&self) -> &[Pair] {
        &self.ended
    }

    /// The ids of the awake boxes that the latest run left out as not [valid](Proxy::is_valid).
    pub fn invalid(&self) -> &[u32] {
        &self.invalid
    }

    /// The resting boxes, for queries.
    pub fn resting(&self) -> &Tree<D> {
        &self.resting
    }

    fn disturb(&mut self, id: u32) {
        while let Some(&[_, other]) = self.dormant.range([id, 0]..=[id, u32::MAX]).next() {
            self.dormant.remove(&[id, other]);
            self.dormant.remove(&[other, id]);
            self.earlier.push(ordered(id, other));
        }
    }

    fn find_pairs(&mut self, tier: Tier, ids: &[u32], awake: &[Proxy<D>]) {
        let Self { sweep, resting, layers, pairs, found, invalid, .. } = self;
        sweep.run(tier, awake, layers);
        invalid.clear();
        invalid.extend(sweep.invalid().iter().map(|&index| ids[index as usize]));

        let chunks = probe::chunks();
        let look_up = |(found, (ids, awake)): (&mut Vec<Pair>, (&[u32], &[Proxy<D>]))| {
            let _zone = chunks.zone();
            let (found, mut stack) = (emptied(found, ids.len()), Stack::new());
            dispatch!(tier, simd => {
                for (&id, proxy) in ids.iter().zip(awake).filter(|(_, proxy)| proxy.is_valid()) {
                    let (corners, layers) = ([proxy.min, proxy.max], layers.row(proxy.layer));
                    meeting((simd, &mut stack), resting, corners, layers, |other| found.push(ordered(id, other)));
                }
            });
        };
        let found = first(found, if resting.is_empty() { 0 } else { awake.len().div_ceil(CHUNK) });
        match &mut *found {
            [] => {}
            [only] => look_up((only, (ids, awake))),
            all => all
                .par_iter_mut()
                .zip(ids.par_chunks(CHUNK).zip(awake.par_chunks(CHUNK)))
                .for_each(look_up),
        }

        emptied(pairs, sweep.pairs().len() + found.iter().map(Vec::len).sum::<usize>());
        pairs.extend(sweep.pairs().iter().map(|&[a, b]| ordered(ids[a as usize], ids[b as usize])));
        found.iter().for_each(|found| pairs.extend_from_slice(found));
        pairs.sort_unstable_by_key(key);
    }

    fn compare(&mut self) {
        let Self { resting, layers, pairs, earlier, dormant, begun, ended, .. } = self;
        let (begun, ended) = (emptied(begun, pairs.len()), emptied(ended, earlier.len()));
        let mut now = pairs.iter().peekable();
        for pair @ [a, b] in earlier.drain(..) {
            begun.extend(std::iter::from_fn(|| now.next_if(|new| key(new) < key(&pair))));
            if now.next_if_eq(&&pair).is_some() {
                continue;
            }
            match resting.get(a).zip(resting.get(b)) {
                Some((one, other))
                    if one.overlaps(&other) && layers.collide(one.layer, other.layer) =>
                {
                    dormant.extend([[a, b], [b, a]]);
                }
                _ => ended.push(pair),
            }
        }
        begun.extend(now);
    }
}
