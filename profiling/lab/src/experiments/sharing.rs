//! Two threads that share no data, and still fight, because their counters share a line.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::prelude::*;

pub const EXPERIMENT: Experiment = Experiment {
    title: "False sharing",
    question: "Two threads each count in a counter of their own. Neither reads the other's, and there is \
        no lock. Does it matter how far apart the two counters lie? If so, from what distance does it \
        stop mattering?",
    drawings,
    trials: &[Trial {
        title: "Counting side by side",
        across: Across::Distance("counters"),
        item: "count",
        steps: |_| doubling(8, 512),
        run,
        explain: &[shared, edge, apart],
        seconds: 3,
    }],
    exercise: "Let the second thread only read its counter. Does the first still suffer? Then have \
        each thread count in a local variable and store its total once, as the engine's kernels do.",
};

/// Enough that waking the second thread takes a tiny part of the time.
const COUNTS: u64 = 250_000;

#[repr(align(128))]
struct Counters([AtomicU64; 128]);

fn run(step: &mut Step, distance: usize) {
    for (way, threads) in [("two threads", 2), ("one thread", 1)] {
        let Counters(counters) = &Counters([const { AtomicU64::new(0) }; 128]);
        let point = step.measure_on(threads, way, COUNTS as usize, || {
            // show: on each thread
            rayon::broadcast(|thread| {
                // Only `distance` differs.
                let mine = &counters[thread.index() * distance / 8];
                for _ in 0..COUNTS {
                    mine.fetch_add(1, Relaxed);
                }
            });
            // end
        });
        let misses = misses_in_turn(distance, threads);
        point.add(Basis::Modelled, "worst-case misses", "per count", misses);
    }
}

/// The cache model is of one core, so this stands in for it: threads write strictly in turn, and a
/// write misses if another thread wrote that line last.
fn misses_in_turn(distance: usize, threads: usize) -> f64 {
    const WRITES: usize = 1000;
    let mut owners = std::collections::BTreeMap::new();
    let writers = (0..threads).cycle().take(threads + WRITES);
    let misses = writers.map(|it| owners.insert(it * distance / LINE, it) != Some(it));
    misses.skip(threads).filter(|&missed| missed).count() as f64 / WRITES as f64
}

fn drawings(_: &Setup) -> Vec<Drawing> {
    let drawing = |distance: usize| {
        let fields =
            [(8, Used, "one"), (distance - 8, Idle, ""), (8, Other, "two"), (256, Idle, "")];
        Drawing::array(&format!("{distance} bytes apart"), &fields)
    };
    [8, 64].map(drawing).into()
}

fn shared(curves: &Curves) -> Option<String> {
    if curves.setup.cores == 1 {
        return Some("With one core the threads take turns, so false sharing cannot show.".into());
    }
    curves.along("two threads", curves.first()?, curves.last()?)?.because(
        "A core must own a whole line to write any byte of it. With both counters on one line, the \
         cores keep taking it from each other. This is the one place where wasting most of a line \
         is the cure.",
        "The threads may have taken turns on a busy machine, or run on two halves of one core, \
         which share an L1.",
    )
}

fn edge(curves: &Curves) -> Option<String> {
    let far = curves.of("two threads").next_back().filter(|_| curves.setup.cores > 1)?;
    let slow = curves.of("two threads").take_while(|point| point.is_slower_than(far)).last()?;
    let (free, found) = (2 * slow.at, "The cost was gone once the counters were");
    Some(match free {
        LINE => format!("{found} {free} bytes apart: you have measured the size of a line."),
        128 => format!(
            "{found} {free} bytes apart. Some CPUs have lines that long, and others fetch lines in pairs."
        ),
        _ => format!(
            "{found} {free} bytes apart, which is not a line's size. Other work may have disturbed the threads."
        ),
    })
}

fn apart(curves: &Curves) -> Option<String> {
    let last = curves.last().filter(|_| curves.setup.cores > 1)?;
    curves.between("two threads", "one thread", last)?.because(
        "Even far apart, the threads did not each have a whole core.",
        "Far apart, the second thread's work comes free.",
    )
}
