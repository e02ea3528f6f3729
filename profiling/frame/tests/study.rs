//! Studies of small schedules whose traffic can be worked out by hand.

use std::time::Duration;

use linefill_ecs::{Component, Entity, IntoSystem, Local, Query, Schedule, World};
use linefill_profile::{Cost, Costs, Profiler, Stage, Study, Traced, read, trace};

const ROWS: usize = 16_384;

#[derive(Component, Clone, Copy)]
struct Heat(f32);

#[derive(Component, Clone, Copy)]
struct Fuel(f64);

fn study(world: &mut World, schedule: &mut Schedule, threads: usize) -> Costs {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let mut study = Study::new("32K:8,1M:16".parse().ok()).unwrap();
    let mut profiler = Profiler::default();
    schedule.time_every_run(true);
    pool.install(|| {
        for tick in 0..Study::FRAMES {
            study.before_frame(&mut profiler, tick);
            study.frame(|| schedule.run(world));
            profiler.record_tick(tick, Duration::from_millis(1));
            profiler.record_schedule(Stage::Tick, schedule);
            study.after_frame(&mut profiler, &[schedule]);
        }
    });
    profiler.costs(world, Some(&study))
}

fn of<'a>(costs: &'a Costs, name: &str) -> &'a Cost {
    costs.systems.iter().find(|cost| cost.name == name).unwrap()
}

fn fires() -> (World, Vec<Entity>) {
    let mut world = World::new();
    let ids = world.spawn_batch((0..ROWS).map(|_| (Heat(0.0), Fuel(1.0)))).collect();
    (world, ids)
}

fn burn(mut fires: Query<(&mut Heat, &Fuel)>) {
    fires.par_for_each(|(heat, fuel)| heat.0 += fuel.0 as f32);
}

fn advises(costs: &Costs, words: &str) -> bool {
    costs.advice.iter().any(|advice| advice.contains(words))
}

#[test]
fn every_form_of_a_query_has_the_traffic_of_its_columns_on_any_threads() {
    fn each(mut fires: Query<(&mut Heat, &Fuel)>) {
        fires.for_each(|(heat, fuel)| heat.0 += fuel.0 as f32);
    }
    fn looped(mut fires: Query<(&mut Heat, &Fuel)>) {
        for (heat, fuel) in &mut fires {
            heat.0 += fuel.0 as f32;
        }
    }
    for threads in [1, 3] {
        let (mut world, mut schedule) = (fires().0, Schedule::new());
        schedule.add(burn).add(each).add(looped);
        let costs = study(&mut world, &mut schedule, threads);
        for cost in &costs.systems {
            let (memory, rows) = (cost.modelled.as_ref().unwrap(), ROWS as u64);
            let traffic = &memory.traffic;
            assert_eq!(
                (cost.rows, cost.traced, memory.fits),
                (Some(rows), Some(Traced::Yes), Some("L2"))
            );
            assert_eq!([traffic.bytes_read, traffic.bytes_written], [12 * rows, 4 * rows]);
            assert_eq!(traffic.misses, [12 * rows / 64, 0], "{}", cost.name);
        }
        assert_eq!(costs.systems.len(), 3);
        assert_eq!(costs.study.unwrap().timeline.threads.len(), threads);
        assert_eq!(costs.caveats.iter().any(|note| note.contains("one thread")), threads == 1);
        // No frame ran twice.
        assert!(world.query::<&Heat>().iter().all(|heat| heat.0 == 3.0 * Study::FRAMES as f32));
    }
}

#[test]
fn lookups_miss_by_their_order_and_alike_wherever_the_memory_lies() {
    let misses = |step: usize| {
        let ((mut world, ids), mut schedule) = (fires(), Schedule::new());
        let look = move |fuel: Query<&Fuel>| {
            assert!((0..ROWS).all(|at| fuel.get(ids[at * step % ROWS]).is_some()));
        };
        schedule.add(look.named("look"));
        let costs = study(&mut world, &mut schedule, 1);
        (of(&costs, "look").modelled.clone().unwrap().traffic.misses[0], world)
    };
    let [(in_order, _), (scattered, _kept), (again, _)] = [1, 1001, 1001].map(misses);
    assert!(scattered > 4 * in_order && scattered >= ROWS as u64, "{scattered} and {in_order}");
    assert_eq!(scattered, again);
}

#[test]
fn a_system_that_the_model_cannot_see_is_marked_and_has_no_figures() {
    fn whole(world: &mut World) {
        world.compact();
    }
    let table = vec![0u8; 6400];
    let partly = move || {
        trace(|trace| trace.touch(read(&table)).untraced("the script's heap"));
    };
    let (mut world, mut schedule) = (fires().0, Schedule::new());
    schedule.add(whole).add(partly.named("partly"));
    let costs = study(&mut world, &mut schedule, 1);
    let (whole, partly) = (of(&costs, "whole"), of(&costs, "partly"));
    assert_eq!((whole.traced, &whole.modelled, whole.rows), (Some(Traced::No), &None, None));
    assert_eq!(partly.traced, Some(Traced::Partly));
    assert_eq!(partly.modelled.as_ref().unwrap().traffic.footprint, 6400);
    assert!(costs.to_string().contains(
        "In `partly`, the model does not see what its closure holds or the script's heap."
    ));
}

