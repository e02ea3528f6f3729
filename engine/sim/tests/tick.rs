//! The engine's systems, against formulas.

use glam::Vec2;
use linefill_ecs::Entity;
use linefill_sim::*;

fn run(simulation: &mut Simulation, ticks: u32) {
    (0..ticks).for_each(|_| simulation.tick(&[]));
}

/// Two equal bodies, in different tables, on their way to a head-on collision.
fn head_on(simulation: &mut Simulation) -> [Entity; 2] {
    let body = |side: f32| {
        (Position2(Vec2::Y * side), Velocity2(Vec2::Y * side * -2.0), DiscBody::new(0.25, 3.0))
    };
    let bystanders = (0..21)
        .map(|n| (Position2(Vec2::new(9.0, n as f32)), Velocity2::default(), DiscBody::default()));
    _ = simulation.world.spawn_batch(bystanders);
    let (position, velocity, disc) = body(-1.0);
    [
        simulation.world.spawn(body(1.0)),
        simulation.world.spawn((position, velocity, disc.with_layer(4), Angle(0.0))),
    ]
}

fn speeds(simulation: &Simulation, bodies: [Entity; 2]) -> [f32; 2] {
    bodies.map(|body| simulation.world.get::<Velocity2>(body).unwrap().0.y)
}

#[test]
fn bodies_part_at_the_restitution_times_their_closing_speed() {
    let mut simulation = Simulation::new();
    let bodies = head_on(&mut simulation);
    run(&mut simulation, 60);
    assert!(Vec2::from(speeds(&simulation, bodies)).abs_diff_eq(Vec2::new(1.0, -1.0), 1e-5));
}

#[test]
fn ignored_layers_pass_through_each_other() {
    let mut simulation = Simulation::new();
    simulation.world.resource_mut::<CollisionRules>().ignored.push([4, 0]);
    let bodies = head_on(&mut simulation);
    run(&mut simulation, 60);
    assert_eq!(speeds(&simulation, bodies), [-2.0, 2.0]);
}

#[test]
fn disabled_bodies_stand_still_and_their_neighbours_in_memory_still_collide() {
    let mut simulation = Simulation::new();
    let obstacle = (Position2::default(), Velocity2(Vec2::X), DiscBody::default());
    let obstacles: Vec<_> = simulation.world.spawn_batch([obstacle; 4]).collect();
    obstacles.iter().for_each(|&obstacle| _ = simulation.world.set_enabled(obstacle, false));
    let body = |side: f32| {
        (Position2(Vec2::Y * side), Velocity2(Vec2::Y * side * -2.0), DiscBody::default())
    };
    let bodies = [1.0, -1.0].map(|side| simulation.world.spawn(body(side)));
    run(&mut simulation, 60);
    assert!(Vec2::from(speeds(&simulation, bodies)).abs_diff_eq(Vec2::new(1.0, -1.0), 1e-5));
    assert_eq!(simulation.world.get::<Position2>(obstacles[3]), Some(Position2::default()));
}

#[test]
fn a_nan_body_is_counted_and_infects_no_other() {
    let mut simulation = Simulation::new();
    simulation.world.spawn((Position2(Vec2::NAN), Velocity2::default(), DiscBody::default()));
    let bodies = head_on(&mut simulation);
    run(&mut simulation, 60);
    assert!(speeds(&simulation, bodies).iter().all(|speed| speed.is_finite()));
    assert_eq!(simulation.world.resource::<Contacts>().invalid, 1);
}

#[test]
fn the_previous_position_trails_by_one_tick_and_clips_loop() {
    let mut simulation = Simulation::new();
    let moving = (Position2::default(), PreviousPosition2::default(), Velocity2(Vec2::X * 60.0));
    let entity = simulation.world.spawn((moving, Animator::new(0, 0.8)));
    run(&mut simulation, 60);
    let world = &simulation.world;
    assert!((world.get::<PreviousPosition2>(entity).unwrap().0.x - 59.0).abs() < 1e-3);
    assert!((world.get::<Animator>(entity).unwrap().phase - 0.25).abs() < 1e-4);
    assert_eq!(world.resource::<Time>().tick, 60);
}

#[test]
fn actions_are_one_value_however_they_were_set_and_never_wild() {
    let (mut first, mut second) = (Actions::default(), Actions::default());
    first
        .set("jump", true)
        .set("aim", 1e30)
        .set("duck", true)
        .set("duck", false)
        .set("turn", f32::NAN);
    second.set("aim", f32::INFINITY).set("turn", -0.0).set("jump", 1.0);
    assert_eq!(first, second);
    let json = serde_json::to_string(&first).unwrap();
    assert_eq!(json, r#"{"aim":1000000.0,"jump":1.0}"#);
    assert_eq!(serde_json::from_str::<Actions>(&json).unwrap(), first);

    let hash = |players: &[Actions]| {
        let mut simulation = Simulation::new();
        simulation.tick(players);
        simulation.world.hash()
    };
    assert_eq!(hash(&[first.clone(), Actions::default()]), hash(&[second]));
    assert_ne!(hash(&[Actions::default(), first.clone()]), hash(&[first]));
}
