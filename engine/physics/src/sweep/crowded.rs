//! Searches a strip in which a sweep would test each box against very many others.
//!
//! One set of cuts cannot suit every part of a scene of clusters, or of corridors that turn. So such a
//! strip is swept as a scene of its own, with its own axis and cuts. Where cutting no longer shrinks
//! it, as in a heap, a tree takes over, which can pass by whole groups of layers that do not collide.

use linefill_base::{dispatch, probe};

use super::bins::Entry;
use super::{Bounded, Pair, Proxy, Run, Search};
use crate::buffers::emptied;
use crate::tree::{Stack, meeting};
use crate::{Layer, Tree};

/// The candidates for each box from which a second sweep pays, and from which a tree does.
const SWEEP_PAYS: usize = 96;
const TREE_PAYS: usize = 1024;
const DEEPEST: u32 = 4;

#[derive(Default)]
pub(super) struct Crowded<const D: usize> {
    boxes: Vec<Proxy<D>>,
    inner: Search<D>,
    held: Vec<u32>,
    tree: Tree<D>,
}

impl<const D: usize> Crowded<D> {
    /// Adds the pairs that a strip owns and returns true, unless a plain sweep of it would be faster.
    pub fn search(
        crowded: &mut Option<Box<Self>>,
        run: Run,
        entries: &[Entry<D>],
        candidates: usize,
        pairs: &mut Vec<Pair>,
    ) -> bool {
        let has_shrunk = run.depth < DEEPEST && entries.len() < run.boxes - run.boxes / 8;
        if candidates < if has_shrunk { SWEEP_PAYS } else { TREE_PAYS } {
            return false;
        }
        let crowded = crowded.get_or_insert_default();
        if has_shrunk {
            let (start, run) =
                (pairs.len(), Run { depth: run.depth + 1, boxes: entries.len(), ..run });
            crowded.inner.add_pairs(run, entries, pairs);
            // They are pairs of entries so far.
            let mut end = start;
            for at in start..pairs.len() {
                let [a, b] = pairs[at].map(|entry| &entries[entry as usize]);
                if let Some(pair) = a.pair(b) {
                    (pairs[end], end) = (pair, end + 1);
                }
            }
            pairs.truncate(end);
        } else {
            crowded.look_up(run, entries, pairs);
        }
        true
    }

    fn look_up(
        &mut self,
        Run { tier, layers, budget, .. }: Run,
        entries: &[Entry<D>],
        pairs: &mut Vec<Pair>,
    ) {
        probe::trace(|trace| trace.untraced(crate::tree::UNTRACED));
        // The largest layer whose boxes pass through each other need only look, and not be found.
        let mut counts = [0usize; Layer::COUNT];
        entries.iter().for_each(|entry| counts[entry.layer.number() as usize] += 1);
        let ghosts =
            (0..Layer::COUNT as u32).map(Layer::new).filter(|&layer| !layers.collide(layer, layer));
        let left_out = ghosts.max_by_key(|layer| counts[layer.number() as usize]);
        let is_held = |index: &u32| Some(entries[*index as usize].layer) != left_out;

        let Self { boxes, held, tree, .. } = self;
        emptied(held, entries.len()).extend((0..entries.len() as u32).filter(is_held));
        emptied(boxes, held.len())
            .extend(held.iter().map(|&index| entries[index as usize].proxy()));
        tree.clear();
        tree.insert(held, boxes);
        let (mut stack, mut meter) = (Stack::new(), budget.meter(pairs.len()));
        dispatch!(tier, simd => for (index, entry) in (0..).zip(entries) {
            meeting((simd, &mut stack), tree, [entry.min, entry.max], layers.row(entry.layer), |other| {
                if index < other || !is_held(&index) {
                    pairs.extend(entry.pair(&entries[other as usize]));
                }
            });
            if meter.stops_at(pairs.len()) {
                break;
            }
        });
        meter.count_to(pairs.len());
    }
}
