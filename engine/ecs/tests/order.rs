//! Explicit order, run conditions, exclusive and main-thread systems, and why systems stay apart.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use linefill_base::Random;
use linefill_ecs::system::{Apart, System};
use linefill_ecs::{
    Commands, Component, IntoSystem, Local, MainThread, Phase, Query, Res, ResMut, Resource,
    Schedule, World,
};

#[derive(Component)]
struct A;

#[derive(Resource, Default)]
struct Log(Vec<u32>);

fn note(n: u32) -> System {
    (move |mut log: ResMut<Log>| log.0.push(n)).named(format!("note{n}"))
}

fn log_of(ticks: usize, systems: impl IntoIterator<Item = System>) -> Vec<u32> {
    let (mut world, mut schedule) = (World::new(), Schedule::new());
    world.insert_resource(Log::default());
    systems.into_iter().for_each(|system| _ = schedule.add(system));
    (0..ticks).for_each(|_| schedule.run(&mut world));
    world.remove_resource::<Log>().unwrap().0
}

fn message<R>(work: impl FnOnce() -> R) -> String {
    *catch_unwind(AssertUnwindSafe(|| drop(work()))).unwrap_err().downcast::<String>().unwrap()
}

fn idle() {}

fn slow() {
    thread::sleep(Duration::from_millis(1));
}

#[test]
fn the_system_that_asks_for_an_order_is_the_one_that_moves() {
    assert_eq!(log_of(1, [note(1), note(2), note(3).before("note1")]), [3, 1, 2]);
    assert_eq!(log_of(1, [note(1).after("note3"), note(2), note(3)]), [2, 3, 1]);
}

#[test]
fn a_function_stands_for_every_system_made_from_it_under_any_name() {
    fn zero(mut log: ResMut<Log>) {
        log.0.push(0);
    }
    assert_eq!(log_of(1, [note(1).after(zero), zero.named("a"), zero.named("b")]), [0, 0, 1]);
}

#[test]
fn random_orders_hold_between_systems_that_share_no_data() {
    for seed in 0..50 {
        let mut random = Random::new(seed);
        let mut hidden: Vec<_> = (0..12).collect();
        random.shuffle(&mut hidden);
        let (ran, mut schedule, mut rules) =
            (Arc::new(Mutex::new(vec![])), Schedule::new(), vec![]);
        for n in 0..12 {
            let ran = ran.clone();
            let mut system = (move || ran.lock().unwrap().push(n)).named(n.to_string());
            for other in [random.below(12), random.below(12)] {
                if hidden[n] < hidden[other] {
                    system = system.before(&*other.to_string());
                    rules.push([n, other]);
                } else if other != n {
                    system = system.after(&*other.to_string());
                    rules.push([other, n]);
                }
            }
            schedule.add(system);
        }
        schedule.run(&mut World::new());
        let ran = ran.lock().unwrap();
        assert_eq!(ran.len(), 12);
        for rule in rules {
            let [first, second] = rule.map(|n| ran.iter().position(|&other| other == n).unwrap());
            assert!(first < second, "seed {seed}: {rule:?} in {ran:?}");
        }
    }
}

#[test]
fn commands_are_applied_in_the_explicit_order() {
    let defer = |n| {
        move |mut commands: Commands| {
            commands.push(move |world| world.resource_mut::<Log>().0.push(n));
        }
    };
    assert_eq!(log_of(1, [defer(1).after("two"), defer(2).named("two")]), [2, 1]);
}

