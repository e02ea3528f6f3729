//! Building levels with the palette, the gizmos, the tree and the inspector.

use std::process::Command;

use linefill::prelude::*;
use linefill_editor::egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use serde_json::json;

use crate::hand::{CTRL, Hand, NONE, json, place};

/// A place on a handle that lies along a way from a point.
fn handle(hand: &Hand, from: [f32; 3], way: Vec3) -> Pos2 {
    let middle = hand.at(from);
    middle + (hand.at((Vec3::from(from) + way * 0.1).into()) - middle).normalized() * 40.0
}

/// Drags the move gizmo's handle by about a distance.
fn slide(hand: &mut Hand, from: [f32; 3], by: Vec3) {
    let held = handle(hand, from, by.abs().normalize());
    hand.drag(held, held + (hand.at((Vec3::from(from) + by).into()) - hand.at(from)));
}

#[test]
fn a_course_that_is_built_by_mouse_and_keys_is_finished_by_the_race_bot() {
    let (_folder, file) = place();
    let mut hand = Hand::open(&file, Some("race"));
    hand.click("Check: 1");
    hand.expect("The level needs one Finish with a Position3, and has 0");
    hand.click("Check: 1");
    hand.click("2D");
    hand.scroll(hand.at([0.0, 0.0, -6.0]), -300.0);

    // The gap is too wide to jump.
    hand.put("Moving platform", [0.0, 0.0, 10.0]);
    hand.fill("entity name", "ferry");
    hand.fill("Oscillator3.distance", "18");
    hand.fill("Oscillator3.frequency", "0.15");
    hand.put("Block", [0.0, 0.0, 30.0]);
    hand.fill("entity name", "landing");
    slide(&mut hand, [0.0, -0.5, 30.0], Vec3::Z * 5.0);
    assert_eq!(hand.position("landing"), Vec3::new(0.0, -0.5, 35.0));
    hand.put("finish", [0.0, 0.0, 36.0]);
    hand.click("Level");
    hand.fill("LevelCard.name", "The ferry");
    hand.fill("Medals.gold", "20");
    hand.save();
    hand.expect(&format!("Saved {}", file.display()));
    hand.click("Check");
    hand.expect("It loads, and lacks nothing.");

    let level = json(&file);
    assert_eq!(level["resources"]["LevelCard"], json!({"name": "The ferry"}));
    assert_eq!(level["entities"][4], json!({"prefab": "finish", "Position3": [0, 0, 36]}));
    let play = |level: &std::path::Path| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_linefill"));
        command.args([
            "play",
            "race",
            "--bot",
            "--bots",
            "0",
            "--no-render",
            "--ticks",
            "2400",
            "--level",
        ]);
        String::from_utf8(command.arg(level).output().unwrap().stdout).unwrap()
    };
    let report = play(&file);
    assert!(report.contains(" s, gold"), "{report}");

    let (app, _) = {
        let mut hosting = linefill::net::Hosting::default();
        hosting.address.set_port(0);
        let setup = linefill_shell::Setup::in_level(&file);
        &mut linefill_shell::serve(&linefill_race::RACE, &setup, &hosting, crate::hand::options())
            .unwrap()
    };
    app.advance(2).unwrap();
    let picked = app.world().resource::<linefill::net::Match>().level();
    assert_eq!(
        app.world().resource::<linefill::net::Playlist>().levels()[picked].name,
        "The ferry"
    );

    // So it was the platform that took the bot across.
    hand.click("Inspector");
    hand.click("ferry");
    hand.click("remove Oscillator3");
    hand.save();
    let report = play(&file);
    assert!(report.contains("running"), "{report}");
}

