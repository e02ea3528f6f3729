//! Contacts that begin and end, triggers, and impacts.

use glam::Vec3;
use linefill_physics::{BodyKind, Collider, Pose, Shape};

use crate::yard::*;

fn trigger(shape: Shape) -> Collider {
    Collider { trigger: true, ..Collider::new(shape) }
}

in_both_dimensions! {
    fn a_contact_begins_on_landing_and_ends_on_leaving<D>() {
        let mut yard = Yard::<D>::with_floor();
        let cube = yard.loose(xy(0.0, 1.5), CUBE);
        // The fall takes 27 steps.
        yard.run(24);
        assert!(yard.touches.is_empty());
        yard.run(120);
        assert_eq!(yard.history([0, 1]), [true]);
        yard.throw(cube, xy(0.0, 5.0));
        yard.run(10);
        assert_eq!(yard.history([0, 1]), [true, false]);
        assert!(yard.touches.iter().all(|touch| !touch.1));
    }

    fn a_near_miss_makes_no_event_and_no_push<D>() {
        let mut yard = Yard::<D>::weightless();
        yard.fix(Vec3::ZERO, BALL);
        let ball = yard.loose(xy(-3.0, 1.06), BALL);
        yard.throw(ball, xy(10.0, 0.0));
        yard.run(40);
        assert!(yard.touches.is_empty() && yard.impacts.is_empty());
        assert_near!(yard.velocity(ball), xy(10.0, 0.0), 1e-3);
    }

    fn two_bodies_touch_once_however_many_colliders_meet<D>() {
        let mut yard = Yard::<D>::with_floor();
        let foot = |x| Collider { offset: Pose::at(xy(x, 0.0)), ..Collider::new(CUBE) };
        // Tilted, so that one foot lands before the other.
        let table = yard.build(dynamic(), turned(xy(0.0, 0.6), 0.1), &[foot(-1.0), foot(1.0)]);
        yard.run(120);
        assert_eq!(yard.history([0, 1]), [true]);
        yard.scene.remove(table);
        yard.run(2);
        assert_eq!(yard.history([0, 1]), [true, false]);
    }

    fn replacing_a_body_keeps_its_contacts_and_its_motion<D>() {
        let mut yard = Yard::<D>::default();
        yard.place(BodyKind::Static, xy(0.0, -0.5), surfaced(SLAB, 0.0, 0.0));
        let body = yard.place(BodyKind::Dynamic, xy(0.0, 0.5), surfaced(CUBE, 0.0, 0.0));
        yard.throw(body, Vec3::X);
        yard.run(30);
        let heavy_ball = Collider { density: 9.0, ..surfaced(BALL, 0.0, 0.0) };
        yard.scene.replace(body, dynamic(), &[heavy_ball]).unwrap();
        yard.run(30);
        assert!(yard.scene.mass(body) > 4.0);
        assert_eq!(yard.history([0, 1]), [true]);
        assert_near!(yard.position(body), xy(1.0, 0.5), 0.01);
    }

    fn a_bounce_begins_and_ends_and_reports_its_point_speed_and_materials<D>() {
        let mut yard = Yard::<D>::weightless();
        let (mut wall, mut ball) = (Collider::new(CUBE), surfaced(BALL, 0.0, 1.0));
        (wall.material.id, ball.material.id) = (70, 71);
        yard.place(BodyKind::Static, xy(3.0, 0.0), wall);
        let ball = yard.place(BodyKind::Dynamic, xy(0.05, 0.25), ball);
        yard.throw(ball, xy(8.0, 0.0));
        yard.run(40);
        assert_eq!(yard.history([0, 1]), [true, false]);
        let [impact] = &yard.impacts[..] else { panic!("{} impacts", yard.impacts.len()) };
        assert_eq!(impact.materials, impact.owners.map(|owner| 70 + owner as u32));
        assert_near!(impact.normal, if impact.owners == [1, 0] { Vec3::X } else { -Vec3::X }, 1e-3);
        assert_near!(impact.speed, 8.0, 0.01);
        assert_near!(impact.point, xy(2.5, 0.25), 0.07);
    }

    fn only_a_landing_above_the_impact_speed_is_an_impact<D>() {
        // Half a metre gives 3.1 m/s.
        for (impact_speed, impacts) in [(2.5, 1), (3.5, 0)] {
            let mut yard = Yard::<D>::with_floor();
            yard.rules.impact_speed = impact_speed;
            yard.loose(xy(0.0, 1.0), CUBE);
            yard.run(120);
            assert_eq!(yard.impacts.len(), impacts);
        }
    }

    fn a_trigger_sees_each_kind_of_mover_pass_and_does_not_slow_it<D>() {
        for kind in [BodyKind::Dynamic, BodyKind::Kinematic, BodyKind::Crowd] {
            let mut yard = Yard::<D>::weightless();
            let mover = yard.place(kind, xy(-2.0, 0.0), Collider::new(BALL));
            yard.place(BodyKind::Static, Vec3::ZERO, trigger(CUBE));
            yard.throw(mover, xy(2.0, 0.0));
            // They overlap from step 30 to step 90.
            let seen = yard.watch(120, |yard| yard.touches.len());
            assert_eq!([seen[27], seen[32], seen[87], seen[92]], [0, 1, 1, 2]);
            assert_eq!(yard.touches, [([1, 0], true, true), ([1, 0], true, false)]);
            assert_near!(yard.position(mover), xy(2.0, 0.0), 1e-3);
            assert!(yard.impacts.is_empty());
        }
    }

    fn a_body_asleep_in_a_trigger_has_not_left_it<D>() {
        let mut yard = Yard::<D>::with_floor();
        let zone = yard.place(BodyKind::Static, xy(0.0, 1.0), trigger(BALL));
        let cube = yard.loose(xy(0.0, 0.5), CUBE);
        yard.run(120);
        assert!(!yard.scene.is_awake(cube));
        assert_eq!(yard.history([1, 2]), [true]);
        yard.scene.remove(zone);
        yard.run(5);
        assert_eq!(yard.history([1, 2]), [true, false]);
    }

    fn a_trigger_that_arrives_finds_a_sleeper<D>() {
        let mut yard = Yard::<D>::with_floor();
        yard.loose(xy(0.0, 0.5), CUBE);
        yard.run(120);
        yard.place(BodyKind::Static, xy(0.0, 1.2), trigger(BALL));
        let sweeper = yard.place(BodyKind::Kinematic, xy(-3.0, 1.2), trigger(BALL));
        yard.throw(sweeper, xy(6.0, 0.0));
        yard.run(60);
        assert_eq!([yard.history([1, 2]), yard.history([1, 3])], [vec![true], vec![true, false]]);
    }

    fn a_trigger_on_a_dynamic_body_adds_no_mass<D>() {
        let mut yard = Yard::<D>::with_floor();
        let parts = [Collider::new(CUBE), trigger(Shape::Ball { radius: 3.0 })];
        let body = yard.build(dynamic(), Pose::at(xy(0.0, 2.0)), &parts);
        yard.run(90);
        assert_near!(yard.scene.mass(body), 1.0, 1e-5);
        assert_near!(yard.position(body).y, 0.5, 0.01);
    }
}
