use linefill::sim::Shot;

use super::*;

const WALKER: &str = r#""Character3": {"gait": {"radius": 0.35, "half_length": 0.55}}"#;

#[test]
fn sight_keeps_to_its_range_and_cone_and_passes_only_ignored_layers() {
    let root =
        r#"{"Selector": [{"FindVisible": {"tag": "prey", "into": "seen"}}, {"Clear": "seen"}]}"#;
    let (wall, pane) = (
        block([-3.0, 0.0, 5.0], [2.0, 4.0, 0.2], ""),
        block([3.0, 0.0, 5.0], [2.0, 4.0, 0.2], r#", "layer": "glass""#),
    );
    let mut stage = Stage::new().tree(root).level(&format!(
        r#"{{"name": "eye", BRAIN, "Position3": [0, 0, 0], "Sight": {{"range": 12, "angle": 1.6, "eye": 0, "ignored": ["glass"]}}}},
        {{"name": "prey", "tags": ["prey"], "Position3": [0, 0, 5]}},
        {{"name": "other", "tags": ["prey"], "Position3": [0, 0, -50]}}, {wall}, {pane}"#
    ));
    let cases = [
        ([0.0, 0.0, 11.9], true),
        ([0.0, 0.0, 12.1], false),
        // The tangent of 0.8 is 1.03.
        ([2.04, 0.0, 2.0], true),
        ([2.08, 0.0, 2.0], false),
        ([0.0, 0.0, -0.9], true),
        ([0.0, 0.0, -1.1], false),
        ([-4.8, 0.0, 8.0], false),
        ([4.8, 0.0, 8.0], true),
    ];
    for (at, is_seen) in cases {
        assert_eq!(
            stage.put("prey", at).run(2).value::<Entity>("eye", "seen").is_some(),
            is_seen,
            "{at:?}"
        );
    }
    assert_eq!(
        stage.put("other", [0.0, 0.0, 6.0]).run(1).value("eye", "seen"),
        Some(stage.named("other"))
    );
    assert_eq!(
        stage.put("other", [-2.4, 0.0, 5.5]).run(1).value("eye", "seen"),
        Some(stage.named("prey"))
    );
}

#[test]
fn a_turn_takes_the_short_way_at_its_speed() {
    let root = r#"{"DoOnce": [{"Turn": {"to": [-5, 0, 0], "speed": 1, "within": 0}}, {"Print": "faced"}]}"#;
    let mut stage =
        Stage::new().tree(root).level(r#"{"name": "a", BRAIN, "Position3": [0, 0, 0]}"#);
    // A quarter turn is 94.2 sixtieths of a radian.
    assert_eq!(stage.said(120), ["94 faced"]);
    let entity = stage.named("a");
    assert!(
        (stage.app.world().get::<Rotation>(entity).unwrap().0 * Vec3::Z)
            .abs_diff_eq(Vec3::NEG_X, 1e-4)
    );
}

#[test]
fn a_patrol_goes_round_a_wall_waits_copies_values_and_loops() {
    let root = r#"{"Sequence": [{"Move": {"to": "$stop", "speed": "$pace"}}, {"Print": "$pace"}, {"NextWaypoint": "stop"}]}"#;
    let mut stage = Stage::new().tree(root).level(&format!(
        r#"FLOOR, {}, {{"name": "a", BRAIN, {WALKER}, "Position3": [-3, 0.9, 0], "Blackboard": {{"stop": {{"entity": "east"}}, "pace": 4}}}},
        {{"name": "east", "Position3": [3, 0, 0], "Waypoint": {{"next": "west", "wait": 1}}, "Blackboard": {{"pace": 2}}}},
        {{"name": "west", "Position3": [-3, 0, 0], "Waypoint": {{"next": "east"}}, "Blackboard": {{"pace": 4}}}}"#,
        block([0.0, 1.0, 0.0], [0.4, 2.0, 8.0], "")
    ));
    let said = stage.watch::<Remark>(760);
    assert_eq!(
        Vec::from_iter(said.iter().map(|it| &it.1.lines[0])),
        ["pace is 4", "pace is 2", "pace is 4"]
    );
    // Each way is about 10.4 m round the wall.
    let legs = [said[1].0 - said[0].0 - 60, said[2].0 - said[1].0];
    assert!((285..340).contains(&legs[0]) && (140..185).contains(&legs[1]), "{legs:?}");
}

#[test]
fn an_interrupted_move_stops_and_one_with_no_way_fails() {
    let root = r#"{"Selector": [{"Has": "halt"}, {"Move": "$goal"}, {"Print": "no way"}]}"#;
    let mut stage = Stage::new().tree(root).level(&format!(
        r#"FLOOR, {}, {{"name": "a", BRAIN, {WALKER}, "Position3": [0, 0.9, 0], "Blackboard": {{"goal": [15, 0, 0]}}}}"#,
        block([30.0, -0.5, 0.0], [6.0, 1.0, 6.0], "")
    ));
    let entity = stage.run(60).named("a");
    stage.app.world().get_mut::<Blackboard>(entity).unwrap().set("halt", true);
    let stopped = stage.run(30).place("a");
    assert!(stopped.x > 2.0 && stage.run(30).place("a").distance(stopped) < 0.01);
    stage.app.world().insert(entity, Blackboard::default().with("goal", Vec3::X * 30.0));
    assert_eq!(stage.said(130).len(), 1);
}

#[test]
fn two_agents_take_different_cover_and_none_that_shows() {
    let root = r#"{"DoOnce": [{"Wait": 0.1}, {"FindCover": {"from": [0, 1, 10], "into": "cover"}}, {"Move": "$cover"}]}"#;
    let agent =
        |name, x| format!(r#"{{"name": "{name}", BRAIN, {WALKER}, "Position3": [{x}, 0.9, -3]}}"#);
    let spot = |name, [x, z]: [f32; 2]| {
        format!(r#"{{"name": "{name}", "Cover": {{}}, "Position3": [{x}, 0, {z}]}}"#)
    };
    let crates = [0.0, 6.0].map(|x| block([x, 0.6, 1.0], [2.5, 1.2, 0.5], ""));
    let all = [
        agent("a", -0.5),
        agent("b", 0.5),
        spot("near", [0.0, 0.0]),
        spot("far", [6.3, 0.0]),
        spot("open", [-2.5, -2.0]),
    ];
    let mut stage =
        Stage::new().tree(root).level(&format!("FLOOR, {}, {}", all.join(","), crates.join(",")));
    for (agent, cover) in [("a", "near"), ("b", "far")] {
        let (at, spot) = (stage.run(240).place(agent), stage.place(cover));
        assert!(at.with_y(0.0).distance(spot) < 0.6, "{agent} is at {at}");
    }
}

#[test]
fn an_attack_hits_what_is_in_the_way_within_its_spread_and_fails_once_the_target_dies() {
    let root = r#"{"Selector": [{"Attack": {"target": "$foe", "damage": 3, "spread": 0.1}}, {"Print": "at ease"}]}"#;
    let mut stage = Stage::new().tree(root).level(
        r#"{"name": "a", BRAIN, "Position3": [0, 0, 0], "Sight": {"eye": 0}, "Blackboard": {"foe": {"entity": "foe"}}},
        {"name": "foe", "Position3": [0, 0, 10], "Colliders3": [{"shape": {"Sphere": {"radius": 0.5}}}]}"#,
    );
    let (foe, shots) = (stage.named("foe"), stage.run(1).watch::<Shot>(800));
    assert!(
        shots.len() == 800
            && shots.iter().all(|it| it.1.damage == 3.0 && it.1.direction().z > 0.995)
    );
    // The ball covers a quarter of the disc that shots fall in.
    let hits = shots.iter().filter(|it| it.1.target == Some(foe)).count();
    assert!((160..240).contains(&hits), "{hits}");
    assert_eq!(stage.kill("foe").said(3), ["0 at ease"]);
}

#[test]
fn a_tree_chooses_an_animation_and_its_speed() {
    let mut stage = Stage::new().tree(r#"{"Animate": {"state": "walk", "speed": 0.5}}"#).level(
        r#"{"name": "a", BRAIN, "StateAnimator": {"animations": "builtin:/models/humanoid.json"}}"#,
    );
    let entity = stage.run(30).named("a");
    let animator = stage.app.world().get::<StateAnimator>(entity).unwrap();
    assert!(
        animator.state() == "walk" && (animator.time() - 0.25).abs() < 0.01,
        "{}",
        animator.time()
    );
}

#[test]
fn a_move_to_a_place_beside_the_mesh_ends_at_its_edge_and_one_to_the_air_fails() {
    for (goal, said) in [("[5, 0, 0]", "there"), ("[4.65, 0, 0]", "there"), ("[3, 3, 0]", "never")]
    {
        let root = format!(
            r#"{{"DoOnce": [{{"Choice": [{{"Sequence": [{{"Move": {{"to": {goal}, "within": 0}}}}, {{"Print": "there"}}]}}, {{"Print": "never"}}]}}]}}"#
        );
        let post = block([5.0, 1.0, 0.0], [0.6, 2.0, 0.6], "");
        let mut stage = Stage::new().tree(&root).level(&format!(
            r#"FLOOR, {post}, {{"name": "a", BRAIN, {WALKER}, "Position3": [0, 0.91, 0]}}"#
        ));
        let heard = stage.said(400);
        assert!(heard.len() == 1 && heard[0].ends_with(said), "{goal}: {heard:?}");
        assert!(stage.place("a").x > 2.9);
    }
}

#[test]
fn a_wanderer_keeps_to_the_floor_from_its_first_choice_and_each_seed_has_its_own() {
    let root = r#"{"DoOnce": [{"Wander": {"into": "to", "radius": 8}}]}"#;
    let choices = Vec::from_iter((0..8).map(|seed| {
        let level =
            format!(r#"FLOOR, {{"name": "a", BRAIN, {WALKER}, "Position3": [19, 0.91, 19]}}"#);
        Stage::with(|it| it.seed = seed)
            .tree(root)
            .level(&level)
            .run(9)
            .value::<Vec3>("a", "to")
            .unwrap()
    }));
    assert!(
        choices.iter().all(|to| to.max_element() < 20.0) && choices[0] != choices[1],
        "{choices:?}"
    );
}

#[test]
fn neither_its_floor_nor_its_own_parts_hide_a_target_and_a_wall_does_from_the_start() {
    let part = r#"{"parent": "prey", "Offset3": {}, "Colliders3": [{"shape": {"Sphere": {"radius": 1}}}]}"#;
    let wall = block([0.0, 1.0, 2.0], [4.0, 4.0, 0.2], "");
    for (more, is_seen) in [("{}", true), (part, true), (&wall, false)] {
        let mut stage = Stage::new().tree(r#"{"FindVisible": {"tag": "prey", "into": "seen"}}"#).level(&format!(
            r#"FLOOR, {{"name": "eye", BRAIN, "Position3": [0, 1, 0]}}, {{"name": "prey", "tags": ["prey"], "Position3": [0, 0, 5]}}, {more}"#
        ));
        assert_eq!(stage.run(3).value::<Entity>("eye", "seen").is_some(), is_seen, "{more}");
    }
}
