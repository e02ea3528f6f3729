//! Opening and saving, and that nothing is lost.

use std::path::Path;

use linefill::ecs::reflect::Value;
use linefill::prelude::*;
use linefill_editor::Start;
use linefill_editor::egui::{Event, Key, Modifiers};
use serde_json::json;

use crate::hand::{CTRL, Hand, json, options, place};

const LEVEL: &str =
    r#"{"format": 1, "entities": [{"name": "rock", "Position3": [1, 2, 3], "Moss": {"age": 7}}]}"#;

fn read(file: &Path) -> String {
    std::fs::read_to_string(file).unwrap()
}

fn move_the_rock(hand: &mut Hand) {
    hand.click("rock");
    hand.fill("Position3.0", "5");
}

fn levels() -> impl Iterator<Item = &'static linefill_assets::Asset> {
    linefill_assets::all().filter(|asset| asset.name.starts_with("levels/"))
}

#[test]
fn opening_and_saving_each_shipped_level_changes_no_byte() {
    let (folder, _) = place();
    for asset in linefill_assets::all() {
        let path = folder.path().join(asset.name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, asset.bytes).unwrap();
    }
    assert!(levels().count() >= 16);
    for level in levels() {
        let file = folder.path().join(level.name);
        let mut hand = Hand::open(&file, None);
        std::fs::remove_file(&file).unwrap();
        hand.save();
        assert!(read(&file).as_bytes() == level.bytes, "{}", level.name);

        // So does a round trip through the writer.
        hand.press(CTRL, Key::A);
        hand.press(CTRL, Key::D);
        hand.save();
        let (longer, entities) =
            (read(&file), |it: &serde_json::Value| it["entities"].as_array().unwrap().len());
        assert_eq!(
            entities(&json(&file)),
            2 * entities(&serde_json::from_slice(level.bytes).unwrap())
        );
        assert!(
            longer
                .as_bytes()
                .starts_with(level.bytes.trim_ascii_end().strip_suffix(b"\n  ]\n}").unwrap())
        );
        hand.press(CTRL, Key::Z);
        hand.save();
        assert!(read(&file).as_bytes() == level.bytes, "{}", level.name);
    }
}

#[test]
fn a_built_in_level_is_saved_as_a_copy_that_plays_the_same_from_any_folder() {
    let (_folder, file) = place();
    let mut hand = Hand::open("builtin:/levels/hotel.json", None);
    hand.save();
    hand.expect("Save the level as");
    hand.enter(&file.with_extension("").display().to_string());
    assert!(read(&file).contains("builtin:/scripts/painting.json") && !read(&file).contains("../"));
    let [own, copy] = [linefill_shell::Setup::default(), linefill_shell::Setup::in_level(&file)]
        .map(|setup| {
            let mut app =
                linefill_shell::build_in(&linefill_hotel::HOTEL, &setup, options()).unwrap();
            app.advance(30).unwrap();
            app.world().hash()
        });
    assert_eq!(own, copy);
}

#[test]
fn saving_in_another_folder_keeps_paths_leading_to_their_files() {
    let (folder, file) = place();
    std::fs::write(folder.path().join("disc.png"), linefill_assets::DISC.bytes).unwrap();
    std::fs::create_dir(folder.path().join("deeper")).unwrap();
    std::fs::write(
        &file,
        r#"{"format": 1, "entities": [{"Position2": [0, 0], "Sprite": {"image": "disc.png"}}]}"#,
    )
    .unwrap();
    let mut hand = Hand::open(&file, None);
    hand.press(CTRL.plus(Modifiers::SHIFT), Key::S);
    hand.enter("deeper/copy");
    assert_eq!(
        read(&folder.path().join("deeper/copy.json")),
        read(&file).replace("disc.png", "../disc.png")
    );
}

