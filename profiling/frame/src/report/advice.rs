//! What the figures suggest. Each rule speaks only when the gain could be worth the work.

use std::collections::BTreeMap;

use linefill_base::probe::Site;

use super::{Archetype, Column, Cost, Costs, of_site};
use crate::profiler::Entry;
use crate::study::{Findings, Reached};
use crate::{Bytes, Count, Stage};

/// A system is worth advice from this share of the frame's work, and this many microseconds.
const DEAR_SHARE: f32 = 0.1;
const DEAR_US: f32 = 100.0;
/// A spike is a quarter of a frame at 60 Hz or more, and this many times the median.
const SPIKE_US: f32 = 4000.0;
const SPIKE_TIMES: f32 = 8.0;
const MANY_TABLES: usize = 100;
const FEW_ROWS: usize = 64;
const MANY_LOOKUPS: u64 = 1000;
/// A row of two cache lines or more probably has fields that most systems do not use.
const WIDE_ROW: u64 = 128;

pub(super) fn all(costs: &Costs, entries: &[&Entry], found: Option<&Findings>) -> Vec<String> {
    let ours = costs.systems.iter().filter(|cost| cost.stage != Stage::Driver);
    let work: f32 = ours.map(|cost| cost.median_us).sum();
    let mut advice = Vec::new();
    if !found.is_some_and(|found| found.is_one_tick) {
        advice.extend(spike(entries));
    }
    advice.extend(gpu_bound(costs, work));
    for (cost, entry) in
        costs.systems.iter().zip(entries).filter(|(cost, _)| cost.stage != Stage::Driver)
    {
        let Some(found) = found else { break };
        let reached = of_site(&found.reached, entry.site).filter(|_| cost.modelled.is_some());
        advice.extend(reached.and_then(|reached| fragmented(cost, reached)));
        if cost.median_us >= DEAR_US.max(work * DEAR_SHARE) {
            advice.extend(reached.and_then(|reached| memory(cost, entry, reached, found)));
            advice.extend(serial(cost, entry, found));
        }
    }
    advice.extend(padded(&costs.archetypes));
    advice.extend(unused(&costs.archetypes));
    advice
}

fn spike(entries: &[&Entry]) -> Option<String> {
    let in_tick = entries.iter().filter(|entry| entry.stage == Stage::Tick);
    let spikes =
        in_tick.map(|it| (it.series.worst_once_settled(), it.series.median_us(), it.site.name()));
    let ((worst, tick), median, name) = spikes
        .filter(|((worst, _), median, _)| *worst >= SPIKE_US.max(median * SPIKE_TIMES))
        .max_by(|a, b| a.0.0.total_cmp(&b.0.0))?;
    Some(format!(
        "`{name}` took {:.1} ms in tick {tick}, against a median of {:.3} ms. Record a run, and replay it with `--bench-tick {tick}` to see whether that was the tick or the machine.",
        worst / 1000.0,
        median / 1000.0
    ))
}

fn gpu_bound(costs: &Costs, work: f32) -> Option<String> {
    let of =
        |name| costs.systems.iter().find(|cost| cost.stage == Stage::Driver && cost.name == name);
    let (draws, waits) = (of("gpu_draws")?.median_us, of("gpu_waits")?.median_us);
    // A GPU that the display holds back spends its time waiting too.
    (draws > 2.0 * work && draws > 4.0 * waits).then(|| {
        format!(
            "The GPU sets the pace: it draws for {:.1} ms a frame, and all the systems take {:.1} ms. Draw fewer or smaller things before you tune a system.",
            draws / 1000.0,
            work / 1000.0
        )
    })
}

fn fragmented(
    cost: &Cost,
    &Reached { most_split: (rows, tables), .. }: &Reached,
) -> Option<String> {
    (tables >= MANY_TABLES && rows < tables * FEW_ROWS).then(|| {
        format!(
            "A query of `{}` is split over {tables} tables of about {} rows each, and starts afresh in every one. Turn rare marker components into a field or an enum, so that entities share tables.",
            cost.name,
            rows / tables
        )
    })
}

