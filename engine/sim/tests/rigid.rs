//! Bodies, joints, oscillators and characters as components.

use glam::{Vec2, Vec3};
use linefill_ecs::{Entity, Reflect};
use linefill_sim::*;

/// A simulation with a floor in the plane whose top is at 0, and every event that it has sent.
struct Game {
    simulation: Simulation,
    floor: Entity,
    touches: Vec<Touch>,
    impacts: Vec<Impact<Vec2>>,
    refusals: Vec<String>,
    seen: [usize; 3],
}

fn block(width: f32, height: f32) -> Colliders2 {
    Shape2::Box { size: Vec2::new(width, height) }.into()
}

fn at(x: f32, y: f32) -> Position2 {
    Position2(Vec2::new(x, y))
}

impl Game {
    fn new() -> Self {
        let mut simulation = Simulation::new();
        let floor = simulation.world.spawn((block(200.0, 2.0), at(0.0, -1.0)));
        let (touches, impacts, refusals, seen) = Default::default();
        Self { simulation, floor, touches, impacts, refusals, seen }
    }

    fn drop(&mut self, shape: impl Into<Colliders2>, x: f32, y: f32) -> Entity {
        self.simulation.world.spawn((RigidBody::default(), shape.into(), at(x, y)))
    }

    fn run(&mut self, ticks: u32) {
        /// A world still holds the events of the tick before, of which there were `old`.
        fn fresh<'a, T: Clone + 'a>(all: impl Iterator<Item = &'a T>, old: &mut usize) -> Vec<T> {
            let new: Vec<T> = all.skip(*old).cloned().collect();
            *old = new.len();
            new
        }
        for _ in 0..ticks {
            self.simulation.tick(&[]);
            let (world, [touches, impacts, refusals]) = (&self.simulation.world, &mut self.seen);
            self.touches.extend(fresh(world.events::<Touch>(), touches));
            self.impacts.extend(fresh(world.events::<Impact<Vec2>>(), impacts));
            self.refusals
                .extend(fresh(world.events::<Refused>(), refusals).iter().map(Refused::to_string));
        }
    }

    fn place(&self, entity: Entity) -> Vec2 {
        self.simulation.world.get::<Position2>(entity).unwrap().0
    }

    fn physics(&self) -> &Physics2 {
        self.simulation.world.resource()
    }

    fn history(&self, [one, other]: [Entity; 2]) -> Vec<TouchKind> {
        let theirs = self.touches.iter().filter(|touch| touch.other(one) == Some(other));
        theirs.map(|touch| touch.kind).collect()
    }

    #[track_caller]
    fn assert_at(&self, entity: Entity, x: f32, y: f32) {
        let found = self.place(entity);
        assert!(found.distance(Vec2::new(x, y)) < 0.02, "it is at {found}");
    }
}

#[test]
fn bodies_of_both_dimensions_fall_as_the_formula_says_and_pass_each_other() {
    let mut game = Game::new();
    let ball = (RigidBody::default(), Colliders3::from(Shape3::Sphere { radius: 0.5 }));
    let solid = game.simulation.world.spawn((ball, Position3(Vec3::Y)));
    let flat = game.drop(block(1.0, 1.0), 0.0, 10.0);
    game.run(60);
    let world = &game.simulation.world;
    assert!((world.get::<Position3>(solid).unwrap().0.y - (1.0 - 4.905)).abs() < 0.03);
    assert!((world.get::<Velocity2>(flat).unwrap().0.y + 9.81).abs() < 1e-3);
    game.run(120);
    game.assert_at(flat, 0.0, 0.5);
    assert!(!game.physics().is_awake(flat));
}

#[test]
fn a_landing_is_reported_with_its_place_speed_and_materials() {
    let (mut game, mut ball) = (Game::new(), Collider2::new(Shape2::Circle { radius: 0.5 }));
    ball.material.id = 7;
    let ball = game.drop(ball, 3.0, 2.5);
    game.run(90);
    let [impact] = game.impacts[..] else { panic!("{:?}", game.impacts) };
    assert_eq!((impact.entities, impact.materials), ([game.floor, ball], [0, 7]));
    assert!((impact.speed - (4.0 * 9.81f32).sqrt()).abs() < 0.2);
    assert!(impact.point.distance(Vec2::X * 3.0) < 0.06 && impact.normal == Vec2::Y);
}

