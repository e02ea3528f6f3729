//! A quadtree that is rebuilt on every tick, and allocates only to grow.
//!
//! A box goes to the quarter that holds its centre, and a node's bounds cover all its boxes.
//! So no box is listed twice or stranded near the root, and the tree is a fair rival.

use std::ops::Range;

use linefill_profile::{Reach, read, update, write};

use super::scene::Box2;

const MOST_IN_LEAF: usize = 16;
/// Boxes in one place can never be parted.
const DEEPEST: u32 = 16;

#[derive(Clone, Copy, Default)]
struct Node {
    min: [f32; 2],
    max: [f32; 2],
    /// The first of its four children, or 0 for a leaf.
    children: u32,
    /// Its part of the entries.
    start: u32,
    end: u32,
}

// The page's drawing shows this size.
const _: () = assert!(size_of::<Node>() == 28);

#[derive(Default)]
pub struct Quadtree {
    nodes: Vec<Node>,
    /// Each box after its index, leaf by leaf.
    entries: Vec<(u32, Box2)>,
    to_visit: Vec<u32>,
}

impl Quadtree {
    pub fn build(&mut self, boxes: &[Box2], reach: &mut impl FnMut(Reach)) {
        self.entries.clear();
        self.entries.extend((0..).zip(boxes.iter().copied()));
        reach(read(boxes));
        reach(write(&self.entries));
        self.nodes.clear();
        self.nodes.push(Node::default());
        self.fill(0, 0..boxes.len(), 0, reach);
    }

    fn fill(&mut self, node: usize, part: Range<usize>, depth: u32, reach: &mut impl FnMut(Reach)) {
        reach(update(&self.entries).items(part.clone()));
        let entries = &mut self.entries[part.clone()];
        let (mut min, mut max) = ([f32::MAX; 2], [f32::MIN; 2]);
        for (_, it) in &*entries {
            min = [0, 1].map(|axis| linefill_base::maths::min(min[axis], it.min[axis]));
            max = [0, 1].map(|axis| linefill_base::maths::max(max[axis], it.max[axis]));
        }
        let is_leaf = entries.len() <= MOST_IN_LEAF || depth == DEEPEST;
        let children = if is_leaf { 0 } else { self.nodes.len() };
        let (start, end) = (part.start as u32, part.end as u32);
        self.nodes[node] = Node { min, max, children: children as u32, start, end };
        reach(write(&self.nodes).at(node));
        if is_leaf {
            return;
        }

        let middle = [0, 1].map(|axis| (min[axis] + max[axis]) / 2.0);
        let half = partition(entries, 0, middle);
        let (left, right) = entries.split_at_mut(half);
        let (first, third) = (partition(left, 1, middle), half + partition(right, 1, middle));
        let cuts = [0, first, half, third, part.len()].map(|cut| part.start + cut);
        self.nodes.resize(children + 4, Node::default());
        for quarter in 0..4 {
            self.fill(children + quarter, cuts[quarter]..cuts[quarter + 1], depth + 1, reach);
        }
    }

    /// Gives `test` every two boxes that might overlap, once.
    pub fn each_near_pair(
        &mut self,
        reach: &mut impl FnMut(Reach),
        mut test: impl FnMut((u32, &Box2), (u32, &Box2)),
    ) {
        for (at, (id, a)) in self.entries.iter().enumerate() {
            self.to_visit.push(0);
            while let Some(index) = self.to_visit.pop() {
                reach(read(&self.nodes).at(index as usize));
                let node = &self.nodes[index as usize];
                // The earlier of two entries reports their pair.
                let later = (node.start as usize).max(at + 1)..node.end as usize;
                let along =
                    |axis: usize| (a.min[axis] <= node.max[axis]) & (node.min[axis] <= a.max[axis]);
                if !(along(0) & along(1)) | later.is_empty() {
                    continue;
                }
                if node.children == 0 {
                    reach(read(&self.entries).items(later.clone()));
                    self.entries[later].iter().for_each(|(other, b)| test((*id, a), (*other, b)));
                } else {
                    self.to_visit.extend(node.children..node.children + 4);
                }
            }
        }
    }
}

/// Moves the boxes whose centres are before the middle to the front, and counts them.
fn partition(entries: &mut [(u32, Box2)], axis: usize, middle: [f32; 2]) -> usize {
    let mut before = 0;
    for at in 0..entries.len() {
        let it = entries[at].1;
        entries.swap(at, before);
        before += usize::from(it.min[axis] + it.max[axis] < 2.0 * middle[axis]);
    }
    before
}
