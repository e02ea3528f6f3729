//! Bodies that touch nothing, against Newton's and Euler's laws.

use std::f32::consts::PI;

use glam::{Quat, Vec2, Vec3};
use linefill_physics::{BodyId, BodySettings, Collider, Motion, Pose, Shape};

use crate::yard::*;

/// About `axis`, from the spin that one step of torque gives.
fn inertia<const D: usize>(yard: &mut Yard<D>, body: BodyId, axis: Vec3) -> f32 {
    yard.scene.set_motion(body, Motion::default()).unwrap();
    yard.scene.add_force(body, Vec3::ZERO, axis).unwrap();
    yard.step();
    STEP / yard.spin(body).dot(axis)
}

/// A shape's mass and its inertia about z at a density of 3, by counting the cells inside it.
fn integrate<const D: usize>(inside: impl Fn(Vec3) -> bool) -> (f32, f32) {
    let cells: usize = if D == 2 { 600 } else { 120 };
    let side = 3.0 / cells as f32;
    let (mut mass, mut moment) = (0.0, 0.0);
    for cell in 0..cells.pow(D as u32) {
        let along = |axis: u32| ((cell / cells.pow(axis) % cells) as f32 + 0.5) * side - 1.5;
        let at = Vec3::new(along(0), along(1), if D == 3 { along(2) } else { 0.0 });
        if inside(at) {
            mass += 1.0;
            moment += f64::from(at.truncate().length_squared());
        }
    }
    let each = 3.0 * f64::from(side).powi(D as i32);
    ((mass * each) as f32, (moment * each) as f32)
}

