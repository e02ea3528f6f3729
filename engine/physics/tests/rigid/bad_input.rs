//! What is refused, and that a refusal harms nothing.

use glam::{Quat, Vec2, Vec3};
use linefill_base::{Random, Tier};
use linefill_physics::{
    BodyKind, BodySettings, Collider, Filter, Joint, JointKind, Motion, Pose, Scene, Shape, Tile,
};

use crate::yard::*;

const TRIANGLE: [Vec3; 3] = [Vec3::ZERO, Vec3::X, Vec3::Z];

fn busy<const D: usize>() -> Yard<D> {
    let mut yard = Yard::with_floor();
    let mesh = Shape::Mesh { vertices: &TRIANGLE, triangles: &[[0, 1, 2]] };
    let tiles = Shape::Tiles { columns: 2, size: Vec2::ONE, tiles: &[Tile::Solid, Tile::OneWay] };
    yard.fix(xy(0.0, 0.2), if D == 2 { tiles } else { mesh });
    let [body, other] = [(1.5, CUBE), (2.5, BALL)].map(|(y, shape)| yard.loose(xy(0.3, y), shape));
    let (anchors, kind) = ([Vec3::ZERO; 2], JointKind::Rope { length: 2.0 });
    let rope = Joint {
        owner: 9,
        body,
        other: Some(other),
        anchors,
        rest: Quat::IDENTITY,
        kind,
        collide: true,
    };
    yard.scene.set_joints(&[rope], |_, why| panic!("{why}"));
    yard.run(35);
    yard
}

/// Both `add` and `replace` refuse the body, and the scene goes on as if neither had been called.
#[track_caller]
fn assert_refused<const D: usize>(settings: BodySettings, collider: Collider, word: &str) {
    let (mut yard, mut twin) = (busy::<D>(), busy::<D>());
    let [body, _] = [&mut yard, &mut twin].map(|yard| yard.loose(xy(5.0, 0.5), CUBE));
    let added = yard.scene.add(50, settings, Pose::IDENTITY, &[collider]).err();
    let replaced = yard.scene.replace(body, settings, &[collider]).err();
    let [added, replaced] = [added, replaced].map(|why| why.map(|why| why.to_string()));
    assert_eq!(added, replaced);
    let message = added.unwrap_or_else(|| panic!("a bad {word} was accepted"));
    assert!(message.contains(word), "\"{message}\" does not mention {word}");
    yard.run(5);
    twin.run(5);
    assert_eq!(hash_of(&yard.scene), hash_of(&twin.scene));
}

