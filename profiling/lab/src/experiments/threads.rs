//! What more threads do for arithmetic, for memory, and for a job that is too small to share.

use rayon::prelude::*;

use super::prelude::*;

pub const EXPERIMENT: Experiment = Experiment {
    title: "Threads",
    question: "One job does a lot of arithmetic on each line, and another adds 1 to each number of a huge \
        array. Do twice the threads halve the time of both? What happens with more threads than cores? \
        And how small must a job be before sharing it out makes it slower?",
    drawings,
    trials: &[
        Trial {
            title: "More threads",
            across: Across::Threads,
            item: "line",
            steps: thread_counts,
            run: run_threads,
            explain: &[arithmetic, memory, past_the_cores],
            seconds: 5,
        },
        Trial {
            title: "Smaller jobs",
            across: Across::Size,
            item: "line",
            steps: |setup| {
                doubling(512, setup.largest().min(8 << 20)).into_iter().step_by(2).collect()
            },
            run: run_sizes,
            explain: &[break_even, tiny],
            seconds: 3,
        },
    ],
    exercise: "Lower `ROUNDS` until the arithmetic scales no better than the memory does. Then hand out \
        chunks of half a line: which earlier experiment have you rebuilt?",
};

type Line = [u32; 16];

const ROUNDS: usize = 32;
const ARITHMETIC_BYTES: usize = 1 << 20;

// show: arithmetic
#[inline(never)]
fn stir(lines: &mut [Line]) {
    for word in lines.as_flattened_mut() {
        for _ in 0..ROUNDS {
            *word = (*word ^ *word >> 7).wrapping_add(12345);
        }
    }
}
// end

// show: memory
#[inline(never)]
fn add_one(lines: &mut [Line]) {
    for word in lines.as_flattened_mut() {
        *word = word.wrapping_add(1);
    }
}
// end

// show: sharing a job out
fn share(lines: &mut [Line], job: fn(&mut [Line])) {
    // A few chunks each, in case one thread is slow.
    let chunks = 4 * rayon::current_num_threads();
    let chunk = lines.len().div_ceil(chunks);
    lines.par_chunks_mut(chunk).for_each(job);
}
// end

fn thread_counts(setup: &Setup) -> Vec<usize> {
    let mut counts = doubling(1, setup.most_threads);
    counts.extend([3, setup.cores, setup.most_threads]);
    counts.retain(|&count| count <= setup.most_threads);
    counts.sort_unstable();
    counts.dedup();
    counts
}

/// The threads that can really run at once.
fn working(setup: &Setup) -> usize {
    setup.cores.min(setup.most_threads)
}

fn measure(step: &mut Step, threads: usize, way: &str, bytes: usize, job: fn(&mut [Line])) {
    let mut lines = AlignedVec::<Line>::zeroed(bytes / LINE);
    step.measure_on(threads, way, lines.len(), || {
        trace(|trace| _ = trace.touch(update(&lines)));
        if threads == 1 { job(&mut lines) } else { share(&mut lines, job) }
    });
}

fn run_threads(step: &mut Step, threads: usize) {
    let largest = step.setup.largest();
    measure(step, threads, "arithmetic", largest.min(ARITHMETIC_BYTES), stir);
    measure(step, threads, "memory", largest, add_one);
}

fn run_sizes(step: &mut Step, bytes: usize) {
    measure(step, 1, "alone", bytes, add_one);
    measure(step, working(step.setup).max(2), "shared out", bytes, add_one);
}

fn drawings(_: &Setup) -> Vec<Drawing> {
    let chunks = [(2 * LINE, Used, "one thread's"), (2 * LINE, Other, "another's")];
    vec![Drawing::array("chunks meet at the edge of a line, so no line has two writers", &chunks)]
}

fn arithmetic(curves: &Curves) -> Option<String> {
    let cores = working(curves.setup);
    if cores == 1 {
        return Some("Only one thread ran at a time, so there is no gain to measure.".into());
    }
    let reason =
        format!("Each core brings its own arithmetic, so the most to hope for is {cores}.");
    curves.along("arithmetic", 1, cores)?.because(&reason, "The other cores may have been busy.")
}

fn memory(curves: &Curves) -> Option<String> {
    let cores = working(curves.setup);
    let gain = |way| Some(curves.get(way, 1)?.ns.median / curves.get(way, cores)?.ns.median);
    let shared = "All the cores share one path to RAM, and a few can fill it.";
    let reason = match gain("memory")? < 0.8 * gain("arithmetic")? {
        true => format!("That is less than the arithmetic gained. {shared}"),
        false => format!(
            "All the cores share one path to RAM, but {cores} did not fill it: each has its own \
             limit on the lines that it can wait for at once."
        ),
    };
    curves.along("memory", 1, cores)?.because(&reason, shared)
}

fn past_the_cores(curves: &Curves) -> Option<String> {
    let last = curves.last().filter(|&last| last > curves.setup.cores)?;
    curves.along("arithmetic", last, curves.setup.cores)?.because(
        "Threads beyond the cores only take turns, and changing turns costs time.",
        "Threads beyond the cores only take turns, with each other and with any other program.",
    )
}

fn break_even(curves: &Curves) -> Option<String> {
    let phrase = |at| Across::Size.phrase(at);
    Some(match curves.overtakes("shared out", "alone") {
        Some(from) => format!("Sharing out the job of adding 1 began to pay {}.", phrase(from)),
        None => {
            format!("Sharing out the job of adding 1 did not pay, even {}.", phrase(curves.last()?))
        }
    })
}

fn tiny(curves: &Curves) -> Option<String> {
    curves.between("shared out", "alone", curves.first()?)?.because(
        "Handing out chunks and waiting for the last has a fixed price, and a line that another \
         core takes must move to that core's cache. So the engine runs small queries on one thread.",
        "Handing out chunks cost too little to show.",
    )
}