#[test]
fn however_a_body_leaves_each_touch_ends_once_and_what_rested_on_it_wakes() {
    let ways: [fn(&mut linefill_ecs::World, Entity); 4] = [
        |world, body| _ = world.despawn(body),
        |world, body| _ = world.set_enabled(body, false),
        |world, body| world.get_mut::<RigidBody>(body).unwrap().simulated = false,
        |world, body| _ = world.remove::<Colliders2>(body),
    ];
    for leave in ways {
        let mut game = Game::new();
        let [under, over] = [0.5, 1.5].map(|y| game.drop(block(1.0, 1.0), 0.0, y));
        game.run(90);
        assert!(!game.physics().is_awake(over));
        leave(&mut game.simulation.world, under);
        game.run(90);
        for other in [over, game.floor] {
            assert_eq!(game.history([under, other]), [TouchKind::Began, TouchKind::Ended]);
        }
        game.assert_at(over, 0.0, 0.5);
    }
}

#[test]
fn a_body_that_is_switched_off_keeps_its_place_and_its_velocity_for_later() {
    let mut game = Game::new();
    let body = game.drop(block(1.0, 1.0), 0.0, 50.0);
    for (simulated, speed) in [(true, 9.81), (false, 9.81), (true, 19.62)] {
        game.simulation.world.get_mut::<RigidBody>(body).unwrap().simulated = simulated;
        let before = game.place(body);
        game.run(60);
        assert_eq!(game.place(body) != before, simulated);
        assert!((game.simulation.world.get::<Velocity2>(body).unwrap().0.y + speed).abs() < 0.01);
    }
}

#[test]
fn a_bad_body_is_refused_once_by_name_spoils_no_other_and_joins_when_it_is_mended() {
    let dart = [[0.0, 0.0], [2.0, 1.0], [0.0, 2.0], [0.5, 1.0]].map(Vec2::from);
    let mut weightless = Collider2::new(Shape2::Circle { radius: 1.0 });
    let mut lost = weightless.clone();
    (weightless.density, lost.layer) = (0.0, "ghosts".into());
    for (collider, x, cause) in [
        (Collider2::new(Shape2::Circle { radius: -1.0 }), 5.0, "radius"),
        (weightless, 5.0, "zero mass"),
        (Collider2::new(Shape2::Polygon(dart.into())), 5.0, "convex"),
        (Collider2::new(Shape2::Circle { radius: 1.0 }), f32::NAN, "NaN"),
        (lost, 5.0, "ghosts"),
    ] {
        let mut game = Game::new();
        let [bad, good] = [game.drop(collider, x, 3.0), game.drop(block(1.0, 1.0), 0.0, 3.0)];
        game.simulation.world.set_name(bad, "anvil");
        game.run(90);
        let [message] = &game.refusals[..] else { panic!("{:?}", game.refusals) };
        assert!(message.contains("\"anvil\"") && message.contains(cause), "{message}");
        game.assert_at(good, 0.0, 0.5);
        game.simulation.world.insert(bad, (block(1.0, 1.0), at(5.0, 1.0)));
        game.run(60);
        game.assert_at(bad, 5.0, 0.5);
    }
}

#[test]
fn named_layers_decide_what_collides_what_a_trigger_senses_and_what_a_ray_finds() {
    let mut game = Game::new();
    let rules = game.simulation.world.resource_mut::<PhysicsRules>();
    rules.layers = vec!["ghosts".into()];
    rules.ignored = vec![["ghosts".into(), "default".into()]];
    let [mut ghost, mut sensor] = [(); 2].map(|()| Collider2::new(Shape2::Circle { radius: 1.0 }));
    (ghost.layer, sensor.trigger) = ("ghosts".into(), true);
    let sensor = game.simulation.world.spawn((Colliders2::from(sensor), at(0.0, 4.0)));
    let [ghost, solid] = [game.drop(ghost, 0.0, 12.0), game.drop(block(1.0, 1.0), 0.0, 8.0)];
    game.run(1);
    let first = |filter| game.physics().cast_ray(Vec2::Y * 20.0, -Vec2::Y, 99.0, filter).unwrap();
    let (ordinary, both) = (Filter::ALL.in_layers(&["default"]), [ghost, solid]);
    let past = Filter::ALL.ignoring(&both);
    let found = [Filter::ALL, ordinary, past, past.with_triggers()].map(|it| first(it).entity);
    assert_eq!(found, [ghost, solid, game.floor, sensor]);
    game.run(150);
    assert!(game.place(ghost).y < -5.0 && game.history([sensor, ghost]).is_empty());
    assert_eq!(game.history([sensor, solid]), [TouchKind::Entered, TouchKind::Left]);
}

