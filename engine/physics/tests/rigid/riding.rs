//! A character among bodies that move: platforms, crates, and what its hook is in.

use glam::{Quat, Vec3};
use linefill_physics::BodyKind::{Dynamic, Kinematic, Static};
use linefill_physics::{BodyId, Collider, Controls, Pose, Posed, Shape, Surroundings};

use crate::walker::*;
use crate::yard::*;

/// A deck whose top is at 0, and someone who stands a metre from its middle.
fn aboard<const D: usize>() -> (Walker<D>, BodyId) {
    let mut yard = Yard::default();
    let deck = yard.block(Kinematic, xy(-3.0, -1.0), xy(3.0, 0.0));
    (Walker::standing(yard, xy(1.0, 0.0)), deck)
}

/// It rises, falls faster than a stone, reverses abruptly and, in space, turns.
fn voyage<const D: usize>(tick: usize) -> Pose {
    let time = tick as f32 * STEP;
    let position = xy(4.0 * (1.0 - (time % 2.0 - 1.0).abs()), 1.5 - 2.0 * (4.0 * time).cos());
    Pose { position, rotation: Quat::from_rotation_y(if D == 3 { 1.5 * time } else { 0.0 }) }
}

/// Under a beam ten metres up, with nothing below.
fn dangling<const D: usize>(hook_pull: f32) -> (Walker<D>, BodyId) {
    let mut yard = Yard::default();
    let beam = yard.block(Kinematic, xy(-9.0, 10.0), xy(9.0, 11.0));
    let mut walker = Walker::at(yard, xy(0.0, 4.0));
    walker.gait.hook_pull = hook_pull;
    (walker, beam)
}

fn hooking(aim: Vec3) -> Controls {
    Controls { hook: true, aim, ..IDLE }
}

