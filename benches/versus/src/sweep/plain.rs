//! The textbook ways to list overlapping pairs.

use std::collections::BTreeSet;

use linefill_physics::{Pair, Proxy};

#[inline(always)]
fn overlap(a: &Proxy<3>, b: &Proxy<3>) -> bool {
    (0..3).fold(true, |all, axis| all & (a.min[axis] <= b.max[axis]) & (b.min[axis] <= a.max[axis]))
}

/// Tries every two boxes, first along `axis`, which rules out most.
pub fn brute_force(boxes: &[Proxy<3>], axis: usize, pairs: &mut Vec<Pair>) {
    pairs.clear();
    for (first, a) in (0..).zip(boxes) {
        for (second, b) in (0..).zip(&boxes[..first as usize]) {
            if (a.min[axis] <= b.max[axis]) & (b.min[axis] <= a.max[axis]) && overlap(a, b) {
                pairs.push([second, first]);
            }
        }
    }
}

/// Sort and sweep along x: the ends of the boxes stay nearly sorted from tick to tick.
pub struct Classic {
    /// Each end's place, whether it closes its box, and the box.
    ends: Vec<(f32, bool, u32)>,
    pub pairs: Vec<Pair>,
}

impl Classic {
    pub fn new(boxes: &[Proxy<3>]) -> Self {
        let both =
            |(id, proxy): (u32, &Proxy<3>)| [(proxy.min[0], false, id), (proxy.max[0], true, id)];
        let mut ends: Vec<_> = (0..).zip(boxes).flat_map(both).collect();
        ends.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self { ends, pairs: Vec::new() }
    }

    pub fn tick(&mut self, boxes: &[Proxy<3>]) {
        let Self { ends, pairs } = self;
        for next in 0..ends.len() {
            let (_, closes, id) = ends[next];
            let Proxy { min, max, .. } = &boxes[id as usize];
            let (place, mut at) = (if closes { max[0] } else { min[0] }, next);
            while at > 0 && (ends[at - 1].0, ends[at - 1].1) > (place, closes) {
                ends[at] = ends[at - 1];
                at -= 1;
            }
            ends[at] = (place, closes, id);
        }
        pairs.clear();
        let mut active = BTreeSet::new();
        for &(_, closes, id) in &*ends {
            if closes {
                active.remove(&id);
                continue;
            }
            let met = active
                .iter()
                .filter(|&&other| overlap(&boxes[id as usize], &boxes[other as usize]));
            pairs.extend(met.map(|&other| [other, id]));
            active.insert(id);
        }
    }
}
