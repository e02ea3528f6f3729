//! A bounding volume hierarchy with eight children to a node, for boxes that seldom move.
//!
//! It grows as a B-tree does: a full node splits in two, so every box lies at the same depth and no
//! change costs more than one path. Boxes that come one by one make a loose tree, so once it has grown
//! by half, or is given many at once, it is built again by dividing them at medians from the top.

mod node;
mod query;

use linefill_base::lanes::LANES;
use linefill_base::probe::{self, Zone};

use crate::buffers::push_tight;
use crate::{Layer, Proxy};
use node::{Item, LEAF, Node, divide};
pub use query::Ray;
pub(crate) use query::{Stack, meeting};

pub(crate) const UNTRACED: &str = "walks through a tree of boxes";

/// Begins work on a tree. Where a walk goes is known only inside its loop, so no trace hears of it.
#[inline(always)]
#[track_caller]
pub(crate) fn zone(name: &'static str) -> Zone {
    probe::trace(|trace| trace.untraced(UNTRACED));
    probe::zone(name)
}

/// A node's index times eight, plus a lane.
type Place = u32;
const NOWHERE: Place = Place::MAX;

/// Boxes by id, for ray, box and sphere queries.
///
/// Ids should be small, since it keeps four bytes for each up to the largest. The order in which a
/// query meets boxes depends on the order of past changes, but which it meets does not.
#[derive(Clone)]
pub struct Tree<const D: usize> {
    nodes: Vec<Node<D>>,
    /// Where each node is held.
    above: Vec<Place>,
    /// Where each id is held.
    leaves: Vec<Place>,
    unused: Vec<u32>,
    root: u32,
    len: usize,
    /// The fewest boxes that it has had since it was last built from the top.
    built: usize,
    scratch: Vec<Item<D>>,
}

impl<const D: usize> Default for Tree<D> {
    fn default() -> Self {
        let (leaves, unused, scratch) = Default::default();
        Self {
            nodes: vec![Node::EMPTY],
            above: vec![NOWHERE],
            leaves,
            unused,
            root: 0,
            len: 0,
            built: 0,
            scratch,
        }
    }
}

impl<const D: usize> Tree<D> {
    /// Ids are below this.
    pub const MOST_BOXES: u32 = 1 << 29;

    /// How many boxes it holds.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether it holds a box of this id.
    #[inline]
    pub fn contains(&self, id: u32) -> bool {
        self.leaves.get(id as usize).is_some_and(|&place| place != NOWHERE)
    }

    /// The box of an id.
    pub fn get(&self, id: u32) -> Option<Proxy<D>> {
        let Item { min, max, layers, .. } =
            self.contains(id).then(|| self.item(self.leaves[id as usize]))?;
        Some(Proxy { min, max, layer: Layer::new(layers.trailing_zeros()) })
    }

    /// Adds boxes, each in place of any that has its id. One that is not [valid](Proxy::is_valid) only
    /// removes that. Panics if the lists differ in length, or at an id of [`MOST_BOXES`](Self::MOST_BOXES).
    pub fn insert(&mut self, ids: &[u32], boxes: &[Proxy<D>]) {
        assert_eq!(ids.len(), boxes.len(), "each box needs an id");
        let _zone = zone("Tree::insert");
        let end = ids.iter().max().map_or(0, |&id| id.saturating_add(1));
        assert!(end <= Self::MOST_BOXES, "a tree's ids are below 2^29");
        self.leaves.resize(self.leaves.len().max(end as usize), NOWHERE);
        if ids.len() > LANES.max(self.len / 2) || self.len > LANES + self.built + self.built / 2 {
            return self.rebuild(ids, boxes);
        }
        for (&id, proxy) in ids.iter().zip(boxes) {
            self.remove(id);
            if proxy.is_valid() {
                self.add(Item::leaf(id, proxy));
            }
        }
    }

    /// Removes the box of an id, and returns whether there was one.
    pub fn remove(&mut self, id: u32) -> bool {
        if !self.contains(id) {
            return false;
        }
        let (mut place, mut item) =
            (std::mem::replace(&mut self.leaves[id as usize], NOWHERE), Item::EMPTY);
        self.len -= 1;
        self.built = self.built.min(self.len);
        while place != NOWHERE && self.item(place) != item {
            let node = place / LANES as u32;
            self.nodes[node as usize].set(place as usize % LANES, item);
            (place, item) = (self.above[node as usize], self.nodes[node as usize].summary(node));
            if item.layers == 0 && node != self.root {
                self.unused.push(node);
            }
        }
        while let Some(only) = self.only_node_under(self.root) {
            self.unused.push(std::mem::replace(&mut self.root, only));
            self.above[only as usize] = NOWHERE;
        }
        true
    }

    /// Removes every box, and keeps the memory.
    pub(crate) fn clear(&mut self) {
        self.leaves.clear();
        self.unused.clear();
        self.nodes.splice(.., [Node::EMPTY]);
        self.above.splice(.., [NOWHERE]);
        (self.root, self.len, self.built) = (0, 0, 0);
    }

