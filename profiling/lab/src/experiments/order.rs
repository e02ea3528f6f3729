//! The same items fetched through a list of indices: in order, shuffled, and shuffled with a hint.

use linefill_base::stream::prefetch;

use super::prelude::*;

pub const EXPERIMENT: Experiment = Experiment {
    title: "Shuffled, sorted and prefetched",
    question: "A list names every item once, and each item is exactly one line, all of it used. So no \
        order wastes a byte. Does the order of the list matter? If it must stay shuffled, can you \
        win the time back by telling the CPU what is coming?",
    drawings,
    trials: &[Trial {
        title: "Visiting every item",
        across: Across::Size,
        item: "item",
        steps: Setup::some_sizes,
        run,
        explain: &[sorted, prefetched, small],
        seconds: 12,
    }],
    exercise: "Set `AHEAD` to 1, 4, 64 and 4096. Why is there a best distance? Then make `digest` read \
        only one word. The CPU can now see further ahead by itself: what is left of the hint's gain?",
};

type Item = [u32; 16];

const AHEAD: usize = 16;

/// Enough work on an item that the CPU cannot look past many of them.
#[inline(always)]
fn digest(item: &Item) -> u64 {
    let mix = |hash: u32, word: &u32| (hash.rotate_left(5) ^ word).wrapping_mul(0x9e37_79b1);
    item.iter().fold(0, mix).into()
}

// show: shuffled and sorted
#[inline(never)]
fn visit(items: &[Item], list: &[u32]) -> u64 {
    let mut total = 0;
    for &index in list {
        total += digest(&items[index as usize]);
    }
    total
}
// end

// show: prefetched
#[inline(never)]
fn visit_early(items: &[Item], list: &[u32]) -> u64 {
    let mut total = 0;
    for (at, &index) in list.iter().enumerate() {
        if let Some(&later) = list.get(at + AHEAD) {
            // Asks for the line, and does not wait.
            prefetch(items, later as usize);
        }
        total += digest(&items[index as usize]);
    }
    total
}
// end

fn run(step: &mut Step, bytes: usize) {
    let (mut items, mut random) = (AlignedVec::<Item>::zeroed(bytes / LINE), Random::new(1));
    items.iter_mut().for_each(|item| item.fill(random.bits() as u32));
    let (items, sorted) = (&items[..], Vec::from_iter(0..items.len() as u32));
    let mut shuffled = sorted.clone();
    random.shuffle(&mut shuffled);

    let mut measure = |way, list: &[u32], visit: fn(&[Item], &[u32]) -> u64| {
        let mut total = 0;
        let point = step.measure(way, list.len(), || {
            trace(|trace| {
                for (at, &index) in list.iter().enumerate() {
                    trace.touch(read(list).at(at)).touch(read(items).at(index as usize));
                }
            });
            total = visit(items, list);
        });
        point.answer(total);
    };
    measure("shuffled", &shuffled, visit);
    measure("prefetched", &shuffled, visit_early);
    measure("sorted", &sorted, visit);
}

fn drawings(_: &Setup) -> Vec<Drawing> {
    let items = |names: [&'static str; 4]| names.map(|name| (LINE, Used, name));
    vec![
        Drawing::array("sorted", &items(["item 0", "item 1", "item 2", "item 3"])),
        Drawing::array("shuffled", &items(["item 52", "item 7", "item 31", "item 18"])).apart([
            "visited first",
            "second",
            "third",
            "fourth",
        ]),
    ]
}

fn sorted(curves: &Curves) -> Option<String> {
    curves.between("shuffled", "sorted", curves.last()?)?.because(
        "Both fetch every line once. In order, the CPU guesses the next lines and has them ready. \
         Shuffled, it learns of each one only shortly before it is needed, and waits.",
        "The lines came quickly enough in any order, as they do from a nearby cache.",
    )
}

fn prefetched(curves: &Curves) -> Option<String> {
    let otherwise = match cfg!(target_arch = "x86_64") {
        true => "The CPU was already fetching as far ahead as was useful, and a hint is not free.",
        false => "The engine's `prefetch` does nothing on this kind of CPU.",
    };
    curves.between("shuffled", "prefetched", curves.last()?)?.because(
        "A prefetch removes no miss, as the model's equal curves show. It starts the miss early, so \
         that the wait passes during other work.",
        otherwise,
    )
}

fn small(curves: &Curves) -> Option<String> {
    let first = curves.first().filter(|&first| Some(first) != curves.last())?;
    curves.between("shuffled", "sorted", first)?.because(
        "Even this little data was quicker in order.",
        "Data that is already in a cache can be visited in any order.",
    )
}
