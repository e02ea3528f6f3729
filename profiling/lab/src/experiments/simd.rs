//! The same arithmetic one value at a time, and eight at a time on every tier that the CPU has.

use std::hint::black_box;

use linefill_base::lanes::{F32x8, LANES, Simd};
use linefill_base::{StateHasher, Tier, dispatch};

use super::prelude::*;

pub const EXPERIMENT: Experiment = Experiment {
    title: "From scalar to the widest SIMD",
    question: "A SIMD instruction does one sum on several numbers at once: four with SSE or NEON, and \
        eight with AVX2. Is the loop that many times faster? Is it as much faster on a hundred \
        megabytes as on ten kilobytes?",
    drawings,
    trials: &[Trial {
        title: "Easing every value",
        across: Across::Size,
        item: "value",
        steps: Setup::some_sizes,
        run,
        explain: &[in_cache, in_memory, tiers],
        seconds: 10,
    }],
    exercise: "Remove the `black_box` and see what the compiler does unaided. Then apply the curve ten \
        times to each value, in both loops. What happens to the right-hand end of the plot?",
};

const ONE: &str = "one at a time";

// show: one at a time
#[inline(never)]
fn ease(from: &[f32], to: &mut [f32]) {
    for (&t, out) in from.iter().zip(to) {
        *out = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
        // Costs nothing, but stops the compiler
        // from using SIMD here by itself.
        black_box(());
    }
}
// end

#[inline(always)]
fn ease_lanes<S: Simd>(simd: S, from: &[[f32; LANES]], to: &mut [[f32; LANES]]) {
    // show: lanes, compiled once for each tier
    for (&eight, out) in from.iter().zip(to) {
        let t = F32x8::new(simd, eight);
        let eased = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
        *out = eased.to_array();
    }
    // end
}

fn way(tier: &str) -> String {
    format!("{} lanes", if tier == Tier::SCALAR.name() { "portable" } else { tier })
}

fn run(step: &mut Step, bytes: usize) {
    // Half is read and half is written.
    let mut blocks = AlignedVec::<[f32; LANES]>::zeroed(bytes / LINE * 2);
    let (from, to) = blocks.split_at_mut(bytes / LINE);
    let mut random = Random::new(1);
    from.as_flattened_mut().fill_with(|| random.range(0.01..1.0));
    let from = &*from;

    for tier in [None].into_iter().chain(Tier::available().map(Some)) {
        to.fill([0.0; LANES]);
        let name = tier.map_or(ONE.into(), |tier| way(tier.name()));
        let point = step.measure(&name, from.len() * LANES, || {
            trace(|trace| _ = trace.walk(&[read(from), write(to)]));
            match tier {
                None => ease(from.as_flattened(), to.as_flattened_mut()),
                Some(tier) => dispatch!(tier, simd => ease_lanes(simd, from, to)),
            }
        });
        let mut hasher = StateHasher::new();
        hasher.bytes(bytemuck::cast_slice(to));
        point.answer(hasher.finish());
    }
}

fn drawings(_: &Setup) -> Vec<Drawing> {
    let drawing = |title, values: usize, name| {
        Drawing::array(title, &[(4 * values, Used, name), (4 * values, Other, name)])
    };
    vec![
        drawing("one at a time, 16 loads to a line", 1, "1"),
        drawing("SSE or NEON, four loads to a line", 4, "4 values"),
        drawing("AVX2, two loads to a line", 8, "8 values"),
    ]
}

fn in_cache(curves: &Curves) -> Option<String> {
    curves.between(ONE, &way(curves.setup.simd), curves.first()?)?.because(
        "The arithmetic is the same to the last bit, and takes fewer instructions.",
        "Wider instructions did not help. This CPU may have no SIMD that the engine can use.",
    )
}

fn in_memory(curves: &Curves) -> Option<String> {
    let (widest, first, last) = (way(curves.setup.simd), curves.first()?, curves.last()?);
    let gain = curves.get(ONE, last)?.ns.median / curves.get(&widest, last)?.ns.median;
    let reason = format!(
        "There it ran at {} times the speed of *{ONE}*. Every way moves the same lines, and no \
         instruction makes them come sooner. SIMD pays most once the layout has made the data small.",
        number(gain),
    );
    curves.along(&widest, last, first)?.because(&reason, "Memory kept up with the arithmetic.")
}

fn tiers(curves: &Curves) -> Option<String> {
    let first = curves.first()?;
    let lanes = curves.points.iter().filter(|point| point.at == first && point.way != ONE);
    let times = lanes.map(|point| format!("*{}* {} ns", point.way, number(point.ns.median)));
    Some(format!(
        "Tier by tier, {}: {}. Portable lanes, the engine's `scalar` tier, are plain arrays of eight, \
         which the compiler is free to turn into SIMD. The engine works on eight values on every \
         tier, so AVX-512 is no wider here than AVX2.",
        Across::Size.phrase(first),
        Vec::from_iter(times).join(", "),
    ))
}
