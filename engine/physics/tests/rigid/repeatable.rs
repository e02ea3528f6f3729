//! One result on every thread count and tier and after a restore, and no allocation once warm.

use glam::Vec3;
use linefill_base::{Random, StateHasher, Tier};
use linefill_physics::{
    BodyId, BodyKind, BodySettings, Collider, Filter, Joint, JointKind, Pose, Rules, Scene, Shape,
};

use crate::forms::{Form, Kind, any_point, any_pose};
use crate::yard::*;

/// A low heap of every shape and kind of body, some of them joined, landing on uneven scenery.
fn heap<const D: usize>(count: usize) -> (Yard<D>, Vec<BodyId>) {
    let (mut yard, mut random) = (Yard::<D>::default(), Random::new(6));
    yard.fix(xy(0.0, -0.5), Shape::Box { half: Vec3::new(2000.0, 0.5, 2000.0) });
    let scenery = Form::any(Kind::all(D)[Kind::convex(D).len()], 12, &mut random);
    yard.fix(xy(8.0, 0.2), scenery.shape());
    let add = |index: usize| {
        let (level, column) = ((index % 4) as f32, index / 4);
        let [x, z] = if D == 2 { [column, 0] } else { [column % 28, column / 28] };
        let mut pose = any_pose::<D>(0.1, &mut random);
        pose.position += Vec3::new(x as f32, level + 0.7, z as f32) * 1.3;
        let form = Form::any(Kind::convex(D)[random.below(Kind::convex(D).len())], 0, &mut random);
        let mut collider = surfaced(form.shape(), 0.5, random.below(2) as f32 * 0.3);
        let mut settings = BodySettings { fast: index.is_multiple_of(53), ..dynamic() };
        match index % 97 {
            10 => settings.kind = BodyKind::Kinematic,
            20 | 21 => settings.kind = BodyKind::Crowd,
            30 => (settings.kind, collider.trigger) = (BodyKind::Static, true),
            _ => {}
        }
        let body = yard.build(settings, pose, &[collider]);
        if !collider.trigger {
            yard.throw(body, any_point::<D>(if settings.fast { 40.0 } else { 1.0 }, &mut random));
        }
        body
    };
    let bodies: Vec<_> = (0..count).map(add).collect();
    let hinge = JointKind::Hinge {
        axis: Vec3::Z,
        limits: Some([-0.5, 0.5]),
        motor_speed: 1.0,
        motor_torque: 2.0,
    };
    let joint = |(owner, pair): (u64, &[BodyId])| Joint {
        owner,
        body: pair[0],
        other: Some(pair[1]),
        anchors: [Vec3::Y * 0.6, Vec3::Y * -0.6],
        rest: glam::Quat::IDENTITY,
        kind: [JointKind::Rope { length: 0.5 }, JointKind::Fixed, hinge][owner as usize % 3],
        collide: false,
    };
    let joints: Vec<_> = (0..).zip(bodies.chunks_exact(97)).map(joint).collect();
    yard.scene.set_joints(&joints, |_, why| panic!("{why}"));
    (yard, bodies)
}

/// Steps the scene, with a body removed and one added on the way. Hashes its state and its events.
fn play<const D: usize>(scene: &mut Scene<D>, tier: Tier, doomed: BodyId, steps: usize) -> u64 {
    let mut hasher = StateHasher::new();
    for step in 0..steps {
        match step {
            2 => scene.remove(doomed),
            4 => _ = scene.add(1 << 40, dynamic(), Pose::at(xy(3.0, 1.0)), &[Collider::new(CUBE)]),
            _ => {}
        }
        scene.step(tier, &Rules::default(), STEP);
        for touch in scene.touches() {
            hasher.bytes(
                &(touch.owners[0] << 32 ^ touch.owners[1] << 1 ^ u64::from(touch.began))
                    .to_le_bytes(),
            );
        }
        scene.impacts().iter().for_each(|impact| hasher.float(impact.speed));
    }
    scene.hash_state(&mut hasher);
    hasher.finish()
}

fn pool(threads: usize) -> rayon::ThreadPool {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads can start")
}

in_both_dimensions! {
    fn a_heap_has_one_hash_on_every_thread_count_and_tier<D>() {
        let (yard, bodies) = heap::<D>(3200);
        let run = |threads, tier| {
            let mut scene = yard.scene.clone();
            let hash = pool(threads).install(|| play(&mut scene, tier, bodies[4], 16));
            assert!(scene.counts().contacts > 3000);
            hash
        };
        let expected = run(1, Tier::best());
        for threads in [2, 3] {
            assert_eq!(run(threads, Tier::best()), expected, "{threads} threads");
        }
        for tier in Tier::available() {
            assert_eq!(run(2, tier), expected, "{}", tier.name());
        }
    }

    fn a_clone_and_a_restored_scene_go_on_exactly_as_the_original<D>() {
        // While it lands, and once part of it sleeps.
        for (count, steps_before) in [(3200, 10), (120, 300)] {
            let (mut yard, bodies) = heap::<D>(count);
            yard.run(steps_before);
            yard.scene.remove(bodies[8]);
            yard.scene.add_force(bodies[12], xy(0.0, 500.0), Vec3::Z).unwrap();
            let restored = Scene::<D>::from_bytes(&yard.scene.to_bytes()).unwrap();
            assert_eq!(hash_of(&restored), hash_of(&yard.scene));
            let ends = [yard.scene.clone(), restored, yard.scene]
                .map(|mut scene| play(&mut scene, Tier::best(), bodies[4], 2400 / (count / 16 + 20)));
            assert_eq!(ends, [ends[2]; 3], "{count} bodies");
        }
    }

    fn the_hash_sees_the_smallest_change_of_a_velocity<D>() {
        let (mut yard, bodies) = heap::<D>(8);
        let hashes = [1.0, 1f32.next_up()].map(|speed| {
            yard.throw(bodies[5], xy(speed, 0.0));
            hash_of(&yard.scene)
        });
        assert_ne!(hashes[0], hashes[1]);
    }

    fn a_warm_step_and_its_queries_allocate_nothing<D>() {
        // A ball bounces beside each stack for ever, so contacts keep beginning and ending.
        let mut yard = Yard::<D>::with_floor();
        for index in 0..150 {
            let (at, level) = (xy((index / 3) as f32 * 3.0 - 75.0, 0.0), index % 3);
            match level {
                2 => yard.place(BodyKind::Dynamic, at + xy(1.5, 1.0), surfaced(BALL, 0.6, 1.0)),
                _ => yard.loose(at.with_y(level as f32 + 0.5), CUBE),
            };
        }
        let Yard { scene, rules, .. } = &mut yard;
        let (mut found, all) = (Vec::with_capacity(150), &Filter::ALL);
        let mut run = |steps| {
            let mut events = 0;
            for _ in 0..steps {
                scene.step(Tier::best(), rules, STEP);
                scene.cast_ray(xy(0.0, 9.0), Vec3::NEG_Y, 20.0, all).unwrap();
                scene.cast_shape(&CUBE, Pose::at(xy(0.0, 9.0)), Vec3::NEG_Y, 20.0, all).unwrap();
                scene.overlaps(&CUBE, Pose::IDENTITY, all, &mut found);
                events += scene.touches().len();
            }
            events
        };
        // The counter sees only its own thread, so that thread must do all the work.
        pool(1).install(|| {
            run(300);
            assert_eq!(allocation_counter::measure(|| assert!(run(60) > 0)).count_total, 0);
        });
    }
}
