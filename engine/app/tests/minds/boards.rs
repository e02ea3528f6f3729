use linefill::sim::{Datum, Machine, Rule, Symbol};

use super::*;

const GUARD: &str = r#"{"name": "guard", BRAIN, "Position3": [1, 0, 0], "Blackboard": {
    "speed": 2, "alert": false, "home": [0, 0, 4], "mood": "calm", "boss": {"entity": "ogre"}}},
    {"name": "ogre", "Position3": [1, 3, 4]}"#;

/// Whether a leaf succeeds for that guard, and what it leaves in the key `out`.
fn try_leaf(leaf: &str) -> (bool, Option<Datum>) {
    let root = format!(r#"{{"Sequence": [{leaf}, {{"Set": {{"key": "ok", "value": true}}}}]}}"#);
    let mut stage = Stage::new().tree(&root).level(GUARD);
    (stage.run(1).value::<bool>("guard", "ok").is_some(), stage.value("guard", "out"))
}

#[test]
fn a_level_fills_a_blackboard_with_each_type() {
    let mut stage = Stage::new().tree(r#"{"Wait": 1}"#).level(GUARD);
    assert_eq!(stage.value("guard", "speed"), Some(2.0));
    assert_eq!(stage.value("guard", "alert"), Some(false));
    assert_eq!(stage.value("guard", "home"), Some(Vec3::Z * 4.0));
    assert_eq!(stage.value("guard", "mood"), Some(Symbol::new("calm")));
    assert_eq!(stage.value("guard", "boss"), Some(stage.named("ogre")));
    assert_eq!(stage.value::<bool>("guard", "speed"), None);
}

#[test]
fn a_board_agrees_with_a_map_at_any_size() {
    let (mut random, mut board) = (Random::new(1), Blackboard::default());
    let mut map = std::collections::BTreeMap::new();
    for step in 0..3000 {
        let key = format!("key {}", random.below(1 + step / 30));
        if random.below(4) == 0 {
            assert_eq!(board.remove(&*key), map.remove(&key));
        } else {
            board.set(&*key, step as f32);
            map.insert(key, Datum::Number(step as f32));
        }
    }
    assert!(map.len() > 40 && board.iter().map(|(key, it)| (key.to_string(), it)).eq(map));
}

#[test]
fn keys_are_set_compared_and_computed() {
    let compute = |a: &str, op: &str, b: &str| {
        try_leaf(&format!(r#"{{"Compute": {{"key": "out", "a": {a}, "op": "{op}", "b": {b}}}}}"#)).1
    };
    for (op, result) in
        [("+", 10.0), ("-", -6.0), ("*", 16.0), ("/", 0.25), ("min", 2.0), ("max", 8.0)]
    {
        assert_eq!(compute(r#""$speed""#, op, "8"), Some(Datum::Number(result)));
    }
    assert_eq!(compute(r#""$self""#, "distance", r#""$boss""#), Some(Datum::Number(5.0)));
    assert_eq!(compute(r#""$boss""#, "-", r#""$home""#), Some(Vec3::new(1.0, 3.0, 0.0).into()));
    assert_eq!(compute(r#""$home""#, "*", r#""$speed""#), Some((Vec3::Z * 8.0).into()));
    assert_eq!(compute("3", "*", r#""$home""#), Some((Vec3::Z * 12.0).into()));
    assert_eq!(
        [compute("1", "/", "0"), compute(r#""$mood""#, "+", "1"), compute(r#""$none""#, "+", "1")],
        [None; 3]
    );

    let holds = |a: &str, is: &str, b: &str| {
        try_leaf(&format!(r#"{{"Compare": {{"a": {a}, "is": "{is}", "b": {b}}}}}"#)).0
    };
    let of_two = |b| ["<", "<=", "==", "!=", ">=", ">"].map(|is| holds(r#""$speed""#, is, b));
    assert_eq!(of_two("2"), [false, true, true, false, true, false]);
    assert_eq!(of_two("3"), [true, true, false, true, false, false]);
    assert!(holds(r#""$mood""#, "==", r#""calm""#) && !holds(r#""$mood""#, "<", r#""$mood""#));

    assert_eq!(try_leaf(r#"{"Set": {"key": "out", "value": "$$5"}}"#), (true, Some("$5".into())));
    assert_eq!(
        ["speed", "alert", "none"].map(|key| try_leaf(&format!(r#"{{"Has": "{key}"}}"#)).0),
        [true, false, false]
    );
}

#[test]
fn a_level_with_a_dead_entity_on_a_board_is_written_and_read() {
    let mut stage = Stage::new().tree(r#"{"Wait": 1}"#).level(GUARD);
    let path = stage.run(3).kill("ogre").folder.path().join("again.json");
    stage.app.save_level(&path).unwrap();
    stage.app.switch_level(&path).unwrap();
    assert_eq!(
        (stage.value::<Datum>("guard", "boss"), stage.value("guard", "speed")),
        (None, Some(2.0))
    );
}

#[test]
fn a_machine_follows_the_first_rule_that_holds() {
    const RULES: [Rule<u8, u32>; 3] = [
        Rule::from_any(9, |&health, _| health == 0),
        Rule::new(0, 1, |_, seconds| seconds >= 0.5),
        Rule::new(1, 0, |_, _| true),
    ];
    let mut machine = Machine::new(0);
    let changes =
        (1..=70).filter_map(|tick| Some((tick, machine.step(&RULES, &u32::from(tick < 61))?)));
    assert_eq!(Vec::from_iter(changes), [(30, 1), (31, 0), (61, 9)]);
}
