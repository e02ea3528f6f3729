//! Bounces, friction and momentum, against their formulas.

use glam::Vec3;
use linefill_physics::{BodyKind, BodySettings, Collider, Combine, Pose};

use crate::yard::*;

/// The highest that a ball's underside gets after falling two metres.
fn rebound<const D: usize>(floor: Collider, ball: Collider) -> f32 {
    let mut yard = Yard::<D>::default();
    yard.place(BodyKind::Static, xy(0.0, -0.5), floor);
    let ball = yard.place(BodyKind::Dynamic, xy(0.0, 2.5), ball);
    yard.watch(90, |yard| yard.position(ball).y - 0.5)[39..].iter().fold(0.0, |a, &b| b.max(a))
}

/// How fast a cube gains speed down a slope, from where it is after one second and after two.
fn slide<const D: usize>(angle: f32, friction: f32) -> f32 {
    let mut yard = Yard::<D>::default();
    let slope = turned(Vec3::ZERO, angle);
    let start = slope.rotation * Vec3::Y;
    yard.build(BodySettings::new(BodyKind::Static), slope, &[surfaced(SLAB, friction, 0.0)]);
    let cube = yard.build(dynamic(), turned(start, angle), &[surfaced(CUBE, friction, 0.0)]);
    let path = yard.watch(120, |yard| yard.position(cube).distance(start));
    path[119] - 2.0 * path[59]
}

/// Two rules, and what they make of 0.8 and 0.4.
const RULES: [(Combine, Combine, f32); 5] = [
    (Combine::Mean, Combine::Mean, 0.6),
    (Combine::Least, Combine::Mean, 0.4),
    (Combine::Least, Combine::Product, 0.32),
    (Combine::Greatest, Combine::Product, 0.8),
    (Combine::Mean, Combine::Greatest, 0.8),
];

