//! Cases that physics engines are known to get wrong.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec3};
use linefill_base::Random;
use linefill_physics::{BodyKind, BodySettings, Collider, Filter, Motion, Pose, Shape, Tile};

use crate::forms::{Form, Kind, any_point, any_pose};
use crate::yard::*;

/// A capsule whose axis joins two points of the plane.
fn capsule_between(from: Vec3, to: Vec3, radius: f32) -> (Shape<'static>, Pose) {
    let angle = (to - from).truncate().to_angle() - FRAC_PI_2;
    let shape = Shape::Capsule { radius, half_length: 0.5 * from.distance(to) };
    (shape, turned(from.midpoint(to), angle))
}

/// A level floor of 200 flush pieces along x, with its top at 0 and no friction.
pub fn seamed_floor<const D: usize>() -> Yard<D> {
    let vertex = |at: u32| Vec3::new((at / 5) as f32, 0.0, (at % 5) as f32 - 2.0);
    let vertices: Vec<_> = (0..201 * 5).map(vertex).collect();
    let cells = (0..200 * 5).filter(|at| at % 5 < 4);
    let triangles =
        Vec::from_iter(cells.flat_map(|at| [[at, at + 1, at + 5], [at + 1, at + 6, at + 5]]));
    let (at, shape) = match D {
        2 => (
            Vec3::NEG_Y,
            Shape::Tiles { columns: 200, size: Vec2::ONE, tiles: &[Tile::Solid; 200] },
        ),
        _ => (Vec3::ZERO, Shape::Mesh { vertices: &vertices, triangles: &triangles }),
    };
    let mut yard = Yard::default();
    yard.place(BodyKind::Static, at, surfaced(shape, 0.0, 0.0));
    yard
}

fn fast() -> BodySettings {
    BodySettings { fast: true, ..dynamic() }
}

