//! The most bodies, triangles and pairs that a scene takes.

use glam::Vec3;
use linefill_base::Random;
use linefill_physics::{BodyId, BodyKind, BodySettings, Collider, Pose, Scene, Shape};

use crate::yard::*;

/// Balls that all touch. Nothing pushes them, so their pairs are cheap.
fn heap<const D: usize>(yard: &mut Yard<D>, count: usize, x: f32) -> Vec<BodyId> {
    let mut random = Random::new(count as u64);
    let mut place = || xy(x + random.range(0.0..0.3), 9.0 + random.range(0.0..0.3));
    (0..count).map(|_| yard.place(BodyKind::Kinematic, place(), Collider::new(BALL))).collect()
}

#[test]
fn a_scene_takes_its_most_bodies_and_then_one_for_each_that_goes() {
    let mut yard = Yard::<3>::default();
    let add = |scene: &mut Scene<3>| {
        scene.add(0, BodySettings::new(BodyKind::Static), Pose::IDENTITY, &[])
    };
    let bodies = Vec::from_iter((0..1_048_576).map(|_| add(&mut yard.scene).unwrap()));
    assert!(add(&mut yard.scene).unwrap_err().to_string().contains("1,048,576 bodies"));
    yard.scene.remove(bodies[7]);
    yard.step();
    assert!(add(&mut yard.scene).is_ok() && add(&mut yard.scene).is_err());
}

#[test]
fn a_mesh_has_its_most_triangles_and_no_more() {
    let (vertices, mut triangles) = ([Vec3::ZERO, Vec3::X, Vec3::Z], vec![[0; 3]; 2_097_153]);
    triangles[1] = [0, 1, 2];
    let add = |triangles| {
        let mesh = [Collider::new(Shape::Mesh { vertices: &vertices, triangles })];
        Scene::<3>::default().add(0, BodySettings::new(BodyKind::Static), Pose::IDENTITY, &mesh)
    };
    assert!(add(&triangles[1..]).is_ok());
    assert!(add(&triangles).unwrap_err().to_string().contains("2,097,152 triangles"));
}

#[test]
fn the_largest_heap_fits_and_one_more_body_jams_it() {
    // The largest n for which n(n - 1) / 2 is at most 2^20 + 64n.
    let mut yard = Yard::<3>::default();
    let bodies = heap(&mut yard, 1514, 0.0);
    let mut is_jammed = |change: &dyn Fn(&mut Yard<3>)| {
        change(&mut yard);
        yard.scene.step(linefill_base::Tier::best(), &yard.rules, STEP);
        assert_eq!(yard.scene.counts().pairs, 1514 * 1513 / 2);
        yard.scene.is_jammed()
    };
    assert!(!is_jammed(&|_| {}));
    assert!(is_jammed(&|yard| _ = heap(yard, 1, 0.0)));
    // The pairs of a body that has gone take no room, though they are still listed.
    assert!(!is_jammed(&|yard| yard.scene.remove(bodies[5])));
}

#[test]
fn the_pieces_of_one_body_take_no_room_and_nor_do_two_triggers() {
    let mut yard = Yard::<3>::with_floor();
    let kinematic = BodySettings::new(BodyKind::Kinematic);
    yard.build(kinematic, Pose::at(xy(0.0, 9.0)), &[Collider::new(BALL); 2000]);
    let mut trigger = Collider::new(BALL);
    trigger.trigger = true;
    (0..2000).for_each(|_| _ = yard.place(BodyKind::Kinematic, xy(9.0, 9.0), trigger));
    yard.step();
    assert!(!yard.scene.is_jammed() && yard.scene.counts().pairs == 0);
}

#[test]
fn a_stack_of_small_cubes_fits() {
    let (mut yard, cube) = (Yard::<3>::default(), Shape::Box { half: Vec3::splat(0.05) });
    for at in 0..31 * 31 * 31 {
        let place = [at % 31, at / 31 % 31, at / 31 / 31].map(|count| count as f32 * 0.1);
        yard.place(BodyKind::Kinematic, place.into(), Collider::new(cube));
    }
    yard.step();
    assert!(!yard.scene.is_jammed() && yard.scene.counts().pairs > 1_600_000);
}

in_both_dimensions! {
    fn a_jammed_scene_waits_and_then_goes_on_as_if_it_had_not<D>() {
        // One heap, and many that the sweep cuts apart.
        for (heaps, count) in [(1, 30_000), (30, 600)] {
            let [mut yard, mut twin] = [(); 2].map(|()| Yard::<D>::with_floor());
            let [body, _] = [&mut yard, &mut twin].map(|yard| yard.loose(xy(0.0, 2.0), CUBE));
            yard.run(10);
            let all = Vec::from_iter((0..heaps).flat_map(|at| heap(&mut yard, count, at as f32 * 9.0)));
            // Neither a force nor a journey is saved up.
            let lift = yard.place(BodyKind::Kinematic, xy(-9.0, 5.0), Collider::new(CUBE));
            yard.scene.drive(lift, Pose::at(xy(-9.0, 6.0)), STEP).unwrap();
            yard.scene.add_force(body, xy(500.0, 0.0), Vec3::Z).unwrap();
            yard.step();
            assert!(yard.scene.is_jammed() && yard.position(lift) == xy(-9.0, 6.0));
            all.into_iter().for_each(|body| yard.scene.remove(body));
            yard.run(30);
            twin.run(40);
            assert!(!yard.scene.is_jammed() && yard.history([0, 1]) == [true]);
            assert_eq!(yard.position(body), twin.position(body));
        }
    }
}
