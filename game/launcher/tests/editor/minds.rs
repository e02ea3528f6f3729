//! Scripts and behaviour trees.

use linefill::client::{MouseButton, RawInput};
use linefill_editor::egui::{Key, PointerButton};
use serde_json::json;

use crate::hand::{CTRL, Hand, NONE, json, place};

fn wire(hand: &mut Hand, from: &str, to: &str) {
    hand.drag(hand.find(from).center(), hand.find(to).center());
}

#[test]
fn a_painting_is_wired_to_fall_when_it_is_shot() {
    let (folder, file) = place();
    let mut hand = Hand::open(&file, Some("hotel"));
    hand.put("hotel/painting_moon", [0.0, 1.0, 5.875]);
    hand.fill("entity name", "moon");
    for (axis, value) in ["0", "1.2", "5.8"].into_iter().enumerate() {
        hand.fill(&format!("Position3.{axis}"), value);
    }
    hand.fill("Add component", "Colliders3");
    hand.click("Script");
    hand.click("New script");
    ["OnShot", "Simulate", "Push"]
        .into_iter()
        .for_each(|node| hand.fill("Add node", &format!("{node} (")));
    hand.expect("\"impulse\" is missing");
    wire(&mut hand, "onshot.out then", "simulate.in");
    wire(&mut hand, "push.in", "simulate.out then");
    wire(&mut hand, "onshot.out damage", "push.in impulse");
    hand.expect("\"impulse\" takes a point, and \"damage\" is a number");
    wire(&mut hand, "onshot.out direction", "push.in impulse");
    assert!(!hand.sees("is missing"));
    hand.click_with(PointerButton::Secondary, hand.find("push.in impulse").center());
    hand.fill("push.impulse", "0, 0, -0.1");

    hand.press(CTRL, Key::P);
    hand.wait(60);
    assert_eq!(hand.position("moon").y, 1.2);
    for is_down in [true, false] {
        hand.editor.app().view_world().resource_mut::<RawInput>().set(MouseButton::Left, is_down);
        hand.wait(60);
    }
    assert!(hand.position("moon").y < 0.5, "{}", hand.position("moon"));
    hand.press(CTRL, Key::P);
    assert_eq!(hand.position("moon").y, 1.2);

    hand.click("push.remove");
    hand.save();
    let nodes = json(&folder.path().join("my café-script.json"))["nodes"].clone();
    assert_eq!(
        (&nodes["onshot"]["then"], &nodes["simulate"]["then"]),
        (&json!("simulate"), &json!(null))
    );
    hand.press(CTRL, Key::Z);
    hand.save();
    assert_eq!(
        json(&folder.path().join("my café-script.json"))["nodes"]["push"]["impulse"],
        json!([0, 0, -0.1])
    );
}

#[test]
fn a_robbers_tree_is_edited_and_then_seen_to_run_beside_his_blackboard() {
    let (folder, file) = place();
    let mut hand = Hand::open(&file, Some("hotel"));
    hand.click("2D");
    hand.put("gunman", [4.0, 0.0, 4.0]);
    hand.click("Behaviour");
    hand.click("New tree");
    hand.fill("root kind", "Sequence");
    hand.fill("root.0.seconds", "50");
    hand.fill("root add", "Set");
    hand.expect("\"key\" is missing");
    hand.fill("root.1.key", "mood");
    hand.fill("root.1.value", "sleepy");
    hand.click("root.1 menu");
    hand.click("Move up");
    hand.fill("root name", "nap");
    hand.save();
    let tree = json!({"name": "nap", "Sequence": [{"Set": {"key": "mood", "value": "sleepy"}}, {"Wait": 50}]});
    assert_eq!(json(&folder.path().join("my café-tree.json"))["root"], tree);

    hand.press(CTRL, Key::P);
    hand.wait(20);
    ["nap: running", "Wait: running", "sleepy"].into_iter().for_each(|words| hand.expect(words));
    assert!(!hand.sees("Set: "));
    hand.press(NONE, Key::Escape);
    hand.click("Stop");

    // A copy of a built-in tree still finds the subtrees of its neighbours.
    hand.fill("Start from…", "hotel/gunman");
    hand.press(CTRL, Key::P);
    hand.wait(20);
    hand.expect("stand guard: ");
}