fn memory(cost: &Cost, entry: &Entry, reached: &Reached, found: &Findings) -> Option<String> {
    let (Cost { name, .. }, Reached { traffic, rows, lookups, .. }) = (cost, reached);
    let (caches, footprint) = (found.caches.as_ref()?, Bytes(traffic.footprint));
    if *lookups >= MANY_LOOKUPS && traffic.misses[0] >= *lookups {
        return Some(format!(
            "`{name}` looks up {} entities by id across {footprint}, and the model misses L1 {:.1} times for each. Hand the ids to `Query::for_each_of`, which overlaps the loads, or bring neighbours together with `World::sort_by_key`.",
            Count(*lookups),
            traffic.misses[0] as f32 / *lookups as f32
        ));
    }
    let row = traffic.footprint.checked_div(*rows).filter(|_| !reached.describes_itself);
    if let Some(row) =
        row.filter(|&row| row >= WIDE_ROW && !matches!(caches.fits(footprint.0), "L1" | "L2"))
    {
        return Some(format!(
            "`{name}` asks for {row} bytes a row, {footprint} in all. If it uses only some fields, move the rest to another component, so that their lines stay out of the cache."
        ));
    }
    // These misses and times must be of the same machine and the same work.
    if found.caches_were_given || reached.is_unsteady {
        return None;
    }
    let from_memory = (traffic.misses.last()? * caches.line() as u64) as f64;
    let share =
        from_memory / (f64::from(*of_site(&found.times, entry.site)?) / 1e6) / found.bandwidth;
    (share.is_finite() && share >= 0.5).then(|| {
        format!(
            "`{name}` is bound by memory: the model has it move {} to or from RAM, at {:.0}% of this machine's bandwidth. Faster arithmetic will not help; smaller components will, as will merging it with a system that reads the same ones.",
            Bytes(from_memory as u64),
            share * 100.0
        )
    })
}

fn serial(cost: &Cost, entry: &Entry, found: &Findings) -> Option<String> {
    let waits = found.timeline.waits.iter().filter(|wait| wait.serial == Some(entry.site));
    let alone = waits.map(|wait| wait.total_us).sum::<f32>() / (found.threads.max(2) - 1) as f32;
    let is_a_query = of_site(&found.reached, entry.site)
        .is_some_and(|it| it.most_split.0 >= FEW_ROWS * 2 && !it.describes_itself);
    let is_the_engines = entry.site == Site::step(entry.site.name());
    (alone >= cost.median_us * 0.7 && !is_the_engines).then(|| {
        let remedy = match is_a_query {
            true => "`par_for_each` or `par_lanes` would share its rows out; lower the query's `batch` if it has under 8,192",
            false => "share its work out, or let another system overlap it",
        };
        format!("`{}` keeps the other threads waiting for {:.2} ms a frame: {remedy}.", cost.name, alone / 1000.0)
    })
}

fn padded(tables: &[Archetype]) -> impl Iterator<Item = String> {
    let mut rows = BTreeMap::new();
    for table in tables {
        for &Column { name, size, padding } in &table.components {
            *rows.entry((name, size, padding)).or_insert(0) += table.rows;
        }
    }
    let wasteful = rows
        .into_iter()
        .filter(|&((_, size, padding), rows)| 3 * padding >= size && rows * padding >= 16 << 10);
    wasteful.map(|((name, size, padding), rows)| {
        format!(
            "{padding} of the {size} bytes of `{name}` are padding, {} over {} rows. Lower its alignment, drop any `repr(C)`, or give its small fields a component of their own.",
            Bytes((rows * padding) as u64),
            Count(rows as u64)
        )
    })
}

