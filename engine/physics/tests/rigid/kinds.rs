//! Layers, one-way tiles, and bodies that are not dynamic.

use glam::{Vec2, Vec3};
use linefill_physics::{BodyKind, BodySettings, Collider, Layer, LayerMatrix, Pose, Shape, Tile};

use crate::yard::*;

const GHOSTS: Layer = Layer::new(31);

fn ghost(shape: Shape) -> Collider {
    Collider { layer: GHOSTS, ..Collider::new(shape) }
}

in_both_dimensions! {
    fn nothing_presses_a_crowd_body_through_a_floor<D>() {
        for height in [1.2, 2.0, 3.0, 9.0] {
            let mut yard = Yard::<D>::default();
            yard.fix(xy(0.0, -0.05), Shape::Box { half: Vec3::new(20.0, 0.05, 20.0) });
            let small = Collider::new(Shape::Ball { radius: 0.3 });
            let walker = yard.place(BodyKind::Crowd, xy(0.0, 0.3), small);
            yard.throw(walker, Vec3::NEG_Y);
            yard.loose(xy(0.0, height), CUBE);
            assert!(yard.watch(200, |yard| yard.position(walker).y).iter().all(|&y| y > 0.25));
        }
    }

    fn layers_that_do_not_collide_pass_through_each_other<D>() {
        let mut yard = Yard::<D>::with_floor();
        yard.rules.layers = LayerMatrix::ALL.with(GHOSTS, Layer::DEFAULT, false);
        yard.place(BodyKind::Static, xy(0.0, -3.5), ghost(SLAB));
        let solid = yard.loose(xy(0.0, 0.5), CUBE);
        let falling = yard.place(BodyKind::Dynamic, xy(0.2, 2.0), ghost(CUBE));
        yard.run(120);
        assert_near!(yard.position(solid), xy(0.0, 0.5), 0.01);
        assert_near!(yard.position(falling), xy(0.2, -2.5), 0.02);
        assert!(yard.history([0, 3]).is_empty() && yard.history([2, 3]).is_empty());
    }

    fn each_collider_of_a_body_has_its_own_layer<D>() {
        let mut yard = Yard::<D>::with_floor();
        yard.rules.layers = LayerMatrix::ALL.with(GHOSTS, Layer::DEFAULT, false);
        let parts = [ghost(CUBE), Collider { offset: Pose::at(Vec3::Y), ..Collider::new(CUBE) }];
        let body = yard.build(dynamic(), Pose::at(xy(0.0, 0.6)), &parts);
        yard.run(90);
        assert_near!(yard.position(body).y, -0.5, 0.01);
    }

    fn a_change_of_the_layer_matrix_reaches_contacts_that_exist<D>() {
        for steps_before in [10, 120] {
            let mut yard = Yard::<D>::with_floor();
            let cube = yard.place(BodyKind::Dynamic, xy(0.0, 0.5), ghost(CUBE));
            yard.run(steps_before);
            yard.rules.layers = LayerMatrix::ALL.with(GHOSTS, Layer::DEFAULT, false);
            yard.run(60);
            assert!(yard.position(cube).y < -3.0, "after {steps_before} steps");
            assert_eq!(yard.history([0, 1]), [true, false]);
        }
    }

    fn a_kinematic_body_pushes_and_feels_nothing<D>() {
        let mut yard = Yard::<D>::with_floor();
        let pusher = yard.place(BodyKind::Kinematic, xy(-2.0, 0.4), Collider::new(CUBE));
        let heavy = Collider { density: 1000.0, ..Collider::new(CUBE) };
        let cube = yard.place(BodyKind::Dynamic, xy(0.0, 0.5), heavy);
        yard.throw(pusher, Vec3::X);
        yard.scene.add_impulse(pusher, xy(0.0, 50.0), None).ok();
        yard.run(240);
        assert_near!(yard.position(pusher), xy(2.0, 0.4), 1e-3);
        assert_near!(yard.position(cube), xy(3.0, 0.5), 0.02);
    }

    fn a_driven_body_arrives_in_one_step<D>() {
        let mut yard = Yard::<D>::default();
        let off_centre = Collider { offset: Pose::at(Vec3::X), ..Collider::new(CUBE) };
        let platform = yard.place(BodyKind::Kinematic, Vec3::ZERO, off_centre);
        for step in 1..200 {
            let to = turned(xy((step as f32 * 0.1).sin(), step as f32 * 1e-4), step as f32 * 0.05);
            yard.scene.drive(platform, to, STEP).unwrap();
            yard.step();
            assert_near!(yard.position(platform), to.position, 1e-4);
            assert_near!(yard.scene.pose(platform).rotation * Vec3::X, to.rotation * Vec3::X, 1e-4);
        }
    }

    fn a_slow_kinematic_body_never_stops_by_itself<D>() {
        let mut yard = Yard::<D>::default();
        let lift = yard.place(BodyKind::Kinematic, xy(0.0, -0.5), Collider::new(SLAB));
        let cube = yard.loose(xy(0.0, 0.5), CUBE);
        yard.throw(lift, xy(0.0, 0.01));
        yard.run(600);
        assert_near!(yard.position(lift).y, -0.4, 1e-3);
        assert_near!(yard.position(cube).y, 0.6, 0.01);
    }

    fn a_body_switched_to_static_holds_still_until_it_is_switched_back<D>() {
        let mut yard = Yard::<D>::with_floor();
        let (cube, parts) = (yard.loose(xy(0.0, 5.0), CUBE), [Collider::new(CUBE)]);
        yard.run(10);
        let held = yard.position(cube);
        yard.scene.replace(cube, BodySettings::new(BodyKind::Static), &parts).unwrap();
        yard.run(60);
        assert_eq!(yard.position(cube), held);
        yard.scene.replace(cube, dynamic(), &parts).unwrap();
        yard.run(120);
        assert_near!(yard.position(cube).y, 0.5, 0.001);
    }

    fn a_crowd_body_feels_no_force_and_slides_along_a_wall<D>() {
        let mut yard = Yard::<D>::default();
        yard.fix(xy(2.5, 0.0), Shape::Box { half: Vec3::new(0.5, 50.0, 50.0) });
        let walker = yard.place(BodyKind::Crowd, Vec3::ZERO, Collider::new(BALL));
        yard.scene.add_force(walker, xy(0.0, 900.0), Vec3::Z).ok();
        yard.run(30);
        assert_eq!(yard.position(walker), Vec3::ZERO);
        for _ in 0..120 {
            yard.throw(walker, xy(3.0, 1.0));
            yard.step();
        }
        assert_near!(yard.position(walker), xy(1.5, 2.0), 0.03);
        assert_eq!(yard.scene.pose(walker).angle(), 0.0);
    }

    fn crowd_bodies_push_each_other_apart_and_then_stand<D>() {
        let mut yard = Yard::<D>::default();
        let place = |at: usize| xy((at % 4) as f32 * 0.6, (at / 4) as f32 * 0.6);
        let add = |at| yard.place(BodyKind::Crowd, place(at), Collider::new(BALL));
        let crowd: Vec<_> = (0..16).map(add).collect();
        yard.run(240);
        for (index, &a) in crowd.iter().enumerate() {
            assert!(yard.velocity(a).length() < 0.05 && yard.position(a).length() < 5.0);
            let gap = |&b: &_| yard.position(a).distance(yard.position(b));
            assert!(crowd[..index].iter().map(gap).all(|gap| gap > 0.97));
        }
    }
}

