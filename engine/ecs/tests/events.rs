//! Events and locals: who sees what, in which order, and what the world's hash covers.

use linefill_base::Random;
use linefill_ecs::{
    Commands, Component, EventReader, EventWriter, IntoSystem, Local, Query, Reflect, Res, ResMut,
    Resource, Schedule, Source, World, on_event,
};

#[derive(Reflect)]
struct Hit(u32);

#[derive(Resource, Default)]
struct Seen<const READER: usize>(Vec<u32>);

fn listen<const READER: usize>(mut hits: EventReader<Hit>, mut seen: ResMut<Seen<READER>>) {
    seen.0.extend(hits.read().map(|hit| hit.0));
}

fn count_up(mut hits: EventWriter<Hit>, mut count: Local<u32>) {
    hits.send(Hit(*count));
    *count += 1;
}

fn listening_world() -> World {
    let mut world = World::new();
    world.insert_resource(Seen::<0>::default());
    world.insert_resource(Seen::<1>::default());
    world
}

fn run(schedule: &mut Schedule, world: &mut World, ticks: usize) {
    (0..ticks).for_each(|_| schedule.run(world));
}

#[test]
fn readers_on_both_sides_of_the_writers_see_each_event_once_and_in_order() {
    #[derive(Resource)]
    struct Script([Vec<u32>; 2]);
    let writer = |at: usize| {
        move |script: Res<Script>, mut hits: EventWriter<Hit>| {
            hits.extend(script.0[at].iter().map(|&n| Hit(n)))
        }
    };
    let (mut world, mut schedule) = (listening_world(), Schedule::new());
    schedule.add(listen::<0>).add(writer(0)).add(writer(1)).add(listen::<1>);
    let (mut random, mut sent) = (Random::new(7), Vec::new());
    for _ in 0..200 {
        let [outside, first, second]: [Vec<_>; 3] =
            std::array::from_fn(|_| (0..random.below(4)).map(|_| random.bits() as u32).collect());
        outside.iter().for_each(|&n| world.send_event(Hit(n)));
        sent.extend(outside);
        let before_writers = sent.len();
        sent.extend(first.iter().chain(&second));
        world.insert_resource(Script([first, second]));
        schedule.run(&mut world);
        assert_eq!(world.resource::<Seen<0>>().0, sent[..before_writers]);
        assert_eq!(world.resource::<Seen<1>>().0, sent);
    }
}

#[test]
fn events_that_nobody_reads_are_dropped() {
    let (mut world, mut schedule) = (World::new(), Schedule::new());
    world.send_event(String::from("unheard"));
    run(schedule.add(count_up), &mut world, 10);
    assert_eq!(world.events::<Hit>().map(|hit| hit.0).collect::<Vec<_>>(), [8, 9]);
    assert_eq!(world.events::<String>().count(), 0);
}

#[test]
fn warm_events_and_locals_allocate_nothing() {
    let (mut world, mut schedule) = (World::new(), Schedule::new());
    schedule.add(count_up).add(|mut hits: EventReader<Hit>| assert_eq!(hits.read().count(), 1));
    run(&mut schedule, &mut world, 4);
    let warm = allocation_counter::measure(|| run(&mut schedule, &mut world, 500));
    assert_eq!(warm.count_total, 0);
}

#[test]
fn a_reader_that_stops_early_gets_the_rest_next_time() {
    let (mut world, mut schedule) = (listening_world(), Schedule::new());
    (1..=3).for_each(|n| world.send_event(Hit(n)));
    world.keep_events::<Hit>(9);
    schedule.add(|mut hits: EventReader<Hit>, mut seen: ResMut<Seen<0>>| {
        seen.0.extend(hits.read().take(2).map(|hit| hit.0).chain([0]));
    });
    run(&mut schedule, &mut world, 3);
    assert_eq!(world.resource::<Seen<0>>().0, [1, 2, 0, 3, 0, 0]);
}

#[test]
fn a_slow_view_is_told_what_it_missed_unless_events_are_kept_longer() {
    for (keep, expected) in [(1, vec![2, 2, 3, 2, 6, 7]), (3, vec![0, 0, 1, 2, 3, 0, 4, 5, 6, 7])] {
        let (mut simulation, mut rules) = (World::new(), Schedule::new());
        let (mut view, mut frame) = (listening_world(), Schedule::new());
        simulation.keep_events::<Hit>(keep);
        rules.add(count_up);
        frame.add(|mut hits: Source<EventReader<Hit>>, mut seen: ResMut<Seen<0>>| {
            seen.0.push(hits.missed() as u32);
            seen.0.extend(hits.read().map(|hit| hit.0));
        });
        for _ in 0..2 {
            run(&mut rules, &mut simulation, 4);
            let hash = simulation.hash();
            frame.run_beside(&mut view, &simulation);
            assert_eq!(simulation.hash(), hash);
        }
        assert_eq!(view.resource::<Seen<0>>().0, expected);
    }
}

