//! Take each tick's boxes, and list every overlapping pair.

mod parry;
mod plain;

use linefill::Tier;
use linefill_benches::MovingBoxes;
use linefill_physics::{Broadphase, LayerMatrix, Pair, Proxy, Sweep};

use crate::contest::{Contest, OURS, pool};
use parry::{Resting, Trees};

fn sorted(pairs: &[Pair]) -> Vec<Pair> {
    let mut pairs: Vec<_> = pairs.iter().map(|&[a, b]| [a.min(b), a.max(b)]).collect();
    pairs.sort_unstable();
    pairs
}

/// Moves the scene and times our sweep, then gives `others` the boxes and the pairs to find.
fn race<const D: usize>(
    contest: &mut Contest,
    mut scene: MovingBoxes<D>,
    [warm, timed]: [usize; 2],
    mut others: impl FnMut(&mut Contest, &[Proxy<D>], &[Pair]),
) {
    let mut sweep = Sweep::default();
    contest.rounds(warm, timed, |contest| {
        scene.step();
        contest.ours(|| sweep.run(Tier::best(), &scene.boxes, &LayerMatrix::ALL));
        let share = sweep.pairs().len() as f32 / scene.boxes.len() as f32;
        assert!((0.6..2.5).contains(&share), "{share} pairs for each box");
        others(contest, &scene.boxes, &sorted(sweep.pairs()));
    });
}

fn against_parry(contest: &mut Contest, scene: MovingBoxes<3>, rounds: [usize; 2]) {
    let mut trees = Trees::new(&scene.boxes);
    race(contest, scene, rounds, |contest, boxes, expected| trees.tick(contest, boxes, expected));
}

pub fn uniform_10k(contest: &mut Contest) {
    against_parry(contest, MovingBoxes::new(10_000), [20, 201]);
}

pub fn uniform_100k(contest: &mut Contest) {
    against_parry(contest, MovingBoxes::new(100_000), [20, 61]);
}

pub fn uniform_1m(contest: &mut Contest) {
    against_parry(contest, MovingBoxes::new(1_000_000), [3, 7]);
}

pub fn corridor_100k(contest: &mut Contest) {
    against_parry(contest, MovingBoxes::corridor(100_000), [20, 41]);
}

pub fn ground(contest: &mut Contest) {
    against_parry(contest, MovingBoxes::ground(100_000), [20, 41]);
}

pub fn strays(contest: &mut Contest) {
    against_parry(contest, MovingBoxes::with_strays(100_000), [10, 21]);
}

pub fn corridor_200(contest: &mut Contest) {
    let scene = MovingBoxes::corridor(200);
    let (mut trees, mut pairs) = (Trees::new(&scene.boxes), Vec::new());
    race(contest, scene, [100, 2001], |contest, boxes, expected| {
        trees.tick(contest, boxes, expected);
        contest.peer("brute_force", "", || plain::brute_force(boxes, 2, &mut pairs));
        assert!(sorted(&pairs) == expected, "brute force found other pairs");
    });
}

pub fn classic(contest: &mut Contest) {
    let scene = MovingBoxes::new(100_000);
    let mut classic = plain::Classic::new(&scene.boxes);
    race(contest, scene, [1, 5], |contest, boxes, expected| {
        contest.peer("classic", "", || classic.tick(boxes));
        assert!(sorted(&classic.pairs) == expected, "the classic sweep found other pairs");
    });
}

pub fn flat(contest: &mut Contest) {
    let scene = MovingBoxes::<2>::new(100_000);
    let (mut trees, mut rects, mut pairs) = (Trees::new(&scene.boxes), Vec::new(), Vec::new());
    race(contest, scene, [20, 41], |contest, boxes, expected| {
        trees.tick(contest, boxes, expected);
        // Its list keeps the order that the last tree left, which helps it to build the next.
        rects.extend(
            (rects.len()..boxes.len()).map(|id| (broccoli::rect(0.0, 0.0, 0.0, 0.0), id as u32)),
        );
        contest.peer("broccoli", "", || {
            for (rect, id) in &mut rects {
                let Proxy { min, max, .. } = boxes[*id as usize];
                *rect = broccoli::rect(min[0], max[0], min[1], max[1]);
            }
            pairs.clear();
            broccoli::Tree::new(&mut rects).find_colliding_pairs(|a, b| pairs.push([a.1, b.1]));
        });
        assert!(sorted(&pairs) == expected, "broccoli found other pairs");
    });
}

/// Every side lists the pairs that have an awake box. Ours also says which began and ended.
pub fn resting(contest: &mut Contest) {
    const AWAKE: usize = 1000;
    let (mut scene, mut ours) = (MovingBoxes::<3>::new(100_000), Broadphase::default());
    let ids: Vec<_> = (0..scene.boxes.len() as u32).collect();
    ours.rest(&ids[AWAKE..], &scene.boxes[AWAKE..]);
    let mut theirs = Resting::new(&scene.boxes, AWAKE);
    contest.rounds(20, 201, |contest| {
        scene.step_first(AWAKE);
        contest.ours(|| {
            ours.run(Tier::best(), &ids[..AWAKE], &scene.boxes[..AWAKE], &LayerMatrix::ALL)
        });
        assert!(ours.pairs().len() > AWAKE, "about two pairs for each awake box");
        theirs.tick(contest, &scene.boxes, ours.pairs());
    });
}

/// Reports the scene that gains less from a second thread.
pub fn two_threads(contest: &mut Contest) {
    let pools = [(OURS, pool(2)), ("one_thread", pool(1))];
    let each =
        [("uniform", MovingBoxes::new(100_000)), ("corridor", MovingBoxes::corridor(100_000))].map(
            |(name, mut scene)| {
                let (mut contest, mut sweeps) =
                    (Contest::default(), [Sweep::default(), Sweep::default()]);
                contest.rounds(10, 101, |contest| {
                    scene.step();
                    for ((side, pool), sweep) in pools.iter().zip(&mut sweeps) {
                        pool.install(|| {
                            contest.peer(side, name, || {
                                sweep.run(Tier::best(), &scene.boxes, &LayerMatrix::ALL)
                            })
                        });
                    }
                    assert!(
                        sweeps[0].pairs() == sweeps[1].pairs(),
                        "two threads found other pairs"
                    );
                });
                contest
            },
        );
    *contest = each.into_iter().min_by(|a, b| a.ratio().total_cmp(&b.ratio())).expect("two scenes");
}
