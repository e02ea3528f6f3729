//! A runner and a round, in small levels.

use super::*;

#[test]
fn the_stance_follows_what_the_runner_does() {
    let mut round = Round::made_of(&[deck(-30.0, 80.0)], 0);
    for (held, ticks, stance) in [
        (&[][..], 5, Stance::Idle),
        (&["back"], 20, Stance::RunBack),
        (&["left"], 20, Stance::StrafeLeft),
        (&["right"], 25, Stance::StrafeRight),
        (&["jump"], 5, Stance::Jump),
        (&[], 30, Stance::Fall),
        (&["forward"], 60, Stance::Run),
        (&["forward"], 400, Stance::Victory),
    ] {
        round.hold(held, ticks);
        assert_eq!(round.stance(), stance, "{held:?}");
    }
}

#[test]
fn left_is_to_the_left_of_one_who_looks_along_z() {
    let mut round = Round::made_of(&[deck(-30.0, 80.0)], 0);
    round.hold(&["left"], 30);
    assert!(round.body().position.x > 4.0);
}

#[test]
fn a_straight_run_takes_its_length_over_its_speed_and_earns_that_medal() {
    let mut round = Round::made_of(&[deck(-5.0, 80.0)], 0);
    round.hold(&["forward"], 0);
    round.until(600, |round| round.stage() == Stage::Results);
    // 59.25 m to the gate's near side at 10 m/s, and half of the seventh of a second to reach that.
    let time = round.body().pilot.time.unwrap() as f32 / 60.0;
    assert!((time - (5.925 + 0.5 / 7.0)).abs() < 0.04, "{time}");
    assert_eq!(round.results(), [(0, format!("{time:.2} s, silver"))]);
}

#[test]
fn spikes_and_a_fall_each_send_a_runner_back_to_the_last_gate() {
    let gate = json!({ "Checkpoint": { "number": 1 }, "Position3": [0, 0, 10] });
    let spikes = json!({ "Spikes": { "size": [8, 0.7, 2] }, "Position3": [0, 0, 20] });
    for rest in [[deck(-5.0, 80.0), spikes], [deck(-5.0, 20.0), deck(50.0, 80.0)]] {
        let mut round = Round::made_of(&[&[gate.clone()][..], &rest].concat(), 0);
        round.hold(&["forward"], 0);
        round.until(400, |round| round.body().pilot.falls == 1);
        let body = round.body();
        assert!(body.pilot.gate == 1 && (body.position.z - 10.0).abs() < 0.1, "{body:?}");
    }
}

#[test]
fn the_finish_counts_only_after_every_checkpoint() {
    let aside = json!({ "Checkpoint": { "number": 1 }, "Position3": [15, 0, 30] });
    let mut round = Round::made_of(&[deck(-5.0, 100.0), aside], 0);
    round.hold(&["forward"], 480);
    assert!(round.body().position.z > 70.0 && round.body().pilot.time.is_none());
}

#[test]
fn a_jump_still_works_a_tenth_of_a_second_past_an_edge_and_not_a_fifth() {
    for (late, rises) in [(5, true), (12, false)] {
        let mut round = Round::made_of(&[deck(-5.0, 10.0)], 0);
        round.hold(&["forward"], 10);
        round.until(100, |round| round.body().character.ground().is_none());
        round.hold(&["forward"], late);
        round.hold(&["forward", "jump"], 2);
        assert_eq!(round.body().character.velocity.y > 5.0, rises, "{late}");
    }
}

#[test]
fn a_jump_from_a_platform_keeps_its_speed() {
    let mut platform = deck(-5.0, 5.0);
    platform["Oscillator3"] = json!({ "direction": [0, 0, 1], "distance": 20, "frequency": 0.1 });
    let mut round = Round::made_of(&[platform], 0);
    round.hold(&[], 140);
    let mut speed = |held: &[&'static str]| {
        let from = round.body().position.z;
        round.hold(held, 15);
        (round.body().position.z - from) * 4.0
    };
    let (riding, jumping) = (speed(&[]), speed(&["jump"]));
    assert!(riding > 3.0 && (jumping - riding).abs() < 0.3, "{riding} {jumping}");
    assert_eq!(round.stance(), Stance::Jump);
}

#[test]
fn the_round_ends_20_seconds_after_the_first_finish_or_at_three_bronze_times_with_none() {
    let mut round = Round::made_of(&[deck(-5.0, 80.0)], 1);
    let has_finished = |round: &mut Round| {
        round.app.world().query::<&Runner>().iter().any(|runner| runner.time.is_some())
    };
    round.until(600, has_finished);
    assert!(round.until(1300, |round| round.stage() == Stage::Results).abs_diff(1200) <= 1);
    assert_eq!(round.results()[1], (0, "did not finish".into()));

    let mut round = Round::made_of(&[deck(-5.0, 80.0)], 0);
    assert!(round.until(1700, |round| round.stage() == Stage::Results).abs_diff(27 * 60) <= 1);
}

#[cfg(feature = "client")]
#[test]
fn a_figure_fades_in_a_tenth_of_a_second_and_into_a_strafe_through_a_third_pose_in_0_15() {
    for (held, ticks, poses) in [("forward", 6, 2), ("left", 9, 3)] {
        let mut round = Round::made_of(&[deck(-30.0, 80.0)], 0);
        round.hold(&[], 30);
        let (mut mixed, mut clips) = (0, std::collections::HashSet::new());
        for _ in 0..30 {
            round.hold(&[held], 1);
            let animators = round.app.view_world().query::<&StateAnimator>();
            let animator = animators.single().unwrap();
            let shown = Vec::from_iter(animator.clips(0, 0.5).filter(|it| it.weight > 0.01));
            mixed += u32::from(shown.len() > 1);
            clips.extend(shown.iter().map(|it| it.clip));
        }
        assert!(
            mixed.abs_diff(ticks) <= u32::from(poses > 2) && clips.len() == poses,
            "{mixed} {clips:?}"
        );
    }
}
