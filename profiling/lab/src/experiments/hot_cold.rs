//! A loop that needs two fields of a large struct, and what it costs to keep them in it.

use bytemuck::{Pod, Zeroable};
use linefill_base::StateHasher;

use super::prelude::*;

pub const EXPERIMENT: Experiment = Experiment {
    title: "Hot and cold fields",
    question: "A monster has 256 bytes. Healing runs on every tick and needs eight of them, the hot \
        ones. The loop never mentions the cold rest. Can fields that it never touches slow it down? \
        Can their order?",
    drawings,
    trials: &[Trial {
        title: "Healing every monster",
        across: Across::Things("monsters", MONSTER),
        item: "monster",
        steps: |setup| setup.some_sizes().into_iter().map(|bytes| bytes / MONSTER).collect(),
        run,
        explain: &[split, grouped, few],
        seconds: 6,
    }],
    exercise: "Splitting has a price. Write a loop that picks monsters at random and reads one hot \
        field and one cold field of each. Which layout wins now?",
};

const MONSTER: usize = 256;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
// show: scattered
struct Scattered {
    health: u32,
    name: [u8; 124],
    healing: u32,
    items: [u8; 124],
}
// end

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
// show: grouped
struct Grouped {
    health: u32,
    healing: u32,
    name: [u8; 124],
    items: [u8; 124],
}
// end

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
// show: split
// The names and items go in another array.
struct Hot {
    health: u32,
    healing: u32,
}
// end

const _: () = assert!(size_of::<Scattered>() == MONSTER && size_of::<Grouped>() == MONSTER);

/// The three structs have the same hot fields, so one text serves for all.
macro_rules! measure {
    ($step:ident, $way:literal, $type:ident, $count:ident) => {{
        #[inline(never)]
        fn heal(monsters: &mut [$type]) {
            // show: the loop, for all three
            for it in monsters {
                it.health = (it.health + it.healing).min(1000);
            }
            // end
        }
        let (mut monsters, mut random) = (AlignedVec::<$type>::zeroed($count), Random::new(1));
        for it in monsters.iter_mut() {
            (it.health, it.healing) = (random.below(1000) as u32, random.below(10) as u32);
        }
        heal(&mut monsters);
        let mut hasher = StateHasher::new();
        monsters.iter().for_each(|it| hasher.count(it.health as usize));

        let healing = std::mem::offset_of!($type, healing);
        let tick = || {
            trace(|trace| {
                for at in 0..$count {
                    trace.touch(read(&monsters).at(at).bytes(healing..healing + 4));
                    trace.touch(update(&monsters).at(at).bytes(0..4));
                }
            });
            heal(&mut monsters);
        };
        $step.measure($way, $count, tick).answer(hasher.finish());
    }};
}

fn run(step: &mut Step, count: usize) {
    measure!(step, "scattered", Scattered, count);
    measure!(step, "grouped", Grouped, count);
    measure!(step, "split", Hot, count);
}

fn drawings(_: &Setup) -> Vec<Drawing> {
    let (health, healing) = ((4, Used, "health"), (4, Other, "healing"));
    let (name, items) = ((124, Idle, "name"), (124, Idle, "items"));
    vec![
        Drawing::array("scattered, one monster", &[health, name, healing, items]),
        Drawing::array("grouped, one monster", &[health, healing, name, items]),
        Drawing::array("split, 32 monsters", &[health, healing]),
    ]
}

fn split(curves: &Curves) -> Option<String> {
    curves.between("scattered", "split", curves.last()?)?.because_of_misses(
        "Cold bytes ride along on every line that has a hot one. Split off, eight monsters share a \
         line where each needed two, so the hot data also fits a much smaller cache. An ECS makes \
         this split for you, when hot and cold are separate components.",
        "The cold bytes cost nothing here, which is usual while all the monsters fit a quick cache.",
    )
}

fn grouped(curves: &Curves) -> Option<String> {
    curves.between("scattered", "grouped", curves.last()?)?.because_of_misses(
        "Only the order of the fields changed, and a monster needs one line where it needed two.",
        "Grouping halves the lines that are needed, but the CPU also fetches lines near those that \
         it is asked for, which can undo the saving.",
    )
}

fn few(curves: &Curves) -> Option<String> {
    let first = curves.first().filter(|&first| Some(first) != curves.last())?;
    curves.between("scattered", "split", first)?.because(
        "Even with so few, packed fields let the compiler heal several monsters in one instruction.",
        "While everything fits a cache, there is little to gain.",
    )
}
