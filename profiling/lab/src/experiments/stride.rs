//! What a load costs as less and less of each line is used.
//!
//! Past one line, a single pass would skip lines and so reach less memory. Further passes take the
//! skipped ones, so that every stride moves the whole buffer.

use std::iter::StepBy;
use std::ops::Range;

use super::prelude::*;

pub const EXPERIMENT: Experiment = Experiment {
    title: "Stride and line use",
    question: "One loop adds up every number in a large array, and another only every sixteenth. The \
        second does a sixteenth of the work. Does it take a sixteenth of the time?",
    drawings,
    trials: &[Trial {
        title: "The cost of one load",
        across: Across::Distance("loads"),
        item: "load",
        steps: |setup| setup.strides.clone(),
        run,
        explain: &[within_a_line, whole_pass, in_cache, past_a_line, only_wide],
        seconds: 14,
    }],
    exercise: "A struct of 24 bytes has one field that a loop reads. Predict its misses per load, and \
        check with `--strides 24`. Then compare `--strides 4096,4160`: why might the longer stride \
        be the faster?",
};

const WORDS_IN_LINE: usize = LINE / 4;
const SMALL: usize = 16 << 10;

// show: every stride
#[inline(never)]
fn sum(words: &[u32], stride: usize) -> u32 {
    let (mut sum, mut at) = (0u32, 0);
    while at < words.len() {
        sum = sum.wrapping_add(words[at]);
        at += stride; // Only this differs.
    }
    sum
}
// end

/// The word at which each pass starts.
fn passes(stride: usize) -> StepBy<Range<usize>> {
    (0..stride.saturating_sub(WORDS_IN_LINE) + 1).step_by(WORDS_IN_LINE)
}

fn run(step: &mut Step, stride_bytes: usize) {
    let stride = stride_bytes / 4;
    for (way, bytes) in [("large array", step.setup.largest()), ("small array", SMALL)] {
        // With only a few loads in a pass, the time would be that of starting it.
        if bytes / stride_bytes < 64 || (way == "small array" && step.setup.largest() <= SMALL) {
            continue;
        }
        let mut words = AlignedVec::<u32>::zeroed(bytes / 4);
        words.fill(1);
        let words = &words[..];
        let all = || passes(stride).map(|first| sum(&words[first..], stride)).sum::<u32>();
        // Every word is 1, so the sum counts the loads that really happened.
        step.measure(way, all() as usize, || {
            trace(|trace| match stride <= WORDS_IN_LINE / 2 {
                // No line is skipped, and the model counts a line once however it is read.
                true => _ = trace.touch(read(words)),
                false => passes(stride)
                    .flat_map(|first| (first..words.len()).step_by(stride))
                    .for_each(|at| _ = trace.touch(read(words).at(at))),
            });
            all()
        });
    }
}

fn drawings(_: &Setup) -> Vec<Drawing> {
    let drawing = |stride: usize| {
        Drawing::array(&format!("{stride} bytes apart"), &[(4, Used, ""), (stride - 4, Idle, "")])
    };
    [4, 16, 64, 128].map(drawing).into()
}

/// The largest stride that still reaches every line in one pass.
fn one_line(curves: &Curves) -> Option<usize> {
    curves.of("large array").map(|point| point.at).rfind(|&at| at <= LINE)
}

fn within_a_line(curves: &Curves) -> Option<String> {
    curves.along("large array", one_line(curves)?, curves.first()?)?.because_of_misses(
        "Memory delivers whole lines. Close loads share the cost of one, and a load that has a line \
         to itself pays for all 64 bytes to use four.",
        "Lines arrived as fast as the loop could use them. A larger size in `--sizes` may change that.",
    )
}

fn whole_pass(curves: &Curves) -> Option<String> {
    let (dense, sparse) = (curves.first()?, one_line(curves)?);
    let pass = |at| Some(curves.get("large array", at)?.ns.median / at as f64);
    let (loads, time) =
        (100.0 * dense as f64 / sparse as f64, 100.0 * pass(sparse)? / pass(dense)?);
    let [loads, time] = [loads, time].map(number);
    (dense < sparse)
        .then(|| format!("So a pass with {loads} % of the loads took {time} % of the time."))
}

fn in_cache(curves: &Curves) -> Option<String> {
    curves.between("large array", "small array", one_line(curves)?)?.because_of_misses(
        "The small array, of 16 KiB, stays in a cache, where an unused part of a line costs no time.",
        "The large array was no harder to reach than one of 16 KiB.",
    )
}

fn past_a_line(curves: &Curves) -> Option<String> {
    let wide = curves.of("large array").filter(|point| point.at > LINE);
    let slowest = wide.max_by(|a, b| a.ns.median.total_cmp(&b.ns.median))?;
    curves.along("large array", slowest.at, LINE)?.because(
        "Both need one line for each load, so the model sees no difference. The CPU does: its \
         prefetcher, which fetches ahead of a loop, is best at neighbouring lines and usually stops \
         at the edge of each 4 KiB page.",
        "Past one line, each load needs one line whatever the stride, and this CPU fetches ahead as \
         well for long strides as for short.",
    )
}

/// For `--strides` that has nothing to compare a long stride with but another.
fn only_wide(curves: &Curves) -> Option<String> {
    let first = curves.first().filter(|_| one_line(curves).is_none())?;
    curves.along("large array", first, curves.last()?)?.because(
        "Each load has a line to itself at both, so look at which sets and pages those lines are in.",
        "Each load has a line to itself at both.",
    )
}
