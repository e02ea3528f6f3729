//! Holds each kernel's instructions and cache misses, under cachegrind, to those in `counts.tsv`.
//!
//! Usage: `counts` checks, and `counts --store` rewrites the file. Cachegrind is given
//! `counts --run NAME SIZE REPEATS`.

use std::error::Error;
use std::fmt::Write;
use std::process::ExitCode;

use linefill::Tier;
use linefill_benches::{CACHEGRIND_TIER as TIER, Events, KERNELS, Kernel, PATTERNS};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/counts.tsv");
/// A kernel is repeated until it has had about this many items.
const ITEMS: usize = 200_000;

/// Each count's name, the events that make it, and how far it may stray: by a share, or by a number
/// for each thousand items if that is more.
const COUNTS: [(&str, &[&str], f64, f64); 3] = [
    ("instructions", &["Ir"], 0.03, 0.0),
    ("l1_misses", &["D1mr", "D1mw"], 0.10, 20.0),
    ("l2_misses", &["DLmr", "DLmw"], 0.10, 20.0),
];

fn main() -> Result<ExitCode> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
    let Ok(tier) = TIER.parse::<Tier>() else {
        println!("The counts are for {TIER}, which this CPU lacks, so they were not checked.");
        return Ok(ExitCode::SUCCESS);
    };
    match arguments[..] {
        [] => return check(),
        ["--store"] => store()?,
        ["--run", name, size, repeats] => {
            linefill_benches::use_one_thread();
            let kernel =
                KERNELS.iter().chain(&PATTERNS).find(|it| it.name == name).ok_or("no such job")?;
            let mut job = (kernel.prepare)(tier, size.parse()?);
            (0..repeats.parse()?).for_each(|_: usize| job.run());
        }
        _ => return Err("usage: counts [--store]".into()),
    }
    Ok(ExitCode::SUCCESS)
}

/// Well past the first cache, so that where the stack happens to lie hardly changes the misses.
fn size(kernel: &Kernel) -> usize {
    kernel.sizes.into_iter().filter(|&size| size <= ITEMS).max().unwrap_or(ITEMS)
}

/// The counts for each thousand items.
fn measure(kernel: &Kernel) -> Result<[f64; 3]> {
    let size = size(kernel);
    let events = Events::of(&std::env::current_exe()?, kernel.name, size, ITEMS.div_ceil(size))?;
    Ok(COUNTS.map(|(_, names, ..)| (events.sum(names) * 1000.0 / size as f64).round().abs()))
}

fn store() -> Result<()> {
    let mut text = format!("kernel\tsize\t{}\n", COUNTS.map(|count| count.0).join("\t"));
    for kernel in &KERNELS {
        let [instructions, first, second] = measure(kernel)?;
        writeln!(text, "{}\t{}\t{instructions}\t{first}\t{second}", kernel.name, size(kernel))?;
    }
    print!("{text}");
    Ok(linefill::import::save(STORED.as_ref(), |file| file.write_all(text.as_bytes()))?)
}

fn check() -> Result<ExitCode> {
    let (stored, mut all_hold) = (std::fs::read_to_string(STORED)?, true);
    println!("Counts for each 1,000 items, against those stored:");
    for kernel in &KERNELS {
        let key = format!("{}\t{}\t", kernel.name, size(kernel));
        let row = stored.lines().find_map(|line| line.strip_prefix(&key)).unwrap_or_default();
        let (text, holds) = compare(measure(kernel)?, row);
        println!("{:20}{text}", kernel.name);
        all_hold &= holds;
    }
    if !all_hold {
        eprintln!(
            "error: the counts marked ! are outside their margins. If the change is meant, or the compiler is new, run `make counts STORE=1`."
        );
    }
    Ok(ExitCode::from(u8::from(!all_hold)))
}

/// A fall counts too, or the stored counts would come to hide a later rise.
fn compare(measured: [f64; 3], stored: &str) -> (String, bool) {
    let (mut stored, mut text, mut all_hold) = (stored.split_whitespace(), String::new(), true);
    for ((name, _, share, least), now) in COUNTS.into_iter().zip(measured) {
        let before = stored.next().and_then(|count| count.parse().ok()).unwrap_or(f64::NAN);
        let holds = (now - before).abs() <= (before * share).max(least);
        _ = write!(text, "  {name} {now:7} {:+6}{}", now - before, if holds { ' ' } else { '!' });
        all_hold &= holds;
    }
    (text, all_hold)
}

#[test]
fn a_count_past_its_margin_either_way_or_with_none_stored_fails() {
    let holds = |measured, stored| compare(measured, stored).1;
    assert!(holds([1029.0, 1090.0, 19.0], "1000\t1000\t0"));
    for measured in
        [[1031.0, 1000.0, 0.0], [960.0, 1000.0, 0.0], [1000.0, 1110.0, 0.0], [1000.0, 1000.0, 21.0]]
    {
        assert!(!holds(measured, "1000\t1000\t0"));
    }
    assert!(!holds([1000.0; 3], ""));
}