#[test]
fn a_force_acts_in_every_tick_and_an_impulse_once() {
    let (mut game, mut forces) = (Game::new(), Forces2::default());
    let body = game.drop(block(2.0, 1.0), 0.0, 5.0);
    (forces.force, forces.impulse) = (Vec2::Y * 2.0 * 9.81, Vec2::X * 6.0);
    game.simulation.world.insert(body, forces);
    game.run(60);
    game.assert_at(body, 3.0, 5.0);
}

#[test]
fn a_rope_holds_until_the_entity_that_it_hangs_from_is_gone() {
    let mut game = Game::new();
    let beam = game.simulation.world.spawn((block(1.0, 1.0), at(0.0, 9.0)));
    let bob = game.drop(block(1.0, 1.0), 0.0, 7.0);
    game.simulation.world.insert(bob, Joint2::new(JointKind::rope(4.0), Some(beam)));
    game.run(120);
    game.assert_at(bob, 0.0, 5.0);
    game.simulation.world.despawn(beam);
    game.run(120);
    game.assert_at(bob, 0.0, 0.5);
    assert_eq!(game.refusals, [""; 0]);
}

/// It takes a second to go four metres, waits half of one, comes back and rests for a whole one.
fn ferry() -> Oscillator2 {
    let mut ferry = Oscillator2::new(Vec2::new(3.0, 4.0), 4.0, 0.5);
    (ferry.home, ferry.wait, ferry.cooldown) = (Some(Vec2::Y * 2.0), 0.5, 1.0);
    ferry
}

#[test]
fn an_oscillator_eases_out_waits_comes_back_and_cools_down_however_late_it_is() {
    let thirds = [(1.0 / 3.0, 1.0), (2.0 / 3.0, 3.0), (1.5 + 1.0 / 3.0, 3.0)];
    let pauses = [(1.0, 4.0), (1.4, 4.0), (2.0, 2.0), (2.5, 0.0), (3.4, 0.0), (4.0, 2.0)];
    for (seconds, gone) in thirds.into_iter().chain(pauses) {
        let (expected, late) = (Vec2::Y * 2.0 + Vec2::new(0.6, 0.8) * gone, 210 << 40);
        assert!(ferry().position(seconds).distance(expected) < 1e-5, "at {seconds} s");
        let tick = late + (seconds * 60.0f64).round() as u64;
        assert!(ferry().position_at_tick(tick, 1.0 / 60.0).distance(expected) < 1e-5);
    }
}

#[test]
fn a_character_rides_an_oscillator_and_a_prediction_made_at_the_start_has_the_same_bits() {
    let mut game = Game::new();
    let deck = game.simulation.world.spawn((block(4.0, 1.0), at(0.0, 0.0), ferry()));
    let hero = game.simulation.world.spawn((Character2::default(), at(1.0, 3.45)));
    game.run(1);
    let frozen = game.physics().duplicate();
    let mut guess = game.simulation.world.get::<Character2>(hero).unwrap().clone();
    let (mut place, mut predictor, mut offset) = (game.place(hero), Predictor::default(), None);
    for tick in 1..400 {
        for character in [&mut guess, game.simulation.world.get_mut::<Character2>(hero).unwrap()] {
            (character.walk, character.jump) = (Vec2::X * f32::from(tick > 300), tick == 310);
        }
        guess.predict((hero, &mut place), tick, &frozen, &mut predictor);
        game.run(1);
        assert_eq!(game.place(deck), ferry().position_at_tick(tick + 1, 1.0 / 60.0));
        assert_eq!(game.place(hero), place, "tick {tick}");
        if (20..300).contains(&tick) {
            let now = place - game.place(deck);
            assert!(now.distance(*offset.get_or_insert(now)) < 1e-3, "tick {tick}");
        }
    }
    assert_eq!(guess.ground(), Some(game.floor));
}

