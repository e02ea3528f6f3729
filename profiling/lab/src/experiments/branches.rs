//! A branch that the CPU can guess, one that it cannot, and none at all.
//!
//! The branch guards a store. A compiler may not invent a store, so it cannot turn this `if` into
//! arithmetic, as it would one that guarded a sum.

use super::prelude::*;

pub const EXPERIMENT: Experiment = Experiment {
    title: "Sorted and unsorted branches",
    question: "A loop copies out the values that are under a limit. It reads the same bytes whether or \
        not they are sorted. Which is slowest on unsorted values: keeping none, half or all of them? \
        Does sorting them first change anything?",
    drawings,
    trials: &[Trial {
        title: "Keeping some of the values",
        across: Across::Percent("values kept"),
        item: "value",
        steps: |_| vec![0, 5, 10, 20, 30, 40, 50, 60, 70, 80, 90, 95, 100],
        run,
        explain: &[sorted, price, branchless, predictable],
        seconds: 6,
    }],
    exercise: "Run it with `--sizes 4K`. The same few values now come round again and again: can your \
        CPU learn them by heart? Then make the branch add to a sum instead of storing. If the hill \
        disappears, the compiler has removed the branch.",
};

/// Too many for a CPU to learn by heart.
const MOST_VALUES: usize = 256 << 10;

#[inline(never)]
fn keep(values: &[u8], limit: u8, kept: &mut [u8]) -> usize {
    let mut count = 0;
    // show: unsorted and sorted
    for &value in values {
        if value < limit {
            kept[count] = value;
            count += 1;
        }
    }
    // end
    count
}

#[inline(never)]
fn keep_without_branch(values: &[u8], limit: u8, kept: &mut [u8]) -> usize {
    let mut count = 0;
    // show: branchless
    for &value in values {
        // Always write. If the count does not move,
        // the next value overwrites this one.
        kept[count] = value;
        count += usize::from(value < limit);
    }
    // end
    count
}

/// The share of branches that the simplest useful predictor gets wrong. It leans the way that the
/// branch has lately gone, and changes its mind after two surprises.
fn wrong_guesses(taken: impl ExactSizeIterator<Item = bool>) -> f64 {
    let (all, mut lean, mut wrong) = (taken.len(), 0u8, 0);
    for taken in taken {
        wrong += usize::from(taken != (lean >= 2));
        lean = if taken { (lean + 1).min(3) } else { lean.saturating_sub(1) };
    }
    wrong as f64 / all as f64
}

fn run(step: &mut Step, percent: usize) {
    let (count, limit, mut random) =
        (step.setup.largest().min(MOST_VALUES), percent as u8, Random::new(1));
    let unsorted = Vec::from_iter((0..count).map(|_| random.below(100) as u8));
    let mut sorted = unsorted.clone();
    sorted.sort_unstable();

    let mut measure = |way, values: &[u8], keep: fn(&[u8], u8, &mut [u8]) -> usize, wrong| {
        let (mut kept, mut end) = (vec![0; count], 0);
        let point = step.measure(way, count, || {
            end = keep(values, limit, &mut kept);
            trace(|trace| _ = trace.walk(&[read(values), write(&kept).items(0..end)]));
        });
        point.answer(kept[..end].iter().map(|&value| u64::from(value) + 1).sum());
        point.add(Basis::Modelled, "branch misses", "per value", wrong);
    };
    let wrong = |values: &[u8]| wrong_guesses(values.iter().map(|&value| value < limit));
    measure("unsorted", &unsorted, keep, wrong(&unsorted));
    measure("sorted", &sorted, keep, wrong(&sorted));
    measure("branchless", &unsorted, keep_without_branch, 0.0);
}

fn drawings(_: &Setup) -> Vec<Drawing> {
    let mut random = Random::new(1);
    let value = |_| (1, if random.below(2) == 0 { Used } else { Other }, "");
    let mut values = Vec::from_iter((0..4 * LINE).map(value));
    let unsorted = Drawing::array("unsorted, with the kept values in blue", &values);
    values.sort_by_key(|&(_, used, _)| used == Other);
    vec![unsorted, Drawing::array("sorted", &values)]
}

fn sorted(curves: &Curves) -> Option<String> {
    curves.between("unsorted", "sorted", 50)?.because(
        "The caches are not the cause: the same lines move. A CPU guesses which way each branch will \
         go and runs on, and after a wrong guess, a branch miss, it throws that work away. Sorted \
         values are easy to guess, and a coin toss is impossible.",
        "Either the CPU has learnt these values by heart, or the compiler has removed the branch.",
    )
}

fn price(curves: &Curves) -> Option<String> {
    let (unsorted, sorted) = (curves.get("unsorted", 50)?, curves.get("sorted", 50)?);
    let cost = number(2.0 * (unsorted.ns.median - sorted.ns.median));
    (unsorted.is_slower_than(sorted))
        .then(|| format!("If half of the guesses were wrong, each cost about {cost} ns."))
}

fn branchless(curves: &Curves) -> Option<String> {
    curves.between("unsorted", "branchless", 50)?.because(
        "With no branch there is nothing to guess. The engine's sweep reports its pairs in this way.",
        "There were too few wrong guesses to pay for the extra writes.",
    )
}

fn predictable(curves: &Curves) -> Option<String> {
    curves.along("unsorted", 50, 100)?.because(
        "Keeping everything is more work and takes less time. Only a branch that is hard to guess \
         is worth removing.",
        "",
    )
}
