use linefill::sim::{PinType, ScriptNode, Shot};

use super::*;

const HOST: &str = r#"{"name": "a", SCRIPT, "Position3": [1, 2, 3], "Blackboard": {"n": 5, "friend": {"entity": "b"}}},
    {"name": "b", "tags": ["player"], "Position3": [1, 2, 7], "Colliders3": [{"shape": {"Sphere": {"radius": 1}}}]},
    {"name": "c", "tags": ["player"], "Position3": [50, 0, 0]}"#;

fn hosting(nodes: &str) -> Stage {
    Stage::new().script(nodes).level(HOST)
}

#[test]
fn each_value_node_gives_what_it_should() {
    let two = |node: &str, a: &str, b: &str| format!(r#""node": "{node}", "a": {a}, "b": {b}"#);
    let cases = [
        (two("Add", "6", "2"), "8"),
        (two("Subtract", "6", "2"), "4"),
        (two("Multiply", "6", "2"), "12"),
        (two("Divide", "6", "2"), "3"),
        (two("Divide", "6", "0"), "nothing"),
        (two("Min", "6", "2"), "2"),
        (two("Max", "6", "2"), "6"),
        (two("Less", "6", "2"), "false"),
        (two("Greater", "6", "2"), "true"),
        (two("And", "true", "false"), "false"),
        (two("Or", "true", "false"), "true"),
        (two("Equal", r#""$player""#, r#""$friend.value""#), "true"),
        (two("Equal", r#""$player""#, r#""$me""#), "false"),
        (two("Distance", r#""$self""#, r#""$player""#), "4"),
        (two("AddPoints", r#""$me""#, "[1, 1, 1]"), "[2, 3, 4]"),
        (two("SubtractPoints", r#""$me""#, "[1, 1, 1]"), "[0, 1, 2]"),
        (two("ScalePoint", "[1, 0, 2]", "3"), "[3, 0, 6]"),
        (r#""node": "Not", "a": true"#.into(), "false"),
        (r#""node": "Sine", "a": 0"#.into(), "0"),
        (r#""node": "MakePoint", "y": "$parts.z""#.into(), "[0, 3, 0]"),
        (r#""node": "Position", "of": "$player""#.into(), "[1, 2, 7]"),
        (r#""node": "GetNumber", "key": "n""#.into(), "5"),
        (r#""node": "GetNumber", "key": "friend", "default": 9"#.into(), "9"),
        (r#""node": "HasTag", "of": "$player", "tag": "player""#.into(), "true"),
        (r#""node": "FindByTag", "tag": "none""#.into(), "nothing"),
        (r#""node": "Overlap", "radius": 3.1"#.into(), "true"),
        (r#""node": "Overlap", "radius": 2.9"#.into(), "false"),
        (r#""node": "Overlap", "radius": 3.1, "tag": "other""#.into(), "false"),
        (r#""node": "Random", "from": 4, "to": 4"#.into(), "4"),
    ];
    for (node, text) in cases {
        let mut stage = hosting(&format!(
            r#""go": {{"node": "OnStart", "then": "say"}}, "say": {{"node": "Print", "text": "$it"}}, "it": {{{node}}},
            "me": {{"node": "Self"}}, "player": {{"node": "FindPlayer"}}, "friend": {{"node": "GetEntity", "key": "friend"}},
            "parts": {{"node": "SplitPoint", "point": "$me"}}"#
        ));
        assert_eq!(stage.said(2), [format!("0 {text}")], "{node}");
    }
}

#[test]
fn a_loop_counts_on_the_blackboard_and_exits_run_in_order_depth_first() {
    let mut stage = hosting(
        r#""go": {"node": "OnStart", "then": ["test", "last"]},
        "n": {"node": "GetNumber", "key": "n"}, "more": {"node": "Greater", "a": "$n", "b": 2}, "less": {"node": "Subtract", "a": "$n", "b": 1},
        "test": {"node": "Branch", "if": "$more", "then": "say"}, "say": {"node": "Print", "text": "$n", "then": "count"},
        "count": {"node": "Set", "key": "n", "value": "$less", "then": "test"}, "last": {"node": "Print", "text": "done"}"#,
    );
    assert_eq!(stage.said(2), ["0 5", "0 4", "0 3", "0 done"]);
}

#[test]
fn a_delay_keeps_its_event_s_values_through_a_save_and_a_dead_entity_fails() {
    let mut stage = hosting(
        r#""hit": {"node": "OnShot", "then": "wait"}, "wait": {"node": "Delay", "seconds": 0.5, "then": "say"},
        "say": {"node": "Print", "text": "$hit.damage", "then": "avenge"},
        "avenge": {"node": "Destroy", "target": "$hit.by", "then": "yes", "failed": "no"},
        "yes": {"node": "Print", "text": "avenged"}, "no": {"node": "Print", "text": "too late"}"#,
    );
    let mut shot = Shot::new(stage.named("b"), [Vec3::ZERO, Vec3::X], None, 7.0);
    shot.target = Some(stage.run(1).named("a"));
    stage.app.world().send_event(shot);
    let save = stage.run(10).folder.path().join("save.json");
    stage.app.save(&save).unwrap();
    assert_eq!(stage.said(40), ["20 7", "20 avenged"]);
    assert!(!stage.app.world().contains(shot.by));
    let mut again = Stage::new();
    again.app.resume(&save).unwrap();
    assert_eq!(again.kill("b").said(40), ["20 7", "20 too late"]);
}

#[test]
fn a_trigger_hears_a_tagged_body_come_and_go_once_simulation_is_on() {
    let ball = |name, x| {
        format!(
            r#"{{"name": "{name}", "tags": ["{name}"], "Position3": [{x}, 3, 0], "RigidBody": {{"simulated": false}}, "Colliders3": [{{"shape": {{"Sphere": {{"radius": 0.5}}}}}}]}}"#
        )
    };
    let mut stage = Stage::new().script(
        r#""go": {"node": "OnStart", "then": "wait"}, "wait": {"node": "Delay", "seconds": 1, "then": ["drop", "drop too"]},
        "red": {"node": "FindByName", "name": "red"}, "blue": {"node": "FindByTag", "tag": "blue"},
        "drop": {"node": "Simulate", "target": "$red"}, "drop too": {"node": "Simulate", "target": "$blue"},
        "zone": {"node": "OnOverlap", "tag": "red", "then": "in", "left": "out"},
        "in": {"node": "Print", "text": "in"}, "out": {"node": "Print", "text": "out"}"#,
    ).level(&format!(
        r#"{{SCRIPT, "Position3": [0, 0, 0], "Colliders3": [{{"shape": {{"Box": {{"size": [9, 1, 9]}}}}, "trigger": true}}]}}, {}, {}"#,
        ball("red", -2), ball("blue", 2)
    ));
    let said = stage.watch::<Remark>(150);
    assert_eq!(Vec::from_iter(said.iter().map(|it| &it.1.lines[0])), ["in", "out"]);
    // It falls 2 m and 4 m.
    for ((tick, _), drop) in said.iter().zip([2.0f32, 4.0]) {
        assert!((*tick as f32 - 60.0 - 60.0 * (2.0 * drop / 9.81).sqrt()).abs() < 3.0, "{tick}");
    }
    assert!(stage.place("blue").y < 0.0);
}

#[test]
fn a_falling_body_whose_simulation_is_turned_off_hangs_still_and_solid() {
    let mut stage = Stage::new().script(
        r#""go": {"node": "OnStart", "then": "wait"}, "wait": {"node": "Delay", "seconds": 0.5, "then": "stop"},
        "stop": {"node": "Simulate", "on": false}"#,
    ).level(
        r#"{SCRIPT, "name": "ball", "Position3": [0, 3, 0], "RigidBody": {}, "Colliders3": [{"shape": {"Sphere": {"radius": 0.5}}}]}"#,
    );
    let stopped = stage.run(40).place("ball");
    assert!((stopped.y - (3.0 - 9.81 / 8.0)).abs() < 0.15, "{stopped}");
    assert_eq!(stage.run(40).place("ball"), stopped);
    let physics = stage.app.world().resource::<Physics3>();
    assert!(physics.cast_ray(stopped + Vec3::X, Vec3::NEG_X, 1.0, Filter::ALL).is_some());
}

#[test]
fn a_key_that_a_script_names_is_bound_and_spawns_a_copy_with_its_children() {
    let mut stage = Stage::new().script(
        r#""key": {"node": "OnKey", "action": "E", "then": "make", "released": "unmake"}, "mould": {"node": "FindByName", "name": "mould"},
        "make": {"node": "Spawn", "template": "$mould", "at": [5, 0, 0]}, "unmake": {"node": "Destroy", "target": "$make.entity"}"#,
    ).level(
        r#"{SCRIPT}, {"name": "mould", "enabled": false, "tags": ["pot"], "Position3": [1, 0, 0], "Blackboard": {"lid": {"entity": "lid"}}},
        {"name": "lid", "parent": "mould", "enabled": false, "Position3": [1, 1, 0]}"#,
    );
    assert_eq!(stage.run(1).app.view_world().resource::<Bindings>().controls("E"), [Key::E.into()]);
    stage.app.add_bot(0, |world, actions| {
        _ = actions.set("E", (3..6).contains(&world.resource::<Time>().tick))
    });
    let world = stage.run(4).app.world();
    let copy = world.names().tagged("pot").find(|&it| world.is_enabled(it)).unwrap();
    let lid = world.get::<Blackboard>(copy).unwrap().get("lid").unwrap();
    assert_eq!(
        (world.hierarchy().parent(lid), world.get::<Position3>(lid)),
        (Some(copy), Some(Position3(Vec3::new(5.0, 1.0, 0.0))))
    );
    assert_eq!((world.len(), stage.run(4).app.world().len()), (5, 3));
}

#[test]
fn an_endless_loop_is_stopped_and_named_once_while_other_scripts_go_on() {
    let stage = Stage::new();
    stage.write(
        "fine.json",
        r#"{"format": 1, "nodes": {"go": {"node": "OnUpdate", "then": "note"},
        "note": {"node": "Set", "key": "at", "value": "$now"}, "now": {"node": "Clock"}}}"#,
    );
    let mut stage = stage
        .script(r#""go": {"node": "OnUpdate", "then": "spin"}, "spin": {"node": "Branch", "if": true, "then": ["spin", "spin"]}"#)
        .level(r#"{"name": "top", SCRIPT}, {"name": "b", "Script": {"graph": "fine.json"}}"#);
    let said = Vec::from_iter(stage.watch::<Remark>(61).into_iter().map(|it| it.1.to_string()));
    assert_eq!(
        said,
        [concat!(
            r#"warning: in tick 0, entity "top": the script "script.json" is stopped: "#,
            r#"it ran 10000 steps with no wait, and was at the node "spin""#
        )]
    );
    assert!((stage.value::<f32>("b", "at").unwrap() - 1.0).abs() < 1e-5);
}

#[test]
fn a_script_may_destroy_its_own_entity_and_use_a_game_s_own_node() {
    let mut stage = Stage::new();
    let double =
        ScriptNode::value("Double", |call| call.put("twice", 2.0 * call.get::<f32>("of")?));
    stage
        .app
        .assets()
        .vocabulary()
        .add_node(double.input("of", PinType::Number).output("twice", PinType::Number));
    let mut stage = stage.script(
        r#""go": {"node": "OnUpdate", "then": "die"}, "die": {"node": "Destroy", "then": "move"},
        "move": {"node": "Place", "at": [0, 0, 0], "failed": "say"},
        "say": {"node": "Print", "text": "$sum.twice"}, "sum": {"node": "Double", "of": 21}"#,
    ).level(HOST);
    assert_eq!(stage.said(3), ["0 42"]);
}

#[test]
fn copies_start_afresh_and_those_that_breed_are_all_stopped() {
    for (exits, most) in [(r#""then": "make""#, 260), (r#""then": []"#, 800)] {
        let mut stage = Stage::new()
            .script(&format!(
                r#""go": {{"node": "OnStart", "then": ["make", "make"]}}, "me": {{"node": "Self"}},
                "make": {{"node": "Spawn", "template": "$me", {exits}}}"#
            ))
            .level(r#"{SCRIPT, "Position3": [0, 0, 0]}"#);
        let said = stage.said(30);
        assert!(said.len() == 1 && said[0].contains("stopped on every entity"), "{said:?}");
        assert!((257..most).contains(&stage.app.world().len()), "{}", stage.app.world().len());
    }
}
