//! Systems of every kind that really run at once, for ThreadSanitizer to watch.
//!
//! Each system sleeps, so the schedule finds its wave worth overlapping. They share no lock and only
//! relaxed atomics, since anything stronger would order them and hide a race.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use glam::Vec3;
use linefill_ecs::{
    Changed, Commands, Component, Entity, EventReader, EventWriter, IntoSystem, Local, Phase,
    Query, Reflect, Removed, Res, ResMut, Resource, Schedule, Scoped, State, With, Without, World,
    in_state, lanes, on_event,
};

#[derive(Component, Clone, Copy)]
#[component(lanes, tracked)]
struct Position(Vec3);

#[derive(Component, Clone, Copy)]
#[component(lanes)]
struct Velocity(Vec3);

#[derive(Component)]
#[component(tracked)]
struct Health(u32);

#[derive(Component)]
struct Age(u32);

#[derive(Component)]
struct Enemy;

#[derive(Reflect)]
struct Hit(u32);

#[derive(Reflect, Clone, Copy, PartialEq)]
enum Sky {
    Day,
    Night,
}

#[derive(Resource, Default)]
struct Total<const WHICH: usize>(u32);

static RUNNING: AtomicUsize = AtomicUsize::new(0);
static MOST_AT_ONCE: AtomicUsize = AtomicUsize::new(0);

fn linger() {
    MOST_AT_ONCE.fetch_max(RUNNING.fetch_add(1, Relaxed) + 1, Relaxed);
    std::thread::sleep(Duration::from_micros(500));
    RUNNING.fetch_sub(1, Relaxed);
}

fn advance(mut bodies: Query<(&mut Position, &Velocity)>) {
    linger();
    bodies.batch(64).par_lanes(lanes!(|(position, velocity)| position.0 += velocity.0));
}

fn steer(mut bodies: Query<(&mut Velocity, &Position), Changed<Position>>) {
    linger();
    bodies.batch(64).par_for_each(|(mut velocity, position)| velocity.0 -= position.0 * 0.01);
}

fn heal(mut friends: Query<&mut Health, Without<Enemy>>) {
    linger();
    friends.batch(64).par_for_each_slice(|run| run.iter_mut().for_each(|health| health.0 += 1));
}

fn hurt(mut enemies: Query<(Entity, &mut Health), With<Enemy>>, mut commands: Commands) {
    linger();
    enemies.batch(64).par_for_each_with(&mut commands, |(id, mut health), queue| {
        health.0 = health.0.saturating_sub(5);
        if health.0 == 0 {
            queue.despawn(id);
            queue.send_event(Hit(id.index()));
        }
    });
}

fn grow_old(ages: Query<&mut Age>, mut hits: EventWriter<Hit>, mut commands: Commands) {
    linger();
    for age in ages {
        age.0 += 1;
        hits.send(Hit(age.0));
    }
    commands.spawn((Age(0), Scoped(Sky::Day)));
}

fn count_hits<const WHICH: usize>(mut hits: EventReader<Hit>, mut total: ResMut<Total<WHICH>>) {
    linger();
    total.0 += hits.read().map(|hit| hit.0).sum::<u32>();
}

fn count_losses(
    (mut dead, wounded): (EventReader<Removed<Health>>, Query<&Health, Changed<Health>>),
    hits: Res<Total<0>>,
    mut losses: Local<u32>,
) {
    linger();
    *losses += hits.0 % 7 + dead.read().len() as u32;
    *losses += wounded.iter().map(|health| health.0).sum::<u32>();
}

fn turn_sky(mut sky: ResMut<State<Sky>>, mut ticks: Local<u32>) {
    linger();
    *ticks += 1;
    match *ticks % 10 {
        0 => sky.set(Sky::Day),
        7 => sky.set(Sky::Night),
        _ => {}
    }
}

fn hash_after_ticks(threads: usize) -> u64 {
    let mut world = World::new();
    world.insert_resource(State::new(Sky::Day));
    world.insert_resource(Total::<0>::default());
    world.insert_resource(Total::<1>::default());
    let body = |n| (Position(Vec3::ZERO), Velocity(Vec3::splat(n as f32)), Health(n));
    let mut ids: Vec<_> = world.spawn_batch((0..501).map(body)).collect();
    ids.extend(world.spawn_batch((0..303).map(|n| (body(n), Enemy))));
    // Gaps make runs that share a lane block.
    ids.iter().step_by(13).for_each(|&id| _ = world.set_enabled(id, false));

    let mut schedule = Schedule::new();
    schedule.add(advance).add(heal).add(hurt).add(grow_old.run_if(in_state(Sky::Day)));
    schedule.add(steer).add(count_hits::<0>).add(count_hits::<1>.run_if(on_event::<Hit>()));
    schedule.add(count_losses).add(count_losses).add(turn_sky);
    schedule.add(heal.on_enter(Sky::Night)).add(advance.on_enter(Sky::Night));
    schedule.add(steer.in_phase(Phase::LATE)).add(hurt.in_phase(Phase::LATE));
    schedule.time_every_run(true);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool.install(|| (0..30).for_each(|_| schedule.run(&mut world)));
    world.hash()
}

#[test]
fn overlapping_systems_give_the_world_that_one_thread_does() {
    let expected = hash_after_ticks(1);
    assert_eq!([2, 4, 12].map(hash_after_ticks), [expected; 3]);
    assert!(MOST_AT_ONCE.load(Relaxed) >= 3, "the systems did not overlap");
}