in_both_dimensions! {
    fn the_gap_between_skew_capsules_is_from_an_end_to_a_side<D>() {
        let mut yard = Yard::<D>::weightless();
        let (long, pose) = capsule_between(Vec3::ZERO, xy(10.0, 0.0), 0.1);
        yard.build(BodySettings::new(BodyKind::Static), pose, &[Collider::new(long)]);
        let (short, pose) = capsule_between(xy(2.0, 1.0), xy(6.0, 2.0), 0.1);
        let hit = yard.scene.nearest(&short, pose, 5.0, &Filter::ALL).unwrap();
        assert_near!(hit.distance, 1.0 - 0.2, 1e-4);
        assert_near!(hit.point, xy(2.0, 0.1), 1e-3);
    }

    fn parallel_capsules_touch_at_two_points<D>() {
        let mut yard = Yard::<D>::weightless();
        let capsule = Shape::Capsule { radius: 0.5, half_length: 1.0 };
        yard.fix(Vec3::ZERO, capsule);
        yard.loose(xy(0.99, 0.5), capsule);
        let mut heights: Vec<_> = yard.contacts_now().iter().map(|at| at.point.y).collect();
        heights.sort_by(f32::total_cmp);
        assert_eq!(heights.len(), 2);
        assert_near!(xy(heights[0], heights[1]), xy(-0.5, 1.0), 1e-3);
    }

    fn a_capsule_of_no_length_is_a_ball<D>() {
        let ends = [BALL, Shape::Capsule { radius: 0.5, half_length: 0.0 }].map(|shape| {
            let mut yard = Yard::<D>::with_floor();
            yard.fix(Vec3::ZERO, shape);
            let body = yard.loose(xy(0.3, 2.0), shape);
            yard.run(90);
            (yard.position(body), yard.scene.mass(body))
        });
        assert!(ends[0].0.x > 1.0);
        assert_near!(ends[1].0, ends[0].0, 0.01);
        assert_near!(ends[1].1, ends[0].1, 1e-5);
    }

    fn shapes_with_the_same_centre_part_along_a_unit_normal<D>() {
        let shapes = [BALL, CUBE, Shape::Capsule { radius: 0.3, half_length: 0.4 }];
        for pair in 0..9 {
            let mut yard = Yard::<D>::weightless();
            let [a, b] = [pair / 3, pair % 3].map(|at| yard.loose(Vec3::ONE.with_z(0.0), shapes[at]));
            let contacts = yard.contacts_now();
            assert!(!contacts.is_empty(), "pair {pair}");
            for contact in contacts {
                assert_near!(contact.normal.length(), 1.0, 1e-4, "pair {pair}");
            }
            yard.run(120);
            let gap = yard.position(a).distance(yard.position(b));
            assert!((0.58..4.0).contains(&gap), "pair {pair} ends {gap} apart");
        }
    }

    fn bodies_slide_over_seams_without_slowing_or_hopping<D>() {
        let capsule = Shape::Capsule { radius: 0.3, half_length: 0.2 };
        for (shape, speed) in [(CUBE, 19.0), (CUBE, 3.0), (BALL, 19.0), (capsule, 7.0)] {
            let mut yard = seamed_floor::<D>();
            // Free to turn, the capsule would topple.
            let locked_rotation = matches!(shape, Shape::Capsule { .. });
            let settings = BodySettings { locked_rotation, ..dynamic() };
            let body = yard.build(settings, Pose::at(xy(2.0, 0.5)), &[surfaced(shape, 0.0, 0.0)]);
            yard.run(10);
            let velocity = Vec3::new(speed, 0.0, if D == 3 { 0.1 } else { 0.0 });
            yard.throw(body, velocity);
            for step in 0..600 {
                yard.step();
                assert_near!(yard.velocity(body), velocity, 0.02, "step {step}");
                assert_near!(yard.position(body).y, 0.5, 0.005, "step {step}");
                assert!(yard.contacts().iter().any(|at| at.impulse > 0.0), "step {step}");
            }
            assert_eq!(yard.history([0, 1]), [true]);
        }
    }

    fn two_thin_fast_bodies_meet_at_200_metres_a_second_each<D>() {
        let plate = [Collider::new(Shape::Box { half: Vec3::new(0.01, 0.5, 0.5) })];
        for start in [5.0, 6.1, 7.3, 8.2] {
            let mut yard = Yard::<D>::weightless();
            let [left, right] = [-1.0, 1.0].map(|side: f32| {
                let body = yard.build(fast(), Pose::at(xy(side * start, 0.0)), &plate);
                yard.throw(body, xy(-200.0 * side, 0.0));
                body
            });
            let gaps = yard.watch(10, |yard| yard.position(right).x - yard.position(left).x);
            assert!(gaps.iter().all(|&gap| gap > 0.0), "{gaps:?}");
            assert_eq!(yard.history([0, 1]).first(), Some(&true));
            assert_near!(yard.impacts[0].speed, 400.0, 1.0);
        }
    }

    fn a_bullet_stops_at_a_wall_a_centimetre_thick<D>() {
        let wall = Collider::new(Shape::Box { half: Vec3::new(0.005, 50.0, 50.0) });
        let bullets = [Shape::Ball { radius: 0.01 }, Shape::Box { half: Vec3::splat(0.02) }];
        for kind in [BodyKind::Static, BodyKind::Kinematic, BodyKind::Dynamic] {
            for shot in 0..12 {
                let mut yard = Yard::<D>::weightless();
                let wall = yard.place(kind, Vec3::ZERO, wall);
                let from = turned(xy(-3.0 - 0.7 * shot as f32, 0.0), shot as f32);
                let bullet = yard.build(fast(), from, &[Collider::new(bullets[shot % 2])]);
                yard.throw(bullet, xy(300.0, 5.0 * shot as f32));
                yard.run(6);
                assert!(yard.position(bullet).x < yard.position(wall).x, "shot {shot}");
                assert!(!yard.impacts.is_empty(), "shot {shot}");
            }
        }
    }

    fn no_shot_of_any_shape_spin_or_bounce_gets_through_or_sticks_in_a_thin_floor<D>() {
        let sheet = Collider::new(Shape::Box { half: Vec3::new(500.0, 0.005, 500.0) });
        for seed in 0..400 {
            let (mut random, mut yard) = (Random::new(seed), Yard::<D>::default());
            let mut settings = fast();
            match seed % 4 {
                0 => _ = yard.place(BodyKind::Kinematic, Vec3::ZERO, sheet),
                1 => _ = yard.place(BodyKind::Static, Vec3::ZERO, sheet),
                2 => (settings, _) = (dynamic(), yard.place(BodyKind::Static, Vec3::ZERO, sheet)),
                _ => (settings, yard) = (dynamic(), seamed_floor()),
            }
            let size = random.range(0.01..0.1);
            let shape = match random.below(3) {
                0 => Shape::Capsule { radius: size / 2.0, half_length: size * 2.0 },
                1 => Shape::Box { half: Vec3::new(3.0, 0.5, 1.0) * size },
                _ => Shape::Box { half: Vec3::splat(size) },
            };
            let mut from = any_pose::<D>(0.1, &mut random);
            from.position += xy(100.0, random.range(1.0..5.0));
            let bounce = random.range(-1.0..1.0f32).max(0.0);
            let shot = yard.build(settings, from, &[surfaced(shape, 0.6, bounce)]);
            let linear = xy(random.range(0.0..30.0), -random.range(20.0..600.0));
            let spin = any_point::<3>(40.0, &mut random);
            yard.scene.set_motion(shot, Motion { linear, spin }).unwrap();
            // What skids off the side of the mesh is free to fall.
            let path = yard.watch(30, |yard| yard.position(shot));
            let over = |at: &&Vec3| (at.x - 100.0).abs() < 99.0 && at.z.abs() < 1.5;
            assert!(path.iter().take_while(over).all(|at| at.y > 0.0), "{seed} went through");
            assert!(!path[20..].iter().all(|at| over(&at) && at.y < size * 0.4), "{seed} stuck");
        }
    }

    fn a_body_that_is_not_marked_fast_still_stops_at_the_ground<D>() {
        for shot in 0..12 {
            let mut yard = seamed_floor::<D>();
            let from = turned(xy(9.3, 4.0 + 0.3 * shot as f32), shot as f32);
            let body = yard.build(dynamic(), from, &[Collider::new([BALL, CUBE][shot % 2])]);
            yard.throw(body, xy(0.0, -120.0));
            let lowest = yard.watch(12, |yard| yard.position(body).y).into_iter().fold(9.0, f32::min);
            yard.run(20);
            assert!(lowest > 0.1 && yard.position(body).y > 0.49, "shot {shot} got down to {lowest}");
        }
    }

    fn removing_a_body_ends_each_contact_once_and_wakes_what_rested_on_it<D>() {
        for (kind, steps_before) in [(BodyKind::Dynamic, 10), (BodyKind::Dynamic, 120), (BodyKind::Static, 120)] {
            let mut yard = Yard::<D>::with_floor();
            let under = yard.place(kind, xy(0.0, 0.5), Collider::new(CUBE));
            let over = yard.loose(xy(0.0, 1.5), CUBE);
            yard.run(steps_before);
            assert_eq!(yard.scene.is_awake(over), steps_before == 10);
            yard.scene.remove(under);
            yard.step();
            assert_eq!(yard.history([1, 2]), [true, false]);
            // This one may get the same id.
            yard.loose(xy(9.0, 0.5), CUBE);
            yard.run(60);
            assert_eq!(yard.history([1, 2]), [true, false]);
            assert_eq!(yard.history([0, 1]).len(), if kind == BodyKind::Static { 0 } else { 2 });
            assert_near!(yard.position(over), xy(0.0, 0.5), 0.01);
        }
    }

    fn a_body_far_away_leaves_the_others_exactly_as_they_were<D>() {
        let ends = [false, true].map(|with_stray| {
            let mut yard = Yard::<D>::with_floor();
            let place = |at: usize| xy((at % 10) as f32 * 3.0 + at as f32 * 0.01, (at / 10) as f32 * 1.1 + 0.6);
            let cubes: Vec<_> = (0..30).map(|at| yard.loose(place(at), CUBE)).collect();
            if with_stray {
                // Refusing it would be as good.
                yard.scene.add(99, dynamic(), Pose::at(xy(1e9, 1e9)), &[Collider::new(CUBE)]).ok();
            }
            yard.run(60);
            Vec::from_iter(cubes.iter().map(|&cube| yard.position(cube)))
        });
        assert_eq!(ends[0], ends[1]);
    }
}

#[test]
fn boxes_that_land_hard_on_rough_ground_stay_above_it() {
    let (mut yard, mut random) = (Yard::<3>::default(), Random::new(3));
    let ground = Form::any(Kind::Mesh, 48, &mut random);
    yard.fix(Vec3::ZERO, ground.shape());
    let drop = |at: usize| {
        let mut pose = any_pose::<3>(0.2, &mut random);
        pose.position += Vec3::new((at % 20) as f32 - 9.5, 1.5, (at / 20) as f32 - 9.5) * 2.0;
        yard.build(dynamic(), pose, &[Collider::new(Shape::Box { half: Vec3::splat(0.4) })])
    };
    let boxes: Vec<_> = (0..400).map(drop).collect();
    yard.run(90);
    assert_eq!(boxes.iter().filter(|&&body| yard.position(body).y < -0.4).count(), 0);
}
