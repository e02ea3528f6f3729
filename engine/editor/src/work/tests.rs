//! Edits, held to the file that they give and to the engine's own reading of it.

use std::path::{Path, PathBuf};

use linefill::client::workbench::files;
use linefill::ecs::reflect::Value;
use linefill::prelude::*;
use linefill::sim::internal::LevelFiles;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Change, Grip, Motion, Work};
use crate::Project;
use crate::document::{Document, Id, Key};
use crate::scene::Scene;
use crate::values::{self, Parts, literal};

/// Typed as a person might, with a type that the game lacks in every place that can have one.
const LEVEL: &str = r#"{"format":1,
	"entities": [
		{"name": "floor", "Position3": [0.0, -0.50, 0], "Painted": [9,9,9], "Colliders3": [{"shape": {"Box": {"size": [20, 1, 2e1]}}}]},
		{ "name": "post", "prefab": "lamp", "Position3": [3, 0, 1], "Rotation": [0, 0.7071, 0, 0.7071], "Mood": {"of": "the café"} },
		{"name": "hat", "parent": "post/bulb", "Offset3": {"position": [0, 1, 0]}, "relations": {"Likes": ["a"], "Fears": "b"}},
		{"name": "a", "Position3": [1, 0, 1], "Waypoint": {"next": "b", "wait": 1}},
		{"name": "b", "Position3": [5, 0, 1], "Waypoint": {"next": "c"}},
		{"name": "c", "Position3": [5, 0, 5], "Waypoint": {"next": "a"}},
		{"Position3": [0, 1, 0], "Blackboard": {"waypoint": {"entity": "a"}}},
		{"prefab": "lamp", "Position3": [-3, 0, 1], "overrides": {"bulb": {"Lamp": {"range": 3}, "Flicker": 2}}},
		{"name": "coin", "Position2": [4, 4], "Sprite": {"image": "builtin:/sprites/disc.png"}}
	],
	"prefabs": {"lamp": [{"ModelInstance": {"model": "builtin:/models/sport/post.glb"}, "Rust": 1},
		{"name": "bulb", "Lamp": {"intensity": 4, "range": 8}, "Offset3": {"position": [0, 2, 1]}}]},
	"resources": {"Season": "winter"}
}"#;

#[derive(Reflect, Clone)]
struct Likes;

fn project() -> Project {
    Project::new("test", |app| {
        linefill_assets::all().for_each(|asset| app.assets().embed(asset.name, asset.bytes));
        app.world().register_resource::<Relations<Likes>>();
        Ok(())
    })
}

fn options() -> Options {
    let mut options = Options::default();
    (options.no_render, options.threads) = (true, Some(1));
    options
}

fn home() -> PathBuf {
    files::absolute(Path::new("level.json"))
}

fn source() -> String {
    format!("\u{feff}{}", LEVEL.replace('\n', "\r\n"))
}

fn open() -> Work {
    let mut document = Document::new(&home(), source().into()).unwrap();
    document.contents.file = Some(home());
    Work::new(project(), document, project().for_editing(&options()).unwrap())
}

fn saved(work: &Work) -> Vec<(PathBuf, String)> {
    let all = work.document.contents.files(&home(), &work.scene.types, false);
    all.into_iter().map(|(path, bytes)| (path, String::from_utf8(bytes).unwrap())).collect()
}

fn text(work: &Work) -> String {
    saved(work).pop().unwrap().1
}

fn named(work: &Work, name: &str) -> Id {
    work.scene.find(name).unwrap()
}

fn entry(work: &Work, name: &str) -> Value {
    (*work.entry(named(work, name)).unwrap()).clone()
}

fn position(work: &Work, name: &str) -> Vec3 {
    work.place_of(named(work, name)).unwrap().at
}

fn apply(work: &mut Work, names: &[&str], motion: Motion) {
    work.select(Vec::from_iter(names.iter().map(|name| named(work, name))));
    Grip::on(work).apply(work, motion);
}