    /// Gives back the memory that only building needed.
    pub(crate) fn shrink(&mut self) {
        self.scratch = Vec::new();
    }

    fn only_node_under(&self, node: u32) -> Option<u32> {
        let node = &self.nodes[node as usize];
        let mut children = node.used().map(|lane| node.children[lane]);
        children.next().filter(|child| child & LEAF == 0 && children.next().is_none())
    }

    fn item(&self, place: Place) -> Item<D> {
        self.nodes[place as usize / LANES].get(place as usize % LANES)
    }

    fn put(&mut self, node: u32, lane: usize, item: Item<D>) {
        self.nodes[node as usize].set(lane, item);
        let places = if item.child & LEAF == 0 { &mut self.above } else { &mut self.leaves };
        places[(item.child & !LEAF) as usize] = node * LANES as u32 + lane as u32;
    }

    /// Makes a node of up to eight items, and returns what stands for it.
    fn join(&mut self, items: &[Item<D>]) -> Item<D> {
        let node = self.unused.pop().unwrap_or_else(|| {
            push_tight(&mut self.nodes, Node::EMPTY);
            self.above.push(NOWHERE);
            self.nodes.len() as u32 - 1
        });
        (self.nodes[node as usize], self.above[node as usize]) = (Node::EMPTY, NOWHERE);
        items.iter().enumerate().for_each(|(lane, &item)| self.put(node, lane, item));
        self.nodes[node as usize].summary(node)
    }

    /// Goes down through the children that have to grow least, then splits full nodes upwards.
    fn add(&mut self, mut item: Item<D>) {
        self.len += 1;
        let mut at = self.root;
        loop {
            let node = &mut self.nodes[at as usize];
            let cost = |lane: usize| {
                let girth = node.get(lane).girth();
                (node.get(lane).around(item).girth() - girth, girth, lane)
            };
            let inner = node.used().filter(|&lane| node.children[lane] & LEAF == 0).map(cost);
            let Some((.., lane)) = inner.reduce(|best, next| if next < best { next } else { best })
            else {
                break;
            };
            node.set(lane, node.get(lane).around(item));
            at = node.children[lane];
        }
        loop {
            let (node, above) = (&self.nodes[at as usize], self.above[at as usize]);
            if let Some(lane) = node.layers.iter().position(|&layers| layers == 0) {
                return self.put(at, lane, item);
            }
            let mut items = [item; LANES + 1];
            (0..LANES).for_each(|lane| items[lane] = node.get(lane));
            divide(&mut items, LANES / 2);
            self.unused.push(at);
            let halves = [self.join(&items[..LANES / 2]), self.join(&items[LANES / 2..])];
            if above == NOWHERE {
                self.root = self.join(&halves).child;
                return;
            }
            (at, item) = (above / LANES as u32, halves[1]);
            self.put(at, above as usize % LANES, halves[0]);
        }
    }

    fn rebuild(&mut self, ids: &[u32], boxes: &[Proxy<D>]) {
        let mut items = std::mem::take(&mut self.scratch);
        items.clear();
        // Backwards, so that the last box of a repeated id is the one that is kept.
        const TAKEN: Place = NOWHERE - 1;
        for (&id, proxy) in ids.iter().zip(boxes).rev() {
            if std::mem::replace(&mut self.leaves[id as usize], TAKEN) != TAKEN && proxy.is_valid()
            {
                items.push(Item::leaf(id, proxy));
            }
        }
        for (place, node) in (0..).step_by(LANES).zip(&self.nodes) {
            let is_kept = |&lane: &usize| {
                let child = node.children[lane];
                child & LEAF != 0 && self.leaves[(child ^ LEAF) as usize] == place + lane as u32
            };
            items.extend(node.used().filter(is_kept).map(|lane| node.get(lane)));
        }
        ids.iter().for_each(|&id| self.leaves[id as usize] = NOWHERE);
        self.nodes.clear();
        self.nodes.reserve_exact(items.len() / (LANES - 1));
        self.above.clear();
        self.unused.clear();
        let share = LANES.pow(items.len().saturating_sub(1).max(1).ilog(LANES));
        (self.len, self.root) = (items.len(), self.build(&mut items, share).child);
        (self.built, self.scratch) = (self.len, items);
    }

    /// Makes a node whose children each hold up to `share` of the items, which is a power of eight.
    fn build(&mut self, items: &mut [Item<D>], share: usize) -> Item<D> {
        if share == 1 {
            return self.join(items);
        }
        let mut children = [Item::EMPTY; LANES];
        let children = &mut children[..items.len().div_ceil(share)];
        self.share_out(items, share / LANES, children);
        self.join(children)
    }

    fn share_out(&mut self, items: &mut [Item<D>], share: usize, children: &mut [Item<D>]) {
        if let [only] = children {
            *only = self.build(items, share);
            return;
        }
        let count = items.len() * (children.len() / 2) / children.len();
        divide(items, count);
        let (items, children) =
            (items.split_at_mut(count), children.split_at_mut(children.len() / 2));
        self.share_out(items.0, share, children.0);
        self.share_out(items.1, share, children.1);
    }
}
