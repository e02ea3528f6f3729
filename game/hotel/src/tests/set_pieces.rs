//! What scripts and physics do in the building.

use linefill::sim::Script;

use super::*;

/// Each entity with a script and a body, and where it is.
fn paintings(scene: &mut Scene) -> Vec<(Entity, Vec3, Quat)> {
    let all = scene
        .app
        .world()
        .query_filtered::<(Entity, &Position3, &Rotation), (With<Script>, With<RigidBody>)>();
    let middle = |(entity, at, turn): (_, Position3, Rotation)| {
        (entity, at.0 + turn.0 * Vec3::Y * 0.45, turn.0)
    };
    let mut all = Vec::from_iter(all.iter().map(middle));
    all.sort_by_key(|it| it.0.to_bits());
    all
}

#[test]
fn each_painting_hangs_until_it_is_shot_and_then_falls() {
    let mut scene = Scene::building().armed(Weapon::Pistol);
    let hung = paintings(&mut scene);
    assert!(hung.len() >= 10);
    for (number, &(painting, at, turn)) in hung.iter().enumerate() {
        assert_eq!(paintings(&mut scene)[number..], hung[number..]);
        scene.guest().arms.give(Weapon::Pistol);
        scene.wait(0.4);
        scene.put_guest(at + turn * Vec3::Z * 1.2 - Vec3::Y * 0.5);
        let heard = scene.shoot(at);
        assert_eq!(
            (heard.shots[0].target, scene.sounds(&heard, "creak").len()),
            (Some(painting), 1),
            "{at}"
        );
        scene.put_guest(Vec3::new(0.0, 0.9, 3.0));
        scene.wait(2.0);
        let now = paintings(&mut scene)[number].1;
        // Some land on the furniture.
        assert!(now.y < at.y - 0.15, "from {at} to {now}");
    }
}

#[test]
fn the_trapped_guest_knocks_as_the_player_passes_and_rests_in_between() {
    let mut scene = Scene::building();
    let door = scene.place("trapped_guest") + Vec3::Y * 0.9;
    scene.put_guest(door - Vec3::X * 4.0);
    assert!(scene.aim_at(door + Vec3::Y * EYE).wait(2.0).sounds.is_empty());
    let mut pass = |key, rest| {
        scene.wait(rest);
        let heard = scene.hold(&[key], 110);
        assert!((scene.place("guest").x - door.x).abs() > 3.0);
        ["knock", "muffled"].map(|name| scene.sounds(&heard, name).len())
    };
    assert_eq!(
        [pass("forward", 0.0), pass("back", 0.0), pass("forward", 13.0)],
        [[1, 1], [0, 0], [1, 1]]
    );
}

#[test]
fn the_furniture_is_silent_until_it_is_disturbed() {
    let mut scene = Scene::building();
    let bodies = scene.app.world().query_filtered::<(Entity, &Position3), With<RigidBody>>();
    let before = Vec::from_iter(bodies.iter());
    assert_eq!(scene.wait(4.0).sounds, []);
    for (body, Position3(before)) in before {
        let after = scene.app.world().get::<Position3>(body).unwrap().0;
        assert!(before.distance(after) < 0.03, "from {before} to {after}");
    }
}

#[cfg(feature = "client")]
#[test]
fn a_bottle_that_is_shot_off_a_table_is_heard_in_the_mix_as_it_lands() {
    let bottle = r#"{"name": "bottle", "Position3": [0, 1.16, 2.2], "RigidBody": {},
        "Colliders3": [{"shape": {"Box": {"size": [0.08, 0.32, 0.08]}}, "material": {"id": 5}}]}"#;
    let table = block([0.0, 0.5, 2.0], [0.6, 1.0, 0.6], "default");
    let mut scene = Scene::bare(&[bottle.into(), table]).armed(Weapon::Pistol);
    // Only the engine's sounds are to be heard, and no shot or music.
    let mut audio = Audio::new(linefill::audio::Mixer::in_memory(48_000));
    audio.ears = Some(Vec3::Y);
    scene.app.view_world().insert_resource(audio);
    scene.aim_at(Vec3::new(0.0, 1.16, 2.2)).hold(&[action::FIRE], 1);
    let mut tick = |_| {
        let (heard, mut frames) = (scene.hold(&[], 1), [[0.0f32; 2]; 800]);
        scene.app.view_world().resource_mut::<Audio>().render(&mut frames);
        let loudest = frames.as_flattened().iter().fold(0.0f32, |most, it| most.max(it.abs()));
        (scene.place("bottle").y, loudest, scene.sounds(&heard, "impact_glass").len())
    };
    let ticks = Vec::from_iter((0..6 * SECOND).map(&mut tick));
    let landing = ticks.iter().position(|it| it.2 > 0).unwrap();
    assert!(ticks[landing].0 < 0.25, "{:?}", ticks[landing]);
    let loudest =
        |ticks: &[(f32, f32, usize)]| ticks.iter().fold(0.0f32, |most, it| most.max(it.1));
    let [before, at, after] =
        [&ticks[landing - 8..landing - 2], &ticks[landing - 1..][..6], &ticks[300..]].map(loudest);
    assert!(at > 0.03 && at > 5.0 * before && after < 1e-4, "{before} {at} {after}");
}
