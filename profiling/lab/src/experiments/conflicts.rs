//! A handful of lines that miss in a nearly empty cache, because they all belong to one set.

use super::prelude::*;

pub const EXPERIMENT: Experiment = Experiment {
    title: "Set conflicts",
    question: "L1 holds hundreds of lines, and this loop goes round a few dozen at most. They lie a \
        round number of bytes apart, as the rows of an image often do. Can so little data miss? Would \
        it help to move the lines further apart?",
    drawings,
    trials: &[Trial {
        title: "Going round a few lines",
        across: Across::Lines,
        item: "load",
        steps: |setup| (2..=(2 * ways(setup)).clamp(24, 64)).step_by(2).collect(),
        run,
        explain: &[conflict, edge],
        seconds: 3,
    }],
    exercise: "Halve the distance in `run`, so that the lines fall in two sets. Predict where the step \
        moves to. The engine's ECS starts each large column at a different offset in its page: \
        which of these two curves is it avoiding?",
};

const LAPS: usize = 256;

fn ways(setup: &Setup) -> usize {
    setup.caches.as_ref().map_or(8, |caches| caches.levels()[0].ways)
}

/// The distance at which lines share a set of L1. It is 4 KiB on most CPUs.
fn set_span(setup: &Setup) -> usize {
    let first = setup.caches.as_ref().map(|caches| caches.levels()[0]);
    first.map_or(4096, |first| first.bytes / first.ways).next_multiple_of(LINE).min(1 << 20)
}

// show: the loop
#[inline(never)]
fn go_round(words: &[u32], mut at: usize, loads: usize) -> usize {
    for _ in 0..loads {
        at = words[at] as usize;
    }
    at
}
// end

fn run(step: &mut Step, lines: usize) {
    // show: the two layouts
    // L1's size divided by its ways: usually 4096.
    let span = set_span(step.setup);
    let distances = [
        ("one set", span),
        // One line of padding moves each to the next set.
        ("padded", span + 64),
    ];
    // end
    for (way, distance) in distances {
        // In a shuffled order, which the CPU cannot fetch ahead of.
        let mut order = Vec::from_iter((0..lines).map(|line| line * distance / 4));
        Random::new(1).shuffle(&mut order);
        let mut words = AlignedVec::<u32>::zeroed(lines * distance / 4);
        for (&from, &to) in order.iter().zip(order.iter().cycle().skip(1)) {
            words[from] = to as u32;
        }
        let (words, loads) = (&words[..], LAPS * lines);
        step.measure(way, loads, || {
            trace(|trace| {
                order
                    .iter()
                    .cycle()
                    .take(loads)
                    .for_each(|&at| _ = trace.touch(read(words).at(at)));
            });
            go_round(words, order[0], loads)
        });
    }
}

fn drawings(setup: &Setup) -> Vec<Drawing> {
    let span = set_span(setup);
    let drawing = |title, distance| {
        let caption = |at| format!("at byte {at}, in set {}", at % span / LINE);
        let captions = [0, 1, 2, 3].map(|line| caption(line * distance));
        Drawing::array(title, &[(4, Used, "→"), (60, Idle, "")]).apart(captions)
    };
    vec![drawing("one set", span), drawing("padded", span + LINE)]
}

fn conflict(curves: &Curves) -> Option<String> {
    curves.between("one set", "padded", curves.last()?)?.because(
        "A line cannot go just anywhere in a cache. Some bits of its address choose a set, which has \
         only a few places, called ways. Lines that share those bits push each other out while the \
         other sets stand empty.",
        "These lines do not seem to compete. This cache may have more ways or more sets than was \
         assumed, or mix more bits of the address into its choice of set.",
    )
}

fn edge(curves: &Curves) -> Option<String> {
    let from = curves.overtakes("padded", "one set")?;
    let found = format!("The two part for good at {from} lines.");
    let ways = ways(curves.setup);
    Some(match curves.setup.real_caches() {
        None => format!("{found} So L1 probably has that many ways, or just fewer."),
        Some(_) if (ways..=ways + 2).contains(&from) => {
            format!(
                "{found} That agrees with L1's {ways} ways: you have measured them with a clock."
            )
        }
        Some(_) => format!(
            "{found} L1 is said to have {ways} ways, so something else is at work too, such as \
             another thread on the same core or a rule of replacement that the model lacks."
        ),
    })
}