#[test]
fn a_character_pushes_a_crate_and_stops_one_that_is_thrown_at_it() {
    let mut game = Game::new();
    let hero = game.simulation.world.spawn((Character2::default(), at(0.0, 0.91)));
    let thing = game.drop(block(1.0, 1.0), 2.0, 0.5);
    game.simulation.world.insert(thing, Velocity2(Vec2::X * -6.0));
    game.run(60);
    assert!(game.place(hero).x.abs() < 0.15 && game.place(thing).x > game.place(hero).x + 0.85);
    game.simulation.world.get_mut::<Character2>(hero).unwrap().walk = Vec2::X;
    game.run(120);
    assert!(game.place(hero).x > 6.0 && game.place(thing).x > game.place(hero).x + 0.85);
}

#[test]
fn a_hinge_keeps_its_limits_when_its_body_is_switched_off_and_on() {
    let mut game = Game::new();
    let kind = JointKind::hinge(Vec3::Z).with_limits(-0.5, 0.5);
    let (flap, mut hinge) = (game.drop(block(2.0, 0.2), 0.0, 5.0), Joint2::new(kind, None));
    hinge.anchor = Vec2::NEG_X;
    game.simulation.world.insert(flap, (hinge, Angle(0.2)));
    for simulated in [true, false, true, false, true] {
        game.simulation.world.get_mut::<RigidBody>(flap).unwrap().simulated = simulated;
        game.run(120);
        assert!((game.simulation.world.get::<Angle>(flap).unwrap().0 + 0.3).abs() < 0.01);
    }
}

#[test]
fn a_body_that_stops_being_static_takes_up_its_velocity() {
    let mut game = Game::new();
    let body = game.drop(block(1.0, 1.0), 0.0, 5.0);
    game.simulation.world.insert(body, Velocity2(Vec2::X));
    for kind in [BodyKind::Static, BodyKind::Kinematic, BodyKind::Static, BodyKind::Kinematic] {
        game.simulation.world.get_mut::<RigidBody>(body).unwrap().kind = kind;
        game.run(60);
    }
    game.assert_at(body, 2.0, 5.0);
}

#[test]
fn a_falling_child_and_an_oscillator_that_is_nowhere_are_refused() {
    let mut game = Game::new();
    let child = game.drop(block(1.0, 1.0), 0.0, 5.0);
    game.run(1);
    game.simulation.world.insert(child, Offset2::default());
    game.simulation.world.spawn(Oscillator3::default());
    game.run(9);
    let [first, second] = &game.refusals[..] else { panic!("{:?}", game.refusals) };
    assert!(first.contains("an Offset2") && second.contains("needs a Position3"));
}

#[test]
fn a_motor_turns_a_wheel_at_its_speed() {
    let mut game = Game::new();
    let wheel = game.drop(Shape2::Circle { radius: 0.5 }, 0.0, 5.0);
    let kind = JointKind::hinge(Vec3::Z).with_motor(3.0, 1e5);
    game.simulation.world.insert(wheel, Joint2::new(kind, None));
    game.run(30);
    let spin = game.simulation.world.get::<Spin2>(wheel).unwrap().0;
    assert!((spin - 3.0).abs() < 0.01, "{spin}");
}

#[test]
fn a_heap_with_too_many_pairs_is_refused_once_and_the_rest_go_on_when_it_is_gone() {
    let mut game = Game::new();
    let other = game.drop(block(1.0, 1.0), 9.0, 3.0);
    let heap =
        Vec::from_iter((0..4000).map(|at| game.drop(block(1.0, 1.0), at as f32 * 1e-4, 3.0)));
    game.run(2);
    game.assert_at(other, 9.0, 3.0);
    heap.into_iter().for_each(|entity| _ = game.simulation.world.despawn(entity));
    game.run(90);
    game.assert_at(other, 9.0, 0.5);
    assert_eq!(game.refusals.len(), 1);
    assert!(game.refusals[0].starts_with("Colliders2: too many"), "{}", game.refusals[0]);
}
