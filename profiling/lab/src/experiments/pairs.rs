//! Four ways to find the boxes that overlap, on one thread.
//!
//! Each way has its own copy of the scene, and a tick both moves the boxes and finds their pairs. So
//! no tick repeats, and the CPU cannot learn a small scene's branches by heart.

mod quadtree;
mod scene;

use linefill_base::{StateHasher, Tier};
use linefill_physics::{LayerMatrix, Pair, Sweep};
use linefill_profile::Reach;

use super::prelude::*;
use crate::words::capital;
use quadtree::Quadtree;
use scene::{Box2, Motion, Scene};

pub const EXPERIMENT: Experiment = Experiment {
    title: "Finding the boxes that touch",
    question: "Brute force tests every two boxes. A quadtree tests those in the same part of space. An \
        insertion sweep keeps the boxes sorted from left to right, and tests those that share a \
        stretch. The engine cuts space into strips, and sorts and sweeps each afresh with SIMD. Which \
        wins with ten boxes, and which with 100,000? Which cares whether boxes glide or jump?",
    drawings,
    trials: &[
        trial(
            "Smooth motion",
            |step, count| run(step, count, Motion::Smooth, false),
            &[most, fewest, smooth],
        ),
        trial(
            "Shuffled: every box jumps on every tick",
            |step, count| run(step, count, Motion::Shuffled, false),
            &[shuffled, most],
        ),
        trial(
            "Smooth motion with layers",
            |step, count| run(step, count, Motion::Smooth, true),
            &[winners, layered],
        ),
        trial(
            "Shuffled, with layers",
            |step, count| run(step, count, Motion::Shuffled, true),
            &[winners, shuffled],
        ),
    ],
    exercise: "Give the insertion sweep the standard library's `sort_unstable_by` instead. What does it \
        lose on smooth motion, and gain on shuffled? Then make the scene a long, low corridor. Do \
        strips still help?",
};

const fn trial(
    title: &'static str,
    run: fn(&mut Step, usize),
    explain: &'static [fn(&Curves) -> Option<String>],
) -> Trial {
    let across = Across::Things("boxes", size_of::<Box2>());
    Trial { title, across, item: "box", steps, run, explain, seconds: 12 }
}

/// A way whose time grows with the square of the boxes stops here.
const MOST_FOR_SQUARES: usize = 3000;
/// How many ticks' pairs are compared.
const TICKS: usize = 3;

fn steps(setup: &Setup) -> Vec<usize> {
    let round = (1..7).flat_map(|power| [1, 3].map(|digit| digit * 10usize.pow(power)));
    round.take_while(|&count| count < setup.most_boxes).chain([setup.most_boxes]).collect()
}

/// Takes the pairs of one tick.
struct Found<'a> {
    layers: &'a LayerMatrix,
    pairs: &'a mut Vec<Pair>,
}

impl Found<'_> {
    #[inline(always)]
    fn test(&mut self, (first, a): (u32, &Box2), (second, b): (u32, &Box2)) {
        // With `&`, the four comparisons share one branch, which is easy to guess.
        let along = |axis: usize| (a.min[axis] <= b.max[axis]) & (b.min[axis] <= a.max[axis]);
        if along(0) & along(1) && self.layers.collide(a.layer, b.layer) {
            self.pairs.push([first.min(second), first.max(second)]);
        }
    }
}

/// A way to find pairs. It tells `reach` of the memory that it uses, which costs nothing when
/// `reach` does nothing.
trait Finder: Send {
    fn find(&mut self, boxes: &[Box2], found: &mut Found, reach: impl FnMut(Reach));
}

struct BruteForce;

impl Finder for BruteForce {
    fn find(&mut self, boxes: &[Box2], found: &mut Found, mut reach: impl FnMut(Reach)) {
        // show: brute force
        for (at, a) in (0..).zip(boxes) {
            let later = &boxes[at as usize + 1..];
            for other in (at + 1..).zip(later) {
                found.test((at, a), other);
            }
        }
        // end
        (0..boxes.len()).for_each(|at| reach(read(boxes).items(at..boxes.len())));
    }
}