in_both_dimensions! {
    fn a_thrown_body_follows_the_parabola<D>() {
        let mut yard = Yard::<D>::default();
        let ball = yard.loose(Vec3::ZERO, BALL);
        yard.throw(ball, xy(3.0, 5.0));
        yard.run(120);
        assert_near!(yard.velocity(ball), xy(3.0, 5.0 - 2.0 * GRAVITY), 2e-3);
        // Euler's method is ahead by half a substep of the speed gained.
        let lead = 2.0 * GRAVITY * STEP / 8.0;
        assert_near!(yard.position(ball), xy(6.0, 10.0 - 2.0 * GRAVITY), lead + 2e-3);
    }

    fn gravity_scale_multiplies_the_fall<D>() {
        for gravity_scale in [0.0, 0.25, -2.0] {
            let mut yard = Yard::<D>::default();
            let settings = BodySettings { gravity_scale, ..dynamic() };
            let ball = yard.build(settings, Pose::IDENTITY, &[Collider::new(BALL)]);
            yard.run(60);
            assert_near!(yard.velocity(ball), xy(0.0, -GRAVITY * gravity_scale), 1e-3);
        }
    }

    fn damping_decays_speed_and_spin_exponentially<D>() {
        let mut yard = Yard::<D>::weightless();
        let settings = BodySettings { linear_damping: 0.5, angular_damping: 1.5, ..dynamic() };
        let ball = yard.build(settings, Pose::IDENTITY, &[Collider::new(BALL)]);
        let start = Motion { linear: xy(10.0, 0.0), spin: Vec3::Z * 10.0 };
        yard.scene.set_motion(ball, start).unwrap();
        yard.run(60);
        assert_near!(yard.velocity(ball), start.linear * (-0.5f32).exp(), 0.02);
        assert_near!(yard.spin(ball), start.spin * (-1.5f32).exp(), 0.05);
    }

    fn a_force_acts_for_one_step<D>() {
        let mut yard = Yard::<D>::weightless();
        let heavy = Collider { density: 4.0, ..Collider::new(CUBE) };
        let cube = yard.build(dynamic(), Pose::IDENTITY, &[heavy]);
        yard.scene.add_force(cube, xy(120.0, 0.0), Vec3::ZERO).unwrap();
        yard.scene.add_force(cube, xy(0.0, 240.0), Vec3::ZERO).unwrap();
        yard.run(3);
        assert_near!(yard.velocity(cube), xy(0.5, 1.0), 1e-5);
    }

    fn an_impulse_off_centre_also_spins<D>() {
        let mut yard = Yard::<D>::weightless();
        let [struck, pushed] = [0.0, 9.0].map(|y| yard.loose(xy(5.0, y), CUBE));
        yard.scene.add_impulse(struck, xy(2.0, 0.0), Some(xy(5.0, 0.25))).unwrap();
        yard.scene.add_impulse(pushed, xy(2.0, 0.0), None).unwrap();
        yard.run(30);
        assert_near!(yard.velocity(struck), xy(2.0, 0.0), 1e-5);
        // A cube of one kilogram has an inertia of a sixth.
        assert_near!(yard.spin(struck), Vec3::Z * -3.0, 1e-3);
        assert_near!(yard.scene.pose(struck).angle(), -1.5, 2e-3);
        assert_near!(yard.position(pushed), xy(6.0, 9.0), 1e-3);
        assert_eq!(yard.spin(pushed), Vec3::ZERO);
    }

    fn locked_rotation_ignores_torque_and_contacts<D>() {
        let mut yard = Yard::<D>::with_floor();
        let settings = BodySettings { locked_rotation: true, ..dynamic() };
        let cube = yard.build(settings, turned(xy(0.0, 2.0), 0.4), &[Collider::new(CUBE)]);
        yard.scene.add_force(cube, Vec3::ZERO, Vec3::Z * 50.0).unwrap();
        yard.scene.add_impulse(cube, xy(1.0, 0.0), Some(xy(0.0, 3.0))).unwrap();
        yard.run(120);
        assert_near!(yard.scene.pose(cube).angle(), 0.4, 1e-4);
        assert_near!(yard.position(cube).y, 0.5 * (0.4f32.cos() + 0.4f32.sin()), 0.01);
    }

    fn mass_and_inertia_are_the_integrals_of_density<D>() {
        let half = Vec3::new(1.0, 0.5, 0.25);
        let cases: [(Shape, &dyn Fn(Vec3) -> bool); 3] = [
            (Shape::Ball { radius: 1.2 }, &|at| at.length() < 1.2),
            (Shape::Box { half }, &|at| at.abs().cmplt(half).all()),
            (Shape::Capsule { radius: 0.6, half_length: 0.8 }, &|at| {
                at.distance(Vec3::Y * at.y.clamp(-0.8, 0.8)) < 0.6
            }),
        ];
        for (shape, inside) in cases {
            let mut yard = Yard::<D>::weightless();
            let collider = Collider { density: 3.0, ..Collider::new(shape) };
            let body = yard.build(dynamic(), Pose::IDENTITY, &[collider]);
            let (mass, moment) = integrate::<D>(inside);
            assert_near!(yard.scene.mass(body), mass, 0.005 * mass);
            assert_near!(inertia(&mut yard, body, Vec3::Z), moment, 0.005 * moment);
        }
    }

    fn a_compound_turns_about_its_centre_of_mass<D>() {
        let mut yard = Yard::<D>::weightless();
        let part = |x, density| {
            Collider { offset: Pose::at(xy(x, 0.0)), density, ..Collider::new(CUBE) }
        };
        let body = yard.build(dynamic(), Pose::IDENTITY, &[part(0.0, 1.0), part(4.0, 3.0)]);
        assert_near!(yard.scene.mass(body), 4.0, 1e-5);
        assert_near!(inertia(&mut yard, body, Vec3::Z), 4.0 / 6.0 + 9.0 + 3.0, 0.01);
        yard.scene.set_motion(body, Motion { linear: Vec3::ZERO, spin: Vec3::Z * PI }).unwrap();
        yard.run(60);
        assert_near!(yard.position(body), xy(6.0, 0.0), 0.01);
    }
}

#[test]
fn a_triangle_has_its_textbook_mass_and_inertia_in_either_winding() {
    let mut corners = [Vec2::ZERO, Vec2::new(3.0, 0.0), Vec2::new(0.0, 2.0)];
    for _ in 0..2 {
        let mut yard = Yard::<2>::weightless();
        let body = yard.loose(Vec3::ZERO, Shape::Polygon(&corners));
        assert_near!(yard.scene.mass(body), 3.0, 1e-5);
        assert_near!(inertia(&mut yard, body, Vec3::Z), 3.0 * (9.0 + 4.0) / 18.0, 1e-3);
        corners.reverse();
    }
}

#[test]
fn inertia_turns_with_the_collider_and_with_the_body() {
    let brick = Collider::new(Shape::Box { half: Vec3::new(1.5, 1.0, 0.5) });
    let quarter = Pose { position: Vec3::ZERO, rotation: Quat::from_rotation_y(PI / 2.0) };
    for (pose, offset) in [(quarter, Pose::IDENTITY), (Pose::IDENTITY, quarter)] {
        let mut yard = Yard::<3>::weightless();
        let body = yard.build(dynamic(), pose, &[Collider { offset, ..brick }]);
        let found = Vec3::from(Vec3::AXES.map(|axis| inertia(&mut yard, body, axis)));
        assert_near!(found, Vec3::new(6.5, 5.0, 2.5), 0.01);
    }
}
