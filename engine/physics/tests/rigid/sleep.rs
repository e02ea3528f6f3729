//! What rests falls asleep, and what is disturbed wakes with all that it touches.

use glam::Vec3;
use linefill_physics::{BodyId, BodyKind, BodySettings, Collider, Motion, Pose};

use crate::yard::*;

fn stack<const D: usize>(yard: &mut Yard<D>, x: f32, height: usize) -> Vec<BodyId> {
    (0..height).map(|level| yard.loose(xy(x, level as f32 + 0.5), CUBE)).collect()
}

fn awake<const D: usize>(yard: &Yard<D>, bodies: &[BodyId]) -> usize {
    bodies.iter().filter(|&&body| yard.scene.is_awake(body)).count()
}

fn assert_standing<const D: usize>(yard: &Yard<D>, boxes: &[BodyId]) {
    for (level, &body) in boxes.iter().enumerate() {
        assert_near!(yard.position(body).with_y(0.0), Vec3::ZERO, 0.03, "level {level}");
        assert_near!(yard.position(body).y, level as f32 + 0.5, 0.15);
    }
}

in_both_dimensions! {
    fn a_stack_of_twenty_boxes_stands_for_a_minute_and_sleeps<D>() {
        let mut yard = Yard::<D>::with_floor();
        let boxes = stack(&mut yard, 0.0, 20);
        yard.run(3600);
        assert_standing(&yard, &boxes);
        assert_eq!((awake(&yard, &boxes), yard.scene.counts().awake), (0, 0));
        assert!(yard.scene.moved().is_empty());
    }

    fn a_stack_of_twenty_boxes_stands_for_a_minute_awake<D>() {
        let mut yard = Yard::<D>::with_floor();
        yard.rules.sleep = false;
        let boxes = stack(&mut yard, 0.0, 20);
        yard.run(3600);
        assert_standing(&yard, &boxes);
        assert_eq!(awake(&yard, &boxes), 20);
    }

    fn each_disturbance_wakes_its_own_island_and_no_other<D>() {
        let disturbances: [fn(&mut Yard<D>, BodyId); 5] = [
            |yard, top| yard.scene.add_impulse(top, xy(0.2, 0.0), None).unwrap(),
            |yard, top| yard.scene.add_force(top, xy(1.0, 0.0), Vec3::ZERO).unwrap(),
            |yard, top| yard.throw(top, xy(0.2, 0.0)),
            |yard, top| yard.scene.set_pose(top, Pose::at(xy(0.1, 2.5))).unwrap(),
            |yard, _| _ = yard.loose(xy(0.0, 3.49), CUBE),
        ];
        for (index, disturb) in disturbances.into_iter().enumerate() {
            let mut yard = Yard::<D>::with_floor();
            let [near, far] = [0.0, 5.0].map(|x| stack(&mut yard, x, 3));
            yard.run(120);
            assert_eq!(yard.scene.counts().awake, 0);
            yard.touches.clear();
            disturb(&mut yard, near[2]);
            yard.run(3);
            assert_eq!([awake(&yard, &near), awake(&yard, &far)], [3, 0], "disturbance {index}");
            assert!(near.iter().all(|body| yard.scene.moved().contains(body)));
            yard.run(180);
            assert_eq!(yard.scene.counts().awake, 0, "disturbance {index}");
            assert_eq!(yard.history([0, 1]), [false; 0], "sleep is not the end of a contact");
        }
    }

    fn a_sleeper_takes_a_blow_as_if_it_were_awake<D>() {
        let mut yard = Yard::<D>::weightless();
        let ball = surfaced(BALL, 0.0, 1.0);
        let sleeper = yard.place(BodyKind::Dynamic, Vec3::ZERO, ball);
        yard.run(120);
        assert!(!yard.scene.is_awake(sleeper));
        let striker = yard.place(BodyKind::Dynamic, xy(-3.0, 0.0), ball);
        yard.throw(striker, xy(7.0, 0.0));
        yard.run(40);
        assert_near!(yard.velocity(sleeper), xy(7.0, 0.0), 0.05);
        assert_near!(yard.velocity(striker), Vec3::ZERO, 0.05);
    }

    fn a_sleeper_follows_a_platform_that_starts_to_move<D>() {
        for velocity in [xy(0.0, -1.0), xy(0.0, 1.0), xy(0.5, 0.0)] {
            let mut yard = Yard::<D>::default();
            let platform = yard.place(BodyKind::Kinematic, xy(0.0, -0.5), Collider::new(SLAB));
            let cube = yard.loose(xy(0.0, 0.5), CUBE);
            yard.run(120);
            assert!(!yard.scene.is_awake(cube));
            yard.scene.set_motion(platform, Motion { linear: velocity, spin: Vec3::ZERO }).unwrap();
            yard.run(120);
            assert_near!(yard.position(cube), xy(0.0, 0.5) + 2.0 * velocity, 0.05);
        }
    }

    fn a_sleeper_falls_when_its_floor_is_moved_or_replaced<D>() {
        let changes: [fn(&mut Yard<D>, BodyId); 2] = [
            |yard, floor| yard.scene.set_pose(floor, Pose::at(xy(0.0, -1.5))).unwrap(),
            |yard, floor| {
                let lower = Collider { offset: Pose::at(Vec3::NEG_Y), ..Collider::new(SLAB) };
                let fixed = BodySettings::new(BodyKind::Static);
                yard.scene.replace(floor, fixed, &[lower]).unwrap();
            },
        ];
        for change in changes {
            let mut yard = Yard::<D>::default();
            let (floor, cube) = (yard.fix(xy(0.0, -0.5), SLAB), yard.loose(xy(0.0, 0.5), CUBE));
            yard.run(120);
            change(&mut yard, floor);
            yard.run(60);
            assert_near!(yard.position(cube).y, -0.5, 0.01);
        }
    }

    fn switching_sleep_off_wakes_everything<D>() {
        let mut yard = Yard::<D>::with_floor();
        let boxes = stack(&mut yard, 0.0, 2);
        yard.run(120);
        assert_eq!(awake(&yard, &boxes), 0);
        yard.rules.sleep = false;
        yard.step();
        assert_eq!(awake(&yard, &boxes), 2);
    }
}