in_both_dimensions! {
    fn ground_that_is_put_aside_takes_it_along_and_does_not_fling_it<D>() {
        let (mut walker, deck) = aboard::<D>();
        walker.yard.scene.set_pose(deck, Pose::at(xy(0.9, -0.5))).unwrap();
        walker.tick(Controls { jump: true, ..IDLE });
        walker.run(60, IDLE);
        assert_near!(walker.feet(), xy(1.9, 0.0), 0.01);
    }

    fn a_low_crate_that_is_pushed_into_a_wall_stays_on_the_floor<D>() {
        let mut yard = Yard::<D>::with_floor();
        yard.block(Static, xy(3.0, 0.0), xy(4.0, 4.0));
        let thing = yard.loose(xy(1.0, 0.25), Shape::Box { half: Vec3::splat(0.25) });
        let mut walker = Walker::standing(yard, xy(-1.0, 0.0));
        walker.run(120, RIGHT);
        assert_near!(walker.yard.position(thing), xy(2.75, 0.25), 0.02);
    }

    fn it_keeps_its_place_on_a_platform_that_rises_falls_reverses_and_turns<D>() {
        let (mut walker, deck) = aboard::<D>();
        let place = walker.me.position - voyage::<D>(0).position;
        for tick in 1..=1200 {
            let pose = voyage::<D>(tick);
            walker.yard.scene.drive(deck, pose, STEP).unwrap();
            let me = walker.tick(IDLE);
            assert_eq!(me.ground.map(|hold| hold.body), Some(deck), "tick {tick}");
            assert_near!(me.position, pose.position + pose.rotation * place, 2e-3, "tick {tick}");
        }
    }

    fn it_leaves_a_platform_with_the_platform_s_velocity<D>() {
        let lift = xy(5.0, 2.0);
        let (mut walker, deck) = aboard::<D>();
        walker.yard.throw(deck, lift);
        walker.run(10, IDLE);
        let place = walker.me.position - walker.yard.position(deck);
        let me = walker.tick(Controls { jump: true, ..IDLE });
        assert_near!(me.velocity, lift + xy(0.0, 9.0 - 2.5 * GRAVITY * STEP), 0.25);
        assert!(walker.run(30, IDLE).iter().all(|me| (me.velocity.x - lift.x).abs() < 1e-3));
        walker.run(30, IDLE);
        assert_near!(walker.me.position - walker.yard.position(deck), place, 0.01, "it lands where it left");

        (0..90).find(|_| walker.tick(RIGHT).ground.is_none()).expect("it walks off the end");
        assert_near!(walker.run(10, RIGHT)[9].velocity.x, lift.x + 6.0, 1e-3);
    }

    fn a_platform_pushes_it_along_and_then_crushes_it_against_a_wall<D>() {
        let mut yard = Yard::<D>::with_floor();
        let ram = yard.block(Kinematic, xy(-3.0, 0.1), xy(-1.0, 3.0));
        yard.block(Static, xy(3.0, 0.0), xy(3.1, 9.0));
        let mut walker = Walker::standing(yard, Vec3::ZERO);
        walker.yard.throw(ram, xy(2.0, 0.0));
        for _ in 0..100 {
            let (me, face) = (walker.tick(IDLE), walker.yard.position(ram).x + 1.0);
            assert_near!(me.position.x, (face + 0.41).clamp(0.0, 2.59), 0.01, "ram at {face}");
            assert!(me.crushed == (face > 2.25) || (2.2..2.3).contains(&face), "ram at {face}");
        }
    }

    fn a_lift_crushes_it_against_a_ceiling_and_a_press_against_the_floor<D>() {
        for (kinds, speed) in [([Kinematic, Static], 1.0), ([Static, Kinematic], -1.0)] {
            let mut yard = Yard::<D>::default();
            let jaws = [(kinds[0], -1.0), (kinds[1], 2.5)].map(|(kind, y)| yard.block(kind, xy(-3.0, y), xy(3.0, y + 1.0)));
            let mut walker = Walker::standing(yard, Vec3::ZERO);
            jaws.into_iter().for_each(|jaw| walker.yard.throw(jaw, xy(0.0, speed)));
            let first = walker.run(60, IDLE).iter().position(|me| me.crushed);
            assert!(first.is_some_and(|tick| (41..50).contains(&tick)), "{first:?}");
        }
    }

    fn it_pushes_a_crate_only_if_its_force_beats_friction<D>() {
        // Friction holds each kilogram with 5.9 N, against a push of 600.
        for (mass, moves) in [(5.0, true), (50.0, true), (200.0, false)] {
            let mut yard = Yard::<D>::with_floor();
            let cube = yard.place(Dynamic, xy(2.0, 0.5), Collider { density: mass, ..Collider::new(CUBE) });
            let mut walker = Walker::standing(yard, Vec3::ZERO);
            walker.run(120, RIGHT);
            let at = walker.yard.position(cube);
            assert!(if moves { at.x > 5.0 } else { at.x < 2.05 }, "{mass} kg is at {at}");
            assert!(walker.me.position.x < at.x - 0.85);
        }
    }

    fn it_stands_still_on_a_crate<D>() {
        let mut yard = Yard::<D>::with_floor();
        yard.loose(xy(0.0, 0.5), CUBE);
        let mut walker = Walker::standing(yard, xy(0.2, 1.0));
        assert!(walker.run(300, IDLE).iter().all(|me| me.ground.is_some()));
        assert_near!(walker.feet(), xy(0.2, 1.0), 0.02);
    }

    fn it_swings_with_a_pendulum_s_period_and_lets_go_with_its_velocity<D>() {
        let (mut walker, _) = dangling::<D>(0.0);
        let (controls, anchor) = (hooking(xy(1.0, 6.0)), xy(1.0, 10.0));
        let path = walker.run(500, controls);
        assert_near!(walker.me.hook.unwrap().world, anchor, 1e-3);
        let rope = xy(1.0, 6.0).length();
        path.iter().for_each(|me| assert_near!(me.position.distance(anchor), rope, 0.02));
        let crosses = |&at: &usize| path[at - 1].position.x < 1.0 && path[at].position.x >= 1.0;
        let crossings = Vec::from_iter((1..path.len()).filter(crosses));
        let period = std::f32::consts::TAU * (rope / (2.5 * GRAVITY)).sqrt();
        assert_near!((crossings[2] - crossings[0]) as f32 * STEP / 2.0, period, 0.02);

        (0..200).find(|_| walker.tick(controls).velocity.x > 1.7).expect("it keeps its energy");
        let speed = walker.me.velocity.x;
        assert!(walker.run(30, IDLE).iter().all(|me| me.hook.is_none() && (me.velocity.x - speed).abs() < 1e-4));
    }

    fn a_held_hook_reels_it_in_and_follows_the_body_that_it_hit<D>() {
        let (mut walker, beam) = dangling::<D>(2.0);
        walker.run(61, hooking(Vec3::Y));
        assert_near!(walker.me.position, xy(0.0, 6.0), 0.02);
        walker.yard.throw(beam, xy(3.0, 1.0));
        let me = walker.run(60, hooking(Vec3::NEG_Y))[59];
        assert_near!(me.hook.unwrap().world, xy(3.0, 11.0), 1e-3);
        assert_near!(me.position.distance(xy(3.0, 11.0)), 2.0, 0.05);
        walker.yard.scene.remove(beam);
        assert_eq!(walker.tick(hooking(Vec3::Y)).hook, None);
    }

    fn a_hook_misses_what_is_out_of_reach_and_draws_a_light_body_near<D>() {
        for (distance, end) in [(25.0, 24.9..25.1), (10.0, 1.8..2.3)] {
            let mut yard = Yard::<D>::with_floor();
            let cube = yard.loose(xy(distance, 0.5), CUBE);
            let mut walker = Walker::standing(yard, Vec3::ZERO);
            walker.run(120, hooking(xy(distance, 0.5 - HEIGHT)));
            assert!(end.contains(&walker.yard.position(cube).x), "{}", walker.yard.position(cube));
            assert_near!(walker.feet(), Vec3::ZERO, 0.2);
        }
    }

    fn posing_a_platform_gives_the_bits_that_stepping_the_scene_does<D>() {
        let (mut walker, deck) = aboard::<D>();
        let (frozen, mut predicted) = (walker.yard.scene.clone(), walker.me);
        for tick in 1..=200 {
            let posed = [Posed { body: deck, before: voyage::<D>(tick - 1), after: voyage::<D>(tick) }];
            let rules = &walker.yard.rules.clone();
            let controls = Controls { walk: Vec3::X * (tick as f32 * 0.3).cos(), jump: tick == 100, ..IDLE };
            walker.yard.scene.drive(deck, posed[0].after, STEP).unwrap();
            walker.yard.step();
            for (scene, me, posed) in [(&walker.yard.scene, &mut walker.me, &[][..]), (&frozen, &mut predicted, &posed)] {
                let around = Surroundings { rules, step: STEP, posed };
                scene.move_character(OWNER, &walker.gait, me, &controls, &around, &mut Vec::new());
            }
            assert_eq!(predicted, walker.me, "tick {tick}");
            assert!(tick >= 100 || predicted.ground.is_some(), "tick {tick}");
        }
    }
}
