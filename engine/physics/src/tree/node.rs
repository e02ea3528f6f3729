//! Eight boxes, number by number, so that one test covers them all.

use std::array::from_fn;

use linefill_base::lanes::LANES;

use crate::Proxy;

/// Set in a child that is a box's id rather than a node's index.
pub(super) const LEAF: u32 = 1 << 31;
/// Sizes and centres are worked out as if nothing reached further, so that they stay finite.
const FAR: f32 = 1e18;

/// What one lane of a node holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Item<const D: usize> {
    pub min: [f32; D],
    pub max: [f32; D],
    /// A bit for each layer that is inside. An empty lane has none, so no query enters it.
    pub layers: u32,
    pub child: u32,
}

impl<const D: usize> Item<D> {
    pub const EMPTY: Self =
        Self { min: [f32::INFINITY; D], max: [f32::NEG_INFINITY; D], layers: 0, child: 0 };

    pub fn leaf(id: u32, proxy: &Proxy<D>) -> Self {
        Self { min: proxy.min, max: proxy.max, layers: proxy.layer.bit(), child: id | LEAF }
    }

    /// The same child, with room for another item too.
    pub fn around(self, other: Self) -> Self {
        Self {
            min: from_fn(|axis| self.min[axis].min(other.min[axis])),
            max: from_fn(|axis| self.max[axis].max(other.max[axis])),
            layers: self.layers | other.layers,
            child: self.child,
        }
    }

    /// Twice its centre.
    #[inline]
    pub fn middle(&self, axis: usize) -> f32 {
        self.min[axis].clamp(-FAR, FAR) + self.max[axis].clamp(-FAR, FAR)
    }

    /// The sum of its sides.
    pub fn girth(&self) -> f32 {
        (0..D).map(|axis| self.max[axis].clamp(-FAR, FAR) - self.min[axis].clamp(-FAR, FAR)).sum()
    }
}

#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Node<const D: usize> {
    pub min: [[f32; LANES]; D],
    pub max: [[f32; LANES]; D],
    pub layers: [u32; LANES],
    pub children: [u32; LANES],
}

// Whole cache lines.
const _: () = assert!(size_of::<Node<2>>() == 192 && size_of::<Node<3>>() == 256);

impl<const D: usize> Node<D> {
    pub const EMPTY: Self = Self {
        min: [[f32::INFINITY; LANES]; D],
        max: [[f32::NEG_INFINITY; LANES]; D],
        layers: [0; LANES],
        children: [0; LANES],
    };

    pub fn get(&self, lane: usize) -> Item<D> {
        let (min, max) = (self.min.map(|axis| axis[lane]), self.max.map(|axis| axis[lane]));
        Item { min, max, layers: self.layers[lane], child: self.children[lane] }
    }

    pub fn set(&mut self, lane: usize, item: Item<D>) {
        for axis in 0..D {
            (self.min[axis][lane], self.max[axis][lane]) = (item.min[axis], item.max[axis]);
        }
        (self.layers[lane], self.children[lane]) = (item.layers, item.child);
    }

    pub fn used(&self) -> impl Iterator<Item = usize> {
        (0..LANES).filter(|&lane| self.layers[lane] != 0)
    }

    /// What the node above holds for this one, whose index is `child`.
    pub fn summary(&self, child: u32) -> Item<D> {
        (0..LANES).map(|lane| self.get(lane)).fold(Item { child, ..Item::EMPTY }, Item::around)
    }
}

/// Puts the first `count` items on one side of the rest, across the axis of their greatest spread.
pub(super) fn divide<const D: usize>(items: &mut [Item<D>], count: usize) {
    const SAMPLE: usize = 16;
    let spread = |axis: usize| {
        let (mut middles, len) = ([0.0; SAMPLE], items.len().min(SAMPLE));
        let middles = &mut middles[..len];
        (0..len).for_each(|at| middles[at] = items[at * items.len() / len].middle(axis));
        middles.sort_unstable_by(f32::total_cmp);
        // The outermost are left out, so that a far stray does not choose the axis.
        middles[len - 1 - len / 8] - middles[len / 8]
    };
    let spreads: [f32; D] = from_fn(spread);
    let axis = (0..D).max_by(|&a, &b| spreads[a].total_cmp(&spreads[b])).unwrap_or(0);
    items.select_nth_unstable_by(count, |a, b| a.middle(axis).total_cmp(&b.middle(axis)));
}
