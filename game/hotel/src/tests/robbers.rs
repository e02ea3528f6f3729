//! Each thing that a robber does, in a room made for it.

use linefill::glam::Vec3Swizzles;

use super::*;

const KINDS: [&str; 4] = ["Gunman", "Bruiser", "Prowler", "Boss"];
/// Further from the middle than anyone sees.
const AWAY: Vec3 = Vec3::new(-28.0, 0.9, -28.0);

#[test]
fn each_kind_walks_his_round_and_waits_at_its_stops() {
    for kind in KINDS {
        let stop = |name, x, next, wait| {
            format!(
                r#"{{"name": "{name}", "Position3": [{x}, 0, 25], "Waypoint": {{"next": "{next}", "wait": {wait}}}}}"#
            )
        };
        let patroller =
            robber(kind, [0.0, 25.0], r#", "Blackboard": {"waypoint": {"entity": "a"}}"#);
        let mut scene = Scene::bare(&[patroller, stop("a", 4, "b", 2), stop("b", -4, "a", 0)]);
        let xs = Vec::from_iter((0..200).map(|_| (scene.wait(0.1), scene.place(kind).x).1));
        let ends = xs.iter().map(|x| if x.abs() > 3.4 { x.signum() as i32 } else { 0 });
        let stays = Vec::from_iter(
            Vec::from_iter(ends).chunk_by(|a, b| a == b).map(|it| (it[0], it.len())),
        );
        let stays = Vec::from_iter(stays.into_iter().filter(|stay| stay.0 != 0));
        assert!(matches!(stays[..], [(1, 20..30), (-1, ..10), (1, _)]), "{kind}: {stays:?}");
        assert_eq!(scene.mood(kind), "calm");
    }
}

#[test]
fn each_kind_notices_through_glass_but_not_through_a_wall_or_behind_him() {
    let screen = |layer| block([0.0, 1.5, 4.0], [6.0, 3.0, 0.2], layer);
    for kind in KINDS {
        for unseen in [
            vec![robber(kind, [0.0, 8.0], ""), screen("default")],
            vec![robber(kind, [0.0, 8.0], BACK_TURNED)],
        ] {
            let mut scene = Scene::bare(&unseen);
            assert!(scene.wait(3.0).sounds.is_empty() && scene.mood(kind) == "calm", "{kind}");
        }
        let mut scene = Scene::bare(&[robber(kind, [0.0, 8.0], ""), screen("glass")]);
        let heard = scene.wait(0.4);
        assert_eq!(
            (scene.mood(kind).as_str(), scene.sounds(&heard, "alert").len()),
            ("noticing", 1)
        );
        assert!(heard.shots.is_empty(), "{kind} leaves no time to react");
    }
}

#[test]
fn each_kind_stays_alert_then_searches_where_he_saw_the_guest_and_goes_home() {
    for kind in KINDS {
        let mut scene = Scene::bare(&[robber(kind, [0.0, 10.0], "")]);
        scene.wait(0.7);
        scene.put_guest(AWAY);
        scene.wait(0.5);
        // Behind him, where a calm robber does not look.
        let behind = scene.place(kind) + Vec3::Z * 6.0;
        scene.put_guest(behind);
        let (heard, entity) = (scene.wait(0.2), scene.named(kind));
        let seen = scene.app.world().get::<Blackboard>(entity).unwrap().get::<Vec3>("last_seen");
        assert!(
            seen.unwrap().distance(behind) < 0.1 && scene.sounds(&heard, "alert").is_empty(),
            "{kind}"
        );

        scene.put_guest(AWAY);
        scene.until(kind, "searching", 10);
        let walk = Vec::from_iter((0..40).map(|_| (scene.wait(0.2), scene.place(kind)).1));
        let length: f32 = walk.windows(2).map(|step| step[0].distance(step[1])).sum();
        assert!(
            walk.iter().any(|at| at.distance(behind) < 1.5) && length > 3.0,
            "{kind}: {walk:?}"
        );
        scene.until(kind, "calm", 20);
        scene.wait(15.0);
        assert!(scene.place(kind).xz().distance(Vec2::new(0.0, 10.0)) < 0.8, "{kind}");
    }
}

#[test]
fn a_gunman_stands_still_to_shoot_then_runs_to_the_cover_that_hides_him() {
    let spot =
        |name, x, z| format!(r#"{{"name": "{name}", "Position3": [{x}, 0, {z}], "Cover": {{}}}}"#);
    let counter = block([5.0, 0.6, 8.0], [3.0, 1.2, 0.6], "default");
    let gunman = robber("Gunman", [0.0, 8.0], "");
    let mut scene =
        Scene::bare(&[gunman, counter, spot("open", -2.5, 8.0), spot("hidden", 5.4, 9.0)]);
    for _ in 0..2 {
        scene.until("Gunman", "shooting", 6);
        scene.wait(0.3);
        let (stand, heard) = (scene.place("Gunman"), scene.wait(1.3));
        assert_eq!((heard.shots.len(), scene.sounds(&heard, "enemy_pistol").len()), (3, 3));
        assert!(scene.place("Gunman").distance(stand) < 0.05);
        if stand.x > 1.0 {
            return;
        }
        scene.until("Gunman", "hiding", 1);
        assert!(scene.wait(2.2).shots.is_empty());
        assert!(scene.place("Gunman").xz().distance(scene.place("hidden").xz()) < 0.6);
        let gunman = scene.named("Gunman");
        assert_eq!(scene.app.world().get::<StateAnimator>(gunman).unwrap().state(), "crouch");
    }
    panic!("he never shot from cover");
}

#[test]
fn a_prowler_works_round_to_the_side_before_he_shoots() {
    let mut scene = Scene::bare(&[robber("Prowler", [0.0, 9.0], "")]);
    scene.until("Prowler", "flanking", 1);
    scene.until("Prowler", "shooting", 5);
    let at = scene.place("Prowler");
    assert!(at.x.abs() > 4.0 && at.z.abs() < 2.0, "{at}");
    assert!(!scene.wait(1.0).shots.is_empty());
}

#[test]
fn a_bruiser_runs_round_a_counter_and_hurts_only_from_close() {
    let counter = block([0.0, 0.5, 4.0], [6.0, 1.0, 0.8], "default");
    let mut scene = Scene::bare(&[robber("Bruiser", [0.0, 8.0], ""), counter]);
    let mut widest = 0.0f32;
    let blow = (0..6 * SECOND).find_map(|_| {
        widest = widest.max(scene.place("Bruiser").x.abs());
        scene.hold(&[], 1).shots.pop()
    });
    assert!(widest > 3.3 && blow.unwrap().from.xz().length() < 2.0, "{widest} {blow:?}");
    scene.wait(0.1);
    assert_eq!(scene.guest().health, 85.0);
}

#[test]
fn the_boss_fires_bursts() {
    let mut scene = Scene::bare(&[robber("Boss", [0.0, 8.0], "")]);
    scene.until("Boss", "shooting", 1);
    assert_eq!([0.9, 0.3, 0.6].map(|seconds| scene.wait(seconds).shots.len()), [3, 0, 3]);
}

#[test]
fn a_gunshot_brings_those_who_are_a_short_walk_away() {
    // The prowler is the nearer, but behind a long wall.
    let wall = block([0.0, 1.5, -2.0], [30.0, 3.0, 0.3], "default");
    let robbers =
        [robber("Gunman", [0.0, 9.0], BACK_TURNED), robber("Prowler", [0.0, -4.0], ""), wall];
    let mut scene = Scene::bare(&robbers).armed(Weapon::Pistol);
    scene.shoot(Vec3::X * 5.0);
    assert!(scene.mood("Gunman") != "calm" && scene.mood("Prowler") == "calm");
}

#[test]
fn one_who_sees_the_guest_calls_another() {
    let mut scene = Scene::bare(&[
        robber("Gunman", [0.0, 14.0], ""),
        robber("Bruiser", [3.0, 17.0], BACK_TURNED),
    ]);
    scene.wait(0.4);
    assert_eq!(scene.mood("Bruiser"), "calm");
    scene.until("Bruiser", "charging", 3);
}

#[test]
fn one_who_is_enabled_later_joins_in() {
    let mut scene = Scene::bare(&[robber("Gunman", [0.0, 8.0], r#", "enabled": false"#)]);
    assert!(scene.wait(2.0).shots.is_empty());
    let gunman = scene.named("Gunman");
    scene.app.world().set_enabled(gunman, true);
    assert!(!scene.wait(2.0).shots.is_empty());
}
