//! Doors, and whole rounds in the building.

use super::*;
use crate::rules::Bot;
use crate::rules::heist::Heist;

/// Far longer than the bot takes.
const MOST_TICKS: u64 = 15 * 60 * SECOND as u64;

fn with_bot(options: Options, fights: bool) -> App {
    let mut bot = Bot::new(options.seed);
    bot.fights = fights;
    let mut app = linefill_shell::build(&HOTEL, options).unwrap();
    app.add_bot(0, move |world, actions| bot.play(world, actions));
    app
}

fn outcome(seed: u64, fights: bool) -> Outcome {
    let app = with_bot(options(|it| (it.seed, it.ticks) = (seed, Some(MOST_TICKS))), fights);
    app.run().unwrap().standing.unwrap().outcome
}

#[test]
fn the_bot_wins_on_most_seeds() {
    assert_eq!((1..=3).filter(|&seed| outcome(seed, true) == Outcome::Won).take(2).count(), 2);
}

#[test]
fn a_guest_who_never_shoots_loses() {
    assert_eq!([1, 2, 3].map(|seed| outcome(seed, false)), [Outcome::Lost; 3]);
}

#[test]
fn a_locked_door_holds_until_its_step_and_then_opens_away_from_the_guest() {
    let door = r#"{"name": "door", "Position3": [-0.7, 0, 3], "RigidBody": {"kind": "Kinematic"},
        "Colliders3": [{"position": [0.7, 1.1, 0], "shape": {"Box": {"size": [1.4, 2.2, 0.06]}}}],
        "SwingDoor": {"width": 1.4, "locked_until": 1}}"#;
    let mut scene = Scene::bare(&[door.into()]);
    assert_eq!(scene.hold(&["forward"], 3 * SECOND).cues, [What::Locked]);
    assert!(scene.place("guest").z < 2.7);
    scene.app.world().resource_mut::<Heist>().step = 1;
    assert_eq!(scene.hold(&["forward"], 2 * SECOND).cues, [What::DoorOpened]);
    let door = scene.named("door");
    assert!((scene.app.world().get::<Rotation>(door).unwrap().0 * Vec3::X).z > 0.99);
    assert!(scene.place("guest").z > 8.0);
    assert_eq!(scene.wait(7.0).cues, [What::DoorShut]);
}

#[test]
fn a_save_in_the_middle_of_a_fight_goes_on_as_the_round_did() {
    let folder = tempfile::tempdir().unwrap();
    let save = Some(folder.path().join("fight.save"));
    let (mut first, mut bot) =
        (linefill_shell::build(&HOTEL, options(|_| {})).unwrap(), Bot::new(1));
    first.add_bot(0, move |world, actions| {
        if world.resource::<Heist>().kills == 0 {
            bot.play(world, actions);
        }
    });
    while first.world().resource::<Heist>().kills == 0 {
        first.advance(10).unwrap();
    }
    first.save(save.as_ref().unwrap()).unwrap();
    let mut second = linefill_shell::build(&HOTEL, options(|it| it.resume = save)).unwrap();
    for app in [&mut first, &mut second] {
        app.add_bot(0, |_, actions| {
            action::AIM.into_iter().for_each(|axis| _ = actions.set(axis, -0.5));
            actions.set(action::FIRE, true);
        });
    }
    for tick in (60..=600).step_by(60) {
        let [one, other] = [&mut first, &mut second].map(|app| {
            app.advance(60).unwrap();
            app.world().hash()
        });
        assert_eq!(one, other, "{tick} ticks on");
    }
}

#[test]
fn the_hotel_has_no_faults_and_those_of_another_level_are_named() {
    let faults = |mut scene: Scene| crate::rules::check::faults(scene.app.world());
    assert_eq!(faults(Scene::building()), [""; 0]);
    let steps = [0, 2]
        .map(|step| format!(r#"{{"Position3": [9, 0, 9], "Objective": {{"step": {step}}}}}"#));
    let found = faults(Scene::bare(&[&steps[..], &[r#"{"Robber": {}}"#.into()]].concat()));
    assert!(
        matches!(&found[..], [one, other] if one.contains("Robber") && other.ends_with("step 1")),
        "{found:?}"
    );
}

#[test]
fn a_guest_who_walks_off_the_edge_loses() {
    let mut scene = Scene::bare(&[]);
    scene.hold(&["forward"], 15 * SECOND);
    assert_eq!(scene.app.world().resource::<Standing>().outcome, Outcome::Lost);
}
