//! Order, overlap and refusals of systems, and parallel queries against serial ones.

use std::panic::catch_unwind;
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use glam::Vec3;
use linefill_ecs::{
    Commands, Component, Entity, IntoSystem, Phase, Query, Res, ResMut, Resource, Schedule, Source,
    Tier, With, Without, World, lanes,
};

#[derive(Component, Clone, Copy, Debug, PartialEq)]
struct A(u32);

#[derive(Component)]
struct B;

#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(lanes)]
struct Position(Vec3);

#[derive(Component, Clone, Copy)]
#[component(lanes)]
struct Velocity(Vec3);

#[derive(Resource, Default)]
struct Log(Vec<u32>);

fn on_threads<R: Send>(threads: usize, work: impl FnOnce() -> R + Send) -> R {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

fn refusal<Params>(system: impl IntoSystem<Params> + std::panic::UnwindSafe) -> String {
    *catch_unwind(|| _ = Schedule::new().add(system)).unwrap_err().downcast::<String>().unwrap()
}

#[test]
fn a_system_that_could_alias_is_refused_naming_both_uses() {
    let message = refusal(|_: Query<(&mut A, Option<&mut A>)>| {});
    assert!(message.contains("both `&mut A` and `&mut A`"), "{message}");
    let message = refusal(|_: Query<&mut A, With<B>>, _: Query<(&A, Option<&B>)>| {});
    assert!(
        message.contains("`Query<&mut A, With<B>>` and `Query<(&A, Option<&B>)>`"),
        "{message}"
    );
    let message = refusal(|_: Query<(&mut A, Option<&B>)>, _: Query<&A, Without<B>>| {});
    assert!(message.contains("can both reach `A`"), "{message}");
    let message = refusal(|_: Res<Log>, _: ResMut<Log>| {});
    assert!(message.contains("`Res<Log>` and `ResMut<Log>`"), "{message}");
}

#[test]
fn with_beside_without_may_both_write() {
    let mut world = World::new();
    let (marked, plain) = (world.spawn((A(1), B)), world.spawn(A(2)));
    let swap = |a: Query<&mut A, With<B>>, b: Query<&mut A, Without<B>>| {
        a.into_iter().zip(b).for_each(|(a, b)| std::mem::swap(a, b));
    };
    Schedule::new().add(swap).run(&mut world);
    assert_eq!((world.get::<A>(marked), world.get::<A>(plain)), (Some(&A(2)), Some(&A(1))));
}

#[test]
fn systems_run_by_phase_then_declaration_and_commands_land_between_phases() {
    let note = |n| move |mut log: ResMut<Log>, all: Query<&A>| log.0.push(n + all.len() as u32);
    let mut world = World::new();
    world.insert_resource(Log::default());
    let mut schedule = Schedule::new();
    schedule.add(note(40).in_phase(Phase::LATE));
    schedule.add(|mut commands: Commands| commands.spawn(A(0)));
    schedule.add(note(20)).add(note(30)).add(note(10).in_phase(Phase::EARLY));
    schedule.run(&mut world);
    assert_eq!(world.resource::<Log>().0, [10, 20, 30, 41]);
}

#[test]
fn slow_systems_that_share_nothing_run_at_the_same_time() {
    // Each waits for the other to be inside; alone, it gives up and so looks slow.
    let meeting = Arc::new((Mutex::new((0, false)), Condvar::new()));
    let mut schedule = Schedule::new();
    for _ in 0..2 {
        let meeting = meeting.clone();
        schedule.add(move |_: Query<&A>| {
            let mut state = meeting.0.lock().unwrap();
            *state = (state.0 + 1, state.1 || state.0 == 1);
            meeting.1.notify_all();
            let wait =
                meeting.1.wait_timeout_while(state, Duration::from_millis(20), |state| !state.1);
            wait.unwrap().0.0 -= 1;
        });
    }
    let mut world = World::new();
    let met = || {
        schedule.run(&mut world);
        meeting.0.lock().unwrap().1
    };
    assert!(on_threads(2, || std::iter::repeat_with(met).take(60).any(|met| met)));
}

#[test]
fn a_view_system_reads_the_source_world() {
    let (mut simulation, mut view) = (World::new(), World::new());
    simulation.spawn(A(7));
    view.insert_resource(Log::default());
    let copy = |all: Source<Query<&A>>, mut log: ResMut<Log>| log.0.extend(all.iter().map(|a| a.0));
    Schedule::new().add(copy).run_beside(&mut view, &simulation);
    assert_eq!(view.resource::<Log>().0, [7]);
}

/// Tables whose lengths fall on both sides of block and chunk boundaries.
fn bodies() -> (World, Vec<(Entity, Vec3)>) {
    let velocity = |n: u32| Vec3::new(n as f32 * 0.37, 1.0, -(n as f32));
    let body = move |n| (Position(Vec3::ONE), Velocity(velocity(n)));
    let mut world = World::new();
    let mut ids: Vec<_> = world.spawn_batch((0..1003).map(body)).collect();
    ids.extend(world.spawn_batch((1003..1006).map(|n| (body(n), B))));
    ids.extend(world.spawn_batch((1006..1134).map(|n| (body(n), A(n)))));
    (world, ids.into_iter().zip((0..).map(velocity)).collect())
}

#[test]
fn lanes_give_the_scalar_bits_on_every_tier_and_thread_count() {
    for (tier, threads) in Tier::available().flat_map(|tier| [(tier, 1), (tier, 3)]) {
        let (mut world, expected) = bodies();
        world.set_tier(tier);
        on_threads(threads, || {
            let mut query = world.query::<(&mut Position, &Velocity)>();
            query
                .batch(100)
                .par_lanes(lanes!(|(position, velocity)| position.0 += velocity.0 * 0.3));
            query.lanes(lanes!(|(position, velocity)| position.0 *= velocity.0));
        });
        for (id, velocity) in expected {
            let position = Position((Vec3::ONE + velocity * 0.3) * velocity);
            assert_eq!(world.get::<Position>(id), Some(position), "{tier}");
        }
    }
}

#[test]
fn parallel_commands_give_the_world_that_a_serial_loop_does() {
    let outcome = |threads: Option<usize>| {
        let (mut world, _) = bodies();
        let cull = move |mut all: Query<(Entity, &mut Position)>, mut commands: Commands| {
            let act =
                |id: Entity, position: &mut Position, queue: &mut linefill_ecs::CommandQueue| {
                    position.0.x += id.index() as f32;
                    if id.index().is_multiple_of(3) {
                        queue.despawn(id)
                    } else {
                        queue.spawn(A(id.index()))
                    }
                };
            match threads {
                None => all.for_each(|(id, mut position)| act(id, &mut position, &mut commands)),
                Some(_) => {
                    all.batch(64).par_for_each_with(&mut commands, |(id, mut position), queue| {
                        act(id, &mut position, queue);
                    })
                }
            }
        };
        on_threads(threads.unwrap_or(1), || Schedule::new().add(cull).run(&mut world));
        (world.len(), world.hash())
    };
    assert_eq!(outcome(None).0, 1134 - 378 + 756);
    assert_eq!([outcome(Some(1)), outcome(Some(4))], [outcome(None); 2]);
}
