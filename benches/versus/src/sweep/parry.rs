//! The ways in which parry's BVH can follow moving boxes and list their pairs.

use linefill_physics::{Pair, Proxy};
use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhLeafUpdateStatus, BvhWorkspace};

use super::sorted;
use crate::contest::Contest;

/// How a tree follows its boxes.
#[derive(Clone, Copy)]
enum Upkeep {
    /// The tree only gets worse, which a long game could not afford.
    Refit,
    RefitAndOptimise,
    Rebuild,
    /// As Rapier does: leaves are larger than their boxes, and only those that change are searched.
    Margin(f32),
}

const WAYS: [(&str, Upkeep); 5] = [
    ("refit", Upkeep::Refit),
    ("refit and optimise", Upkeep::RefitAndOptimise),
    ("rebuild", Upkeep::Rebuild),
    ("margin 0.2, changes only", Upkeep::Margin(0.2)),
    ("margin 0.5, changes only", Upkeep::Margin(0.5)),
];

struct Tree {
    bvh: Bvh,
    workspace: BvhWorkspace,
    changed: Vec<bool>,
    near: Vec<Pair>,
    pairs: Vec<Pair>,
}

impl Tree {
    fn new(boxes: &[Aabb]) -> Self {
        let bvh = Bvh::from_leaves(BvhBuildStrategy::Binned, boxes);
        let (workspace, near, pairs) = Default::default();
        Self { bvh, workspace, changed: vec![false; boxes.len()], near, pairs }
    }

    fn tick(&mut self, upkeep: Upkeep, boxes: &[Aabb]) {
        let Self { bvh, workspace, changed, near, pairs } = self;
        let margin = if let Upkeep::Margin(margin) = upkeep { margin } else { 0.0 };
        for ((index, aabb), changed) in (0..).zip(boxes).zip(&mut *changed) {
            *changed = bvh.insert_or_update_partially(*aabb, index, margin)
                != BvhLeafUpdateStatus::Unchanged;
        }
        match upkeep {
            Upkeep::Refit => {}
            Upkeep::Rebuild => bvh.rebuild(workspace, BvhBuildStrategy::Ploc),
            Upkeep::RefitAndOptimise | Upkeep::Margin(_) => bvh.optimize_incremental(workspace),
        }
        bvh.refit(workspace);
        pairs.clear();
        if margin == 0.0 {
            return bvh
                .traverse_bvtt_single_tree::<false>(workspace, &mut |a, b| pairs.push([a, b]));
        }
        near.retain(|&[a, b]| !(changed[a as usize] | changed[b as usize]));
        bvh.traverse_bvtt_single_tree::<true>(workspace, &mut |a, b| {
            if changed[a as usize] | changed[b as usize] {
                near.push([a, b]);
            }
        });
        pairs.extend(
            near.iter().filter(|&&[a, b]| boxes[a as usize].intersects(&boxes[b as usize])),
        );
    }
}

/// A flat box is given a depth of 1.
fn converted<const D: usize>(boxes: &[Proxy<D>]) -> Vec<Aabb> {
    let corner = |sides: [f32; D], flat: f32| {
        [sides[0], sides[1], sides.get(2).copied().unwrap_or(flat)].into()
    };
    boxes.iter().map(|proxy| Aabb::new(corner(proxy.min, 0.0), corner(proxy.max, 1.0))).collect()
}

/// A tree for each way.
pub struct Trees([Tree; WAYS.len()]);

impl Trees {
    pub fn new<const D: usize>(boxes: &[Proxy<D>]) -> Self {
        Self(WAYS.map(|_| Tree::new(&converted(boxes))))
    }

    pub fn tick<const D: usize>(
        &mut self,
        contest: &mut Contest,
        boxes: &[Proxy<D>],
        expected: &[Pair],
    ) {
        let boxes = converted(boxes);
        for ((way, upkeep), tree) in WAYS.into_iter().zip(&mut self.0) {
            contest.peer("parry3d", way, || tree.tick(upkeep, &boxes));
            assert!(sorted(&tree.pairs) == expected, "parry3d ({way}) found other pairs");
        }
    }
}

/// The ways for a scene in which only the first boxes move.
pub struct Resting {
    awake: Tree,
    asleep: Bvh,
    /// One tree of all the boxes, with a margin round those that move.
    all: Tree,
    moved: [Vec<u32>; 2],
}

impl Resting {
    pub fn new(boxes: &[Proxy<3>], awake: usize) -> Self {
        let boxes = converted(boxes);
        let asleep = Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes[awake..]);
        let mut all = Tree::new(&boxes);
        // The second clears the marks that say that every leaf is new.
        (0..2).for_each(|_| all.bvh.refit(&mut all.workspace));
        Self { awake: Tree::new(&boxes[..awake]), asleep, all, moved: Default::default() }
    }

    pub fn tick(&mut self, contest: &mut Contest, boxes: &[Proxy<3>], expected: &[Pair]) {
        let Self { awake, asleep, all, moved: [before, moved] } = self;
        let (boxes, count) = (converted(boxes), awake.changed.len() as u32);
        contest.peer("parry3d", "a tree of sleepers, queried", || {
            awake.tick(Upkeep::Refit, &boxes[..count as usize]);
            for (id, aabb) in (0..count).zip(&boxes) {
                awake.pairs.extend(asleep.intersect_aabb(aabb).map(|other| [id, other + count]));
            }
        });
        assert!(sorted(&awake.pairs) == expected, "parry3d's two trees found other pairs");

        let Tree { bvh, workspace, changed, near, pairs } = all;
        contest.peer("parry3d", "one tree, margin 0.2, changes only", || {
            std::mem::swap(before, moved);
            moved.clear();
            for (id, aabb) in (0..count).zip(&boxes) {
                changed[id as usize] = bvh.insert_or_update_partially(*aabb, id, 0.2)
                    != BvhLeafUpdateStatus::Unchanged;
                moved.extend(changed[id as usize].then_some(id));
            }
            bvh.refit_partial(before, moved);
            near.retain(|&[a, b]| !(changed[a as usize] | changed[b as usize]));
            bvh.traverse_bvtt_single_tree::<true>(workspace, &mut |a, b| {
                if changed[a as usize] | changed[b as usize] {
                    near.push([a, b]);
                }
            });
            pairs.clear();
            pairs.extend(
                near.iter().filter(|&&[a, b]| boxes[a as usize].intersects(&boxes[b as usize])),
            );
        });
        assert!(sorted(pairs) == expected, "parry3d's one tree found other pairs");
    }
}
