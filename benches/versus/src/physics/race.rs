//! Runs one plan on every engine, and compares where the bodies end up.
//!
//! The cost of a step changes as bodies fall, land and settle, so a median would speak for only one
//! of those. The sides take turns in short stretches, and each enters its mean over the whole run.

use std::time::{Duration, Instant};

use super::plans::Plan;
use super::{Vec3, heap};
use crate::contest::{Contest, OURS};

const STEPS_IN_A_TURN: usize = 10;

pub trait Engine {
    fn step(&mut self);
    /// Of the plan's bodies, in its order.
    fn positions(&self) -> Vec<Vec3>;
}

/// A name, and how that engine builds a plan.
pub type Side = (&'static str, fn(&Plan) -> Box<dyn Engine>);

struct Runner {
    name: &'static str,
    engine: Box<dyn Engine>,
    time: Duration,
    heap_bytes: isize,
    most_heap_bytes: isize,
    /// Where the bodies were before each turn in which they ought to be at rest.
    at_rest: Vec<Vec<Vec3>>,
}

/// Does a side's work, and says how much heap it kept. Only ours pays for being counted.
fn weigh<R>(name: &str, work: impl FnOnce() -> R) -> (R, isize) {
    if name == OURS { heap::kept_by(work) } else { (work(), 0) }
}

/// Ours is the first of `sides`.
pub fn run(contest: &mut Contest, plan: &Plan, sides: &[Side]) {
    let enter = |&(name, build): &Side| {
        let (engine, heap_bytes) = weigh(name, || build(plan));
        let (time, most_heap_bytes, at_rest) = Default::default();
        Runner { name, engine, time, heap_bytes, most_heap_bytes, at_rest }
    };
    let mut runners: Vec<_> = sides.iter().map(enter).collect();
    for done in (0..plan.steps).step_by(STEPS_IN_A_TURN) {
        for Runner { name, engine, time, heap_bytes, most_heap_bytes, at_rest } in &mut runners {
            if plan.rests_from.is_some_and(|from| done >= from) {
                at_rest.push(engine.positions());
            }
            let started = Instant::now();
            *heap_bytes += weigh(name, || (0..STEPS_IN_A_TURN).for_each(|_| engine.step())).1;
            *time += started.elapsed();
            *most_heap_bytes = *heap_bytes.max(most_heap_bytes);
        }
    }

    let way = format!("mean of {} steps", plan.steps);
    runners.iter().for_each(|side| contest.record(side.name, &way, side.time / plan.steps as u32));
    let bytes = runners[0].most_heap_bytes / plan.bodies.len() as isize;
    println!("{OURS} holds at most {bytes} bytes a body");
    let ends: Vec<_> = runners.iter().map(|side| End::new(plan, side)).collect();
    ends.iter().for_each(End::print);
    compare(&ends[0], &ends[1..]);
}

/// How a side's run ended, in metres.
struct End {
    name: &'static str,
    lost: usize,
    /// The mean over the bodies that are not lost.
    height: f32,
    drift: Option<Drift>,
}

struct Drift {
    /// How far bodies strayed while they ought to have been at rest. Stacks sway, so every turn counts.
    mean: f32,
    largest: f32,
    /// How far below its start the mean body is, if the scene was built at rest.
    sinking: Option<f32>,
}

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, n), value| (sum + f64::from(value), n + 1.0));
    (sum / count) as f32
}

impl End {
    fn new(plan: &Plan, side: &Runner) -> Self {
        let now = side.engine.positions();
        let kept = || (0..now.len()).filter(|&body| !plan.has_lost(now[body]));
        let strays = |then: &Vec<Vec3>| {
            Vec::from_iter(kept().map(|body| then[body].distance(side.at_rest[0][body])))
        };
        let moves = || side.at_rest[1..].iter().chain([&now]).flat_map(strays);
        let falls = kept().map(|body| plan.bodies[body].position.y - now[body].y);
        let drift = plan.rests_from.map(|_| Drift {
            mean: mean(moves()),
            largest: moves().fold(0.0, f32::max),
            sinking: plan.built_at_rest.then(|| mean(falls)),
        });
        let height = mean(kept().map(|body| now[body].y));
        Self { name: side.name, lost: now.len() - kept().count(), height, drift }
    }

    fn print(&self) {
        print!("{:9} mean height {:.3} m, {} fell through", self.name, self.height, self.lost);
        if let Some(Drift { mean, largest, sinking }) = self.drift {
            print!("; drift at rest: mean {:.3} mm, largest {:.2} mm", mean * 1e3, largest * 1e3);
            sinking.inspect(|sinking| print!("; sank {:.1} mm", sinking * 1e3));
        }
        println!();
    }
}

fn compare(ours: &End, peers: &[End]) {
    type Measure = fn(&Drift) -> Option<f32>;
    let measures: [(&str, Measure); 3] = [
        ("mean drift", |drift| Some(drift.mean)),
        ("largest drift", |drift| Some(drift.largest)),
        ("sinking", |drift| drift.sinking),
    ];
    for (what, measure) in measures {
        let of = |end: &End| end.drift.as_ref().and_then(measure);
        let better = peers.iter().filter(|peer| of(peer) < of(ours)).map(|peer| peer.name);
        let better = Vec::from_iter(better).join(" and ");
        if !better.is_empty() {
            println!("{OURS} has MORE {what} than {better}");
        }
    }
    assert_eq!(ours.lost, 0, "bodies fell through the ground");
    for peer in peers {
        let gap = (ours.height / peer.height - 1.0).abs();
        assert!(gap < 0.05, "the heap is not as high as that of {}", peer.name);
    }
}