impl Finder for Quadtree {
    fn find(&mut self, boxes: &[Box2], found: &mut Found, mut reach: impl FnMut(Reach)) {
        // show: quadtree
        // Split any square that holds too many boxes.
        self.build(boxes, &mut reach);
        // Each box searches the squares that it could touch.
        self.each_near_pair(&mut reach, |a, b| found.test(a, b));
        // end
    }
}

/// The boxes by their left sides, as the last tick left them.
struct InsertionSweep(Vec<(u32, Box2)>);

impl Finder for InsertionSweep {
    fn find(&mut self, boxes: &[Box2], found: &mut Found, mut reach: impl FnMut(Reach)) {
        let Self(sorted) = self;
        if sorted.is_empty() {
            sorted.extend((0..).zip(boxes.iter().copied()));
            sorted.sort_by(|a, b| a.1.min[0].total_cmp(&b.1.min[0]));
        }
        for at in 0..sorted.len() {
            let id = sorted[at].0;
            let (moved, mut to) = (boxes[id as usize], at);
            // show: insertion sweep
            // Each box slides left to its place in the order.
            while to > 0 && sorted[to - 1].1.min[0] > moved.min[0] {
                sorted[to] = sorted[to - 1];
                to -= 1;
            }
            sorted[to] = (id, moved);
            // end
            reach(read(boxes).at(id as usize));
            reach(update(sorted).items(to..at + 1));
        }
        for (at, (id, a)) in sorted.iter().enumerate() {
            let near = sorted[at + 1..].iter().take_while(|(_, b)| b.min[0] <= a.max[0]);
            let tested = near.map(|(other, b)| found.test((*id, a), (*other, b))).count();
            reach(read(sorted).items(at..at + tested + 2));
        }
    }
}

fn run(step: &mut Step, count: usize, motion: Motion, layered: bool) {
    let scene = Scene::new(count, motion, layered);
    if count <= MOST_FOR_SQUARES {
        measure(step, "brute force", scene.clone(), traced(BruteForce));
    }
    measure(step, "quadtree", scene.clone(), traced(Quadtree::default()));
    if count <= MOST_FOR_SQUARES || (motion == Motion::Smooth && count <= 10 * MOST_FOR_SQUARES) {
        measure(step, "insertion sweep", scene.clone(), traced(InsertionSweep(Vec::new())));
    }
    let (mut sweep, tier) = (Sweep::<2>::default(), Tier::best());
    measure(step, "strips", scene, |boxes, found| {
        // show: strips
        // The engine's own kernel, which remembers nothing.
        sweep.run(tier, boxes, found.layers);
        found.pairs.extend(sweep.pairs());
        // end
    });
}

/// Compiles a finder twice: once to feed the model, and once with no trace of that.
fn traced(mut finder: impl Finder) -> impl FnMut(&[Box2], &mut Found) + Send {
    move |boxes, found| {
        let mut is_done = false;
        trace(|trace| {
            finder.find(boxes, found, |reach| _ = trace.touch(reach));
            is_done = true;
        });
        if !is_done {
            finder.find(boxes, found, |_| {});
        }
    }
}

fn measure(
    step: &mut Step,
    way: &str,
    mut scene: Scene,
    mut find: impl FnMut(&[Box2], &mut Found) + Send,
) {
    let (count, mut pairs, mut hasher) = (scene.boxes.len(), Vec::new(), StateHasher::new());
    let mut tick = |pairs: &mut Vec<Pair>| {
        scene.advance();
        pairs.clear();
        find(&scene.boxes, &mut Found { layers: &scene.layers, pairs });
    };
    for _ in 0..TICKS {
        tick(&mut pairs);
        pairs.sort_unstable();
        hasher.count(pairs.len());
        hasher.bytes(bytemuck::cast_slice(&pairs));
    }
    step.measure(way, count, || tick(&mut pairs)).answer(hasher.finish());
}