#[test]
fn an_impossible_order_is_refused_by_name() {
    let ring = [note(1).after("note2"), note(2).after("note3"), note(3).after("note1")];
    let cycle = message(|| log_of(1, [note(0).after("note1")].into_iter().chain(ring)));
    assert!(cycle.contains("cycle, `note1` after `note2` after `note3` after `note1`:"), "{cycle}");
    let own = message(|| log_of(1, [note(1).before("note1")]));
    assert!(own.contains("`note1` after `note1`"), "{own}");
    let typo = message(|| log_of(1, [note(1).after("ilde"), idle.into_system()]));
    assert!(typo.contains(r#"unknown system "ilde"; the nearest is "idle""#), "{typo}");
    let absent = message(|| log_of(1, [note(1).after(idle)]));
    assert!(absent.contains("`idle` was not added"), "{absent}");
    let late = message(|| log_of(1, [note(1).in_phase(Phase::LATE).before("note2"), note(2)]));
    assert!(late.contains("`note1` must run before `note2`, but it is in a later"), "{late}");
}

#[test]
fn conditions_see_earlier_systems_and_stop_at_the_first_that_fails() {
    let every_other = |mut on: Local<bool>| {
        *on = !*on;
        *on
    };
    let gated = note(2).run_if(|log: Res<Log>| log.0.len() >= 2).run_if(every_other);
    assert_eq!(log_of(4, [note(1), gated]), [1, 1, 2, 1, 1, 2]);
}

#[test]
fn an_exclusive_system_changes_the_world_between_its_neighbours() {
    let count = |all: Query<&A>, mut log: ResMut<Log>| log.0.push(all.len() as u32);
    let spawn = (|world: &mut World| _ = world.spawn(A)).run_if(|all: Query<&A>| all.len() < 2);
    assert_eq!(log_of(3, [count.into_system(), spawn, count.into_system()]), [0, 1, 1, 2, 2, 2]);
}

#[test]
fn a_main_thread_system_stays_on_the_calling_thread_among_slow_ones() {
    let (mut world, mut schedule, calls) = (World::new(), Schedule::new(), Rc::new(Cell::new(0)));
    world.insert_main_thread(calls.clone());
    schedule.add(slow).add(|calls: MainThread<Rc<Cell<i32>>>| calls.set(calls.get() + 1)).add(slow);
    schedule.add(|absent: Option<MainThread<u8>>| assert!(absent.is_none()));
    (0..3).for_each(|_| schedule.run(&mut world));
    assert_eq!(schedule.why_apart(slow, slow), None);
    drop(world);
    assert_eq!((calls.get(), Rc::strong_count(&calls)), (3, 1));
}

#[test]
fn a_main_thread_resource_is_never_touched_on_another_thread() {
    let (mut world, mut schedule, shared) = (World::new(), Schedule::new(), Rc::new(1));
    world.insert_main_thread(shared.clone());
    schedule.add((|_: MainThread<Rc<i32>>| {}).named("draw"));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let run = message(|| pool.install(|| schedule.run(&mut world)));
    assert!(run.contains("`Rc<i32>` belongs to") && run.contains("`draw` was run"), "{run}");
    let remove = message(|| pool.install(|| world.remove_main_thread::<Rc<i32>>().is_some()));
    assert!(remove.contains("it was used on another"), "{remove}");
    assert_eq!(world.main_thread::<Rc<i32>>().map(|kept| **kept), Some(1));
    assert_eq!(world.remove_main_thread::<Rc<i32>>(), Some(shared));

    // It owns no memory, so leaking it upsets no leak checker.
    struct Homebound;
    impl Drop for Homebound {
        fn drop(&mut self) {
            unreachable!("dropped on another thread");
        }
    }
    world.insert_main_thread(Homebound);
    let dropped = message(|| pool.install(|| drop(world)));
    assert!(dropped.contains("`Homebound`, which has leaked"), "{dropped}");
}

#[test]
#[should_panic(expected = "both `MainThread<u8>` and `MainThread<u8>`")]
fn a_main_thread_resource_cannot_be_taken_twice() {
    Schedule::new().add(|_: MainThread<u8>, _: MainThread<u8>| {});
}

#[test]
fn the_schedule_says_why_two_systems_do_not_overlap() {
    let mut schedule = Schedule::new();
    schedule.add(note(1)).add(idle).add(slow.run_if(|_: Res<Log>| true));
    schedule.add((|_: Query<&mut A>| {}).named("write")).add((|_: Query<&A>| {}).named("read"));
    schedule.add((|| {}).named("next").after(idle)).add((|_: MainThread<u8>| {}).named("draw"));
    schedule.add((|_: &mut World| {}).named("load")).add(note(2).in_phase(Phase::LATE));
    for (a, b, expected) in [
        ("note2", "note1", "`note1` is in an earlier phase than `note2`"),
        ("read", "write", "`write` takes `&mut A` and `read` takes `&A`"),
        ("note1", "slow", "`note1` takes `ResMut<Log>` and `slow` takes `Res<Log>`"),
        ("idle", "next", "`idle` is ordered before `next`"),
        ("idle", "load", "`load` takes the whole world"),
        ("idle", "draw", "`draw` takes a main-thread resource"),
        ("next", "write", "`next` starts later because `idle` is ordered before `next`"),
    ] {
        assert_eq!(schedule.why_apart(a, b).unwrap().to_string(), expected);
    }
    assert!(matches!(schedule.why_apart(idle, "write"), Some(Apart::TooQuick { .. })));
}