/// The scene was built an entry at a time, and the game reads the file whole.
fn assert_mirrors(work: &mut Work) {
    let mut options = options();
    options.unsaved = work.document.contents.files(&home(), &work.scene.types, true);
    let mut app = project().for_editing(&options).unwrap();
    let spawned =
        app.switch_level(home()).unwrap_or_else(|error| panic!("{error}\n{}", text(work)));
    let ours = Vec::from_iter(
        work.document.contents.entries().flat_map(|it| work.scene.entities(it.0)).copied(),
    );
    let Work { scene: Scene { app: mirror, sketcher, .. }, document, .. } = work;
    let describe = |app: &mut App, all: &[Entity]| {
        let (world, files) = files::open(app);
        let place = |entity| all.iter().position(|&it| it == entity);
        let mut meaning = |kind, id| match Entity::from_bits(id).filter(|_| kind == "entity") {
            Some(entity) => place(
                sketcher.name_of(entity).map_or(entity, |name| world.names().find(name).unwrap()),
            )
            .to_value(),
            None => Value::Text(
                document
                    .contents
                    .place_of(&files.asset_path(kind, id).unwrap())
                    .display()
                    .to_string(),
            ),
        };
        let one = |&entity| {
            let kept = world.values(entity).filter(|it| !it.0.name().starts_with("Previous"));
            // A child whose parent was once scaled keeps a scale of 1, which changes nothing.
            let kept = kept.filter(|it| it.0.name() != "Scale" || it.1 != Value::Float(1.0));
            let values = kept.map(|(info, mut value)| {
                (value.replace_references(&mut meaning), (info.name(), value)).1
            });
            (
                world.names().name(entity).map(String::from),
                world.hierarchy().parent(entity).map(place),
                Vec::from_iter(values),
            )
        };
        Vec::from_iter(all.iter().map(one))
    };
    assert_eq!(describe(mirror, &ours), describe(&mut app, spawned.entities()));
    assert_eq!(mirror.world().len(), ours.len());
}

