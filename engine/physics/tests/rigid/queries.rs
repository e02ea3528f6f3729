//! Queries in scenes of many bodies: filters, and bodies in every state.

use glam::Vec3;
use linefill_base::Random;
use linefill_physics::{BodyKind, BodySettings, Collider, Filter, Layer, Pose, Shape};

use crate::forms::{Form, Kind, any_point, any_pose};
use crate::oracle::oracle;
use crate::yard::*;

/// The owner that each of the four queries finds first, looking along x from the origin.
fn first_found<const D: usize>(yard: &Yard<D>, filter: &Filter) -> [Option<u64>; 4] {
    let (scene, mut all) = (&yard.scene, Vec::new());
    scene.overlaps(&SLAB, Pose::IDENTITY, filter, &mut all);
    [
        scene.cast_ray(Vec3::ZERO, Vec3::X, 50.0, filter).map(|hit| hit.owner),
        scene.cast_shape(&BALL, Pose::IDENTITY, Vec3::X, 50.0, filter).map(|hit| hit.owner),
        scene.nearest(&BALL, Pose::IDENTITY, 50.0, filter).map(|hit| hit.owner),
        all.iter().map(|hit| hit.owner).min(),
    ]
}

in_both_dimensions! {
    fn every_query_obeys_the_mask_the_ignore_list_and_the_trigger_switch<D>() {
        let mut yard = Yard::<D>::weightless();
        let cube = |layer, trigger| Collider { layer: Layer::new(layer), trigger, ..Collider::new(CUBE) };
        yard.place(BodyKind::Static, xy(2.0, 0.0), cube(0, true));
        yard.place(BodyKind::Dynamic, xy(4.0, 0.0), cube(0, false));
        yard.place(BodyKind::Kinematic, xy(6.0, 0.0), cube(31, false));
        yard.place(BodyKind::Static, xy(8.0, 0.0), cube(31, false));
        // Just added, awake, and asleep.
        for steps in [0, 1, 120] {
            yard.run(steps);
            for (filter, owner) in [
                (Filter { triggers: true, ..Filter::ALL }, Some(0)),
                (Filter::ALL, Some(1)),
                (Filter { layers: 1 << 31, ..Filter::ALL }, Some(2)),
                (Filter { ignore: &[2, 1], ..Filter::ALL }, Some(3)),
                (Filter { layers: 1, ignore: &[1], triggers: false }, None),
            ] {
                assert_eq!(first_found(&yard, &filter), [owner; 4], "after {steps} steps");
            }
        }
    }

    fn queries_see_a_teleport_and_a_removal_before_the_next_step<D>() {
        for (kind, steps) in [(BodyKind::Static, 1), (BodyKind::Dynamic, 1), (BodyKind::Dynamic, 120)] {
            let mut yard = Yard::<D>::weightless();
            let body = yard.place(kind, xy(0.0, 90.0), Collider::new(CUBE));
            yard.run(steps);
            assert_eq!(first_found(&yard, &Filter::ALL), [None; 4]);
            yard.scene.set_pose(body, Pose::at(xy(5.0, 0.0))).unwrap();
            assert_eq!(first_found(&yard, &Filter::ALL), [Some(0); 4]);
            yard.scene.remove(body);
            assert_eq!(first_found(&yard, &Filter::ALL), [None; 4]);
        }
    }

    fn a_hit_names_the_collider_and_its_material<D>() {
        let mut yard = Yard::<D>::weightless();
        let parts = [0, 1, 2].map(|index| {
            let mut part = Collider::new(CUBE);
            (part.offset, part.material.id) = (Pose::at(xy(2.0 * index as f32, 0.0)), 40 + index);
            part
        });
        yard.build(dynamic(), turned(xy(5.0, -4.0), std::f32::consts::FRAC_PI_2), &parts);
        let hit = yard.scene.cast_ray(Vec3::ZERO, Vec3::X, 9.0, &Filter::ALL).unwrap();
        assert_eq!((hit.collider, hit.material), (2, 42));
        assert_near!(hit.point, xy(4.5, 0.0), 1e-4);
        let mut found = vec![hit];
        yard.scene.overlaps(&Shape::Ball { radius: 1.0 }, Pose::at(xy(5.0, -3.0)), &Filter::ALL, &mut found);
        found.sort_by_key(|hit| hit.collider);
        assert_eq!(Vec::from_iter(found.iter().map(|hit| hit.collider)), [0, 1]);
    }

    fn a_query_with_bad_arguments_finds_nothing<D>() {
        let (yard, all) = (Yard::<D>::with_floor(), &Filter::ALL);
        let (scene, above, down) = (&yard.scene, Vec3::Y, Vec3::NEG_Y);
        assert!(scene.cast_ray(above, down, f32::INFINITY, all).is_some());
        assert!(scene.cast_shape(&BALL, Pose::at(above), down, f32::INFINITY, all).is_some());
        assert!(scene.nearest(&BALL, Pose::at(above), f32::INFINITY, all).is_some());
        for (from, direction, reach) in [
            (Vec3::NAN, down, 9.0),
            (above, Vec3::NAN, 9.0),
            (above, Vec3::ZERO, 9.0),
            (above, down, f32::NAN),
            (above, down, -9.0),
        ] {
            assert!(scene.cast_ray(from, direction, reach, all).is_none());
            assert!(scene.cast_shape(&BALL, Pose::at(from), direction, reach, all).is_none());
        }
        let scenery = Form::any(Kind::all(D)[Kind::convex(D).len()], 1, &mut Random::new(0));
        for shape in [Shape::Ball { radius: f32::NAN }, Shape::Ball { radius: -1.0 }, scenery.shape()] {
            assert!(scene.nearest(&shape, Pose::IDENTITY, 9.0, all).is_none());
            assert!(scene.cast_shape(&shape, Pose::at(above), down, 9.0, all).is_none());
        }
    }

    fn rays_and_overlaps_among_moving_bodies_match_trying_every_one<D>() {
        let (mut yard, mut random) = (Yard::<D>::weightless(), Random::new(3));
        let half = if D == 2 { 20.0 } else { 8.0 };
        let add = |index: usize| {
            let form = Form::any(Kind::convex(D)[random.below(3)], 0, &mut random);
            let kind = [BodyKind::Static, BodyKind::Dynamic, BodyKind::Kinematic][index % 3];
            let pose = any_pose::<D>(half, &mut random);
            let body = yard.build(BodySettings::new(kind), pose, &[Collider::new(form.shape())]);
            if kind != BodyKind::Static && index.is_multiple_of(4) {
                yard.throw(body, any_point::<D>(8.0, &mut random));
            }
            (form, body)
        };
        let bodies: Vec<_> = (0..150).map(add).collect();
        let mut found = Vec::new();
        for step in 0..150 {
            yard.step();
            let placed = || bodies.iter().map(|(form, body)| (form, yard.scene.pose(*body)));
            let origin = any_point::<D>(half, &mut random);
            let direction = -any_point::<D>(1.0, &mut random).normalize();
            let hits = placed().filter_map(|body| (oracle(D).ray)(origin, direction, body));
            let expected = hits.map(|hit| hit.0).fold(99.0, f32::min);
            let hit = yard.scene.cast_ray(origin, direction, 99.0, &Filter::ALL);
            assert_near!(hit.map_or(99.0, |hit| hit.distance), expected, 0.01, "step {step}");

            let probe = Shape::Ball { radius: 4.0 };
            yard.scene.overlaps(&probe, Pose::at(origin), &Filter::ALL, &mut found);
            for (owner, body) in (0..).zip(placed()) {
                let gap = (oracle(D).distance)(origin, body) - 4.0;
                let times = found.iter().filter(|hit| hit.owner == owner).count();
                assert!(gap.abs() < 1e-3 || times == usize::from(gap < 0.0), "step {step}");
            }
        }
    }
}