#[test]
fn named_schedules_that_take_turns_lose_no_events() {
    let mut world = listening_world();
    let mut schedules = ["first", "second", "third", "fourth"].map(Schedule::named);
    schedules[0].add(listen::<0>);
    schedules[1].add(count_up);
    for _ in 0..5 {
        schedules.iter_mut().for_each(|schedule| schedule.run(&mut world));
    }
    assert_eq!(world.resource::<Seen<0>>().0, [0, 1, 2, 3]);
    assert!(world.events::<Hit>().all(|hit| hit.0 >= 3));
}

#[test]
fn a_parallel_query_sends_events_in_row_order() {
    #[derive(Component)]
    struct Number(u32);
    let (mut world, mut schedule) = (World::new(), Schedule::new());
    _ = world.spawn_batch((0..1000).map(Number));
    schedule.add(|mut all: Query<&Number>, mut commands: Commands| {
        all.batch(64).par_for_each_with(&mut commands, |n, queue| queue.send_event(Hit(n.0)));
    });
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    pool.install(|| schedule.run(&mut world));
    assert!(world.events::<Hit>().map(|hit| hit.0).eq(0..1000));
}

#[test]
fn on_event_is_true_once_for_each_batch() {
    let (mut world, mut schedule) = (listening_world(), Schedule::new());
    schedule.add((|mut seen: ResMut<Seen<0>>| seen.0.push(1)).run_if(on_event::<Hit>()));
    let runs = [0, 2, 0, 0, 1].map(|hits| {
        (0..hits).for_each(|n| world.send_event(Hit(n)));
        schedule.run(&mut world);
        world.resource::<Seen<0>>().0.len()
    });
    assert_eq!(runs, [0, 1, 1, 1, 2]);
}

#[test]
fn the_hash_covers_events_cursors_and_locals() {
    let hash = |event: u32, read: usize, local: u32| {
        let mut world = World::new();
        world.send_event(Hit(event));
        let system = move |mut hits: EventReader<Hit>, mut memory: Local<u32>| {
            hits.read().take(read).for_each(drop);
            *memory = local;
        };
        Schedule::new().add(system).run(&mut world);
        world.hash()
    };
    assert_eq!(hash(1, 1, 1), hash(1, 1, 1));
    for other in [hash(2, 1, 1), hash(1, 0, 1), hash(1, 1, 2)] {
        assert_ne!(hash(1, 1, 1), other);
    }
}

#[test]
fn each_local_belongs_to_one_parameter_of_one_system_in_one_world() {
    fn step(mut ones: Local<u32>, mut tens: Local<u32>, mut seen: ResMut<Seen<0>>) {
        (*ones, *tens) = (*ones + 1, *tens + 10);
        seen.0.push(*ones + *tens);
    }
    let (mut a, mut b, mut schedule) = (listening_world(), listening_world(), Schedule::new());
    schedule.add(step).add(step).run(&mut a);
    schedule.run(&mut b);
    schedule.run(&mut a);
    assert_eq!(a.resource::<Seen<0>>().0, [11, 11, 22, 22]);
    assert_eq!(b.resource::<Seen<0>>().0, [11, 11]);
}

#[test]
fn a_schedule_that_is_built_again_carries_on_from_the_world() {
    let build = || {
        let mut schedule = Schedule::new();
        schedule.add(listen::<0>).add(count_up);
        schedule
    };
    let (mut straight, mut resumed) = (listening_world(), listening_world());
    run(&mut build(), &mut straight, 6);
    run(&mut build(), &mut resumed, 3);
    run(&mut build(), &mut resumed, 3);
    assert_eq!(resumed.resource::<Seen<0>>().0, [0, 1, 2, 3, 4]);
    assert_eq!(resumed.hash(), straight.hash());
}

#[test]
fn locals_start_afresh_when_the_world_is_replaced_during_a_run() {
    let (mut world, mut schedule) = (World::new(), Schedule::new());
    schedule.add(count_up).add(|world: &mut World| *world = World::new()).add(count_up);
    run(&mut schedule, &mut world, 3);
    assert_eq!(world.events::<Hit>().map(|hit| hit.0).collect::<Vec<_>>(), [0]);
}

#[test]
#[should_panic(expected = "make one with `Schedule::named`")]
fn two_schedules_of_one_name_cannot_share_locals() {
    let (mut world, mut a, mut b) = (World::new(), Schedule::new(), Schedule::new());
    a.add(count_up).run(&mut world);
    b.add(count_up).run(&mut world);
}

#[test]
#[should_panic(expected = "both `EventReader<Hit>` and `EventWriter<Hit>`")]
fn a_system_cannot_read_and_write_one_queue() {
    Schedule::new().add(|_: EventReader<Hit>, _: EventWriter<Hit>| {});
}