/// One of the edits, on some of the entries.
fn edit(work: &mut Work, kind: u8, picks: &[usize], by: f32) {
    let all = Vec::from_iter(work.document.contents.entries().map(|it| it.0));
    let mut ids =
        Vec::from_iter(picks.iter().filter_map(|pick| all.get(pick % all.len().max(1)).copied()));
    ids.sort();
    ids.dedup();
    work.select(ids.clone());
    let (first, last, info) =
        (ids.first().copied(), work.selected(), work.component_info("Lamp").unwrap());
    match (kind, first.zip(last)) {
        (0, _) => Grip::on(work).apply(work, Motion::Shift(Vec3::new(by, 1.0, -by))),
        (1, _) => Grip::on(work).apply(work, Motion::Turn(Quat::from_rotation_y(by))),
        (2, _) => {
            Grip::on(work).apply(work, Motion::Stretch(by.abs() + 0.5, (by > 0.0).then_some(0)))
        }
        (3, _) => work.delete(),
        (4, _) => work.duplicate(Vec3::X),
        (5, _) => work.paste(&work.copy()),
        (6, Some((first, last))) => work.reparent(&[first], (first != last).then_some(last)),
        (7, Some((_, id))) => work.rename(id, &format!("n{}", picks[0] % 4)),
        (8, _) => work.set_component(
            &info,
            Change { before: None, after: literal(r#"{"intensity": 1, "range": 2}"#), fresh: None },
        ),
        (9, _) => work.remove_component(["Lamp", "ModelInstance", "Painted"][picks[0] % 3]),
        (10, _) => work.add_stop(last.filter(|&id| work.has::<Waypoint>(id)), Vec3::splat(by)),
        (11, _) => _ = work.put(literal(r#"{"prefab": "lamp"}"#), Vec3::splat(by), Some(Vec3::X)),
        (12, _) => {
            let info = **work.scene.sketcher.registry().resource("LevelCard").unwrap();
            work.set_resource(
                &info,
                Change {
                    before: None,
                    after: values::map([("name", Value::Text(by.to_string()))]),
                    fresh: None,
                },
            );
        }
        _ => {
            let path = work.document.add_file("script", literal(r#"{"format": 1, "nodes": {}}"#));
            work.document.change(Key::File(path.clone()), |it| {
                it.slot("nodes").set("a", literal(r#"{"node": "OnStart"}"#))
            });
            last.into_iter().for_each(|id| {
                work.set_field(id, ["Script", "graph"], Value::Text(path.display().to_string()))
            });
        }
    }
    work.document.commit();
    work.sync();
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(11), failure_persistence: None, ..ProptestConfig::default() })]
    #[test]
    fn any_edits_undone_give_the_original_file_and_redone_the_edited_one(
        edits in prop::collection::vec((0..14u8, prop::collection::vec(0..100usize, 1..4), -3.0..3f32), 1..16),
    ) {
        let mut work = open();
        let mut states = vec![vec![(home(), source())]];
        for (kind, picks, by) in edits {
            edit(&mut work, kind, &picks, by);
            states.push(saved(&work));
        }
        states.dedup();
        assert_mirrors(&mut work);
        for (again, wanted) in states.iter().rev().skip(1).map(|it| (false, it)).chain(states.iter().skip(1).map(|it| (true, it))) {
            work.undo(again);
            prop_assert_eq!(&saved(&work), wanted);
            prop_assert_eq!(work.document.has_changes(), work.document.can_undo());
            if !work.document.can_undo() {
                assert_mirrors(&mut work);
            }
        }
        prop_assert!(!work.document.can_redo());
        assert_mirrors(&mut work);
    }
}

#[test]
fn a_move_changes_one_number_and_keeps_what_the_game_does_not_know() {
    let mut work = open();
    apply(&mut work, &["post"], Motion::Shift(Vec3::X * 1.5));
    assert_eq!(
        text(&work),
        source()[3..].replace("[3, 0, 1], \"Rotation", "[4.5, 0, 1], \"Rotation")
    );
    let said = Vec::from_iter(work.findings().into_iter().map(|it| it.text)).join("\n");
    for name in ["Mood", "Fears", "Flicker", "Rust", "Season"] {
        assert!(said.contains(&format!("does not know {name:?}")), "{said}");
    }
    assert_eq!(work.trial_findings(), []);
}

#[test]
fn a_child_keeps_its_place_in_the_world_when_it_changes_parent_and_then_follows() {
    let mut work = open();
    // The post has turned a quarter, so its bulb's z is the world's x.
    assert!(position(&work, "hat").abs_diff_eq(Vec3::new(4.0, 3.0, 1.0), 1e-3));
    let [hat, a, post] = ["hat", "a", "post"].map(|name| named(&work, name));
    work.reparent(&[hat], Some(a));
    assert_eq!(
        entry(&work, "hat").get("Offset3").unwrap().get("position"),
        Some(&literal("[3, 3, 0]"))
    );
    work.reparent(&[a], Some(post));
    apply(&mut work, &["post"], Motion::Turn(Quat::from_rotation_y(std::f32::consts::PI)));
    assert!(position(&work, "hat").abs_diff_eq(Vec3::new(2.0, 3.0, 1.0), 1e-3));
    work.reparent(&[post], Some(hat));
    assert_eq!(work.notice, ("An entity cannot be put under itself".into(), true));
    work.reparent(&[hat], None);
    assert_eq!(entry(&work, "hat").get("Position3"), Some(&literal("[2, 3, 1]")));
}

#[test]
fn references_follow_a_new_name_a_copy_and_a_deletion() {
    let mut work = open();
    work.rename(named(&work, "post"), "pole");
    work.rename(named(&work, "a"), "first");
    assert_eq!(entry(&work, "hat").text_at("parent"), Some("pole/bulb"));
    assert!(
        ["\"Likes\": [\"first\"]", "\"next\": \"first\"", "\"entity\": \"first\""]
            .iter()
            .all(|it| text(&work).contains(it))
    );
    work.rename(named(&work, "b"), "");
    assert_eq!(work.notice.0, "Others refer to this entity, so it needs a name");

    let next = |work: &Work, name| {
        entry(work, name).get("Waypoint").unwrap().text_at("next").unwrap().to_owned()
    };
    work.select(["b", "c"].map(|name| named(&work, name)));
    work.duplicate(Vec3::Z);
    assert_eq!([next(&work, "b 1"), next(&work, "c 1"), next(&work, "b")], ["c 1", "first", "c"]);
    assert_eq!(position(&work, "b 1"), Vec3::new(5.0, 0.0, 2.0));

    work.select([named(&work, "first")]);
    work.delete();
    assert_eq!(next(&work, "c"), "b");
    assert!(text(&work).contains("\"entity\": \"b\"") && text(&work).contains("\"Likes\": []"));
}

#[test]
fn stretching_resizes_a_shape_and_scales_a_model() {
    let mut work = open();
    apply(&mut work, &["floor"], Motion::Stretch(0.5, Some(0)));
    assert!(text(&work).contains(r#""size": [10, 1, 20]"#), "{}", text(&work));
    apply(&mut work, &["coin"], Motion::Stretch(3.0, Some(2)));
    assert_eq!(entry(&work, "coin").get("Sprite").unwrap().get("size"), Some(&literal("[1, 3]")));
    apply(&mut work, &["post"], Motion::Stretch(2.0, None));
    assert_eq!(entry(&work, "post").get("Scale"), Some(&literal("2")));
    assert!(position(&work, "hat").abs_diff_eq(Vec3::new(5.0, 6.0, 1.0), 1e-3));
}

#[test]
fn a_change_to_an_instance_says_only_how_it_differs_from_its_prefab() {
    let mut work = open();
    work.select([named(&work, "post")]);
    work.remove_component("ModelInstance");
    work.part = 1;
    let (info, before) =
        (work.component_info("Lamp").unwrap(), work.selected_value("Lamp").unwrap());
    let mut after = before.clone();
    after.set("range", Value::Float(2.5));
    work.set_component(&info, Change { before: Some(before), after, fresh: None });
    work.sync();
    let post = entry(&work, "post");
    assert_eq!(post.get("overrides"), Some(&literal(r#"{"bulb": {"Lamp": {"range": 2.5}}}"#)));
    assert_eq!(post.get("without"), Some(&literal(r#"["ModelInstance"]"#)));
}

#[test]
fn a_level_that_is_wrong_in_parts_is_shown_and_each_fault_named() {
    let level = r#"{"format": 1, "prefabs": {"self": {"prefab": "self"}}, "entities": [
        {"name": "ok", "Position3": [1, 2, 3], "Lamp": {"range": "far"}}, 7, {"prefab": "self"}, {"prefab": "self"},
        {"name": "x", "parent": "y", "ModelInstance": {"model": "gone.glb"}}, {"name": "y", "parent": "x"}]}"#;
    let document = Document::new(&home(), level.into()).unwrap();
    let mut work = Work::new(project(), document, project().for_editing(&options()).unwrap());
    assert_eq!((work.scene.world().len(), position(&work, "ok")), (6, Vec3::new(1.0, 2.0, 3.0)));
    let said = Vec::from_iter(work.findings().into_iter().map(|it| it.text));
    let wanted =
        ["ok: Lamp", "expected an object", "contains itself", "contains itself", "gone.glb"];
    assert!(
        said.len() == 5 && said.iter().zip(wanted).all(|(said, it)| said.contains(it)),
        "{said:?}"
    );
    assert!(work.trial_findings()[0].text.starts_with("It would not load: entities[1]"));
    assert_eq!(text(&work), level);
}

#[test]
fn undoing_past_a_save_is_a_change_and_redoing_back_to_it_is_none() {
    let (folder, mut work) = (tempfile::tempdir().unwrap(), open());
    apply(&mut work, &["a"], Motion::Shift(Vec3::X));
    let all = work.document.contents.files(&folder.path().join("a.json"), &work.scene.types, false);
    work.document.save(&all, &[]).unwrap();
    let mut step = |again| (work.undo(again), work.document.has_changes()).1;
    assert_eq!([step(false), step(true), step(false)], [true, false, true]);
    apply(&mut work, &["b"], Motion::Shift(Vec3::X));
    work.document.commit();
    assert!(work.document.has_changes());
}

#[test]
fn prefabs_that_multiply_past_the_limit_are_cut_off_there() {
    let many = |name| vec![format!(r#"{{"prefab": "{name}"}}"#); 400].join(",");
    let level = format!(
        r#"{{"format": 1, "prefabs": {{"a": {{}}, "b": [{}], "c": [{}]}}, "entities": [{}]}}"#,
        many("a"),
        many("b"),
        many("c")
    );
    let document = Document::new(&home(), level.into()).unwrap();
    let mut work = Work::new(project(), document, project().for_editing(&options()).unwrap());
    assert_eq!(work.scene.world().len(), 400 * 400);
    assert!(work.findings()[0].text.contains("at most 262144 entities"));
}