in_both_dimensions! {
    fn a_bad_number_in_a_body_is_refused_by_name<D>() {
        let (ball, shaped) = (Collider::new(BALL), Collider::new);
        for bad in [-1.0, f32::NAN, f32::INFINITY] {
            for (collider, word) in [
                (shaped(Shape::Ball { radius: bad }), "radius"),
                (shaped(Shape::Capsule { radius: bad, half_length: 1.0 }), "radius"),
                (shaped(Shape::Capsule { radius: 1.0, half_length: bad }), "length"),
                (shaped(Shape::Box { half: Vec3::ONE.with_y(bad) }), "half"),
                (Collider { density: bad, ..ball }, "density"),
                (surfaced(BALL, bad, 0.0), "friction"),
                (surfaced(BALL, 0.5, bad), "restitution"),
            ] {
                assert_refused::<D>(dynamic(), collider, word);
            }
            assert_refused::<D>(BodySettings { linear_damping: bad, ..dynamic() }, ball, "damping");
            assert_refused::<D>(BodySettings { angular_damping: bad, ..dynamic() }, ball, "damping");
        }
        assert_refused::<D>(BodySettings { gravity_scale: f32::NAN, ..dynamic() }, ball, "gravity");
        assert_refused::<D>(dynamic(), Collider { offset: Pose::at(Vec3::NAN), ..ball }, "");
    }

    fn a_dynamic_body_without_mass_is_refused<D>() {
        assert_refused::<D>(dynamic(), Collider { density: 0.0, ..Collider::new(BALL) }, "");
        assert_refused::<D>(dynamic(), Collider::new(Shape::Ball { radius: 1e-30 }), "");
        assert!(Scene::<D>::default().add(0, dynamic(), Pose::IDENTITY, &[]).is_err());
    }

    fn a_nan_in_a_pose_or_a_push_is_refused_and_changes_nothing<D>() {
        let mut yard = busy::<D>();
        let body = yard.loose(xy(5.0, 0.5), CUBE);
        let platform = yard.place(BodyKind::Kinematic, xy(9.0, 5.0), Collider::new(CUBE));
        let (before, scene) = (hash_of(&yard.scene), &mut yard.scene);
        for bad in [Vec3::NAN, Vec3::INFINITY] {
            let twisted = Pose { position: Vec3::ZERO, rotation: Quat::from_vec4(bad.extend(1.0)) };
            let results = [
                scene.add(50, dynamic(), Pose::at(bad), &[Collider::new(BALL)]).map(|_| ()),
                scene.set_pose(body, Pose::at(bad)),
                scene.set_pose(body, twisted),
                scene.drive(platform, Pose::at(bad), STEP),
                scene.set_motion(body, Motion { linear: bad, spin: Vec3::ZERO }),
                scene.set_motion(body, Motion { linear: Vec3::X, spin: bad }),
                scene.add_force(body, bad, Vec3::ZERO),
                scene.add_force(body, Vec3::X, bad),
                scene.add_impulse(body, bad, None),
                scene.add_impulse(body, Vec3::X, Some(bad)),
            ];
            assert_eq!(results.iter().position(Result::is_ok), None);
        }
        assert_eq!(hash_of(scene), before);
    }

    fn an_absurd_push_on_one_body_spoils_no_other<D>() {
        let mut yard = Yard::<D>::with_floor();
        let [lower, upper, apart] = [xy(0.0, 0.5), xy(0.0, 1.5), xy(0.0, 0.5) - Vec3::X * 9.0]
            .map(|at| yard.loose(at, CUBE));
        for _ in 0..30 {
            yard.scene.add_impulse(upper, xy(3e38, -3e38), Some(xy(0.3, 2.0))).ok();
            yard.scene.add_force(upper, xy(3e38, -3e38), Vec3::Z * 3e38).ok();
            yard.step();
        }
        assert!(yard.position(lower).is_finite() && yard.velocity(lower).is_finite());
        assert_near!(yard.position(apart), xy(-9.0, 0.5), 0.01);
    }

    fn a_bad_joint_is_named_and_the_others_hold<D>() {
        let mut yard = Yard::<D>::default();
        let (body, gone) = (yard.loose(xy(0.0, -1.0), BALL), yard.loose(xy(5.0, 0.0), BALL));
        yard.scene.remove(gone);
        let (anchors, kind) = ([Vec3::ZERO; 2], JointKind::Rope { length: 2.0 });
        let good = Joint { owner: 0, body, other: None, anchors, rest: Quat::IDENTITY, kind, collide: false };
        let hinge = |limits, motor_speed| {
            JointKind::Hinge { axis: Vec3::Z, limits, motor_speed, motor_torque: 1.0 }
        };
        let joints = [
            Joint { owner: 1, kind: JointKind::Rope { length: -1.0 }, ..good },
            Joint { owner: 2, anchors: [Vec3::NAN; 2], ..good },
            good,
            Joint { owner: 3, other: Some(body), ..good },
            Joint { owner: 4, other: Some(gone), ..good },
            Joint { owner: 5, kind: hinge(Some([1.0, -1.0]), 0.0), ..good },
            Joint { owner: 6, kind: hinge(None, f32::NAN), ..good },
        ];
        let mut refused = Vec::new();
        yard.scene.set_joints(&joints, |owner, _| refused.push(owner));
        refused.sort();
        assert_eq!(refused, [1, 2, 3, 4, 5, 6]);
        yard.run(90);
        assert_near!(yard.position(body), xy(0.0, -2.0), 0.01);
    }

    fn bytes_cut_short_are_refused<D>() {
        let bytes = busy::<D>().scene.to_bytes();
        assert!(Scene::<D>::from_bytes(&bytes).is_ok());
        assert!((0..bytes.len()).all(|length| Scene::<D>::from_bytes(&bytes[..length]).is_err()));
        assert!(Scene::<2>::from_bytes(&bytes).is_err() || Scene::<3>::from_bytes(&bytes).is_err());
    }

    fn damaged_bytes_are_refused_or_give_a_scene_that_runs<D>() {
        let (yard, mut random) = (busy::<D>(), Random::new(8));
        let sound = yard.scene.to_bytes();
        for at in 0..sound.len() {
            let mut bytes = sound.clone();
            bytes[at] ^= 1 + random.below(255) as u8;
            if let Ok(mut scene) = Scene::<D>::from_bytes(&bytes) {
                (0..2).for_each(|_| scene.step(Tier::best(), &yard.rules, STEP));
                scene.cast_ray(xy(0.3, 9.0), Vec3::NEG_Y, 20.0, &Filter::ALL);
            }
        }
    }
}