#[test]
fn gizmos_move_turn_and_stretch_in_steps_and_each_drag_is_one_undo() {
    let (_folder, file) = place();
    let mut hand = Hand::open(&file, Some("race"));
    let (middle, ground) =
        ([0.0, -0.5, 0.0], |hand: &mut Hand| (hand.save(), json(&file)["entities"][0].clone()).1);
    let before = ground(&mut hand);
    hand.click_at([3.0, 0.0, -5.0]);
    slide(&mut hand, middle, Vec3::Y * 2.1);
    assert!([1.5, 2.0].contains(&hand.position("ground").y), "{}", hand.position("ground"));
    hand.press(CTRL, Key::Z);
    assert_eq!(ground(&mut hand), before);

    hand.click("2D");
    hand.press(NONE, Key::R);
    let held = handle(&hand, middle, Vec3::X);
    hand.drag(held, held + vec2(21.0, 5.0));
    assert_eq!(ground(&mut hand)["Colliders3"][0]["shape"], json!({"Box": {"size": [12, 1, 12]}}));

    hand.press(NONE, Key::E);
    let round = |degrees: f32| {
        hand.at(middle) + linefill_editor::egui::Vec2::angled(-degrees.to_radians()) * 76.0
    };
    hand.drag(round(45.0), round(132.0));
    assert_eq!(ground(&mut hand)["Rotation"].to_string(), "[0,0.7071,0,0.7071]");

    // With Ctrl it does not snap.
    hand.press(NONE, Key::W);
    hand.hold(CTRL);
    slide(&mut hand, middle, Vec3::X * 1.3);
    hand.hold(NONE);
    assert!((hand.position("ground").x - 1.3).abs() < 0.02);
    (0..3).for_each(|_| hand.press(CTRL, Key::Z));
    assert_eq!(ground(&mut hand), before);
    hand.press(CTRL.plus(Modifiers::SHIFT), Key::Z);
    hand.press(CTRL, Key::Y);
    assert!(ground(&mut hand)["Rotation"].is_array());
}

#[test]
fn several_are_selected_edited_copied_reparented_and_deleted() {
    let (_folder, file) = place();
    let mut hand = Hand::open(&file, Some("race"));
    hand.click("2D");
    for (name, x) in [("one", -7.0), ("two", 7.0)] {
        hand.put("Loose ball", [x, 0.0, 7.0]);
        hand.fill("entity name", name);
    }
    hand.drag(hand.at([-9.0, 0.0, 8.5]), hand.at([9.0, 0.0, 6.0]));
    hand.expect("2 are selected");
    hand.fill("Position3.1", "4");
    assert_eq!(
        [hand.position("one"), hand.position("two")],
        [Vec3::new(-7.0, 4.0, 7.0), Vec3::new(7.0, 4.0, 7.0)]
    );
    hand.fill("Add component", "Lamp");
    assert_eq!(hand.world().query::<&Lamp>().iter().count(), 2);

    hand.send(Event::Copy);
    hand.send(Event::Paste(hand.clipboard.clone()));
    hand.press(CTRL, Key::D);
    assert_eq!(hand.position("two 2"), Vec3::new(7.5, 4.0, 7.0));
    hand.press(NONE, Key::Delete);
    hand.fill("search entities", "TWO");
    assert!(hand.sees("two 1") && !hand.sees("two 2") && !hand.sees("ground"));
    hand.click("search entities");
    hand.press(CTRL, Key::A);
    hand.press(NONE, Key::Backspace);

    hand.drag(hand.find("start").center(), hand.find("ground").center());
    hand.click("ground");
    hand.fill("Position3.0", "2");
    assert_eq!(hand.position("start"), Vec3::new(2.0, 0.0, -1.0));
    hand.save();
    assert_eq!(
        json(&file)["entities"][1],
        json!({"name": "start", "prefab": "start", "parent": "ground", "Offset3": {"position": [0, 0.5, -1]}})
    );
}