/// Ten tiles a metre wide, with their tops at 1.
fn ledge() -> Yard<2> {
    let mut yard = Yard::default();
    let tiles = Shape::Tiles { columns: 10, size: Vec2::ONE, tiles: &[Tile::OneWay; 10] };
    yard.fix(xy(-5.0, 0.0), tiles);
    yard
}

const CAPSULE: Shape = Shape::Capsule { radius: 0.45, half_length: 0.05 };

#[test]
fn a_body_jumps_up_through_a_one_way_tile_and_lands_on_it() {
    for shape in [CUBE, BALL, CAPSULE] {
        let mut yard = ledge();
        let body = yard.loose(xy(0.2, -1.0), shape);
        yard.throw(body, xy(0.0, 8.0));
        yard.run(45);
        assert_near!(yard.velocity(body).y, 8.0 - 0.75 * GRAVITY, 1e-3);
        assert!(yard.touches.is_empty());
        yard.run(45);
        assert_near!(yard.position(body), xy(0.2, 1.5), 0.02);
    }
}

#[test]
fn a_jump_that_does_not_clear_a_one_way_tile_falls_back() {
    for shape in [CUBE, BALL, CAPSULE] {
        let mut yard = ledge();
        let body = yard.loose(xy(0.2, -1.0), shape);
        // Its centre gets above the tile, and its feet do not.
        yard.throw(body, xy(0.0, (2.0 * GRAVITY * 2.2).sqrt()));
        yard.run(90);
        assert!(yard.position(body).y < -1.0, "it is at {}", yard.position(body));
    }
}

#[test]
fn a_one_way_tile_has_no_sides_and_stops_a_fast_fall() {
    let mut yard = ledge();
    yard.rules.gravity = Vec3::ZERO;
    let [passing, diving] = [xy(-7.0, 0.8), xy(4.0, 9.0)].map(|at| yard.loose(at, CUBE));
    yard.throw(passing, xy(5.0, 0.0));
    yard.throw(diving, xy(0.0, -100.0));
    yard.run(60);
    assert_near!(yard.position(passing), xy(-2.0, 0.8), 1e-3);
    assert!(yard.position(diving).y > 1.48);
}