#[test]
fn closing_or_leaving_a_level_with_changes_asks_first() {
    let (_folder, file) = place();
    std::fs::write(&file, LEVEL).unwrap();
    let mut hand = Hand::open(&file, None);
    move_the_rock(&mut hand);
    hand.expect("unknown, and kept");
    for key in [Key::N, Key::Q] {
        hand.press(CTRL, key);
        hand.expect("Save the changes first?");
        hand.click("Cancel");
    }
    assert!(!hand.editor.is_closed() && hand.position("rock").x == 5.0 && read(&file) == LEVEL);
    hand.press(CTRL, Key::Q);
    hand.click("Save");
    assert!(hand.editor.is_closed());
    assert_eq!(read(&file), LEVEL.replace("[1,", "[5,"));
}

#[test]
fn what_is_still_being_typed_is_saved() {
    let (_folder, file) = place();
    std::fs::write(&file, LEVEL).unwrap();
    let mut hand = Hand::open(&file, None);
    hand.click("rock");
    hand.click("entity name");
    hand.press(CTRL, Key::A);
    hand.send(Event::Text("stone".into()));
    hand.save();
    assert_eq!(read(&file), LEVEL.replace("rock", "stone"));
}

#[test]
fn a_file_that_changed_on_disk_is_replaced_only_when_the_user_says_so() {
    let (_folder, file) = place();
    std::fs::write(&file, LEVEL).unwrap();
    let mut hand = Hand::open(&file, None);
    move_the_rock(&mut hand);
    let theirs = LEVEL.replace('7', "8");
    std::fs::write(&file, &theirs).unwrap();
    hand.save();
    hand.expect("Replace what is on disk?");
    hand.click("Cancel");
    assert_eq!(read(&file), theirs);
    hand.save();
    hand.click("Replace");
    assert_eq!(read(&file), LEVEL.replace("[1,", "[5,"));
}

#[test]
fn a_save_or_an_opening_that_fails_says_why_and_keeps_the_work() {
    let (folder, file) = place();
    std::fs::write(&file, LEVEL).unwrap();
    std::fs::write(folder.path().join("cut.json"), &LEVEL[..40]).unwrap();
    let mut hand = Hand::open(&file, None);
    move_the_rock(&mut hand);
    hand.press(CTRL.plus(Modifiers::SHIFT), Key::S);
    hand.enter("no such folder/level");
    hand.expect("It was not saved");
    hand.click("OK");
    hand.press(CTRL, Key::O);
    hand.enter("cut");
    hand.click("Discard them");
    hand.expect("cut.json: EOF while parsing");
    hand.click("OK");
    hand.save();
    assert_eq!(read(&file), LEVEL.replace("[1,", "[5,"));
}

#[test]
fn unsaved_work_is_offered_after_a_crash_and_not_while_its_editor_runs() {
    let (folder, file) = place();
    std::fs::write(&file, LEVEL).unwrap();
    let start = |level| {
        let mut start = Start::default();
        (start.level, start.autosaves) = (level, Some(folder.path().join("autosaves")));
        let mut hand = Hand::start(start, options());
        hand.editor.offer_leftover();
        hand.wait(2);
        hand
    };
    let mut crashing = start(Some(file.clone()));
    move_the_rock(&mut crashing);
    crashing.click("Script");
    crashing.click("New script");
    crashing.wait(200);
    let copy = folder.path().join("autosaves/1.autosave");
    assert!(
        (0..500)
            .any(|_| (std::thread::sleep(std::time::Duration::from_millis(20)), copy.exists()).1)
    );
    assert!(!start(None).sees("Restore unsaved work?"));
    drop(crashing);

    // A child process that another test is starting may hold the lock for a moment.
    let mut hand =
        (0..20).map(|_| start(None)).find(|hand| hand.sees("Restore unsaved work?")).unwrap();
    hand.click("Restore");
    assert_eq!(read(&file), LEVEL);
    hand.save();
    let rock = json!({"name": "rock", "Position3": [5, 2, 3], "Moss": {"age": 7}, "Script": {"graph": "my café-script.json"}});
    assert_eq!(json(&file)["entities"][0], rock);
    assert!(folder.path().join("my café-script.json").is_file() && !copy.exists());
}

