//! Ropes, hinges and fixed joints.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};
use linefill_physics::{BodyId, Joint, JointKind, Motion, Shape};

use crate::yard::*;

fn hinge(limits: Option<[f32; 2]>, motor_speed: f32, motor_torque: f32) -> JointKind {
    JointKind::Hinge { axis: Vec3::Z, limits, motor_speed, motor_torque }
}

/// From a point of `body` to the world's origin.
fn to_world(body: BodyId, anchor: Vec3, kind: JointKind) -> Joint {
    let (anchors, rest) = ([anchor, Vec3::ZERO], Quat::IDENTITY);
    Joint { owner: 100, body, other: None, anchors, rest, kind, collide: false }
}

fn join<const D: usize>(yard: &mut Yard<D>, joints: &[Joint]) {
    yard.scene.set_joints(joints, |owner, why| panic!("joint {owner} was refused: {why}"));
}

/// The mean time between swings through the middle from the right.
fn period<const D: usize>(yard: &mut Yard<D>, bob: BodyId) -> f32 {
    let path = yard.watch(900, |yard| yard.position(bob).x);
    let crossing = |(step, x): (usize, &[f32])| {
        (x[0] > 0.0 && x[1] <= 0.0).then(|| (step as f32 + x[0] / (x[0] - x[1])) * STEP)
    };
    let times: Vec<_> = path.windows(2).enumerate().filter_map(crossing).collect();
    let last_swing = path[700..].iter().fold(0.0, |widest, x| x.abs().max(widest));
    assert_near!(last_swing, path[0], 0.02 * path[0]);
    (times[times.len() - 1] - times[0]) / (times.len() - 1) as f32
}

const SWING: f32 = 0.2;
/// What a swing that wide adds to the period of a small one.
const WIDENING: f32 = 1.0 + SWING * SWING / 16.0;

