//! How long one line takes to arrive from each level, and how many can arrive in a second.
//!
//! A chase cannot start a load until the last has ended, so it shows latency. A scan lets the CPU
//! fetch far ahead, so it shows bandwidth.

use linefill_base::{Tier, dispatch};
use linefill_profile::Bytes;

use super::prelude::*;

pub const EXPERIMENT: Experiment = Experiment {
    title: "The ladder from L1 to RAM",
    question: "Two loops visit every line of a buffer once. One goes in order, and in the other each \
        line says which comes next. As the buffer grows a thousandfold, does the time for one line \
        stay the same, rise smoothly or rise in steps? Which loop suffers more?",
    drawings,
    trials: &[Trial {
        title: "Latency and bandwidth",
        across: Across::Size,
        item: "line",
        steps: Setup::all_sizes,
        run,
        explain: &[latency, rises, rungs, bandwidth],
        seconds: 14,
    }],
    exercise: "Find the edge of your L1 more closely, with `--sizes 16K,24K,32K,40K,48K,64K,96K`. Then \
        remove the shuffle, so that the chase goes in order. It still waits for every load, so why \
        is it faster?",
};

type Line = [u32; 16];

// show: chase
#[inline(never)]
fn chase(lines: &[Line]) -> usize {
    let mut at = 0;
    for _ in 0..lines.len() {
        // Only this load knows the next address.
        at = lines[at][0] as usize;
    }
    at
}
// end

// show: scan
#[inline(always)]
fn scan(lines: &[Line]) -> u32 {
    let mut sum = 0u32;
    for &word in lines.as_flattened() {
        // Every address is known in advance.
        sum = sum.wrapping_add(word);
    }
    sum
}
// end

fn run(step: &mut Step, bytes: usize) {
    let mut order = Vec::from_iter(0..(bytes / LINE) as u32);
    Random::new(1).shuffle(&mut order[1..]);
    let mut lines = AlignedVec::<Line>::zeroed(order.len());
    for (&from, &to) in order.iter().zip(order.iter().cycle().skip(1)) {
        lines[from as usize][0] = to;
    }
    let lines = &lines[..];

    // A CPU would start a short chase's next lap early, so each lap begins where the last ended.
    let mut end = 0;
    step.measure("chase", lines.len(), || {
        trace(|trace| order.iter().for_each(|&at| _ = trace.touch(read(lines).at(at as usize))));
        end = chase(&lines[end..]);
    });
    let tier = Tier::best();
    let point = step.measure("scan", lines.len(), || {
        trace(|trace| _ = trace.touch(read(lines)));
        dispatch!(tier, _simd => scan(lines))
    });
    point.add(Basis::Measured, "bandwidth", "GB/s", LINE as f64 / point.ns.median);
}

fn drawings(_: &Setup) -> Vec<Drawing> {
    vec![
        Drawing::array("chase", &[(4, Used, "→"), (60, Idle, "")]).apart([
            "the first line",
            "the one it names",
            "the one that names",
            "and so on",
        ]),
        Drawing::array("scan", &[(4, Used, "")]),
    ]
}

fn latency(curves: &Curves) -> Option<String> {
    curves.along("chase", curves.last()?, curves.first()?)?.because_of_misses(
        "The instructions were the same, and only the distance to the data changed. This wait for \
         one load is called latency.",
        "Both sizes seem to be served by the same level. Try sizes that lie further apart.",
    )
}

/// Finds the steps in the measured curve, and only then looks for a cache to account for each.
fn rises(curves: &Curves) -> Option<String> {
    let points = Vec::from_iter(curves.of("chase"));
    let stretches = points.chunk_by(|a, b| b.is_slower_than(a) && b.ns.median > 1.4 * a.ns.median);
    let marks = curves.setup.real_caches().map_or(Vec::new(), |_| Across::Size.marks(curves.setup));
    let rises = stretches.filter_map(|stretch| {
        let [from, .., to] = stretch else { return None };
        let within = marks.iter().filter(|(at, _)| (from.at as f64..=to.at as f64).contains(at));
        let cause = match Vec::from_iter(within.map(|(_, name)| &name[..2])).join(" and ") {
            names if names.is_empty() => names,
            names => format!(", where the data outgrows {names}"),
        };
        let [from, to] = [from, to].map(|point| Bytes(point.at as u64));
        Some((format!("from {from} to {to}{cause}"), cause.is_empty()))
    });
    let (places, unexplained): (Vec<_>, Vec<_>) = rises.unzip();
    let remark = match unexplained.contains(&true) && !marks.is_empty() {
        true => {
            " A rise away from any mark can come from a cache that other programs share, or from \
             the TLB, the CPU's small cache of where pages of memory lie."
        }
        false => "",
    };
    (!places.is_empty()).then(|| format!("The chase climbs steeply {}.{remark}", places.join("; ")))
}

/// One size for each level: the first that is well clear of the level before.
fn rungs(curves: &Curves) -> Option<String> {
    let caches = curves.setup.real_caches()?;
    let mut rungs = Vec::new();
    let mut smaller = 0;
    for holds in caches.levels().iter().map(|level| level.bytes).chain([usize::MAX]) {
        if let Some(chase) = curves.of("chase").find(|it| (2 * smaller..holds).contains(&it.at)) {
            let (size, scan) = (chase.at as u64, curves.get("scan", chase.at)?);
            let [wait, speed] = [chase.ns.median, LINE as f64 / scan.ns.median].map(number);
            rungs.push(format!(
                "{} ({}), {wait} ns and {speed} GB/s",
                caches.fits(size),
                Bytes(size)
            ));
        }
        smaller = holds;
    }
    (!rungs.is_empty())
        .then(|| format!("The wait for a load and the speed of a scan: {}.", rungs.join("; ")))
}

fn bandwidth(curves: &Curves) -> Option<String> {
    curves.between("chase", "scan", curves.last()?)?.because(
        "Both move the same lines, as the model's equal curves show. But the CPU sees where a scan \
         is going and fetches many lines at once, so it is limited by bandwidth, the bytes that can \
         flow in a second. A linked list is a chase, and an array is a scan.",
        "Fetching ahead gained nothing here.",
    )
}
