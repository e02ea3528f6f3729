//! What it costs to time every system, beside a tick of `swarm`.
//!
//! Two ticks differ by more than that, so the timing is measured alone: on as many empty systems as
//! a `swarm` frame has rows in its report, each time straight after a real frame has filled the caches.

use linefill::Options;
use linefill::ecs::{IntoSystem, Schedule, World};
use linefill_demos::{Demo, Settings};
use linefill_profile::{Profiler, Stage};

use crate::{Result, interleaved, timed};

const ROUNDS: usize = 300;
const MOST: f64 = 0.02;

pub fn measure() -> Result {
    let mut options = Options::default();
    (options.no_render, options.ticks) = (true, Some(200));
    let swarm = || Demo::Swarm.build(&Settings::default(), options.clone());
    let (costs, mut app) = (swarm()?.run()?.costs, swarm()?);
    let (systems, tick) = (costs.systems.len(), f64::from(costs.tick_median_us));

    let (mut world, mut profiler) = (World::new(), Profiler::default());
    let mut sides = [false, true].map(|is_timed| {
        let mut schedule = Schedule::new();
        (0..systems).for_each(|_| _ = schedule.add((|| {}).named("empty")));
        schedule.time_every_run(is_timed);
        (schedule, is_timed)
    });
    let medians = interleaved(&mut sides, ROUNDS, |(schedule, is_timed)| {
        app.advance(1).expect("room for a frame");
        timed(|| {
            let time = timed(|| schedule.run(&mut world));
            if *is_timed {
                profiler.record_tick(0, time);
                profiler.record_schedule(Stage::Tick, schedule);
            }
        })
    });
    let cost = (medians[1] - medians[0]) / 1000.0;
    let percent = 100.0 * cost / tick;
    println!(
        "Timing {systems} systems takes {cost:.1} µs: {percent:.2}% of a swarm tick of {tick:.0} µs."
    );
    if cost < MOST * tick { Ok(()) } else { Err("timing costs 2% of a tick or more".into()) }
}