fn drawings(_: &Setup) -> Vec<Drawing> {
    let corners = [(8, Used, "min"), (8, Used, "max")];
    let columns = [
        (LINE, Used, "16 left sides"),
        (LINE, Other, "16 right sides"),
        (LINE, Used, "16 bottoms"),
        (LINE, Other, "16 tops"),
    ];
    let node = [(16, Used, "bounds"), (12, Other, "links"), (36, Idle, "other nodes")];
    vec![
        Drawing::array(
            "brute force, which needs a layer only after an overlap",
            &[corners[0], corners[1], (4, Idle, "layer")],
        ),
        Drawing::array("quadtree", &node).apart(["the root", "a child", "its child", "a leaf"]),
        Drawing::array(
            "insertion sweep",
            &[(4, Other, "id"), corners[0], corners[1], (4, Idle, "layer")],
        ),
        Drawing::array("strips", &columns).apart([
            "a column of one strip",
            "another",
            "another",
            "another",
        ]),
    ]
}

/// Who was fastest, from which step to which.
fn winners(curves: &Curves) -> Option<String> {
    let fastest = curves.points.chunk_by(|a, b| a.at == b.at).filter_map(|step| {
        let best = step.iter().min_by(|a, b| a.ns.median.total_cmp(&b.ns.median))?;
        let tied = step.iter().filter(|it| !it.is_slower_than(best));
        Some((best.at, Vec::from_iter(tied.map(|it| format!("*{}*", it.way))).join(" level with ")))
    });
    let (fastest, across) = (Vec::from_iter(fastest), curves.trial.across);
    let reigns = fastest.chunk_by(|a, b| a.1 == b.1).map(|reign| match reign {
        [(from, ways), .., (to, _)] => {
            format!("{ways} from {} to {} boxes", across.value(*from), across.value(*to))
        }
        _ => format!("{} {}", reign[0].1, across.phrase(reign[0].0)),
    });
    (!fastest.is_empty())
        .then(|| capital(&format!("fastest: {}.", Vec::from_iter(reigns).join("; "))))
}

fn most(curves: &Curves) -> Option<String> {
    curves.between("quadtree", "strips", curves.last()?)?.because(
        "Both test only nearby boxes. A tree finds them by following links, with a branch at every \
         turn. A strip is a few short columns that fit a cache, tested eight boxes at a time.",
        "With so few boxes, the strips do not earn the cost of cutting them.",
    )
}

fn fewest(curves: &Curves) -> Option<String> {
    let small = curves.between("strips", "brute force", curves.first()?)?.because(
        "Brute force has nothing to set up. But its time for each box grows with the number of \
         boxes, so it is not run past 3k.",
        "",
    )?;
    Some(format!("{small} {}", winners(curves)?))
}

fn smooth(curves: &Curves) -> Option<String> {
    let last = curves.of("insertion sweep").next_back()?.at;
    curves.between("insertion sweep", "strips", last)?.because(
        "Last tick's order is nearly right, so sorting is cheap. But a box is still tested against \
         all that lie above and below it, across the whole world. Strips cut that short.",
        "Last tick's order is nearly right, so sorting is cheap, and this world is still small.",
    )
}

fn shuffled(curves: &Curves) -> Option<String> {
    let last = curves.of("insertion sweep").next_back()?.at;
    curves.between("insertion sweep", "strips", last)?.because(
        "Last tick's order is now useless, so each box slides past a quarter of the others on \
         average, and this way is not run past 3k. Strips start afresh on every tick.",
        "With so few boxes, even a sort from nothing is quick.",
    )
}

fn layered(curves: &Curves) -> Option<String> {
    curves.between("quadtree", "strips", curves.last()?)?.because(
        "Here nine boxes in ten are bullets, which ignore each other, so about four pairs in five \
         are gone. Every way still has to sort or search as before: compare these curves with the \
         first plot's.",
        "Nine boxes in ten are bullets here, which ignore each other.",
    )
}
