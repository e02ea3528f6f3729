//! Children's places, against products of glam's matrices.

use glam::{Affine2, Affine3A, Quat, Vec2, Vec3};
use linefill_base::Random;
use linefill_sim::*;

#[test]
fn random_trees_in_the_plane_and_in_space_agree_with_matrices() {
    let (mut simulation, mut random) = (Simulation::new(), Random::new(1));
    let world = &mut simulation.world;
    let (at, turn) = (Vec3::new(1.0, 2.0, 3.0), Quat::from_rotation_z(0.4));
    let flat_root =
        world.spawn((Position2(Vec2::X), Velocity2(Vec2::Y * 60.0), Angle(0.5), Scale(2.0)));
    let mut flat =
        vec![(flat_root, Affine2::from_scale_angle_translation(Vec2::splat(2.0), 0.5, Vec2::ONE))];
    // A rotation that is typed by hand is seldom of length 1.
    let mut deep = vec![(
        world.spawn((Position3(at), Rotation(turn * 3.0))),
        Affine3A::from_rotation_translation(turn, at),
    )];
    for _ in 0..200 {
        let (position, angle, scale) =
            (random.direction(), random.range(-3.0..3.0), random.range(0.7..1.3));
        let (parent, above) = flat[random.below(flat.len())];
        let child = world.spawn_child(parent, Offset2 { position, angle, scale }).unwrap();
        flat.push((
            child,
            above * Affine2::from_scale_angle_translation(Vec2::splat(scale), angle, position),
        ));

        let (position, rotation) =
            (position.extend(angle), Quat::from_scaled_axis(position.extend(scale)));
        let (parent, above) = deep[random.below(deep.len())];
        let child = world.spawn_child(parent, Offset3 { position, rotation, scale }).unwrap();
        deep.push((
            child,
            above
                * Affine3A::from_scale_rotation_translation(Vec3::splat(scale), rotation, position),
        ));
    }
    simulation.tick(&[]);
    let world = &simulation.world;
    for (id, expected) in flat {
        let (scale, angle, at) = (
            world.get::<Scale>(id).unwrap().0,
            world.get::<Angle>(id).unwrap().0,
            world.get::<Position2>(id).unwrap().0,
        );
        assert!(
            Affine2::from_scale_angle_translation(Vec2::splat(scale), angle, at)
                .abs_diff_eq(expected, 1e-3)
        );
    }
    for &(id, expected) in &deep[1..] {
        let (scale, turn, at) = (
            world.get::<Scale>(id).unwrap().0,
            world.get::<Rotation>(id).unwrap().0,
            world.get::<Position3>(id).unwrap().0,
        );
        assert!(
            Affine3A::from_scale_rotation_translation(Vec3::splat(scale), turn, at)
                .abs_diff_eq(expected, 1e-3)
        );
    }
}

#[test]
fn the_plane_and_space_meet_where_a_model_faces() {
    let mut simulation = Simulation::new();
    let world = &mut simulation.world;
    let walker = world.spawn((Position2(Vec2::new(5.0, 0.0)), Angle(std::f32::consts::FRAC_PI_2)));
    let group = world.spawn_child(walker, ()).unwrap();
    let lance = world.spawn_child(group, Offset3::at(Vec3::new(0.0, 1.0, 2.0))).unwrap();
    let shadow = world.spawn_child(lance, Offset2::at(Vec2::X)).unwrap();
    let passenger = world.spawn_child(walker, Position2(Vec2::NEG_ONE)).unwrap();
    simulation.tick(&[]);
    let world = &simulation.world;
    assert!(world.get::<Position3>(lance).unwrap().0.abs_diff_eq(Vec3::new(5.0, 1.0, -2.0), 1e-5));
    assert!(world.get::<Position2>(shadow).unwrap().0.abs_diff_eq(Vec2::new(5.0, 3.0), 1e-5));
    assert_eq!(
        world.get::<PreviousPosition2>(shadow).unwrap().0,
        world.get::<Position2>(shadow).unwrap().0
    );
    assert_eq!(
        world.get::<Position2>(passenger),
        Some(Position2(Vec2::NEG_ONE)),
        "it has no offset"
    );
    assert!(!world.has::<Scale>(shadow));
}
