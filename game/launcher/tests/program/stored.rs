//! Files as each release stored them, which every later one must open whole.
//!
//! Nothing in `tests/stored` is ever changed or made again: a new format gets a new folder.

use serde_json::Value;

use crate::Folder;

const RUNS: [&str; 6] = ["level", "horde", "shaft", "hotel", "crystals", "race"];

/// A copy of the files of format 1, since they name each other by relative paths.
fn first_format() -> Folder {
    let folder = Folder::new();
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/1")).unwrap() {
        let file = file.unwrap();
        std::fs::copy(file.path(), folder.0.path().join(file.file_name())).unwrap();
    }
    folder
}

/// A later release may add keys, and must keep each value.
fn assert_holds(now: &Value, stored: &Value, place: &str) {
    match (now, stored) {
        (_, Value::Object(fields)) => fields
            .iter()
            .for_each(|(key, value)| assert_holds(&now[key], value, &format!("{place}.{key}"))),
        (Value::Array(now), Value::Array(stored)) => {
            assert_eq!(now.len(), stored.len(), "the length of {place}");
            for (at, (now, stored)) in now.iter().zip(stored).enumerate() {
                assert_holds(now, stored, &format!("{place}[{at}]"));
            }
        }
        _ => assert_eq!(now, stored, "{place}"),
    }
}

/// A save's world, but for what depends on when and where it was opened: the clock of changes, and the ids of files.
fn world_of(save: &Value) -> Value {
    let mut text = save["state"]["world"].to_string();
    for file in save["state"]["files"].as_array().into_iter().flatten() {
        text = text.replace(&file[1].to_string(), &file[2].to_string());
    }
    let mut world: Value = serde_json::from_str(&text).unwrap();
    world["clock"].take();
    world
}

#[test]
fn a_level_and_a_prefab_keep_every_value() {
    let folder = first_format();
    for name in ["level.json", "prefab.json"] {
        folder.succeed(&format!("export {name} again.json"));
        assert_holds(&folder.json("again.json"), &folder.json(name), name);
    }
}

#[test]
fn a_tree_and_a_graph_still_act() {
    let said = first_format().succeed("run level.json --no-render --ticks 60").errors;
    let [tree, graph] = ["Who goes there?", "The bell falls."].map(|words| said.find(words));
    assert!(tree.is_some() && tree < graph, "{said}");
}

#[test]
fn a_save_keeps_every_value_and_plays_on() {
    let folder = first_format();
    for name in RUNS.map(|run| format!("{run}.save")) {
        folder.succeed(&format!("run {name} --no-render --ticks 0 --save again.save"));
        let stored = folder.json(&name);
        assert_holds(&world_of(&folder.json("again.save")), &world_of(&stored), &name);
        folder.succeed(&format!("run {name} --no-render --ticks 30 --report on.json"));
        assert_eq!(
            folder.json("on.json")["ticks"],
            stored["origin"]["tick"].as_u64().unwrap() + 30
        );
    }
}

#[test]
fn a_recording_plays_to_its_end_and_agrees_or_says_that_the_rules_differ() {
    let folder = first_format();
    for run in RUNS {
        let ended = folder.run(&format!("replay {run}.rec --no-render --save end.save"));
        match ended.status {
            Some(0) => assert!(ended.out.contains("the hashes agree to the last"), "{}", ended.out),
            _ => assert!(ended.errors.contains("other rules"), "{}", ended.errors),
        }
        let end = &folder.json("end.save")["origin"];
        assert_eq!((&end["name"], &end["tick"]), (&run.into(), &130.into()));
    }
}

#[test]
fn a_recording_of_older_rules_plays_to_its_end_and_names_the_difference() {
    let folder = first_format();
    // These rules had one more system, and so another state from the start.
    let older = std::fs::read_to_string(folder.path("shaft.rec")).unwrap();
    let older = older.replace(r#""grind","#, r#""grind","crumble","#);
    std::fs::write(folder.path("older.rec"), older.replace(r#""hash":""#, r#""hash":"0"#)).unwrap();
    let ended = folder.run("replay older.rec --no-render --save end.save");
    let error = ended.errors.lines().last().unwrap();
    assert!(error.starts_with("error:") && error.contains(r#""crumble" is gone"#), "{error}");
    assert_eq!((ended.status, &folder.json("end.save")["origin"]["tick"]), (Some(1), &130.into()));
}

#[test]
fn a_trace_agrees_or_shows_where_the_runs_differ() {
    let ended = first_format().run("replay level.rec --against level.trace");
    let agrees = ended.out.contains("ticks 29..31 agree with level.trace");
    assert!(agrees || ended.errors.contains("the runs first differ"), "{}", ended.errors);
}

#[test]
fn a_file_of_a_newer_format_is_not_written_over() {
    for (name, writing) in [
        ("level.json", "export prefab.json"),
        ("level.save", "run level.json --no-render --ticks 1 --save"),
        ("horde.rec", "run level.json --no-render --ticks 1 --record"),
        ("level.trace", "replay level.rec --trace 0..1 --trace-file"),
    ] {
        let folder = first_format();
        let mut bytes = std::fs::read(folder.path(name)).unwrap();
        let format = bytes.iter().position(|byte| matches!(byte, b'1' | 1)).unwrap();
        bytes[format] += 1;
        std::fs::write(folder.path(name), &bytes).unwrap();
        folder.run(&format!("{writing} {name}")).failed_with(&["newer format"]);
        assert!(std::fs::read(folder.path(name)).unwrap() == bytes, "{name}");
    }
}