in_both_dimensions! {
    fn a_motor_turns_on_however_slowly<D>() {
        let mut yard = Yard::<D>::default();
        let wheel = yard.loose(Vec3::ZERO, BALL);
        join(&mut yard, &[to_world(wheel, Vec3::ZERO, hinge(None, 0.02, 100.0))]);
        yard.run(600);
        assert_near!(yard.scene.pose(wheel).angle(), 0.2, 0.002);
    }

    fn a_bob_on_a_rope_has_the_period_of_a_simple_pendulum<D>() {
        let mut yard = Yard::<D>::default();
        let bob = yard.loose(xy(SWING.sin(), -SWING.cos()) * 2.0, BALL);
        join(&mut yard, &[to_world(bob, Vec3::ZERO, JointKind::Rope { length: 2.0 })]);
        assert_near!(period(&mut yard, bob), TAU * (2.0 / GRAVITY).sqrt() * WIDENING, 0.01);
    }

    fn a_hinged_box_has_the_period_of_a_compound_pendulum<D>() {
        let mut yard = Yard::<D>::default();
        let pose = turned(xy(SWING.sin(), -SWING.cos()), SWING);
        let bob = yard.build(dynamic(), pose, &[surfaced(CUBE, 0.6, 0.0)]);
        join(&mut yard, &[to_world(bob, Vec3::Y, hinge(None, 0.0, 0.0))]);
        assert_near!(period(&mut yard, bob), TAU * (7.0 / 6.0 / GRAVITY).sqrt() * WIDENING, 0.01);
    }

    fn a_rope_is_slack_until_it_is_taut_and_lets_go_when_removed<D>() {
        let mut yard = Yard::<D>::default();
        let bob = yard.loose(xy(0.0, -1.0), BALL);
        join(&mut yard, &[to_world(bob, Vec3::ZERO, JointKind::Rope { length: 3.0 })]);
        yard.run(30);
        assert_near!(yard.velocity(bob).y, -0.5 * GRAVITY, 1e-3);
        let lowest = yard.watch(200, |yard| yard.position(bob).y).into_iter().fold(0.0, f32::min);
        assert_near!(lowest, -3.0, 0.02);
        assert!(!yard.scene.is_awake(bob));
        join(&mut yard, &[]);
        yard.run(30);
        assert_near!(yard.velocity(bob).y, -0.5 * GRAVITY, 0.01);
    }

    fn a_hinge_stops_at_each_of_its_limits<D>() {
        // The arm falls clockwise from the right, and anticlockwise from the left.
        for (side, limit) in [(1.0, -0.3), (-1.0, 0.7)] {
            let mut yard = Yard::<D>::default();
            let arm = yard.loose(xy(side, 0.0), CUBE);
            join(&mut yard, &[to_world(arm, xy(-side, 0.0), hinge(Some([-0.3, 0.7]), 0.0, 0.0))]);
            yard.run(120);
            assert_near!(yard.scene.pose(arm).angle(), limit, 0.01);
            assert_near!(yard.position(arm).length(), 1.0, 0.005);
        }
    }

    fn a_motor_reaches_its_speed_as_fast_as_its_torque_allows<D>() {
        let mut yard = Yard::<D>::weightless();
        let wheel = yard.loose(Vec3::ZERO, CUBE);
        join(&mut yard, &[to_world(wheel, Vec3::ZERO, hinge(None, 4.0, 0.5))]);
        yard.run(60);
        assert_near!(yard.spin(wheel), Vec3::Z * 3.0, 0.02);
        yard.run(120);
        assert_near!(yard.spin(wheel), Vec3::Z * 4.0, 0.01);
    }

    fn a_fixed_joint_holds_a_beam_out_at_the_angle_that_it_was_set<D>() {
        let mut yard = Yard::<D>::default();
        let start = turned(xy(0.5f32.cos(), 0.5f32.sin()), 0.5);
        let beam = yard.build(dynamic(), start, &[surfaced(CUBE, 0.6, 0.0)]);
        for _ in 0..120 {
            let weld = to_world(beam, Vec3::NEG_X, JointKind::Fixed);
            join(&mut yard, &[Joint { rest: start.rotation, ..weld }]);
            yard.step();
        }
        assert_near!(yard.scene.pose(beam).angle(), 0.5, 0.01);
        assert_near!(yard.position(beam), start.position, 0.01);
    }

    fn two_bodies_fixed_together_move_as_one<D>() {
        let mut yard = Yard::<D>::weightless();
        let [left, right] = [-1.0, 1.0].map(|x| yard.loose(xy(x, 0.0), CUBE));
        let joint = to_world(left, Vec3::ZERO, JointKind::Fixed);
        join(&mut yard, &[Joint { other: Some(right), anchors: [Vec3::X, Vec3::NEG_X], ..joint }]);
        yard.scene.add_impulse(right, Vec3::Y, None).unwrap();
        yard.run(120);
        assert_near!(yard.velocity(left) + yard.velocity(right), Vec3::Y, 1e-3);
        assert_near!(yard.position(left).distance(yard.position(right)), 2.0, 0.005);
        for cube in [left, right] {
            assert_near!(yard.spin(cube), Vec3::Z / (2.0 + 2.0 / 6.0), 0.01);
        }
    }

    fn joined_bodies_collide_only_if_the_joint_says_so<D>() {
        for (collide, gap) in [(false, 0.5), (true, 1.0)] {
            let mut yard = Yard::<D>::weightless();
            let [a, b] = [0.0, 0.5].map(|x| yard.loose(xy(x, 0.0), BALL));
            let rope = to_world(a, Vec3::ZERO, JointKind::Rope { length: 1.0 });
            join(&mut yard, &[Joint { other: Some(b), collide, ..rope }]);
            yard.run(90);
            assert_near!(yard.position(a).distance(yard.position(b)), gap, 0.02);
        }
    }

    fn a_chain_of_hinges_swings_down_without_coming_apart<D>() {
        let mut yard = Yard::<D>::default();
        let link = Shape::Box { half: Vec3::new(0.5, 0.1, 0.1) };
        let links = Vec::from_iter((0..12).map(|at| yard.loose(xy(at as f32 + 0.5, 0.0), link)));
        let mut joints = vec![to_world(links[0], xy(-0.5, 0.0), hinge(None, 0.0, 0.0))];
        for (owner, pair) in (0..).zip(links.windows(2)) {
            let anchors = [xy(-0.5, 0.0), xy(0.5, 0.0)];
            joints.push(Joint { owner, body: pair[1], other: Some(pair[0]), anchors, ..joints[0] });
        }
        join(&mut yard, &joints);
        let ends = yard.watch(300, |yard| yard.position(links[11]));
        assert!(ends.iter().any(|end| end.y < -10.0));
        assert_near!(ends.iter().map(|end| end.length()).fold(0.0, f32::max), 11.5, 0.2);
    }

    fn removing_a_body_frees_what_hung_from_it<D>() {
        let mut yard = Yard::<D>::default();
        let (hook, bob) = (yard.fix(Vec3::ZERO, BALL), yard.loose(xy(0.0, -2.0), BALL));
        let rope = to_world(bob, Vec3::ZERO, JointKind::Rope { length: 2.0 });
        join(&mut yard, &[Joint { other: Some(hook), ..rope }]);
        yard.run(120);
        yard.scene.remove(hook);
        yard.step();
        // This one may get the hook's id.
        yard.fix(xy(0.0, 1.0), BALL);
        yard.run(29);
        assert_near!(yard.velocity(bob).y, -0.5 * GRAVITY, 0.2);
    }
}

#[test]
fn a_hinge_turns_only_about_its_axis() {
    let mut yard = Yard::<3>::weightless();
    let (wheel, axis) = (yard.loose(Vec3::ZERO, CUBE), Vec3::new(0.6, 0.8, 0.0));
    let kind = JointKind::Hinge { axis, limits: None, motor_speed: 0.0, motor_torque: 0.0 };
    join(&mut yard, &[to_world(wheel, Vec3::ZERO, kind)]);
    yard.scene.set_motion(wheel, Motion { linear: Vec3::X, spin: Vec3::splat(2.0) }).unwrap();
    yard.run(200);
    assert_near!(yard.spin(wheel), axis * 2.8, 0.02);
    assert_near!(yard.scene.pose(wheel).rotation * axis, axis, 0.005);
    assert_near!(yard.position(wheel), Vec3::ZERO, 0.005);
}
