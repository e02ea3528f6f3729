use super::*;

fn tree_error(text: &str) -> String {
    let mut stage = Stage::new();
    stage.write("other.json", r#"{"format": 1, "root": {"Subtree": "tree.json"}}"#);
    let path = stage.write("tree.json", text);
    stage.app.assets().tree(path).unwrap_err().to_string()
}

#[test]
fn a_faulty_tree_is_refused_with_its_place() {
    let cases = [
        (
            r#"{"Sequence": [{"Wait": 1}, {"Wiat": 1}]}"#,
            r#"root.Sequence[1]: unknown node "Wiat"; the nearest is "Wait""#,
        ),
        (
            r#"{"Guard": [{"Wait": "long"}]}"#,
            r#"root.Guard[0].Wait.seconds: expected a number, found "long"; a name to look up starts with "$""#,
        ),
        (r#"{"Move": {"speed": 2}}"#, r#"root.Move: the field "to" is missing"#),
        (r#"{"Move": {"to": "$a", "sped": 2}}"#, r#"unknown field "sped"; the nearest is "speed""#),
        (r#"{"Wait": "inf"}"#, "expected finite numbers"),
        (r#"{"Sees": "player"}"#, "only a level can name the entity"),
        (
            r#"{"Compare": {"a": 1, "is": "=", "b": 1}}"#,
            "root.Compare.is: expected one of < <= == != >= >",
        ),
        (r#"{"Has": "$alert"}"#, r#"root.Has: "key" is a name and not a value: write "alert""#),
        (
            r#"{"Compare": {"a": "hp", "is": "<", "b": 3}}"#,
            r#"root.Compare: expected a number, found "hp""#,
        ),
        (r#"{"Selector": []}"#, r#"root.Selector: "Selector" needs a child"#),
        (r#"{"Cooldown": {"seconds": -1, "do": [{"Wait": 1}]}}"#, "expected 0 seconds or more"),
        (r#"{"Parallel": {"need": 2, "do": [{"Wait": 1}]}}"#, "needs 2 of 1 children"),
        (r#"{"Wait": 1, "Has": "a"}"#, "root: expected one node"),
        (r#"{"PlaySound": "none.wav"}"#, "root.PlaySound.sound: "),
        (r#"{"PlaySound": "other.json"}"#, "root.PlaySound.sound: "),
        (r#"{"Subtree": "other.json"}"#, r#"a cycle of subtrees: "root" uses "root" uses "root""#),
        (r#"{"Subtree": "none"}"#, r#"root.Subtree: unknown subtree "none""#),
        (
            r#"{"Wait": 1}, "subtrees": {"a": {"Subtree": "b"}, "b": {"Guard": [{"Subtree": "a"}]}}"#,
            r#"subtrees.b.Guard[0].Subtree: a cycle of subtrees: "a" uses "b" uses "a""#,
        ),
    ];
    for (root, wanted) in cases {
        let error = tree_error(&format!(r#"{{"format": 1, "root": {root}}}"#));
        assert!(error.contains("tree.json: ") && error.contains(wanted), "{error}");
    }
}

#[test]
fn subtrees_that_double_at_each_step_meet_the_limit() {
    let step = |at: u32| {
        format!(r#""{at}": {{"Sequence": [{{"Subtree": "{0}"}}, {{"Subtree": "{0}"}}]}}"#, at + 1)
    };
    let all = Vec::from_iter((0..40).map(step)).join(",");
    let error = tree_error(&format!(
        r#"{{"format": 1, "root": {{"Subtree": "0"}}, "subtrees": {{{all}, "40": {{"Wait": 1}}}}}}"#
    ));
    assert!(error.ends_with("over the limit of 4096 nodes"), "{error}");
}

#[test]
fn a_faulty_script_is_refused_with_its_place_in_the_level_too() {
    let cases = [
        (
            r#""a": {"node": "Dealy"}"#,
            r#"nodes.a.node: unknown node "Dealy"; the nearest is "Delay""#,
        ),
        (r#""a": {"node": "Delay"}"#, r#"nodes.a: the field "seconds" is missing"#),
        (
            r#""a": {"node": "Delay", "seconds": true}"#,
            r#"nodes.a.seconds: expected a number, or a wire such as "$node.pin", found true"#,
        ),
        (
            r#""a": {"node": "Delay", "seconds": "$b.by"}, "b": {"node": "OnShot"}"#,
            r#"nodes.a.seconds: expected a number, but "$b.by" is an entity"#,
        ),
        (
            r#""a": {"node": "Delay", "seconds": "$b.damag"}, "b": {"node": "OnShot"}"#,
            r#"unknown output "damag"; the nearest is "damage""#,
        ),
        (r#""a": {"node": "OnStart", "then": "b"}"#, r#"nodes.a.then: unknown name of a node "b""#),
        (
            r#""a": {"node": "OnStart", "then": ["a"]}"#,
            "nodes.a.then[0]: an exit leads to an action",
        ),
        (
            r#""a": {"node": "OnStart", "thne": "a"}"#,
            r#"nodes.a: unknown field "thne"; the nearest is "then""#,
        ),
        (
            r#""a": {"node": "Not", "a": "$b"}, "b": {"node": "Not", "a": "$a"}"#,
            r#"nodes.a: a cycle of values: "a" feeds itself"#,
        ),
    ];
    for (nodes, wanted) in cases {
        let mut stage = Stage::new().script(nodes);
        let level = stage.write(
            "level.json",
            r#"{"format": 1, "entities": [{"Script": {"graph": "script.json"}}]}"#,
        );
        let error = stage.app.switch_level(level).map(drop).unwrap_err().to_string();
        assert!(
            ["entities[0].Script.graph", "script.json", wanted].iter().all(|it| error.contains(it)),
            "{error}"
        );
    }
}