in_both_dimensions! {
    fn a_bounce_reaches_the_height_times_restitution_squared<D>() {
        for restitution in [0.0, 0.5, 0.8, 1.0] {
            for shape in [BALL, CUBE] {
                let found = rebound::<D>(Collider::new(SLAB), surfaced(shape, 0.6, restitution));
                assert_near!(found, 2.0 * restitution * restitution, 0.08);
            }
        }
    }

    fn a_box_starts_to_slide_where_the_slope_passes_its_friction<D>() {
        for friction in [0.2f32, 0.5, 0.8] {
            let [gentle, steep] = [-0.01, 0.01].map(|more| friction.atan() + more);
            assert_near!(slide::<D>(gentle, friction), 0.0, 0.003, "friction {friction}");
            for angle in [steep, steep + 0.2] {
                let expected = GRAVITY * (angle.sin() - friction * angle.cos());
                assert_near!(slide::<D>(angle, friction), expected, 0.003 + 0.01 * expected);
            }
        }
    }

    fn of_two_rules_for_friction_the_later_wins<D>() {
        for (first, second, friction) in RULES {
            let mut yard = Yard::<D>::default();
            let (mut floor, mut cube) = (surfaced(SLAB, 0.8, 0.0), surfaced(CUBE, 0.4, 0.0));
            (floor.material.friction_rule, cube.material.friction_rule) = (first, second);
            yard.place(BodyKind::Static, xy(0.0, -0.5), floor);
            let cube = yard.place(BodyKind::Dynamic, xy(0.0, 0.5), cube);
            yard.run(10);
            // In 3D, askew: friction must be the same in every direction.
            let heading = if D == 3 { Vec3::new(0.6, 0.0, 0.8) } else { Vec3::X };
            yard.throw(cube, heading * 5.0);
            yard.run(120);
            let expected = 25.0 / (2.0 * friction * GRAVITY);
            assert_near!(yard.position(cube), heading * expected + xy(0.0, 0.5), 0.02 * expected);
        }
    }

    fn of_two_rules_for_restitution_the_later_wins<D>() {
        for (first, second, restitution) in RULES {
            let (mut floor, mut ball) = (surfaced(SLAB, 0.6, 0.8), surfaced(BALL, 0.6, 0.4));
            (floor.material.restitution_rule, ball.material.restitution_rule) = (first, second);
            assert_near!(rebound::<D>(floor, ball), 2.0 * restitution * restitution, 0.05);
        }
    }

    fn a_head_on_collision_gives_the_textbook_speeds<D>() {
        for restitution in [0.0, 0.5, 1.0] {
            let mut yard = Yard::<D>::weightless();
            let ball = surfaced(BALL, 0.0, restitution);
            let light = yard.place(BodyKind::Dynamic, xy(-2.0, 0.0), ball);
            let heavy = yard.place(BodyKind::Dynamic, Vec3::ZERO, Collider { density: 3.0, ..ball });
            yard.throw(light, xy(6.0, 0.0));
            yard.throw(heavy, xy(-1.0, 0.0));
            yard.run(30);
            let (together, parting) = (0.75, 7.0 * restitution);
            assert_near!(yard.velocity(light), xy(together - 0.75 * parting, 0.0), 0.02);
            assert_near!(yard.velocity(heavy), xy(together + 0.25 * parting, 0.0), 0.02);
        }
    }

    fn a_glancing_collision_keeps_momentum_and_angular_momentum<D>() {
        let mut yard = Yard::<D>::weightless();
        let from = Vec3::new(-3.0, 0.6, if D == 3 { 0.3 } else { 0.0 });
        let heavy = Collider { density: 2.0, ..Collider::new(CUBE) };
        let cubes = [yard.loose(from, CUBE), yard.build(dynamic(), turned(Vec3::ZERO, 0.3), &[heavy])];
        yard.throw(cubes[0], xy(4.0, 0.0));
        yard.run(60);
        let (mut linear, mut angular, mut energy) = (Vec3::ZERO, Vec3::ZERO, 0.0);
        for (cube, mass) in cubes.into_iter().zip([1.0, 2.0]) {
            let (velocity, spin) = (yard.velocity(cube), yard.spin(cube));
            linear += mass * velocity;
            angular += mass * (yard.position(cube).cross(velocity) + spin / 6.0);
            energy += 0.5 * mass * (velocity.length_squared() + spin.length_squared() / 6.0);
        }
        assert!(yard.spin(cubes[1]).length() > 0.2 && energy < 8.0);
        assert_near!(linear, xy(4.0, 0.0), 1e-3);
        assert_near!(angular, from.cross(xy(4.0, 0.0)), 0.05);
    }

    fn a_sliding_ball_ends_up_rolling_at_the_textbook_speed<D>() {
        let mut yard = Yard::<D>::with_floor();
        let ball = yard.loose(xy(0.0, 0.5), BALL);
        yard.throw(ball, xy(4.2, 0.0));
        yard.run(120);
        let speed = 4.2 * if D == 2 { 2.0 / 3.0 } else { 5.0 / 7.0 };
        assert_near!(yard.velocity(ball), xy(speed, 0.0), 0.03);
        assert_near!(yard.spin(ball), Vec3::Z * -2.0 * speed, 0.06);
    }

    fn contact_impulses_grow_with_the_weight_borne<D>() {
        let mut yard = Yard::<D>::with_floor();
        yard.rules.sleep = false;
        let heavy = Collider { density: 5.0, ..Collider::new(CUBE) };
        yard.build(dynamic(), Pose::at(xy(0.0, 0.5)), &[heavy]);
        yard.loose(xy(9.0, 0.5), CUBE);
        yard.run(60);
        let under = |x: f32| {
            let points = yard.contacts().into_iter().filter(|at| (at.point.x - x).abs() < 1.0);
            points.map(|at| at.impulse).sum::<f32>()
        };
        assert_near!(under(0.0) / under(9.0), 5.0, 0.05);
    }
}
