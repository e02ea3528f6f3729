//! The guest's weapons, health and pickups.

use super::*;

fn pickup(kind: &str, z: f32) -> String {
    format!(r#"{{"name": "{kind}", "Position3": [0, 0, {z}], "Pickup": "{kind}"}}"#)
}

#[test]
fn a_pistol_kills_a_gunman_in_three_shots_or_in_two_to_the_head() {
    for (height, shots) in [(1.1, 3), (1.62, 2)] {
        let mut scene =
            Scene::bare(&[robber("Gunman", [0.0, 4.0], BACK_TURNED)]).armed(Weapon::Pistol);
        let heard = scene.aim_at(Vec3::new(0.0, height, 4.0)).hold(&[action::FIRE], 17 * shots - 1);
        let wounds = heard.cues.iter().filter(|&&it| it == What::Wounded { in_head: shots == 2 });
        assert_eq!((wounds.count(), heard.cues.last()), (shots as usize, Some(&What::Killed)));
        assert!(scene.wait(3.0).shots.is_empty() && scene.mood("Gunman") == "dead");
        scene.hold(&["forward"], 2 * SECOND);
        assert!(scene.place("guest").z > 6.0, "the dead are in nobody's way");
        assert_eq!(scene.guest().arms.gun(Weapon::Pistol).spare, 5);
    }
}

#[test]
fn every_round_is_fired_once_and_then_the_guest_strikes() {
    let mut scene = Scene::bare(&[]).armed(Weapon::Pistol).armed(Weapon::Shotgun);
    scene.guest().arms.add_spare(Weapon::Shotgun, 2);
    let heard = scene.hold(&[action::FIRE], 16 * SECOND);
    let runs = Vec::from_iter(heard.cues.chunk_by(|a, b| a == b).map(|it| (it[0], it.len())));
    let [pistol, shotgun] = Weapon::ALL.map(What::Fired);
    assert_eq!(
        runs[..5],
        [(shotgun, 6), (What::Reloading, 1), (shotgun, 2), (What::Switched, 1), (pistol, 12)]
    );
    assert!(matches!(runs[5..], [(What::Swung, _)]), "{runs:?}");
    assert_eq!(heard.shots.iter().filter(|shot| shot.damage == 13.0).count(), 8 * 8);
}

#[test]
fn a_pickup_is_left_while_it_is_of_no_use() {
    let mut scene = Scene::bare(&[pickup("Bandages", 2.0), pickup("Shotgun", 4.0)]);
    scene.hold(&["forward"], SECOND);
    assert!(scene.guest().arms.gun(Weapon::Shotgun).is_owned && scene.place("Bandages").z == 2.0);
    scene.guest().health = 50.0;
    scene.hold(&["back"], SECOND);
    assert_eq!((scene.guest().health, scene.app.world().names().find("Bandages")), (85.0, None));
}

#[test]
fn nothing_is_picked_up_through_a_wall() {
    let wall = block([0.0, 1.5, 1.6], [9.0, 3.0, 0.2], "default");
    let mut scene = Scene::bare(&[pickup("Bullets", 2.0), wall]);
    assert_eq!(scene.hold(&["forward"], SECOND).cues, []);
}
