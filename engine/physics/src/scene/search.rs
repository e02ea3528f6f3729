//! Finds the pairs of pieces whose fat boxes have come to overlap.
//!
//! A pair is new if its boxes did not overlap at the last search, so no set of known pairs is needed.
//! If many boxes have moved they are all swept, and otherwise each that has looks in a tree.

use glam::Vec3;
use linefill_base::{dispatch, probe};

use super::Scene;
use super::body::{NONE, Spot};
use super::pair::{Pair, Role};
use crate::buffers::push_tight;
use crate::tree::{Stack, meeting};
use crate::{LayerMatrix, Proxy, Sweep};

/// Sweeping this many boxes costs about as much as moving one in a tree and looking round it.
const SWEPT_PER_LOOK: usize = 16;
/// A scene holds this many pairs, and so many more for each piece. Those of a heap grow as its square.
const SPARE_PAIRS: usize = 1 << 20;
/// A stack of the smallest cubes that the scene is tuned for has 62 for each.
const PAIRS_PER_PIECE: usize = 64;
/// What a sweep may meet beyond twice the limit. It meets some pairs again, and a body's own pieces too.
const SPARE_MEETINGS: usize = 1 << 25;

#[derive(Default)]
pub(super) struct Search<const D: usize> {
    sweep: Sweep<D>,
    movers: Vec<u32>,
    boxes: Vec<Proxy<D>>,
    /// The higher piece's number, then the lower's.
    found: Vec<u64>,
}

impl<const D: usize> Scene<D> {
    /// The pieces of all bodies that are not static.
    pub(super) fn movers(&self) -> impl Iterator<Item = usize> {
        let bodies = self.bodies.spots.iter().zip(&self.bodies.records);
        let moving = bodies.filter(|(spot, _)| !spot.is(Spot::STATIC));
        moving.flat_map(|(_, body)| self.pieces.of(body.first_piece))
    }

    /// Pairs that are found `late`, after the contacts, must look old to the next step. If there is no
    /// room for them all it adds none and returns false, and the next search tries again.
    pub(super) fn find_pairs(&mut self, layers: &LayerMatrix, late: bool) -> bool {
        if self.pieces.reboxed.is_empty() {
            return true;
        }
        let _zone = probe::zone("Scene::find_pairs");
        let mut search = std::mem::take(&mut self.scratch.search);
        let pieces = self.pieces.records.len() - self.pieces.free.len();
        let most = SPARE_PAIRS + PAIRS_PER_PIECE * pieces;
        let fits = self.search(&mut search, layers, most) && {
            search.found.sort_unstable();
            search.found.dedup();
            most.checked_sub(search.found.len()).is_some_and(|room| self.keeps_at_most(room))
        };
        if fits {
            for &key in &search.found {
                self.add_pair([key as u32, (key >> 32) as u32], late);
            }
            self.pieces.mark_searched();
        }
        // The first search finds every pair, and later ones a few.
        search.found.clear();
        search.found.shrink_to(self.pieces.records.len().max(1024));
        self.scratch.search = search;
        fits
    }

    /// Whether no more than so many of its pairs will outlast this step.
    fn keeps_at_most(&self, most: usize) -> bool {
        let lasts = |pair: &&Pair| {
            let [a, b] = pair.pieces.map(|piece| &self.pieces.fat[piece as usize]);
            let is_renewed = |&body: &u32| self.bodies.spots[body as usize].is(Spot::RENEWED);
            a.overlaps(b) && !pair.bodies.iter().any(is_renewed)
        };
        let lists = self.pairs.shards.iter().map(|shard| &shard.pairs);
        lists.clone().map(Vec::len).sum::<usize>() <= most
            || lists.flatten().filter(lasts).count() <= most
    }

    /// It may list a pair twice. It returns false if it has given up, as there are over `most`.
    fn search(&self, search: &mut Search<D>, layers: &LayerMatrix, most: usize) -> bool {
        let (Search { sweep, movers, boxes, found }, pieces) = (search, &self.pieces);
        let can_pair = |a: u32, b: u32| {
            let [a, b] = [a, b].map(|piece| &pieces.records[piece as usize]);
            a.body != b.body && !(a.is_trigger() && b.is_trigger())
        };
        let offer = |found: &mut Vec<u64>, a: u32, b: u32| {
            if !pieces.searched[a as usize].overlaps(&pieces.searched[b as usize]) && can_pair(a, b)
            {
                found.push(u64::from(a.max(b)) << 32 | u64::from(a.min(b)));
            }
        };
        let (mut moving, mut still) = (0, 0);
        for record in pieces.reboxed.iter().map(|&piece| &pieces.records[piece as usize]) {
            *if record.is_static() { &mut still } else { &mut moving } += 1;
        }
        let sweeps = moving * SWEPT_PER_LOOK > self.bodies.spots.len().max(256);
        if sweeps {
            movers.clear();
            self.movers().for_each(|piece| push_tight(movers, piece as u32));
            boxes.clear();
            movers.iter().for_each(|&piece| push_tight(boxes, pieces.proxy(piece as usize)));
            if !sweep.run_within(self.tier(), boxes, layers, SPARE_MEETINGS + 2 * most) {
                return false;
            }
            for &[a, b] in sweep.pairs() {
                offer(found, movers[a as usize], movers[b as usize]);
                if found.len() > most {
                    return false;
                }
            }
        }
        // After a sweep the tree of movers is not needed, even to meet new scenery.
        let lookers = if sweeps && still > 0 { &*movers } else { &pieces.reboxed };
        let trees = [(!sweeps).then(|| pieces.tree(false)), Some(pieces.tree(true))];
        let mut stack = Stack::new();
        dispatch!(self.tier(), simd => for &piece in lookers {
            let record = &pieces.records[piece as usize];
            let (corners, row) = (pieces.fat[piece as usize].corners(), layers.row(record.layer()));
            let count = if record.body == NONE { 0 } else { 2 - usize::from(record.is_static()) };
            for tree in trees[..count].iter().flatten() {
                meeting((simd, &mut stack), tree, corners, row, |other| offer(found, piece, other));
            }
            if found.len() > 2 * most {
                break;
            }
        });
        found.len() <= 2 * most
    }

    fn add_pair(&mut self, mut pieces: [u32; 2], late: bool) {
        if self.pieces.records[pieces[1] as usize].is_static() {
            pieces.reverse();
        }
        let [first, second] = pieces.map(|piece| &self.pieces.records[piece as usize]);
        let bodies = [first.body, second.body];
        let kinds = self.bodies.spots[first.body as usize].flags
            | self.bodies.spots[second.body as usize].flags;
        let role = match (first.is_trigger(), second.is_trigger()) {
            (true, false) => Role::FIRST_SENSES,
            (false, true) if !first.is_static() => Role::SECOND_SENSES,
            (_, true) => return,
            _ if kinds & Spot::CROWD != 0 => Role::CROWD,
            _ if kinds & Spot::DYNAMIC != 0 => Role::SOLID,
            _ => Role::WATCHED,
        };
        let mut pair = Pair::new(pieces, bodies, role);
        if late {
            pair.set_compared(Vec3::MAX, 0.0);
        }
        self.pairs.add(pair);
    }
}
