//! Mistakes in a level: each is named, and changes nothing.

use crate::*;

/// The error of switching from the fort to a file, without the folder.
fn refusal(folder: &Folder, contents: &str) -> String {
    let mut app = app();
    app.switch_level(folder.fort()).unwrap();
    let before = (app.world().hash(), app.assets().paths().count());
    let error =
        app.switch_level(folder.write("bad.json", contents)).err().expect(contents).to_string();
    assert_eq!((app.world().hash(), app.assets().paths().count()), before, "{error}");
    error.replace(&format!("{}/", folder.0.path().display()), "")
}

#[test]
fn a_mistake_in_an_entity_gives_its_path_and_what_would_be_right() {
    let folder = Folder::new();
    folder.write("art/new.png", linefill_assets::POND[0].bytes);
    for (entity, message) in [
        (r#"{"Gaurd": {}}"#, r#": unknown component "Gaurd"; the nearest is "Guard""#),
        (r#"{"parnet": "a"}"#, r#": unknown component "parnet"; the nearest is "parent""#),
        (r#"{"Guard": {"sped": 1}}"#, r#".Guard: unknown field "sped"; the nearest is "speed""#),
        (r#"{"Guard": {"speed": "fast"}}"#, r#".Guard.speed: expected a number, found "fast""#),
        (r#"{"Aim": "flags"}"#, r#".Aim: unknown entity "flags"; the nearest is "flag""#),
        (r#"{"Aim": 4294967296}"#, ".Aim: expected the name of the entity, found 4294967296"),
        (r#"{"parent": "nobody"}"#, r#".parent: unknown entity "nobody"; the nearest is "flag""#),
        (r#"{"name": "flag"}"#, r#".name: an earlier entity is named "flag" too"#),
        (r#"{"name": "me", "parent": "me"}"#, r#": "me" is its own parent or ancestor"#),
        (
            r#"{"relations": {"Ows": []}}"#,
            r#".relations: unknown relation "Ows"; the nearest is "Owes""#,
        ),
        (
            r#"{"relations": {"Owes": ["x"]}}"#,
            r#".relations.Owes[0]: unknown entity "x"; the nearest is "flag""#,
        ),
        (
            r#"{"ModelInstance": {}}"#,
            r#".ModelInstance: the field "model" is missing, and has no default"#,
        ),
        (
            r#"{"Sprite": {"image": "no.png"}}"#,
            r#".Sprite.image: "no.png": No such file or directory (os error 2)"#,
        ),
        (r#"{"prefab": "coin"}"#, r#".prefab: unknown prefab "coin"; there are none"#),
        (
            r#"{"prefab": "parts/tower.json", "overrides": {"gnu": {}}}"#,
            r#".overrides: unknown part "gnu"; the nearest is "gun""#,
        ),
        (
            r#"{"prefab": "parts/tower.json", "without": ["Disc"]}"#,
            r#".without[0]: unknown component of the prefab "Disc"; the nearest is "DiscBody""#,
        ),
        (
            r#"{"prefab": "bad.json"}"#,
            r#".prefab: a prefab contains itself: "bad.json" > "bad.json""#,
        ),
        (r#"{"prefab": "fort.json"}"#, r#".prefab: "fort.json": a prefab cannot set "resources""#),
        ("[]", ": expected an object, found a list of 0"),
    ] {
        let good = r#"{"name": "flag", "Sprite": {"image": "art/new.png"}}"#;
        let level = format!(r#"{{"format": 1, "entities": [{good}, {entity}]}}"#);
        assert_eq!(refusal(&folder, &level), format!("bad.json: entities[1]{message}"));
    }
}

#[test]
fn a_mistake_in_the_file_as_a_whole_is_named() {
    let folder = Folder::new();
    let deep = format!(r#"{{"format": 1, "entities": {}"#, "[".repeat(100_000));
    for (contents, words) in [
        (
            r#"{"format": 2, "tiles": []}"#,
            "format 2 is newer than this program, which reads up to format 1",
        ),
        (r#"{"entities": []}"#, r#"expected a level, which has "format": 1"#),
        (r#"{"format": 1, "entites": []}"#, r#"unknown key "entites"; the nearest is "entities""#),
        (r#"{"format": 1, "resources": {"Time": {}}}"#, "resources.Time: the engine keeps it"),
        (r#"{"format": 1, "entities": [{"Angle": 1, "Angle": 2}]}"#, r#""Angle" is given twice"#),
        ("{\"format\": 1,\n\"entities\": [{},]}", "trailing comma at line 2"),
        (
            r#"{"format": 1, "prefabs": {"a": {"prefab": "b"}, "b": [{}, {"prefab": "a"}]}}"#,
            r#""a" > "b" > "a""#,
        ),
        (
            r#"{"format": 1, "entities": [{"name": "a", "parent": "b"}, {"name": "b", "parent": "a"}]}"#,
            "its own parent",
        ),
        ("", "expected JSON"),
        (
            r#"{"format": 1, "entities": {"hero": {}}}"#,
            "entities: expected a list, found an object",
        ),
        (
            r#"{"format": 1, "entities": [{"Sprite": {"size": [70000, 1]}}]}"#,
            "size: expected sides of up to 65504",
        ),
        (
            r#"{"format": 1, "prefabs": {"a": [{}, {"Offset2": {}, "Scale": 3}]}}"#,
            "a[1].Scale: it would be overwritten",
        ),
        (&deep, "recursion limit"),
    ] {
        let error = refusal(&folder, contents);
        assert!(error.starts_with("bad.json: ") && error.contains(words), "{error}");
    }
}

#[test]
fn prefabs_that_multiply_or_nest_without_end_are_refused() {
    let tower = |floors: usize, copies: usize| {
        let floor = |n| {
            format!(r#""{}": [{{}}{}],"#, n + 1, format!(r#", {{"prefab": "{n}"}}"#).repeat(copies))
        };
        let all: String = (0..floors).map(floor).collect();
        format!(
            r#"{{"format": 1, "prefabs": {{{all} "0": {{}}}}, "entities": [{{"prefab": "{floors}"}}]}}"#
        )
    };
    let folder = Folder::new();
    assert!(refusal(&folder, &tower(12, 10)).ends_with("a level has at most 262144 entities"));
    assert!(refusal(&folder, &tower(40, 1)).ends_with("prefabs nest at most 32 deep"));
    let heavy = tower(5, 10)
        .replace(r#""0": {}"#, &format!(r#""0": {{"tags": "{}"}}"#, "x".repeat(1 << 16)));
    assert!(refusal(&folder, &heavy).ends_with("512 MiB with its prefabs expanded"));
}
