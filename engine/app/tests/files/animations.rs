//! Files of animations in levels, saves and recordings.

use linefill::prelude::*;
use linefill_assets::HUMANOID_ANIMATIONS;

use crate::*;

fn moves() -> String {
    str::from_utf8(HUMANOID_ANIMATIONS.bytes).unwrap().replace("humanoid.glb", "hero.glb")
}

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("art/moves.json", moves());
    let level = r#"{"format": 1,
      "prefabs": {"guard": {"StateAnimator": {"animations": "art/moves.json", "state": "run"}}},
      "entities": [
        {"name": "hero", "Position3": [0, 0, 0], "ModelInstance": {"model": "art/hero.glb"},
         "StateAnimator": {"animations": "art/moves.json"}},
        {"name": "guard", "prefab": "guard", "StateAnimator": {"speed": 2}},
        {"parent": "hero", "Attached": {"joint": "right_hand"}, "ModelInstance": {"model": "art/hero.glb"}}
    ]}"#;
    folder.write("yard.json", level);
    folder
}

/// Everyone changes state every few ticks, so fades are always under way.
fn fidgeting(choose: impl FnOnce(&mut Options)) -> App {
    fn fidget(mut animators: Query<&mut StateAnimator>, time: Res<Time>) {
        let states = ["strafe_left", "upper_attack", "run", "hit", "walk"];
        animators.for_each(|animator| _ = animator.play(states[(time.tick / 4) as usize % 5]));
    }
    let mut app = app_with(choose);
    app.add_system(fidget);
    app
}

fn animator(app: &mut App, name: &str) -> StateAnimator {
    let entity = named(app, name);
    app.world().get::<StateAnimator>(entity).unwrap().clone()
}

#[test]
fn a_level_names_a_file_and_a_state_and_is_written_back_in_mid_fade() {
    let (folder, mut first, mut second) = (folder(), fidgeting(|_| {}), app());
    first.switch_level(folder.path("yard.json")).unwrap();
    let (hero, guard) = (animator(&mut first, "hero"), animator(&mut first, "guard"));
    assert_eq!((hero.state(), guard.state(), guard.speed), ("idle", "run", 2.0));
    first.save_level(folder.path("plain.json")).unwrap();
    let plain = folder.read("plain.json");
    assert!(plain.contains(r#""StateAnimator": {"animations": "art/moves.json"}"#), "{plain}");

    first.advance(10).unwrap();
    first.save_level(folder.path("later.json")).unwrap();
    second.switch_level(folder.path("later.json")).unwrap();
    for name in ["hero", "guard"] {
        assert_eq!(animator(&mut second, name), animator(&mut first, name));
    }

    let wrong =
        folder.write("wrong.json", folder.read("yard.json").replace(r#""run""#, r#""rum""#));
    let error = second.switch_level(wrong).err().unwrap().to_string();
    assert!(
        error.contains(r#"StateAnimator.state: unknown state "rum"; the nearest is "run""#),
        "{error}"
    );
}

#[test]
fn a_save_in_mid_fade_goes_on_to_the_same_bits_and_outlasts_an_edit_of_the_file() {
    let (folder, mut first) = (folder(), fidgeting(|_| {}));
    first.switch_level(folder.path("yard.json")).unwrap();
    first.advance(14).unwrap();
    first.save(folder.path("run.save")).unwrap();
    let saved = animator(&mut first, "hero");
    first.advance(30).unwrap();
    let mut second = fidgeting(|_| {});
    second.resume(folder.path("run.save")).unwrap();
    second.advance(30).unwrap();
    assert_eq!(second.world().hash(), first.world().hash());

    folder.write(
        "art/moves.json",
        moves().replace(r#""idle": {},"#, r#""idle": {}, "amble": {"clip": "walk"},"#),
    );
    second.resume(folder.path("run.save")).unwrap();
    let resumed = animator(&mut second, "hero");
    assert_eq!((resumed.state(), resumed.number()), (saved.state(), saved.number() + 1));
    assert!(resumed.clips(0, 1.0).eq(saved.clips(0, 1.0)));
}

#[test]
fn a_recording_replays_and_notices_a_changed_file() {
    let folder = folder();
    let run = |choose: &dyn Fn(&mut Options)| {
        let mut app = fidgeting(choose);
        app.switch_level(folder.path("yard.json"))?;
        app.run()
    };
    let recorded = run(&|it| (it.ticks, it.record) = (Some(70), Some(folder.path("run.rec"))));
    let replay = || run(&|it| (it.threads, it.replay) = (Some(3), Some(folder.path("run.rec"))));
    assert_eq!(replay().unwrap().hash, recorded.unwrap().hash);
    folder.write("art/moves.json", moves().replace("0.15", "0.3"));
    let error = replay().unwrap_err().to_string();
    assert!(error.contains("moves.json"), "{error}");
}

#[test]
#[cfg(feature = "client")]
fn frames_move_on_the_animators_of_the_view_and_send_their_events() {
    let (folder, mut app) = (folder(), app());
    let mut animator =
        StateAnimator::new(&app.assets().animations(folder.path("art/moves.json")).unwrap());
    animator.play("walk");
    let walker = app.view_world().spawn(animator);
    let single = app.view_world().spawn(Animator::new(0, 2.0));
    app.advance(31).unwrap();
    let view = app.view_world();
    assert!((view.get::<StateAnimator>(walker).unwrap().time() - 31.0 / 60.0).abs() < 1e-5);
    assert!((view.get::<Animator>(single).unwrap().phase - 31.0 / 120.0).abs() < 1e-5);
    assert_eq!(Vec::from_iter(view.events::<AnimationEvent>().map(|it| it.entity)), [walker]);
}