#[test]
fn every_component_of_every_game_can_be_added_and_is_then_shown() {
    for game in ["race", "hotel", "crystals"] {
        let (_folder, file) = place();
        std::fs::write(&file, r#"{"format": 1, "entities": [{"name": "thing"}]}"#).unwrap();
        let mut hand = Hand::open(&file, Some(game));
        hand.click("thing");
        let names =
            Vec::from_iter(hand.world().registry().components().iter().map(|info| info.name()));
        for name in names.into_iter().filter(|it| !it.starts_with("Previous")) {
            hand.fill("Add component", name);
            hand.find(&format!("remove {name}"));
            assert!(!hand.sees("cannot be read"), "{name}");
            hand.press(CTRL, Key::Z);
        }
    }
}

#[test]
fn a_patrol_is_laid_looped_and_given_waits_by_clicks() {
    let (_folder, file) = place();
    let mut hand = Hand::open(&file, Some("hotel"));
    hand.click("2D");
    hand.put("gunman", [4.0, 0.0, 4.0]);
    assert!(hand.sees("lanes"));
    hand.press(NONE, Key::T);
    let stops = [[3.0, 0.0, 2.0], [-3.0, 0.0, 2.0], [-3.0, 0.0, 4.5]];
    stops.into_iter().chain([stops[0]]).for_each(|stop| hand.click_at(stop));
    for _ in 0..2 {
        hand.click_with(PointerButton::Primary, hand.at(stops[1]) + vec2(20.0, 0.0));
    }
    hand.save();
    let level = json(&file);
    let [robber, first, second, third] = [8, 9, 10, 11].map(|at| &level["entities"][at]);
    assert_eq!(robber["Blackboard"], json!({"waypoint": {"entity": first["name"]}}));
    assert_eq!(
        (&robber["Position3"], &second["Position3"]),
        (&json!([4, 0.9, 4]), &json!([-3, 0, 2]))
    );
    assert_eq!(first["Waypoint"], json!({"next": second["name"]}));
    assert_eq!(second["Waypoint"], json!({"next": third["name"], "wait": 2}));
    assert_eq!(third["Waypoint"], json!({"next": first["name"]}));
}

#[test]
fn clicks_and_keys_that_come_in_one_slow_frame_all_count() {
    let (_folder, file) = place();
    let mut hand = Hand::open(&file, Some("race"));
    hand.click("ground");
    let click = |pos| {
        let button = |pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: NONE,
        };
        vec![Event::PointerMoved(pos), button(true), button(false)]
    };
    let enter = Event::Key {
        key: Key::Enter,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: NONE,
    };
    let adding =
        [click(hand.find("Add component").center()), vec![Event::Text("lamp".into()), enter]];
    hand.frame(
        [
            adding.concat(),
            click(hand.find("palette Wall").center()),
            click(hand.at([0.0, 0.0, 3.0])),
        ]
        .concat(),
    );
    hand.save();
    let entities = json(&file)["entities"].clone();
    assert!(
        entities[0]["Lamp"].is_object() && entities[2]["Position3"] == json!([0, 1.5, 3]),
        "{entities}"
    );
}

#[test]
fn a_cut_lets_a_click_reach_the_floor_below() {
    let (_folder, file) = place();
    let floor = |name, y| json!({"name": name, "Position3": [0, y, 0], "Painted": [9, 9, 9], "Colliders3": [{"shape": {"Box": {"size": [60, 0.2, 60]}}}]});
    let level = json!({"format": 1, "entities": [floor("upper", 3), floor("lower", 0), {"name": "spot", "Position3": [0, 0, 0]}]});
    std::fs::write(&file, level.to_string()).unwrap();
    for (view, cuts) in [("3D", false), ("3D", true), ("2D", false), ("2D", true)] {
        let mut hand = Hand::open(&file, None);
        [view, "spot"].into_iter().chain(cuts.then_some("Cut")).for_each(|name| hand.click(name));
        hand.press(NONE, Key::F);
        hand.click_at([0.5, 0.1, 0.5]);
        hand.press(NONE, Key::Delete);
        assert_eq!([hand.sees("upper"), hand.sees("lower")], [cuts, !cuts], "{view}");
    }
}

#[test]
fn what_is_selected_is_dragged_by_its_body_unless_escape_calls_that_off() {
    let (_folder, file) = place();
    let mut hand = Hand::open(&file, Some("race"));
    let [from, to] = [[-3.0, 0.0, -4.0], [-6.0, 0.0, -2.0]].map(|point| hand.at(point));
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: NONE,
    };
    hand.frame(vec![Event::PointerMoved(from), button(from, true), button(from, false)]);
    hand.frame(vec![Event::PointerMoved(from), button(from, true)]);
    hand.send(Event::PointerMoved(to));
    assert_eq!(hand.position("ground"), Vec3::new(-3.0, -0.5, 2.0));
    hand.press(NONE, Key::Escape);
    hand.send(button(to, false));
    assert_eq!(hand.position("ground"), Vec3::new(0.0, -0.5, 0.0));
    hand.press(CTRL, Key::Q);
    assert!(hand.editor.is_closed());
}

#[test]
fn panels_keep_their_size_whatever_they_show() {
    let mut hand = Hand::open("builtin:/levels/hotel.json", None);
    hand.click("Costs");
    let before = hand.at([0.0; 3]);
    hand.fill("search entities", "painting");
    for name in ["painting_ship", "Script", "Behaviour", "Level", "Check"] {
        hand.click(name);
        hand.wait(20);
        assert_eq!(hand.at([0.0; 3]), before, "{name}");
    }
}