#[test]
fn an_autosave_of_the_first_format_is_offered_back() {
    let (folder, _) = place();
    std::fs::write(folder.path().join("1.autosave"), include_bytes!("../stored/1/1.autosave"))
        .unwrap();
    let mut start = Start::default();
    start.autosaves = Some(folder.path().into());
    let mut hand = Hand::start(start, options());
    hand.editor.offer_leftover();
    hand.wait(2);
    assert!(!hand.sees("ground 1"));
    hand.click("Restore");
    hand.expect("ground 1");
}

#[test]
fn the_scene_of_each_games_level_has_what_the_game_reads() {
    for (name, game) in [("hotel", "hotel"), ("spires", "race"), ("skydock", "crystals")] {
        let path = format!("builtin:/levels/{name}.json");
        let mut hand = Hand::open(&path, None);
        hand.expect("Entities: ");
        hand.click("Level");
        hand.expect(game);
        let describe = |world: &World| {
            let mut all = Vec::from_iter(world.tables().flat_map(|table| table.entities()));
            all.sort_by_key(|entity| entity.index());
            let values = |entity| {
                let kept = world.values(entity).filter(|it| it.0.name() != "PreviousPosition3");
                Vec::from_iter(kept.map(|(info, mut value)| {
                    (value.replace_references(&mut |_, _| Value::Null), (info.name(), value)).1
                }))
            };
            let mut all =
                Vec::from_iter(all.into_iter().map(|entity| format!("{:?}", values(entity))));
            all.sort();
            all
        };
        let ours = describe(hand.world());
        let mut world = linefill::sim::Simulation::new().world;
        hand.editor.app().read_level(&path).unwrap().switch(&mut world);
        assert!(ours.len() > 100 && ours == describe(&world), "{name}");
    }
}

#[test]
fn the_panels_are_drawn_without_a_validation_message_and_a_thumbnail_shows_the_view() {
    let (folder, file) = place();
    let (mut start, mut options) = (Start::default(), options());
    (start.level, options.no_render, options.headless, options.validate) =
        (Some(file.clone()), false, true, true);
    (options.size, options.screenshot) =
        (Some([1000, 600]), Some(folder.path().join("editor.png")));
    let mut hand = Hand::start(start, options);
    hand.click("ground");
    for (channel, value) in ["0", "0", "255"].into_iter().enumerate() {
        hand.fill(&format!("Painted.{channel}"), value);
    }
    hand.click("Level");
    hand.click("Take thumbnail from the view");
    hand.save();
    hand.editor.run().unwrap();

    assert_eq!(json(&file)["resources"]["LevelCard"]["thumbnail"], "my café-thumbnail.png");
    let thumbnail = image::open(folder.path().join("my café-thumbnail.png")).unwrap().into_rgb8();
    let share = |picture: &image::RgbImage, is_so: fn([u8; 3]) -> bool| {
        picture.pixels().filter(|it| is_so(it.0)).count() as f32 / picture.pixels().len() as f32
    };
    let is_orange =
        |[red, green, blue]: [u8; 3]| red > 240 && (150..190).contains(&green) && blue < 80;
    assert_eq!(thumbnail.dimensions(), (320, 180));
    assert!(
        share(&thumbnail, |[red, _, blue]| red < 70 && blue > 180) > 0.1
            && share(&thumbnail, is_orange) == 0.0
    );
    // The selection is outlined, and a panel is egui's grey to the bit.
    let frame = image::open(folder.path().join("editor.png")).unwrap().into_rgb8();
    assert!(share(&frame, is_orange) > 0.001);
    assert_eq!(frame.get_pixel(990, 560).0, [27; 3]);
}