#[test]
fn a_polygon_that_is_not_convex_is_refused() {
    let on_circle =
        |step: f32, count| Vec::from_iter((0..count).map(|at| Vec2::from_angle(at as f32 * step)));
    let dart = [Vec2::ZERO, Vec2::new(2.0, 1.0), Vec2::new(0.0, 2.0), Vec2::new(0.5, 1.0)];
    // A star turns the same way at every corner, but goes round twice.
    for corners in [&dart[..], &on_circle(144f32.to_radians(), 5)] {
        assert_refused::<2>(dynamic(), Collider::new(Shape::Polygon(corners)), "conve");
    }
    let (line, unknown) = ([Vec2::ZERO, Vec2::X, Vec2::X * 2.0], [Vec2::ZERO, Vec2::X, Vec2::NAN]);
    for corners in [&line[..], &unknown, &dart[..2], &on_circle(0.6, 9)] {
        assert_refused::<2>(dynamic(), Collider::new(Shape::Polygon(corners)), "");
    }
}

#[test]
fn tiles_and_meshes_are_refused_where_they_cannot_work() {
    let fixed = BodySettings::new(BodyKind::Static);
    let tiles =
        |columns, size| Collider::new(Shape::Tiles { columns, size, tiles: &[Tile::Solid; 4] });
    let mesh = |triangles| Collider::new(Shape::Mesh { vertices: &TRIANGLE, triangles });
    for kind in [BodyKind::Dynamic, BodyKind::Crowd] {
        assert_refused::<2>(BodySettings::new(kind), tiles(2, Vec2::ONE), "");
        assert_refused::<3>(BodySettings::new(kind), mesh(&[[0, 1, 2]]), "");
    }
    for (columns, size) in [(0, Vec2::ONE), (3, Vec2::ONE), (2, Vec2::X), (2, Vec2::NAN)] {
        assert_refused::<2>(fixed, tiles(columns, size), "");
    }
    assert_refused::<3>(fixed, mesh(&[[0, 1, 3]]), "");
    assert_refused::<2>(fixed, mesh(&[[0, 1, 2]]), "");
    assert_refused::<3>(fixed, tiles(2, Vec2::ONE), "");
    assert_refused::<3>(fixed, Collider::new(Shape::Polygon(&[Vec2::ZERO, Vec2::X, Vec2::Y])), "");
}

#[test]
fn degenerate_triangles_are_skipped() {
    let floor = [Vec3::new(-9.0, 0.0, -9.0), Vec3::new(9.0, 0.0, -9.0), Vec3::new(0.0, 0.0, 9.0)];
    let vertices = [floor, [xy(-2.0, 1.5), xy(0.0, 1.5), xy(2.0, 1.5)]].concat();
    let triangles = [[3, 4, 5], [4, 4, 4], [0, 1, 2], [3, 5, 5], [0, 1, 1]];
    let mut yard = Yard::<3>::default();
    yard.fix(Vec3::ZERO, Shape::Mesh { vertices: &vertices, triangles: &triangles });
    let bodies = [(-1.0, BALL), (1.0, CUBE)].map(|(x, shape)| (x, yard.loose(xy(x, 3.0), shape)));
    yard.run(120);
    for (x, body) in bodies {
        assert_near!(yard.position(body), xy(x, 0.5), 0.01);
    }
}
