//! Our sweep against parry's BVH: take each tick's boxes, and list every overlapping pair.

use linefill::Tier;
use linefill_benches::MovingBoxes;
use linefill_physics::{LayerMatrix, Pair, Sweep};
use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhLeafUpdateStatus, BvhWorkspace};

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

fn sorted(pairs: &[Pair]) -> Vec<Pair> {
    let mut pairs: Vec<_> = pairs.iter().map(|&[a, b]| [a.min(b), a.max(b)]).collect();
    pairs.sort_unstable();
    pairs
}

pub fn uniform(contest: &mut Contest) {
    let mut scene = MovingBoxes::<3>::new(100_000);
    let theirs = |scene: &MovingBoxes<3>| -> Vec<_> {
        scene.boxes.iter().map(|proxy| Aabb::new(proxy.min.into(), proxy.max.into())).collect()
    };
    let mut trees = WAYS.map(|_| Tree::new(&theirs(&scene)));
    let mut sweep = Sweep::default();
    contest.rounds(20, 61, |contest| {
        scene.step();
        contest.ours(|| sweep.run(Tier::best(), &scene.boxes, &LayerMatrix::ALL));
        let (expected, boxes) = (sorted(sweep.pairs()), theirs(&scene));
        assert!((90_000..110_000).contains(&expected.len()), "about one pair for each box");
        for ((way, upkeep), tree) in WAYS.into_iter().zip(&mut trees) {
            contest.peer("parry3d", way, || tree.tick(upkeep, &boxes));
            assert!(sorted(&tree.pairs) == expected, "parry3d ({way}) found other pairs");
        }
    });
}