#[test]
fn padding_and_unused_room_are_counted_and_advised_on() {
    #[derive(Component, Clone, Copy, Default)]
    #[repr(C)]
    struct Loose {
        alive: bool,
        mass: f64,
        kind: u8,
    }
    let (mut world, mut schedule) = (fires().0, Schedule::new());
    schedule.add(burn);
    assert!(!advises(&study(&mut world, &mut schedule, 1), "padding"));
    let ids: Vec<_> = world.spawn_batch((0..300_000).map(|_| Loose::default())).collect();
    ids[2000..].iter().for_each(|&id| _ = world.despawn(id));
    let costs = study(&mut world, &mut schedule, 1);
    let loose = costs.archetypes.iter().find(|table| table.rows == 2000).unwrap();
    assert_eq!(loose.padding_bytes, 2000 * 14);
    assert!(loose.unused_bytes >= 298_000 * 24);
    assert!(
        advises(&costs, "14 of the 24 bytes of `Loose` are padding") && advises(&costs, "compact")
    );
    world.compact();
    assert!(!advises(&study(&mut world, &mut schedule, 1), "compact"));
}

#[test]
fn a_query_over_hundreds_of_tiny_tables_is_advised_on() {
    macro_rules! mark {
        ($world:ident, $ids:ident, $($bit:literal $Mark:ident)*) => {$(
            #[derive(Component)]
            struct $Mark;
            let marked = $ids[..2560].iter().enumerate().filter(|(at, _)| at >> $bit & 1 == 1);
            marked.for_each(|(_, &id)| _ = $world.insert(id, $Mark));
        )*};
    }
    let ((mut world, ids), mut schedule) = (fires(), Schedule::new());
    ids[2560..].iter().for_each(|&id| _ = world.despawn(id));
    schedule.add(burn);
    assert!(!advises(&study(&mut world, &mut schedule, 1), "split"));
    mark!(world, ids, 0 A 1 B 2 C 3 D 4 E 5 F 6 G 7 H);
    let costs = study(&mut world, &mut schedule, 1);
    assert!(advises(&costs, "`burn` is split over 256 tables of about 10 rows"), "{costs}");
}

#[test]
fn a_late_spike_is_named_by_its_tick_and_a_slow_start_is_not() {
    let advice = |slow| {
        let mut profiler = Profiler::default();
        for tick in 0..200 {
            profiler.record_tick(tick, Duration::ZERO);
            profiler.record(
                Stage::Tick,
                "think",
                Duration::from_millis(if tick == slow { 30 } else { 1 }),
            );
        }
        profiler.costs(&World::new(), None)
    };
    assert!(advises(&advice(150), "--bench-tick 150"));
    assert_eq!(advice(0).advice, [""; 0]);
}

#[test]
fn names_stay_text_in_the_page_the_table_and_the_json() {
    let name = "</text></svg><script>\"`&\u{1b}[2J";
    let (mut world, mut schedule) = (fires().0, Schedule::new());
    schedule.add(burn.named(name));
    let costs = study(&mut world, &mut schedule, 2);
    let page = costs.page(name, name);
    assert!(page.matches("&lt;script&gt;").count() > 3 && !page.contains("<script"));
    assert_eq!(page.matches("<svg").count(), page.matches("</svg>").count());
    assert!(!page.contains("src=") && !page.contains("href=\"http"));
    assert!(!costs.to_string().contains('\u{1b}'));
    assert_eq!(serde_json::to_value(&costs).unwrap()["systems"][0]["name"], name);
}

#[test]
fn a_system_that_has_stopped_leaves_the_live_list_and_stays_in_the_report() {
    let mut profiler = Profiler::default();
    profiler.record(Stage::Tick, "load", Duration::from_secs(1));
    for (tick, listed) in [(59, 1), (60, 0)] {
        profiler.record_tick(tick, Duration::ZERO);
        assert_eq!(profiler.systems().count(), listed);
    }
    assert_eq!(profiler.costs(&World::new(), None).systems.len(), 1);
}

#[test]
fn a_mark_goes_only_when_the_system_says_that_it_has_described_everything() {
    let traced = |claim: fn(&mut linefill_profile::Trace)| {
        let table = vec![0u8; 640];
        let system = move |_: &mut World| trace(|trace| claim(trace.touch(read(&table))));
        let mut schedule = Schedule::new();
        schedule.add(system);
        let cost = study(&mut World::new(), &mut schedule, 1).systems.remove(0);
        (cost.traced.unwrap(), cost.modelled.is_some())
    };
    assert_eq!(traced(|_| {}), (Traced::Partly, true));
    assert_eq!(traced(|trace| trace.complete()), (Traced::Yes, true));
    assert_eq!(traced(|trace| trace.stops_early()), (Traced::No, false));
}

#[test]
fn work_that_comes_only_while_the_study_slows_the_frame_is_named_and_given_no_speed() {
    const TRACED: u32 = 8;
    let sudden = |fires: Query<&Heat>, mut runs: Local<u32>| {
        *runs += 1;
        assert!(*runs != TRACED || fires.iter().all(|heat| heat.0 == 0.0));
    };
    let once = |mut runs: Local<u32>| {
        *runs += 1;
        *runs == TRACED
    };
    let (mut world, mut schedule) = (fires().0, Schedule::new());
    schedule.add(sudden.named("sudden")).add((|| {}).named("rare").run_if(once));
    let costs = study(&mut world, &mut schedule, 1);
    let memory = of(&costs, "sudden").modelled.as_ref().unwrap();
    assert_eq!((memory.traffic.bytes_read, memory.gb_per_s), (4 * ROWS as u64, None));
    let note = "The study slowed ticks 5 to 9, so they are not in the times. `rare` ran only then.";
    assert_eq!(costs.caveats[0], note);
}