/// A table that doubles as it grows may be half empty, which is no fault.
fn unused(tables: &[Archetype]) -> Option<String> {
    let (used, unused) =
        tables.iter().fold((0, 0), |sum, it| (sum.0 + it.bytes, sum.1 + it.unused_bytes));
    (unused >= (2 * used).max(4 << 20)).then(|| {
        format!(
            "Tables hold {} of unused room beside {} of rows. `World::compact` gives it back.",
            Bytes(unused),
            Bytes(used)
        )
    })
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use linefill_ecs::{IntoSystem, Schedule, World};

    use super::*;
    use crate::{Profiler, Wait};

    /// The report of one system that takes 1 ms for 4 MB, where RAM gives 10 GB/s.
    fn report(change: impl FnOnce(&mut Findings, &mut Profiler)) -> Costs {
        let (mut world, mut schedule, mut profiler) =
            (World::new(), Schedule::new(), Profiler::default());
        schedule.add((|| {}).named("work")).time_every_run(true);
        schedule.run(&mut world);
        profiler.record_schedule(Stage::Tick, &schedule);
        let entry = &mut profiler.entries[0];
        (0..9).for_each(|tick| entry.series.push(tick, Duration::from_millis(1)));
        let mut reached = Reached { rows: 100_000, most_split: (100_000, 1), ..Reached::default() };
        let traffic = &mut reached.traffic;
        (traffic.bytes_read, traffic.bytes_written, traffic.footprint) =
            (3_000_000, 1_000_000, 3_000_000);
        traffic.misses = vec![50_000, 50_000, 0];
        let mut found = Findings {
            caches: "32K,1M,32M".parse().ok(),
            threads: 2,
            bandwidth: 1e10,
            times: vec![(entry.site, 1000.0)],
            reached: vec![(entry.site, reached)],
            ..Findings::default()
        };
        change(&mut found, &mut profiler);
        Costs::new(&profiler, &world, Some(&found))
    }

    #[track_caller]
    fn assert_advice(words: &[&str], change: impl FnOnce(&mut Findings, &mut Profiler)) {
        let advice = report(change).advice;
        let has = |words: &&str| advice.iter().any(|it| it.contains(words));
        assert!(advice.len() == words.len() && words.iter().all(has), "{advice:?}");
    }

    #[test]
    fn speed_is_bytes_over_time_for_steady_work_only() {
        let speed = |is_unsteady| {
            let costs = report(|found, _| found.reached[0].1.is_unsteady = is_unsteady);
            costs.systems[0].modelled.as_ref().map(|it| (it.gb_per_s, it.share_of_bandwidth))
        };
        assert_eq!([speed(false), speed(true)], [Some((Some(4.0), Some(0.4))), Some((None, None))]);
    }

    #[test]
    fn each_rule_speaks_only_when_its_figures_support_it() {
        assert_advice(&[], |_, _| {});
        assert_advice(&["misses L1 2.5 times"], |found, _| found.reached[0].1.lookups = 20_000);
        assert_advice(&["150 bytes a row"], |found, _| found.reached[0].1.rows = 20_000);
        for (is_given, words) in [(false, &["at 64% of"][..]), (true, &[])] {
            assert_advice(words, |found, _| {
                (found.reached[0].1.traffic.misses[2], found.caches_were_given) =
                    (100_000, is_given);
            });
        }
        for (total_us, words) in [(900.0, &["`par_for_each`"][..]), (500.0, &[])] {
            assert_advice(words, |found, _| {
                let serial = Some(found.times[0].0);
                found.timeline.waits.push(Wait { reason: String::new(), total_us, serial });
            });
        }
        for (waits, words) in [(1, &["The GPU sets the pace"][..]), (6, &[])] {
            assert_advice(words, |_, profiler| {
                profiler.record(Stage::Driver, "gpu_draws", Duration::from_millis(10));
                profiler.record(Stage::Driver, "gpu_waits", Duration::from_millis(waits));
            });
        }
        for (is_one_tick, words) in [(false, &["--bench-tick 9"][..]), (true, &[])] {
            assert_advice(words, |found, profiler| {
                profiler.entries[0].series.push(9, Duration::from_millis(20));
                found.is_one_tick = is_one_tick;
            });
        }
    }
}