#[test]
fn what_is_typed_counts_however_its_field_is_left() {
    let (_folder, file) = place();
    std::fs::write(&file, LEVEL).unwrap();
    let mut hand = Hand::open(&file, None);
    hand.click("rock");
    for (name, elsewhere) in [("one", "relations"), ("two", "Level"), ("three", "Check: 3")] {
        hand.click("Inspector");
        hand.click("entity name");
        hand.press(CTRL, Key::A);
        hand.send(Event::Text(name.into()));
        [false, true].into_iter().for_each(|has_focus| hand.send(Event::WindowFocused(has_focus)));
        // A field lies to the right of its label.
        let place =
            hand.find(elsewhere).center() + [if name == "one" { 120.0 } else { 0.0 }, 0.0].into();
        hand.click_with(linefill_editor::egui::PointerButton::Primary, place);
        assert_eq!(hand.position(name).x, 1.0);
    }
}

/// An editor whose rock has a script in a folder, which is on show.
fn with_script(file: &Path) -> (Hand, std::path::PathBuf) {
    let script = file.with_file_name("scripts/roll.json");
    std::fs::create_dir(script.parent().unwrap()).unwrap();
    std::fs::write(&script, r#"{"format": 1, "nodes": {"first": {"node": "OnStart"}}}"#).unwrap();
    std::fs::write(
        file,
        LEVEL.replace(r#""Moss": {"age": 7}"#, r#""Script": {"graph": "scripts/roll.json"}"#),
    )
    .unwrap();
    let mut hand = Hand::open(file, None);
    ["rock", "Script"].into_iter().for_each(|name| hand.click(name));
    (hand, script)
}

#[test]
fn a_script_that_is_only_looked_at_follows_the_disk_and_never_stops_a_save() {
    let (_folder, file) = place();
    let (mut hand, script) = with_script(&file);
    std::fs::write(&script, read(&script).replace("first", "second")).unwrap();
    hand.send(Event::WindowFocused(true));
    hand.wait(2);
    hand.expect("second.card");
    std::fs::remove_dir_all(script.parent().unwrap()).unwrap();
    hand.save();
    assert!(hand.sees("Saved") && !script.exists());

    // One that is edited and cannot be written holds back only itself.
    hand.fill("Add node", "OnShot");
    move_the_rock(&mut hand);
    hand.save();
    hand.expect("The level was saved, but not");
    assert!(read(&file).contains("[5, 2, 3]"));
}

#[test]
fn saving_under_a_new_name_asks_before_it_changes_what_the_old_level_uses() {
    let (folder, file) = place();
    let (mut hand, script) = with_script(&file);
    let before = read(&script);
    hand.fill("Add node", "OnShot");
    for (name, answer, outcome) in [
        ("scripts/roll.json", "Replace", "own scripts or trees"),
        ("other", "Save only the rest", "Saved"),
    ] {
        hand.press(CTRL.plus(Modifiers::SHIFT), Key::S);
        hand.enter(name);
        hand.click(answer);
        hand.expect(outcome);
        hand.press(Modifiers::NONE, Key::Escape);
    }
    assert!(read(&script) == before && folder.path().join("other.json").exists());
    hand.press(CTRL, Key::Q);
    hand.expect("Save the changes first?");
}

#[test]
fn a_new_script_is_one_file_whichever_way_it_is_reached_once_saved() {
    let (folder, file) = place();
    std::fs::write(&file, LEVEL).unwrap();
    let mut hand = Hand::open(&file, None);
    ["rock", "Script", "New script"].into_iter().for_each(|name| hand.click(name));
    hand.save();
    hand.fill("choose Script.graph", "café-script");
    hand.fill("Add node", "OnShot");
    for _ in 0..2 {
        hand.save();
        assert!(read(&folder.path().join("my café-script.json")).contains("OnShot"));
    }
    hand.send(Event::Copy);
    let mut other = Hand::open(folder.path().join("other.json"), None);
    other.send(Event::Paste(hand.clipboard));
    other.save();
    assert!(read(&folder.path().join("other.json")).contains(r#""graph": "my café-script.json""#));
}
