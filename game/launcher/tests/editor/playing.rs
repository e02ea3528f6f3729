//! Playing in place, and going back.

use linefill::prelude::*;
use linefill_editor::egui::{Key, PointerButton};
use linefill_editor::{Editor, Project, Start};

use crate::hand::{CTRL, Hand, NONE, options, place};

fn tick(hand: &mut Hand) -> u64 {
    hand.world().resource::<Time>().tick
}

#[test]
fn play_pauses_steps_winds_back_ten_seconds_to_the_bit_and_stops_with_the_level_as_it_was() {
    for level in ["harbour", "hotel"] {
        let mut hand = Hand::open(format!("builtin:/levels/{level}.json"), None);
        let before = hand.world().hash();
        hand.click("Bot plays");
        hand.press(CTRL, Key::P);
        let mut hashes = std::collections::BTreeMap::new();
        for _ in 0..700 {
            hand.wait(1);
            hashes.insert(tick(&mut hand), hand.world().hash());
        }
        hand.press(NONE, Key::Escape);
        let last = tick(&mut hand);
        assert_eq!(hashes.last_key_value().unwrap().0, &last);
        hand.click("Step");
        assert_eq!(tick(&mut hand), last + 1);

        let timeline = hand.find("timeline");
        for share in [0.93, 0.0, 0.37, 0.38] {
            hand.click_with(
                PointerButton::Primary,
                timeline.lerp_inside([share, 0.5]) + [1.0, 0.0].into(),
            );
            let shown = tick(&mut hand);
            assert_eq!(hand.world().hash(), hashes[&shown], "{level} at {shown}");
            assert!(if share == 0.0 { shown <= last + 1 - 600 } else { shown < last });
        }
        let from = tick(&mut hand);
        hand.click("Resume");
        assert!((from + 1..from + 10).contains(&tick(&mut hand)));
        hand.click("Stop");
        assert_eq!(hand.world().hash(), before);
        hand.press(CTRL, Key::Q);
        assert!(hand.editor.is_closed());
    }
}

#[test]
fn what_is_played_is_the_unsaved_level_and_its_costs_are_listed() {
    let (_folder, file) = place();
    let mut hand = Hand::open(&file, Some("race"));
    hand.click("Play");
    hand.expect("needs one Finish");
    hand.click("OK");
    hand.put("finish", [0.0, 0.0, 4.0]);
    hand.click("Costs");
    hand.expect("Colliders3, Painted, Position3");
    hand.click("Bot plays");
    hand.click("Play");
    hand.wait(240);
    hand.expect("A tick takes");
    hand.expect(" s, gold");
    hand.expect("Resume");
    assert!(!file.exists());
}

#[derive(Component, Clone, Copy, Default)]
#[component(lanes)]
struct Growth(Vec3);

fn grow(mut trees: Query<(&mut Position3, &Growth)>, time: Res<Time>) {
    trees.par_lanes(lanes!(|(top, growth)| top.0 += growth.0 * time.step));
}

#[test]
fn a_game_of_ones_own_shows_its_components_and_runs_its_systems_only_in_play() {
    let project = Project::new("orchard", |app| {
        app.add_system(grow);
        Ok(())
    });
    let mut hand = Hand::on(Editor::open(vec![project], Start::default(), options()).unwrap());
    hand.put("Empty", [0.0; 3]);
    hand.fill("entity name", "sapling");
    hand.fill("Add component", "Growth");
    hand.fill("Growth.1", "60");
    assert_eq!(hand.position("sapling"), Vec3::ZERO);
    (0..4).for_each(|_| hand.click("Step"));
    assert!(hand.position("sapling").abs_diff_eq(Vec3::Y * 3.0, 1e-4));
}
